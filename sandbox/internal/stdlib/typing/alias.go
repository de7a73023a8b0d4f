package typing

import (
	"slices"
	"strings"
	"weak"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collectionsabc"
)

var (
	aliasClass            = o.NewClass("typing._GenericAlias")
	unionAliasClass       = o.NewClass("typing._UnionGenericAlias", aliasClass)
	literalAliasClass     = o.NewClass("typing._LiteralGenericAlias", aliasClass)
	annotatedAliasClass   = o.NewClass("typing._AnnotatedAlias", aliasClass)
	callableAliasClass    = o.NewClass("typing._CallableGenericAlias", aliasClass)
	unpackAliasClass      = o.NewClass("typing._UnpackGenericAlias", aliasClass)
	concatenateAliasClass = o.NewClass("typing._ConcatenateGenericAlias", aliasClass)
)

// alias is anything of this module with a subscript, such as List[int] or Optional[str].
type alias struct {
	class  *o.Class
	origin o.Value
	args   []o.Value
	// standIn is what was subscripted, if that stands for origin as List does for list.
	standIn *standIn
	// metadata belongs to Annotated, whose origin is also its one argument.
	metadata []o.Value
	// identity is what was written to make it, if it is among the recent aliases.
	identity o.Value
}

func (a *alias) Type() *o.Type { return a.class.AsType() }

func newAlias(origin o.Value, args ...o.Value) *alias {
	return &alias{class: aliasClass, origin: origin, args: args}
}

// recentAliases makes List[int] one object each time, as in CPython. It holds them weakly, by the hash
// of their identity, and so keeps no class alive.
type recentAliases struct{ byHash map[int64]weak.Pointer[alias] }

const mostRecentAliases = 4096

// remember is owner[key], by way of the recent aliases.
func remember(t *o.Thread, owner, key o.Value, subscript func(*o.Thread, o.Value) o.Value) o.Value {
	// The classes keep 1 and True apart.
	parts := []o.Value{owner, key}
	for _, item := range generics.ItemsOf(key) {
		parts = append(parts, o.ClassOf(item))
	}
	recent, identity := o.State[recentAliases](t), o.TupleOf(parts)
	var hash int64
	if t.Catch(o.TypeError, func() { hash = t.Hash(identity) }) != nil {
		return subscript(t, key)
	}
	if known := recent.byHash[hash].Value(); known != nil && t.Test(o.Eq, known.identity, identity) {
		return known
	}
	result := subscript(t, key)
	if made, ok := result.(*alias); ok && made.identity == nil {
		if recent.byHash == nil || len(recent.byHash) >= mostRecentAliases {
			recent.byHash = map[int64]weak.Pointer[alias]{}
		}
		made.identity, recent.byHash[hash] = identity, weak.Make(made)
	}
	return result
}

func aliasOf(v o.Value, class *o.Class) (*alias, bool) {
	a, ok := v.(*alias)
	return a, ok && a.class == class
}

func (a *alias) Unpacked() o.Value {
	if a.class != unpackAliasClass {
		return nil
	}
	if inner, ok := a.args[0].(*alias); ok && o.Is(inner.origin, o.TupleClass) {
		return &generics.Alias{Origin: o.TupleClass, Args: inner.args}
	}
	return a.args[0]
}

func unpack(v o.Value) *alias {
	return &alias{class: unpackAliasClass, origin: unpackForm, args: []o.Value{v}}
}

// with returns the alias with other arguments.
func (a *alias) with(t *o.Thread, args []o.Value) o.Value {
	switch a.class {
	case unionAliasClass:
		return newUnion(t, args)
	case annotatedAliasClass, unpackAliasClass:
		if len(args) != 1 {
			panic(o.TypeError.Errorf("%s takes a single type, not %d", t.Repr(a), len(args)))
		}
		if a.class == annotatedAliasClass {
			return annotate(t, args[0], a.metadata)
		}
	case concatenateAliasClass:
		switch last := len(args) - 1; tail := args[last].(type) {
		case *o.Tuple:
			return o.TupleOf(slices.Concat(args[:last], tail.Items))
		case *alias:
			args = slices.Concat(args[:last], tail.args)
		}
	case callableAliasClass:
		args = collectionsabc.FlattenCall(args)
	}
	changed := *a
	changed.args = args
	return &changed
}

// optional returns the x of Optional[x], or nil.
func (a *alias) optional() o.Value {
	if none := generics.IndexOf(a.args, o.NoneClass); a.class == unionAliasClass && len(a.args) == 2 && none >= 0 {
		return a.args[1-none]
	}
	return nil
}

