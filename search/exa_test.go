package search_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/search"
	"github.com/periscope/periscope/search/searchtest"
)

const freeLimit = "You've hit Exa's free MCP rate limit. Get a key."

func oneHit(body string) searchtest.Reply {
	return searchtest.ToolText("Title: T\nURL: https://a.example\nText: " + body)
}

func retryIn(status int, wait string) searchtest.Reply {
	return searchtest.Reply{Status: status, Header: http.Header{"Retry-After": {wait}}}
}

func withType(contentType, body string) searchtest.Reply {
	return searchtest.Reply{Header: http.Header{"Content-Type": {contentType}}, Body: body}
}

func TestOptionsReachAToolThatKnowsThem(t *testing.T) {
	const advanced = `"enableHighlights":"true","numResults":"10","query":"\"q\""`
	for _, c := range []struct {
		options         search.WebOptions
		tool, arguments string
	}{
		{search.WebOptions{}, "web_search_exa", `"numResults":"10","objective":"\"q\"","query":"\"q\""`},
		{search.WebOptions{NumResults: new(7)}, "web_search_exa", `"numResults":"7","objective":"\"q\"","query":"\"q\""`},
		{search.WebOptions{Type: "fast"}, "web_search_advanced_exa", advanced + `,"textMaxCharacters":"51201","type":"\"fast\""`},
		{search.WebOptions{Livecrawl: "fallback", ContextMaxCharacters: new(99)}, "web_search_advanced_exa", advanced + `,"textMaxCharacters":"100"`},
		{search.WebOptions{Livecrawl: "always"}, "web_search_advanced_exa", advanced + `,"textMaxCharacters":"51201","maxAgeHours":"0"`},
		{search.WebOptions{Livecrawl: "never"}, "web_search_advanced_exa", advanced + `,"textMaxCharacters":"51201","maxAgeHours":"-1"`},
		{search.WebOptions{Livecrawl: "preferred"}, "web_search_advanced_exa", advanced + `,"textMaxCharacters":"51201","maxAgeHours":"0","livecrawlTimeout":"10000"`},
	} {
		client, exa := keyedExa(t)
		assert.NotEmpty(t, titles(t, client.Web(t.Context(), "q", c.options)))
		require.Len(t, exa.Calls(), 1)
		call := exa.Calls()[0]
		assert.Equal(t, c.tool, call.Tool)
		assert.JSONEq(t, "{"+c.arguments+"}", asJSON(t, call.Arguments))
		assert.Empty(t, call.Dropped)
	}
}

func TestEveryTypeWeAcceptIsInExasSchema(t *testing.T) {
	client, _ := keyedExa(t)
	for _, kind := range []string{"auto", "fast", "instant", "lite"} {
		assert.Nil(t, client.Web(t.Context(), "q", search.WebOptions{Type: kind}).Error)
	}
}

func TestObjectiveIsCutButTheQueryIsNot(t *testing.T) {
	client, exa := keyedExa(t)
	require.Nil(t, searchBy(t.Context(), client, "web", strings.Repeat("é", 5000)).Error)
	assert.Equal(t, `"`+strings.Repeat("é", 4096)+`"`, exa.Calls()[0].Arguments["objective"])
	assert.Equal(t, `"`+strings.Repeat("é", 5000)+`"`, exa.Calls()[0].Arguments["query"])
}

func TestCodeFallsBackOnWebSearchAndRemembers(t *testing.T) {
	client, exa := keyedExa(t)
	exa.RemoveTool("get_code_context_exa")
	for range 2 {
		result := client.Code(t.Context(), "q", search.CodeOptions{NumResults: new(4)})
		require.Len(t, titles(t, result), 4)
		assert.Equal(t, "code", result.Citations[0].Type)
	}
	var tools []string
	for _, call := range exa.Calls() {
		tools = append(tools, call.Tool)
		assert.Equal(t, "4", call.Arguments["numResults"])
		assert.Empty(t, call.Dropped)
	}
	assert.Equal(t, []string{"get_code_context_exa", "web_search_exa", "web_search_exa"}, tools)
}

