// Package weakref is the native part of weakref and gc, on Go's weak pointers.
package weakref

import (
	"fmt"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var referenceClass = o.NewClass("weakref.ReferenceType")

type reference struct {
	target o.Weak
	// self is the reference as Python has it, which for a subclass is an Instance.
	self, callback o.Value
	hash           *int64
}

func (*reference) Type() *o.Type { return referenceClass.AsType() }

func init() {
	o.RegisterModule("_weakref", load)
	referenceClass.Define(defineReference)
}

func load(t *o.Thread, m *o.Module) {
	k := o.State[tracker](t)
	m.Set("ref", referenceClass)
	m.Set("ReferenceType", referenceClass)
	m.Func("getweakrefs(object, /)", func(t *o.Thread, a []o.Value) o.Value {
		all := o.NewList(nil)
		if k.settle(t); canReferTo(a[0]) {
			for _, r := range k.referencesTo(o.NewWeak(a[0])) {
				all.Append(t, r.self)
			}
		}
		t.Env.Witness(int64(len(all.Items)))
		return all
	})
	m.Func("settle()", func(t *o.Thread, _ []o.Value) o.Value {
		k.settle(t)
		return o.None
	})
	m.Func("collect()", func(t *o.Thread, _ []o.Value) o.Value {
		k.collect(t)
		return o.None
	})
}

func canReferTo(v o.Value) bool {
	switch v.(type) {
	case *o.Instance, *o.Exception:
		class := o.ClassOf(v)
		return class.Lookup("__weakref__") != nil || !class.IsHeap() && class != o.ObjectClass && !class.IsSubclass(o.BaseException)
	case o.Int, *o.BigInt, o.Bool, o.Float, o.Complex, *o.Str, o.Bytes, *o.ByteArray, *o.List, *o.Tuple, *o.Dict, *o.Slice, *o.Cell, *o.Traceback:
		return false
	}
	return o.HasAddress(v)
}

func newReference(t *o.Thread, class *o.Class, args []o.Value, names []string) o.Value {
	positional := args[:len(args)-len(names)]
	if len(positional) < 1 || len(positional) > 2 {
		panic(o.TypeError.Errorf("__new__ expected 1 or 2 arguments, got %d", len(positional)))
	}
	if !canReferTo(args[0]) {
		panic(o.TypeError.Errorf("cannot create weak reference to '%s' object", o.TypeName(args[0])))
	}
	k, r := o.State[tracker](t), &reference{target: o.NewWeak(args[0])}
	if len(positional) == 2 && !o.IsNone(args[1]) {
		r.callback = args[1]
	} else if class == referenceClass {
		for _, w := range k.byTarget[r.target] {
			if known, ok := w.Value().(*reference); ok && known.callback == nil && known.self == o.Value(known) {
				return known
			}
		}
	}
	if r.self = r; class != referenceClass {
		r.self = o.NewInstance(class, r)
	}
	k.add(t, r)
	return r.self
}

func defineReference(c *o.Class) {
	o.VariadicConstructor(c, newReference)
	o.Method(c, "__init__(object, callback=None, /)", func(*o.Thread, *reference, []o.Value) o.Value { return o.None })
	o.ClassMethod(c, "__class_getitem__(item, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		return t.CallMethod(t.Env.Import("types"), "GenericAlias", class, a[0])
	})
	o.Getter(c, "__callback__", func(_ *o.Thread, r *reference) o.Value { return o.OrNone(r.callback) })
	o.Method(c, "__call__()", func(t *o.Thread, r *reference, _ []o.Value) o.Value {
		if t.Frame != nil && t.Frame.Code.Source.Origin == o.FromUser {
			o.State[tracker](t).settle(t)
		}
		return o.OrNone(r.look(t))
	})
	o.Method(c, "__hash__()", func(t *o.Thread, r *reference, _ []o.Value) o.Value {
		if r.hash == nil {
			target := r.look(t)
			if target == nil {
				panic(o.TypeError.Errorf("weak object has gone away"))
			}
			r.hash = new(t.Hash(target))
		}
		return o.Int(*r.hash)
	})
	o.Method(c, "__eq__(value, /)", func(t *o.Thread, r *reference, a []o.Value) o.Value {
		other, ok := o.As[*reference](a[0])
		if !ok {
			return o.NotImplemented
		}
		if mine, theirs := r.look(t), other.look(t); mine != nil && theirs != nil {
			return t.Compare(o.Eq, mine, theirs)
		}
		return o.Bool(r == other)
	})
	o.Method(c, "__repr__()", func(t *o.Thread, r *reference, _ []o.Value) o.Value {
		o.State[tracker](t).settle(t)
		target := r.look(t)
		if target == nil {
			return o.NewStr(fmt.Sprintf("<weakref at %s; dead>", t.Address(r.self)))
		}
		return o.NewStr(fmt.Sprintf("<weakref at %s; to '%s' at %s>", t.Address(r.self), o.ClassOf(target).FullName(), t.Address(target)))
	})
}
