package object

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
	// classAccess is for an attribute of a class whose metaclass has no say in it.
	classAccess
	superAccess
	// slotAccess is for one of __slots__.
	slotAccess
)

const readHook = "__getattribute__"

func (c *AttributeCache) isCurrent(class *Class) bool {
	return class == c.class && class.version == c.version
}

func (c *AttributeCache) learn(t *Thread, class *Class, hook string) {
	if t.IsPlain {
		return
	}
	c.class, c.version, c.member, c.access = class, class.version, class.Lookup(c.Name.text), generalAccess
	_, isNativeData := c.member.(nativeDataDescriptor)
	switch {
	case class == SuperClass && hook == readHook:
		c.access = superAccess
	case ownerOf(class.Lookup(hook)) == TypeClass && c.member == nil && hook == readHook:
		c.access = classAccess
	case ownerOf(class.Lookup(hook)) != ObjectClass:
	case isNativeData && class.Lookup("__getattr__") == nil:
		c.access = descriptorAccess
		if field, ok := c.member.(*slot); ok && class.IsSubclass(field.owner) {
			c.access = slotAccess
		}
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
	return c.entryIn(dict, c.Name)
}

// field is own for one of __slots__.
func (c *AttributeCache) field(v Value) *entry {
	if instance, ok := v.(*Instance); ok {
		return c.entryIn(instance.fields, c.member.(*slot).name)
	}
	return nil
}

func (c *AttributeCache) entryIn(dict *Dict, name *Str) *entry {
	if dict == nil {
		return nil
	}
	tb := dict.storage()
	if c.position < len(tb.entries) {
		if e := &tb.entries[c.position]; wordsOf(e.key) == wordsOf(name) || e.hash == name.Hash() && isText(e.key, name.text) {
			return e
		}
	}
	i := tb.findText(name.text, name.Hash())
	if i < 0 {
		return nil
	}
	c.position = i
	return &tb.entries[i]
}

// sameAsLast returns the entry for the name, if v is an instance that has it just where the last one had.
func (c *AttributeCache) sameAsLast(v Value) *entry {
	instance, ok := v.(*Instance)
	if !ok || c.access != ownAccess || !c.isCurrent(instance.class) || !c.class.hasDict || instance.dict == nil {
		return nil
	}
	if entries := instance.dict.entries; uint(c.position) < uint(len(entries)) && wordsOf(entries[c.position].key) == wordsOf(c.Name) {
		return &entries[c.position]
	}
	return nil
}

// Get is v.name.
func (c *AttributeCache) Get(t *Thread, v Value) Value {
	if e := c.sameAsLast(v); e != nil {
		return e.value
	}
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
		c.learn(t, class, readHook)
	}
	if c.access == methodAccess && !class.hasDict {
		return c.member, v
	}
	switch c.access {
	case slotAccess:
		if e := c.field(v); e != nil {
			return e.value, nil
		}
		fallthrough
	case descriptorAccess:
		return c.member.(nativeDataDescriptor).get(t, v, class), nil
	case superAccess:
		if s := v.(*super); s.self != Value(s.owner) {
			if member := s.member(c.Name.text); takesSelf(member) {
				return member, s.self
			}
		}
	case classAccess:
		if owner, ok := v.(*Class); ok {
			if found, self = classMember(owner, c.Name.text); found != nil {
				return found, self
			}
		}
	case methodAccess, ownAccess:
		if class.hasDict {
			if e := c.own(v); e != nil {
				return e.value, nil
			}
		}
		if c.access == methodAccess {
			return c.member, v
		}
		if own := packedAttr(v, c.Name.text); own != nil {
			return own, nil
		}
		if c.member != nil {
			return c.member, nil
		}
	}
	return t.GetAttr(v, c.Name.text), nil
}

// classMember is Method for the members that a class hands out without running any Python, or else nil.
func classMember(owner *Class, name string) (found, self Value) {
	switch member := owner.Lookup(name).(type) {
	case *MethodDecorator:
		if member.class == ClassMethodClass {
			return member.Function, owner
		}
		return member.Function, nil
	case *Function, Int, Float, Bool, *Str, *Tuple, *List, *Dict, *Set:
		return member, nil
	}
	return nil, nil
}

// Set is v.name = value. One cache serves either reads or writes.
func (c *AttributeCache) Set(t *Thread, v, value Value) {
	class := ClassOf(v)
	if !c.isCurrent(class) {
		c.learn(t, class, "__setattr__")
	}
	instance, ok := v.(*Instance)
	switch {
	case c.access == slotAccess && ok:
		if e := c.field(v); e != nil {
			e.value = value
		} else {
			name := c.member.(*slot).name
			instance.fieldDict().add(name, value, name.Hash())
		}
	case c.access == descriptorAccess || c.access == slotAccess:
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
