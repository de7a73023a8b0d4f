package object

import (
	"maps"
	"slices"
	"strings"
	"weak"
)

// BuildClass does what a class statement does. body fills the namespace; keywords may be nil.
func (t *Thread) BuildClass(name string, declared []Value, keywords *Dict, body func(namespace Value)) Value {
	bases, isResolved := t.ResolveBases(declared)
	meta := Value(TypeClass)
	if len(bases) > 0 {
		meta = ClassOf(bases[0])
	}
	if keywords != nil {
		if explicit := keywords.Delete(t, NewStr("metaclass")); explicit != nil {
			meta = explicit
		}
	}
	if class, ok := meta.(*Class); ok {
		meta = MostDerivedMeta(class, bases)
	}
	header := []Value{NewStr(name), NewTuple(bases...)}
	namespace := Value(NewDict())
	if prepare := t.LookupAttr(meta, "__prepare__"); prepare != nil {
		namespace = t.CallWith(prepare, header, keywords)
		if ClassOf(namespace).Lookup("__getitem__") == nil {
			panic(TypeError.Errorf("%s.__prepare__() must return a mapping, not %s", t.nameOf(meta), TypeName(namespace)))
		}
	}
	body(namespace)
	if isResolved {
		t.SetItem(namespace, NewStr("__orig_bases__"), NewTuple(declared...))
	}
	return t.CallWith(meta, append(header, namespace), keywords)
}

func (t *Thread) nameOf(meta Value) string {
	if class, ok := meta.(*Class); ok {
		return class.Name
	}
	return "<metaclass>"
}

// ResolveBases replaces each base that is no class by its __mro_entries__, and reports whether any had them.
func (t *Thread) ResolveBases(declared []Value) (bases []Value, isResolved bool) {
	for _, base := range declared {
		var resolve Value
		if _, isClass := base.(*Class); !isClass {
			resolve = t.LookupAttr(base, "__mro_entries__")
		}
		if resolve == nil {
			bases = append(bases, base)
			continue
		}
		entries, ok := As[*Tuple](t.Call(resolve, NewTuple(declared...)))
		if !ok {
			panic(TypeError.Errorf("__mro_entries__ must return a tuple"))
		}
		bases, isResolved = append(bases, entries.Items...), true
	}
	return bases, isResolved
}

// MostDerivedMeta returns the metaclass that a class with these bases gets.
func MostDerivedMeta(meta *Class, bases []Value) *Class {
	for _, base := range bases {
		switch other := ClassOf(base); {
		case meta.IsSubclass(other):
		case other.IsSubclass(meta):
			meta = other
		default:
			panic(TypeError.Errorf("metaclass conflict: the metaclass of a derived class must be a " +
				"(non-strict) subclass of the metaclasses of all its bases"))
		}
	}
	return meta
}

// NewHeapClass is type.__new__(meta, name, bases, namespace, **keywords). keywords may be nil.
func (t *Thread) NewHeapClass(meta *Class, name string, bases []Value, namespace, keywords *Dict) *Class {
	c := &Class{Name: name, QualName: name, meta: MostDerivedMeta(meta, bases), isHeap: true, isPlain: t.IsPlain}
	c.isReady.Store(true)
	t.inherit(c, bases)
	var cell *Cell
	for key, member := range namespace.All() {
		text, ok := As[*Str](key)
		if !ok {
			panic(Unsupported("a class attribute whose name is not a string"))
		}
		switch name := text.String(); name {
		case "__qualname__":
			c.QualName = stringMember("type __qualname__ must be a str, not %s", member)
		case "__classcell__":
			if cell, ok = member.(*Cell); !ok {
				panic(TypeError.Errorf("__classcell__ must be a nonlocal cell, not %s", t.Repr(ClassOf(member))))
			}
		default:
			c.Set(name, implicitlyWrapped(name, member))
		}
	}
	t.addImplicitMembers(c)
	if cell != nil {
		cell.Value = c
	}
	c.self = weak.Make(c)
	c.joinAncestors(nil)
	t.heapClasses = withClass(t.heapClasses, c)
	t.announce(c, keywords)
	return c
}

func stringMember(complaint string, member Value) string {
	text, ok := As[*Str](member)
	if !ok {
		panic(TypeError.Errorf(complaint, TypeName(member)))
	}
	return text.String()
}

