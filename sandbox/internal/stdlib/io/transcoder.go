package io

import (
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

var transcoderClass = o.NewClass("_io.Transcoder").Final()

func init() { transcoderClass.Define(defineTranscoder) }

// transcoder encodes and decodes a stream piece by piece.
type transcoder struct {
	// name is the codec's own name, and plain that of its form without a byte order mark.
	name, plain, errors string
	// isPastStart is set once a byte order mark can no longer come.
	isPastStart bool
	// partial is the start of a character that the next piece will finish.
	partial string
	// ownWholeLength is the codec's, or nil.
	ownWholeLength func(data string) int
}

func newTranscoder(encoding, errors string) transcoder {
	switch name := codec.Normalize(encoding); strings.TrimSuffix(name, "_codec") {
	case "hex", "base64", "zlib", "rot13", "rot_13":
		panic(o.LookupError.Errorf("'%s' is not a text encoding; use codecs.open() to handle arbitrary codecs", encoding))
	case "idna", "punycode", "unicode_escape", "raw_unicode_escape":
		panic(o.Unsupported("a stream in the encoding '" + encoding + "'"))
	}
	found := codec.Find(encoding, "")
	name := found.Name
	plain := strings.TrimSuffix(name, "-sig")
	if name == "utf-16" || name == "utf-32" {
		plain += "-le"
	}
	return transcoder{name: name, plain: plain, errors: errors, ownWholeLength: found.WholeLength}
}

func (c *transcoder) encode(t *o.Thread, text string) string {
	name := c.name
	if c.isPastStart {
		name = c.plain
	}
	encoded := codec.Encode(t, text, name, c.errors)
	c.isPastStart = true
	return encoded
}

func (c *transcoder) decode(t *o.Thread, piece string, isLast bool) string {
	data := c.partial + piece
	if !c.isPastStart && c.name != c.plain {
		mark := codec.Encode(t, "\ufeff", c.plain, "strict")
		if len(data) < len(mark) && !isLast {
			c.partial = data
			return ""
		}
		data = c.withoutMark(t, data, mark)
	}
	whole := len(data)
	if !isLast {
		whole = c.wholeLength(data)
	}
	text := codec.Decode(t, data[:whole], c.plain, c.errors)
	c.partial, c.isPastStart = data[whole:], c.isPastStart || piece != ""
	return text
}

// withoutMark also learns the byte order.
func (c *transcoder) withoutMark(t *o.Thread, data, mark string) string {
	if rest, found := strings.CutPrefix(data, mark); found || c.name == "utf-8-sig" || data == "" {
		return rest
	}
	for _, order := range []string{"-le", "-be"} {
		if rest, found := strings.CutPrefix(data, codec.Encode(t, "\ufeff", c.name+order, "strict")); found {
			c.plain = c.name + order
			return rest
		}
	}
	codec.Decode(t, data, c.name, c.errors) // damage is reported first
	panic(t.ExceptionFrom(t.Call(o.UnicodeDecodeError, o.NewStr(c.name), o.Bytes(data), o.Int(0), o.Int(len(mark)), o.NewStr("Stream does not start with BOM"))))
}

// wholeLength leaves out a character that is cut short.
func (c *transcoder) wholeLength(data string) int {
	if c.ownWholeLength != nil {
		return c.ownWholeLength(data)
	}
	end := len(data)
	switch c.plain {
	case "utf-8":
		for start := max(0, end-utf8.UTFMax+1); start < end; start++ {
			if !utf8.FullRuneInString(data[start:]) {
				return start
			}
		}
	case "utf-16-le", "utf-16-be":
		end -= end % 2
		high := end - 1
		if c.plain == "utf-16-be" {
			high--
		}
		if end > 0 && data[high]&0xfc == 0xd8 {
			end -= 2
		}
	case "utf-32-le", "utf-32-be":
		end -= end % 4
	}
	return end
}

func (*transcoder) Type() *o.Type { return transcoderClass.AsType() }

// defineTranscoder offers it to the streams of codecs.
func defineTranscoder(c *o.Class) {
	o.Constructor(c, "Transcoder(encoding, /)", func(_ *o.Thread, _ *o.Class, a []o.Value) o.Value {
		return new(newTranscoder(o.Text(a[0], "the encoding"), "strict"))
	})
	o.Method(c, "encode(text, errors, /)", func(t *o.Thread, self *transcoder, a []o.Value) o.Value {
		self.errors = o.Text(a[1], "errors")
		return o.Bytes(self.encode(t, o.Text(a[0], "encode() argument")))
	})
	o.Method(c, "decode(data, errors, is_last, /)", func(t *o.Thread, self *transcoder, a []o.Value) o.Value {
		self.errors = o.Text(a[1], "errors")
		return o.NewStr(self.decode(t, o.BytesLike(a[0]), t.Truth(a[2])))
	})
}
