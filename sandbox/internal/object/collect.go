package object

// Collect returns the items of an iterable in a new slice, within the memory limit.
func (t *Thread) Collect(iterable Value) []Value {
	switch iterable := iterable.(type) {
	case *List:
		return CloneWithRoom(iterable.Items, 0)
	case *Tuple:
		return CloneWithRoom(iterable.Items, 0)
	}
	iterator := t.Iter(iterable)
	if g, ok := iterator.(*Generator); ok {
		yielded := NewList(make([]Value, 0, 8))
		yielded.AppendYielded(t, g)
		return yielded.Items
	}
	if whole, ok := iterator.(Drainer); ok {
		if items := whole.Drain(t); items != nil {
			return items
		}
	}
	var collected List
	if sized, ok := iterator.(Sized); ok {
		t.Reserve(sized.Remaining(), ValueSize)
		collected.Items = make([]Value, 0, sized.Remaining())
	}
	for item := iterator.Next(t); item != nil; item = iterator.Next(t) {
		t.Tick()
		collected.Append(t, item)
	}
	return collected.Items
}

// NewListFor returns an empty list with room for the items of an iterator that is known to be short.
func NewListFor(iterator Value) *List {
	const mostForeseen = 1 << 12
	count := 0
	switch i := iterator.(type) {
	case *itemsIterator:
		count = i.Remaining()
	case *RangeIterator:
		count = i.Remaining()
	}
	if count == 0 {
		return &List{}
	}
	return NewList(make([]Value, 0, min(count, mostForeseen)))
}

// Items is Collect without the copy of a list or a tuple: read the result before running any Python.
func (t *Thread) Items(iterable Value) []Value {
	switch iterable := iterable.(type) {
	case *List:
		return iterable.Items
	case *Tuple:
		return iterable.Items
	}
	return t.Collect(iterable)
}

// Unpack is "a, b = iterable" for count targets. Read the result before running any Python.
func (t *Thread) Unpack(iterable Value, count int) []Value {
	var items []Value
	switch iterable.(type) {
	case *List, *Tuple:
		items = t.Items(iterable)
	default:
		RequireUnpackable(iterable)
		for item := range t.Each(iterable) {
			if items = append(items, item); len(items) > count {
				break
			}
		}
	}
	if len(items) < count {
		panic(ValueError.Errorf("not enough values to unpack (expected %d, got %d)", count, len(items)))
	}
	if len(items) > count {
		panic(ValueError.Errorf("too many values to unpack (expected %d)", count))
	}
	return items
}

// RequireUnpackable raises the error of an assignment to several targets, if v is not iterable.
func RequireUnpackable(v Value) {
	if !IsIterable(v) {
		e := TypeError.Errorf("cannot unpack non-iterable %s object", TypeName(v))
		e.Subject = v
		panic(e)
	}
}
