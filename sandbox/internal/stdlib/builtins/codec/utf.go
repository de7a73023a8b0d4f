package codec

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

const byteOrderMark = '\ufeff'

// utf is the repertoire of an encoding that has every character but the surrogates.
func utf(encoding string, unitSize int, write func(rune), writeMany func(string) int) repertoire {
	return repertoire{
		encoding: encoding, reason: "surrogates not allowed", unitSize: unitSize, isUnicode: true,
		has: func(r rune) bool { return !utf16.IsSurrogate(r) }, write: write, writeMany: writeMany,
	}
}

func encodeUTF8(e *encoder) string {
	if wtf8.IndexSurrogate(e.text) < 0 {
		return e.text
	}
	return e.each(utf("utf-8", 1, e.out.AddRune, func(text string) int { return copyASCII(e.out, text) }))
}

func encodeSignedUTF8(e *encoder) string {
	return string(byteOrderMark) + encodeUTF8(e)
}

func decodeSignedUTF8(d *decoder) string {
	d.data = strings.TrimPrefix(d.data, string(byteOrderMark))
	return decodeUTF8(d)
}

func (d *decoder) accepts(r rune) bool { return !utf16.IsSurrogate(r) || d.errors == "surrogatepass" }

func decodeUTF8(d *decoder) string {
	data := d.data
	if utf8.ValidString(data) {
		return data
	}
	d.out.Grow(len(data))
	for i := 0; i < len(data); {
		if d.thread.Tick(); data[i] < utf8.RuneSelf {
			i += copyASCII(d.out, data[i:])
			continue
		}
		if r, size := wtf8.Decode(data[i:]); (r != utf8.RuneError || size > 1) && d.accepts(r) {
			d.out.AddRune(r)
			i += size
			continue
		}
		// The bad part is the longest start of a character that could still have been valid.
		end := i + 1
		for end < len(data) && !utf8.FullRuneInString(data[i:end+1]) {
			end++
		}
		reason := "invalid continuation byte"
		if utf8.FullRuneInString(data[i : i+1]) {
			reason = "invalid start byte"
		} else if end == len(data) {
			reason = "unexpected end of data"
		}
		i = d.fail("utf-8", i, end, reason)
	}
	return d.out.String()
}

// wide is UTF-16 or UTF-32.
type wide struct {
	size                 int
	hasMark, isBigEndian bool
}

func wideCodec(name, aliases string, w wide) Codec {
	return newCodec(name, aliases, w.encode, w.decode)
}

// shift is the place of a unit's byte i.
func (w wide) shift(i int) int {
	if w.isBigEndian {
		return 8 * (w.size - 1 - i)
	}
	return 8 * i
}

func (w wide) encode(e *encoder) string {
	if w.size == 2 {
		if encoded, ok := w.encodeCommon(e.thread, e.text); ok {
			return encoded
		}
	}
	write := func(unit rune) {
		for i := range w.size {
			e.out.AddByte(byte(unit >> w.shift(i)))
		}
	}
	if w.hasMark {
		write(byteOrderMark)
	}
	return e.each(utf(w.name(), w.size, func(r rune) {
		if w.size == 2 && r > 0xffff {
			var high rune
			high, r = utf16.EncodeRune(r)
			write(high)
		}
		write(r)
	}, nil))
}

// encodeCommon writes UTF-16 in one pass. It gives up at a surrogate, or if its guess of the size nears the memory limit.
func (w wide) encodeCommon(t *o.Thread, text string) (encoded string, ok bool) {
	// A character takes at most two bytes for each of its own.
	if 2*int64(len(text)+1) >= t.MemoryLimit()/2 {
		return "", false
	}
	units, count := make([]byte, 2*len(text)+2), 0
	high, low := 1, 0
	if w.isBigEndian {
		high, low = 0, 1
	}
	put := func(unit rune) {
		units[count+low], units[count+high] = byte(unit), byte(unit>>8)
		count += 2
	}
	if w.hasMark {
		put(byteOrderMark)
	}
	for at := 0; at < len(text); {
		switch c := rune(text[at]); {
		case c < utf8.RuneSelf:
			units[count+low] = byte(c)
			at, count = at+1, count+2
		case c < 0xe0:
			put(c&0x1f<<6 | rune(text[at+1]&0x3f))
			at += 2
		default:
			r, size := wtf8.Decode(text[at:])
			if utf16.IsSurrogate(r) {
				return "", false
			} else if r > 0xffff {
				var first rune
				first, r = utf16.EncodeRune(r)
				put(first)
			}
			put(r)
			at += size
		}
	}
	return o.Part(o.TextOf(units[:count]), len(units)), true
}

func (w wide) name() string {
	name := "utf-" + strconv.Itoa(8*w.size)
	switch {
	case w.hasMark:
		return name
	case w.isBigEndian:
		return name + "-be"
	}
	return name + "-le"
}

func (w wide) unit(data string) (unit rune) {
	for i := range w.size {
		unit |= rune(data[i]) << w.shift(i)
	}
	return unit
}

func (w wide) decode(d *decoder) string {
	i := 0
	if w.hasMark && len(d.data) >= w.size {
		w.isBigEndian = wide{size: w.size, isBigEndian: true}.unit(d.data) == byteOrderMark
		if w.unit(d.data) == byteOrderMark {
			i = w.size
		}
	}
	w.hasMark = false
	for i < len(d.data) {
		d.thread.Tick()
		if r, size, problem := w.next(d.data[i:]); problem == "" {
			d.out.AddRune(r)
			i += size
		} else if size >= w.size && d.errors == "surrogatepass" && utf16.IsSurrogate(w.unit(d.data[i:])) {
			d.out.AddRune(w.unit(d.data[i:]))
			i += w.size
		} else {
			i = d.fail(w.name(), i, i+size, problem)
		}
	}
	return d.out.String()
}

func (w wide) next(data string) (r rune, size int, problem string) {
	const firstLowSurrogate = 0xdc00
	if len(data) < w.size {
		return 0, len(data), "truncated data"
	}
	switch r = w.unit(data); {
	case r < 0 || r > unicode.MaxRune:
		return 0, w.size, "code point not in range(0x110000)"
	case !utf16.IsSurrogate(r):
		return r, w.size, ""
	case w.size == 4:
		return 0, 4, "code point in surrogate code point range(0xd800, 0xe000)"
	case r >= firstLowSurrogate:
		return 0, 2, "illegal encoding"
	case len(data) < 4:
		return 0, len(data), "unexpected end of data"
	}
	if r = utf16.DecodeRune(r, w.unit(data[2:])); r == utf8.RuneError {
		return 0, 2, "illegal UTF-16 surrogate"
	}
	return r, 4, ""
}
