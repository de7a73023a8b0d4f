package main

import (
	"os"

	"golang.org/x/sys/unix"
)

// keepLongLines turns the terminal's own line editing off until restore. While a snippet runs, that would
// drop the end of a long line that is typed ahead.
func keepLongLines() (restore func()) {
	input := int(os.Stdin.Fd())
	before, err := unix.IoctlGetTermios(input, unix.TCGETS)
	if err != nil {
		return func() {}
	}
	during := *before
	during.Lflag &^= unix.ICANON
	during.Cc[unix.VMIN], during.Cc[unix.VTIME] = 1, 0
	_ = unix.IoctlSetTermios(input, unix.TCSETS, &during) // If it fails, the editor says so.
	return func() { _ = unix.IoctlSetTermios(input, unix.TCSETS, before) }
}
