package worker

import (
	"os"
	"syscall"
)

// detached puts the worker in a process group of its own, which Ctrl-C doesn't reach.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// takePipes keeps later prints out of the frames. A process here inherits only the handles that it is given.
func takePipes() (in, out *os.File, err error) {
	out, os.Stdout = os.Stdout, os.Stderr
	return os.Stdin, out, nil
}
