package search

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const webHeader = "Title: A\nURL: a\nPublished: N/A\nAuthor: N/A"

func TestExaTextLayouts(t *testing.T) {
	a := func(excerpt string) Citation { return Citation{Title: "A", URL: "a", Excerpt: excerpt} }
	for name, c := range map[string]struct {
		text string
		want []Citation
	}{
		"timing line":             {"Search Time: 12ms\n\n" + webHeader, []Citation{a("")}},
		"no hits":                 {"No code snippets or documentation found. Try again.", nil},
		"no hits, quoted":         {webHeader + "\nText: No search results found.", []Citation{a("No search results found.")}},
		"bodiless first":          {webHeader + hitSeparator + webHeader + "\nText: x", []Citation{a(""), a("x")}},
		"empty highlights":        {webHeader + "\nHighlights:\n" + hitSeparator + webHeader, []Citation{a(""), a("")}},
		"bodiless code":           {"Title: A\nURL: a\nText: x" + strings.Repeat(hitSeparator+"Title: A\nURL: a", 2), []Citation{a("x"), a(""), a("")}},
		"indented code":           {"Title: A\nURL: a\nCode/Highlights:\n\n    x = 1\n    y = 2\n", []Citation{a("    x = 1\n    y = 2")}},
		"wrapped title":           {"Title: One\n  two: three\nURL: a", []Citation{{Title: "One two: three", URL: "a"}}},
		"blank in a title":        {"Title: One\n\ntwo\nURL: a\nText: x", []Citation{{Title: "One two", URL: "a", Excerpt: "x"}}},
		"blanks in a later title": {webHeader + "\nText: x" + hitSeparator + "Title: " + strings.Repeat("\n \n", 30) + "A\n\nURL: a\nPublished: N/A\nAuthor: N/A", []Citation{a("x"), a("")}},
		"rule in a title":         {"Title: One" + hitSeparator + "two\nURL: a\nText: x", []Citation{{Title: "One --- two", URL: "a", Excerpt: "x"}}},
		"label in a title":        {"Title: One\n\nAuthor: B\nURL: a\nPublished: N/A\nAuthor: N/A" + hitSeparator + webHeader, []Citation{{Title: "One Author: B", URL: "a"}, a("")}},
		"older, blank in a title": {"Title: A\nAuthor: \nURL: a\nText: x\n\nTitle: One\n\ntwo\nAuthor: \nURL: a\nText: y", []Citation{a("x"), {Title: "One two", URL: "a", Excerpt: "y"}}},
		"blank in an author":      {"Title: A\nURL: a\nPublished: N/A\nAuthor: B,\n\nC\nText: x", []Citation{{Title: "A", URL: "a", Authors: new("B, C"), Excerpt: "x"}}},
		"new header label":        {webHeader + "\nScore: 0.9\nText: x", []Citation{a("x")}},
		"new body label":          {webHeader + "\nSummary: x\n\ny" + hitSeparator + webHeader + "\nSummary: z", []Citation{a("Summary: x\n\ny"), a("Summary: z")}},
		"labels in a body":        {webHeader + "\nText: x\nAuthor: B\nURL: b\nText: y", []Citation{a("x\nAuthor: B\nURL: b\nText: y")}},
		"older, with rules":       {"Title: A\nAuthor: \nURL: a\nText: x\n\n---\n\nTitle: B\n\ny\n\nTitle: A\nURL: a\nText: z", []Citation{a("x\n\n---\n\nTitle: B\n\ny"), a("z")}},
		"JSON, no hits":           {`{"requestId":"1","searchTime":3}`, nil},
		"JSON, empty list":        {`{"results":[]}`, nil},
		"JSON, highlights":        {`{"results":[{"id":"a","title":"A","text":"t","highlights":["x","y"]}]}`, []Citation{a("x\ny")}},
	} {
		hits, ok := parseExaText(c.text)
		assert.True(t, ok, name)
		assert.Equal(t, c.want, hits, name)
	}
}

func TestPagesThatLookLikeHeadersStayOneHit(t *testing.T) {
	for _, body := range []string{
		"x\n\n---\n\nTitle: B\nURL: b\n\nFront matter.",
		"x\n\n---\n\nTitle: B\nURL: b\n\n---\n\nTitle: C\nURL: c",
		"x\n\n---\n\nTitle: B\nAuthor: C\nPublished: today\n\nURL: b",
		"x\n\nTitle: B\nURL: b\nPublished: N/A\nAuthor: N/A\nText: no separator",
		"---\n\n---\n\n---\n\nTitle:",
	} {
		hits, ok := parseExaText(webHeader + "\nHighlights:\n" + body + hitSeparator + webHeader)
		require.True(t, ok)
		assert.Equal(t, []Citation{{Title: "A", URL: "a", Excerpt: body}, {Title: "A", URL: "a"}}, hits)
	}
}

func TestTextInNoLayoutIsNotZeroHits(t *testing.T) {
	for _, text := range []string{
		"", "Search Time: 3ms", "Sorry.", "Title: A", "Title: A\n\nURL: a", "Title: A\nURL:", "Preface\n\n" + webHeader,
		"{}", "[]", `{"results":`, `{"results":"none"}`, `{"results":[{"title":"A"}]}`, `{"requestId":"1","error":"no"}`,
	} {
		_, ok := parseExaText(text)
		assert.False(t, ok, text)
	}
}

func FuzzParseExaText(f *testing.F) {
	samples, err := filepath.Glob("../search/searchtest/testdata/exa-*.sse")
	require.NoError(f, err)
	require.NotEmpty(f, samples)
	for _, path := range samples {
		stream, err := os.ReadFile(path)
		require.NoError(f, err)
		_, data, _ := strings.Cut(string(stream), "data: ")
		var reply struct {
			Result struct{ Content []struct{ Text string } }
		}
		require.NoError(f, json.Unmarshal([]byte(data), &reply))
		f.Add(reply.Result.Content[0].Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		hits, ok := parseExaText(text)
		if ok && len(hits) == 0 {
			require.True(t, strings.Contains(text, " found.") || strings.Contains(text, "{"), "zero hits that nothing announced")
		}
		for _, hit := range hits {
			require.NotEmpty(t, hit.URL)
			require.True(t, !utf8.ValidString(text) || utf8.ValidString(hit.Title+hit.URL+hit.Excerpt))
		}

		// As a page's body, text can't hide the next hit; without a URL label, it can't add one or lose a word.
		hits, ok = parseExaText(webHeader + "\nHighlights:\n" + text + hitSeparator + "Title: Last\nURL: z\nPublished: N/A\nAuthor: N/A")
		require.True(t, ok)
		require.Equal(t, Citation{Title: "Last", URL: "z"}, hits[len(hits)-1])
		if !strings.Contains(text, "URL:") {
			require.Len(t, hits, 2)
			require.Equal(t, strings.TrimSpace(text), strings.TrimSpace(hits[0].Excerpt))
		}
	})
}
