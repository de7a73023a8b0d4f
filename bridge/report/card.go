package report

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/sandbox"
)

func (p *page) card(s *side, st step) *html.Node {
	heading, times := el("h3", ""), "at "+duration(st.AtUS)
	if st.index >= p.shared {
		add(heading, letterBadge(s.letter))
	}
	card := with(el("article", st.state(), heading), "id", p.anchor(s, st))
	switch {
	case st.Snippet != nil:
		times += ", took " + duration(st.Snippet.ElapsedUS)
		add(card, p.snippetParts(st)...)
	case st.Command != nil:
		add(card,
			p.block("source", strings.TrimSpace(st.Command.Name+" "+string(st.Command.Argument))),
			titled("Failed", p.block("failure", st.Command.Error)),
			titled("Edits", p.editList(st.Command.Edits)))
	case st.Begun != nil:
		add(card, p.block("source", st.Begun.Source),
			say("p", "note", "The host ended while this ran. It may have acted outside the session, and the journal doesn't say how."))
	}
	add(heading, link(p.anchor(s, st), st.name()), say("span", "badge", st.state()), say("span", "times", times))
	return card
}

func (p *page) snippetParts(st step) []*html.Node {
	s, result := st.Snippet, st.Snippet.Result
	var value, traceback string
	if result.Value != nil {
		value = *result.Value
	}
	if result.Error != nil {
		traceback = cmp.Or(result.Error.Traceback, result.Error.Type+": "+result.Error.Message)
	}
	editsTitle := "Edits, staged"
	if result.IsApplied {
		editsTitle = "Edits, applied"
	}
	return []*html.Node{
		p.block("source", s.Source),
		titled("Inputs", p.block("inputs", strings.Join(inputLines(s.Inputs), "\n"))),
		titled("Crossed the boundary", p.timeline(st)),
		titled("Refused", list("refusals", s.Refusals, p.room.rows, func(r journal.Refusal) *html.Node {
			verb := " refused "
			if r.Layer == journal.Limit || r.Layer == journal.Worker {
				verb = " ended it with "
			}
			return el("li", "", quoted("b", "", layerName(r.Layer), labelBytes), plain(verb), quoted("code", "", st.relative(r.What), labelBytes),
				say("span", "times", "at "+duration(r.AtUS)), quoted("div", "reason", r.Reason, labelBytes))
		})),
		titled("Output", p.block("stdout", result.Stdout)),
		titled("Standard error", p.block("stderr", result.Stderr)),
		titled("Value", p.block("value", value)),
		titled("Error", p.block("failure", traceback)),
		titled(editsTitle, p.edits(s)),
		list("warnings", notesOn(s), p.room.rows, warning),
	}
}

// notesOn says what a reader must know of a snippet that its other parts don't show.
func notesOn(s *journal.Snippet) (notes []string) {
	if s.Result.IsStateLost {
		notes = append(notes, "The worker was lost, and the variables with it.")
	}
	if s.Result.IsTruncated {
		notes = append(notes, "Some of the result was cut to the output limit.")
	}
	if s.LeftOut > 0 {
		notes = append(notes, "The journal leaves out "+count(s.LeftOut, "more row")+" of file uses or refusals.")
	}
	if s.Inexact != "" {
		notes = append(notes, "It can't be run again exactly: "+s.Inexact)
	}
	return append(notes, s.Result.Warnings...)
}

func layerName(layer journal.Layer) string {
	return cmp.Or(map[journal.Layer]string{
		journal.Interpreter: "The interpreter",
		journal.Capability:  "The capabilities",
		journal.FileView:    "The view of the disk",
		journal.HostCall:    "The host",
		journal.Limit:       "A limit",
		journal.Worker:      "The worker process",
	}[layer], string(layer))
}

func titled(title string, content *html.Node) *html.Node {
	if content == nil {
		return nil
	}
	return el("div", "part", say("h4", "", title), content)
}

func (p *page) block(class, text string) *html.Node {
	if text == "" {
		return nil
	}
	return quoted("pre", class, text, p.room.bytes)
}

func warning(text string) *html.Node { return quoted("li", "", text, labelBytes) }

func (p *page) editList(edits []sandbox.Edit) *html.Node {
	return list("edits", editLines(edits), p.room.rows, func(line string) *html.Node { return quoted("li", "", line, labelBytes) })
}

func (p *page) edits(s *journal.Snippet) *html.Node {
	switch {
	case len(s.Result.Edits) == 0:
		return nil
	case s.Diff == "":
		return el("div", "", p.editList(s.Result.Edits), say("p", "note", "The journal has no diff of these."))
	}
	return el("div", "", p.editList(s.Result.Edits), diff(string(s.Diff), p.room.bytes))
}

// diff keeps only a long patch's head, since the kind of a line depends on those before it.
func diff(patch string, most int) *html.Node {
	node, shown := el("pre", "diff"), patch
	if len(patch) > most {
		shown, _, _ = clip(patch, most)
	}
	// Lines of one kind in a row are one element.
	kind, start, end, isInHunk := "", 0, 0, false
	flush := func() {
		if end > start {
			add(node, quoted("span", kind, shown[start:end], most))
		}
		start = end
	}
	for line := range strings.Lines(shown) {
		isInHunk = strings.HasPrefix(line, "@@") || isInHunk && strings.ContainsAny(line[:1], ` +-\`)
		next := "file"
		if isInHunk {
			next = cmp.Or(map[byte]string{'@': "hunk", '+': "added", '-': "removed"}[line[0]], "kept")
		}
		if next != kind {
			flush()
		}
		kind, end = next, end+len(line)
	}
	if flush(); len(shown) < len(patch) {
		add(node, cutMark(len(patch)-len(shown)))
	}
	return node
}
