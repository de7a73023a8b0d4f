package collections

import (
	"math"
	"strconv"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

var (
	dequeIteratorClass        = o.NewIteratorClass("collections._deque_iterator").Final()
	dequeReverseIteratorClass = o.NewIteratorClass("collections._deque_reverse_iterator").Final()
)

const unbounded = math.MaxInt

// deque is a ring, whose size is a power of two.
type deque struct {
	ring                 []o.Value
	head, length, maxLen int
	// version changes whenever items come, go or move.
	version   int
	isBounded bool
}

func (*deque) Type() *o.Type { return DequeClass.AsType() }

func (d *deque) ItemCount() int { return d.length }

func dequeOf(self o.Value) *deque { return o.Unwrap(self).(*deque) }

func (d *deque) at(index int) *o.Value { return &d.ring[(d.head+index)&(len(d.ring)-1)] }

func (d *deque) resize(size int) {
	ring := make([]o.Value, size)
	for i := range d.length {
		ring[i] = *d.at(i)
	}
	d.ring, d.head = ring, 0
}

// push adds an item at one end. A full deque loses one at the other.
func (d *deque) push(t *o.Thread, item o.Value, isLeft bool) {
	if d.length == len(d.ring) {
		t.Reserve(2*d.length, o.ValueSize)
		d.resize(max(8, 2*d.length))
	}
	d.version++
	if d.length++; isLeft {
		d.head--
		*d.at(0) = item
	} else {
		*d.at(d.length - 1) = item
	}
	if d.length > d.maxLen {
		d.pop(!isLeft)
	}
}

func (d *deque) pop(isLeft bool) o.Value {
	if d.length == 0 {
		panic(o.IndexError.Errorf("pop from an empty deque"))
	}
	place := d.at(d.length - 1)
	if isLeft {
		place = d.at(0)
		d.head++
	}
	item := *place
	*place = nil
	d.version++
	if d.length--; len(d.ring) > 1024 && d.length < len(d.ring)/8 {
		d.resize(len(d.ring) / 2)
	}
	return item
}

func (d *deque) clear() { *d = deque{maxLen: d.maxLen, isBounded: d.isBounded, version: d.version + 1} }

func (d *deque) extend(t *o.Thread, iterable o.Value, isLeft bool) {
	if o.Unwrap(iterable) == o.Value(d) {
		iterable = o.NewList(t.Collect(iterable))
	}
	for item := range t.Each(iterable) {
		d.push(t, item, isLeft)
	}
}

// rotate moves items to the right, the short way round.
func (d *deque) rotate(steps int) {
	if d.length < 2 {
		return
	}
	d.version++
	steps = (steps%d.length + d.length) % d.length
	if steps <= d.length/2 {
		for range steps {
			d.head--
			*d.at(0), *d.at(d.length) = *d.at(d.length), *d.at(0)
		}
		return
	}
	for range d.length - steps {
		*d.at(0), *d.at(d.length) = *d.at(d.length), *d.at(0)
		d.head++
	}
}

func (d *deque) removeAt(index int) {
	d.rotate(-index)
	d.pop(true)
	d.rotate(index)
}

func (d *deque) insert(t *o.Thread, index int, item o.Value) {
	if d.length == d.maxLen {
		panic(o.IndexError.Errorf("deque already at its maximum size"))
	}
	if index < 0 {
		index = max(0, index+d.length)
	}
	index = min(index, d.length)
	d.push(t, item, false)
	if index == 0 {
		d.rotate(1)
		return
	}
	for i := d.length - 1; i > index; i-- {
		*d.at(i) = *d.at(i - 1)
	}
	*d.at(index) = item
}

func (d *deque) position(t *o.Thread, key o.Value) int {
	if !o.HasIndex(key) {
		panic(o.TypeError.Errorf("sequence index must be integer, not '%s'", o.TypeName(key)))
	}
	index := containers.Offset(t, key, o.IndexError)
	if index < 0 {
		index += d.length
	}
	if index < 0 || index >= d.length {
		panic(o.IndexError.Errorf("deque index out of range"))
	}
	return index
}

const mutated = "deque mutated during iteration"

// find returns the index of the first equal item, or -1. changed is the error's class if an __eq__ changes the deque.
func (d *deque) find(t *o.Thread, wanted o.Value, start, stop int, changed *o.Class) int {
	version := d.version
	for i := start; i < min(stop, d.length); i++ {
		isEqual := t.Equal(*d.at(i), wanted)
		if t.Tick(); d.version != version {
			panic(changed.Errorf(mutated))
		}
		if isEqual {
			return i
		}
	}
	return -1
}

func (d *deque) repeat(t *o.Thread, count int) {
	if count == 0 || d.length == 0 {
		d.clear()
		return
	}
	if count > math.MaxInt/d.length {
		t.Reserve(count, o.ValueSize)
	}
	// More rounds than fill a bounded deque change nothing.
	count = min(count-1, d.maxLen/d.length) + 1
	t.Reserve(min(count*d.length, d.maxLen), o.ValueSize)
	items := o.NewList(t.Collect(d))
	for range count - 1 {
		d.extend(t, items, false)
	}
}

type dequeIterator struct {
	deque              *deque
	remaining, version int
	isBackward         bool
}

func (d *deque) Iter() o.Iterator { return &dequeIterator{d, d.length, d.version, false} }

func (i *dequeIterator) Remaining() int { return i.remaining }

func (i *dequeIterator) Type() *o.Type {
	if i.isBackward {
		return dequeReverseIteratorClass.AsType()
	}
	return dequeIteratorClass.AsType()
}

func (i *dequeIterator) Next(*o.Thread) o.Value {
	if i.version != i.deque.version && (i.remaining > 0 || !i.isBackward) {
		i.remaining = 0
		panic(o.RuntimeError.Errorf(mutated))
	}
	if i.remaining == 0 {
		return nil
	}
	if i.remaining--; i.isBackward {
		return *i.deque.at(i.remaining)
	}
	return *i.deque.at(i.deque.length - 1 - i.remaining)
}

func (d *deque) maxLenValue() o.Value {
	if !d.isBounded {
		return o.None
	}
	return o.Int(d.maxLen)
}

func initDeque(t *o.Thread, d *deque, a []o.Value) o.Value {
	maxLen := unbounded
	if !o.IsNone(a[1]) {
		if o.AsInt(a[1]) == nil {
			panic(o.TypeError.Errorf("an integer is required"))
		}
		if maxLen = t.Index(a[1]); maxLen < 0 {
			panic(o.ValueError.Errorf("maxlen must be non-negative"))
		}
	}
	d.maxLen, d.isBounded = maxLen, !o.IsNone(a[1])
	if d.clear(); a[0] != nil {
		d.extend(t, a[0], false)
	}
	return o.None
}

func copyDeque(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	args := []o.Value{self}
	if d := dequeOf(self); d.isBounded {
		args = append(args, d.maxLenValue())
	}
	copied := t.Call(o.ClassOf(self), args...)
	if !o.IsInstance(copied, DequeClass) {
		panic(o.TypeError.Errorf("%s() must return a deque, not %s", o.TypeName(self), o.TypeName(copied)))
	}
	return copied
}

func defineDeque(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &deque{maxLen: unbounded} })
	o.Method(c, "__init__(iterable=?, maxlen=None)", initDeque)
	o.Getter(c, "maxlen", func(_ *o.Thread, d *deque) o.Value { return d.maxLenValue() })
	o.Method(c, "copy()", copyDeque)
	o.Method(c, "__copy__()", copyDeque)
	o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		args := o.EmptyTuple
		if d := dequeOf(self); d.isBounded {
			args = o.NewTuple(o.EmptyTuple, d.maxLenValue())
		}
		return o.NewTuple(o.ClassOf(self), args, t.CallMethod(self, "__getstate__"), t.IterValue(self))
	})
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return t.ReprOnce(self, "[...]", func() string {
			closing := "])"
			if d := dequeOf(self); d.isBounded {
				closing = "], maxlen=" + strconv.Itoa(d.maxLen) + ")"
			}
			return containers.ReprItems(t, o.ClassOf(self).Name+"([", o.NewList(t.Collect(self)), closing)
		})
	})
	defineDequeMethods(c)
	defineDequeSequence(c)
	defineDequeArithmetic(c)
}

