// Package itertools is Python's itertools module.
package itertools

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

// step returns an iterator's next item, or nil. A callback may enter it again before it returns.
type step = func() o.Value

var (
	chainClass = o.NewIteratorClass("itertools.chain")
	// classes is written only by init.
	classes = []*o.Class{chainClass, countClass, repeatClass}
)

// declare adds a class of iterators. start takes the arguments of the signature.
func declare(name, parameters string, start func(t *o.Thread, a []o.Value) step) {
	class := o.NewIteratorClass("itertools." + name)
	class.Define(func(c *o.Class) {
		o.Constructor(c, name+parameters, func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return o.NewIterator(c, start(t, a)) })
	})
	classes = append(classes, class)
}

func init() {
	o.RegisterModule("itertools", func(_ *o.Thread, m *o.Module) {
		m.Classes(classes...)
		m.Func("tee(iterable, n=2, /)", tee)
	})
	chainClass.Define(defineChain)
	declare("accumulate", "(iterable, func=None, *, initial=None)", accumulate)
	declare("batched", "(iterable, n, *, strict=False)", batched)
	declare("compress", "(data, selectors)", compress)
	declare("cycle", "(iterable, /)", cycle)
	declare("dropwhile", "(predicate, iterable, /)", dropWhile)
	declare("takewhile", "(predicate, iterable, /)", takeWhile)
	declare("filterfalse", "(function, iterable, /)", filterFalse)
	declare("groupby", "(iterable, key=None)", groupBy)
	declare("islice", "(iterable, start, stop=?, step=None, /)", islice)
	declare("pairwise", "(iterable, /)", pairwise)
	declare("starmap", "(function, iterable, /)", starMap)
	declare("zip_longest", "(*iterables, fillvalue=None)", zipLongest)
	declare("product", "(*iterables, repeat=1)", product)
	declare("permutations", "(iterable, r=None)", permutations)
	declare("combinations", "(iterable, r)", combinations(1))
	declare("combinations_with_replacement", "(iterable, r)", combinations(0))
}

// fused draws on an iterable, but never again once it has ended.
func fused(t *o.Thread, iterable o.Value) step {
	source := t.Iter(iterable)
	return func() (item o.Value) {
		if t.Tick(); source != nil {
			if item = source.Next(t); item == nil {
				source = nil
			}
		}
		return item
	}
}

func defineChain(c *o.Class) {
	generics.Subscriptable(c)
	o.Constructor(c, "chain(*iterables)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return chain(t, a[0]) })
	o.ClassMethod(c, "from_iterable(iterable, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		if class != c {
			return o.NewInstance(class, chain(t, a[0]))
		}
		return chain(t, a[0])
	})
}

func chain(t *o.Thread, iterables o.Value) o.Value {
	nextIterable := fused(t, iterables)
	var current o.Iterator
	return o.NewIterator(chainClass, func() o.Value {
		for {
			if current != nil {
				if item := current.Next(t); item != nil {
					return item
				}
			}
			current = nil
			iterable := nextIterable()
			if iterable == nil {
				return nil
			}
			// What can't be iterated ends the chain.
			rest := nextIterable
			nextIterable = func() o.Value { return nil }
			current, nextIterable = t.Iter(iterable), rest
		}
	})
}

func accumulate(t *o.Thread, a []o.Value) step {
	source, function, initial := t.Iter(a[0]), a[1], a[2]
	var total o.Value
	return func() o.Value {
		if initial != o.None {
			total, initial = initial, o.None
			return total
		}
		item := source.Next(t)
		if item != nil && total != nil {
			if function == o.None {
				item = t.Binary(o.Add, total, item)
			} else {
				item = builtins.CallOrStop(t, function, total, item)
			}
		}
		if item != nil {
			total = item
		}
		return item
	}
}

func batched(t *o.Thread, a []o.Value) step {
	size, isStrict := t.Index(a[1]), t.Truth(a[2])
	if size < 1 {
		panic(o.ValueError.Errorf("n must be at least one"))
	}
	next := fused(t, a[0])
	return func() o.Value {
		batch := o.List{Items: make([]o.Value, 0, min(size, 1024))}
		for len(batch.Items) < size {
			item := next()
			if item == nil {
				break
			}
			batch.Append(t, item)
		}
		if len(batch.Items) == 0 {
			return nil
		}
		if isStrict && len(batch.Items) < size {
			panic(o.ValueError.Errorf("batched(): incomplete batch"))
		}
		return o.TupleOf(batch.Items)
	}
}

// firstJudged returns the first item whose verdict has the wanted truth. A nil verdict ends the search.
func firstJudged(t *o.Thread, source o.Iterator, wanted bool, judge func(item o.Value) o.Value) o.Value {
	for item := source.Next(t); item != nil; item = source.Next(t) {
		verdict := judge(item)
		if t.Tick(); verdict == nil {
			break
		}
		if t.Truth(verdict) == wanted {
			return item
		}
	}
	return nil
}

func calling(t *o.Thread, function o.Value) func(o.Value) o.Value {
	return func(item o.Value) o.Value { return builtins.CallOrStop(t, function, item) }
}

// keyed is calling, where None stands for the item itself.
func keyed(t *o.Thread, function o.Value) func(o.Value) o.Value {
	if function == o.None {
		return func(item o.Value) o.Value { return item }
	}
	return calling(t, function)
}

