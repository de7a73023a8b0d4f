package object

import "fmt"

// Bind applies a class member's __get__. instance is nil when it was read from the class itself.
func (t *Thread) Bind(member, instance Value, owner *Class) Value {
	switch member := member.(type) {
	case *Function:
		if instance == nil {
			return member
		}
		return &BoundMethod{Function: member, Self: instance}
	case *Builtin:
		return member.bind(instance, owner)
	case nativeDescriptor:
		return member.get(t, instance, owner)
	}
	if get := ClassOf(member).Lookup("__get__"); get != nil {
		return t.InvokeMember(get, member, []Value{OrNone(instance), owner}, nil)
	}
	return member
}

// nativeDescriptor is a descriptor that needs no lookup of __get__.
type nativeDescriptor interface {
	Value
	get(t *Thread, instance Value, owner *Class) Value
}

type nativeDataDescriptor interface {
	nativeDescriptor
	// set deletes when value is nil.
	set(t *Thread, instance, value Value)
}

func isDescriptor(member Value) bool {
	if native, ok := member.(*Builtin); ok && (native.kind == classMethod || native.takesSelf()) {
		return true
	}
	return ClassOf(member).Lookup("__get__") != nil
}

func isDataDescriptor(member Value) bool {
	switch member.(type) {
	case *Function, *Builtin:
		return false
	case nativeDataDescriptor:
		return true
	}
	class := ClassOf(member)
	return class.Lookup("__set__") != nil || class.Lookup("__delete__") != nil
}

func (t *Thread) setThrough(descriptor, instance, value Value) {
	switch native, isNative := descriptor.(nativeDataDescriptor); {
	case isNative:
		native.set(t, instance, value)
	case value == nil:
		if t.CallSpecial(descriptor, "__delete__", instance) == nil {
			panic(AttributeError.Errorf("__delete__"))
		}
	case t.CallSpecial(descriptor, "__set__", instance, value) == nil:
		panic(AttributeError.Errorf("__set__"))
	}
}

// defineGet gives a native descriptor's class its __get__.
func defineGet(c *Class) {
	Method(c, "__get__(instance, owner=None, /)", func(t *Thread, self Value, a []Value) Value {
		instance := a[0]
		owner, ok := a[1].(*Class)
		if !ok {
			if IsNone(instance) {
				panic(TypeError.Errorf("__get__(None, None) is invalid"))
			}
			owner = ClassOf(instance)
		}
		if IsNone(instance) {
			instance = nil
		}
		return t.Bind(Unwrap(self), instance, owner)
	})
}

func defineGetAndSet(c *Class) {
	defineGet(c)
	Method(c, "__set__(instance, value, /)", func(t *Thread, self Value, a []Value) Value {
		t.setThrough(Unwrap(self), a[0], a[1])
		return None
	})
	Method(c, "__delete__(instance, /)", func(t *Thread, self Value, a []Value) Value {
		t.setThrough(Unwrap(self), a[0], nil)
		return None
	})
}

// The classes of native attributes.
var (
	GetSetDescriptorClass = NewClass("getset_descriptor").Final()
	MemberDescriptorClass = NewClass("member_descriptor").Final()
)

// nativeProperty is an attribute that Go code computes.
type nativeProperty struct {
	owner  *Class
	name   string
	getter func(t *Thread, self Value) Value
	setter func(t *Thread, self, value Value)
}

func (*nativeProperty) Type() *Type { return GetSetDescriptorClass.AsType() }

func (p *nativeProperty) get(t *Thread, instance Value, _ *Class) Value {
	if instance == nil {
		return p
	}
	checkReceiver(p.owner, p.name, instance)
	return requireAttr(p.getter(t, instance), instance, p.name)
}

func (p *nativeProperty) set(t *Thread, instance, value Value) {
	checkReceiver(p.owner, p.name, instance)
	if p.setter == nil {
		panic(AttributeError.Errorf("attribute '%s' of '%s' objects is not writable", p.name, p.owner.MessageName()))
	}
	p.setter(t, instance, value)
}

func checkReceiver(owner *Class, name string, instance Value) {
	if !IsInstance(instance, owner) {
		panic(wrongReceiver(owner, name, instance))
	}
}

