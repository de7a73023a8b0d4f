// Package clip keeps the head and tail of long UTF-8 text, with a note of the size left out.
package clip

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// MaxNote is the longest that the note can be. It counts toward a limit of four times that or more;
// under a smaller one it is extra, or no text would be left.
const MaxNote = 48

// Text returns text within limit bytes, and whether anything was left out.
func Text(text string, limit int) (string, bool) {
	if len(text) <= limit {
		return text, false
	}
	buffer := Buffer{Limit: limit}
	buffer.Add(text)
	return buffer.String(), true
}

// Head returns the longest start of text that has at most size bytes and ends between characters.
func Head(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for end := size; end >= 0 && end > size-utf8.UTFMax; end-- {
		if utf8.RuneStart(text[end]) {
			return text[:end]
		}
	}
	return text[:size]
}

// Buffer is Text for text that comes in pieces, each of whole characters. It holds under three times Limit.
type Buffer struct {
	Limit int

	head  strings.Builder
	tail  []byte
	total int64
}

// Add appends text, and returns the part of it that is sure to be kept.
func (b *Buffer) Add(text string) (kept string) {
	if b.total == int64(b.head.Len()) {
		kept = Head(text, b.Limit/2-b.head.Len())
		b.head.WriteString(kept)
	}
	b.total += int64(len(text))

	rest, room := text[len(kept):], b.Limit-b.head.Len()
	switch {
	case len(rest) >= room:
		b.tail, rest = b.tail[:0], rest[len(rest)-room:]
	case len(b.tail)+len(rest) > 2*room:
		b.tail = append(b.tail[:0], b.tail[len(b.tail)-room:]...)
	}
	b.tail = append(b.tail, rest...)
	return kept
}

// IsClipped reports whether anything was left out.
func (b *Buffer) IsClipped() bool { return b.total > int64(b.Limit) }

// Rest returns what follows the parts that Add has returned.
func (b *Buffer) Rest() string {
	if !b.IsClipped() {
		return string(b.tail)
	}
	room := b.Limit - b.head.Len()
	if b.Limit >= 4*MaxNote {
		room -= MaxNote
	}
	tail := b.tail[len(b.tail)-room:]
	for len(tail) > 0 && !utf8.RuneStart(tail[0]) {
		tail = tail[1:]
	}
	return fmt.Sprintf("\n[... %d bytes left out ...]\n%s", b.total-int64(b.head.Len()+len(tail)), tail)
}

// String returns all that is kept.
func (b *Buffer) String() string { return b.head.String() + b.Rest() }
