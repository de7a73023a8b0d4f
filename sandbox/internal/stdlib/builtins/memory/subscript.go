package memory

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

// locate returns the offset of the item that an index, or a tuple of them, names.
func (v *view) locate(t *o.Thread, key o.Value) int {
	indices := []o.Value{key}
	if tuple, ok := o.As[*o.Tuple](key); ok {
		indices = tuple.Items
	} else if key == o.Ellipsis && len(v.shape) == 0 {
		indices = nil
	}
	switch {
	case len(v.shape) == 0 && len(indices) > 0:
		panic(o.TypeError.Errorf("invalid indexing of 0-dim memory"))
	case len(indices) > 0 && !slices.ContainsFunc(indices, func(i o.Value) bool { return o.ClassOf(i) != o.SliceClass }):
		panic(o.NotImplementedError.Errorf("multi-dimensional slicing is not implemented"))
	case slices.ContainsFunc(indices, func(i o.Value) bool { return !o.HasIndex(i) }):
		panic(o.TypeError.Errorf("memoryview: invalid slice key"))
	case len(indices) < len(v.shape):
		panic(o.NotImplementedError.Errorf("multi-dimensional sub-views are not implemented"))
	case len(indices) > len(v.shape):
		panic(o.TypeError.Errorf("cannot index %d-dimension view with %d-element tuple", len(v.shape), len(indices)))
	}
	offset := v.start
	for dimension, count := range v.shape {
		index := containers.Offset(t, indices[dimension], o.IndexError)
		if index < 0 {
			index += count
		}
		if index < 0 || index >= count {
			panic(o.IndexError.Errorf("index out of bounds on dimension %d", dimension+1))
		}
		offset += index * v.strideOf(dimension)
	}
	return offset
}

func (v *view) slice(t *o.Thread, slice *o.Slice) *view {
	bounds, part := slice.Unpack(t).Adjust(v.shape[0]), v.clone()
	part.start, part.stride, part.shape[0] = v.start+bounds.Start*v.stride, v.stride*bounds.Step, bounds.Count
	return part
}

func (v *view) get(t *o.Thread, key o.Value) o.Value {
	if slice, ok := key.(*o.Slice); ok && len(v.shape) > 0 {
		return v.slice(t, slice)
	}
	return v.list(t, len(v.shape), v.locate(t, key))
}

func (v *view) set(t *o.Thread, key, value o.Value) {
	if v.isReadOnly {
		panic(o.TypeError.Errorf("cannot modify read-only memory"))
	}
	if slice, ok := key.(*o.Slice); ok && len(v.shape) == 1 {
		v.slice(t, slice).fill(value)
		return
	}
	offset := v.locate(t, key)
	var bits uint64
	var fits bool
	if t.Catch(o.TypeError, func() { bits, fits = v.item().Encode(t, value) }) != nil {
		panic(o.TypeError.Errorf("memoryview: invalid type for format '%s'", v.format))
	}
	if !fits {
		panic(o.ValueError.Errorf("memoryview: invalid value for format '%s'", v.format))
	}
	v.item().Store(v.ownerBytes()[offset:], bits)
}

func (v *view) fill(value o.Value) {
	// A copy, since the source may overlap the target.
	data, source := o.BytesLike(value), viewOf(value)
	if source.item() != v.item() || !slices.Equal(source.shape, v.shape) {
		panic(o.ValueError.Errorf("memoryview assignment: lvalue and rvalue have different structures"))
	}
	if target, isWhole := v.Memory(); isWhole {
		copy(target, data)
		return
	}
	whole, size := v.ownerBytes(), v.item().Size()
	for i := range v.shape[0] {
		copy(whole[v.start+i*v.stride:], data[i*size:][:size])
	}
}
