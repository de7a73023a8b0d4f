package inspect

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/typing"
)

var signatureClass = o.NewClass("inspect.Signature")

type signature struct {
	parameters []*parameter
	returns    o.Value
	// byName is the attribute "parameters", once it has been read.
	byName o.Value
}

func (*signature) Type() *o.Type { return signatureClass.AsType() }

func init() { signatureClass.Define(defineSignature) }

func loadSignatures(m *o.Module) {
	m.Classes(signatureClass, parameterClass, boundArgumentsClass, empty)
	m.Func("def signature(obj"+signatureOptions, func(t *o.Thread, a []o.Value) o.Value { return fromCallable(t, a) })
	m.Func("def _signature_from_callable(obj, *, follow_wrapper_chains=True, skip_bound_arg=True, sigcls)", func(t *o.Thread, a []o.Value) o.Value {
		return finder{thread: t, followsWrapped: t.Truth(a[1]), keepsBound: !t.Truth(a[2])}.find(a[0])
	})
}

func (s *signature) format(t *o.Thread, maxWidth o.Value) string {
	var parts []string
	for i, p := range s.parameters {
		if t.Tick(); p.kind == keywordOnly && (i == 0 || s.parameters[i-1].kind < varPositional) {
			parts = append(parts, "*")
		}
		parts = append(parts, p.format(t))
		if p.kind == positionalOnly && (i+1 == len(s.parameters) || s.parameters[i+1].kind != positionalOnly) {
			parts = append(parts, "/")
		}
	}
	text := "(" + generics.Join(t, o.NewStrList(parts).Items, ", ", (*o.Thread).Str) + ")"
	if !o.IsNone(maxWidth) && o.CountCharacters(text) > t.Index(maxWidth) {
		text = "(\n    " + strings.Join(parts, ",\n    ") + "\n)"
	}
	if !isEmpty(s.returns) {
		text += " -> " + typing.AnnotationRepr(t, s.returns)
	}
	return text
}

func newSignature(t *o.Thread, parameters, returns o.Value, isChecked bool) *signature {
	s, names := &signature{returns: returns}, map[string]bool{}
	if o.IsNone(parameters) {
		return s
	}
	previous := &parameter{fallback: empty}
	for item := range t.Each(parameters) {
		p, ok := o.As[*parameter](item)
		switch {
		case !ok:
			panic(o.AttributeError.Errorf("'%s' object has no attribute 'kind'", o.TypeName(item)))
		case !isChecked:
		case p.kind < previous.kind:
			panic(o.ValueError.Errorf("wrong parameter order: %s parameter before %s parameter", kinds[previous.kind].description, kinds[p.kind].description))
		case p.kind < varPositional && isEmpty(p.fallback) && !isEmpty(previous.fallback):
			panic(o.ValueError.Errorf("non-default argument follows default argument"))
		case names[p.name]:
			panic(o.ValueError.Errorf("duplicate parameter name: '%s'", p.name))
		}
		s.parameters, names[p.name], previous = append(s.parameters, p), true, p
	}
	return s
}

func defineSignature(c *o.Class) {
	c.Set("empty", empty)
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &signature{returns: empty} })
	o.Method(c, "def __init__(parameters=None, *, return_annotation=?, __validate_parameters__=True)", func(t *o.Thread, s *signature, a []o.Value) o.Value {
		*s = *newSignature(t, a[0], or(a[1], empty), t.Truth(a[2]))
		return o.None
	})
	construct := func(t *o.Thread, class *o.Class, s *signature, parameters, returns o.Value) o.Value {
		args := []o.Value{or(parameters, o.NewList(o.ValuesOf(s.parameters))), or(returns, s.returns)}
		return t.Invoke(class, nil, args, []string{"return_annotation"})
	}
	o.ClassMethod(c, "def from_callable(obj"+signatureOptions, func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		return construct(t, class, fromCallable(t, a), nil, nil)
	})
	c.Set("__replace__", o.Method(c, "def replace(*, parameters=?, return_annotation=?)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return construct(t, o.ClassOf(self), o.Unwrap(self).(*signature), a[0], a[1])
	}))
	o.Method(c, "def __reduce__()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
		s := o.Unwrap(self).(*signature)
		return o.NewTuple(o.ClassOf(self), o.NewTuple(o.NewList(o.ValuesOf(s.parameters))), o.NewTuple(s.returns))
	})
	o.Method(c, "def __setstate__(state)", func(t *o.Thread, s *signature, a []o.Value) o.Value {
		s.returns = t.Unpack(a[0], 1)[0]
		return o.None
	})
	o.Getter(c, "return_annotation", func(_ *o.Thread, s *signature) o.Value { return s.returns })
	o.Getter(c, "parameters", func(t *o.Thread, s *signature) o.Value {
		if s.byName == nil {
			byName := t.CallMethod(t.Env.Import("collections"), "OrderedDict")
			for _, p := range s.parameters {
				t.SetItem(byName, o.NewStr(p.name), p)
			}
			s.byName = &o.MappingProxy{Mapping: byName}
		}
		return s.byName
	})
	o.Method(c, "__str__()", func(t *o.Thread, s *signature, _ []o.Value) o.Value { return o.NewStr(s.format(t, o.None)) })
	o.Method(c, "def format(*, max_width=None)", func(t *o.Thread, s *signature, a []o.Value) o.Value { return o.NewStr(s.format(t, a[0])) })
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr("<" + o.ClassOf(self).Name + " " + t.Str(self) + ">")
	})
	for _, name := range []string{"bind", "bind_partial"} {
		o.Method(c, "def "+name+"(*args, **kwargs)", func(t *o.Thread, s *signature, a []o.Value) o.Value {
			return &boundArguments{s, s.bind(t, t.Items(a[0]), a[1].(*o.Dict), name != "bind")}
		})
	}
	defineByKey(c, func(_ *o.Thread, s *signature) o.Value {
		// The order of keyword-only parameters doesn't count.
		sorted := slices.Clone(s.parameters)
		slices.SortStableFunc(sorted, func(a, b *parameter) int {
			if a.kind == keywordOnly && b.kind == keywordOnly {
				return strings.Compare(a.name, b.name)
			}
			return int(a.kind - b.kind)
		})
		return o.TupleOf(append(o.ValuesOf(sorted), s.returns))
	})
}
