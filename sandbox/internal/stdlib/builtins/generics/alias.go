// Package generics holds what annotations make of builtin classes: list[int], and int | None.
package generics

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// AliasClass is types.GenericAlias.
var AliasClass = o.NewClass("types.GenericAlias")

var aliasIteratorClass = o.NewIteratorClass("generic_alias_iterator")

// Alias is a subscripted class, such as list[int].
type Alias struct {
	Origin o.Value
	Args   []o.Value
	// IsUnpacked marks *tuple[int, ...].
	IsUnpacked bool
}

// Type returns AliasClass.
func (*Alias) Type() *o.Type { return AliasClass.AsType() }

// NewAlias is origin[key].
func NewAlias(origin, key o.Value) *Alias { return &Alias{Origin: origin, Args: ItemsOf(key)} }

// ItemsOf returns the arguments of a subscript, which must not be changed.
func ItemsOf(key o.Value) []o.Value {
	if tuple, ok := o.As[*o.Tuple](key); ok {
		return tuple.Items
	}
	return []o.Value{key}
}

// Subscriptable lets annotations subscript a native class. Call it from the class's definer, or pass it to Define.
func Subscriptable(c *o.Class) {
	o.ClassMethod(c, "__class_getitem__(item, /)", func(_ *o.Thread, class *o.Class, a []o.Value) o.Value {
		return NewAlias(class, a[0])
	})
}

func init() {
	for _, class := range []*o.Class{
		o.ListClass, o.DictClass, o.TupleClass, o.SetClass, o.FrozenSetClass, o.TypeClass, o.MappingProxyClass,
		o.BaseExceptionGroup, o.GeneratorClass, o.CoroutineClass, o.AsyncGeneratorClass,
	} {
		class.Define(Subscriptable)
	}
	AliasClass.Define(defineAlias)
}

// TypeRepr shows v as an argument of a subscript.
func TypeRepr(t *o.Thread, v o.Value) string {
	switch v := v.(type) {
	case *o.Class:
		return v.FullName()
	case *o.Function:
		return t.Str(t.GetAttr(v, "__module__")) + "." + v.QualName
	case *o.List:
		t.Enter(" while getting the repr of an object")
		text := "[" + Join(t, slices.Clone(v.Items), ", ", TypeRepr) + "]"
		t.Leave()
		return text
	}
	if v == o.Ellipsis {
		return "..."
	}
	return t.Repr(v)
}

// Join shows each item, with separator between them.
func Join(t *o.Thread, items []o.Value, separator string, show func(*o.Thread, o.Value) string) string {
	text := t.NewBuilder()
	for i, item := range items {
		if t.Tick(); i > 0 {
			text.Add(separator)
		}
		text.Add(show(t, item))
	}
	return text.String()
}

func (a *Alias) repr(t *o.Thread) string {
	args := "()"
	if len(a.Args) > 0 {
		args = Join(t, a.Args, ", ", TypeRepr)
	}
	text := TypeRepr(t, a.Origin) + "[" + args + "]"
	if a.IsUnpacked {
		return "*" + text
	}
	return text
}

// isOwnAttribute reports whether an alias answers for the name itself, where its origin would.
func isOwnAttribute(name string) bool {
	return strings.HasPrefix(name, "__") && slices.Contains([]string{
		"__class__", "__bases__", "__origin__", "__args__", "__unpacked__", "__parameters__", "__mro_entries__",
		"__reduce_ex__", "__reduce__", "__copy__", "__deepcopy__",
	}, name)
}

