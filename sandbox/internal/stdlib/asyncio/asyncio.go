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
	o.Method(c, "async def "+signature, func(t *o.Thread, self T, a []o.Value) o.Value {
		kept := slices.Clone(a)
		return await.New(func() o.Value { return body(t, self, kept) })
	})
}

func load(_ *o.Thread, m *o.Module) {
	m.Classes(futureClass, taskClass, cancelledError, invalidStateError, o.TimeoutError, taskGroupClass, timeoutClass,
		lockClass, semaphoreClass, boundedSemaphoreClass, eventClass, conditionClass,
		queueClass, lifoQueueClass, priorityQueueClass, queueEmpty, queueFull, queueShutDown)
	m.Set("AbstractEventLoop", loopClass)
	m.Set("Handle", handleClass)
	m.Set("TimerHandle", handleClass)
	m.Set("exceptions", m)
	for _, name := range []string{firstCompleted, firstException, allCompleted} {
		m.Set(name, o.NewStr(name))
	}
	m.Func("def run(main, *, debug=None, loop_factory=None)", func(t *o.Thread, a []o.Value) o.Value { return run(t, a[0]) })
	m.Func("async def sleep(delay, result=None)", async(sleep))
	m.Func("def gather(*coros_or_futures, return_exceptions=False)", func(t *o.Thread, a []o.Value) o.Value {
		return loopOf(t).gather(a[0].(*o.Tuple).Items, t.Truth(a[1]))
	})
	m.Func("async def wait(fs, *, timeout=None, return_when='ALL_COMPLETED')", async(wait))
	m.Func("async def wait_for(fut, timeout)", async(waitFor))
	m.Func("def as_completed(fs, *, timeout=None)", func(t *o.Thread, a []o.Value) o.Value { return loopOf(t).asCompleted(a[0], a[1]) })
	m.Func("def shield(arg)", func(t *o.Thread, a []o.Value) o.Value { return loopOf(t).shield(a[0]) })
	m.Func("def timeout(delay)", func(t *o.Thread, a []o.Value) o.Value {
		l := loopOf(t)
		return &timeout{loop: l, when: l.deadlineAfter(a[0])}
	})
	m.Func("def timeout_at(when)", func(t *o.Thread, a []o.Value) o.Value { return &timeout{loop: loopOf(t), when: a[0]} })
	m.Func("def create_task(coro, *, name=None, context=None)", func(t *o.Thread, a []o.Value) o.Value { return loopOf(t).createTask(a[0], a[1], a[2]) })
	m.Func("def ensure_future(coro_or_future, *, loop=None)", func(t *o.Thread, a []o.Value) o.Value { return loopFrom(t, a[1]).ensureFuture(a[0]).self })
	loadIntrospection(m)
	m.Deny(o.Network, "open_connection", "open_unix_connection", "start_server", "start_unix_server")
	m.Deny(o.Processes, "create_subprocess_exec", "create_subprocess_shell")
	m.LazyFrom(extrasModule, "Runner", "Barrier", "BrokenBarrierError", "AbstractEventLoopPolicy", "DefaultEventLoopPolicy", "get_event_loop_policy",
		"set_event_loop_policy")
	m.LazyFrom(threadsModule, "to_thread", "wrap_future", "run_coroutine_threadsafe")
	m.Unsupported("StreamReader", "StreamWriter", "subprocess", "eager_task_factory", "BaseEventLoop",
		"Server", "AbstractServer", "AbstractChildWatcher", "IncompleteReadError",
		"BaseProtocol", "Protocol", "BufferedProtocol", "DatagramProtocol", "SubprocessProtocol",
		"BaseTransport", "Transport", "DatagramTransport", "SubprocessTransport")
}

func loadIntrospection(m *o.Module) {
	m.Func("get_event_loop()", func(t *o.Thread, _ []o.Value) o.Value { return loopOf(t) })
	m.Func("new_event_loop()", func(t *o.Thread, _ []o.Value) o.Value { return newLoop(t) })
	m.Func("def set_event_loop(loop)", func(t *o.Thread, a []o.Value) o.Value {
		assignLoop(t, a[0])
		return o.None
	})
	m.Func("get_running_loop()", func(t *o.Thread, _ []o.Value) o.Value {
		if l := runningLoop(t); l != nil {
			return l
		}
		panic(o.RuntimeError.Errorf("no running event loop"))
	})
	m.Func("current_task(loop=None)", func(t *o.Thread, a []o.Value) o.Value {
		if k := loopFrom(t, a[0]).current; k != nil {
			return k
		}
		return o.None
	})
	m.Func("def all_tasks(loop=None)", func(t *o.Thread, a []o.Value) o.Value {
		return t.Call(o.SetClass, o.NewList(o.ValuesOf(loopFrom(t, a[0]).unfinished())))
	})
	m.Func("def iscoroutine(obj)", func(_ *o.Thread, a []o.Value) o.Value { return o.Bool(isCoroutine(a[0])) })
	m.Func("def isfuture(obj)", func(_ *o.Thread, a []o.Value) o.Value { return o.Bool(o.IsInstance(a[0], futureClass)) })
	m.Func("def iscoroutinefunction(func)", func(t *o.Thread, a []o.Value) o.Value {
		return t.CallMethod(t.Env.Import("inspect"), "iscoroutinefunction", a[0])
	})
}
