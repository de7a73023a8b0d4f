// Package pprint is Python's pprint module.
package pprint

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins"
)

var printerClass = o.NewClass("pprint.PrettyPrinter").Plain().WithDict()

func init() {
	o.RegisterModule("pprint", load)
	printerClass.Define(definePrinter)
}

const switches = "*, compact=False, sort_dicts=True, underscore_numbers=False)"

func load(_ *o.Thread, m *o.Module) {
	m.Classes(printerClass)
	// configured takes indent, width and depth, then the switches.
	configured := func(t *o.Thread, stream o.Value, a []o.Value) o.Value {
		indent, width, depth, compact, sortDicts, underscoreNumbers := a[0], a[1], a[2], a[3], a[4], a[5]
		self := o.NewInstance(printerClass, nil)
		initPrinter(t, self, []o.Value{indent, width, depth, stream, compact, sortDicts, underscoreNumbers})
		return self
	}
	pprint := m.Func("def pprint(object, stream=None, indent=1, width=80, depth=None, "+switches, func(t *o.Thread, a []o.Value) o.Value {
		return t.CallMethod(configured(t, a[1], a[2:]), "pprint", a[0])
	})
	m.Func("def pformat(object, indent=1, width=80, depth=None, "+switches, func(t *o.Thread, a []o.Value) o.Value {
		return t.CallMethod(configured(t, o.None, a[1:]), "pformat", a[0])
	})
	m.Func("def pp(object, *args, sort_dicts=False, **kwargs)", func(t *o.Thread, a []o.Value) o.Value {
		object, args, sortDicts, kwargs := a[0], a[1], a[2], a[3]
		keywords := kwargs.(*o.Dict)
		keywords.SetString("sort_dicts", sortDicts)
		return t.CallWith(pprint, append([]o.Value{object}, t.Items(args)...), keywords)
	})
	for i, name := range []string{"saferepr", "isreadable", "isrecursive"} {
		m.Func("def "+name+"(object)", func(t *o.Thread, a []o.Value) o.Value {
			return newPrinter(t, t.Call(printerClass)).safeRepr(a[0], 0).tuple().Items[i]
		})
	}
}

func initPrinter(t *o.Thread, self o.Value, a []o.Value) o.Value {
	a[0], a[1] = t.Call(o.IntClass, a[0]), t.Call(o.IntClass, a[1])
	switch {
	case t.ClampedIndex(a[0]) < 0:
		panic(o.ValueError.Errorf("indent must be >= 0"))
	case a[2] != o.None && t.Test(o.Le, a[2], o.Int(0)):
		panic(o.ValueError.Errorf("depth must be > 0"))
	case !t.Truth(a[1]):
		panic(o.ValueError.Errorf("width must be != 0"))
	}
	for i, name := range []string{"_indent_per_level", "_width", "_depth", "_stream", "_compact", "_sort_dicts", "_underscore_numbers"} {
		t.SetAttr(self, name, a[i])
	}
	return o.None
}

func definePrinter(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(indent=1, width=80, depth=None, stream=None, "+switches, initPrinter)
	define := func(signature string, run func(p *printer, a []o.Value) o.Value) {
		o.Method(c, "def "+signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value { return run(newPrinter(t, self), a) })
	}
	define("pformat(object)", func(p *printer, a []o.Value) o.Value { return p.layOut(a[0]) })
	define("pprint(object)", func(p *printer, a []o.Value) o.Value {
		return p.t.Invoke(builtins.Lookup("print"), nil, []o.Value{p.layOut(a[0]), p.t.GetAttr(p.self, "_stream")}, []string{"file"})
	})
	define("isrecursive(object)", func(p *printer, a []o.Value) o.Value {
		p.depth = 0
		return o.Bool(p.format(a[0], 0).isRecursive)
	})
	define("isreadable(object)", func(p *printer, a []o.Value) o.Value {
		p.depth = 0
		line := p.format(a[0], 0)
		return o.Bool(line.isReadable && !line.isRecursive)
	})
	define("format(object, context, maxlevels, level)", func(p *printer, a []o.Value) o.Value {
		object, context, maxlevels, level := a[0], a[1], a[2], a[3]
		p.open.Update(p.t, context)
		p.depth = depthLimit(p.t, maxlevels)
		return p.safeRepr(object, p.t.Index(level)).tuple()
	})
}

// printer is one use of a PrettyPrinter.
type printer struct {
	t    *o.Thread
	self o.Value
	// depth is 0 for no limit.
	step, width, depth                                int
	isCompact, sortsDicts, groupsDigits, hasOwnFormat bool
	// open has the ids of the containers being printed, as an overriding format expects.
	open *o.Dict
	out  *o.Builder
}

func depthLimit(t *o.Thread, v o.Value) int {
	if v == o.None {
		return 0
	}
	return int(math.Ceil(min(t.Real(v), math.MaxInt32)))
}

func newPrinter(t *o.Thread, self o.Value) *printer {
	isOn := func(name string) bool { return t.Truth(t.GetAttr(self, name)) }
	return &printer{
		t: t, self: self, open: o.NewDict(), out: t.NewBuilder(),
		step:  min(t.ClampedIndex(t.GetAttr(self, "_indent_per_level")), math.MaxInt32),
		width: t.ClampedIndex(t.GetAttr(self, "_width")), depth: depthLimit(t, t.GetAttr(self, "_depth")),
		isCompact: isOn("_compact"), sortsDicts: isOn("_sort_dicts"), groupsDigits: isOn("_underscore_numbers"),
		hasOwnFormat: !o.ClassOf(self).Keeps("format", printerClass),
	}
}

func (p *printer) isOpen(v o.Value) bool { return p.open.Get(p.t, p.t.ID(v)) != nil }

// inside runs body with v marked as being printed.
func (p *printer) inside(v o.Value, body func()) {
	p.t.Enter("")
	p.open.Set(p.t, p.t.ID(v), o.Int(1))
	body()
	p.open.Delete(p.t, p.t.ID(v))
	p.t.Leave()
}
