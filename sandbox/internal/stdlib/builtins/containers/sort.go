package containers

import (
	"cmp"
	"math"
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
	// isLess breaks ties of rank. It is nil when equal ranks mean equal keys.
	isLess func(t *o.Thread, a, b o.Value) bool
	spare  []ranked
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
	s.rank(order)
	// Reversing before and after keeps equal items in their order.
	if isReversed {
		slices.Reverse(order)
	}
	s.sort(order)
	if isReversed {
		slices.Reverse(order)
	}
	sorted := make([]o.Value, min(count, len(items)))
	for i := range sorted {
		sorted[i] = items[order[i].index]
	}
	return sorted
}

// rank fills order, and picks the cheapest comparison that is right for all the keys.
func (s *sorter) rank(order []ranked) {
	for i := range order {
		order[i].index = i
	}
	if len(order) < 2 {
		return
	}
	leading := func(i int) o.Value { return s.keys[i] }
	_, areTuples := s.keys[0].(*o.Tuple)
	if areTuples {
		leading = func(i int) o.Value {
			if tuple, ok := s.keys[i].(*o.Tuple); ok && len(tuple.Items) > 0 {
				return tuple.Items[0]
			}
			return nil
		}
	}
	s.isLess = IsLess
	switch {
	case rankInts(order, leading) || rankFloats(order, leading):
		if !areTuples {
			s.isLess = nil
		}
	case rankStrs(order, leading):
	default:
		for i := range order {
			order[i].rank = 0
		}
	}
}

const signBit = 1 << 63

func rankInts(order []ranked, key func(int) o.Value) bool {
	for i := range order {
		n, ok := key(i).(o.Int)
		if !ok {
			truth, isBool := key(i).(o.Bool)
			if !isBool {
				return false
			} else if truth {
				n = 1
			}
		}
		order[i].rank = uint64(n) ^ signBit
	}
	return true
}

// rankFloats also takes the ints that a float holds exactly, but no NaN.
func rankFloats(order []ranked, key func(int) o.Value) bool {
	for i := range order {
		f, ok := key(i).(o.Float)
		if n, isInt := key(i).(o.Int); isInt {
			f, ok = o.Float(n), -1<<53 <= n && n <= 1<<53
		}
		if !ok || f != f {
			return false
		}
		if bits := math.Float64bits(float64(f)); f < 0 {
			order[i].rank = ^bits
		} else {
			order[i].rank = bits | signBit
		}
	}
	return true
}

// rankStrs ranks by the eight bytes after the prefix that all share, as paths and URLs do.
func rankStrs(order []ranked, key func(int) o.Value) bool {
	const longestPrefix = 256
	var prefix string
	for i := range order {
		s, ok := key(i).(*o.Str)
		if !ok {
			return false
		}
		text := s.String()
		if i == 0 {
			prefix = text[:min(len(text), longestPrefix)]
		}
		for len(prefix) > len(text) || text[:len(prefix)] != prefix {
			prefix = prefix[:len(prefix)-1]
		}
	}
	for i := range order {
		text := key(i).(*o.Str).String()[len(prefix):]
		var rank uint64
		for at := range min(len(text), 8) {
			rank |= uint64(text[at]) << (56 - 8*at)
		}
		order[i].rank = rank
	}
	return true
}

// IsLess is "a < b", with a short cut past the equal ints and strs that tuples start with.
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
	case *o.Str:
		if y, ok := b.(*o.Str); ok {
			return strings.Compare(x.String(), y.String()), true
		}
	}
	return 0, false
}

func (s *sorter) less(a, b ranked) bool {
	if a.rank == b.rank {
		return s.breakTie(a, b)
	}
	return a.rank < b.rank
}

func (s *sorter) breakTie(a, b ranked) bool {
	return s.isLess != nil && s.isLess(s.t, s.keys[a.index], s.keys[b.index])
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
