package object

// calls is what each of Python's threads has to itself. They take turns in one Thread, which swaps it.
type calls struct {
	// Frame is the innermost Python frame.
	Frame   *Frame
	context *Cell
	// depth counts Python frames; nesting counts native recursion.
	depth, nesting int
	callers        []caller
	// scratch lends slices for the arguments of native functions and the variables of inline calls.
	scratch    []Value
	scratchTop int
	handling   *handling
	inRepr     []Value
	hooks      hooks
}

// Suspended is the calls of a thread that waits for its turn. The zero value has made none.
type Suspended struct{ calls calls }

// SwapCalls suspends the running calls, and resumes others.
func (t *Thread) SwapCalls(resumed Suspended) Suspended {
	t.ClearDeadSlots()
	suspended := Suspended{t.calls}
	if t.calls = resumed.calls; t.handling == nil {
		t.handling = new(handling)
	}
	return suspended
}

// Abandon ends the running calls as a limit does: with a panic that no handler sees.
func (t *Thread) Abandon(panicked any) {
	t.isAborting = true
	panic(panicked)
}

// Spin is told of each round of a while loop, so that one which waits for another thread lets that run.
func (t *Thread) Spin() {
	if t.Tick(); t.OnSpin != nil {
		t.OnSpin()
	}
}
