package codec

import (
	"strconv"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

type registry struct{ handlers *o.Dict }

// Handlers holds the error handlers that an interpreter has registered, by name.
func Handlers(t *o.Thread) *o.Dict {
	state := o.State[registry](t)
	if state.handlers == nil {
		state.handlers = o.NewDict()
	}
	return state.handlers
}

// fault is a part of the input that a codec can't convert.
type fault struct {
	class            *o.Class
	encoding, reason string
	input            o.Value
	start, end       int
}

func (f fault) exception(t *o.Thread) *o.Exception {
	return t.ExceptionFrom(t.Call(f.class, o.NewStr(f.encoding), f.input, o.Int(f.start), o.Int(f.end), o.NewStr(f.reason)))
}

// delegate asks a registered handler for a replacement, and where to go on.
func (f fault) delegate(t *o.Thread, name string) (replacement o.Value, resume int) {
	handler := Handlers(t).GetString(name)
	if handler == nil {
		panic(o.LookupError.Errorf("unknown error handler name '%s'", name))
	}
	isEncoding := f.class == o.UnicodeEncodeError
	result, ok := o.As[*o.Tuple](t.Call(handler, f.exception(t)))
	ok = ok && len(result.Items) == 2 &&
		(o.IsInstance(result.Items[0], o.StrClass) || isEncoding && o.IsInstance(result.Items[0], o.BytesClass))
	if !ok && isEncoding {
		panic(o.TypeError.Errorf("encoding error handler must return (str/bytes, int) tuple"))
	} else if !ok {
		panic(o.TypeError.Errorf("decoding error handler must return (str, int) tuple"))
	}
	if resume = t.Index(result.Items[1]); resume < 0 {
		resume += t.Len(f.input)
	}
	if resume < 0 || resume > t.Len(f.input) {
		panic(o.IndexError.Errorf("position %d from error handler out of bounds", resume))
	}
	return o.Unwrap(result.Items[0]), resume
}

// escapedBytes is the surrogate to which surrogateescape adds a byte that it can't decode.
const escapedBytes = 0xdc00

type decoder struct {
	thread       *o.Thread
	data, errors string
	out          *o.Builder
}

// fail handles the bad bytes from start up to end, and returns where to go on.
func (d *decoder) fail(encoding string, start, end int, reason string) int {
	t := d.thread
	t.Tick()
	switch d.errors {
	case "ignore":
		return end
	case "replace":
		d.out.AddRune(utf8.RuneError)
		return end
	case "backslashreplace":
		for i := start; i < end; i++ {
			d.out.Add(o.EscapeRune(rune(d.data[i])))
		}
		return end
	case "xmlcharrefreplace", "namereplace":
		panic(o.TypeError.Errorf("don't know how to handle UnicodeDecodeError in error callback"))
	case "surrogateescape":
		first := start
		for ; first < end && d.data[first] >= utf8.RuneSelf; first++ {
			d.out.AddRune(escapedBytes + rune(d.data[first]))
		}
		if first > start {
			return first
		}
	}
	f := fault{o.UnicodeDecodeError, encoding, reason, o.Bytes(d.data), start, end}
	if hasWord(raisingHandlers, d.errors) {
		panic(f.exception(t))
	}
	replacement, resume := f.delegate(t, d.errors)
	d.out.Add(t.Str(replacement))
	return resume
}

type encoder struct {
	thread       *o.Thread
	text, errors string
	out          *o.Builder
}

// substitute is what a standard handler that replaces writes for a character. ok is false for other handlers.
func substitute(handler string, r rune) (text string, ok bool) {
	switch handler {
	case "replace":
		return "?", true
	case "xmlcharrefreplace":
		return "&#" + strconv.Itoa(int(r)) + ";", true
	case "namereplace":
		if name := chars.Name(r); name != "" {
			return `\N{` + name + "}", true
		}
		return o.EscapeRune(r), true
	case "backslashreplace":
		return o.EscapeRune(r), true
	}
	return "", false
}

// narrow encodes with one byte for each character.
func (e *encoder) narrow(encoding, reason string, toByte func(rune) (byte, bool)) string {
	var writeMany func(string) int
	// Only the EBCDIC pages move the letters, and the rest of ASCII with them.
	if c, _ := toByte('A'); c == 'A' {
		writeMany = func(text string) int { return copyASCII(e.out, text) }
	}
	return e.each(repertoire{
		encoding: encoding, reason: reason, unitSize: 1, writeMany: writeMany,
		has: func(r rune) bool { _, ok := toByte(r); return ok },
		write: func(r rune) {
			c, _ := toByte(r)
			e.out.AddByte(c)
		},
	})
}

// copyASCII writes the ASCII that text starts with, and returns its size.
func copyASCII(out *o.Builder, text string) int {
	size := chars.ASCIIPrefix(text)
	out.Add(text[:size])
	return size
}

// repertoire is how an encoding writes single characters, and how its errors name it.
type repertoire struct {
	encoding, reason string
	unitSize         int
	// isUnicode lets surrogatepass write what the encoding hasn't.
	isUnicode bool
	// failsSingly keeps an error to one character, where it would cover a run of them.
	failsSingly bool
	has         func(rune) bool
	write       func(rune)
	// writeMany, unless nil, writes what it easily can from the start of a text, and returns the size of that.
	writeMany func(text string) int
}

// substitute writes what a standard handler puts for a character, and reports whether it had something.
func (e *encoder) substitute(codec *repertoire, r rune) bool {
	switch {
	case e.errors == "ignore":
		return true
	case e.errors == "surrogatepass" && codec.isUnicode:
		codec.write(r)
		return true
	case e.errors == "surrogateescape" && codec.unitSize == 1 && r >= escapedBytes+0x80 && r <= escapedBytes+0xff:
		e.out.AddByte(byte(r))
		return true
	}
	text, isStandard := substitute(e.errors, r)
	return isStandard && codec.writeAll(text)
}

func (codec *repertoire) writeAll(text string) bool {
	for _, r := range wtf8.All(text) {
		if !codec.has(r) {
			return false
		}
		codec.write(r)
	}
	return true
}

// each encodes the text, and goes one character at a time where it must.
func (e *encoder) each(codec repertoire) string {
	t, source := e.thread, o.OwnStr(e.text)
	e.out.Grow(source.Len() * codec.unitSize)
	for offset := 0; offset < len(e.text); {
		if t.Tick(); codec.writeMany != nil {
			if offset += codec.writeMany(e.text[offset:]); offset == len(e.text) {
				break
			}
		}
		r, size := wtf8.Decode(e.text[offset:])
		if codec.has(r) {
			codec.write(r)
		} else if !e.substitute(&codec, r) {
			offset = source.Offset(e.fail(codec, source, source.Index(offset)))
			continue
		}
		offset += size
	}
	return e.out.String()
}

// fail raises for the characters from start on that the encoding lacks, or asks a registered handler where to go on.
func (e *encoder) fail(codec repertoire, source *o.Str, start int) int {
	t, f := e.thread, fault{o.UnicodeEncodeError, codec.encoding, codec.reason, source, start, start}
	for _, r := range wtf8.All(e.text[source.Offset(start):]) {
		if t.Tick(); codec.has(r) || (codec.unitSize > 1 || codec.failsSingly) && f.end > start {
			break
		}
		f.end++
	}
	if IsStandardHandler(e.errors) {
		panic(f.exception(t))
	}
	replacement, resume := f.delegate(t, e.errors)
	if data, isBytes := replacement.(o.Bytes); isBytes && len(data)%codec.unitSize == 0 {
		e.out.Add(string(data))
	} else if isBytes || !codec.writeAll(t.Str(replacement)) {
		panic(f.exception(t))
	}
	return resume
}

// IsStandardHandler reports the handlers that are built in.
func IsStandardHandler(name string) bool {
	return hasWord(raisingHandlers+" ignore replace xmlcharrefreplace namereplace backslashreplace", name)
}

// raisingHandlers raise for everything but the surrogates that they know.
const raisingHandlers = "strict surrogateescape surrogatepass"