func typeRepr(t *o.Thread, v o.Value) string {
	if tuple, ok := v.(*o.Tuple); ok {
		t.Enter(" while getting the repr of an object")
		text := "[" + generics.Join(t, tuple.Items, ", ", typeRepr) + "]"
		t.Leave()
		return text
	}
	return generics.TypeRepr(t, v)
}

func (a *alias) repr(t *o.Thread) string {
	args := a.args
	switch {
	case a.optional() != nil:
		return "typing.Optional[" + typeRepr(t, a.optional()) + "]"
	case a.class == annotatedAliasClass:
		return "typing.Annotated[" + typeRepr(t, a.origin) + ", " + generics.Join(t, a.metadata, ", ", (*o.Thread).Repr) + "]"
	case a.class == callableAliasClass:
		args = collectionsabc.NestCall(args)
	}
	head, inside := a.origin, "()"
	if a.standIn != nil {
		head = a.standIn
	}
	if len(args) > 0 {
		inside = generics.Join(t, args, ", ", typeRepr)
	}
	return typeRepr(t, head) + "[" + inside + "]"
}

// key is what equal aliases have in common.
func (a *alias) key(t *o.Thread) o.Value {
	switch a.class {
	case unionAliasClass:
		return generics.FrozenSet(t, a.args)
	case literalAliasClass:
		typed := make([]o.Value, len(a.args))
		for i, arg := range a.args {
			typed[i] = o.NewTuple(arg, o.ClassOf(arg))
		}
		return generics.FrozenSet(t, typed)
	}
	return o.NewTuple(a.origin, o.TupleOf(a.args), o.TupleOf(a.metadata))
}

func (a *alias) equal(t *o.Thread, v o.Value) o.Value {
	if members := unionMembers(v); members != nil && a.class == unionAliasClass {
		return o.Bool(len(members) == len(a.args) &&
			!slices.ContainsFunc(members, func(member o.Value) bool { return !t.Contains(o.TupleOf(a.args), member) }))
	}
	if other, ok := aliasOf(v, a.class); ok {
		return o.Bool(t.Equal(a.key(t), other.key(t)))
	}
	return o.NotImplemented
}

func (a *alias) name(t *o.Thread) o.Value {
	switch {
	case a.standIn != nil:
		return o.NewStr(a.standIn.name)
	case a.optional() != nil:
		return o.NewStr("Optional")
	case a.class == annotatedAliasClass:
		return o.NewStr("Annotated")
	}
	return t.GetAttr(a.origin, "__name__")
}

