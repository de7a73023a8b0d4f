package osmod

import (
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

var environClass = o.NewClass("os._Environ", o.DictClass)

func init() { environClass.Define(defineEnviron) }

func checkVariable(t *o.Thread, name, value o.Value) {
	for _, v := range []o.Value{name, value} {
		if !o.IsInstance(v, o.StrClass) {
			panic(o.TypeError.Errorf("str expected, not %s", o.ClassOf(v).Name))
		}
	}
	files.Name(t, value)
	if text := files.Name(t, name); text == "" {
		files.Check(t, files.Errno(vfs.EINVAL))
	} else if strings.Contains(text, "=") {
		panic(o.ValueError.Errorf("illegal environment variable name"))
	}
}

func defineEnviron(c *o.Class) {
	o.Method(c, "def __setitem__(key, value)", func(t *o.Thread, variables *o.Dict, a []o.Value) o.Value {
		checkVariable(t, a[0], a[1])
		variables.Set(t, a[0], a[1])
		return o.None
	})
	o.Method(c, "def setdefault(key, value)", func(t *o.Thread, variables *o.Dict, a []o.Value) o.Value {
		if variables.Get(t, a[0]) == nil {
			checkVariable(t, a[0], a[1])
		}
		return variables.SetDefault(t, a[0], a[1])
	})
	o.VariadicMethod(c, "update", func(t *o.Thread, variables *o.Dict, args []o.Value, names []string) o.Value {
		for name, value := range t.Invoke(o.DictClass, nil, args, names).(*o.Dict).All() {
			checkVariable(t, name, value)
			variables.Set(t, name, value)
		}
		return o.None
	})
	o.Method(c, "def __iter__()", func(t *o.Thread, variables *o.Dict, _ []o.Value) o.Value { return t.IterValue(variables.Copy()) })
	o.Method(c, "def __missing__(key)", func(_ *o.Thread, _ *o.Dict, a []o.Value) o.Value {
		panic(o.KeyError.New(a[0]).WithHint("os.environ starts empty: the host's environment is outside the sandbox boundary."))
	})
	o.Method(c, "def __repr__()", func(t *o.Thread, variables *o.Dict, _ []o.Value) o.Value {
		return o.NewStr("environ(" + t.Repr(variables) + ")")
	})
}

func addEnvironment(m *o.Module) {
	m.Set("environ", o.NewInstance(environClass, o.NewDict()))
	m.Classes(environClass)
	m.Set("supports_bytes_environ", o.False)
	m.Func("def getenv(key, default=None)", func(t *o.Thread, a []o.Value) o.Value {
		return t.CallMethod(t.GetAttr(m, "environ"), "get", a...)
	})
	// As in CPython these leave os.environ alone. They are for child processes, of which there are none.
	m.Func("putenv(name, value, /)", func(t *o.Thread, a []o.Value) o.Value {
		checkVariable(t, files.Decode(t, files.Encode(t, a[0])), files.Decode(t, files.Encode(t, a[1])))
		return o.None
	})
	m.Func("unsetenv(name, /)", func(t *o.Thread, a []o.Value) o.Value {
		checkVariable(t, files.Decode(t, files.Encode(t, a[0])), o.EmptyStr)
		return o.None
	})
}
