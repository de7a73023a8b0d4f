package memory

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// ViewClass is memoryview.
var ViewClass = o.NewClass("memoryview").Final()

// Typed is a Buffer whose items are not plain bytes.
type Typed interface {
	o.Buffer
	ItemFormat() Format
}

// view is a memoryview. Only its first dimension can be sliced, so each row is contiguous.
//
// CPython forbids resizing an object while a view of it is alive, which it knows by counting references.
// Here the resizing succeeds, and it is the view that raises BufferError if it is used afterwards.
type view struct {
	owner     o.Value
	ownerSize int
	format    string
	shape     []int
	// start is the offset of the first row in the owner, and stride the distance to the next.
	start, stride          int
	isReadOnly, isReleased bool
}

func (*view) Type() *o.Type { return ViewClass.AsType() }

func newView(t *o.Thread, source o.Value) *view {
	if o.ClassOf(source).IsHeap() && !o.IsNone(o.ClassOf(source).Lookup("__buffer__")) {
		const fullReadOnly = 284 // inspect.BufferFlags.FULL_RO
		if source = t.CallSpecial(source, "__buffer__", o.Int(fullReadOnly)); o.ClassOf(source) != ViewClass {
			panic(o.TypeError.Errorf("__buffer__ returned non-memoryview object"))
		}
	}
	return viewOf(source)
}

// viewOf shows the whole of a native value.
func viewOf(source o.Value) *view {
	v := &view{owner: source, format: "B"}
	switch native := o.Unwrap(source).(type) {
	case *view:
		return native.clone()
	case o.Bytes:
		v.ownerSize, v.isReadOnly = len(native), true
	case o.Buffer:
		data, isWritable := native.Memory()
		v.ownerSize, v.isReadOnly = len(data), !isWritable
		if typed, ok := native.(Typed); ok {
			v.format = strings.ReplaceAll(string(rune(typed.ItemFormat())), "u", "w")
		}
	default:
		panic(o.TypeError.Errorf("memoryview: a bytes-like object is required, not '%s'", o.TypeName(source)))
	}
	v.stride = v.item().Size()
	v.shape = []int{v.ownerSize / v.stride}
	return v
}

func (v *view) clone() *view {
	clone := *v.live()
	clone.shape = slices.Clone(v.shape)
	return &clone
}

func (v *view) live() *view {
	if v.isReleased {
		panic(o.ValueError.Errorf("operation forbidden on released memoryview object"))
	}
	return v
}

// ownerBytes is all that the owner holds. Get it after anything that may run Python.
func (v *view) ownerBytes() []byte {
	if constant, ok := o.As[o.Bytes](v.live().owner); ok {
		return o.BytesOf(string(constant), 0)
	}
	data, _ := o.Unwrap(v.owner).(o.Buffer).Memory()
	if len(data) != v.ownerSize {
		panic(o.BufferError.Errorf("the %s was resized while this memoryview of it existed", o.TypeName(v.owner)))
	}
	return data
}

func (v *view) item() Format { return Format(v.format[len(v.format)-1]) }

// sizeFrom counts the bytes in a block of the dimensions from the given one on.
func (v *view) sizeFrom(dimension int) int {
	size := v.item().Size()
	for _, count := range v.shape[min(dimension, len(v.shape)):] {
		size *= count
	}
	return size
}

func (v *view) strideOf(dimension int) int {
	if dimension == 0 {
		return v.stride
	}
	return v.sizeFrom(dimension + 1)
}

func (v *view) isContiguous() bool {
	return len(v.shape) == 0 || v.shape[0] == 1 || v.stride == v.sizeFrom(1)
}

func (v *view) isColumnMajor() bool {
	return v.isContiguous() && (len(v.shape) == 0 || slices.Max(v.shape)*v.item().Size() == v.sizeFrom(0))
}

// Memory implements Buffer. A view with gaps gives a copy.
func (v *view) Memory() (data []byte, isWritable bool) {
	whole, size, rowSize := v.ownerBytes(), v.sizeFrom(0), v.sizeFrom(1)
	switch {
	case size == 0:
		return nil, !v.isReadOnly
	case v.isContiguous():
		return whole[v.start : v.start+size], !v.isReadOnly
	}
	data = make([]byte, 0, size)
	for row := range v.shape[0] {
		data = append(data, whole[v.start+row*v.stride:][:rowSize]...)
	}
	return data, false
}

