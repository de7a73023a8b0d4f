package object

import (
	"fmt"
	"path"

	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

func init() {
	BaseException.Define(defineBaseException)
	KeyError.Define(func(c *Class) {
		Method(c, "__str__()", func(t *Thread, e *Exception, _ []Value) Value {
			if len(e.Args.Items) == 1 {
				return NewStr(t.Repr(e.Args.Items[0]))
			}
			return e.message(t)
		})
	})
	StopIteration.Define(func(c *Class) {
		Fields(c, "value")
		initializer(c, func(_ *Thread, e *Exception, args []Value) { e.setFields(args, "value") })
	})
	SystemExit.Define(func(c *Class) {
		Fields(c, "code")
		initializer(c, func(_ *Thread, e *Exception, args []Value) {
			if e.setFields(args, "code"); len(args) > 1 {
				e.SetField("code", e.Args)
			}
		})
	})
	AttributeError.Define(func(c *Class) {
		keywordFields(c, "name", "obj")
		Method(c, "__reduce__()", func(_ *Thread, e *Exception, _ []Value) Value { return e.reduced(e.Args, "name") })
	})
	NameError.Define(func(c *Class) { keywordFields(c, "name") })
	ImportError.Define(func(c *Class) {
		keywordFields(c, "name", "path")
		Method(c, "__reduce__()", func(_ *Thread, e *Exception, _ []Value) Value { return e.reduced(e.Args, "name", "path") })
		Getter(c, "msg", func(_ *Thread, e *Exception) Value {
			if len(e.Args.Items) == 1 {
				return e.Args.Items[0]
			}
			return None
		})
	})
	OSError.Define(defineOSError)
	SyntaxError.Define(defineSyntaxError)
	UnicodeDecodeError.Define(defineUnicodeError)
	UnicodeEncodeError.Define(defineUnicodeError)
	UnicodeTranslateError.Define(defineUnicodeError)
}

func defineBaseException(c *Class) {
	VariadicConstructor(c, func(_ *Thread, class *Class, args []Value, names []string) Value {
		return class.New(args[:len(args)-len(names)]...)
	})
	initializer(c, func(*Thread, *Exception, []Value) {})
	DictAttribute(c)
	Method(c, "__str__()", func(t *Thread, e *Exception, _ []Value) Value { return e.message(t) })
	Method(c, "__repr__()", func(t *Thread, e *Exception, _ []Value) Value {
		if len(e.Args.Items) == 1 {
			return NewStr(e.class.Name + "(" + t.Repr(e.Args.Items[0]) + ")")
		}
		return NewStr(e.class.Name + t.Repr(e.Args))
	})
	Method(c, "__reduce__()", func(_ *Thread, e *Exception, _ []Value) Value { return e.reduced(e.Args) })
	Method(c, "__setstate__(state, /)", func(t *Thread, e *Exception, a []Value) Value {
		state, ok := As[*Dict](a[0])
		if !ok && !IsNone(a[0]) {
			panic(TypeError.Errorf("state is not a dictionary"))
		}
		if ok {
			for name, v := range state.Copy().All() {
				t.SetAttr(e, Text(name, "attribute name"), v)
			}
		}
		return None
	})
	Method(c, "with_traceback(traceback, /)", func(t *Thread, e *Exception, a []Value) Value {
		setTraceback(t, e, a[0])
		return e
	})
	Method(c, "add_note(note, /)", func(t *Thread, e *Exception, a []Value) Value {
		e.AddNote(t, stringMember("note must be a str, not '%s'", a[0]))
		return None
	})
	Property(c, "args", func(_ *Thread, e *Exception) Value { return e.Args }, func(t *Thread, e *Exception, v Value) {
		e.Args = TupleOf(t.Collect(undeletable("args", v)))
	})
	Property(c, "__traceback__", func(_ *Thread, e *Exception) Value { return e.TracebackValue() }, setTraceback)
	Property(c, "__context__", func(_ *Thread, e *Exception) Value { return ExceptionOrNone(e.Context) },
		func(_ *Thread, e *Exception, v Value) { e.Context = linkedException("context", v) })
	Property(c, "__cause__", func(_ *Thread, e *Exception) Value { return ExceptionOrNone(e.Cause) },
		func(_ *Thread, e *Exception, v Value) { e.Cause, e.SuppressContext = linkedException("cause", v), true })
	Property(c, "__suppress_context__", func(_ *Thread, e *Exception) Value { return Bool(e.SuppressContext) },
		func(t *Thread, e *Exception, v Value) {
			e.SuppressContext = t.Truth(undeletable("__suppress_context__", v))
		})
}

// reduced is what copies and pickles are made from: the arguments, the attributes, and those of some fields that are set.
func (e *Exception) reduced(args *Tuple, fields ...string) Value {
	state := e.Dict().Copy()
	for _, name := range fields {
		if v := e.Field(name); !IsNone(v) {
			state.SetString(name, v)
		}
	}
	if state.Len() == 0 {
		return NewTuple(e.class, args)
	}
	return NewTuple(e.class, args, state)
}

// ExceptionOrNone turns a nil exception into None.
func ExceptionOrNone(e *Exception) Value {
	if e == nil {
		return None
	}
	return e
}

func undeletable(name string, v Value) Value {
	if v == nil {
		panic(TypeError.Errorf("%s may not be deleted", name))
	}
	return v
}

func setTraceback(_ *Thread, e *Exception, v Value) {
	traceback, ok := undeletable("__traceback__", v).(*Traceback)
	if !ok && !IsNone(v) {
		panic(TypeError.Errorf("__traceback__ must be a traceback or None"))
	}
	e.Traceback = traceback
}

func linkedException(role string, v Value) *Exception {
	linked, ok := undeletable("__"+role+"__", v).(*Exception)
	if !ok && !IsNone(v) {
		panic(TypeError.Errorf("exception %s must be None or derive from BaseException", role))
	}
	return linked
}

func (e *Exception) message(t *Thread) Value {
	switch len(e.Args.Items) {
	case 0:
		return EmptyStr
	case 1:
		return t.StrValue(e.Args.Items[0])
	}
	return t.StrValue(e.Args)
}

func (e *Exception) setFields(values []Value, names ...string) {
	for i := range min(len(values), len(names)) {
		e.SetField(names[i], values[i])
	}
}

// initializer defines an __init__ that sets args, and then whatever else the class keeps.
func initializer(c *Class, rest func(t *Thread, e *Exception, args []Value)) {
	VariadicMethod(c, "__init__", func(t *Thread, e *Exception, args []Value, names []string) Value {
		if len(names) > 0 {
			panic(TypeError.Errorf("%s() takes no keyword arguments", e.class.Name))
		}
		e.Args = NewTuple(args...)
		rest(t, e, e.Args.Items)
		return None
	})
}

// keywordFields defines fields that __init__ takes as keywords.
func keywordFields(c *Class, names ...string) {
	Fields(c, names...)
	signature := "__init__(*args"
	for _, name := range names {
		signature += ", " + name + "=None"
	}
	Method(c, signature+")", func(_ *Thread, e *Exception, a []Value) Value {
		e.Args = a[0].(*Tuple)
		e.setFields(a[1:], names...)
		return None
	})
}

// errnoClass returns the subclass that OSError makes for a Linux error number.
func errnoClass(number Value) *Class {
	classes := map[Int]*Class{
		1: PermissionError, 2: FileNotFoundError, 3: ProcessLookupError, 4: InterruptedError, 10: ChildProcessError,
		11: BlockingIOError, 13: PermissionError, 17: FileExistsError, 20: NotADirectoryError, 21: IsADirectoryError,
		32: BrokenPipeError, 103: ConnectionAbortedError, 104: ConnectionResetError, 108: BrokenPipeError,
		110: TimeoutError, 111: ConnectionRefusedError, 114: BlockingIOError, 115: BlockingIOError,
	}
	if n, ok := number.(Int); ok && classes[n] != nil {
		return classes[n]
	}
	return OSError
}

func defineOSError(c *Class) {
	Fields(c, "errno", "strerror", "filename", "filename2")
	initializer(c, func(_ *Thread, e *Exception, args []Value) {
		if len(args) < 2 || len(args) > 5 {
			return
		}
		if e.class == OSError {
			e.class = errnoClass(args[0])
		}
		if len(args) > 2 && e.class == BlockingIOError && AsInt(args[2]) != nil {
			e.setFields(args, "errno", "strerror", "characters_written")
		} else if e.setFields(args, "errno", "strerror", "filename", "winerror", "filename2"); !IsNone(e.Field("filename")) {
			e.Args = NewTuple(args[:2]...)
		}
	})
	c.Set("characters_written", &slot{owner: c, name: NewStr("characters_written")})
	Method(c, "__reduce__()", func(_ *Thread, e *Exception, _ []Value) Value {
		args, first, second := e.Args.Items, e.Field("filename"), e.Field("filename2")
		switch {
		case len(args) != 2 || IsNone(first):
			return e.reduced(e.Args)
		case IsNone(second):
			return e.reduced(NewTuple(args[0], args[1], first))
		}
		return e.reduced(NewTuple(args[0], args[1], first, None, second))
	})
	Method(c, "__str__()", func(t *Thread, e *Exception, _ []Value) Value {
		if IsNone(e.Field("filename")) && (e.Field("errno") == nil || e.Field("strerror") == nil) {
			return e.message(t)
		}
		text := "[Errno " + t.Str(OrNone(e.Field("errno"))) + "] " + t.Str(OrNone(e.Field("strerror")))
		if name := e.Field("filename"); !IsNone(name) {
			text += ": " + t.Repr(name)
			if second := e.Field("filename2"); !IsNone(second) {
				text += " -> " + t.Repr(second)
			}
		}
		return NewStr(text)
	})
}

func defineSyntaxError(c *Class) {
	details := []string{"filename", "lineno", "offset", "text", "end_lineno", "end_offset"}
	Fields(c, "msg", "print_file_and_line")
	Fields(c, details...)
	initializer(c, func(t *Thread, e *Exception, args []Value) {
		if e.setFields(args, "msg"); len(args) == 2 {
			place := t.Collect(args[1])
			if len(place) != 4 && len(place) != len(details) {
				panic(TypeError.Errorf("the place of a SyntaxError has 4 or 6 parts (%d given)", len(place)))
			}
			e.setFields(place, details...)
		}
	})
	Method(c, "__str__()", func(t *Thread, e *Exception, _ []Value) Value {
		message := t.Str(OrNone(e.Field("msg")))
		file, hasFile := As[*Str](e.Field("filename"))
		line, hasLine := e.Field("lineno").(Int)
		switch {
		case hasFile && hasLine:
			message += fmt.Sprintf(" (%s, line %d)", path.Base(file.text), line)
		case hasFile:
			message += " (" + path.Base(file.text) + ")"
		case hasLine:
			message += fmt.Sprintf(" (line %d)", line)
		}
		return NewStr(message)
	})
}

// defineUnicodeError serves all three kinds. Raise one by calling its class.
func defineUnicodeError(c *Class) {
	fields := []string{"encoding", "object", "start", "end", "reason"}
	if Fields(c, fields...); c == UnicodeTranslateError {
		fields = fields[1:]
	}
	initializer(c, func(_ *Thread, e *Exception, args []Value) {
		if len(args) != len(fields) {
			panic(TypeError.Errorf("function takes exactly %d arguments (%d given)", len(fields), len(args)))
		}
		e.setFields(args, fields...)
	})
	Method(c, "__str__()", func(t *Thread, e *Exception, _ []Value) Value {
		subject := e.Field("object")
		if subject == nil {
			return EmptyStr
		}
		start, end := t.Index(OrNone(e.Field("start"))), t.Index(OrNone(e.Field("end")))
		verb, unit := "encode", "character"
		if c == UnicodeDecodeError {
			verb, unit = "decode", "byte"
		}
		what := fmt.Sprintf("%ss in position %d-%d", unit, start, end-1)
		if end == start+1 && start >= 0 && start < t.Len(subject) {
			what = fmt.Sprintf("%s %s in position %d", unit, escapedUnit(t.GetItem(subject, Int(start))), start)
		}
		if c == UnicodeTranslateError {
			return NewStr(fmt.Sprintf("can't translate %s: %s", what, t.Str(OrNone(e.Field("reason")))))
		}
		return NewStr(fmt.Sprintf("'%s' codec can't %s %s: %s",
			t.Str(OrNone(e.Field("encoding"))), verb, what, t.Str(OrNone(e.Field("reason")))))
	})
}

func escapedUnit(unit Value) string {
	if character, ok := unit.(*Str); ok {
		for _, r := range wtf8.All(character.text) {
			return "'" + EscapeRune(r) + "'"
		}
	}
	return fmt.Sprintf("0x%02x", unit)
}
