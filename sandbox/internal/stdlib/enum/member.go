package enum

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func init() {
	Enum.Define(defineEnum)
	IntEnum.Define(func(c *o.Class) { showAs(c, o.IntClass, Enum) })
	StrEnum.Define(defineStrEnum)
	sharedNameClass.Define(defineSharedName)
	propertyClass.Define(defineProperty)
}

func valueOf(t *o.Thread, member o.Value) o.Value { return ownAttribute(t, member, "_value_") }
func nameOf(t *o.Thread, member o.Value) o.Value  { return ownAttribute(t, member, "_name_") }

func ownAttribute(t *o.Thread, member o.Value, name string) o.Value {
	if instance, ok := member.(*o.Instance); ok {
		if found := instance.Dict().GetString(name); found != nil {
			return found
		}
	}
	return t.GetAttr(member, name)
}

// showAs is ReprEnum's effect on a native class: str and format go by the data type, and repr by parent.
func showAs(c, dataType, parent *o.Class) {
	c.Set("__new__", Enum.Lookup("__new__"))
	c.Set("__repr__", parent.Lookup("__repr__"))
	c.Set("__str__", plainStr(dataType))
	c.Set("__format__", dataType.Lookup("__format__"))
}

func defineEnum(c *o.Class) {
	o.DictAttribute(c)
	c.Set("__new__", o.NewFunc("def __new__(cls, value)", func(t *o.Thread, a []o.Value) o.Value {
		class, ok := a[0].(*o.Class)
		if !ok {
			panic(o.TypeError.Errorf("Enum.__new__(X): X is not a type object (%s)", o.TypeName(a[0])))
		}
		return lookUp(t, class, a[1])
	}))
	o.VariadicMethod(c, "__init__", func(*o.Thread, o.Value, []o.Value, []string) o.Value { return o.None })
	o.ClassMethod(c, "def _missing_(value)", func(*o.Thread, *o.Class, []o.Value) o.Value { return o.None })
	defineGenerator(c, nextNumber)
	for name, get := range map[string]func(*o.Thread, o.Value) o.Value{"name": nameOf, "value": valueOf} {
		o.Property(c, name, get, func(_ *o.Thread, _, v o.Value) { panic(readOnly("Enum", name, v == nil)) })
	}
	o.Method(c, "def __repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr("<" + o.ClassOf(self).Name + "." + t.Str(nameOf(t, self)) + ": " + valueRepr(t, self) + ">")
	})
	o.Method(c, "def __str__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr(o.ClassOf(self).Name + "." + t.Str(nameOf(t, self)))
	})
	o.Method(c, "def __format__(format_spec)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return t.CallMethod(o.NewStr(t.Str(self)), "__format__", a[0])
	})
	o.Method(c, "def __hash__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Int(t.Hash(nameOf(t, self))) })
	o.Method(c, "def __reduce_ex__(proto)", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(self), o.NewTuple(valueOf(t, self)))
	})
	o.Method(c, "def __copy__()", o.ReturnSelf)
	o.Method(c, "def __deepcopy__(memo)", o.ReturnSelf)
	o.Method(c, "def __dir__()", memberDir)
	o.Method(c, "def _add_alias_(name)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		class := o.ClassOf(self)
		if !class.IsHeap() {
			panic(o.TypeError.Errorf("%s has no members defined", t.Repr(class)))
		}
		tableOf(class).addName(t, class, o.Text(a[0], "attribute name"), self)
		return o.None
	})
	o.Method(c, "def _add_value_alias_(value)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		tb := tableOf(o.ClassOf(self))
		if earlier := tb.find(t, a[0]); earlier != nil && !o.Is(earlier, self) {
			panic(o.ValueError.Errorf("%s is already bound: %s", t.Repr(a[0]), t.Repr(earlier)))
		}
		tb.addValue(t, a[0], self)
		return o.None
	})
}

func readOnly(className, name string, isDeletion bool) *o.Exception {
	verb := "set"
	if isDeletion {
		verb = "delete"
	}
	return o.AttributeError.Errorf("<enum '%s'> cannot %s attribute '%s'", className, verb, name)
}

// defineGenerator defines what auto() gives.
func defineGenerator(c *o.Class, next func(t *o.Thread, name, start o.Value, earlier []o.Value) o.Value) {
	o.StaticMethod(c, "def _generate_next_value_(name, start, count, last_values)", func(t *o.Thread, a []o.Value) o.Value {
		name, start, lastValues := a[0], a[1], a[3]
		return next(t, name, start, t.Collect(lastValues))
	})
}

func greatest(t *o.Thread, values []o.Value) o.Value {
	best := values[0]
	for _, value := range values[1:] {
		if t.Tick(); !t.Test(o.Lt, value, best) {
			best = value
		}
	}
	return best
}

func nextNumber(t *o.Thread, _, start o.Value, earlier []o.Value) (next o.Value) {
	if len(earlier) == 0 {
		return start
	}
	if t.Catch(o.TypeError, func() { next = greatest(t, earlier) }) != nil {
		panic(o.TypeError.Errorf("unable to sort non-numeric values"))
	}
	if t.Catch(o.TypeError, func() { next = t.Binary(o.Add, next, o.Int(1)) }) != nil {
		panic(o.TypeError.Errorf("unable to increment %s", t.Repr(next)))
	}
	return next
}

