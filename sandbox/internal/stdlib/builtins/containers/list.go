package containers

import (
	"math"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var listReverseIteratorClass = o.NewIteratorClass("list_reverseiterator").Final()

func init() { o.ListClass.Define(defineList) }

const badAssignment = "list assignment index out of range"

func defineList(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return o.NewList(nil) })
	o.VariadicMethod(c, "__init__", func(t *o.Thread, self o.Value, args []o.Value, names []string) o.Value {
		if len(names) > 0 && o.ClassOf(self).Inherits("__new__", c) {
			panic(o.TypeError.Errorf("list() takes no keyword arguments"))
		}
		list, source := o.Unwrap(self).(*o.List), optionalArgument("list", args[:len(args)-len(names)])
		if list.Items = nil; source != nil {
			list.Items = t.Collect(source)
		}
		return o.None
	})
	c.SetShortcut(o.OfOne(func(t *o.Thread, source o.Value) o.Value { return o.NewList(t.Collect(source)) }))
	defineSequence(c, o.NewList, func(t *o.Thread, item o.Value) string { return t.Repr(item) + " is not in list" })
	o.Method(c, "__repr__()", func(t *o.Thread, l *o.List, _ []o.Value) o.Value {
		return t.ReprOnce(l, "[...]", func() string { return ReprItems(t, "[", l, "]") })
	})
	o.Method(c, "__reversed__()", func(_ *o.Thread, l *o.List, _ []o.Value) o.Value {
		return &listReverseIterator{l, len(l.Items)}
	})
	o.Method(c, "__setitem__(key, value, /)", setListItem)
	o.Method(c, "__delitem__(key, /)", deleteListItem)
	o.Method(c, "__iadd__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		extend(t, o.Unwrap(self).(*o.List), a[0])
		return self
	})
	o.Method(c, "__imul__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		list, count := o.Unwrap(self).(*o.List), RepeatCount(t, a[0])
		list.Items = repeat(t, list.Items, count)
		return self
	})
	defineListMethods(c)
}

func defineListMethods(c *o.Class) {
	o.Method(c, "append(object, /)", func(t *o.Thread, l *o.List, a []o.Value) o.Value {
		l.Append(t, a[0])
		return o.None
	}).WithShortcut(func(t *o.Thread, self, item, _ o.Value) o.Value {
		l, ok := self.(*o.List)
		if !ok {
			return nil
		}
		l.Append(t, item)
		return o.None
	})
	o.Method(c, "extend(iterable, /)", func(t *o.Thread, l *o.List, a []o.Value) o.Value {
		extend(t, l, a[0])
		return o.None
	})
	o.Method(c, "insert(index, object, /)", func(t *o.Thread, l *o.List, a []o.Value) o.Value {
		index := t.Index(a[0])
		if index < 0 {
			index = max(0, index+len(l.Items))
		}
		t.Reserve(len(l.Items)+1, o.ValueSize)
		l.Items = slices.Insert(l.Items, min(index, len(l.Items)), a[1])
		return o.None
	})
	o.Method(c, "pop(index=-1, /)", pop)
	o.Method(c, "remove(value, /)", func(t *o.Thread, l *o.List, a []o.Value) o.Value {
		index := t.Find(&l.Items, a[0], 0, math.MaxInt)
		if index < 0 {
			panic(o.ValueError.Errorf("list.remove(x): x not in list"))
		}
		if index < len(l.Items) {
			removeAt(l, index)
		}
		return o.None
	})
	o.Method(c, "clear()", func(_ *o.Thread, l *o.List, _ []o.Value) o.Value {
		l.Items = nil
		return o.None
	})
	o.Method(c, "copy()", func(_ *o.Thread, l *o.List, _ []o.Value) o.Value { return o.NewList(slices.Clone(l.Items)) })
	o.Method(c, "reverse()", func(_ *o.Thread, l *o.List, _ []o.Value) o.Value {
		slices.Reverse(l.Items)
		return o.None
	})
	o.Method(c, "sort(*, key=None, reverse=False)", sortList)
}

func extend(t *o.Thread, l *o.List, iterable o.Value) {
	if other, ok := o.As[*o.List](iterable); ok && other == l {
		iterable = l
	}
	switch source := iterable.(type) {
	case *o.Generator:
		l.AppendYielded(t, source)
	case *o.List, *o.Tuple:
		more := *itemsOf(iterable)
		if total := len(l.Items) + len(more); total > cap(l.Items) {
			t.Reserve(total, o.ValueSize)
		}
		l.Items = append(l.Items, more...)
	default:
		iterator := t.Iter(iterable)
		if sized, ok := iterator.(o.Sized); ok {
			t.Reserve(sized.Remaining(), o.ValueSize)
		}
		for item := iterator.Next(t); item != nil; item = iterator.Next(t) {
			t.Tick()
			l.Append(t, item)
		}
	}
}

