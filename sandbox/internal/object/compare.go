package object

import "cmp"

// Comparison is a rich comparison.
type Comparison uint8

// The comparisons, in the order of package syntax.
const (
	Eq Comparison = iota
	Ne
	Lt
	Le
	Gt
	Ge
)

var comparisons = [...]struct {
	symbol, method string
	reflected      Comparison
}{
	Eq: {"==", "__eq__", Eq}, Ne: {"!=", "__ne__", Ne},
	Lt: {"<", "__lt__", Gt}, Le: {"<=", "__le__", Ge},
	Gt: {">", "__gt__", Lt}, Ge: {">=", "__ge__", Le},
}

// Method names the comparison's special method, such as __lt__.
func (op Comparison) Method() string { return comparisons[op].method }

// Holds applies a comparison to Go values. With an order from cmp.Compare, pass it and 0.
func Holds[T cmp.Ordered](op Comparison, a, b T) bool {
	switch op {
	case Eq:
		return a == b
	case Ne:
		return a != b
	case Lt:
		return a < b
	case Le:
		return a <= b
	case Gt:
		return a > b
	}
	return a >= b
}

// DefineComparisons defines all six. compare returns NotImplemented for what it doesn't take.
// As in Python, a class with __eq__ is unhashable unless it defines __hash__ too.
func DefineComparisons[T Value](c *Class, compare func(t *Thread, op Comparison, self T, other Value) Value) {
	for op := Eq; op <= Ge; op++ {
		Method(c, op.Method()+"(value, /)", func(t *Thread, self T, a []Value) Value { return compare(t, op, self, a[0]) })
	}
}

// QuickCompare does the commonest cases, on exact types. It runs no Python.
func QuickCompare(op Comparison, a, b Value) (holds, isKnown bool) {
	switch x := a.(type) {
	case Int:
		switch y := b.(type) {
		case Int:
			return Holds(op, x, y), true
		case Float:
			return Holds(op, Float(x), y), magnitude(int64(x)) <= 1<<53
		}
	case *Str:
		if y, ok := b.(*Str); ok {
			return Holds(op, x.text, y.text), true
		}
	case Float:
		switch y := b.(type) {
		case Float:
			return Holds(op, x, y), true
		case Int:
			return Holds(op, x, Float(y)), magnitude(int64(y)) <= 1<<53
		}
	case Bool:
		if y, ok := b.(Bool); ok {
			return Holds(op, x.Int(), y.Int()), true
		}
	}
	return false, false
}

// Test is bool(a op b).
func (t *Thread) Test(op Comparison, a, b Value) bool {
	if holds, isKnown := QuickCompare(op, a, b); isKnown {
		return holds
	}
	return t.Truth(t.compareOthers(op, a, b))
}

// Equal is how containers compare items: a is b, or a == b.
func (t *Thread) Equal(a, b Value) bool { return wordsOf(a) == wordsOf(b) || t.equalByValue(a, b) }

func (t *Thread) equalByValue(a, b Value) bool {
	switch x := a.(type) {
	case *Str:
		if y, ok := b.(*Str); ok {
			return x.text == y.text
		}
	case Int:
		if y, ok := b.(Int); ok {
			return x == y
		}
	case Bool:
		if y, ok := b.(Bool); ok {
			return x == y
		}
	case *Tuple:
		if y, ok := b.(*Tuple); ok {
			return bool(t.CompareItems(Eq, &x.Items, &y.Items).(Bool))
		}
	case *Dict:
		if y, ok := b.(*Dict); ok {
			return x.Equals(t, y)
		}
	}
	return t.Test(Eq, a, b)
}

// Compare is "a op b", which may be any value.
func (t *Thread) Compare(op Comparison, a, b Value) Value {
	if holds, isKnown := QuickCompare(op, a, b); isKnown {
		return Bool(holds)
	}
	return t.compareOthers(op, a, b)
}

func (t *Thread) compareOthers(op Comparison, a, b Value) Value {
	switch x := a.(type) {
	case *Tuple:
		if y, ok := b.(*Tuple); ok {
			return t.CompareItems(op, &x.Items, &y.Items)
		}
	case *List:
		if y, ok := b.(*List); ok && len(x.Items) == len(y.Items) {
			return t.CompareItems(op, &x.Items, &y.Items)
		}
	case *Dict:
		if y, ok := b.(*Dict); ok && op <= Ne {
			return Bool(x.Equals(t, y) == (op == Eq))
		}
	}
	if op <= Ne && (a == None && isScalar(b) || b == None && isScalar(a)) {
		return Bool((a == b) == (op == Eq))
	}
	// The calls count the level; this only gives the error its words.
	t.Enter(" in comparison")
	t.Leave()
	left, right := ClassOf(a), ClassOf(b)
	reflected := comparisons[op].reflected.Method()
	isReflectedFirst := left != right && right.IsSubclass(left)
	result := NotImplemented
	if isReflectedFirst {
		result = t.applyMethod(right.Lookup(reflected), b, a)
	}
	if result == NotImplemented {
		result = t.applyMethod(left.Lookup(op.Method()), a, b)
	}
	if result == NotImplemented && !isReflectedFirst {
		result = t.applyMethod(right.Lookup(reflected), b, a)
	}
	switch {
	case result != NotImplemented:
		return result
	case op == Eq || op == Ne:
		return Bool(Is(a, b) == (op == Eq))
	}
	panic(TypeError.Errorf("'%s' not supported between instances of '%s' and '%s'",
		comparisons[op].symbol, left.MessageName(), right.MessageName()))
}

func isScalar(v Value) bool {
	switch v.(type) {
	case noneType, Bool, Int, Float, *Str:
		return true
	}
	return false
}

// CompareItems compares two sequences item by item. It takes pointers, since an __eq__ may change a list.
func (t *Thread) CompareItems(op Comparison, a, b *[]Value) Value {
	t.Enter(" in comparison")
	for i := 0; i < len(*a) && i < len(*b); i++ {
		x, y := (*a)[i], (*b)[i]
		if t.Equal(x, y) {
			t.Tick()
			continue
		}
		result := Value(Bool(op == Ne))
		if op != Eq && op != Ne {
			result = t.Compare(op, x, y)
		}
		t.Leave()
		return result
	}
	t.Leave()
	return Bool(Holds(op, len(*a), len(*b)))
}
