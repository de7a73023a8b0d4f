package asyncio

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
)

var taskGroupClass = o.NewClass("asyncio.taskgroups.TaskGroup").Final()

type taskGroup struct {
	loop     *loop
	parent   *task
	tasks    []*task
	running  int
	failures []*o.Exception
	// allDone is what the parent waits on at the end of the block.
	allDone                                   *future
	isExiting, isAborting, hasCancelledParent bool
}

func (*taskGroup) Type() *o.Type { return taskGroupClass.AsType() }

func (g *taskGroup) repr() string {
	text := "<TaskGroup" + counted(" tasks=%d", g.running) + counted(" errors=%d", len(g.failures))
	if g.isAborting {
		text += " cancelling"
	} else if g.parent != nil {
		text += " entered"
	}
	return text + ">"
}

func (g *taskGroup) misuse(complaint string) *o.Exception {
	return o.RuntimeError.Errorf("TaskGroup %s %s", g.repr(), complaint)
}

func (g *taskGroup) add(coroutine, name, context o.Value) *task {
	complaint := ""
	switch {
	case g.parent == nil:
		complaint = "has not been entered"
	case g.isExiting && g.running == 0:
		complaint = "is finished"
	case g.isAborting:
		complaint = "is shutting down"
	}
	if complaint != "" {
		if unrun, ok := coroutine.(*o.Coroutine); ok {
			g.loop.thread.Close(unrun)
		}
		panic(g.misuse(complaint))
	}
	k := g.loop.createTask(coroutine, name, context)
	g.tasks = append(g.tasks, k)
	g.running++
	k.onDone(func() { g.taskEnded(k) })
	return k
}

func (g *taskGroup) taskEnded(k *task) {
	if g.running--; g.running == 0 && g.allDone != nil {
		g.allDone.wake()
	}
	if k.state == cancelled || k.exception == nil {
		return
	}
	g.failures = append(g.failures, k.failure())
	if !g.isAborting && !g.parent.isDone() {
		g.abort()
		g.hasCancelledParent = true
		g.parent.cancel(o.None)
	}
}

func (g *taskGroup) abort() {
	if !g.isAborting {
		g.isAborting = true
		for _, k := range g.tasks {
			k.cancel(o.None)
		}
	}
}

// exit waits for the tasks. raised is the block's exception; interruption a cancellation from outside.
func (g *taskGroup) exit(raised, interruption *o.Exception) o.Value {
	if g.running > 0 {
		g.allDone = g.loop.newFuture()
		return await.Then(g.allDone, func(_ o.Value, cancel *o.Exception) o.Value {
			if cancel != nil && !cancel.Is(cancelledError) {
				panic(cancel.Again())
			}
			if cancel != nil && !g.isAborting {
				interruption = cancel
				g.abort()
			}
			return g.exit(raised, interruption)
		})
	}
	if g.hasCancelledParent && g.parent.uncancel() == 0 {
		interruption = nil
	}
	if raised != nil && !raised.Is(cancelledError) {
		g.failures = append(g.failures, raised)
	}
	for _, failure := range g.failures {
		if failure.Is(o.SystemExit) || failure.Is(o.KeyboardInterrupt) {
			panic(failure.Again())
		}
	}
	switch {
	case len(g.failures) > 0:
		if g.parent.cancelRequests > 0 {
			// The group takes the place of a cancellation from outside, which must still arrive.
			g.parent.uncancel()
			g.parent.cancel(o.None)
		}
		group := g.loop.thread.NewGroup("unhandled errors in a TaskGroup", g.failures)
		group.SuppressContext, g.failures = true, nil
		panic(group)
	case interruption != nil:
		panic(interruption.Again())
	}
	return o.None
}

func init() {
	taskGroupClass.Define(func(c *o.Class) {
		o.Constructor(c, "def TaskGroup()", func(t *o.Thread, _ *o.Class, _ []o.Value) o.Value { return &taskGroup{loop: loopOf(t)} })
		o.Method(c, "def create_task(coro, *, name=None, context=None)", func(_ *o.Thread, g *taskGroup, a []o.Value) o.Value {
			return g.add(a[0], a[1], a[2])
		})
		o.Method(c, "def __repr__()", func(_ *o.Thread, g *taskGroup, _ []o.Value) o.Value { return o.NewStr(g.repr()) })
		asyncMethod(c, "__aenter__()", func(_ *o.Thread, g *taskGroup, _ []o.Value) o.Value {
			if g.parent != nil {
				panic(g.misuse("has already been entered"))
			}
			if g.parent = g.loop.current; g.parent == nil {
				panic(g.misuse("cannot determine the parent task"))
			}
			return g
		})
		asyncMethod(c, exitSignature, func(_ *o.Thread, g *taskGroup, a []o.Value) o.Value {
			if g.parent == nil {
				panic(g.misuse("has not been entered"))
			}
			g.isExiting = true
			raised, _ := a[1].(*o.Exception)
			if raised != nil {
				g.abort()
			}
			if raised != nil && raised.Is(cancelledError) {
				return g.exit(raised, raised)
			}
			return g.exit(raised, nil)
		})
	})
}
