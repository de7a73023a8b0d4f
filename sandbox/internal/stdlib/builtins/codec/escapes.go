package codec

import (
	"strconv"
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Escape writes a character with a backslash, as repr does.
func Escape(r rune) string {
	switch r {
	case '\n':
		return `\n`
	case '\r':
		return `\r`
	case '\t':
		return `\t`
	case '\\':
		return `\\`
	case '\'':
		return `\'`
	}
	return o.EscapeRune(r)
}

func encodeEscapes(e *encoder) string {
	return e.escapeUnless(func(r rune) bool { return r >= ' ' && r <= '~' && r != '\\' })
}

func encodeRawEscapes(e *encoder) string {
	return e.escapeUnless(func(r rune) bool { return r <= 0xff })
}

func (e *encoder) escapeUnless(isPlain func(rune) bool) string {
	for _, r := range wtf8.All(e.text) {
		if e.thread.Tick(); isPlain(r) {
			e.out.AddByte(byte(r))
		} else {
			e.out.Add(Escape(r))
		}
	}
	return e.out.String()
}

// escapeReader reads the escape that data starts with.
type escapeReader func(data string) (r rune, size int, problem string)

func decodeEscapes(d *decoder) string    { return d.unescape("unicodeescape", readEscape) }
func decodeRawEscapes(d *decoder) string { return d.unescape("rawunicodeescape", readRawEscape) }

func (d *decoder) unescape(encoding string, read escapeReader) string {
	for i := 0; i < len(d.data); {
		d.thread.Tick()
		r, size, problem := rune(d.data[i]), 1, ""
		if r == '\\' {
			r, size, problem = read(d.data[i:])
		}
		switch {
		case problem != "":
			i = d.fail(encoding, i, i+size, problem)
			continue
		case r >= 0:
			d.out.AddRune(r)
		case r == bothBackslashes:
			d.out.Add(`\\`)
		}
		i += size
	}
	return d.out.String()
}

// What an escape stands for, when that is not one character.
const (
	noCharacter     = -1
	bothBackslashes = -2
)

func readRawEscape(data string) (r rune, size int, problem string) {
	switch {
	case strings.HasPrefix(data, `\\`):
		return bothBackslashes, 2, ""
	case strings.HasPrefix(data, `\u`):
		return readHex(data, "uXXXX", "")
	case strings.HasPrefix(data, `\U`):
		return readHex(data, "UXXXXXXXX", `\Uxxxxxxxx out of range`)
	}
	return '\\', 1, ""
}

func readEscape(data string) (r rune, size int, problem string) {
	if len(data) == 1 {
		return 0, 1, `\ at end of string`
	}
	if i := strings.IndexByte(`\'"abfnrtv`, data[1]); i >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[i]), 2, ""
	}
	switch data[1] {
	case '\n':
		return noCharacter, 2, ""
	case 'x':
		return readHex(data, "xXX", "")
	case 'u':
		return readHex(data, "uXXXX", "")
	case 'U':
		return readHex(data, "UXXXXXXXX", "illegal Unicode character")
	case 'N':
		return syntax.DecodeNamedEscape(data)
	}
	for size = 1; size < min(len(data), 4) && data[size]-'0' < 8; size++ {
		r = r<<3 | rune(data[size]-'0')
	}
	if size == 1 {
		r = '\\'
	}
	return r, size, ""
}

func readHex(data, shape, tooLarge string) (r rune, size int, problem string) {
	for size = 2; size <= len(shape); size++ {
		digit, err := strconv.ParseUint(data[size:min(size+1, len(data))], 16, 8)
		if err != nil {
			return 0, size, `truncated \` + shape + " escape"
		}
		r = r<<4 | rune(digit)
	}
	if r < 0 || r > unicode.MaxRune {
		return 0, size, tooLarge
	}
	return r, size, ""
}
