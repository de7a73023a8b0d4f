package builtins

import (
	"fmt"
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var (
	enumerateClass        = o.NewIteratorClass("enumerate")
	zipClass              = o.NewIteratorClass("zip")
	mapClass              = o.NewIteratorClass("map")
	filterClass           = o.NewIteratorClass("filter")
	callableIteratorClass = o.NewIteratorClass("callable_iterator").Final()
)

func init() {
	enumerateClass.Define(func(c *o.Class) {
		generics.Subscriptable(c)
		o.Constructor(c, "enumerate(iterable=?, start=0)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
			if a[0] == nil {
				panic(o.TypeError.Errorf("enumerate() missing required argument 'iterable'"))
			}
			return &enumerator{count: t.IndexValue(a[1]), source: t.Iter(a[0])}
		})
	})
	zipClass.Define(func(c *o.Class) {
		o.Constructor(c, "zip(*iterables, strict=False)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
			return &zipper{isStrict: t.Truth(a[1]), sources: iterators(t, a[0].(*o.Tuple).Items)}
		})
	})
	mapClass.Define(func(c *o.Class) {
		o.Constructor(c, "map(*arguments)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
			args := a[0].(*o.Tuple).Items
			if len(args) < 2 {
				panic(o.TypeError.Errorf("map() must have at least two arguments."))
			}
			return &mapper{function: args[0], sources: iterators(t, args[1:])}
		})
	})
	filterClass.Define(func(c *o.Class) {
		o.Constructor(c, "filter(function, iterable, /)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
			return &filterer{predicate: a[0], source: t.Iter(a[1])}
		})
	})
}

func iterators(t *o.Thread, iterables []o.Value) []o.Iterator {
	all := make([]o.Iterator, len(iterables))
	for i, iterable := range iterables {
		all[i] = t.Iter(iterable)
	}
	return all
}

// CallOrStop calls a function for a native iterator. StopIteration from it ends the iteration, as
// it would by passing through __next__, so the result is then nil.
func CallOrStop(t *o.Thread, function o.Value, args ...o.Value) (result o.Value) {
	t.Catch(o.StopIteration, func() { result = t.Call(function, args...) })
	return result
}

type enumerator struct {
	source o.Iterator
	count  o.Value
}

func (*enumerator) Type() *o.Type { return enumerateClass.AsType() }

func (e *enumerator) Next(t *o.Thread) o.Value { return o.JoinHalves(e.NextPair(t)) }

func (e *enumerator) NextPair(t *o.Thread) (count, item o.Value) {
	t.Enter("")
	item = e.source.Next(t)
	t.Leave()
	if item == nil {
		return nil, nil
	}
	count = e.count
	if n, ok := e.count.(o.Int); ok && n < math.MaxInt64 {
		e.count = t.Int(int64(n + 1))
	} else {
		e.count = t.Binary(o.Add, e.count, o.Int(1))
	}
	return count, item
}

type zipper struct {
	sources  []o.Iterator
	isStrict bool
}

func (*zipper) Type() *o.Type { return zipClass.AsType() }

func (z *zipper) Next(t *o.Thread) o.Value {
	if len(z.sources) == 0 {
		return nil
	}
	t.Enter("")
	row := o.MakeTuple(len(z.sources))
	for i, source := range z.sources {
		if row.Items[i] = source.Next(t); row.Items[i] == nil {
			if z.isStrict {
				z.requireAllEnded(t, i)
			}
			t.Leave()
			return nil
		}
	}
	t.Leave()
	return row
}

func (z *zipper) NextPair(t *o.Thread) (first, second o.Value) {
	if len(z.sources) != 2 || z.isStrict {
		return z.Next(t), nil
	}
	t.Enter("")
	if first = z.sources[0].Next(t); first != nil {
		second = z.sources[1].Next(t)
	}
	if t.Leave(); second == nil {
		return nil, nil
	}
	return first, second
}

