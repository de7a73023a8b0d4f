// Package vfs is the vocabulary of file calls, which the host, the frames and the interpreter share.
//
// A path is absolute, clean and slash-separated, and holds a name's bytes as they are, UTF-8 or not.
package vfs

import (
	"io/fs"
	"strconv"
	"time"
)

// Layout says where a snippet starts.
type Layout struct {
	// WorkingDir is the first working directory.
	WorkingDir string
	// Project, unless it is empty, is searched for imports before the standard library.
	Project string
	// Libraries are searched for imports after the standard library.
	Libraries []string
	// Undone has at most 1,000 files or folders whose changes were dropped. What earlier snippets opened there fails
	// from now on. It counts only if Undoings differs from the last snippet's.
	Undone   []string
	Undoings int
}

// Info describes a file, a folder or a symlink.
type Info struct {
	// Name is the last part of the path.
	Name    string
	Size    int64
	Mode    fs.FileMode
	ModTime time.Time
	// Link is what a symlink holds.
	Link string
}

// Op is a kind of Change.
type Op uint8

// The operations, each with the system call whose errors it gives.
const (
	// Create is open with O_CREAT: it makes an empty file of Mode, and leaves one that exists as it is.
	Create Op = iota + 1
	// CreateNew is open with O_CREAT and O_EXCL.
	CreateNew
	// Write is pwrite of Data at Offset. With no Data, it only asks whether the file may be written.
	Write
	// Append is write of Data with O_APPEND.
	Append
	// Truncate is truncate to the size Offset.
	Truncate
	// MakeDir is mkdir with Mode.
	MakeDir
	// Remove is unlink.
	Remove
	// RemoveDir is rmdir.
	RemoveDir
	// Rename is rename to Target.
	Rename
	// SetMode is chmod to Mode.
	SetMode
	// SetTime is utimes to ModTime.
	SetTime
)

// Change is one write to a file system. Op says which fields count.
type Change struct {
	Op      Op
	Path    string
	Target  string
	Offset  int64
	Data    []byte
	Mode    fs.FileMode
	ModTime time.Time
}

// Error is raised in the snippet as the OSError of its number.
type Error struct {
	// Errno is Linux's number, on every system.
	Errno int
	// Reason replaces the number's usual text, unless it is empty.
	Reason string
	// IsOutside marks a path beyond the boundary: it can't be opened, and doesn't exist for a test.
	IsOutside bool
}

func (e *Error) Error() string {
	if e.Reason != "" {
		return e.Reason
	}
	return "errno " + strconv.Itoa(e.Errno)
}
