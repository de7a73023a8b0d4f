package containers

import (
	"cmp"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// mostNewcomers bounds the unsorted items that placeNewcomers takes on.
const mostNewcomers = 32

// placeNewcomers sorts in place a list that was sorted before a few items were appended. It changes nothing,
// and reports false, for any other list, and for one whose order only Python's own comparisons can tell.
func placeNewcomers(t *o.Thread, items []o.Value) bool {
	if len(items) < shortestMerged || t.IsPlain {
		return false
	}
	isKnown := true
	compare := func(a, b o.Value) int {
		t.Tick()
		order, ok := comparePlain(a, b)
		isKnown = isKnown && ok
		return order
	}
	sorted := ascendingInts(items)
	for sorted < len(items) && compare(items[sorted-1], items[sorted]) <= 0 && isKnown {
		sorted++
	}
	if len(items)-sorted > mostNewcomers {
		return false
	}
	newcomers, places := slices.Clone(items[sorted:]), [mostNewcomers]int{}
	slices.SortStableFunc(newcomers, compare)
	for i, item := range newcomers {
		// After its equals, since the sort is stable.
		places[i], _ = slices.BinarySearchFunc(items[:sorted], item, func(old, item o.Value) int { return cmp.Or(compare(old, item), -1) })
	}
	for i := len(newcomers) - 1; i >= 0 && isKnown; i-- {
		copy(items[places[i]+i+1:], items[places[i]:sorted])
		items[places[i]+i], sorted = newcomers[i], places[i]
	}
	return isKnown
}

// ascendingInts counts the ints in order that items starts with, or gives 1.
func ascendingInts(items []o.Value) int {
	previous, isInt := items[0].(o.Int)
	count := 1
	for ; isInt && count < len(items); count++ {
		next, ok := items[count].(o.Int)
		if !ok || next < previous {
			break
		}
		previous = next
	}
	return count
}

// comparePlain orders two ints, floats or strs, or two tuples of those.
func comparePlain(a, b o.Value) (order int, isKnown bool) {
	x, isTuple := a.(*o.Tuple)
	y, ok := b.(*o.Tuple)
	if !isTuple || !ok {
		return compareScalars(a, b)
	}
	for i := range min(len(x.Items), len(y.Items)) {
		if order, isKnown = compareScalars(x.Items[i], y.Items[i]); order != 0 || !isKnown {
			return order, isKnown
		}
	}
	return cmp.Compare(len(x.Items), len(y.Items)), true
}
