// Package keyword is Python's keyword module.
package keyword

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func init() { o.RegisterModule("keyword", load) }

func load(t *o.Thread, m *o.Module) {
	define := func(prefix string, words ...string) {
		list, set := o.NewStrList(words), o.NewSet()
		set.Update(t, list)
		m.Set(prefix+"kwlist", list)
		m.Func("is"+prefix+"keyword(object, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(set.Contains(t, a[0])) })
	}
	define("", syntax.Keywords()...)
	define("soft", "_", "case", "match", "type")
}
