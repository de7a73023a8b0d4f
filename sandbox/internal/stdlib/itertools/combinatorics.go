package itertools

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func empty() o.Value { return nil }

// selections yields a tuple for each state of indices. advance moves to the next, and reports whether there is one.
func selections(indices []int, pool func(place int) []o.Value, advance func() bool) step {
	isStarted, isDone := false, false
	return func() o.Value {
		if isDone = isDone || isStarted && !advance(); isDone {
			return nil
		}
		isStarted = true
		selection := o.MakeTuple(len(indices))
		for place, index := range indices {
			selection.Items[place] = pool(place)[index]
		}
		return selection
	}
}

func product(t *o.Thread, a []o.Value) step {
	iterables, times := a[0].(*o.Tuple).Items, t.Index(a[1])
	if times < 0 {
		panic(o.ValueError.Errorf("repeat argument cannot be negative"))
	}
	if times == 0 {
		iterables = nil
	}
	t.Reserve(times, len(iterables)*o.ValueSize)
	pools := make([][]o.Value, len(iterables))
	for i, iterable := range iterables {
		pools[i] = t.Collect(iterable)
	}
	if slices.ContainsFunc(pools, func(pool []o.Value) bool { return len(pool) == 0 }) {
		return empty
	}
	indices := make([]int, times*len(pools))
	pool := func(place int) []o.Value { return pools[place%len(pools)] }
	return selections(indices, pool, func() bool {
		for place := len(indices) - 1; place >= 0; place-- {
			if indices[place]++; indices[place] < len(pool(place)) {
				return true
			}
			indices[place] = 0
		}
		return false
	})
}

func requireLength(length int) int {
	if length < 0 {
		panic(o.ValueError.Errorf("r must be non-negative"))
	}
	return length
}

// combinations picks indices that each exceed the one before by at least gap.
func combinations(gap int) func(*o.Thread, []o.Value) step {
	return func(t *o.Thread, a []o.Value) step {
		length, pool := t.Index(a[1]), t.Collect(a[0])
		if requireLength(length) > 0 && (length-1)*gap >= len(pool) {
			return empty
		}
		t.Reserve(length, o.ValueSize)
		indices := make([]int, length)
		restart := func(from int) {
			for place := from + 1; place < length; place++ {
				indices[place] = indices[place-1] + gap
			}
		}
		restart(0)
		return selections(indices, func(int) []o.Value { return pool }, func() bool {
			for place := length - 1; place >= 0; place-- {
				if indices[place]+(length-1-place)*gap < len(pool)-1 {
					indices[place]++
					restart(place)
					return true
				}
			}
			return false
		})
	}
}

func permutations(t *o.Thread, a []o.Value) step {
	pool := t.Collect(a[0])
	length := len(pool)
	if !o.IsNone(a[1]) {
		if o.AsInt(a[1]) == nil {
			panic(o.TypeError.Errorf("Expected int as r"))
		}
		if length = requireLength(t.Index(a[1])); length > len(pool) {
			return empty
		}
	}
	order := make([]int, len(pool))
	for i := range order {
		order[i] = i
	}
	// The indices after a place are kept ascending when its turn comes, so the next larger is found by search.
	return selections(order[:length], func(int) []o.Value { return pool }, func() bool {
		for place := length - 1; place >= 0; place-- {
			rest := order[place+1:]
			if larger, _ := slices.BinarySearch(rest, order[place]); larger < len(rest) {
				order[place], rest[larger] = rest[larger], order[place]
				return true
			}
			largest := order[place]
			copy(order[place:], rest)
			order[len(order)-1] = largest
		}
		return false
	})
}
