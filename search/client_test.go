package search_test

import (
	"cmp"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/search"
	"github.com/periscope/periscope/search/searchtest"
)

const testKey = "sk-9f3a+b/7c=="

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// inMemory reaches a handler without a socket, so that synctest's clock can run.
func inMemory(handler http.Handler) roundTripper {
	return func(r *http.Request) (*http.Response, error) {
		recorder := httptest.NewRecorder()
		handler.ServeHTTP(recorder, r)
		if err := r.Context().Err(); err != nil {
			return nil, err
		}
		return recorder.Result(), nil
	}
}

func offline(*http.Request) (*http.Response, error) {
	return nil, &net.OpError{Op: "dial", Net: "tcp", Err: syscall.ENETUNREACH}
}

// newClient never leaves an endpoint at its default.
func newClient(t *testing.T, config search.Config, transport http.RoundTripper) *search.Client {
	t.Helper()
	const nowhere = "http://127.0.0.1:0"
	config.ExaURL, config.ArxivURL = cmp.Or(config.ExaURL, nowhere), cmp.Or(config.ArxivURL, nowhere)
	client, err := search.New(config, transport)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, client.Close()) })
	return client
}

func keyedExa(t *testing.T, replies ...searchtest.Reply) (*search.Client, *searchtest.Exa) {
	exa := searchtest.NewExa(t)
	exa.Script(replies...)
	return newClient(t, search.Config{ExaURL: exa.URL, ExaKey: testKey}, nil), exa
}

func requireFailure(t *testing.T, result search.Result, reason string, words ...string) {
	t.Helper()
	require.NotNil(t, result.Error, "%+v", result)
	assert.Equal(t, reason, result.Error.Reason, result.Error.Message)
	for _, word := range words {
		assert.Contains(t, result.Error.Message, word)
	}
	require.Len(t, result.Citations, 1)
	assert.Equal(t, 1, result.CitationCount)
	assert.True(t, result.Citations[0].IsError)
	assert.Equal(t, result.Error.Message, result.Citations[0].Excerpt)
}

func titles(t *testing.T, result search.Result) []string {
	t.Helper()
	require.Nil(t, result.Error)
	found := []string{}
	for _, citation := range result.Citations {
		found = append(found, citation.Title)
	}
	return found
}

func asJSON(t *testing.T, value any) string {
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return string(data)
}

func gather(n int, find func(i int) search.Result) []search.Result {
	results := make([]search.Result, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { results[i] = find(i) })
	}
	group.Wait()
	return results
}

func searchBy(ctx context.Context, client *search.Client, kind, query string) search.Result {
	switch kind {
	case "papers":
		return client.Papers(ctx, query, search.PapersOptions{})
	case "code":
		return client.Code(ctx, query, search.CodeOptions{})
	}
	return client.Web(ctx, query, search.WebOptions{})
}

func TestEverySampleGivesItsOutcome(t *testing.T) {
	outcomes := searchtest.Outcomes()
	require.Len(t, outcomes, 12)
	for name, want := range outcomes {
		t.Run(name, func(t *testing.T) {
			client := newClient(t, search.Config{ExaURL: searchtest.NewExa(t).URL, ArxivURL: searchtest.NewArxiv(t).URL}, nil)
			kind := "web"
			if strings.HasPrefix(name, "arxiv-") {
				kind = "papers"
			} else if name == "exa-code.sse" {
				kind = "code"
			}
			result := searchBy(t.Context(), client, kind, name)
			assert.Equal(t, "search_"+kind, result.Op)
			assert.Equal(t, name, result.Query)
			assert.False(t, result.Truncated)
			if want.Reason != "" {
				requireFailure(t, result, want.Reason)
				return
			}
			assert.Nil(t, result.Error)
			assert.Equal(t, want.Citations, result.Citations)
			assert.Equal(t, len(want.Citations), result.CitationCount)
		})
	}
}

func TestResultKeysAndTheirOrder(t *testing.T) {
	exa := searchtest.NewExa(t)
	exa.Script(searchtest.ToolText("Title: T\nURL: https://a.example\nText: x"))
	client := newClient(t, search.Config{ExaURL: exa.URL, ArxivURL: searchtest.NewArxiv(t).URL}, nil)

	assert.Equal(t, `{"op":"search_web","query":"q","citations":[{"type":"web","title":"T","url":"https://a.example","excerpt":"x","published":null,"authors":null,"source":"exa"}],`+
		`"citation_count":1,"truncated":false,"source":"exa","endpoint":"`+exa.URL+`"}`, asJSON(t, searchBy(t.Context(), client, "web", "q")))
	assert.Equal(t, `{"op":"search_papers","query":"zzz","citations":[],"citation_count":0,"truncated":false,"source":"arxiv"}`,
		asJSON(t, searchBy(t.Context(), client, "papers", "zzz")))
	assert.Equal(t, `{"op":"search_papers","query":"","citations":[{"type":"paper","title":"Search failed","url":"","excerpt":"query must not be blank","published":null,"authors":null,"source":"arxiv","error":true}],`+
		`"citation_count":1,"truncated":false,"source":"arxiv","error":{"message":"query must not be blank","reason":"bad_request"}}`, asJSON(t, searchBy(t.Context(), client, "papers", "")))
}

