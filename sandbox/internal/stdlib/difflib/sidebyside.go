package difflib

import (
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// The styles of characters in a table.
const (
	plainStyle   = ' '
	addedStyle   = '+'
	removedStyle = '-'
)

// cell is one side of a row. styles has one of ndiff's marks for each character.
type cell struct {
	// label is a line number, ">" for a wrapped line's remainder, or empty for padding.
	label        string
	text, styles []rune
	// startsSpan keeps an empty span at the start, where a wrap fell just after a change.
	startsSpan rune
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
	cells     [2][]cell
	isChanged [2][]bool
	numbers   [2]int
}

func (c *columns) add(side int, line, guide string, style rune) {
	text := []rune(line[2:])
	if len(text) == 0 && style != plainStyle {
		text = []rune{' '}
	}
	styles := []rune(strings.Repeat(string(style), len(text)))
	for i, mark := range []rune(guide) {
		if at := i - len("? "); at >= 0 && at < len(styles) && strings.ContainsRune("+-^", mark) {
			styles[at] = mark
		}
	}
	c.numbers[side]++
	c.cells[side] = append(c.cells[side], cell{label: strconv.Itoa(c.numbers[side]), text: text, styles: styles})
	c.isChanged[side] = append(c.isChanged[side], line[0] != ' ')
}

// level pads the shorter column. extra counts the lines that are about to be added to each.
func (c *columns) level(extra [2]int) {
	for side := range 2 {
		for len(c.cells[side])+extra[side] < len(c.cells[1-side])+extra[1-side] {
			c.cells[side], c.isChanged[side] = append(c.cells[side], cell{}), append(c.isChanged[side], true)
		}
	}
}

// addPair takes a line and its similar replacement, each perhaps with a guide, and returns how many lines that was.
func (c *columns) addPair(delta []string) (used int) {
	for side := range 2 {
		line, guide := delta[used], ""
		if used++; used < len(delta) && delta[used][0] == '?' {
			guide = delta[used]
			used++
		}
		c.add(side, line, guide, plainStyle)
	}
	return used
}

func sideBySide(t *o.Thread, delta []string) (rows []row) {
	t.Reserve(len(delta), rowSize)
	var c columns
	var marks strings.Builder
	for _, line := range delta {
		marks.WriteByte(line[0])
	}
	for i := 0; i < len(delta); i++ {
		t.Tick()
		sees := func(prefix string) bool { return strings.HasPrefix(marks.String()[i:], prefix) }
		switch {
		case sees("-?+") || sees("-+?"):
			i += c.addPair(delta[i:]) - 1
		case sees("-"):
			if sees("- ") || sees("--?+") || sees("--+") && !sees("--++") {
				c.level([2]int{1, 0})
			}
			c.add(0, delta[i], "", removedStyle)
		case sees("+"):
			if sees("+ ") || sees("+-") && !sees("+--") {
				c.level([2]int{0, 1})
			}
			c.add(1, delta[i], "", addedStyle)
		default:
			c.add(0, delta[i], "", plainStyle)
			c.add(1, delta[i], "", plainStyle)
		}
	}
	c.level([2]int{})
	for i, left := range c.cells[0] {
		rows = append(rows, row{sides: [2]cell{left, c.cells[1][i]}, isChanged: c.isChanged[0][i] || c.isChanged[1][i]})
	}
	return rows
}

// inContext keeps the rows near a change.
func inContext(rows []row, reach int) (kept []row) {
	next, shownUntil := 0, -1
	for i, r := range rows {
		if r.isChanged {
			if shownUntil = i + reach; i-reach > next {
				kept, next = append(kept, row{isGap: true}), i-reach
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
		parts = append(parts, cell{c.label, c.text[:width], c.styles[:width], c.startsSpan})
		c = cell{">", c.text[width:], c.styles[width:], c.styles[width-1]}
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
				if r.sides[side] = (cell{text: []rune{' '}, styles: []rune{plainStyle}}); i < len(parts[side]) {
					r.sides[side] = parts[side][i]
				}
			}
			wrapped = append(wrapped, r)
		}
	}
	return wrapped
}
