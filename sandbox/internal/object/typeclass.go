package object

import "slices"

func init() { TypeClass.Define(defineType) }

func defineType(c *Class) {
	VariadicConstructor(c, newType)
	VariadicMethod(c, "__init__", func(*Thread, *Class, []Value, []string) Value { return None })
	VariadicMethod(c, "__call__", (*Thread).instantiate)
	c.SetShortcut(OfOne(func(_ *Thread, v Value) Value { return ClassOf(v) }))
	ClassMethod(c, "__prepare__(*args, **kwargs)", func(*Thread, *Class, []Value) Value { return NewDict() })
	Method(c, "__repr__()", func(_ *Thread, self *Class, _ []Value) Value {
		return NewStr("<class '" + self.FullName() + "'>")
	})
	Method(c, "mro()", func(_ *Thread, self *Class, _ []Value) Value { return NewList(ValuesOf(self.MRO)) })
	Method(c, "__subclasses__()", func(t *Thread, self *Class, _ []Value) Value { return NewList(ValuesOf(t.Subclasses(self))) })
	Method(c, "__instancecheck__(instance, /)", func(t *Thread, self *Class, a []Value) Value {
		return Bool(t.isPlainInstance(a[0], self))
	})
	Method(c, "__subclasscheck__(subclass, /)", func(_ *Thread, self *Class, a []Value) Value {
		return Bool(subclassArgument(a[0]).IsSubclass(self))
	})
	Method(c, "__getattribute__(name, /)", func(t *Thread, self *Class, a []Value) Value {
		name := attributeName(a[0])
		return requireAttr(t.classAttr(self, name), self, name)
	})
	Method(c, "__setattr__(name, value, /)", func(t *Thread, self *Class, a []Value) Value {
		t.setClassAttr(self, attributeName(a[0]), a[1])
		return None
	})
	Method(c, "__delattr__(name, /)", func(t *Thread, self *Class, a []Value) Value {
		t.setClassAttr(self, attributeName(a[0]), nil)
		return None
	})
	Method(c, "__dir__()", func(_ *Thread, self *Class, _ []Value) Value { return NewStrList(self.MemberNames()) })
	defineTypeProperties(c)
}

func defineTypeProperties(c *Class) {
	Property(c, "__name__", func(_ *Thread, self *Class) Value { return NewStr(self.Name) },
		func(_ *Thread, self *Class, v Value) {
			mustBeHeap(self, "__name__").Name = stringMember("can only assign string to __name__, not '%s'", OrNone(v))
		})
	Property(c, "__qualname__", func(_ *Thread, self *Class) Value { return NewStr(self.QualName) },
		func(_ *Thread, self *Class, v Value) {
			mustBeHeap(self, "__qualname__").QualName = stringMember("can only assign string to __qualname__, not '%s'", OrNone(v))
		})
	ownMember(c, "__module__", func(self *Class) Value { return NewStr(self.module) })
	ownMember(c, "__doc__", (*Class).doc)
	ownMember(c, "__type_params__", func(*Class) Value { return EmptyTuple })
	ownMember(c, "__abstractmethods__", func(*Class) Value { panic(AttributeError.Errorf("__abstractmethods__")) })
	ownMember(c, "__annotations__", func(self *Class) Value {
		if !self.isHeap {
			panic(missingAttr(self, "__annotations__"))
		}
		self.Set("__annotations__", NewDict())
		return self.Own("__annotations__")
	})
	Getter(c, "__mro__", func(_ *Thread, self *Class) Value { return TupleOf(ValuesOf(self.MRO)) })
	Property(c, "__bases__", func(_ *Thread, self *Class) Value { return TupleOf(ValuesOf(self.Bases)) },
		setBases)
	Getter(c, "__base__", func(_ *Thread, self *Class) Value {
		if len(self.Bases) == 0 {
			return None
		}
		return self.Bases[max(0, slices.IndexFunc(self.Bases, func(base *Class) bool { return base.layout == self.layout }))]
	})
	Getter(c, "__dict__", func(_ *Thread, self *Class) Value {
		members := NewDict()
		for _, name := range self.OwnNames() {
			members.SetString(name, self.Own(name))
		}
		return &MappingProxy{Mapping: members}
	})
}

// ownMember defines a class attribute that subclasses don't inherit.
func ownMember(c *Class, name string, fallback func(*Class) Value) {
	Property(c, name, func(_ *Thread, self *Class) Value {
		member := self.Own(name)
		if _, isForInstances := member.(*nativeProperty); member == nil || isForInstances || member == (classDoc{}) {
			return fallback(self)
		}
		return member
	}, func(t *Thread, self *Class, v Value) {
		if !t.setMember(self, name, v) {
			panic(AttributeError.Errorf("%s", name))
		}
	})
}

