package io

import (
	"math"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins"
)

var (
	stringClass = concrete("_io.StringIO", textBaseClass)
	bytesClass  = concrete("_io.BytesIO", bufferedBaseClass)
)

func init() {
	stringClass.Define(defineStringIO)
	bytesClass.Define(defineBytesIO)
}

// stream is a StringIO or a BytesIO.
type stream struct {
	o.Attributes
	buffer
	isClosed bool
	// ending is what ends a line, or "" for any ending. Each "\n" is written as it.
	ending string
	// isNormalizing writes every ending as "\n".
	isNormalizing bool
	seen          endings
}

func (s *stream) Type() *o.Type {
	if s.isText {
		return stringClass.AsType()
	}
	return bytesClass.AsType()
}

func (s *stream) checkOpen() {
	if s.isClosed && s.isText {
		panic(o.ValueError.Errorf("I/O operation on closed file"))
	} else if s.isClosed {
		panic(closedFile())
	}
}

func (s *stream) value(content string) o.Value {
	if s.isText {
		return o.NewStr(content)
	}
	return o.Bytes(content)
}

// Next makes a loop over the lines skip the lookup of readline.
func (s *stream) Next(*o.Thread) o.Value {
	s.checkOpen()
	if line := s.line(-1, s.ending); line != "" {
		return s.value(line)
	}
	return nil
}

func whileOpen(c *o.Class, signature string, run func(t *o.Thread, s *stream, a []o.Value) o.Value) {
	o.Method(c, signature, func(t *o.Thread, s *stream, a []o.Value) o.Value {
		s.checkOpen()
		return run(t, s, a)
	})
}

func read(t *o.Thread, s *stream, a []o.Value) o.Value {
	return s.value(s.take(s.ahead(sizeArgument(t, a[0]))))
}

func defineStream(c *o.Class, isText bool) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value {
		return &stream{buffer: buffer{isText: isText}, ending: "\n"}
	})
	o.Getter(c, "closed", func(_ *o.Thread, s *stream) o.Value { return o.Bool(s.isClosed) })
	o.Method(c, "close()", func(_ *o.Thread, s *stream, _ []o.Value) o.Value {
		s.isClosed, s.buffer = true, buffer{isText: isText}
		return o.None
	})
	for _, name := range []string{"readable", "writable", "seekable"} {
		whileOpen(c, name+"()", func(*o.Thread, *stream, []o.Value) o.Value { return o.True })
	}
	whileOpen(c, "getvalue()", func(_ *o.Thread, s *stream, _ []o.Value) o.Value { return s.value(s.content()) })
	whileOpen(c, "tell()", func(_ *o.Thread, s *stream, _ []o.Value) o.Value { return o.Int(s.position) })
	whileOpen(c, "read(size=-1, /)", read)
	whileOpen(c, "readline(size=-1, /)", func(t *o.Thread, s *stream, a []o.Value) o.Value {
		return s.value(s.line(sizeArgument(t, a[0]), s.ending))
	})
	whileOpen(c, "truncate(size=None, /)", func(t *o.Thread, s *stream, a []o.Value) o.Value {
		size := s.position
		if !o.IsNone(a[0]) {
			size = sizeArgument(t, a[0])
		}
		if size < 0 && isText {
			panic(o.ValueError.Errorf("Negative size value %d", size))
		} else if size < 0 {
			panic(o.ValueError.Errorf("negative size value %d", size))
		}
		s.truncate(size)
		return o.Int(size)
	})
	defineState(c, isText)
}

func defineStringIO(c *o.Class) {
	defineStream(c, true)
	o.Method(c, "__init__(initial_value='', newline=?)", initStringIO)
	o.Method(c, "flush()", func(*o.Thread, *stream, []o.Value) o.Value { return o.None })
	o.Method(c, "write(s, /)", func(t *o.Thread, s *stream, a []o.Value) o.Value {
		text, ok := o.As[*o.Str](a[0])
		if !ok {
			panic(o.TypeError.Errorf("string argument expected, got '%s'", o.TypeName(a[0])))
		}
		s.checkOpen()
		s.writeText(t, text.String())
		return o.Int(text.Len())
	})
	whileOpen(c, "seek(pos, whence=0, /)", func(t *o.Thread, s *stream, a []o.Value) o.Value {
		position, whence := t.Index(a[0]), t.Index(a[1])
		switch {
		case whence < 0 || whence > 2:
			panic(o.ValueError.Errorf("Invalid whence (%d, should be 0, 1 or 2)", whence))
		case whence == 0 && position < 0:
			panic(o.ValueError.Errorf("Negative seek position %d", position))
		case whence != 0 && position != 0:
			panic(o.OSError.Errorf("Can't do nonzero cur-relative seeks"))
		}
		return s.seekFrom(whence, position)
	})
	o.Getter(c, "line_buffering", func(*o.Thread, *stream) o.Value { return o.False })
	o.Getter(c, "newlines", func(_ *o.Thread, s *stream) o.Value {
		s.checkOpen()
		return s.seen.value()
	})
}

