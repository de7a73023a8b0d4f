package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// pieceSize is the memory of one piece in a list: its slot and its header.
const pieceSize = o.ValueSize + 32

// Bit n is set if the byte n is white space.
const (
	bytesSpaces uint64 = 1<<' ' | 0x1f<<'\t'
	strSpaces          = bytesSpaces | 0xf<<0x1c
)

func (k kind) isSpace(r rune) bool {
	if k != strKind {
		return bytesSpaces>>uint32(r)&1 == 1
	}
	return strSpaces>>uint32(r)&1 == 1 || r >= utf8.RuneSelf && chars.IsSpace(r)
}

// span returns the length of the white space, or of the word, that text starts with.
func (k kind) span(text string, isSpace bool) int {
	for i := 0; i < len(text); {
		if c := text[i]; c == ' ' || !mayStartSpace[c] {
			if (c == ' ') != isSpace {
				return i
			}
			i++
			continue
		}
		r, size := k.first(text[i:])
		if k.isSpace(r) != isSpace {
			return i
		}
		i += size
	}
	return len(text)
}

// spanBack returns where the white space, or the word, that text ends with starts.
func (k kind) spanBack(text string, isSpace bool) int {
	for at := len(text) - 1; at >= 0; at-- {
		if c := text[at]; isSpace && c > ' ' && c < utf8.RuneSelf {
			return at + 1
		}
		if !mayStartSpace[text[at]] && (!isSpace || k == strKind && !utf8.RuneStart(text[at])) {
			continue
		}
		if r, size := k.first(text[at:]); k.isSpace(r) != isSpace {
			return at + size
		}
	}
	return 0
}

// pieces gathers a list of strs or bytes within the limits.
type pieces struct {
	kind  kind
	items []o.Value
	// wholeSize is the size of the text that is being cut up.
	wholeSize int
}

func (p *pieces) add(t *o.Thread, text string) {
	if len(p.items) == cap(p.items) {
		t.Reserve(len(p.items), pieceSize)
		p.items = o.CloneWithRoom(p.items, max(8, min(len(p.items), 1<<15), len(p.items)/4))
	}
	t.Tick()
	if p.kind == strKind && len(text) < o.ShortestShared {
		p.items = append(p.items, o.CopyStr(o.BytesOf(text, 0)))
	} else {
		p.items = append(p.items, p.kind.part(text, p.wholeSize))
	}
}

func (k kind) splitWords(t *o.Thread, text string, limit int) []o.Value {
	found := pieces{kind: k, wholeSize: len(text)}
	for text = text[k.span(text, true):]; text != ""; limit-- {
		end := len(text)
		if limit != 0 {
			end = k.span(text, false)
		}
		found.add(t, text[:end])
		text = text[end+k.span(text[end:], true):]
	}
	return found.items
}

func (k kind) splitWordsBack(t *o.Thread, text string, limit int) []o.Value {
	found := pieces{kind: k, wholeSize: len(text)}
	for text = text[:k.spanBack(text, true)]; text != ""; limit-- {
		start := 0
		if limit != 0 {
			start = k.spanBack(text, false)
		}
		found.add(t, text[start:])
		text = text[:k.spanBack(text[:start], true)]
	}
	slices.Reverse(found.items)
	return found.items
}

func (k kind) separator(v o.Value, wanted string) string {
	separator, ok := k.operand(v)
	if !ok && k == strKind {
		panic(o.TypeError.Errorf("must be %s, not %s", wanted, o.TypeName(v)))
	} else if !ok {
		separator = o.BytesLike(v)
	}
	if separator == "" {
		panic(o.ValueError.Errorf("empty separator"))
	}
	return separator
}

func (k kind) splitAt(t *o.Thread, text, separator string, limit int, isBackward bool) []o.Value {
	// A small limit says enough about the size, without a pass over the whole text.
	if limit < 0 || limit > 8 {
		if count := countParts(text, separator); limit < 0 || count < limit {
			limit = count
		}
	}
	t.Reserve(limit+1, pieceSize)
	found := pieces{kind: k, wholeSize: len(text), items: make([]o.Value, 0, limit+1)}
	for range limit {
		var piece string
		if isBackward {
			at := strings.LastIndex(text, separator)
			if at < 0 {
				break
			}
			text, piece = text[:at], text[at+len(separator):]
		} else {
			at := index(text, separator)
			if at < 0 {
				break
			}
			piece, text = text[:at], text[at+len(separator):]
		}
		found.add(t, piece)
	}
	if found.add(t, text); isBackward {
		slices.Reverse(found.items)
	}
	return found.items
}

func (k kind) defineSplitter(c *o.Class, name string, isBackward bool) {
	o.Method(c, name+"split(sep=None, maxsplit=-1)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		limit := max(t.Index(a[1]), -1)
		switch text := content(self); {
		case !o.IsNone(a[0]):
			return o.NewList(k.splitAt(t, text, k.separator(a[0], "str or None"), limit, isBackward))
		case isBackward:
			return o.NewList(k.splitWordsBack(t, text, limit))
		default:
			return o.NewList(k.splitWords(t, text, limit))
		}
	})
	o.Method(c, name+"partition(sep, /)", func(_ *o.Thread, self o.Value, a []o.Value) o.Value {
		text, separator := content(self), k.separator(a[0], "str")
		var at int
		if isBackward {
			at = strings.LastIndex(text, separator)
		} else {
			at = index(text, separator)
		}
		if at < 0 {
			if at, separator = len(text), ""; isBackward {
				at = 0
			}
		}
		return o.NewTuple(k.part(text[:at], len(text)), k.new(separator), k.part(text[at+len(separator):], len(text)))
	})
}

