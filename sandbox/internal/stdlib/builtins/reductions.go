package builtins

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

func (b table) addReductions() {
	b.function("sum(iterable, /, start=0)", sum)
	b.add(o.NewVariadicFunc("min", extreme("min", o.Lt)).WithShortcut(extremeOfFew(o.Lt)))
	b.add(o.NewVariadicFunc("max", extreme("max", o.Gt)).WithShortcut(extremeOfFew(o.Gt)))
	b.function("any(iterable, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(hasTruth(t, a[0], true)) })
	b.function("all(iterable, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(!hasTruth(t, a[0], false)) })
	b.add(o.NewVariadicFunc("sorted", sorted))
}

// passing is a sink for the bool that decides nothing.
type passing o.Bool

func (p passing) Take(item o.Value) bool {
	truth, ok := item.(o.Bool)
	return ok && truth == o.Bool(p)
}

// pour is Next, but for the items that the sink takes.
func pour(t *o.Thread, iterator o.Iterator, sink o.Sink) o.Value {
	if g, ok := iterator.(*o.Generator); ok {
		return g.Pour(t, sink)
	}
	return iterator.Next(t)
}

func hasTruth(t *o.Thread, iterable o.Value, wanted bool) bool {
	iterator := t.Iter(iterable)
	for item := pour(t, iterator, passing(!wanted)); item != nil; item = pour(t, iterator, passing(!wanted)) {
		if t.Tick(); t.Truth(item) == wanted {
			return true
		}
	}
	return false
}

func sorted(t *o.Thread, args []o.Value, names []string) o.Value {
	if count := len(args) - len(names); count != 1 {
		panic(o.TypeError.Errorf("sorted expected 1 argument, got %d", count))
	}
	list := o.NewList(t.Collect(args[0]))
	if len(names) == 0 {
		list.Items = containers.Sorted(t, list.Items, o.None, false)
	} else {
		t.Invoke(o.ListClass.Lookup("sort"), list, args[1:], names)
	}
	return list
}

// leader is the best item so far, and a sink for those that it can be compared with at once.
type leader struct {
	beats o.Comparison
	best  o.Value
}

func (l *leader) Take(item o.Value) bool {
	if l.best == nil {
		l.best = item
		return true
	}
	isBetter, isKnown := o.QuickCompare(l.beats, item, l.best)
	if isBetter && isKnown {
		l.best = item
	}
	return isKnown
}

// bestYielded returns nil if there is no item.
func bestYielded(t *o.Thread, g *o.Generator, beats o.Comparison) o.Value {
	l := &leader{beats: beats}
	for item := g.Pour(t, l); item != nil; item = g.Pour(t, l) {
		if l.best == nil || t.Test(beats, item, l.best) {
			l.best = item
		}
	}
	return l.best
}

func extremeOfFew(beats o.Comparison) o.Shortcut {
	return func(t *o.Thread, best, second, third o.Value) o.Value {
		if second == nil {
			return nil
		}
		if t.Test(beats, second, best) {
			best = second
		}
		if third != nil && t.Test(beats, third, best) {
			best = third
		}
		return best
	}
}

func extreme(name string, beats o.Comparison) func(*o.Thread, []o.Value, []string) o.Value {
	return func(t *o.Thread, args []o.Value, names []string) o.Value {
		count := len(args) - len(names)
		if count == 0 {
			panic(o.TypeError.Errorf("%s expected at least 1 argument, got 0", name))
		}
		var key, fallback, best, bestKey o.Value
		for i, keyword := range names {
			switch keyword {
			case "key":
				key = args[count+i]
			case "default":
				fallback = args[count+i]
			default:
				panic(unexpectedKeyword(name, keyword))
			}
		}
		consider := func(item o.Value) {
			t.Tick()
			itemKey := item
			if !o.IsNone(key) {
				itemKey = t.Call(key, item)
			}
			if best == nil || t.Test(beats, itemKey, bestKey) {
				best, bestKey = item, itemKey
			}
		}
		if count > 1 {
			if fallback != nil {
				panic(o.TypeError.Errorf("Cannot specify a default for %s() with multiple positional arguments", name))
			}
			for _, item := range args[:count] {
				consider(item)
			}
			return best
		}
		iterator := t.Iter(args[0])
		if g, ok := iterator.(*o.Generator); ok && o.IsNone(key) {
			best = bestYielded(t, g, beats)
		} else {
			for item := iterator.Next(t); item != nil; item = iterator.Next(t) {
				consider(item)
			}
		}
		if best != nil {
			return best
		}
		if fallback == nil {
			panic(o.ValueError.Errorf("%s() iterable argument is empty", name))
		}
		return fallback
	}
}

func unexpectedKeyword(function, keyword string) *o.Exception {
	suggestion := ""
	if near := o.NearestName(keyword, []string{"key", "default"}); near != "" {
		suggestion = ". Did you mean '" + near + "'?"
	}
	return o.TypeError.Errorf("%s() got an unexpected keyword argument '%s'%s", function, keyword, suggestion)
}

func sum(t *o.Thread, a []o.Value) o.Value {
	if total := sumOfInts(t, a[0], a[1]); total != nil {
		return total
	}
	iterator, total := t.Iter(a[0]), a[1]
	switch o.Unwrap(total).(type) {
	case *o.Str:
		panic(o.TypeError.Errorf("sum() can't sum strings [use ''.join(seq) instead]"))
	case o.Bytes:
		panic(o.TypeError.Errorf("sum() can't sum bytes [use b''.join(seq) instead]"))
	case *o.ByteArray:
		panic(o.TypeError.Errorf("sum() can't sum bytearray [use b''.join(seq) instead]"))
	}
	if start, ok := total.(o.Int); ok {
		ints := intSum(start)
		rest := firstLeft(t, iterator, &ints)
		if total = t.Int(int64(ints)); rest == nil {
			return total
		}
		total = t.Binary(o.Add, total, rest)
	}
	if start, ok := total.(o.Float); ok {
		floats := floatSum{total: float64(start)}
		rest := firstLeft(t, iterator, &floats)
		if total = t.Float(floats.result()); rest == nil {
			return total
		}
		total = t.Binary(o.Add, total, rest)
	}
	for item := iterator.Next(t); item != nil; item = iterator.Next(t) {
		t.Tick()
		total = t.Binary(o.Add, total, item)
	}
	return total
}

// sumOfInts adds up a list of small ints without an iterator, or returns nil.
func sumOfInts(t *o.Thread, items, start o.Value) o.Value {
	list, isList := items.(*o.List)
	first, isInt := start.(o.Int)
	if !isList || !isInt || t.IsPlain {
		return nil
	}
	total := intSum(first)
	for _, item := range list.Items {
		if !total.Take(item) {
			return nil
		}
	}
	return t.Int(int64(total))
}

// intSum adds while the sum stays a small int.
type intSum o.Int

func (total *intSum) Take(item o.Value) bool {
	n, ok := item.(o.Int)
	if truth, isBool := item.(o.Bool); isBool {
		n, ok = o.Int(truth.Int()), true
	}
	next := *total + intSum(n)
	if ok = ok && (next > *total) == (n > 0); ok {
		*total = next
	}
	return ok
}

// floatSum adds with Neumaier's compensation for what each addition rounds off.
type floatSum struct{ total, lost float64 }

func (s *floatSum) Take(item o.Value) bool {
	if f, ok := item.(o.Float); ok {
		larger, smaller := s.total, float64(f)
		if math.Abs(larger) < math.Abs(smaller) {
			larger, smaller = smaller, larger
		}
		s.total = larger + smaller
		s.lost += (larger - s.total) + smaller
		return true
	}
	n, ok := o.AsInt(item).(o.Int)
	if ok {
		s.total += float64(n)
	}
	return ok
}

func (s *floatSum) result() float64 {
	if s.lost == 0 || math.IsInf(s.lost, 0) || math.IsNaN(s.lost) {
		return s.total
	}
	return s.total + s.lost
}

// firstLeft feeds a sink, and returns the item that it would not take, or nil at the end.
func firstLeft(t *o.Thread, iterator o.Iterator, sink o.Sink) o.Value {
	for {
		t.Tick()
		if item := pour(t, iterator, sink); item == nil || !sink.Take(item) {
			return item
		}
	}
}
