package linematch

import (
	"context"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func hits(t *testing.T, m *Matcher, text string) (lines []string) {
	for hit := range m.All(t.Context(), []byte(text)) {
		lines = append(lines, text[hit.Start:hit.End])
	}
	return lines
}

func TestTheSieveSkipsLinesWithoutTheNeededText(t *testing.T) {
	for _, pattern := range []string{`(?i)todo`, `\w+todo\b`, `(?i)\b(fixme|todo)`, `^\s*(todo)+`, `x?(to){1,2}`} {
		m, err := Compile(pattern, Options{})
		require.NoError(t, err)
		m.sieve.start([]byte("Plain Líne\ntodo"))
		assert.Equal(t, len("Plain Líne\n"), m.sieve.next(0), pattern)
	}
}

func TestHitsAreThoseOfRegexp(t *testing.T) {
	letters := []string{"a", "A", "b", "k", "K", "\u212a", "s", "ſ", "é", "É", "İ", "i", "\uFFFD", " ", "Z", "@", "{"}
	operators := append([]string{
		"(?i)", "(?-i)", "|", "(", ")", "*", "+", "?", "*?", "{0,2}", "{2}", ".", "[aA]", "[^ab]", `\b`, `\B`, "^", "$", `\A`, `\z`, `\s`, `\n`, "(?s)",
	}, letters...)
	letters = append(letters, "\xff", "\n", "\n", "\r\n")
	random := rand.New(rand.NewPCG(1, 2))
	mix := func(pieces []string, most int) (text string) {
		for range random.IntN(most) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 8000 {
		source := mix(operators, 7)
		spanning, err := Compile(source, Options{SpansLines: true})
		if err != nil {
			continue
		}
		byLine, _ := Compile(source, Options{})
		linePattern, textPattern := regexp.MustCompile(source), regexp.MustCompile("(?m)"+source)
		for range 15 {
			text := mix(letters, 14)
			var want []string
			shown := 0
			for _, place := range textPattern.FindAllStringIndex(text, -1) {
				hit := linesAround([]byte(text), place[0], max(place[0], place[1]-1))
				// FindAll passes over an empty match where another has ended, which may be a line's only one.
				if hit.End > shown && hit.Start < len(text) {
					want, shown = append(want, text[hit.Start:hit.End]), hit.End
				}
			}
			if !textPattern.MatchString("") && !strings.ContainsAny(source, `^$`) && !strings.Contains(strings.ToLower(source), `\b`) {
				require.Equal(t, want, hits(t, spanning, text), "%q across %q", source, text)
			} else {
				require.Equal(t, len(want) > 0, len(hits(t, spanning, text)) > 0, "%q across %q", source, text)
			}
			if byLine != nil {
				want := slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool {
					return !linePattern.MatchString(strings.TrimRight(line, "\r\n"))
				})
				require.Equal(t, strings.Join(want, ""), strings.Join(hits(t, byLine, text), ""), "%q on %q", source, text)
			}
		}
	}
}

func TestAResumedSearchKnowsWhatCameBefore(t *testing.T) {
	m, err := Compile(`^a\n?|b\na`, Options{SpansLines: true})
	require.NoError(t, err)
	assert.Equal(t, []string{"b\naa\n", "a\n"}, hits(t, m, "b\naa\nca\na\n"))
}

func TestAPatternWithTooManyStatesStillMatches(t *testing.T) {
	m, err := Compile(`[ab]*a[ab]{14}[cd]`, Options{})
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(3, 4))
	noise := make([]byte, 20_000)
	for i := range noise {
		noise[i] = "ab"[random.IntN(2)]
	}
	miss, hit := string(noise)+strings.Repeat("b", 15)+"c\n", string(noise)+strings.Repeat("a", 15)+"c\n"
	assert.Equal(t, []string{hit}, hits(t, m, miss+hit))
	assert.Len(t, m.automaton.states, maxStates)
}

func TestALineEndIsRefusedOnlyWhereItIsNeeded(t *testing.T) {
	for pattern, isRefused := range map[string]bool{
		`\{\n`: true, "a\nb": true, `a\r?\n`: true, `a\nb|c`: true, `a[\r\n]+`: true, `(\n){2}`: true,
		`a\n?`: false, `a(\n|$)`: false, `[^\n]*`: false, `a\s`: false, `\\n`: false,
	} {
		_, err := Compile(pattern, Options{})
		assert.Equal(t, isRefused, err != nil, pattern)
	}
}

func TestACancelledSearchEnds(t *testing.T) {
	m, err := Compile(strings.Repeat(`(\w{1,1000})?`, 50)+"[xy]", Options{})
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 20_000_000)
	defer cancel()
	assert.Empty(t, slices.Collect(m.All(ctx, []byte(strings.Repeat("a", 1<<20)+"x"))))
}
