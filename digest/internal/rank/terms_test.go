package rank

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestPartsOfAName(t *testing.T) {
	assert.Equal(t, []string{"parse", "HTTP", "Header", "2"}, partsOf("__parse_HTTPHeader2"))
	assert.Equal(t, []string{"größe"}, partsOf("größe"))
}

func TestSpellingsOfOneNameMeet(t *testing.T) {
	r := NewReader()
	for _, spelling := range []string{"query_set", "QuerySets", "QUERY_SET"} {
		assert.Equal(t, r.spell("queryset").whole, r.spell(spelling).whole, spelling)
	}
	assert.NotEqual(t, r.spell("queryset").whole, r.spell("query").whole)
}

// A sieve that dropped a file would make find_symbol silently wrong.
func TestTheSievePassesEveryDocumentThatHasTheName(t *testing.T) {
	r := NewReader()
	pieces := rapid.SampledFrom([]string{"def ", "class ", "total", "Cart", "_", "x", "2", "self", "é", "$", "-", "(", "):", "\n", "\n\n", "    ", strings.Repeat("long", 20)})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		document := r.Read("a.py", text)
		for _, name := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \n():", r) }) {
			require.True(t, r.Sieve(name)(document), "%q in %q", name, text)
		}
	})
	assert.False(t, r.Sieve("total")(r.Read("total.py", "def other(): pass")))
}

func TestAnyTaskIsRead(t *testing.T) {
	r := NewReader()
	corpus := NewCorpus([]File{{"a/b.py", Source, r.Read("a/b.py", "def refund(): pass")}}, nil)
	for _, unit := range []string{"a/", "a.b.py:1 ", "<!--", "<!-- -->", "\xff", "```\n", "b.py in ", " "} {
		results := corpus.ForTask("refund\n"+strings.Repeat(unit, 1<<20/len(unit)), 5)
		require.Len(t, results, 1, unit)
		assert.InDelta(t, 1, results[0].Share, 0, unit)
	}
	assert.Empty(t, NewCorpus(nil, nil).ForTask("refund", 5))
	assert.Empty(t, NewCorpus(nil, nil).Main(5))
}
