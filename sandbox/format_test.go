package sandbox

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// checkFormat tries a property on inputs from fixed seeds. format takes its value as Python source.
func checkFormat(t *testing.T, property func(c formatCase, format func(value, spec string) string)) {
	session, inputs := open(t, Config{}), formatCases()
	format := func(value, spec string) string {
		result := run(t, session, fmt.Sprintf("print(format(%s, %q), end='')", value, spec))
		require.Nil(t, result.Error, "format(%s, %q)", value, spec)
		return result.Stdout
	}
	for seed := range 300 {
		property(inputs.Example(seed), format)
	}
}

// formatCase is a number and the parts of a spec.
type formatCase struct {
	integer          int64
	float            float64
	fill, align      string
	width, precision int
}

// String is the float as Python source.
func (c formatCase) String() string { return strconv.FormatFloat(c.float, 'e', -1, 64) }

func formatCases() *rapid.Generator[formatCase] {
	return rapid.Custom(func(t *rapid.T) formatCase {
		return formatCase{
			integer:   rapid.Int64().Draw(t, "integer"),
			float:     rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64).Draw(t, "float"),
			fill:      rapid.SampledFrom([]string{" ", "*", "<", "{", "é", "😀"}).Draw(t, "fill"),
			align:     rapid.SampledFrom([]string{"<", ">", "^"}).Draw(t, "align"),
			width:     rapid.IntRange(1, 60).Draw(t, "width"),
			precision: rapid.IntRange(0, 30).Draw(t, "precision"),
		}
	})
}

func TestFormattedNumbersReadBack(t *testing.T) {
	checkFormat(t, func(c formatCase, format func(value, spec string) string) {
		for _, spec := range []string{"_d", "#_b", "#o", "+#_X"} {
			integer, err := strconv.ParseInt(format(fmt.Sprint(c.integer), spec), 0, 64)
			require.NoError(t, err)
			require.Equal(t, c.integer, integer, spec)
		}
		for _, spec := range []string{"", "+", ".17g", ".16E", "#.17"} {
			float, err := strconv.ParseFloat(format(c.String(), spec), 64)
			require.NoError(t, err)
			require.Equal(t, math.Float64bits(c.float), math.Float64bits(float), spec)
		}
	})
}

func TestFormatPadsWithoutChangingTheText(t *testing.T) {
	checkFormat(t, func(c formatCase, format func(value, spec string) string) {
		for _, value := range []string{fmt.Sprint(c.integer), c.String(), fmt.Sprintf("'é%d'", c.integer)} {
			bare := format(value, "")
			missing := max(c.width-utf8.RuneCountInString(bare), 0)
			before := map[string]int{"<": 0, ">": missing, "^": missing / 2}[c.align]
			want := strings.Repeat(c.fill, before) + bare + strings.Repeat(c.fill, missing-before)
			require.Equal(t, want, format(value, c.fill+c.align+strconv.Itoa(c.width)))
		}
	})
}

func TestFormatGroupsZeroPadding(t *testing.T) {
	checkFormat(t, func(c formatCase, format func(value, spec string) string) {
		value := fmt.Sprint(c.integer)
		padded, least := format(value, fmt.Sprintf("0%d,", c.width)), max(c.width, len(format(value, ",")))
		require.Regexp(t, `^-?\d{1,3}(,\d{3})*$`, padded)
		require.Contains(t, []int{least, least + 1}, len(padded))
		require.Equal(t, value, format(fmt.Sprintf("int(%q)", strings.ReplaceAll(padded, ",", "")), ""))
	})
}

// The three types round by separate code, so each checks the others.
func TestFormatRoundsEqualNumbersAlike(t *testing.T) {
	checkFormat(t, func(c formatCase, format func(value, spec string) string) {
		spec := fmt.Sprintf("z0%d,.%df", c.width, c.precision)
		for _, exact := range []string{"__import__('decimal').Decimal", "__import__('fractions').Fraction"} {
			require.Equal(t, format(c.String(), spec), format(exact+"("+c.String()+")", spec))
		}
	})
}