func compress(t *o.Thread, a []o.Value) step {
	source, selectors := t.Iter(a[0]), t.Iter(a[1])
	return func() o.Value {
		return firstJudged(t, source, true, func(o.Value) o.Value { return selectors.Next(t) })
	}
}

func filterFalse(t *o.Thread, a []o.Value) step {
	judge, source := keyed(t, a[0]), t.Iter(a[1])
	return func() o.Value { return firstJudged(t, source, false, judge) }
}

func dropWhile(t *o.Thread, a []o.Value) step {
	judge, source, isPast := calling(t, a[0]), t.Iter(a[1]), false
	return func() o.Value {
		if isPast {
			return source.Next(t)
		}
		item := firstJudged(t, source, false, judge)
		isPast = item != nil
		return item
	}
}

func takeWhile(t *o.Thread, a []o.Value) step {
	judge, source, isPast := calling(t, a[0]), t.Iter(a[1]), false
	return func() o.Value {
		if isPast {
			return nil
		}
		item := source.Next(t)
		if item == nil {
			return nil
		}
		verdict := judge(item)
		if isPast = verdict != nil && !t.Truth(verdict); isPast || verdict == nil {
			return nil
		}
		return item
	}
}

func cycle(t *o.Thread, a []o.Value) step {
	next, position := fused(t, a[0]), -1
	var saved o.List
	return func() o.Value {
		if item := next(); item != nil {
			saved.Append(t, item)
			return item
		}
		if len(saved.Items) == 0 {
			return nil
		}
		position = (position + 1) % len(saved.Items)
		return saved.Items[position]
	}
}

// sliceArgument reads a bound of islice. It is negative for anything unfit.
func sliceArgument(t *o.Thread, v o.Value, fallback int) int {
	if o.IsNone(v) {
		return fallback
	}
	if o.HasIndex(v) {
		if bound, ok := t.IndexValue(v).(o.Int); ok {
			return int(bound)
		}
	}
	return -1
}

func islice(t *o.Thread, a []o.Value) step {
	iterable, start, givenStop, givenStep := a[0], a[1], a[2], a[3]
	if givenStop == nil {
		start, givenStop = o.None, start
	}
	wanted, stop, stride := sliceArgument(t, start, 0), sliceArgument(t, givenStop, math.MaxInt), sliceArgument(t, givenStep, 1)
	switch {
	case stop == -1:
		panic(o.ValueError.Errorf("Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize."))
	case wanted < 0 || stop < 0:
		panic(o.ValueError.Errorf("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize."))
	case stride < 1:
		panic(o.ValueError.Errorf("Step for islice() must be a positive integer or None."))
	}
	next, taken := fused(t, iterable), 0
	return func() o.Value {
		for ; taken < wanted; taken++ {
			if next() == nil {
				return nil
			}
		}
		if taken >= stop {
			return nil
		}
		item := next()
		taken++
		wanted += min(stride, stop-wanted)
		return item
	}
}

func pairwise(t *o.Thread, a []o.Value) step {
	next := fused(t, a[0])
	var previous o.Value
	return func() o.Value {
		first := previous
		if first == nil {
			first = next()
		}
		if previous = next(); first == nil || previous == nil {
			return nil
		}
		return o.NewTuple(first, previous)
	}
}

func starMap(t *o.Thread, a []o.Value) step {
	function, source := a[0], t.Iter(a[1])
	return func() o.Value {
		args := source.Next(t)
		if args == nil {
			return nil
		}
		return builtins.CallOrStop(t, function, t.Collect(args)...)
	}
}

func zipLongest(t *o.Thread, a []o.Value) step {
	var sources []step
	for _, iterable := range a[0].(*o.Tuple).Items {
		sources = append(sources, fused(t, iterable))
	}
	filler := a[1]
	return func() o.Value {
		row, isLive := o.MakeTuple(len(sources)), false
		for i, next := range sources {
			if row.Items[i] = next(); row.Items[i] == nil {
				row.Items[i] = filler
			} else {
				isLive = true
			}
		}
		if !isLive {
			return nil
		}
		return row
	}
}

var grouperClass = o.NewIteratorClass("itertools._grouper").Final()

func groupBy(t *o.Thread, a []o.Value) step {
	source, keyOf := t.Iter(a[0]), keyed(t, a[1])
	// item and key are the pair read ahead, or nil. Only the latest group may take it.
	var item, key, groupKey o.Value
	latest := 0
	advance := func() bool {
		t.Tick()
		if next := source.Next(t); next != nil {
			if nextKey := keyOf(next); nextKey != nil {
				item, key = next, nextKey
				return true
			}
		}
		return false
	}
	return func() o.Value {
		latest++
		// The comparison may itself use the item up.
		for key == nil || groupKey != nil && t.Equal(groupKey, key) || key == nil {
			if !advance() {
				return nil
			}
		}
		groupKey = key
		group, wanted := latest, key
		return o.NewTuple(key, o.NewIterator(grouperClass, func() (member o.Value) {
			if group == latest && (key != nil || advance()) && t.Equal(wanted, key) {
				member, item, key = item, nil, nil
			}
			return member
		}))
	}
}
