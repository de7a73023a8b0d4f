// Package heapq is Python's heapq module.
package heapq

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

func init() { o.RegisterModule("heapq", load) }

var mergeClass = o.NewIteratorClass("generator").Final()

// heap is a list in use as a heap. A comparison may change the list, so each is followed by a check.
type heap struct {
	t *o.Thread
	*o.List
	isMax bool
}

func load(_ *o.Thread, m *o.Module) {
	define := func(name, parameters string, isMax bool, run func(h heap, a []o.Value) o.Value) {
		m.Func(name+parameters, func(t *o.Thread, a []o.Value) o.Value {
			list, ok := o.As[*o.List](a[0])
			if !ok {
				which, class := "argument", o.TypeName(a[0])
				if len(a) > 1 {
					which = "argument 1"
				}
				if a[0] == o.None {
					class = "None"
				}
				panic(o.TypeError.Errorf("%s() %s must be list, not %s", name, which, class))
			}
			return run(heap{t, list, isMax}, a)
		})
	}
	for _, isMax := range []bool{false, true} {
		named := func(name string) string {
			if isMax {
				return "_" + name + "_max"
			}
			return name
		}
		define(named("heappop"), "(heap, /)", isMax, func(h heap, _ []o.Value) o.Value { return h.pop() })
		define(named("heapreplace"), "(heap, item, /)", isMax, func(h heap, a []o.Value) o.Value { return h.replace(a[1]) })
		define(named("heapify"), "(heap, /)", isMax, func(h heap, _ []o.Value) o.Value {
			h.build()
			return o.None
		})
	}
	define("heappush", "(heap, item, /)", false, func(h heap, a []o.Value) o.Value {
		h.Append(h.t, a[1])
		h.raise(len(h.Items)-1, 0)
		return o.None
	})
	define("heappushpop", "(heap, item, /)", false, func(h heap, a []o.Value) o.Value {
		if len(h.Items) == 0 || !h.t.Test(o.Lt, h.Items[0], a[1]) {
			return a[1]
		}
		return h.replace(a[1])
	})
	m.Func("def nsmallest(n, iterable, key=None)", func(t *o.Thread, a []o.Value) o.Value { return extremes(t, a, false) })
	m.Func("def nlargest(n, iterable, key=None)", func(t *o.Thread, a []o.Value) o.Value { return extremes(t, a, true) })
	m.Func("def merge(*iterables, key=None, reverse=False)", merge)
}

func (h heap) precedes(i, j int) bool {
	if h.isMax {
		i, j = j, i
	}
	length := len(h.Items)
	isLess := containers.IsLess(h.t, h.Items[i], h.Items[j])
	if len(h.Items) != length {
		panic(o.RuntimeError.Errorf("list changed size during iteration"))
	}
	return isLess
}

func (h heap) swap(i, j int) { h.Items[i], h.Items[j] = h.Items[j], h.Items[i] }

// raise moves an item up to its place, but not past top.
func (h heap) raise(at, top int) {
	for ; at > top && h.precedes(at, (at-1)/2); at = (at - 1) / 2 {
		h.swap(at, (at-1)/2)
	}
}

// sink moves an item down to a leaf and back up, which takes fewer comparisons than stopping on the way.
func (h heap) sink(top int) {
	at := top
	for child := 2*at + 1; child < len(h.Items); at, child = child, 2*child+1 {
		if child+1 < len(h.Items) && !h.precedes(child, child+1) {
			child++
		}
		h.swap(at, child)
	}
	h.raise(at, top)
}

func (h heap) build() {
	for at := len(h.Items)/2 - 1; at >= 0; at-- {
		h.sink(at)
	}
}

func (h heap) top() o.Value {
	if len(h.Items) == 0 {
		panic(o.IndexError.Errorf("index out of range"))
	}
	return h.Items[0]
}

func (h heap) replace(item o.Value) o.Value {
	top := h.top()
	h.Items[0] = item
	h.sink(0)
	return top
}

func (h heap) pop() o.Value {
	top, last := h.top(), len(h.Items)-1
	h.Items[0] = h.Items[last]
	h.Items[last], h.Items = nil, h.Items[:last]
	h.sink(0)
	return top
}

func keyOf(t *o.Thread, key, item o.Value) o.Value {
	if key == o.None {
		return item
	}
	return t.Call(key, item)
}

// extremes is sorted(iterable)[:n], in memory that grows only with n.
func extremes(t *o.Thread, a []o.Value, isLargest bool) o.Value {
	count, source := t.ClampedIndex(a[0]), t.Iter(a[1])
	if count <= 0 {
		return o.NewList(nil)
	}
	var items, keys o.List
	var worst o.Value
	for item := source.Next(t); item != nil; item = source.Next(t) {
		t.Tick()
		key := keyOf(t, a[2], item)
		if worst != nil && (isLargest && !containers.IsLess(t, worst, key) || !isLargest && !containers.IsLess(t, key, worst)) {
			continue
		}
		items.Append(t, item)
		if keys.Append(t, key); len(keys.Items)/2 > max(count, 32) {
			items.Items = containers.Leading(t, items.Items, keys.Items, count, isLargest)
			keys.Items = containers.Leading(t, keys.Items, keys.Items, count, isLargest)
			worst = keys.Items[count-1]
		}
	}
	return o.NewList(containers.Leading(t, items.Items, keys.Items, count, isLargest))
}

// merger keeps a heap of tuples: a key, the rank of its source, which breaks ties, and the item.
type merger struct {
	heap
	iterables         []o.Value
	sources           []o.Iterator
	key               o.Value
	isStarted, isBusy bool
}

func merge(t *o.Thread, a []o.Value) o.Value {
	m := &merger{heap: heap{t, o.NewList(nil), t.Truth(a[2])}, iterables: a[0].(*o.Tuple).Items, key: a[1]}
	return o.NewIterator(mergeClass, m.next)
}

func (m *merger) draw(source int) o.Value {
	item := m.sources[source].Next(m.t)
	if item == nil {
		return nil
	}
	if m.isMax {
		source = ^source
	}
	if m.isStarted && len(m.Items) == 1 {
		return o.NewTuple(o.None, o.Int(source), item)
	}
	return o.NewTuple(keyOf(m.t, m.key, item), o.Int(source), item)
}

func (m *merger) next() (item o.Value) {
	if m.isBusy {
		panic(o.ValueError.Errorf("generator already executing"))
	}
	m.isBusy = true
	defer func() {
		// As with any generator, an exception ends it.
		if m.isBusy, m.isStarted = false, true; item == nil {
			m.Items = nil
		}
	}()
	if !m.isStarted {
		for source, iterable := range m.iterables {
			m.sources = append(m.sources, m.t.Iter(iterable))
			if entry := m.draw(source); entry != nil {
				m.Append(m.t, entry)
			}
		}
		m.build()
	} else if len(m.Items) > 0 {
		rank := int(m.top().(*o.Tuple).Items[1].(o.Int))
		if entry := m.draw(max(rank, ^rank)); entry != nil {
			m.replace(entry)
		} else {
			m.pop()
		}
	}
	if len(m.Items) == 0 {
		return nil
	}
	return m.top().(*o.Tuple).Items[2]
}
