package warnings

import (
	"fmt"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	catcherClass = o.NewClass("warnings.catch_warnings")
	messageClass = o.NewClass("warnings.WarningMessage").Plain().WithDict()
)

func init() {
	catcherClass.Define(defineCatcher)
	messageClass.Define(defineMessage)
}

func defineMessage(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(message, category, filename, lineno, file=None, line=None, source=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		for i, name := range []string{"message", "category", "filename", "lineno", "file", "line", "source"} {
			t.SetAttr(self, name, a[i])
		}
		return o.None
	})
	o.Method(c, "def __str__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		show := func(name string) string { return t.Repr(t.GetAttr(self, name)) }
		return o.NewStr(fmt.Sprintf("{message : %s, category : %s, filename : %s, lineno : %s, line : %s}", show("message"),
			t.Repr(o.OrNone(t.LookupAttr(t.GetAttr(self, "category"), "__name__"))), show("filename"), show("lineno"), show("line")))
	})
}

type catcher struct {
	isRecording, isEntered bool
	// filter has the arguments for simplefilter, or is nil.
	filter                  []o.Value
	savedFilters, savedShow o.Value
	savedLog                *o.List
}

func (*catcher) Type() *o.Type { return catcherClass.AsType() }

func defineCatcher(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return new(catcher) })
	const signature = "def __init__(*, record=False, module=None, action=None, category=?, lineno=0, append=False)"
	o.Method(c, signature, func(t *o.Thread, self *catcher, a []o.Value) o.Value {
		if !o.IsNone(a[1]) && a[1] != o.Value(o.State[state](t).module) {
			panic(o.Unsupported("catch_warnings for another module than warnings"))
		}
		if *self = (catcher{isRecording: t.Truth(a[0])}); !o.IsNone(a[2]) {
			self.filter = slices.Clone(a[2:])
		}
		return o.None
	})
	o.Method(c, "def __enter__()", func(t *o.Thread, self *catcher, _ []o.Value) o.Value {
		if self.isEntered {
			panic(o.RuntimeError.Errorf("Cannot enter %s twice", t.Repr(self)))
		}
		return self.enter(o.State[state](t))
	})
	o.Method(c, "def __exit__(*exc_info)", func(t *o.Thread, self *catcher, _ []o.Value) o.Value {
		if !self.isEntered {
			panic(o.RuntimeError.Errorf("Cannot exit %s without entering first", t.Repr(self)))
		}
		s := o.State[state](t)
		s.module.Set("filters", self.savedFilters)
		s.module.Set("showwarning", self.savedShow)
		s.log = self.savedLog
		s.version++
		return o.None
	})
}

func (c *catcher) enter(s *state) o.Value {
	filters := s.filters()
	c.savedFilters, c.savedShow, c.savedLog = filters, s.thread.GetAttr(s.module, "showwarning"), s.log
	c.isEntered = true
	s.module.Set("filters", o.NewList(slices.Clone(filters.Items)))
	if s.version++; c.filter != nil {
		s.add(c.filter[0], o.None, c.filter[1], o.None, c.filter[2], s.thread.Truth(c.filter[3]))
	}
	if !c.isRecording {
		return o.None
	}
	s.log = o.NewList(nil)
	s.module.Set("showwarning", s.usualShow)
	return s.log
}
