package difflib

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// absent is the symbol of an element of the first sequence that the second lacks.
const absent = -1

// index describes the second sequence. Equal elements have one symbol, a small number.
type index struct {
	symbols *o.Dict
	b       []int32
	// positions lists where each symbol occurs.
	positions         [][]int32
	isJunk, isPopular []bool
	// runs holds, for each position, the match that ends there.
	runs []run
	row  int
}

// run is the length of a match, which counts only for the row of the search that set it.
type run struct{ row, length int }

const indexBytesPerElement = 64

func newIndex(t *o.Thread, sequence, isJunk o.Value, dropsPopular bool) *index {
	x := &index{symbols: o.NewDict()}
	for element := range t.Each(sequence) {
		t.Reserve(len(x.b), indexBytesPerElement)
		symbol := int32(x.symbols.SetDefault(t, element, o.Int(len(x.positions))).(o.Int))
		if int(symbol) == len(x.positions) {
			x.positions = append(x.positions, nil)
		}
		x.positions[symbol], x.b = append(x.positions[symbol], int32(len(x.b))), append(x.b, symbol)
	}
	x.isJunk, x.isPopular, x.runs = make([]bool, len(x.positions)), make([]bool, len(x.positions)), make([]run, len(x.b)+1)
	asksJunk := t.Truth(isJunk)
	for element, value := range x.symbols.All() {
		symbol := value.(o.Int)
		x.isJunk[symbol] = asksJunk && t.Truth(t.Call(isJunk, element))
		x.isPopular[symbol] = dropsPopular && !x.isJunk[symbol] && len(x.b) >= 200 && len(x.positions[symbol]) > len(x.b)/100+1
	}
	return x
}

// comparison is a first sequence, in the symbols of a second.
type comparison struct {
	*index
	t *o.Thread
	a []int32
}

func (x *index) against(t *o.Thread, sequence o.Value) *comparison {
	c := &comparison{index: x, t: t}
	for element := range t.Each(sequence) {
		symbol, ok := x.symbols.Get(t, element).(o.Int)
		if t.Reserve(len(c.a), 8); !ok {
			symbol = absent
		}
		c.a = append(c.a, int32(symbol))
	}
	return c
}

// region is a range of each sequence.
type region struct{ aStart, aEnd, bStart, bEnd int }

// block says that size elements are equal from a and from b.
type block struct{ a, b, size int }

// longest finds the earliest of the longest blocks without junk, and stretches it over equal neighbours.
func (c *comparison) longest(r region) block {
	best := block{r.aStart, r.bStart, 0}
	c.row++
	for i := r.aStart; i < r.aEnd; i++ {
		c.t.Tick()
		c.row++
		symbol := c.a[i]
		if symbol == absent || c.isJunk[symbol] || c.isPopular[symbol] {
			continue
		}
		positions := c.positions[symbol]
		end, _ := slices.BinarySearch(positions, int32(r.bEnd))
		// From the right, so that a run of the row before is read before it is replaced.
		for k := end - 1; k >= 0 && int(positions[k]) >= r.bStart; k-- {
			j, length := int(positions[k]), 1
			if before := c.runs[j]; before.row == c.row-1 {
				length += before.length
			}
			c.runs[j+1] = run{c.row, length}
			if length > best.size || length == best.size && best.a == i-length+1 {
				best = block{i - length + 1, j - length + 1, length}
			}
		}
	}
	for _, overJunk := range []bool{false, true} {
		extends := func(i, j int) bool { return c.a[i] == c.b[j] && c.isJunk[c.b[j]] == overJunk }
		for best.a > r.aStart && best.b > r.bStart && extends(best.a-1, best.b-1) {
			best = block{best.a - 1, best.b - 1, best.size + 1}
		}
		for best.a+best.size < r.aEnd && best.b+best.size < r.bEnd && extends(best.a+best.size, best.b+best.size) {
			best.size++
		}
	}
	return best
}

