package collectionsabc

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var callableAliasClass = o.NewClass("collections.abc._CallableGenericAlias", generics.AliasClass)

func init() {
	Hashable.Define(func(c *o.Class) { defineSingle(c, "__hash__()", giving(o.Int(0))) })
	Sized.Define(func(c *o.Class) { defineSingle(c, "__len__()", giving(o.Int(0))) })
	Container.Define(func(c *o.Class) { defineSingle(c, "__contains__(x)", giving(o.False)) })
	Buffer.Define(func(c *o.Class) { defineSingle(c, "__buffer__(flags, /)", raising(o.NotImplementedError)) })
	Iterable.Define(func(c *o.Class) { defineSingle(c, "__iter__()", noItems) })
	Awaitable.Define(func(c *o.Class) { defineSingle(c, "__await__()", noItems) })
	AsyncIterable.Define(func(c *o.Class) { defineSingle(c, "__aiter__()", o.ReturnSelf) })
	for _, class := range []*o.Class{Container, Iterable, Awaitable, AsyncIterable, MappingView} {
		class.Define(generics.Subscriptable)
	}
	Callable.Define(defineCallable)
	callableAliasClass.Define(defineCallableAlias)
	Collection.Define(func(c *o.Class) {
		Structural(c, "__len__ __iter__ __contains__")
		abc.Finish(c, "__contains__", "__iter__", "__len__")
	})
	Reversible.Define(func(c *o.Class) {
		abstract(c, "__reversed__()", noItems)
		Structural(c, "__reversed__ __iter__")
		abc.Finish(c, "__iter__", "__reversed__")
	})
	Iterator.Define(func(c *o.Class) {
		abstract(c, "__next__()", raising(o.StopIteration))
		mixin(c, "__iter__()", o.ReturnSelf)
		Structural(c, "__iter__ __next__")
		abc.Finish(c, "__next__")
	})
	Generator.Define(func(c *o.Class) {
		mixin(c, "__next__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.CallMethod(self, "send", o.None) })
		defineResumable(c, "generator")
		Structural(c, "__iter__ __next__ send throw close")
		abc.Finish(c, "send", "throw")
	})
	Coroutine.Define(func(c *o.Class) {
		defineResumable(c, "coroutine")
		Structural(c, "__await__ send throw close")
		abc.Finish(c, "__await__", "send", "throw")
	})
	AsyncIterator.Define(func(c *o.Class) {
		abc.Abstract(o.Method(c, "async def __anext__()", await.Method(raising(o.StopAsyncIteration))))
		mixin(c, "__aiter__()", o.ReturnSelf)
		Structural(c, "__anext__ __aiter__")
		abc.Finish(c, "__anext__")
	})
	AsyncGenerator.Define(defineAsyncGenerator)
}

// defineSingle defines a class that stands for one method.
func defineSingle(c *o.Class, signature string, run method) {
	only := mixin(c, signature, run)
	abc.Abstract(only)
	Structural(c, only.Name)
	abc.Finish(c, only.Name)
}

func noItems(t *o.Thread, _ o.Value, _ []o.Value) o.Value {
	return generate(t, o.EmptyTuple, unchanged)
}

func rethrow(t *o.Thread, _ o.Value, a []o.Value) o.Value {
	if o.IsNone(a[1]) {
		panic(t.ExceptionFrom(a[0]))
	}
	panic(t.ExceptionFrom(a[1]))
}

func defineResumable(c *o.Class, noun string) {
	abstract(c, "send(value)", raising(o.StopIteration))
	abstract(c, "throw(typ, val=None, tb=None)", rethrow)
	mixin(c, "close()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return requireExit(t.Try(func() { t.CallMethod(self, "throw", o.GeneratorExit) }), o.StopIteration, noun)
	})
}

// requireExit judges what came of throwing GeneratorExit.
func requireExit(raised *o.Exception, stop *o.Class, noun string) o.Value {
	if raised == nil {
		panic(o.RuntimeError.Errorf("%s ignored GeneratorExit", noun))
	}
	if !raised.Is(o.GeneratorExit) && !raised.Is(stop) {
		panic(raised.Again())
	}
	return o.None
}

func defineAsyncGenerator(c *o.Class) {
	o.Method(c, "async def __anext__()", await.Method(func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return await.Last(t.CallMethod(self, "asend", o.None))
	}))
	abc.Abstract(o.Method(c, "async def asend(value)", await.Method(raising(o.StopAsyncIteration))))
	abc.Abstract(o.Method(c, "async def athrow(typ, val=None, tb=None)", await.Method(rethrow)))
	o.Method(c, "async def aclose()", await.Method(func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return await.Then(t.CallMethod(self, "athrow", o.GeneratorExit), func(_ o.Value, raised *o.Exception) o.Value {
			return requireExit(raised, o.StopAsyncIteration, "asynchronous generator")
		})
	}))
	Structural(c, "__aiter__ __anext__ asend athrow aclose")
	abc.Finish(c, "asend", "athrow")
}

func defineCallable(c *o.Class) {
	defineSingle(c, "__call__(*args, **kwds)", giving(o.False))
	o.ClassMethod(c, "__class_getitem__(item, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		parts := generics.ItemsOf(a[0])
		if len(parts) != 2 {
			panic(o.TypeError.Errorf("Callable must be used as Callable[[arg, ...], result]."))
		}
		if !generics.IsTypeList(parts[0]) {
			panic(o.TypeError.Errorf("Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got %s", t.Str(parts[0])))
		}
		return newCallableAlias(class, parts)
	})
}

func newCallableAlias(origin o.Value, parts []o.Value) o.Value {
	return o.NewInstance(callableAliasClass, &generics.Alias{Origin: origin, Args: FlattenCall(parts)})
}

// FlattenCall turns the [[a, b], result] of a Callable's subscript into its __args__.
func FlattenCall(parts []o.Value) []o.Value {
	if len(parts) > 0 {
		switch first := parts[0].(type) {
		case *o.List:
			return slices.Concat(first.Items, parts[1:])
		case *o.Tuple:
			return slices.Concat(first.Items, parts[1:])
		}
	}
	return parts
}

// NestCall undoes FlattenCall.
func NestCall(args []o.Value) []o.Value {
	if len(args) == 0 || len(args) == 2 && generics.IsTypeList(args[0]) {
		return args
	}
	last := len(args) - 1
	return []o.Value{o.NewList(slices.Clone(args[:last])), args[last]}
}

// IsCallableAlias reports whether v is a subscripted Callable.
func IsCallableAlias(v o.Value) bool { return o.ClassOf(v) == callableAliasClass }

func defineCallableAlias(c *o.Class) {
	o.Method(c, "__reduce__()", func(_ *o.Thread, self *generics.Alias, _ []o.Value) o.Value {
		return o.NewTuple(c, o.NewTuple(self.Origin, o.TupleOf(self.Args)))
	})
	o.Method(c, "__repr__()", func(t *o.Thread, self *generics.Alias, _ []o.Value) o.Value {
		return o.NewStr("collections.abc.Callable[" + generics.Join(t, NestCall(self.Args), ", ", generics.TypeRepr) + "]")
	})
	o.Method(c, "__getitem__(key, /)", func(t *o.Thread, self *generics.Alias, a []o.Value) o.Value {
		return newCallableAlias(self.Origin, generics.Substitute(t, o.NewInstance(c, self), self.Args, a[0]))
	})
}
