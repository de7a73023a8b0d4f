package object

import "slices"

// Attributes holds an object's own attributes. A native type embeds it to have a __dict__ or fields.
type Attributes struct {
	dict *Dict
	// fields holds __slots__ and the fields of native classes, which __dict__ doesn't show.
	fields *Dict
	// serial is 0 until the object's id is asked for.
	serial int64
}

func (a *Attributes) attributes() *Attributes { return a }

// Dict returns the __dict__.
func (a *Attributes) Dict() *Dict {
	if a.dict == nil {
		a.dict = NewDict()
	}
	return a.dict
}

// Field returns a slot or a native class's field, or nil.
func (a *Attributes) Field(name string) Value {
	if a.fields == nil {
		return nil
	}
	return a.fields.GetString(name)
}

// SetField sets a slot or a native class's field.
func (a *Attributes) SetField(name string, v Value) { a.fieldDict().SetString(name, v) }

// FieldNames lists the slots and fields that are set.
func (a *Attributes) FieldNames() []string {
	if a.fields == nil {
		return nil
	}
	return slices.DeleteFunc(a.fields.StringKeys(), func(name string) bool { return name == givenDict })
}

func (a *Attributes) fieldDict() *Dict {
	if a.fields == nil {
		a.fields = newSmallDict()
	}
	return a.fields
}

// AttributesOf returns v's own attributes, or nil if its type has no place for any.
func AttributesOf(v Value) *Attributes {
	if holder, ok := v.(interface{ attributes() *Attributes }); ok {
		return holder.attributes()
	}
	return nil
}

func attributeName(v Value) string { return stringMember("attribute name must be string, not '%s'", v) }

func requireAttr(found, v Value, name string) Value {
	if found == nil {
		panic(missingAttr(v, name))
	}
	return found
}

func missingAttr(v Value, name string) *Exception {
	var e *Exception
	switch v := v.(type) {
	case *Class:
		e = AttributeError.Errorf("type object '%s' has no attribute '%s'", v.MessageName(), name)
	case *Module:
		e = v.missing(name)
	default:
		e = AttributeError.Errorf("'%s' object has no attribute '%s'", TypeName(v), name)
	}
	e.SetField("name", NewStr(name))
	e.SetField("obj", v)
	return e
}

// GetAttr is v.name.
func (t *Thread) GetAttr(v Value, name string) Value {
	return requireAttr(t.findAttr(v, name), v, name)
}

// LookupAttr is getattr with a default of nil.
func (t *Thread) LookupAttr(v Value, name string) (found Value) {
	t.Catch(AttributeError, func() { found = t.findAttr(v, name) })
	return found
}

// findAttr returns nil for a plain miss, and raises what a hook or a property raises.
func (t *Thread) findAttr(v Value, name string) (found Value) {
	class := ClassOf(v)
	fallback := class.Lookup("__getattr__")
	if fallback == nil {
		return t.getAttribute(v, class, name)
	}
	t.Catch(AttributeError, func() { found = t.getAttribute(v, class, name) })
	if found == nil {
		found = t.InvokeMember(fallback, v, []Value{NewStr(name)}, nil)
	}
	return found
}

func (t *Thread) getAttribute(v Value, class *Class, name string) Value {
	hook := class.Lookup("__getattribute__")
	switch ownerOf(hook) {
	case ObjectClass:
		return t.defaultAttr(v, name)
	case TypeClass:
		if self, ok := v.(*Class); ok {
			return t.classAttr(self, name)
		}
	}
	return t.InvokeMember(hook, v, []Value{NewStr(name)}, nil)
}

// defaultAttr is GenericAttr, after which a module may still come up with the attribute.
func (t *Thread) defaultAttr(v Value, name string) Value {
	found := t.GenericAttr(v, name)
	if module, ok := v.(*Module); ok && found == nil {
		return module.fetch(t, name)
	}
	return found
}

// ownerOf returns the native class that defined a method, or nil.
func ownerOf(member Value) *Class {
	if native, ok := member.(*Builtin); ok {
		return native.owner
	}
	return nil
}

// GenericAttr is object.__getattribute__, with nil for a miss.
func (t *Thread) GenericAttr(v Value, name string) Value {
	class := ClassOf(v)
	member := class.Lookup(name)
	if member != nil && isDataDescriptor(member) && isDescriptor(member) {
		return t.Bind(member, v, class)
	}
	if attributes := AttributesOf(v); attributes != nil && attributes.dict != nil {
		if own := attributes.dict.GetString(name); own != nil {
			return own
		}
	}
	if own := packedAttr(v, name); own != nil {
		return own
	}
	if member == nil {
		return nil
	}
	return t.Bind(member, v, class)
}

func (t *Thread) classAttr(c *Class, name string) Value {
	meta := ClassOf(c)
	metaMember := meta.Lookup(name)
	if metaMember != nil && isDataDescriptor(metaMember) && isDescriptor(metaMember) {
		return t.Bind(metaMember, c, meta)
	}
	if member := c.Lookup(name); member != nil {
		return t.Bind(member, nil, c)
	}
	if metaMember == nil {
		return nil
	}
	return t.Bind(metaMember, c, meta)
}

// SetAttr is v.name = value, or del v.name when value is nil.
func (t *Thread) SetAttr(v Value, name string, value Value) {
	hookName := "__setattr__"
	if value == nil {
		hookName = "__delattr__"
	}
	switch hook := ClassOf(v).Lookup(hookName); {
	case ownerOf(hook) == ObjectClass:
		t.SetGenericAttr(v, name, value)
	case value == nil:
		t.InvokeMember(hook, v, []Value{NewStr(name)}, nil)
	default:
		t.InvokeMember(hook, v, []Value{NewStr(name), value}, nil)
	}
}

// SetGenericAttr is object.__setattr__, or object.__delattr__ when value is nil.
func (t *Thread) SetGenericAttr(v Value, name string, value Value) {
	class := ClassOf(v)
	if _, isClass := v.(*Class); isClass {
		panic(TypeError.Errorf("can't apply this __setattr__ to %s object", class.Name))
	}
	member := class.Lookup(name)
	if member != nil && isDataDescriptor(member) {
		t.setThrough(member, v, value)
		return
	}
	attributes := AttributesOf(v)
	switch {
	case (attributes == nil || !class.hasDict) && member != nil:
		panic(AttributeError.Errorf("'%s' object attribute '%s' is read-only", class.MessageName(), name))
	case attributes == nil || !class.hasDict:
		panic(AttributeError.Errorf("'%s' object has no attribute '%s' and no __dict__ for setting new attributes",
			class.MessageName(), name))
	case setPackedAttr(v, name, value):
	case value != nil:
		attributes.Dict().Set(t, t.Intern(name), value)
	case attributes.Dict().Delete(t, NewStr(name)) == nil:
		panic(missingAttr(v, name))
	}
}

func (t *Thread) setClassAttr(c *Class, name string, value Value) {
	if member := ClassOf(c).Lookup(name); member != nil && isDataDescriptor(member) {
		t.setThrough(member, c, value)
	} else if !t.setMember(c, name, value) {
		panic(missingAttr(c, name))
	}
}