// valueRepr shows a member's value as the nearest class mixed in does. A dataclass shows only its fields.
func valueRepr(t *o.Thread, member o.Value) string {
	value := valueOf(t, member)
	for _, base := range o.ClassOf(member).MRO {
		if isEnumeration(base) || base == o.ObjectClass || base.Own("__repr__") == nil {
			continue
		}
		if options := base.Own("__dataclass_params__"); options != nil && t.Truth(t.GetAttr(options, "repr")) {
			return fieldsRepr(t, value)
		}
		if base.IsHeap() || o.IsInstance(value, base) {
			return t.Str(t.Call(base.Own("__repr__"), value))
		}
		break
	}
	return t.Repr(value)
}

func fieldsRepr(t *o.Thread, value o.Value) string {
	text := t.NewBuilder()
	t.EachPair(t.GetAttr(value, "__dataclass_fields__"), func(name, field o.Value) {
		if t.Truth(t.GetAttr(field, "repr")) {
			if text.Len() > 0 {
				text.Add(", ")
			}
			text.Add(t.Str(name) + "=" + t.Repr(t.GetAttr(value, t.Str(name))))
		}
	})
	return text.String()
}

func memberDir(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
	tb := tableOf(o.ClassOf(self))
	names := o.AttributeNames(self)
	if tb.dataType == o.ObjectClass {
		names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "_") || tb.byName.GetString(name) != nil })
	}
	return sortedSet(append(names, "__class__", "__doc__", "__eq__", "__hash__", "__module__", "name", "value"))
}

func defineStrEnum(c *o.Class) {
	showAs(c, o.StrClass, Enum)
	defineGenerator(c, func(t *o.Thread, name, _ o.Value, _ []o.Value) o.Value { return t.CallMethod(name, "lower") })
	o.StaticMethod(c, "def __new_member__(cls, *values)", func(t *o.Thread, a []o.Value) o.Value {
		values := t.Items(a[1])
		if len(values) > 3 {
			panic(o.TypeError.Errorf("too many arguments for str(): %s", t.Repr(a[1])))
		}
		complaints := [...]string{"%s is not a string", "encoding must be a string, not %s", "errors must be a string, not %s"}
		for i, value := range values {
			if !o.IsInstance(value, o.StrClass) && (i > 0 || len(values) == 1) {
				panic(o.TypeError.Errorf(complaints[i], t.Repr(value)))
			}
		}
		text := t.Call(o.StrClass, values...)
		member := t.CallMethod(o.StrClass, "__new__", a[0], text)
		t.SetAttr(member, "_value_", text)
		return member
	})
}

// sharedName is a member with the name of an inherited descriptor, such as "value" or "title".
// The class gives the member; other members give what they would have.
type sharedName struct{ member, descriptor o.Value }

var sharedNameClass = o.NewClass("enum.property").Final()

func (*sharedName) Type() *o.Type { return sharedNameClass.AsType() }

func defineSharedName(c *o.Class) {
	o.Method(c, "__get__(instance, owner=None, /)", func(t *o.Thread, self *sharedName, a []o.Value) o.Value {
		if o.IsNone(a[0]) {
			return self.member
		}
		return t.Bind(self.descriptor, a[0], o.ClassOf(a[0]))
	})
	o.Method(c, "__set__(instance, value, /)", func(t *o.Thread, self *sharedName, a []o.Value) o.Value {
		if t.CallSpecial(self.descriptor, "__set__", a...) == nil {
			panic(readOnly(o.ClassOf(a[0]).Name, t.Str(nameOf(t, self.member)), false))
		}
		return o.None
	})
}

// propertyClass is enum.property, which only members see.
var propertyClass = o.NewClass("enum.property", o.PropertyClass).WithDict()

func defineProperty(c *o.Class) {
	o.Method(c, "__set_name__(owner, name, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.SetAttr(self, "clsname", t.GetAttr(a[0], "__name__"))
		return t.CallMethod(o.NewSuper(c, self), "__set_name__", a...)
	})
	o.Method(c, "__get__(instance, owner=None, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if o.IsNone(a[0]) {
			panic(o.AttributeError.Errorf("%s has no attribute %s", t.Repr(a[1]), t.Repr(t.GetAttr(self, "__name__"))))
		}
		return t.Bind(o.Unwrap(self), a[0], o.ClassOf(a[0]))
	})
	for signature, accessor := range map[string]string{"__set__(instance, value, /)": "fset", "__delete__(instance, /)": "fdel"} {
		o.Method(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			function := t.GetAttr(self, accessor)
			if o.IsNone(function) {
				panic(readOnly(t.Str(t.GetAttr(self, "clsname")), t.Str(t.GetAttr(self, "__name__")), len(a) == 1))
			}
			return t.Call(function, a...)
		})
	}
	c.Set("__doc__", o.None)
}