func wrongReceiver(owner *Class, name string, instance Value) *Exception {
	return TypeError.Errorf("descriptor '%s' for '%s' objects doesn't apply to a '%s' object",
		name, owner.MessageName(), TypeName(instance))
}

// Getter defines a read-only attribute. A nil result means that the object lacks it. T is as for Method.
func Getter[T Value](c *Class, name string, get func(t *Thread, self T) Value) {
	Property(c, name, get, nil)
}

// Property defines an attribute. set receives nil for del.
func Property[T Value](c *Class, name string, get func(t *Thread, self T) Value, set func(t *Thread, self T, value Value)) {
	p := &nativeProperty{owner: c, name: name}
	p.getter = func(t *Thread, self Value) Value { return get(t, receiver[T](c, name, self)) }
	if set != nil {
		p.setter = func(t *Thread, self, value Value) { set(t, receiver[T](c, name, self), value) }
	}
	c.Set(name, p)
}

// givenDict names the field for a __dict__ that is an instance of a subclass of dict.
const givenDict = "__dict__"

func dictProperty(c *Class) Value {
	return &nativeProperty{
		owner: c, name: "__dict__",
		getter: func(_ *Thread, self Value) Value {
			if attributes := AttributesOf(self); attributes != nil {
				if given := attributes.Field(givenDict); given != nil && Unwrap(given) == Value(attributes.dict) {
					return given
				}
				return attributes.Dict()
			}
			return nil
		},
		setter: func(_ *Thread, self, value Value) {
			dict, ok := As[*Dict](value)
			if !ok && value != nil {
				panic(TypeError.Errorf("__dict__ must be set to a dictionary, not a '%s'", TypeName(value)))
			}
			attributes := AttributesOf(self)
			if attributes.dict = dict; ok && (value != Value(dict) || attributes.Field(givenDict) != nil) {
				attributes.SetField(givenDict, value)
			}
		},
	}
}

// slot is one of __slots__, or a field of a native class.
type slot struct {
	owner *Class
	name  *Str
	// fallback is the value while it is unset; nil raises.
	fallback Value
}

// Fields defines writable attributes that are None until set. Go code reaches them by Attributes.Field.
func Fields(c *Class, names ...string) {
	for _, name := range names {
		c.Set(name, &slot{owner: c, name: NewStr(name), fallback: None})
	}
}

func (*slot) Type() *Type { return MemberDescriptorClass.AsType() }

func (s *slot) fields(instance Value) *Dict {
	attributes := AttributesOf(instance)
	if attributes == nil || !IsInstance(instance, s.owner) {
		panic(wrongReceiver(s.owner, s.name.text, instance))
	}
	return attributes.fieldDict()
}

func (s *slot) get(t *Thread, instance Value, _ *Class) Value {
	if instance == nil {
		return s
	}
	if value := s.fields(instance).Get(t, s.name); value != nil {
		return value
	}
	return requireAttr(s.fallback, instance, s.name.text)
}

func (s *slot) set(t *Thread, instance, value Value) {
	if value != nil {
		s.fields(instance).Set(t, s.name, value)
	} else if s.fields(instance).Delete(t, s.name) == nil && s.fallback == nil {
		panic(AttributeError.Errorf("%s", s.name.text))
	}
}

func init() {
	GetSetDescriptorClass.Define(func(c *Class) {
		defineGetAndSet(c)
		Getter(c, "__name__", func(_ *Thread, p *nativeProperty) Value { return NewStr(p.name) })
		Method(c, "__repr__()", func(_ *Thread, p *nativeProperty, _ []Value) Value {
			return NewStr(fmt.Sprintf("<attribute '%s' of '%s' objects>", p.name, p.owner.MessageName()))
		})
	})
	MemberDescriptorClass.Define(func(c *Class) {
		defineGetAndSet(c)
		Getter(c, "__name__", func(_ *Thread, s *slot) Value { return s.name })
		Method(c, "__repr__()", func(_ *Thread, s *slot, _ []Value) Value {
			return NewStr(fmt.Sprintf("<member '%s' of '%s' objects>", s.name.text, s.owner.MessageName()))
		})
	})
}
