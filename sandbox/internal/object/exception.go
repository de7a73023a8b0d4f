package object

import "fmt"

// Exception is an instance of BaseException or any subclass. Raise it with panic.
type Exception struct {
	Attributes
	class          *Class
	Args           *Tuple
	Cause, Context *Exception
	// Traceback starts at the outermost frame that the exception has reached.
	Traceback       *Traceback
	SuppressContext bool
	// Hint follows the message in a traceback, and is no part of str(error).
	Hint string
	// Subject is what the operation failed on, for the hints that are worked out only when shown.
	Subject Value

	isRaisedAgain bool
	// recordedIn is a frame that is raising the exception on, and needs no entry in the traceback.
	recordedIn *Frame
}

func (e *Exception) Type() *Type { return e.class.AsType() }

// New returns an exception of the class, without running its __init__.
func (c *Class) New(args ...Value) *Exception { return &Exception{class: c, Args: NewTuple(args...)} }

// Errorf returns an exception of the class with a message.
func (c *Class) Errorf(format string, args ...any) *Exception {
	e := c.New(NewStr(fmt.Sprintf(format, args...)))
	if c == SyntaxError {
		e.SetField("msg", e.Args.Items[0])
	}
	return e
}

// Unsupported is the error for a part of Python that the sandbox leaves out.
func Unsupported(what string) *Exception {
	return NotImplementedError.Errorf("%s is not supported in this sandbox", what)
}

// MissingKey is the KeyError for a lookup in mapping.
func MissingKey(mapping, key Value) *Exception {
	e := KeyError.New(key)
	e.Subject = mapping
	return e
}

// Is reports whether the exception is an instance of class.
func (e *Exception) Is(class *Class) bool { return e.class.IsSubclass(class) }

// WithHint sets the hint.
func (e *Exception) WithHint(format string, args ...any) *Exception {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// CausedBy is "raise e from cause" in cause's handler.
func (e *Exception) CausedBy(cause *Exception) *Exception {
	e.Cause, e.Context, e.SuppressContext = cause, cause, true
	return e
}

// Again marks a caught exception as passing on, so that its context stays as it is.
func (e *Exception) Again() *Exception {
	e.isRaisedAgain = true
	return e
}

// AgainIn is Again for a frame that re-raises, and so makes no new entry in the traceback.
func (e *Exception) AgainIn(f *Frame) *Exception {
	e.recordedIn = f
	return e.Again()
}

// AddNote is add_note.
func (e *Exception) AddNote(t *Thread, note string) {
	notes := t.LookupAttr(e, "__notes__")
	if notes == nil {
		notes = NewList(nil)
		t.SetAttr(e, "__notes__", notes)
	}
	list, ok := As[*List](notes)
	if !ok {
		panic(TypeError.Errorf("Cannot add note: __notes__ is not a list"))
	}
	list.Append(t, NewStr(note))
}

// chainTo sets the context, and cuts the link that would close a cycle.
func (e *Exception) chainTo(handled *Exception) {
	if handled == nil || handled == e {
		return
	}
	// A snippet can tie contexts into a ring, so the walk is bounded.
	for link, steps := handled, 0; link != nil && steps < MaxDepth; link, steps = link.Context, steps+1 {
		if link.Context == e {
			link.Context = nil
		}
	}
	e.Context = handled
}

// ExceptionFrom returns what "raise v" raises.
func (t *Thread) ExceptionFrom(v Value) *Exception {
	if class, ok := v.(*Class); ok && class.IsSubclass(BaseException) {
		if v = t.Call(class); !IsInstance(v, BaseException) {
			panic(TypeError.Errorf("calling %s should have returned an instance of BaseException, not %s",
				t.Repr(class), t.Repr(ClassOf(v))))
		}
	}
	exception, ok := v.(*Exception)
	if !ok {
		panic(TypeError.Errorf("exceptions must derive from BaseException"))
	}
	return exception
}

// Matches is the test of an except clause.
func (e *Exception) Matches(classes Value) bool {
	candidates := []Value{classes}
	if tuple, ok := As[*Tuple](classes); ok {
		candidates = tuple.Items
	}
	isMatch := false
	for _, candidate := range candidates {
		class, ok := candidate.(*Class)
		if !ok || !class.IsSubclass(BaseException) {
			panic(TypeError.Errorf("catching classes that do not inherit from BaseException is not allowed"))
		}
		isMatch = isMatch || e.Is(class)
	}
	return isMatch
}
