// Package collections is Python's collections module.
package collections

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collectionsabc"
)

// The module's classes. An instance of a subclass of dict is an *o.Instance with an *o.Dict inside.
var (
	DequeClass       = o.NewClass("collections.deque").Sequence()
	DefaultDictClass = o.NewClass("collections.defaultdict", o.DictClass).WithDictItems()
	OrderedDictClass = o.NewClass("collections.OrderedDict", o.DictClass).WithDictItems().WithDict()
	CounterClass     = o.NewClass("collections.Counter", o.DictClass).WithDictItems().WithDict()
	ChainMapClass    = o.NewClass("collections.ChainMap", collectionsabc.MutableMapping).WithDict()
	UserDictClass    = o.NewClass("collections.UserDict", collectionsabc.MutableMapping).WithDict()
	UserListClass    = o.NewClass("collections.UserList", collectionsabc.MutableSequence).WithDict()
	UserStringClass  = o.NewClass("collections.UserString", collectionsabc.Sequence).WithDict()
)

func init() {
	o.RegisterModule("collections", load)
	DequeClass.Define(defineDeque)
	DequeClass.Define(generics.Subscriptable)
	DefaultDictClass.Define(defineDefaultDict)
	OrderedDictClass.Define(defineOrderedDict)
	CounterClass.Define(defineCounter)
	ChainMapClass.Define(defineChainMap)
	UserDictClass.Define(defineUserDict)
	UserListClass.Define(defineUserList)
	UserStringClass.Define(defineUserString)
}

func load(t *o.Thread, m *o.Module) {
	m.Classes(DequeClass, DefaultDictClass, OrderedDictClass, CounterClass, ChainMapClass, UserDictClass, UserListClass, UserStringClass)
	m.Func("def namedtuple(typename, field_names, *, rename=False, defaults=None, module=None)", namedTuple)
	m.Set("abc", t.Env.Import("collections.abc"))
}

type method = func(t *o.Thread, self o.Value, a []o.Value) o.Value

// def defines a method of a class that CPython writes in Python.
func def(c *o.Class, signature string, run method) { o.Method(c, "def "+signature, run) }

// procedure is def for a method that returns None.
func procedure(c *o.Class, signature string, run func(t *o.Thread, self o.Value, a []o.Value)) {
	def(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		run(t, self, a)
		return o.None
	})
}

func isMapping(t *o.Thread, v o.Value) bool {
	switch o.Unwrap(v).(type) {
	case *o.Dict:
		return true
	case *o.List, *o.Generator:
		return false
	}
	return t.IsInstance(v, collectionsabc.Mapping)
}

// eachItem is "for key, value in mapping.items()".
func eachItem(t *o.Thread, mapping o.Value, visit func(key, value o.Value)) {
	items := t.Iter(t.CallMethod(mapping, "items"))
	next := func(t *o.Thread) (o.Value, o.Value) { return items.Next(t), nil }
	if pairs, ok := items.(o.PairIterator); ok {
		next = pairs.NextPair
	}
	for item, second := next(t); item != nil; item, second = next(t) {
		if t.Tick(); second != nil {
			visit(item, second)
			continue
		}
		pair := t.Unpack(item, 2)
		visit(pair[0], pair[1])
	}
}

// reduceMapping is the __reduce__ of a mapping that is filled after it is made.
func reduceMapping(t *o.Thread, self o.Value, args *o.Tuple, state o.Value) o.Value {
	return o.NewTuple(o.ClassOf(self), args, state, o.None, t.IterValue(t.CallMethod(self, "items")))
}
