package gitpattern

import (
	"slices"
	"strconv"
	"strings"
)

// The values of "name", "-name" and "!name".
const (
	valueSet         = "true"
	valueUnset       = "false"
	valueUnspecified = ""
)

// Attributes holds a tree's .gitattributes files. Once they are added it is safe for concurrent use.
type Attributes struct {
	isWanted  func(name string) bool
	byFolder  map[string][]attributeRule
	overrides []attributeRule
	// macroLines hold the words after each "[attr]name".
	macroLines map[string][]string
}

type attributeRule struct {
	pattern
	assignments []assignment
}

type assignment struct{ name, value string }

// Set is the attributes of one file.
type Set map[string]string

// Is reads an attribute as a flag, with a fallback for a file that lacks it.
func (s Set) Is(name string, fallback bool) bool {
	if value, isSpecified := s[name]; isSpecified {
		return value != valueUnset
	}
	return fallback
}

// NewAttributes keeps only wanted attributes, so that the usual lines about line ends cost nothing.
func NewAttributes(isWanted func(name string) bool) *Attributes {
	return &Attributes{isWanted: isWanted, byFolder: map[string][]attributeRule{}, macroLines: map[string][]string{}}
}

// AddFile adds the file of a folder, given with its final slash. The root's, which may define
// macros, has an empty prefix and must come first.
func (a *Attributes) AddFile(prefix, text string) {
	if rules := a.parse(text, prefix == ""); len(rules) > 0 {
		a.byFolder[prefix] = rules
	}
}

// AddOverrides adds .git/info/attributes, which outranks every other file.
func (a *Attributes) AddOverrides(text string) { a.overrides = a.parse(text, true) }

func (a *Attributes) parse(text string, mayDefineMacros bool) []attributeRule {
	for line := range strings.Lines(text) {
		if glob, words := splitLine(line); mayDefineMacros && strings.HasPrefix(glob, "[attr]") {
			a.macroLines[glob[len("[attr]"):]] = words
		}
	}
	var rules []attributeRule
	for line := range strings.Lines(text) {
		glob, words := splitLine(line)
		p, isValid := parsePattern(glob)
		if !isValid || strings.HasPrefix(glob, "[attr]") || glob[0] == '!' {
			continue
		}
		if assignments := a.expand(words, map[string]bool{}); len(assignments) > 0 {
			rules = append(rules, attributeRule{p, assignments})
		}
	}
	return rules
}

func splitLine(line string) (glob string, words []string) {
	line = strings.TrimSpace(line)
	if line == "" || line[0] == '#' {
		return "", nil
	}
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		glob, _ = strconv.Unquote(quoted)
		return glob, strings.Fields(line[len(quoted):])
	}
	words = strings.Fields(line)
	return words[0], words[1:]
}

// expand opens each macro once, since macros may name each other.
func (a *Attributes) expand(words []string, isOpened map[string]bool) []assignment {
	var assignments []assignment
	for _, word := range words {
		name, value, hasValue := strings.Cut(word, "=")
		switch {
		case word[0] == '-':
			name, value = name[1:], valueUnset
		case word[0] == '!':
			name, value = name[1:], valueUnspecified
		case !hasValue:
			value = valueSet
		}
		if a.isWanted(name) {
			assignments = append(assignments, assignment{name, value})
		}
		if value == valueSet && !isOpened[name] {
			isOpened[name] = true
			assignments = append(assignments, a.expand(a.macroLines[name], isOpened)...)
		}
	}
	return assignments
}

// Of gives a file's attributes. Deeper files and later lines win.
func (a *Attributes) Of(path string) Set {
	if len(a.byFolder)+len(a.overrides) == 0 {
		return nil
	}
	set := Set(nil).with(a.byFolder[""], path)
	for i := range len(path) {
		if path[i] == '/' {
			set = set.with(a.byFolder[path[:i+1]], path[i+1:])
		}
	}
	return set.with(a.overrides, path)
}

func (s Set) with(rules []attributeRule, path string) Set {
	for _, rule := range rules {
		if !rule.matches(path, false) {
			continue
		}
		if s == nil {
			s = Set{}
		}
		for _, assigned := range rule.assignments {
			if s[assigned.name] = assigned.value; assigned.value == valueUnspecified {
				delete(s, assigned.name)
			}
		}
	}
	return s
}

// Values lists, sorted, every value that "name=value" gives an attribute.
func (a *Attributes) Values(name string) []string {
	all := slices.Clone(a.overrides)
	for _, rules := range a.byFolder {
		all = append(all, rules...)
	}
	var values []string
	for _, rule := range all {
		for _, assigned := range rule.assignments {
			if assigned.name == name && assigned.value != valueUnset && assigned.value != valueUnspecified {
				values = append(values, assigned.value)
			}
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
