package object

import (
	"slices"

	"github.com/go-python/gpython/py"
)

// Frame is one running piece of code. Between statements its stack is empty.
type Frame struct {
	VM   py.Frame
	Code *Code
	// back is the caller's frame, or the next spare one.
	back *Frame
	// Namespace holds the variables of a class body, or the locals given to exec.
	Namespace Value
	generator *Generator
	// trace is nil unless the code is traced.
	trace *frameTrace
	// start is the thread's state when the VM began to run a frame that has handlers.
	start checkpoint
	// firstStack shares its memory with the variables, which keep it alive after the VM has outgrown it.
	firstStack *[initialStack]Value
}

// Cell holds a variable that a closure shares. Value is nil while it is unbound.
type Cell struct{ Value Value }

// CellClass is the class of the items of __closure__.
var CellClass = NewClass("cell").Final()

func (*Cell) Type() *Type { return CellClass.AsType() }

func init() {
	CellClass.Define(func(c *Class) {
		Constructor(c, "cell(contents=?, /)", func(_ *Thread, _ *Class, a []Value) Value { return &Cell{Value: a[0]} })
		Property(c, "cell_contents", func(_ *Thread, cell *Cell) Value {
			if cell.Value == nil {
				panic(ValueError.Errorf("Cell is empty"))
			}
			return cell.Value
		}, func(_ *Thread, cell *Cell, v Value) { cell.Value = v })
	})
}

// Push puts v on the stack.
func (f *Frame) Push(v Value) { f.VM.Stack = append(f.VM.Stack, v) }

// Pop takes the top of the stack.
func (f *Frame) Pop() Value {
	last := len(f.VM.Stack) - 1
	v := f.VM.Stack[last]
	f.VM.Stack = f.VM.Stack[:last]
	return v
}

// Top returns the n topmost values, which stay on the stack.
func (f *Frame) Top(n int) []Value { return f.VM.Stack[len(f.VM.Stack)-n:] }

// Drop removes the n topmost values.
func (f *Frame) Drop(n int) { f.VM.Stack = f.VM.Stack[:len(f.VM.Stack)-n] }

// Resize sets the height of the stack, which grows by two at most. The caller must fill any new place.
func (f *Frame) Resize(height int) {
	if height > cap(f.VM.Stack) {
		f.VM.Stack = append(f.VM.Stack, nil, nil)
	}
	f.VM.Stack = f.VM.Stack[:height]
}

// Local returns the variable in a slot, through its cell if it has one. It is nil while unbound.
func (f *Frame) Local(slot int) Value { return f.Code.local(f.VM.LocalVars, slot) }

func (c *Code) local(slots []Value, slot int) Value {
	if cell, ok := slots[slot].(*Cell); ok && c.holdsCell(slot) {
		return cell.Value
	}
	return slots[slot]
}

// Locals is locals(): a snapshot in a function, and the namespace itself elsewhere.
func (f *Frame) Locals() Value { return f.Code.locals(f.VM.LocalVars, f.Namespace) }

func (c *Code) locals(slots []Value, namespace Value) Value {
	if namespace != nil {
		return namespace
	}
	locals := NewDict()
	for slot, name := range c.VM.Varnames[:len(slots)] {
		if v := c.local(slots, slot); v != nil && name != "" {
			locals.SetString(name, v)
		}
	}
	if c.IsFunction {
		return locals
	}
	if locals.Len() == 0 {
		return c.Globals
	}
	// A comprehension at the top level sees its own variables over the globals.
	merged := c.Globals.Copy()
	for name, v := range locals.All() {
		merged.SetString(name.(*Str).text, v)
	}
	return merged
}

// Unbound is the error for reading a slot that has no value.
func (f *Frame) Unbound(slot int) *Exception {
	name := f.Code.VM.Varnames[slot]
	if slices.Contains(f.Code.FreeSlots, slot) {
		e := NameError.Errorf("cannot access free variable '%s' where it is not associated with a value in enclosing scope", name)
		e.SetField("name", NewStr(name))
		return e
	}
	return UnboundLocalError.Errorf("cannot access local variable '%s' where it is not associated with a value", name)
}

// ClearDeadSlots drops the popped values that the VM leaves in its stacks, so that they can be collected.
func (t *Thread) ClearDeadSlots() {
	for f := t.Frame; f != nil; f = f.back {
		clear(f.VM.Stack[len(f.VM.Stack):cap(f.VM.Stack)])
		f.wipeFirstStack()
	}
	clear(t.callers[len(t.callers):cap(t.callers)])
}

