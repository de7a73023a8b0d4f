package contextlib

import o "github.com/periscope/periscope/sandbox/internal/object"

var chdirClass = declare("chdir", managerClass)

func init() { chdirClass.Define(defineChdir) }

func defineChdir(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(path)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.SetAttr(self, "path", a[0])
		t.SetAttr(self, "_left", o.NewList(nil))
		return o.None
	})
	o.Method(c, "def __enter__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		os := t.Env.Import("os")
		left := t.CallMethod(os, "getcwd")
		t.CallMethod(os, "chdir", t.GetAttr(self, "path"))
		return t.CallMethod(t.GetAttr(self, "_left"), "append", left)
	})
	o.Method(c, "def __exit__(*excinfo)", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return t.CallMethod(t.Env.Import("os"), "chdir", t.CallMethod(t.GetAttr(self, "_left"), "pop"))
	})
}
