package search

import (
	"encoding/xml"
	"net/url"
	"strings"
)

type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	Total   int         `xml:"totalResults"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID        string   `xml:"id"`
	Title     string   `xml:"title"`
	Summary   string   `xml:"summary"`
	Published string   `xml:"published"`
	Authors   []string `xml:"author>name"`
	Links     []struct {
		Rel  string `xml:"rel,attr"`
		Href string `xml:"href,attr"`
	} `xml:"link"`
}

func parseFeed(body []byte) (atomFeed, error) {
	var feed atomFeed
	if err := xml.Unmarshal(body, &feed); err != nil {
		return atomFeed{}, err
	}
	return feed, nil
}

// complaint finds arXiv's error entry. Only its id gives it away: a real paper can be titled "Error".
func (f atomFeed) complaint() (summary string, found bool) {
	for _, entry := range f.Entries {
		if id, err := url.Parse(strings.TrimSpace(entry.ID)); err != nil || !strings.HasPrefix(id.Path, "/abs/") {
			return entry.Summary, true
		}
	}
	return "", false
}

func (f atomFeed) papers() []Citation {
	papers := make([]Citation, len(f.Entries))
	for i, entry := range f.Entries {
		var authors []string
		for _, name := range entry.Authors {
			if name = collapseSpace(name); name != "" {
				authors = append(authors, name)
			}
		}
		papers[i] = Citation{
			Title:     collapseSpace(entry.Title),
			URL:       entry.abstractPage(),
			Excerpt:   collapseSpace(entry.Summary),
			Published: known(collapseSpace(entry.Published)),
			Authors:   known(strings.Join(authors, ", ")),
		}
	}
	return papers
}

// abstractPage falls back on the id, which is the same page over http: links have lost their attributes before.
func (e atomEntry) abstractPage() string {
	page := strings.TrimSpace(e.ID)
	for _, link := range e.Links {
		if link.Rel == "alternate" && link.Href != "" {
			page = link.Href
			break
		}
	}
	if rest, ok := strings.CutPrefix(page, "http://"); ok {
		return "https://" + rest
	}
	return page
}

func collapseSpace(text string) string { return strings.Join(strings.Fields(text), " ") }
