// Package search holds the Exa and arXiv clients. Field order is the key order that snippets see.
package search

// Result is the answer to a search. A failed search is a Result too, with Error set.
type Result struct {
	Op            string     `json:"op"`
	Query         string     `json:"query"`
	Citations     []Citation `json:"citations"`
	CitationCount int        `json:"citation_count"`
	Truncated     bool       `json:"truncated"`
	Source        string     `json:"source"`
	Endpoint      string     `json:"endpoint,omitempty"`
	Error         *Failure   `json:"error,omitempty"`
}

// Citation is one hit.
type Citation struct {
	Type      string  `json:"type"`
	Title     string  `json:"title"`
	URL       string  `json:"url"`
	Excerpt   string  `json:"excerpt"`
	Published *string `json:"published"`
	Authors   *string `json:"authors"`
	Source    string  `json:"source"`
	// IsError marks the one citation of a failed search, whose excerpt is the message.
	IsError bool `json:"error,omitempty"`
}

// Failure says why a search failed: Message for people, Reason for programs.
type Failure struct {
	Message string `json:"message"`
	Reason  string `json:"reason"`
}
