package builtins

import (
	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Open does the work of open(). The io package, which imports this one, registers it.
var Open func(t *o.Thread, a []o.Value) o.Value

func (b table) addInputOutput() {
	b.function("print(*args, sep=None, end=None, file=None, flush=False)", printValues)
	for _, name := range []string{"input", "breakpoint"} {
		b.add(o.NewVariadicFunc(name, func(*o.Thread, []o.Value, []string) o.Value { panic(o.Unsupported(name + "()")) }))
	}
	b.function("open(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None)", Open)
	for _, name := range []string{"exit", "quit"} {
		b.function(name+"(code=None)", func(t *o.Thread, a []o.Value) o.Value {
			panic(t.ExceptionFrom(t.Call(o.SystemExit, a[0])))
		})
	}
}

// replacedStdout returns sys.stdout if a snippet has changed it, or else nil.
func replacedStdout(t *o.Thread) o.Value {
	sys := t.Env.Imported("sys")
	if sys == nil {
		return nil
	}
	stdout := sys.Get("stdout")
	if stdout == nil {
		panic(o.RuntimeError.Errorf("lost sys.stdout"))
	}
	if o.Is(stdout, sys.Get("__stdout__")) {
		return nil
	}
	return stdout
}

func printOption(v o.Value, name, fallback string) string {
	if o.IsNone(v) {
		return fallback
	}
	text, ok := o.As[*o.Str](v)
	if !ok {
		panic(o.TypeError.Errorf("%s must be None or a string, not %s", name, o.TypeName(v)))
	}
	return text.String()
}

func printValues(t *o.Thread, a []o.Value) o.Value {
	args, sep, givenEnd, file, flush := a[0], a[1], a[2], a[3], a[4]
	isFlushed := t.Truth(flush)
	if o.IsNone(file) {
		if file = replacedStdout(t); file == o.None {
			return o.None
		}
	}
	separator, end := printOption(sep, "sep", " "), printOption(givenEnd, "end", "\n")
	// Each piece is written at once, since a later __str__ may print or raise.
	write := func(text string) {
		switch {
		case file != nil:
			t.CallMethod(file, "write", o.NewStr(text))
		case wtf8.IndexSurrogate(text) >= 0:
			// The stream knows its error handler.
			t.CallMethod(t.GetAttr(t.Env.Import("sys"), "stdout"), "write", o.NewStr(text))
		default:
			files.Print(t, text, false)
		}
	}
	for i, item := range args.(*o.Tuple).Items {
		if t.Tick(); i > 0 {
			write(separator)
		}
		write(t.Str(item))
	}
	write(end)
	if isFlushed && file != nil {
		t.CallMethod(file, "flush")
	}
	return o.None
}
