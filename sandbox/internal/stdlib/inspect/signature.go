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
}

func (*signature) Type() *o.Type { return signatureClass.AsType() }

func init() { signatureClass.Define(defineSignature) }

const signatureOptions = ", *, follow_wrapped=True, globals=None, locals=None, eval_str=False)"

func loadSignatures(m *o.Module) {
	m.Classes(signatureClass, parameterClass, boundArgumentsClass, empty)
	m.Func("def signature(obj"+signatureOptions, fromCallable)
}

func fromCallable(t *o.Thread, a []o.Value) o.Value {
	s := signatureOf(t, a[0], t.Truth(a[1]))
	if !t.Truth(a[4]) {
		return s
	}
	evaluated := &signature{returns: evaluate(t, s.returns, a[2], a[3])}
	for _, p := range s.parameters {
		evaluated.parameters = append(evaluated.parameters, &parameter{p.name, p.kind, p.fallback, evaluate(t, p.annotation, a[2], a[3])})
	}
	return evaluated
}

// DescribeCall returns the parameters of a callable as its signature shows them, or "" if they are unknown.
func DescribeCall(t *o.Thread, callable o.Value) (text string) {
	t.Catch(o.ValueError, func() { text = (&signature{signatureOf(t, callable, true).parameters, empty}).format(t) })
	return text
}

func signatureOf(t *o.Thread, v o.Value, followWrapped bool) *signature {
	if !o.IsCallable(v) {
		panic(o.TypeError.Errorf("%s is not a callable object", t.Repr(v)))
	}
	t.Enter("")
	s := findSignature(t, v, followWrapped)
	t.Leave()
	return s
}

func findSignature(t *o.Thread, v o.Value, followWrapped bool) *signature {
	if bound, ok := v.(*o.BoundMethod); ok {
		return signatureOf(t, bound.Function, followWrapped).withoutFirst(bound.Function)
	}
	if given, ok := o.As[*signature](o.OrNone(t.LookupAttr(v, "__signature__"))); ok {
		return given
	}
	if inner := t.LookupAttr(v, "__wrapped__"); followWrapped && inner != nil && !o.IsInstance(v, o.TypeClass) {
		return signatureOf(t, inner, true)
	}
	switch v := v.(type) {
	case *o.Function:
		return describe(t, v, v.Code.Signature, make([]o.Value, len(v.Code.Signature.Names)))
	case *o.Builtin:
		return builtinSignature(t, v)
	case *o.Class:
		return classSignature(t, v, followWrapped)
	}
	if isPartial(v) {
		return partialSignature(t, v, signatureOf(t, t.GetAttr(v, "func"), followWrapped))
	}
	return signatureOf(t, t.Bind(o.ClassOf(v).Lookup("__call__"), v, o.ClassOf(v)), followWrapped)
}

// withoutFirst drops the parameter that binding function fills. A native class method declares none.
func (s *signature) withoutFirst(function o.Value) *signature {
	if o.ClassOf(function) == o.BuiltinClass || len(s.parameters) > 0 && s.parameters[0].kind == varPositional {
		return s
	}
	if len(s.parameters) == 0 || s.parameters[0].kind > varPositional {
		panic(o.ValueError.Errorf("invalid method signature"))
	}
	return &signature{s.parameters[1:], s.returns}
}

// describe completes declared parameters with a function's defaults and annotations.
func describe(t *o.Thread, function o.Value, declared o.Signature, defaults []o.Value) *signature {
	lookUp := func(attribute, name string) o.Value {
		if values, ok := t.LookupAttr(function, attribute).(*o.Dict); ok {
			return values.GetString(name)
		}
		return nil
	}
	if last, ok := t.LookupAttr(function, "__defaults__").(*o.Tuple); ok {
		count := min(len(last.Items), declared.Positional)
		copy(defaults[declared.Positional-count:], last.Items[len(last.Items)-count:])
	}
	s := &signature{returns: or(lookUp("__annotations__", "return"), empty)}
	start, end := declared.KeywordOnly()
	for slot, name := range declared.Names {
		p := &parameter{name, varKeyword, or(defaults[slot], empty), or(lookUp("__annotations__", name), empty)}
		switch {
		case slot < declared.PositionalOnly:
			p.kind = positionalOnly
		case slot < declared.Positional:
			p.kind = positionalOrKeyword
		case slot < start:
			p.kind = varPositional
		case slot < end:
			p.kind, p.fallback = keywordOnly, or(lookUp("__kwdefaults__", name), p.fallback)
		}
		s.parameters = append(s.parameters, p)
	}
	return s
}