func TestOptionsAreRefusedWithoutTheAdvancedTool(t *testing.T) {
	client, exa := keyedExa(t)
	exa.RemoveTool("web_search_advanced_exa")
	requireFailure(t, client.Web(t.Context(), "q", search.WebOptions{Livecrawl: "always"}), "unsupported", "livecrawl")
	assert.Len(t, exa.Calls(), 1)
}

func TestOlderCodeAnswerIsOneCitation(t *testing.T) {
	const markdown = "## Ring\n\n```go\nr := ring.New(3)\n```"
	client, exa := keyedExa(t, searchtest.ToolText(markdown))
	assert.Equal(t, []search.Citation{{Type: "code", Excerpt: markdown, Source: "exa"}}, searchBy(t.Context(), client, "code", "q").Citations)
	requireFailure(t, searchBy(t.Context(), client, "web", "q"), "bad_reply")
	exa.Script(searchtest.ToolText("This tool has moved."))
	requireFailure(t, searchBy(t.Context(), client, "code", "q"), "bad_reply", "has moved")
}

func TestExaFailures(t *testing.T) {
	const stream = "text/event-stream"
	for name, c := range map[string]struct {
		reply         searchtest.Reply
		reason, words string
	}{
		"limit as 429":         {searchtest.Sample("exa-rate-limited"), "rate_limited", "43200 s"},
		"limit as isError":     {searchtest.ToolError(freeLimit), "rate_limited", "Set EXA_API_KEY"},
		"limit as meta":        {searchtest.Sample("exa-rate-limited-200.sse"), "rate_limited", "no key was sent"},
		"limit as meta alone":  {withType(stream, `data: {"result":{"_meta":{"ai.exa/rateLimited":true},"content":[]},"jsonrpc":"2.0","id":1}`), "rate_limited", "EXA_API_KEY"},
		"limit as text alone":  {searchtest.ToolText(freeLimit), "rate_limited", "EXA_API_KEY"},
		"limit as RPC error":   {searchtest.RPCError(200, -32000, freeLimit), "rate_limited", "EXA_API_KEY"},
		"429 without a wait":   {searchtest.Reply{Status: 429}, "rate_limited", "EXA_API_KEY"},
		"429 with a huge wait": {retryIn(429, "99999999999999999999"), "rate_limited", "wait"},
		"503 with a long wait": {retryIn(503, "60"), "unavailable", "60 s"},
		"tool 402":             {searchtest.ToolError("web_search_exa error (402): Out of credits"), "no_credit", "Out of credits"},
		"tool 429":             {searchtest.ToolError("Search error (429): Slow down"), "rate_limited", "Slow down"},
		"tool 500":             {searchtest.ToolError("Code search error (502): Bad gateway"), "unavailable", "502"},
		"tool timeout":         {searchtest.ToolError("web_search_exa error: Request timed out"), "timeout", "timed out"},
		"tool fault":           {searchtest.ToolError("web_search_exa error: \x1b[2Jboom\u202e"), "unavailable", "error: [2Jboom"},
		"bad argument":         {searchtest.ToolError("MCP error -32602: Input validation error: no"), "bad_request", "Input validation"},
		"unknown method":       {searchtest.RPCError(200, -32601, "Method not found"), "unsupported", "EXA_MCP_URL"},
		"internal RPC error":   {searchtest.RPCError(200, -32603, "Oops"), "unavailable", "-32603"},
		"parse error":          {searchtest.RPCError(400, -32700, "Parse error"), "bad_request", "Parse error"},
		"key wanted":           {searchtest.RPCError(401, -32000, "Sign in"), "unauthorized", "none was sent"},
		"forbidden":            {searchtest.ToolError("web_search_exa error (403): Not on this plan"), "blocked", "plan or the key's permissions don't cover it, or its content policy"},
		"forbidden over HTTP":  {searchtest.RPCError(403, -32000, "Not on this plan"), "blocked", "content policy"},
		"firewall":             {searchtest.Reply{Status: 403, Body: "<html>Blocked</html>"}, "blocked", "(status 403). Try from another network."},
		"unknown layout":       {searchtest.ToolText("Here are some links"), "bad_reply", "Here are some links"},
		"long unknown layout":  {searchtest.ToolText(strings.Repeat("é", 9000)), "bad_reply", " " + strings.Repeat("é", 150) + "…"},
		"empty text":           {searchtest.ToolText(""), "bad_reply", "no format"},
		"no content":           {withType(stream, `data: {"result":{"content":[]},"jsonrpc":"2.0","id":1}`), "bad_reply", "no text"},
		"result of wrong type": {withType(stream, `data: {"result":7,"jsonrpc":"2.0","id":1}`), "bad_reply", "no format"},
		"captive portal":       {withType("text/html", "<html>Log in</html>"), "bad_reply", "Log in"},
		"other JSON":           {withType("application/json", `{"ok":true}`), "bad_reply", `{"ok":true}`},
		"empty stream":         {withType(stream, ""), "bad_reply", "without an answer"},
		"broken event":         {withType(stream, "data: {\"result\n\n"), "bad_reply", "no format"},
		"another id":           {withType("application/json", `{"result":{},"jsonrpc":"2.0","id":99}`), "bad_reply", "another request"},
	} {
		t.Run(name, func(t *testing.T) {
			exa := searchtest.NewExa(t)
			exa.Script(c.reply, oneHit("x"))
			client := newClient(t, search.Config{ExaURL: exa.URL}, nil)
			requireFailure(t, searchBy(t.Context(), client, "web", "q"), c.reason, c.words)
			assert.Len(t, exa.Calls(), 1, "no retry")

			assert.Nil(t, searchBy(t.Context(), client, "web", "q").Error)
			assert.Len(t, exa.Requests(), 4, "the session survives")
		})
	}
}

