package containers

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// ranked stands for one item while sorting. It holds no pointer, so moving it is cheap.
type ranked struct {
	// rank orders keys without looking at them. Only equal ranks need a real comparison.
	rank  uint64
	index int
}

// sorter is a stable natural merge sort.
type sorter struct {
	t    *o.Thread
	keys []o.Value
	// breaksTies makes entries of equal rank go by their keys.
	breaksTies bool
	spare      []ranked
}

// shortestMerged is the length below which insertion alone sorts.
const shortestMerged = 64

// Sorted returns the items in order, in a new slice. key may be None. Nothing may change items meanwhile.
func Sorted(t *o.Thread, items []o.Value, key o.Value, isReversed bool) []o.Value {
	keys := items
	if !o.IsNone(key) {
		keys = make([]o.Value, len(items))
		for i, item := range items {
			keys[i] = t.Call(key, item)
		}
	}
	return Leading(t, items, keys, len(items), isReversed)
}

// Leading returns the first count items in the order of their keys, which are given.
func Leading(t *o.Thread, items, keys []o.Value, count int, isReversed bool) []o.Value {
	t.Reserve(len(items), o.ValueSize)
	s := sorter{t: t, keys: keys}
	order := make([]ranked, len(items))
	for i := range order {
		order[i].index = i
	}
	// Reversing before and after keeps equal items in their order.
	if isReversed {
		slices.Reverse(order)
	}
	if len(order) > 1 {
		field := wholeKey
		if _, areTuples := keys[0].(*o.Tuple); areTuples {
			field = 0
		}
		s.sortByField(order, field, 0)
	}
	if isReversed {
		slices.Reverse(order)
	}
	sorted := make([]o.Value, min(count, len(items)))
	for i := range sorted {
		sorted[i] = items[order[i].index]
	}
	return sorted
}

// wholeKey is the field of keys that aren't tuples.
const wholeKey = -1

// sortByField sorts entries whose keys are equal before one field. Many entries are sorted by rank
// alone, and then each group of ties by what follows. Few are compared as CPython would compare them.
func (s *sorter) sortByField(order []ranked, field, depth int) {
	const deepest = 12
	part := func(entry ranked) o.Value {
		key := s.keys[entry.index]
		if field == wholeKey {
			return key
		}
		if tuple, ok := key.(*o.Tuple); ok && field < len(tuple.Items) {
			return tuple.Items[field]
		}
		return nil
	}
	areNumbers := rankInts(order, part) || rankFloats(order, part)
	isRanked := areNumbers || rankStrs(order, part)
	for i := 0; !isRanked && i < len(order); i++ {
		order[i].rank = 0
	}
	s.breaksTies = !isRanked || len(order) < shortestMerged || depth == deepest
	if s.sort(order); s.breaksTies || areNumbers && field == wholeKey {
		return
	}
	for start, end := 0, 1; start < len(order); start, end = end, end+1 {
		for end < len(order) && order[end].rank == order[start].rank {
			end++
		}
		switch {
		case end-start == 1:
		case !areNumbers && uint8(order[start].rank) > rankedBytes:
			s.sortByField(order[start:end], field, depth+1)
		case field != wholeKey:
			s.sortByField(order[start:end], field+1, depth+1)
		}
	}
}

const signBit = 1 << 63

func rankInts(order []ranked, part func(ranked) o.Value) bool {
	for i, entry := range order {
		switch key := part(entry).(type) {
		case o.Int:
			order[i].rank = uint64(key) ^ signBit
		case o.Bool:
			order[i].rank = uint64(o.AsInt(key).(o.Int)) ^ signBit
		default:
			return false
		}
	}
	return true
}

// rankFloats also takes the ints that a float holds exactly, but no NaN.
func rankFloats(order []ranked, part func(ranked) o.Value) bool {
	for i, entry := range order {
		key := part(entry)
		f, ok := key.(o.Float)
		if n, isInt := key.(o.Int); isInt {
			f, ok = o.Float(n), -1<<53 <= n && n <= 1<<53
		}
		if !ok || math.IsNaN(float64(f)) {
			return false
		}
		if pattern := math.Float64bits(float64(f)); f < 0 {
			order[i].rank = ^pattern
		} else {
			order[i].rank = pattern | signBit
		}
	}
	return true
}

// rankedBytes is how much of a str its rank holds. The last byte is the length, or one more than this.
const rankedBytes = 7

