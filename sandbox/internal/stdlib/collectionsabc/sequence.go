package collectionsabc

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
)

func init() {
	Sequence.Define(defineSequence)
	MutableSequence.Define(defineMutableSequence)
	ByteString.Define(func(c *o.Class) { abc.Finish(c, "__getitem__", "__len__") })
}

// itemAt is sequence[index], or nil in place of IndexError.
func itemAt(t *o.Thread, sequence o.Value, index int) (item o.Value) {
	t.Catch(o.IndexError, func() { item = t.GetItem(sequence, o.Int(index)) })
	return item
}

func hasItem(t *o.Thread, items, wanted o.Value) bool {
	for item := range t.Each(items) {
		if t.Equal(item, wanted) {
			return true
		}
	}
	return false
}

func defineSequence(c *o.Class) {
	abstract(c, "__getitem__(index)", raising(o.IndexError))
	mixin(c, "__iter__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		index, isDone := -1, false
		return o.NewIterator(mixinIteratorClass, func() (item o.Value) {
			if index++; !isDone {
				item = itemAt(t, self, index)
				isDone = item == nil
			}
			return item
		})
	})
	mixin(c, "__contains__(value)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return o.Bool(hasItem(t, self, a[0])) })
	mixin(c, "__reversed__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		index := t.Len(self)
		return o.NewIterator(mixinIteratorClass, func() o.Value {
			if index--; index < 0 {
				return nil
			}
			return t.GetItem(self, o.Int(index))
		})
	})
	mixin(c, "index(value, start=0, stop=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		for index, stop := bound(t, self, a[1], 0), bound(t, self, a[2], math.MaxInt); index < stop; index++ {
			item := itemAt(t, self, index)
			if t.Tick(); item == nil {
				break
			}
			if t.Equal(item, a[0]) {
				return o.Int(index)
			}
		}
		panic(o.ValueError.New())
	})
	mixin(c, "count(value)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		count := o.Int(0)
		for item := range t.Each(self) {
			if t.Equal(item, a[0]) {
				count++
			}
		}
		return count
	})
	abc.Finish(c, "__getitem__", "__len__")
}

func bound(t *o.Thread, sequence, given o.Value, fallback int) int {
	if o.IsNone(given) {
		return fallback
	}
	index := t.ClampedIndex(given)
	if index < 0 {
		return max(0, index+t.Len(sequence))
	}
	return index
}

func defineMutableSequence(c *o.Class) {
	abstract(c, "__setitem__(index, value)", raising(o.IndexError))
	abstract(c, "__delitem__(index)", raising(o.IndexError))
	abstract(c, "insert(index, value)", raising(o.IndexError))
	mixin(c, "append(value)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.CallMethod(self, "insert", o.Int(t.Len(self)), a[0])
		return o.None
	})
	drain(c, "pop", o.IndexError)
	mixin(c, "reverse()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		for low, high := o.Int(0), o.Int(t.Len(self)-1); low < high; low, high = low+1, high-1 {
			t.Tick()
			last, first := t.GetItem(self, high), t.GetItem(self, low)
			t.SetItem(self, low, last)
			t.SetItem(self, high, first)
		}
		return o.None
	})
	mixin(c, "extend(values)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if o.Is(a[0], self) {
			a[0] = o.NewList(t.Collect(self))
		}
		callForEach(t, self, "append", a[0])
		return o.None
	})
	mixin(c, "pop(index=-1)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		item := t.GetItem(self, a[0])
		t.DelItem(self, a[0])
		return item
	})
	mixin(c, "remove(value)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.DelItem(self, t.CallMethod(self, "index", a[0]))
		return o.None
	})
	mixin(c, "__iadd__(values)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.CallMethod(self, "extend", a[0])
		return self
	})
	abc.Finish(c, "__delitem__", "__getitem__", "__len__", "__setitem__", "insert")
}
