package io

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

var rawFileClass = concrete("_io.FileIO", rawBaseClass)

func init() { rawFileClass.Define(defineRawFile) }

// rawFile is a FileIO.
type rawFile struct {
	o.Attributes
	// file is nil once it has a number, which is then looked up each time, since a snippet may close or replace it.
	file                   *files.File
	number, flags          int
	isClosed, closesNumber bool
}

func (*rawFile) Type() *o.Type { return rawFileClass.AsType() }

func (r *rawFile) canRead() bool  { return r.flags&files.WriteOnly == 0 }
func (r *rawFile) canWrite() bool { return r.flags&(files.WriteOnly|files.ReadWrite) != 0 }

func (r *rawFile) opened(t *o.Thread) *files.File {
	if r.isClosed {
		panic(o.ValueError.Errorf("I/O operation on closed file"))
	} else if r.file != nil {
		return r.file
	}
	file, err := files.Of(t).Numbered(r.number)
	files.Check(t, err)
	return file
}

// read's result may keep more memory alive than its length.
func (r *rawFile) read(t *o.Thread, most int) string {
	file := r.opened(t)
	if !r.canRead() {
		panic(unsupportedOperation.Errorf("File not open for reading"))
	}
	data, err := file.Read(most)
	files.Check(t, err)
	return data
}

func (r *rawFile) writable(t *o.Thread) *files.File {
	file := r.opened(t)
	if !r.canWrite() {
		panic(unsupportedOperation.Errorf("File not open for writing"))
	}
	return file
}

func (r *rawFile) write(t *o.Thread, data string) { files.Check(t, r.writable(t).Write(data)) }

func (r *rawFile) flush(t *o.Thread) { files.Check(t, r.opened(t).Flush()) }

func (r *rawFile) seek(t *o.Thread, offset, whence int) int64 {
	position, err := r.opened(t).SeekTo(int64(offset), whence)
	files.Check(t, err)
	return position
}

func (r *rawFile) close(t *o.Thread) {
	// An archive that was written to this stream and let go of can't be completed later.
	if !r.isClosed && r.canWrite() {
		if r.file != nil {
			r.file.Finish()
		} else if file, err := files.Of(t).Numbered(r.number); err == nil {
			file.Finish()
		}
	}
	var err *vfs.Error
	switch {
	case r.isClosed:
	case r.file != nil:
		err = r.file.Close()
	case r.closesNumber:
		err = files.Of(t).CloseNumber(r.number)
	}
	r.isClosed = true
	files.Check(t, err)
}

func (r *rawFile) mode() string {
	plus := ""
	if r.flags&files.ReadWrite != 0 {
		plus = "+"
	}
	switch {
	case r.flags&files.Exclusive != 0:
		return "xb" + plus
	case r.flags&files.Appending != 0:
		return "ab" + plus
	case r.canRead():
		return "rb" + plus
	}
	return "wb"
}

var modeFlags = map[rune]int{
	'r': files.ReadOnly,
	'w': files.WriteOnly | files.Creating | files.Truncating,
	'x': files.WriteOnly | files.Creating | files.Exclusive,
	'a': files.WriteOnly | files.Creating | files.Appending,
}

func flagsOf(mode string) (flags int) {
	kinds := 0
	for _, letter := range mode {
		if more, isKind := modeFlags[letter]; isKind {
			flags, kinds = more, kinds+1
		} else if letter != 'b' && letter != '+' {
			panic(o.ValueError.Errorf("invalid mode: %.200s", mode))
		}
	}
	if kinds != 1 || strings.Count(mode, "+") > 1 {
		panic(o.ValueError.Errorf("Must have exactly one of create/read/write/append mode and at most one plus"))
	}
	if strings.Contains(mode, "+") {
		return flags&^files.WriteOnly | files.ReadWrite
	}
	return flags
}

func (r *rawFile) open(t *o.Thread, name o.Value, mode string, closesNumber bool, opener o.Value) {
	system := files.Require(t, "open()")
	r.close(t)
	r.file, r.flags, r.closesNumber = nil, flagsOf(mode), closesNumber
	switch {
	case o.HasIndex(name):
		if r.number = t.Index(name); r.number < 0 {
			panic(o.ValueError.Errorf("negative file descriptor"))
		}
	case !closesNumber:
		files.Name(t, name)
		panic(o.ValueError.Errorf("Cannot use closefd=False with file name"))
	case !o.IsNone(opener):
		number := t.Call(opener, name, o.Int(r.flags|files.CloseOnExec))
		if o.AsInt(number) == nil {
			panic(o.TypeError.Errorf("expected integer from opener"))
		} else if r.number = t.Index(number); r.number < 0 {
			panic(o.ValueError.Errorf("opener returned %d", r.number))
		}
	default:
		var err *vfs.Error
		r.file, err = system.Open(files.Name(t, name), r.flags, 0o666)
		files.Check(t, err, name)
	}
	r.isClosed = false
	r.SetField("name", name)
	if file := r.opened(t); file.IsFolder() {
		r.closesNumber = closesNumber && !o.HasIndex(name)
		r.close(t)
		files.Check(t, files.Errno(vfs.EISDIR), name)
	} else if r.flags&files.Appending != 0 && file.CanSeek() {
		r.seek(t, 0, io.SeekEnd)
	}
}