func (t *Thread) inherit(c *Class, bases []Value) {
	c.layout = ObjectClass
	ancestors := len(bases)
	for _, value := range bases {
		t.Tick()
		base, ok := value.(*Class)
		switch {
		case !ok:
			panic(TypeError.Errorf("bases must be types"))
		case base.isFinal:
			panic(TypeError.Errorf("type '%s' is not an acceptable base type", base.MessageName()))
		case slices.Contains(c.Bases, base):
			panic(TypeError.Errorf("duplicate base class %s", base.Name))
		case base.layout.IsSubclass(c.layout):
			c.layout = base.layout
		case !c.layout.IsSubclass(base.layout):
			panic(TypeError.Errorf("multiple bases have instance lay-out conflict"))
		}
		c.Bases, c.hasDict = append(c.Bases, base), c.hasDict || base.hasDict
		// Merging the orders can't be interrupted, so their size is bounded.
		if ancestors += len(base.MRO); ancestors > 10*MaxDepth {
			panic(RecursionError.Errorf("maximum recursion depth exceeded: the class has too many ancestors"))
		}
	}
	if len(bases) == 0 {
		c.Bases = []*Class{ObjectClass}
	}
	if c.MRO = linearize(c); c.MRO == nil {
		_, stuck := mergeOrders(c)
		var names []string
		for _, class := range stuck {
			names = append(names, class.Name)
		}
		panic(TypeError.Errorf("Cannot create a consistent method resolution order (MRO) for bases %s", strings.Join(names, ", ")))
	}
	if !ClassOf(c).Inherits("mro", TypeClass) {
		panic(Unsupported("a metaclass that overrides mro()"))
	}
}

func implicitlyWrapped(name string, member Value) Value {
	if _, isFunction := member.(*Function); isFunction {
		switch name {
		case "__new__":
			return NewStaticMethod(member)
		case "__init_subclass__", "__class_getitem__":
			return NewClassMethod(member)
		}
	}
	return member
}

func (t *Thread) addImplicitMembers(c *Class) {
	if c.Own("__module__") == nil && t.Frame != nil {
		if module := t.Frame.Code.Globals.GetString("__name__"); module != nil {
			c.Set("__module__", module)
		}
	}
	hadDict := c.hasDict
	if slots := c.Own("__slots__"); slots != nil {
		t.addSlots(c, slots)
	} else {
		c.hasDict = true
	}
	if c.hasDict && !hadDict && c.layout != TypeClass && c.Own("__dict__") == nil {
		c.Set("__dict__", dictProperty(c))
	}
	if c.Own("__slots__") == nil && !c.hasItemsInline() && c.layout != TypeClass && c.Lookup("__weakref__") == nil {
		allowWeakReferences(c)
	}
	if c.Own("__doc__") == nil {
		c.Set("__doc__", None)
	}
	if c.Own("__eq__") != nil && c.Own("__hash__") == nil {
		c.Set("__hash__", None)
	}
	if c.Own("__del__") != nil && t.Frame != nil && t.Frame.Code.Source.Origin == FromUser {
		t.Env.Warn(c.Name + ".__del__ is never called in this sandbox; use a with statement or call a method")
	}
}

// hasItemsInline is true where CPython has no room for slots.
func (c *Class) hasItemsInline() bool {
	return c.layout == TupleClass || c.layout == IntClass || c.layout == BytesClass
}

func allowWeakReferences(c *Class) {
	Getter(c, "__weakref__", func(*Thread, Value) Value { return None })
}

func (t *Thread) addSlots(c *Class, declared Value) {
	names := []Value{declared}
	if _, isOne := As[*Str](declared); !isOne {
		names = t.Collect(declared)
	}
	if len(names) > 0 && c.hasItemsInline() {
		panic(TypeError.Errorf("nonempty __slots__ not supported for subtype of '%s'", c.layout.Name))
	}
	var slots []string
	for _, value := range names {
		switch name := stringMember("__slots__ items must be strings, not '%s'", value); {
		case name == "__dict__":
			c.hasDict = true
		case name == "__weakref__":
			allowWeakReferences(c)
		case strings.HasPrefix(name, "__") && !strings.HasSuffix(name, "__"):
			slots = append(slots, "_"+strings.TrimLeft(c.Name, "_")+name)
		default:
			slots = append(slots, name)
		}
	}
	slices.Sort(slots)
	for _, name := range slices.Compact(slots) {
		if c.Own(name) != nil {
			panic(ValueError.Errorf("'%s' in __slots__ conflicts with class variable", name))
		}
		c.Set(name, &slot{owner: c, name: NewStr(name)})
	}
}

// announce tells the new class's members their names, and its parent of its existence.
func (t *Thread) announce(c *Class, keywords *Dict) {
	// A hook may change the class, and the others are called all the same.
	names, members := c.OwnNames(), maps.Clone(c.members)
	for _, name := range names {
		member := members[name]
		if ClassOf(member).Lookup("__set_name__") == nil {
			continue
		}
		if failure := t.Try(func() { t.CallSpecial(member, "__set_name__", c, NewStr(name)) }); failure != nil {
			failure.AddNote(t, "Error calling __set_name__ on '"+TypeName(member)+"' instance '"+name+"' in '"+c.Name+"'")
			panic(failure.Again())
		}
	}
	t.CallWith(t.GetAttr(NewSuper(c, c), "__init_subclass__"), nil, keywords)
}
