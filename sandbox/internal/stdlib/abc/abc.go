// Package abc is Python's abc module, and the means to declare abstract classes in Go.
package abc

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Meta is ABCMeta.
var Meta = o.NewClass("abc.ABCMeta", o.TypeClass)

// ABC is abc.ABC.
var ABC = NewClass("abc.ABC")

var (
	abstractClassMethod  = o.NewClass("abc.abstractclassmethod", o.ClassMethodClass)
	abstractStaticMethod = o.NewClass("abc.abstractstaticmethod", o.StaticMethodClass)
	abstractProperty     = o.NewClass("abc.abstractproperty", o.PropertyClass)
)

// NewClass declares a native abstract class. Its definer must end with Finish if it has or inherits abstract methods.
func NewClass(name string, bases ...*o.Class) *o.Class {
	return o.NewClass(name, bases...).Plain().WithMeta(Meta)
}

// Abstract marks a native method as abstract.
func Abstract(method *o.Builtin) { method.Traits = map[string]o.Value{"__isabstractmethod__": o.True} }

// Finish ends a native class's definer. It lists the methods that are still abstract, own or inherited.
func Finish(c *o.Class, stillAbstract ...string) {
	names := &o.Set{IsFrozen: true}
	hasher := o.NewThread(nil, 1<<20)
	for _, name := range stillAbstract {
		names.Add(hasher, o.NewStr(name))
	}
	c.Set("__abstractmethods__", names)
	c.Set("__slots__", o.EmptyTuple)
}

func init() {
	o.RegisterModule("abc", load)
	Meta.Define(defineMeta)
	ABC.Define(func(c *o.Class) { Finish(c) })
	for _, class := range []*o.Class{abstractClassMethod, abstractStaticMethod, abstractProperty} {
		class.Define(func(c *o.Class) { c.Set("__isabstractmethod__", o.True) })
	}
}

func load(_ *o.Thread, m *o.Module) {
	m.Classes(Meta, ABC, abstractClassMethod, abstractStaticMethod, abstractProperty)
	m.Func("def abstractmethod(funcobj)", func(t *o.Thread, a []o.Value) o.Value {
		t.SetAttr(a[0], "__isabstractmethod__", o.True)
		return a[0]
	})
	m.Func("def update_abstractmethods(cls)", func(t *o.Thread, a []o.Value) o.Value {
		if class, ok := a[0].(*o.Class); ok {
			Update(t, class)
		}
		return a[0]
	})
	m.Func("get_cache_token()", func(t *o.Thread, _ []o.Value) o.Value { return o.Int(o.State[registry](t).token) })
}

// Update works out an abstract class's abstract methods again, after its members have changed.
func Update(t *o.Thread, class *o.Class) {
	if class.IsHeap() && o.IsInstance(class, Meta) {
		findAbstractMethods(t, class)
	}
}

func findAbstractMethods(t *o.Thread, class *o.Class) {
	names := &o.Set{IsFrozen: true}
	consider := func(name string, member o.Value) {
		if t.Tick(); member != nil && t.Truth(o.OrNone(t.LookupAttr(member, "__isabstractmethod__"))) {
			names.Add(t, o.NewStr(name))
		}
	}
	for _, name := range class.OwnNames() {
		consider(name, class.Own(name))
	}
	for _, base := range class.Bases {
		if inherited := base.Own("__abstractmethods__"); inherited != nil && base != o.TypeClass {
			for name := range t.Each(inherited) {
				consider(t.Str(name), t.LookupAttr(class, t.Str(name)))
			}
		}
	}
	class.Set("__abstractmethods__", names)
}

// NewHeapClass is ABCMeta.__new__, for a native metaclass that derives from Meta.
func NewHeapClass(t *o.Thread, meta *o.Class, args []o.Value, names []string) o.Value {
	made := t.Invoke(t.GetAttr(o.NewSuper(Meta, meta), "__new__"), meta, args, names)
	if class, ok := made.(*o.Class); ok && class.IsHeap() {
		findAbstractMethods(t, class)
		if class.Own("__subclasshook__") != nil {
			o.State[registry](t).entryFor(class)
		}
	}
	return made
}

// NewMetaConstructor defines the __new__ of a native metaclass. Unlike a Constructor's, its result is never wrapped.
func NewMetaConstructor(c *o.Class, run func(t *o.Thread, meta *o.Class, args []o.Value, names []string) o.Value) {
	c.Set("__new__", o.NewVariadicFunc("__new__", func(t *o.Thread, args []o.Value, names []string) o.Value {
		if len(args) > len(names) {
			if meta, ok := args[0].(*o.Class); ok && meta.IsSubclass(c) {
				return run(t, meta, args[1:], names)
			}
		}
		panic(o.TypeError.Errorf("%s.__new__(X): X is not a subtype of %s", c.Name, c.Name))
	}))
}

func defineMeta(c *o.Class) {
	NewMetaConstructor(c, NewHeapClass)
	o.Method(c, "def register(subclass)", func(t *o.Thread, self *o.Class, a []o.Value) o.Value {
		register(t, self, a[0])
		return a[0]
	})
	o.Method(c, "def __instancecheck__(instance)", func(t *o.Thread, self *o.Class, a []o.Value) o.Value {
		return o.Bool(IsInstance(t, a[0], self))
	})
	o.Method(c, "def __subclasscheck__(subclass)", func(t *o.Thread, self *o.Class, a []o.Value) o.Value {
		subclass, ok := a[0].(*o.Class)
		if !ok {
			panic(o.TypeError.Errorf("issubclass() arg 1 must be a class"))
		}
		return o.Bool(IsSubclass(t, subclass, self))
	})
}

// HasMethods is the test of a structural __subclasshook__: each name is defined, and not as None.
func HasMethods(class *o.Class, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return o.IsNone(class.Lookup(name)) })
}
