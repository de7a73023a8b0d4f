package engine

import (
	"fmt"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins"
	"github.com/periscope/periscope/sandbox/internal/stdlib/json"
)

// calls holds the running snippet's business with the host.
type calls struct {
	lastID  int
	pending map[int]pendingCall
	// variables holds the host's variables that this snippet has used.
	variables map[string]o.Value
}

type pendingCall struct {
	name string
	dict *o.Pending
}

func (env *environment) hostFunction(function Function) o.Value {
	builtin := o.NewVariadicFunc(function.Name, func(t *o.Thread, args []o.Value, names []string) o.Value {
		positional, keywords := o.SplitKeywords(args, names)
		call := Call{Name: function.Name, Args: []byte(json.EncodePlain(t, o.NewTuple(positional...)))}
		if keywords != nil {
			call.Keywords = []byte(json.EncodePlain(t, keywords))
		}
		return env.call(call, function.Kind)
	})
	builtin.Doc = function.Doc
	return builtin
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
	env.calls.lastID++
	call.ID = env.calls.lastID
	env.host.Start(call)
	for {
		reply, _ := env.receive(o.Forever, kind == Timed)
		switch {
		case reply.ID != call.ID:
			env.resolve(reply)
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
	}
	panic(class.Errorf("%s", reply.Error.Message))
}

// receive waits for the next reply. isCounted says whether that is the snippet's own time.
func (env *environment) receive(atMost time.Duration, isCounted bool) (reply Reply, isReceived bool) {
	env.thread.Tick()
	select {
	case reply = <-env.host.Replies():
		return reply, true
	default:
	}
	if atMost <= 0 {
		return reply, false
	}
	var elapsed <-chan time.Time
	if atMost != o.Forever {
		timer := time.NewTimer(atMost)
		defer timer.Stop()
		elapsed = timer.C
	}
	if !isCounted {
		env.setWaiting(true)
		defer env.setWaiting(false)
	}
	select {
	case reply = <-env.host.Replies():
		return reply, true
	case <-elapsed:
	case <-env.clock.wake:
		env.thread.Tick()
	}
	return reply, false
}

func (env *environment) setWaiting(isWaiting bool) {
	env.clock.setWaiting(isWaiting)
	env.host.Waiting(isWaiting)
}

// resolve fills the dict that a reply belongs to.
func (env *environment) resolve(reply Reply) {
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

// HasPendingCalls reports whether some dict still waits for its content.
func (env *environment) HasPendingCalls() bool { return len(env.calls.pending) > 0 }

// AwaitCalls takes in one reply, if it comes in time.
func (env *environment) AwaitCalls(atMost time.Duration) {
	if reply, ok := env.receive(atMost, false); ok {
		env.resolve(reply)
	}
}

// cancelGrace bounds the wait for cancelled calls to hand in their failure results.
const cancelGrace = 500 * time.Millisecond

// abandonCalls cancels what is still running, so that no dict is left waiting for ever.
func (env *environment) abandonCalls() {
	env.calls.variables = nil
	if !env.HasPendingCalls() {
		return
	}
	env.host.CancelCalls()
	elapsed := time.After(cancelGrace)
	for env.HasPendingCalls() {
		select {
		case reply := <-env.host.Replies():
			env.resolve(reply)
		case <-elapsed:
			for id := range env.calls.pending {
				env.resolve(Reply{ID: id, Error: &HostError{Message: "the call was cancelled when its snippet ended"}})
			}
		}
	}
}
