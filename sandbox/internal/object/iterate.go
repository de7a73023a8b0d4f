package object

import "iter"

// Iterator is a native iterator. Its class comes from NewIteratorClass.
type Iterator interface {
	Value
	// Next returns the next item, or nil at the end. One that draws on other iterators must count
	// its depth with Enter and Leave, as FuncIterator does.
	Next(t *Thread) Value
}

// Sized is a native iterable that knows how many items remain, so that collecting it allocates once.
type Sized interface{ Remaining() int }

// Drainer is an Iterator that can give all its items at once.
type Drainer interface {
	// Drain returns the remaining items in a new slice, or does nothing and returns nil.
	Drain(t *Thread) []Value
}

// PairIterator is an Iterator that spares a loop over two names the tuple of each item.
type PairIterator interface {
	// NextPair returns the two halves of the next item. For an item of another size, only second is nil;
	// at the end, both are.
	NextPair(t *Thread) (first, second Value)
}

// JoinHalves turns the result of NextPair into that of Next.
func JoinHalves(first, second Value) Value {
	if second == nil {
		return first
	}
	pair := MakeTuple(2)
	pair.Items[0], pair.Items[1] = first, second
	return pair
}

// ReturnSelf is a method such as an iterator's __iter__.
func ReturnSelf(_ *Thread, self Value, _ []Value) Value { return self }

// NewIteratorClass declares a native class whose instances are Iterators.
func NewIteratorClass(name string) *Class {
	c := NewClass(name)
	c.Define(defineIterator)
	return c
}

// defineIterator is set by init, since class variables can't depend on code that uses classes.
func defineIterator(c *Class) { iteratorDefiner(c) }

var iteratorDefiner func(*Class)

func init() {
	iteratorDefiner = func(c *Class) {
		Method(c, "__iter__()", ReturnSelf)
		Method(c, "__next__()", func(t *Thread, self Iterator, _ []Value) Value {
			item := self.Next(t)
			if item == nil {
				panic(StopIteration.New())
			}
			return item
		})
		Method(c, "__length_hint__()", func(_ *Thread, self Iterator, _ []Value) Value {
			if sized, ok := self.(Sized); ok {
				return Int(sized.Remaining())
			}
			return NotImplemented
		})
	}
}

// FuncIterator is an iterator made from a function.
type FuncIterator struct {
	class *Class
	next  func() Value
}

// NewIterator returns an iterator of class. next returns nil at the end, and may be called again after that.
func NewIterator(class *Class, next func() Value) *FuncIterator { return &FuncIterator{class, next} }

func (i *FuncIterator) Type() *Type { return i.class.AsType() }

// Next calls the function.
func (i *FuncIterator) Next(t *Thread) Value {
	t.Enter("")
	item := i.next()
	t.Leave()
	return item
}

// Iterable is a native value that gives an iterator without a lookup of __iter__.
type Iterable interface {
	Value
	Iter() Iterator
}

// methodIterator draws on an object's __next__.
type methodIterator struct{ iterator Value }

func (i methodIterator) Type() *Type { return i.iterator.Type() }

func (i methodIterator) Next(t *Thread) (item Value) {
	t.Catch(StopIteration, func() {
		if item = t.CallSpecial(i.iterator, "__next__"); item == nil {
			panic(TypeError.Errorf("'%s' object is not an iterator", TypeName(i.iterator)))
		}
	})
	return item
}

// AsIterator adapts an iterator object for Go. Don't hand the result to Python: hand it the object.
func AsIterator(iterator Value) Iterator {
	if native, ok := iterator.(Iterator); ok {
		return native
	}
	return methodIterator{iterator}
}

// IsIterable reports whether v's class offers iteration.
func IsIterable(v Value) bool {
	class := ClassOf(v)
	return class.Lookup("__iter__") != nil || class.Lookup("__getitem__") != nil && !class.isNotIterable
}

// Advance is a round of a for loop: it ticks, and returns the Iterator's next item, or nil.
func (t *Thread) Advance(iterator Value) Value {
	t.Tick()
	switch i := iterator.(type) {
	case *itemsIterator:
		return i.Next(t)
	case *RangeIterator:
		return i.Next(t)
	}
	return iterator.(Iterator).Next(t)
}

// Iter is AsIterator(IterValue(v)).
func (t *Thread) Iter(v Value) Iterator {
	switch v := v.(type) {
	case *List:
		return v.Iter()
	case *Generator:
		return v
	case Iterable:
		return v.Iter()
	case Iterator:
		return v
	}
	return AsIterator(t.IterValue(v))
}

// IterValue is iter(v).
func (t *Thread) IterValue(v Value) Value {
	class := ClassOf(v)
	method := class.Lookup("__iter__")
	if method == nil && IsIterable(v) {
		return t.indexIterator(v)
	}
	if IsNone(method) {
		e := TypeError.Errorf("'%s' object is not iterable", TypeName(v))
		e.Subject = v
		panic(e)
	}
	iterator := t.InvokeMember(method, v, nil, nil)
	if ClassOf(iterator).Lookup("__next__") == nil {
		panic(TypeError.Errorf("iter() returned non-iterator of type '%s'", TypeName(iterator)))
	}
	return iterator
}

func (t *Thread) indexIterator(sequence Value) Value {
	index := 0
	return NewIterator(sequenceIteratorClass, func() (item Value) {
		if sequence == nil {
			return nil
		}
		raised := t.Try(func() { item = t.GetItem(sequence, Int(index)) })
		switch {
		case raised == nil:
			index++
		case raised.Is(IndexError) || raised.Is(StopIteration):
			sequence = nil
		default:
			panic(raised.Again())
		}
		return item
	})
}

// Each yields the items of an iterable, and ticks.
func (t *Thread) Each(iterable Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		iterator := t.Iter(iterable)
		for item := iterator.Next(t); item != nil && yield(item); item = iterator.Next(t) {
			t.Tick()
		}
	}
}
