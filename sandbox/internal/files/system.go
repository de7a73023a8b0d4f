// Package files is an interpreter's end of the host's file system: what the kernel is to CPython.
//
// A name is a path as a snippet gives it, in bytes, and may be relative. Methods return the system
// call's error, and raise only when the snippet is stopped or memory runs out; OSError makes the exception.
package files

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// Host is the way out, for one snippet.
type Host interface {
	// FileLayout is nil if there is no file system.
	FileLayout() *vfs.Layout
	// CallFiles waits for the answers, which the caller may keep. Several requests must be small ones.
	CallFiles(requests ...vfs.Request) []vfs.Answer
}

// System is one interpreter's view of the files.
type System struct {
	thread *o.Thread
	// host is nil between snippets, and if there is no file system.
	host   Host
	layout vfs.Layout
	// workingDir is empty until a snippet moves.
	workingDir string
	// Umask holds the permissions that new files and folders don't get.
	Umask fs.FileMode
	// isShielded makes calls outlast the snippet's limits.
	isShielded bool
	releases   []func()

	nodes             map[string]*node
	dirty, unfinished []*node
	numbered          map[int]*File
	lowestFree        int
	// isRedirected is set once dup2 has replaced standard output or error.
	isRedirected bool

	// epoch counts the times that others may have changed the files.
	epoch      int
	listings   map[string]*listing
	remembered int
	// aheadUsed counts the listings of ListAhead that were used.
	aheadUsed int
}

// Of returns the interpreter's System.
func Of(t *o.Thread) *System {
	s := o.State[System](t)
	if s.thread == nil {
		s.thread, s.Umask = t, 0o022
	}
	return s
}

// Require is Of for a function that is refused when there is no file system. what is as "open()".
func Require(t *o.Thread, what string) *System {
	s := Of(t)
	if !s.IsPresent() {
		panic(t.Denied(what, o.Files))
	}
	return s
}

// Begin starts a snippet.
func (s *System) Begin(host Host) {
	if layout := host.FileLayout(); layout != nil {
		if layout.Undoings != s.layout.Undoings {
			s.dropUndone(layout.Undone)
		}
		s.host, s.layout = host, *layout
	}
}

// Unfinished reports whether End must be preceded by a Sync, which then runs Python.
func (s *System) Unfinished() bool {
	return slices.ContainsFunc(s.unfinished, func(n *node) bool { return n.finish != nil })
}

// Ending says that the snippet is over, so that calls now outlast its limits.
func (s *System) Ending() { s.isShielded = true }

// Shielded makes calls that go through even if the snippet is being stopped. They must be few.
func (s *System) Shielded(calls func()) {
	was := s.isShielded
	s.isShielded = true
	defer func() { s.isShielded = was }()
	calls()
}

// OnRelease notes how to free something that the collector can't.
func (s *System) OnRelease(release func()) { s.releases = append(s.releases, release) }

// Release is called once the interpreter is done with.
func (s *System) Release() {
	for _, release := range s.releases {
		release()
	}
}

// End saves what is unsaved, and returns an error for each file where that fails. It runs no Python.
func (s *System) End() (failures []*o.Exception) {
	for len(s.dirty) > 0 {
		n := s.dirty[0]
		if err := s.save(n); err != nil {
			failures = append(failures, OSError(s.thread, err, o.NewStr(strings.ToValidUTF8(n.path, "?"))))
		}
	}
	s.Forget()
	s.undoRedirection()
	s.host, s.isShielded, s.unfinished = nil, false, nil
	return failures
}

// Sync lets the host see all that the snippet has written.
func (s *System) Sync() {
	s.finishWhere(func(string) bool { return true })
	s.saveAll()
}

// Forget drops what was read ahead. Call it at each wait, during which the files may change.
func (s *System) Forget() { s.epoch, s.listings = s.epoch+1, nil }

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

// call lets the host see earlier writes first.
func (s *System) call(request vfs.Request) vfs.Answer {
	s.saveAll()
	return s.send(request)
}

