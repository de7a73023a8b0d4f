package files

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/vfs"
)

const (
	// maxUnsaved is how much one file's writes gather before they are sent.
	maxUnsaved = 256 << 10
	// maxDirty bounds the files with unsaved writes, and so all that they hold to 16 MiB.
	maxDirty = 64
)

// node is a file that is open. The host knows only paths, so a node follows its file through
// renames, and takes its content into memory when it is removed.
//
// Nothing closes a file that a snippet lets go of. So streams hold back nothing themselves: writes
// gather here, and are saved before any other call reaches the host, and when the snippet ends.
type node struct {
	path        string
	opens       int
	device      device
	unsaved     []byte
	unsavedAt   int64
	isAppending bool
	// version counts changes, so that a File knows when what it has read ahead is stale.
	version int
	// finish, if set, completes a format that is written in pieces, such as an archive.
	finish func()
	// isStale says that the host has dropped its edits: see stale.go.
	isStale bool

	// info and content are those of a file that has been removed. isLost says that it was too large to keep.
	isRemoved, isLost bool
	info              vfs.Info
	content           []byte
}

func (s *System) nodeAt(path string) *node {
	n := s.nodes[path]
	if n == nil {
		if s.nodes == nil {
			s.nodes = map[string]*node{}
		}
		n = &node{path: path, device: devices[path]}
		s.nodes[path] = n
	}
	return n
}

func (s *System) write(n *node, data string, offset int64, isAppending bool) *vfs.Error {
	n.version++
	switch {
	case n.isStale:
		return errStale()
	case n.device != notDevice:
		return s.writeDevice(n.device, data)
	case offset+int64(len(data)) > vfs.MaxOffset:
		return Errno(vfs.EFBIG)
	case n.isRemoved && isAppending:
		offset = int64(len(n.content))
		fallthrough
	case n.isRemoved:
		s.resize(n, max(int64(len(n.content)), offset+int64(len(data))))
		copy(n.content[offset:], data)
		return nil
	}
	if n.isAppending != isAppending || !isAppending && offset != n.unsavedAt+int64(len(n.unsaved)) {
		if err := s.save(n); err != nil {
			return err
		}
	}
	for data != "" {
		if len(n.unsaved) == 0 {
			if len(s.dirty) >= maxDirty {
				s.saveAll()
			}
			s.dirty, n.unsavedAt, n.isAppending = append(s.dirty, n), offset, isAppending
		}
		size := min(len(data), vfs.MaxPiece-len(n.unsaved))
		n.unsaved, data, offset = append(n.unsaved, data[:size]...), data[size:], offset+int64(size)
		if len(n.unsaved) >= maxUnsaved {
			if err := s.save(n); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *System) resize(removed *node, size int64) {
	s.thread.Reserve(int(size), 1)
	kept := removed.content[:min(size, int64(len(removed.content)))]
	removed.content = append(kept, make([]byte, int(size)-len(kept))...)
}

// save sends a node's writes. They stay unsaved if the snippet is stopped, and are dropped on an error.
func (s *System) save(n *node) *vfs.Error {
	if len(n.unsaved) == 0 {
		return nil
	}
	change := vfs.Change{Op: vfs.Write, Path: n.path, Offset: n.unsavedAt, Data: n.unsaved}
	if n.isAppending {
		change.Op, change.Offset = vfs.Append, 0
	}
	err := s.changeOpenFile(change)
	n.unsaved = nil
	s.dirty = slices.DeleteFunc(s.dirty, func(other *node) bool { return other == n })
	return err
}

// changeOpenFile writes to a file that was opened for writing, whatever its mode has become since.
func (s *System) changeOpenFile(change vfs.Change) *vfs.Error {
	const ownerWrite fs.FileMode = 0o200
	s.listings = nil
	err := s.send(vfs.Request{Change: change}).Error
	if err == nil || err.Errno != vfs.EACCES {
		return err
	}
	mode := s.send(vfs.Request{Change: vfs.Change{Op: vfs.Stat, Path: change.Path}}).Info.Mode & vfs.ModeBits
	setMode := func(mode fs.FileMode) *vfs.Error {
		return s.send(vfs.Request{Change: vfs.Change{Op: vfs.SetMode, Path: change.Path, Mode: mode}}).Error
	}
	if mode&ownerWrite != 0 || setMode(mode|ownerWrite) != nil {
		return err
	}
	if err = s.send(vfs.Request{Change: change}).Error; err != nil {
		_ = setMode(mode) // The first error says more.
		return err
	}
	return setMode(mode)
}

// saveAll raises the error of a write that fails. It also warns, since the caller was about some
// other file, and may well swallow the error.
func (s *System) saveAll() {
	for len(s.dirty) > 0 {
		n := s.dirty[0]
		if err := s.save(n); err != nil {
			failure := OSError(s.thread, err, Decode(s.thread, n.path))
			s.thread.Env.Warn("data written to an open file was not saved: " + s.thread.Str(failure))
			panic(failure)
		}
	}
}

// finishWhere completes the unfinished files that are about to be looked at.
func (s *System) finishWhere(isSeen func(path string) bool) {
	for i := 0; i < len(s.unfinished); i++ {
		if n := s.unfinished[i]; n.finish == nil || isSeen(n.path) {
			finish := n.finish
			s.unfinished, n.finish, i = slices.Delete(s.unfinished, i, i+1), nil, -1
			if finish != nil {
				finish()
			}
		}
	}
}

// finishAt completes the file at a path, or those in the folder there.
func (s *System) finishAt(seen string) {
	if len(s.unfinished) > 0 {
		s.finishWhere(func(name string) bool { return name == seen || path.Dir(name) == seen })
	}
}

// beforeRemoval returns what to do once the file at a path is gone.
func (s *System) beforeRemoval(path string) (removed func()) {
	n := s.nodes[path]
	if n == nil {
		return func() {}
	}
	info, err := s.stat(path, true)
	// The File may be long forgotten, so a removal must not fail for the memory that it would need.
	content, isLost := "", err != nil || info.Size > s.thread.MemoryLimit()/4
	if !isLost {
		content, err = s.readRest(path, 0)
		isLost = err != nil
	}
	return func() {
		n.isRemoved, n.isLost, n.info, n.content = true, isLost, info, []byte(content)
		delete(s.nodes, path)
	}
}

// moved makes open files and the working directory follow a rename.
func (s *System) moved(from, to string, isFolder bool) {
	paths := []string{from}
	if isFolder {
		paths = slices.Collect(maps.Keys(s.nodes))
	}
	isWithin := func(path string) bool { return path == from || strings.HasPrefix(path, from+"/") }
	for _, path := range paths {
		if n := s.nodes[path]; n != nil && isWithin(path) {
			delete(s.nodes, path)
			n.path = to + path[len(from):]
			s.nodes[n.path] = n
		}
	}
	if isWithin(s.WorkingDir()) {
		s.workingDir = to + s.WorkingDir()[len(from):]
	}
}
