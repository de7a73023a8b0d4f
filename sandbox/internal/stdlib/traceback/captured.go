package traceback

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/sys"
)

var (
	capturedClass  = o.NewClass("traceback.TracebackException").Final()
	stackClass     = o.NewClass("traceback.StackSummary", o.ListClass)
	generatorClass = o.NewIteratorClass("generator")
)

func init() {
	capturedClass.Define(defineCaptured)
	stackClass.Define(defineStack)
}

func generate(t *o.Thread, items *o.List) o.Value {
	iterator := items.Iter()
	return o.NewIterator(generatorClass, func() o.Value { return iterator.Next(t) })
}

func walkTraceback(t *o.Thread, a []o.Value) o.Value {
	steps := o.NewList(nil)
	for tb := tracebackArgument(a[0]); tb != nil; tb = tb.Next {
		steps.Append(t, o.NewTuple(t.GetAttr(tb, "tb_frame"), o.Int(tb.Span().Line)))
	}
	return generate(t, steps)
}

// entriesIn reads FrameSummary objects, or tuples like them.
func entriesIn(t *o.Thread, items o.Value) (entries []entry) {
	for item := range t.Each(items) {
		parts := t.Unpack(o.TupleOf(t.Collect(item)), 4)
		e := entry{filename: t.Str(parts[0]), function: t.Str(parts[2]), line: t.Index(parts[1])}
		if !o.IsNone(parts[3]) {
			e.text = strings.TrimSpace(t.Str(parts[3]))
		}
		entries = append(entries, e)
	}
	return entries
}

func refuseLocals(t *o.Thread, isWanted o.Value) {
	if t.Truth(isWanted) {
		panic(o.Unsupported("capture_locals"))
	}
}

func defineStack(c *o.Class) {
	o.Method(c, "def format()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		if t.LookupAttr(self, "format_frame_summary") != nil {
			panic(o.Unsupported("overriding format_frame_summary"))
		}
		return o.NewStrList(formatEntries(entriesIn(t, self)))
	})
	o.ClassMethod(c, "def from_list(a_list)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return summaries(entriesIn(t, a[0])) })
	o.ClassMethod(c, "def extract(frame_gen, *, limit=None, lookup_lines=True, capture_locals=False)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		refuseLocals(t, a[3])
		var entries []entry
		for step := range t.Each(a[0]) {
			pair := t.Unpack(step, 2)
			frame, ok := pair[0].(*o.FrameObject)
			if !ok {
				panic(o.AttributeError.Errorf("'%s' object has no attribute 'f_code'", o.TypeName(pair[0])))
			}
			entries = append(entries, entryAt(frame.Code, t.Index(pair[1])))
		}
		return t.Call(class, summaries(limited(entries, limitOf(t, a[1]))))
	})
}

// captured is a TracebackException.
type captured struct {
	// exception is a copy of original, which may be raised again. Both are nil for None.
	exception, original *o.Exception
	stack               o.Value
	limit               int
	// outer led here, and related keeps the ones that this leads to.
	outer   *captured
	related map[*o.Exception]*captured
}

func (*captured) Type() *o.Type { return capturedClass.AsType() }

func capture(e *o.Exception, tb *o.Traceback, limit int) *captured {
	c := &captured{original: e, stack: summaries(entriesOf(tb, limit)), limit: limit, related: map[*o.Exception]*captured{}}
	if e != nil {
		copied := *e
		c.exception = &copied
	}
	return c
}

// relative returns None for an exception that would close a cycle.
func (c *captured) relative(t *o.Thread, e *o.Exception) o.Value {
	for outer := c; outer != nil; outer = outer.outer {
		if t.Tick(); e == nil || e == outer.original {
			return o.None
		}
	}
	if c.related[e] == nil {
		c.related[e] = capture(e, e.Traceback, c.limit)
		c.related[e].outer = c
	}
	return c.related[e]
}

