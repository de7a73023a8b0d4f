//go:build unix && !linux

package mcpclient

import "syscall"

// Here a server learns of a killed host only by the end of its input.
func dieWithHost(*syscall.SysProcAttr) {}
