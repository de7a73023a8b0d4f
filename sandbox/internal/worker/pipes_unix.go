//go:build unix

package worker

import (
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// takePipes closes what the worker inherited, and moves its output to where no stray print can reach it.
func takePipes() (in, out *os.File, err error) {
	for _, fd := range openDescriptors() {
		// Those with FD_CLOEXEC were opened since the exec, as the runtime's own are.
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); fd > 2 && err == nil && flags&unix.FD_CLOEXEC == 0 {
			_ = unix.Close(fd) // It is closed whatever the error.
		}
	}
	private, err := unix.Dup(1)
	if err == nil {
		err = unix.Dup2(2, 1)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("moving standard output: %w", err)
	}
	return os.Stdin, os.NewFile(uintptr(private), "frames"), nil
}

// openDescriptors lists them all, and perhaps some that are not open.
func openDescriptors() []int {
	var descriptors []int
	if folder, err := os.Open("/dev/fd"); err == nil {
		names, _ := folder.Readdirnames(-1)
		folder.Close()
		for _, name := range names {
			if fd, err := strconv.Atoi(name); err == nil {
				descriptors = append(descriptors, fd)
			}
		}
	}
	// A true listing shows the folder's own descriptor, after the three standard ones.
	if len(descriptors) <= 3 {
		for fd := range 1 << 16 {
			descriptors = append(descriptors, fd)
		}
	}
	return descriptors
}