func defineRawFile(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &rawFile{isClosed: true} })
	o.Method(c, "__init__(file, mode='r', closefd=True, opener=None)", func(t *o.Thread, r *rawFile, a []o.Value) o.Value {
		name, mode, closefd, opener := a[0], a[1], a[2], a[3]
		r.open(t, name, o.Text(mode, "FileIO() argument 'mode'"), t.Truth(closefd), opener)
		return o.None
	})
	o.Property(c, "name", func(_ *o.Thread, r *rawFile) o.Value { return o.OrNone(r.Field("name")) },
		func(_ *o.Thread, r *rawFile, name o.Value) { r.SetField("name", o.OrNone(name)) })
	o.Getter(c, "closed", func(_ *o.Thread, r *rawFile) o.Value { return o.Bool(r.isClosed) })
	o.Getter(c, "closefd", func(_ *o.Thread, r *rawFile) o.Value { return o.Bool(r.closesNumber) })
	o.Getter(c, "mode", func(_ *o.Thread, r *rawFile) o.Value { return o.NewStr(r.mode()) })
	o.Method(c, "__repr__()", func(t *o.Thread, r *rawFile, _ []o.Value) o.Value {
		if r.isClosed {
			return o.NewStr("<_io.FileIO [closed]>")
		}
		return o.NewStr(fmt.Sprintf("<_io.FileIO name=%s mode='%s' closefd=%s>", t.Repr(o.OrNone(r.Field("name"))), r.mode(), t.Repr(o.Bool(r.closesNumber))))
	})
	o.Method(c, "close()", func(t *o.Thread, r *rawFile, _ []o.Value) o.Value {
		r.close(t)
		return o.None
	})
	o.Method(c, "fileno()", func(t *o.Thread, r *rawFile, _ []o.Value) o.Value {
		if file := r.opened(t); r.file != nil {
			r.file, r.number = nil, files.Of(t).Number(file)
		}
		return o.Int(r.number)
	})
	ability := func(name string, has func(*rawFile, *files.File) bool) {
		o.Method(c, name+"()", func(t *o.Thread, r *rawFile, _ []o.Value) o.Value { return o.Bool(has(r, r.opened(t))) })
	}
	ability("readable", func(r *rawFile, _ *files.File) bool { return r.canRead() })
	ability("writable", func(r *rawFile, _ *files.File) bool { return r.canWrite() })
	ability("seekable", func(_ *rawFile, file *files.File) bool { return file.CanSeek() })
	defineRawTransfers(c)
}

func defineRawTransfers(c *o.Class) {
	o.Method(c, "read(size=-1, /)", func(t *o.Thread, r *rawFile, a []o.Value) o.Value {
		if size := sizeArgument(t, a[0]); size >= 0 {
			return o.Bytes(strings.Clone(r.read(t, size)))
		}
		return o.Bytes(r.read(t, math.MaxInt))
	})
	o.Method(c, "readall()", func(t *o.Thread, r *rawFile, _ []o.Value) o.Value { return o.Bytes(r.read(t, math.MaxInt)) })
	o.Method(c, "readinto(buffer, /)", func(t *o.Thread, r *rawFile, a []o.Value) o.Value {
		return readInto(a[0], "readinto", func(size int) string { return r.read(t, size) })
	})
	o.Method(c, "write(b, /)", func(t *o.Thread, r *rawFile, a []o.Value) o.Value {
		data := o.BytesLike(a[0])
		r.write(t, data)
		return o.Int(len(data))
	})
	o.Method(c, "seek(pos, whence=0, /)", func(t *o.Thread, r *rawFile, a []o.Value) o.Value {
		return o.Int(r.seek(t, t.Index(a[0]), t.Index(a[1])))
	})
	o.Method(c, "tell()", func(t *o.Thread, r *rawFile, _ []o.Value) o.Value { return o.Int(r.seek(t, 0, io.SeekCurrent)) })
	o.Method(c, "truncate(size=None, /)", func(t *o.Thread, r *rawFile, a []o.Value) o.Value {
		file, size := r.writable(t), a[0]
		if o.IsNone(size) {
			size = o.Int(r.seek(t, 0, io.SeekCurrent))
		}
		files.Check(t, file.Truncate(int64(t.Index(size))))
		return size
	})
}

// finishWith is files.File.FinishWith for modules written in Python. A stream that leads to no file needs none.
func finishWith(t *o.Thread, a []o.Value) o.Value {
	raw, _ := a[0].(*rawFile)
	if b, ok := a[0].(*buffered); ok {
		raw = b.file
	}
	if finish := a[1]; raw == nil || raw.isClosed {
		return o.False
	} else if o.IsNone(finish) {
		raw.opened(t).FinishWith(nil)
	} else {
		raw.opened(t).FinishWith(func() { t.Call(finish) })
	}
	return o.True
}
