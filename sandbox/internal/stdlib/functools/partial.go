package functools

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/inspect"
)

var (
	partialClass       = o.NewClass("functools.partial").WithDict()
	partialMethodClass = o.NewClass("functools.partialmethod").WithDict()
)

func init() {
	partialClass.Define(definePartial)
	partialMethodClass.Define(definePartialMethod)
}

// partial is a partial or a partialmethod.
type partial struct {
	o.Attributes
	function o.Value
	args     *o.Tuple
	keywords *o.Dict
	isMethod bool
}

func (p *partial) Type() *o.Type {
	if p.isMethod {
		return partialMethodClass.AsType()
	}
	return partialClass.AsType()
}

// extended returns the arguments of a call that adds its own. keywords may be nil.
func (p *partial) extended(t *o.Thread, args []o.Value, keywords *o.Dict) ([]o.Value, *o.Dict) {
	t.Reserve(len(p.args.Items)+len(args), o.ValueSize)
	all := p.keywords
	if keywords != nil {
		all = all.Copy()
		all.Update(t, keywords)
	}
	return slices.Concat(p.args.Items, args), all
}

// newPartial merges with a plain partial of the same kind, so that they don't nest.
func newPartial(t *o.Thread, function o.Value, args []o.Value, keywords *o.Dict, isMethod bool) *partial {
	if inner, ok := function.(*partial); ok && inner.isMethod == isMethod && inner.Dict().Len() == 0 {
		function = inner.function
		args, keywords = inner.extended(t, args, keywords)
	}
	return &partial{function: function, args: o.TupleOf(args), keywords: keywords, isMethod: isMethod}
}

func definePartialParts(c *o.Class) {
	o.DictAttribute(c)
	generics.Subscriptable(c)
	readOnly := func(*o.Thread, *partial, o.Value) { panic(o.AttributeError.Errorf("readonly attribute")) }
	o.Property(c, "func", func(_ *o.Thread, p *partial) o.Value { return p.function }, readOnly)
	o.Property(c, "args", func(_ *o.Thread, p *partial) o.Value { return p.args }, readOnly)
	o.Property(c, "keywords", func(_ *o.Thread, p *partial) o.Value { return p.keywords }, readOnly)
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		p := o.Unwrap(self).(*partial)
		return t.ReprOnce(self, "...", func() string {
			text := t.NewBuilder()
			positional := o.TupleOf(append([]o.Value{p.function}, p.args.Items...))
			text.Add(containers.ReprItems(t, o.ClassOf(self).FullName()+"(", positional, ""))
			for name, value := range p.keywords.Copy().All() {
				text.Add(", " + t.Str(name) + "=" + t.Repr(value))
			}
			return text.String() + ")"
		})
	})
}

func definePartial(c *o.Class) {
	definePartialParts(c)
	o.Constructor(c, "partial(*args, **keywords)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		args := t.Items(a[0])
		if len(args) == 0 {
			panic(o.TypeError.Errorf("type 'partial' takes at least one argument"))
		}
		if !o.IsCallable(args[0]) {
			panic(o.TypeError.Errorf("the first argument must be callable"))
		}
		return newPartial(t, args[0], args[1:], a[1].(*o.Dict), false)
	})
	o.VariadicMethod(c, "__call__", func(t *o.Thread, p *partial, args []o.Value, names []string) o.Value {
		if len(p.args.Items) == 1 && p.keywords.Len() == 0 {
			return t.Invoke(p.function, p.args.Items[0], args, names)
		}
		args, keywords := o.SplitKeywords(args, names)
		args, keywords = p.extended(t, args, keywords)
		return t.CallWith(p.function, args, keywords)
	})
	o.Method(c, "__reduce__()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
		p, attributes := o.Unwrap(self).(*partial), o.None
		if dict := o.AttributesOf(self).Dict(); dict.Len() > 0 {
			attributes = dict
		}
		return o.NewTuple(o.ClassOf(self), o.NewTuple(p.function), o.NewTuple(p.function, p.args, p.keywords, attributes))
	})
	o.Method(c, "__setstate__(state, /)", setPartialState)
}

func setPartialState(t *o.Thread, self o.Value, a []o.Value) o.Value {
	state, ok := o.As[*o.Tuple](a[0])
	if !ok || len(state.Items) != 4 {
		panic(o.TypeError.Errorf("invalid partial state"))
	}
	function, attributes := state.Items[0], state.Items[3]
	args, isTuple := o.As[*o.Tuple](state.Items[1])
	keywords, isDict := o.As[*o.Dict](state.Items[2])
	if !o.IsCallable(function) || !isTuple || !isDict && state.Items[2] != o.None {
		panic(o.TypeError.Errorf("invalid partial state"))
	}
	if !isDict {
		keywords = o.NewDict()
	}
	if attributes == o.None {
		attributes = o.NewDict()
	}
	t.SetAttr(self, "__dict__", attributes)
	p := o.Unwrap(self).(*partial)
	p.function, p.args, p.keywords = function, args, keywords
	return o.None
}

func isAbstract(t *o.Thread, function o.Value) o.Value {
	return o.Bool(t.Truth(o.OrNone(t.LookupAttr(function, "__isabstractmethod__"))))
}

func definePartialMethod(c *o.Class) {
	definePartialParts(c)
	o.Constructor(c, "def partialmethod(func, /, *args, **keywords)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		if !o.IsCallable(a[0]) && t.LookupAttr(a[0], "__get__") == nil {
			panic(o.TypeError.Errorf("%s is not callable or a descriptor", t.Repr(a[0])))
		}
		return newPartial(t, a[0], t.Items(a[1]), a[2].(*o.Dict), true)
	})
	o.Getter(c, "__isabstractmethod__", func(t *o.Thread, p *partial) o.Value { return isAbstract(t, p.function) })
	o.Method(c, "def __get__(obj, cls=None)", getPartialMethod)
}

func getPartialMethod(t *o.Thread, p *partial, a []o.Value) o.Value {
	if bound := t.CallSpecial(p.function, "__get__", a...); bound != nil && !o.Is(bound, p.function) {
		result := newPartial(t, bound, p.args.Items, p.keywords.Copy(), false)
		if self := t.LookupAttr(bound, "__self__"); self != nil {
			t.SetAttr(result, "__self__", self)
		}
		return result
	}
	// What doesn't bind by itself takes the instance first, as a function would.
	method := o.NewMethod("def _method(*args, **keywords)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		args, keywords := p.extended(t, t.Items(a[0]), a[1].(*o.Dict))
		return t.CallWith(p.function, append([]o.Value{self}, args...), keywords)
	})
	method.Traits = map[string]o.Value{"__isabstractmethod__": isAbstract(t, p.function), inspect.PartialMethodTrait: p}
	if a[0] == o.None {
		return method
	}
	return &o.BoundMethod{Function: method, Self: a[0]}
}
