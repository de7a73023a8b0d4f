package enum

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
)

func init() { Meta.Define(defineMeta) }

func defineMeta(c *o.Class) {
	abc.NewMetaConstructor(c, build)
	o.ClassMethod(c, "def __prepare__(cls, bases, **kwds)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		name := t.Str(a[0])
		namespace := newNamespace(namespaceClass, name)
		if generate := t.LookupAttr(parentOf(t, name, t.Collect(a[1])), "_generate_next_value_"); generate != nil {
			bodyOf(namespace).entries.SetString("_generate_next_value_", o.NewStaticMethod(generate))
		}
		return namespace
	})
	o.Method(c, "def __call__(value, names=?, *values, module=None, qualname=None, type=None, start=1, boundary=None)", call)
	o.Method(c, "__bool__()", func(*o.Thread, *o.Class, []o.Value) o.Value { return o.True })
	o.Method(c, "__repr__()", func(t *o.Thread, self *o.Class, _ []o.Value) o.Value {
		if self.IsSubclass(Flag) {
			return o.NewStr("<flag " + quote(t, self.Name) + ">")
		}
		return o.NewStr("<enum " + quote(t, self.Name) + ">")
	})
	o.Method(c, "__dir__()", func(t *o.Thread, self *o.Class, _ []o.Value) o.Value {
		names := append(namesIn(t, tableOf(self).names), strings.Fields(
			"__class__ __contains__ __doc__ __getitem__ __init_subclass__ __iter__ __len__ __members__ __module__ __name__ __qualname__")...)
		if dataType := tableOf(self).dataType; dataType != o.ObjectClass {
			names = append(names, dataType.MemberNames()...)
		}
		return sortedSet(names)
	})
	defineContainer(c)
	defineAttributes(c)
}

func sortedSet(names []string) o.Value {
	slices.Sort(names)
	return o.NewStrList(slices.Compact(names))
}

var memberIteratorClass = o.NewIteratorClass("generator").Final()

func iterate(members []o.Value) o.Value {
	return o.NewIterator(memberIteratorClass, func() (member o.Value) {
		if len(members) > 0 {
			member, members = members[0], members[1:]
		}
		return member
	})
}

func defineContainer(c *o.Class) {
	o.Method(c, "__len__()", func(_ *o.Thread, self *o.Class, _ []o.Value) o.Value { return o.Int(len(tableOf(self).names.Items)) })
	o.Method(c, "__iter__()", func(t *o.Thread, self *o.Class, _ []o.Value) o.Value { return iterate(tableOf(self).members(t)) })
	o.Method(c, "__reversed__()", func(t *o.Thread, self *o.Class, _ []o.Value) o.Value {
		members := tableOf(self).members(t)
		slices.Reverse(members)
		return iterate(members)
	})
	o.Method(c, "def __getitem__(name)", func(t *o.Thread, self *o.Class, a []o.Value) o.Value {
		return t.GetItem(tableOf(self).byName, a[0])
	})
	o.Method(c, "def __contains__(value)", func(t *o.Thread, self *o.Class, a []o.Value) o.Value {
		return o.Bool(o.IsInstance(a[0], self) || tableOf(self).find(t, a[0]) != nil)
	})
	o.Getter(c, "__members__", func(_ *o.Thread, self *o.Class) o.Value { return &o.MappingProxy{Mapping: tableOf(self).byName} })
}

func defineAttributes(c *o.Class) {
	o.Method(c, "def __setattr__(name, value)", func(t *o.Thread, self *o.Class, a []o.Value) o.Value {
		if t.Contains(tableOf(self).byName, a[0]) {
			panic(o.AttributeError.Errorf("cannot reassign member %s", t.Repr(a[0])))
		}
		return t.CallMethod(o.NewSuper(c, self), "__setattr__", a...)
	})
	o.Method(c, "def __delattr__(attr)", func(t *o.Thread, self *o.Class, a []o.Value) o.Value {
		if t.Contains(tableOf(self).byName, a[0]) {
			panic(o.AttributeError.Errorf("%s cannot delete member %s.", quote(t, self.Name), t.Repr(a[0])))
		}
		return t.CallMethod(o.NewSuper(c, self), "__delattr__", a...)
	})
	o.Getter(c, "_boundary_", func(t *o.Thread, self *o.Class) o.Value {
		if !self.IsSubclass(Flag) {
			return nil
		}
		return t.Env.Import("enum").Get(strings.ToUpper(tableOf(self).boundary))
	})
	// Members read these two by plain native properties, for speed; so it is the metaclass that hides them on the class.
	for _, name := range []string{"name", "value"} {
		o.Property(c, name, func(t *o.Thread, self *o.Class) o.Value {
			if self.Lookup(name) == nil || self.Inherits(name, Enum) {
				panic(o.AttributeError.Errorf("%s has no attribute '%s'", t.Repr(self), name))
			}
			return t.Bind(self.Lookup(name), nil, self)
		}, func(_ *o.Thread, self *o.Class, v o.Value) {
			switch {
			case !self.IsHeap():
				panic(o.TypeError.Errorf("cannot set '%s' attribute of immutable type '%s'", name, self.Name))
			case v != nil:
				self.Set(name, v)
			case !self.Delete(name):
				panic(o.AttributeError.Errorf("type object '%s' has no attribute '%s'", self.Name, name))
			}
		})
	}
}