func TestBadOptionsSendNothing(t *testing.T) {
	client, exa := keyedExa(t)
	requireFailure(t, client.Web(t.Context(), "q", search.WebOptions{Type: "deep"}), "bad_request", "'auto'")
	requireFailure(t, client.Code(t.Context(), "q", search.CodeOptions{NumResults: new(-1)}), "bad_request", "1 to 100")
	assert.Empty(t, exa.Requests())
}

func TestClosedPortIsANetworkFailure(t *testing.T) {
	closed := searchtest.ClosedURL()
	client := newClient(t, search.Config{ExaURL: closed, ArxivURL: closed}, nil)
	for _, kind := range []string{"web", "code", "papers"} {
		requireFailure(t, searchBy(t.Context(), client, kind, "q"), "network", "Cannot reach", "refused")
	}
}

func TestWithoutANetworkNoSearchWaits(t *testing.T) {
	for _, kind := range []string{"web", "code", "papers"} {
		synctest.Test(t, func(t *testing.T) {
			transport := inMemory(&searchtest.Exa{})
			client := newClient(t, search.Config{}, roundTripper(func(r *http.Request) (*http.Response, error) { return transport(r) }))
			require.Nil(t, searchBy(t.Context(), client, "web", "opens the session").Error)
			transport = offline
			start := time.Now()
			for _, result := range gather(8, func(int) search.Result { return searchBy(t.Context(), client, kind, "q") }) {
				requireFailure(t, result, "network", "unreachable")
			}
			assert.Zero(t, time.Since(start), kind)
		})
	}
}

func TestCancellingOrClosingHangsUp(t *testing.T) {
	for _, kind := range []string{"web", "papers"} {
		for _, how := range []string{"cancel", "close"} {
			t.Run(kind+"/"+how, func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				exa, arxiv := searchtest.NewExa(t), searchtest.NewArxiv(t)
				client := newClient(t, search.Config{ExaURL: exa.URL, ArxivURL: arxiv.URL}, nil)
				hungUp := make(chan struct{})
				reply := searchtest.Reply{Before: func(request context.Context) {
					if how == "cancel" {
						cancel()
					} else {
						go client.Close()
					}
					<-request.Done()
					close(hungUp)
				}}
				exa.Script(reply)
				arxiv.Script(reply)

				requireFailure(t, searchBy(ctx, client, kind, "q"), "cancelled")
				select {
				case <-hungUp:
				case <-time.After(time.Minute):
					t.Fatal("the request is still open")
				}
			})
		}
	}
}

func TestClosedClientSendsNothing(t *testing.T) {
	exa, arxiv := searchtest.NewExa(t), searchtest.NewArxiv(t)
	client := newClient(t, search.Config{ExaURL: exa.URL, ArxivURL: arxiv.URL}, nil)
	require.NoError(t, client.Close())
	for _, kind := range []string{"web", "code", "papers"} {
		requireFailure(t, searchBy(t.Context(), client, kind, "q"), "cancelled", "closed")
	}
	assert.Empty(t, exa.Requests())
	assert.Empty(t, arxiv.Requests())
}

func TestTimeLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hang := inMemory(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
		client := newClient(t, search.Config{ExaTimeout: 7 * time.Second}, hang)
		start := time.Now()
		requireFailure(t, searchBy(t.Context(), client, "web", "q"), "timeout", "7s", "EXA_MCP_TIMEOUT_MS")
		assert.Equal(t, 7*time.Second, time.Since(start))
		requireFailure(t, searchBy(t.Context(), client, "papers", "q"), "timeout", "20s", "timeout_ms")
		assert.Equal(t, 27*time.Second, time.Since(start))

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		requireFailure(t, searchBy(ctx, client, "web", "q"), "timeout", "caller's deadline")
	})
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	elsewhere := searchtest.NewExa(t)
	redirect := httptest.NewServer(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
	defer redirect.Close()
	client := newClient(t, search.Config{ExaURL: redirect.URL, ArxivURL: redirect.URL, ExaKey: testKey}, nil)
	requireFailure(t, searchBy(t.Context(), client, "web", "q"), "redirect", "307", "EXA_MCP_URL")
	requireFailure(t, searchBy(t.Context(), client, "papers", "q"), "redirect", "307", "ARXIV_API_URL")
	assert.Empty(t, elsewhere.Requests())
}

func TestEndlessRepliesAreCutOff(t *testing.T) {
	for _, contentType := range []string{"text/event-stream", "application/json"} {
		endless := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", contentType)
			for chunk, err := []byte(strings.Repeat("x", 1<<16)), error(nil); err == nil; {
				_, err = w.Write(chunk)
			}
		}))
		t.Cleanup(endless.Close)
		client := newClient(t, search.Config{ExaURL: endless.URL, ArxivURL: endless.URL}, nil)
		requireFailure(t, searchBy(t.Context(), client, "web", "q"), "too_large", "16 MiB")
		requireFailure(t, searchBy(t.Context(), client, "papers", "q"), "too_large", "16 MiB")
	}
}
