package object

import (
	"iter"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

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

var (
	listIteratorClass     = NewIteratorClass("list_iterator")
	tupleIteratorClass    = NewIteratorClass("tuple_iterator")
	asciiIteratorClass    = NewIteratorClass("str_ascii_iterator")
	strIteratorClass      = NewIteratorClass("str_iterator")
	rangeIteratorClass    = NewIteratorClass("range_iterator").Final()
	sequenceIteratorClass = NewIteratorClass("iterator")
)

// itemsIterator walks a list or a tuple, and sees a list's changes.
type itemsIterator struct {
	class    *Class
	items    *[]Value
	position int
}

func (i *itemsIterator) Type() *Type    { return i.class.AsType() }
func (i *itemsIterator) Remaining() int { return max(0, len(*i.items)-i.position) }

func (i *itemsIterator) Next(*Thread) Value {
	if items := *i.items; i.position < len(items) {
		i.position++
		return items[i.position-1]
	}
	i.items = &EmptyTuple.Items
	return nil
}

// RangeIterator walks a range whose numbers are small.
type RangeIterator struct{ next, step, remaining int64 }

// NewRangeIterator returns an iterator of count numbers.
func NewRangeIterator(start, step, count int64) *RangeIterator {
	return &RangeIterator{start, step, count}
}

func (*RangeIterator) Type() *Type { return rangeIteratorClass.AsType() }

// Remaining counts the numbers to come.
func (i *RangeIterator) Remaining() int { return int(i.remaining) }

// Next returns the next number, or nil.
func (i *RangeIterator) Next(t *Thread) Value {
	if i.remaining == 0 {
		return nil
	}
	i.remaining--
	i.next += i.step
	return t.Int(i.next - i.step)
}

type strIterator struct {
	whole *Str
	rest  string
}

func (i *strIterator) Type() *Type {
	if i.whole.IsASCII() {
		return asciiIteratorClass.AsType()
	}
	return strIteratorClass.AsType()
}

func (i *strIterator) Remaining() int { return CountCharacters(i.rest) }

func (i *strIterator) Next(*Thread) Value {
	if i.rest == "" {
		return nil
	}
	if first := i.rest[0]; first < utf8.RuneSelf {
		i.rest = i.rest[1:]
		return &latinStrs[first]
	}
	r, size := wtf8.Decode(i.rest)
	i.rest = i.rest[size:]
	return RuneStr(r)
}

// Iterable is a native value that gives an iterator without a lookup of __iter__.
type Iterable interface {
	Value
	Iter() Iterator
}

func (l *List) Iter() Iterator   { return &itemsIterator{class: listIteratorClass, items: &l.Items} }
func (tu *Tuple) Iter() Iterator { return &itemsIterator{class: tupleIteratorClass, items: &tu.Items} }
func (s *Str) Iter() Iterator    { return &strIterator{whole: s, rest: s.text} }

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