func call(t *o.Thread, class *o.Class, a []o.Value) o.Value {
	value, names, values, dataType, start, boundary := a[0], a[1], a[2], a[5], a[6], a[7]
	if tableOf(class).byName.Len() > 0 {
		if names != nil {
			value = o.TupleOf(append([]o.Value{value, names}, t.Items(values)...))
		}
		return lookUp(t, class, value)
	}
	if names == nil && o.IsNone(dataType) {
		panic(o.TypeError.Errorf("%s has no members; specify `names=()` if you meant to create a new, empty, enum", t.Repr(class)))
	}
	bases := []o.Value{dataType, class}
	if o.IsNone(dataType) {
		bases = bases[1:]
	}
	keywords := o.NewDict()
	keywords.SetString("boundary", boundary)
	return t.BuildClass(o.Text(value, "type.__new__() argument 1"), bases, keywords, func(namespace o.Value) {
		declare(t, namespace, class, o.OrNone(names), start)
		for i, name := range []string{"__module__", "__qualname__"} {
			if given := a[3+i]; !o.IsNone(given) {
				t.SetItem(namespace, o.NewStr(name), given)
			}
		}
	})
}

// declare fills a namespace from the names given to the functional API.
func declare(t *o.Thread, namespace o.Value, parent *o.Class, names, start o.Value) {
	if o.IsNone(names) {
		return
	}
	names = splitNames(t, names)
	isSequence := o.IsInstance(names, o.ListClass) || o.IsInstance(names, o.TupleClass)
	var values []o.Value
	for item := range t.Each(names) {
		name, value := item, o.Value(nil)
		switch _, isName := o.As[*o.Str](item); {
		case !isName:
			pair := t.Unpack(item, 2)
			name, value = pair[0], pair[1]
		case isSequence:
			value = t.CallMethod(parent, "_generate_next_value_", name, start, o.Int(len(values)), o.NewList(slices.Clone(values)))
			values = append(values, value)
		default:
			value = t.GetItem(names, name)
		}
		t.SetItem(namespace, name, value)
	}
}

// lookUp is Enum.__new__: the member with a value.
func lookUp(t *o.Thread, class *o.Class, value o.Value) o.Value {
	if o.ClassOf(value) == class {
		return value
	}
	tb := tableOf(class)
	if member := tb.find(t, value); member != nil {
		return member
	}
	if tb.byName.Len() == 0 {
		if tb.isBuilding {
			panic(o.TypeError.Errorf("do not use `super().__new__; call the appropriate __new__ directly"))
		}
		panic(o.TypeError.Errorf("%s has no members defined", t.Repr(class)))
	}
	var result o.Value
	failure := t.Catch(o.ExceptionClass, func() { result = t.CallMethod(class, "_missing_", value) })
	switch {
	case failure != nil:
	case o.IsInstance(result, class), tb.boundary == "eject" && o.AsInt(result) != nil:
		return result
	case o.IsNone(result):
		panic(notValid(t, class, value))
	default:
		failure = o.TypeError.Errorf("error in %s._missing_: returned %s instead of None or a valid member", class.Name, t.Repr(result))
	}
	if !failure.Is(o.ValueError) {
		failure.Context = notValid(t, class, value)
	}
	panic(failure.Again())
}

func notValid(t *o.Thread, class *o.Class, value o.Value) *o.Exception {
	return o.ValueError.Errorf("%s is not a valid %s", t.Repr(value), class.QualName)
}
