// Package containers gives list, tuple, dict, set, frozenset, slice and range their methods.
package containers

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// ReversedClass is reversed.
var ReversedClass = o.NewIteratorClass("reversed")

func init() {
	o.TupleClass.Define(defineTuple)
	ReversedClass.Define(func(c *o.Class) {
		o.Constructor(c, "reversed(sequence, /)", reversed)
		o.Method(c, "__length_hint__()", func(t *o.Thread, i *backwardIterator, _ []o.Value) o.Value {
			if i.remaining == 0 || t.Len(i.sequence) < i.remaining {
				return o.Int(0)
			}
			return o.Int(i.remaining)
		})
	})
}

// sequence is a list or a tuple.
type sequence interface {
	o.Iterable
	*o.List | *o.Tuple
}

// itemsOf returns a pointer, since Python code may replace a list's slice.
func itemsOf(v o.Value) *[]o.Value {
	if list, ok := v.(*o.List); ok {
		return &list.Items
	}
	return &v.(*o.Tuple).Items
}

func defineIter(c *o.Class) {
	o.Method(c, "__iter__()", func(_ *o.Thread, self o.Iterable, _ []o.Value) o.Value { return self.Iter() })
}

// ReprItems joins the reprs of an iterable's items with commas.
func ReprItems(t *o.Thread, opening string, iterable o.Value, closing string) string {
	text := t.NewBuilder()
	text.Add(opening)
	separator := ""
	for item := range t.Each(iterable) {
		text.Add(separator)
		text.Add(t.Repr(item))
		separator = ", "
	}
	text.Add(closing)
	return text.String()
}

// Count counts the items of an iterable that equal wanted.
func Count(t *o.Thread, iterable, wanted o.Value) (count int) {
	for item := range t.Each(iterable) {
		if t.Equal(item, wanted) {
			count++
		}
	}
	return count
}

// Offset reads a subscript or a repeat count. tooLarge is the class of error for a huge one.
func Offset(t *o.Thread, v o.Value, tooLarge *o.Class) int {
	offset, ok := t.IndexValue(v).(o.Int)
	if !ok {
		panic(tooLarge.Errorf("cannot fit '%s' into an index-sized integer", o.TypeName(v)))
	}
	return int(offset)
}

// RepeatCount reads the other operand of a sequence's *. It is never negative.
func RepeatCount(t *o.Thread, v o.Value) int {
	if !o.HasIndex(v) {
		panic(o.TypeError.Errorf("can't multiply sequence by non-int of type '%s'", o.TypeName(v)))
	}
	return max(0, Offset(t, v, o.OverflowError))
}

// SearchBound reads the start or stop of an index method. length is called after any __index__.
func SearchBound(t *o.Thread, v o.Value, length func() int) int {
	if !o.HasIndex(v) {
		panic(o.TypeError.Errorf("slice indices must be integers or have an __index__ method"))
	}
	bound := t.ClampedIndex(v)
	if bound < 0 {
		return max(0, bound+length())
	}
	return bound
}

// position resolves a subscript that is no slice. complaint is the message for one out of range.
func position(t *o.Thread, self, key o.Value, complaint string) int {
	if !o.HasIndex(key) {
		e := o.TypeError.Errorf("%s indices must be integers or slices, not %s", o.TypeName(self), o.TypeName(key))
		e.Subject = self
		panic(e)
	}
	index := Offset(t, key, o.IndexError)
	length := len(*itemsOf(self))
	if index < 0 {
		index += length
	}
	if index < 0 || index >= length {
		panic(o.IndexError.Errorf("%s", complaint))
	}
	return index
}

const longestCopy = 1 << 10

func repeat(t *o.Thread, items []o.Value, count int) []o.Value {
	if len(items) == 0 {
		return nil
	}
	t.Reserve(count, len(items)*o.ValueSize)
	// One long copy can't be preempted, so a collection would spin and signal until it was done.
	repeated := o.MakeValues(count * len(items))
	for done := copy(repeated, items); done < len(repeated); {
		done += copy(repeated[done:], repeated[:min(done, max(len(items), longestCopy/len(items)*len(items)))])
	}
	return repeated
}

