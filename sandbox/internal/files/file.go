package files

import (
	"io"
	"io/fs"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// Linux's flags of open. Others are accepted, and have no effect.
const (
	ReadOnly    = 0
	WriteOnly   = 0o1
	ReadWrite   = 0o2
	Creating    = 0o100
	Exclusive   = 0o200
	Truncating  = 0o1000
	Appending   = 0o2000
	OnlyFolder  = 0o200000
	CloseOnExec = 0o2000000
	NoFollow    = 0o400000
)

// readAhead is the least that a read fetches. Most source files are smaller, so they come whole with the open.
const readAhead = 128 << 10

// File is an open file. It has a number only once a snippet asks for one, so that nothing keeps
// a file that is never closed.
type File struct {
	system   *System
	node     *node
	flags    int
	position int64
	isFolder bool
	// endVersion is one more than the version of the node at which position was its end.
	endVersion int
	// owners counts the numbers that lead here, or is 1 while there is none. It is 0 once closed.
	owners int
	ahead  window
}

// window is what a File has read ahead.
type window struct {
	data             string
	offset, fileSize int64
	version, epoch   int
	// isLast says that the file ended after data. Only one read may rely on that, since files grow.
	isLast bool
}

// Open is open, with the umask applied to mode.
func (s *System) Open(name string, flags int, mode fs.FileMode) (*File, *vfs.Error) {
	located := name
	if flags&Creating != 0 {
		located = withoutFinalSlash(name)
	}
	path, err := s.locate(located)
	if err != nil {
		return nil, err
	}
	s.finishAt(path)
	f := &File{system: s, flags: flags, owners: 1}
	if devices[path] == notDevice {
		if err := f.prepare(name, path, mode&^s.Umask); err != nil {
			return nil, err
		}
	}
	f.attach(s.nodeAt(path))
	return f, nil
}

func (f *File) attach(n *node) {
	if f.node = n; f.flags&Truncating != 0 {
		n.version++
	}
	f.ahead.version, f.ahead.epoch = n.version, f.system.epoch
	n.opens++
}

func (f *File) prepare(name, path string, mode fs.FileMode) *vfs.Error {
	s := f.system
	if f.flags&NoFollow != 0 {
		if info, _ := s.stat(path, false); info.Mode&fs.ModeSymlink != 0 {
			return Errno(vfs.ELOOP)
		}
	}
	isCreating := f.flags&Creating != 0
	switch {
	case isCreating && strings.HasSuffix(name, "/"):
		return Errno(vfs.EISDIR)
	case isCreating && f.flags&Exclusive != 0:
		return s.change(vfs.Change{Op: vfs.CreateNew, Path: path, Mode: mode})
	case f.CanWrite() || f.flags&Truncating != 0:
		return f.prepareToWrite(path, mode)
	case isCreating:
		if err := s.change(vfs.Change{Op: vfs.CreateNew, Path: path, Mode: mode}); err == nil || err.Errno != vfs.EEXIST {
			return err
		}
	}
	answer := s.call(vfs.Request{Change: vfs.Change{Op: vfs.Read, Path: path}, Most: readAhead})
	if f.isFolder = answer.Error != nil && answer.Error.Errno == vfs.EISDIR; f.isFolder {
		return nil
	}
	if answer.Error == nil && f.flags&OnlyFolder != 0 {
		return Errno(vfs.ENOTDIR)
	}
	f.ahead = window{data: o.TextOf(answer.Data), fileSize: answer.Info.Size, isLast: len(answer.Data) < readAhead}
	return answer.Error
}

// prepareToWrite first makes a call that checks the file's mode.
func (f *File) prepareToWrite(path string, mode fs.FileMode) *vfs.Error {
	first := vfs.Change{Op: vfs.Write, Path: path}
	if f.flags&Creating != 0 {
		first.Op, first.Mode = vfs.Create, mode
	}
	if err := f.system.change(first); err != nil || f.flags&Truncating == 0 {
		return err
	}
	return f.system.changeOpenFile(vfs.Change{Op: vfs.Truncate, Path: path})
}

// CanRead reports whether it was opened for reading.
func (f *File) CanRead() bool { return f.flags&WriteOnly == 0 }

// CanWrite reports whether it was opened for writing.
func (f *File) CanWrite() bool { return f.flags&(WriteOnly|ReadWrite) != 0 }

// CanSeek is false for the standard streams.
func (f *File) CanSeek() bool { return f.node.device <= nullDevice }

// IsFolder reports whether a folder was opened.
func (f *File) IsFolder() bool { return f.isFolder }

// Path is where the file is now, or was when it was removed.
func (f *File) Path() string { return f.node.path }

// Peek returns some of the bytes at an offset, or none at the end. It fetches about wanted of them.
func (f *File) Peek(offset int64, wanted int) (string, *vfs.Error) {
	s, n, w := f.system, f.node, &f.ahead
	switch {
	case f.owners == 0 || !f.CanRead():
		return "", Errno(vfs.EBADF)
	case n.isStale:
		return "", errStale()
	case n.device == stdinDevice:
		panic(o.Unsupported("reading standard input"))
	case n.device != notDevice:
		return "", nil
	case n.isLost:
		return "", &vfs.Error{Errno: vfs.EIO, Reason: "The file was removed while open, and was too large to keep in memory"}
	case n.isRemoved:
		rest := n.content[min(offset, int64(len(n.content))):]
		return string(rest[:min(wanted, len(rest))]), nil
	}
	if start := offset - w.offset; w.version == n.version && w.epoch == s.epoch && start >= 0 {
		if start < int64(len(w.data)) {
			return w.data[start:], nil
		} else if w.isLast {
			*w = window{}
			return "", nil
		}
	}
	most := min(max(wanted, readAhead), vfs.MaxPiece)
	if n.opens > 1 {
		s.finishAt(n.path)
	}
	answer := s.call(vfs.Request{Change: vfs.Change{Op: vfs.Read, Path: n.path, Offset: offset}, Most: most})
	// The host knows only names, so the rest may be another file's. Reading on from the old end is how a log is followed.
	if answer.Error == nil && w.version == n.version && 0 < offset && offset < w.fileSize && answer.Info.Size != w.fileSize && w.epoch != s.epoch {
		s.thread.Env.Warn(strings.ToValidUTF8(n.path, "?") + " has changed on disk since it was partly read, so the rest is of its new content")
	}
	*w = window{o.TextOf(answer.Data), offset, answer.Info.Size, n.version, s.epoch, len(answer.Data) > 0 && len(answer.Data) < most}
	return w.data, answer.Error
}

// ReadAt is pread: it gives fewer than most bytes only at the end.
func (f *File) ReadAt(offset int64, most int) (string, *vfs.Error) {
	first, err := f.Peek(offset, most)
	if err != nil || first == "" || len(first) >= most {
		return first[:min(most, len(first))], err
	}
	var data []byte
	for size := len(first); ; size = len(data) {
		next, err := f.Peek(offset+int64(size), most-size)
		switch {
		case err != nil:
			return "", err
		case next == "" && data == nil:
			return first, nil
		case data == nil:
			expected := int(max(0, min(int64(most), f.ahead.fileSize-offset)))
			f.system.thread.Reserve(expected, 1)
			data = append(make([]byte, 0, expected), first...)
		}
		next = next[:min(most-size, len(next))]
		f.system.thread.Reserve(size+len(next), 1)
		if data = append(data, next...); next == "" || len(data) == most {
			return o.TextOf(data), nil
		}
	}
}

// Read is read. Its result may keep much more memory alive than its length.
func (f *File) Read(most int) (string, *vfs.Error) {
	data, err := f.ReadAt(f.position, most)
	f.position += int64(len(data))
	return data, err
}

// Write is write, of all the data.
func (f *File) Write(data string) *vfs.Error {
	if f.flags&Appending != 0 && f.endVersion != f.node.version+1 && f.CanSeek() && data != "" {
		if _, err := f.SeekTo(0, io.SeekEnd); err != nil {
			return err
		}
	}
	err := f.WriteAt(data, f.position)
	if err == nil && data != "" {
		f.position, f.endVersion = f.position+int64(len(data)), f.node.version+1
	}
	return err
}

// WriteAt is pwrite, which on Linux obeys O_APPEND.
func (f *File) WriteAt(data string, offset int64) *vfs.Error {
	if f.owners == 0 || !f.CanWrite() {
		return Errno(vfs.EBADF)
	} else if data == "" {
		return nil
	}
	return f.system.write(f.node, data, offset, f.flags&Appending != 0)
}

// SeekTo is lseek.
func (f *File) SeekTo(offset int64, whence int) (int64, *vfs.Error) {
	var origin int64
	switch {
	case !f.CanSeek():
		return 0, Errno(vfs.ESPIPE)
	case whence == io.SeekEnd:
		info, err := f.Stat()
		if err != nil {
			return 0, err
		}
		origin = info.Size
	case whence == io.SeekCurrent:
		origin = f.position
	case whence != io.SeekStart:
		return 0, Errno(vfs.EINVAL)
	}
	if offset < -origin || offset > vfs.MaxOffset-origin {
		return 0, Errno(vfs.EINVAL)
	}
	if f.position, f.endVersion = origin+offset, 0; whence == io.SeekEnd && offset == 0 {
		f.endVersion = f.node.version + 1
	}
	return f.position, nil
}

// Stat is fstat.
func (f *File) Stat() (vfs.Info, *vfs.Error) {
	n := f.node
	switch {
	case f.owners == 0:
		return vfs.Info{}, Errno(vfs.EBADF)
	case n.isStale:
		return vfs.Info{}, errStale()
	case n.device != notDevice:
		return deviceInfo(n.path), nil
	case n.isLost:
		return n.info, nil
	case n.isRemoved:
		n.info.Size = int64(len(n.content))
		return n.info, nil
	}
	if err := f.Flush(); err != nil {
		return vfs.Info{}, err
	}
	answer := f.system.call(vfs.Request{Change: vfs.Change{Op: vfs.Stat, Path: n.path}})
	return answer.Info, answer.Error
}

// Truncate is ftruncate.
func (f *File) Truncate(size int64) *vfs.Error {
	s, n := f.system, f.node
	if size < 0 || size > vfs.MaxOffset || !f.CanWrite() || n.device != notDevice {
		return Errno(vfs.EINVAL)
	} else if n.isStale {
		return errStale()
	}
	if n.version++; n.isRemoved {
		s.resize(n, size)
		return nil
	}
	if err := f.Flush(); err != nil {
		return err
	}
	return s.changeOpenFile(vfs.Change{Op: vfs.Truncate, Path: n.path, Offset: size})
}

// Change sets the mode or the time.
func (f *File) Change(change vfs.Change) *vfs.Error {
	switch n := f.node; {
	case n.isStale:
		return errStale()
	case !n.isRemoved:
		change.Path = n.path
		return f.system.change(change)
	case change.Op == vfs.SetMode:
		n.info.Mode = change.Mode
	default:
		n.info.ModTime = change.ModTime
	}
	return nil
}

// Flush sends what has been written.
func (f *File) Flush() *vfs.Error { return f.system.save(f.node) }

// FinishWith has finish called once, before anything else looks at the file and before the snippet
// ends. It stands in for the close that CPython gives an archive that is let go of. Nil withdraws it.
func (f *File) FinishWith(finish func()) {
	if s := f.system; finish != nil && !slices.Contains(s.unfinished, f.node) {
		s.unfinished = append(s.unfinished, f.node)
	}
	f.node.finish = finish
}

// Finish completes now what FinishWith has left to do.
func (f *File) Finish() {
	f.system.finishWhere(func(path string) bool { return path == f.node.path })
}

// Close gives up a File that has no number.
func (f *File) Close() *vfs.Error {
	if f.owners == 0 {
		return Errno(vfs.EBADF)
	}
	err := f.Flush()
	if f.owners--; f.owners > 0 {
		return err
	}
	n := f.node
	f.ahead = window{}
	if n.opens--; n.opens == 0 {
		if n.finish, n.content = nil, nil; f.system.nodes[n.path] == n {
			delete(f.system.nodes, n.path)
		}
	}
	return err
}
