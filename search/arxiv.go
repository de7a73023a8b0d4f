package search

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// arXiv's terms: one request every three seconds, on one connection at a time.
const arxivGap = 3 * time.Second

type arxivClient struct {
	service
	endpoint string
	http     *http.Client
	cache    paperCache

	turn      chan struct{} // held by the one search that may use the network, and nextStart
	nextStart time.Time
	shared    sharedPace
}

func newArxivClient(config Config, transport http.RoundTripper) *arxivClient {
	return &arxivClient{
		service:  service{"arXiv", "ARXIV_API_URL", "timeout_ms"},
		endpoint: config.ArxivURL,
		http:     &http.Client{Transport: transport, CheckRedirect: refuseRedirects},
		turn:     make(chan struct{}, 1),
	}
}

func (c *arxivClient) search(ctx context.Context, query string, options PapersOptions) ([]Citation, *fault) {
	if ctx.Err() != nil {
		return nil, c.cancelled(ctx)
	}
	limit := valueOr(cmp.Or(options.MaxResults, options.NumResults), defaultResults)
	address := c.address(query, limit, cmp.Or(options.Sort, "relevance"))
	if papers, ok := c.cache.get(address); ok {
		return papers, nil
	}
	if !take(ctx, c.turn) {
		return nil, c.cancelled(ctx)
	}
	defer func() { <-c.turn }()
	// The search before ours may have been the same one.
	if papers, ok := c.cache.get(address); ok {
		return papers, nil
	}

	timeout := time.Duration(valueOr(options.TimeoutMS, defaultPapersTimeoutMS)) * time.Millisecond
	papers, failed := c.fetchPaced(ctx, address, timeout)
	// Once only: arXiv's throttling can last for hours, and more requests prolong it.
	if failed != nil && failed.canRetry {
		if !sleep(ctx, failed.retryAfter) {
			return nil, c.cancelled(ctx)
		}
		papers, failed = c.fetchPaced(ctx, address, timeout)
	}
	if failed != nil {
		return nil, failed
	}
	papers = papers[:min(len(papers), limit)]
	c.cache.put(address, papers)
	return papers, nil
}

func (c *arxivClient) address(query string, limit int, sort string) string {
	address, _ := url.Parse(c.endpoint) // New has checked it.
	parameters := address.Query()
	parameters.Set("search_query", arxivQuery(query))
	parameters.Set("start", "0")
	parameters.Set("max_results", strconv.Itoa(limit))
	parameters.Set("sortBy", sort)
	parameters.Set("sortOrder", "descending")
	address.RawQuery = parameters.Encode()
	return address.String()
}

// fetchPaced counts the gap from the end of the last request. From its start, the time
// that it took to connect would make the gap shorter as arXiv sees it.
func (c *arxivClient) fetchPaced(ctx context.Context, address string, timeout time.Duration) ([]Citation, *fault) {
	if !sleep(ctx, time.Until(c.nextStart)) {
		return nil, c.cancelled(ctx)
	}
	release, ok := c.shared.wait(ctx, arxivGap)
	if !ok {
		return nil, c.cancelled(ctx)
	}
	papers, failed := within(ctx, c.service, timeout, func(ctx context.Context) ([]Citation, *fault) {
		return c.fetch(ctx, address)
	})
	wasSent := failed == nil || !failed.neverSent
	if release(wasSent); wasSent {
		c.nextStart = time.Now().Add(arxivGap)
	}
	return papers, failed
}

func (c *arxivClient) fetch(ctx context.Context, address string) ([]Citation, *fault) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, c.broken(err)
	}
	request.Header.Set("User-Agent", userAgent)
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.broken(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(boundedBody(response))
	if err != nil {
		return nil, c.broken(err)
	}
	return c.interpret(response, body)
}

// interpret trusts the body before the status: errors and throttling both come with 200 at times.
func (c *arxivClient) interpret(response *http.Response, body []byte) ([]Citation, *fault) {
	feed, notAtom := parseFeed(body)
	status := response.StatusCode
	complaint, isErrorFeed := feed.complaint()
	isThrottled := status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable || status == http.StatusNotAcceptable ||
		bytes.HasPrefix(bytes.TrimSpace(body), []byte("Rate exceeded"))

	var failed *fault
	switch {
	case isThrottled:
		failed = newFault(reasonRateLimited, "arXiv is limiting requests (status %d), which can last for hours. Try again later.", status)
	case status >= 500:
		failed = c.statusFault(status).because(complaint)
	case isErrorFeed:
		return nil, newFault(reasonBadRequest, "arXiv refused the search. Check the query's parentheses, operators and wildcards.").because(complaint)
	case status != http.StatusOK:
		return nil, c.statusFault(status)
	case notAtom != nil:
		return nil, c.unreadable("not an Atom feed: " + string(body))
	case len(feed.Entries) == 0 && feed.Total > 0:
		failed = newFault(reasonUnavailable, "arXiv counted %d papers but sent none. Try again.", feed.Total)
	default:
		return feed.papers(), nil
	}
	failed.canRetry = true
	return nil, failed.waitAsAsked(response.Header)
}
