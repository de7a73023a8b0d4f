package collections

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

var (
	zero o.Value = o.Int(0)
	one  o.Value = o.Int(1)

	elementsClass = o.NewIteratorClass("itertools.chain")
)

func countOf(t *o.Thread, self, key o.Value) o.Value { return t.CallMethod(self, "get", key, zero) }

func addCounts(t *o.Thread, self, source o.Value) {
	dict, class := containers.DictOf(self), o.ClassOf(self)
	switch {
	case o.IsNone(source):
	case !isMapping(t, source):
		isPlain := class.Inherits("get", o.DictClass) && class.Inherits("__setitem__", o.DictClass)
		for key := range t.Each(source) {
			if !isPlain {
				t.SetItem(self, key, t.Binary(o.Add, countOf(t, self, key), one))
			} else {
				dict.Increment(t, key)
			}
		}
	case t.Truth(self):
		eachItem(t, source, func(key, count o.Value) { t.SetItem(self, key, t.Binary(o.Add, count, countOf(t, self, key))) })
	default:
		t.CallMethod(o.NewSuper(CounterClass, self), "update", source)
	}
}

func subtractCounts(t *o.Thread, self, source o.Value) {
	subtract := func(key, count o.Value) { t.SetItem(self, key, t.Binary(o.Sub, countOf(t, self, key), count)) }
	switch {
	case o.IsNone(source):
	case isMapping(t, source):
		eachItem(t, source, subtract)
	default:
		for key := range t.Each(source) {
			subtract(key, one)
		}
	}
}

func mostCommon(t *o.Thread, self o.Value, a []o.Value) o.Value {
	items := t.Collect(t.CallMethod(self, "items"))
	wanted := len(items)
	if !o.IsNone(a[0]) && !t.Test(o.Ge, a[0], o.Int(wanted)) {
		wanted = max(0, t.ClampedIndex(a[0]))
	}
	counts := make([]o.Value, len(items))
	for i, item := range items {
		counts[i] = t.GetItem(item, one)
	}
	return o.NewList(containers.Leading(t, items, counts, wanted, true))
}

func elements(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	items, remaining := t.Iter(t.CallMethod(self, "items")), 0
	var key o.Value
	return o.NewIterator(elementsClass, func() o.Value {
		for remaining <= 0 {
			item := items.Next(t)
			if t.Tick(); item == nil {
				return nil
			}
			pair := t.Unpack(item, 2)
			key, remaining = pair[0], t.Index(pair[1])
		}
		remaining--
		return key
	})
}

func reprCounter(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	name := o.ClassOf(self).Name
	if !t.Truth(self) {
		return o.NewStr(name + "()")
	}
	content := self
	t.Catch(o.TypeError, func() { content = t.CallMethod(self, "most_common") })
	return o.NewStr(name + "(" + t.Repr(t.Call(o.DictClass, content)) + ")")
}

func defineCounter(c *o.Class) {
	o.DictAttribute(c)
	procedure(c, "__init__(iterable=None, /, **kwds)", func(t *o.Thread, self o.Value, a []o.Value) {
		if o.ClassOf(self) != c {
			t.CallMethod(o.NewSuper(c, self), "__init__")
		}
		t.CallWith(t.GetAttr(self, "update"), a[:1], a[1].(*o.Dict))
	})
	for name, apply := range map[string]func(*o.Thread, o.Value, o.Value){"update": addCounts, "subtract": subtractCounts} {
		procedure(c, name+"(iterable=None, /, **kwds)", func(t *o.Thread, self o.Value, a []o.Value) {
			if apply(t, self, a[0]); t.Truth(a[1]) {
				t.CallMethod(self, name, a[1])
			}
		})
	}
	def(c, "__missing__(key)", func(*o.Thread, o.Value, []o.Value) o.Value { return zero })
	procedure(c, "__delitem__(elem)", func(t *o.Thread, self o.Value, a []o.Value) {
		if t.Contains(self, a[0]) {
			t.CallMethod(o.NewSuper(c, self), "__delitem__", a[0])
		}
	})
	def(c, "most_common(n=None)", mostCommon)
	def(c, "elements()", elements)
	def(c, "__repr__()", reprCounter)
	def(c, "total()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return t.Call(builtins.Lookup("sum"), t.CallMethod(self, "values"))
	})
	def(c, "copy()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.Call(o.ClassOf(self), self) })
	def(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(self), o.NewTuple(t.Call(o.DictClass, self)))
	})
	o.ClassMethod(c, "def fromkeys(iterable, v=None)", func(*o.Thread, *o.Class, []o.Value) o.Value {
		panic(o.NotImplementedError.Errorf("Counter.fromkeys() is undefined.  Use Counter(iterable) instead."))
	})
	o.DefineComparisons(c, compareCounters)
	defineMultisetOperators(c)
}

