package text

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// window is the part of self between the optional start and end of a search. ok is false if they
// cross, where not even "" is found.
func window(t *o.Thread, self, from, to o.Value) (text string, start int, ok bool) {
	if o.IsNone(from) && o.IsNone(to) {
		return content(self), 0, true
	}
	b := (&o.Slice{Start: from, Stop: to, Step: o.None}).Unpack(t)
	size := length(self)
	isPastEnd := b.Start > size
	if b = b.Adjust(size); isPastEnd || b.Start > b.Stop {
		return "", 0, false
	}
	if s, isStr := o.As[*o.Str](self); isStr {
		return s.String()[s.Offset(b.Start):s.Offset(b.Stop)], b.Start, true
	}
	return content(self)[b.Start:b.Stop], b.Start, true
}

// needle reads what to search for, which in bytes may be one byte's value.
func (k kind) needle(t *o.Thread, v o.Value, method string) string {
	if text, ok := k.operand(v); ok {
		return text
	}
	if k == strKind {
		return o.Text(v, method+"() argument 1")
	}
	if !o.HasIndex(v) {
		panic(o.TypeError.Errorf("argument should be integer or bytes-like object, not '%s'", o.TypeName(v)))
	}
	return string([]byte{byteValue(t, v)})
}

// indexIn turns an offset in a window, which starts at an index, into an index. A search of the whole
// counts its shorter side, which it has read already, so that one search builds no index.
func indexIn(s *o.Str, text string, start, offset int) int {
	const longestCounted = 256
	switch {
	case offset <= longestCounted:
		return start + o.CountCharacters(text[:offset])
	case len(text) == len(s.String()) && !s.IsASCII():
		if offset < len(text)/2 {
			return o.CountCharacters(text[:offset])
		}
		return s.Len() - o.CountCharacters(text[offset:])
	}
	return s.Index(s.Offset(start) + offset)
}

func (k kind) defineFind(c *o.Class, name string, locate func(text, part string) int, isRequired bool) {
	o.Method(c, name+"(sub, start=None, end=None, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		part := k.needle(t, a[0], name)
		if text, start, ok := window(t, self, a[1], a[2]); ok {
			if found := locate(text, part); found >= 0 {
				if s, isStr := o.As[*o.Str](self); isStr {
					return t.Int(int64(indexIn(s, text, start, found)))
				}
				return t.Int(int64(start + found))
			}
		}
		switch {
		case !isRequired:
			return t.Int(-1)
		case k == strKind:
			panic(o.ValueError.Errorf("substring not found"))
		}
		panic(o.ValueError.Errorf("subsection not found"))
	})
}

func (k kind) occurrences(text, part string) int {
	if part == "" {
		return k.count(text) + 1
	}
	return countParts(text, part)
}

// occurrencesUpTo reads no further than a limit needs, unless that is negative.
func (k kind) occurrencesUpTo(t *o.Thread, text, part string, limit int) (count int) {
	if limit < 0 {
		return k.occurrences(text, part)
	}
	if part == "" && limit > 0 {
		return min(k.occurrences(text, part), limit)
	}
	for ; count < limit; count++ {
		t.Tick()
		found := index(text, part)
		if found < 0 {
			break
		}
		text = text[found+len(part):]
	}
	return count
}

