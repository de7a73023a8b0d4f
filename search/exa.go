package search

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	toolWeb      = "web_search_exa"
	toolAdvanced = "web_search_advanced_exa"
	toolCode     = "get_code_context_exa"
	toolFetch    = "web_fetch_exa"

	// Exa refuses the SDK's newest version, and naming an older one saves the request that finds that out.
	exaProtocolVersion     = "2025-06-18"
	maxObjectiveCharacters = 4096
	preferredCrawlWaitMS   = 10_000

	// The most text to ask for from one page, and the most that Exa's documents promise.
	maxPageCharacters        = 1_000_000
	documentedPageCharacters = 10_000

	// Without a key Exa allows two calls a second. The extra tenth absorbs jitter on the way.
	keylessCalls  = 2
	keylessWindow = 1100 * time.Millisecond

	maxExaRetries  = 2
	firstRetryWait = 250 * time.Millisecond
)

// toolArguments are the arguments of all the tools. A tool silently ignores those that it doesn't know.
type toolArguments struct {
	Query      string `json:"query,omitempty"`
	NumResults int    `json:"numResults,omitempty"`
	Objective  string `json:"objective,omitempty"`

	// The advanced tool's alone.
	Type              string `json:"type,omitempty"`
	MaxAgeHours       *int   `json:"maxAgeHours,omitempty"`
	LivecrawlTimeout  int    `json:"livecrawlTimeout,omitempty"`
	TextMaxCharacters int    `json:"textMaxCharacters,omitempty"`
	EnableHighlights  bool   `json:"enableHighlights,omitempty"`

	// The fetch tool's alone.
	URLs          []string `json:"urls,omitempty"`
	MaxCharacters int      `json:"maxCharacters,omitempty"`
}

// exaClient calls Exa's tools over one MCP session, opened on first use.
type exaClient struct {
	exaService
	endpoint string
	http     *http.Client
	timeout  time.Duration
	keyless  *pacer

	opening       chan struct{} // held while the session is opened or closed
	session       atomic.Pointer[mcp.ClientSession]
	lacksCodeTool atomic.Bool
}

func newExaClient(lifetime context.Context, config Config, transport http.RoundTripper) *exaClient {
	exa := exaService{service{"Exa", "EXA_MCP_URL", "EXA_MCP_TIMEOUT_MS"}, config.ExaKey != ""}
	guard := &exaGuard{exaService: exa, next: transport, key: config.ExaKey, lifetime: lifetime}
	return &exaClient{
		exaService: exa,
		endpoint:   exaEndpoint(config.ExaURL),
		http:       &http.Client{Transport: guard, CheckRedirect: refuseRedirects},
		timeout:    config.ExaTimeout,
		keyless:    newPacer(keylessCalls, keylessWindow),
		opening:    make(chan struct{}, 1),
	}
}

// exaEndpoint takes the key out of a checked URL, and names our tools: two of them are off by default.
func exaEndpoint(address string) string {
	endpoint, _ := url.Parse(address)
	query := endpoint.Query()
	for name := range query {
		if isKeyParameter(name) {
			query.Del(name)
		}
	}
	query.Set("tools", toolWeb+","+toolAdvanced+","+toolCode+","+toolFetch)
	endpoint.RawQuery = query.Encode()
	return endpoint.String()
}

// web uses the slower advanced tool only for the options that the plain one would ignore.
func (c *exaClient) web(ctx context.Context, query string, options WebOptions, characters int) (hits []Citation, wasCut bool, failed *fault) {
	arguments := toolArguments{Query: query, NumResults: valueOr(options.NumResults, defaultResults)}
	if options.Type == "" && options.Livecrawl == "" {
		arguments.Objective = firstCharacters(query, maxObjectiveCharacters)
		hits, failed = c.search(ctx, toolWeb, arguments)
		return hits, false, failed
	}
	arguments.Type = options.Type
	arguments.EnableHighlights = true
	switch options.Livecrawl {
	case "always":
		arguments.MaxAgeHours = new(0)
	case "preferred":
		arguments.MaxAgeHours, arguments.LivecrawlTimeout = new(0), preferredCrawlWaitMS
	case "never":
		arguments.MaxAgeHours = new(-1)
	}
	texts, bound, failed := askForText(characters, func(bound int) ([]string, *fault) {
		arguments.TextMaxCharacters = bound
		return c.ask(ctx, toolAdvanced, arguments)
	})
	if failed != nil {
		if failed.reason == reasonUnsupported {
			failed.message = "This server lacks " + toolAdvanced + ", which the options type and livecrawl need. Search without them."
		}
		return nil, false, failed
	}
	hits, failed = c.citations(toolAdvanced, texts)
	return hits, bound <= characters && slices.ContainsFunc(texts, func(text string) bool { return hasCutPage(text, bound) }), failed
}

