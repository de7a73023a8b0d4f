package object

import (
	"fmt"
	"slices"
	"strings"
)

func init() { ObjectClass.Define(defineObject) }

func defineObject(c *Class) {
	VariadicConstructor(c, func(t *Thread, class *Class, args []Value, _ []string) Value {
		if len(args) > 0 && !class.Inherits("__new__", ObjectClass) {
			panic(TypeError.Errorf("object.__new__() takes exactly one argument (the type to instantiate)"))
		}
		return newObject(t, class, len(args) > 0)
	})
	VariadicMethod(c, "__init__", func(_ *Thread, self Value, args []Value, _ []string) Value {
		class := ClassOf(self)
		if len(args) > 0 && (!class.Inherits("__init__", ObjectClass) || class.Inherits("__new__", ObjectClass)) {
			panic(TypeError.Errorf("object.__init__() takes exactly one argument (the instance to initialize)"))
		}
		return None
	})
	ClassMethod(c, "__init_subclass__(**kwargs)", func(_ *Thread, class *Class, a []Value) Value {
		if a[0].(*Dict).Len() > 0 {
			panic(TypeError.Errorf("%s.__init_subclass__() takes no keyword arguments", class.QualName))
		}
		return None
	})
	ClassMethod(c, "__subclasshook__(subclass, /)", func(*Thread, *Class, []Value) Value { return NotImplemented })
	Method(c, "__repr__()", func(t *Thread, self Value, _ []Value) Value {
		return NewStr(fmt.Sprintf("<%s object at %s>", ClassOf(self).FullName(), t.Address(self)))
	})
	Method(c, "__str__()", func(t *Thread, self Value, _ []Value) Value { return t.CallSpecial(self, "__repr__") })
	Method(c, "__format__(format_spec, /)", func(t *Thread, self Value, a []Value) Value {
		if stringMember("__format__() argument must be str, not %s", a[0]) != "" {
			panic(TypeError.Errorf("unsupported format string passed to %s.__format__", TypeName(self)))
		}
		return t.StrValue(self)
	})
	Method(c, "__hash__()", func(t *Thread, self Value, _ []Value) Value { return Int(t.HashIdentity(self)) })
	Method(c, "__dir__()", func(_ *Thread, self Value, _ []Value) Value { return NewStrList(AttributeNames(self)) })
	Method(c, "__getstate__()", func(_ *Thread, self Value, _ []Value) Value { return stateOf(self) })
	Property(c, "__class__", func(_ *Thread, self Value) Value { return ClassOf(self) }, setClass)
	c.Set("__doc__", classDoc{})
	defineObjectComparisons(c)
	defineObjectAttributes(c)
}

func defineObjectComparisons(c *Class) {
	Method(c, "__eq__(value, /)", func(_ *Thread, self Value, a []Value) Value {
		if Is(self, a[0]) {
			return True
		}
		return NotImplemented
	})
	Method(c, "__ne__(value, /)", func(t *Thread, self Value, a []Value) Value {
		isEqual := t.CallSpecial(self, "__eq__", a[0])
		if isEqual == NotImplemented {
			return isEqual
		}
		return Bool(!t.Truth(isEqual))
	})
	for _, op := range []Comparison{Lt, Le, Gt, Ge} {
		Method(c, op.Method()+"(value, /)", func(*Thread, Value, []Value) Value { return NotImplemented })
	}
}

func defineObjectAttributes(c *Class) {
	Method(c, "__getattribute__(name, /)", func(t *Thread, self Value, a []Value) Value {
		name := attributeName(a[0])
		return requireAttr(t.defaultAttr(self, name), self, name)
	})
	Method(c, "__setattr__(name, value, /)", func(t *Thread, self Value, a []Value) Value {
		t.SetGenericAttr(self, attributeName(a[0]), a[1])
		return None
	})
	Method(c, "__delattr__(name, /)", func(t *Thread, self Value, a []Value) Value {
		t.SetGenericAttr(self, attributeName(a[0]), nil)
		return None
	})
}

