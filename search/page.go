package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Page is a fetched page. A failed fetch is a Page too, with Error set and no text.
type Page struct {
	URL       string   `json:"url"`
	Title     string   `json:"title"`
	Text      string   `json:"text"`
	Published *string  `json:"published"`
	Authors   *string  `json:"authors"`
	Truncated bool     `json:"truncated"`
	Error     *Failure `json:"error,omitempty"`
}

// FetchOptions refines [Client.Fetch]. Nil means unset.
type FetchOptions struct {
	// MaxCharacters bounds the text, in place of the defaults of Config.MaxBytes and Config.MaxLines.
	// Exa is asked for 1,000,000 at most.
	MaxCharacters *int `json:"max_characters,omitempty"`
}

// Validate reports the first thing that Fetch would refuse, with the good values.
func (o FetchOptions) Validate(address string) error {
	parsed, err := url.Parse(address)
	switch {
	case len(address) > maxURLBytes:
		return fmt.Errorf("url must be at most %d bytes, not %d", maxURLBytes, len(address))
	case err != nil || !utf8.ValidString(address) || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https":
		return errors.New("url must start with https:// or http://, name a host and be well formed")
	}
	return checkRange("max_characters", o.MaxCharacters, math.MaxInt32)
}

// Fetch reads a page as Markdown through Exa, and never connects to address itself. It fails as Web does.
func (c *Client) Fetch(ctx context.Context, address string, options FetchOptions) Page {
	characters, maxBytes, maxLines := c.settings.MaxBytes, c.settings.MaxBytes, c.settings.MaxLines
	if options.MaxCharacters != nil {
		characters, maxBytes, maxLines = min(*options.MaxCharacters, cmp.Or(c.setBytes, math.MaxInt32)), c.setBytes, c.setLines
	}
	var wasCut bool
	result := c.run(ctx, Result{Query: address}, "", options.Validate(address), func(ctx context.Context) ([]Citation, *fault) {
		page, isPartial, failed := c.exa.fetch(ctx, address, characters)
		wasCut = isPartial
		return []Citation{page}, failed
	})
	if result.Error != nil {
		return Page{URL: result.Query, Error: result.Error}
	}
	hit := result.Citations[0]
	text, _ := TruncateText(firstCharacters(hit.Excerpt, characters), maxLines, maxBytes)
	wasCut = hit.cutFields() || wasCut || len(text) < len(hit.Excerpt)
	return Page{URL: hit.URL, Title: hit.Title, Text: text, Published: hit.Published, Authors: hit.Authors, Truncated: wasCut}
}

func (c *exaClient) fetch(ctx context.Context, address string, characters int) (page Citation, wasCut bool, failed *fault) {
	texts, bound, failed := askForText(characters, func(bound int) ([]string, *fault) {
		return c.ask(ctx, toolFetch, toolArguments{URLs: []string{address}, MaxCharacters: bound})
	})
	if failed != nil {
		if failed.reason == reasonUnsupported {
			failed.message = "This server lacks " + toolFetch + ". Check EXA_MCP_URL if it is set."
		}
		return page, false, failed
	}
	text := strings.TrimLeftFunc(strings.Join(texts, "\n"), unicode.IsSpace)
	trimmed := strings.TrimSpace(text)
	if lastLine := trimmed[strings.LastIndexByte(trimmed, '\n')+1:]; strings.HasPrefix(lastLine, "Error fetching "+address+": ") {
		return page, false, pageFault(strings.TrimPrefix(lastLine, "Error fetching "))
	}
	if strings.HasPrefix(text, "No content found") {
		return page, false, newFault(reasonNotFound, "Exa found no content at that URL.")
	}
	page, ok := parsePage(text)
	if !ok {
		return page, false, c.unreadable(text)
	}
	return page, bound <= characters && reachesBound(page.Excerpt, bound), nil
}

// parsePage reads "# title", "URL:", perhaps "Published:" and "Author:", a blank line and the text.
func parsePage(text string) (page Citation, ok bool) {
	title, rest, hasURL := strings.Cut(text, "\nURL: ")
	title, isHeading := strings.CutPrefix(title, "#")
	labels, body, _ := strings.Cut(rest, "\n\n")
	labels, author, _ := strings.Cut(labels, "\nAuthor:")
	labels, published, _ := strings.Cut(labels, "\nPublished:")
	address, _, _ := strings.Cut(labels, "\n")
	published, _, _ = strings.Cut(published, "\n")
	h := header{title: collapseSpace(title), url: strings.TrimSpace(address), published: strings.TrimSpace(published), author: collapseSpace(author)}
	page = h.citation("")
	page.Excerpt = body
	return page, hasURL && isHeading && h.url != "" && len(h.url) <= maxURLBytes
}

// pageFault reads "<url>: <TAG>". The URL's own words must not decide the reason.
func pageFault(report string) *fault {
	tag := strings.TrimSpace(report[strings.LastIndexByte(report, ':')+1:])
	switch {
	case strings.Contains(tag, "NOT_FOUND"):
		return newFault(reasonNotFound, "Exa found no page at that URL.").because(tag)
	case strings.Contains(tag, "TIMEOUT"):
		return newFault(reasonTimeout, "The page did not answer Exa in time. Try again.").because(tag)
	}
	return newFault(reasonUnavailable, "Exa could not read that page. It may need a login, or refuse crawlers.").because(tag)
}
