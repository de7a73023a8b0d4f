package typing

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var (
	protocolMeta  = o.NewClass("typing._ProtocolMeta", abc.Meta)
	protocolClass = o.NewClass("typing.Protocol", genericClass).WithMeta(protocolMeta)

	supportsClasses = [...]*o.Class{
		o.NewClass("typing.SupportsAbs", protocolClass), o.NewClass("typing.SupportsBytes", protocolClass),
		o.NewClass("typing.SupportsComplex", protocolClass), o.NewClass("typing.SupportsFloat", protocolClass),
		o.NewClass("typing.SupportsIndex", protocolClass), o.NewClass("typing.SupportsInt", protocolClass),
		o.NewClass("typing.SupportsRound", protocolClass),
	}
)

// protocolLike lists the classes that a protocol may derive from, though they are none themselves.
var protocolLike = [...]string{
	"object", "typing.Generic", "typing.Protocol",
	"collections.abc.AsyncIterable", "collections.abc.AsyncIterator", "collections.abc.Awaitable", "collections.abc.Buffer",
	"collections.abc.Callable", "collections.abc.Collection", "collections.abc.Container", "collections.abc.Hashable",
	"collections.abc.Iterable", "collections.abc.Iterator", "collections.abc.Reversible", "collections.abc.Sized",
	"contextlib.AbstractAsyncContextManager", "contextlib.AbstractContextManager",
}

// bookkeeping lists the attributes of a protocol class that are not its members.
var bookkeeping = [...]string{
	"__abstractmethods__", "__annotations__", "__class_getitem__", "__dict__", "__doc__", "__final__", "__firstlineno__",
	"__init__", "__match_args__", "__module__", "__new__", "__orig_bases__", "__orig_class__", "__parameters__",
	"__protocol_attrs__", "__slots__", "__static_attributes__", "__subclasshook__", "__type_params__", "__weakref__",
	"__non_callable_proto_members__", "_is_protocol", "_is_runtime_protocol",
}

func init() {
	protocolMeta.Define(defineProtocolMeta)
	protocolClass.Define(func(c *o.Class) {
		c.Set("_is_protocol", o.True)
		c.Set("_is_runtime_protocol", o.False)
		o.ClassMethod(c, "__init_subclass__(**kwargs)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
			t.CallWith(t.GetAttr(o.NewSuper(c, class), "__init_subclass__"), nil, a[0].(*o.Dict))
			if class.IsHeap() {
				class.Set("_is_protocol", o.Bool(IsProtocol(class)))
			}
			return o.None
		})
		abc.Finish(c)
	})
	for _, class := range supportsClasses {
		class.Define(defineSupports)
	}
}

func defineSupports(c *o.Class) {
	name := "__" + strings.ToLower(strings.TrimPrefix(c.Name, "Supports")) + "__"
	abc.Abstract(o.Method(c, "def "+name+"(*args)", func(*o.Thread, o.Value, []o.Value) o.Value { return o.None }))
	c.Set("_is_runtime_protocol", o.True)
	c.Set("__parameters__", o.EmptyTuple)
	if name == "__abs__" || name == "__round__" {
		c.Set("__parameters__", o.NewTuple(inferredVar))
	}
	abc.Finish(c, name)
}

// IsProtocol reports whether the class is a protocol, rather than one that implements it.
func IsProtocol(class *o.Class) bool {
	return slices.ContainsFunc(class.Bases, func(base *o.Class) bool { return isProtocolRoot(base) })
}

func protocolMembers(t *o.Thread, class *o.Class) []o.Value {
	if known := class.Own("__protocol_attrs__"); known != nil {
		return t.Collect(known)
	}
	var names []string
	for _, base := range class.MRO {
		if t.Tick(); base == o.ObjectClass || base == genericClass || isProtocolRoot(base) {
			continue
		}
		names = append(names, base.OwnNames()...)
		if annotations, ok := base.Own("__annotations__").(*o.Dict); ok {
			names = append(names, annotations.StringKeys()...)
		}
	}
	slices.Sort(names)
	return o.NewStrList(slices.DeleteFunc(slices.Compact(names), func(name string) bool { return slices.Contains(bookkeeping[:], name) })).Items
}

func isMethodOf(t *o.Thread, protocol *o.Class, name string) bool {
	return o.IsCallable(o.OrNone(t.LookupAttr(protocol, name)))
}

func dataMembers(t *o.Thread, protocol *o.Class) []o.Value {
	return slices.DeleteFunc(protocolMembers(t, protocol), func(name o.Value) bool { return isMethodOf(t, protocol, t.Str(name)) })
}

// conforms reports whether find gives each of a protocol's members. None hides a method.
func conforms(t *o.Thread, protocol *o.Class, find func(name string) o.Value) bool {
	return !slices.ContainsFunc(protocolMembers(t, protocol), func(name o.Value) bool {
		found := find(t.Str(name))
		return found == nil || found == o.None && isMethodOf(t, protocol, t.Str(name))
	})
}

