package containers

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Which operand an operation here copies, and which it walks, decides the order of a set of
// integers. Each choice gives CPython's order.

var setIteratorClass = o.NewIteratorClass("set_iterator").Final()

func init() {
	o.SetClass.Define(defineSet)
	o.FrozenSetClass.Define(defineFrozenSet)
}

type setIterator struct {
	set                         *o.Set
	position, length, remaining int
}

func newSetIterator(s *o.Set) *setIterator { return &setIterator{s, 0, s.Len(), s.Len()} }

func (*setIterator) Type() *o.Type    { return setIteratorClass.AsType() }
func (i *setIterator) Remaining() int { return max(0, i.remaining) }

func (i *setIterator) Next(*o.Thread) (key o.Value) {
	if i.set == nil {
		return nil
	}
	if i.set.Len() != i.length {
		i.length, i.remaining = -1, 0
		panic(o.RuntimeError.Errorf("Set changed size during iteration"))
	}
	if key, i.position = i.set.Next(i.position); key == nil {
		i.set = nil
	}
	i.remaining--
	return key
}

// members yields a set's members, past any __iter__ of a subclass.
func members(t *o.Thread, s *o.Set) func(yield func(o.Value) bool) {
	return func(yield func(o.Value) bool) {
		for key, next := s.Next(0); key != nil && yield(key); key, next = s.Next(next) {
			t.Tick()
		}
	}
}

// hashable refuses a set, which Contains and Discard would take for a frozenset.
func hashable(t *o.Thread, key o.Value) o.Value {
	if _, isSet := o.As[*o.Set](key); isSet {
		t.Hash(key)
	}
	return key
}

// setLike returns a new set of the items, frozen if model is.
func setLike(t *o.Thread, model *o.Set, iterable o.Value) *o.Set {
	s := &o.Set{IsFrozen: model.IsFrozen}
	s.Update(t, iterable)
	return s
}

// asSet returns the set that v is, or else a new one of its items.
func asSet(t *o.Thread, v o.Value) *o.Set {
	s, ok := o.As[*o.Set](v)
	if !ok {
		s = o.NewSet()
		s.Update(t, v)
	}
	return s
}

func union(t *o.Thread, s *o.Set, others ...o.Value) *o.Set {
	result := setLike(t, s, s)
	for _, other := range others {
		if o.Unwrap(other) != o.Value(s) {
			result.Update(t, other)
		}
	}
	return result
}

func intersection(t *o.Thread, s *o.Set, iterable o.Value) *o.Set {
	other, isSet := o.As[*o.Set](iterable)
	if other == s {
		return setLike(t, s, s)
	}
	result := &o.Set{IsFrozen: s.IsFrozen}
	if !isSet {
		for key := range t.Each(iterable) {
			if s.Contains(t, hashable(t, key)) {
				if result.Add(t, key); result.Len() >= s.Len() {
					break
				}
			}
		}
		return result
	}
	if other.Len() > s.Len() {
		s, other = other, s
	}
	result.Take(other.Filter(t, s, true))
	return result
}

func difference(t *o.Thread, s *o.Set, iterable o.Value) *o.Set {
	other := iterable
	set, isSet := o.As[*o.Set](iterable)
	if isSet {
		other = set
	}
	if _, isDict := other.(*o.Dict); !isSet && !isDict || s.Len()/4 > t.Len(other) {
		result := setLike(t, s, s)
		subtract(t, result, other)
		return result
	}
	result := &o.Set{IsFrozen: s.IsFrozen}
	if isSet {
		result.Take(s.Filter(t, set, false))
		return result
	}
	for key := range members(t, s) {
		if !t.Contains(other, key) {
			result.Add(t, key)
		}
	}
	return result
}

func symmetricDifference(t *o.Thread, s *o.Set, other o.Value) *o.Set {
	result := setLike(t, s, other)
	toggle(t, result, s)
	return result
}

func unite(t *o.Thread, s *o.Set, other o.Value)     { s.Update(t, other) }
func intersect(t *o.Thread, s *o.Set, other o.Value) { s.Take(intersection(t, s, other)) }

func subtract(t *o.Thread, s *o.Set, iterable o.Value) {
	switch other, isSet := o.As[*o.Set](iterable); {
	case other == s:
		s.Clear()
		return
	case isSet:
		if other.Len()/8 > s.Len() {
			other = intersection(t, s, other)
		}
		for key := range members(t, other) {
			s.Discard(t, key)
		}
	default:
		for key := range t.Each(iterable) {
			s.Discard(t, hashable(t, key))
		}
	}
	s.Tidy()
}

