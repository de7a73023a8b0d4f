package inspect

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var boundArgumentsClass = o.NewClass("inspect.BoundArguments")

type boundArguments struct {
	signature *signature
	arguments *o.Dict
}

func (*boundArguments) Type() *o.Type { return boundArgumentsClass.AsType() }

// bind maps parameters to the arguments given for them. It uses keywords up.
func (s *signature) bind(t *o.Thread, args []o.Value, keywords *o.Dict, isPartial bool) *o.Dict {
	bound, given := o.NewDict(), len(args)
	for place, p := range s.parameters {
		t.Tick()
		switch isNamed := keywords.GetString(p.name) != nil; {
		case len(args) > 0 && p.kind > varPositional:
			panic(o.TypeError.Errorf("too many positional arguments"))
		case len(args) > 0 && p.kind == varPositional:
			bound.SetString(p.name, o.NewTuple(args...))
			args = nil
		case len(args) > 0 && isNamed && p.kind != positionalOnly:
			panic(o.TypeError.Errorf("multiple values for argument '%s'", p.name))
		case len(args) > 0:
			bound.SetString(p.name, args[0])
			args = args[1:]
		case p.kind == varKeyword && keywords.Len() > 0:
			bound.SetString(p.name, keywords)
			return bound
		case p.kind.isVariadic():
		case isNamed && p.kind != positionalOnly:
			bound.SetString(p.name, keywords.Delete(t, o.NewStr(p.name)))
		case !isPartial && isEmpty(p.fallback):
			panic(p.missing(isNamed, place == given && (place == 0 || s.parameters[place-1].kind < varPositional)))
		}
	}
	if len(args) > 0 {
		panic(o.TypeError.Errorf("too many positional arguments"))
	}
	if keywords.Len() > 0 {
		panic(o.TypeError.Errorf("got an unexpected keyword argument %s", t.Repr(t.Items(keywords)[0])))
	}
	return bound
}

// missing says "keyword-only" as CPython does: only of the parameter that the next positional argument would have met.
func (p *parameter) missing(isNamed, isNext bool) *o.Exception {
	if isNamed {
		return o.TypeError.Errorf("missing a required positional-only argument: '%s'", p.name)
	}
	if p.kind == keywordOnly && isNext {
		return o.TypeError.Errorf("missing a required keyword-only argument: '%s'", p.name)
	}
	return o.TypeError.Errorf("missing a required argument: '%s'", p.name)
}

// split parts the arguments into those that a call gives by position, and by name.
func (b *boundArguments) split(t *o.Thread) (args []o.Value, keywords *o.Dict) {
	keywords, isByName := o.NewDict(), false
	for _, p := range b.signature.parameters {
		switch value := b.arguments.GetString(p.name); {
		case value == nil:
			isByName = true
		case p.kind == varKeyword:
			keywords.Update(t, value)
		case isByName || p.kind == keywordOnly:
			keywords.SetString(p.name, value)
		case p.kind == varPositional:
			args = append(args, t.Items(value)...)
		default:
			args = append(args, value)
		}
	}
	return args, keywords
}

func (b *boundArguments) applyDefaults() {
	complete := o.NewDict()
	for _, p := range b.signature.parameters {
		fallback := p.fallback
		switch p.kind {
		case varPositional:
			fallback = o.EmptyTuple
		case varKeyword:
			fallback = o.NewDict()
		}
		if value := b.arguments.GetString(p.name); value != nil || !isEmpty(fallback) && o.ClassOf(fallback) != unrepresentableClass {
			complete.SetString(p.name, or(value, fallback))
		}
	}
	b.arguments = complete
}

func init() {
	boundArgumentsClass.Define(func(c *o.Class) {
		o.Constructor(c, "def BoundArguments(signature, arguments)", func(_ *o.Thread, _ *o.Class, a []o.Value) o.Value {
			s, isSignature := o.As[*signature](a[0])
			arguments, isDict := o.As[*o.Dict](a[1])
			if !isSignature || !isDict {
				panic(o.TypeError.Errorf("BoundArguments() takes a Signature and a dict"))
			}
			return &boundArguments{s, arguments}
		})
		o.Getter(c, "signature", func(_ *o.Thread, b *boundArguments) o.Value { return b.signature })
		o.Getter(c, "arguments", func(_ *o.Thread, b *boundArguments) o.Value { return b.arguments })
		o.Getter(c, "args", func(t *o.Thread, b *boundArguments) o.Value {
			args, _ := b.split(t)
			return o.TupleOf(args)
		})
		o.Getter(c, "kwargs", func(t *o.Thread, b *boundArguments) o.Value {
			_, keywords := b.split(t)
			return keywords
		})
		o.Method(c, "def apply_defaults()", func(_ *o.Thread, b *boundArguments, _ []o.Value) o.Value {
			b.applyDefaults()
			return o.None
		})
		o.Method(c, "__repr__()", func(t *o.Thread, b *boundArguments, _ []o.Value) o.Value {
			return o.NewStr("<BoundArguments (" + generics.Join(t, t.Collect(b.arguments), ", ", func(t *o.Thread, name o.Value) string {
				return t.Str(name) + "=" + t.Repr(t.GetItem(b.arguments, name))
			}) + ")>")
		})
		defineByKey(c, func(_ *o.Thread, b *boundArguments) o.Value { return o.NewTuple(b.signature, b.arguments) })
	})
}
