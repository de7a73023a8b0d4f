package object

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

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

// AddBytes appends a copy of data.
func (b *Builder) AddBytes(data []byte) {
	b.Grow(len(data))
	b.text.Write(data)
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
