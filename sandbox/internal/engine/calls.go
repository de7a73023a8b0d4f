package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins"
	"github.com/periscope/periscope/sandbox/internal/stdlib/json"
)

// calls holds the running snippet's business with the host.
type calls struct {
	lastID      int
	pending     map[int]pendingCall
	tools       map[int]*toolCall
	failedTools []failedTool
	// leftTools holds the calls whose tasks the snippet left unfinished.
	leftTools []*toolCall
	// isEnding is set once the snippet's own code has ended.
	isEnding bool
	// blockedOn names the call whose first reply is being waited for.
	blockedOn string
	// arrived holds final replies that nothing has waited for yet. A dict is filled only during a wait,
	// so the order of tasks depends on the order of replies, and never on their timing.
	arrived []Reply
	// variables holds the host's variables that this snippet has used.
	variables map[string]o.Value
}

type pendingCall struct {
	name string
	dict *o.Pending
}

func (env *environment) hostFunction(function Function) o.Value {
	if function.Kind == Group {
		return &group{name: function.Name, functions: map[string]o.Value{}}
	}
	var builtin *o.Builtin
	builtin = o.NewVariadicFunc(function.Name, func(t *o.Thread, args []o.Value, names []string) o.Value {
		positional, keywords := o.SplitKeywords(args, names)
		call := Call{Name: function.Name, Args: encodeArguments(t, function.Name, o.NewTuple(positional...))}
		if keywords != nil {
			call.Keywords = encodeArguments(t, function.Name, keywords)
		}
		var result o.Value
		if raised := t.Try(func() { result = env.call(call, function.Kind) }); raised != nil {
			raised.Subject = builtin
			panic(raised)
		}
		return result
	})
	builtin.Doc = function.Doc
	return builtin
}

func encodeArguments(t *o.Thread, function string, arguments o.Value) (encoded []byte) {
	refused := t.Catch(o.TypeError, func() { encoded = []byte(json.EncodeArguments(t, arguments)) })
	if refused == nil {
		return encoded
	}
	// What lacks an await has a better hint.
	if refused.Subject != nil && o.ClassOf(refused.Subject).Lookup("__await__") == nil {
		refused.WithHint("%s() takes only None, bools, numbers, strs, paths, lists and dicts. For a date, pass its isoformat().", function)
	}
	panic(refused.Again())
}

func (env *environment) hostVariable(name string) o.Value {
	if env.calls.variables[name] == nil {
		value := env.call(Call{Name: name, Args: []byte("[]")}, Variable)
		if env.calls.variables == nil {
			env.calls.variables = map[string]o.Value{}
		}
		env.calls.variables[name] = value
	}
	return env.calls.variables[name]
}

func (env *environment) call(call Call, kind Kind) o.Value {
	files.Of(env.thread).Sync()
	for kind == Async && len(env.calls.tools) >= mostRunningTools {
		env.AwaitCalls(o.Forever)
	}
	env.calls.lastID++
	call.ID = env.calls.lastID
	env.host.Start(call)
	for {
		env.calls.blockedOn = call.Name
		reply, _ := env.receive(o.Forever, kind == Timed)
		switch env.calls.blockedOn = ""; {
		case reply.ID != call.ID:
			env.calls.arrived = append(env.calls.arrived, reply)
		case reply.IsAccepted && kind == Async:
			return env.acceptTool(call)
		case reply.IsAccepted:
			dict, pending := o.NewPendingDict(env.thread)
			if env.calls.pending == nil {
				env.calls.pending = map[int]pendingCall{}
			}
			env.calls.pending[call.ID] = pendingCall{call.Name, pending}
			return dict
		default:
			result := env.result(reply)
			if dict, ok := result.(*o.Dict); ok {
				dict.IsCallResult = true
			}
			return result
		}
	}
}

func (env *environment) result(reply Reply) o.Value {
	if reply.Error == nil {
		return json.Decode(env.thread, string(reply.Result))
	}
	class, ok := builtins.Lookup(reply.Error.Type).(*o.Class)
	if !ok || !class.IsSubclass(o.ExceptionClass) || class.IsSubclass(o.BaseExceptionGroup) {
		class = o.RuntimeError
	} else if class.IsSubclass(o.UnicodeError) {
		class = o.UnicodeError // Its subclasses need more than a message.
	}
	panic(class.Errorf("%s", reply.Error.Message))
}

// briefWait is the start of a wait, which always counts: or else a loop of quick calls would outlast the time limit.
const briefWait = 2 * time.Millisecond

