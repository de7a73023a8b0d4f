package configparser

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collectionsabc"
)

var sectionClass = o.NewClass("configparser.SectionProxy", collectionsabc.MutableMapping).WithDict()

func init() { sectionClass.Define(defineSection) }

func defineSection(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(parser, name)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.SetAttr(self, "parser", a[0])
		t.SetAttr(self, "name", a[1])
		return o.None
	})
	define := func(signature string, run func(t *o.Thread, p *parser, name o.Value, a []o.Value) o.Value) {
		o.Method(c, "def "+signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			return run(t, parserOf(t.GetAttr(self, "parser")), t.GetAttr(self, "name"), a)
		})
	}
	has := func(t *o.Thread, p *parser, name o.Value, a []o.Value) o.Value {
		return t.CallMethod(p.self, "has_option", name, a[0])
	}
	options := func(t *o.Thread, p *parser, name o.Value) o.Value {
		if p.isDefault(name) {
			return p.defaults
		}
		return t.CallMethod(p.self, "options", name)
	}
	define("__contains__(key)", has)
	define("__repr__()", func(t *o.Thread, _ *parser, name o.Value, _ []o.Value) o.Value {
		return o.NewStr("<Section: " + t.Str(name) + ">")
	})
	define("__len__()", func(t *o.Thread, p *parser, name o.Value, _ []o.Value) o.Value {
		return o.Int(t.Len(options(t, p, name)))
	})
	define("__iter__()", func(t *o.Thread, p *parser, name o.Value, _ []o.Value) o.Value {
		return t.IterValue(options(t, p, name))
	})
	define("__getitem__(key)", func(t *o.Thread, p *parser, name o.Value, a []o.Value) o.Value {
		if !t.Truth(has(t, p, name, a)) {
			panic(o.KeyError.New(a[0]))
		}
		return t.CallMethod(p.self, "get", name, a[0])
	})
	define("__setitem__(key, value)", func(t *o.Thread, p *parser, name o.Value, a []o.Value) o.Value {
		p.checkOption(a[0], a[1])
		return t.CallMethod(p.self, "set", name, a[0], a[1])
	})
	define("__delitem__(key)", func(t *o.Thread, p *parser, name o.Value, a []o.Value) o.Value {
		if !t.Truth(has(t, p, name, a)) || !t.Truth(t.CallMethod(p.self, "remove_option", name, a[0])) {
			panic(o.KeyError.New(a[0]))
		}
		return o.None
	})
	const getterParameters = "(option, fallback=None, *, raw=False, vars=None)"
	forward := func(t *o.Thread, getter, name o.Value, a []o.Value) o.Value {
		return t.Invoke(getter, name, slices.Clone(a), []string{"fallback", "raw", "vars"})
	}
	define("get"+getterParameters, func(t *o.Thread, p *parser, name o.Value, a []o.Value) o.Value {
		return forward(t, t.GetAttr(p.self, "get"), name, a)
	})
	// Every other getter of the parser, a subclass's or a converter's too, is also the section's.
	o.Method(c, "def __getattr__(name)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		var getter o.Value
		attribute := o.Text(a[0], "an attribute's name")
		if strings.HasPrefix(attribute, "get") {
			getter = t.LookupAttr(t.GetAttr(self, "parser"), attribute)
		}
		if getter == nil {
			panic(o.AttributeError.Errorf("'%s' object has no attribute '%s'", o.TypeName(self), attribute))
		}
		return o.NewFunc("def get"+getterParameters, func(t *o.Thread, a []o.Value) o.Value {
			return forward(t, getter, t.GetAttr(self, "name"), a)
		})
	})
}