func builtinSignature(t *o.Thread, b *o.Builtin) *signature {
	if b.Declaration() == "" || strings.Contains(b.Declaration(), "=?") && b.Traits["__annotations__"] == nil {
		panic(o.ValueError.Errorf("no signature found for builtin %s", t.Repr(b)))
	}
	declared, defaults := b.Parameters()
	s := describe(t, b, declared, defaults)
	if o.ClassOf(b) == o.MethodDescriptorClass {
		self := &parameter{"self", positionalOnly, empty, empty}
		if b.IsPythonStyle() && declared.PositionalOnly == 0 {
			self.kind = positionalOrKeyword
		}
		s.parameters = slices.Insert(s.parameters, 0, self)
	}
	return s
}

func classSignature(t *o.Thread, class *o.Class, followWrapped bool) *signature {
	if call, ok := o.ClassOf(class).Lookup("__call__").(*o.Function); ok {
		return signatureOf(t, call, followWrapped).withoutFirst(call)
	}
	for _, base := range class.MRO[:len(class.MRO)-1] {
		for _, name := range []string{"__new__", "__init__"} {
			if base.Own(name) == nil {
				continue
			}
			if !base.IsHeap() {
				panic(o.ValueError.Errorf("no signature found for builtin type %s", t.Repr(class)))
			}
			return signatureOf(t, t.GetAttr(base, name), followWrapped).withoutFirst(class)
		}
	}
	return &signature{returns: empty}
}

func partialSignature(t *o.Thread, partial o.Value, whole *signature) *signature {
	keywords := o.NewDict()
	keywords.Update(t, t.GetAttr(partial, "keywords"))
	var given *o.Dict
	if failure := t.Catch(o.TypeError, func() { given = whole.bind(t, t.Collect(t.GetAttr(partial, "args")), keywords.Copy(), true) }); failure != nil {
		panic(o.ValueError.Errorf("partial object %s has incorrect arguments", t.Repr(partial)).CausedBy(failure))
	}
	s, isPastKeyword := &signature{returns: whole.returns}, false
	for _, old := range whole.parameters {
		p := *old
		if value := keywords.GetString(p.name); value != nil && (p.kind == positionalOrKeyword || p.kind == keywordOnly) {
			p.fallback, isPastKeyword = value, isPastKeyword || p.kind == positionalOrKeyword
		} else if given.GetString(p.name) != nil && p.kind < varPositional || isPastKeyword && p.kind == varPositional {
			continue
		}
		if isPastKeyword && p.kind == positionalOrKeyword {
			p.kind = keywordOnly
		}
		s.parameters = append(s.parameters, &p)
	}
	return s
}

func (s *signature) format(t *o.Thread) string {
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
	if !isEmpty(s.returns) {
		text += " -> " + typing.AnnotationRepr(t, s.returns)
	}
	return text
}

func newSignature(t *o.Thread, parameters, returns o.Value) *signature {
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
	o.Constructor(c, "def Signature(parameters=None, *, return_annotation=?)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		return newSignature(t, a[0], or(a[1], empty))
	})
	o.StaticMethod(c, "def from_callable(obj"+signatureOptions, fromCallable)
	c.Set("__replace__", o.Method(c, "def replace(*, parameters=?, return_annotation=?)", func(t *o.Thread, s *signature, a []o.Value) o.Value {
		return newSignature(t, or(a[0], o.TupleOf(o.ValuesOf(s.parameters))), or(a[1], s.returns))
	}))
	o.Getter(c, "return_annotation", func(_ *o.Thread, s *signature) o.Value { return s.returns })
	o.Getter(c, "parameters", func(t *o.Thread, s *signature) o.Value {
		byName := t.CallMethod(t.Env.Import("collections"), "OrderedDict")
		for _, p := range s.parameters {
			t.SetItem(byName, o.NewStr(p.name), p)
		}
		return &o.MappingProxy{Mapping: byName}
	})
	for _, name := range []string{"__str__()", "format()"} {
		o.Method(c, name, func(t *o.Thread, s *signature, _ []o.Value) o.Value { return o.NewStr(s.format(t)) })
	}
	o.Method(c, "__repr__()", func(t *o.Thread, s *signature, _ []o.Value) o.Value {
		return o.NewStr("<Signature " + s.format(t) + ">")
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
