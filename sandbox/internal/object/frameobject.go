package object

import (
	"fmt"
	"iter"
	"slices"

	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// The classes of frames as Python sees them, and of a function's f_locals.
var (
	FrameClass       = NewClass("frame").Final()
	frameLocalsClass = NewClass("FrameLocalsProxy", DictClass).Final()
)

// activation is one running call. Several share a Frame, if they were entered inline.
type activation struct {
	frame *Frame
	code  *Code
	slots []Value
	// level is the number of calls below it.
	level  int
	offset int32
}

// activations yields the running calls, innermost first.
func (t *Thread) activations() iter.Seq[activation] {
	return func(yield func(activation) bool) {
		callers, level := t.callers, t.depth
		for f := t.Frame; f != nil; f = f.back {
			if level--; !yield(activation{f, f.Code, f.VM.LocalVars, level, f.VM.Lasti}) {
				return
			}
			for len(callers) > 0 && callers[len(callers)-1].frame == f {
				c := callers[len(callers)-1]
				if callers, level = callers[:len(callers)-1], level-1; !yield(activation{f, c.code, c.locals, level, c.offset}) {
					return
				}
			}
		}
	}
}

// Depth counts the running calls.
func (t *Thread) Depth() int { return t.depth }

// Stack returns the running calls as a traceback, outermost first, less those of embedded modules.
func (t *Thread) Stack() (stack *Traceback) {
	for call := range t.activations() {
		if call.code.Source.Origin != FromSandbox {
			stack = &Traceback{Next: stack, Code: call.code, offset: call.offset}
		}
	}
	return stack
}

// Caller returns the code of the innermost call that is not an embedded module's, or nil.
func (t *Thread) Caller() *Code {
	for call := range t.activations() {
		if call.code.Source.Origin != FromSandbox {
			return call.code
		}
	}
	return nil
}

// FrameObject is a frame as Python sees it. A Frame is used again once its call has ended, so this holds a
// copy of what the call had, which it renews for as long as a call of the same code runs in the same place.
type FrameObject struct {
	Code *Code
	// Back is the caller, or nil.
	Back      *FrameObject
	offset    int32
	slots     []Value
	namespace Value
	frame     *Frame
	level     int
	// trace is nil unless the call is of traced code.
	trace *frameTrace
}

func (*FrameObject) Type() *Type { return FrameClass.AsType() }

// Span is the source that was running.
func (f *FrameObject) Span() syntax.Span { return f.Code.regionAt(f.offset).Span }

func (call activation) object() *FrameObject {
	if call.code.IsTraced && call.frame.trace != nil {
		call.frame.trace.object.offset = call.offset
		return call.frame.trace.object
	}
	return &FrameObject{
		Code: call.code, offset: call.offset, slots: slices.Clone(call.slots), namespace: call.frame.Namespace,
		frame: call.frame, level: call.level,
	}
}

// FrameAt is sys._getframe, with nil for a stack that is not so deep.
func (t *Thread) FrameAt(depth int) (found *FrameObject) {
	link := &found
	for call := range t.activations() {
		if depth--; depth < 0 {
			*link = call.object()
			link = &(*link).Back
		}
	}
	return found
}

// renew returns the call's own slots, or nil if it has ended.
func (f *FrameObject) renew(t *Thread) []Value {
	for call := range t.activations() {
		if call.level == f.level && call.frame == f.frame && call.code == f.Code {
			f.offset = call.offset
			copy(f.slots, call.slots)
			return call.slots
		}
	}
	return nil
}

func (f *FrameObject) line(t *Thread) int32 {
	if f.trace != nil {
		return f.trace.line
	}
	f.renew(t)
	return f.Span().Line
}

func (f *FrameObject) locals(t *Thread) Value {
	f.renew(t)
	locals := f.Code.locals(f.slots, f.namespace)
	if !f.Code.IsFunction {
		return locals
	}
	proxy := NewInstance(frameLocalsClass, locals)
	proxy.SetField("frame", f)
	return proxy
}

func (f *FrameObject) setLocal(t *Thread, name, value Value) {
	text, isName := As[*Str](name)
	if !isName {
		return
	}
	slot := slices.Index(f.Code.VM.Varnames, text.text)
	for _, slots := range [][]Value{f.renew(t), f.slots} {
		switch {
		case slot < 0 || slot >= len(slots) || text.text == "":
		case f.Code.holdsCell(slot):
			slots[slot].(*Cell).Value = value
		default:
			slots[slot] = value
		}
	}
}

func defineFrame(c *Class) {
	Getter(c, "f_code", func(_ *Thread, f *FrameObject) Value { return f.Code.Shown() })
	Getter(c, "f_globals", func(_ *Thread, f *FrameObject) Value { return f.Code.Globals })
	Getter(c, "f_builtins", func(t *Thread, _ *FrameObject) Value { return t.Env.Import("builtins").Dict() })
	Getter(c, "f_locals", func(t *Thread, f *FrameObject) Value { return f.locals(t) })
	defineFrameTrace(c)
	Getter(c, "f_lineno", func(t *Thread, f *FrameObject) Value {
		return Int(f.line(t))
	})
	Getter(c, "f_lasti", func(t *Thread, f *FrameObject) Value {
		f.renew(t)
		return Int(f.offset - f.Code.Entry)
	})
	Getter(c, "f_back", func(_ *Thread, f *FrameObject) Value {
		if f.Back == nil {
			return None
		}
		return f.Back
	})
	Method(c, "clear()", func(t *Thread, f *FrameObject, _ []Value) Value {
		if f.renew(t) != nil {
			panic(RuntimeError.Errorf("cannot clear an executing frame"))
		}
		f.slots = nil
		return None
	})
	Method(c, "__repr__()", func(t *Thread, f *FrameObject, _ []Value) Value {
		return NewStr(fmt.Sprintf("<frame at %s, file %s, line %d, code %s>",
			t.Address(f), t.Repr(NewStr(f.Code.Source.Filename)), f.line(t), f.Code.Name))
	})
}

func defineFrameLocals(c *Class) {
	set := func(t *Thread, self *Instance, name, value Value) {
		self.Payload.(*Dict).Set(t, name, value)
		if frame, ok := self.Field("frame").(*FrameObject); ok {
			frame.setLocal(t, name, value)
		}
	}
	Method(c, "__setitem__(key, value, /)", func(t *Thread, self *Instance, a []Value) Value {
		set(t, self, a[0], a[1])
		return None
	})
	Method(c, "update(other, /)", func(t *Thread, self *Instance, a []Value) Value {
		given := NewDict()
		given.Update(t, a[0])
		for name, value := range given.All() {
			set(t, self, name, value)
		}
		return None
	})
}

func init() {
	FrameClass.Define(defineFrame)
	frameLocalsClass.Define(defineFrameLocals)
}
