package asyncio

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
)

var (
	loopClass   = o.NewClass("asyncio.EventLoop").Final()
	handleClass = o.NewClass("asyncio.events.Handle").Final()
)

func (*loop) Type() *o.Type   { return loopClass.AsType() }
func (*handle) Type() *o.Type { return handleClass.AsType() }

func init() {
	o.RegisterModule("asyncio", load)
	loopClass.Define(defineLoop)
	handleClass.Define(func(c *o.Class) {
		o.Method(c, "cancelled()", func(_ *o.Thread, h *handle, _ []o.Value) o.Value { return o.Bool(h.run == nil) })
		o.Method(c, "cancel()", func(_ *o.Thread, h *handle, _ []o.Value) o.Value {
			h.cancel()
			return o.None
		})
	})
}

// async makes a function's body run when its result is awaited.
func async(body func(l *loop, a []o.Value) o.Value) func(*o.Thread, []o.Value) o.Value {
	return func(t *o.Thread, a []o.Value) o.Value {
		kept := slices.Clone(a)
		return await.New(func() o.Value { return body(loopOf(t), kept) })
	}
}

// asyncMethod defines a method that runs when its result is awaited.
func asyncMethod[T o.Value](c *o.Class, signature string, body func(t *o.Thread, self T, a []o.Value) o.Value) {
	o.Method(c, "def "+signature, func(t *o.Thread, self T, a []o.Value) o.Value {
		kept := slices.Clone(a)
		return await.New(func() o.Value { return body(t, self, kept) })
	})
}

func load(t *o.Thread, m *o.Module) {
	l := loopOf(t)
	m.Classes(futureClass, taskClass, cancelledError, invalidStateError, o.TimeoutError, taskGroupClass, timeoutClass,
		lockClass, semaphoreClass, boundedSemaphoreClass, eventClass, conditionClass,
		queueClass, lifoQueueClass, priorityQueueClass, queueEmpty, queueFull, queueShutDown)
	m.Set("AbstractEventLoop", loopClass)
	m.Set("exceptions", m)
	for _, name := range []string{firstCompleted, firstException, allCompleted} {
		m.Set(name, o.NewStr(name))
	}
	m.Func("def run(main, *, debug=None, loop_factory=None)", func(_ *o.Thread, a []o.Value) o.Value { return l.run(a[0]) })
	m.Func("def sleep(delay, result=None)", async(sleep))
	m.Func("def gather(*coros_or_futures, return_exceptions=False)", func(_ *o.Thread, a []o.Value) o.Value {
		return l.gather(a[0].(*o.Tuple).Items, t.Truth(a[1]))
	})
	m.Func("def wait(fs, *, timeout=None, return_when='ALL_COMPLETED')", async(wait))
	m.Func("def wait_for(fut, timeout)", async(waitFor))
	m.Func("def as_completed(fs, *, timeout=None)", func(_ *o.Thread, a []o.Value) o.Value { return l.asCompleted(a[0], a[1]) })
	m.Func("def shield(arg)", func(_ *o.Thread, a []o.Value) o.Value { return l.shield(a[0]) })
	m.Func("def timeout(delay)", func(_ *o.Thread, a []o.Value) o.Value { return &timeout{loop: l, when: l.deadlineAfter(a[0])} })
	m.Func("def timeout_at(when)", func(_ *o.Thread, a []o.Value) o.Value { return &timeout{loop: l, when: a[0]} })
	m.Func("def to_thread(func, /, *args, **kwargs)", async(func(l *loop, a []o.Value) o.Value {
		return await.Last(l.callSoon(l.thread.CopyContext(), a[0], a[1], a[2].(*o.Dict)))
	}))
	m.Func("def create_task(coro, *, name=None, context=None)", func(_ *o.Thread, a []o.Value) o.Value { return l.createTask(a[0], a[1], a[2]) })
	m.Func("def ensure_future(coro_or_future, *, loop=None)", func(_ *o.Thread, a []o.Value) o.Value { return l.ensureFuture(a[0]).self })
	loadIntrospection(l, m)
	m.Deny(o.Network, "open_connection", "open_unix_connection", "start_server", "start_unix_server")
	m.Deny(o.Processes, "create_subprocess_exec", "create_subprocess_shell")
	m.LazyFrom("_asyncio_extras", "Runner", "wrap_future", "AbstractEventLoopPolicy", "DefaultEventLoopPolicy", "get_event_loop_policy",
		"set_event_loop_policy")
	m.Unsupported("Barrier", "StreamReader", "StreamWriter", "subprocess", "eager_task_factory", "run_coroutine_threadsafe",
		"BaseEventLoop", "Handle", "TimerHandle", "Server", "AbstractServer", "AbstractChildWatcher", "IncompleteReadError",
		"BaseProtocol", "Protocol", "BufferedProtocol", "DatagramProtocol", "SubprocessProtocol",
		"BaseTransport", "Transport", "DatagramTransport", "SubprocessTransport")
}

