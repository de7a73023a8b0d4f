package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"

	"github.com/periscope/periscope/bridge/journal"
)

const (
	// labelBytes is the room for a name, a path or a reason.
	labelBytes = 400
	// summaryRows is the room for each list of a summary, and for the links in each of its rows.
	summaryRows = 8
)

func (p *page) summary(s *side) *html.Node {
	strip := with(el("nav", "strip"), "aria-label", "Steps")
	refused, edited := tally{}, tally{}
	for _, st := range s.steps {
		class, title := "mark "+st.state(), st.name()+": "+st.state()
		if st.Snippet != nil {
			for _, refusal := range st.Snippet.Refusals {
				refused.add(layerName(refusal.Layer), st)
			}
			for _, edit := range st.Snippet.Result.Edits {
				edited.add(edit.Path, st)
			}
			if len(st.Snippet.Refusals) > 0 {
				class, title = class+" was-refused", title+", with a refusal"
			}
		}
		if st.index < p.shared {
			class += " is-shared"
		}
		add(strip, with(el("a", class), "href", "#"+p.anchor(s, st), "title", title))
	}
	return el("section", "summary",
		el("h2", "", letterBadge(s.letter), quoted("span", "", s.Name, labelBytes)),
		say("p", "totals", totals(s)),
		strip,
		list("warnings", s.Journal.Warnings, summaryRows, warning),
		p.settings(s),
		titled("Refused by", p.tallied(s, refused)),
		titled("Edited", p.tallied(s, edited)),
	)
}

func totals(s *side) string {
	var snippets, failed, calls, files int
	var elapsed int64
	for _, st := range s.steps {
		if st.Snippet == nil {
			continue
		}
		snippets, calls, files, elapsed = snippets+1, calls+len(st.Snippet.Calls), files+len(st.Snippet.Files), elapsed+st.Snippet.ElapsedUS
		if st.Snippet.Result.Error != nil {
			failed++
		}
	}
	uses := count(files, "file use")
	if slices.ContainsFunc(s.steps, func(st step) bool { return st.Snippet != nil && st.Snippet.LeftOut > 0 }) {
		uses = "at least " + uses
	}
	return fmt.Sprintf("%s in %s · %d failed · %s · %s", count(snippets, "snippet"), duration(elapsed), failed, count(calls, "call"), uses)
}

func settingsOf(header journal.Header) [][2]string {
	var tools, fixed []string
	for _, function := range header.Functions {
		tools = append(tools, function.Name)
	}
	if header.Seed != nil {
		fixed = append(fixed, fmt.Sprint("seed ", *header.Seed))
	}
	if header.Now != nil {
		fixed = append(fixed, "clock "+header.Now.Format(time.RFC3339))
	}
	limits := header.Limits
	return [][2]string{
		{"Granted", cmp.Or(strings.Join(slices.Compact(slices.Sorted(slices.Values(header.Capabilities))), ", "), "nothing")},
		{"Tools", strings.Join(tools, ", ")},
		{"Limits", fmt.Sprintf("%g s, %g MiB of memory, %g KiB of output", float64(limits.TimeoutMS)/1e3, float64(limits.Memory)/(1<<20), float64(limits.MaxOutput)/(1<<10))},
		{"Fixed", strings.Join(fixed, ", ")},
		{"Inputs", strings.Join(inputLines(header.Inputs), "; ")},
	}
}

// settings marks those that the other run doesn't share.
func (p *page) settings(s *side) *html.Node {
	node := el("dl", "", say("dt", "", "Started"), say("dd", "", s.Journal.Header.Started.UTC().Format(time.DateTime)+" UTC"))
	first, last := settingsOf(p.sides[0].Journal.Header), settingsOf(p.sides[len(p.sides)-1].Journal.Header)
	for i, setting := range settingsOf(s.Journal.Header) {
		if first[i] != last[i] {
			add(node, say("dt", "", setting[0]), el("dd", "", quoted("mark", "", cmp.Or(setting[1], "none"), labelBytes)))
		} else if setting[1] != "" {
			add(node, say("dt", "", setting[0]), quoted("dd", "", setting[1], labelBytes))
		}
	}
	return node
}

// tally holds, for each name, the snippets that it came up in.
type tally map[string][]step

func (t tally) add(name string, st step) {
	if steps := t[name]; len(steps) == 0 || steps[len(steps)-1].index != st.index {
		t[name] = append(steps, st)
	}
}

func (p *page) tallied(s *side, t tally) *html.Node {
	return list("tally", slices.Sorted(maps.Keys(t)), summaryRows, func(name string) *html.Node {
		row, steps := el("li", "", quoted("b", "", name, labelBytes), plain(" in snippet")), t[name]
		if len(steps) > 1 {
			add(row, plain("s"))
		}
		for _, st := range steps[:min(len(steps), summaryRows)] {
			add(row, plain(" "), link(p.anchor(s, st), fmt.Sprint(st.ordinal)))
		}
		if more := len(steps) - summaryRows; more > 0 {
			add(row, plain(fmt.Sprintf(" and %d more", more)))
		}
		return row
	})
}

func legend() *html.Node {
	node := el("p", "legend")
	for _, key := range [][2]string{{"ok", "ok"}, {"error", "error"}, {"limit", "limit"}, {"host", "host command"}, {"ok was-refused", "with a refusal"}} {
		add(node, el("span", "", el("i", "mark "+key[0]), plain(key[1])))
	}
	return node
}

func letterBadge(letter string) *html.Node {
	if letter == "" {
		return nil
	}
	return say("span", "letter", letter)
}
