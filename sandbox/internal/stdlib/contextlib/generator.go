package contextlib

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
	"github.com/periscope/periscope/sandbox/internal/stdlib/inspect"
	"github.com/periscope/periscope/sandbox/internal/stdlib/wrapper"
)

var (
	decoratorClass      = o.NewClass("contextlib.ContextDecorator").Plain().WithDict()
	asyncDecoratorClass = o.NewClass("contextlib.AsyncContextDecorator").Plain().WithDict()

	generatorManagerClass      = declare("_GeneratorContextManager", managerClass, decoratorClass)
	asyncGeneratorManagerClass = declare("_AsyncGeneratorContextManager", asyncManagerClass, asyncDecoratorClass)
)

func init() {
	decoratorClass.Define(func(c *o.Class) { defineDecorator(c, callWithin) })
	asyncDecoratorClass.Define(func(c *o.Class) { defineDecorator(c, awaitWithin) })
	generatorManagerClass.Define(defineGeneratorManager)
	asyncGeneratorManagerClass.Define(defineAsyncGeneratorManager)
}

// call is a call that is kept for later.
type call struct {
	function o.Value
	args     []o.Value
	names    []string
}

func (*call) Type() *o.Type { return o.ObjectClass.AsType() }

func newCall(function o.Value, args []o.Value, names []string) *call {
	return &call{function, slices.Clone(args), slices.Clone(names)}
}

func (c *call) run(t *o.Thread) o.Value { return t.Invoke(c.function, nil, c.args, c.names) }

func defineDecorator(c *o.Class, within func(t *o.Thread, manager o.Value, body *call) o.Value) {
	o.DictAttribute(c)
	o.Method(c, "def _recreate_cm()", o.ReturnSelf)
	o.Method(c, "def __call__(func)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		function := a[0]
		decorated := wrapper.New(t, function, func(t *o.Thread, args []o.Value, names []string) o.Value {
			return within(t, t.CallMethod(self, "_recreate_cm"), newCall(function, args, names))
		})
		if c == asyncDecoratorClass {
			t.SetAttr(decorated, inspect.CoroutineMark, o.True)
		}
		return decorated
	})
}

// callWithin is "with manager: return body()".
func callWithin(t *o.Thread, manager o.Value, body *call) o.Value {
	enter, exit := protocolOf(t, manager, false)
	t.Call(enter)
	result := o.None
	raised := t.Try(func() { result = body.run(t) })
	if raised == nil {
		t.Call(exit, exitArguments(nil)...)
		return result
	}
	outer := t.SwapHandled(raised)
	failure := t.Try(func() {
		if !t.Truth(t.Call(exit, exitArguments(raised)...)) {
			panic(raised.Again())
		}
	})
	if t.SwapHandled(outer); failure != nil {
		panic(failure.Again())
	}
	return o.None
}

// awaitWithin is a coroutine of "async with manager: return await body()".
func awaitWithin(t *o.Thread, manager o.Value, body *call) o.Value {
	return await.New(func() o.Value {
		enter, exit := protocolOf(t, manager, true)
		leave := func(result o.Value, raised *o.Exception) o.Value {
			return await.After(t.Call(exit, exitArguments(raised)...), func(isSuppressed o.Value) o.Value {
				if raised != nil && !t.Truth(isSuppressed) {
					panic(raised.Again())
				}
				return o.OrNone(result)
			})
		}
		return await.After(t.Call(enter), func(o.Value) o.Value {
			return await.Then(await.New(func() o.Value { return await.Last(body.run(t)) }), leave)
		})
	})
}

// protocolOf returns a context manager's two methods, bound.
func protocolOf(t *o.Thread, manager o.Value, isAsync bool) (enter, exit o.Value) {
	class, prefix, kind := o.ClassOf(manager), "__", ""
	if isAsync {
		prefix, kind = "__a", "asynchronous "
	}
	enter, exit = class.Lookup(prefix+"enter__"), class.Lookup(prefix+"exit__")
	if enter == nil || exit == nil {
		panic(o.TypeError.Errorf("'%s.%s' object does not support the %scontext manager protocol", class.ModuleName(), class.QualName, kind))
	}
	return t.Bind(enter, manager, class), t.Bind(exit, manager, class)
}

func managerFactory(t *o.Thread, class *o.Class, function o.Value) o.Value {
	return wrapper.New(t, function, func(t *o.Thread, args []o.Value, names []string) o.Value {
		return newGeneratorManager(t, class, newCall(function, args, names))
	})
}

func newGeneratorManager(t *o.Thread, class *o.Class, start *call) o.Value {
	manager := o.NewInstance(class, nil)
	manager.SetField("start", start)
	manager.Dict().SetString("gen", start.run(t))
	return manager
}

