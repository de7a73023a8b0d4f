package timemod

import (
	"strconv"
	"strings"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// directive is one "%" sequence with glibc's flags and width.
type directive struct {
	padding, letter    byte
	isUpper, isSwapped bool
	width              int
}

// readDirective takes the text after "%". The letter is 0 if the text ends first, or a modifier doesn't suit it.
func readDirective(text string) (d directive, length int) {
	for ; length < len(text) && strings.IndexByte("_-0^#", text[length]) >= 0; length++ {
		switch flag := text[length]; flag {
		case '^':
			d.isUpper = true
		case '#':
			d.isSwapped = true
		default:
			d.padding = flag
		}
	}
	for ; length < len(text) && '0' <= text[length] && text[length] <= '9'; length++ {
		d.width = min(d.width*10+int(text[length]-'0'), 1<<31)
	}
	unsuited := ""
	if strings.HasPrefix(text[length:], "E") {
		unsuited, length = "aAbBdDeFgGhHIjklmMSUVwW", length+1
	} else if strings.HasPrefix(text[length:], "O") {
		unsuited, length = "aAcDFxXY", length+1
	}
	if length < len(text) {
		if strings.IndexByte(unsuited, text[length]) < 0 {
			d.letter = text[length]
		}
		length++
	}
	return d, length
}

// Format is strftime, as glibc does it in the C locale.
func (f Fields) Format(t *o.Thread, format string) string {
	out := t.NewBuilder()
	for {
		t.Tick()
		literal, rest, found := strings.Cut(format, "%")
		if out.Add(literal); !found {
			return out.String()
		}
		d, length := readDirective(rest)
		if value, digits, padding := f.number(t, d.letter); digits > 0 {
			if d.letter == 'z' && f.IsDST >= 0 {
				d.writeOffset(out, value)
			} else if d.letter != 'z' {
				d.writeNumber(out, value, digits, padding)
			}
		} else if text, ok := f.words(t, d); ok {
			d.writeText(out, text)
		} else {
			d.writeText(out, "%"+rest[:length])
		}
		format = rest[length:]
	}
}

func (d directive) writeText(out *o.Builder, text string) {
	fill := " "
	if d.padding == '0' {
		fill = "0"
	}
	out.Repeat(fill, max(d.width-len(text), 0))
	if d.isUpper && d.letter != 'P' && (!d.isSwapped || d.letter != 'p' && d.letter != 'Z') {
		text = wtf8.Map(func(r rune) rune {
			if 'a' <= r && r <= 'z' {
				return r - 'a' + 'A'
			}
			return r
		}, text)
	}
	out.Add(text)
}

func (d directive) writeNumber(out *o.Builder, value, digits int, padding byte) {
	if d.padding != 0 {
		padding = d.padding
	}
	text := strconv.Itoa(value)
	missing := max(max(digits, d.width)-len(text), 0)
	switch padding {
	case '-':
		out.Repeat(" ", max(d.width-len(text), 0))
	case '_':
		out.Repeat(" ", missing)
	default:
		if value < 0 {
			out.AddByte('-')
			text = text[1:]
		}
		out.Repeat("0", missing)
	}
	out.Add(text)
}

func (d directive) writeOffset(out *o.Builder, seconds int) {
	sign := "+"
	if seconds < 0 {
		sign, seconds = "-", -seconds
	}
	d.writeText(out, sign)
	d.writeNumber(out, seconds/3600*100+seconds/60%60, 4, '0')
}

// isoWeek goes by the weekday and the day of the year alone, which a time tuple may set freely.
func (f Fields) isoWeek() (year, week int) {
	thursday := Midnight(f.Year, 1, f.YearDay-f.Weekday+3)
	return thursday.Year(), (thursday.YearDay()-1)/7 + 1
}

// number returns no digits for a letter that isn't numeric.
func (f Fields) number(t *o.Thread, letter byte) (value, digits int, padding byte) {
	lastTwo := func(year int) int { return (year%100 + 100) % 100 }
	isoYear, isoWeek := f.isoWeek()
	sundayFirst := (f.Weekday + 1) % 7
	switch letter {
	case 'C':
		return (f.Year - lastTwo(f.Year)) / 100, 1, '0'
	case 'd':
		return f.Day, 2, '0'
	case 'e':
		return f.Day, 2, '_'
	case 'G':
		return isoYear, 1, '0'
	case 'g':
		return lastTwo(isoYear), 2, '0'
	case 'H':
		return f.Hour, 2, '0'
	case 'I':
		return (f.Hour+11)%12 + 1, 2, '0'
	case 'j':
		return f.YearDay, 3, '0'
	case 'k':
		return f.Hour, 2, '_'
	case 'l':
		return (f.Hour+11)%12 + 1, 2, '_'
	case 'm':
		return f.Month, 2, '0'
	case 'M':
		return f.Minute, 2, '0'
	case 's':
		return int(f.unix()), 1, '_'
	case 'S':
		return f.Second, 2, '0'
	case 'u':
		return f.Weekday + 1, 1, '0'
	case 'U':
		return (f.YearDay + 6 - sundayFirst) / 7, 2, '0'
	case 'V':
		return isoWeek, 2, '0'
	case 'w':
		return sundayFirst, 1, '0'
	case 'W':
		return (f.YearDay + 6 - f.Weekday) / 7, 2, '0'
	case 'y':
		return lastTwo(f.Year), 2, '0'
	case 'Y':
		return f.Year, 1, '0'
	case 'z':
		if !o.IsNone(f.Offset) {
			value = CInt(t, f.Offset)
		}
		return value, 4, '0'
	}
	return 0, 0, 0
}

// expansion is the format that a letter stands for, or "".
func expansion(letter byte) string {
	switch letter {
	case 'c':
		return "%a %b %e %H:%M:%S %Y"
	case 'D', 'x':
		return "%m/%d/%y"
	case 'F':
		return "%Y-%m-%d"
	case 'r':
		return "%I:%M:%S %p"
	case 'R':
		return "%H:%M"
	case 'T', 'X':
		return "%H:%M:%S"
	}
	return ""
}

func (f Fields) words(t *o.Thread, d directive) (text string, ok bool) {
	swap := strings.ToUpper
	switch d.letter {
	case 'a':
		text = DayName(f.Weekday)[:3]
	case 'A':
		text = DayName(f.Weekday)
	case 'b', 'h':
		text = time.Month(f.Month).String()[:3]
	case 'B':
		text = time.Month(f.Month).String()
	case 'p', 'P':
		text, swap = []string{"AM", "PM"}[f.Hour/12], strings.ToLower
	case 'Z':
		if swap = strings.ToLower; !o.IsNone(f.Zone) {
			text = o.Text(f.Zone, "tm_zone")
		} else if f.IsDST >= 0 {
			text = "UTC"
		}
	case 'n':
		text = "\n"
	case 't':
		text = "\t"
	case '%':
		text = "%"
	default:
		return f.Format(t, expansion(d.letter)), expansion(d.letter) != ""
	}
	if d.isSwapped || d.letter == 'P' {
		text = swap(text)
	}
	return text, true
}