func requireCheckable(t *o.Thread, protocol *o.Class) {
	if !t.Truth(t.GetAttr(protocol, "_is_runtime_protocol")) {
		panic(o.TypeError.Errorf("Instance and class checks can only be used with @runtime_checkable protocols"))
	}
}

func newProtocol(t *o.Thread, meta *o.Class, args []o.Value, names []string) o.Value {
	made := abc.NewHeapClass(t, meta, args, names)
	class, ok := made.(*o.Class)
	if !ok || !class.IsHeap() || !IsProtocol(class) {
		return made
	}
	for _, base := range class.Bases {
		if !IsProtocol(base) && !isProtocolRoot(base) && (base.IsHeap() || !slices.Contains(protocolLike[:], base.FullName())) {
			panic(o.TypeError.Errorf("Protocols can only inherit from other protocols, got %s", t.Repr(base)))
		}
	}
	class.Set("__protocol_attrs__", t.Call(o.SetClass, o.TupleOf(protocolMembers(t, class))))
	return class
}

func defineProtocolMeta(c *o.Class) {
	abc.NewMetaConstructor(c, newProtocol)
	o.VariadicMethod(c, "__call__", func(t *o.Thread, self *o.Class, args []o.Value, names []string) o.Value {
		if IsProtocol(self) && self.Inherits("__init__", o.ObjectClass) && !t.Truth(o.OrNone(self.Own("__abstractmethods__"))) {
			panic(o.TypeError.Errorf("Protocols cannot be instantiated"))
		}
		return t.Invoke(t.GetAttr(o.NewSuper(c, self), "__call__"), nil, args, names)
	})
	o.Method(c, "def __instancecheck__(instance)", func(t *o.Thread, self *o.Class, a []o.Value) o.Value {
		if !IsProtocol(self) {
			return o.Bool(abc.IsInstance(t, a[0], self))
		}
		requireCheckable(t, self)
		return o.Bool(abc.IsSubclass(t, o.ClassOf(a[0]), self) || conforms(t, self, func(name string) o.Value { return findStatic(a[0], name) }))
	})
	o.Method(c, "def __subclasscheck__(other)", func(t *o.Thread, self *o.Class, a []o.Value) o.Value {
		class, ok := a[0].(*o.Class)
		if !ok {
			panic(o.TypeError.Errorf("issubclass() arg 1 must be a class"))
		}
		if !IsProtocol(self) {
			return o.Bool(abc.IsSubclass(t, class, self))
		}
		requireCheckable(t, self)
		data := dataMembers(t, self)
		if len(data) > 0 && self.Own("__subclasshook__") == nil {
			panic(o.TypeError.Errorf("Protocols with non-method members don't support issubclass(). Non-method members: %s.",
				generics.Join(t, data, ", ", (*o.Thread).Repr)))
		}
		return o.Bool(abc.IsSubclass(t, class, self) || conforms(t, self, class.Lookup))
	})
}

// findStatic finds an attribute without running any Python, or returns nil.
func findStatic(v o.Value, name string) (found o.Value) {
	if class, ok := v.(*o.Class); ok {
		found = class.Lookup(name)
	} else if attributes := o.AttributesOf(v); attributes != nil {
		found = attributes.Dict().GetString(name)
	}
	if found == nil {
		return o.ClassOf(v).Lookup(name)
	}
	return found
}

func loadProtocols(m *o.Module) {
	m.Classes(supportsClasses[:]...)
	m.Func("def runtime_checkable(cls)", func(t *o.Thread, a []o.Value) o.Value {
		if class, ok := a[0].(*o.Class); !ok || !IsProtocol(class) {
			panic(o.TypeError.Errorf("@runtime_checkable can be only applied to protocol classes, got %s", t.Repr(a[0])))
		}
		t.SetAttr(a[0], "_is_runtime_protocol", o.True)
		t.SetAttr(a[0], "__non_callable_proto_members__", t.Call(o.SetClass, o.TupleOf(dataMembers(t, a[0].(*o.Class)))))
		return a[0]
	})
	m.Func("def is_protocol(tp, /)", func(_ *o.Thread, a []o.Value) o.Value {
		class, ok := a[0].(*o.Class)
		return o.Bool(ok && IsProtocol(class))
	})
	m.Func("def get_protocol_members(tp, /)", func(t *o.Thread, a []o.Value) o.Value {
		class, ok := a[0].(*o.Class)
		if !ok || !IsProtocol(class) {
			panic(o.TypeError.Errorf("%s is not a Protocol", t.Repr(a[0])))
		}
		return generics.FrozenSet(t, protocolMembers(t, class))
	})
}
