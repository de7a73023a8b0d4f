package enum

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	namespaceClass = o.NewClass("enum.EnumDict", o.DictClass).WithDict()
	autoClass      = o.NewClass("enum.auto").Plain().WithDict()
	memberClass    = o.NewClass("enum.member").Plain().WithDict()
	nonmemberClass = o.NewClass("enum.nonmember").Plain().WithDict()
)

// body follows the assignments of a class body, to tell its members from its other attributes.
type body struct {
	className string
	entries   *o.Dict
	// members has the names of members as its keys.
	members    *o.Dict
	lastValues []o.Value
	ignored    []string
	hasAuto    bool
}

func (*body) Type() *o.Type { return o.ObjectClass.AsType() }

func newNamespace(class *o.Class, className string) *o.Instance {
	b := &body{className: className, entries: o.NewDict(), members: o.NewDict()}
	namespace := o.NewInstance(class, b.entries)
	namespace.SetField("body", b)
	return namespace
}

func bodyOf(namespace o.Value) *body {
	if instance, ok := namespace.(*o.Instance); ok {
		if b, ok := instance.Field("body").(*body); ok {
			return b
		}
	}
	panic(o.AttributeError.Errorf("'%s' object has no attribute '_member_names'", o.TypeName(namespace)))
}

// isWrapped reports whether exactly count underscores stand on each side of a name.
func isWrapped(name string, count int) bool {
	return len(name) > 2*count && len(name)-len(strings.TrimLeft(name, "_")) == count && len(name)-len(strings.TrimRight(name, "_")) == count
}

func (b *body) isPrivate(name string) bool {
	rest, ok := strings.CutPrefix(name, "_"+b.className+"__")
	return ok && rest != "" && !strings.HasSuffix(name, "__")
}

func isDescriptor(v o.Value) bool {
	class := o.ClassOf(v)
	return class.Lookup("__get__") != nil || class.Lookup("__set__") != nil || class.Lookup("__delete__") != nil
}

func (b *body) isNestedClass(v o.Value) bool {
	class, ok := v.(*o.Class)
	return ok && strings.HasSuffix("."+class.QualName, "."+b.className+"."+class.Name)
}

func (b *body) assign(t *o.Thread, name string, value o.Value) {
	switch {
	case b.isPrivate(name):
	case isWrapped(name, 1):
		value = b.configure(t, name, value)
	case name == "__order__":
		name = "_order_"
	case isWrapped(name, 2):
	case b.members.GetString(name) != nil:
		panic(b.alreadyDefined(t, name))
	case slices.Contains(b.ignored, name):
	case o.IsInstance(value, nonmemberClass):
		value = t.GetAttr(value, "value")
	case isDescriptor(value) || b.isNestedClass(value):
	case b.entries.GetString(name) != nil:
		panic(b.alreadyDefined(t, name))
	default:
		if o.IsInstance(value, memberClass) {
			value = t.GetAttr(value, "value")
		}
		value = b.resolve(t, name, value)
		b.members.SetString(name, o.None)
	}
	b.entries.SetString(name, value)
}

func (b *body) alreadyDefined(t *o.Thread, name string) *o.Exception {
	return o.TypeError.Errorf("%s already defined as %s", quote(t, name), t.Repr(o.OrNone(b.entries.GetString(name))))
}

func quote(t *o.Thread, text string) string { return t.Repr(o.NewStr(text)) }

// configure takes one of the _sunder_ names.
func (b *body) configure(t *o.Thread, name string, value o.Value) o.Value {
	switch name {
	case "_order_", "_numeric_repr_", "_missing_", "_iter_member_", "_add_alias_", "_add_value_alias_":
	case "_generate_next_value_":
		if b.hasAuto {
			panic(o.TypeError.Errorf("_generate_next_value_ must be defined before members"))
		}
	case "_ignore_":
		b.ignored = namesIn(t, value)
		taken := o.NewSet()
		for _, ignored := range b.ignored {
			if b.members.GetString(ignored) != nil {
				taken.Add(t, o.NewStr(ignored))
			}
		}
		if taken.Len() > 0 {
			panic(o.ValueError.Errorf("_ignore_ cannot specify already set names: %s", t.Repr(taken)))
		}
	default:
		if !strings.HasPrefix(name, "_repr_") {
			panic(o.ValueError.Errorf("_sunder_ names, such as %s, are reserved for future Enum use", quote(t, name)))
		}
	}
	return value
}