func TestAdviceKnowsThatAKeyWasSent(t *testing.T) {
	client, _ := keyedExa(t, searchtest.Sample("exa-tool-error.sse"), searchtest.Sample("exa-rate-limited"))
	requireFailure(t, searchBy(t.Context(), client, "web", "q"), "unauthorized", "refused the key", "Invalid API key")
	requireFailure(t, searchBy(t.Context(), client, "web", "q"), "rate_limited", "a key was sent")
}

func TestAnswersInOtherFramings(t *testing.T) {
	const content = `{"content":[{"type":"text","text":"Title: A\nURL: u\nText: ` + freeLimit + `"},{"type":"text","text":"Title: B\nURL: v"}]}`
	for name, reply := range map[string]searchtest.Reply{
		"plain JSON": withType("application/json; charset=utf-8", `{"result":`+content+`,"jsonrpc":"2.0","id":1}`),
		"busy stream": withType("text/event-stream", ": ping\r\n\r\nid: 1\r\ndata:\r\n\r\n"+
			`data: {"jsonrpc":"2.0","method":"notifications/message"}`+"\r\n\r\n"+
			`data: {"result":`+content+",\r\n"+`data: "jsonrpc":"2.0","id":1}`+"\r\n\r\n"),
	} {
		client, _ := keyedExa(t, reply)
		assert.Equal(t, []string{"A", "B"}, titles(t, searchBy(t.Context(), client, "web", "q")), name)
	}
}

func TestAStreamLeftOpenStillAnswers(t *testing.T) {
	exa := &searchtest.Exa{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		exa.ServeHTTP(w, r)
		if len(exa.Calls()) > 0 {
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}
	}))
	t.Cleanup(server.Close)
	client := newClient(t, search.Config{ExaURL: server.URL, ExaTimeout: time.Hour}, nil)
	assert.Len(t, titles(t, searchBy(t.Context(), client, "web", "q")), 4)
}

