// Package sys is the part of Python's sys module that means something in the sandbox.
package sys

import (
	"math"
	"path"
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
	m.Set("orig_argv", o.NewStrList([]string{""}))
	m.Set("path", o.NewStrList(t.Env.SearchPath()))
	m.Set("warnoptions", o.NewList(nil))
	m.Set("_xoptions", o.NewDict())
	m.Set("dont_write_bytecode", o.True)
	m.Set("pycache_prefix", o.None)
	m.Set("builtin_module_names", o.TupleOf(o.NewStrList(strings.Fields("atexit builtins errno gc itertools sys time")).Items))
	for _, name := range []string{"prefix", "exec_prefix", "base_prefix", "base_exec_prefix"} {
		m.Set(name, o.NewStr(path.Dir(path.Dir(o.StandardPath))))
	}
	// Python leaves executable empty when there is no program to run.
	for _, text := range [][2]string{{"executable", ""}, {"abiflags", ""}, {"platlibdir", "lib"}, {"float_repr_style", "short"}} {
		m.Set(text[0], o.NewStr(text[1]))
	}
	m.LazyFrom("_importing", "meta_path", "path_hooks", "path_importer_cache")
	m.LazyFrom("_sys", "flags", "hash_info", "int_info", "implementation", "stdlib_module_names", "displayhook", "excepthook",
		"unraisablehook", "__displayhook__", "__excepthook__", "__unraisablehook__")
	loadFrames(m)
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
	m.Func("get_int_max_str_digits()", func(t *o.Thread, _ []o.Value) o.Value { return o.Int(formatspec.DigitLimit(t)) })
	m.Func("set_int_max_str_digits(maxdigits)", func(t *o.Thread, a []o.Value) o.Value {
		const least = 640
		limit := t.Index(a[0])
		if limit > math.MaxInt32 {
			panic(o.OverflowError.Errorf("Python int too large to convert to C int"))
		}
		if limit != 0 && limit < least {
			panic(o.ValueError.Errorf("maxdigits must be 0 or larger than %d", least))
		}
		formatspec.SetDigitLimit(t, limit)
		return o.None
	})
	m.Func("getdefaultencoding()", func(*o.Thread, []o.Value) o.Value { return o.NewStr("utf-8") })
	m.Func("intern(string, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Intern(o.Text(a[0], "intern() argument")) })
	m.Func("getfilesystemencoding()", func(*o.Thread, []o.Value) o.Value { return o.NewStr("utf-8") })
	m.Func("getfilesystemencodeerrors()", func(*o.Thread, []o.Value) o.Value { return o.NewStr("surrogateescape") })
	m.Func("is_finalizing()", func(*o.Thread, []o.Value) o.Value { return o.False })
	// No hook can be added, so there is nobody to tell.
	m.Func("audit(event, /, *args)", func(*o.Thread, []o.Value) o.Value { return o.None })
	m.Unsupported("getsizeof", "getrefcount", "addaudithook", "monitoring")
}

// record returns a named tuple of a class of its own.
func record(t *o.Thread, name, fields string, values ...o.Value) o.Value {
	class := collections.NewNamedTuple(t, name, strings.Fields(fields), nil)
	class.Name = "sys." + name
	return t.Call(class, values...)
}
