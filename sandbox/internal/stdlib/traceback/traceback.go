package traceback

import (
	"fmt"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/sys"
)

func init() {
	o.RegisterModule("traceback", load)
	summaryClass.Define(defineSummary)
}

func load(_ *o.Thread, m *o.Module) {
	// Each of these has a form that returns the pieces, and one that prints them.
	pair := func(name, parameters string, pieces func(t *o.Thread, a []o.Value) []string) {
		m.Func("def format_"+name+"("+parameters+", chain=True)", func(t *o.Thread, a []o.Value) o.Value {
			if name == "exc" {
				return o.NewStr(strings.Join(pieces(t, a), ""))
			}
			return o.NewStrList(pieces(t, a))
		})
		m.Func("def print_"+name+"("+parameters+", file=None, chain=True)", func(t *o.Thread, a []o.Value) o.Value {
			file := a[len(a)-2]
			a[len(a)-2] = a[len(a)-1]
			sys.WriteError(t, file, strings.Join(pieces(t, a), ""))
			return o.None
		})
	}
	pair("exc", "limit=None", func(t *o.Thread, a []o.Value) []string { return piecesOf(t, t.Handled(), a[0], a[1]) })
	pair("exception", "exc, /, value=?, tb=?, limit=None", func(t *o.Thread, a []o.Value) []string {
		e := exceptionArgument(a)
		if e != nil && a[2] != nil {
			defer func(own *o.Traceback) { e.Traceback = own }(e.Traceback)
			e.Traceback = tracebackArgument(a[2])
		}
		return piecesOf(t, e, a[3], a[4])
	})
	pair("tb", "tb, limit=None", func(t *o.Thread, a []o.Value) []string {
		return formatEntries(entriesOf(tracebackArgument(a[0]), limitOf(t, a[1])))
	})
	pair("stack", "f=None, limit=None", func(t *o.Thread, a []o.Value) []string { return formatEntries(stackOf(t, a)) })
	m.Func("def format_exception_only(exc, /, value=?)", func(t *o.Thread, a []o.Value) o.Value {
		return endingOf(t, exceptionArgument(a))
	})
	m.Func("def extract_tb(tb, limit=None)", func(t *o.Thread, a []o.Value) o.Value {
		return summaries(entriesOf(tracebackArgument(a[0]), limitOf(t, a[1])))
	})
	m.Func("def extract_stack(f=None, limit=None)", func(t *o.Thread, a []o.Value) o.Value { return summaries(stackOf(t, a)) })
	m.Func("def format_list(extracted_list)", func(t *o.Thread, a []o.Value) o.Value {
		return o.NewStrList(formatEntries(entriesIn(t, a[0])))
	})
	m.Func("def walk_tb(tb)", walkTraceback)
	m.Classes(summaryClass, stackClass, capturedClass)
	m.Unsupported("walk_stack", "print_last", "print_list", "clear_frames")
}

func endingOf(t *o.Thread, e *o.Exception) *o.List {
	if e == nil {
		return o.NewStrList([]string{noException})
	}
	return o.NewStrList((&report{thread: t}).ending(e))
}

const noException = "NoneType: None\n"

func piecesOf(t *o.Thread, e *o.Exception, limit, isChained o.Value) []string {
	if e == nil {
		return []string{noException}
	}
	return (&report{thread: t, limit: limitOf(t, limit), isChained: t.Truth(isChained)}).whole(e)
}

func limitOf(t *o.Thread, v o.Value) int {
	if o.IsNone(v) {
		return unlimited
	}
	return t.ClampedIndex(v)
}

// exceptionArgument reads (exception) or (type, exception).
func exceptionArgument(a []o.Value) *o.Exception {
	given := a[0]
	if a[1] != nil {
		given = a[1]
	}
	e, ok := given.(*o.Exception)
	if !ok && !o.IsNone(given) {
		panic(o.TypeError.Errorf("Exception expected for value, %s found", o.TypeName(given)))
	}
	return e
}

func tracebackArgument(v o.Value) *o.Traceback {
	traceback, ok := v.(*o.Traceback)
	if !ok && !o.IsNone(v) {
		panic(o.AttributeError.Errorf("'%s' object has no attribute 'tb_frame'", o.TypeName(v)))
	}
	return traceback
}

func stackOf(t *o.Thread, a []o.Value) []entry {
	if !o.IsNone(a[0]) {
		panic(o.Unsupported("the stack of a given frame"))
	}
	return entriesOf(t.Stack(), -limitOf(t, a[1]))
}

var summaryClass = o.NewClass("traceback.FrameSummary").Final()

func (*entry) Type() *o.Type { return summaryClass.AsType() }

func summaries(entries []entry) o.Value {
	items := make([]o.Value, len(entries))
	for i := range entries {
		items[i] = &entries[i]
	}
	return o.NewInstance(stackClass, o.NewList(items))
}

func (e *entry) fields() *o.Tuple {
	return o.NewTuple(o.NewStr(e.filename), o.Int(e.line), o.NewStr(e.function), o.NewStr(e.text))
}

func defineSummary(c *o.Class) {
	for i, name := range []string{"filename", "lineno", "name", "line"} {
		o.Getter(c, name, func(_ *o.Thread, e *entry) o.Value { return e.fields().Items[i] })
	}
	o.Method(c, "__getitem__(index, /)", func(t *o.Thread, e *entry, a []o.Value) o.Value { return t.GetItem(e.fields(), a[0]) })
	o.Method(c, "__len__()", func(_ *o.Thread, e *entry, _ []o.Value) o.Value { return o.Int(len(e.fields().Items)) })
	o.Method(c, "__repr__()", func(_ *o.Thread, e *entry, _ []o.Value) o.Value {
		return o.NewStr(fmt.Sprintf("<FrameSummary file %s, line %d in %s>", e.filename, e.line, e.function))
	})
}
