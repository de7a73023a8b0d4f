// Package typing is Python's typing module.
package typing

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

// longestUnreachable is how much of a value assert_never shows.
const longestUnreachable = 100

func init() { o.RegisterModule("typing", load) }

func load(_ *o.Thread, m *o.Module) {
	for _, f := range forms {
		m.Set(f.name, f)
	}
	for i := range standIns {
		m.Set(standIns[i].name, &standIns[i])
	}
	m.Classes(anyClass, genericClass, protocolClass, ioClass, textIOClass, binaryIOClass, typeVarClass, typeVarTupleClass,
		paramSpecClass, paramSpecArgsClass, paramSpecKwargsClass, forwardRefClass, newTypeClass, typeAliasClass, aliasClass,
		generics.AliasClass)
	m.Set("AnyStr", anyStr)
	m.Set("NoDefault", noDefault{})
	m.Set("Text", o.StrClass)
	m.Set("TYPE_CHECKING", o.False)
	m.Func("def get_type_hints(obj, globalns=None, localns=None, include_extras=False)", getTypeHints)
	m.Func("def get_origin(tp)", getOrigin)
	m.Func("def get_args(tp)", getArgs)
	m.Func("def cast(typ, val)", func(_ *o.Thread, a []o.Value) o.Value { return a[1] })
	m.Func("def assert_type(val, typ, /)", func(_ *o.Thread, a []o.Value) o.Value { return a[0] })
	m.Func("def assert_never(arg, /)", func(t *o.Thread, a []o.Value) o.Value {
		shown := o.NewStr(t.Repr(a[0]))
		if shown.Len() > longestUnreachable {
			shown = t.Concat(shown.Slice(0, longestUnreachable), o.NewStr("..."))
		}
		panic(o.AssertionError.Errorf("Expected code to be unreachable, but got: %s", shown))
	})
	m.Func("def reveal_type(obj, /)", func(t *o.Thread, a []o.Value) o.Value {
		t.CallMethod(t.GetAttr(t.Env.Import("sys"), "stderr"), "write", o.NewStr("Runtime type is '"+o.ClassOf(a[0]).Name+"'\n"))
		return a[0]
	})
	// The compiler calls this for a type statement.
	m.Func("_lazy_alias(name, compute, type_params, /)", func(t *o.Thread, a []o.Value) o.Value {
		result := newTypeAlias(t, a[0], a[2])
		result.compute = a[1]
		return result
	})
	m.Func("_lazy_parameter(name, stars, bound, has_constraints, default, /)", lazyParameter)
	loadProtocols(m)
	loadRecords(m)
	loadMarkers(m)
	loadOverloads(m)
	loadPrivate(m)
	m.Unsupported("no_type_check_decorator")
}

// loadMarkers adds the decorators that only set an attribute.
func loadMarkers(m *o.Module) {
	for _, marker := range [...][2]string{
		{"def final(f)", "__final__"}, {"def override(method, /)", "__override__"}, {"def no_type_check(arg)", "__no_type_check__"},
	} {
		m.Func(marker[0], func(t *o.Thread, a []o.Value) o.Value {
			t.Catch(o.ExceptionClass, func() { t.SetAttr(a[0], marker[1], o.True) })
			return a[0]
		})
	}
	m.Func("def dataclass_transform(*, eq_default=True, order_default=False, kw_only_default=False, frozen_default=False, "+
		"field_specifiers=(), **kwargs)", func(_ *o.Thread, a []o.Value) o.Value {
		options := o.NewDict()
		for i, name := range []string{"eq_default", "order_default", "kw_only_default", "frozen_default", "field_specifiers", "kwargs"} {
			options.SetString(name, a[i])
		}
		return o.NewFunc("def decorator(cls_or_fn)", func(t *o.Thread, a []o.Value) o.Value {
			t.SetAttr(a[0], "__dataclass_transform__", options.Copy())
			return a[0]
		})
	})
}

func loadOverloads(m *o.Module) {
	// overloads maps a function's module and qualified name to its variants, by their first lines.
	overloads := o.NewDict()
	variantsOf := func(t *o.Thread, function o.Value) (variants o.Value, code o.Value) {
		if inner := t.LookupAttr(function, "__func__"); inner != nil {
			function = inner
		}
		key := o.NewTuple(o.OrNone(t.LookupAttr(function, "__module__")), o.OrNone(t.LookupAttr(function, "__qualname__")))
		return overloads.SetDefault(t, key, o.NewDict()), t.LookupAttr(function, "__code__")
	}
	refuse := o.NewVariadicFunc("_overload_dummy", func(*o.Thread, []o.Value, []string) o.Value {
		panic(o.NotImplementedError.Errorf("You should not call an overloaded function. A series of @overload-decorated functions " +
			"outside a stub module should always be followed by an implementation that is not @overload-ed."))
	})
	m.Set("_overload_dummy", refuse)
	m.Func("def overload(func)", func(t *o.Thread, a []o.Value) o.Value {
		if variants, code := variantsOf(t, a[0]); code != nil {
			t.SetItem(variants, t.GetAttr(code, "co_firstlineno"), a[0])
		}
		return refuse
	})
	m.Func("def get_overloads(func)", func(t *o.Thread, a []o.Value) o.Value {
		variants, _ := variantsOf(t, a[0])
		return o.NewList(t.Collect(t.CallMethod(variants, "values")))
	})
	m.Func("def clear_overloads()", func(*o.Thread, []o.Value) o.Value {
		overloads.Clear()
		return o.None
	})
}