func toggle(t *o.Thread, s *o.Set, other o.Value) {
	if o.Unwrap(other) == o.Value(s) {
		s.Clear()
		return
	}
	keys := t.Each(other)
	if _, isDict := other.(*o.Dict); !isDict {
		keys = members(t, asSet(t, other))
	}
	for key := range keys {
		if !s.Discard(t, key) {
			s.Add(t, key)
		}
	}
}

func isSubset(t *o.Thread, s, other *o.Set) bool {
	if s.Len() > other.Len() {
		return false
	}
	for key := range members(t, s) {
		if !other.Contains(t, key) {
			return false
		}
	}
	return true
}

// hasItemThat reports whether some item of an iterable is in s, or is not.
func hasItemThat(t *o.Thread, s *o.Set, iterable o.Value, isMember bool) bool {
	for key := range t.Each(iterable) {
		if s.Contains(t, hashable(t, key)) == isMember {
			return true
		}
	}
	return false
}

func compareSets(t *o.Thread, op o.Comparison, s *o.Set, v o.Value) o.Value {
	other, ok := o.As[*o.Set](v)
	switch {
	case !ok:
		return o.NotImplemented
	case op <= o.Ne:
		return o.Bool((s.Len() == other.Len() && isSubset(t, s, other)) == (op == o.Eq))
	case op <= o.Le:
		return o.Bool(o.Holds(op, s.Len(), other.Len()) && isSubset(t, s, other))
	}
	return o.Bool(o.Holds(op, s.Len(), other.Len()) && isSubset(t, other, s))
}

func reprSet(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	name := o.TypeName(self)
	return t.ReprOnce(self, name+"(...)", func() string {
		if o.Unwrap(self).(*o.Set).Len() == 0 {
			return name + "()"
		}
		text := ReprItems(t, "{", o.NewList(t.Collect(self)), "}")
		if o.ClassOf(self) == o.SetClass {
			return text
		}
		return name + "(" + text + ")"
	})
}

func defineSetOperator(c *o.Class, op o.Operator, apply func(*o.Thread, *o.Set, o.Value) *o.Set) {
	o.DefineOperator(c, op, func(t *o.Thread, left, right o.Value) o.Value {
		s, isSet := o.As[*o.Set](left)
		if _, ok := o.As[*o.Set](right); !ok || !isSet {
			return o.NotImplemented
		}
		return apply(t, s, right)
	})
}

// defineSetAlgebra defines the methods that take any number of operands. first makes the result,
// and rest changes it.
func defineSetAlgebra(c *o.Class, name string, first func(*o.Thread, *o.Set, o.Value) *o.Set, rest func(*o.Thread, *o.Set, o.Value)) {
	o.Method(c, name+"(*others)", func(t *o.Thread, s *o.Set, a []o.Value) o.Value {
		others := a[0].(*o.Tuple).Items
		if len(others) == 0 {
			return setLike(t, s, s)
		}
		result := first(t, s, others[0])
		for _, other := range others[1:] {
			rest(t, result, other)
		}
		return result
	})
}

