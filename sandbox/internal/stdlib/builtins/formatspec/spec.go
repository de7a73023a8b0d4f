// Package formatspec is the format specification mini-language, and the text of ints and floats.
package formatspec

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Spec is [[fill]align][sign][z][#][0][width][grouping][.precision][type].
type Spec struct {
	Fill rune
	// Align is one of <>^=. Sign is one of "+- " and Grouping one of ",_", or else 0.
	Align, Sign, Grouping          byte
	HasNoNegativeZero, IsAlternate bool
	// GroupsPadding makes the zeros that fill the width part of the digits, as in 0,001.
	GroupsPadding bool
	// Width and Precision are -1 when left out.
	Width, Precision int
	Type             rune
}

// Parse reads the spec for a value, which its errors name. It raises ValueError.
func Parse(text string, value o.Value, defaultType rune, defaultAlign byte) Spec {
	s := Spec{Fill: ' ', Type: defaultType}
	rest := Scanner(text)
	var hasFill bool
	s.Fill, s.Align, hasFill = rest.Alignment()
	s.Sign = rest.Take("+- ")
	s.HasNoNegativeZero = rest.Take("z") != 0
	s.IsAlternate = rest.Take("#") != 0
	if !hasFill && rest.Take("0") != 0 {
		s.Fill = '0'
		if s.Align == 0 && defaultAlign == '>' {
			s.Align = '='
		}
	}
	if s.Align == 0 {
		s.Align = defaultAlign
	}
	s.GroupsPadding = s.Fill == '0' && s.Align == '='
	s.Width, s.Precision = rest.Count(), -1
	s.Grouping = rest.Take(",_")
	if s.Grouping == ',' && rest.Take("_") != 0 || s.Grouping == '_' && rest.Take(",") != 0 {
		panic(o.ValueError.Errorf("Cannot specify both ',' and '_'."))
	}
	if rest.Take(".") != 0 {
		if s.Precision = rest.Count(); s.Precision < 0 {
			panic(o.ValueError.Errorf("Format specifier missing precision"))
		}
	}
	if rest != "" {
		var size int
		if s.Type, size = wtf8.Decode(string(rest)); size < len(rest) {
			panic(o.ValueError.Errorf("Invalid format specifier '%s' for object of type '%s'", text, o.TypeName(value)))
		}
	}
	if s.Grouping != 0 && !strings.ContainsRune("\x00deEfFgG%", s.Type) && (s.Grouping != '_' || !strings.ContainsRune("boxX", s.Type)) {
		panic(o.ValueError.Errorf("Cannot specify '%c' with '%s'.", s.Grouping, showCode(s.Type)))
	}
	return s
}

// UnknownType is the error for a presentation type that the value lacks.
func (s Spec) UnknownType(value o.Value) *o.Exception {
	return o.ValueError.Errorf("Unknown format code '%s' for object of type '%s'", showCode(s.Type), o.TypeName(value))
}

func showCode(code rune) string {
	if code > ' ' && code < utf8.RuneSelf {
		return string(code)
	}
	return fmt.Sprintf(`\x%x`, code)
}

// Scanner is the unread part of a spec, for the types whose specs have rules of their own.
type Scanner string

// Take consumes and returns the next byte if it is one of choices, or else returns 0.
func (s *Scanner) Take(choices string) byte {
	// There are so few that a loop beats the library's search.
	for i := 0; i < len(choices) && *s != ""; i++ {
		if choices[i] == (*s)[0] {
			*s = (*s)[1:]
			return choices[i]
		}
	}
	return 0
}

// Alignment consumes [[fill]align]. align is 0 if there is none.
func (s *Scanner) Alignment() (fill rune, align byte, hasFill bool) {
	const alignments = "<>^="
	fill, size := wtf8.Decode(string(*s))
	afterFill := (*s)[size:]
	if align = afterFill.Take(alignments); align != 0 {
		*s = afterFill
		return fill, align, true
	}
	return ' ', s.Take(alignments), false
}

// Count consumes a decimal number, or returns -1 if there is none.
func (s *Scanner) Count() int {
	count := -1
	for *s != "" {
		r, size := wtf8.Decode(string(*s))
		digit := DigitValue(r)
		if digit < 0 {
			break
		}
		if count > (math.MaxInt-digit)/10 {
			panic(o.ValueError.Errorf("Too many decimal digits in format string"))
		}
		count, *s = max(count, 0)*10+digit, (*s)[size:]
	}
	return count
}

// DigitValue returns the value of a decimal digit of any script, or -1.
func DigitValue(r rune) int {
	if '0' <= r && r <= '9' {
		return int(r - '0')
	} else if !unicode.IsDigit(r) {
		return -1
	}
	// Unicode lays digits out in runs of ten that start at zero.
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return int(r-first) % 10
}

// Pad aligns text within the width.
func (s Spec) Pad(t *o.Thread, text string) string { return s.pad(t, "", text) }

// pad puts the fill of "=" between head, which is ASCII, and body.
func (s Spec) pad(t *o.Thread, head, body string) string {
	if s.Width <= 0 {
		return head + body
	}
	missing := s.Width - len(head) - wtf8.Count(body)
	if missing <= 0 {
		return head + body
	}
	var before, between int
	switch s.Align {
	case '>':
		before = missing
	case '^':
		before = missing / 2
	case '=':
		between = missing
	}
	fill, padded := wtf8.String(s.Fill), t.NewBuilder()
	t.Reserve(missing, len(fill))
	padded.Grow(len(head) + len(body) + missing*len(fill))
	padded.Repeat(fill, before)
	padded.Add(head)
	padded.Repeat(fill, between)
	padded.Add(body)
	padded.Repeat(fill, missing-before-between)
	return padded.String()
}

// Number lays a number out: its sign, a prefix such as 0x, the digits to group, and whatever follows them.
func (s Spec) Number(t *o.Thread, isNegative bool, prefix, digits, tail string) string {
	if isNegative {
		prefix = "-" + prefix
	} else if s.Sign == '+' || s.Sign == ' ' {
		prefix = string(s.Sign) + prefix
	}
	if s.Grouping != 0 && digits != "" {
		groupSize, leastWidth := 3, 0
		if strings.ContainsRune("boxX", s.Type) {
			groupSize = 4
		}
		if s.GroupsPadding {
			leastWidth = s.Width - len(prefix) - len(tail)
		}
		digits = Group(t, digits, s.Grouping, groupSize, leastWidth)
	}
	return s.pad(t, prefix, digits+tail)
}

// Group separates digits into groups, after adding zeros until the result is at least leastWidth long.
func Group(t *o.Thread, digits string, separator byte, groupSize, leastWidth int) string {
	t.Reserve(max(leastWidth, len(digits)+len(digits)/groupSize), 1)
	count := max(len(digits), leastWidth-(leastWidth-1)/(groupSize+1))
	grouped := make([]byte, 0, count+count/groupSize)
	for left := count; left > 0; left-- {
		if left < count && left%groupSize == 0 {
			t.Tick()
			grouped = append(grouped, separator)
		}
		if left > len(digits) {
			grouped = append(grouped, '0')
		} else {
			grouped = append(grouped, digits[len(digits)-left])
		}
	}
	return string(grouped)
}
