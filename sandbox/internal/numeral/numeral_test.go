package numeral

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLongNumeralsKeepTheirValue(t *testing.T) {
	zeros := strings.Repeat("0", 200_000)
	for text, want := range map[string]float64{
		"1" + zeros + "e-200000":          1,
		"-25" + zeros[:900] + ".0E-901":   -2.5,
		"0." + zeros + "125e+200003":      125,
		"+" + zeros + "7.":                7,
		"9007199254740993." + zeros + "1": 9007199254740994,
		"-" + zeros:                       math.Copysign(0, -1),
		"1" + zeros:                       math.Inf(1),
		"-1e1" + zeros:                    math.Inf(-1),
		"1e-1" + zeros:                    0,
		"3e" + zeros + "2":                300,
	} {
		got, ok := ParseFloat(text)
		assert.True(t, ok)
		assert.Equal(t, math.Float64bits(want), math.Float64bits(got), "%.20s gave %g", text, got)
	}
	_, ok := ParseFloat(zeros + "e")
	assert.False(t, ok)
}
