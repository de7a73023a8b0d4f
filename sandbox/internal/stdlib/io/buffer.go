package io

import (
	"bytes"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// buffer is the content of a stream. Its units are bytes, or characters held as UTF-8.
type buffer struct {
	data   []byte
	isText bool
	// length and position count units. position may be past the end.
	length, position int
	// offset is position in bytes, or the end of data.
	offset int
	// marks holds the offset of every markStride-th character, as far as seeks have needed them.
	marks []int
	// isShared means that a str or bytes has the same memory as data, which may therefore only be appended to.
	// isLent means that a memoryview may write to it.
	isShared, isLent bool
}

// content returns all the data, without a copy if it can.
func (b *buffer) content() string {
	if b.isLent || len(b.data) < cap(b.data)/2 {
		return string(b.data)
	}
	b.isShared = true
	return o.TextOf(b.data)
}

func (b *buffer) unshare() {
	if b.isShared {
		b.data, b.isShared = slices.Clone(b.data), false
	}
}

const markStride = 64

func (b *buffer) count(data []byte) int {
	if b.isText {
		return o.CountCharacters(o.TextOf(data))
	}
	return len(data)
}

// ahead returns the offset of the unit that is some units further on, or the end of data.
func (b *buffer) ahead(units int) int {
	if units < 0 || units >= b.length-b.position {
		return len(b.data)
	} else if b.length == len(b.data) {
		return b.offset + units
	}
	offset := b.offset
	for range units {
		_, size := wtf8.Decode(o.TextOf(b.data[offset:]))
		offset += size
	}
	return offset
}

func (b *buffer) seek(position int) {
	if position < b.length && b.length != len(b.data) && position >= markStride {
		b.goToMark(position / markStride)
	} else if position < b.position {
		b.position, b.offset = 0, 0
	}
	b.offset, b.position = b.ahead(position-b.position), position
}

func (b *buffer) goToMark(mark int) {
	if len(b.marks) == 0 {
		b.marks = append(b.marks, 0)
	}
	for last := len(b.marks) - 1; last < mark; last++ {
		b.position, b.offset = last*markStride, b.marks[last]
		b.marks = append(b.marks, b.ahead(markStride))
	}
	b.position, b.offset = mark*markStride, b.marks[mark]
}

// dropMarksAfter is for a change that may move what follows a position.
func (b *buffer) dropMarksAfter(position int) {
	b.marks = b.marks[:min(len(b.marks), position/markStride+1)]
}

// take reads up to an offset.
func (b *buffer) take(end int) string {
	taken := b.data[b.offset:end]
	b.offset, b.position = end, b.position+b.count(taken)
	return string(taken)
}

// line reads at most limit units, up to and with the ending. An empty ending stands for any of the three.
func (b *buffer) line(limit int, ending string) string {
	rest := b.data[b.offset:b.ahead(limit)]
	var end int
	if ending != "" {
		end = bytes.Index(rest, []byte(ending))
	} else if end, ending = bytes.IndexAny(rest, "\r\n"), "\n"; end >= 0 && bytes.HasPrefix(rest[end:], []byte("\r\n")) {
		ending = "\r\n"
	}
	if end < 0 {
		return b.take(b.offset + len(rest))
	}
	return b.take(b.offset + end + len(ending))
}

// write overwrites, after filling any gap with zeros.
func (b *buffer) write(t *o.Thread, content string) {
	if content == "" {
		return
	}
	gap := max(0, b.position-b.length)
	t.Reserve(gap, 1)
	t.Reserve(b.offset+gap+len(content), 1)
	units := b.count(o.BytesOf(content, 0))
	if b.position >= b.length {
		b.data = append(append(b.data, make([]byte, gap)...), content...)
		b.offset = len(b.data)
	} else {
		b.unshare()
		b.dropMarksAfter(b.position)
		b.data = slices.Replace(b.data, b.offset, b.ahead(units), []byte(content)...)
		b.offset += len(content)
	}
	b.position += units
	b.length = max(b.length, b.position)
}

func (b *buffer) truncate(length int) {
	if position := b.position; length < b.length {
		b.seek(length)
		b.data, b.length = b.data[:b.offset], length
		b.unshare()
		b.dropMarksAfter(length)
		b.seek(position)
	}
}
