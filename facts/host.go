package facts

import (
	"cmp"
	"context"
	"os"
	"os/user"
	"runtime"
)

func (w *Workspace) readHost(context.Context) (*Host, error) {
	name := cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"))
	if account, err := user.Current(); err == nil {
		name = cmp.Or(account.Username, name)
	}
	return &Host{
		Cwd:      w.Dir(),
		User:     orNil(name),
		Platform: runtime.GOOS,
		Arch:     runtime.GOARCH,
		Shell:    orNil(cmp.Or(os.Getenv("SHELL"), os.Getenv("ComSpec"))),
	}, nil
}