// receive waits for the next reply. isCounted says whether all of that is the snippet's own time.
func (env *environment) receive(atMost time.Duration, isCounted bool) (reply Reply, isReceived bool) {
	if isCounted || atMost <= briefWait {
		return env.nextReply(atMost)
	}
	// None of the wait for a tool counts, however many are called in turn.
	if len(env.calls.tools) == 0 || env.calls.blockedOn != "" {
		if reply, isReceived = env.nextReply(briefWait); isReceived {
			return reply, true
		}
		atMost -= briefWait
	}
	env.setWaiting(true)
	defer env.setWaiting(false)
	return env.nextReply(atMost)
}

func (env *environment) nextReply(atMost time.Duration) (reply Reply, isReceived bool) {
	env.thread.Tick()
	files.Of(env.thread).Forget()
	if reply, isReceived = env.takeReply(func() (Reply, bool) { return env.awaitReply(atMost, env.clock.wake) }); !isReceived {
		env.thread.Tick()
	}
	return reply, isReceived
}

func (env *environment) awaitReply(atMost time.Duration, wake <-chan struct{}) (reply Reply, isReceived bool) {
	select {
	case reply = <-env.host.Replies():
		return reply, true
	default:
	}
	timer := time.NewTimer(atMost)
	defer timer.Stop()
	select {
	case reply = <-env.host.Replies():
		return reply, true
	case <-timer.C:
	case <-wake:
	}
	return reply, false
}

func (env *environment) setWaiting(isWaiting bool) {
	env.clock.setWaiting(isWaiting)
	env.host.Waiting(isWaiting)
}

// resolve settles the tool call, or fills the dict, that a reply belongs to.
func (env *environment) resolve(reply Reply) {
	if tool := env.calls.tools[reply.ID]; tool != nil {
		tool.resolve(reply)
		return
	}
	call, ok := env.calls.pending[reply.ID]
	if !ok {
		return
	}
	var content *o.Dict
	failure := o.RuntimeError.Errorf("the snippet ended while the result of %s() was being read", call.name)
	// The reply comes only once, so the dict must be settled even if a limit strikes now.
	defer func() {
		delete(env.calls.pending, reply.ID)
		call.dict.Resolve(content, failure)
	}()
	failure = env.thread.Try(func() {
		if content, ok = env.result(reply).(*o.Dict); !ok {
			panic(o.TypeError.Errorf("%s() must give a dict", call.name))
		}
	})
	if reply.Error != nil {
		env.Warn(fmt.Sprintf("%s() failed: %s", call.name, reply.Error.Message))
	}
}

// HasPendingCalls reports whether some dict or tool call still waits for its reply.
func (env *environment) HasPendingCalls() bool {
	return len(env.calls.pending)+len(env.calls.tools) > 0
}

// awaitedNames names the calls that have no answer yet.
func (env *environment) awaitedNames() string {
	names := []string{env.calls.blockedOn}
	for _, call := range env.calls.pending {
		names = append(names, call.name)
	}
	for _, call := range env.calls.tools {
		names = append(names, call.name)
	}
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
	return strings.Join(names[:min(len(names), mostKeysShown)], ", ")
}

// AwaitCalls takes in one reply, if it comes in time.
func (env *environment) AwaitCalls(atMost time.Duration) {
	if len(env.calls.arrived) > 0 {
		reply := env.calls.arrived[0]
		env.calls.arrived = slices.Delete(env.calls.arrived, 0, 1)
		env.resolve(reply)
	} else if reply, ok := env.receive(atMost, false); ok {
		env.resolve(reply)
	}
}

// cancelGrace bounds the wait for cancelled calls to hand in their failure results.
const cancelGrace = 500 * time.Millisecond

// abandonCalls cancels what is still running, so that no dict is left waiting for ever.
func (env *environment) abandonCalls() {
	for _, reply := range env.calls.arrived {
		env.resolve(reply)
	}
	env.calls.variables, env.calls.arrived, env.calls.blockedOn, env.calls.isEnding = nil, nil, "", false
	env.warnOfUnseenTools()
	if !env.HasPendingCalls() {
		return
	}
	env.host.CancelCalls()
	for _, id := range slices.Sorted(maps.Keys(env.calls.tools)) {
		call := env.calls.tools[id]
		env.Warn(call.name + "() had not answered when the snippet ended, and was cancelled")
		call.settle(nil, o.RuntimeError.Errorf("the call of %s() was cancelled when its snippet ended", call.name))
	}
	deadline := time.Now().Add(cancelGrace)
	for env.HasPendingCalls() {
		if reply, ok := env.takeReply(func() (Reply, bool) { return env.awaitReply(time.Until(deadline), nil) }); ok {
			env.resolve(reply)
			continue
		}
		for _, id := range slices.Sorted(maps.Keys(env.calls.pending)) {
			env.resolve(Reply{ID: id, Error: &Exception{Message: "the call was cancelled when its snippet ended"}})
		}
	}
}