// askForText asks for one character more than we keep, so that a page that Exa cuts is cut here too, and marked.
// If Exa refuses, it asks for what Exa documents. It returns the bound that held.
func askForText(characters int, ask func(bound int) ([]string, *fault)) (texts []string, bound int, failed *fault) {
	bound = min(characters, maxPageCharacters-1) + 1
	texts, failed = ask(bound)
	if failed != nil && failed.reason == reasonBadRequest && bound > documentedPageCharacters {
		bound = documentedPageCharacters
		texts, failed = ask(bound)
	}
	return texts, bound, failed
}

func (c *exaClient) code(ctx context.Context, query string, options CodeOptions) ([]Citation, *fault) {
	if !c.lacksCodeTool.Load() {
		hits, failed := c.search(ctx, toolCode, toolArguments{Query: query, NumResults: valueOr(options.NumResults, defaultResults)})
		if failed == nil || failed.reason != reasonUnsupported {
			return hits, failed
		}
		c.lacksCodeTool.Store(true)
	}
	hits, _, failed := c.web(ctx, query, WebOptions{NumResults: options.NumResults}, 0)
	return hits, failed
}

func (c *exaClient) search(ctx context.Context, tool string, arguments toolArguments) ([]Citation, *fault) {
	texts, failed := c.ask(ctx, tool, arguments)
	if failed != nil {
		return nil, failed
	}
	return c.citations(tool, texts)
}

// ask returns the text blocks of a successful call.
func (c *exaClient) ask(ctx context.Context, tool string, arguments toolArguments) ([]string, *fault) {
	for retries := 0; ; retries++ {
		reply, failed := c.call(ctx, tool, arguments)
		if failed == nil {
			return c.texts(reply)
		}
		if !failed.canRetry || retries == maxExaRetries {
			return nil, failed
		}
		if !sleep(ctx, max(failed.retryAfter, firstRetryWait<<retries)) {
			return nil, c.cancelled(ctx)
		}
	}
}

// call paces after the handshake, which Exa doesn't count and which would squeeze the gap between calls.
func (c *exaClient) call(ctx context.Context, tool string, arguments toolArguments) (*mcp.CallToolResult, *fault) {
	session, failed := within(ctx, c.service, c.timeout, c.open)
	if failed != nil {
		return nil, failed
	}
	refund := func() {}
	if !c.hasKey {
		var ok bool
		if refund, ok = c.keyless.wait(ctx); !ok {
			return nil, c.cancelled(ctx)
		}
	}
	reply, failed := within(ctx, c.service, c.timeout, func(ctx context.Context) (*mcp.CallToolResult, *fault) {
		reply, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
		return reply, c.sdkFault(err)
	})
	if failed != nil && failed.neverSent {
		refund()
	}
	if failed != nil && failed.isSessionLost && c.session.CompareAndSwap(session, nil) {
		go session.Close() // It waits for the other calls on this session.
	}
	return reply, failed
}

func (c *exaClient) open(ctx context.Context) (*mcp.ClientSession, *fault) {
	if !take(ctx, c.opening) {
		return nil, c.cancelled(ctx)
	}
	defer func() { <-c.opening }()
	if session := c.session.Load(); session != nil {
		return session, nil
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "periscope", Version: "1"}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	transport := &mcp.StreamableClientTransport{Endpoint: c.endpoint, HTTPClient: c.http, MaxRetries: -1, DisableStandaloneSSE: true}
	session, err := client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: exaProtocolVersion})
	if err != nil {
		return nil, c.sdkFault(err)
	}
	c.session.Store(session)
	return session, nil
}

func (c *exaClient) close() {
	c.opening <- struct{}{}
	defer func() { <-c.opening }()
	if session := c.session.Swap(nil); session != nil {
		_ = session.Close() // Exa answers the goodbye with 405, and nothing depends on it.
	}
}

func (c *exaClient) sdkFault(err error) *fault {
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*fault](err); ok {
		return failed
	}
	if errors.Is(err, mcp.ErrConnectionClosed) {
		return c.sessionLost()
	}
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return c.rpcFault(refusal)
	}
	return c.unreadable(err.Error())
}

func (c *exaClient) texts(reply *mcp.CallToolResult) ([]string, *fault) {
	var texts []string
	for _, block := range reply.Content {
		if block, ok := block.(*mcp.TextContent); ok {
			texts = append(texts, block.Text)
		}
	}
	whole := strings.Join(texts, "\n")
	switch {
	case reply.Meta["ai.exa/rateLimited"] == true || isFreeLimitNotice(whole):
		return nil, c.rateLimited()
	case reply.IsError:
		return nil, c.toolFault(whole)
	case len(texts) == 0:
		return nil, c.unreadable("it holds no text")
	}
	return texts, nil
}

func (c *exaClient) citations(tool string, texts []string) ([]Citation, *fault) {
	var all []Citation
	for _, text := range texts {
		hits, ok := parseExaText(text)
		if !ok && tool == toolCode {
			hits, ok = parseCodeMarkdown(text)
		}
		if !ok {
			return nil, c.unreadable(text)
		}
		all = append(all, hits...)
	}
	return all, nil
}
