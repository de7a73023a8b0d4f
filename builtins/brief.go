package builtins

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox"
)

// Brief is [Table.Prompt] in at most room bytes, for clients that cut a longer one. Every builtin has its name and
// arguments; defaults, and then the keys of results, are added while they fit. Only an embedder's functions and
// groups can be too many to name, and then it says how to list them.
func (t *Table) Brief(limits sandbox.Limits, room int) string {
	if whole := t.Prompt(limits); len(whole) <= room {
		return whole
	}
	head := "Run Python 3.13 in a sandbox. You get its prints and the repr of a final expression. Variables persist. " + t.reach() +
		"\nBuiltins need no import and return plain dicts; help(name) has their keys and docs. Top-level `await` and `gather` work.\n"
	tail := fmt.Sprintf("Limits per call: %s, %s of memory, %s of output.", limits.Timeout, size(limits.Memory), size(int64(limits.MaxOutput)))
	if t.grants(Search) {
		tail = "A failed search has \"error\". " + tail
	}
	var entries []briefEntry
	var groups []string
	for i := range t.granted {
		if b := &t.granted[i]; b.group != nil {
			groups = append(groups, b.name)
		} else {
			entries = append(entries, briefEntry{b, b.bareSignature()})
		}
	}
	render := func() string {
		var lines strings.Builder
		for _, entry := range entries {
			lines.WriteString(entry.text + "\n")
		}
		return head + lines.String() + groupsLine(groups) + tail
	}
	if len(render()) > room {
		tail = "help() lists more. " + tail
	}
	for len(render()) > room {
		last := len(entries) - 1
		for last >= 0 && (entries[last].capability != "" || entries[last].name == findToolsName) {
			last--
		}
		switch {
		case last >= 0:
			entries = slices.Delete(entries, last, last+1)
		case len(groups) > 1:
			groups = groups[:len(groups)-1]
		default:
			return render()
		}
	}
	spare := room - len(render())
	for _, longer := range []func(*Binding) string{(*Binding).callLine, (*Binding).briefLine} {
		spare = lengthen(entries, longer, spare)
	}
	return render()
}

type briefEntry struct {
	*Binding
	text string
}

// lengthen gives entries their longer text, the cheapest first, and returns what is still spare.
func lengthen(entries []briefEntry, longer func(*Binding) string, spare int) int {
	texts, order := make([]string, len(entries)), make([]int, len(entries))
	for i, entry := range entries {
		texts[i], order[i] = longer(entry.Binding), i
	}
	cost := func(i int) int { return len(texts[i]) - len(entries[i].text) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(cost(a), cost(b)) })
	for _, i := range order {
		if cost(i) <= spare {
			spare, entries[i].text = spare-cost(i), texts[i]
		}
	}
	return spare
}

// bareSignature names the parameters, and no more.
func (b *Binding) bareSignature() string {
	if b.kind == sandbox.Variable {
		return b.name + " (a dict)"
	}
	names := fieldNames(b.params)
	if len(b.options) > 0 {
		names = slices.Concat(names, []string{"*"}, fieldNames(b.options))
	}
	if b.schema != nil {
		for _, p := range b.schema.params {
			names = append(names, p.name)
		}
	}
	return b.asyncMark() + b.name + "(" + strings.Join(names, ",") + ")"
}

func (b *Binding) callLine() string {
	if b.kind == sandbox.Variable {
		return b.bareSignature()
	}
	return b.asyncMark() + b.signature()
}

// briefLine adds the outer keys of a builtin's result, or the summary of an embedder's function.
func (b *Binding) briefLine() string {
	if b.capability == "" && b.name != findToolsName {
		return strings.TrimSuffix(b.callLine()+": "+b.summary(), ": ")
	}
	shape := (&shaper{}).of(b.result)
	if len(shape) > longestBriefShape {
		shape = (&shaper{isShallow: true}).of(b.result)
	}
	return b.callLine() + " -> " + shape
}

// longestBriefShape is the length up to which a result is shown with its inner keys too.
const longestBriefShape = 120
