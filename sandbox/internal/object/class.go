package object

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"weak"
)

// Class is a Python class. A native class, from NewClass, is shared by all interpreters and
// immutable to them. A heap class, from a class statement or NewHeapClass, belongs to one.
type Class struct {
	vmType Type // must stay first: ClassOf converts its address

	Name, QualName string
	Bases, MRO     []*Class
	meta           *Class
	module         string // of a native class
	// layout is the native class whose values this class's instances hold.
	layout *Class

	members map[string]Value
	order   []string
	// inherited caches Lookup. For a native class it is complete, and never changes once ready.
	inherited memberCache
	// version changes whenever Lookup might give another answer.
	version     uint32
	descendants []weak.Pointer[Class]
	self        weak.Pointer[Class]

	isHeap, isPlain, isFinal, isSequence, isNotIterable, hasDict, hasDictItems bool
	// attributeCount is the most attributes that an instance has had, to size the next one's dict.
	attributeCount int
	// serial is 0 until a heap class's id is asked for.
	serial int64

	constructing construction
	shortcut     Shortcut

	definers []func(*Class)
	define   sync.Once
	isReady  atomic.Bool

	// Extra is for the native metaclass or factory that made a heap class.
	Extra Value
}

// The roots of the class system.
var (
	ObjectClass = newRootClass()
	TypeClass   = NewClass("type")
)

func newRootClass() *Class {
	c := &Class{Name: "object", QualName: "object", module: "builtins"}
	c.MRO, c.layout = []*Class{c}, c
	return c
}

// NewClass declares a native class, named with its module as in "collections.deque".
// It is cheap enough for a package variable: its members come later, from Define.
func NewClass(name string, bases ...*Class) *Class {
	c := &Class{Name: name, module: "builtins", Bases: bases}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		c.module, c.Name = name[:dot], name[dot+1:]
	}
	c.QualName = c.Name
	if len(bases) == 0 {
		c.Bases = []*Class{ObjectClass}
	}
	c.MRO = linearize(c)
	base := c.Bases[0]
	c.meta, c.layout, c.hasDict = base.meta, base.layout, base.hasDict
	if base == ObjectClass {
		c.layout = c
	}
	return c
}

// Final forbids subclasses.
func (c *Class) Final() *Class { c.isFinal = true; return c }

// Sequence makes the class's + and * the last resort, after the other operand's, as for list.
func (c *Class) Sequence() *Class { c.isSequence = true; return c }

// NotIterable keeps a class with __getitem__ from being walked by index.
func (c *Class) NotIterable() *Class { c.isNotIterable = true; return c }

// WithDict lets instances take any attribute. They must be Instances, or embed Attributes.
func (c *Class) WithDict() *Class { c.hasDict = true; return c }

// WithDictItems marks a native subclass of dict that leaves subscripts, len and "in" as they are, for a fast path.
func (c *Class) WithDictItems() *Class { c.hasDictItems = true; return c }

// Plain marks a class whose instances are Instances with no payload, so it mixes with any other base.
func (c *Class) Plain() *Class { c.layout = ObjectClass; return c }

// WithMeta sets the metaclass.
func (c *Class) WithMeta(meta *Class) *Class { c.meta = meta; return c }

// Define adds a function that sets a native class's members. Call it from init: it runs once,
// on first use, and must not look anything up on that class.
func (c *Class) Define(definer func(*Class)) { c.definers = append(c.definers, definer) }

// AsType is what the Type method of the class's instances returns.
func (c *Class) AsType() *Type { return &c.vmType }

func (c *Class) Type() *Type {
	if c.meta == nil {
		return TypeClass.AsType()
	}
	return c.meta.AsType()
}

// IsHeap reports whether the class belongs to one interpreter, and so may be changed.
func (c *Class) IsHeap() bool { return c.isHeap }

// writtenInPython lists the modules whose classes CPython's messages name without the module.
var writtenInPython = []string{
	"builtins", "abc", "argparse", "ast", "asyncio", "calendar", "collections.abc", "configparser", "contextlib", "csv",
	"dataclasses", "difflib", "enum", "fractions", "graphlib", "ipaddress", "json", "logging", "numbers", "pathlib",
	"pprint", "random", "shlex", "statistics", "string", "textwrap", "tomllib", "traceback", "typing", "urllib",
	"uuid", "warnings",
}

// MessageName names the class as error messages do.
func (c *Class) MessageName() string {
	if c.isHeap || c.isWrittenInPython() {
		return c.Name
	}
	return c.module + "." + c.Name
}

func (c *Class) isWrittenInPython() bool {
	top, _, _ := strings.Cut(c.module, ".")
	return slices.Contains(writtenInPython, c.module) || slices.Contains(writtenInPython, top) ||
		c.module == "collections" && c.Name != "deque" && c.Name != "defaultdict" && c.Name != "OrderedDict"
}

// ModuleName is __module__.
func (c *Class) ModuleName() string {
	if name, ok := As[*Str](c.Own("__module__")); ok && c.isHeap {
		return name.String()
	}
	return c.module
}

// FullName is the qualified name with its module, unless that is builtins.
func (c *Class) FullName() string {
	if module := c.ModuleName(); module != "builtins" && module != "" {
		return module + "." + c.QualName
	}
	return c.QualName
}

// IsSubclass goes by the MRO alone; Thread.IsSubclass also asks the metaclass.
func (c *Class) IsSubclass(base *Class) bool { return c == base || slices.Contains(c.MRO, base) }

