package typing

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collectionsabc"
)

var standInClass = o.NewClass("typing._SpecialGenericAlias").Final()

// standIn is an old name for a class, such as List. The class is found only on use, so that
// importing typing imports nothing else.
type standIn struct {
	name, module, className string
	// count is the number of type arguments, or anyCount. The last of them may have defaults.
	count, defaults int
}

const anyCount = -1

func (*standIn) Type() *o.Type { return standInClass.AsType() }

const abstract = "collections.abc"

var standIns = [...]standIn{
	{"AbstractSet", abstract, "Set", 1, 0},
	{"AsyncContextManager", "contextlib", "AbstractAsyncContextManager", 2, 1},
	{"AsyncGenerator", abstract, "AsyncGenerator", 2, 1},
	{"AsyncIterable", abstract, "AsyncIterable", 1, 0},
	{"AsyncIterator", abstract, "AsyncIterator", 1, 0},
	{"Awaitable", abstract, "Awaitable", 1, 0},
	{"ByteString", abstract, "ByteString", 0, 0},
	{"Callable", abstract, "Callable", 2, 0},
	{"ChainMap", "collections", "ChainMap", 2, 0},
	{"Collection", abstract, "Collection", 1, 0},
	{"Container", abstract, "Container", 1, 0},
	{"ContextManager", "contextlib", "AbstractContextManager", 2, 1},
	{"Coroutine", abstract, "Coroutine", 3, 0},
	{"Counter", "collections", "Counter", 1, 0},
	{"DefaultDict", "collections", "defaultdict", 2, 0},
	{"Deque", "collections", "deque", 1, 0},
	{"Dict", "builtins", "dict", 2, 0},
	{"FrozenSet", "builtins", "frozenset", 1, 0},
	{"Generator", abstract, "Generator", 3, 2},
	{"Hashable", abstract, "Hashable", 0, 0},
	{"ItemsView", abstract, "ItemsView", 2, 0},
	{"Iterable", abstract, "Iterable", 1, 0},
	{"Iterator", abstract, "Iterator", 1, 0},
	{"KeysView", abstract, "KeysView", 1, 0},
	{"List", "builtins", "list", 1, 0},
	{"Mapping", abstract, "Mapping", 2, 0},
	{"MappingView", abstract, "MappingView", 1, 0},
	{"Match", "re", "Match", 1, 0},
	{"MutableMapping", abstract, "MutableMapping", 2, 0},
	{"MutableSequence", abstract, "MutableSequence", 1, 0},
	{"MutableSet", abstract, "MutableSet", 1, 0},
	{"OrderedDict", "collections", "OrderedDict", 2, 0},
	{"Pattern", "re", "Pattern", 1, 0},
	{"Reversible", abstract, "Reversible", 1, 0},
	{"Sequence", abstract, "Sequence", 1, 0},
	{"Set", "builtins", "set", 1, 0},
	{"Sized", abstract, "Sized", 0, 0},
	{"Tuple", "builtins", "tuple", anyCount, 0},
	{"Type", "builtins", "type", 1, 0},
	{"ValuesView", abstract, "ValuesView", 1, 0},
}

func (s *standIn) origin(t *o.Thread) o.Value {
	if s.module == "builtins" {
		for _, class := range [...]*o.Class{o.ListClass, o.DictClass, o.TupleClass, o.SetClass, o.FrozenSetClass, o.TypeClass} {
			if class.Name == s.className {
				return class
			}
		}
	}
	return t.GetAttr(t.Env.Import(s.module), s.className)
}

func (s *standIn) requireInstantiable() {
	if s.module == "builtins" {
		panic(o.TypeError.Errorf("Type %s cannot be instantiated; use %s() instead", s.name, s.className))
	}
}

func (s *standIn) subscript(t *o.Thread, key o.Value) o.Value {
	result, items := &alias{class: aliasClass, origin: s.origin(t), standIn: s}, generics.ItemsOf(key)
	switch s.name {
	case "Callable":
		if len(items) != 2 {
			panic(o.TypeError.Errorf("Callable must be used as Callable[[arg, ...], result]."))
		}
		result.class = callableAliasClass
		result.args = collectionsabc.FlattenCall([]o.Value{items[0], asType(t, items[1], "Callable[args, result]: result must be a type.")})
		for i, arg := range result.args {
			result.args[i] = convert(t, arg)
		}
	case "Tuple":
		result.args = asTypes(t, items, "Tuple[t0, t1, ...]: each t must be a type.")
	default:
		result.args = s.withDefaults(t, asTypes(t, items, "Parameters to generic types must be types."))
	}
	return result
}

func (s *standIn) withDefaults(t *o.Thread, args []o.Value) []o.Value {
	if s.count == 0 {
		panic(o.TypeError.Errorf("%s is not a generic class", t.Repr(s)))
	}
	if least := s.count - s.defaults; len(args) < least || len(args) > s.count {
		amount, bound := "few", ""
		if len(args) > s.count {
			amount = "many"
		}
		if s.defaults > 0 {
			bound = "at least "
		}
		panic(o.TypeError.Errorf("Too %s arguments for %s; actual %d, expected %s%d", amount, t.Repr(s), len(args), bound, least))
	}
	fallback := o.Value(o.NoneClass)
	if strings.HasSuffix(s.name, "ContextManager") {
		fallback = &generics.Union{Args: []o.Value{o.BoolClass, o.NoneClass}}
	}
	return append(args, slices.Repeat([]o.Value{fallback}, s.count-len(args))...)
}

func init() {
	standInClass.Define(func(c *o.Class) {
		defineHint(c)
		c.Set("__iter__", o.None)
		for _, name := range []string{"__name__", "__qualname__", "_name"} {
			o.Getter(c, name, func(_ *o.Thread, self *standIn) o.Value { return o.NewStr(self.name) })
		}
		o.Getter(c, "__origin__", func(t *o.Thread, self *standIn) o.Value { return self.origin(t) })
		o.Method(c, "__repr__()", func(_ *o.Thread, self *standIn, _ []o.Value) o.Value { return o.NewStr("typing." + self.name) })
		o.Method(c, "__getattr__(name, /)", func(t *o.Thread, self *standIn, a []o.Value) o.Value { return forward(t, self.origin(t), a[0]) })
		o.Method(c, "__getitem__(key, /)", func(t *o.Thread, self *standIn, a []o.Value) o.Value { return remember(t, self, a[0], self.subscript) })
		o.Method(c, "__mro_entries__(bases, /)", func(t *o.Thread, self *standIn, a []o.Value) o.Value {
			return basesFor(t, self, self.origin(t), true, a[0])
		})
		o.VariadicMethod(c, "__call__", func(t *o.Thread, self *standIn, args []o.Value, names []string) o.Value {
			self.requireInstantiable()
			return generics.Instantiate(t, self, self.origin(t), args, names)
		})
		o.Method(c, "__instancecheck__(instance, /)", func(t *o.Thread, self *standIn, a []o.Value) o.Value {
			return o.Bool(t.IsSubclass(o.ClassOf(a[0]), self.origin(t)))
		})
		o.Method(c, "__subclasscheck__(subclass, /)", func(t *o.Thread, self *standIn, a []o.Value) o.Value {
			if other, ok := a[0].(*standIn); ok {
				a[0] = other.origin(t)
			}
			return o.Bool(t.IsSubclass(a[0], self.origin(t)))
		})
	})
}
