// Package keyword is Python's keyword module.
package keyword

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func init() { o.RegisterModule("keyword", load) }

func load(t *o.Thread, m *o.Module) {
	define := func(prefix, words string) {
		list, set := o.NewStrList(strings.Fields(words)), o.NewSet()
		set.Update(t, list)
		m.Set(prefix+"kwlist", list)
		m.Func("is"+prefix+"keyword(object, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(set.Contains(t, a[0])) })
	}
	define("", "False None True and as assert async await break class continue def del elif else except finally "+
		"for from global if import in is lambda nonlocal not or pass raise return try while with yield")
	define("soft", "_ case match type")
}
