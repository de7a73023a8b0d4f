package timemod

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Parsed is what strptime found.
type Parsed struct {
	Fields
	Microsecond, OffsetMicroseconds int
}

// layout is a compiled strptime format, with one group for each of its letters.
type layout struct {
	pattern *regexp.Regexp
	letters string
}

type layoutCache struct{ byFormat map[string]*layout }

// Go's regexp cannot be interrupted, so what it is handed is bounded.
const (
	maxFormatLength = 2048
	maxTextLength   = 1 << 20
)

func names(letter byte) (all []string) {
	if letter == 'a' || letter == 'A' {
		for day := range 7 {
			all = append(all, DayName(day))
		}
	} else {
		for month := range time.Month(12) {
			all = append(all, (month + 1).String())
		}
	}
	if letter >= 'a' {
		for i := range all {
			all[i] = all[i][:3]
		}
	}
	return all
}

// letterPattern prefers two digits to one, and returns "" for an unknown letter.
func letterPattern(letter byte) string {
	switch letter {
	case 'a', 'A', 'b', 'B':
		return strings.Join(names(letter), "|")
	case 'd':
		return `[12]\d|3[01]|[0 ]?[1-9]`
	case 'f':
		return `\d{1,6}`
	case 'H':
		return `2[0-3]|[01]?\d`
	case 'I', 'm':
		return `1[0-2]|0?[1-9]`
	case 'j':
		return `[12]\d\d|3[0-5]\d|36[0-6]|0?[1-9]\d|0?0?[1-9]`
	case 'M':
		return `[0-5]?\d`
	case 'S':
		return `6[01]|[0-5]?\d`
	case 'U', 'W':
		return `5[0-3]|[0-4]?\d`
	case 'V':
		return `5[0-3]|[1-4]\d|0[1-9]|\d`
	case 'u':
		return `[1-7]`
	case 'w':
		return `[0-6]`
	case 'y':
		return `\d{2}`
	case 'Y', 'G':
		return `\d{4}`
	case 'p':
		return `[ap]m`
	case 'z':
		return `(?-i:Z)|[-+]\d{2}:?[0-5]\d(?::?[0-5]\d(?:\.\d{1,6})?)?`
	case 'Z':
		return `gmt|utc`
	}
	return ""
}

const blanks = `[\s\v\x1c-\x1f\x85\pZ]+`

