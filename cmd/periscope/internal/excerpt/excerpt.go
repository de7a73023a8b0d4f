// Package excerpt lays citations out for a terminal. Their text comes from the web,
// so the only control characters in the output are newlines and this package's own colours.
package excerpt

import (
	"strconv"
	"strings"
	"time"

	"github.com/periscope/periscope/search"
)

const (
	defaultWidth = 80
	minWidth     = 20
)

// Options describes the terminal.
type Options struct {
	// Width is in columns; 80 if not positive. Code and URLs are never broken, so that they can be copied.
	Width int
	// Color turns on ANSI styles.
	Color bool
}

// Render returns the citations as a numbered list that ends with a newline, or "" if there are none.
func Render(citations []search.Citation, options Options) string {
	page := &page{width: max(options.Width, minWidth), hasColor: options.Color}
	if options.Width <= 0 {
		page.width = defaultWidth
	}
	for i, citation := range citations {
		page.gap()
		page.citation(i+1, citation)
	}
	return page.text.String()
}

func (p *page) citation(number int, citation search.Citation) {
	title := oneLine(citation.Title)
	if title == "" {
		title = "(untitled)"
	}
	p.indented(strconv.Itoa(number)+". ", "", func() {
		p.wrap([]span{{title, bold}})
		if address := oneLine(citation.URL); address != "" {
			p.line([]span{{address, link}})
		}
		p.wrap([]span{{byline(citation), dim}})
		p.gap()
		if citation.Type == "paper" || citation.IsError {
			// In an abstract, * and _ are TeX.
			p.wrap([]span{{Clean(citation.Excerpt), plain}})
		} else {
			p.markdown(citation.Excerpt)
		}
	})
}

func byline(citation search.Citation) string {
	var parts []string
	if citation.Published != nil {
		date := oneLine(*citation.Published)
		if moment, err := time.Parse(time.RFC3339, date); err == nil {
			date = moment.Format(time.DateOnly)
		}
		parts = append(parts, date)
	}
	if citation.Authors != nil {
		parts = append(parts, oneLine(*citation.Authors))
	}
	return strings.Join(parts, " · ")
}

func oneLine(text string) string { return strings.Join(strings.Fields(Clean(text)), " ") }
