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
	bufferClass.Define(defineBuffer)
}

func load(t *o.Thread, m *o.Module) {
	for _, name := range []string{"stdin", "stdout", "stderr"} {
		s := &stream{name: name}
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
		if args, ok := a[0].(*o.Tuple); ok {
			panic(t.ExceptionFrom(t.Call(o.SystemExit, args.Items...)))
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