// IsInstance goes by the MRO alone; Thread.IsInstance also asks the metaclass.
func IsInstance(v Value, class *Class) bool { return ClassOf(v).IsSubclass(class) }

// Lookup finds a member along the MRO, without binding it. It returns nil if there is none.
func (c *Class) Lookup(name string) Value {
	if !c.isHeap {
		c.makeReady()
		return c.inherited.slot(name).member
	}
	if c.isPlain {
		return c.find(name)
	}
	if slot := c.inherited.slot(name); slot.isCurrent {
		return slot.member
	}
	// Names that a snippet computes would otherwise grow the cache without end.
	if c.inherited.count > 1024 {
		c.inherited = memberCache{}
	}
	member := c.find(name)
	c.inherited.set(name, member)
	return member
}

func (c *Class) find(name string) Value {
	for _, base := range c.MRO {
		if member := base.Own(name); member != nil {
			return member
		}
	}
	return nil
}

// construction caches the two lookups that every call of a class needs, and the one that isinstance does.
type construction struct {
	create, initialize Value
	version            uint32
	// mayClaimClass means that __class__ is overridden, as a proxy's is.
	mayClaimClass bool
}

func (c *Class) construction() *construction {
	if c.makeReady(); c.constructing.version != c.version || c.constructing.create == nil || c.isPlain {
		c.constructing = construction{
			c.Lookup("__new__"), c.Lookup("__init__"), c.version,
			!c.Inherits("__class__", ObjectClass) || !c.Inherits(readHook, ObjectClass) && ownerOf(c.Lookup(readHook)) == nil,
		}
	}
	return &c.constructing
}

// Own returns a member that the class itself defines, or nil.
func (c *Class) Own(name string) Value {
	c.makeReady()
	return c.members[name]
}

// OwnNames lists the class's own members in order of definition.
func (c *Class) OwnNames() []string {
	c.makeReady()
	return slices.Clone(c.order)
}

// Inherits reports whether the class gets the member from base, rather than overriding it.
func (c *Class) Inherits(name string, base *Class) bool { return Is(c.Lookup(name), base.Lookup(name)) }

func (c *Class) makeReady() {
	if !c.isReady.Load() {
		c.define.Do(c.runDefiners)
	}
}

func (c *Class) runDefiners() {
	for _, definer := range c.definers {
		definer(c)
	}
	if c.members["__eq__"] != nil && c.members["__hash__"] == nil {
		c.Set("__hash__", None)
	}
	for _, base := range c.Bases {
		base.makeReady()
	}
	c.inherited.resize(len(c.members) + len(ObjectClass.members))
	for _, base := range slices.Backward(c.MRO) {
		for name, member := range base.members {
			c.inherited.set(name, member)
		}
	}
	c.constructing = construction{c.inherited.slot("__new__").member, c.inherited.slot("__init__").member, c.version, false}
	readyClasses.Lock()
	readyClasses.all = append(readyClasses.all, c)
	readyClasses.Unlock()
	c.isReady.Store(true)
}

// Set sets a member, past the metaclass. On a native class only a definer may, with an immutable value.
func (c *Class) Set(name string, member Value) {
	if c.members == nil {
		c.members = map[string]Value{}
	}
	if c.members[name] == nil {
		c.order = append(c.order, name)
	}
	c.members[name] = member
	c.invalidate(name)
}

// Delete removes a member of a heap class, and reports whether it was there.
func (c *Class) Delete(name string) bool {
	if c.members[name] == nil {
		return false
	}
	delete(c.members, name)
	c.order = slices.DeleteFunc(c.order, func(own string) bool { return own == name })
	c.invalidate(name)
	return true
}

func (c *Class) invalidate(name string) {
	if !c.isHeap {
		return
	}
	c.forget(name)
	for descendant := range living(c.descendants) {
		descendant.forget(name)
	}
}

func (c *Class) forget(name string) {
	c.version++
	c.inherited.forget(name)
}

// linearize returns the C3 order of c's ancestors, or nil if there is none.
func linearize(c *Class) []*Class {
	if len(c.Bases) == 1 {
		return append([]*Class{c}, c.Bases[0].MRO...)
	}
	order, stuck := mergeOrders(c)
	if stuck != nil {
		return nil
	}
	return order
}

// mergeOrders also returns the classes that could not be placed.
func mergeOrders(c *Class) (order, stuck []*Class) {
	var lists [][]*Class
	inTails := map[*Class]int{}
	for _, base := range c.Bases {
		lists = append(lists, base.MRO)
	}
	lists = append(lists, c.Bases)
	for _, list := range lists {
		for _, class := range list[1:] {
			inTails[class]++
		}
	}
	order = []*Class{c}
	for len(lists) > 0 {
		free := slices.IndexFunc(lists, func(list []*Class) bool { return inTails[list[0]] == 0 })
		if free < 0 {
			for _, list := range lists {
				if !slices.Contains(stuck, list[0]) {
					stuck = append(stuck, list[0])
				}
			}
			return order, stuck
		}
		next := lists[free][0]
		order = append(order, next)
		for i, list := range lists {
			if list[0] == next {
				if lists[i] = list[1:]; len(list) > 1 {
					inTails[list[1]]--
				}
			}
		}
		lists = slices.DeleteFunc(lists, func(list []*Class) bool { return len(list) == 0 })
	}
	return order, nil
}