// list returns the items of the block at an offset, in lists nested from a dimension on.
func (v *view) list(t *o.Thread, dimension, offset int) o.Value {
	if t.Tick(); dimension == len(v.shape) {
		return v.item().Load(t, v.ownerBytes()[offset:])
	}
	t.Reserve(v.shape[dimension], o.ValueSize)
	items := make([]o.Value, v.shape[dimension])
	for i := range items {
		items[i] = v.list(t, dimension+1, offset+i*v.strideOf(dimension))
	}
	return o.NewList(items)
}

// columns returns the bytes in Fortran's order, where the first index changes fastest.
func (v *view) columns(t *o.Thread) []byte {
	whole, size := v.ownerBytes(), v.item().Size()
	data := make([]byte, 0, v.sizeFrom(0))
	for len(data) < cap(data) {
		t.Tick()
		offset, rest := v.start, len(data)/size
		for dimension, count := range v.shape {
			offset, rest = offset+rest%count*v.strideOf(dimension), rest/count
		}
		data = append(data, whole[offset:offset+size]...)
	}
	return data
}

func (v *view) equals(t *o.Thread, other *view) bool {
	if !slices.Equal(v.shape, other.shape) {
		return false
	}
	left, _ := v.Memory()
	right, _ := other.Memory()
	if v.item() == other.item() && !strings.ContainsRune("fd?", rune(v.item())) {
		return slices.Equal(left, right)
	}
	for ; len(left) > 0; left, right = left[v.item().Size():], right[other.item().Size():] {
		if t.Tick(); !t.Test(o.Eq, v.item().Load(t, left), other.item().Load(t, right)) {
			return false
		}
	}
	return true
}

const mostDimensions = 64

func (v *view) cast(t *o.Thread, format string, shape o.Value) *view {
	cast, size := v.clone(), v.sizeFrom(0)
	switch code := strings.TrimPrefix(format, "@"); {
	case !v.isContiguous():
		panic(o.TypeError.Errorf("memoryview: casts are restricted to C-contiguous views"))
	case size == 0 && (shape != nil || len(v.shape) != 1):
		panic(o.TypeError.Errorf("memoryview: cannot cast view with zeros in shape or strides"))
	case len(code) != 1 || Format(code[0]).Size() == 0 || Format(code[0]).IsText():
		panic(o.ValueError.Errorf("memoryview: destination format must be a native single character format prefixed with an optional '@'"))
	case !v.item().isByte() && !Format(code[0]).isByte():
		panic(o.TypeError.Errorf("memoryview: cannot cast between two non-byte formats"))
	case size%Format(code[0]).Size() != 0:
		panic(o.TypeError.Errorf("memoryview: length is not a multiple of itemsize"))
	}
	cast.format = format
	cast.shape = []int{size / cast.item().Size()}
	if shape != nil {
		if cast.shape = shapeOf(t, shape, cast.shape[0]); len(v.shape) != 1 && len(cast.shape) != 1 {
			panic(o.TypeError.Errorf("memoryview: cast must be 1D -> ND or ND -> 1D"))
		}
	}
	cast.stride = cast.sizeFrom(1)
	return cast
}

func (f Format) isByte() bool { return f == 'B' || f == 'b' || f == 'c' }

// shapeOf reads dimensions, which must multiply to the count of items.
func shapeOf(t *o.Thread, v o.Value, count int) []int {
	if !o.IsInstance(v, o.ListClass) && !o.IsInstance(v, o.TupleClass) {
		panic(o.TypeError.Errorf("shape must be a list or a tuple"))
	}
	shape, product := []int{}, 1
	for _, dimension := range t.Collect(v) {
		switch {
		case len(shape) == mostDimensions:
			panic(o.ValueError.Errorf("memoryview: number of dimensions must not exceed %d", mostDimensions))
		case o.AsInt(dimension) == nil:
			panic(o.TypeError.Errorf("memoryview.cast(): elements of shape must be integers"))
		case t.Index(dimension) <= 0:
			panic(o.ValueError.Errorf("memoryview.cast(): elements of shape must be integers > 0"))
		}
		shape = append(shape, t.Index(dimension))
		product = min(product*min(t.Index(dimension), count+1), count+1)
	}
	if product != count {
		panic(o.TypeError.Errorf("memoryview: product(shape) * itemsize != buffer size"))
	}
	return shape
}
