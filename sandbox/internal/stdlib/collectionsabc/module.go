// Package collectionsabc is Python's collections.abc module.
package collectionsabc

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
)

// The abstract classes. A native class of another package may derive from one, to get its mixin methods.
var (
	Awaitable       = declare("Awaitable")
	Coroutine       = declare("Coroutine", Awaitable)
	AsyncIterable   = declare("AsyncIterable")
	AsyncIterator   = declare("AsyncIterator", AsyncIterable)
	AsyncGenerator  = declare("AsyncGenerator", AsyncIterator)
	Hashable        = declare("Hashable")
	Iterable        = declare("Iterable")
	Iterator        = declare("Iterator", Iterable)
	Generator       = declare("Generator", Iterator)
	Reversible      = declare("Reversible", Iterable)
	Sized           = declare("Sized")
	Container       = declare("Container")
	Callable        = declare("Callable")
	Buffer          = declare("Buffer")
	Collection      = declare("Collection", Sized, Iterable, Container)
	Set             = declare("Set", Collection)
	MutableSet      = declare("MutableSet", Set)
	Mapping         = declare("Mapping", Collection)
	MutableMapping  = declare("MutableMapping", Mapping)
	MappingView     = declare("MappingView", Sized)
	KeysView        = declare("KeysView", MappingView, Set)
	ItemsView       = declare("ItemsView", MappingView, Set)
	ValuesView      = declare("ValuesView", MappingView, Collection)
	Sequence        = declare("Sequence", Reversible, Collection)
	MutableSequence = declare("MutableSequence", Sequence)
	ByteString      = declare("ByteString", Sequence)
)

// mixinIteratorClass has the name of what CPython's mixin methods return.
var mixinIteratorClass = o.NewIteratorClass("generator").Final()

func declare(name string, bases ...*o.Class) *o.Class {
	return abc.NewClass("collections.abc."+name, bases...)
}

func init() {
	o.RegisterModule("collections.abc", func(_ *o.Thread, m *o.Module) {
		m.Classes(Awaitable, Coroutine, AsyncIterable, AsyncIterator, AsyncGenerator, Hashable, Iterable, Iterator, Generator,
			Reversible, Sized, Container, Callable, Buffer, Collection, Set, MutableSet, Mapping, MutableMapping, MappingView,
			KeysView, ItemsView, ValuesView, Sequence, MutableSequence, ByteString)
	})
	abc.RegisterNative(Sequence, "tuple", "str", "range", "memoryview")
	abc.RegisterNative(MutableSequence, "list", "bytearray", "collections.deque", "collections.UserList", "array.array")
	abc.RegisterNative(Sequence, "collections.UserString")
	abc.RegisterNative(ByteString, "bytes", "bytearray")
	abc.RegisterNative(Buffer, "bytes", "bytearray")
	abc.RegisterNative(Set, "frozenset")
	abc.RegisterNative(MutableSet, "set")
	abc.RegisterNative(Mapping, "mappingproxy")
	abc.RegisterNative(MutableMapping, "dict", "collections.ChainMap", "collections.UserDict")
	abc.RegisterNative(KeysView, "dict_keys", "odict_keys")
	abc.RegisterNative(ItemsView, "dict_items", "odict_items")
	abc.RegisterNative(ValuesView, "dict_values", "odict_values")
}

type method = func(t *o.Thread, self o.Value, a []o.Value) o.Value

// mixin defines a method that works through the object's other methods.
func mixin(c *o.Class, signature string, run method) *o.Builtin {
	return o.Method(c, "def "+signature, run)
}

// abstract defines an abstract method. run is what super() gets from it.
func abstract(c *o.Class, signature string, run method) { abc.Abstract(mixin(c, signature, run)) }

func giving(result o.Value) method {
	return func(*o.Thread, o.Value, []o.Value) o.Value { return result }
}

func raising(class *o.Class) method {
	return func(*o.Thread, o.Value, []o.Value) o.Value { panic(class.New()) }
}

// Structural makes any class with the methods, whose names are separated by spaces, a subclass of c.
func Structural(c *o.Class, methods string) {
	names := strings.Fields(methods)
	o.ClassMethod(c, "def __subclasshook__(C)", func(_ *o.Thread, class *o.Class, a []o.Value) o.Value {
		if candidate, ok := a[0].(*o.Class); ok && class == c && abc.HasMethods(candidate, names...) {
			return o.True
		}
		return o.NotImplemented
	})
}

// generate iterates as a generator expression would. change returns nil to skip an item.
func generate(t *o.Thread, iterable o.Value, change func(item o.Value) o.Value) o.Value {
	source := t.Iter(iterable)
	return o.NewIterator(mixinIteratorClass, func() o.Value {
		for source != nil {
			item := source.Next(t)
			if item == nil {
				source = nil
			} else if item = change(item); item != nil {
				return item
			}
			t.Tick()
		}
		return nil
	})
}

func unchanged(item o.Value) o.Value { return item }

// drain defines clear, by calling a method that removes one item until it raises.
func drain(c *o.Class, remover string, whenEmpty *o.Class) {
	mixin(c, "clear()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		t.Catch(whenEmpty, func() {
			for {
				t.Tick()
				t.CallMethod(self, remover)
			}
		})
		return o.None
	})
}
