package object

import "github.com/periscope/periscope/sandbox/internal/syntax"

// TracebackClass is the class of __traceback__.
var TracebackClass = NewClass("traceback").Final()

// Traceback is one place that an exception passed through.
type Traceback struct {
	Next   *Traceback
	Code   *Code
	offset int32
	// line is set only by the constructor, for a line of the caller's choice.
	line int32
	// slots and namespace are the variables as they were then.
	slots     []Value
	namespace Value
	frame     *FrameObject
}

func (*Traceback) Type() *Type { return TracebackClass.AsType() }

func (e *Exception) record(f *Frame) {
	if e.recordedIn != f && f.Code.Source.Origin != FromSandbox {
		e.Traceback = &Traceback{Next: e.Traceback, Code: f.Code, offset: f.VM.Lasti, slots: f.variables(), namespace: f.Namespace}
	}
	e.recordedIn = nil
}

// variables copies the slots that have names. A temporary may hold the exception caught before, and that the one before it.
func (f *Frame) variables() []Value {
	slots := make([]Value, len(f.VM.LocalVars))
	for slot, v := range f.VM.LocalVars {
		if f.Code.VM.Varnames[slot] != "" {
			slots[slot] = v
		}
	}
	return slots
}

// TracebackValue is __traceback__.
func (e *Exception) TracebackValue() Value { return e.Traceback.orNone() }

func (tb *Traceback) orNone() Value {
	if tb == nil {
		return None
	}
	return tb
}

// Span is the source that was running.
func (tb *Traceback) Span() syntax.Span {
	span := tb.Code.regionAt(tb.offset).Span
	if tb.line != 0 && tb.line != span.Line {
		return syntax.Span{Line: tb.line, EndLine: tb.line}
	}
	return span
}

// Frame is tb_frame.
func (tb *Traceback) Frame() *FrameObject {
	if tb.frame == nil {
		tb.frame, tb.slots = &FrameObject{Code: tb.Code, offset: tb.offset, slots: tb.slots, namespace: tb.namespace}, nil
	}
	return tb.frame
}

func (tb *Traceback) setNext(t *Thread, v Value) {
	next, ok := v.(*Traceback)
	if !ok && v != None {
		panic(TypeError.Errorf("expected traceback object, got '%s'", TypeName(OrNone(v))))
	}
	for link := next; link != nil; link = link.Next {
		if t.Tick(); link == tb {
			panic(ValueError.Errorf("traceback loop detected"))
		}
	}
	tb.Next = next
}

func init() {
	TracebackClass.Define(func(c *Class) {
		Constructor(c, "traceback(tb_next, tb_frame, tb_lasti, tb_lineno)", func(t *Thread, _ *Class, a []Value) Value {
			next, given, offset, line := a[0], a[1], t.Index(a[2]), t.Index(a[3])
			frame, ok := given.(*FrameObject)
			if !ok {
				panic(TypeError.Errorf("traceback() argument 'tb_frame' must be frame, not %s", TypeName(given)))
			}
			tb := &Traceback{Code: frame.Code, offset: frame.Code.Entry + int32(offset), line: int32(line), frame: frame}
			tb.setNext(t, next)
			return tb
		})
		Getter(c, "tb_lineno", func(_ *Thread, tb *Traceback) Value { return Int(tb.Span().Line) })
		Getter(c, "tb_lasti", func(_ *Thread, tb *Traceback) Value { return Int(tb.offset - tb.Code.Entry) })
		Getter(c, "tb_frame", func(_ *Thread, tb *Traceback) Value { return tb.Frame() })
		Property(c, "tb_next", func(_ *Thread, tb *Traceback) Value { return tb.Next.orNone() },
			func(t *Thread, tb *Traceback, v Value) { tb.setNext(t, v) })
	})
}
