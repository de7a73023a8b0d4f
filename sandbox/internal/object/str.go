package object

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf16"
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
	// offsets holds the byte offset of every indexStride-th character, and of the end.
	offsets []int
	// spare counts the unused bytes after the text, which the next concatenation may take.
	spare int
}

const indexStride = 16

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
	switch size := len(text); {
	case size <= 1 || size > longestCopied:
		return OwnStr(text)
	case size <= 16:
		block := new(struct {
			Str
			data [16]byte
		})
		block.text = TextOf(append(block.data[:0], text...))
		return &block.Str
	case size <= 48:
		block := new(struct {
			Str
			data [48]byte
		})
		block.text = TextOf(append(block.data[:0], text...))
		return &block.Str
	}
	return &Str{text: strings.Clone(text)}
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

// shortestShared is the size from which sharing a part saves more than it risks.
const shortestShared = 1 << 10

// Part returns a part of a text as a string that keeps little more alive than itself.
func Part(part string, wholeSize int) string {
	if len(part) == wholeSize || len(part) >= max(shortestShared, wholeSize/2) {
		return part
	}
	return strings.Clone(part)
}

// PartStr is Part as a str.
func PartStr(part string, wholeSize int) *Str {
	if len(part) < shortestShared {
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

// CountCharacters is wtf8.Count for valid text, eight bytes at a time: every byte but
// those of the form 10xxxxxx starts a character.
func CountCharacters(text string) int {
	count, data := len(text), BytesOf(text, 0)
	for ; len(data) >= 8; data = data[8:] {
		word := binary.LittleEndian.Uint64(data)
		count -= bits.OnesCount64(word &^ (word << 1) & 0x8080808080808080)
	}
	for _, c := range data {
		if !utf8.RuneStart(c) {
			count--
		}
	}
	return count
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

// Offset returns the byte offset of a character, for 0 <= index <= Len, in constant amortised time.
func (s *Str) Offset(index int) int {
	if s.IsASCII() {
		return index
	}
	offset, skip := 0, index
	if index >= indexStride {
		offsets, block := s.offsets(), index/indexStride
		offset, skip = offsets[block], index%indexStride
		if offsets[block+1]-offset == indexStride && block+2 < len(offsets) {
			return offset + skip
		}
	}
	for ; skip > 0; skip-- {
		for offset++; offset < len(s.text) && !utf8.RuneStart(s.text[offset]); {
			offset++
		}
	}
	return offset
}

// Index is the inverse of Offset.
func (s *Str) Index(offset int) int {
	if s.IsASCII() {
		return offset
	}
	block, start := 0, 0
	if offset >= 4*indexStride {
		offsets := s.offsets()
		block, _ = slices.BinarySearch(offsets[:(s.Len()-1)/indexStride+1], offset+1)
		block--
		start = offsets[block]
	}
	return block*indexStride + CountCharacters(s.text[start:offset])
}

func (s *Str) offsets() []int {
	spare := 0
	if extra := s.extra.Load(); extra != nil {
		if extra.offsets != nil {
			return extra.offsets
		}
		spare = extra.spare
	}
	offsets := make([]int, 0, s.Len()/indexStride+2)
	index := 0
	for offset := range wtf8.All(s.text) {
		if index%indexStride == 0 {
			offsets = append(offsets, offset)
		}
		index++
	}
	for len(offsets) < cap(offsets) {
		offsets = append(offsets, len(s.text))
	}
	s.extra.Store(&strExtra{offsets: offsets, spare: spare})
	return offsets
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
	case size < shortestGrown || t.IsPlain:
		t.Reserve(size, 1)
		return &Str{text: a.text + b.text}
	}
	t.Reserve(size, 1)
	var buffer []byte
	switch extra := a.extra.Load(); {
	case extra != nil && extra.spare >= len(b.text):
		// The spare bytes pass to the result; a's own bytes never change.
		buffer = BytesOf(a.text, extra.spare)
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
	}{Str{text: TextOf(buffer)}, strExtra{spare: cap(buffer) - size}}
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

// Builder is a strings.Builder that obeys the memory limit.
type Builder struct {
	thread *Thread
	text   strings.Builder
}

// NewBuilder returns an empty Builder.
func (t *Thread) NewBuilder() *Builder { return &Builder{thread: t} }

// Grow makes room for size more bytes.
func (b *Builder) Grow(size int) {
	if size > b.text.Cap()-b.text.Len() {
		b.thread.Reserve(b.text.Len()+size, 1)
		b.text.Grow(size)
	}
}

// Add appends text.
func (b *Builder) Add(text string) {
	b.Grow(len(text))
	b.text.WriteString(text)
}

// AddByte appends a byte.
func (b *Builder) AddByte(c byte) {
	b.Grow(1)
	b.text.WriteByte(c)
}

// AddRune appends a character.
func (b *Builder) AddRune(r rune) {
	b.Grow(utf8.UTFMax)
	if utf16.IsSurrogate(r) {
		b.text.WriteString(wtf8.String(r))
	} else {
		b.text.WriteRune(r)
	}
}

// Repeat appends text count times.
func (b *Builder) Repeat(text string, count int) {
	if count > 0 {
		b.thread.Reserve(count, len(text))
		b.Add(strings.Repeat(text, count))
	}
}

// Len counts the bytes so far.
func (b *Builder) Len() int { return b.text.Len() }

func (b *Builder) String() string { return b.text.String() }

// Str returns the text so far as a str.
func (b *Builder) Str() *Str { return OwnStr(b.text.String()) }
