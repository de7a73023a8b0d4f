package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/sandbox"
)

// aspect is one way in which two steps may differ. Times are in none.
type aspect struct {
	name   string
	values []string
}

func (st step) aspects() []aspect {
	switch {
	case st.Command != nil:
		return []aspect{{"command", []string{st.Command.Name, string(st.Command.Argument)}}, {"edits", editLines(st.Command.Edits)}, {"error", []string{st.Command.Error}}}
	case st.Begun != nil:
		return []aspect{{"code", []string{st.Begun.Source}}}
	}
	s, result := st.Snippet, st.Snippet.Result
	var calls, answers, files, refusals, value, failure []string
	for _, call := range s.Calls {
		calls, answers = append(calls, callText(call)), append(answers, timelessAnswer(call))
	}
	for _, use := range s.Files {
		files = append(files, use.Op, st.relative(use.Path), st.relative(use.Target), fmt.Sprint(use.Bytes, use.Error != "", isAbsent(use)))
	}
	for _, refusal := range s.Refusals {
		refusals = append(refusals, string(refusal.Layer), st.relative(refusal.What))
	}
	if result.Value != nil {
		value = []string{*result.Value}
	}
	if result.Error != nil {
		failure = []string{result.Error.Type, result.Error.Message, result.Error.Traceback}
	}
	return []aspect{
		{"code", []string{s.Source}},
		{"inputs", inputLines(s.Inputs)},
		{"output", []string{result.Stdout, result.Stderr}},
		{"value", value},
		{"error", append(failure, string(result.Status), fmt.Sprint(result.IsStateLost))},
		{"warnings", result.Warnings},
		{"calls", calls},
		{"answers", answers},
		{"file uses", append(files, fmt.Sprint(s.LeftOut))},
		{"file contents", st.contents},
		{"refusals", refusals},
		{"edits", append(editLines(result.Edits), string(s.Diff), s.EditsSum, fmt.Sprint(result.IsApplied))},
	}
}

// timelessAnswer leaves out the one duration that a builtin's answer has.
func timelessAnswer(call journal.Call) string {
	var keys map[string]json.RawMessage
	if call.Name != "languages" || json.Unmarshal(call.Result, &keys) != nil {
		return answerText(call)
	}
	delete(keys, "elapsed_ms")
	return strings.Join(inputLines(keys), "\n")
}

func differences(a, b step) (names []string) {
	if (a.Snippet == nil) != (b.Snippet == nil) || (a.Command == nil) != (b.Command == nil) {
		return []string{"kind"}
	}
	others := b.aspects()
	for i, own := range a.aspects() {
		if !slices.Equal(own.values, others[i].values) {
			names = append(names, own.name)
		}
	}
	return names
}

func sharedSteps(a, b *side) (shared int) {
	for shared < min(len(a.steps), len(b.steps)) && len(differences(a.steps[shared], b.steps[shared])) == 0 {
		shared++
	}
	return shared
}

func (p *page) rowCount() int { return max(len(p.sides[0].steps), len(p.sides[1].steps)) }

// contrast says how the runs' steps at one place differ.
func (p *page) contrast(index int) string {
	a, b := p.sides[0].steps, p.sides[1].steps
	switch {
	case index >= len(a):
		return "only B goes on"
	case index >= len(b):
		return "only A goes on"
	}
	if names := differences(a[index], b[index]); len(names) > 0 {
		return "they differ in " + strings.Join(names, ", ")
	}
	return "they agree"
}

const partingAnchor = "parting"

func (p *page) verdict() *html.Node {
	switch {
	case len(p.sides) == 1:
		return nil
	case p.shared == p.rowCount():
		return say("p", "verdict", "The runs agree in every step.")
	}
	return el("p", "verdict",
		link(partingAnchor, fmt.Sprintf("The runs part at step %d", p.shared+1)), plain(": "+p.contrast(p.shared)+"."))
}

func (p *page) comparison() (parts []*html.Node) {
	if p.shared > 0 {
		common := el("details", "shared", say("summary", "", count(p.shared, "step")+" in common, with A's times"))
		if p.shared == p.rowCount() {
			with(common, "open", "")
		}
		parts = append(parts, add(common, p.cards(p.sides[0], p.sides[0].steps[:p.shared])...))
	}
	for index := p.shared; index < p.rowCount(); index++ {
		heading, pair := say("h2", "contrast", fmt.Sprintf("Step %d: %s", index+1, p.contrast(index))), el("div", "pair")
		if index == p.shared {
			with(heading, "id", partingAnchor)
		}
		for _, s := range p.sides {
			if index < len(s.steps) {
				add(pair, p.card(s, s.steps[index]))
			} else {
				add(pair, say("p", "ended", s.letter+" has ended."))
			}
		}
		parts = append(parts, heading, pair)
	}
	return parts
}

// anchor names a step's card. Runs that share a step share its card.
func (p *page) anchor(s *side, st step) string {
	if st.index < p.shared {
		return fmt.Sprintf("step-%d", st.index+1)
	}
	return fmt.Sprintf("step-%d%s", st.index+1, s.letter)
}

func editLines(edits []sandbox.Edit) (lines []string) {
	for _, edit := range edits {
		lines = append(lines, edit.String())
	}
	return lines
}

func inputLines(inputs map[string]json.RawMessage) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		lines = append(lines, name+" = "+compact(inputs[name]))
	}
	return lines
}

// compact undoes the spacing that a formatter may have given a journal.
func compact(value json.RawMessage) string {
	var out bytes.Buffer
	if json.Compact(&out, value) != nil {
		return string(value)
	}
	return out.String()
}