func (c *captured) pieces(t *o.Thread, isChained o.Value) []string {
	if c.exception == nil {
		return []string{noException}
	}
	r := report{thread: t, limit: c.limit, isChained: t.Truth(isChained), seen: []*o.Exception{c.original}, stacks: map[*o.Exception][]entry{}}
	r.stacks[c.exception] = entriesIn(t, c.stack)
	for pending := []*captured{c}; len(pending) > 0; pending = pending[1:] {
		for e, relative := range pending[0].related {
			r.stacks[e], pending = entriesIn(t, relative.stack), append(pending, relative)
		}
	}
	return r.whole(c.exception)
}

func defineCaptured(c *o.Class) {
	const options = "*, limit=None, lookup_lines=True, capture_locals=False, compact=False)"
	o.Constructor(c, "def TracebackException(exc_type, exc_value, exc_traceback, "+options, func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		refuseLocals(t, a[5])
		return capture(exceptionArgument(a), tracebackArgument(a[2]), limitOf(t, a[3]))
	})
	o.ClassMethod(c, "def from_exception(exc, "+options, func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		refuseLocals(t, a[3])
		tb := tracebackArgument(t.GetAttr(a[0], "__traceback__"))
		return capture(exceptionArgument([]o.Value{a[0], nil}), tb, limitOf(t, a[1]))
	})
	o.Property(c, "stack", func(_ *o.Thread, self *captured) o.Value { return self.stack },
		func(_ *o.Thread, self *captured, stack o.Value) { self.stack = o.OrNone(stack) })
	o.Method(c, "def format(*, chain=True)", func(t *o.Thread, self *captured, a []o.Value) o.Value {
		return generate(t, o.NewStrList(self.pieces(t, a[0])))
	})
	o.Method(c, "def print(*, file=None, chain=True)", func(t *o.Thread, self *captured, a []o.Value) o.Value {
		sys.WriteError(t, a[0], strings.Join(self.pieces(t, a[1]), ""))
		return o.None
	})
	o.Method(c, "def format_exception_only()", func(t *o.Thread, self *captured, _ []o.Value) o.Value {
		return generate(t, endingOf(t, self.exception))
	})
	o.Method(c, "def __str__()", func(t *o.Thread, self *captured, _ []o.Value) o.Value {
		return t.StrValue(o.ExceptionOrNone(self.exception))
	})
	defineDetails(c)
}

func defineDetails(c *o.Class) {
	detail := func(name string, get func(t *o.Thread, self *captured, e *o.Exception) o.Value) {
		o.Getter(c, name, func(t *o.Thread, self *captured) o.Value {
			if self.exception == nil {
				return o.None
			}
			return get(t, self, self.exception)
		})
	}
	detail("exc_type", func(_ *o.Thread, _ *captured, e *o.Exception) o.Value { return o.ClassOf(e) })
	detail("exc_type_str", func(_ *o.Thread, _ *captured, e *o.Exception) o.Value { return o.NewStr(className(e)) })
	detail("__cause__", func(t *o.Thread, self *captured, e *o.Exception) o.Value { return self.relative(t, e.Cause) })
	detail("__context__", func(t *o.Thread, self *captured, e *o.Exception) o.Value {
		if e.Context == e.Cause {
			return o.None
		}
		return self.relative(t, e.Context)
	})
	detail("__suppress_context__", func(_ *o.Thread, _ *captured, e *o.Exception) o.Value { return o.Bool(e.SuppressContext) })
	detail("__notes__", func(t *o.Thread, _ *captured, e *o.Exception) o.Value { return o.OrNone(t.LookupAttr(e, "__notes__")) })
	detail("exceptions", func(t *o.Thread, self *captured, e *o.Exception) o.Value {
		if e.Members() == nil {
			return o.None
		}
		members := o.NewList(nil)
		for _, member := range e.Members() {
			members.Append(t, self.relative(t, member))
		}
		return members
	})
}
