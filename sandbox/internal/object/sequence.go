package object

// The classes of sequences, and of what indexes them.
var (
	ListClass  = NewClass("list").Sequence()
	TupleClass = NewClass("tuple").Sequence()
	SliceClass = NewClass("slice").Final()
)

// List is a list. Python code may change Items during any call that runs it: index, don't range.
type List struct{ Items []Value }

// Tuple is a tuple.
type Tuple struct{ Items []Value }

// Slice is a slice. A part that is left out is None.
type Slice struct{ Start, Stop, Step Value }

func (*List) Type() *Type  { return ListClass.AsType() }
func (*Tuple) Type() *Type { return TupleClass.AsType() }
func (*Slice) Type() *Type { return SliceClass.AsType() }

// EmptyTuple is ().
var EmptyTuple = &Tuple{}

// NewList takes items over.
func NewList(items []Value) *List { return &List{Items: items} }

// Append adds an item, within the memory limit.
func (l *List) Append(t *Thread, item Value) {
	if len(l.Items) == cap(l.Items) {
		l.grow(t)
	}
	l.Items = append(l.Items, item)
}

// grow gives more room than Go's own growth by a quarter, which copies each item five times. Only a list that
// is a good part of the limit needs to bear that.
func (l *List) grow(t *Thread) {
	length := len(l.Items)
	switch size := int64(length) * ValueSize; {
	case size <= t.memoryLimit/32:
		l.Items = CloneWithRoom(l.Items, max(4, length))
	case size <= t.memoryLimit/4:
		t.ReserveGrowth(length+length/2, ValueSize)
		l.Items = append(MakeValues(length + length/2 + 1)[:0], l.Items...)
	default:
		t.ReserveGrowth(length+length/4, ValueSize)
	}
}

// TupleOf takes items over.
func TupleOf(items []Value) *Tuple {
	if len(items) == 0 {
		return EmptyTuple
	}
	return &Tuple{Items: items}
}

// NewTuple copies items.
func NewTuple(items ...Value) *Tuple {
	tuple := MakeTuple(len(items))
	copy(tuple.Items, items)
	return tuple
}

// MakeTuple returns a tuple for the caller to fill. A short one takes a single allocation.
func MakeTuple(length int) *Tuple {
	switch length {
	case 0:
		return EmptyTuple
	case 1, 2:
		block := new(struct {
			Tuple
			items [2]Value
		})
		block.Items = block.items[:length:length]
		return &block.Tuple
	case 3, 4:
		block := new(struct {
			Tuple
			items [4]Value
		})
		block.Items = block.items[:length:length]
		return &block.Tuple
	}
	return &Tuple{Items: make([]Value, length)}
}

// ValuesOf copies a slice of some native type to a slice of Values.
func ValuesOf[T Value](natives []T) []Value {
	values := make([]Value, len(natives))
	for i, native := range natives {
		values[i] = native
	}
	return values
}

// Bounds are a slice's indices in a sequence: Count items, the first at Start.
type Bounds struct{ Start, Stop, Step, Count int }

// Unpack reads the slice's parts, which may run Python. Only then take the length for Adjust.
func (s *Slice) Unpack(t *Thread) Bounds {
	b := Bounds{Step: t.sliceIndex(s.Step, 1), Stop: maxIndex}
	if b.Step == 0 {
		panic(ValueError.Errorf("slice step cannot be zero"))
	}
	if b.Step < 0 {
		b.Start, b.Stop = maxIndex, -maxIndex
	}
	b.Start, b.Stop = t.sliceIndex(s.Start, b.Start), t.sliceIndex(s.Stop, b.Stop)
	return b
}

// Adjust fits unpacked bounds to a sequence's length.
func (b Bounds) Adjust(length int) Bounds {
	lowest, highest := 0, length
	if b.Step < 0 {
		lowest, highest = -1, length-1
	}
	fit := func(index int) int {
		if index < 0 {
			index += length
		}
		return min(max(index, lowest), highest)
	}
	b.Start, b.Stop, b.Count = fit(b.Start), fit(b.Stop), 0
	switch {
	case b.Step == 1:
		b.Count = max(0, b.Stop-b.Start)
	case b.Step > 0 && b.Start < b.Stop:
		b.Count = (b.Stop-b.Start-1)/b.Step + 1
	case b.Step < 0 && b.Stop < b.Start:
		b.Count = (b.Start-b.Stop-1)/-b.Step + 1
	}
	return b
}

// CloneWithRoom copies items, and leaves room for more.
func CloneWithRoom[T any](items []T, room int) []T {
	// The compiler joins these two, which halves the collector's work on a large copy.
	copied := make([]T, len(items)+room)
	copy(copied, items)
	return copied[:len(items)]
}

// Select copies the items within adjusted bounds.
func Select[T any](items []T, b Bounds) []T {
	if b.Step == 1 {
		return CloneWithRoom(items[b.Start:b.Start+b.Count], 0)
	}
	selected := make([]T, b.Count)
	for i := range selected {
		selected[i] = items[b.Start+i*b.Step]
	}
	return selected
}

// maxIndex is where slice indices are clamped: beyond any length, yet safe to add one to.
const maxIndex = 1 << 62

func (t *Thread) sliceIndex(v Value, fallback int) int {
	if small, ok := v.(Int); ok {
		return int(min(max(small, -maxIndex), maxIndex))
	}
	if IsNone(v) {
		return fallback
	}
	if !HasIndex(v) {
		panic(TypeError.Errorf("slice indices must be integers or None or have an __index__ method"))
	}
	return t.ClampedIndex(v)
}

// ClampedIndex is Index for bounds, where a huge integer just means past the end.
func (t *Thread) ClampedIndex(v Value) int {
	index := t.IndexValue(v)
	if huge, ok := index.(*BigInt); ok {
		return huge.Big().Sign() * maxIndex
	}
	return int(min(max(index.(Int), -maxIndex), maxIndex))
}
