package search_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/search"
	"github.com/periscope/periscope/search/searchtest"
)

// withArxiv runs test on a fake clock.
func withArxiv(t *testing.T, test func(*testing.T, *search.Client, *searchtest.Arxiv)) {
	synctest.Test(t, func(t *testing.T) {
		arxiv := &searchtest.Arxiv{}
		test(t, newClient(t, search.Config{}, inMemory(arxiv)), arxiv)
	})
}

func TestTheFakePunishesNaiveQueries(t *testing.T) {
	arxiv := searchtest.NewArxiv(t)
	for query, want := range map[string]int{"all:sand piles": 4, "all:theory AND all:of AND all:mind": 0, `all:"theory of mind"`: 1} {
		response, err := http.Get(arxiv.URL + "?search_query=" + url.QueryEscape(query))
		require.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, http.StatusOK, response.StatusCode)
		assert.Equal(t, want, strings.Count(string(body), "<entry>"), query)
	}
}

func TestQueriesFindTheRightPapers(t *testing.T) {
	const avalanches, wet, mars, mind, types = "Avalanches in Sand Piles", "Piles of Wet Sand", "Sand on Mars", "A Theory of Mind for Agents", "Type Theory for C++ Templates"
	withArxiv(t, func(t *testing.T, client *search.Client, _ *searchtest.Arxiv) {
		for query, want := range map[string][]string{
			"sand piles":                 {avalanches, wet},
			`"sand piles"`:               {avalanches},
			"The theory of mind?":        {mind},
			"*templates (in C++":         {types},
			"au:Sample sand on Mars":     {mars},
			"wet sand OR theory of mind": {wet, mind},
			"ti:sand ANDNOT ti:piles":    {mars},
			"sand AND NOT piles":         {mars},
			"sand NOT wet AND piles":     {avalanches},
			"wet AND sand OR mind":       {wet, mind},
			"ti:(piles of sand)":         {avalanches, wet},
			"sand theory":                {},
		} {
			assert.Equal(t, want, titles(t, searchBy(t.Context(), client, "papers", query)), query)
		}
		for _, c := range []struct {
			options search.PapersOptions
			want    []string
		}{
			{search.PapersOptions{Sort: "submittedDate"}, []string{mars, wet, avalanches}},
			{search.PapersOptions{Sort: "lastUpdatedDate"}, []string{avalanches, mars, wet}},
			{search.PapersOptions{MaxResults: new(2)}, []string{avalanches, wet}},
			{search.PapersOptions{NumResults: new(1)}, []string{avalanches}},
		} {
			assert.Equal(t, c.want, titles(t, client.Papers(t.Context(), "sand", c.options)))
		}
		requireFailure(t, searchBy(t.Context(), client, "papers", "all:sand OR (all:piles"), "bad_request", "Invalid query string")
	})
}

func TestArxivRequest(t *testing.T) {
	arxiv := searchtest.NewArxiv(t)
	searchBy(t.Context(), newClient(t, search.Config{ArxivURL: arxiv.URL + "?mirror=2"}, nil), "papers", "C++ R&D")
	require.Len(t, arxiv.Requests(), 1)
	assert.Equal(t, url.Values{
		"search_query": {"all:C++ AND all:R&D"}, "start": {"0"}, "max_results": {"10"},
		"sortBy": {"relevance"}, "sortOrder": {"descending"}, "mirror": {"2"},
	}, arxiv.Requests()[0].Query)
	assert.Contains(t, arxiv.Requests()[0].Header.Get("User-Agent"), "periscope")
}

func TestArxivFailures(t *testing.T) {
	errorFeed := searchtest.Sample("arxiv-error.xml").Body
	for name, c := range map[string]struct {
		reply         searchtest.Reply
		reason, words string
		requests      int
	}{
		"error feed as 200": {searchtest.Reply{Body: errorFeed}, "bad_request", "Invalid query string", 1},
		"error feed as 500": {searchtest.Reply{Status: 500, Body: errorFeed}, "unavailable", "Invalid query string", 2},
		"sort error":        {searchtest.Feed(1, "<entry><id>https://arxiv.org/help/api/user-manual#sort/abs/</id><summary>bad sort</summary></entry>"), "bad_request", "bad sort", 1},
		"429":               {searchtest.Reply{Status: 429, Body: "Rate exceeded."}, "rate_limited", "429", 2},
		"406":               {searchtest.Reply{Status: 406}, "rate_limited", "406", 2},
		"503":               {searchtest.Reply{Status: 503}, "rate_limited", "503", 2},
		"throttled as 200":  {searchtest.Reply{Body: "Rate exceeded.\n"}, "rate_limited", "Try again later", 2},
		"long wait":         {retryIn(429, "600"), "rate_limited", "600 s", 1},
		"hollow page":       {searchtest.Feed(57, ""), "unavailable", "57", 2},
		"feed under 404":    {searchtest.Reply{Status: 404, Body: searchtest.Feed(0, "").Body}, "bad_reply", "404", 1},
		"HTML":              {searchtest.Reply{Body: "<html><body>Hello</body></html>"}, "bad_reply", "not an Atom feed", 1},
		"not Atom's feed":   {searchtest.Reply{Body: "<feed></feed>"}, "bad_reply", "not an Atom feed", 1},
		"empty body":        {searchtest.Reply{}, "bad_reply", "not an Atom feed", 1},
		"cut-off feed":      {searchtest.Reply{Body: searchtest.Sample("arxiv-ok.xml").Body[:2000]}, "bad_reply", "not an Atom feed", 1},
	} {
		t.Run(name, func(t *testing.T) {
			withArxiv(t, func(t *testing.T, client *search.Client, arxiv *searchtest.Arxiv) {
				arxiv.Script(c.reply)
				start := time.Now()
				requireFailure(t, searchBy(t.Context(), client, "papers", "sand"), c.reason, c.words)
				assert.Len(t, arxiv.Requests(), c.requests)
				assert.Equal(t, time.Duration(c.requests-1)*3*time.Second, time.Since(start))

				arxiv.Script()
				assert.Len(t, titles(t, searchBy(t.Context(), client, "papers", "sand")), 3, "a failure is not cached")
			})
		})
	}
}