// blocks lists what matches, in order, and ends with an empty block at the ends.
func (c *comparison) blocks() []block { return matchingBlocks(c.t, len(c.a), len(c.b), c.longest) }

func matchingBlocks(t *o.Thread, aLength, bLength int, longest func(region) block) []block {
	var found []block
	for pending := []region{{0, aLength, 0, bLength}}; len(pending) > 0; {
		t.Reserve(len(found)+len(pending), 64)
		r := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if m := longest(r); m.size > 0 {
			found = append(found, m)
			for _, side := range []region{{r.aStart, m.a, r.bStart, m.b}, {m.a + m.size, r.aEnd, m.b + m.size, r.bEnd}} {
				if side.aStart < side.aEnd && side.bStart < side.bEnd {
					pending = append(pending, side)
				}
			}
		}
	}
	slices.SortFunc(found, func(x, y block) int { return x.a - y.a })
	joined := found[:0]
	for _, m := range found {
		if last := len(joined) - 1; last >= 0 && joined[last].a+joined[last].size == m.a && joined[last].b+joined[last].size == m.b {
			joined[last].size += m.size
		} else {
			joined = append(joined, m)
		}
	}
	return append(joined, block{aLength, bLength, 0})
}

func similarity(matched, total int) float64 {
	if total == 0 {
		return 1
	}
	return 2 * float64(matched) / float64(total)
}

func matchedCount(blocks []block) (count int) {
	for _, m := range blocks {
		count += m.size
	}
	return count
}

func (c *comparison) ratio() float64 { return similarity(matchedCount(c.blocks()), len(c.a)+len(c.b)) }

// quickRatio ignores order, so it is never below ratio.
func (c *comparison) quickRatio() float64 {
	used, matched := make([]int32, len(c.positions)), 0
	for _, symbol := range c.a {
		if symbol != absent && int(used[symbol]) < len(c.positions[symbol]) {
			used[symbol]++
			matched++
		}
	}
	return similarity(matched, len(c.a)+len(c.b))
}

// lengthRatio goes by the lengths alone, so it is never below quickRatio.
func lengthRatio(a, b int) float64 { return similarity(min(a, b), a+b) }

// The tags of edits.
const (
	equal    = "equal"
	replaced = "replace"
	deleted  = "delete"
	inserted = "insert"
)

type edit struct {
	tag string
	region
}

func editsBetween(blocks []block) (edits []edit) {
	i, j := 0, 0
	for _, m := range blocks {
		switch gap := (region{i, m.a, j, m.b}); {
		case i < m.a && j < m.b:
			edits = append(edits, edit{replaced, gap})
		case i < m.a:
			edits = append(edits, edit{deleted, gap})
		case j < m.b:
			edits = append(edits, edit{inserted, gap})
		}
		if i, j = m.a+m.size, m.b+m.size; m.size > 0 {
			edits = append(edits, edit{equal, region{m.a, i, m.b, j}})
		}
	}
	return edits
}

// hunks groups the changes, each with up to context equal elements around it.
func hunks(edits []edit, context int) (groups [][]edit) {
	head := func(e edit) edit {
		e.aEnd, e.bEnd = min(e.aEnd, e.aStart+context), min(e.bEnd, e.bStart+context)
		return e
	}
	tail := func(e edit) edit {
		e.aStart, e.bStart = max(e.aStart, e.aEnd-context), max(e.bStart, e.bEnd-context)
		return e
	}
	var group []edit
	for i, e := range edits {
		switch {
		case e.tag != equal:
		case i == 0:
			e = tail(e)
		case i == len(edits)-1:
			e = head(e)
		case e.aEnd-e.aStart-context > context:
			groups, group, e = append(groups, append(group, head(e))), nil, tail(e)
		}
		group = append(group, e)
	}
	if len(group) > 1 || len(group) == 1 && group[0].tag != equal {
		groups = append(groups, group)
	}
	return groups
}
