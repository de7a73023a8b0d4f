package array

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

// position resolves an index. what starts the error for one out of range.
func (r *array) position(t *o.Thread, key o.Value, what string) int {
	if !o.HasIndex(key) {
		panic(o.TypeError.Errorf("array indices must be integers"))
	}
	index := containers.Offset(t, key, o.IndexError)
	if index < 0 {
		index += r.ItemCount()
	}
	if index < 0 || index >= r.ItemCount() {
		panic(o.IndexError.Errorf("%s out of range", what))
	}
	return index
}

func (r *array) bounds(t *o.Thread, slice *o.Slice) o.Bounds {
	unpacked := slice.Unpack(t)
	return unpacked.Adjust(r.ItemCount())
}

// sameKind returns the bytes of another array of r's type code. complaint names a value that is no array.
func (r *array) sameKind(v o.Value, complaint string) []byte {
	other, ok := o.As[*array](v)
	if !ok {
		panic(o.TypeError.Errorf(complaint, o.TypeName(v)))
	}
	if other.format != r.format {
		panic(o.TypeError.Errorf("bad argument type for built-in operation"))
	}
	return other.data
}

func (r *array) get(t *o.Thread, key o.Value) o.Value {
	slice, isSlice := key.(*o.Slice)
	if !isSlice {
		return r.at(t, r.position(t, key, "array index"))
	}
	b := r.bounds(t, slice)
	if b.Step == 1 {
		return &array{r.format, slices.Clone(r.span(b.Start, b.Start+b.Count))}
	}
	data := make([]byte, 0, b.Count*r.format.Size())
	for i := range b.Count {
		data = append(data, r.span(b.Start+i*b.Step, b.Start+i*b.Step+1)...)
	}
	return &array{r.format, data}
}

func (r *array) set(t *o.Thread, key, value o.Value) {
	slice, isSlice := key.(*o.Slice)
	if !isSlice {
		item := r.encode(t, value, new([8]byte))
		index := r.position(t, key, "array assignment index")
		copy(r.span(index, index+1), item)
		return
	}
	b, size := r.bounds(t, slice), r.format.Size()
	switch items := slices.Clone(r.sameKind(value, `can only assign array (not "%s") to array slice`)); {
	case b.Step == 1:
		r.replace(t, b.Start, b.Start+b.Count, items)
	case len(items) == 0:
		r.delete(t, slice)
	case len(items) != b.Count*size:
		panic(o.ValueError.Errorf("attempt to assign array of size %d to extended slice of size %d", len(items)/size, b.Count))
	default:
		for i := range b.Count {
			copy(r.span(b.Start+i*b.Step, b.Start+i*b.Step+1), items[i*size:])
		}
	}
}

func (r *array) delete(t *o.Thread, key o.Value) {
	slice, isSlice := key.(*o.Slice)
	if !isSlice {
		index := r.position(t, key, "array assignment index")
		r.replace(t, index, index+1, nil)
		return
	}
	b := r.bounds(t, slice)
	if b.Count == 0 {
		return
	}
	first, last := min(b.Start, b.Start+(b.Count-1)*b.Step), max(b.Start, b.Start+(b.Count-1)*b.Step)
	kept, step := r.span(0, first), max(b.Step, -b.Step)
	for gone := first; gone < last; gone += step {
		kept = append(kept, r.span(gone+1, gone+step)...)
	}
	r.data = append(kept, r.span(last+1, r.ItemCount())...)
}
