package linguist

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"

	"github.com/go-enry/go-enry/v2/data"
)

// VendorFilter recognises other people's code. It remembers the last folder, so give it paths in order.
// The zero value is ready to use.
type VendorFilter struct {
	folder        string
	folderVerdict verdict
}

type verdict int

const (
	own verdict = iota
	// vendoredIfUntracked is for cache/, env/ and external/, which are also common names for a project's own code.
	vendoredIfUntracked
	vendored
)

// Matches reports whether a file is vendored.
func (f *VendorFilter) Matches(path string, isUntracked bool) bool {
	index := vendorIndex()
	if folder := path[:strings.LastIndexByte(path, '/')+1]; folder != f.folder {
		f.folder, f.folderVerdict = folder, index.judge(folder)
	}
	threshold := vendored
	if isUntracked {
		threshold = vendoredIfUntracked
	}
	return f.folderVerdict >= threshold || index.judge(path) >= threshold
}

// ruleIndex runs only the rules whose fixed text occurs in a path. Running all of Linguist's
// takes longer than finding the file did.
type ruleIndex struct {
	byFirstBytes [1 << 10][]vendorRule
	withoutText  []vendorRule
}

type vendorRule struct {
	text    string
	pattern *regexp.Regexp
}

func (r vendorRule) judge(path string) verdict {
	found := own
	for _, match := range r.pattern.FindAllString(path, -1) {
		if name := strings.Trim(match, "/"); name != "cache" && name != "env" && name != "external" {
			return vendored
		}
		found = vendoredIfUntracked
	}
	return found
}

func bucket(text string) int { return (int(text[0])<<5 ^ int(text[1])) & (1<<10 - 1) }

// IsDocumentation reports whether Linguist takes a path for that of docs, examples or a notice.
func IsDocumentation(path string) bool { return documentationIndex().judge(path) != own }

var (
	vendorIndex        = indexOnFirstUse(data.VendorMatchers)
	documentationIndex = indexOnFirstUse(data.DocumentationMatchers)
)

func indexOnFirstUse(patterns []*regexp.Regexp) func() *ruleIndex {
	return sync.OnceValue(func() *ruleIndex {
		index := &ruleIndex{}
		for _, pattern := range patterns {
			index.add(pattern)
		}
		return index
	})
}

func (x *ruleIndex) add(pattern *regexp.Regexp) {
	rule := vendorRule{pattern: pattern}
	if tree, err := syntax.Parse(pattern.String(), syntax.Perl); err == nil {
		rule.text = requiredText(tree)
	}
	if len(rule.text) < 2 {
		x.withoutText = append(x.withoutText, rule)
		return
	}
	x.byFirstBytes[bucket(rule.text)] = append(x.byFirstBytes[bucket(rule.text)], rule)
}

// requiredText is the longest text that every match must hold.
func requiredText(tree *syntax.Regexp) string {
	longest := ""
	switch tree.Op {
	case syntax.OpLiteral:
		if tree.Flags&syntax.FoldCase == 0 {
			return string(tree.Rune)
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range tree.Sub {
			if text := requiredText(part); len(text) > len(longest) {
				longest = text
			}
		}
	}
	return longest
}

func (x *ruleIndex) judge(path string) verdict {
	found := own
	for _, rule := range x.withoutText {
		found = max(found, rule.judge(path))
	}
	for i := 0; i+1 < len(path) && found != vendored; i++ {
		rules := x.byFirstBytes[bucket(path[i:])]
		for j := range rules {
			if strings.HasPrefix(path[i:], rules[j].text) {
				found = max(found, rules[j].judge(path))
			}
		}
	}
	return found
}