func TestAServerBuiltOnTheSDK(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "other", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "web_search_exa"}, func(_ context.Context, _ *mcp.CallToolRequest, in map[string]any) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: fmt.Sprintf("Title: %s\nURL: u", in["query"])}}}, nil, nil
	})
	listener := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	t.Cleanup(listener.Close)
	client := newClient(t, search.Config{ExaURL: listener.URL, ExaKey: testKey}, nil)
	assert.Equal(t, []string{"first"}, titles(t, searchBy(t.Context(), client, "code", "first")))

	for session := range server.Sessions() {
		require.NoError(t, session.Close())
	}
	assert.Equal(t, []string{"second"}, titles(t, searchBy(t.Context(), client, "web", "second")), "an expired session is opened again")
}

func TestOneHandshakeAndOneConnection(t *testing.T) {
	client, exa := keyedExa(t)
	for _, kind := range []string{"web", "code", "web"} {
		require.Nil(t, searchBy(t.Context(), client, kind, "q").Error)
	}
	var methods []string
	for _, request := range exa.Requests() {
		methods = append(methods, request.Method)
		assert.Equal(t, exa.Requests()[0].Peer, request.Peer)
		assert.Contains(t, request.Header.Get("User-Agent"), "periscope")
	}
	assert.Equal(t, []string{"initialize", "notifications/initialized", "tools/call", "tools/call", "tools/call"}, methods)
	assert.Equal(t, "fake-session", exa.Calls()[2].Header.Get("Mcp-Session-Id"))
}

func TestAKeptConnectionThatDiedIsReplaced(t *testing.T) {
	exa := &searchtest.Exa{}
	var dropsNext atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if dropsNext.Swap(false) {
			_, _ = io.Copy(io.Discard, r.Body)
			panic(http.ErrAbortHandler)
		}
		exa.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	client := newClient(t, search.Config{ExaURL: server.URL}, nil)
	require.Nil(t, searchBy(t.Context(), client, "web", "q").Error)
	dropsNext.Store(true)
	assert.Nil(t, searchBy(t.Context(), client, "web", "q").Error)
}

func TestGatheredCallsOverlapAndFailAlone(t *testing.T) {
	var arrived sync.WaitGroup
	arrived.Add(4)
	meet := func(context.Context) { arrived.Done(); arrived.Wait() }
	good, bad := oneHit("x"), searchtest.Reply{Status: 403, Before: meet}
	good.Before = meet
	client, exa := keyedExa(t, bad, good)
	failures := 0
	for _, result := range gather(4, func(int) search.Result { return searchBy(t.Context(), client, "web", "q") }) {
		if result.Error != nil {
			requireFailure(t, result, "blocked")
			failures++
		}
	}
	assert.Equal(t, 1, failures)
	assert.Len(t, exa.Requests(), 2+4)
}

func TestOnlyKeylessCallsArePaced(t *testing.T) {
	const ms = time.Millisecond
	for key, want := range map[string][]time.Duration{"": {0, 0, 1100 * ms, 1100 * ms, 2200 * ms}, testKey: {0, 0, 0, 0, 0}} {
		synctest.Test(t, func(t *testing.T) {
			exa := &searchtest.Exa{}
			slow := oneHit("x")
			slow.Before = func(context.Context) { time.Sleep(1500 * ms) }
			exa.Script(slow)
			client := newClient(t, search.Config{ExaKey: key, ExaTimeout: 2 * time.Second}, inMemory(exa))
			start := time.Now()
			for _, result := range gather(5, func(int) search.Result { return searchBy(t.Context(), client, "web", "q") }) {
				assert.Nil(t, result.Error, "the wait for a turn is not timed")
			}
			assert.Equal(t, want, callTimes(exa, start))
		})
	}
}

func callTimes(exa *searchtest.Exa, start time.Time) (times []time.Duration) {
	for _, call := range exa.Calls() {
		times = append(times, call.Time.Sub(start))
	}
	return times
}

