package launch

import (
	"os"
	"path/filepath"
	"syscall"
)

// detached gives the worker the one variable that Windows needs, the root of its program's volume as its folder,
// and a process group of its own, which Ctrl-C doesn't reach.
func detached(program string) *os.ProcAttr {
	return &os.ProcAttr{
		Env: []string{"SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}, Dir: filepath.VolumeName(program) + `\`,
		Sys: &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP},
	}
}
