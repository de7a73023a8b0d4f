// Package sys is the part of Python's sys module that means something in the sandbox.
package sys

import (
	"math"
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/formatspec"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collections"
)

func init() {
	o.RegisterModule("sys", load)
	streamClass.Define(defineStream)
}

func load(t *o.Thread, m *o.Module) {
	for _, name := range []string{"stdin", "stdout", "stderr"} {
		s := &stream{name}
		m.Set(name, s)
		m.Set("__"+name+"__", s)
	}
	m.Set("modules", t.Env.Modules())
	m.Set("argv", o.NewStrList([]string{""}))
	m.Set("path", o.NewList(nil))
	m.Set("maxsize", o.Int(math.MaxInt64))
	m.Set("maxunicode", o.Int(unicode.MaxRune))
	m.Set("byteorder", o.NewStr("little"))
	m.Set("platform", o.NewStr("linux"))
	m.Set("version", o.NewStr("3.13.0 (Periscope)"))
	m.Set("hexversion", o.Int(0x030d00f0))
	m.Set("version_info", record(t, "version_info", "major minor micro releaselevel serial",
		o.Int(3), o.Int(13), o.Int(0), o.NewStr("final"), o.Int(0)))
	m.Set("float_info", record(t, "float_info", "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds",
		o.Float(math.MaxFloat64), o.Int(1024), o.Int(308), o.Float(0x1p-1022), o.Int(-1021), o.Int(-307),
		o.Int(15), o.Int(53), o.Float(0x1p-52), o.Int(2), o.Int(1)))
	m.Func("exit(status=?, /)", func(t *o.Thread, a []o.Value) o.Value {
		if o.IsNone(a[0]) {
			panic(t.ExceptionFrom(o.SystemExit))
		}
		panic(t.ExceptionFrom(t.Call(o.SystemExit, a[0])))
	})
	m.Func("exception()", func(t *o.Thread, _ []o.Value) o.Value { return o.ExceptionOrNone(t.Handled()) })
	m.Func("exc_info()", func(t *o.Thread, _ []o.Value) o.Value {
		if e := t.Handled(); e != nil {
			return o.NewTuple(o.ClassOf(e), e, e.TracebackValue())
		}
		return o.NewTuple(o.None, o.None, o.None)
	})
	m.Func("getrecursionlimit()", func(*o.Thread, []o.Value) o.Value { return o.Int(o.MaxDepth) })
	m.Func("setrecursionlimit(limit, /)", func(t *o.Thread, a []o.Value) o.Value {
		if limit := t.Index(a[0]); limit < 1 {
			panic(o.ValueError.Errorf("recursion limit must be greater or equal than 1"))
		} else if limit != o.MaxDepth {
			t.Env.Warn("sys.setrecursionlimit has no effect: the sandbox's limit stays at 1000")
		}
		return o.None
	})
	m.Func("get_int_max_str_digits()", func(*o.Thread, []o.Value) o.Value { return o.Int(formatspec.MaxDigits) })
	m.Func("getdefaultencoding()", func(*o.Thread, []o.Value) o.Value { return o.NewStr("utf-8") })
	m.Func("intern(string, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Intern(o.Text(a[0], "intern() argument")) })
	m.Unsupported("getsizeof", "getrefcount", "_getframe", "settrace", "setprofile", "set_int_max_str_digits", "executable",
		"prefix", "flags", "implementation", "excepthook", "displayhook", "int_info", "hash_info", "stdlib_module_names",
		"builtin_module_names", "meta_path", "audit", "addaudithook", "getfilesystemencoding")
}

// record returns a named tuple of a class of its own.
func record(t *o.Thread, name, fields string, values ...o.Value) o.Value {
	class := collections.NewNamedTuple(t, name, strings.Fields(fields), nil)
	class.Name = "sys." + name
	return t.Call(class, values...)
}

var streamClass = o.NewClass("_io.TextIOWrapper").Final()

// stream is one of the three standard streams.
type stream struct{ name string }

func (*stream) Type() *o.Type { return streamClass.AsType() }

func (s *stream) write(t *o.Thread, v o.Value) o.Value {
	text := o.Text(v, "write() argument")
	if s.name == "stdin" {
		panic(o.OSError.Errorf("not writable"))
	}
	t.Env.Write(text, s.name == "stderr")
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
		func(t *o.Thread, _ *stream, a []o.Value) o.Value {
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
	o.Getter(c, "closed", func(*o.Thread, *stream) o.Value { return o.False })
	o.Getter(c, "buffer", func(*o.Thread, *stream) o.Value { panic(o.Unsupported("binary access to a standard stream")) })
	for _, name := range []string{"read", "readline", "readlines", "__iter__"} {
		o.VariadicMethod(c, name, func(*o.Thread, *stream, []o.Value, []string) o.Value {
			panic(o.Unsupported("reading standard input"))
		})
	}
}

// WriteError writes to file, or if that is None to whatever sys.stderr is now.
func WriteError(t *o.Thread, file o.Value, text string) {
	if o.IsNone(file) {
		file = t.GetAttr(t.Env.Import("sys"), "stderr")
	}
	t.CallMethod(file, "write", o.NewStr(text))
}
