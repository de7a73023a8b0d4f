package search

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf16"
)

const (
	hitSeparator      = "\n\n---\n\n"
	olderHitSeparator = "\n\n"
	titleLabel        = "Title:"
	// Far above any real header's: it only keeps a page from being read as one.
	maxHeaderBytes = 32 << 10
)

// parseExaText reads the text of a successful call, in any layout that Exa's tools have had.
// Text in none of them is not ok, so that it can't pass for a search without hits.
func parseExaText(text string) (hits []Citation, ok bool) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "Search Time:") {
		_, text, _ = strings.Cut(text, "\n")
		text = strings.TrimPrefix(strings.TrimSpace(text), "---\n\n")
	}
	switch {
	case strings.HasPrefix(text, "No search results found."), strings.HasPrefix(text, "No code snippets or documentation found."):
		return nil, true
	case strings.HasPrefix(text, "{"):
		return parseJSONHits(text)
	}
	return parseLabelledHits(text)
}

// parseLabelledHits splits text in which nothing is escaped. A separator starts a hit only when a whole
// header follows it; anywhere else it, and any label, is part of a page.
func parseLabelledHits(text string) (hits []Citation, ok bool) {
	first, ok := readHeader(text)
	if !ok {
		return nil, false
	}
	separator := hitSeparator
	if first.isOlder {
		separator = olderHitSeparator
	}
	current, body := first, text[first.length:]
	for from := 0; ; {
		offset := strings.Index(body[from:], separator+titleLabel)
		if offset < 0 {
			return append(hits, current.citation(body)), true
		}
		end := from + offset
		from = end + len(separator)
		next, ok := readHeader(body[from:])
		rest := body[from+next.length:]
		// A title and a URL alone are common in pages. They make a hit only where the layout has no more to give.
		isBareHit := !first.hasByline() && (rest == "" || strings.HasPrefix(rest, separator+titleLabel))
		if ok && (next.hasBodyLabel || next.hasByline() || isBareHit) {
			hits = append(hits, current.citation(body[:end]))
			current, body, from = next, rest, 0
		}
	}
}

// A header is the labelled lines that start a hit.
type header struct {
	title, url, published, author string

	length                           int // in bytes, through the last label that we know
	hasDate, hasAuthor, hasBodyLabel bool
	isOlder                          bool // the date or author comes before the URL
}

func (h header) hasByline() bool { return h.hasDate && h.hasAuthor }

// readHeader wants a title and a URL. A title or an author may run over lines, blank ones too, if the
// header goes on after them. If no known label starts the body, the lines after the header are the body,
// so that a renamed label loses nothing.
func readHeader(text string) (h header, ok bool) {
	if !strings.HasPrefix(text, titleLabel) {
		return h, false
	}
	// open is the field that unlabelled lines continue. Its text starts at openAt.
	open, openAt := &h.title, len(titleLabel)
	var urlAt int
	var hasGap bool
	for start, end := 0, 0; start < min(len(text), maxHeaderBytes); start = end + 1 {
		line, _, _ := strings.Cut(text[start:], "\n")
		label, value, hasLabel := strings.Cut(line, ":")
		end = start + len(line)
		isBodyLabel := hasLabel && h.url != "" && (label == "Highlights" || label == "Code/Highlights" || label == "Text")
		isURL := label == "URL" && h.url == ""
		// Only today's layout has this label after the URL, so whatever came before the URL was the title.
		if hasLabel && label == "Published" && h.isOlder && h.length == start-1 {
			h = header{title: collapseSpace(text[len(titleLabel):urlAt]), url: h.url}
		}
		isDate := hasLabel && !h.hasDate && (label == "Published" || label == "Published Date")
		isAuthor := hasLabel && !h.hasAuthor && label == "Author"
		if !isBodyLabel && !isURL && !isDate && !isAuthor {
			if line == "" && (open == nil || strings.HasPrefix(text[end:], "\n"+titleLabel)) {
				break
			}
			if hasGap = hasGap || line == "" && h.url == ""; open == &h.author && (hasLabel || line == "---") {
				open = nil
			}
			continue
		}
		if open != nil {
			*open = collapseSpace(text[openAt:start])
		}
		open, value, h.length = nil, strings.TrimSpace(value), end
		switch {
		case isBodyLabel:
			h.length, h.hasBodyLabel = start+len(label)+1, true
			return h, true
		case isURL:
			h.url, h.isOlder, urlAt = value, h.hasDate || h.hasAuthor, start
		case isDate:
			h.published, h.hasDate = value, true
		default:
			h.author, h.hasAuthor = value, true
			open, openAt = &h.author, start+len(label)+1
		}
	}
	// Prose with a "Title:" line and a later "URL:" line is too common to pass for a header.
	return h, h.url != "" && (!hasGap || h.hasByline())
}

