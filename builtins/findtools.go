package builtins

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/periscope/periscope/sandbox"
)

const findToolsName = "find_tools"

type toolQuery struct {
	Query string `json:"query" default:"\"\""`
	Limit int    `json:"limit" default:"20"`
}

func (q toolQuery) check() error {
	if q.Limit < 1 {
		return errors.New("limit must be at least 1")
	}
	return nil
}

type foundTools struct {
	Tools       []foundTool `json:"tools"`
	IsTruncated bool        `json:"is_truncated"`
}

type foundTool struct {
	Name      string `json:"name"`
	Signature string `json:"signature"`
	Doc       string `json:"doc"`
}

func (t *Table) findToolsBinding() Binding {
	const doc = "Find tools by the words of their names and docs, best first.\n\n" +
		"An empty query lists them all, up to limit. A server that can't be reached gives a warning."
	return bind(Binding{name: findToolsName, doc: doc, kind: sandbox.Untimed}, func(ctx context.Context, from scope, q toolQuery) (foundTools, error) {
		matches := rankTools(t.allTools(ctx, from.warn), q.Query)
		found := foundTools{IsTruncated: len(matches) > q.Limit}
		for _, b := range matches[:min(len(matches), q.Limit)] {
			found.Tools = append(found.Tools, foundTool{b.name, b.typedSignature(), b.fullDoc()})
		}
		return found, ctx.Err()
	})
}

// allTools asks the groups side by side, so that slow ones cost one wait.
func (t *Table) allTools(ctx context.Context, warn func(string)) []Binding {
	lists := make([][]Binding, len(t.granted))
	errs := make([]error, len(t.granted))
	var asking sync.WaitGroup
	for i := range t.granted {
		if b := &t.granted[i]; b.group != nil {
			asking.Go(func() { lists[i], errs[i] = b.tools(ctx) })
		} else if b.kind == sandbox.Async {
			lists[i] = []Binding{*b}
		}
	}
	asking.Wait()
	for _, err := range errs {
		if err != nil {
			warn(findToolsName + " left out a server: " + err.Error())
		}
	}
	return slices.Concat(lists...)
}

// rankTools keeps the tools that have a word of the query. A rare word counts for more, and one in the name double.
func rankTools(tools []Binding, query string) []Binding {
	wanted := words(query)
	if len(wanted) == 0 {
		return tools
	}
	names, docs := make([][]string, len(tools)), make([][]string, len(tools))
	for i, b := range tools {
		names[i], docs[i] = words(b.name), words(b.signature()+" "+b.fullDoc())
	}
	scores := map[string]float64{}
	for _, word := range wanted {
		weights := map[string]float64{}
		for i, b := range tools {
			if weight := 2*likeness(word, names[i]) + likeness(word, docs[i]); weight > 0 {
				weights[b.name] = weight
			}
		}
		for name, weight := range weights {
			scores[name] += weight * math.Log(1+float64(len(tools))/float64(len(weights)))
		}
	}
	tools = slices.DeleteFunc(tools, func(b Binding) bool { return scores[b.name] == 0 })
	slices.SortStableFunc(tools, func(a, b Binding) int {
		return cmp.Or(cmp.Compare(scores[b.name], scores[a.name]), cmp.Compare(len(a.name), len(b.name)))
	})
	return tools
}

// likeness is 1 if word is among others, and a half if one has its stem, as "entity" has that of "entities".
func likeness(word string, others []string) float64 {
	const shortestStem, longestEnding = 3, 3
	best := 0.0
	for _, other := range others {
		shared := 0
		for shared < min(len(word), len(other)) && word[shared] == other[shared] {
			shared++
		}
		switch {
		case word == other:
			return 1
		case shared >= shortestStem && shared == len(word),
			shared > shortestStem && shared >= max(len(word), len(other))-longestEnding && shared >= min(len(word), len(other))-1,
			word[0] >= 0x80 && strings.Contains(other, word): // Some scripts put no spaces between words.
			best = 0.5
		}
	}
	return best
}

// words splits text, and names in snake or camel case, into lower-case words.
func words(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