func (k kind) defineAffixTest(c *o.Class, name, parameter string, has func(text, affix string) bool) {
	o.Method(c, name+"("+parameter+", start=None, end=None, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		text, _, isOpen := window(t, self, a[1], a[2])
		if affix, ok := k.operand(a[0]); ok {
			return o.Bool(isOpen && has(text, affix))
		}
		choices, ok := o.As[*o.Tuple](a[0])
		if !ok {
			wanted := [...]string{"str", "bytes", "bytes"}[k]
			panic(o.TypeError.Errorf("%s first arg must be %s or a tuple of %s, not %s", name, wanted, wanted, o.TypeName(a[0])))
		}
		for _, choice := range choices.Items {
			t.Tick()
			affix, ok := k.operand(choice)
			if !ok && k == strKind {
				panic(o.TypeError.Errorf("tuple for %s must only contain str, not %s", name, o.TypeName(choice)))
			} else if !ok {
				affix = o.BytesLike(choice)
			}
			if isOpen && has(text, affix) {
				return o.True
			}
		}
		return o.False
	}).WithShortcut(func(_ *o.Thread, self, affix, start o.Value) o.Value {
		s, isStr := self.(*o.Str)
		if part, ok := affix.(*o.Str); ok && isStr && start == nil && k == strKind {
			return o.Bool(has(s.String(), part.String()))
		}
		return nil
	})
}

func (k kind) replace(t *o.Thread, text string, a []o.Value) string {
	old, replacement := k.argument(a[0], "replace() argument 1"), k.argument(a[1], "replace() argument 2")
	limit := t.Index(a[2])
	count := k.occurrencesUpTo(t, text, old, limit)
	if count == 0 {
		return text
	}
	if limit < 0 && len(old) == 1 && len(replacement) == 1 && count > len(text)/16 {
		return replaceByte(text, old[0], replacement[0])
	}
	size := len(text) + count*(len(replacement)-len(old))
	t.Reserve(size, 1)
	out := make([]byte, 0, size)
	for i := range count {
		t.Tick()
		kept := 0
		if old != "" {
			kept = index(text, old)
		} else if i > 0 && text != "" {
			_, kept = k.first(text)
		}
		if kept < 0 {
			break
		}
		out = append(append(out, text[:kept]...), replacement...)
		text = text[kept+len(old):]
	}
	return o.TextOf(append(out, text...))
}

// replaceByte beats a search for each match, when there are many.
func replaceByte(text string, old, replacement byte) string {
	out := []byte(text)
	for i, c := range out {
		if c == old {
			out[i] = replacement
		}
	}
	return o.TextOf(out)
}

func (k kind) contains(t *o.Thread, self o.Value, a []o.Value) o.Value {
	part, ok := k.operand(a[0])
	switch {
	case ok:
	case k == strKind:
		panic(o.TypeError.Errorf("'in <string>' requires string as left operand, not %s", o.TypeName(a[0])))
	case o.HasIndex(a[0]):
		part = string([]byte{byteValue(t, a[0])})
	default:
		part = o.BytesLike(a[0])
	}
	return o.Bool(index(content(self), part) >= 0)
}

func (k kind) defineSearch(c *o.Class) {
	k.defineFind(c, "find", index, false)
	k.defineFind(c, "index", index, true)
	k.defineFind(c, "rfind", strings.LastIndex, false)
	k.defineFind(c, "rindex", strings.LastIndex, true)
	k.defineAffixTest(c, "startswith", "prefix", strings.HasPrefix)
	k.defineAffixTest(c, "endswith", "suffix", strings.HasSuffix)
	o.Method(c, "__contains__(key, /)", k.contains)
	o.Method(c, "count(sub, start=None, end=None, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		part := k.needle(t, a[0], "count")
		text, _, ok := window(t, self, a[1], a[2])
		if !ok {
			return o.Int(0)
		}
		return t.Int(int64(k.occurrences(text, part)))
	})
	if k == strKind {
		k.transform(c, "replace(old, new, /, count=-1)", k.replace)
	} else {
		k.transform(c, "replace(old, new, count=-1, /)", k.replace)
	}
	k.transform(c, "removeprefix(prefix, /)", func(_ *o.Thread, text string, a []o.Value) string {
		return strings.TrimPrefix(text, k.argument(a[0], "removeprefix() argument"))
	})
	k.transform(c, "removesuffix(suffix, /)", func(_ *o.Thread, text string, a []o.Value) string {
		return strings.TrimSuffix(text, k.argument(a[0], "removesuffix() argument"))
	})
}
