package search

import (
	"context"
	"net"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	userAgent = "periscope (+https://github.com/periscope/periscope)"
	// Exa's titles and authors come from the pages themselves, so they need bounds of their own.
	maxFieldBytes = 2 << 10
	maxURLBytes   = 8 << 10
)

// A Client searches Exa and arXiv, and is safe for concurrent use. Pacing, the cache and the
// connection belong to it, so a program should share one.
type Client struct {
	settings Settings
	secrets  *strings.Replacer
	exa      *exaClient
	arxiv    *arxivClient
	// setBytes and setLines are the bounds that the Config gave, or 0.
	setBytes, setLines int

	lifetime     context.Context
	end          context.CancelFunc
	ownTransport *http.Transport // nil when the caller gave one
}

// New makes a Client without touching the network. Every request goes through transport;
// nil means a transport of the Client's own, which honours the proxy variables, and shares arXiv's pace
// with the user's other processes.
func New(config Config, transport http.RoundTripper) (*Client, error) {
	client := &Client{settings: EffectiveConfig(config), setBytes: config.MaxBytes, setLines: config.MaxLines}
	config = config.withDefaults()
	if err := config.check(); err != nil {
		return nil, err
	}
	client.secrets = newScrubber(config)
	client.lifetime, client.end = context.WithCancel(context.Background())
	if transport == nil {
		client.ownTransport = &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: 8,
			IdleConnTimeout:     90 * time.Second,
		}
		transport = client.ownTransport
	}
	client.exa = newExaClient(client.lifetime, config, transport)
	client.arxiv = newArxivClient(config, transport)
	if client.ownTransport != nil {
		client.arxiv.shared = sharedPaceOf(config.ArxivURL)
	}
	return client, nil
}

// Web searches the web through Exa. It never returns an error: a failure, a cancelled ctx included, is a Result.
func (c *Client) Web(ctx context.Context, query string, options WebOptions) Result {
	result := Result{Op: "search_web", Query: query, Source: "exa", Endpoint: c.settings.Endpoint}
	limit := valueOr(options.NumResults, maxResults)
	characters := valueOr(options.ContextMaxCharacters, c.settings.MaxBytes)
	var wasCut bool
	result = c.run(ctx, result, "web", options.Validate(query), func(ctx context.Context) (hits []Citation, failed *fault) {
		hits, wasCut, failed = c.exa.web(ctx, query, options, min(characters, c.settings.MaxBytes))
		return hits, failed
	})
	result.Truncated = wasCut && result.Error == nil
	return c.fit(result, limit, characters)
}

// Code searches code and its documentation through Exa. It fails as Web does.
func (c *Client) Code(ctx context.Context, query string, options CodeOptions) Result {
	result := Result{Op: "search_code", Query: query, Source: "exa", Endpoint: c.settings.Endpoint}
	result = c.run(ctx, result, "code", options.Validate(query), func(ctx context.Context) ([]Citation, *fault) {
		return c.exa.code(ctx, query, options)
	})
	characters := c.settings.MaxBytes
	if options.TokensNum != nil {
		characters = *options.TokensNum * charactersPerToken
	}
	return c.fit(result, valueOr(options.NumResults, maxResults), characters)
}

// Papers searches arXiv. It fails as Web does.
func (c *Client) Papers(ctx context.Context, query string, options PapersOptions) Result {
	result := Result{Op: "search_papers", Query: query, Source: "arxiv"}
	return c.run(ctx, result, "paper", options.Validate(query), func(ctx context.Context) ([]Citation, *fault) {
		return c.arxiv.search(ctx, query, options)
	})
}

// Close cancels the searches in flight and releases the connections. Later searches fail as cancelled.
// The error is always nil.
func (c *Client) Close() error {
	c.end()
	c.exa.close()
	if c.ownTransport != nil {
		c.ownTransport.CloseIdleConnections()
	}
	return nil
}

// run is the only way from a service to a Result, so that nothing gets past the scrubber.
func (c *Client) run(ctx context.Context, result Result, kind string, invalid error, find func(context.Context) ([]Citation, *fault)) Result {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.lifetime, cancel)()
	if c.lifetime.Err() != nil {
		cancel() // AfterFunc would be too late to stop the request.
	}

	var hits []Citation
	var failed *fault
	if invalid != nil {
		failed = newFault(reasonBadRequest, "%v", invalid)
	} else {
		hits, failed = find(ctx)
	}
	if failed != nil && c.lifetime.Err() != nil {
		failed = newFault(reasonCancelled, "The search was cancelled: its client is closed.")
	}

	result.Query = c.secrets.Replace(result.Query)
	result.Citations = make([]Citation, 0, len(hits))
	for _, hit := range hits {
		result.Citations = append(result.Citations, Citation{
			Type:      kind,
			Title:     c.secrets.Replace(hit.Title),
			URL:       c.secrets.Replace(hit.URL),
			Excerpt:   c.secrets.Replace(hit.Excerpt),
			Published: c.scrubbedCopy(hit.Published),
			Authors:   c.scrubbedCopy(hit.Authors),
			Source:    result.Source,
		})
	}
	if failed != nil {
		result.Error = failed.failure(c.secrets)
		result.Citations = []Citation{{Type: kind, Title: "Search failed", Excerpt: result.Error.Message, Source: result.Source, IsError: true}}
	}
	result.CitationCount = len(result.Citations)
	return result
}

func (c *Client) scrubbedCopy(text *string) *string {
	if text == nil {
		return nil
	}
	return new(c.secrets.Replace(*text))
}

// fit holds an Exa result to its bounds. A failure's message stays whole.
func (c *Client) fit(result Result, limit, characters int) Result {
	if result.Error != nil {
		return result
	}
	kept := make([]Citation, 0, min(limit, len(result.Citations)))
	for _, hit := range result.Citations {
		// Part of a URL would be a wrong one, so the hit goes instead.
		if len(kept) == limit || len(hit.URL) > maxURLBytes {
			result.Truncated = true
			continue
		}
		result.Truncated = hit.cutFields() || result.Truncated
		kept = append(kept, hit)
	}
	cutLines := shareBudget(kept, c.settings.MaxLines, countLines, firstLines)
	cutCharacters := shareBudget(kept, characters, utf8.RuneCountInString, firstCharacters)
	cutBytes := shareBudget(kept, c.settings.MaxBytes, func(text string) int { return len(text) }, firstBytes)
	result.Truncated = result.Truncated || cutLines || cutCharacters || cutBytes
	result.Citations, result.CitationCount = kept, len(kept)
	return result
}

func (c *Citation) cutFields() (wasCut bool) {
	for _, field := range []*string{&c.Title, c.Published, c.Authors} {
		if field != nil && len(*field) > maxFieldBytes {
			*field, wasCut = firstBytes(*field, maxFieldBytes), true
		}
	}
	return wasCut
}

// known returns nil for a value that the service left out.
func known(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func refuseRedirects(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
