package etree

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/copy"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
)

var (
	elementClass  = o.NewClass(moduleName + ".Element")
	iteratorClass = o.NewIteratorClass("_elementtree._element_iterator").Final()
)

// element is an Element. Each child is an element, or an instance of a subclass.
type element struct {
	tag, text, tail o.Value
	attributes      *o.Dict
	children        o.List
}

// elementSize is about what an element takes, with its dict and texts.
const elementSize = 256

func (*element) Type() *o.Type { return elementClass.AsType() }

func newElement(tag o.Value, attributes *o.Dict) *element {
	return &element{tag: tag, text: o.None, tail: o.None, attributes: attributes}
}

// elementOf takes a value that is known to be an element.
func elementOf(v o.Value) *element { return o.Unwrap(v).(*element) }

func requireElement(v o.Value, what string) *element {
	e, ok := o.As[*element](v)
	if !ok {
		name := o.TypeName(v)
		if v == o.None {
			name = "None"
		}
		panic(o.TypeError.Errorf("%s must be %s.Element, not %s", what, moduleName, name))
	}
	return e
}

func checkedChildren(children ...o.Value) []o.Value {
	for _, child := range children {
		if _, ok := o.As[*element](child); !ok {
			panic(o.TypeError.Errorf("expected an Element, not \"%s\"", o.TypeName(child)))
		}
	}
	return children
}

// readAttributes merges a dict, which may be left out, with keywords.
func readAttributes(t *o.Thread, given, keywords o.Value, what string) *o.Dict {
	attributes := o.NewDict()
	if given != nil {
		if !o.IsInstance(given, o.DictClass) {
			panic(o.TypeError.Errorf("%s must be dict, not %s", what, o.TypeName(given)))
		}
		attributes.Update(t, given)
	}
	attributes.Update(t, keywords)
	return attributes
}

// walker goes through a tree in document order, and sees changes made on the way.
type walker struct {
	root o.Value
	open []position
}

type position struct {
	parent o.Value
	next   int
}

// step returns the next element to be entered or left, or nil at the end.
func (w *walker) step(t *o.Thread) (v o.Value, isEntering bool) {
	if t.Tick(); w.root != nil {
		v, w.root = w.root, nil
	} else if len(w.open) == 0 {
		return nil, false
	} else {
		top := &w.open[len(w.open)-1]
		children := elementOf(top.parent).children.Items
		if top.next >= len(children) {
			w.open = w.open[:len(w.open)-1]
			return top.parent, false
		}
		v = children[top.next]
		top.next++
	}
	if len(w.open) >= o.MaxDepth {
		panic(o.RecursionError.Errorf("maximum recursion depth exceeded%s", inXML))
	}
	w.open = append(w.open, position{parent: v})
	return v, true
}

const inXML = " in an XML document"

func iterate(t *o.Thread, root, tag o.Value) *o.FuncIterator {
	w, wantsAll := walker{root: root}, tag == o.None || t.Equal(tag, o.NewStr("*"))
	return o.NewIterator(iteratorClass, func() o.Value {
		for {
			if v, isEntering := w.step(t); v == nil || isEntering && (wantsAll || t.Equal(elementOf(v).tag, tag)) {
				return v
			}
		}
	})
}

func iterateText(t *o.Thread, root o.Value) *o.FuncIterator {
	w := walker{root: root}
	return o.NewIterator(iteratorClass, func() o.Value {
		for v, isEntering := w.step(t); len(w.open) > 0; v, isEntering = w.step(t) {
			text := elementOf(v).tail
			if isEntering {
				text = elementOf(v).text
			}
			if t.Truth(text) {
				return text
			}
		}
		return nil
	})
}

func allText(t *o.Thread, root o.Value) o.Value {
	return t.CallMethod(o.NewStr(""), "join", iterateText(t, root))
}

func defineFields(c *o.Class) {
	field := func(name string, of func(*element) *o.Value) {
		o.Property(c, name, func(_ *o.Thread, e *element) o.Value { return *of(e) }, func(_ *o.Thread, e *element, v o.Value) {
			if v == nil {
				panic(o.AttributeError.Errorf("can't delete element attribute"))
			}
			*of(e) = v
		})
	}
	field("tag", func(e *element) *o.Value { return &e.tag })
	field("text", func(e *element) *o.Value { return &e.text })
	field("tail", func(e *element) *o.Value { return &e.tail })
	o.Property(c, "attrib", func(_ *o.Thread, e *element) o.Value { return e.attributes }, func(_ *o.Thread, e *element, v o.Value) {
		attributes, ok := o.As[*o.Dict](v)
		if !ok {
			panic(o.TypeError.Errorf("attrib must be dict, not %s", o.TypeName(o.OrNone(v))))
		}
		e.attributes = attributes
	})
	o.Method(c, "get(key, default=None)", func(t *o.Thread, e *element, a []o.Value) o.Value {
		if value := e.attributes.Get(t, a[0]); value != nil {
			return value
		}
		return a[1]
	})
	change(c, "set(key, value, /)", func(t *o.Thread, e *element, a []o.Value) { e.attributes.Set(t, a[0], a[1]) })
	for _, view := range []string{"keys", "items"} {
		o.Method(c, view+"()", func(t *o.Thread, e *element, _ []o.Value) o.Value {
			return o.NewList(t.Collect(t.CallMethod(e.attributes, view)))
		})
	}
}

