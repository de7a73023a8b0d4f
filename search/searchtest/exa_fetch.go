package searchtest

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
)

// PageText is the whole text of each page that the fake fetches: 6,000 characters, twice Exa's default bound.
func PageText() string { return strings.Repeat("Each retry has a key, café.\n\n.", 200) }

// fetch cuts each page without a mark, and fails only when every URL does.
func (e *Exa) fetch(call ExaRequest) Reply {
	var addresses []string
	if json.Unmarshal([]byte(call.Arguments["urls"]), &addresses) != nil {
		return ToolError("MCP error -32602: Input validation error: urls is not an array")
	}
	if reply, ok := e.next(); ok {
		return reply
	}
	bound, _ := strconv.Atoi(call.Arguments["maxCharacters"])
	text := []rune(PageText())
	text = text[:min(len(text), cmp.Or(bound, 3000))]
	var pages, failures []string
	for _, address := range addresses {
		if strings.Contains(address, "missing") {
			failures = append(failures, address+": CRAWL_NOT_FOUND")
		} else {
			pages = append(pages, "# Safe retries\nURL: "+address+"\nPublished: 2026-03-14\nAuthor: A. Sample\n\n"+string(text))
		}
	}
	switch {
	case len(addresses) == 0:
		return ToolText("No content found for the provided URL(s).")
	case len(pages) == 0:
		return ToolError("Error fetching URL(s): " + strings.Join(failures, "; "))
	}
	for _, failure := range failures {
		pages = append(pages, "Error fetching "+failure)
	}
	return ToolText(strings.Join(pages, "\n\n"))
}