func pop(t *o.Thread, l *o.List, a []o.Value) o.Value {
	index := t.Index(a[0])
	if len(l.Items) == 0 {
		panic(o.IndexError.Errorf("pop from empty list"))
	}
	if index < 0 {
		index += len(l.Items)
	}
	if index < 0 || index >= len(l.Items) {
		panic(o.IndexError.Errorf("pop index out of range"))
	}
	item := l.Items[index]
	removeAt(l, index)
	return item
}

// removeAt takes constant time at both ends, since lists often serve as queues.
func removeAt(l *o.List, index int) {
	switch last := len(l.Items) - 1; index {
	case last:
		l.Items[last], l.Items = nil, l.Items[:last]
	case 0:
		l.Items[0], l.Items = nil, l.Items[1:]
	default:
		l.Items = slices.Delete(l.Items, index, index+1)
	}
}

// releaseSpare gives back the memory of a list that has lost most of its items.
func releaseSpare(l *o.List) {
	if cap(l.Items) > 64 && len(l.Items) < cap(l.Items)/4 {
		l.Items = append([]o.Value(nil), l.Items...)
	}
}

// replaceRun moves nothing when a list only shrinks at its front, as a queue does.
func replaceRun(l *o.List, run o.Bounds, items []o.Value) {
	switch lost := run.Count - len(items); {
	case run.Start > 0 || lost <= 0:
		l.Items = slices.Replace(l.Items, run.Start, run.Start+run.Count, items...)
		releaseSpare(l)
	case lost < len(l.Items)/2:
		clear(l.Items[:lost])
		l.Items = l.Items[lost:]
		copy(l.Items, items)
	default:
		l.Items = slices.Concat(items, l.Items[run.Count:])
	}
}

func setListItem(t *o.Thread, l *o.List, a []o.Value) o.Value {
	slice, ok := a[0].(*o.Slice)
	if !ok {
		index := position(t, l, a[0], badAssignment)
		l.Items[index] = a[1]
		return o.None
	}
	bounds := slice.Unpack(t)
	if !o.IsIterable(a[1]) {
		panic(o.TypeError.Errorf("must assign iterable to extended slice"))
	}
	items := t.Items(a[1])
	if a[1] == o.Value(l) {
		items = slices.Clone(items)
	}
	if bounds = bounds.Adjust(len(l.Items)); bounds.Step == 1 {
		t.Reserve(len(l.Items)-bounds.Count+len(items), o.ValueSize)
		replaceRun(l, bounds, items)
		return o.None
	}
	if len(items) != bounds.Count {
		panic(o.ValueError.Errorf("attempt to assign sequence of size %d to extended slice of size %d", len(items), bounds.Count))
	}
	for i, item := range items {
		l.Items[bounds.Start+i*bounds.Step] = item
	}
	return o.None
}

func deleteListItem(t *o.Thread, l *o.List, a []o.Value) o.Value {
	slice, ok := a[0].(*o.Slice)
	if !ok {
		removeAt(l, position(t, l, a[0], badAssignment))
		return o.None
	}
	bounds := slice.Unpack(t)
	if bounds = bounds.Adjust(len(l.Items)); bounds.Step == 1 {
		replaceRun(l, bounds, nil)
		return o.None
	}
	for i := range bounds.Count {
		l.Items[bounds.Start+i*bounds.Step] = nil
	}
	l.Items = slices.DeleteFunc(l.Items, func(item o.Value) bool { return item == nil })
	releaseSpare(l)
	return o.None
}

func sortList(t *o.Thread, l *o.List, a []o.Value) o.Value {
	isReversed := t.Truth(a[1])
	if o.IsNone(a[0]) && !isReversed && placeNewcomers(t, l.Items) {
		return o.None
	}
	// The list looks empty meanwhile, and gets its items back however the sort ends.
	items := l.Items
	l.Items = nil
	defer func() { l.Items = items }()
	if items = Sorted(t, items, a[0], isReversed); cap(l.Items) > 0 {
		panic(o.ValueError.Errorf("list modified during sort"))
	}
	return o.None
}

type listReverseIterator struct {
	list      *o.List
	remaining int
}

func (*listReverseIterator) Type() *o.Type { return listReverseIteratorClass.AsType() }

func (i *listReverseIterator) Remaining() int {
	if i.remaining > len(i.list.Items) {
		return 0
	}
	return i.remaining
}

func (i *listReverseIterator) Next(*o.Thread) o.Value {
	if i.remaining = i.Remaining(); i.remaining == 0 {
		return nil
	}
	i.remaining--
	return i.list.Items[i.remaining]
}
