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
	verdict verdict
}

func bucket(text string) int { return (int(text[0])<<5 ^ int(text[1])) & (1<<10 - 1) }

var built struct {
	once  sync.Once
	index *ruleIndex
}

func vendorIndex() *ruleIndex {
	built.once.Do(func() {
		built.index = &ruleIndex{}
		for _, pattern := range data.VendorMatchers {
			built.index.add(pattern)
		}
	})
	return built.index
}

func (x *ruleIndex) add(pattern *regexp.Regexp) {
	rule := vendorRule{pattern: pattern, verdict: vendored}
	if pattern.MatchString("/cache/env/external/") {
		rule.verdict = vendoredIfUntracked
	}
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
	worst := own
	try := func(rules []vendorRule, rest string) {
		for _, rule := range rules {
			if rule.verdict > worst && strings.HasPrefix(rest, rule.text) && rule.pattern.MatchString(path) {
				worst = rule.verdict
			}
		}
	}
	for _, rule := range x.withoutText {
		try([]vendorRule{rule}, rule.text)
	}
	for i := 0; i+1 < len(path); i++ {
		try(x.byFirstBytes[bucket(path[i:])], path[i:])
	}
	return worst
}
