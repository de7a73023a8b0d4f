package search_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/search"
	"github.com/periscope/periscope/search/searchtest"
)

const pageURL = "https://docs.example/timeout"

func TestFetch(t *testing.T) {
	client, exa := keyedExa(t)
	assert.Equal(t, search.Page{
		URL: pageURL, Title: "Safe retries", Text: searchtest.PageText(), Published: new("2026-03-14"), Authors: new("A. Sample"),
	}, client.Fetch(t.Context(), pageURL, search.FetchOptions{}))
	assert.Equal(t, map[string]string{"urls": `["` + pageURL + `"]`, "maxCharacters": "51201"}, exa.Calls()[0].Arguments)
	assert.Empty(t, exa.Calls()[0].Dropped)

	whole := []rune(searchtest.PageText())
	for _, bound := range []int{1, 26, 5999, 6000, 2_000_000} {
		page := client.Fetch(t.Context(), pageURL, search.FetchOptions{MaxCharacters: &bound})
		assert.Equal(t, string(whole[:min(bound, len(whole))]), page.Text)
		assert.Equal(t, bound < len(whole), page.Truncated, bound)
	}
	assert.Equal(t, "1000000", exa.Calls()[5].Arguments["maxCharacters"])

	bounded := newClient(t, search.Config{ExaURL: exa.URL, ExaKey: testKey, MaxBytes: 4}, nil)
	page := bounded.Fetch(t.Context(), pageURL, search.FetchOptions{MaxCharacters: new(100)})
	assert.Equal(t, "Each", page.Text, "a bound that the host set holds")
	assert.True(t, page.Truncated)
}

func TestFetchLayouts(t *testing.T) {
	for text, want := range map[string]search.Page{
		"# A\nURL: a":                                        {URL: "a", Title: "A"},
		"# One\n\ntwo\nURL: a\nAuthor: B\n\n  x":             {URL: "a", Title: "One two", Authors: new("B"), Text: "  x"},
		"# \nURL: a\n\nAuthor: B\n\n# C\nURL: c":             {URL: "a", Text: "Author: B\n\n# C\nURL: c"},
		"# A\nURL: a\n\nError fetching https://b.example: X": {URL: "a", Title: "A", Text: "Error fetching https://b.example: X"},
		"# A\nURL: a\n\n" + testKey:                          {URL: "a", Title: "A", Text: "REDACTED"},
	} {
		client, _ := keyedExa(t, searchtest.ToolText(text))
		assert.Equal(t, want, client.Fetch(t.Context(), pageURL, search.FetchOptions{}), text)
	}
}

func TestFetchFailures(t *testing.T) {
	client, exa := keyedExa(t)
	reason := func(address string) string {
		page := client.Fetch(t.Context(), address, search.FetchOptions{})
		require.NotNil(t, page.Error, address)
		assert.Equal(t, search.Page{URL: address, Error: page.Error}, page)
		return page.Error.Reason
	}
	for _, address := range []string{"", "docs.example", "file:///a", "ftp://docs.example", "https://", "https://a.example/\n"} {
		assert.Equal(t, "bad_request", reason(address))
	}
	assert.Empty(t, exa.Requests())
	assert.Equal(t, "not_found", reason(pageURL+"/missing"))
	for _, c := range []struct {
		reply  searchtest.Reply
		reason string
	}{
		{searchtest.ToolText("No content found for the provided URL(s)."), "not_found"},
		{searchtest.ToolText("# A\nURL: a\n\nError fetching " + pageURL + ": CRAWL_TIMEOUT\n"), "timeout"},
		{searchtest.ToolError("Error fetching URL(s): " + pageURL + ": SOURCE_NOT_AVAILABLE"), "unavailable"},
		{searchtest.ToolError("web_fetch_exa error (401): Invalid key"), "unauthorized"},
		{searchtest.Sample("exa-rate-limited-200.sse"), "rate_limited"},
		{searchtest.ToolText("Sorry."), "bad_reply"},
	} {
		exa.Script(c.reply)
		assert.Equal(t, c.reason, reason(pageURL))
	}
	exa.RemoveTool("web_fetch_exa")
	assert.Equal(t, "unsupported", reason(pageURL))
}

func TestARefusedLengthIsAskedAgainAsDocumented(t *testing.T) {
	refusal, text := searchtest.ToolError("web_search_advanced_exa error (400): maxCharacters is too big"), strings.Repeat("x", 10_000)
	exa := searchtest.NewExa(t)
	client := newClient(t, search.Config{ExaURL: exa.URL, ExaKey: testKey, MaxBytes: 1 << 30}, nil)
	for _, page := range []string{text, "short"} {
		exa.Script(refusal, searchtest.ToolText(`{"results":[{"url":"a","text":"`+page+`"}]}`))
		result := client.Web(t.Context(), "q", search.WebOptions{Type: "fast"})
		assert.Equal(t, page, result.Citations[0].Excerpt)
		assert.Equal(t, page == text, result.Truncated)

		exa.Script(refusal, searchtest.ToolText("# A\nURL: a\n\n"+page))
		fetched := client.Fetch(t.Context(), pageURL, search.FetchOptions{})
		assert.Equal(t, page, fetched.Text)
		assert.Equal(t, page == text, fetched.Truncated)
	}
	var asked []string
	for _, call := range exa.Calls()[:4] {
		asked = append(asked, call.Arguments["textMaxCharacters"]+call.Arguments["maxCharacters"])
	}
	assert.Equal(t, []string{"1000000", "10000", "1000000", "10000"}, asked)
}

// Clients share nothing in memory, so two of them stand for two processes.
func TestClientsShareArxivsPace(t *testing.T) {
	t.Parallel()
	arxiv := searchtest.NewArxiv(t)
	for range 2 {
		client := newClient(t, search.Config{ArxivURL: arxiv.URL}, nil)
		assert.NotEmpty(t, titles(t, searchBy(t.Context(), client, "papers", "sand")))
	}
	requests := arxiv.Requests()
	require.Len(t, requests, 2)
	assert.GreaterOrEqual(t, requests[1].Time.Sub(requests[0].Time), 3*time.Second)
}
