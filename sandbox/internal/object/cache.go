package object

// GlobalCache reads and writes one global variable for compiled code. It remembers where the value
// is, for as long as the globals keep their keys.
type GlobalCache struct {
	// place is the value in the globals' entry, or builtin. It is valid while version is the table's.
	place   *Value
	table   *table
	version uint32
	builtin Value
	globals *Dict
	name    *Str
}

// NewGlobalCache returns the cache for a name.
func NewGlobalCache(globals *Dict, name *Str) *GlobalCache {
	table := globals.storage()
	return &GlobalCache{globals: globals, table: table, version: table.version - 1, name: name}
}

// Get returns the variable, or the builtin of its name, or raises NameError.
func (g *GlobalCache) Get(t *Thread) Value {
	if g.version == g.table.version {
		return *g.place
	}
	return g.find(t)
}

func (g *GlobalCache) find(t *Thread) Value {
	if i := g.table.findText(g.name.text, g.name.Hash()); i >= 0 {
		g.place, g.version, g.builtin = &g.table.entries[i].value, g.table.version, nil
		return *g.place
	}
	builtin, isStable := t.Env.Builtin(g.name.text, g.globals)
	if builtin == nil {
		panic(UndefinedName(g.name.text))
	}
	if isStable {
		g.place, g.version, g.builtin = &g.builtin, g.table.version, builtin
	}
	return builtin
}

// UndefinedName is the NameError for a name.
func UndefinedName(name string) *Exception {
	e := NameError.Errorf("name '%s' is not defined", name)
	e.SetField("name", NewStr(name))
	return e
}

// Set sets the variable.
func (g *GlobalCache) Set(t *Thread, v Value) {
	if g.version == g.table.version && g.builtin == nil {
		*g.place = v
		return
	}
	g.globals.Set(t, g.name, v)
	g.find(t)
}

// Delete removes the variable, or raises NameError.
func (g *GlobalCache) Delete(t *Thread) {
	if g.globals.Delete(t, g.name) == nil {
		panic(UndefinedName(g.name.text))
	}
}

// AttributeCache reads or writes one attribute at one place in compiled code. It remembers what
// the last class seen there has under the name.
type AttributeCache struct {
	Name    *Str
	class   *Class
	version uint32
	access  access
	// member is what the class has under the name, or nil.
	member Value
	// position is where the last instance's dict had the name.
	position int
}

type access uint8

const (
	// generalAccess is for hooks and descriptors that need the whole protocol.
	generalAccess access = iota
	// ownAccess is for an attribute in the object's dict, with perhaps a plain value in its class.
	ownAccess
	// methodAccess is for a function in the class, unless the object's dict hides it.
	methodAccess
	// descriptorAccess is for a native data descriptor.
	descriptorAccess
)

func (c *AttributeCache) isCurrent(class *Class) bool {
	return class == c.class && class.version == c.version
}

func (c *AttributeCache) learn(class *Class, hook string) {
	c.class, c.version, c.member, c.access = class, class.version, class.Lookup(c.Name.text), generalAccess
	_, isNativeData := c.member.(nativeDataDescriptor)
	switch {
	case ownerOf(class.Lookup(hook)) != ObjectClass:
	case isNativeData && class.Lookup("__getattr__") == nil:
		c.access = descriptorAccess
	case takesSelf(c.member):
		c.access = methodAccess
	case c.member == nil || !ClassOf(c.member).isHeap && !isDescriptor(c.member) && !isDataDescriptor(c.member):
		c.access = ownAccess
	}
}

// own returns the entry for the name in an object's dict, or nil.
func (c *AttributeCache) own(v Value) *entry {
	var dict *Dict
	if instance, ok := v.(*Instance); ok {
		dict = instance.dict
	} else if attributes := AttributesOf(v); attributes != nil {
		dict = attributes.dict
	}
	if dict == nil {
		return nil
	}
	tb := dict.storage()
	if c.position < len(tb.entries) {
		if e := &tb.entries[c.position]; wordsOf(e.key) == wordsOf(c.Name) {
			return e
		}
	}
	i := tb.findText(c.Name.text, c.Name.Hash())
	if i < 0 {
		return nil
	}
	c.position = i
	return &tb.entries[i]
}

// Get is v.name.
func (c *AttributeCache) Get(t *Thread, v Value) Value {
	found, self := c.Method(t, v)
	if self != nil {
		return &BoundMethod{Function: found, Self: self}
	}
	return found
}

// Method is Get for a call: a method comes unbound, with the self to pass first. Otherwise self is nil.
func (c *AttributeCache) Method(t *Thread, v Value) (found, self Value) {
	class := ClassOf(v)
	if !c.isCurrent(class) {
		c.learn(class, "__getattribute__")
	}
	switch c.access {
	case descriptorAccess:
		return c.member.(nativeDataDescriptor).get(t, v, class), nil
	case methodAccess, ownAccess:
		if class.hasDict {
			if e := c.own(v); e != nil {
				return e.value, nil
			}
		}
		if c.access == methodAccess {
			return c.member, v
		}
		if c.member != nil {
			return c.member, nil
		}
	}
	return t.GetAttr(v, c.Name.text), nil
}

// Set is v.name = value. One cache serves either reads or writes.
func (c *AttributeCache) Set(t *Thread, v, value Value) {
	class := ClassOf(v)
	if !c.isCurrent(class) {
		c.learn(class, "__setattr__")
	}
	instance, ok := v.(*Instance)
	switch {
	case c.access == descriptorAccess:
		c.member.(nativeDataDescriptor).set(t, v, value)
	case c.access != ownAccess || !ok || !class.hasDict || !class.isHeap:
		t.SetAttr(v, c.Name.text, value)
	default:
		if e := c.own(v); e != nil {
			e.value = value
			return
		}
		if instance.dict == nil {
			instance.dict = NewDictSized(max(class.attributeCount, 1))
		}
		tb := instance.dict.storage()
		tb.add(c.Name, value, c.Name.Hash())
		class.attributeCount = min(max(class.attributeCount, int(tb.length)), 2*longestScan)
	}
}
