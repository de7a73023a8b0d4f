package object

import "fmt"

// Resumer is something that "yield from" or "await" drives: a generator, a coroutine, or native code in their place.
type Resumer interface {
	// Resume sends a value in, or throws an exception in if thrown is not nil. It returns the
	// next value yielded, or the result once isDone. To close it, throw GeneratorExit.
	Resume(t *Thread, sent Value, thrown *Exception) (value Value, isDone bool)
}

// The classes of suspended frames.
var (
	GeneratorClass      = NewClass("generator").Final()
	CoroutineClass      = NewClass("coroutine").Final()
	AsyncGeneratorClass = NewClass("async_generator").Final()
)

// Generator is a suspended frame: the core of generators, coroutines and async generators.
type Generator struct {
	// frame is nil once it has finished.
	frame *Frame
	code  *Code
	// delegate is what a "yield from" or an "await" is waiting on.
	delegate Resumer
	// sink is nil unless the generator is running for Pour.
	sink                 Sink
	handling             handling
	name, qualName       string
	kind                 CodeKind
	isStarted, isRunning bool
	// caller and callOffset say where the generator was made; see NoteUnshared.
	caller                  *Frame
	callOffset, callNesting int32
	isUnshared              bool
}

// Coroutine is what calling an async function gives. It is a type of its own so that it is no Iterator.
type Coroutine struct{ core Generator }

func newGenerator(f *Frame, name, qualName string) (result Value) {
	switch f.Code.Kind {
	case CoroutineCode:
		coroutine := new(Coroutine)
		f.generator, result = &coroutine.core, coroutine
	case AsyncGeneratorCode:
		generator := new(asyncGenerator)
		f.generator, result = &generator.core, generator
	default:
		f.generator = new(Generator)
		result = f.generator
	}
	g := f.generator
	g.frame, g.code, g.name, g.qualName, g.kind = f, f.Code, name, qualName, f.Code.Kind
	return result
}

func (*Generator) Type() *Type { return GeneratorClass.AsType() }
func (*Coroutine) Type() *Type { return CoroutineClass.AsType() }

// Resume runs the coroutine up to its next suspension.
func (c *Coroutine) Resume(t *Thread, sent Value, thrown *Exception) (Value, bool) {
	if c.core.frame == nil {
		panic(RuntimeError.Errorf("cannot reuse already awaited coroutine"))
	}
	return c.core.Resume(t, sent, thrown)
}

func (g *Generator) noun() string {
	return [...]string{GeneratorCode: "generator", CoroutineCode: "coroutine", AsyncGeneratorCode: "async generator"}[g.kind]
}

// Next returns the next value yielded, or nil.
func (g *Generator) Next(t *Thread) Value { return g.Pour(t, nil) }

// Resume runs the frame up to its next suspension.
func (g *Generator) Resume(t *Thread, sent Value, thrown *Exception) (value Value, isDone bool) {
	return g.resume(t, sent, thrown, nil)
}

func (g *Generator) resume(t *Thread, sent Value, thrown *Exception, sink Sink) (value Value, isDone bool) {
	f := g.frame
	switch {
	case g.isRunning:
		panic(ValueError.Errorf("%s already executing", g.noun()))
	case f == nil && thrown != nil:
		panic(thrown.Again())
	case f == nil:
		return None, true
	case !g.isStarted && thrown == nil && !IsNone(sent):
		panic(TypeError.Errorf("can't send non-None value to a just-started %s", g.noun()))
	}
	// Generators that only pass a value on to the next are entered in a loop, which is quicker than recursion.
	current := g
	for current.enter(t, sink); thrown == nil && !t.IsPlain && !current.code.HasHandlers; current.enter(t, sink) {
		inner, ok := current.delegate.(*Generator)
		if !ok || inner.isRunning || inner.frame == nil {
			break
		}
		current = inner
	}
	value, isDone = current.advance(t, sent, thrown)
	for current.leave(t, isDone); current != g; current.leave(t, isDone) {
		if current = t.Frame.generator; isDone {
			current.delegate = nil
			value, isDone = current.advance(t, value, nil)
		}
	}
	return value, isDone
}

// enter makes the generator the running one. If it raises, unwind finishes it; otherwise leave must follow.
func (g *Generator) enter(t *Thread, sink Sink) {
	t.pushFrame(g.frame)
	g.isRunning, g.sink = true, sink
	g.handling.outer, t.handling = t.handling, &g.handling
}

func (g *Generator) leave(t *Thread, isDone bool) {
	t.handling, g.handling.outer = g.handling.outer, nil
	g.isRunning, g.sink = false, nil
	t.depth--
	t.Frame, g.frame.back = g.frame.back, nil
	if isDone {
		g.finish()
	}
}

