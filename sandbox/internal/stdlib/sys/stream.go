package sys

import (
	"cmp"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
	"github.com/periscope/periscope/sandbox/internal/stdlib/io"
)

var streamClass = o.NewClass("_io.TextIOWrapper", io.TextWrapperClass).Final()

// stream is one of the three standard streams.
type stream struct {
	o.Attributes
	name   string
	buffer *buffer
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
		panic(io.Refusal("not writable"))
	}
	files.Print(t, codec.Encode(t, text, "utf-8", s.handler()), s.name == "stderr")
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
	defineStandard(c, func(s *stream) string { return s.name })
	o.Method(c, "detach()", func(t *o.Thread, s *stream, _ []o.Value) o.Value { return t.GetAttr(s, "buffer") })
	for name, value := range map[string]o.Value{"line_buffering": o.False, "write_through": o.True, "newlines": o.None, "errors": o.NewStr("strict")} {
		o.Getter(c, name, func(*o.Thread, *stream) o.Value { return value })
	}
	o.Getter(c, "mode", func(_ *o.Thread, s *stream) o.Value {
		if s.name == "stdin" {
			return o.NewStr("r")
		}
		return o.NewStr("w")
	})
	o.Method(c, "reconfigure(*, encoding='utf-8', errors=None, newline=None, line_buffering=None, write_through=None)",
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
	o.Getter(c, "encoding", func(*o.Thread, *stream) o.Value { return o.NewStr("utf-8") })
	o.Getter(c, "errors", func(_ *o.Thread, s *stream) o.Value { return o.NewStr(s.handler()) })
	o.Getter(c, "buffer", func(_ *o.Thread, s *stream) o.Value {
		if s.buffer == nil {
			s.buffer = &buffer{name: s.name}
		}
		return s.buffer
	})
}

// defineStandard adds what a standard stream and its buffer share. Closing one does nothing, since the session goes on.
func defineStandard[T o.Value](c *o.Class, nameOf func(T) string) {
	for method, answer := range map[string]o.Value{"flush": o.None, "close": o.None, "seekable": o.False, "isatty": o.False} {
		o.Method(c, method+"()", func(*o.Thread, T, []o.Value) o.Value { return answer })
	}
	o.Method(c, "readable()", func(_ *o.Thread, s T, _ []o.Value) o.Value { return o.Bool(nameOf(s) == "stdin") })
	o.Method(c, "writable()", func(_ *o.Thread, s T, _ []o.Value) o.Value { return o.Bool(nameOf(s) != "stdin") })
	o.Method(c, "fileno()", func(_ *o.Thread, s T, _ []o.Value) o.Value {
		return o.Int(slices.Index([]string{"stdin", "stdout", "stderr"}, nameOf(s)))
	})
	o.Getter(c, "name", func(_ *o.Thread, s T) o.Value { return o.NewStr("<" + nameOf(s) + ">") })
	o.Getter(c, "closed", func(*o.Thread, T) o.Value { return o.False })
	for _, method := range []string{"read", "read1", "readline", "readlines", "__iter__", "__next__"} {
		o.VariadicMethod(c, method, func(_ *o.Thread, s T, _ []o.Value, _ []string) o.Value {
			if nameOf(s) != "stdin" {
				panic(io.Refusal("not readable"))
			}
			panic(o.Unsupported("reading standard input"))
		})
	}
	for _, method := range []string{"seek", "tell", "truncate"} {
		o.VariadicMethod(c, method, func(*o.Thread, T, []o.Value, []string) o.Value {
			panic(io.Refusal("underlying stream is not seekable"))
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

var bufferClass = o.NewClass("_io.BufferedWriter", io.WriterClass).Final()

// buffer is the binary stream under a standard one.
type buffer struct {
	o.Attributes
	name string
}

func (*buffer) Type() *o.Type { return bufferClass.AsType() }

func (b *buffer) IsStderr() bool { return b.name == "stderr" }

func defineBuffer(c *o.Class) {
	defineStandard(c, func(b *buffer) string { return b.name })
	o.Getter(c, "raw", func(_ *o.Thread, b *buffer) o.Value { return b })
	o.Getter(c, "mode", func(*o.Thread, *buffer) o.Value { return o.NewStr("wb") })
	o.Method(c, "__repr__()", func(_ *o.Thread, b *buffer, _ []o.Value) o.Value {
		return o.NewStr("<_io.BufferedWriter name='<" + b.name + ">'>")
	})
	o.Method(c, "write(data, /)", func(t *o.Thread, b *buffer, a []o.Value) o.Value {
		data := o.BytesLike(a[0])
		if b.name == "stdin" {
			panic(io.Refusal("write"))
		}
		printBytes(t, data, b.IsStderr())
		return o.Int(len(data))
	})
}
