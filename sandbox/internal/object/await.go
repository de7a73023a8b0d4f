package object

// Awaitable is a native value that can be awaited without a lookup of __await__.
type Awaitable interface {
	Value
	Await(t *Thread) Resumer
}

// Pending is a host call whose dict has no content yet. Awaiting that dict yields the Pending
// to the scheduler, which resumes the task once it is done.
type Pending struct {
	thread    *Thread
	dict      *Dict
	isDone    bool
	failure   *Exception
	callbacks []func()
}

var pendingClass = NewClass("pending_call").Final()

func (*Pending) Type() *Type { return pendingClass.AsType() }

// NewPendingDict returns a dict that waits, on first use, until the Pending is resolved.
func NewPendingDict(t *Thread) (*Dict, *Pending) {
	p := &Pending{thread: t, dict: NewDict()}
	p.dict.pending, p.dict.IsCallResult = p, true
	return p.dict, p
}

// Resolve gives the dict its content. With a failure instead, every use of the dict raises it.
func (p *Pending) Resolve(content *Dict, failure *Exception) {
	if p.failure = failure; failure == nil {
		p.dict.table, p.dict.pending = *content.storage(), nil
	}
	p.Finish()
}

// Finish wakes those who wait. With it, the zero Pending serves any awaiter as something to yield.
func (p *Pending) Finish() {
	p.isDone = true
	for _, callback := range p.callbacks {
		callback()
	}
	p.callbacks = nil
}

// OnDone has callback called once the call is done, or at once if it is. It must not run Python.
func (p *Pending) OnDone(callback func()) {
	if p.isDone {
		callback()
	} else {
		p.callbacks = append(p.callbacks, callback)
	}
}

// wait stays out of line, so that Dict.storage is inlined.
//
//go:noinline
func (p *Pending) wait() {
	for !p.isDone {
		p.thread.Env.AwaitCalls(Forever)
	}
	if p.failure != nil {
		panic(p.failure)
	}
}

// Resume makes a Pending its dict's awaiter.
func (p *Pending) Resume(_ *Thread, _ Value, thrown *Exception) (Value, bool) {
	if thrown != nil {
		panic(thrown.Again())
	}
	if !p.isDone {
		return p, false
	}
	p.wait()
	return p.dict, true
}

// ready is the awaiter of a value that is already there.
type ready struct{ value Value }

func (r ready) Resume(*Thread, Value, *Exception) (Value, bool) { return r.value, true }

// IsHostResult reports whether v is of a type that builtins return, so that awaiting it gives it back.
func IsHostResult(v Value) bool {
	switch v.(type) {
	case *Dict, *List, *Str, noneType:
		return true
	}
	return false
}

// IsAwaitable reports whether Awaiter accepts v.
func IsAwaitable(v Value) bool { return IsHostResult(v) || ClassOf(v).Lookup("__await__") != nil }

// Awaiter returns what "await v" drives.
func (t *Thread) Awaiter(v Value) Resumer {
	switch v := v.(type) {
	case *Coroutine:
		if v.core.delegate != nil {
			panic(RuntimeError.Errorf("coroutine is being awaited already"))
		}
		return v
	case Awaitable:
		return v.Await(t)
	case *Dict:
		if v.pending != nil {
			return v.pending
		}
	}
	if IsHostResult(v) {
		return ready{v}
	}
	iterator := t.CallSpecial(v, "__await__")
	if iterator == nil {
		panic(TypeError.Errorf("object %s can't be used in 'await' expression", TypeName(v)))
	}
	if _, isCoroutine := iterator.(*Coroutine); isCoroutine {
		panic(TypeError.Errorf("__await__() returned a coroutine"))
	}
	if ClassOf(iterator).Lookup("__next__") == nil {
		panic(TypeError.Errorf("__await__() returned non-iterator of type '%s'", TypeName(iterator)))
	}
	return ResumerOf(iterator)
}

var awaitIteratorClass = NewClass("coroutine_wrapper").Final()

// awaitIterator shows a Resumer to Python: as the result of __await__, or as an awaitable of its own.
type awaitIterator struct {
	Resumer
	class *Class
}

// NewAwaitIterator returns an awaitable for a Resumer, which also serves as the result of __await__.
func NewAwaitIterator(resumer Resumer) Value { return &awaitIterator{resumer, awaitIteratorClass} }

func (a *awaitIterator) Type() *Type           { return a.class.AsType() }
func (a *awaitIterator) Await(*Thread) Resumer { return a.Resumer }

func defineAwaitIterator(c *Class) {
	defineResumingIterator(c)
	Method(c, "__await__()", ReturnSelf)
}

// WithFallback drives an awaiter, and gives fallback if it raises StopAsyncIteration.
func WithFallback(awaiter Resumer, fallback Value) Resumer { return &withFallback{awaiter, fallback} }

type withFallback struct {
	awaiter  Resumer
	fallback Value
}

func (w *withFallback) Resume(t *Thread, sent Value, thrown *Exception) (value Value, isDone bool) {
	t.Enter("")
	if t.Catch(StopAsyncIteration, func() { value, isDone = w.awaiter.Resume(t, sent, thrown) }) != nil {
		value, isDone = w.fallback, true
	}
	t.Leave()
	return value, isDone
}

func init() { awaitIteratorClass.Define(defineAwaitIterator) }