func TestExaRetries(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		replies []searchtest.Reply
		times   []time.Duration
		reason  string
	}{
		"5xx heals":    {[]searchtest.Reply{{Status: 502}, searchtest.RPCError(500, -32603, "x"), oneHit("x")}, []time.Duration{0, 250 * ms, 750 * ms}, ""},
		"5xx stays":    {[]searchtest.Reply{{Status: 503}}, []time.Duration{0, 250 * ms, 750 * ms}, "unavailable"},
		"short wait":   {[]searchtest.Reply{retryIn(429, "2"), oneHit("x")}, []time.Duration{0, 2000 * ms}, ""},
		"short waits":  {[]searchtest.Reply{retryIn(429, "5")}, []time.Duration{0, 5000 * ms, 10000 * ms}, "rate_limited"},
		"wait by date": {[]searchtest.Reply{retryIn(429, "Sat, 01 Jan 2000 00:00:03 GMT"), oneHit("x")}, []time.Duration{0, 3000 * ms}, ""},
		"long wait":    {[]searchtest.Reply{retryIn(429, "6")}, []time.Duration{0}, "rate_limited"},
	} {
		synctest.Test(t, func(t *testing.T) {
			exa := &searchtest.Exa{}
			exa.Script(c.replies...)
			start := time.Now()
			result := searchBy(t.Context(), newClient(t, search.Config{ExaKey: testKey}, inMemory(exa)), "web", "q")
			assert.Equal(t, c.times, callTimes(exa, start), name)
			assert.Equal(t, c.times[len(c.times)-1], time.Since(start), name)
			if c.reason == "" {
				assert.Nil(t, result.Error, name)
			} else {
				requireFailure(t, result, c.reason)
			}
		})
	}
}

func TestCloseDoesNotWaitForAHungServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		exa := &searchtest.Exa{}
		client := newClient(t, search.Config{ExaTimeout: time.Second}, inMemory(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if len(exa.Requests()) >= 2 {
				<-r.Context().Done()
				return
			}
			exa.ServeHTTP(w, r)
		})))
		requireFailure(t, searchBy(t.Context(), client, "web", "q"), "timeout")
		synctest.Wait() // The SDK's cancellation notice now hangs too.
		start := time.Now()
		require.NoError(t, client.Close())
		assert.LessOrEqual(t, time.Since(start), 500*time.Millisecond)
	})
}

func TestTheKeyTravelsInAHeaderOnly(t *testing.T) {
	for _, parameter := range []string{"", "exaApiKey", "api_key"} {
		exa := searchtest.NewExa(t)
		config := search.Config{ExaURL: exa.URL + "?team=blue", ExaKey: testKey}
		if parameter != "" {
			config = search.Config{ExaURL: config.ExaURL + "&" + parameter + "=" + url.QueryEscape(testKey)}
		}
		client := newClient(t, config, nil)
		result := searchBy(t.Context(), client, "web", "q")
		require.NoError(t, client.Close())
		assert.NotContains(t, asJSON(t, result), "9f3a")
		require.Len(t, exa.Calls(), 1)
		for _, request := range exa.Requests() {
			assert.Equal(t, testKey, request.Header.Get("X-Api-Key"))
			assert.Equal(t, url.Values{"team": {"blue"}, "tools": {"web_search_exa,web_search_advanced_exa,get_code_context_exa,web_fetch_exa"}}, request.Query)
		}
	}
}

func TestArxivNeverGetsTheKey(t *testing.T) {
	arxiv := searchtest.NewArxiv(t)
	searchBy(t.Context(), newClient(t, search.Config{ArxivURL: arxiv.URL, ExaKey: testKey}, nil), "papers", "q")
	require.Len(t, arxiv.Requests(), 1)
	assert.NotContains(t, asJSON(t, arxiv.Requests()), "9f3a")
}