func loadIntrospection(l *loop, m *o.Module) {
	for _, name := range []string{"get_event_loop", "new_event_loop"} {
		m.Func(name+"()", func(*o.Thread, []o.Value) o.Value { return l })
	}
	m.Func("def set_event_loop(loop)", func(*o.Thread, []o.Value) o.Value { return o.None })
	m.Func("get_running_loop()", func(*o.Thread, []o.Value) o.Value {
		if l.depth == 0 {
			panic(o.RuntimeError.Errorf("no running event loop"))
		}
		return l
	})
	m.Func("current_task(loop=None)", func(*o.Thread, []o.Value) o.Value {
		if l.current == nil {
			return o.None
		}
		return l.current
	})
	m.Func("def all_tasks(loop=None)", func(t *o.Thread, _ []o.Value) o.Value {
		return t.Call(o.SetClass, o.NewList(o.ValuesOf(l.unfinished())))
	})
	m.Func("def iscoroutine(obj)", func(_ *o.Thread, a []o.Value) o.Value { return o.Bool(isCoroutine(a[0])) })
	m.Func("def isfuture(obj)", func(_ *o.Thread, a []o.Value) o.Value { return o.Bool(o.IsInstance(a[0], futureClass)) })
	m.Func("def iscoroutinefunction(func)", func(t *o.Thread, a []o.Value) o.Value {
		return t.CallMethod(t.Env.Import("inspect"), "iscoroutinefunction", a[0])
	})
}

// run is asyncio.run. It works inside a task too, and afterwards cancels only the tasks that it started.
func (l *loop) run(awaitable o.Value) o.Value {
	t := l.thread
	if !o.IsAwaitable(awaitable) {
		panic(o.ValueError.Errorf("a coroutine was expected, got %s", t.Repr(awaitable)))
	}
	earlier := map[*task]bool{}
	for _, k := range l.unfinished() {
		earlier[k] = true
	}
	main := l.ensureFuture(awaitable)
	raised := t.Try(func() { l.runUntil(main) })
	l.cancelAll(slices.DeleteFunc(l.unfinished(), func(k *task) bool { return earlier[k] }))
	if raised != nil {
		panic(raised.Again())
	}
	return main.outcome()
}

// callSoon stands in for a thread: the function runs on the loop's next turn.
func (l *loop) callSoon(context *o.Cell, function, args o.Value, keywords *o.Dict) *future {
	f, t := l.newFuture(), l.thread
	l.soon(func() {
		var result o.Value
		raised := t.Try(func() {
			t.RunIn(context, func() { result = t.CallWith(function, args.(*o.Tuple).Items, keywords) })
		})
		switch {
		case f.isDone():
		case raised != nil:
			f.setException(raised)
		default:
			f.setResult(result)
		}
	})
	return f
}

func (l *loop) time() o.Float {
	l.catchUp()
	if len(l.timers) == 0 {
		l.now = l.elapsed()
	}
	return o.Float(l.now.Seconds())
}

func defineLoop(c *o.Class) {
	o.Method(c, "def time()", func(_ *o.Thread, l *loop, _ []o.Value) o.Value { return l.time() })
	o.Method(c, "def is_running()", func(_ *o.Thread, l *loop, _ []o.Value) o.Value { return o.Bool(l.depth > 0) })
	// The interpreter's one loop outlives every close.
	o.Method(c, "def close()", func(*o.Thread, *loop, []o.Value) o.Value { return o.None })
	o.Method(c, "def is_closed()", func(*o.Thread, *loop, []o.Value) o.Value { return o.False })
	o.Method(c, "def create_future()", func(_ *o.Thread, l *loop, _ []o.Value) o.Value { return l.newFuture() })
	o.Method(c, "def create_task(coro, *, name=None, context=None)", func(_ *o.Thread, l *loop, a []o.Value) o.Value {
		return l.createTask(a[0], a[1], a[2])
	})
	o.Method(c, "def run_until_complete(future)", func(_ *o.Thread, l *loop, a []o.Value) o.Value {
		f := l.ensureFuture(a[0])
		l.runUntil(f)
		return f.outcome()
	})
	o.Method(c, "def run_in_executor(executor, func, *args)", func(_ *o.Thread, l *loop, a []o.Value) o.Value {
		return l.callSoon(o.NewContext(), a[1], a[2], nil)
	})
	calling := func(t *o.Thread, a []o.Value) func() {
		function, args, context := a[0], a[1].(*o.Tuple), a[2]
		return callingBack(t, context, function, args.Items...)
	}
	for _, name := range []string{"call_soon", "call_soon_threadsafe"} {
		o.Method(c, "def "+name+"(callback, *args, context=None)", func(t *o.Thread, l *loop, a []o.Value) o.Value {
			return l.soon(calling(t, a))
		})
	}
	o.Method(c, "def call_later(delay, callback, *args, context=None)", func(t *o.Thread, l *loop, a []o.Value) o.Value {
		return l.later(duration(t.Real(a[0])), calling(t, a[1:]))
	})
	o.Method(c, "def call_at(when, callback, *args, context=None)", func(t *o.Thread, l *loop, a []o.Value) o.Value {
		return l.later(duration(t.Real(a[0])-float64(l.time())), calling(t, a[1:]))
	})
}
