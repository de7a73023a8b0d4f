package gitpattern

import (
	"slices"
	"strings"
)

// Ignore holds the .gitignore files from the root down to one folder. Nil ignores nothing.
type Ignore struct {
	outer *Ignore
	// prefix is the folder with its final slash, or empty at the root.
	prefix string
	rules  []ignoreRule
}

type ignoreRule struct {
	pattern
	isNegated bool
}

// With adds the text of the .gitignore in a deeper folder.
func (ig *Ignore) With(prefix, text string) *Ignore {
	inner := &Ignore{outer: ig, prefix: prefix}
	for line := range strings.Lines(text) {
		line = trimUnescapedSpaces(strings.TrimRight(line, "\r\n"))
		if strings.HasPrefix(line, "#") {
			continue
		}
		line, isNegated := strings.CutPrefix(line, "!")
		if p, isValid := parsePattern(line); isValid {
			inner.rules = append(inner.rules, ignoreRule{p, isNegated})
		}
	}
	return inner
}

func trimUnescapedSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && len(trimmed) < len(line) {
		return trimmed + " "
	}
	return trimmed
}

// Matches takes a path from the root, whose folders are known not to be ignored.
func (ig *Ignore) Matches(path string, isFolder bool) bool {
	for ; ig != nil; ig = ig.outer {
		for _, rule := range slices.Backward(ig.rules) {
			if rule.matches(path[len(ig.prefix):], isFolder) {
				return !rule.isNegated
			}
		}
	}
	return false
}
