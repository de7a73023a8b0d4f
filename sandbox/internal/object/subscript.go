package object

import "strings"

// GetItem is container[key].
func (t *Thread) GetItem(container, key Value) Value {
	switch c := container.(type) {
	case *Dict:
		if value := c.Get(t, key); value != nil {
			return value
		}
		panic(MissingKey(c, key))
	case *List:
		if i, ok := within(key, len(c.Items)); ok {
			return c.Items[i]
		}
		if slice, ok := key.(*Slice); ok {
			return t.GetSlice(c, *slice)
		}
	case *Tuple:
		if i, ok := within(key, len(c.Items)); ok {
			return c.Items[i]
		}
	case *Str:
		if i, ok := within(key, c.Len()); ok {
			return c.At(i)
		}
		if slice, ok := key.(*Slice); ok && slice.Step == None {
			return t.GetSlice(c, *slice)
		}
	case Bytes:
		if i, ok := within(key, len(c)); ok {
			return t.Int(int64(c[i]))
		}
	case *ByteArray:
		if i, ok := within(key, len(c.Data)); ok {
			return t.Int(int64(c.Data[i]))
		}
	case *Instance:
		if c.class.hasDictItems {
			if value := c.Payload.(*Dict).Get(t, key); value != nil {
				return value
			}
			if value := t.CallSpecial(c, "__missing__", key); value != nil {
				return value
			}
			panic(MissingKey(c.Payload, key))
		}
	}
	if value := t.CallSpecial(container, "__getitem__", key); value != nil {
		return value
	}
	if class, ok := container.(*Class); ok {
		if class.Lookup("__class_getitem__") != nil && (class.layout != TypeClass || class == TypeClass || class.isHeap) {
			return t.CallMethod(class, "__class_getitem__", key)
		}
		panic(TypeError.Errorf("type '%s' is not subscriptable", class.MessageName()))
	}
	e := TypeError.Errorf("'%s' object is not subscriptable", TypeName(container))
	e.Subject = container
	panic(e)
}

// GetSlice is GetItem for a slice, which lists and strs need no object for.
func (t *Thread) GetSlice(container Value, slice Slice) Value {
	switch c := container.(type) {
	case *List:
		bounds := slice.Unpack(t)
		return NewList(Select(c.Items, bounds.Adjust(len(c.Items))))
	case *Str:
		if slice.Step == None {
			bounds := slice.Unpack(t).Adjust(c.Len())
			return c.Slice(bounds.Start, bounds.Start+bounds.Count)
		}
	}
	return t.GetItem(container, &Slice{slice.Start, slice.Stop, slice.Step})
}

// within resolves a plain index that is in range.
func within(key Value, length int) (int, bool) {
	index, ok := key.(Int)
	if index < 0 {
		index += Int(length)
	}
	return int(index), ok && uint(index) < uint(length)
}

// SetItem is container[key] = value.
func (t *Thread) SetItem(container, key, value Value) {
	switch c := container.(type) {
	case *Dict:
		c.Set(t, key, value)
		return
	case *List:
		if i, ok := within(key, len(c.Items)); ok {
			c.Items[i] = value
			return
		}
	case *Instance:
		if c.class.hasDictItems {
			c.Payload.(*Dict).Set(t, key, value)
			return
		}
	}
	if t.CallSpecial(container, "__setitem__", key, value) == nil {
		panic(TypeError.Errorf("'%s' object does not support item assignment", TypeName(container)))
	}
}

// DelItem is del container[key].
func (t *Thread) DelItem(container, key Value) {
	if t.CallSpecial(container, "__delitem__", key) != nil {
		return
	}
	verb := "does not"
	if HasIndex(key) && ClassOf(container).Lookup("__len__") != nil {
		verb = "doesn't"
	}
	panic(TypeError.Errorf("'%s' object %s support item deletion", TypeName(container), verb))
}

// Contains is "item in container".
func (t *Thread) Contains(container, item Value) bool {
	switch c := container.(type) {
	case *Dict:
		return c.Get(t, item) != nil
	case *Set:
		return c.Contains(t, item)
	case *List:
		return t.Find(&c.Items, item, 0, maxIndex) >= 0
	case *Tuple:
		return t.Find(&c.Items, item, 0, maxIndex) >= 0
	case *Instance:
		if c.class.hasDictItems {
			return c.Payload.(*Dict).Get(t, item) != nil
		}
	case *Str:
		if part, ok := item.(*Str); ok {
			return strings.Contains(c.text, part.text)
		}
	}
	if method := ClassOf(container).Lookup("__contains__"); method == None {
		panic(TypeError.Errorf("'%s' object is not a container", TypeName(container)))
	} else if method != nil {
		return t.Truth(t.applyMethod(method, container, item))
	}
	if !IsIterable(container) {
		panic(TypeError.Errorf("argument of type '%s' is not iterable", TypeName(container)))
	}
	return t.scan(container, item)
}

// Find returns the index of the first equal item from start up to stop, or -1. It takes a pointer, since an
// __eq__ may change a list.
func (t *Thread) Find(items *[]Value, wanted Value, start, stop int) int {
	text, isText := wanted.(*Str)
	for i := start; i < stop && i < len(*items); i++ {
		t.Tick()
		item := (*items)[i]
		if other, ok := item.(*Str); ok && isText {
			if other.text == text.text {
				return i
			}
		} else if t.Equal(item, wanted) {
			return i
		}
	}
	return -1
}

func (t *Thread) scan(iterable, item Value) bool {
	for candidate := range t.Each(iterable) {
		if t.Equal(candidate, item) {
			return true
		}
	}
	return false
}
