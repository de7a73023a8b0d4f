package object

// The classes of the decorators that make descriptors.
var (
	PropertyClass     = NewClass("property")
	ClassMethodClass  = NewClass("classmethod").WithDict()
	StaticMethodClass = NewClass("staticmethod").WithDict()
)

// property is Python's property. An accessor that is absent is None.
type property struct {
	getter, setter, deleter, doc, name Value
	isDocInherited                     bool
}

// NewProperty returns property(getter).
func NewProperty(getter Value) Value {
	return &property{getter: getter, setter: None, deleter: None, doc: None}
}

func (*property) Type() *Type { return PropertyClass.AsType() }

func (p *property) get(t *Thread, instance Value, _ *Class) Value {
	if instance == nil {
		return p
	}
	return t.Call(p.accessor(t, p.getter, "getter", instance), instance)
}

func (p *property) set(t *Thread, instance, value Value) {
	if value == nil {
		t.Call(p.accessor(t, p.deleter, "deleter", instance), instance)
	} else {
		t.Call(p.accessor(t, p.setter, "setter", instance), instance, value)
	}
}

func (p *property) accessor(t *Thread, function Value, role string, instance Value) Value {
	if !IsNone(function) {
		return function
	}
	if name := p.lookupName(t); name != nil {
		panic(AttributeError.Errorf("property %s of '%s' object has no %s", t.Repr(name), ClassOf(instance).QualName, role))
	}
	panic(AttributeError.Errorf("property of '%s' object has no %s", ClassOf(instance).QualName, role))
}

func (p *property) lookupName(t *Thread) Value {
	if p.name != nil || IsNone(p.getter) {
		return p.name
	}
	return t.LookupAttr(p.getter, "__name__")
}

func defineProperty(c *Class) {
	defineGetAndSet(c)
	VariadicConstructor(c, func(*Thread, *Class, []Value, []string) Value { return NewProperty(None) })
	Method(c, "__init__(fget=None, fset=None, fdel=None, doc=None)", func(t *Thread, self Value, a []Value) Value {
		p := receiver[*property](c, "__init__", self)
		*p = property{getter: a[0], setter: a[1], deleter: a[2], doc: a[3]}
		if IsNone(p.doc) && !IsNone(p.getter) {
			p.doc, p.isDocInherited = OrNone(t.LookupAttr(p.getter, "__doc__")), true
		}
		if class := ClassOf(self); class.hasDict {
			t.SetAttr(self, "__doc__", p.doc)
		}
		return None
	})
	for position, role := range []struct{ decorator, field string }{{"getter", "fget"}, {"setter", "fset"}, {"deleter", "fdel"}} {
		Getter(c, role.field, func(_ *Thread, p *property) Value { return [...]Value{p.getter, p.setter, p.deleter}[position] })
		Method(c, role.decorator+"(function, /)", func(t *Thread, self Value, a []Value) Value {
			p := receiver[*property](c, role.decorator, self)
			parts := []Value{p.getter, p.setter, p.deleter, p.doc}
			if parts[position] = a[0]; p.isDocInherited {
				parts[3] = None
			}
			result := t.Call(ClassOf(self), parts...)
			if changed, ok := As[*property](result); ok {
				changed.name = p.name
			}
			return result
		})
	}
	Method(c, "__set_name__(owner, name, /)", func(_ *Thread, p *property, a []Value) Value {
		p.name = a[1]
		return None
	})
	Property(c, "__name__", func(t *Thread, p *property) Value { return p.lookupName(t) },
		func(_ *Thread, p *property, v Value) { p.name = v })
	Property(c, "__doc__", func(_ *Thread, p *property) Value { return p.doc },
		func(_ *Thread, p *property, v Value) { p.doc = OrNone(v) })
	Getter(c, "__isabstractmethod__", func(t *Thread, p *property) Value {
		return Bool(t.isAbstract(p.getter) || t.isAbstract(p.setter) || t.isAbstract(p.deleter))
	})
}

func (t *Thread) isAbstract(function Value) bool {
	return t.Truth(OrNone(t.LookupAttr(function, "__isabstractmethod__")))
}

// MethodDecorator is a classmethod or a staticmethod.
type MethodDecorator struct {
	Attributes
	class    *Class
	Function Value
}

// NewClassMethod returns classmethod(function).
func NewClassMethod(function Value) Value {
	return &MethodDecorator{class: ClassMethodClass, Function: function}
}

// NewStaticMethod returns staticmethod(function).
func NewStaticMethod(function Value) Value {
	return &MethodDecorator{class: StaticMethodClass, Function: function}
}

func (m *MethodDecorator) Type() *Type { return m.class.AsType() }

func (m *MethodDecorator) get(_ *Thread, _ Value, owner *Class) Value {
	if m.class == StaticMethodClass {
		return m.Function
	}
	return &BoundMethod{Function: m.Function, Self: owner}
}

func defineMethodDecorator(c *Class) {
	defineGet(c)
	VariadicConstructor(c, func(*Thread, *Class, []Value, []string) Value {
		return &MethodDecorator{class: c, Function: None}
	})
	Method(c, "__init__(function, /)", func(t *Thread, self Value, a []Value) Value {
		receiver[*MethodDecorator](c, "__init__", self).Function = a[0]
		for _, name := range []string{"__module__", "__name__", "__qualname__", "__doc__"} {
			if value := t.LookupAttr(a[0], name); value != nil {
				t.SetAttr(self, name, value)
			}
		}
		return None
	})
	for _, name := range []string{"__func__", "__wrapped__"} {
		Getter(c, name, func(_ *Thread, m *MethodDecorator) Value { return m.Function })
	}
	Getter(c, "__isabstractmethod__", func(t *Thread, m *MethodDecorator) Value { return Bool(t.isAbstract(m.Function)) })
	Method(c, "__repr__()", func(t *Thread, m *MethodDecorator, _ []Value) Value {
		return NewStr("<" + c.Name + "(" + t.Repr(m.Function) + ")>")
	})
	DictAttribute(c)
	if c == StaticMethodClass {
		VariadicMethod(c, "__call__", func(t *Thread, m *MethodDecorator, args []Value, names []string) Value {
			return t.Invoke(m.Function, nil, args, names)
		})
	}
}

// DictAttribute defines __dict__ on a native class declared WithDict.
func DictAttribute(c *Class) { c.Set("__dict__", dictProperty(c)) }

func init() {
	PropertyClass.Define(defineProperty)
	ClassMethodClass.Define(defineMethodDecorator)
	StaticMethodClass.Define(defineMethodDecorator)
}
