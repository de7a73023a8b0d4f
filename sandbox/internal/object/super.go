package object

import "slices"

// SuperClass is super.
var SuperClass = NewClass("super").Final()

type super struct {
	after, owner *Class
	self         Value
}

func (*super) Type() *Type { return SuperClass.AsType() }

// NewSuper returns super(after, self).
func NewSuper(after *Class, self Value) Value {
	class, isClass := self.(*Class)
	switch {
	case isClass && class.IsSubclass(after):
		return &super{after: after, owner: class, self: self}
	case IsInstance(self, after):
		return &super{after: after, owner: ClassOf(self), self: self}
	}
	kind, name := "instance of", TypeName(self)
	if isClass {
		kind, name = "type", class.Name
	}
	panic(TypeError.Errorf("super(type, obj): obj (%s %s) is not an instance or subtype of type (%s).", kind, name, after.Name))
}

// implicitSuper is super() without arguments, which reads the calling frame.
func implicitSuper(f *Frame) Value {
	if f == nil || f.Code.Signature.Positional == 0 {
		panic(RuntimeError.Errorf("super(): no arguments"))
	}
	self := f.Local(0)
	if self == nil {
		panic(RuntimeError.Errorf("super(): arg[0] deleted"))
	}
	slot := slices.Index(f.Code.VM.Varnames, "__class__")
	if slot < 0 {
		panic(RuntimeError.Errorf("super(): __class__ cell not found"))
	}
	class, ok := f.Local(slot).(*Class)
	if !ok {
		panic(RuntimeError.Errorf("super(): empty __class__ cell"))
	}
	return NewSuper(class, self)
}

// member returns what the classes after s.after have under the name, or nil.
func (s *super) member(name string) Value {
	for _, class := range s.owner.MRO[slices.Index(s.owner.MRO, s.after)+1:] {
		if member := class.Own(name); member != nil {
			return member
		}
	}
	return nil
}

func (s *super) lookup(t *Thread, name string) Value {
	switch member := s.member(name); {
	case member == nil || name == "__class__":
		return requireAttr(t.GenericAttr(s, name), s, name)
	case s.self == Value(s.owner):
		return t.Bind(member, nil, s.owner)
	default:
		return t.Bind(member, s.self, s.owner)
	}
}

func init() {
	SuperClass.Define(func(c *Class) {
		Constructor(c, "super(type=?, object=?, /)", func(t *Thread, _ *Class, a []Value) Value {
			if a[0] == nil {
				return implicitSuper(t.Frame)
			}
			after, ok := a[0].(*Class)
			if !ok {
				panic(TypeError.Errorf("super() argument 1 must be a type, not %s", TypeName(a[0])))
			}
			if a[1] == nil {
				panic(Unsupported("super() with one argument"))
			}
			return NewSuper(after, a[1])
		})
		Method(c, "__getattribute__(name, /)", func(t *Thread, s *super, a []Value) Value {
			return s.lookup(t, attributeName(a[0]))
		})
		Method(c, "__repr__()", func(_ *Thread, s *super, _ []Value) Value {
			return NewStr("<super: <class '" + s.after.Name + "'>, <" + s.owner.Name + " object>>")
		})
		Getter(c, "__thisclass__", func(_ *Thread, s *super) Value { return s.after })
		Getter(c, "__self__", func(_ *Thread, s *super) Value { return s.self })
		Getter(c, "__self_class__", func(_ *Thread, s *super) Value { return s.owner })
	})
}
