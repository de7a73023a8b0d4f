package enum

import (
	"math/big"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// table is what is known of one enumeration. The class shows its containers as _member_map_ and so on.
type table struct {
	// dataType is the class mixed in, or object.
	dataType *o.Class
	// create is the __new__ that makes members. It is nil where they need no arguments.
	create          o.Value
	byName, byValue *o.Dict
	// names leaves out the aliases.
	names *o.List
	// unhashable holds pairs of a value that byValue can't, and its member.
	unhashable [][2]o.Value
	isBuilding bool

	boundary string
	// allFlags has the bits of every member of a Flag; singleFlags, of those with one bit.
	allFlags, singleFlags big.Int
}

func (*table) Type() *o.Type { return o.ObjectClass.AsType() }

func newTable(dataType *o.Class, boundary string) *table {
	return &table{dataType: dataType, boundary: boundary, byName: o.NewDict(), byValue: o.NewDict(), names: o.NewList(nil)}
}

func tableOf(class *o.Class) *table {
	if own, ok := class.Extra.(*table); ok {
		return own
	}
	switch {
	case class.IsSubclass(IntFlag):
		return newTable(o.IntClass, "keep")
	case class.IsSubclass(IntEnum):
		return newTable(o.IntClass, "")
	case class.IsSubclass(StrEnum):
		return newTable(o.StrClass, "")
	}
	return newTable(o.ObjectClass, "strict")
}

func isEnumeration(class *o.Class) bool { return o.IsInstance(class, Meta) }

// parentOf checks the bases of a new enumeration, and returns the last.
func parentOf(t *o.Thread, name string, bases []o.Value) *o.Class {
	if len(bases) == 0 {
		return Enum
	}
	for _, ancestor := range ancestries(bases) {
		for _, class := range ancestor {
			if t.Tick(); isEnumeration(class) && len(tableOf(class).names.Items) > 0 {
				panic(o.TypeError.Errorf("<enum %s> cannot extend %s", quote(t, name), t.Repr(class)))
			}
		}
	}
	parent, ok := bases[len(bases)-1].(*o.Class)
	if !ok || !isEnumeration(parent) {
		panic(o.TypeError.Errorf("new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`"))
	}
	return parent
}

// ancestries lists each base's MRO, less object.
func ancestries(bases []o.Value) (orders [][]*o.Class) {
	for _, base := range bases {
		if class, ok := base.(*o.Class); ok {
			orders = append(orders, class.MRO[:len(class.MRO)-1])
		}
	}
	return orders
}

func findDataType(t *o.Thread, name string, bases []o.Value) *o.Class {
	var found []*o.Class
	for _, order := range ancestries(bases) {
		if dataType := dataTypeIn(order); dataType != nil && !slices.Contains(found, dataType) {
			found = append(found, dataType)
		}
	}
	if len(found) > 1 {
		all := o.NewSet()
		all.Update(t, o.TupleOf(o.ValuesOf(found)))
		panic(o.TypeError.Errorf("too many data types for %s: %s", quote(t, name), t.Repr(all)))
	}
	return append(found, o.ObjectClass)[0]
}

// dataTypeIn returns nil for the ancestry of a mixin that only adds behaviour.
func dataTypeIn(order []*o.Class) (first *o.Class) {
	for _, class := range order {
		if isEnumeration(class) {
			if dataType := tableOf(class).dataType; dataType != o.ObjectClass {
				return dataType
			}
			continue
		}
		if first == nil {
			first = class
		}
		if class.Own("__new__") != nil || class.Own("__dataclass_fields__") != nil {
			return first
		}
	}
	return nil
}

// findCreator returns the __new__ that members inherit, or nil.
func findCreator(t *o.Thread, dataType, parent *o.Class) o.Value {
	for _, name := range []string{"__new_member__", "__new__"} {
		for _, class := range []*o.Class{dataType, parent} {
			if class.Lookup(name) != nil && !class.Inherits(name, o.ObjectClass) && !o.Is(class.Lookup(name), Enum.Lookup("__new__")) {
				return t.GetAttr(class, name)
			}
		}
	}
	return nil
}

// build is EnumType.__new__.
func build(t *o.Thread, meta *o.Class, args []o.Value, names []string) o.Value {
	positional, keywords := o.SplitKeywords(args, names)
	if len(positional) != 3 {
		panic(o.TypeError.Errorf("EnumType.__new__() takes 4 positional arguments but %d were given", len(positional)+1))
	}
	name, bases, b := t.Str(args[0]), t.Collect(args[1]), bodyOf(args[2])
	parent := parentOf(t, name, bases)
	tb := newTable(findDataType(t, name, bases), tableOf(parent).boundary)
	if keywords != nil {
		if boundary := keywords.Delete(t, o.NewStr("boundary")); !o.IsNone(boundary) {
			tb.boundary = t.Str(boundary)
		}
	}
	namespace := tb.namespaceFrom(t, b)
	order, ownCreator := namespace.Delete(t, o.NewStr("_order_")), namespace.GetString("__new__")
	if tb.create = ownCreator; ownCreator == nil {
		tb.create = findCreator(t, tb.dataType, parent)
	}
	class := tb.makeClass(t, meta, []o.Value{meta, args[0], args[1], namespace}, keywords)
	tb.chooseMethods(class, parent, namespace)
	if ownCreator != nil {
		class.Set("__new_member__", class.Own("__new__"))
	}
	class.Set("__new__", Enum.Lookup("__new__"))
	if order != nil {
		tb.checkOrder(t, namesIn(t, order))
	}
	return class
}

func (tb *table) namespaceFrom(t *o.Thread, b *body) *o.Dict {
	namespace := b.entries.Copy()
	for _, name := range append([]string{"_ignore_"}, b.ignored...) {
		namespace.Delete(t, o.NewStr(name))
	}
	for _, name := range b.members.StringKeys() {
		if name == "mro" || name == "" {
			panic(o.ValueError.Errorf("invalid enum member name(s) %s", quote(t, name)))
		}
		if value := namespace.GetString(name); value != nil {
			namespace.SetString(name, &placeholder{tb, value})
		}
	}
	namespace.SetString("_member_names_", tb.names)
	namespace.SetString("_member_map_", tb.byName)
	namespace.SetString("_value2member_map_", tb.byValue)
	namespace.SetString("_member_type_", tb.dataType)
	return namespace
}

func (tb *table) makeClass(t *o.Thread, meta *o.Class, args []o.Value, keywords *o.Dict) *o.Class {
	var made o.Value
	tb.isBuilding = true
	if failure := t.Try(func() { made = t.CallWith(t.GetAttr(o.NewSuper(Meta, meta), "__new__"), args, keywords) }); failure != nil {
		// The note about __set_name__ would only show how members are made.
		failure.Dict().Delete(t, o.NewStr("__notes__"))
		panic(failure.Again())
	}
	class, ok := made.(*o.Class)
	if !ok || !class.IsHeap() {
		panic(o.TypeError.Errorf("an enumeration must be a new class, not %s", t.Repr(made)))
	}
	class.Extra, tb.isBuilding = tb, false
	return class
}

// chooseMethods keeps the data type, which comes first in the MRO, from hiding the enumeration's behaviour.
func (tb *table) chooseMethods(class, parent *o.Class, namespace *o.Dict) {
	offer := func(name string, member o.Value) {
		if namespace.GetString(name) == nil && member != nil {
			class.Set(name, member)
			namespace.SetString(name, member)
		}
	}
	if slices.Contains(class.Bases, ReprEnum) {
		if tb.dataType == o.ObjectClass {
			panic(o.TypeError.Errorf("ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)"))
		}
		offer("__format__", tb.dataType.Lookup("__format__"))
		offer("__str__", plainStr(tb.dataType))
	}
	for _, name := range []string{"__repr__", "__str__", "__format__", "__reduce_ex__"} {
		if class.Inherits(name, tb.dataType) || class.Inherits(name, o.ObjectClass) {
			offer(name, parent.Lookup(name))
		}
	}
	if class.IsSubclass(Flag) {
		for _, name := range flagOperators {
			offer(name, Flag.Lookup(name))
		}
	}
}

// plainStr returns a data type's __str__, in a form that doesn't lead back to the member's __repr__.
func plainStr(dataType *o.Class) o.Value {
	if dataType.Inherits("__str__", o.ObjectClass) {
		return dataType.Lookup("__repr__")
	}
	return dataType.Lookup("__str__")
}

func (tb *table) checkOrder(t *o.Thread, expected []string) {
	order := o.NewStrList(slices.DeleteFunc(expected, func(name string) bool {
		return tb.byName.GetString(name) != nil && !t.Contains(tb.names, o.NewStr(name))
	}))
	if !t.Equal(order, tb.names) {
		panic(o.TypeError.Errorf("member order does not match _order_:\n  %s\n  %s", t.Repr(tb.names), t.Repr(order)))
	}
}

// placeholder stands for a member until its class exists. It makes the member from __set_name__,
// so that __init_subclass__ sees all of them.
type placeholder struct {
	table *table
	value o.Value
}

var placeholderClass = o.NewClass("enum._proto_member").Final()

func (*placeholder) Type() *o.Type { return placeholderClass.AsType() }

func init() {
	placeholderClass.Define(func(c *o.Class) {
		o.Method(c, "__set_name__(owner, name, /)", func(t *o.Thread, p *placeholder, a []o.Value) o.Value {
			if class, ok := a[0].(*o.Class); ok && class.IsHeap() {
				name := t.Str(a[1])
				class.Extra = p.table
				class.Delete(name)
				p.table.enroll(t, class, name, p.table.newMember(t, class, name, p.value))
			}
			return o.None
		})
	})
}

func (tb *table) newMember(t *o.Thread, class *o.Class, name string, value o.Value) (member o.Value) {
	args := []o.Value{value}
	if tuple, ok := o.As[*o.Tuple](value); ok {
		args = tuple.Items
	}
	if tb.dataType == o.TupleClass {
		args = []o.Value{o.TupleOf(args)}
	}
	if tb.create == nil {
		member = t.CallMethod(o.ObjectClass, "__new__", class)
	} else {
		member = t.Invoke(tb.create, class, args, nil)
	}
	if t.LookupAttr(member, "_value_") == nil {
		if tb.dataType != o.ObjectClass {
			if failure := t.Catch(o.ExceptionClass, func() { value = t.Call(tb.dataType, args...) }); failure != nil {
				panic(o.TypeError.Errorf("_value_ not set in __new__, unable to create it").CausedBy(failure))
			}
		}
		t.SetAttr(member, "_value_", value)
	}
	t.SetAttr(member, "_name_", o.NewStr(name))
	t.SetAttr(member, "__objclass__", class)
	t.CallMethod(member, "__init__", args...)
	t.SetAttr(member, "_sort_order_", o.Int(len(tb.names.Items)))
	return member
}

// enroll adds a new member, or else an alias of the one that has its value.
func (tb *table) enroll(t *o.Thread, class *o.Class, name string, member o.Value) {
	value := valueOf(t, member)
	bits := bitsOf(value)
	isFlag := class.IsSubclass(Flag)
	if earlier := tb.find(t, value); earlier != nil && !o.Is(earlier, member) {
		member = earlier
	} else if tb.addValue(t, value, member); !isFlag || bits != nil && isSingleBit(bits) {
		tb.names.Append(t, o.NewStr(name))
	}
	if isFlag && bits != nil {
		if tb.allFlags.Or(&tb.allFlags, bits); isSingleBit(bits) {
			tb.singleFlags.Or(&tb.singleFlags, bits)
		}
	}
	tb.addName(t, class, name, member)
}

func (tb *table) addValue(t *o.Thread, value, member o.Value) {
	if t.Catch(o.TypeError, func() { tb.byValue.SetDefault(t, value, member) }) != nil {
		tb.unhashable = append(tb.unhashable, [2]o.Value{value, member})
	}
}

func (tb *table) addName(t *o.Thread, class *o.Class, name string, member o.Value) {
	if earlier := tb.byName.GetString(name); earlier != nil && !o.Is(earlier, member) {
		panic(o.NameError.Errorf("%s is already bound: %s", quote(t, name), t.Repr(earlier)))
	}
	attribute := member
	for _, base := range slices.Backward(class.MRO[1:]) {
		if inherited := base.Own(name); inherited != nil && isDescriptor(inherited) {
			attribute = &sharedName{member, inherited}
		}
	}
	class.Set(name, attribute)
	tb.byName.SetString(name, member)
}

// find returns the member with a value, or nil.
func (tb *table) find(t *o.Thread, value o.Value) (member o.Value) {
	switch value.(type) {
	case o.Int, *o.Str:
		return tb.byValue.Get(t, value)
	}
	if t.Catch(o.TypeError, func() { member = tb.byValue.Get(t, value) }) == nil {
		return member
	}
	for _, pair := range tb.unhashable {
		if t.Tick(); t.Equal(pair[0], value) {
			return pair[1]
		}
	}
	for candidate, member := range tb.byValue.All() {
		if t.Tick(); t.Equal(candidate, value) {
			return member
		}
	}
	return nil
}

// members lists the members, less the aliases.
func (tb *table) members(t *o.Thread) []o.Value {
	members := slices.Clone(tb.names.Items)
	for i, name := range members {
		members[i] = t.GetItem(tb.byName, name)
	}
	return members
}
