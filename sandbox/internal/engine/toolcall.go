package engine

import (
	"fmt"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// mostRunningTools makes a snippet's next call wait for an earlier one, well before the host would refuse it.
const mostRunningTools = 512

var toolCallClass = o.NewClass("tool_call").Final()

// toolCall is a running call of an Async function. To asyncio it is a coroutine. It is no stand-in for
// its result: whatever would take it for one raises.
type toolCall struct {
	env       *environment
	id        int
	name      string
	pending   o.Pending
	isDone    bool
	result    o.Value
	failure   *o.Exception
	isAwaited bool
}

func (*toolCall) Type() *o.Type { return toolCallClass.AsType() }

func (c *toolCall) Await(*o.Thread) o.Resumer { return c }

func (c *toolCall) Resume(_ *o.Thread, _ o.Value, thrown *o.Exception) (o.Value, bool) {
	switch {
	case thrown != nil:
		c.cancel()
		panic(thrown.Again())
	case !c.isDone:
		return &c.pending, false
	}
	if c.isAwaited = true; c.failure != nil {
		c.failure.Traceback = nil
		panic(c.failure)
	}
	return c.result, true
}

// cancel does nothing for the tasks that a snippet leaves behind: their calls still finish.
func (c *toolCall) cancel() {
	if c.env.calls.isEnding {
		c.env.calls.leftTools = append(c.env.calls.leftTools, c)
		return
	}
	if c.isAwaited = true; !c.isDone {
		c.env.host.CancelCall(c.id)
		c.settle(nil, o.RuntimeError.Errorf("the call of %s() was cancelled", c.name))
	}
}

func (c *toolCall) settle(result o.Value, failure *o.Exception) {
	delete(c.env.calls.tools, c.id)
	c.isDone, c.result, c.failure = true, result, failure
	c.pending.Finish()
}

func (env *environment) acceptTool(call Call) *toolCall {
	if env.calls.tools == nil {
		env.calls.tools = map[int]*toolCall{}
	}
	env.calls.tools[call.ID] = &toolCall{env: env, id: call.ID, name: call.Name}
	return env.calls.tools[call.ID]
}

func (c *toolCall) resolve(reply Reply) {
	env := c.env
	var result o.Value
	failure := o.RuntimeError.Errorf("the snippet ended while the result of %s() was being read", c.name)
	// The reply comes only once, so the call must be settled even if a limit strikes now.
	defer func() { c.settle(result, failure) }()
	if failure = env.thread.Try(func() { result = env.result(reply) }); reply.Error != nil {
		env.calls.failedTools = append(env.calls.failedTools, failedTool{c, reply.Error.Message})
	}
}

type failedTool struct {
	call    *toolCall
	message string
}

// warnOfUnseenTools reports what became of the calls that no await has seen end.
func (env *environment) warnOfUnseenTools() {
	for _, failed := range env.calls.failedTools {
		if !failed.call.isAwaited {
			env.Warn(fmt.Sprintf("%s() was never awaited, and failed: %s", failed.call.name, failed.message))
		}
	}
	// Otherwise "tasks were cancelled" would have a model make these calls again.
	for _, call := range env.calls.leftTools {
		if call.isDone && call.failure == nil {
			env.Warn(call.name + "() ran to its end, though its task was cancelled")
		}
	}
	env.calls.failedTools, env.calls.leftTools = nil, nil
}

const awaitTheTool = "A tool is async: write await tool(...), or await gather(*calls) for several."

func init() {
	toolCallClass.Define(func(c *o.Class) {
		o.DefineResumer(c)
		o.Method(c, "__await__()", func(_ *o.Thread, self *toolCall, _ []o.Value) o.Value { return o.NewAwaitIterator(self) })
		refuse := func(_ *o.Thread, self *toolCall, _ []o.Value) o.Value {
			panic(o.TypeError.Errorf("the call of %s() was used without await", self.name).WithHint(awaitTheTool))
		}
		// These would otherwise succeed, as they do for any object.
		for _, signature := range []string{"__bool__()", "__repr__()", "__str__()", "__format__(spec, /)"} {
			o.Method(c, signature, refuse)
		}
		// Calls may be told apart, so that they can be kept in lists, sets and dicts.
		for signature, ifSame := range map[string]bool{"__eq__(other, /)": true, "__ne__(other, /)": false} {
			o.Method(c, signature, func(t *o.Thread, self *toolCall, a []o.Value) o.Value {
				other, isCall := a[0].(*toolCall)
				if !isCall {
					refuse(t, self, nil)
				}
				return o.Bool((self == other) == ifSame)
			})
		}
		o.Method(c, "__hash__()", func(_ *o.Thread, self *toolCall, _ []o.Value) o.Value { return o.Int(self.id) })
	})
}
