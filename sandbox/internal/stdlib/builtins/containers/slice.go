package containers

import (
	"math/bits"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func init() { o.SliceClass.Define(defineSlice) }

// defineTriple defines what slice and range share: start, stop, step, and being rebuilt from them.
func defineTriple[T o.Value](c *o.Class, parts func(T) [3]o.Value) {
	for i, name := range []string{"start", "stop", "step"} {
		o.Property(c, name, func(_ *o.Thread, self T) o.Value { return parts(self)[i] },
			func(*o.Thread, T, o.Value) { panic(o.AttributeError.Errorf("readonly attribute")) })
	}
	o.Method(c, "__reduce__()", func(_ *o.Thread, self T, _ []o.Value) o.Value {
		all := parts(self)
		return o.NewTuple(c, o.NewTuple(all[:]...))
	})
}

func sliceParts(s *o.Slice) *o.Tuple { return o.NewTuple(s.Start, s.Stop, s.Step) }

func defineSlice(c *o.Class) {
	o.Constructor(c, "slice(start, stop=?, step=None, /)", func(_ *o.Thread, _ *o.Class, a []o.Value) o.Value {
		if a[1] == nil {
			return &o.Slice{Start: o.None, Stop: a[0], Step: o.None}
		}
		return &o.Slice{Start: a[0], Stop: a[1], Step: a[2]}
	})
	defineTriple(c, func(s *o.Slice) [3]o.Value { return [3]o.Value{s.Start, s.Stop, s.Step} })
	o.Method(c, "__repr__()", func(t *o.Thread, s *o.Slice, _ []o.Value) o.Value {
		return o.NewStr(ReprItems(t, "slice(", sliceParts(s), ")"))
	})
	o.Method(c, "__hash__()", func(t *o.Thread, s *o.Slice, _ []o.Value) o.Value {
		// xxHash's rounds, as for a tuple, but without the length.
		sum := uint64(2870177450012600261)
		for _, part := range sliceParts(s).Items {
			sum = bits.RotateLeft64(sum+uint64(t.Hash(part))*14029467366897019727, 31) * 11400714785074694791
		}
		return o.Int(sum)
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, s *o.Slice, other o.Value) o.Value {
		if other, ok := other.(*o.Slice); ok {
			return t.Compare(op, sliceParts(s), sliceParts(other))
		}
		return o.NotImplemented
	})
	o.Method(c, "indices(length, /)", func(t *o.Thread, s *o.Slice, a []o.Value) o.Value {
		length := t.IndexValue(a[0])
		if isNegative(t, length) {
			panic(o.ValueError.Errorf("length should not be negative"))
		}
		return o.NewTuple(sliceIndices(t, s, length))
	})
}

// sliceIndices is Unpack and Adjust for integers of any size.
func sliceIndices(t *o.Thread, s *o.Slice, length o.Value) (start, stop, step o.Value) {
	read := func(part o.Value) o.Value {
		if !o.HasIndex(part) {
			panic(o.TypeError.Errorf("slice indices must be integers or None or have an __index__ method"))
		}
		return t.IndexValue(part)
	}
	if step = o.Int(1); !o.IsNone(s.Step) {
		if step = read(s.Step); step == o.Int(0) {
			panic(o.ValueError.Errorf("slice step cannot be zero"))
		}
	}
	lowest, highest := o.Value(o.Int(0)), length
	start, stop = lowest, highest
	if isNegative(t, step) {
		lowest, highest = o.Int(-1), t.Binary(o.Sub, length, o.Int(1))
		start, stop = highest, lowest
	}
	fit := func(part, fallback o.Value) o.Value {
		if o.IsNone(part) {
			return fallback
		}
		index := read(part)
		if isNegative(t, index) {
			index = t.Binary(o.Add, index, length)
		}
		switch {
		case t.Test(o.Lt, index, lowest):
			return lowest
		case t.Test(o.Gt, index, highest):
			return highest
		}
		return index
	}
	return fit(s.Start, start), fit(s.Stop, stop), step
}
