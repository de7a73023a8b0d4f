package codec

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const byteOrderMark = '\ufeff'

func encodeUTF8(e *encoder) string { return e.text }

func encodeSignedUTF8(e *encoder) string {
	e.out.AddRune(byteOrderMark)
	e.out.Add(e.text)
	return e.out.String()
}

func decodeSignedUTF8(d *decoder) string {
	d.data = strings.TrimPrefix(d.data, string(byteOrderMark))
	return decodeUTF8(d)
}

func decodeUTF8(d *decoder) string {
	data := d.data
	if utf8.ValidString(data) {
		return data
	}
	for i := 0; i < len(data); {
		d.thread.Tick()
		if r, size := utf8.DecodeRuneInString(data[i:]); r != utf8.RuneError || size > 1 {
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

func wideCodec(name, aliases string, w wide) Codec { return Codec{name, aliases, w.encode, w.decode} }

// shift is the place of a unit's byte i.
func (w wide) shift(i int) int {
	if w.isBigEndian {
		return 8 * (w.size - 1 - i)
	}
	return 8 * i
}

func (w wide) encode(e *encoder) string {
	write := func(unit rune) {
		for i := range w.size {
			e.out.AddByte(byte(unit >> w.shift(i)))
		}
	}
	if w.hasMark {
		write(byteOrderMark)
	}
	for _, r := range e.text {
		if e.thread.Tick(); w.size == 2 && r > 0xffff {
			var high rune
			high, r = utf16.EncodeRune(r)
			write(high)
		}
		write(r)
	}
	return e.out.String()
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
	name := "utf-" + strconv.Itoa(8*w.size) + "-le"
	if w.isBigEndian {
		name = strings.Replace(name, "le", "be", 1)
	}
	for i < len(d.data) {
		d.thread.Tick()
		if r, size, problem := w.next(d.data[i:]); problem != "" {
			i = d.fail(name, i, i+size, problem)
		} else {
			d.out.AddRune(r)
			i += size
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
