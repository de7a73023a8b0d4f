package inspect

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/enum"
	"github.com/periscope/periscope/sandbox/internal/stdlib/typing"
)

var (
	parameterClass = o.NewClass("inspect.Parameter")
	// empty stands for a default or an annotation that is absent.
	empty = o.NewClass("inspect._empty").Plain()
)

type kind int

const (
	positionalOnly kind = iota
	positionalOrKeyword
	varPositional
	keywordOnly
	varKeyword
)

var kinds = [...]struct{ name, description string }{
	{"POSITIONAL_ONLY", "positional-only"}, {"POSITIONAL_OR_KEYWORD", "positional or keyword"},
	{"VAR_POSITIONAL", "variadic positional"}, {"KEYWORD_ONLY", "keyword-only"}, {"VAR_KEYWORD", "variadic keyword"},
}

func (k kind) isVariadic() bool { return k == varPositional || k == varKeyword }

// kindEnum is an interpreter's enumeration of the kinds, made on first use.
type kindEnum struct{ class o.Value }

func (k kind) member(t *o.Thread) o.Value {
	state := o.State[kindEnum](t)
	if state.class == nil {
		state.class = t.BuildClass("_ParameterKind", []o.Value{enum.IntEnum}, nil, func(namespace o.Value) {
			t.SetItem(namespace, o.NewStr("__str__"), o.NewMethod("def __str__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
				return t.GetAttr(self, "name")
			}))
			for value, each := range kinds {
				t.SetItem(namespace, o.NewStr(each.name), o.Int(value))
			}
		})
		for _, each := range kinds {
			t.SetAttr(t.GetAttr(state.class, each.name), "description", o.NewStr(each.description))
		}
	}
	return t.GetAttr(state.class, kinds[k].name)
}

// kindAttribute is Parameter.KEYWORD_ONLY and the like. The class is shared, so it can't hold the members themselves.
type kindAttribute kind

var kindAttributeClass = o.NewClass("inspect._kind_attribute").Final()

func (kindAttribute) Type() *o.Type { return kindAttributeClass.AsType() }

type parameter struct {
	name                 string
	kind                 kind
	fallback, annotation o.Value
}

func (*parameter) Type() *o.Type { return parameterClass.AsType() }

func isEmpty(v o.Value) bool { return o.Is(v, empty) }

// or returns v, or fallback if v is absent.
func or(v, fallback o.Value) o.Value {
	if v == nil {
		return fallback
	}
	return v
}

func newParameter(t *o.Thread, name, given, fallback, annotation o.Value) *parameter {
	number, ok := o.AsInt(given).(o.Int)
	switch k := kind(number); {
	case !ok || k < positionalOnly || k > varKeyword:
		panic(o.ValueError.Errorf("value %s is not a valid Parameter.kind", t.Repr(given)))
	case k.isVariadic() && !isEmpty(fallback):
		panic(o.ValueError.Errorf("%s parameters cannot have default values", kinds[k].description))
	case !o.IsInstance(name, o.StrClass):
		panic(o.TypeError.Errorf("name must be a str, not a %s", o.ClassOf(name).Name))
	case !t.Truth(t.CallMethod(name, "isidentifier")) || k != positionalOnly && t.Truth(t.CallMethod(t.Env.Import("keyword"), "iskeyword", name)):
		panic(o.ValueError.Errorf("%s is not a valid parameter name", t.Repr(name)))
	}
	return &parameter{t.Str(name), kind(number), fallback, annotation}
}

func (p *parameter) format(t *o.Thread) string {
	text, equals := [...]string{varPositional: "*", varKeyword: "**"}[p.kind]+p.name, "="
	if !isEmpty(p.annotation) {
		text, equals = text+": "+typing.AnnotationRepr(t, p.annotation), " = "
	}
	if !isEmpty(p.fallback) {
		text += equals + t.Repr(p.fallback)
	}
	return text
}

// defineByKey makes equality and the hash go by a key.
func defineByKey[T o.Value](c *o.Class, key func(t *o.Thread, self T) o.Value) {
	o.Method(c, "__eq__(value, /)", func(t *o.Thread, self T, a []o.Value) o.Value {
		if other, ok := o.As[T](a[0]); ok {
			return t.Compare(o.Eq, key(t, self), key(t, other))
		}
		return o.NotImplemented
	})
	o.Method(c, "__hash__()", func(t *o.Thread, self T, _ []o.Value) o.Value { return o.Int(t.Hash(key(t, self))) })
}

func defineParameter(c *o.Class) {
	c.Set("empty", empty)
	for value, each := range kinds {
		c.Set(each.name, kindAttribute(value))
	}
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value {
		return &parameter{fallback: empty, annotation: empty}
	})
	o.Method(c, "def __init__(name, kind, *, default=?, annotation=?)", func(t *o.Thread, p *parameter, a []o.Value) o.Value {
		name, kind, fallback, annotation := a[0], a[1], a[2], a[3]
		*p = *newParameter(t, name, kind, or(fallback, empty), or(annotation, empty))
		return o.None
	})
	c.Set("__replace__", o.Method(c, "def replace(*, name=?, kind=?, annotation=?, default=?)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		name, kind, annotation, fallback := a[0], a[1], a[2], a[3]
		p := o.Unwrap(self).(*parameter)
		args := []o.Value{or(name, o.NewStr(p.name)), or(kind, p.kind.member(t)), or(fallback, p.fallback), or(annotation, p.annotation)}
		return t.Invoke(o.ClassOf(self), nil, args, []string{"default", "annotation"})
	}))
	o.Method(c, "def __reduce__()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
		p := o.Unwrap(self).(*parameter)
		return o.NewTuple(o.ClassOf(self), o.NewTuple(o.NewStr(p.name), o.Int(p.kind)), o.NewTuple(p.fallback, p.annotation))
	})
	o.Method(c, "def __setstate__(state)", func(t *o.Thread, p *parameter, a []o.Value) o.Value {
		parts := t.Unpack(a[0], 2)
		p.fallback, p.annotation = parts[0], parts[1]
		return o.None
	})
	o.Getter(c, "name", func(_ *o.Thread, p *parameter) o.Value { return o.NewStr(p.name) })
	o.Getter(c, "kind", func(t *o.Thread, p *parameter) o.Value { return p.kind.member(t) })
	o.Getter(c, "default", func(_ *o.Thread, p *parameter) o.Value { return p.fallback })
	o.Getter(c, "annotation", func(_ *o.Thread, p *parameter) o.Value { return p.annotation })
	o.Method(c, "__str__()", func(t *o.Thread, p *parameter, _ []o.Value) o.Value { return o.NewStr(p.format(t)) })
	o.Method(c, "__repr__()", func(t *o.Thread, p *parameter, _ []o.Value) o.Value {
		return o.NewStr(`<Parameter "` + p.format(t) + `">`)
	})
	defineByKey(c, func(_ *o.Thread, p *parameter) o.Value {
		return o.NewTuple(o.NewStr(p.name), o.Int(p.kind), p.fallback, p.annotation)
	})
}

func init() {
	parameterClass.Define(defineParameter)
	kindAttributeClass.Define(func(c *o.Class) {
		o.Method(c, "__get__(instance, owner=None, /)", func(t *o.Thread, self kindAttribute, _ []o.Value) o.Value { return kind(self).member(t) })
	})
}
