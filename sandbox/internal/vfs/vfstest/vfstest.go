// Package vfstest gives tests a file system whose answers are the system's own.
package vfstest

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// Project is a Folder's first working directory.
const Project = "/project"

// Folder is a real folder that stands for "/". It shows Project and /tmp; all else is outside the boundary.
// It follows symlinks wherever they lead, so it is only for tests.
type Folder struct{ Root string }

// New returns a Folder that is removed when the test ends, with files in Project by their relative paths.
func New(t testing.TB, files map[string]string) Folder {
	f := Folder{t.TempDir()}
	require.NoError(t, os.Mkdir(f.Real(Project), 0o755))
	require.NoError(t, os.Mkdir(f.Real("/tmp"), 0o755))
	for name, content := range files {
		name = f.Real(Project + "/" + name)
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(content), 0o644))
	}
	return f
}

// Real returns where a path is on the disk.
func (f Folder) Real(path string) string { return filepath.Join(f.Root, path) }

// Layout starts snippets in Project.
func (Folder) Layout() vfs.Layout { return vfs.Layout{WorkingDir: Project, Project: Project} }

func (f Folder) at(path string, use func(real string) error) error {
	if !strings.HasPrefix(path+"/", Project+"/") && !strings.HasPrefix(path+"/", "/tmp/") {
		return &vfs.Error{Errno: vfs.EACCES, Reason: "Outside the sandbox boundary", IsOutside: true}
	}
	err := use(f.Real(path))
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return &vfs.Error{Errno: int(errno)}
	}
	return err
}

func describe(real string, stat func(string) (fs.FileInfo, error)) (vfs.Info, error) {
	found, err := stat(real)
	if err != nil {
		return vfs.Info{}, err
	}
	info := vfs.Info{Name: found.Name(), Size: found.Size(), Mode: found.Mode(), ModTime: found.ModTime()}
	if info.Mode&fs.ModeSymlink != 0 {
		info.Link, err = os.Readlink(real)
	}
	return info, err
}

// Stat is stat or lstat.
func (f Folder) Stat(_ context.Context, path string, followsLink bool) (info vfs.Info, err error) {
	stat := os.Lstat
	if followsLink {
		stat = os.Stat
	}
	err = f.at(path, func(real string) error {
		info, err = describe(real, stat)
		return err
	})
	return info, err
}

// ReadDir lists a folder.
func (f Folder) ReadDir(_ context.Context, path string) (infos []vfs.Info, err error) {
	err = f.at(path, func(real string) error {
		entries, err := os.ReadDir(real)
		infos = make([]vfs.Info, len(entries))
		for i := 0; i < len(entries) && err == nil; i++ {
			infos[i], err = describe(filepath.Join(real, entries[i].Name()), os.Lstat)
		}
		return err
	})
	return infos, err
}

// ReadNames gives no more than it must.
func (f Folder) ReadNames(_ context.Context, path string) (infos []vfs.Info, err error) {
	err = f.at(path, func(real string) error {
		entries, err := os.ReadDir(real)
		for _, entry := range entries {
			infos = append(infos, vfs.Info{Name: entry.Name(), Mode: entry.Type()})
		}
		return err
	})
	return infos, err
}

func withFile(real string, flags int, mode fs.FileMode, use func(*os.File) error) error {
	file, err := os.OpenFile(real, flags, mode)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}

// Read is pread.
func (f Folder) Read(_ context.Context, path string, offset int64, most int) (data []byte, info vfs.Info, err error) {
	err = f.at(path, func(real string) error {
		return withFile(real, os.O_RDONLY, 0, func(file *os.File) error {
			if info, err = describe(real, os.Stat); err != nil {
				return err
			}
			if info.Mode.IsDir() {
				return syscall.EISDIR
			}
			data = make([]byte, max(0, min(int64(most), info.Size-offset)))
			_, err = io.ReadFull(io.NewSectionReader(file, offset, int64(most)), data)
			return err
		})
	})
	return data, info, err
}

// maxSize stands for the host's bound on what a session may write.
const maxSize = 256 << 20

// Change writes.
func (f Folder) Change(_ context.Context, c vfs.Change) error {
	return f.at(c.Path, func(real string) error {
		if c.Offset > maxSize {
			return syscall.ENOSPC
		}
		switch c.Op {
		case vfs.Create:
			return withFile(real, os.O_WRONLY|os.O_CREATE, c.Mode, func(*os.File) error { return nil })
		case vfs.CreateNew:
			return withFile(real, os.O_WRONLY|os.O_CREATE|os.O_EXCL, c.Mode, func(*os.File) error { return nil })
		case vfs.Write:
			return withFile(real, os.O_WRONLY, 0, func(file *os.File) error { _, err := file.WriteAt(c.Data, c.Offset); return err })
		case vfs.Append:
			return withFile(real, os.O_WRONLY|os.O_APPEND, 0, func(file *os.File) error { _, err := file.Write(c.Data); return err })
		case vfs.Truncate:
			return os.Truncate(real, c.Offset)
		case vfs.MakeDir:
			return os.Mkdir(real, c.Mode)
		case vfs.Remove:
			return syscall.Unlink(real)
		case vfs.RemoveDir:
			return syscall.Rmdir(real)
		case vfs.Rename:
			return f.at(c.Target, func(target string) error { return syscall.Rename(real, target) })
		case vfs.SetMode:
			return os.Chmod(real, c.Mode)
		}
		return os.Chtimes(real, c.ModTime, c.ModTime)
	})
}
