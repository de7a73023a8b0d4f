package search

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// TruncateText keeps the start of text, within maxLines lines and maxBytes bytes, and reports whether
// it cut anything. It never cuts inside a UTF-8 character. A bound of 0 or less is no bound.
func TruncateText(text string, maxLines, maxBytes int) (kept string, truncated bool) {
	kept = text
	if maxLines > 0 {
		kept = firstLines(kept, maxLines)
	}
	if maxBytes > 0 {
		kept = firstBytes(kept, maxBytes)
	}
	return kept, len(kept) < len(text)
}

// countLines counts a final newline as the end of the last line, not the start of another.
func countLines(text string) int {
	if text == "" {
		return 0
	}
	return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
}

func firstLines(text string, n int) string {
	end := 0
	for line := range strings.Lines(text) {
		if n == 0 {
			return strings.TrimSuffix(text[:end], "\n")
		}
		n--
		end += len(line)
	}
	return text
}

func firstBytes(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for start := n; start >= 0 && start > n-utf8.UTFMax; start-- {
		if utf8.RuneStart(text[start]) {
			return text[:start]
		}
	}
	return text[:n] // Not UTF-8 here, so there is no character to split.
}

func firstCharacters(text string, n int) string {
	for offset := range text {
		if n == 0 {
			return text[:offset]
		}
		n--
	}
	return text
}

// shareBudget cuts excerpts until their sizes add up to budget at most, and reports whether it cut any.
// Short ones stay whole and the rest share what is left, so that one long page can't push out the other hits.
func shareBudget(citations []Citation, budget int, size func(string) int, first func(string, int) string) (truncated bool) {
	sizes, order := make([]int, len(citations)), make([]int, len(citations))
	for i, citation := range citations {
		sizes[i], order[i] = size(citation.Excerpt), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return sizes[a] - sizes[b] })
	for done, i := range order {
		waiting := len(order) - done
		share := budget/waiting + min(budget%waiting, 1)
		if sizes[i] > share {
			citations[i].Excerpt = first(citations[i].Excerpt, share)
			sizes[i] = size(citations[i].Excerpt)
			truncated = true
		}
		budget -= sizes[i]
	}
	return truncated
}
