package sys

import (
	"cmp"
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

var streamClass = o.NewClass("_io.TextIOWrapper").Final()

// stream is one of the three standard streams.
type stream struct {
	name   string
	buffer *Buffer
	// errors is the error handler that reconfigure has set.
	errors string
}

func (*stream) Type() *o.Type { return streamClass.AsType() }

func (s *stream) handler() string {
	if s.name == "stderr" {
		return cmp.Or(s.errors, "backslashreplace")
	}
	return cmp.Or(s.errors, "strict")
}

func (s *stream) write(t *o.Thread, v o.Value) o.Value {
	text := o.Text(v, "write() argument")
	if s.name == "stdin" {
		panic(o.OSError.Errorf("not writable"))
	}
	t.Env.Write(codec.Encode(t, text, "utf-8", s.handler()), s.name == "stderr")
	return o.Int(t.Len(o.Unwrap(v)))
}

func defineStream(c *o.Class) {
	o.Method(c, "write(text, /)", func(t *o.Thread, s *stream, a []o.Value) o.Value { return s.write(t, a[0]) })
	o.Method(c, "writelines(lines, /)", func(t *o.Thread, s *stream, a []o.Value) o.Value {
		for line := range t.Each(a[0]) {
			s.write(t, line)
		}
		return o.None
	})
	o.Method(c, "flush()", func(*o.Thread, *stream, []o.Value) o.Value { return o.None })
	o.Method(c, "isatty()", func(*o.Thread, *stream, []o.Value) o.Value { return o.False })
	o.Method(c, "writable()", func(_ *o.Thread, s *stream, _ []o.Value) o.Value { return o.Bool(s.name != "stdin") })
	o.Method(c, "reconfigure(*, encoding='utf-8', errors=None, line_buffering=None, write_through=None)",
		func(t *o.Thread, s *stream, a []o.Value) o.Value {
			if a[1] != o.None {
				s.errors = o.Text(a[1], "reconfigure() argument 'errors'")
			}
			if encoding := strings.ToLower(t.Str(a[0])); encoding != "utf-8" && encoding != "utf8" {
				panic(o.Unsupported("output in an encoding other than UTF-8"))
			}
			return o.None
		})
	o.Method(c, "__repr__()", func(_ *o.Thread, s *stream, _ []o.Value) o.Value {
		return o.NewStr("<_io.TextIOWrapper name='<" + s.name + ">' encoding='utf-8'>")
	})
	o.Getter(c, "name", func(_ *o.Thread, s *stream) o.Value { return o.NewStr("<" + s.name + ">") })
	o.Getter(c, "encoding", func(*o.Thread, *stream) o.Value { return o.NewStr("utf-8") })
	o.Getter(c, "errors", func(_ *o.Thread, s *stream) o.Value { return o.NewStr(s.handler()) })
	o.Getter(c, "closed", func(*o.Thread, *stream) o.Value { return o.False })
	o.Getter(c, "buffer", func(_ *o.Thread, s *stream) o.Value {
		if s.name == "stdin" {
			panic(o.Unsupported("reading standard input"))
		}
		if s.buffer == nil {
			s.buffer = &Buffer{isStderr: s.name == "stderr"}
		}
		return s.buffer
	})
	for _, name := range []string{"read", "readline", "readlines", "__iter__"} {
		o.VariadicMethod(c, name, func(*o.Thread, *stream, []o.Value, []string) o.Value {
			panic(o.Unsupported("reading standard input"))
		})
	}
}

// RestoreStreams undoes a redirection that a failed snippet has left, which would hide all later output.
func RestoreStreams(t *o.Thread) {
	if m := t.Env.Imported("sys"); m != nil {
		for _, name := range []string{"stdout", "stderr"} {
			m.Set(name, o.OrNone(m.Get("__"+name+"__")))
		}
	}
}

// WriteError writes to file, or if that is None to whatever sys.stderr is now.
func WriteError(t *o.Thread, file o.Value, text string) {
	if o.IsNone(file) {
		file = t.GetAttr(t.Env.Import("sys"), "stderr")
	}
	t.CallMethod(file, "write", o.NewStr(text))
}

var bufferClass = o.NewClass("_io.BufferedWriter").Final()

// Buffer is sys.stdout.buffer. Nothing flushes at a snippet's end, so what wraps one must write straight through.
type Buffer struct{ isStderr bool }

func (*Buffer) Type() *o.Type { return bufferClass.AsType() }

func defineBuffer(c *o.Class) {
	o.Method(c, "write(data, /)", func(t *o.Thread, b *Buffer, a []o.Value) o.Value {
		data := o.BytesLike(a[0])
		if !utf8.ValidString(data) {
			panic(o.Unsupported("output that is not UTF-8"))
		}
		t.Env.Write(data, b.isStderr)
		return o.Int(len(data))
	})
	for name, answer := range map[string]o.Value{"flush": o.None, "writable": o.True, "readable": o.False, "seekable": o.False, "isatty": o.False} {
		o.Method(c, name+"()", func(*o.Thread, *Buffer, []o.Value) o.Value { return answer })
	}
	o.Getter(c, "closed", func(*o.Thread, *Buffer) o.Value { return o.False })
}
