// Package difflib is Python's difflib module.
package difflib

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
)

var generatorClass = o.NewIteratorClass("generator")

func init() { o.RegisterModule("difflib", load) }

func load(t *o.Thread, m *o.Module) {
	m.Classes(matcherClass, differClass, htmlClass)
	m.Set("Match", matchClass(t))
	m.Func("def get_close_matches(word, possibilities, n=3, cutoff=0.6)", closeMatches)
	m.Func("def IS_LINE_JUNK(line)", func(_ *o.Thread, a []o.Value) o.Value {
		rest := strings.TrimFunc(o.Text(a[0], "line"), chars.IsSpace)
		return o.Bool(rest == "" || rest == "#")
	})
	isCharacterJunk := m.Func("def IS_CHARACTER_JUNK(ch, ws=?)", func(t *o.Thread, a []o.Value) o.Value {
		if a[1] == nil {
			a[1] = o.NewStr(" \t")
		}
		return o.Bool(t.Contains(a[1], a[0]))
	})
	m.Func("def ndiff(a, b, linejunk=None, charjunk=?)", func(t *o.Thread, a []o.Value) o.Value {
		first, second, lineJunk, charJunk := a[0], a[1], a[2], a[3]
		if charJunk == nil {
			charJunk = isCharacterJunk
		}
		return compareLines(t, first, second, lineJunk, charJunk)
	})
	m.Func("def restore(delta, which)", restore)
	const options = "a, b, fromfile=?, tofile=?, fromfiledate=?, tofiledate=?, n=3, lineterm=?)"
	m.Func("def unified_diff("+options, func(t *o.Thread, a []o.Value) o.Value { return writePatch(t, a, "--- ", "+++ ", (*patch).unified) })
	m.Func("def context_diff("+options, func(t *o.Thread, a []o.Value) o.Value { return writePatch(t, a, "*** ", "--- ", (*patch).context) })
	m.Func("def diff_bytes(dfunc, "+options, diffBytes)
}

// lazily returns an iterator whose items are all made at the first request.
func lazily(t *o.Thread, fill func(out *o.List)) o.Value {
	var items o.Iterator
	return o.NewIterator(generatorClass, func() o.Value {
		if items == nil {
			out := o.NewList(nil)
			items = o.EmptyTuple.Iter()
			fill(out)
			items = out.Iter()
		}
		return items.Next(t)
	})
}

func closeMatches(t *o.Thread, a []o.Value) o.Value {
	givenWord, possibilities, count, givenCutoff := a[0], a[1], a[2], a[3]
	if !t.Test(o.Gt, count, o.Int(0)) {
		panic(o.ValueError.Errorf("n must be > 0: %s", t.Repr(count)))
	} else if !t.Test(o.Le, o.Float(0), givenCutoff) || !t.Test(o.Le, givenCutoff, o.Float(1)) {
		panic(o.ValueError.Errorf("cutoff must be in [0.0, 1.0]: %s", t.Repr(givenCutoff)))
	}
	word, cutoff, scored := newIndex(t, givenWord, o.None, true), t.Real(givenCutoff), o.NewList(nil)
	for candidate := range t.Each(possibilities) {
		if ratio := word.ratioIfAtLeast(t, candidate, cutoff); ratio >= cutoff {
			scored.Append(t, o.NewTuple(o.Float(ratio), candidate))
		}
	}
	t.Invoke(t.GetAttr(scored, "sort"), nil, []o.Value{o.True}, []string{"reverse"})
	best := scored.Items[:min(max(t.ClampedIndex(count), 0), len(scored.Items))]
	return listOf(t, best, func(t *o.Thread, pair o.Value) o.Value { return t.GetItem(pair, o.Int(1)) })
}

// ratioIfAtLeast returns -1 where a cheap bound shows that the ratio is below least.
func (x *index) ratioIfAtLeast(t *o.Thread, sequence o.Value, least float64) float64 {
	if lengthRatio(t.Len(sequence), len(x.b)) >= least {
		if c := x.against(t, sequence); c.quickRatio() >= least {
			return c.ratio()
		}
	}
	return -1
}

func restore(t *o.Thread, a []o.Value) o.Value {
	delta, which := a[0], a[1]
	return lazily(t, func(out *o.List) {
		side := t.ClampedIndex(t.Call(o.IntClass, which))
		if side != 1 && side != 2 {
			panic(o.ValueError.Errorf("unknown delta choice (must be 1 or 2): %s", t.Repr(which)))
		}
		for line := range t.Each(delta) {
			if text := o.Text(line, "each line"); strings.HasPrefix(text, "  ") || strings.HasPrefix(text, [...]string{"- ", "+ "}[side-1]) {
				out.Append(t, o.NewStr(text[2:]))
			}
		}
	})
}

// diffBytes passes bytes through a function on strs as Latin-1, which keeps every byte apart.
func diffBytes(t *o.Thread, lent []o.Value) o.Value {
	a, latin := o.NewTuple(lent...).Items, o.NewStr("latin-1")
	decode := func(t *o.Thread, v o.Value) o.Value {
		if _, ok := o.AsBytes(v); !ok {
			panic(o.TypeError.Errorf("all arguments must be bytes, not %s (%s)", o.TypeName(v), t.Repr(v)))
		}
		return t.CallMethod(v, "decode", latin)
	}
	return lazily(t, func(out *o.List) {
		args := []o.Value{nil, nil, o.EmptyStr, o.EmptyStr, o.EmptyStr, o.EmptyStr, a[7], o.NewStr("\n")}
		for i, given := range a[1:] {
			if i < 2 {
				args[i] = listOf(t, t.Collect(given), decode)
			} else if i != 6 && given != nil {
				args[i] = decode(t, given)
			}
		}
		for line := range t.Each(t.Call(a[0], args...)) {
			out.Append(t, t.CallMethod(line, "encode", latin))
		}
	})
}
