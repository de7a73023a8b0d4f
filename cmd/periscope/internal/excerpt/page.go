package excerpt

import (
	"strings"

	"github.com/mattn/go-runewidth"
)

// A style is a list of ANSI SGR parameters, each with a semicolon before it, so that styles add up.
type style string

const (
	plain   style = ""
	bold    style = ";1"
	dim     style = ";2"
	italic  style = ";3"
	link    style = ";4;34"
	heading style = ";1;35"
	code    style = ";36"
)

const tabWidth = 4

func (s style) and(other style) style {
	if strings.Contains(string(s)+";", string(other)+";") {
		return s
	}
	return s + other
}

// A span is cleaned text in one style.
type span struct {
	text  string
	style style
}

// A margin is one level of indent. Its marker, such as a bullet, shows on the first line only.
type margin struct {
	marker, rest string
	isStarted    bool
}

// A page collects lines inside margins.
type page struct {
	text     strings.Builder
	width    int
	hasColor bool
	margins  []margin
	wantsGap bool
}

// gap asks for one blank line, if more text follows.
func (p *page) gap() { p.wantsGap = p.text.Len() > 0 }

// indented runs fill inside one more margin; a blank rest means spaces. Past half the width it adds none, to leave room for text.
func (p *page) indented(marker, rest string, fill func()) {
	if p.room() <= p.width/2 {
		fill()
		return
	}
	if rest == "" {
		rest = strings.Repeat(" ", runewidth.StringWidth(marker))
	}
	p.margins = append(p.margins, margin{marker: marker, rest: rest})
	fill()
	p.margins = p.margins[:len(p.margins)-1]
}

func (p *page) room() int {
	room := p.width
	for _, margin := range p.margins {
		room -= runewidth.StringWidth(margin.rest)
	}
	return max(room, 2) // The widest character must fit.
}

// line writes spans as they are, however wide.
func (p *page) line(spans []span) {
	var line, blank strings.Builder
	for i, margin := range p.margins {
		if margin.isStarted {
			line.WriteString(margin.rest)
			blank.WriteString(margin.rest)
		} else {
			line.WriteString(margin.marker)
			p.margins[i].isStarted = true
		}
	}
	if p.wantsGap {
		p.text.WriteString(strings.TrimRight(blank.String(), " ") + "\n")
		p.wantsGap = false
	}
	current := plain
	for _, span := range spans {
		if p.hasColor && span.text != "" && span.style != current {
			current = span.style
			line.WriteString("\x1b[0" + string(current) + "m")
		}
		line.WriteString(span.text)
	}
	if current != plain {
		line.WriteString("\x1b[0m")
	}
	p.text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
}

// wrap fills lines with the words of spans. A newline in them starts a new line.
func (p *page) wrap(spans []span) {
	filler := filler{page: p, room: p.room()}
	for _, next := range spans {
		for text := next.text; text != ""; {
			end := strings.IndexAny(text, " \t\n")
			if end < 0 {
				filler.word = append(filler.word, span{text, next.style})
				break
			}
			filler.word = append(filler.word, span{text[:end], next.style})
			filler.endWord()
			filler.space = next.style
			if text[end] == '\n' {
				filler.endLine()
			}
			text = text[end+1:]
		}
	}
	filler.endWord()
	filler.endLine()
}

// A filler is the state of one wrap. A word is several spans when its style changes inside it.
type filler struct {
	page       *page
	room, used int
	line, word []span
	space      style // of the space before the word
}

func (f *filler) endWord() {
	word := f.word
	f.word = nil
	var whole strings.Builder
	for _, part := range word {
		whole.WriteString(part.text)
	}
	if whole.Len() == 0 {
		return
	}
	width := runewidth.StringWidth(whole.String())
	if f.used+1+width > f.room {
		f.endLine()
	}
	if len(f.line) > 0 {
		f.add(span{" ", f.space}, 1)
	}
	if width <= f.room || strings.Contains(whole.String(), "://") {
		f.line, f.used = append(f.line, word...), f.used+width
		return
	}
	// Chinese and Japanese have no spaces, so a whole paragraph can be one word.
	for _, part := range word {
		for piece := range strings.SplitSeq(runewidth.Wrap(part.text, 1), "\n") {
			width := runewidth.StringWidth(piece)
			if f.used+width > f.room {
				f.endLine()
			}
			if piece != "" {
				f.add(span{piece, part.style}, width)
			}
		}
	}
}

func (f *filler) add(next span, width int) {
	f.line, f.used = append(f.line, next), f.used+width
}

func (f *filler) endLine() {
	if len(f.line) > 0 {
		f.page.line(f.line)
	}
	f.line, f.used = nil, 0
}

func expandTabs(line string) string {
	var expanded strings.Builder
	column := 0
	for {
		before, after, hasTab := strings.Cut(line, "\t")
		expanded.WriteString(before)
		if !hasTab {
			return expanded.String()
		}
		column += runewidth.StringWidth(before)
		padding := tabWidth - column%tabWidth
		expanded.WriteString(strings.Repeat(" ", padding))
		line, column = after, column+padding
	}
}
