// Package fnmatch is Python's fnmatch module, as it is on POSIX.
package fnmatch

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/re"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

func init() { o.RegisterModule("fnmatch", load) }

func load(_ *o.Thread, m *o.Module) {
	m.Func("def fnmatch(name, pat)", func(t *o.Thread, a []o.Value) o.Value {
		name := pathOf(t, a[0])
		return o.Bool(matcher(t, pathOf(t, a[1]))(name))
	})
	m.Func("def fnmatchcase(name, pat)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(matcher(t, a[1])(a[0])) })
	m.Func("def filter(names, pat)", func(t *o.Thread, a []o.Value) o.Value {
		matches, kept := matcher(t, pathOf(t, a[1])), o.NewList(nil)
		for name := range t.Each(a[0]) {
			if matches(name) {
				kept.Append(t, name)
			}
		}
		return kept
	})
	m.Func("def translate(pat)", func(t *o.Thread, a []o.Value) o.Value {
		t.Len(a[0])
		return o.NewStr(Compile(t, o.Text(a[0], "translate() argument")).regex(t))
	})
}

func pathOf(t *o.Thread, v o.Value) o.Value {
	if o.IsInstance(v, o.StrClass) || o.IsInstance(v, o.BytesClass) {
		return v
	}
	path := t.CallSpecial(v, "__fspath__")
	if path == nil {
		panic(o.TypeError.Errorf("expected str, bytes or os.PathLike object, not %s", o.TypeName(v)))
	}
	return path
}

// characters returns a str's text, or bytes read as Latin-1.
func characters(t *o.Thread, v o.Value) (text string, isBytes bool) {
	if str, ok := o.As[*o.Str](v); ok {
		return str.String(), false
	}
	content, ok := o.AsBytes(v)
	if !ok {
		panic(o.TypeError.Errorf("expected string or bytes-like object, got '%s'", o.TypeName(v)))
	}
	return t.Str(t.CallMethod(o.Bytes(content), "decode", o.NewStr("latin-1"))), true
}

func matcher(t *o.Thread, source o.Value) func(name o.Value) bool {
	t.Hash(source)
	t.Len(source)
	text, wantsBytes := characters(t, source)
	last := o.State[lastPattern](t)
	if last.text != text {
		*last = lastPattern{text, Compile(t, text)}
	}
	pattern := last.pattern
	return func(v o.Value) bool {
		name, isBytes := characters(t, v)
		if wantsBytes && !isBytes {
			panic(o.TypeError.Errorf("cannot use a bytes pattern on a string-like object"))
		} else if isBytes && !wantsBytes {
			panic(o.TypeError.Errorf("cannot use a string pattern on a bytes-like object"))
		}
		return pattern.Match(t, name)
	}
}

// lastPattern saves compiling in the usual loop over names.
type lastPattern struct {
	text    string
	pattern Pattern
}

// regex is the pattern as fnmatch.translate writes it.
func (p Pattern) regex(t *o.Thread) string {
	out := t.NewBuilder()
	out.Add("(?s:")
	lastStar, isOpen := -1, false
	for i, item := range p {
		if item.isStar {
			lastStar = i
		}
	}
	for i, item := range p {
		if !item.isStar {
			out.Add(item.regex(t))
			continue
		}
		if isOpen {
			out.Add(")")
		}
		// Taking the first place that fits, for good, keeps the match from backtracking.
		if isOpen = i < lastStar; isOpen {
			out.Add("(?>.*?")
		} else {
			out.Add(".*")
		}
	}
	out.Add(`)\Z`)
	return out.String()
}

// RegexOfName is the pattern as glob.translate writes one name of a path. wild is what a wildcard takes.
func (p Pattern) RegexOfName(t *o.Thread, wild string) string {
	out := t.NewBuilder()
	for _, item := range p {
		switch {
		case item.isStar:
			out.Add(wild + "*")
		case item.isNegated && !item.isBracketed:
			out.Add(wild)
		default:
			out.Add(item.regex(t))
		}
	}
	return out.String()
}

func (it item) regex(t *o.Thread) string {
	switch {
	case len(it.spans) == 0 && it.isNegated:
		return "."
	case len(it.spans) == 0:
		return "(?!)"
	case !it.isBracketed:
		return re.Escape(t, wtf8.String(it.spans[0].low))
	}
	var members []rune
	add := func(r rune) {
		if strings.ContainsRune(`\-&~|`, r) || len(members) == 0 && !it.isNegated && (r == '^' || r == '[') {
			members = append(members, '\\')
		}
		members = append(members, r)
	}
	for _, s := range it.spans {
		if add(s.low); s.isRange {
			members = append(members, '-')
			add(s.high)
		}
	}
	if it.isNegated {
		members = slices.Insert(members, 0, '^')
	}
	return "[" + wtf8.String(members...) + "]"
}
