package contextlib

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
)

var (
	stackClass      = declare("ExitStack", managerClass)
	asyncStackClass = declare("AsyncExitStack", asyncManagerClass)
)

// exit is one entry of a stack.
type exit struct {
	call
	// isCallback marks one that has arguments of its own, and so neither sees nor suppresses exceptions.
	isCallback, isAsync bool
}

func exitsOf(stack o.Value) *o.List { return listIn(stack, "exits") }

func init() {
	stackClass.Define(func(c *o.Class) {
		defineStack(c)
		o.Method(c, "def __exit__(*exc_details)", unwind)
		o.Method(c, "def close()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			t.CallMethod(self, "__exit__", exitArguments(nil)...)
			return o.None
		})
	})
	asyncStackClass.Define(func(c *o.Class) {
		defineStack(c)
		definePushes(c, "push_async_exit", "push_async_callback", true)
		o.Method(c, "async def __aexit__(*exc_details)", await.Method(unwind))
		o.Method(c, "async def aclose()", await.Method(func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			return await.After(t.CallMethod(self, "__aexit__", exitArguments(nil)...), func(o.Value) o.Value { return o.None })
		}))
		o.Method(c, "async def enter_async_context(cm)", await.Method(func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			enter, leave := protocolOf(t, a[0], true)
			return await.After(t.Call(enter), func(result o.Value) o.Value {
				exitsOf(self).Append(t, &exit{call: call{function: leave}, isAsync: true})
				return result
			})
		}))
	})
}

func defineStack(c *o.Class) {
	o.DictAttribute(c)
	definePushes(c, "push", "callback", false)
	o.Method(c, "def enter_context(cm)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		enter, leave := protocolOf(t, a[0], false)
		result := t.Call(enter)
		exitsOf(self).Append(t, &exit{call: call{function: leave}})
		return result
	})
	o.Method(c, "def pop_all()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		heir := t.Call(o.ClassOf(self))
		if !o.IsInstance(heir, c) {
			panic(o.TypeError.Errorf("%s() returned %s, which is no %s", o.ClassOf(self).Name, t.Repr(heir), c.Name))
		}
		exitsOf(heir).Items, exitsOf(self).Items = exitsOf(self).Items, nil
		return heir
	})
}

func definePushes(c *o.Class, pushName, callbackName string, isAsync bool) {
	exitName := "__exit__"
	if isAsync {
		exitName = "__aexit__"
	}
	o.Method(c, "def "+pushName+"(exit)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		function := a[0]
		if member := o.ClassOf(function).Lookup(exitName); member != nil {
			function = t.Bind(member, function, o.ClassOf(function))
		}
		exitsOf(self).Append(t, &exit{call: call{function: function}, isAsync: isAsync})
		return a[0]
	})
	o.VariadicMethod(c, callbackName, func(t *o.Thread, self o.Value, args []o.Value, names []string) o.Value {
		if len(args) == len(names) {
			panic(o.TypeError.Errorf("%s.%s() missing 1 required positional argument: 'callback'", c.Name, callbackName))
		}
		exitsOf(self).Append(t, &exit{*newCall(args[0], args[1:], names), true, isAsync})
		return args[0]
	})
}

// unwinding runs a stack's exits, as nested with statements would.
type unwinding struct {
	t     *o.Thread
	exits *o.List
	// given is what the with statement's body raised, and current is what the next exit sees.
	given, current *o.Exception
	// handled is what Python chains new exceptions to meanwhile, in place of current.
	handled  *o.Exception
	isRaised bool
}

func unwind(t *o.Thread, self o.Value, a []o.Value) o.Value {
	given := exceptionIn(t, t.Unpack(a[0], 3))
	return (&unwinding{t: t, exits: exitsOf(self), given: given, current: given, handled: t.Handled()}).proceed()
}

// proceed gives the result of __exit__, or a step of package await at an async exit.
func (u *unwinding) proceed() o.Value {
	for {
		next, ok := pop(u.exits).(*exit)
		if u.t.Tick(); !ok {
			break
		}
		if !next.isCallback {
			next.args = exitArguments(u.current)
		}
		var result o.Value
		raised := u.t.Try(func() { result = next.run(u.t) })
		if next.isAsync && raised == nil {
			return await.Then(result, func(result o.Value, raised *o.Exception) o.Value {
				u.record(next, result, raised)
				return u.proceed()
			})
		}
		u.record(next, result, raised)
	}
	if u.isRaised {
		panic(u.current.Again())
	}
	return o.Bool(u.given != nil && u.current == nil)
}

func (u *unwinding) record(finished *exit, result o.Value, raised *o.Exception) {
	if raised == nil {
		if !finished.isCallback && u.t.Truth(result) {
			u.current, u.isRaised = nil, false
		}
		return
	}
	// Contexts can form a ring, so the walk is bounded.
	for link, steps := raised, 0; link != nil && link != u.current && steps < o.MaxDepth; link, steps = link.Context, steps+1 {
		if link.Context == u.handled && link.Context != nil {
			link.Context = u.current
			break
		}
	}
	u.current, u.isRaised = raised, true
}
