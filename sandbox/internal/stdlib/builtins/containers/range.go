package containers

import (
	"cmp"
	"math"
	"math/big"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// RangeClass is range.
var RangeClass = o.NewClass("range").Final()

var longRangeIteratorClass = o.NewIteratorClass("longrange_iterator").Final()

func init() { RangeClass.Define(defineRange) }

// Range is a range. Each field is an Int or a *BigInt.
type Range struct{ Start, Stop, Step, length o.Value }

func (*Range) Type() *o.Type { return RangeClass.AsType() }

func newRange(t *o.Thread, start, stop, step o.Value) *Range {
	r := &Range{start, stop, step, o.Int(0)}
	if first, end, stride, ok := r.small(); ok {
		distance, width := uint64(end-first), uint64(stride)
		if stride < 0 {
			distance, width = -distance, -width
		}
		if first == end || (first < end) != (stride > 0) {
			return r
		}
		if steps := (distance - 1) / width; steps < math.MaxInt64 {
			r.length = t.Int(int64(steps + 1))
			return r
		}
	}
	stride := o.BigOf(step)
	if distance := new(big.Int).Sub(o.BigOf(stop), o.BigOf(start)); distance.Sign() == stride.Sign() {
		steps, rest := distance.QuoRem(distance, stride, new(big.Int))
		if rest.Sign() != 0 {
			steps.Add(steps, big.NewInt(1))
		}
		r.length = o.NewBigInt(steps)
	}
	return r
}

func (r *Range) small() (start, stop, step int64, ok bool) {
	first, isStartSmall := r.Start.(o.Int)
	end, isStopSmall := r.Stop.(o.Int)
	stride, isStepSmall := r.Step.(o.Int)
	return int64(first), int64(end), int64(stride), isStartSmall && isStopSmall && isStepSmall
}

type longRangeIterator struct{ next, step, remaining o.Value }

func (*longRangeIterator) Type() *o.Type { return longRangeIteratorClass.AsType() }

func (i *longRangeIterator) Remaining() int {
	if remaining, ok := i.remaining.(o.Int); ok {
		return int(remaining)
	}
	panic(tooLong())
}

func tooLong() *o.Exception {
	return o.OverflowError.Errorf("Python int too large to convert to C ssize_t")
}

func (i *longRangeIterator) Next(t *o.Thread) o.Value {
	if i.remaining == o.Int(0) {
		return nil
	}
	n := i.next
	i.next, i.remaining = t.Binary(o.Add, n, i.step), t.Binary(o.Sub, i.remaining, o.Int(1))
	return n
}

// Iter returns a new iterator.
func (r *Range) Iter() o.Iterator {
	start, _, step, isSmall := r.small()
	if length, ok := r.length.(o.Int); ok && isSmall {
		return o.NewRangeIterator(start, step, int64(length))
	}
	return &longRangeIterator{r.Start, r.Step, r.length}
}

// at extends the range in both directions: it checks no bounds.
func (r *Range) at(t *o.Thread, index o.Value) o.Value {
	return t.Binary(o.Add, r.Start, t.Binary(o.Mul, index, r.Step))
}

func (r *Range) item(t *o.Thread, key o.Value) o.Value {
	if slice, ok := key.(*o.Slice); ok {
		start, stop, step := sliceIndices(t, slice, r.length)
		return newRange(t, r.at(t, start), r.at(t, stop), t.Binary(o.Mul, step, r.Step))
	}
	if !o.HasIndex(key) {
		panic(o.TypeError.Errorf("range indices must be integers or slices, not %s", o.TypeName(key)))
	}
	index := t.IndexValue(key)
	if isNegative(t, index) {
		index = t.Binary(o.Add, index, r.length)
	}
	if !r.hasIndex(t, index) {
		panic(o.IndexError.Errorf("range object index out of range"))
	}
	return r.at(t, index)
}

func isNegative(t *o.Thread, integer o.Value) bool { return t.ClampedIndex(integer) < 0 }

func (r *Range) hasIndex(t *o.Thread, index o.Value) bool {
	return !isNegative(t, index) && t.Test(o.Lt, index, r.length)
}

func isPlainInt(v o.Value) bool {
	switch v.(type) {
	case o.Int, *o.BigInt, o.Bool:
		return true
	}
	return false
}

// find returns an item's index, or nil.
func (r *Range) find(t *o.Thread, wanted o.Value) o.Value {
	if isPlainInt(wanted) {
		offset := t.Binary(o.Sub, o.AsInt(wanted), r.Start)
		if index := t.Binary(o.FloorDiv, offset, r.Step); r.hasIndex(t, index) && t.Binary(o.Mod, offset, r.Step) == o.Int(0) {
			return index
		}
		return nil
	}
	index := 0
	for item := range t.Each(r) {
		if t.Equal(item, wanted) {
			return o.Int(index)
		}
		index++
	}
	return nil
}

// identity is what equal ranges have in common.
func (r *Range) identity() *o.Tuple {
	switch r.length {
	case o.Int(0):
		return o.NewTuple(r.length, o.None, o.None)
	case o.Int(1):
		return o.NewTuple(r.length, r.Start, o.None)
	}
	return o.NewTuple(r.length, r.Start, r.Step)
}

func constructRange(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
	if a[1] == nil {
		return newRange(t, o.Int(0), t.IndexValue(a[0]), a[2])
	}
	start, stop, step := t.IndexValue(a[0]), t.IndexValue(a[1]), t.IndexValue(a[2])
	if step == o.Int(0) {
		panic(o.ValueError.Errorf("range() arg 3 must not be zero"))
	}
	return newRange(t, start, stop, step)
}

func defineRange(c *o.Class) {
	o.Constructor(c, "range(start, stop=?, step=1, /)", constructRange)
	c.SetShortcut(func(t *o.Thread, start, stop, step o.Value) o.Value {
		if start == nil {
			return nil
		}
		return constructRange(t, c, []o.Value{start, stop, cmp.Or(step, t.Int(1))})
	})
	defineTriple(c, func(r *Range) [3]o.Value { return [3]o.Value{r.Start, r.Stop, r.Step} })
	defineIter(c)
	o.Method(c, "__repr__()", func(t *o.Thread, r *Range, _ []o.Value) o.Value {
		text := "range(" + t.Repr(r.Start) + ", " + t.Repr(r.Stop)
		if r.Step != o.Int(1) {
			text += ", " + t.Repr(r.Step)
		}
		return o.NewStr(text + ")")
	})
	o.Method(c, "__len__()", func(_ *o.Thread, r *Range, _ []o.Value) o.Value {
		if _, ok := r.length.(o.Int); !ok {
			panic(tooLong())
		}
		return r.length
	})
	o.Method(c, "__bool__()", func(_ *o.Thread, r *Range, _ []o.Value) o.Value { return o.Bool(r.length != o.Int(0)) })
	o.Method(c, "__getitem__(key, /)", func(t *o.Thread, r *Range, a []o.Value) o.Value { return r.item(t, a[0]) })
	o.Method(c, "__contains__(key, /)", func(t *o.Thread, r *Range, a []o.Value) o.Value { return o.Bool(r.find(t, a[0]) != nil) })
	o.Method(c, "__reversed__()", func(t *o.Thread, r *Range, _ []o.Value) o.Value {
		last := r.at(t, t.Binary(o.Sub, r.length, o.Int(1)))
		return (&Range{last, r.at(t, o.Int(-1)), t.Negate(r.Step), r.length}).Iter()
	})
	o.Method(c, "__hash__()", func(t *o.Thread, r *Range, _ []o.Value) o.Value { return o.Int(t.Hash(r.identity())) })
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, r *Range, other o.Value) o.Value {
		if other, ok := other.(*Range); ok && op <= o.Ne {
			return t.Compare(op, r.identity(), other.identity())
		}
		return o.NotImplemented
	})
	o.Method(c, "index(value, /)", func(t *o.Thread, r *Range, a []o.Value) o.Value {
		if index := r.find(t, a[0]); index != nil {
			return index
		}
		if isPlainInt(a[0]) {
			panic(o.ValueError.Errorf("%s is not in range", t.Repr(a[0])))
		}
		panic(o.ValueError.Errorf("sequence.index(x): x not in sequence"))
	})
	o.Method(c, "count(value, /)", func(t *o.Thread, r *Range, a []o.Value) o.Value {
		if isPlainInt(a[0]) {
			return o.AsInt(o.Bool(r.find(t, a[0]) != nil))
		}
		return o.Int(Count(t, r, a[0]))
	})
}
