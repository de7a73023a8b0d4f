//go:build unix

package transaction

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

var errBusy = errors.New("another apply is running in this workspace")

// lockFolder's lock ends with its file, or with the process. A file system without locks goes without.
func lockFolder(folder *os.Root) (*os.File, error) {
	opened, err := folder.Open(".")
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(opened.Fd()), unix.LOCK_EX|unix.LOCK_NB); errors.Is(err, unix.EWOULDBLOCK) {
		_ = opened.Close()
		return nil, errBusy
	}
	return opened, nil
}

func link(from *os.Root, fromName string, to *os.Root, toName string) error {
	return between(from, to, func(from, to int) error { return unix.Linkat(from, fromName, to, toName, 0) })
}

func rename(from *os.Root, fromName string, to *os.Root, toName string) error {
	return between(from, to, func(from, to int) error { return unix.Renameat(from, fromName, to, toName) })
}

// between makes a call on two open folders, where no swap of their paths can divert it.
func between(from, to *os.Root, call func(from, to int) error) error {
	source, err := from.Open(".")
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := to.Open(".")
	if err != nil {
		return err
	}
	defer target.Close()
	return call(int(source.Fd()), int(target.Fd()))
}

// takeOwner keeps a file its owner's when somebody else applies an edit to it, as far as they may.
func takeOwner(folder *os.Root, name string, old fs.FileInfo) {
	if stat, isUnix := old.Sys().(*syscall.Stat_t); isUnix && folder.Lchown(name, int(stat.Uid), int(stat.Gid)) != nil {
		_ = folder.Lchown(name, -1, int(stat.Gid))
	}
}