func (h header) citation(body string) Citation {
	present := func(value string) string {
		if value == "N/A" {
			return ""
		}
		return value
	}
	return Citation{
		Title:     present(h.title),
		URL:       h.url,
		Excerpt:   trimExcerpt(strings.TrimPrefix(body, " ")),
		Published: known(present(h.published)),
		Authors:   known(present(h.author)),
	}
}

// trimExcerpt drops blank lines around text, but keeps the indent of its first line, which may be code.
func trimExcerpt(text string) string {
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	leading := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace))]
	return text[strings.LastIndexByte(leading, '\n')+1:]
}

// parseJSONHits reads the advanced tool's layout. Without hits it has no "results", so its other keys must vouch for it.
func parseJSONHits(text string) (hits []Citation, ok bool) {
	var reply struct {
		Results []struct {
			ID, URL, Title, PublishedDate, Author, Text, Summary string
			Highlights                                           []string
		}
		RequestID, SearchTime, ResolvedSearchType, Error *json.RawMessage
	}
	if json.Unmarshal([]byte(text), &reply) != nil || reply.Error != nil {
		return nil, false
	}
	for _, hit := range reply.Results {
		address := cmp.Or(hit.URL, hit.ID)
		if address == "" {
			return nil, false
		}
		hits = append(hits, Citation{
			Title:     strings.TrimSpace(hit.Title),
			URL:       address,
			Excerpt:   cmp.Or(trimExcerpt(strings.Join(hit.Highlights, "\n")), trimExcerpt(hit.Text), trimExcerpt(hit.Summary)),
			Published: known(hit.PublishedDate),
			Authors:   known(strings.TrimSpace(hit.Author)),
		})
	}
	return hits, reply.Results != nil || cmp.Or(reply.RequestID, reply.SearchTime, reply.ResolvedSearchType) != nil
}

// hasCutPage reports whether an excerpt in the advanced tool's layout is a text that reached Exa's bound.
func hasCutPage(text string, bound int) bool {
	var reply struct {
		Results []struct {
			Text       string
			Highlights []string
		}
	}
	_ = json.Unmarshal([]byte(text), &reply) // Another layout has no such text.
	for _, hit := range reply.Results {
		if len(hit.Highlights) == 0 && reachesBound(hit.Text, bound) {
			return true
		}
	}
	return false
}

// reachesBound counts UTF-16 units, which are never fewer than what Exa counts as characters.
func reachesBound(text string, bound int) bool { return len(utf16.Encode([]rune(text))) >= bound }

// parseCodeMarkdown reads the older code tool's answer, one Markdown document, as one citation without a URL.
// A heading or a code fence tells it from a notice in plain words.
func parseCodeMarkdown(text string) (hits []Citation, ok bool) {
	text = trimExcerpt(text)
	startsWithHeading := strings.HasPrefix(text, "#") && strings.HasPrefix(strings.TrimLeft(text, "#"), " ")
	if strings.HasPrefix(text, titleLabel) || !startsWithHeading && !strings.Contains("\n"+text, "\n```") {
		return nil, false
	}
	return []Citation{{Excerpt: text}}, true
}
