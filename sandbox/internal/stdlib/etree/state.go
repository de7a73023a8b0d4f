package etree

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// defineState lets an element be pickled, with the keys that CPython uses.
func defineState(c *o.Class) {
	fields := []string{"tag", "attrib", "text", "tail"}
	o.Method(c, "__getnewargs__()", func(*o.Thread, *element, []o.Value) o.Value { return o.EmptyTuple })
	o.Method(c, "__getstate__()", func(t *o.Thread, e *element, _ []o.Value) o.Value {
		state := o.NewDict()
		for _, name := range fields {
			state.SetString(name, t.GetAttr(e, name))
		}
		state.SetString("_children", o.NewList(slices.Clone(e.children.Items)))
		return state
	})
	change(c, "__setstate__(state, /)", func(t *o.Thread, e *element, a []o.Value) {
		for _, name := range fields {
			t.SetAttr(e, name, t.GetItem(a[0], o.NewStr(name)))
		}
		t.SetItem(e, &o.Slice{Start: o.None, Stop: o.None, Step: o.None}, t.GetItem(a[0], o.NewStr("_children")))
	})
}
