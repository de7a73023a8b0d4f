package random

import (
	"math"
	"sort"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collectionsabc"
)

func defineChoices(c *o.Class) {
	method(c, "randrange(start, stop=None, step=1)", func(s source, a []o.Value) o.Value { return s.inRange(a[0], a[1], a[2]) })
	method(c, "randint(a, b)", func(s source, a []o.Value) o.Value {
		stop := s.t.Binary(o.Add, a[1], o.Int(1))
		if s.plain == nil {
			return s.t.CallMethod(s.self, "randrange", a[0], stop)
		}
		return s.inRange(a[0], stop, o.Int(1))
	})
	method(c, "choice(seq)", func(s source, a []o.Value) o.Value {
		length := s.t.Len(a[0])
		if length == 0 {
			panic(o.IndexError.Errorf("Cannot choose from an empty sequence"))
		}
		return s.t.GetItem(a[0], s.below(o.Int(length)))
	})
	method(c, "shuffle(x)", func(s source, a []o.Value) o.Value {
		for last := s.t.Len(a[0]) - 1; last > 0; last-- {
			i, j := s.t.Int(int64(last)), s.below(o.Int(last+1))
			drawn, displaced := s.t.GetItem(a[0], j), s.t.GetItem(a[0], i)
			s.t.SetItem(a[0], i, drawn)
			s.t.SetItem(a[0], j, displaced)
		}
		return o.None
	})
	method(c, "sample(population, k, *, counts=None)", sample)
	method(c, "choices(population, weights=None, *, cum_weights=None, k=1)", choices)
}

func (s source) inRange(start, stop, step o.Value) o.Value {
	t := s.t
	if start = t.IndexValue(start); stop == o.None {
		if step != o.Int(1) {
			panic(o.TypeError.Errorf("Missing a non-None stop argument"))
		}
		if numbers.Sign(start) <= 0 {
			panic(o.ValueError.Errorf("empty range for randrange()"))
		}
		return s.below(start)
	}
	if stop, step = t.IndexValue(stop), t.IndexValue(step); step == o.Int(0) {
		panic(o.ValueError.Errorf("zero step for randrange()"))
	}
	count := t.Negate(t.Binary(o.FloorDiv, t.Binary(o.Sub, start, stop), step))
	if numbers.Sign(count) <= 0 {
		arguments := o.NewTuple(start, stop, step)
		if step == o.Int(1) {
			arguments = o.NewTuple(start, stop)
		}
		panic(o.ValueError.Errorf("empty range in randrange%s", t.Repr(arguments)))
	}
	return t.Binary(o.Add, start, t.Binary(o.Mul, step, s.below(count)))
}

func runningTotals(t *o.Thread, iterable o.Value) []o.Value {
	totals := t.Collect(iterable)
	for i := 1; i < len(totals); i++ {
		t.Tick()
		totals[i] = t.Binary(o.Add, totals[i-1], totals[i])
	}
	return totals
}

// bracket returns the place of the first total above a value, or else that of the last.
func bracket(t *o.Thread, totals []o.Value, value o.Value) o.Value {
	return o.Int(sort.Search(len(totals)-1, func(i int) bool { return t.Test(o.Lt, value, totals[i]) }))
}

func sample(s source, a []o.Value) o.Value {
	t, population := s.t, a[0]
	if !abc.IsInstance(t, population, collectionsabc.Sequence) {
		panic(o.TypeError.Errorf("Population must be a sequence.  For dicts or sets, use sorted(d)."))
	}
	size := t.Len(population)
	var totals []o.Value
	if a[2] != o.None {
		switch totals = runningTotals(t, a[2]); {
		case len(totals) != size:
			panic(o.ValueError.Errorf("The number of counts does not match the population"))
		case size == 0:
			panic(o.IndexError.Errorf("pop from empty list"))
		case o.AsInt(totals[size-1]) == nil:
			panic(o.TypeError.Errorf("Counts must be integers"))
		}
		if size = t.Index(totals[size-1]); size <= 0 {
			panic(o.ValueError.Errorf("Total of counts must be greater than zero"))
		}
	}
	if !t.Test(o.Le, o.Int(0), a[1]) || !t.Test(o.Le, a[1], o.Int(size)) {
		panic(o.ValueError.Errorf("Sample larger than population or is negative"))
	}
	chosen := t.Binary(o.Mul, o.NewList([]o.Value{o.None}), a[1])
	for i, place := range s.distinct(size, t.Len(chosen)) {
		at := t.Int(int64(place))
		if t.Tick(); totals != nil {
			at = bracket(t, totals, at)
		}
		t.SetItem(chosen, o.Int(i), t.GetItem(population, at))
	}
	return chosen
}

// distinct draws count different places. Which of the two ways is taken decides the numbers
// that a seed gives, so the threshold is CPython's.
func (s source) distinct(size, count int) []int {
	threshold := 21
	if count > 5 {
		threshold += 1 << (2 * int(math.Ceil(libm.Log(3*float64(count))/libm.Log(4))))
	}
	const bytesPerEntry = 40
	s.t.Reserve(count, bytesPerEntry)
	places := make([]int, 0, count)
	// replaced maps each place drawn to the one that now stands there.
	replaced := make(map[int]int, count)
	standing := func(place int) int {
		if other, ok := replaced[place]; ok {
			return other
		}
		return place
	}
	for len(places) < count {
		if left := size - len(places); size <= threshold {
			drawn := s.index(left)
			places, replaced[drawn] = append(places, standing(drawn)), standing(left-1)
		} else if drawn := s.index(size); standing(drawn) == drawn {
			places, replaced[drawn] = append(places, drawn), -1
		}
	}
	return places
}

func choices(s source, a []o.Value) o.Value {
	population, weights, cumulative, givenCount := a[0], a[1], a[2], a[3]
	t := s.t
	size := t.Len(population)
	draw := func() o.Value { return numbers.Truncate(s.float() * float64(size)) }
	if weights != o.None || cumulative != o.None {
		var totals []o.Value
		switch {
		case weights == o.None:
			totals = t.Collect(cumulative)
		case cumulative != o.None:
			panic(o.TypeError.Errorf("Cannot specify both weights and cumulative weights"))
		case o.AsInt(weights) != nil:
			panic(o.TypeError.Errorf("The number of choices must be a keyword argument: k=%s", t.Repr(weights)))
		default:
			totals = runningTotals(t, weights)
		}
		if len(totals) != size {
			panic(o.ValueError.Errorf("The number of weights does not match the population"))
		}
		total := t.Real(t.Binary(o.Add, t.GetItem(o.NewList(totals), o.Int(-1)), o.Float(0)))
		if total <= 0 {
			panic(o.ValueError.Errorf("Total of weights must be greater than zero"))
		}
		if !libm.IsFinite(total) {
			panic(o.ValueError.Errorf("Total of weights must be finite"))
		}
		draw = func() o.Value { return bracket(t, totals, t.Float(s.float()*total)) }
	}
	count := max(t.Index(givenCount), 0)
	t.Reserve(count, o.ValueSize)
	chosen := make([]o.Value, count)
	for i := range chosen {
		chosen[i] = t.GetItem(population, draw())
	}
	return o.NewList(chosen)
}