// rankStrs ranks by the bytes after the prefix that all share, as paths and URLs do.
func rankStrs(order []ranked, part func(ranked) o.Value) bool {
	const longestPrefix = 256
	var prefix string
	for i, entry := range order {
		s, ok := part(entry).(*o.Str)
		if !ok {
			return false
		}
		text := s.String()
		if i == 0 {
			prefix = text[:min(len(text), longestPrefix)]
		}
		for !strings.HasPrefix(text, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	for i, entry := range order {
		text := part(entry).(*o.Str).String()[len(prefix):]
		rank := uint64(min(len(text), rankedBytes+1))
		for at := range min(len(text), rankedBytes) {
			rank |= uint64(text[at]) << (56 - 8*at)
		}
		order[i].rank = rank
	}
	return true
}

// IsLess is "a < b", with a short cut past the equal numbers and strs that tuples start with.
func IsLess(t *o.Thread, a, b o.Value) bool {
	t.Tick()
	x, isTuple := a.(*o.Tuple)
	if y, ok := b.(*o.Tuple); ok && isTuple {
		for i := range min(len(x.Items), len(y.Items)) {
			order, isKnown := compareScalars(x.Items[i], y.Items[i])
			if !isKnown {
				break
			}
			if order != 0 {
				return order < 0
			}
		}
	}
	return t.Test(o.Lt, a, b)
}

func compareScalars(a, b o.Value) (order int, isKnown bool) {
	switch x := a.(type) {
	case o.Int:
		y, ok := b.(o.Int)
		return cmp.Compare(x, y), ok
	case o.Float:
		y, ok := b.(o.Float)
		return cmp.Compare(x, y), ok && !math.IsNaN(float64(x)) && !math.IsNaN(float64(y))
	case *o.Str:
		if y, ok := b.(*o.Str); ok {
			return strings.Compare(x.String(), y.String()), true
		}
	}
	return 0, false
}

func (s *sorter) less(a, b ranked) bool {
	return a.rank < b.rank || s.breaksTies && s.breakTie(a, b)
}

func (s *sorter) breakTie(a, b ranked) bool {
	return a.rank == b.rank && IsLess(s.t, s.keys[a.index], s.keys[b.index])
}

func (s *sorter) sort(order []ranked) {
	shortestRun := len(order)
	for shortestRun >= shortestMerged {
		shortestRun = (shortestRun + 1) / 2
	}
	// starts holds the runs that await merging. Each is over twice as long as the next.
	starts := make([]int, 0, 32)
	for start := 0; start < len(order); {
		s.t.Tick()
		end := start + s.naturalRun(order[start:])
		if wanted := min(start+shortestRun, len(order)); end < wanted {
			s.insert(order[start:wanted], end-start)
			end = wanted
		}
		for len(starts) > 0 {
			previous := starts[len(starts)-1]
			if end < len(order) && start-previous >= 2*(end-start) {
				break
			}
			s.merge(order[previous:end], start-previous)
			start, starts = previous, starts[:len(starts)-1]
		}
		starts, start = append(starts, start), end
	}
}

// ascend returns where order stops ascending, at or after from.
func (s *sorter) ascend(order []ranked, from int) int {
	for from < len(order) && !s.less(order[from], order[from-1]) {
		from++
	}
	return from
}

// naturalRun returns the length of the run that order starts with, which it turns round if it descends.
func (s *sorter) naturalRun(order []ranked) int {
	end := s.ascend(order, 1)
	if end == len(order) || end > 1 && s.less(order[0], order[end-1]) {
		return end
	}
	// Each group of equals is reversed twice, so it keeps its order.
	slices.Reverse(order[:end])
	group := end
	for end++; end < len(order); end++ {
		if s.less(order[end], order[end-1]) {
			slices.Reverse(order[group:end])
			group = end
		} else if s.less(order[end-1], order[end]) {
			break
		}
	}
	slices.Reverse(order[group:end])
	slices.Reverse(order[:end])
	return s.ascend(order, end)
}

// placeAfterEquals finds where an entry belongs in a sorted run.
func (s *sorter) placeAfterEquals(run []ranked, entry ranked) int {
	low, high := 0, len(run)
	for low < high {
		if middle := (low + high) >> 1; s.less(entry, run[middle]) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// insert sorts a run whose first entries are sorted already.
func (s *sorter) insert(run []ranked, sorted int) {
	for ; sorted < len(run); sorted++ {
		entry := run[sorted]
		place := s.placeAfterEquals(run[:sorted], entry)
		copy(run[place+1:sorted+1], run[place:sorted])
		run[place] = entry
	}
}

// merge joins the sorted runs on either side of middle.
func (s *sorter) merge(order []ranked, middle int) {
	s.t.Tick()
	out := s.placeAfterEquals(order[:middle], order[middle])
	s.spare = append(s.spare[:0], order[out:middle]...)
	left, from, right := s.spare, 0, middle
	if !s.breaksTies {
		from, right, out = mergeRanks(order, left, middle, out)
	}
	for ; from < len(left) && right < len(order); out++ {
		if s.less(order[right], left[from]) {
			order[out] = order[right]
			right++
		} else {
			order[out] = left[from]
			from++
		}
	}
	copy(order[out:], left[from:])
}

// mergeRanks is merge's loop without calls, and without a branch that random data would mispredict.
func mergeRanks(order, left []ranked, right, out int) (from, nextRight, nextOut int) {
	for ; from < len(left) && right < len(order); out++ {
		taken, other := left[from], order[right]
		_, borrow := bits.Sub64(other.rank, taken.rank, 0)
		isRight := int(borrow)
		taken.index ^= (taken.index ^ other.index) & -isRight
		taken.rank = min(taken.rank, other.rank)
		order[out] = taken
		from, right = from+1-isRight, right+isRight
	}
	return from, right, out
}
