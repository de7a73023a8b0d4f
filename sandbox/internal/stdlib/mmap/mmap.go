// Package mmap is the native part of Python's mmap module: the bytes of a map, which re, struct and memoryview can borrow.
package mmap

import (
	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/memory"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

var mappingClass = o.NewClass("_mmap.Mapping")

func init() {
	mappingClass.Define(defineMapping)
	o.RegisterModule("_mmap", func(_ *o.Thread, m *o.Module) { m.Classes(mappingClass) })
}

// mapping shows a region of a file, or else bytes of its own. It is closed while its size is 0.
type mapping struct {
	thread     *o.Thread
	size       int
	region     *files.Region
	own        []byte
	isWritable bool
}

func (*mapping) Type() *o.Type { return mappingClass.AsType() }

func (m *mapping) requireOpen() {
	if m.size == 0 {
		panic(o.ValueError.Errorf("mmap closed or invalid"))
	}
}

// Memory lends a file's bytes only for reading, since a change in place would not reach the file.
func (m *mapping) Memory() ([]byte, bool) {
	if m.requireOpen(); m.region == nil {
		return m.own, m.isWritable
	}
	data, err := m.region.Whole()
	files.Check(m.thread, err)
	return data, false
}

func (m *mapping) requireWithin(start, count int) {
	if m.requireOpen(); start < 0 || count < 0 || count > m.size-start {
		panic(o.ValueError.Errorf("data out of range"))
	}
}

func defineMapping(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &mapping{} })
	memory.DefineExport(c)
	o.Getter(c, "closed", func(_ *o.Thread, m *mapping) o.Value { return o.Bool(m.size == 0) })
	o.Method(c, "__len__()", func(_ *o.Thread, m *mapping, _ []o.Value) o.Value {
		m.requireOpen()
		return o.Int(m.size)
	})
	o.Method(c, "_show_file(descriptor, offset, size, /)", func(t *o.Thread, m *mapping, a []o.Value) o.Value {
		descriptor, offset, size := t.Index(a[0]), t.Index(a[1]), t.Index(a[2])
		if offset < 0 || size <= 0 || int64(size) > vfs.MaxOffset-int64(offset) {
			panic(o.ValueError.Errorf("data out of range"))
		}
		file, err := files.Of(t).Numbered(descriptor)
		files.Check(t, err)
		*m = mapping{thread: t, size: size, region: file.Region(int64(offset), size)}
		return o.None
	})
	o.Method(c, "_show_bytes(start, size, is_writable, /)", func(t *o.Thread, m *mapping, a []o.Value) o.Value {
		start, size, isWritable := o.BytesLike(a[0]), max(0, t.Index(a[1])), t.Truth(a[2])
		t.Reserve(size, 1)
		*m = mapping{size: size, own: make([]byte, size), isWritable: isWritable}
		copy(m.own, start)
		return o.None
	})
	o.Method(c, "_get(start, count, /)", func(t *o.Thread, m *mapping, a []o.Value) o.Value {
		start, count := t.Index(a[0]), t.Index(a[1])
		t.Reserve(max(0, count), 1)
		if m.requireWithin(start, count); m.region == nil {
			return o.Bytes(m.own[start : start+count])
		}
		data, err := m.region.Read(start, count)
		files.Check(t, err)
		return o.Bytes(data)
	})
	o.Method(c, "_put(start, data, /)", func(t *o.Thread, m *mapping, a []o.Value) o.Value {
		start, data := t.Index(a[0]), o.BytesLike(a[1])
		if m.requireWithin(start, len(data)); m.region == nil {
			copy(m.own[start:], data)
		} else {
			files.Check(t, m.region.Write(start, data))
		}
		return o.None
	})
}