// A table spares these loops the branches that a mix of ASCII and other bytes would keep mispredicting.
var (
	mayEndLine    = [256]bool{'\n': true, '\v': true, '\f': true, '\r': true, 0x1c: true, 0x1d: true, 0x1e: true, 0xc2: true, 0xe2: true}
	mayStartSpace = [256]bool{
		'\t': true, '\n': true, '\v': true, '\f': true, '\r': true, 0x1c: true, 0x1d: true, 0x1e: true, 0x1f: true, ' ': true,
		0xc2: true, 0xe1: true, 0xe2: true, 0xe3: true,
	}
)

// lineEnd returns where the first line of text ends, and where the next starts.
func (k kind) lineEnd(text string) (end, next int) {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case !mayEndLine[c]:
		case c == '\r' && strings.HasPrefix(text[i:], "\r\n"):
			return i, i + 2
		case c == '\n' || c == '\r':
			return i, i + 1
		case k != strKind:
		case c == '\v' || c == '\f' || c >= 0x1c && c <= 0x1e:
			return i, i + 1
		case c == 0xc2 || c == 0xe2:
			if r, size := wtf8.Decode(text[i:]); r == 0x85 || r == 0x2028 || r == 0x2029 {
				return i, i + size
			}
		}
	}
	return len(text), len(text)
}

func (k kind) splitLines(t *o.Thread, text string, isKeepingEnds bool) []o.Value {
	found := pieces{kind: k, wholeSize: len(text)}
	for text != "" {
		end, next := k.lineEnd(text)
		if isKeepingEnds {
			end = next
		}
		found.add(t, text[:end])
		text = text[next:]
	}
	return found.items
}

// SplitLines is str.splitlines.
func SplitLines(t *o.Thread, text string, isKeepingEnds bool) []o.Value {
	return strKind.splitLines(t, text, isKeepingEnds)
}

// Words is str.split with no arguments.
func Words(t *o.Thread, text string) []o.Value { return strKind.splitWords(t, text, -1) }

func (k kind) defineStrip(c *o.Class, name string, isLeft, isRight bool) {
	trimSpace := func(text string) string {
		if isLeft {
			text = text[k.span(text, true):]
		}
		if isRight {
			text = text[:k.spanBack(text, true)]
		}
		return text
	}
	k.transform(c, name+"(chars=None, /)", func(t *o.Thread, text string, a []o.Value) string {
		if o.IsNone(a[0]) {
			return trimSpace(text)
		}
		set, ok := k.operand(a[0])
		if !ok && k == strKind {
			panic(o.TypeError.Errorf("%s arg must be None or str", name))
		} else if !ok {
			set = o.BytesLike(a[0])
		}
		for isLeft && text != "" {
			_, size := k.first(text)
			if t.Tick(); !strings.Contains(set, text[:size]) {
				break
			}
			text = text[size:]
		}
		for isRight && text != "" {
			_, size := k.last(text)
			if t.Tick(); !strings.Contains(set, text[len(text)-size:]) {
				break
			}
			text = text[:len(text)-size]
		}
		return text
	}).WithShortcut(func(_ *o.Thread, self, set, _ o.Value) o.Value {
		s, ok := self.(*o.Str)
		if !ok || set != nil || k != strKind {
			return nil
		}
		text := trimSpace(s.String())
		if len(text) == len(s.String()) {
			return s
		}
		return o.PartStr(text, len(s.String()))
	})
}

func (k kind) join(t *o.Thread, self o.Value, a []o.Value) o.Value {
	if _, isNative := a[0].(o.Iterable); !isNative && !o.IsIterable(a[0]) {
		panic(o.TypeError.Errorf("can only join an iterable"))
	}
	items := t.Items(a[0])
	if len(items) == 0 {
		return k.new("")
	}
	separator := content(self)
	size := len(separator) * (len(items) - 1)
	for i, item := range items {
		if s, isStr := item.(*o.Str); isStr && k == strKind {
			size += len(s.String())
			continue
		}
		// Unlike bytes, a bytearray reads its operands without a copy.
		text, ok := [...]kind{strKind, byteArrayKind, byteArrayKind}[k].operand(item)
		if !ok {
			wanted := "a bytes-like object"
			if k == strKind {
				wanted = "str instance"
			}
			panic(o.TypeError.Errorf("sequence item %d: expected %s, %s found", i, wanted, o.TypeName(item)))
		}
		size += len(text)
	}
	if _, isBytes := items[0].(o.Bytes); len(items) == 1 && (k == strKind || k == bytesKind && isBytes) {
		return o.Unwrap(items[0])
	}
	t.Reserve(size, 1)
	out := make([]byte, 0, size)
	for i, item := range items {
		if i > 0 {
			out = appendShort(out, separator)
		}
		if s, isStr := item.(*o.Str); isStr {
			out = appendShort(out, s.String())
		} else {
			out = append(out, content(item)...)
		}
	}
	if k == strKind {
		return o.OwnStr(o.TextOf(out))
	}
	return k.new(o.TextOf(out))
}

// appendShort spares a single character the call that a copy takes.
func appendShort(out []byte, text string) []byte {
	switch len(text) {
	case 0:
		return out
	case 1:
		return append(out, text[0])
	}
	return append(out, text...)
}

func (k kind) defineSplit(c *o.Class) {
	k.defineSplitter(c, "", false)
	k.defineSplitter(c, "r", true)
	k.defineStrip(c, "strip", true, true)
	k.defineStrip(c, "lstrip", true, false)
	k.defineStrip(c, "rstrip", false, true)
	o.Method(c, "join(iterable, /)", k.join)
	o.Method(c, "splitlines(keepends=False)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		isKeepingEnds := t.Truth(a[0])
		return o.NewList(k.splitLines(t, content(self), isKeepingEnds))
	})
}
