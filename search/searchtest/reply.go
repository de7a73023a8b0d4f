// Package searchtest is test support: loopback fakes of Exa and arXiv, and sample replies.
// It serves Periscope's own tests, and its API may change with them.
//
// Left alone, a fake behaves as its service does, awkward parts included. To get a certain reply, call its
// Script method, or search for a sample's file name, such as "exa-rate-limited" or "arxiv-error.xml".
package searchtest

import (
	"bufio"
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"

	"github.com/periscope/periscope/search"
)

//go:embed testdata/exa-* testdata/arxiv-* testdata/expected.json
var samples embed.FS

// A Reply is one HTTP response. The Exa fake puts the request's id in place of `"id":1`.
type Reply struct {
	Status int // 200 if zero
	Header http.Header
	Body   string
	// Before, if set, runs first and may block. Its context ends when the client hangs up.
	Before func(context.Context)
}

// Outcome is what a sample should become: citations, or a failure with this reason.
type Outcome struct {
	Citations []search.Citation
	Reason    string
}

// Sample returns the reply in testdata that has this file name, and panics if there is none.
func Sample(name string) Reply {
	data := must(samples.ReadFile("testdata/" + name))
	switch path.Ext(name) {
	case ".sse":
		return eventStream(string(data))
	case ".xml":
		reply := atom(string(data))
		if name == "arxiv-error.xml" {
			reply.Status = http.StatusBadRequest
		}
		return reply
	}
	response := must(http.ReadResponse(bufio.NewReader(bytes.NewReader(data)), nil))
	defer response.Body.Close()
	response.Header.Del("Content-Length")
	return Reply{Status: response.StatusCode, Header: response.Header, Body: string(must(io.ReadAll(response.Body)))}
}

// Outcomes lists every sample by file name. Those named arxiv-* are for a paper search,
// exa-code.sse is for a code search, and the rest are for a web search.
func Outcomes() map[string]Outcome {
	outcomes := map[string]Outcome{
		"exa-tool-error.sse":       {Reason: "unauthorized"},
		"exa-tool-missing.sse":     {Reason: "unsupported"},
		"exa-rate-limited":         {Reason: "rate_limited"},
		"exa-rate-limited-200.sse": {Reason: "rate_limited"},
		"arxiv-error.xml":          {Reason: "bad_request"},
	}
	var expected map[string][]struct {
		search.Citation
		Authors json.RawMessage `json:"authors"` // a string, or for papers a list
	}
	check(json.Unmarshal(must(samples.ReadFile("testdata/expected.json")), &expected))
	for name, hits := range expected {
		citations := []search.Citation{}
		for _, hit := range hits {
			citation := hit.Citation
			citation.Type, citation.Source = "web", "exa"
			if name == "exa-code.sse" {
				citation.Type = "code"
			}
			if strings.HasPrefix(name, "arxiv-") {
				var authors []string
				check(json.Unmarshal(hit.Authors, &authors))
				citation.Type, citation.Source, citation.Authors = "paper", "arxiv", new(strings.Join(authors, ", "))
			} else if hit.Authors != nil {
				check(json.Unmarshal(hit.Authors, &citation.Authors))
			}
			citations = append(citations, citation)
		}
		outcomes[name] = Outcome{Citations: citations}
	}
	return outcomes
}

// ClosedURL is a loopback address that refuses connections, to stand for a machine without a network.
func ClosedURL() string {
	server := httptest.NewServer(http.NotFoundHandler())
	server.Close()
	return server.URL
}

// sampleNamedIn prefers the longest name, since one name starts with another.
func sampleNamedIn(query, prefix string) (Reply, bool) {
	var best string
	for name := range Outcomes() {
		if strings.HasPrefix(name, prefix) && strings.Contains(query, name) && len(name) > len(best) {
			best = name
		}
	}
	if best == "" {
		return Reply{}, false
	}
	return Sample(best), true
}

func (r Reply) send(w http.ResponseWriter, request *http.Request) {
	if r.Before != nil {
		r.Before(request.Context())
	}
	maps.Copy(w.Header(), r.Header)
	w.WriteHeader(max(r.Status, http.StatusOK))
	_, _ = io.WriteString(w, r.Body)
}

// script hands out replies in order, and repeats the last.
type script struct {
	mutex   sync.Mutex
	replies []Reply
}

// Script sets the replies to the next searches. The last one repeats; none restores the usual behaviour.
func (s *script) Script(replies ...Reply) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.replies = replies
}

func (s *script) next() (Reply, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.replies) == 0 {
		return Reply{}, false
	}
	reply := s.replies[0]
	if len(s.replies) > 1 {
		s.replies = s.replies[1:]
	}
	return reply, true
}

func serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections() // Ends the replies that hang.
		server.Close()
	})
	return server.URL
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic("searchtest: " + err.Error())
	}
}
