package etree

import o "github.com/periscope/periscope/sandbox/internal/object"

var builderClass = o.NewClass(moduleName + ".TreeBuilder")

// treeBuilder is a TreeBuilder.
type treeBuilder struct {
	// The factories are nil or None for the module's own.
	elementFactory, commentFactory, instructionFactory o.Value
	keepsComments, keepsInstructions                   bool
	open                                               []o.Value
	// last is the node that pending belongs to: as its tail if it has ended, else as its text.
	root, last o.Value
	hasEnded   bool
	pending    []byte
}

func (*treeBuilder) Type() *o.Type { return builderClass.AsType() }

func (b *treeBuilder) data(t *o.Thread, text string) {
	if b.last != nil {
		t.Reserve(len(b.pending)+len(text), 1)
		b.pending = append(b.pending, text...)
	}
}

func (b *treeBuilder) flush(t *o.Thread) {
	if len(b.pending) == 0 {
		return
	}
	name, text := "text", o.Value(o.NewStr(string(b.pending)))
	if b.pending = b.pending[:0]; b.hasEnded {
		name = "tail"
	}
	e, isPlain := b.last.(*element)
	if isPlain && b.hasEnded && e.tail == o.None {
		e.tail = text
		return
	} else if isPlain && !b.hasEnded && e.text == o.None {
		e.text = text
		return
	}
	if earlier := t.GetAttr(b.last, name); earlier != o.None {
		text = t.Binary(o.Add, earlier, text)
	}
	t.SetAttr(b.last, name, text)
}

func (b *treeBuilder) attach(t *o.Thread, node o.Value) {
	parent := b.open[len(b.open)-1]
	if e, ok := parent.(*element); ok {
		e.children.Append(t, checkedChildren(node)[0])
	} else {
		t.CallMethod(parent, "append", node)
	}
}

func (b *treeBuilder) start(t *o.Thread, tag o.Value, attributes *o.Dict) (node o.Value) {
	if b.flush(t); o.IsNone(b.elementFactory) {
		node = newElement(tag, attributes)
	} else {
		node = t.Call(b.elementFactory, tag, attributes)
	}
	switch {
	case len(b.open) > 0:
		b.attach(t, node)
	case b.root != nil:
		panic(t.ExceptionFrom(t.Call(parseError, o.NewStr("multiple elements on top level"))))
	default:
		b.root = node
	}
	b.open, b.last, b.hasEnded = append(b.open, node), node, false
	return node
}

func (b *treeBuilder) end(t *o.Thread) o.Value {
	if b.flush(t); len(b.open) == 0 {
		panic(o.IndexError.Errorf("pop from empty stack"))
	}
	b.open, b.last, b.hasEnded = b.open[:len(b.open)-1], b.open[len(b.open)-1], true
	return b.last
}

// note makes a node of the kind "comment" or "pi".
func (b *treeBuilder) note(t *o.Thread, kind string, parts []o.Value) o.Value {
	factory, usual, isKept := b.commentFactory, o.State[settings](t).comment, b.keepsComments
	if kind == "pi" {
		factory, usual, isKept = b.instructionFactory, o.State[settings](t).instruction, b.keepsInstructions
	}
	if b.flush(t); o.IsNone(factory) {
		factory = usual
	}
	node := t.Call(factory, parts...)
	if isKept && len(b.open) > 0 {
		b.attach(t, node)
		b.last, b.hasEnded = node, true
	}
	return node
}

func defineBuilder(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &treeBuilder{} })
	o.Method(c, "__init__(element_factory=None, *, comment_factory=None, pi_factory=None, insert_comments=False, insert_pis=False)",
		func(t *o.Thread, b *treeBuilder, a []o.Value) o.Value {
			elementFactory, commentFactory, piFactory, insertComments, insertPis := a[0], a[1], a[2], a[3], a[4]
			b.elementFactory, b.commentFactory, b.instructionFactory = elementFactory, commentFactory, piFactory
			b.keepsComments, b.keepsInstructions = t.Truth(insertComments), t.Truth(insertPis)
			return o.None
		})
	o.Method(c, "start(tag, attrs, /)", func(t *o.Thread, b *treeBuilder, a []o.Value) o.Value {
		attributes, ok := o.As[*o.Dict](a[1])
		if !ok {
			panic(o.TypeError.Errorf("start() argument 2 must be dict, not %s", o.TypeName(a[1])))
		}
		return b.start(t, a[0], attributes)
	})
	o.Method(c, "end(tag, /)", func(t *o.Thread, b *treeBuilder, _ []o.Value) o.Value { return b.end(t) })
	o.Method(c, "data(data, /)", func(t *o.Thread, b *treeBuilder, a []o.Value) o.Value {
		b.data(t, o.Text(a[0], "data() argument"))
		return o.None
	})
	o.Method(c, "comment(text, /)", func(t *o.Thread, b *treeBuilder, a []o.Value) o.Value { return b.note(t, "comment", a) })
	o.Method(c, "pi(target, text=None, /)", func(t *o.Thread, b *treeBuilder, a []o.Value) o.Value { return b.note(t, "pi", a) })
	o.Method(c, "close()", func(_ *o.Thread, b *treeBuilder, _ []o.Value) o.Value { return o.OrNone(b.root) })
}
