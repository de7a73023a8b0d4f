// Package nolink opens what lies under a folder without following a symlink in any part of its path.
//
// Checking a path and then opening it leaves time to swap a symlink in, and os.Root follows those that
// stay inside it. So each part is opened first, and then compared with what its name holds.
package nolink

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/periscope/periscope/facts/internal/textfile"
)

// ErrLink is the error for a path with a symlink in it, or one that was replaced while it was opened.
var ErrLink = errors.New("a symlink or another file has taken its place")

// OpenFolder opens the folder at a clean, slash-separated path below root, which is ".".
func OpenFolder(root, name string) (*os.Root, error) {
	folder, err := os.OpenRoot(root)
	if err != nil || name == "." {
		return folder, err
	}
	for part := range strings.SplitSeq(name, "/") {
		inner, err := Descend(folder, part)
		_ = folder.Close()
		if err != nil {
			return nil, err
		}
		folder = inner
	}
	return folder, nil
}

// Descend opens a folder's subfolder.
func Descend(folder *os.Root, name string) (*os.Root, error) {
	// The final dot makes the system refuse a FIFO, rather than wait for its writer.
	inner, err := folder.OpenRoot(name + "/.")
	if err != nil {
		return nil, blame(folder, name, err)
	}
	opened, err := inner.Stat(".")
	if err == nil {
		err = checkSame(folder, name, opened)
	}
	if err != nil {
		_ = inner.Close()
		return nil, err
	}
	return inner, nil
}

// Open opens the regular file at a clean, slash-separated path below root, for reading.
func Open(root, name string) (*os.File, fs.FileInfo, error) {
	if file, info, isOpened := openAtOnce(root, name); isOpened {
		return file, info, nil
	}
	return openByParts(root, name)
}

func openByParts(root, name string) (*os.File, fs.FileInfo, error) {
	folder, err := OpenFolder(root, path.Dir(name))
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	return OpenIn(folder, path.Base(name))
}

// Lstat describes what a clean, slash-separated path below root names.
func Lstat(root, name string) (fs.FileInfo, error) {
	if info, isFound := lstatAtOnce(root, name); isFound {
		return info, nil
	}
	folder, err := OpenFolder(root, path.Dir(name))
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return folder.Lstat(path.Base(name))
}

// OpenIn opens a folder's regular file for reading.
func OpenIn(folder *os.Root, name string) (*os.File, fs.FileInfo, error) {
	file, err := textfile.OpenRegular(folder.OpenFile, name)
	if err != nil {
		return nil, nil, blame(folder, name, err)
	}
	opened, err := file.Stat()
	if err == nil {
		err = checkSame(folder, name, opened)
	}
	if err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	return file, opened, nil
}

func checkSame(folder *os.Root, name string, opened fs.FileInfo) error {
	named, err := folder.Lstat(name)
	if err == nil && (named.Mode().Type() != opened.Mode().Type() || !os.SameFile(named, opened)) {
		return ErrLink
	}
	return err
}

// blame keeps an error from telling what a symlink leads to.
func blame(folder *os.Root, name string, err error) error {
	if named, statErr := folder.Lstat(name); statErr == nil && named.Mode()&fs.ModeSymlink != 0 {
		return ErrLink
	}
	return err
}
