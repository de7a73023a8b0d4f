package containers

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// The classes of a dict's views.
var (
	DictKeysClass   = o.NewClass("dict_keys").Final()
	DictValuesClass = o.NewClass("dict_values").Final()
	DictItemsClass  = o.NewClass("dict_items").Final()
)

// part is what a view shows of each pair.
type part uint8

const (
	keysPart part = iota
	valuesPart
	_ // items
)

// Views describes the views and iterators of a kind of dict. The arrays are for keys, values and items.
type Views struct {
	Classes, Forward, Backward [3]*o.Class
	// Resized and Rekeyed are the errors for a change during iteration.
	Resized, Rekeyed string
}

var dictViews = &Views{
	Classes:  [3]*o.Class{DictKeysClass, DictValuesClass, DictItemsClass},
	Forward:  dictIteratorClasses("dict_"),
	Backward: dictIteratorClasses("dict_reverse"),
	Resized:  "dictionary changed size during iteration",
	Rekeyed:  "dictionary keys changed during iteration",
}

func dictIteratorClasses(prefix string) (classes [3]*o.Class) {
	for i, name := range []string{"keyiterator", "valueiterator", "itemiterator"} {
		classes[i] = o.NewIteratorClass(prefix + name).Final()
	}
	return classes
}

func init() {
	DictKeysClass.Define(defineSetView)
	DictValuesClass.Define(defineView)
	DictItemsClass.Define(defineSetView)
}

// Define gives a class of dicts its iteration, and its keys, values and items.
func (v *Views) Define(c *o.Class) {
	for shown, name := range []string{"keys", "values", "items"} {
		o.Method(c, name+"()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
			return &view{v, self, DictOf(self), part(shown)}
		})
	}
	o.Method(c, "__iter__()", func(_ *o.Thread, d *o.Dict, _ []o.Value) o.Value { return view{v, d, d, keysPart}.walk(false) })
	o.Method(c, "__reversed__()", func(_ *o.Thread, d *o.Dict, _ []o.Value) o.Value { return view{v, d, d, keysPart}.walk(true) })
}

type view struct {
	kind  *Views
	owner o.Value
	dict  *o.Dict
	shown part
}

func (v *view) Type() *o.Type    { return v.kind.Classes[v.shown].AsType() }
func (v *view) Iter() o.Iterator { return v.walk(false) }

func (v view) walk(isBackward bool) *dictIterator {
	i := &dictIterator{kind: v.kind, dict: v.dict, shown: v.shown, isBackward: isBackward, length: v.dict.Len()}
	if i.remaining, i.version = i.length, v.dict.Version(); isBackward {
		i.position = math.MaxInt
	}
	return i
}

type dictIterator struct {
	kind                        *Views
	dict                        *o.Dict
	position, length, remaining int
	version                     uint32
	shown                       part
	isBackward                  bool
}

func (i *dictIterator) Type() *o.Type {
	if i.isBackward {
		return i.kind.Backward[i.shown].AsType()
	}
	return i.kind.Forward[i.shown].AsType()
}

func (i *dictIterator) Remaining() int {
	if i.dict == nil || i.dict.Len() != i.length {
		return 0
	}
	return i.remaining
}

func (i *dictIterator) Drain(t *o.Thread) []o.Value {
	d := i.dict
	if d == nil || i.position != 0 || i.isBackward || i.shown > valuesPart || d.Version() != i.version || t.IsPlain {
		return nil
	}
	column := d.Column(t, i.shown == keysPart)
	i.dict, i.remaining = nil, 0
	return column
}

func (i *dictIterator) Next(t *o.Thread) o.Value { return o.JoinHalves(i.NextPair(t)) }

func (i *dictIterator) NextPair(*o.Thread) (first, second o.Value) {
	d := i.dict
	if d == nil || i.remaining == 0 && i.kind != dictViews {
		return nil, nil
	}
	if d.Version() != i.version {
		if d.Len() != i.length {
			i.length = -1
			panic(o.RuntimeError.Errorf("%s", i.kind.Resized))
		}
		// Pairs may have moved, so going on could skip some.
		i.dict = nil
		panic(o.RuntimeError.Errorf("%s", i.kind.Rekeyed))
	}
	var key, value o.Value
	if i.isBackward {
		key, value, i.position = d.Previous(i.position)
	} else {
		key, value, i.position = d.Next(i.position)
	}
	switch i.remaining--; {
	case key == nil:
		i.dict = nil
		return nil, nil
	case i.shown == keysPart:
		return key, nil
	case i.shown == valuesPart:
		return value, nil
	}
	return key, value
}

