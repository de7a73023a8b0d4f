// Package re is Python's re module. A pattern is parsed to a tree, compiled to a program, and run by a
// backtracking machine on the text's own bytes.
package re

import (
	"fmt"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var errorClass = o.NewClass("re.PatternError", o.ExceptionClass)

func init() {
	o.RegisterModule("re", load)
	errorClass.Define(func(c *o.Class) { o.Method(c, "def __init__(msg, pattern=None, pos=None)", initError) })
}

// The cache of patterns starts over when it reaches either bound.
const (
	mostCachedPatterns = 512
	mostCachedBytes    = 64 << 10
)

type cacheKey struct {
	source  string
	flags   int
	isBytes bool
}

// state is one interpreter's.
type state struct {
	patterns    map[cacheKey]*pattern
	cachedBytes int
	machine     machine
}

func compile(t *o.Thread, source, flags o.Value) *pattern {
	return o.State[state](t).compile(t, source, flags)
}

func (s *state) compile(t *o.Thread, source, flags o.Value) *pattern {
	if p, ok := source.(*pattern); ok {
		if t.Truth(flags) {
			panic(o.ValueError.Errorf("cannot process flags argument with a compiled pattern"))
		}
		return p
	}
	x, ok := textOf(source)
	if _, isMutable := o.As[*o.ByteArray](source); !ok || isMutable {
		t.Hash(source)
		panic(o.TypeError.Errorf("first argument must be string or compiled pattern"))
	}
	if o.AsInt(flags) == nil {
		flags = t.Binary(o.And, flags, o.Int(-1))
	}
	key := cacheKey{x.content, t.Index(flags), x.isBytes()}
	if p := s.patterns[key]; p != nil && o.ClassOf(p.source) == o.ClassOf(source) {
		return p
	}
	p := newPattern(t, source, parse(newSource(t, source, x.content, x.isBytes()), key.flags), x.isBytes())
	if p.flags&flagDebug != 0 {
		panic(o.Unsupported("re.DEBUG"))
	}
	if s.patterns == nil || len(s.patterns) >= mostCachedPatterns || s.cachedBytes > mostCachedBytes+len(x.content) {
		s.patterns, s.cachedBytes = map[cacheKey]*pattern{}, 0
	}
	s.patterns[key], s.cachedBytes = p, s.cachedBytes+len(x.content)
	return p
}

func load(t *o.Thread, m *o.Module) {
	s := o.State[state](t)
	m.Classes(patternClass, matchClass, errorClass, scannerClass)
	m.Set("error", errorClass)
	addFlags(t, m)
	// CPython's pickles call _compile.
	for _, name := range []string{"compile", "_compile"} {
		m.Func("def "+name+"(pattern, flags=0)", func(t *o.Thread, a []o.Value) o.Value { return s.compile(t, a[0], a[1]) })
	}
	for _, op := range operations() {
		m.Func("def "+op.name+"(pattern, string, flags=0)", func(t *o.Thread, a []o.Value) o.Value {
			return op.run(t, s.compile(t, a[0], a[2]).cursor(t, a[1], nil, nil))
		})
	}
	addCounted(m, "split", "pattern, string", "maxsplit", func(t *o.Thread, a []o.Value, maxSplit, flags o.Value) o.Value {
		pattern, subject := a[0], a[1]
		return s.compile(t, pattern, flags).split(t, subject, maxSplit)
	})
	for _, name := range []string{"sub", "subn"} {
		addCounted(m, name, "pattern, repl, string", "count", func(t *o.Thread, a []o.Value, count, flags o.Value) o.Value {
			pattern, repl, subject := a[0], a[1], a[2]
			return s.compile(t, pattern, flags).substitute(t, name, repl, subject, count)
		}).WithShortcut(func(t *o.Thread, pattern, repl, subject o.Value) o.Value {
			if _, isText := repl.(*o.Str); !isText {
				return nil
			}
			return s.compile(t, pattern, o.Int(0)).substitute(t, name, repl, subject, o.Int(0))
		})
	}
	m.Func("def escape(pattern)", func(t *o.Thread, a []o.Value) o.Value {
		x := textArgument(a[0])
		return x.like(Escape(t, x.content))
	})
	m.Func("def purge()", func(*o.Thread, []o.Value) o.Value {
		s.patterns = nil
		return o.None
	})
}

func textArgument(v o.Value) text {
	x, ok := textOf(v)
	if !ok {
		panic(o.TypeError.Errorf("decoding to str: need a bytes-like object, %s found", o.TypeName(v)))
	}
	return x
}

// Escape is re.escape.
func Escape(t *o.Thread, content string) string {
	result := t.NewBuilder()
	for {
		special := strings.IndexAny(content, "()[]{}?*+-|^$\\.&~# \t\n\r\v\f")
		if t.Tick(); special < 0 {
			result.Add(content)
			return result.String()
		}
		result.Add(content[:special])
		result.AddByte('\\')
		result.AddByte(content[special])
		content = content[special+1:]
	}
}

func newError(t *o.Thread, message string, source, position o.Value) *o.Exception {
	e := errorClass.New()
	initError(t, e, []o.Value{o.NewStr(message), source, position})
	return e
}

func initError(t *o.Thread, e *o.Exception, a []o.Value) o.Value {
	message, line, column := a[0], o.None, o.None
	if x, ok := textOf(a[1]); ok && !o.IsNone(a[2]) {
		position := t.Index(a[2])
		before := x.content[:x.offset(position)]
		line = o.Int(strings.Count(before, "\n") + 1)
		column = o.Int(position + 1 - t.Len(x.like(before[:strings.LastIndexByte(before, '\n')+1])))
		located := fmt.Sprintf("%s at position %d", t.Str(message), position)
		if strings.Contains(x.content, "\n") {
			located += fmt.Sprintf(" (line %d, column %d)", line, column)
		}
		message = o.NewStr(located)
	}
	e.Args = o.NewTuple(message)
	values := []o.Value{a[0], a[1], a[2], line, column}
	for i, name := range []string{"msg", "pattern", "pos", "lineno", "colno"} {
		t.SetAttr(e, name, values[i])
	}
	return o.None
}
