package numbers

import (
	"errors"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/numeral"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/formatspec"
)

const (
	asciiSpace    = " \t\n\v\f\r"
	decimalDigits = "0123456789"
)

// isPlainNumeral reports whether text has nothing but digits, points and minus signs.
func isPlainNumeral(text string) bool {
	for i := range len(text) {
		if c := text[i]; c-'0' >= 10 && c != '.' && c != '-' {
			return false
		}
	}
	return true
}

// ASCIINumeral turns the digits and spaces of other scripts into ASCII's, and trims the spaces.
func ASCIINumeral(t *o.Thread, text string) string {
	if isPlainNumeral(text) {
		return text
	}
	return strings.Trim(strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return r
		}
		t.Tick()
		if digit := formatspec.DigitValue(r); digit >= 0 {
			return '0' + rune(digit)
		}
		if unicode.IsSpace(r) {
			return ' '
		}
		return '?'
	}, text), asciiSpace)
}

// numeralOf returns the trimmed text of a str, a bytes or a bytearray.
func numeralOf(t *o.Thread, v o.Value) (text string, ok bool) {
	if s, ok := o.As[*o.Str](v); ok {
		return ASCIINumeral(t, s.String()), true
	}
	text, ok = o.AsBytes(v)
	return strings.Trim(text, asciiSpace), ok
}

// CutSign removes a leading + or -.
func CutSign(text string) (rest string, isNegative bool) {
	if text != "" && (text[0] == '+' || text[0] == '-') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

func digitOf(c byte) int {
	switch lower := c | 0x20; {
	case c >= '0' && c <= '9':
		return int(c - '0')
	case lower >= 'a' && lower <= 'z':
		return int(lower-'a') + 10
	}
	return math.MaxInt
}

// WithoutUnderscores removes the underscores between digits. It fails if there are others.
func WithoutUnderscores(text string, base int) (plain string, ok bool) {
	for i := range len(text) {
		if text[i] == '_' && (i == 0 || i == len(text)-1 || digitOf(text[i-1]) >= base || digitOf(text[i+1]) >= base) {
			return "", false
		}
	}
	return strings.ReplaceAll(text, "_", ""), true
}

// intFromText returns nil if v is not text.
func intFromText(t *o.Thread, v o.Value, base int) o.Value {
	text, ok := numeralOf(t, v)
	if !ok {
		return nil
	}
	if integer := ParseInt(t, text, base); integer != nil {
		return integer
	}
	if content, isBytes := o.AsBytes(v); isBytes {
		v = o.Bytes(content)
	}
	panic(o.ValueError.Errorf("invalid literal for int() with base %d: %.200s", base, t.Repr(v)))
}

// ParseInt reads trimmed ASCII as int() does, or returns nil. It raises if there are too many digits.
func ParseInt(t *o.Thread, text string, base int) o.Value {
	if base == 10 {
		if small, err := strconv.ParseInt(text[:min(len(text), 20)], 10, 64); err == nil && len(text) <= 20 {
			return o.Int(small)
		}
	}
	text, isNegative := CutSign(text)
	text, base, mustBeZero := cutBasePrefix(text, base)
	text, ok := WithoutUnderscores(text, base)
	if !ok || text == "" || strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || digitOf(byte(r)) >= base }) {
		return nil
	}
	var n *big.Int
	if bits.OnesCount(uint(base)) == 1 {
		n = packDigits(strings.TrimLeft(text, "0"), bits.TrailingZeros(uint(base)))
	} else if limit := formatspec.DigitLimit(t); limit > 0 && len(text) > limit {
		panic(o.ValueError.Errorf("Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
			"use sys.set_int_max_str_digits() to increase the limit", limit, len(text)))
	} else {
		n = ParseDigits(t, text, base)
	}
	if mustBeZero && n.Sign() != 0 {
		return nil
	}
	if isNegative {
		n.Neg(n)
	}
	return o.NewBigInt(n)
}

