package asyncio

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var gatheringClass = o.NewClass("asyncio.tasks._GatheringFuture", futureClass).Final()

// gathering is the result of gather. As with every builtin, await is optional: using it as a list waits for it.
type gathering struct{ future }

func (*gathering) Type() *o.Type { return gatheringClass.AsType() }

func (g *gathering) results() o.Value {
	if !g.isDone() {
		g.loop.runUntil(&g.future)
	}
	return g.outcome()
}

// Gathered returns the results of a gather that a snippet ends with, and any other value as it is.
func Gathered(v o.Value) o.Value {
	if g, ok := v.(*gathering); ok {
		return g.results()
	}
	return v
}

func init() {
	gatheringClass.Define(func(c *o.Class) {
		o.Method(c, "__iter__()", func(t *o.Thread, g *gathering, _ []o.Value) o.Value { return t.IterValue(g.results()) })
		o.Method(c, "__len__()", func(t *o.Thread, g *gathering, _ []o.Value) o.Value { return o.Int(t.Len(g.results())) })
		o.Method(c, "__bool__()", func(*o.Thread, *gathering, []o.Value) o.Value { return o.True })
		o.Method(c, "__getitem__(index, /)", func(t *o.Thread, g *gathering, a []o.Value) o.Value { return t.GetItem(g.results(), a[0]) })
	})
}

func (l *loop) gather(awaitables []o.Value, returnsExceptions bool) o.Value {
	for _, awaitable := range awaitables {
		// Awaiting a list gives it back, so gather([...]) would hand back its coroutines unrun.
		if list, ok := awaitable.(*o.List); ok && slices.ContainsFunc(list.Items, isForgottenStar) {
			panic(o.TypeError.Errorf("unhashable type: 'list'").WithHint("gather takes each awaitable as an argument: write gather(*items)."))
		}
	}
	each, children := l.futuresOf(awaitables)
	outer, remaining := &gathering{future{loop: l}}, len(children)
	outer.self = outer
	isCancelRequested := false
	outer.onCancel = func(message o.Value) (isAny bool) {
		for _, child := range children {
			isAny = child.cancelNested(message) || isAny
		}
		isCancelRequested = isCancelRequested || isAny
		return isAny
	}
	collect := func() {
		results := make([]o.Value, len(each))
		for i, child := range each {
			if results[i] = child.result; child.state == cancelled && o.IsNone(child.cancelMessage) {
				results[i] = cancelledError.New(o.EmptyStr)
			} else if child.result == nil {
				results[i] = child.failure()
			}
		}
		outer.setResult(o.NewList(results))
	}
	childEnded := func(child *future) {
		remaining--
		switch child.isRetrieved = true; {
		case outer.isDone():
		case child.result == nil && !returnsExceptions:
			outer.setException(child.failure())
		case remaining == 0 && isCancelRequested:
			outer.setException(each[len(each)-1].cancellation())
		case remaining == 0:
			collect()
		}
	}
	if remaining == 0 {
		collect()
	}
	for _, child := range children {
		if child.isDone() {
			childEnded(child) // at once, so that gathering finished tasks takes no turn
		} else {
			child.onDone(func() { childEnded(child) })
		}
	}
	return outer
}

func isForgottenStar(item o.Value) bool {
	if dict, ok := item.(*o.Dict); ok {
		return dict.IsCallResult
	}
	return !o.IsHostResult(item) && o.IsAwaitable(item)
}