func (s *System) send(request vfs.Request) vfs.Answer {
	if s.host == nil {
		return vfs.Answer{Error: &vfs.Error{Errno: vfs.EACCES, Reason: "Outside the sandbox boundary: snippets have no files", IsOutside: true}}
	}
	if !s.isShielded {
		s.thread.Tick()
	}
	request.TimeLeft, request.IsFinal = s.thread.Env.TimeLeft(), s.isShielded
	answer := s.host.CallFiles(request)[0]
	if answer.Error != nil && answer.Error.Errno == vfs.EINTR && !s.isShielded {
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
	if devices[path] != notDevice && s.IsPresent() {
		return deviceInfo(path), nil
	}
	s.finishAt(path)
	if info, isKnown := s.recall(path, followsLink, true); isKnown {
		return info, nil
	}
	op := vfs.Lstat
	if followsLink {
		op = vfs.Stat
	}
	answer := s.call(vfs.Request{Change: vfs.Change{Op: op, Path: path}})
	return answer.Info, answer.Error
}

// ReadFile returns a whole file.
func (s *System) ReadFile(name string) (string, *vfs.Error) {
	path, err := s.locate(name)
	if err != nil {
		return "", err
	}
	s.finishAt(path)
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
			return o.TextOf(answer.Data), nil
		case data == nil:
			size := int(max(answer.Info.Size-offset, vfs.MaxPiece))
			s.thread.Reserve(size, 1)
			data = make([]byte, 0, size)
		}
		s.thread.Reserve(len(data)+len(answer.Data), 1)
		if data = append(data, answer.Data...); len(answer.Data) < vfs.MaxPiece {
			return o.TextOf(data), nil
		}
	}
}

// Change makes a change whose Path and Target are names. Open files follow it.
func (s *System) Change(change vfs.Change) (err *vfs.Error) {
	given := change
	if change.Op == vfs.MakeDir {
		change.Path = withoutFinalSlash(change.Path)
	}
	if change.Path, err = s.locate(change.Path); err != nil {
		return err
	}
	switch change.Op {
	case vfs.Rename:
		if change.Target, err = s.locate(change.Target); err != nil {
			return err
		}
		return s.rename(change, given)
	case vfs.Remove:
		removed := s.beforeRemoval(change.Path)
		if err = s.change(change); err == nil {
			removed()
		}
		return err
	case vfs.RemoveDir:
		// The host, which gets clean paths, would remove the folder that these lead to.
		if last := path.Base(given.Path); last == "." {
			return Errno(vfs.EINVAL)
		} else if last == ".." {
			return Errno(vfs.ENOTEMPTY)
		}
	case vfs.MakeDir:
		change.Mode &^= s.Umask
	case vfs.Truncate:
		if change.Offset < 0 || change.Offset > vfs.MaxOffset {
			return Errno(vfs.EINVAL)
		}
	}
	s.finishAt(change.Path)
	return s.change(change)
}

func (s *System) rename(change, given vfs.Change) *vfs.Error {
	for _, name := range []string{given.Path, given.Target} {
		if last := path.Base(name); last == "." || last == ".." {
			return Errno(vfs.EBUSY)
		}
	}
	info, _ := s.stat(change.Path, false)
	if mustBeFolder(given.Target) && info.Mode.IsRegular() && info.Name != "" {
		return Errno(vfs.ENOTDIR)
	}
	replaced := s.beforeRemoval(change.Target)
	err := s.change(change)
	if err == nil && change.Path != change.Target {
		replaced()
		s.moved(change.Path, change.Target, info.Mode.IsDir())
	}
	return err
}

func (s *System) change(change vfs.Change) *vfs.Error {
	if n := s.nodes[change.Path]; n != nil {
		n.version++
	}
	s.listings = nil
	return s.call(vfs.Request{Change: change}).Error
}

// MayWrite reports whether the host would let a file, or what a folder holds, be changed.
func (s *System) MayWrite(name string) bool {
	path, err := s.locate(name)
	if err == nil && devices[path] == notDevice {
		err = s.call(vfs.Request{Change: vfs.Change{Op: vfs.Write, Path: path}}).Error
	}
	return err == nil || err.Errno == vfs.EISDIR
}
