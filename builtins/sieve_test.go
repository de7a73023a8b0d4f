package builtins

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheSieveRejectsLinesWithoutTheNeededText(t *testing.T) {
	for _, pattern := range []string{`(?i)todo`, `\w+todo\b`, `(?i)\b(fixme|todo):`, `^\s*(todo)+`, `x?(to){1,2}`} {
		assert.False(t, newSieve(pattern).mayMatch([]byte("Plain Line")), pattern)
	}
}

func TestTheSieveNeverRejectsAMatch(t *testing.T) {
	letters := []string{"a", "A", "b", "k", "K", "\u212a", "s", "ſ", "é", "É", "İ", "i", "\uFFFD", " "}
	operators := append([]string{"(?i)", "(?-i)", "|", "(", ")", "*", "+", "?", "{0,2}", "{2}", ".", "[aA]", "[ab]", `\b`, "^"}, letters...)
	letters = append(letters, "\xff")
	random := rand.New(rand.NewPCG(1, 2))
	mix := func(pieces []string) (text string) {
		for range random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 20_000 {
		source := mix(operators)
		pattern, err := regexp.Compile(source)
		if err != nil {
			continue
		}
		sieve := newSieve(source)
		for range 20 {
			if line := []byte(mix(letters)); pattern.Match(line) {
				require.True(t, sieve.mayMatch(line), "%q on %q", source, line)
			}
		}
	}
}