func defineView(c *o.Class) {
	defineIter(c)
	o.Method(c, "__len__()", func(_ *o.Thread, v *view, _ []o.Value) o.Value { return o.Int(v.dict.Len()) })
	o.Method(c, "__reversed__()", func(_ *o.Thread, v *view, _ []o.Value) o.Value { return v.walk(true) })
	o.Method(c, "__repr__()", func(t *o.Thread, v *view, _ []o.Value) o.Value {
		return t.ReprOnce(v, "...", func() string { return ReprItems(t, o.TypeName(v)+"([", o.NewList(t.Collect(v)), "])") })
	})
	o.Getter(c, "mapping", func(_ *o.Thread, v *view) o.Value { return &o.MappingProxy{Mapping: v.owner} })
}

func (v *view) contains(t *o.Thread, item o.Value) bool {
	if v.shown == keysPart {
		return v.dict.Get(t, item) != nil
	}
	pair, ok := o.As[*o.Tuple](item)
	if !ok || len(pair.Items) != 2 {
		return false
	}
	value := v.dict.Get(t, pair.Items[0])
	return value != nil && t.Equal(value, pair.Items[1])
}

func asSetView(v o.Value) (*view, bool) {
	setView, ok := v.(*view)
	return setView, ok && setView.shown != valuesPart
}

// newSetOf copies an operand of a view's operator.
func newSetOf(t *o.Thread, operand o.Value) *o.Set {
	if v, ok := operand.(*view); ok && v.shown == keysPart {
		operand = v.owner
	}
	s := o.NewSet()
	s.Update(t, operand)
	return s
}

// hasItemIn reports whether some item of an iterable is in container, or is not.
func hasItemIn(t *o.Thread, iterable, container o.Value, isMember bool) bool {
	for item := range t.Each(iterable) {
		if t.Contains(container, item) == isMember {
			return true
		}
	}
	return false
}

func compareView(t *o.Thread, op o.Comparison, v *view, other o.Value) o.Value {
	_, isSet := o.As[*o.Set](other)
	if _, isView := asSetView(other); !isSet && !isView {
		return o.NotImplemented
	}
	length, otherLength := v.dict.Len(), t.Len(other)
	switch {
	case op <= o.Ne:
		return o.Bool((length == otherLength && !hasItemIn(t, v, other, false)) == (op == o.Eq))
	case op <= o.Le:
		return o.Bool(o.Holds(op, length, otherLength) && !hasItemIn(t, v, other, false))
	}
	return o.Bool(o.Holds(op, length, otherLength) && !hasItemIn(t, other, v, false))
}

func intersectView(t *o.Thread, left, right o.Value) o.Value {
	v, ok := asSetView(left)
	if !ok {
		v, right = right.(*view), left
	}
	if s, ok := right.(*o.Set); ok && !s.IsFrozen && v.dict.Len() <= s.Len() {
		return intersection(t, s, v)
	}
	if other, ok := asSetView(right); ok && other.dict.Len() > v.dict.Len() {
		v, right = other, v
	}
	result := o.NewSet()
	for item := range t.Each(right) {
		if v.contains(t, item) {
			result.Add(t, item)
		}
	}
	return result
}

// differingItems never hashes the pairs that two dicts share, so those may hold lists.
func differingItems(t *o.Thread, left, right *view) *o.Set {
	result := o.NewSet()
	for _, sides := range [][2]*view{{right, left}, {left, right}} {
		for item := range t.Each(sides[0]) {
			if !sides[1].contains(t, item) {
				result.Add(t, item)
			}
		}
	}
	return result
}

func defineSetView(c *o.Class) {
	defineView(c)
	o.DefineComparisons(c, compareView)
	o.Method(c, "__contains__(key, /)", func(t *o.Thread, v *view, a []o.Value) o.Value { return o.Bool(v.contains(t, a[0])) })
	o.Method(c, "isdisjoint(other, /)", func(t *o.Thread, v *view, a []o.Value) o.Value { return o.Bool(!hasItemIn(t, a[0], v, true)) })
	o.DefineOperator(c, o.And, intersectView)
	viaSet := func(op o.Operator, apply func(*o.Thread, *o.Set, o.Value)) {
		o.DefineOperator(c, op, func(t *o.Thread, left, right o.Value) o.Value {
			if op == o.Xor && o.IsInstance(left, DictItemsClass) && o.IsInstance(right, DictItemsClass) {
				return differingItems(t, left.(*view), right.(*view))
			}
			result := newSetOf(t, left)
			apply(t, result, right)
			return result
		})
	}
	viaSet(o.Or, unite)
	viaSet(o.Sub, subtract)
	viaSet(o.Xor, toggle)
}