func newObject(t *Thread, class *Class, hasArguments bool) Value {
	if class.layout != ObjectClass {
		if class.layout.Inherits("__new__", ObjectClass) {
			panic(TypeError.Errorf("cannot create '%s' instances", class.MessageName()))
		}
		panic(TypeError.Errorf("object.__new__(%s) is not safe, use %s.__new__()", class.Name, class.layout.MessageName()))
	}
	if hasArguments {
		if native, ok := class.construction().initialize.(*Builtin); ok && native.owner == ObjectClass {
			panic(TypeError.Errorf("%s() takes no arguments", class.MessageName()))
		}
	}
	if class.meta != nil && class.meta != TypeClass {
		t.refuseAbstract(class)
	}
	if class.attributeCount == 0 || class.attributeCount > fewAttributes {
		return &Instance{class: class}
	}
	block := new(struct {
		Instance
		dict    Dict
		entries [fewAttributes]entry
	})
	block.dict.table.entries = block.entries[:0]
	block.Instance = Instance{Attributes: Attributes{dict: &block.dict}, class: class}
	return &block.Instance
}

// fewAttributes is how many an instance can hold in the same allocation as itself.
const fewAttributes = 4

func (t *Thread) refuseAbstract(class *Class) {
	abstract := class.Own("__abstractmethods__")
	if abstract == nil || !t.Truth(abstract) {
		return
	}
	var names []string
	for name := range t.Each(abstract) {
		names = append(names, "'"+t.Str(name)+"'")
	}
	slices.Sort(names)
	panic(TypeError.Errorf("Can't instantiate abstract class %s without an implementation for abstract method%s %s",
		class.Name, plural(len(names)), strings.Join(names, ", ")))
}

func setClass(_ *Thread, self, v Value) {
	class, ok := v.(*Class)
	if !ok {
		panic(TypeError.Errorf("__class__ must be set to a class, not '%s' object", TypeName(OrNone(v))))
	}
	var place **Class
	switch self := self.(type) {
	case *Instance:
		place = &self.class
	case *Exception:
		place = &self.class
	case *Module:
		place = &self.class
	case Packed:
		place = self.ClassPlace()
	case *Class:
		if self.isHeap && self.meta.isHeap {
			place = &self.meta
		}
	}
	old := ClassOf(self)
	isMutable := func(c *Class) bool {
		return c.isHeap || c == ModuleClass || c.isWrittenInPython() && c.module != "builtins"
	}
	if place == nil || !isMutable(class) || !isMutable(old) {
		panic(TypeError.Errorf("__class__ assignment only supported for mutable types or ModuleType subclasses"))
	}
	if class.layout != old.layout || class.hasDict != old.hasDict || !slices.Equal(class.slotNames(), old.slotNames()) {
		panic(TypeError.Errorf("__class__ assignment: '%s' object layout differs from '%s'", class.Name, old.Name))
	}
	*place = class
}

// slotNames lists the __slots__ of a class and its ancestors.
func (c *Class) slotNames() (names []string) {
	for _, class := range c.MRO {
		for _, name := range class.OwnNames() {
			if _, isSlot := class.Own(name).(*slot); isSlot && class.isHeap {
				names = append(names, name)
			}
		}
	}
	return names
}

// stateOf is the default __getstate__: the __dict__, paired with the slots if any are set.
func stateOf(self Value) Value {
	attributes := AttributesOf(self)
	if attributes == nil {
		return None
	}
	state := None
	if attributes.dict != nil && attributes.dict.Len() > 0 {
		state = attributes.dict.Copy()
	}
	slots := NewDict()
	for _, name := range ClassOf(self).slotNames() {
		if value := attributes.Field(name); value != nil {
			slots.SetString(name, value)
		}
	}
	if slots.Len() > 0 {
		return NewTuple(state, slots)
	}
	return state
}

// AttributeNames is the default dir(v). It runs no Python.
func AttributeNames(v Value) []string {
	if class, ok := v.(*Class); ok {
		return class.MemberNames()
	}
	if module, ok := v.(*Module); ok {
		return slices.Sorted(slices.Values(module.Names()))
	}
	names := ClassOf(v).MemberNames()
	if attributes := AttributesOf(v); attributes != nil && attributes.dict != nil {
		names = append(names, attributes.dict.StringKeys()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
