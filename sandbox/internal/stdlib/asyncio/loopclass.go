package asyncio

import o "github.com/periscope/periscope/sandbox/internal/object"

// The parts that are written in Python.
const threadsModule, extrasModule = "_asyncio_threads", "_asyncio_extras"

func (l *loop) time() o.Float {
	l.catchUp()
	if len(l.timers) == 0 {
		l.now = l.thread.Env.Steady()
	}
	return o.Float(l.now.Seconds())
}

func defineLoop(c *o.Class) {
	o.Method(c, "def time()", func(_ *o.Thread, l *loop, _ []o.Value) o.Value { return l.time() })
	o.Method(c, "def is_running()", func(_ *o.Thread, l *loop, _ []o.Value) o.Value { return o.Bool(l.depth > 0) })
	procedure(c, "close()", func(l *loop, _ []o.Value) { l.close() })
	o.Method(c, "def is_closed()", func(_ *o.Thread, l *loop, _ []o.Value) o.Value { return o.Bool(l.isClosed) })
	o.Method(c, "def create_future()", func(_ *o.Thread, l *loop, _ []o.Value) o.Value { return l.newFuture() })
	o.Method(c, "def create_task(coro, *, name=None, context=None)", func(_ *o.Thread, l *loop, a []o.Value) o.Value {
		return l.createTask(a[0], a[1], a[2])
	})
	o.Method(c, "def run_until_complete(future)", func(_ *o.Thread, l *loop, a []o.Value) o.Value {
		f := l.open().ensureFuture(a[0])
		// A future that was made outside a task belongs to the snippet's loop, and only that can end it.
		if f.loop == loopsOf(l.thread).main {
			l = f.loop
		}
		l.runUntil(f)
		return f.outcome()
	})
	procedure(c, "run_forever()", func(l *loop, _ []o.Value) { l.open().runTurns(new(bool)) })
	procedure(c, "stop()", func(l *loop, _ []o.Value) {
		l.isStopping = true
		l.wake()
	})
	procedure(c, "set_debug(enabled)", func(l *loop, a []o.Value) { l.isDebug = l.thread.Truth(a[0]) })
	o.Method(c, "def get_debug()", func(_ *o.Thread, l *loop, _ []o.Value) o.Value { return o.Bool(l.isDebug) })
	o.Method(c, "def get_task_factory()", func(*o.Thread, *loop, []o.Value) o.Value { return o.None })
	procedure(c, "set_task_factory(factory)", func(_ *loop, a []o.Value) {
		if !o.IsNone(a[0]) {
			panic(o.Unsupported("a task factory"))
		}
	})
	o.Method(c, "async def shutdown_asyncgens()", func(_ *o.Thread, l *loop, _ []o.Value) o.Value { return l.closeGenerators(l.openGenerators()) })
	defineScheduling(c)
	defineExecutors(c)
	defineExceptionHandling(c)
}

func procedure(c *o.Class, signature string, run func(l *loop, a []o.Value)) {
	o.Method(c, "def "+signature, func(_ *o.Thread, l *loop, a []o.Value) o.Value {
		run(l, a)
		return o.None
	})
}

func defineScheduling(c *o.Class) {
	calling := func(l *loop, a []o.Value) func() {
		function, args, context := a[0], a[1].(*o.Tuple), a[2]
		return l.open().callingBack(context, function, args.Items...)
	}
	for _, name := range []string{"call_soon", "call_soon_threadsafe"} {
		o.Method(c, "def "+name+"(callback, *args, context=None)", func(_ *o.Thread, l *loop, a []o.Value) o.Value {
			return l.soon(calling(l, a))
		})
	}
	o.Method(c, "def call_later(delay, callback, *args, context=None)", func(t *o.Thread, l *loop, a []o.Value) o.Value {
		return l.later(duration(t.Real(a[0])), calling(l, a[1:]))
	})
	o.Method(c, "def call_at(when, callback, *args, context=None)", func(t *o.Thread, l *loop, a []o.Value) o.Value {
		return l.later(duration(t.Real(a[0])-float64(l.time())), calling(l, a[1:]))
	})
}

func defineExecutors(c *o.Class) {
	o.Method(c, "def run_in_executor(executor, func, *args)", func(t *o.Thread, l *loop, a []o.Value) o.Value {
		module, executor := t.Env.Import(threadsModule), a[0]
		if l.open(); o.IsNone(executor) {
			if l.executor == nil {
				l.executor = t.CallMethod(module, "default_executor")
			}
			executor = l.executor
		}
		return t.CallMethod(module, "run_in_executor", l, executor, a[1], a[2])
	})
	procedure(c, "set_default_executor(executor)", func(l *loop, a []o.Value) {
		if t := l.thread; !t.IsInstance(a[0], t.GetAttr(t.Env.Import("concurrent.futures"), "ThreadPoolExecutor")) {
			panic(o.TypeError.Errorf("executor must be ThreadPoolExecutor instance"))
		}
		l.executor = a[0]
	})
	o.Method(c, "async def shutdown_default_executor(timeout=None)", func(t *o.Thread, l *loop, _ []o.Value) o.Value {
		executor := o.OrNone(l.executor)
		l.executor = nil
		return t.CallMethod(t.Env.Import(threadsModule), "shut_down", executor)
	})
}

func defineExceptionHandling(c *o.Class) {
	o.Method(c, "def get_exception_handler()", func(_ *o.Thread, l *loop, _ []o.Value) o.Value { return o.OrNone(l.onException) })
	procedure(c, "set_exception_handler(handler)", func(l *loop, a []o.Value) {
		if !o.IsNone(a[0]) && !o.IsCallable(a[0]) {
			panic(o.TypeError.Errorf("A callable object or None is expected, got %s", l.thread.Repr(a[0])))
		}
		l.onException = a[0]
	})
	procedure(c, "call_exception_handler(context)", func(l *loop, a []o.Value) { l.handleException(a[0]) })
	procedure(c, "default_exception_handler(context)", func(l *loop, a []o.Value) { l.warnOf(a[0]) })
}

func (l *loop) handleException(report o.Value) {
	t := l.thread
	if o.IsNone(l.onException) {
		l.warnOf(report)
	} else if e := t.Catch(o.ExceptionClass, func() { t.Call(l.onException, l, report) }); e != nil {
		t.Env.Warn("exception in the loop's exception handler: " + describe(t, e))
	}
}

func (l *loop) warnOf(report o.Value) {
	t := l.thread
	if e, ok := t.CallMethod(report, "get", o.NewStr("exception")).(*o.Exception); ok {
		t.Env.Warn("exception in a callback: " + describe(t, e))
	} else {
		t.Env.Warn(t.Str(t.CallMethod(report, "get", o.NewStr("message"))))
	}
}