// splitNames turns "a, b c" into a list, and leaves anything else alone.
func splitNames(t *o.Thread, v o.Value) o.Value {
	if _, isText := o.As[*o.Str](v); isText {
		return t.CallMethod(t.CallMethod(v, "replace", o.NewStr(","), o.NewStr(" ")), "split")
	}
	return v
}

func namesIn(t *o.Thread, v o.Value) (names []string) {
	for _, name := range t.Collect(splitNames(t, v)) {
		names = append(names, t.Str(name))
	}
	return names
}

// resolve replaces auto(), alone or within a tuple, by the next value.
func (b *body) resolve(t *o.Thread, name string, value o.Value) o.Value {
	isAuto := func(v o.Value) bool { return o.IsInstance(v, autoClass) }
	if isAuto(value) {
		return b.next(t, name, value)
	}
	tuple, ok := o.As[*o.Tuple](value)
	if !ok || !slices.ContainsFunc(tuple.Items, isAuto) {
		b.lastValues = append(b.lastValues, value)
		return value
	}
	items := slices.Clone(tuple.Items)
	for i, item := range items {
		if isAuto(item) {
			items[i] = b.next(t, name, item)
		}
	}
	if t.LookupAttr(value, "_fields") != nil {
		return t.Call(o.ClassOf(value), items...)
	}
	return t.Call(o.ClassOf(value), o.TupleOf(items))
}

func (b *body) next(t *o.Thread, name string, auto o.Value) o.Value {
	value := t.LookupAttr(auto, "value")
	if value == nil {
		generate := b.entries.GetString("_generate_next_value_")
		if generate == nil {
			panic(o.AttributeError.Errorf("'EnumDict' object has no attribute '_generate_next_value'"))
		}
		value = t.Call(generate, o.NewStr(name), o.Int(1), o.Int(b.members.Len()), o.NewList(slices.Clone(b.lastValues)))
		t.SetAttr(auto, "value", value)
		b.hasAuto = true
	}
	b.lastValues = append(b.lastValues, value)
	return value
}

func defineNamespace(c *o.Class) {
	o.Constructor(c, "EnumDict(cls_name='')", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		return newNamespace(class, t.Str(a[0]))
	})
	o.VariadicMethod(c, "__init__", func(*o.Thread, o.Value, []o.Value, []string) o.Value { return o.None })
	o.Method(c, "def __setitem__(key, value)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		bodyOf(self).assign(t, o.Text(a[0], "a member's name"), a[1])
		return o.None
	})
	o.Method(c, "def update(members, **more_members)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		for _, source := range a {
			pairs := o.NewDict()
			pairs.Update(t, source)
			for name, value := range pairs.All() {
				t.SetItem(self, name, value)
			}
		}
		return o.None
	})
	for _, name := range []string{"member_names", "_member_names"} {
		o.Getter(c, name, func(_ *o.Thread, self o.Value) o.Value { return o.NewStrList(bodyOf(self).members.StringKeys()) })
	}
}

func defineHolder(c *o.Class, signature string) {
	o.DictAttribute(c)
	o.Method(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if a[0] != nil {
			t.SetAttr(self, "value", a[0])
		}
		return o.None
	})
}

func init() {
	namespaceClass.Define(defineNamespace)
	memberClass.Define(func(c *o.Class) { defineHolder(c, "def __init__(value)") })
	nonmemberClass.Define(func(c *o.Class) { defineHolder(c, "def __init__(value)") })
	autoClass.Define(func(c *o.Class) {
		defineHolder(c, "def __init__(value=?)")
		o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			if value := t.LookupAttr(self, "value"); value != nil {
				return o.NewStr("auto(" + t.Repr(value) + ")")
			}
			return o.NewStr("auto(_auto_null)")
		})
	})
}