// holdsForAll compares the counts of every key of either counter.
func holdsForAll(t *o.Thread, op o.Comparison, a, b o.Value) bool {
	for _, counter := range []o.Value{a, b} {
		for key := range t.Each(counter) {
			if !t.Test(op, t.GetItem(a, key), t.GetItem(b, key)) {
				return false
			}
		}
	}
	return true
}

func compareCounters(t *o.Thread, op o.Comparison, self, other o.Value) o.Value {
	if !o.IsInstance(other, CounterClass) {
		return o.NotImplemented
	}
	switch op {
	case o.Ne:
		return o.Bool(!t.Test(o.Eq, self, other))
	case o.Lt:
		return o.Bool(t.Test(o.Le, self, other) && t.Test(o.Ne, self, other))
	case o.Gt:
		return o.Bool(t.Test(o.Ge, self, other) && t.Test(o.Ne, self, other))
	}
	return o.Bool(holdsForAll(t, op, self, other))
}

// combine gives a key's count in the result of an operator.
func combine(t *o.Thread, op o.Operator, mine, theirs o.Value) o.Value {
	if op == o.Add || op == o.Sub {
		return t.Binary(op, mine, theirs)
	}
	if t.Test(o.Lt, mine, theirs) == (op == o.And) {
		return mine
	}
	return theirs
}

// positiveCounts returns a Counter of those counts, given to keep by fill, that are above zero.
func positiveCounts(t *o.Thread, fill func(keep func(key, count o.Value))) o.Value {
	result := o.NewDict()
	fill(func(key, count o.Value) {
		if t.Test(o.Gt, count, zero) {
			result.Set(t, key, count)
		}
	})
	return o.NewInstance(CounterClass, result)
}

func combineCounters(t *o.Thread, op o.Operator, self, other o.Value) o.Value {
	if !o.IsInstance(other, CounterClass) {
		return o.NotImplemented
	}
	return positiveCounts(t, func(keep func(key, count o.Value)) {
		eachItem(t, self, func(key, count o.Value) { keep(key, combine(t, op, count, t.GetItem(other, key))) })
		if op == o.And {
			return
		}
		eachItem(t, other, func(key, count o.Value) {
			if t.Contains(self, key) {
				return
			}
			if op == o.Sub {
				count = t.Binary(o.Sub, zero, count)
			}
			keep(key, count)
		})
	})
}

func combineInPlace(t *o.Thread, op o.Operator, self, other o.Value) o.Value {
	if op == o.And {
		eachItem(t, self, func(key, count o.Value) {
			if theirs := t.GetItem(other, key); t.Test(o.Lt, theirs, count) {
				t.SetItem(self, key, theirs)
			}
		})
	} else {
		eachItem(t, other, func(key, count o.Value) {
			if mine := t.GetItem(self, key); op != o.Or {
				t.SetItem(self, key, t.InPlace(op, mine, count))
			} else if t.Test(o.Gt, count, mine) {
				t.SetItem(self, key, count)
			}
		})
	}
	var spent []o.Value
	eachItem(t, self, func(key, count o.Value) {
		if !t.Test(o.Gt, count, zero) {
			spent = append(spent, key)
		}
	})
	for _, key := range spent {
		t.DelItem(self, key)
	}
	return self
}

func defineMultisetOperators(c *o.Class) {
	for _, op := range []o.Operator{o.Add, o.Sub, o.Or, o.And} {
		def(c, op.Method()+"(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return combineCounters(t, op, self, a[0]) })
		def(c, "__i"+op.Method()[2:]+"(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			return combineInPlace(t, op, self, a[0])
		})
	}
	def(c, "__pos__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return positiveCounts(t, func(keep func(key, count o.Value)) { eachItem(t, self, keep) })
	})
	def(c, "__neg__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return combineCounters(t, o.Sub, o.NewInstance(c, o.NewDict()), self)
	})
}