func (z *zipper) requireAllEnded(t *o.Thread, ended int) {
	mismatch := func(position int, how string) *o.Exception {
		earlier := "argument 1"
		if position > 1 {
			earlier = fmt.Sprintf("arguments 1-%d", position)
		}
		return o.ValueError.Errorf("zip() argument %d is %s than %s", position+1, how, earlier)
	}
	if ended > 0 {
		panic(mismatch(ended, "shorter"))
	}
	for i := 1; i < len(z.sources); i++ {
		if z.sources[i].Next(t) != nil {
			panic(mismatch(i, "longer"))
		}
	}
}

type mapper struct {
	function o.Value
	sources  []o.Iterator
}

func (*mapper) Type() *o.Type { return mapClass.AsType() }

func (m *mapper) Next(t *o.Thread) o.Value {
	t.Enter("")
	args := make([]o.Value, 0, 4)
	for _, source := range m.sources {
		item := source.Next(t)
		if item == nil {
			t.Leave()
			return nil
		}
		args = append(args, item)
	}
	t.Leave()
	return CallOrStop(t, m.function, args...)
}

type filterer struct {
	predicate o.Value
	source    o.Iterator
}

func (*filterer) Type() *o.Type { return filterClass.AsType() }

func (f *filterer) Next(t *o.Thread) o.Value {
	for {
		t.Enter("")
		item := f.source.Next(t)
		t.Leave()
		verdict := item
		if item != nil && !o.IsNone(f.predicate) {
			verdict = CallOrStop(t, f.predicate, item)
		}
		if verdict == nil {
			return nil
		}
		if t.Truth(verdict) {
			return item
		}
	}
}

func (b table) addIteratorFunctions() {
	b.function("iter(object, sentinel=?, /)", iter)
	b.function("next(iterator, default=?, /)", next)
	b.function("aiter(async_iterable, /)", aiter)
	b.function("anext(aiterator, default=?, /)", anext)
}

func iter(t *o.Thread, a []o.Value) o.Value {
	function, sentinel := a[0], a[1]
	if sentinel == nil {
		return t.IterValue(a[0])
	}
	if !o.IsCallable(function) {
		panic(o.TypeError.Errorf("iter(v, w): v must be callable"))
	}
	isDone := false
	return o.NewIterator(callableIteratorClass, func() o.Value {
		if isDone {
			return nil
		}
		item := CallOrStop(t, function)
		if isDone = isDone || item == nil || t.Equal(sentinel, item); isDone {
			return nil
		}
		return item
	})
}

func next(t *o.Thread, a []o.Value) o.Value {
	_, isGenerator := a[0].(*o.Generator)
	_, isNative := a[0].(o.Iterator)
	if a[1] == nil && (isGenerator || !isNative) {
		// The method's own StopIteration carries a value.
		if item := t.CallSpecial(a[0], "__next__"); item != nil {
			return item
		}
		panic(o.TypeError.Errorf("'%s' object is not an iterator", o.TypeName(a[0])))
	}
	if item := o.AsIterator(a[0]).Next(t); item != nil {
		return item
	}
	if a[1] == nil {
		panic(o.StopIteration.New())
	}
	return a[1]
}

func aiter(t *o.Thread, a []o.Value) o.Value {
	iterator := t.CallSpecial(a[0], "__aiter__")
	if iterator == nil {
		panic(o.TypeError.Errorf("'%s' object is not an async iterable", o.TypeName(a[0])))
	}
	if o.ClassOf(iterator).Lookup("__anext__") == nil {
		panic(o.TypeError.Errorf("aiter() returned not an async iterator of type '%s'", o.TypeName(iterator)))
	}
	return iterator
}

func anext(t *o.Thread, a []o.Value) o.Value {
	awaitable := t.CallSpecial(a[0], "__anext__")
	if awaitable == nil {
		panic(o.TypeError.Errorf("'%s' object is not an async iterator", o.TypeName(a[0])))
	}
	if a[1] == nil {
		return awaitable
	}
	return o.NewAwaitIterator(o.WithFallback(t.Awaiter(awaitable), a[1]))
}
