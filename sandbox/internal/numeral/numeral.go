// Package numeral reads decimal text as a float, at any length.
package numeral

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// mostTrusted is a length at which strconv is right. It misplaces the point after some hundreds of whole digits, and caps an exponent.
const mostTrusted = 400

// ParseFloat reads digits with any sign, point and exponent. A number that is too large is infinity.
func ParseFloat(text string) (f float64, ok bool) {
	f, err := strconv.ParseFloat(text, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, false
	}
	if len(text) <= mostTrusted {
		return f, true
	}
	mantissa, power, _ := strings.Cut(strings.ToLower(strings.TrimLeft(text, "+-")), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	// An absent exponent gives 0, and a huge one the nearest bound, which is beyond any text's length.
	exponent, _ := strconv.ParseInt(power, 10, 48)
	size, _ := strconv.ParseFloat(fmt.Sprintf("0.%se%d", digits, exponent+int64(len(digits)-len(fraction))), 64)
	return math.Copysign(size, f), true
}