// change defines a method that returns None.
func change(c *o.Class, signature string, apply func(*o.Thread, *element, []o.Value)) {
	o.Method(c, signature, func(t *o.Thread, e *element, a []o.Value) o.Value {
		apply(t, e, a)
		return o.None
	})
}

// checkSubscript gives an element's errors, where its list of children would give a list's.
func (e *element) checkSubscript(t *o.Thread, key o.Value, what string) (isSlice bool) {
	if _, isSlice = key.(*o.Slice); isSlice {
		return true
	} else if !o.HasIndex(key) {
		panic(o.TypeError.Errorf("element indices must be integers"))
	}
	if index, count := t.ClampedIndex(key), len(e.children.Items); index >= count || index < -count {
		panic(o.IndexError.Errorf("%s index out of range", what))
	}
	return false
}

func defineChildren(c *o.Class) {
	o.Method(c, "__len__()", func(_ *o.Thread, e *element, _ []o.Value) o.Value { return o.Int(len(e.children.Items)) })
	o.Method(c, "__iter__()", func(t *o.Thread, e *element, _ []o.Value) o.Value { return t.IterValue(&e.children) })
	o.Method(c, "__bool__()", func(t *o.Thread, e *element, _ []o.Value) o.Value {
		timemod.Deprecate(t, "Testing an element's truth value will always return True in future versions.  "+
			"Use specific 'len(elem)' or 'elem is not None' test instead.")
		return o.Bool(len(e.children.Items) > 0)
	})
	o.Method(c, "__getitem__(key, /)", func(t *o.Thread, e *element, a []o.Value) o.Value {
		e.checkSubscript(t, a[0], "child")
		return t.GetItem(&e.children, a[0])
	})
	change(c, "__setitem__(key, value, /)", func(t *o.Thread, e *element, a []o.Value) {
		if e.checkSubscript(t, a[0], "child assignment") {
			t.SetItem(&e.children, a[0], o.NewList(checkedChildren(t.Collect(a[1])...)))
		} else {
			t.SetItem(&e.children, a[0], checkedChildren(a[1])[0])
		}
	})
	change(c, "__delitem__(key, /)", func(t *o.Thread, e *element, a []o.Value) {
		e.checkSubscript(t, a[0], "child assignment")
		t.DelItem(&e.children, a[0])
	})
	change(c, "append(subelement, /)", func(t *o.Thread, e *element, a []o.Value) {
		requireElement(a[0], "append() argument 1")
		e.children.Append(t, a[0])
	})
	change(c, "extend(elements, /)", func(t *o.Thread, e *element, a []o.Value) {
		t.CallMethod(&e.children, "extend", o.NewList(checkedChildren(t.Collect(a[0])...)))
	})
	change(c, "insert(index, subelement, /)", func(t *o.Thread, e *element, a []o.Value) {
		requireElement(a[1], "insert() argument 2")
		t.CallMethod(&e.children, "insert", a...)
	})
	change(c, "remove(subelement, /)", func(t *o.Thread, e *element, a []o.Value) {
		requireElement(a[0], "remove() argument")
		t.CallMethod(&e.children, "remove", a...)
	})
	change(c, "clear()", func(_ *o.Thread, e *element, _ []o.Value) { *e = *newElement(e.tag, o.NewDict()) })
}

func (e *element) clone() *element {
	return &element{e.tag, e.text, e.tail, e.attributes, o.List{Items: slices.Clone(e.children.Items)}}
}

func (e *element) deepClone(t *o.Thread) *element {
	t.Enter(inXML)
	twin := e.clone()
	if e.attributes.Len() == 0 {
		twin.attributes = o.NewDict()
	} else {
		twin.attributes = copy.Deep(t, e.attributes).(*o.Dict)
	}
	for i, child := range twin.children.Items {
		twin.children.Items[i] = elementOf(child).deepClone(t)
	}
	t.Leave()
	return twin
}

func defineElement(c *o.Class) {
	defineFields(c)
	defineChildren(c)
	defineSearches(c, func(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
		requireElement(self, "self")
		return self
	})
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return newElement(o.None, o.NewDict()) })
	change(c, "__init__(tag, /, attrib=?, **extra)", func(t *o.Thread, e *element, a []o.Value) {
		e.tag, e.attributes = a[0], readAttributes(t, a[1], a[2], "Element() argument 2")
	})
	defineState(c)
	o.Method(c, "makeelement(tag, attrib, /)", func(t *o.Thread, _ *element, a []o.Value) o.Value {
		return newElement(a[0], readAttributes(t, a[1], o.NewDict(), "makeelement() argument 2"))
	})
	o.Method(c, "itertext()", func(t *o.Thread, e *element, _ []o.Value) o.Value { return iterateText(t, e) })
	o.Method(c, "__copy__()", func(_ *o.Thread, e *element, _ []o.Value) o.Value { return e.clone() })
	o.Method(c, "__deepcopy__(memo, /)", func(t *o.Thread, e *element, _ []o.Value) o.Value { return e.deepClone(t) })
	o.Method(c, "__repr__()", func(t *o.Thread, e *element, _ []o.Value) o.Value {
		return o.NewStr("<Element " + t.Repr(e.tag) + " at " + t.Address(e) + ">")
	})
}
