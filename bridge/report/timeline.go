package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/periscope/periscope/bridge/journal"
)

// openRows is how much of a timeline shows before it is unfolded.
const openRows = 10

// crossing is a call or a use of a file.
type crossing struct {
	kind, request   string
	atUS, elapsedUS int64
	// outcome is a few words, and answer all that came back.
	outcome, answer string
	isFailure       bool
}

func (st step) crossings() (all []crossing) {
	for _, call := range st.Snippet.Calls {
		c := crossing{kind: "call", request: callText(call), atUS: call.AtUS, elapsedUS: call.ElapsedUS, outcome: duration(call.ElapsedUS), answer: answerText(call)}
		if call.Error != nil {
			c.outcome, c.isFailure = "failed", true
		} else if call.Result == nil {
			c.outcome = "no answer"
		}
		all = append(all, c)
	}
	for _, use := range st.Snippet.Files {
		c := crossing{kind: "file", request: use.Op + " " + st.relative(use.Path), atUS: use.AtUS, answer: use.Error, isFailure: use.Error != ""}
		if use.Target != "" {
			c.request += " → " + st.relative(use.Target)
		}
		switch {
		case isAbsent(use):
			c.kind, c.outcome, c.answer, c.isFailure = "absent", "absent", "", false
		case c.isFailure:
			c.outcome = "failed"
		case use.Bytes > 0:
			c.outcome = count(int(use.Bytes), "byte")
		}
		all = append(all, c)
	}
	slices.SortStableFunc(all, func(a, b crossing) int { return cmp.Compare(a.atUS, b.atUS) })
	return all
}

// isAbsent is true of a test for a file that isn't there. Every import makes some, so they are no failures.
func isAbsent(use journal.FileUse) bool {
	return use.Op == "stat" && use.Error == "No such file or directory"
}

func (p *page) timeline(st step) *html.Node {
	all, whole := st.crossings(), float64(max(st.Snippet.ElapsedUS, 1))
	show := func(c crossing) *html.Node { return c.row(whole, min(p.room.bytes/openRows, 4<<10)) }
	if len(all) <= openRows || p.room.rows <= openRows {
		return list("timeline", all, openRows, show)
	}
	return el("div", "", list("timeline", all[:openRows], openRows, show),
		el("details", "", say("summary", "more", count(len(all)-openRows, "more row")), list("timeline", all[openRows:], p.room.rows-openRows, show)))
}

// row draws its bar on a track that stands for the snippet's whole time.
func (c crossing) row(wholeUS float64, answerBytes int) *html.Node {
	start := min(max(100*float64(c.atUS)/wholeUS, 0), 100)
	width := min(max(100*float64(c.elapsedUS)/wholeUS, 0), 100-start)
	bar := with(el("i", ""), "style", fmt.Sprintf("left:%.1f%%;width:%.1f%%", start, width))
	cells := []*html.Node{
		quoted("code", "", c.request, labelBytes),
		with(el("span", "track", bar), "title", "at "+duration(c.atUS)),
		say("span", "times", c.outcome),
	}
	class := c.kind
	if c.isFailure {
		class += " failed"
	}
	if c.answer == "" {
		return el("li", class, el("div", "row", cells...))
	}
	details := el("details", "", el("summary", "row", cells...))
	if len(c.request) > labelBytes {
		add(details, quoted("pre", "request", c.request, max(answerBytes, labelBytes)))
	}
	return el("li", class, add(details, quoted("pre", "answer", c.answer, answerBytes)))
}

// callText is the call as Python would write it, but with its values in JSON.
func callText(call journal.Call) string {
	var arguments []string
	var values []json.RawMessage
	if json.Unmarshal(call.Args, &values) != nil && call.Args != nil {
		values = []json.RawMessage{call.Args}
	}
	for _, value := range values {
		arguments = append(arguments, compact(value))
	}
	var keywords map[string]json.RawMessage
	if json.Unmarshal(call.Keywords, &keywords) != nil && call.Keywords != nil {
		arguments = append(arguments, "**"+compact(call.Keywords))
	}
	for _, line := range inputLines(keywords) {
		arguments = append(arguments, strings.Replace(line, " = ", "=", 1))
	}
	return call.Name + "(" + strings.Join(arguments, ", ") + ")"
}

func answerText(call journal.Call) string {
	if call.Error != nil {
		return call.Error.Type + ": " + call.Error.Message
	}
	return compact(call.Result)
}
