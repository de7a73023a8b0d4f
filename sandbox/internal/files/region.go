package files

import (
	"strings"

	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// Region is a stretch of an open file, which always shows what the file holds now.
type Region struct {
	file   *File
	offset int64
	size   int
	// whole is a copy, which is trusted as long as what a File has read ahead.
	whole          []byte
	version, epoch int
}

// Region is good while the File stays open.
func (f *File) Region(offset int64, size int) *Region {
	return &Region{file: f, offset: offset, size: size}
}

func (r *Region) hasCurrentCopy() bool {
	return r.whole != nil && r.version == r.file.node.version && r.epoch == r.file.system.epoch
}

// Read returns count bytes from a position within the region.
func (r *Region) Read(start, count int) (string, *vfs.Error) {
	// With a copy, reads between writes need no call. It takes one call to make a small one.
	if r.size <= vfs.MaxPiece {
		if _, err := r.Whole(); err != nil {
			return "", err
		}
	}
	if r.hasCurrentCopy() {
		return string(r.whole[start : start+count]), nil
	}
	data, err := r.read(start, count)
	return strings.Clone(data), err
}

func (r *Region) read(start, count int) (string, *vfs.Error) {
	r.whole = nil
	data, err := r.file.ReadAt(r.offset+int64(start), count)
	if err == nil && len(data) < count {
		return "", &vfs.Error{Errno: vfs.EIO, Reason: "The file has become shorter than its map"}
	}
	return data, err
}

// Whole returns all the bytes, which must not be changed.
func (r *Region) Whole() ([]byte, *vfs.Error) {
	if !r.hasCurrentCopy() {
		version, epoch := r.file.node.version, r.file.system.epoch
		r.file.system.thread.Reserve(r.size, 2)
		data, err := r.read(0, r.size)
		if err != nil {
			return nil, err
		}
		r.whole, r.version, r.epoch = []byte(data), version, epoch
	}
	return r.whole, nil
}

// Write replaces bytes within the region, even of a file that was opened for appending.
func (r *Region) Write(start int, data string) *vfs.Error {
	f, wasCurrent := r.file, r.hasCurrentCopy()
	if f.owners == 0 || !f.CanWrite() {
		return Errno(vfs.EBADF)
	}
	err := f.system.write(f.node, data, r.offset+int64(start), false)
	if err == nil && wasCurrent && r.whole != nil {
		copy(r.whole[start:], data)
		r.version++
	}
	return err
}