// defineRecreate gives each call of a decorated function a generator of its own.
func defineRecreate(c *o.Class) {
	o.Method(c, "def __init__(func, args, kwds)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		function, args, keywords := a[0], t.Collect(a[1]), o.NewDict()
		keywords.Update(t, a[2])
		names := keywords.StringKeys()
		for _, name := range names {
			args = append(args, keywords.GetString(name))
		}
		start := &call{function, args, names}
		attributesOf(self).SetField("start", start)
		for i, name := range []string{"func", "args", "kwds"} {
			t.SetAttr(self, name, a[i])
		}
		t.SetAttr(self, "gen", start.run(t))
		return o.None
	})
	o.Method(c, "def _recreate_cm()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return newGeneratorManager(t, c, startOf(self))
	})
}

// startOf returns the call that made the generator. Like CPython's, a manager that has been entered has forgotten it.
func startOf(manager o.Value) *call {
	start, ok := attributesOf(manager).Field("start").(*call)
	if !ok {
		panic(o.AttributeError.Errorf("'%s' object has no attribute 'args'", o.TypeName(manager)))
	}
	return start
}

func takeGenerator(t *o.Thread, manager o.Value) o.Value {
	startOf(manager)
	attributesOf(manager).SetField("start", o.None)
	return t.GetAttr(manager, "gen")
}

// letPass is the result of __exit__ when the generator has raised. If that is just what was thrown into it,
// the with statement raises it on, from where it first came.
func letPass(raised, thrown *o.Exception, traceback *o.Traceback) o.Value {
	isConverted := thrown != nil && raised.Cause == thrown && raised.Is(o.RuntimeError) &&
		(thrown.Is(o.StopIteration) || thrown.Is(o.StopAsyncIteration))
	if raised != thrown && !isConverted {
		panic(raised.Again())
	}
	thrown.Traceback = traceback
	return o.False
}

func didNotStop(thrown *o.Exception, thrower string) *o.Exception {
	if thrown == nil {
		return o.RuntimeError.Errorf("generator didn't stop")
	}
	return o.RuntimeError.Errorf("generator didn't stop after %s()", thrower)
}

func tracebackOf(e *o.Exception) *o.Traceback {
	if e == nil {
		return nil
	}
	return e.Traceback
}

func defineGeneratorManager(c *o.Class) {
	defineRecreate(c)
	o.Method(c, "def __enter__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		generator := takeGenerator(t, self)
		value := o.AsIterator(generator).Next(t)
		if value == nil {
			panic(o.RuntimeError.Errorf("generator didn't yield"))
		}
		return value
	})
	o.Method(c, "def __exit__(typ, value, traceback)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		generator, thrown := o.ResumerOf(t.GetAttr(self, "gen")), exceptionIn(t, a)
		traceback, isDone := tracebackOf(thrown), false
		if raised := t.Try(func() { _, isDone = generator.Resume(t, o.None, thrown) }); raised != nil {
			return letPass(raised, thrown, traceback)
		}
		if !isDone {
			t.Close(generator)
			panic(didNotStop(thrown, "throw"))
		}
		return o.Bool(thrown != nil)
	})
}

func defineAsyncGeneratorManager(c *o.Class) {
	defineRecreate(c)
	o.Method(c, "async def __aenter__()", await.Method(func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		generator := takeGenerator(t, self)
		next := t.CallSpecial(generator, "__anext__")
		if next == nil {
			panic(o.TypeError.Errorf("'%s' object is not an async iterator", o.TypeName(generator)))
		}
		return await.Then(next, func(value o.Value, raised *o.Exception) o.Value {
			switch {
			case raised == nil:
				return value
			case raised.Is(o.StopAsyncIteration):
				panic(o.RuntimeError.Errorf("generator didn't yield"))
			}
			panic(raised.Again())
		})
	}))
	o.Method(c, "async def __aexit__(typ, value, traceback)", await.Method(func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		generator, thrown := t.GetAttr(self, "gen"), exceptionIn(t, a)
		traceback, resume, argument := tracebackOf(thrown), "asend", o.None
		if thrown != nil {
			resume, argument = "athrow", thrown
		}
		return await.Then(t.CallMethod(generator, resume, argument), func(_ o.Value, raised *o.Exception) o.Value {
			switch {
			case raised == nil:
				return await.After(t.CallMethod(generator, "aclose"), func(o.Value) o.Value { panic(didNotStop(thrown, "athrow")) })
			case raised.Is(o.StopAsyncIteration):
				return o.Bool(thrown != nil && raised != thrown)
			}
			return letPass(raised, thrown, traceback)
		})
	}))
}