func TestAHollowPageIsAskedAgain(t *testing.T) {
	withArxiv(t, func(t *testing.T, client *search.Client, arxiv *searchtest.Arxiv) {
		arxiv.Script(searchtest.Feed(57, ""), searchtest.Sample("arxiv-ok.xml"))
		assert.Len(t, titles(t, searchBy(t.Context(), client, "papers", "sand")), 3)
	})
}

func TestEntriesWithGaps(t *testing.T) {
	withArxiv(t, func(t *testing.T, client *search.Client, arxiv *searchtest.Arxiv) {
		arxiv.Script(searchtest.Feed(2, `<entry><id>http://arxiv.org/abs/1v1</id><title>0</title><link href="https://arxiv.org/pdf/1v1"/></entry>`+
			`<entry><id>http://arxiv.org/abs/2v1</id><link rel="related" href="https://doi.example/2"/><link rel="alternate" href="http://arxiv.org/abs/2v3"/>`+
			strings.Repeat("<author><name> A.\n B </name></author>", 999)+`<author><name>Z</name></author></entry>`))
		assert.Equal(t, []search.Citation{
			{Type: "paper", Title: "0", URL: "https://arxiv.org/abs/1v1", Source: "arxiv"},
			{Type: "paper", URL: "https://arxiv.org/abs/2v3", Authors: new(strings.Repeat("A. B, ", 999) + "Z"), Source: "arxiv"},
		}, searchBy(t.Context(), client, "papers", "q").Citations)
	})
}

func TestOneRequestAtATimeThreeSecondsApart(t *testing.T) {
	withArxiv(t, func(t *testing.T, client *search.Client, arxiv *searchtest.Arxiv) {
		slow := searchtest.Sample("arxiv-ok.xml")
		slow.Before = func(context.Context) { time.Sleep(4 * time.Second) }
		arxiv.Script(slow)
		start := time.Now()
		for _, result := range gather(3, func(i int) search.Result {
			return client.Papers(t.Context(), fmt.Sprint("q", i), search.PapersOptions{TimeoutMS: new(4001)})
		}) {
			assert.Nil(t, result.Error, "the wait for a turn is not timed")
		}
		require.Len(t, arxiv.Requests(), 3)
		for i, request := range arxiv.Requests() {
			assert.Equal(t, time.Duration(i)*(4+3)*time.Second, request.Time.Sub(start))
		}
		requireFailure(t, client.Papers(t.Context(), "q", search.PapersOptions{TimeoutMS: new(3999)}), "timeout", "3.999s")
	})
}

func TestCancelledWaitersDelayNobody(t *testing.T) {
	withArxiv(t, func(t *testing.T, client *search.Client, arxiv *searchtest.Arxiv) {
		start := time.Now()
		searchBy(t.Context(), client, "papers", "first")
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		for _, result := range gather(5, func(int) search.Result { return searchBy(ctx, client, "papers", "dropped") }) {
			requireFailure(t, result, "cancelled")
		}
		assert.Equal(t, time.Second, time.Since(start))
		searchBy(t.Context(), client, "papers", "second")
		assert.Equal(t, 3*time.Second, time.Since(start))
		assert.Len(t, arxiv.Requests(), 2)
	})
}

func TestRepeatedQueriesAreCached(t *testing.T) {
	for query, life := range map[string]time.Duration{"sand": 10 * time.Minute, "nothing": 15 * time.Second} {
		withArxiv(t, func(t *testing.T, client *search.Client, arxiv *searchtest.Arxiv) {
			start := time.Now()
			results := gather(4, func(int) search.Result { return searchBy(t.Context(), client, "papers", query) })
			assert.Zero(t, time.Since(start))
			want := asJSON(t, results[0].Citations)
			for i := range results[0].Citations {
				results[0].Citations[i].Title, *results[0].Citations[i].Authors = "changed", "changed"
			}

			time.Sleep(life - time.Millisecond)
			again := searchBy(t.Context(), client, "papers", "the "+query)
			assert.Equal(t, want, asJSON(t, again.Citations), "each caller has its own copy")
			assert.Equal(t, "the "+query, again.Query)
			assert.Len(t, arxiv.Requests(), 1)

			time.Sleep(time.Millisecond)
			searchBy(t.Context(), client, "papers", query)
			assert.Len(t, arxiv.Requests(), 2)
		})
	}
}

func TestTheCacheDropsItsOldestAnswer(t *testing.T) {
	withArxiv(t, func(t *testing.T, client *search.Client, arxiv *searchtest.Arxiv) {
		arxiv.Script(searchtest.Sample("arxiv-ok.xml"))
		for i := range 65 {
			searchBy(t.Context(), client, "papers", fmt.Sprint("q", i))
		}
		searchBy(t.Context(), client, "papers", "q1")
		assert.Len(t, arxiv.Requests(), 65)
		searchBy(t.Context(), client, "papers", "q0")
		assert.Len(t, arxiv.Requests(), 66)
	})
}