// ParseDigits reads valid digits by halves, since math/big's time is quadratic.
func ParseDigits(t *o.Thread, digits string, base int) *big.Int {
	const mostAtOnce = 4096
	if digits = strings.TrimLeft(digits, "0"); len(digits) <= mostAtOnce {
		n, _ := new(big.Int).SetString("0"+digits, base)
		return n
	}
	o.CheckIntBits(int64(float64(len(digits)-1) * math.Log2(float64(base))))
	half := len(digits) / 2
	high, low := ParseDigits(t, digits[:half], base), ParseDigits(t, digits[half:], base)
	t.Tick()
	scale := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(len(digits)-half)), nil)
	return low.Add(low, high.Mul(high, scale))
}

// cutBasePrefix also settles base 0, where only zero itself may start with a bare 0.
func cutBasePrefix(text string, base int) (digits string, actualBase int, mustBeZero bool) {
	if len(text) >= 2 && text[0] == '0' {
		if kind := strings.IndexByte("boxBOX", text[1]); kind >= 0 {
			if named := [...]int{2, 8, 16}[kind%3]; base == 0 || base == named {
				return strings.TrimPrefix(text[2:], "_"), named, false
			}
		}
	}
	if base == 0 {
		return text, 10, strings.HasPrefix(text, "0")
	}
	return text, base, false
}

// packDigits reads a base that is a power of two in linear time, which math/big does only for some.
func packDigits(digits string, bitsEach int) *big.Int {
	o.CheckIntBits(int64(len(digits)-1)*int64(bitsEach) + 1)
	words := make([]big.Word, len(digits)*bitsEach/bits.UintSize+2)
	for i := range len(digits) {
		digit, position := big.Word(digitOf(digits[len(digits)-1-i])), i*bitsEach
		word, offset := position/bits.UintSize, position%bits.UintSize
		words[word] |= digit << offset
		words[word+1] |= digit >> (bits.UintSize - offset)
	}
	return new(big.Int).SetBits(words)
}

// parseSpecial reads infinity or NaN, with any sign.
func parseSpecial(text string) (f float64, ok bool) {
	switch word, isNegative := CutSign(text); {
	case strings.EqualFold(word, "inf") || strings.EqualFold(word, "infinity"):
		return withSign(math.Inf(1), isNegative), true
	case strings.EqualFold(word, "nan"):
		return withSign(NaN(), isNegative), true
	}
	return 0, false
}

// NaN is float("nan"), whose bits differ from those of Go's.
func NaN() float64 { return math.Float64frombits(0x7ff8 << 48) }

func withSign(size float64, isNegative bool) float64 {
	if isNegative {
		return math.Copysign(size, -1)
	}
	return size
}

// ParseFloat reads trimmed ASCII as float() does.
func ParseFloat(text string) (f float64, ok bool) {
	if !isPlainNumeral(text) {
		if strings.Trim(text, decimalDigits+"+-._eE") != "" {
			return parseSpecial(text)
		}
		if text, ok = WithoutUnderscores(text, 10); !ok {
			return 0, false
		}
	}
	return numeral.ParseFloat(text)
}

func parseHexFloat(text string) float64 {
	text = strings.Trim(text, asciiSpace)
	if special, ok := parseSpecial(text); ok {
		return special
	}
	text, isNegative := CutSign(strings.ToLower(text))
	text = "0x" + strings.TrimPrefix(text, "0x")
	if !strings.Contains(text, "p") {
		text += "p0"
	}
	f, err := strconv.ParseFloat(text, 64)
	switch {
	case strings.Contains(text, "_") || errors.Is(err, strconv.ErrSyntax):
		panic(o.ValueError.Errorf("invalid hexadecimal floating-point string"))
	case err != nil:
		panic(o.OverflowError.Errorf("hexadecimal value too large to represent as a float"))
	}
	return withSign(f, isNegative)
}