// defineSequence defines what list and tuple share. build takes a slice over.
func defineSequence[T sequence](c *o.Class, build func([]o.Value) T, notFound func(*o.Thread, o.Value) string) {
	defineIter(c)
	outOfRange := c.Name + " index out of range"
	o.Method(c, "__len__()", func(_ *o.Thread, self T, _ []o.Value) o.Value { return o.Int(len(*itemsOf(self))) })
	o.Method(c, "__contains__(key, /)", func(t *o.Thread, self T, a []o.Value) o.Value { return o.Bool(t.Contains(self, a[0])) })
	o.Method(c, "__getitem__(key, /)", func(t *o.Thread, whole o.Value, a []o.Value) o.Value {
		self := o.Unwrap(whole)
		items := itemsOf(self)
		slice, ok := a[0].(*o.Slice)
		if !ok {
			index := position(t, self, a[0], outOfRange)
			return (*items)[index]
		}
		bounds := slice.Unpack(t)
		bounds = bounds.Adjust(len(*items))
		if _, isTuple := whole.(*o.Tuple); isTuple && bounds.Step == 1 && bounds.Count == len(*items) {
			return whole
		}
		return build(o.Select(*items, bounds))
	})
	o.Method(c, "__add__(value, /)", func(t *o.Thread, self T, a []o.Value) o.Value {
		other, ok := o.As[T](a[0])
		if !ok {
			panic(o.TypeError.Errorf(`can only concatenate %s (not "%s") to %[1]s`, c.Name, o.TypeName(a[0])))
		}
		if c == o.TupleClass && len(*itemsOf(other)) == 0 {
			return self
		}
		if c == o.TupleClass && len(*itemsOf(self)) == 0 {
			return other
		}
		t.Reserve(len(*itemsOf(self))+len(*itemsOf(other)), o.ValueSize)
		return build(append(o.CloneWithRoom(*itemsOf(self), len(*itemsOf(other))), *itemsOf(other)...))
	})
	for _, name := range []string{"__mul__", "__rmul__"} {
		o.Method(c, name+"(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			count := RepeatCount(t, a[0])
			if _, isTuple := self.(*o.Tuple); isTuple && count == 1 {
				return self
			}
			return build(repeat(t, *itemsOf(o.Unwrap(self)), count))
		})
	}
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, self T, v o.Value) o.Value {
		other, ok := o.As[T](v)
		if !ok {
			return o.NotImplemented
		}
		if c == o.ListClass && op <= o.Ne && len(*itemsOf(self)) != len(*itemsOf(other)) {
			return o.Bool(op == o.Ne)
		}
		return t.CompareItems(op, itemsOf(self), itemsOf(other))
	})
	o.Method(c, "count(value, /)", func(t *o.Thread, self T, a []o.Value) o.Value {
		items, count := itemsOf(self), int64(0)
		for at := t.Find(items, a[0], 0, math.MaxInt); at >= 0; at = t.Find(items, a[0], at+1, math.MaxInt) {
			count++
		}
		return t.Int(count)
	})
	o.Method(c, "index(value, start=0, stop=9223372036854775807, /)", func(t *o.Thread, self T, a []o.Value) o.Value {
		length := func() int { return len(*itemsOf(self)) }
		index := t.Find(itemsOf(self), a[0], SearchBound(t, a[1], length), SearchBound(t, a[2], length))
		if index < 0 {
			panic(o.ValueError.Errorf("%s", notFound(t, a[0])))
		}
		return t.Int(int64(index))
	})
}

// ConstructorArgument reads the one optional argument of tuple, frozenset and the like, or returns nil.
// Keywords are left to a subclass that has its own __init__.
func ConstructorArgument(owner, class *o.Class, args []o.Value, names []string) o.Value {
	if len(names) > 0 && class.Inherits("__init__", owner) {
		panic(o.TypeError.Errorf("%s() takes no keyword arguments", owner.Name))
	}
	return optionalArgument(owner.Name, args[:len(args)-len(names)])
}

func optionalArgument(function string, positional []o.Value) o.Value {
	switch len(positional) {
	case 0:
		return nil
	case 1:
		return positional[0]
	}
	panic(o.TypeError.Errorf("%s expected at most 1 argument, got %d", function, len(positional)))
}

func defineTuple(c *o.Class) {
	o.VariadicConstructor(c, func(t *o.Thread, class *o.Class, args []o.Value, names []string) o.Value {
		switch source := ConstructorArgument(c, class, args, names).(type) {
		case nil:
			return o.EmptyTuple
		case *o.Tuple:
			return source
		default:
			return o.TupleOf(t.Collect(source))
		}
	})
	c.SetShortcut(o.OfOne(func(t *o.Thread, source o.Value) o.Value {
		list, ok := source.(*o.List)
		if !ok {
			return nil
		}
		return o.NewTuple(list.Items...)
	}))
	defineSequence(c, o.TupleOf, func(*o.Thread, o.Value) string { return "tuple.index(x): x not in tuple" })
	o.Method(c, "__hash__()", func(t *o.Thread, self *o.Tuple, _ []o.Value) o.Value { return o.Int(t.Hash(self)) })
	o.Method(c, "__getnewargs__()", func(_ *o.Thread, self *o.Tuple, _ []o.Value) o.Value { return o.NewTuple(self) })
	o.Method(c, "__repr__()", func(t *o.Thread, self *o.Tuple, _ []o.Value) o.Value {
		closing := ")"
		if len(self.Items) == 1 {
			closing = ",)"
		}
		return t.ReprOnce(self, "(...)", func() string { return ReprItems(t, "(", self, closing) })
	})
}

// backwardIterator walks any sequence from its end, by subscript.
type backwardIterator struct {
	sequence  o.Value
	remaining int
}

func (*backwardIterator) Type() *o.Type    { return ReversedClass.AsType() }
func (i *backwardIterator) Remaining() int { return i.remaining }

func (i *backwardIterator) Next(t *o.Thread) (item o.Value) {
	if i.remaining == 0 {
		return nil
	}
	i.remaining--
	if raised := t.Try(func() { item = t.GetItem(i.sequence, t.Int(int64(i.remaining))) }); raised != nil {
		if i.remaining = 0; !raised.Is(o.IndexError) && !raised.Is(o.StopIteration) {
			panic(raised.Again())
		}
	}
	return item
}

func reversed(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
	class := o.ClassOf(a[0])
	method := class.Lookup("__reversed__")
	if method == o.None || method == nil && class.Lookup("__getitem__") == nil {
		panic(o.TypeError.Errorf("'%s' object is not reversible", o.TypeName(a[0])))
	}
	if method != nil {
		return t.InvokeMember(method, a[0], nil, nil)
	}
	return &backwardIterator{a[0], t.Len(a[0])}
}
