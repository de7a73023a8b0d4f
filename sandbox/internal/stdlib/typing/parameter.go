package typing

import (
	"cmp"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var (
	typeVarClass         = o.NewClass("typing.TypeVar").Final()
	typeVarTupleClass    = o.NewClass("typing.TypeVarTuple").Final()
	paramSpecClass       = o.NewClass("typing.ParamSpec").Final()
	paramSpecArgsClass   = o.NewClass("typing.ParamSpecArgs").Final()
	paramSpecKwargsClass = o.NewClass("typing.ParamSpecKwargs").Final()
	noDefaultClass       = o.NewClass("NoDefaultType").Final()
)

type noDefault struct{}

func (noDefault) Type() *o.Type { return noDefaultClass.AsType() }

// parameter is a TypeVar, a TypeVarTuple or a ParamSpec.
type parameter struct {
	kind generics.ParameterKind
	name string
	// bound, fallback and module may be nil.
	bound, fallback, module                  o.Value
	constraints                              []o.Value
	isCovariant, isContravariant, isInferred bool
	// These, unless nil, give what a statement wrote, on first use.
	computeBound, computeConstraints, computeFallback o.Value
}

// lazyParameter makes the parameter of a generic def, class or alias.
func lazyParameter(t *o.Thread, a []o.Value) o.Value {
	name, stars, bound, hasConstraints, fallback := a[0], t.Index(a[1]), a[2], t.Truth(a[3]), a[4]
	p := newParameter(t, generics.OneType, "typevar", name, nil)
	switch p.isInferred = stars != 1; stars {
	case 1:
		p.kind = generics.ManyTypes
	case 2:
		p.kind = generics.TypeList
	}
	if hasConstraints {
		p.computeConstraints = bound
	} else if !o.IsNone(bound) {
		p.computeBound = bound
	}
	if !o.IsNone(fallback) {
		p.computeFallback = fallback
	}
	return p
}

func (p *parameter) limits(t *o.Thread) *parameter {
	if p.computeBound != nil {
		p.bound, p.computeBound = t.Call(p.computeBound), nil
	}
	if p.computeConstraints != nil {
		p.constraints, p.computeConstraints = t.Collect(t.Call(p.computeConstraints)), nil
	}
	return p
}

var (
	anyStr      = &parameter{name: "AnyStr", constraints: []o.Value{o.BytesClass, o.StrClass}}
	inferredVar = &parameter{name: "T", isInferred: true}
)

func (p *parameter) Type() *o.Type {
	return [...]*o.Class{generics.OneType: typeVarClass, generics.ManyTypes: typeVarTupleClass, generics.TypeList: paramSpecClass}[p.kind].AsType()
}

func (p *parameter) Kind() generics.ParameterKind { return p.kind }

func (p *parameter) Default(t *o.Thread) o.Value {
	if p.computeFallback != nil {
		p.fallback, p.computeFallback = t.Call(p.computeFallback), nil
	}
	return p.fallback
}

func (p *parameter) hasDefault() bool { return p.fallback != nil || p.computeFallback != nil }

func (p *parameter) Accept(t *o.Thread, argument o.Value) o.Value {
	switch {
	case p.kind == generics.OneType:
		return asType(t, argument, "Parameters to generic types must be types.")
	case p.kind == generics.TypeList && !generics.IsTypeList(argument):
		panic(o.TypeError.Errorf("Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got %s", t.Str(argument)))
	}
	return normalize(t, argument)
}

// normalize is convert for any kind of parameter's argument. A list of types becomes a tuple.
func normalize(t *o.Thread, argument o.Value) o.Value {
	switch argument.(type) {
	case *o.List, *o.Tuple:
		items := t.Collect(argument)
		for i, item := range items {
			t.Tick()
			items[i] = convert(t, item)
		}
		return o.TupleOf(items)
	}
	return convert(t, argument)
}

func newParameter(t *o.Thread, kind generics.ParameterKind, function string, name, fallback o.Value) *parameter {
	if fallback == o.Value(noDefault{}) {
		fallback = nil
	}
	return &parameter{kind: kind, name: o.Text(name, function+"() argument 'name'"), fallback: fallback, module: callerModule(t)}
}

// restrict takes the arguments bound, covariant, contravariant and infer_variance.
func (p *parameter) restrict(t *o.Thread, a []o.Value) *parameter {
	bound, covariant, contravariant, inferVariance := a[0], a[1], a[2], a[3]
	p.isCovariant, p.isContravariant, p.isInferred = t.Truth(covariant), t.Truth(contravariant), t.Truth(inferVariance)
	switch {
	case p.isCovariant && p.isContravariant:
		panic(o.ValueError.Errorf("Bivariant types are not supported."))
	case p.isInferred && (p.isCovariant || p.isContravariant):
		panic(o.ValueError.Errorf("Variance cannot be specified with infer_variance."))
	case len(p.constraints) == 1:
		panic(o.TypeError.Errorf("A single constraint is not allowed"))
	case o.IsNone(bound):
	case len(p.constraints) > 0:
		panic(o.TypeError.Errorf("Constraints cannot be combined with bound=..."))
	default:
		p.bound = asType(t, bound, "Bound must be a type.")
	}
	return p
}

func (p *parameter) repr() string {
	switch {
	case p.isInferred || p.kind == generics.ManyTypes:
		return p.name
	case p.isCovariant:
		return "+" + p.name
	case p.isContravariant:
		return "-" + p.name
	}
	return "~" + p.name
}

func defineParameter(c *o.Class) {
	defineHint(c)
	o.Getter(c, "__name__", func(_ *o.Thread, p *parameter) o.Value { return o.NewStr(p.name) })
	o.Getter(c, "__module__", func(_ *o.Thread, p *parameter) o.Value { return cmp.Or(p.module, o.Value(o.NewStr("typing"))) })
	o.Getter(c, "__default__", func(t *o.Thread, p *parameter) o.Value {
		if p.Default(t) == nil {
			return noDefault{}
		}
		return p.fallback
	})
	o.Method(c, "has_default()", func(_ *o.Thread, p *parameter, _ []o.Value) o.Value { return o.Bool(p.hasDefault()) })
	o.Method(c, "__repr__()", func(_ *o.Thread, p *parameter, _ []o.Value) o.Value { return o.NewStr(p.repr()) })
	o.Method(c, "__mro_entries__(bases, /)", func(*o.Thread, *parameter, []o.Value) o.Value {
		panic(o.TypeError.Errorf("Cannot subclass an instance of %s", c.Name))
	})
	if c != typeVarTupleClass {
		o.Getter(c, "__bound__", func(t *o.Thread, p *parameter) o.Value { return o.OrNone(p.limits(t).bound) })
		o.Getter(c, "__covariant__", func(_ *o.Thread, p *parameter) o.Value { return o.Bool(p.isCovariant) })
		o.Getter(c, "__contravariant__", func(_ *o.Thread, p *parameter) o.Value { return o.Bool(p.isContravariant) })
		o.Getter(c, "__infer_variance__", func(_ *o.Thread, p *parameter) o.Value { return o.Bool(p.isInferred) })
	}
}

// paramSpecPart is P.args or P.kwargs.
type paramSpecPart struct {
	class  *o.Class
	origin o.Value
}

func (p *paramSpecPart) Type() *o.Type { return p.class.AsType() }

func defineParamSpecPart(c *o.Class, suffix string) {
	o.Constructor(c, c.Name+"(origin)", func(_ *o.Thread, _ *o.Class, a []o.Value) o.Value { return &paramSpecPart{c, a[0]} })
	o.Getter(c, "__origin__", func(_ *o.Thread, p *paramSpecPart) o.Value { return p.origin })
	o.Method(c, "__repr__()", func(t *o.Thread, p *paramSpecPart, _ []o.Value) o.Value {
		if origin, ok := p.origin.(*parameter); ok {
			return o.NewStr(origin.name + suffix)
		}
		return o.NewStr(t.Repr(p.origin) + suffix)
	})
	o.Method(c, "__eq__(value, /)", func(t *o.Thread, p *paramSpecPart, a []o.Value) o.Value {
		if other, ok := a[0].(*paramSpecPart); ok && other.class == c {
			return t.Compare(o.Eq, p.origin, other.origin)
		}
		return o.NotImplemented
	})
}

const variance = "bound=None, covariant=False, contravariant=False, infer_variance=False, default=?)"

func init() {
	typeVarClass.Define(func(c *o.Class) {
		defineParameter(c)
		o.Constructor(c, "typevar(name, *constraints, "+variance, func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
			name, constraints, fallback := a[0], a[1], a[6]
			p := newParameter(t, generics.OneType, "typevar", name, fallback)
			p.constraints = t.Items(constraints)
			return p.restrict(t, a[2:])
		})
		o.Getter(c, "__constraints__", func(t *o.Thread, p *parameter) o.Value { return o.TupleOf(slices.Clone(p.limits(t).constraints)) })
	})
	typeVarTupleClass.Define(func(c *o.Class) {
		defineParameter(c)
		o.Constructor(c, "typevartuple(name, *, default=?)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
			return newParameter(t, generics.ManyTypes, "typevartuple", a[0], a[1])
		})
		o.Method(c, "__iter__()", func(_ *o.Thread, p *parameter, _ []o.Value) o.Value { return generics.Once(unpack(p)) })
	})
	paramSpecClass.Define(func(c *o.Class) {
		defineParameter(c)
		o.Constructor(c, "paramspec(name, *, "+variance, func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
			name, fallback := a[0], a[5]
			return newParameter(t, generics.TypeList, "paramspec", name, fallback).restrict(t, a[1:])
		})
		o.Getter(c, "args", func(_ *o.Thread, p *parameter) o.Value { return &paramSpecPart{paramSpecArgsClass, p} })
		o.Getter(c, "kwargs", func(_ *o.Thread, p *parameter) o.Value { return &paramSpecPart{paramSpecKwargsClass, p} })
	})
	paramSpecArgsClass.Define(func(c *o.Class) { defineParamSpecPart(c, ".args") })
	paramSpecKwargsClass.Define(func(c *o.Class) { defineParamSpecPart(c, ".kwargs") })
	noDefaultClass.Define(func(c *o.Class) {
		o.Constructor(c, "NoDefaultType()", func(*o.Thread, *o.Class, []o.Value) o.Value { return noDefault{} })
		o.Method(c, "__repr__()", func(*o.Thread, o.Value, []o.Value) o.Value { return o.NewStr("typing.NoDefault") })
	})
}
