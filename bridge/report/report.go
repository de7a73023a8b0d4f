// Package report shows one journal, or two side by side, as an HTML page.
//
// The page is built as a tree of nodes, and all that a journal holds enters it as text nodes, so none of it can
// become markup. The page has no script, and its policy lets it load nothing.
package report

import (
	_ "embed"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html"

	"github.com/periscope/periscope/bridge/journal"
)

// Opening is how every page starts, so that a program can tell one from a file that it must not replace.
const Opening = "<!DOCTYPE html><!-- periscope report -->"

//go:embed report.css
var styleSheet string

// Run is a journal, with the name that the page gives it.
type Run struct {
	Name    string
	Journal *journal.Journal
}

// Write writes the page for one run, or for two. The same runs always give the same bytes.
func Write(out io.Writer, runs ...Run) error {
	if len(runs) < 1 || len(runs) > 2 {
		return errors.New("a report shows one run or two")
	}
	var sides []*side
	var names []string
	stepCount := 0
	for i, run := range runs {
		if run.Journal == nil {
			return errors.New("a run has no journal")
		}
		s := newSide(run)
		if len(runs) == 2 {
			s.letter = "AB"[i : i+1]
		}
		sides, names, stepCount = append(sides, s), append(names, run.Name), stepCount+len(s.steps)
	}
	p := &page{sides: sides, room: roomFor(stepCount)}
	if len(sides) == 2 {
		p.shared = sharedSteps(sides[0], sides[1])
	}
	if _, err := io.WriteString(out, Opening); err != nil {
		return err
	}
	title := strings.Join(names, " and ")
	return html.Render(out, with(el("html", "", head(title), el("body", "", p.body()...)), "lang", "en"))
}

func head(title string) *html.Node {
	return el("head", "",
		with(el("meta", ""), "charset", "utf-8"),
		with(el("meta", ""), "http-equiv", "Content-Security-Policy", "content", "default-src 'none'; style-src 'unsafe-inline'"),
		with(el("meta", ""), "name", "viewport", "content", "width=device-width, initial-scale=1"),
		el("title", "", plain("Periscope: "+spelledOut(title))),
		el("style", "", plain(styleSheet)),
	)
}

type page struct {
	sides []*side
	// shared counts the steps before two runs part.
	shared int
	room   room
}

// room is how much of one step the page shows.
type room struct {
	// bytes is for each of its texts, and rows for each of its lists.
	bytes, rows int
}

// roomFor shares out what a browser opens at once: some 8 MiB of each kind of text, and 10,000 rows.
func roomFor(stepCount int) room {
	stepCount = max(stepCount, 1)
	return room{bytes: min(max(8<<20/stepCount, 4<<10), 1<<20), rows: min(max(10_000/stepCount, 10), 1000)}
}

func (p *page) body() []*html.Node {
	summaries, steps := el("div", "pair"), el("main", "")
	for _, s := range p.sides {
		add(summaries, p.summary(s))
	}
	if len(p.sides) == 2 {
		add(steps, p.comparison()...)
	} else {
		add(steps, p.cards(p.sides[0], p.sides[0].steps)...)
	}
	return []*html.Node{el("header", "", el("h1", "", plain("Periscope report")), p.verdict(), summaries, legend()), steps}
}

func (p *page) cards(s *side, steps []step) (cards []*html.Node) {
	for _, st := range steps {
		cards = append(cards, p.card(s, st))
	}
	return cards
}
