// Package files is an interpreter's end of the host's file system: what the kernel is to CPython.
//
// A name is a path as a snippet gives it, in bytes, and may be relative. Methods return the system
// call's error, and raise only when the snippet is stopped or memory runs out; OSError makes the exception.
package files

import (
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// Host is the way out, for one snippet.
type Host interface {
	// FileLayout is nil if there is no file system.
	FileLayout() *vfs.Layout
	// CallFile waits for the answer, which the caller may keep.
	CallFile(request vfs.Request) vfs.Answer
}

// System is one interpreter's view of the files.
type System struct {
	thread *o.Thread
	// host is nil between snippets, and if there is no file system.
	host   Host
	layout vfs.Layout
	// workingDir is empty until a snippet moves.
	workingDir string
}

// Of returns the interpreter's System.
func Of(t *o.Thread) *System {
	s := o.State[System](t)
	s.thread = t
	return s
}

// Require is Of for a function that is refused when there is no file system. what is as "open()".
func Require(t *o.Thread, what string) *System {
	s := Of(t)
	if !s.IsPresent() {
		panic(o.Boundary(what, o.InsteadOfFiles))
	}
	return s
}

// Begin starts a snippet.
func (s *System) Begin(host Host) {
	if layout := host.FileLayout(); layout != nil {
		s.host, s.layout = host, *layout
	}
}

// End ends a snippet, and returns an error for each open file whose data could not be saved.
func (s *System) End() []*o.Exception {
	s.host = nil
	return nil
}

// Sync lets the host see all that the snippet has written, and forgets what the host may change.
func (s *System) Sync() {}

// IsPresent reports whether there is a file system. Without one, every path is outside the boundary.
func (s *System) IsPresent() bool { return s.host != nil }

// Layout is what the host gave with the running snippet.
func (s *System) Layout() vfs.Layout { return s.layout }

// WorkingDir is getcwd.
func (s *System) WorkingDir() string {
	if s.workingDir == "" {
		return s.layout.WorkingDir
	}
	return s.workingDir
}

// stopPatience is how long the request to stop may lag behind a call that the host has cancelled.
const stopPatience = time.Second

func (s *System) call(request vfs.Request) vfs.Answer {
	if s.host == nil {
		return vfs.Answer{Error: &vfs.Error{Errno: vfs.EACCES, Reason: "Outside the sandbox boundary: snippets have no files", IsOutside: true}}
	}
	s.thread.Tick()
	request.TimeLeft = s.thread.Env.TimeLeft()
	answer := s.host.CallFile(request)
	if answer.Error != nil && answer.Error.Errno == vfs.EINTR {
		s.thread.Env.Sleep(stopPatience) // Or else the snippet could catch the error, and run on.
	}
	return answer
}

// Stat is stat or, without followsLink, lstat.
func (s *System) Stat(name string, followsLink bool) (vfs.Info, *vfs.Error) {
	path, err := s.locate(name)
	if err != nil {
		return vfs.Info{}, err
	}
	return s.stat(path, followsLink || mustBeFolder(name))
}

func (s *System) stat(path string, followsLink bool) (vfs.Info, *vfs.Error) {
	op := vfs.Lstat
	if followsLink {
		op = vfs.Stat
	}
	answer := s.call(vfs.Request{Change: vfs.Change{Op: op, Path: path}})
	return answer.Info, answer.Error
}

// ReadDir lists a folder, sorted by name. Symlinks in it are not followed. Don't change the result.
func (s *System) ReadDir(name string) ([]vfs.Info, *vfs.Error) {
	path, err := s.locate(name)
	if err != nil {
		return nil, err
	}
	return s.list(path)
}

// entrySize is about what one entry of a listing takes in memory.
const entrySize = 96

func (s *System) list(path string) ([]vfs.Info, *vfs.Error) {
	answer := s.call(vfs.Request{Change: vfs.Change{Op: vfs.List, Path: path}})
	entries := answer.Entries
	for answer.HasMore {
		s.thread.Reserve(len(entries)+vfs.MaxEntries, entrySize)
		answer = s.call(vfs.Request{Change: vfs.Change{Op: vfs.List, Path: path, Offset: int64(len(entries))}})
		entries = append(entries, answer.Entries...)
	}
	if answer.Error != nil {
		return nil, answer.Error
	}
	return entries, nil
}

// ReadFile returns a whole file.
func (s *System) ReadFile(name string) (string, *vfs.Error) {
	path, err := s.locate(name)
	if err != nil {
		return "", err
	}
	return s.readRest(path, 0)
}

func (s *System) readRest(path string, offset int64) (string, *vfs.Error) {
	var data []byte
	for {
		answer := s.call(vfs.Request{Change: vfs.Change{Op: vfs.Read, Path: path, Offset: offset + int64(len(data))}, Most: vfs.MaxPiece})
		switch {
		case answer.Error != nil:
			return "", answer.Error
		case data == nil && len(answer.Data) < vfs.MaxPiece:
			return frozen(answer.Data), nil
		case data == nil:
			size := int(max(answer.Info.Size-offset, vfs.MaxPiece))
			s.thread.Reserve(size, 1)
			data = make([]byte, 0, size)
		}
		s.thread.Reserve(len(data)+len(answer.Data), 1)
		if data = append(data, answer.Data...); len(answer.Data) < vfs.MaxPiece {
			return frozen(data), nil
		}
	}
}

// Change makes a change whose Path and Target are names.
func (s *System) Change(change vfs.Change) (err *vfs.Error) {
	if change.Path, err = s.locate(change.Path); err != nil {
		return err
	}
	if change.Op == vfs.Rename {
		if change.Target, err = s.locate(change.Target); err != nil {
			return err
		}
	}
	return s.call(vfs.Request{Change: change}).Error
}
