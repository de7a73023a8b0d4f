package builtins

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

func (b table) addObjectFunctions() {
	b.function("len(obj, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Int(int64(t.Len(a[0]))) }).
		WithShortcut(func(t *o.Thread, v, _, _ o.Value) o.Value { return t.Int(int64(t.Len(v))) })
	b.function("isinstance(obj, class_or_tuple, /)", func(t *o.Thread, a []o.Value) o.Value {
		return o.Bool(t.IsInstance(a[0], a[1]))
	}).WithShortcut(func(t *o.Thread, v, classes, _ o.Value) o.Value { return o.Bool(t.IsInstance(v, classes)) })
	b.function("issubclass(cls, class_or_tuple, /)", func(t *o.Thread, a []o.Value) o.Value {
		return o.Bool(t.IsSubclass(a[0], a[1]))
	})
	b.function("callable(obj, /)", func(_ *o.Thread, a []o.Value) o.Value { return o.Bool(o.IsCallable(a[0])) })
	b.function("id(obj, /)", func(t *o.Thread, a []o.Value) o.Value { return t.ID(a[0]) })
	b.function("hash(obj, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Int(t.Hash(a[0])) })
	b.function("repr(obj, /)", func(t *o.Thread, a []o.Value) o.Value { return o.NewStr(t.Repr(a[0])) })
	b.function("ascii(obj, /)", func(t *o.Thread, a []o.Value) o.Value { return o.NewStr(t.ASCII(a[0])) })
	b.function("format(value, format_spec='', /)", func(t *o.Thread, a []o.Value) o.Value {
		return o.NewStr(t.Format(a[0], o.NewStr(o.Text(a[1], "format() argument 2"))))
	})
	b.function("getattr(object, name, default=?, /)", getattr)
	b.function("hasattr(obj, name, /)", func(t *o.Thread, a []o.Value) o.Value {
		return o.Bool(t.LookupAttr(a[0], attributeName(a[1])) != nil)
	})
	b.function("setattr(obj, name, value, /)", func(t *o.Thread, a []o.Value) o.Value {
		t.SetAttr(a[0], attributeName(a[1]), a[2])
		return o.None
	})
	b.function("delattr(obj, name, /)", func(t *o.Thread, a []o.Value) o.Value {
		t.SetAttr(a[0], attributeName(a[1]), nil)
		return o.None
	})
	b.function("vars(object=?, /)", vars)
	b.function("dir(object=?, /)", dir)
}

func attributeName(v o.Value) string {
	name, ok := o.As[*o.Str](v)
	if !ok {
		panic(o.TypeError.Errorf("attribute name must be string, not '%s'", o.TypeName(v)))
	}
	return name.String()
}

func getattr(t *o.Thread, a []o.Value) o.Value {
	if a[2] == nil {
		return t.GetAttr(a[0], attributeName(a[1]))
	}
	if found := t.LookupAttr(a[0], attributeName(a[1])); found != nil {
		return found
	}
	return a[2]
}

func locals(t *o.Thread) o.Value {
	if t.Frame == nil {
		panic(o.SystemError.Errorf("frame does not exist"))
	}
	return t.Frame.Locals()
}

func vars(t *o.Thread, a []o.Value) o.Value {
	if a[0] == nil {
		return locals(t)
	}
	dict := t.LookupAttr(a[0], "__dict__")
	if dict == nil {
		panic(o.TypeError.Errorf("vars() argument must have __dict__ attribute"))
	}
	return dict
}

func dir(t *o.Thread, a []o.Value) o.Value {
	var names o.Value
	if a[0] == nil {
		names = t.CallMethod(locals(t), "keys")
	} else {
		names = t.CallSpecial(a[0], "__dir__")
	}
	return o.NewList(containers.Sorted(t, t.Collect(names), o.None, false))
}