func TestEchoedSecretsAreScrubbed(t *testing.T) {
	const echo = testKey + " sk-9f3a%2Bb%2F7c%3D%3D old-9f3a pw-9f3a"
	for name, reply := range map[string]searchtest.Reply{
		"hit":        searchtest.ToolText(fmt.Sprintf("Title: %[1]s\nURL: %[1]s\nPublished: %[1]s\nAuthor: %[1]s\nText: %[1]s", echo)),
		"cut hit":    oneHit(strings.Repeat("x", 92) + testKey),
		"tool error": searchtest.ToolError("web_search_exa error (401): " + echo),
		"cut error":  searchtest.ToolError(strings.Repeat("x", 292) + testKey),
		"RPC error":  searchtest.RPCError(401, -32000, echo),
		"page":       withType("text/html", echo+` sk-9f3a+b\/7c==`),
	} {
		exa := searchtest.NewExa(t)
		exa.Script(reply)
		address := strings.Replace(exa.URL, "//", "//me:pw-9f3a@", 1) + "?exaApiKey=old-9f3a"
		client := newClient(t, search.Config{ExaURL: address, ExaKey: testKey, MaxBytes: 100}, nil)
		result := searchBy(t.Context(), client, "web", "is "+testKey+" valid")
		assert.NotContains(t, asJSON(t, result), "9f3a", name)
		assert.Contains(t, result.Citations[0].Excerpt, "REDACTED", name)
	}

	leaky := roundTripper(func(r *http.Request) (*http.Response, error) { return nil, fmt.Errorf("cannot send %v", r.Header) })
	result := searchBy(t.Context(), newClient(t, search.Config{ExaKey: testKey}, leaky), "web", "q")
	requireFailure(t, result, "network", "X-Api-Key:[REDACTED]")
}

func TestExcerptsShareTheirBounds(t *testing.T) {
	hits := searchtest.ToolText("Title: long\nURL: a\nText: ééééé\nééééé\nééééé\n\n---\n\nTitle: short\nURL: b\nText: ab\n\n---\n\nTitle: long\nURL: c\nText: 12345\n12345\n12345")
	whole := []string{"ééééé\nééééé\nééééé", "ab", "12345\n12345\n12345"}
	for name, c := range map[string]struct {
		config search.Config
		web    search.WebOptions
		code   *search.CodeOptions
		want   []string
	}{
		"exact fit":  {config: search.Config{MaxBytes: 51, MaxLines: 7}, web: search.WebOptions{ContextMaxCharacters: new(36), NumResults: new(3)}, want: whole},
		"bytes":      {config: search.Config{MaxBytes: 12}, want: []string{"éé", "ab", "12345"}},
		"lines":      {config: search.Config{MaxLines: 5}, want: []string{"ééééé\nééééé", "ab", "12345\n12345"}},
		"one line":   {config: search.Config{MaxLines: 1}, want: []string{"", "ab", ""}},
		"characters": {web: search.WebOptions{ContextMaxCharacters: new(8)}, want: []string{"ééé", "ab", "123"}},
		"tokens":     {code: &search.CodeOptions{TokensNum: new(3)}, want: []string{"ééééé", "ab", "12345"}},
		"count":      {web: search.WebOptions{NumResults: new(2)}, want: whole[:2]},
	} {
		exa := searchtest.NewExa(t)
		exa.Script(hits)
		c.config.ExaURL = exa.URL
		client := newClient(t, c.config, nil)
		result := client.Web(t.Context(), "q", c.web)
		if c.code != nil {
			result = client.Code(t.Context(), "q", *c.code)
		}
		var excerpts []string
		for _, citation := range result.Citations {
			excerpts = append(excerpts, citation.Excerpt)
		}
		assert.Equal(t, c.want, excerpts, name)
		assert.Equal(t, len(c.want), result.CitationCount, name)
		assert.Equal(t, name != "exact fit", result.Truncated, name)
	}
}

func TestOversizedHeadersAreBounded(t *testing.T) {
	huge := strings.Repeat("x", 10_000)
	client, _ := keyedExa(t, searchtest.ToolText("Title: "+huge+"\nURL: a\nText: x"), searchtest.ToolText("Title: t\nURL: "+huge))
	for _, want := range [][]string{{huge[:2048]}, {}} {
		result := searchBy(t.Context(), client, "web", "q")
		assert.Equal(t, want, titles(t, result))
		assert.True(t, result.Truncated)
	}
}
