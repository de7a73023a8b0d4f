package view

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// Text is a name's bytes. In JSON, one that isn't UTF-8 is the lone surrogate that Python's surrogateescape
// makes of it: \udce9 for 0xE9.
type Text string

// AppendJSON appends the text as a JSON string.
func (t Text) AppendJSON(out []byte) []byte {
	out = append(out, '"')
	for rest := string(t); rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case r == utf8.RuneError && size == 1:
			out = fmt.Appendf(out, `\udc%02x`, rest[0])
		case r == '"' || r == '\\':
			out = append(out, '\\', rest[0])
		case r == '\n':
			out = append(out, `\n`...)
		case r < ' ':
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = append(out, rest[:size]...)
		}
		rest = rest[size:]
	}
	return append(out, '"')
}

// MarshalJSON implements [json.Marshaler].
func (t Text) MarshalJSON() ([]byte, error) { return t.AppendJSON(nil), nil }

// UnmarshalJSON implements [json.Unmarshaler].
func (t *Text) UnmarshalJSON(raw []byte) error {
	var text string
	if err := json.Unmarshal(raw, &text); err != nil || !bytes.Contains(raw, []byte(`\u`)) {
		*t = Text(text)
		return err
	}
	// encoding/json reads what lies between the lone surrogates, each of which it would take for U+FFFD.
	raw = bytes.TrimSpace(raw)
	var out []byte
	start := 1
	decodeUpTo := func(end int) {
		_ = json.Unmarshal(fmt.Appendf(nil, `"%s"`, raw[start:end]), &text) // It is part of a valid string.
		out = append(out, text...)
	}
	for i, previousEnd, previous := 1, 0, rune(0); i < len(raw)-1; i++ {
		if raw[i] != '\\' {
			continue
		}
		if i++; raw[i] != 'u' {
			continue
		}
		number, _ := strconv.ParseUint(string(raw[i+1:i+5]), 16, 16)
		r := rune(number)
		if isPair := previousEnd == i-1 && utf16.DecodeRune(previous, r) != utf8.RuneError; !isPair && 0xDC80 <= r && r <= 0xDCFF {
			decodeUpTo(i - 1)
			out, start = append(out, byte(r)), i+5
		}
		previous, previousEnd = r, i+5
	}
	decodeUpTo(len(raw) - 1)
	*t = Text(out)
	return nil
}
