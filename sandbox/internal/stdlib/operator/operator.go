// Package operator is Python's operator module.
package operator

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

func init() { o.RegisterModule("operator", load) }

func load(_ *o.Thread, m *o.Module) {
	m.Classes(itemGetterClass, attrGetterClass, methodCallerClass)
	// special also offers a function under the name of its special method.
	special := func(signature string, run func(t *o.Thread, a []o.Value) o.Value) {
		function := m.Func(signature, run)
		m.Set("__"+strings.TrimSuffix(function.Name, "_")+"__", function)
	}
	for op := o.Eq; op <= o.Ge; op++ {
		special(strings.Trim(op.Method(), "_")+"(a, b, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Compare(op, a[0], a[1]) })
	}
	for op := o.Add; op <= o.Xor; op++ {
		name := strings.Trim(op.Method(), "_")
		special("i"+name+"(a, b, /)", func(t *o.Thread, a []o.Value) o.Value { return t.InPlace(op, a[0], a[1]) })
		if op == o.And || op == o.Or {
			name += "_"
		}
		special(name+"(a, b, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Binary(op, a[0], a[1]) })
	}
	for name, apply := range map[string]func(*o.Thread, o.Value) o.Value{
		"neg": (*o.Thread).Negate, "pos": (*o.Thread).Plus, "abs": (*o.Thread).Abs,
		"inv": (*o.Thread).Invert, "invert": (*o.Thread).Invert, "index": (*o.Thread).IndexValue,
	} {
		special(name+"(a, /)", func(t *o.Thread, a []o.Value) o.Value { return apply(t, a[0]) })
	}
	special("not_(a, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(!t.Truth(a[0])) })
	special("concat(a, b, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Binary(o.Add, sequence(a[0]), a[1]) })
	special("iconcat(a, b, /)", func(t *o.Thread, a []o.Value) o.Value { return t.InPlace(o.Add, sequence(a[0]), a[1]) })
	special("contains(a, b, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(t.Contains(a[0], a[1])) })
	special("getitem(a, b, /)", func(t *o.Thread, a []o.Value) o.Value { return t.GetItem(a[0], a[1]) })
	special("setitem(a, b, c, /)", func(t *o.Thread, a []o.Value) o.Value {
		t.SetItem(a[0], a[1], a[2])
		return o.None
	})
	special("delitem(a, b, /)", func(t *o.Thread, a []o.Value) o.Value {
		t.DelItem(a[0], a[1])
		return o.None
	})
	special("call(obj, /, *args, **kwargs)", func(t *o.Thread, a []o.Value) o.Value { return t.CallWith(a[0], t.Items(a[1]), a[2].(*o.Dict)) })
	m.Func("truth(a, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(t.Truth(a[0])) })
	m.Func("is_(a, b, /)", func(_ *o.Thread, a []o.Value) o.Value { return o.Bool(o.Is(a[0], a[1])) })
	m.Func("is_not(a, b, /)", func(_ *o.Thread, a []o.Value) o.Value { return o.Bool(!o.Is(a[0], a[1])) })
	m.Func("countOf(a, b, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Int(containers.Count(t, searchable(a[0]), a[1])) })
	m.Func("indexOf(a, b, /)", indexOf)
	m.Func("length_hint(obj, default=0, /)", lengthHint)
}

func sequence(v o.Value) o.Value {
	if class := o.ClassOf(v); class.Lookup("__getitem__") == nil || class.Lookup("__add__") == nil || class.IsSubclass(o.DictClass) {
		panic(o.TypeError.Errorf("'%s' object can't be concatenated", o.TypeName(v)))
	}
	return v
}

func searchable(v o.Value) o.Value {
	if !o.IsIterable(v) {
		panic(o.TypeError.Errorf("argument of type '%s' is not iterable", o.TypeName(v)))
	}
	return v
}

func indexOf(t *o.Thread, a []o.Value) o.Value {
	index := 0
	for item := range t.Each(searchable(a[0])) {
		if t.Equal(item, a[1]) {
			return o.Int(index)
		}
		index++
	}
	panic(o.ValueError.Errorf("sequence.index(x): x not in sequence"))
}

func lengthHint(t *o.Thread, a []o.Value) o.Value {
	fallback := o.Int(t.Index(a[1]))
	var hint o.Value
	if t.Catch(o.TypeError, func() { hint = o.Int(t.Len(a[0])) }) != nil {
		t.Catch(o.TypeError, func() { hint = t.CallSpecial(a[0], "__length_hint__") })
	}
	switch {
	case hint == nil || hint == o.NotImplemented:
		return fallback
	case o.AsInt(hint) == nil:
		panic(o.TypeError.Errorf("__length_hint__ must be an integer, not %s", o.TypeName(hint)))
	case t.Index(hint) < 0:
		panic(o.ValueError.Errorf("__length_hint__() should return >= 0"))
	}
	return o.AsInt(hint)
}