func (g *Generator) advance(t *Thread, sent Value, thrown *Exception) (value Value, isDone bool) {
	if g.code.IsTraced {
		return g.advanceTraced(t, sent, thrown)
	} else if t.hooks.isTracing {
		g.warnOfUntraced(t)
	}
	return g.proceed(t, sent, thrown)
}

func (g *Generator) proceed(t *Thread, sent Value, thrown *Exception) (value Value, isDone bool) {
	f, isThrow := g.frame, thrown != nil
	if g.delegate != nil {
		if sent, thrown, isDone = g.forward(t, sent, thrown); !isDone {
			return sent, false
		}
	}
	if thrown != nil {
		if isThrow {
			thrown.chainTo(g.handling.exception)
		}
		if t.tellException(f, thrown); !f.jumpToHandler(thrown) {
			panic(thrown.Again())
		}
	} else if g.isStarted {
		f.Push(sent)
	}
	g.isStarted = true
	if f.Code.HasHandlers {
		value = orRaise(t.runWithHandlers(f))
	} else {
		value = f.runVM()
	}
	return value, !f.VM.Yielded
}

// forward resumes the delegate. Once that is done, its result or its exception is the frame's.
func (g *Generator) forward(t *Thread, sent Value, thrown *Exception) (value Value, raised *Exception, isDone bool) {
	delegate := g.delegate
	if thrown != nil {
		// A throw goes straight to the delegate, which doesn't see what this frame is handling.
		t.handling = g.handling.outer
	}
	if thrown != nil && thrown.Is(GeneratorExit) && g.kind != AsyncGeneratorCode {
		if raised = t.Try(func() { t.Close(delegate) }); raised == nil {
			raised = thrown
		}
	} else if thrown == nil && !g.code.HasHandlers && !t.IsPlain {
		value, isDone = g.drive(t, delegate, sent, nil)
	} else {
		raised = t.Try(func() { value, isDone = g.drive(t, delegate, sent, thrown) })
	}
	t.handling = &g.handling
	if isDone = isDone || raised != nil; isDone {
		g.delegate = nil
	}
	return value, raised, isDone
}

// escaped turns the exceptions that would look like a normal end into RuntimeError.
func (g *Generator) escaped(raised *Exception) *Exception {
	switch {
	case raised.Is(StopIteration):
		return RuntimeError.Errorf("%s raised StopIteration", g.noun()).CausedBy(raised)
	case raised.Is(StopAsyncIteration) && g.kind == AsyncGeneratorCode:
		return RuntimeError.Errorf("async generator raised StopAsyncIteration").CausedBy(raised)
	}
	return raised
}

func (g *Generator) finish() {
	g.frame.release()
	g.frame, g.delegate, g.sink, g.isRunning, g.handling = nil, nil, nil, false, handling{}
}

// Delegate starts a "yield from" or an "await" in the running generator. Unless the delegate is done
// at once, the frame must yield the value; it is next resumed with the delegate's result.
func (t *Thread) Delegate(delegate Resumer) (value Value, isDone bool) {
	g := t.Frame.generator
	if value, isDone = g.drive(t, delegate, None, nil); !isDone {
		g.delegate = delegate
	}
	return value, isDone
}

// Close throws GeneratorExit in, and returns what the generator then returned.
func (t *Thread) Close(resumer Resumer) Value {
	noun := "generator"
	switch resumer := resumer.(type) {
	case *Coroutine:
		if noun = "coroutine"; resumer.core.frame == nil {
			return None
		}
	case iteratorResumer:
		if closeMethod := t.LookupAttr(resumer.iterator, "close"); closeMethod != nil {
			t.Call(closeMethod)
		}
		return None
	}
	result, isDone, exit := None, true, GeneratorExit.New()
	exit.chainTo(t.Handled())
	t.Catch(GeneratorExit, func() { result, isDone = resumer.Resume(t, None, exit) })
	if !isDone {
		panic(RuntimeError.Errorf("%s ignored GeneratorExit", noun))
	}
	return result
}

// ResumerOf returns what "yield from iterator" drives.
func ResumerOf(iterator Value) Resumer {
	if resumer, ok := iterator.(Resumer); ok {
		return resumer
	}
	return iteratorResumer{iterator}
}

// iteratorResumer drives any iterator by its methods.
type iteratorResumer struct{ iterator Value }

func (r iteratorResumer) Resume(t *Thread, sent Value, thrown *Exception) (value Value, isDone bool) {
	if native, ok := r.iterator.(Iterator); ok && thrown == nil && IsNone(sent) {
		value = native.Next(t)
		return OrNone(value), value == nil
	}
	stop := t.Catch(StopIteration, func() {
		switch {
		case thrown != nil:
			throw := t.LookupAttr(r.iterator, "throw")
			if throw == nil {
				panic(thrown.Again())
			}
			value = t.Call(throw, thrown)
		case IsNone(sent):
			value = t.CallMethod(r.iterator, "__next__")
		default:
			value = t.CallMethod(r.iterator, "send", sent)
		}
	})
	if stop != nil {
		return OrNone(stop.Field("value")), true
	}
	return value, false
}

