//go:build !linux

package worker

import "os"

func widen(*os.File) {}

func writeBoth(pipe *os.File, first, second []byte) error { return writeEach(pipe, first, second) }