func mustBeHeap(c *Class, name string) *Class {
	if !c.isHeap {
		panic(TypeError.Errorf("cannot set '%s' attribute of immutable type '%s'", name, c.MessageName()))
	}
	return c
}

// MemberNames lists the class's members, inherited ones too, sorted.
func (c *Class) MemberNames() []string {
	names := []string{"__doc__"}
	for _, base := range c.MRO {
		names = append(names, base.OwnNames()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func newType(t *Thread, meta *Class, args []Value, names []string) Value {
	positional, keywords := SplitKeywords(args, names)
	if meta == TypeClass && len(args) == 1 && len(names) == 0 {
		return ClassOf(args[0])
	}
	if len(positional) != 3 {
		if meta == TypeClass {
			panic(TypeError.Errorf("type() takes 1 or 3 arguments"))
		}
		panic(TypeError.Errorf("type.__new__() takes exactly 3 arguments (%d given)", len(positional)))
	}
	name := stringMember("type.__new__() argument 1 must be str, not %s", args[0])
	bases, ok := As[*Tuple](args[1])
	if !ok {
		panic(TypeError.Errorf("type.__new__() argument 2 must be tuple, not %s", TypeName(args[1])))
	}
	namespace, ok := As[*Dict](args[2])
	if !ok {
		panic(TypeError.Errorf("type.__new__() argument 3 must be dict, not %s", TypeName(args[2])))
	}
	if _, isResolved := t.ResolveBases(bases.Items); isResolved {
		panic(TypeError.Errorf("type() doesn't support MRO entry resolution; use types.new_class()"))
	}
	if winner := MostDerivedMeta(meta, bases.Items); winner != meta && !winner.Inherits("__new__", TypeClass) {
		return t.Invoke(t.GetAttr(winner, "__new__"), winner, args, names)
	}
	return t.NewHeapClass(meta, name, bases.Items, namespace, keywords)
}

// instantiate is type.__call__.
func (t *Thread) instantiate(c *Class, args []Value, names []string) Value {
	create := c.construction().create
	var instance Value
	if native, ok := create.(*Builtin); ok && native.owner == ObjectClass {
		instance = newObject(t, c, len(args) > 0)
	} else {
		if !ok || native.kind != constructor {
			create = t.Bind(create, nil, c)
		}
		instance = t.Invoke(create, c, args, names)
		if c == TypeClass || !IsInstance(instance, c) {
			return instance
		}
	}
	initialize := ClassOf(instance).construction().initialize
	if native, ok := initialize.(*Builtin); ok && native.owner == ObjectClass {
		return instance
	}
	requireNone(t.InvokeMember(initialize, instance, args, names))
	return instance
}

// requireNone checks what an __init__ returned.
func requireNone(result Value) {
	if !IsNone(result) {
		panic(TypeError.Errorf("__init__() should return None, not '%s'", TypeName(result)))
	}
}

// IsInstance is isinstance.
func (t *Thread) IsInstance(v, classes Value) bool {
	if class, ok := classes.(*Class); ok {
		if ClassOf(v) == class {
			return true
		}
		if ClassOf(class) == TypeClass {
			return t.isPlainInstance(v, class)
		}
	}
	return t.askClasses(v, classes, "__instancecheck__", t.IsInstance,
		"isinstance() arg 2 must be a type, a tuple of types, or a union")
}

// IsSubclass is issubclass.
func (t *Thread) IsSubclass(v, classes Value) bool {
	return t.askClasses(v, classes, "__subclasscheck__", t.IsSubclass,
		"issubclass() arg 2 must be a class, a tuple of classes, or a union")
}

func (t *Thread) askClasses(v, classes Value, hook string, check func(v, classes Value) bool, complaint string) bool {
	if tuple, ok := As[*Tuple](classes); ok {
		t.Enter(" in " + hook)
		isAny := slices.ContainsFunc(tuple.Items, func(class Value) bool { return check(v, class) })
		t.Leave()
		return isAny
	}
	answer := t.CallSpecial(classes, hook, v)
	if answer == nil {
		panic(TypeError.Errorf("%s", complaint))
	}
	return t.Truth(answer)
}

func (t *Thread) isPlainInstance(v Value, class *Class) bool {
	actual := ClassOf(v)
	if actual.IsSubclass(class) {
		return true
	}
	if !actual.isHeap || !actual.construction().mayClaimClass {
		return false
	}
	claimed, ok := t.LookupAttr(v, "__class__").(*Class)
	return ok && claimed.IsSubclass(class)
}

func subclassArgument(v Value) *Class {
	class, ok := v.(*Class)
	if !ok {
		panic(TypeError.Errorf("issubclass() arg 1 must be a class"))
	}
	return class
}