func defineDequeMethods(c *o.Class) {
	change := func(signature string, run func(t *o.Thread, d *deque, a []o.Value)) {
		o.Method(c, signature, func(t *o.Thread, d *deque, a []o.Value) o.Value {
			run(t, d, a)
			return o.None
		})
	}
	for _, side := range []string{"", "left"} {
		isLeft := side != ""
		change("append"+side+"(item, /)", func(t *o.Thread, d *deque, a []o.Value) { d.push(t, a[0], isLeft) })
		change("extend"+side+"(iterable, /)", func(t *o.Thread, d *deque, a []o.Value) { d.extend(t, a[0], isLeft) })
		o.Method(c, "pop"+side+"()", func(_ *o.Thread, d *deque, _ []o.Value) o.Value { return d.pop(isLeft) })
	}
	change("clear()", func(_ *o.Thread, d *deque, _ []o.Value) { d.clear() })
	change("rotate(n=1, /)", func(t *o.Thread, d *deque, a []o.Value) { d.rotate(t.Index(a[0])) })
	change("insert(index, value, /)", func(t *o.Thread, d *deque, a []o.Value) { d.insert(t, t.Index(a[0]), a[1]) })
	change("__setitem__(key, value, /)", func(t *o.Thread, d *deque, a []o.Value) { *d.at(d.position(t, a[0])) = a[1] })
	change("__delitem__(key, /)", func(t *o.Thread, d *deque, a []o.Value) { d.removeAt(d.position(t, a[0])) })
	change("reverse()", func(_ *o.Thread, d *deque, _ []o.Value) {
		d.version++
		for low, high := 0, d.length-1; low < high; low, high = low+1, high-1 {
			*d.at(low), *d.at(high) = *d.at(high), *d.at(low)
		}
	})
	change("remove(value, /)", func(t *o.Thread, d *deque, a []o.Value) {
		d.removeAt(requireFound(t, d.find(t, a[0], 0, unbounded, o.IndexError), a[0]))
	})
}

