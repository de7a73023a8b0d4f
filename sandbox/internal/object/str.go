package object

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// StrClass is str.
var StrClass = NewClass("str").Sequence()

// Str is a str, held as UTF-8 with surrogates: see package wtf8. What it works out lazily is atomic, so interpreters may share one.
type Str struct {
	text string
	// hash is 0 until known. length is the count of characters plus 1, or 0 until known.
	hash, length atomic.Uint32
	extra        atomic.Pointer[strExtra]
}

// strExtra is what only long strings need.
type strExtra struct {
	// offsets holds the byte offset of every indexStride-th character, as far as they have been needed.
	offsets []int
	// spare counts the unused bytes after the text, which the next concatenation may take.
	spare int
}

func (*Str) Type() *Type { return StrClass.AsType() }

// latinStrs holds the strings of one character up to U+00FF.
var latinStrs = func() *[256]Str {
	table := new([256]Str)
	for r := range table {
		table[r].text = string(rune(r))
	}
	return table
}()

// EmptyStr is "".
var EmptyStr = &Str{}

// longestCopied bounds what NewStr copies. A longer text is no sliver of much, under a limit of hundreds of MiB.
const longestCopied = 64 << 10

// NewStr returns a str. text must be valid UTF-8, or have no fault but surrogates. A short one is copied,
// since it may be part of a long one that it would keep alive.
func NewStr(text string) *Str {
	if len(text) > longestCopied {
		return OwnStr(text)
	}
	return CopyStr(BytesOf(text, 0))
}

// longestPacked is the size up to which a str and its text take one allocation.
const longestPacked = 48

// CopyStr returns a str of a copy of data, which may therefore be on the stack.
func CopyStr(data []byte) *Str {
	switch size := len(data); {
	case size == 0:
		return EmptyStr
	case size == 1:
		return &latinStrs[data[0]]
	case size <= 16:
		block := new(struct {
			Str
			data [16]byte
		})
		block.text = TextOf(append(block.data[:0], data...))
		return &block.Str
	case size <= longestPacked:
		block := new(struct {
			Str
			data [longestPacked]byte
		})
		block.text = TextOf(append(block.data[:0], data...))
		return &block.Str
	}
	return &Str{text: string(data)}
}

// OwnStr is NewStr for a text that is no part of a longer one.
func OwnStr(text string) *Str {
	switch len(text) {
	case 0:
		return EmptyStr
	case 1:
		return &latinStrs[text[0]]
	}
	return &Str{text: text}
}

// ShortestShared is the size from which sharing a part saves more than it risks.
const ShortestShared = 1 << 10

// Part returns a part of a text as a string that keeps little more alive than itself.
func Part(part string, wholeSize int) string {
	if len(part) == wholeSize || len(part) >= max(ShortestShared, wholeSize/2) {
		return part
	}
	return strings.Clone(part)
}

// PartStr is Part as a str.
func PartStr(part string, wholeSize int) *Str {
	if len(part) < ShortestShared {
		return NewStr(part)
	}
	return OwnStr(Part(part, wholeSize))
}

// RuneStr returns the str of one character.
func RuneStr(r rune) *Str {
	if uint32(r) < uint32(len(latinStrs)) {
		return &latinStrs[r]
	}
	return &Str{text: wtf8.String(r)}
}

// NewStrList returns a list of strs.
func NewStrList(texts []string) *List {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = NewStr(text)
	}
	return NewList(items)
}

func (s *Str) String() string { return s.text }

// Len counts characters.
func (s *Str) Len() int {
	if known := s.length.Load(); known != 0 {
		return int(known - 1)
	}
	return s.count()
}

func (s *Str) count() int {
	count := CountCharacters(s.text)
	s.keepLength(count)
	return count
}

// keepLength leaves a count unknown if it doesn't fit, so a str of over 4 billion characters is counted at each use.
func (s *Str) keepLength(count int) {
	if uint64(count) < math.MaxUint32 {
		s.length.Store(uint32(count + 1))
	}
}

// IsASCII reports whether characters and bytes are the same thing.
func (s *Str) IsASCII() bool { return s.Len() == len(s.text) }

// Hash is hash(s). It is the same in every run.
func (s *Str) Hash() int64 {
	if known := s.hash.Load(); known != 0 {
		return int64(known)
	}
	return s.computeHash()
}

func (s *Str) computeHash() int64 {
	hash := hashText(s.text)
	s.hash.Store(uint32(hash))
	return hash
}

// At returns one character, for 0 <= index < Len.
func (s *Str) At(index int) *Str {
	offset := s.Offset(index)
	if first := s.text[offset]; first < utf8.RuneSelf {
		return &latinStrs[first]
	}
	r, _ := wtf8.Decode(s.text[offset:])
	return RuneStr(r)
}

// Slice returns the characters from start up to stop, for 0 <= start <= stop <= Len.
func (s *Str) Slice(start, stop int) *Str {
	if start == 0 && stop == s.Len() {
		return s
	}
	part := PartStr(s.text[s.Offset(start):s.Offset(stop)], len(s.text))
	if len(part.text) >= shortestGrown {
		// Counting again would make a loop of s = s[1:] quadratic.
		part.keepLength(stop - start)
	}
	return part
}

// shortestGrown is the length from which concatenation leaves room to grow.
const shortestGrown = 128

// Concat is a + b. A string built by repeated += grows in place, so the loop is linear.
func (t *Thread) Concat(a, b *Str) *Str {
	size := len(a.text) + len(b.text)
	switch {
	case b.text == "":
		return a
	case a.text == "":
		return b
	case size <= longestPacked:
		return CopyStr(append(append(make([]byte, 0, longestPacked), a.text...), b.text...))
	case size < shortestGrown || t.IsPlain:
		t.Reserve(size, 1)
		return &Str{text: a.text + b.text}
	}
	t.Reserve(size, 1)
	var buffer []byte
	var offsets []int
	extra := a.extra.Load()
	if extra != nil {
		offsets = slices.Clip(extra.offsets)
	}
	switch {
	case extra != nil && extra.spare >= len(b.text):
		// The spare bytes pass to the result; a's own bytes never change.
		buffer, offsets = BytesOf(a.text, extra.spare), extra.offsets
		extra.spare = 0
	case extra != nil && len(b.text) < len(a.text)/4:
		buffer = append(make([]byte, 0, size+size/4), a.text...)
	default:
		buffer = append(make([]byte, 0, size), a.text...)
	}
	buffer = append(buffer, b.text...)
	grown := &struct {
		Str
		extra strExtra
	}{Str{text: TextOf(buffer)}, strExtra{offsets, cap(buffer) - size}}
	grown.Str.extra.Store(&grown.extra)
	if known := a.length.Load(); known != 0 {
		grown.keepLength(int(known) - 1 + b.Len())
	}
	return &grown.Str
}

// EscapeRune writes a character as \xNN, \uNNNN or \UNNNNNNNN.
func EscapeRune(r rune) string {
	switch {
	case r <= 0xff:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}