// yieldedOrStop presents the outcome of Resume as send does.
func yieldedOrStop(value Value, isDone bool) Value {
	if !isDone {
		return value
	}
	if IsNone(value) {
		panic(StopIteration.New())
	}
	stop := StopIteration.New(value)
	stop.SetField("value", value)
	panic(stop)
}

// DefineResumer gives send, throw and close to a class whose instances are Resumers.
func DefineResumer(c *Class) {
	Method(c, "send(value, /)", func(t *Thread, self Value, a []Value) Value {
		return yieldedOrStop(self.(Resumer).Resume(t, a[0], nil))
	})
	Method(c, "throw(exception, value=None, traceback=None, /)", func(t *Thread, self Value, a []Value) Value {
		return yieldedOrStop(self.(Resumer).Resume(t, None, t.thrownException(a)))
	})
	Method(c, "close()", func(t *Thread, self Value, _ []Value) Value { return t.Close(self.(Resumer)) })
}

// thrownException reads the arguments of throw.
func (t *Thread) thrownException(a []Value) *Exception {
	if _, ok := a[2].(*Traceback); !ok && !IsNone(a[2]) {
		panic(TypeError.Errorf("throw() third argument must be a traceback object"))
	}
	if exception, ok := a[0].(*Exception); ok {
		if !IsNone(a[1]) {
			panic(TypeError.Errorf("instance exception may not have a separate value"))
		}
		return exception
	}
	class, ok := a[0].(*Class)
	switch {
	case !ok || !class.IsSubclass(BaseException):
		panic(TypeError.Errorf("exceptions must be classes or instances deriving from BaseException, not %s", TypeName(a[0])))
	case IsNone(a[1]):
		return t.ExceptionFrom(class)
	case IsInstance(a[1], class):
		return t.ExceptionFrom(a[1])
	}
	if args, ok := a[1].(*Tuple); ok {
		return t.ExceptionFrom(t.Call(class, args.Items...))
	}
	return t.ExceptionFrom(t.Call(class, a[1]))
}

// defineSuspended adds what generators, coroutines and async generators share. prefix is that of gi_running.
func defineSuspended[T Value](c *Class, prefix string, core func(T) *Generator) {
	textProperty(c, "__name__", func(self T) *string { return &core(self).name })
	textProperty(c, "__qualname__", func(self T) *string { return &core(self).qualName })
	Getter(c, prefix+"_running", func(_ *Thread, self T) Value { return Bool(core(self).isRunning) })
	Getter(c, prefix+"_suspended", func(_ *Thread, self T) Value {
		g := core(self)
		return Bool(g.isStarted && !g.isRunning && g.frame != nil)
	})
	Getter(c, prefix+"_code", func(_ *Thread, self T) Value { return core(self).code.Shown() })
	delegateName := prefix + "_await"
	if c == GeneratorClass {
		delegateName = prefix + "_yieldfrom"
	}
	Getter(c, delegateName, func(_ *Thread, self T) Value {
		switch delegate := core(self).delegate.(type) {
		case nil:
			return None
		case iteratorResumer:
			return delegate.iterator
		case Value:
			return delegate
		default:
			return NewAwaitIterator(delegate)
		}
	})
	Getter(c, prefix+"_frame", func(_ *Thread, self T) Value {
		if f := core(self).frame; f != nil {
			return activation{frame: f, code: f.Code, slots: f.VM.LocalVars, level: -1, offset: f.VM.Lasti}.object()
		}
		return None
	})
	Method(c, "__repr__()", func(t *Thread, self T, _ []Value) Value {
		return NewStr(fmt.Sprintf("<%s object %s at %s>", c.Name, core(self).qualName, t.Address(self)))
	})
}

func init() {
	GeneratorClass.Define(func(c *Class) {
		defineSuspended(c, "gi", func(g *Generator) *Generator { return g })
		defineResumingIterator(c)
	})
	CoroutineClass.Define(func(c *Class) {
		defineSuspended(c, "cr", func(coroutine *Coroutine) *Generator { return &coroutine.core })
		DefineResumer(c)
		Method(c, "__await__()", func(_ *Thread, self *Coroutine, _ []Value) Value { return NewAwaitIterator(self) })
	})
}

func defineResumingIterator(c *Class) {
	DefineResumer(c)
	Method(c, "__iter__()", ReturnSelf)
	Method(c, "__next__()", func(t *Thread, self Value, _ []Value) Value {
		return yieldedOrStop(self.(Resumer).Resume(t, None, nil))
	})
}
