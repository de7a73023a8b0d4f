package ast

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// node is a node that the parser made; one that a program makes is an ordinary instance. It keeps its fields
// and position outside its dict, in a quarter of the memory, until a change that won't fit there unpacks it.
type node struct {
	o.Attributes
	// kind has no shape once the node is unpacked.
	kind   *kind
	fields []o.Value
	span   syntax.Span
}

func (n *node) Type() *o.Type { return n.kind.class.AsType() }

// newNode copies the fields, into the node's own allocation if they are few.
func newNode(k *kind, span syntax.Span, fields []o.Value) *node {
	var n *node
	switch len(fields) {
	case 1, 2:
		block := new(struct {
			node
			room [2]o.Value
		})
		n, block.fields = &block.node, block.room[:len(fields)]
	case 3:
		block := new(struct {
			node
			room [3]o.Value
		})
		n, block.fields = &block.node, block.room[:]
	default:
		n = &node{fields: make([]o.Value, len(fields))}
	}
	n.kind, n.span = k, span
	copy(n.fields, fields)
	return n
}

func (n *node) coordinate(name string) *int32 {
	if !n.kind.hasPosition {
		return nil
	}
	switch name {
	case "lineno":
		return &n.span.Line
	case "col_offset":
		return &n.span.Col
	case "end_lineno":
		return &n.span.EndLine
	case "end_col_offset":
		return &n.span.EndCol
	}
	return nil
}

// PackedAttr implements object.Packed.
func (n *node) PackedAttr(name string) o.Value {
	if n.kind.shape == nil {
		return nil
	}
	if i := slices.Index(n.kind.fieldNames, name); i >= 0 {
		return n.fields[i]
	}
	if coordinate := n.coordinate(name); coordinate != nil {
		return o.Int(*coordinate)
	}
	return nil
}

// SetPackedAttr implements object.Packed.
func (n *node) SetPackedAttr(name string, value o.Value) bool {
	if n.PackedAttr(name) == nil {
		return false
	}
	if i := slices.Index(n.kind.fieldNames, name); i >= 0 && value != nil {
		n.fields[i] = value
		return true
	}
	if number, isInt := value.(o.Int); isInt && number == o.Int(int32(number)) {
		*n.coordinate(name) = int32(number)
		return true
	}
	n.unpack()
	return false
}

// stateOf returns a copy of any node's own attributes.
func stateOf(v o.Value) *o.Dict {
	n, isParsed := v.(*node)
	if !isParsed || n.kind.shape == nil {
		return o.AttributesOf(v).Dict().Copy()
	}
	state := o.NewDictSized(len(n.fields) + len(positionNames))
	for i, name := range n.kind.fieldNames {
		state.SetString(name, n.fields[i])
	}
	if n.kind.hasPosition {
		for _, name := range &positionNames {
			state.SetString(name, n.PackedAttr(name))
		}
	}
	for _, name := range n.Dict().StringKeys() {
		state.SetString(name, n.OwnAttr(name))
	}
	return state
}

func (n *node) unpack() {
	if n.kind.shape != nil {
		n.SetDict(stateOf(n))
		n.kind, n.fields = &kind{class: n.kind.class}, nil
	}
}

// ClassPlace implements object.Packed. An unpacked node has a kind of its own.
func (n *node) ClassPlace() **o.Class {
	n.unpack()
	return &n.kind.class
}

func unpacked(v o.Value) o.Value {
	if n, isParsed := v.(*node); isParsed {
		n.unpack()
	}
	return v
}

// defineUnpacking overrides what would otherwise miss the attributes outside the dict.
func defineUnpacking(c *o.Class) {
	dict := c.Own("__dict__")
	o.Property(c, "__dict__", func(t *o.Thread, self o.Value) o.Value { return t.Bind(dict, unpacked(self), c) },
		func(t *o.Thread, self, v o.Value) { t.CallSpecial(dict, "__set__", unpacked(self), o.OrNone(v)) })
	for _, name := range []string{"__dir__", "__getstate__"} {
		o.Method(c, name+"()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			return t.Call(o.ObjectClass.Lookup(name), unpacked(self))
		})
	}
}

// field returns an attribute of any node, or nil.
func (g *grammar) field(v o.Value, name string) o.Value {
	if n, isParsed := v.(*node); isParsed {
		if value := n.PackedAttr(name); value != nil {
			return value
		}
	}
	return g.thread.LookupAttr(v, name)
}

// eachField visits the fields that _fields names. value is nil for one that the node lacks.
func (g *grammar) eachField(v o.Value, visit func(name string, value o.Value)) {
	if n, isParsed := v.(*node); isParsed && n.hasOwnShape() {
		for i, name := range n.kind.fieldNames {
			if n.kind.shape != nil {
				visit(name, n.fields[i])
			} else { // the visit unpacked it
				visit(name, g.field(v, name))
			}
		}
		return
	}
	// Not a range over a function, which would make every caller's closure an allocation.
	for _, item := range g.items(v, "_fields") {
		g.thread.Tick()
		name := o.Text(item, "a name in _fields")
		visit(name, g.field(v, name))
	}
}

// hasOwnShape is true unless the node is unpacked, or a program has changed its _fields.
func (n *node) hasOwnShape() bool {
	return n.kind.shape != nil && n.OwnAttr("_fields") == nil && n.kind.class.Own("_fields") == o.Value(n.kind.fields)
}

func (g *grammar) eachChild(v o.Value, visit func(child o.Value)) {
	g.eachField(v, func(_ string, value o.Value) {
		list, isList := o.As[*o.List](value)
		if !isList && value != nil && g.isNode(value) {
			visit(value)
		}
		// The list may change meanwhile.
		for i := 0; isList && i < len(list.Items); i++ {
			if g.thread.Tick(); g.isNode(list.Items[i]) {
				visit(list.Items[i])
			}
		}
	})
}