func initStringIO(t *o.Thread, s *stream, a []o.Value) o.Value {
	ending := "\n"
	if !o.IsNone(a[1]) {
		text, ok := o.As[*o.Str](a[1])
		if !ok {
			panic(o.TypeError.Errorf("newline must be str or None, not %s", o.TypeName(a[1])))
		}
		if ending = text.String(); !slices.Contains([]string{"", "\n", "\r", "\r\n"}, ending) {
			panic(o.ValueError.Errorf("illegal newline value: %s", t.Repr(a[1])))
		}
	}
	text, ok := o.As[*o.Str](a[0])
	if !ok && !o.IsNone(a[0]) {
		panic(o.TypeError.Errorf("initial_value must be str or None, not %s", o.TypeName(a[0])))
	}
	*s = stream{Attributes: s.Attributes, buffer: buffer{isText: true}, ending: ending, isNormalizing: a[1] == o.None}
	if ok {
		s.writeText(t, text.String())
		s.seek(0)
	}
	return o.None
}

func (s *stream) writeText(t *o.Thread, text string) {
	if s.isNormalizing || s.ending == "" {
		s.seen.note(text)
	}
	if s.isNormalizing {
		text = normalized(text)
	} else if strings.HasPrefix(s.ending, "\r") {
		t.Reserve(len(text)+strings.Count(text, "\n"), 1)
		text = strings.ReplaceAll(text, "\n", s.ending)
	}
	s.write(t, text)
}

func (s *stream) seekFrom(whence, distance int) o.Value {
	origin := [...]int{0, s.position, s.length}[whence]
	if distance > math.MaxInt-origin {
		panic(o.OverflowError.Errorf("new position too large"))
	}
	s.seek(max(0, origin+distance))
	return o.Int(s.position)
}

func defineBytesIO(c *o.Class) {
	defineStream(c, false)
	o.Method(c, "__init__(initial_bytes=None)", func(_ *o.Thread, s *stream, a []o.Value) o.Value {
		if s.buffer = (buffer{}); !o.IsNone(a[0]) {
			content := o.BytesLike(a[0])
			s.buffer = buffer{data: o.BytesOf(content, 0), length: len(content), isShared: true}
		}
		return o.None
	})
	whileOpen(c, "read1(size=-1, /)", read)
	whileOpen(c, "write(b, /)", func(t *o.Thread, s *stream, a []o.Value) o.Value {
		content := o.BytesLike(a[0])
		s.write(t, content)
		return o.Int(len(content))
	})
	whileOpen(c, "seek(pos, whence=0, /)", func(t *o.Thread, s *stream, a []o.Value) o.Value {
		position, whence := t.Index(a[0]), t.Index(a[1])
		if whence == 0 && position < 0 {
			panic(o.ValueError.Errorf("negative seek value %d", position))
		} else if whence < 0 || whence > 2 {
			panic(o.ValueError.Errorf("invalid whence (%d, should be 0, 1 or 2)", whence))
		}
		return s.seekFrom(whence, position)
	})
	whileOpen(c, "getbuffer()", func(t *o.Thread, s *stream, _ []o.Value) o.Value {
		return t.Call(builtins.Lookup("memoryview"), lentContent{s})
	})
}

var lentContentClass = o.NewClass("_io._BytesIOBuffer").Final()

// lentContent is what getbuffer's view looks at.
type lentContent struct{ of *stream }

func (lentContent) Type() *o.Type { return lentContentClass.AsType() }

func (c lentContent) Memory() (data []byte, isWritable bool) {
	c.of.unshare()
	c.of.isLent = true
	return c.of.data, true
}