func isSpecial(name string) bool {
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// forward gives an alias the attributes of its origin, less the special ones.
func forward(t *o.Thread, origin, name o.Value) o.Value {
	text := o.Text(name, "attribute name")
	if isSpecial(text) {
		panic(o.AttributeError.New(name))
	}
	return t.GetAttr(origin, text)
}

// basesFor is __mro_entries__. Generic comes once, and only after the other generic bases.
func basesFor(t *o.Thread, self, origin o.Value, isStandIn bool, declared o.Value) o.Value {
	bases := t.Collect(declared)
	isGenericLater := slices.ContainsFunc(bases[generics.IndexOf(bases, self)+1:], func(base o.Value) bool {
		switch base := base.(type) {
		case *alias, *standIn:
			return true
		case *o.Class:
			return base.IsSubclass(genericClass)
		}
		return false
	})
	var entries []o.Value
	switch _, isForm := origin.(*form); {
	case isForm:
		panic(o.TypeError.Errorf("Cannot subclass %s", t.Repr(self)))
	case o.Is(origin, genericClass):
		isGenericLater, isStandIn = isGenericLater || slices.ContainsFunc(bases, isProtocolRoot), true
	case !isStandIn || generics.IndexOf(bases, origin) < 0:
		entries = append(entries, origin)
	}
	if isStandIn && !isGenericLater {
		entries = append(entries, genericClass)
	}
	return o.TupleOf(entries)
}

func init() {
	aliasClass.Define(defineAlias)
	concatenateAliasClass.Define(defineAliasConstructor)
	annotatedAliasClass.Define(func(c *o.Class) {
		o.Getter(c, "__metadata__", func(_ *o.Thread, self *alias) o.Value { return o.TupleOf(self.metadata) })
	})
	unionAliasClass.Define(func(c *o.Class) {
		c.Set("__iter__", o.None)
		o.Method(c, "__instancecheck__(instance, /)", func(t *o.Thread, self *alias, a []o.Value) o.Value {
			return o.Bool(t.IsSubclass(o.ClassOf(a[0]), o.TupleOf(self.args)))
		})
		o.Method(c, "__subclasscheck__(subclass, /)", func(t *o.Thread, self *alias, a []o.Value) o.Value {
			return o.Bool(t.IsSubclass(a[0], o.TupleOf(self.args)))
		})
	})
}

// defineHint adds what all of the module's values share: | makes a Union, and a copy is the value itself.
func defineHint(c *o.Class) {
	c.Set("__module__", o.NewStr("typing"))
	o.DefineOperator(c, o.Or, func(t *o.Thread, left, right o.Value) o.Value { return newUnion(t, []o.Value{left, right}) })
	o.Method(c, "__copy__()", o.ReturnSelf)
	o.Method(c, "__deepcopy__(memo, /)", o.ReturnSelf)
}

func defineAlias(c *o.Class) {
	defineHint(c)
	defineAliasConstructor(c)
	o.Method(c, "def copy_with(args)", func(t *o.Thread, self *alias, a []o.Value) o.Value {
		args := t.Collect(a[0])
		if len(args) == 0 && self.class != aliasClass {
			panic(o.TypeError.Errorf("%s needs arguments", t.Repr(self)))
		}
		return self.with(t, args)
	})
	o.Getter(c, "__origin__", func(_ *o.Thread, self *alias) o.Value { return self.origin })
	o.Getter(c, "__args__", func(_ *o.Thread, self *alias) o.Value { return o.TupleOf(self.args) })
	o.Getter(c, "__parameters__", func(t *o.Thread, self *alias) o.Value { return o.TupleOf(generics.Parameters(t, self.args)) })
	o.Getter(c, "__name__", func(t *o.Thread, self *alias) o.Value { return self.name(t) })
	o.Getter(c, "__qualname__", func(t *o.Thread, self *alias) o.Value { return self.name(t) })
	o.Getter(c, "__module__", func(t *o.Thread, self *alias) o.Value {
		if self.standIn != nil || self.class != aliasClass {
			return o.NewStr("typing")
		}
		return t.LookupAttr(self.origin, "__module__")
	})
	o.Getter(c, "_name", func(t *o.Thread, self *alias) o.Value {
		if self.standIn == nil && self.optional() == nil && self.class != annotatedAliasClass {
			return o.None
		}
		return self.name(t)
	})
	o.Method(c, "__getattr__(name, /)", func(t *o.Thread, self *alias, a []o.Value) o.Value { return forward(t, self.origin, a[0]) })
	o.Method(c, "__setattr__(name, value, /)", func(t *o.Thread, self *alias, a []o.Value) o.Value {
		if name := o.Text(a[0], "attribute name"); isSpecial(name) {
			t.SetGenericAttr(self, name, a[1])
		} else {
			t.SetAttr(self.origin, name, a[1])
		}
		return o.None
	})
	o.Method(c, "__repr__()", func(t *o.Thread, self *alias, _ []o.Value) o.Value { return o.NewStr(self.repr(t)) })
	o.Method(c, "__eq__(value, /)", func(t *o.Thread, self *alias, a []o.Value) o.Value { return self.equal(t, a[0]) })
	o.Method(c, "__hash__()", func(t *o.Thread, self *alias, _ []o.Value) o.Value { return o.Int(t.Hash(self.key(t))) })
	o.Method(c, "__iter__()", func(_ *o.Thread, self *alias, _ []o.Value) o.Value { return generics.Once(unpack(self)) })
	o.Method(c, "__getitem__(key, /)", func(t *o.Thread, self *alias, a []o.Value) o.Value {
		if o.Is(self.origin, genericClass) || isProtocolRoot(self.origin) {
			panic(o.TypeError.Errorf("Cannot subscript already-subscripted %s", t.Repr(self)))
		}
		return self.with(t, generics.Substitute(t, self, self.args, a[0]))
	})
	o.Method(c, "__mro_entries__(bases, /)", func(t *o.Thread, self *alias, a []o.Value) o.Value {
		return basesFor(t, self, self.origin, self.standIn != nil, a[0])
	})
	o.VariadicMethod(c, "__call__", func(t *o.Thread, self *alias, args []o.Value, names []string) o.Value {
		if self.standIn != nil {
			self.standIn.requireInstantiable()
		}
		return generics.Instantiate(t, self, self.origin, args, names)
	})
	refuseChecks(c, func(*o.Thread, o.Value, string) string {
		return "Subscripted generics cannot be used with class and instance checks"
	})
}

// refuseChecks makes isinstance and issubclass raise TypeError for a class's instances.
func refuseChecks(c *o.Class, message func(t *o.Thread, self o.Value, function string) string) {
	for hook, function := range map[string]string{"__instancecheck__": "isinstance", "__subclasscheck__": "issubclass"} {
		o.Method(c, hook+"(value, /)", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			panic(o.TypeError.Errorf("%s", message(t, self, function)))
		})
	}
}
