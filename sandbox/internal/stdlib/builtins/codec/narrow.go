package codec

import (
	"cmp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
)

func encodeASCII(e *encoder) string {
	if chars.IsASCII(e.text) {
		return e.text
	}
	if e.errors == "ignore" || e.errors == "replace" {
		return dropNonASCII(e.text, e.errors == "replace")
	}
	return e.narrow("ascii", "ordinal not in range(128)", func(r rune) (byte, bool) { return byte(r), r < utf8.RuneSelf })
}

// dropNonASCII leaves out the other characters, or marks each with "?".
func dropNonASCII(text string, isMarked bool) string {
	out, length := make([]byte, len(text)), 0
	for _, c := range o.BytesOf(text, 0) {
		if c < utf8.RuneSelf {
			out[length] = c
			length++
		} else if isMarked && utf8.RuneStart(c) {
			out[length] = '?'
			length++
		}
	}
	return o.Part(o.TextOf(out[:length]), len(out))
}

func encodeLatin1(e *encoder) string {
	return e.narrow("latin-1", "ordinal not in range(256)", func(r rune) (byte, bool) { return byte(r), r <= 0xff })
}

func decodeASCII(d *decoder) string {
	if chars.IsASCII(d.data) {
		return d.data
	}
	return d.narrow("ascii", "ordinal not in range(128)", func(c byte) (rune, bool) { return rune(c), c < utf8.RuneSelf })
}

func decodeLatin1(d *decoder) string {
	if chars.IsASCII(d.data) {
		return d.data
	}
	size := len(d.data)
	for _, c := range o.BytesOf(d.data, 0) {
		size += int(c >> 7)
	}
	d.thread.Reserve(size, 1)
	out := make([]byte, 0, size)
	for _, c := range o.BytesOf(d.data, 0) {
		if c < utf8.RuneSelf {
			out = append(out, c)
		} else {
			out = append(out, 0xc0|c>>6, c&0xbf)
		}
	}
	return o.TextOf(out)
}

// narrow decodes with one byte for each character.
func (d *decoder) narrow(encoding, reason string, toRune func(byte) (rune, bool)) string {
	d.out.Grow(len(d.data))
	letter, _ := toRune('A')
	for i := 0; i < len(d.data); {
		d.thread.Tick()
		if letter == 'A' && d.data[i] < utf8.RuneSelf {
			i += copyASCII(d.out, d.data[i:])
		} else if r, ok := toRune(d.data[i]); ok {
			d.out.AddRune(r)
			i++
		} else {
			i = d.fail(encoding, i, i+1, reason)
		}
	}
	return d.out.String()
}

type codePage struct {
	name, aliases string
	table         *charmap.Charmap
}

func codePages() []codePage {
	return []codePage{
		{"cp1250", "", charmap.Windows1250}, {"cp1251", "", charmap.Windows1251}, {"cp1252", "", charmap.Windows1252},
		{"cp1253", "", charmap.Windows1253}, {"cp1254", "", charmap.Windows1254}, {"cp1256", "", charmap.Windows1256},
		{"cp1257", "", charmap.Windows1257}, {"cp1258", "", charmap.Windows1258}, {"cp874", "", charmap.Windows874},
		{"cp037", "", charmap.CodePage037}, {"cp437", "", charmap.CodePage437}, {"cp850", "", charmap.CodePage850},
		{"cp852", "", charmap.CodePage852}, {"cp866", "", charmap.CodePage866},
		{"iso8859-2", "latin2 l2", charmap.ISO8859_2}, {"iso8859-5", "cyrillic", charmap.ISO8859_5},
		{"iso8859-7", "greek", charmap.ISO8859_7}, {"iso8859-9", "latin5 l5", charmap.ISO8859_9},
		{"iso8859-15", "latin9 l9", charmap.ISO8859_15},
		{"cp855", "", charmap.CodePage855}, {"cp858", "", charmap.CodePage858}, {"cp860", "", charmap.CodePage860},
		{"cp862", "", charmap.CodePage862}, {"cp863", "", charmap.CodePage863}, {"cp865", "", charmap.CodePage865},
		{"iso8859-3", "latin3 l3", charmap.ISO8859_3}, {"iso8859-4", "latin4 l4", charmap.ISO8859_4},
		{"iso8859-6", "arabic", charmap.ISO8859_6}, {"iso8859-8", "hebrew", charmap.ISO8859_8},
		{"iso8859-10", "latin6 l6", charmap.ISO8859_10}, {"iso8859-13", "latin7 l7", charmap.ISO8859_13},
		{"iso8859-14", "latin8 l8", charmap.ISO8859_14}, {"iso8859-16", "latin10 l10", charmap.ISO8859_16},
		{"cp1140", "", charmap.CodePage1140}, {"mac-cyrillic", "maccyrillic", charmap.MacintoshCyrillic},
		{"koi8-r", "", charmap.KOI8R}, {"mac-roman", "macroman macintosh", charmap.Macintosh},
		{"cp1255", "", charmap.Windows1255}, {"koi8-u", "", charmap.KOI8U}, {"iso8859-11", "thai", charmap.Windows874},
	}
}

// corrections gives the bytes that Python reads otherwise than the library, whose tables are those of the web.
func (p codePage) corrections() map[byte]rune {
	switch p.name {
	case "cp1255":
		return map[byte]rune{0xca: utf8.RuneError}
	case "koi8-u":
		return map[byte]rune{0xae: '╝', 0xbe: '╬'}
	}
	return nil
}

var codePagesByName = sync.OnceValue(func() map[string]Codec {
	byName := map[string]Codec{}
	for _, page := range codePages() {
		for _, name := range append(strings.Fields(page.aliases), Normalize(page.name), Normalize(strings.TrimPrefix(page.name, "cp"))) {
			byName[name] = Codec{Name: page.name, encode: page.encode, decode: page.decode}
		}
	}
	return byName
})

func findCodePage(key string) (Codec, bool) {
	for _, spelling := range [...][2]string{{"windows_", "cp"}, {"ibm", "cp"}, {"iso_8859", "iso8859"}} {
		key = strings.ReplaceAll(key, spelling[0], spelling[1])
	}
	codec, ok := codePagesByName()[key]
	return codec, ok
}

// isControl reports the C1 controls, which Python's ISO 8859 pages have and the library's may lack.
func (p codePage) isControl(r rune) bool {
	return r >= 0x80 && r < 0xa0 && strings.HasPrefix(p.name, "iso")
}

const undefinedInPage = "character maps to <undefined>"

func (p codePage) encode(e *encoder) string {
	corrections := p.corrections()
	return e.narrow("charmap", undefinedInPage, func(r rune) (byte, bool) {
		if p.isControl(r) {
			return byte(r), true
		}
		for c, corrected := range corrections {
			if r == corrected {
				return c, r != utf8.RuneError
			}
		}
		c, ok := p.table.EncodeRune(r)
		return c, ok && r != utf8.RuneError && corrections[c] == 0 && !p.isControl(rune(c))
	})
}

func (p codePage) decode(d *decoder) string {
	corrections := p.corrections()
	return d.narrow("charmap", undefinedInPage, func(c byte) (rune, bool) {
		if p.isControl(rune(c)) {
			return rune(c), true
		}
		r := cmp.Or(corrections[c], p.table.DecodeByte(c))
		return r, r != utf8.RuneError
	})
}
