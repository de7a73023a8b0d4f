//go:build unix

package mcpclient

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives a server a process group, which Ctrl-C doesn't reach and which can be ended as one.
func isolate(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithHost(command.SysProcAttr)
}

func terminateGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGTERM) }

func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
