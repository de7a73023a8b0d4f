package searchtest

import (
	"cmp"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// Arxiv is a fake of arXiv's query API. It runs each query over a few invented papers under arXiv's rules:
// a space means OR, and a stop word outside a phrase matches nothing. "sand piles" finds two papers,
// "theory of mind" one. Relevance is the order of the list.
type Arxiv struct {
	// URL is the value for ARXIV_API_URL.
	URL string

	script
	mutex    sync.Mutex
	requests []ArxivRequest
}

// ArxivRequest is a request that the fake received.
type ArxivRequest struct {
	Query  url.Values
	Header http.Header
	Time   time.Time
}

type paper struct {
	id, title, abstract, author, category, published, updated string
}

func library() []paper {
	return []paper{
		{"2401.90001v2", "Avalanches in Sand Piles", "Slopes fail in bursts.", "A. Sample", "cond-mat.soft", "2024-01-10", "2026-06-01"},
		{"2503.90002v1", "Piles of Wet Sand", "Water holds the grains together.", "B. Specimen", "cond-mat.soft", "2025-03-05", "2025-03-05"},
		{"2605.90003v1", "Sand on Mars", "Dunes move in thin air.", "A. Sample", "astro-ph.EP", "2026-05-20", "2026-05-20"},
		{"2302.90004v1", "A Theory of Mind for Agents", "Agents guess what others believe.", "C. Standin", "cs.AI", "2023-02-14", "2023-02-14"},
		{"2604.90005v1", "Type Theory for C++ Templates", "Piles of templates get a type.", "C. Standin", "cs.PL", "2026-04-02", "2026-04-02"},
	}
}

// NewArxiv starts the fake on loopback until the test ends.
func NewArxiv(t testing.TB) *Arxiv {
	arxiv := &Arxiv{}
	arxiv.URL = serve(t, arxiv) + "/api/query"
	return arxiv
}

// Requests returns every request so far.
func (a *Arxiv) Requests() []ArxivRequest {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return slices.Clone(a.requests)
}

// ServeHTTP lets a test reach the fake without a socket, as testing/synctest needs. The zero Arxiv will do.
func (a *Arxiv) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	a.mutex.Lock()
	a.requests = append(a.requests, ArxivRequest{Query: query, Header: r.Header.Clone(), Time: time.Now()})
	a.mutex.Unlock()
	reply, ok := a.next()
	if !ok {
		reply, ok = sampleNamedIn(query.Get("search_query"), "arxiv-")
	}
	if !ok {
		reply = searchLibrary(query)
	}
	reply.send(w, r)
}

func searchLibrary(query url.Values) Reply {
	limit, err := strconv.Atoi(cmp.Or(query.Get("max_results"), "10"))
	if err != nil || limit < 1 {
		return errorFeed(http.StatusInternalServerError, "max_results must be above 0")
	}
	matches, ok := compileQuery(query.Get("search_query"))
	if !ok {
		return errorFeed(http.StatusBadRequest, "Invalid query string: '"+query.Get("search_query")+"'")
	}
	found := slices.DeleteFunc(library(), func(p paper) bool { return !matches(p) })
	switch query.Get("sortBy") {
	case "", "relevance":
	case "submittedDate":
		slices.SortFunc(found, func(a, b paper) int { return cmp.Compare(b.published, a.published) })
	case "lastUpdatedDate":
		slices.SortFunc(found, func(a, b paper) int { return cmp.Compare(b.updated, a.updated) })
	default:
		return errorFeed(http.StatusBadRequest, "sortBy has an unknown value")
	}
	if query.Get("sortOrder") == "ascending" {
		slices.Reverse(found)
	}
	var entries strings.Builder
	for _, p := range found[:min(limit, len(found))] {
		fmt.Fprintf(&entries, `<entry><id>http://arxiv.org/abs/%[1]s</id><title>%[2]s</title><link href="https://arxiv.org/abs/%[1]s" rel="alternate"/>`+
			`<summary>%[3]s</summary><published>%[4]sT00:00:00Z</published><author><name>%[5]s</name></author></entry>`, p.id, p.title, p.abstract, p.published, p.author)
	}
	return Feed(len(found), entries.String())
}

// Feed is an Atom reply that counts total hits and holds these entries, given as XML.
func Feed(total int, entries string) Reply {
	return atom(fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">`+
		`<opensearch:totalResults>%d</opensearch:totalResults>%s</feed>`, total, entries))
}

func errorFeed(status int, summary string) Reply {
	reply := Feed(1, "<entry><id>https://arxiv.org/api/errors</id><title>Error</title><summary>"+html.EscapeString(summary)+"</summary></entry>")
	reply.Status = status
	return reply
}

func atom(body string) Reply {
	return Reply{Header: http.Header{"Content-Type": {"application/atom+xml; charset=utf-8"}}, Body: body}
}
