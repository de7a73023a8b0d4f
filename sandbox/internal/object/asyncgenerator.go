package object

type asyncGenerator struct {
	core Generator
	// isBusy is set from the start of one asend or athrow to its end, across awaits.
	isBusy bool
}

func (*asyncGenerator) Type() *Type { return AsyncGeneratorClass.AsType() }

// AsyncYield wraps what an async generator yields, to tell it from what its awaits yield.
type AsyncYield struct{ Value Value }

func (*AsyncYield) Type() *Type { return ObjectClass.AsType() }

var (
	asyncSendClass  = NewClass("async_generator_asend").Final()
	asyncThrowClass = NewClass("async_generator_athrow").Final()
)

// asyncStep is the awaitable of __anext__, asend, athrow or aclose.
type asyncStep struct {
	generator                      *asyncGenerator
	sent                           Value
	thrown                         *Exception
	isClose, isStarted, isFinished bool
}

func (s *asyncStep) name() string {
	switch {
	case s.isClose:
		return "aclose"
	case s.thrown != nil:
		return "athrow"
	}
	return "anext"
}

func (s *asyncStep) Resume(t *Thread, sent Value, thrown *Exception) (value Value, isDone bool) {
	g := s.generator
	if s.isFinished {
		if s.thrown != nil {
			panic(RuntimeError.Errorf("cannot reuse already awaited aclose()/athrow()"))
		}
		panic(RuntimeError.Errorf("cannot reuse already awaited __anext__()/asend()"))
	}
	if !s.isStarted {
		if g.isBusy && g.core.frame != nil {
			panic(RuntimeError.Errorf("%s(): asynchronous generator is already running", s.name()))
		}
		if g.core.frame == nil && s.thrown != nil {
			return None, true
		}
		if f := g.core.frame; f != nil && !g.core.isStarted && f.Code.HasHandlers && t.OnAsyncGeneratorStart != nil {
			t.OnAsyncGeneratorStart(g)
		}
		if s.isStarted, g.isBusy = true, true; thrown == nil {
			sent, thrown = s.sent, s.thrown
		}
	}
	raised := t.Try(func() { value, isDone = g.core.Resume(t, sent, thrown) })
	yielded, isYield := value.(*AsyncYield)
	if raised == nil && !isDone && !isYield {
		return value, false
	}
	s.isFinished, g.isBusy = true, false
	switch {
	case raised != nil && !(s.isClose && raised.Is(GeneratorExit)):
		panic(raised.Again())
	case s.isClose && isYield:
		panic(RuntimeError.Errorf("async generator ignored GeneratorExit"))
	case s.isClose:
		return None, true
	case isDone:
		panic(StopAsyncIteration.New())
	}
	return yielded.Value, true
}

// AsyncIter is aiter(v).
func (t *Thread) AsyncIter(v Value) Value {
	iterator := t.CallSpecial(v, "__aiter__")
	if iterator == nil {
		panic(TypeError.Errorf("'async for' requires an object with __aiter__ method, got %s", TypeName(v)))
	}
	if ClassOf(iterator).Lookup("__anext__") == nil {
		panic(TypeError.Errorf("'async for' received an object from __aiter__ that does not implement __anext__: %s", TypeName(iterator)))
	}
	return iterator
}

func init() {
	asyncSendClass.Define(defineAwaitIterator)
	asyncThrowClass.Define(defineAwaitIterator)
	AsyncGeneratorClass.Define(func(c *Class) {
		defineSuspended(c, "ag", func(g *asyncGenerator) *Generator { return &g.core })
		Method(c, "__aiter__()", ReturnSelf)
		Method(c, "__anext__()", func(_ *Thread, g *asyncGenerator, _ []Value) Value {
			return &awaitIterator{&asyncStep{generator: g, sent: None}, asyncSendClass}
		})
		Method(c, "asend(value, /)", func(_ *Thread, g *asyncGenerator, a []Value) Value {
			return &awaitIterator{&asyncStep{generator: g, sent: a[0]}, asyncSendClass}
		})
		Method(c, "athrow(exception, value=None, traceback=None, /)", func(t *Thread, g *asyncGenerator, a []Value) Value {
			return &awaitIterator{&asyncStep{generator: g, sent: None, thrown: t.thrownException(a)}, asyncThrowClass}
		})
		Method(c, "aclose()", func(_ *Thread, g *asyncGenerator, _ []Value) Value {
			return &awaitIterator{&asyncStep{generator: g, sent: None, thrown: GeneratorExit.New(), isClose: true}, asyncThrowClass}
		})
	})
}
