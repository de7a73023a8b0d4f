package syntax

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"

	"github.com/periscope/periscope/sandbox/internal/numeral"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// maxDecimalDigits is CPython's default bound on decimal conversion, which takes quadratic time.
const maxDecimalDigits = 4300

func (p *parser) number() *Constant {
	t := p.next()
	text := strings.ReplaceAll(p.text(t), "_", "")
	c := &Constant{ExprSpan: ExprSpan{t.Span}, Kind: IntConstant}
	base, _ := radix(text)
	if base != 10 {
		text = text[2:]
	} else if strings.ContainsAny(text, ".eEjJ") {
		c.Kind = FloatConstant
		if text[len(text)-1]|0x20 == 'j' {
			c.Kind, text = ImaginaryConstant, text[:len(text)-1]
		}
		c.Float, _ = numeral.ParseFloat(text) // The lexer has checked its form.
		return c
	}
	if small, err := strconv.ParseInt(text, base, 64); err == nil {
		c.Int = small
		return c
	}
	if base == 10 && len(text) > maxDecimalDigits {
		p.abort(syntaxError(t.Span, "Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
			"use sys.set_int_max_str_digits() to increase the limit - "+
			"Consider hexadecimal for huge integer literals to avoid decimal conversion limits.", maxDecimalDigits, len(text)))
	}
	c.Big = parseBig(text, base)
	return c
}

// parseBig halves a long octal number, which math/big would read in quadratic time.
func parseBig(digits string, base int) *big.Int {
	if half := len(digits) / 2; base == 8 && half > 1000 {
		high := parseBig(digits[:len(digits)-half], base)
		return high.Lsh(high, uint(3*half)).Or(high, parseBig(digits[len(digits)-half:], base))
	}
	value, _ := new(big.Int).SetString(digits, base)
	return value
}

