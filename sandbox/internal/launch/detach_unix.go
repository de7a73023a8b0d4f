//go:build unix

package launch

import (
	"os"
	"syscall"
)

// detached gives the worker no environment, the root as its folder, and a process group of its own, out of reach of
// the terminal's signals.
func detached(string) *os.ProcAttr {
	return &os.ProcAttr{Env: []string{}, Dir: "/", Sys: &syscall.SysProcAttr{Setpgid: true}}
}
