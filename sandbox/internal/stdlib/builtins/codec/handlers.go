package codec

import (
	"strconv"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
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
	case "surrogateescape", "surrogatepass":
		panic(LoneSurrogate().WithHint("Use errors='replace' or errors='backslashreplace'."))
	}
	f := fault{o.UnicodeDecodeError, encoding, reason, o.Bytes(d.data), start, end}
	if d.errors == "strict" {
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

// substitute is what a standard handler writes for a character. ok is false for other handlers.
func substitute(handler string, r rune) (text string, ok bool) {
	switch handler {
	case "ignore":
		return "", true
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
	t, source := e.thread, o.NewStr(e.text)
	write := func(text string) bool {
		for _, r := range text {
			c, ok := toByte(r)
			if !ok {
				return false
			}
			e.out.AddByte(c)
		}
		return true
	}
	for index, offset := 0, 0; offset < len(e.text); {
		t.Tick()
		r, size := utf8.DecodeRuneInString(e.text[offset:])
		if c, ok := toByte(r); ok {
			e.out.AddByte(c)
		} else if text, isStandard := substitute(e.errors, r); !isStandard || !write(text) {
			f := fault{o.UnicodeEncodeError, encoding, reason, source, index, index}
			for _, r := range e.text[offset:] {
				if _, ok := toByte(r); ok {
					break
				}
				t.Tick()
				f.end++
			}
			if isStandard || hasWord(raisingHandlers, e.errors) {
				panic(f.exception(t))
			}
			replacement, resume := f.delegate(t, e.errors)
			if data, isBytes := replacement.(o.Bytes); isBytes {
				e.out.Add(string(data))
			} else if !write(t.Str(replacement)) {
				panic(f.exception(t))
			}
			index, offset = resume, source.Offset(resume)
			continue
		}
		index, offset = index+1, offset+size
	}
	return e.out.String()
}

// IsStandardHandler reports the handlers that are built in.
func IsStandardHandler(name string) bool {
	return hasWord(raisingHandlers+" ignore replace xmlcharrefreplace namereplace backslashreplace", name)
}

// raisingHandlers substitute nothing in text that has no surrogates.
const raisingHandlers = "strict surrogateescape surrogatepass"