func (l *layout) translate(t *o.Thread, format string) (pattern string) {
	for rest := format; rest != ""; {
		r, size := wtf8.Decode(rest)
		if rest = rest[size:]; chars.IsSpace(r) {
			pattern, rest = pattern+blanks, strings.TrimLeftFunc(rest, chars.IsSpace)
			continue
		} else if r != '%' {
			pattern += regexp.QuoteMeta(string(r))
			continue
		} else if rest == "" {
			panic(o.ValueError.Errorf("stray %% in format '%s'", format))
		}
		r, size = wtf8.Decode(rest)
		letter := rest[0]
		switch rest = rest[size:]; {
		case letter == '%':
			pattern += "%"
		case letter == 'c' || letter == 'x' || letter == 'X':
			pattern += l.translate(t, strings.Replace(expansion(letter), "%e", "%d", 1))
		case letterPattern(letter) == "":
			if chars.IsSpace(r) || strings.ContainsRune(`.^$*+?(){}[]|\`, r) {
				r = '%'
			}
			panic(o.ValueError.Errorf("'%c' is a bad directive in format '%s'", r, format))
		case strings.IndexByte(l.letters, letter) >= 0:
			panic(t.Call(t.Env.Import("re").Get("error"), o.NewStr("redefinition of group name '"+string(r)+"'")))
		default:
			pattern, l.letters = pattern+"("+letterPattern(letter)+")", l.letters+string(r)
		}
	}
	return pattern
}

func compileLayout(t *o.Thread, format string) *layout {
	cache := o.State[layoutCache](t)
	if cache.byFormat[format] == nil {
		l := &layout{}
		l.pattern = regexp.MustCompile("^(?i)" + l.translate(t, format))
		if cache.byFormat == nil || len(cache.byFormat) > 64 {
			cache.byFormat = map[string]*layout{}
		}
		cache.byFormat[format] = l
	}
	return cache.byFormat[format]
}

// Parse is strptime.
func Parse(t *o.Thread, text, format string) Parsed {
	if len(format) > maxFormatLength || len(text) > maxTextLength {
		panic(o.Unsupported("strptime() of a format over 2 KiB or a text over 1 MiB"))
	}
	l := compileLayout(t, format)
	groups := l.pattern.FindStringSubmatch(text)
	if groups == nil {
		panic(o.ValueError.Errorf("time data %s does not match format %s", t.Repr(o.NewStr(text)), t.Repr(o.NewStr(format))))
	}
	if len(groups[0]) < len(text) {
		panic(o.ValueError.Errorf("unconverted data remains: %s", text[len(groups[0]):]))
	}
	r := reading{Parsed: Parsed{Fields: Fields{Year: 1900, Month: 1, Day: 1, IsDST: -1}}, letters: l.letters}
	if i := strings.IndexByte(l.letters, 'p'); i >= 0 {
		r.isAfternoon = strings.EqualFold(groups[i+1], "pm")
	}
	for i, group := range groups[1:] {
		r.take(l.letters[i], group)
	}
	r.settleDate()
	return r.Parsed
}

// reading gathers the groups of one match.
type reading struct {
	Parsed
	letters                              string
	isoYear, isoWeek, week, weekStartsOn int
	isAfternoon                          bool
}

func (r *reading) has(letters string) bool { return strings.ContainsAny(r.letters, letters) }

// Fraction reads the digits after a decimal point as microseconds.
func Fraction(digits string) int { return integer((digits + "000000")[:6]) }

// integer reads digits that were already checked.
func integer(digits string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(digits))
	return n
}

func (r *reading) take(letter byte, text string) {
	n := integer(text)
	if strings.IndexByte("aAbB", letter) >= 0 {
		for i, name := range names(letter) {
			if strings.EqualFold(name, text) {
				n = i
			}
		}
	}
	switch letter {
	case 'Y':
		r.Year = n
	case 'y':
		r.Year = 1969 + (n+31)%100
	case 'G':
		r.isoYear = n
	case 'm':
		r.Month = n
	case 'b', 'B':
		r.Month = n + 1
	case 'd':
		r.Day = n
	case 'H':
		r.Hour = n
	case 'I':
		if r.Hour = n % 12; r.isAfternoon {
			r.Hour += 12
		}
	case 'M':
		r.Minute = n
	case 'S':
		r.Second = n
	case 'f':
		r.Microsecond = Fraction(text)
	case 'a', 'A':
		r.Weekday = n
	case 'w', 'u':
		r.Weekday = (n + 6) % 7
	case 'j':
		r.YearDay = n
	case 'U':
		r.week, r.weekStartsOn = n, 6
	case 'W':
		r.week, r.weekStartsOn = n, 0
	case 'V':
		r.isoWeek = n
	case 'z':
		r.takeOffset(text)
	case 'Z':
		r.Zone, r.IsDST = o.NewStr(text), 0
	}
}

func (r *reading) takeOffset(text string) {
	if r.Offset = o.Int(0); text == "Z" {
		return
	}
	whole, fraction, _ := strings.Cut(text[1:], ".")
	digits := strings.ReplaceAll(whole, ":", "")
	if len(digits) == 6 && len(whole) == 7 {
		if whole[2] == ':' {
			panic(o.ValueError.Errorf("Inconsistent use of : in %s", text))
		}
		panic(o.ValueError.Errorf("invalid literal for int() with base 10: '%s'", whole[4:6]))
	}
	seconds, microseconds := integer(digits[:2])*3600+integer(digits[2:4])*60+integer(digits[4:]), Fraction(fraction)
	if text[0] == '-' {
		seconds, microseconds = -seconds, -microseconds
	}
	r.Offset, r.OffsetMicroseconds = o.Int(seconds), microseconds
}

const weekdayLetters = "aAwu"

func (r *reading) checkISODirectives() {
	const weekday = "a weekday directive ('%A', '%a', '%w', or '%u')."
	fault := ""
	switch {
	case r.has("G") && r.has("j"):
		fault = "Day of the year directive '%j' is not compatible with ISO year directive '%G'. Use '%Y' instead."
	case r.has("G") && (!r.has("V") || !r.has(weekdayLetters)):
		fault = "ISO year directive '%G' must be used with the ISO week directive '%V' and " + weekday
	case r.has("G") || !r.has("V"):
		return
	case !r.has("Yy") || !r.has(weekdayLetters):
		fault = "ISO week directive '%V' must be used with the ISO year directive '%G' and " + weekday
	default:
		fault = "ISO week directive '%V' is incompatible with the year directive '%Y'. Use the ISO year '%G' instead."
	}
	panic(o.ValueError.Errorf("%s", fault))
}

// CheckISOWeek raises ValueError unless the year has that week.
func CheckISOWeek(year, week int) {
	if _, last := Midnight(year, 12, 28).ISOWeek(); week < 1 || week > last {
		panic(o.ValueError.Errorf("Invalid week: %d", week))
	}
}

// settleDate works out the date from whichever of its forms was given.
func (r *reading) settleDate() {
	r.checkISODirectives()
	isLeapDayAlone := !r.has("Yy") && r.Month == 2 && r.Day == 29
	if isLeapDayAlone {
		r.Year = 1904
	}
	var date time.Time
	switch CheckDate(r.Year, 1, 1); {
	case r.has("j"):
		date = Midnight(r.Year, 1, r.YearDay)
	case r.has("UW") && r.has(weekdayLetters):
		first, day := (Weekday(Midnight(r.Year, 1, 1))+7-r.weekStartsOn)%7, (r.Weekday+7-r.weekStartsOn)%7
		start := -first
		if r.week > 0 {
			start = (7-first)%7 + 7*(r.week-1)
		}
		date = Midnight(r.Year, 1, 1+start+day)
	case r.has("G"):
		CheckISOWeek(r.isoYear, r.isoWeek)
		date = FromISO(r.isoYear, r.isoWeek, r.Weekday+1)
	default:
		CheckDate(r.Year, r.Month, r.Day)
		date = Midnight(r.Year, r.Month, r.Day)
	}
	found := FieldsOf(date)
	CheckDate(found.Year, 1, 1)
	if r.Year, r.Month, r.Day = found.Year, found.Month, found.Day; !r.has("j") {
		r.YearDay = found.YearDay
	}
	if !r.has(weekdayLetters) {
		r.Weekday = found.Weekday
	}
	if isLeapDayAlone {
		r.Year = 1900
	}
}
