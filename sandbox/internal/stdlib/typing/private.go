package typing

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

// This file holds the private names that libraries such as typing_extensions build on.

var finalClass = o.NewClass("typing._Final").Plain()

func init() { finalClass.Define(sealSubclasses) }

// sealSubclasses lets only a class statement that says _root=True derive from c.
func sealSubclasses(c *o.Class) {
	o.ClassMethod(c, "__init_subclass__(**kwargs)", func(_ *o.Thread, _ *o.Class, a []o.Value) o.Value {
		if a[0].(*o.Dict).GetString("_root") == nil {
			panic(o.TypeError.Errorf("Cannot subclass special typing classes"))
		}
		return o.None
	})
}

func defineAliasConstructor(c *o.Class) {
	o.Constructor(c, "def "+c.Name+"(origin, args, **options)", func(_ *o.Thread, _ *o.Class, a []o.Value) o.Value {
		if c != aliasClass && len(generics.ItemsOf(a[1])) == 0 {
			panic(o.TypeError.Errorf("%s needs arguments", c.Name))
		}
		return &alias{class: c, origin: a[0], args: generics.ItemsOf(a[1])}
	})
}

// isProtocolRoot reports whether v is Protocol, or a library's own edition of it.
func isProtocolRoot(v o.Value) bool {
	class, ok := v.(*o.Class)
	return ok && class.Name == "Protocol" && len(class.Bases) == 1 && class.Bases[0] == genericClass
}

func loadPrivate(m *o.Module) {
	m.Classes(finalClass, formClass, protocolMeta, typedDictMeta, namedTupleMeta, unionAliasClass, literalAliasClass, annotatedAliasClass,
		callableAliasClass, unpackAliasClass, concatenateAliasClass)
	m.Set("_SpecialGenericAlias", o.ClassOf(&standIns[0]))
	m.Set("EXCLUDED_ATTRIBUTES", o.NewStrList(bookkeeping[:]))
	m.Set("_ASSERT_NEVER_REPR_MAX_LENGTH", o.Int(longestUnreachable))
	// Its only effect would be to make equal aliases identical.
	m.Func("def _tp_cache(func=None, /, *, typed=False)", func(_ *o.Thread, a []o.Value) o.Value {
		if o.IsNone(a[0]) {
			return o.NewFunc("def decorator(func)", func(_ *o.Thread, a []o.Value) o.Value { return a[0] })
		}
		return a[0]
	})
	m.Func("def _type_repr(obj)", func(t *o.Thread, a []o.Value) o.Value { return o.NewStr(typeRepr(t, a[0])) })
	inModule := func(t *o.Thread, hint, module o.Value) o.Value {
		if o.IsInstance(hint, o.StrClass) {
			return newForwardRef(t, hint, module)
		}
		return convert(t, hint)
	}
	m.Func("def _type_convert(arg, module=None, *, allow_special_forms=False)", func(t *o.Thread, a []o.Value) o.Value {
		return inModule(t, a[0], a[1])
	})
	m.Func("def _type_check(arg, msg, is_argument=True, module=None, *, allow_special_forms=False)", func(t *o.Thread, a []o.Value) o.Value {
		hint, complaint, module, allowsForms := a[0], t.Str(a[1]), a[3], t.Truth(a[4])
		if allowsForms {
			return asQualifiedType(t, inModule(t, hint, module), complaint)
		}
		return asType(t, inModule(t, hint, module), complaint)
	})
	m.Func("def _eval_type(t, globalns, localns, type_params=(), *, recursive_guard=())", func(t *o.Thread, a []o.Value) o.Value {
		hint, globals, locals, parameters, guard := a[0], a[1], a[2], a[3], a[4]
		return evaluate(t, hint, globals, locals, parameters, guard)
	})
}

// evaluate resolves the text in one hint, less the texts that guard lists.
func evaluate(t *o.Thread, hint, globals, locals, parameters, guard o.Value) o.Value {
	scope := o.NewDict()
	if !o.IsNone(parameters) {
		for p := range t.Each(parameters) {
			scope.Set(t, t.GetAttr(p, "__name__"), p)
		}
	}
	if !o.IsNone(locals) {
		scope.Update(t, locals)
	}
	r := &resolver{globals: o.NewDict(), locals: scope, keepExtras: true}
	if given, ok := o.As[*o.Dict](globals); ok {
		r.globals = given
	}
	for text := range t.Each(guard) {
		r.active = append(r.active, t.Str(text))
	}
	return r.resolve(t, hint)
}