func defineAlias(c *o.Class) {
	o.Constructor(c, "GenericAlias(origin, args, /)", func(_ *o.Thread, _ *o.Class, a []o.Value) o.Value {
		return NewAlias(a[0], a[1])
	})
	o.Getter(c, "__origin__", func(_ *o.Thread, self *Alias) o.Value { return self.Origin })
	o.Getter(c, "__args__", func(_ *o.Thread, self *Alias) o.Value { return o.TupleOf(self.Args) })
	o.Getter(c, "__unpacked__", func(_ *o.Thread, self *Alias) o.Value { return o.Bool(self.IsUnpacked) })
	o.Getter(c, "__parameters__", func(t *o.Thread, self *Alias) o.Value { return o.TupleOf(Parameters(t, self.Args)) })
	o.Method(c, "__repr__()", func(t *o.Thread, self *Alias, _ []o.Value) o.Value { return o.NewStr(self.repr(t)) })
	o.Method(c, "__hash__()", func(t *o.Thread, self *Alias, _ []o.Value) o.Value {
		return o.Int(t.Hash(self.Origin) ^ t.Hash(o.TupleOf(self.Args)))
	})
	o.Method(c, "__eq__(value, /)", func(t *o.Thread, self *Alias, a []o.Value) o.Value {
		other, ok := o.As[*Alias](a[0])
		if !ok {
			return o.NotImplemented
		}
		return o.Bool(self.IsUnpacked == other.IsUnpacked && t.Equal(self.Origin, other.Origin) &&
			t.Equal(o.TupleOf(self.Args), o.TupleOf(other.Args)))
	})
	o.Method(c, "__getitem__(key, /)", func(t *o.Thread, self *Alias, a []o.Value) o.Value {
		return &Alias{Origin: self.Origin, Args: Substitute(t, self, self.Args, a[0]), IsUnpacked: self.IsUnpacked}
	})
	o.Method(c, "__iter__()", func(_ *o.Thread, self *Alias, _ []o.Value) o.Value {
		return Once(&Alias{Origin: self.Origin, Args: self.Args, IsUnpacked: true})
	})
	o.Method(c, "__mro_entries__(bases, /)", func(_ *o.Thread, self *Alias, _ []o.Value) o.Value { return o.NewTuple(self.Origin) })
	o.Method(c, "__reduce__()", func(_ *o.Thread, self *Alias, _ []o.Value) o.Value {
		return o.NewTuple(c, o.NewTuple(self.Origin, o.TupleOf(self.Args)))
	})
	for hook, function := range map[string]string{"__instancecheck__": "isinstance", "__subclasscheck__": "issubclass"} {
		o.Method(c, hook+"(value, /)", func(*o.Thread, *Alias, []o.Value) o.Value {
			panic(o.TypeError.Errorf("%s() argument 2 cannot be a parameterized generic", function))
		})
	}
	defineForwarding(c)
	DefineOr(c)
}

func defineForwarding(c *o.Class) {
	o.Method(c, "__dir__()", func(_ *o.Thread, self *Alias, _ []o.Value) o.Value {
		names := append(o.AttributeNames(self.Origin), "__args__", "__mro_entries__", "__origin__", "__parameters__", "__unpacked__")
		slices.Sort(names)
		return o.NewStrList(slices.Compact(names))
	})
	o.VariadicMethod(c, "__call__", func(t *o.Thread, self o.Value, args []o.Value, names []string) o.Value {
		return Instantiate(t, self, t.GetAttr(self, "__origin__"), args, names)
	})
	o.Method(c, "__getattribute__(name, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		name := o.Text(a[0], "attribute name")
		if alias, ok := o.As[*Alias](self); ok && !isOwnAttribute(name) {
			return t.GetAttr(alias.Origin, name)
		}
		return t.Call(o.ObjectClass.Lookup("__getattribute__"), self, a[0])
	})
}

// Instantiate calls an alias's origin, and tells the result which alias made it, if it has room for that.
func Instantiate(t *o.Thread, alias, origin o.Value, args []o.Value, names []string) o.Value {
	instance := t.Invoke(origin, nil, args, names)
	t.Catch(o.ExceptionClass, func() { t.SetAttr(instance, "__orig_class__", alias) })
	return instance
}

// Once returns an iterator of one item, which is how a star in a subscript unpacks a type.
func Once(item o.Value) o.Value {
	return o.NewIterator(aliasIteratorClass, func() (next o.Value) {
		next, item = item, nil
		return next
	})
}