// initialStack covers most expressions; the VM grows a stack that needs more.
const initialStack = 6

func (c *Code) newFrame() *Frame {
	f := c.spareFrames
	if f != nil {
		c.spareFrames = f.back
		return f
	}
	slots := len(c.Complete().VM.Varnames)
	values := make([]Value, slots+initialStack)
	f = &Frame{Code: c, firstStack: (*[initialStack]Value)(values[slots:])}
	f.VM.Code, f.VM.LocalVars, f.VM.Stack, f.VM.Lasti = &c.VM, values[:slots:slots], values[slots:slots], c.Entry
	return f
}

// largestKeptStack bounds what every release must clear; inline calls can grow a stack far beyond it.
const largestKeptStack = 32

// release makes a finished frame ready for the next call of its code.
func (f *Frame) release() {
	f.wipeFirstStack()
	if cap(f.VM.Stack) > largestKeptStack {
		f.VM.Stack = make([]Value, initialStack)
	}
	wipe(f.VM.LocalVars)
	wipe(f.VM.Stack[:cap(f.VM.Stack)])
	f.VM.Stack, f.VM.Lasti = f.VM.Stack[:0], f.Code.Entry
	if f.Namespace != nil || f.generator != nil {
		f.Namespace, f.generator = nil, nil
	}
	if !f.Code.IsPlain {
		f.back, f.Code.spareFrames = f.Code.spareFrames, f
	}
}

func (f *Frame) wipeFirstStack() {
	if cap(f.VM.Stack) > initialStack && f.firstStack != nil {
		clear(f.firstStack[:])
		f.firstStack = nil
	}
}

// wipe is clear for a few values, where a loop beats the runtime's call.
func wipe(values []Value) {
	for i := range values {
		if values[i] != nil {
			values[i] = nil
		}
	}
}

func (c *Code) makeCells(slots []Value, closure []*Cell) {
	for _, slot := range c.CellSlots {
		slots[slot] = &Cell{Value: slots[slot]}
	}
	for i, slot := range c.FreeSlots {
		slots[slot] = closure[i]
	}
}

// RunCode runs top-level code or a class body. namespace is nil where the variables are the globals.
// Code that awaits gives a coroutine.
func (t *Thread) RunCode(code *Code, closure []*Cell, namespace Value) Value {
	f := t.frameFor(code)
	f.Namespace = namespace
	return t.start(f, closure)
}

// RunComprehension runs a comprehension that has a frame of its own, over an iterator.
func (t *Thread) RunComprehension(code *Code, closure []*Cell, iterator Value) Value {
	f := t.frameFor(code)
	f.VM.LocalVars[0] = iterator
	return t.start(f, closure)
}

func (t *Thread) frameFor(code *Code) *Frame {
	if t.hooks.isTracing {
		code = t.traced(code)
	}
	return code.newFrame()
}

func (t *Thread) start(f *Frame, closure []*Cell) Value {
	f.Code.makeCells(f.VM.LocalVars, closure)
	if f.Code.Kind != PlainCode {
		return newGenerator(f, f.Code.Name, f.Code.QualName)
	}
	return t.run(f)
}

func (t *Thread) pushFrame(f *Frame) {
	if t.depth-len(t.callers) >= mostRunsOfVM {
		t.Tick()
		refuseCall()
	}
	t.deepen()
	f.back, t.Frame = t.Frame, f
}

func (t *Thread) deepen() {
	if t.depth >= t.RecursionLimit || t.stop.Load() != 0 {
		t.checkDepth()
	}
	t.depth++
}

//go:noinline
func (t *Thread) checkDepth() {
	if t.Tick(); t.depth >= t.RecursionLimit {
		refuseCall()
	}
}

func refuseCall() {
	panic(RecursionError.Errorf("maximum recursion depth exceeded"))
}

func (t *Thread) run(f *Frame) Value {
	t.pushFrame(f)
	var result Value
	if f.Code.HasHandlers {
		result = orRaise(t.runWithHandlers(f))
	} else {
		result = f.runVM()
	}
	t.popFrame(f)
	return result
}

func (t *Thread) popFrame(f *Frame) {
	t.depth--
	t.Frame = f.back
	f.release()
}
