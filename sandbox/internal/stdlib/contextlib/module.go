// Package contextlib is Python's contextlib module.
package contextlib

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collectionsabc"
)

var (
	managerClass      = abc.NewClass("contextlib.AbstractContextManager", abc.ABC)
	asyncManagerClass = abc.NewClass("contextlib.AbstractAsyncContextManager", abc.ABC)

	closingClass        = declare("closing", managerClass)
	asyncClosingClass   = declare("aclosing", asyncManagerClass)
	nullClass           = declare("nullcontext", managerClass, asyncManagerClass)
	suppressClass       = declare("suppress", managerClass)
	redirectStdoutClass = declare("redirect_stdout", managerClass)
	redirectStderrClass = declare("redirect_stderr", managerClass)
)

func declare(name string, bases ...*o.Class) *o.Class {
	return abc.NewClass("contextlib."+name, bases...).WithDict()
}

type method = func(t *o.Thread, self o.Value, a []o.Value) o.Value

const exitParameters = "(exc_type, exc_value, traceback)"

func init() {
	o.RegisterModule("contextlib", load)
	managerClass.Define(func(c *o.Class) {
		o.Method(c, "def __enter__()", o.ReturnSelf)
		defineAbstract(c, o.Method(c, "def __exit__"+exitParameters, doNothing), "__enter__")
	})
	asyncManagerClass.Define(func(c *o.Class) {
		o.Method(c, "async def __aenter__()", await.Method(o.ReturnSelf))
		defineAbstract(c, o.Method(c, "async def __aexit__"+exitParameters, await.Method(doNothing)), "__aenter__")
	})
	closingClass.Define(func(c *o.Class) {
		o.Method(c, "def __enter__()", holding(c, "def __init__(thing)", "thing"))
		o.Method(c, "def __exit__(*exc_info)", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			t.CallMethod(t.GetAttr(self, "thing"), "close")
			return o.None
		})
	})
	asyncClosingClass.Define(func(c *o.Class) {
		o.Method(c, "async def __aenter__()", await.Method(holding(c, "def __init__(thing)", "thing")))
		o.Method(c, "async def __aexit__(*exc_info)", await.Method(func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			return await.After(t.CallMethod(t.GetAttr(self, "thing"), "aclose"), func(o.Value) o.Value { return o.None })
		}))
	})
	nullClass.Define(func(c *o.Class) {
		result := holding(c, "def __init__(enter_result=None)", "enter_result")
		o.Method(c, "def __enter__()", result)
		o.Method(c, "def __exit__(*excinfo)", doNothing)
		o.Method(c, "async def __aenter__()", await.Method(result))
		o.Method(c, "async def __aexit__(*excinfo)", await.Method(doNothing))
	})
	suppressClass.Define(defineSuppress)
	redirectStdoutClass.Define(func(c *o.Class) { defineRedirect(c, "stdout") })
	redirectStderrClass.Define(func(c *o.Class) { defineRedirect(c, "stderr") })
}

func load(_ *o.Thread, m *o.Module) {
	m.Classes(managerClass, asyncManagerClass, closingClass, asyncClosingClass, nullClass, suppressClass, redirectStdoutClass,
		redirectStderrClass, decoratorClass, asyncDecoratorClass, stackClass, asyncStackClass)
	m.Func("def contextmanager(func)", func(t *o.Thread, a []o.Value) o.Value { return managerFactory(t, generatorManagerClass, a[0]) })
	m.Func("def asynccontextmanager(func)", func(t *o.Thread, a []o.Value) o.Value {
		return managerFactory(t, asyncGeneratorManagerClass, a[0])
	})
	m.Classes(chdirClass, generatorManagerClass, asyncGeneratorManagerClass)
}

func doNothing(*o.Thread, o.Value, []o.Value) o.Value { return o.None }

func defineAbstract(c *o.Class, exit *o.Builtin, enter string) {
	abc.Abstract(exit)
	generics.Subscriptable(c)
	collectionsabc.Structural(c, enter+" "+exit.Name)
	abc.Finish(c, exit.Name)
}

// holding defines an __init__ that keeps its argument in an attribute, and returns a method that reads that.
func holding(c *o.Class, signature, attribute string) method {
	o.DictAttribute(c)
	o.Method(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.SetAttr(self, attribute, a[0])
		return o.None
	})
	return func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.GetAttr(self, attribute) }
}

// exitArguments is what __exit__ gets for an exception, which may be nil.
func exitArguments(e *o.Exception) []o.Value {
	if e == nil {
		return slices.Repeat([]o.Value{o.None}, 3)
	}
	return []o.Value{o.ClassOf(e), e, e.TracebackValue()}
}

// exceptionIn undoes exitArguments.
func exceptionIn(t *o.Thread, a []o.Value) *o.Exception {
	switch {
	case o.IsNone(a[0]):
		return nil
	case o.IsNone(a[1]):
		return t.ExceptionFrom(a[0])
	}
	return t.ExceptionFrom(a[1])
}

func defineSuppress(c *o.Class) {
	classes := holding(c, "def __init__(*exceptions)", "_exceptions")
	o.Method(c, "def __enter__()", doNothing)
	o.Method(c, "def __exit__"+exitParameters, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		switch {
		case o.IsNone(a[0]):
			return o.None
		case t.IsSubclass(a[0], classes(t, self, nil)):
			return o.True
		case !t.IsSubclass(a[0], o.BaseExceptionGroup):
			return o.False
		}
		if rest := t.Unpack(t.CallMethod(a[1], "split", classes(t, self, nil)), 2)[1]; !o.IsNone(rest) {
			panic(t.ExceptionFrom(rest))
		}
		return o.True
	})
}

func attributesOf(manager o.Value) *o.Attributes {
	attributes := o.AttributesOf(manager)
	if attributes == nil {
		panic(o.Unsupported("a metaclass that derives from a class of contextlib"))
	}
	return attributes
}

// listIn returns a list that an instance keeps out of Python's sight.
func listIn(self o.Value, name string) *o.List {
	attributes := attributesOf(self)
	list, ok := attributes.Field(name).(*o.List)
	if !ok {
		list = o.NewList(nil)
		attributes.SetField(name, list)
	}
	return list
}

// pop returns nil if the list is empty.
func pop(list *o.List) (item o.Value) {
	if last := len(list.Items) - 1; last >= 0 {
		item, list.Items[last], list.Items = list.Items[last], nil, list.Items[:last]
	}
	return item
}

func defineRedirect(c *o.Class, stream string) {
	target := holding(c, "def __init__(new_target)", "_new_target")
	o.Method(c, "def __enter__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		sys := t.Env.Import("sys")
		listIn(self, "old targets").Append(t, t.GetAttr(sys, stream))
		t.SetAttr(sys, stream, target(t, self, nil))
		return target(t, self, nil)
	})
	o.Method(c, "def __exit__"+exitParameters, func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		old := pop(listIn(self, "old targets"))
		if old == nil {
			panic(o.IndexError.Errorf("pop from empty list"))
		}
		t.SetAttr(t.Env.Import("sys"), stream, old)
		return o.None
	})
}
