package search

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestTruncateText(t *testing.T) {
	for _, c := range []struct {
		text         string
		lines, bytes int
		want         string
	}{
		{"", 1, 1, ""},
		{"a\nb\nc", 0, -1, "a\nb\nc"},
		{"a\nb\nc", 2, 0, "a\nb"},
		{"a\nb\n", 2, 4, "a\nb\n"},
		{"a\nb\n\n", 2, 0, "a\nb"},
		{"aaa\nb\nc", 2, 2, "aa"},
		{"a😀b", 0, 4, "a"},
		{"a😀b", 0, 5, "a😀"},
		{"😀", 0, 1, ""},
		{"\x80\x80\x80\x80\x80\x80", 0, 5, "\x80\x80\x80\x80\x80"},
	} {
		kept, truncated := TruncateText(c.text, c.lines, c.bytes)
		assert.Equal(t, c.want, kept)
		assert.Equal(t, c.want != c.text, truncated, "%q", c.text)
	}
}

func TestSharedBudgetsHold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOf(rapid.StringOf(rapid.RuneFrom([]rune("a\né雨😀")))).Draw(t, "texts")
		budget := rapid.IntRange(1, 60).Draw(t, "budget")
		for _, unit := range []struct {
			size  func(string) int
			first func(string, int) string
		}{{countLines, firstLines}, {utf8.RuneCountInString, firstCharacters}, {func(s string) int { return len(s) }, firstBytes}} {
			citations := make([]Citation, len(texts))
			for i, text := range texts {
				citations[i].Excerpt = text
			}
			truncated := shareBudget(citations, budget, unit.size, unit.first)
			before, after := 0, 0
			for i, citation := range citations {
				require.True(t, utf8.ValidString(citation.Excerpt) && strings.HasPrefix(texts[i], citation.Excerpt))
				before, after = before+unit.size(texts[i]), after+unit.size(citation.Excerpt)
			}
			require.LessOrEqual(t, after, budget)
			require.Equal(t, before > budget, truncated)
		}
	})
}
