package re

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// text is a str, or the content of something like bytes. Matching goes by offsets in bytes, and Python by indexes.
type text struct {
	content string
	// str is nil for bytes.
	str *o.Str
	// isLent means that content is a buffer's own memory, which no result may share.
	isLent bool
}

func textOf(v o.Value) (text, bool) {
	if str, ok := o.As[*o.Str](v); ok {
		return text{content: str.String(), str: str}, true
	}
	content, ok := o.AsBytes(v)
	return text{content: content}, ok
}

// subjectOf is textOf without the copy of a buffer, which would make a match at a position cost the whole.
func subjectOf(v o.Value) (text, bool) {
	if buffer, ok := o.Unwrap(v).(o.Buffer); ok {
		data, _ := buffer.Memory()
		return text{content: o.TextOf(data), isLent: true}, true
	}
	return textOf(v)
}

func (x text) isBytes() bool { return x.str == nil }

// offset takes any index, and clamps it.
func (x text) offset(index int) int {
	switch {
	case index <= 0 || index >= len(x.content) || x.isBytes():
		return min(max(index, 0), len(x.content))
	case index >= x.str.Len():
		return len(x.content)
	}
	return x.str.Offset(index)
}

// index leaves -1 as it is.
func (x text) index(offset int) int {
	if x.isBytes() || offset <= 0 {
		return offset
	}
	return x.str.Index(offset)
}

// like returns content as a value of the text's type.
func (x text) like(content string) o.Value {
	if x.isLent {
		return o.Bytes(strings.Clone(content))
	} else if x.isBytes() {
		return o.Bytes(o.Part(content, len(x.content)))
	}
	return o.PartStr(content, len(x.content))
}
