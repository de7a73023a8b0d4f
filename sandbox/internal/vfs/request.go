package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"
)

const (
	// MaxPath and MaxName are Linux's bounds.
	MaxPath = 4095
	MaxName = 255
	// MaxPiece bounds the bytes of one read or write.
	MaxPiece = 1 << 20
	// MaxEntries bounds one piece of a listing: with the longest names, about MaxPiece.
	MaxEntries = 4096
	// MaxOffset bounds a position in a file, so that sums of them cannot overflow.
	MaxOffset = 1 << 60
	// ModeBits are those that a Change may set.
	ModeBits = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky
)

// The operations that only a Request has.
const (
	Stat Op = iota + 64
	Lstat
	// List gives a folder's entries from the one at Offset, which is 0 or where the last piece ended.
	List
	// ListNames is List with only the name and the type of each entry.
	ListNames
	// Read gives up to Most bytes from Offset.
	Read
)

// Request is one file call of a snippet.
type Request struct {
	Change
	Most int
	// TimeLeft is how long the snippet may still run.
	TimeLeft time.Duration
	// IsFinal marks a call that saves a buffer or completes a commit, and so outlasts a cancel.
	IsFinal bool
}

// Answer answers a Request. Unless Error is set, the Op says which fields count.
type Answer struct {
	Error   *Error
	Info    Info
	Data    []byte
	Entries []Info
	// HasMore marks a piece of a listing that is not its last.
	HasMore bool
}

// Check describes a request that no interpreter makes.
func (r *Request) Check() error {
	switch {
	case (r.Op < Create || r.Op > SetTime) && (r.Op < Stat || r.Op > Read):
		return fmt.Errorf("a file call of the unknown kind %d", r.Op)
	case !isClean(r.Path), r.Op == Rename && !isClean(r.Target), r.Op != Rename && r.Target != "":
		return errors.New("a file call whose path is not absolute and clean")
	case r.Offset < 0, r.Offset > MaxOffset, r.Most < 0, r.Most > MaxPiece, len(r.Data) > MaxPiece:
		return errors.New("a file call with a size out of bounds")
	case r.Mode&^ModeBits != 0:
		return errors.New("a file call whose mode has a type")
	}
	return nil
}

func isClean(name string) bool {
	return len(name) <= MaxPath && path.IsAbs(name) && path.Clean(name) == name && !strings.Contains(name, "\x00")
}
