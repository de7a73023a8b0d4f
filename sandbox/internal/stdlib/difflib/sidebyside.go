package difflib

import (
	"slices"
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// The styles of characters in a table.
const (
	plainStyle   = ' '
	addedStyle   = '+'
	removedStyle = '-'
)

// cell is one side of a row. styles has one of ndiff's marks for each character.
type cell struct {
	// label is a line number, an ellipsis for a wrapped line's remainder, or empty for padding.
	label        string
	text, styles []rune
}

type row struct {
	sides [2]cell
	// isGap stands for the lines that a table with context leaves out.
	isChanged, isGap bool
}

// rowSize is about what a row takes, with its markup.
const rowSize = 512

// columns lays the lines of an ndiff side by side.
type columns struct {
	rows []row
	// filled counts the rows that each side has used up.
	filled, numbers [2]int
}

func (c *columns) add(side int, line, guide string, style rune) {
	text := wtf8.Runes(line[len("+ "):])
	if len(text) == 0 && style != plainStyle {
		text = []rune{' '}
	}
	styles := slices.Repeat([]rune{style}, len(text))
	for i, mark := range []rune(guide) {
		if at := i - len("? "); at >= 0 && at < len(styles) && strings.ContainsRune("+-^", mark) {
			styles[at] = mark
		}
	}
	if c.filled[side] == len(c.rows) {
		c.rows = append(c.rows, row{isChanged: line[0] != ' '})
	}
	c.numbers[side]++
	c.rows[c.filled[side]].sides[side] = cell{strconv.Itoa(c.numbers[side]), text, styles}
	c.filled[side]++
}

// level makes both sides go on in a new row.
func (c *columns) level() { c.filled = [2]int{len(c.rows), len(c.rows)} }

// markedLine is a line of an ndiff, with the guide that follows it, if any.
type markedLine struct{ text, guide string }

func sideBySide(t *o.Thread, delta []string) []row {
	t.Reserve(len(delta), rowSize)
	var lines []markedLine
	for _, line := range delta {
		if line[0] == '?' {
			lines[len(lines)-1].guide = line
		} else {
			lines = append(lines, markedLine{text: line})
		}
	}
	var c columns
	for i := 0; i < len(lines); i++ {
		t.Tick()
		before, after := lines[i], lines[i]
		// Two versions of one line come together, and at least one has a guide.
		if before.text[0] == removedStyle && i+1 < len(lines) && lines[i+1].text[0] == addedStyle && before.guide+lines[i+1].guide != "" {
			i++
			after = lines[i]
		} else if side := strings.IndexByte("-+", before.text[0]); side >= 0 {
			c.add(side, before.text, "", rune(before.text[0]))
			continue
		}
		c.level()
		c.add(0, before.text, before.guide, plainStyle)
		c.add(1, after.text, after.guide, plainStyle)
	}
	return c.rows
}

// inContext keeps the rows near a change.
func inContext(rows []row, reach int) (kept []row) {
	next, shownUntil := 0, -1
	for i, r := range rows {
		if r.isChanged {
			if shownUntil = i + reach; i-reach > next {
				if next = i - reach; len(kept) > 0 {
					kept = append(kept, row{isGap: true})
				}
			}
		}
		if i <= shownUntil {
			kept, next = append(kept, rows[next:i+1]...), i+1
		}
	}
	return kept
}

func (c cell) wrapped(width int) (parts []cell) {
	for len(c.text) > width {
		parts = append(parts, cell{c.label, c.text[:width], c.styles[:width]})
		c = cell{"&hellip;", c.text[width:], c.styles[width:]}
	}
	return append(parts, c)
}

func wrapRows(t *o.Thread, rows []row, width int) (wrapped []row) {
	for _, r := range rows {
		t.Reserve(len(wrapped)+(len(r.sides[0].text)+len(r.sides[1].text))/width, rowSize)
		parts := [2][]cell{r.sides[0].wrapped(width), r.sides[1].wrapped(width)}
		for i := range max(len(parts[0]), len(parts[1])) {
			t.Tick()
			for side := range 2 {
				if r.sides[side] = (cell{}); i < len(parts[side]) {
					r.sides[side] = parts[side][i]
				}
			}
			wrapped = append(wrapped, r)
		}
	}
	return wrapped
}
