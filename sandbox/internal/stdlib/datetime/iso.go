package datetime

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// scanShape matches text against a shape such as "yyyy-mm-dd". Each run of a small letter is a number.
func scanShape(text, shape string) (numbers [3]int, ok bool) {
	if len(text) != len(shape) {
		return numbers, false
	}
	last := -1
	for i := range len(shape) {
		isNumber := shape[i] >= 'a'
		if isNumber && !isDigit(text[i]) || !isNumber && text[i] != shape[i] {
			return numbers, false
		}
		if isNumber {
			if i == 0 || shape[i] != shape[i-1] {
				last++
			}
			numbers[last] = numbers[last]*10 + int(text[i]-'0')
		}
	}
	return numbers, true
}

// parseISODate returns nil for bad syntax. The result checks the ranges, since those errors come second.
func parseISODate(text string) func() *date {
	for _, shape := range [...]string{"yyyy-mm-dd", "yyyymmdd"} {
		if n, ok := scanShape(text, shape); ok {
			return func() *date { return newDate(n[0], n[1], n[2]) }
		}
	}
	for _, shape := range [...]string{"yyyy-Www-d", "yyyyWwwd", "yyyy-Www", "yyyyWww"} {
		if n, ok := scanShape(text, shape); ok {
			if !strings.HasSuffix(shape, "d") {
				n[2] = 1
			}
			found := timemod.FromISO(n[0], n[1], n[2])
			if year, week := found.ISOWeek(); year == n[0] && week == n[1] && year > 0 {
				return func() *date { return dateAt(found) }
			}
		}
	}
	return nil
}

// dateLength finds where the date ends. Any character may follow it, so a week date can be ambiguous.
func dateLength(text string) int {
	at := func(i int) byte {
		if i < len(text) {
			return text[i]
		}
		return 0
	}
	switch {
	case at(4) == '-' && at(5) == 'W' && (at(8) != '-' || isDigit(at(10))):
		return 8
	case at(4) == '-':
		return 10
	case at(4) != 'W':
		return 8
	}
	end := 7
	for isDigit(at(end)) {
		end++
	}
	if end < 9 {
		return end
	}
	return 7 + end%2
}

func parseClock(text string) (c clock, ok bool) {
	whole, fraction, hasFraction := strings.Cut(strings.Replace(text, ",", ".", 1), ".")
	if hasFraction && (fraction == "" || strings.Trim(fraction, "0123456789") != "") {
		return c, false
	}
	for _, shape := range [...]string{"hh:mm:ss", "hh:mm", "hhmmss", "hhmm", "hh"} {
		if n, ok := scanShape(whole, shape); ok {
			return clock{n[0], n[1], n[2], timemod.Fraction(fraction), 0, o.None}, true
		}
	}
	return c, false
}

// parseISOTime leaves the ranges unchecked.
func parseISOTime(t *o.Thread, text string) (clock, bool) {
	start := strings.IndexAny(text, "Z+-")
	if start < 0 {
		return parseClock(text)
	}
	// CPython lets a space pass before the offset, as git prints one, except after a short fraction.
	wall := text[:start]
	if point := strings.IndexAny(wall, ".,"); point < 0 || len(wall)-point > len(".ffffff") {
		wall = strings.TrimSuffix(wall, " ")
	}
	c, ok := parseClock(wall)
	if !ok || text[start] == 'Z' {
		c.zone = utc
		return c, ok && start == len(text)-1
	}
	offset, ok := parseClock(text[start+1:])
	micros := offset.sinceMidnight()
	if text[start] == '-' {
		micros = -micros
	}
	c.zone = newTimezone(t, newDelta(0, micros), nil)
	return c, ok
}

func parseISODateTime(t *o.Thread, text string) constructible {
	length := min(dateLength(text), len(text))
	build := parseISODate(text[:length])
	if build == nil {
		return nil
	}
	wall, ok := clockAt(0), true
	if rest := text[length:]; rest != "" {
		_, separator := wtf8.Decode(rest)
		wall, ok = parseISOTime(t, rest[separator:])
	}
	if !ok {
		return nil
	}
	return &DateTime{*build(), *wall.checked()}
}