// defineAnySet defines what set and frozenset share.
func defineAnySet(c *o.Class) {
	o.Method(c, "__repr__()", reprSet)
	o.Method(c, "__len__()", func(t *o.Thread, s *o.Set, _ []o.Value) o.Value { return t.Int(int64(s.Len())) })
	o.Method(c, "__iter__()", func(_ *o.Thread, s *o.Set, _ []o.Value) o.Value { return newSetIterator(s) })
	o.Method(c, "__contains__(key, /)", func(t *o.Thread, s *o.Set, a []o.Value) o.Value { return o.Bool(s.Contains(t, a[0])) })
	o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(self), o.NewTuple(o.NewList(t.Collect(self))), t.CallMethod(self, "__getstate__"))
	})
	o.DefineComparisons(c, compareSets)
	defineSetOperator(c, o.Or, func(t *o.Thread, s *o.Set, other o.Value) *o.Set { return union(t, s, other) })
	defineSetOperator(c, o.And, intersection)
	defineSetOperator(c, o.Sub, difference)
	defineSetOperator(c, o.Xor, symmetricDifference)
	o.Method(c, "union(*others)", func(t *o.Thread, s *o.Set, a []o.Value) o.Value { return union(t, s, t.Items(a[0])...) })
	defineSetAlgebra(c, "intersection", intersection, intersect)
	defineSetAlgebra(c, "difference", difference, subtract)
	o.Method(c, "symmetric_difference(other, /)", func(t *o.Thread, s *o.Set, a []o.Value) o.Value {
		return symmetricDifference(t, s, a[0])
	})
	o.Method(c, "copy()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		if o.ClassOf(self) == o.FrozenSetClass {
			return self
		}
		return setLike(t, asSet(t, self), self)
	})
	o.Method(c, "issubset(other, /)", func(t *o.Thread, s *o.Set, a []o.Value) o.Value {
		other, ok := o.As[*o.Set](a[0])
		if !ok {
			other = intersection(t, s, a[0])
		}
		return o.Bool(isSubset(t, s, other))
	})
	o.Method(c, "issuperset(other, /)", func(t *o.Thread, s *o.Set, a []o.Value) o.Value {
		if other, ok := o.As[*o.Set](a[0]); ok {
			return o.Bool(isSubset(t, other, s))
		}
		return o.Bool(!hasItemThat(t, s, a[0], false))
	})
	o.Method(c, "isdisjoint(other, /)", func(t *o.Thread, s *o.Set, a []o.Value) o.Value {
		if other, ok := a[0].(*o.Set); ok && other.Len() > s.Len() {
			return o.Bool(!hasItemThat(t, other, s, true))
		}
		return o.Bool(!hasItemThat(t, s, a[0], true))
	})
}

func defineFrozenSet(c *o.Class) {
	defineAnySet(c)
	o.VariadicConstructor(c, func(t *o.Thread, class *o.Class, args []o.Value, names []string) o.Value {
		s, source := &o.Set{IsFrozen: true}, ConstructorArgument(c, class, args, names)
		if source != nil {
			if o.ClassOf(source) == c {
				return source
			}
			s.Update(t, source)
		}
		return s
	})
	o.Method(c, "__hash__()", func(t *o.Thread, s *o.Set, _ []o.Value) o.Value { return t.Int(s.Hash()) })
}

// defineSetUpdate defines an in-place operator, and the method that does the same for any iterables.
func defineSetUpdate(c *o.Class, operator, method string, apply func(*o.Thread, *o.Set, o.Value)) {
	o.Method(c, operator+"(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if _, ok := o.As[*o.Set](a[0]); !ok {
			return o.NotImplemented
		}
		apply(t, asSet(t, self), a[0])
		return self
	})
	isVariadic := strings.Contains(method, "*")
	o.Method(c, method, func(t *o.Thread, s *o.Set, others []o.Value) o.Value {
		if isVariadic {
			others = others[0].(*o.Tuple).Items
		}
		for _, other := range others {
			apply(t, s, other)
		}
		return o.None
	})
}

func defineSet(c *o.Class) {
	defineAnySet(c)
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return o.NewSet() })
	o.VariadicMethod(c, "__init__", func(t *o.Thread, s *o.Set, args []o.Value, names []string) o.Value {
		source := ConstructorArgument(c, c, args, names)
		if s.Clear(); source != nil {
			s.Update(t, source)
		}
		return o.None
	})
	defineSetUpdate(c, "__ior__", "update(*others)", unite)
	defineSetUpdate(c, "__iand__", "intersection_update(*others)", intersect)
	defineSetUpdate(c, "__isub__", "difference_update(*others)", subtract)
	defineSetUpdate(c, "__ixor__", "symmetric_difference_update(other, /)", toggle)
	o.Method(c, "add(object, /)", func(t *o.Thread, s *o.Set, a []o.Value) o.Value {
		s.Add(t, a[0])
		return o.None
	})
	o.Method(c, "discard(object, /)", func(t *o.Thread, s *o.Set, a []o.Value) o.Value {
		s.Discard(t, a[0])
		return o.None
	})
	o.Method(c, "remove(object, /)", func(t *o.Thread, s *o.Set, a []o.Value) o.Value {
		if !s.Discard(t, a[0]) {
			panic(o.KeyError.New(a[0]))
		}
		return o.None
	})
	o.Method(c, "pop()", func(_ *o.Thread, s *o.Set, _ []o.Value) o.Value {
		if s.Len() == 0 {
			panic(o.KeyError.Errorf("pop from an empty set"))
		}
		return s.Pop()
	})
	o.Method(c, "clear()", func(_ *o.Thread, s *o.Set, _ []o.Value) o.Value {
		s.Clear()
		return o.None
	})
}