// stringLiteral decodes one string or bytes token.
func (p *parser) stringLiteral() *Constant {
	t := p.next()
	text := p.text(t)
	prefix := text[:strings.IndexAny(text, `'"`)]
	quotes := len(quoteAt(text[len(prefix):]))
	c := &Constant{ExprSpan: ExprSpan{t.Span}, Kind: StrConstant, Text: text[len(prefix)+quotes : len(text)-quotes]}
	c.HasUPrefix = prefix == "u"
	if strings.ContainsAny(prefix, "bB") {
		c.Kind = BytesConstant
		if !isASCII(c.Text) {
			p.abort(syntaxError(t.Span, "bytes can only contain ASCII literal characters"))
		}
	}
	if !strings.ContainsAny(prefix, "rR") {
		p.unescape(c)
	}
	return c
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// unescape replaces the backslash escapes in c.Text.
func (p *parser) unescape(c *Constant) {
	text := c.Text
	if !strings.Contains(text, `\`) {
		return
	}
	isBytes := c.Kind == BytesConstant
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		if text[i] != '\\' || i+1 == len(text) {
			out = append(out, text[i])
			i++
			continue
		}
		r, size, problem := decodeEscape(text[i:], isBytes)
		switch {
		case problem != "" && isBytes:
			p.abort(syntaxError(c.Span, `(value error) invalid \x escape at position %d`, i))
		case problem != "":
			p.abort(syntaxError(c.Span, "(unicode error) 'unicodeescape' codec can't decode bytes in position %d-%d: %s",
				escapedLength(text[:i]), escapedLength(text[:i+size])-1, problem))
		case r == noRune:
		case size == 1 && text[i+1] < utf8.RuneSelf:
			p.warnOfEscape(c, "invalid escape sequence '%s'", text[i:i+2])
			out = append(out, '\\')
		case isBytes:
			out = append(out, byte(r))
		default:
			out = wtf8.Append(out, r)
		}
		if r > 0o377 && isDigit(text[i+1]) {
			p.warnOfEscape(c, "invalid octal escape sequence '%s'", text[i:i+size])
		}
		i += size
	}
	c.Text = string(out)
}

// warnOfEscape notes only a literal's first doubtful escape, however often it is read.
func (p *parser) warnOfEscape(c *Constant, format, escape string) {
	if n := len(p.warnings); !p.isProbing && (n == 0 || p.warnings[n-1].Span != c.Span) {
		p.warnings = append(p.warnings, syntaxError(c.Span, format, escape))
	}
}

// escapedLength counts as CPython's messages do: a character outside ASCII takes the ten bytes of a \U escape.
func escapedLength(text string) (length int) {
	for _, r := range text {
		length++
		if r >= utf8.RuneSelf {
			length += 9
		}
	}
	return length
}

const noRune rune = -1

// decodeEscape reads the escape that starts text. An unknown one yields just its backslash.
func decodeEscape(text string, isBytes bool) (r rune, size int, problem string) {
	c := text[1]
	if i := strings.IndexByte(`\'"abfnrtv`, c); i >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[i]), 2, ""
	}
	switch {
	case c == '\n':
		return noRune, 2, ""
	case digitValue(c) < 8:
		for size = 1; size < min(4, len(text)) && digitValue(text[size]) < 8; size++ {
			r = r*8 + rune(text[size]-'0')
		}
		return r, size, ""
	case c == 'x':
		return decodeHexEscape(text, 2)
	case c == 'u' && !isBytes:
		return decodeHexEscape(text, 4)
	case c == 'U' && !isBytes:
		return decodeHexEscape(text, 8)
	case c == 'N' && !isBytes:
		return DecodeNamedEscape(text)
	}
	return '\\', 1, ""
}

func decodeHexEscape(text string, digits int) (r rune, size int, problem string) {
	var value int64
	for size = 2; size < 2+digits; size++ {
		if size == len(text) || digitValue(text[size]) >= 16 {
			return 0, size, fmt.Sprintf("truncated %s%s escape", text[:2], strings.Repeat("X", digits))
		}
		value = value*16 + int64(digitValue(text[size]))
	}
	if value > unicode.MaxRune {
		return 0, size, "illegal Unicode character"
	}
	return rune(value), size, ""
}

// DecodeNamedEscape reads the \N{...} that text starts with.
func DecodeNamedEscape(text string) (r rune, size int, problem string) {
	const malformed = `malformed \N character escape`
	if !strings.HasPrefix(text, `\N{`) {
		return 0, 2, malformed
	}
	end := strings.IndexByte(text, '}')
	switch end {
	case -1:
		return 0, len(text), malformed
	case 3:
		return 0, end, malformed
	}
	r, found := RuneNamed(text[3:end])
	if !found {
		return 0, end + 1, "unknown Unicode character name"
	}
	return r, end + 1, ""
}

// RuneNamed finds the character of a \N{name} escape.
func RuneNamed(name string) (rune, bool) {
	name = strings.ToUpper(name)
	if digits, found := strings.CutPrefix(name, "CJK UNIFIED IDEOGRAPH-"); found {
		code, err := strconv.ParseUint(digits, 16, 21)
		return rune(code), err == nil && strings.HasPrefix(runenames.Name(rune(code)), "<CJK Ideograph")
	}
	r, found := runesByName()[name]
	return r, found
}

// runesByName inverts runenames, and adds the names that it leaves to a rule or an alias.
var runesByName = sync.OnceValue(func() map[string]rune {
	names := make(map[string]rune, 48000)
	// Other planes hold only numbered ideographs, private use and unassigned code points.
	for _, block := range [...][2]rune{{0, 0x1FFFF}, {0x2F800, 0x2FA1F}, {0xE0000, 0xE01EF}} {
		for r := block[0]; r <= block[1]; r++ {
			if name := runenames.Name(r); name != "" && name[0] != '<' {
				names[name] = r
			}
		}
	}
	for r := rune(firstSyllable); r <= lastSyllable; r++ {
		names[SyllableName(r)] = r
	}
	for r, aliases := range map[rune]string{
		0: "NULL,NUL", 7: "ALERT,BEL", 8: "BACKSPACE,BS", 9: "CHARACTER TABULATION,HORIZONTAL TABULATION,HT,TAB",
		10: "LINE FEED,NEW LINE,END OF LINE,LF,NL,EOL", 11: "LINE TABULATION,VERTICAL TABULATION,VT",
		12: "FORM FEED,FF", 13: "CARRIAGE RETURN,CR", 27: "ESCAPE,ESC", 32: "SP", 127: "DELETE,DEL",
		0x85: "NEXT LINE,NEL", 0xA0: "NBSP", 0xAD: "SHY", 0x200B: "ZWSP", 0x200C: "ZWNJ", 0x200D: "ZWJ",
		0x200E: "LRM", 0x200F: "RLM", 0x202F: "NNBSP", 0x2060: "WJ", 0xFE0E: "VS15", 0xFE0F: "VS16",
		0xFEFF: "BYTE ORDER MARK,BOM,ZWNBSP",
	} {
		for alias := range strings.SplitSeq(aliases, ",") {
			names[alias] = r
		}
	}
	return names
})

const firstSyllable, lastSyllable = 0xAC00, 0xD7A3

// SyllableName names a Hangul syllable after its three parts.
func SyllableName(r rune) string {
	leads := [...]string{"G", "GG", "N", "D", "DD", "R", "M", "B", "BB", "S", "SS", "", "J", "JJ", "C", "K", "T", "P", "H"}
	vowels := [...]string{"A", "AE", "YA", "YAE", "EO", "E", "YEO", "YE", "O", "WA", "WAE", "OE", "YO", "U", "WEO", "WE", "WI", "YU", "EU", "YI", "I"}
	tails := [...]string{
		"", "G", "GG", "GS", "N", "NJ", "NH", "D", "L", "LG", "LM", "LB", "LS", "LT", "LP", "LH", "M", "B", "BS", "S", "SS", "NG", "J", "C", "K", "T", "P", "H",
	}
	n := int(r - firstSyllable)
	return "HANGUL SYLLABLE " + leads[n/len(tails)/len(vowels)] + vowels[n/len(tails)%len(vowels)] + tails[n%len(tails)]
}