func requireFound(t *o.Thread, index int, wanted o.Value) int {
	if index < 0 {
		panic(o.ValueError.Errorf("%s is not in deque", t.Repr(wanted)))
	}
	return index
}

func defineDequeSequence(c *o.Class) {
	o.Method(c, "__len__()", func(t *o.Thread, d *deque, _ []o.Value) o.Value { return t.Int(int64(d.length)) })
	o.Method(c, "__iter__()", func(_ *o.Thread, d *deque, _ []o.Value) o.Value { return d.Iter() })
	o.Method(c, "__reversed__()", func(_ *o.Thread, d *deque, _ []o.Value) o.Value { return &dequeIterator{d, d.length, d.version, true} })
	o.Method(c, "__getitem__(key, /)", func(t *o.Thread, d *deque, a []o.Value) o.Value { return *d.at(d.position(t, a[0])) })
	o.Method(c, "__contains__(key, /)", func(t *o.Thread, d *deque, a []o.Value) o.Value {
		return o.Bool(d.find(t, a[0], 0, unbounded, o.RuntimeError) >= 0)
	})
	o.Method(c, "count(value, /)", func(t *o.Thread, d *deque, a []o.Value) o.Value { return o.Int(containers.Count(t, d, a[0])) })
	o.Method(c, "index(value, start=0, stop=9223372036854775807, /)", func(t *o.Thread, d *deque, a []o.Value) o.Value {
		length := func() int { return d.length }
		start, stop := containers.SearchBound(t, a[1], length), containers.SearchBound(t, a[2], length)
		return o.Int(requireFound(t, d.find(t, a[0], start, stop, o.RuntimeError), a[0]))
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, d *deque, v o.Value) o.Value {
		other, ok := o.As[*deque](v)
		if !ok {
			return o.NotImplemented
		}
		if op <= o.Ne && (d == other || d.length != other.length) {
			return o.Bool((d == other) == (op == o.Eq))
		}
		left, right := t.Collect(d), t.Collect(other)
		return t.CompareItems(op, &left, &right)
	})
}

func defineDequeArithmetic(c *o.Class) {
	o.Method(c, "__iadd__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		dequeOf(self).extend(t, a[0], false)
		return self
	})
	o.Method(c, "__add__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !o.IsInstance(a[0], c) {
			panic(o.TypeError.Errorf(`can only concatenate deque (not "%s") to deque`, o.TypeName(a[0])))
		}
		sum := copyDeque(t, self, nil)
		dequeOf(sum).extend(t, a[0], false)
		return sum
	})
	for _, name := range []string{"__mul__", "__rmul__", "__imul__"} {
		o.Method(c, name+"(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			count := containers.RepeatCount(t, a[0])
			if name != "__imul__" {
				self = copyDeque(t, self, nil)
			}
			dequeOf(self).repeat(t, count)
			return self
		})
	}
}
