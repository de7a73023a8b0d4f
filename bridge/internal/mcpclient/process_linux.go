package mcpclient

import "syscall"

func dieWithHost(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
