package re

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	stepperClass = o.NewClass("_sre.SRE_Scanner").Final()
	scannerClass = o.NewClass("re.Scanner").Plain().WithDict()
)

// stepper is what Pattern.scanner returns.
type stepper struct{ cursor }

func (*stepper) Type() *o.Type { return stepperClass.AsType() }

func init() {
	stepperClass.Define(func(c *o.Class) {
		o.Getter(c, "pattern", func(_ *o.Thread, s *stepper) o.Value { return s.pattern })
		o.Method(c, "match()", func(t *o.Thread, s *stepper, _ []o.Value) o.Value { return o.OrNone(s.nextMatch(t, atStart)) })
		o.Method(c, "search()", func(t *o.Thread, s *stepper, _ []o.Value) o.Value { return o.OrNone(s.nextMatch(t, 0)) })
	})
	scannerClass.Define(func(c *o.Class) {
		o.DictAttribute(c)
		o.Method(c, "def __init__(lexicon, flags=0)", initScanner)
		o.Method(c, "def scan(string)", scan)
	})
}

// initScanner joins the phrases into one pattern, where each is a group.
func initScanner(t *o.Thread, self o.Value, a []o.Value) o.Value {
	tree := &syntaxTree{root: &node{kind: alternatives}, flags: t.Index(a[1]), groups: []*node{nil}}
	isBytes := false
	for entry := range t.Each(a[0]) {
		phrase := compile(t, t.Unpack(entry, 2)[0], a[1])
		if phrase.groupCount() > 0 {
			panic(o.Unsupported("a capturing group in a phrase of re.Scanner").WithHint("Write (?:...) instead."))
		}
		number := len(tree.groups)
		t.Reserve(number, nodeSize)
		tree.groups = append(tree.groups, measured(&node{kind: capture, group: number, children: []*node{phrase.root}}))
		isBytes = phrase.isBytes
	}
	if tree.root.children = tree.groups[1:]; tree.groupCount() == 0 {
		tree.root.kind = sequence
	}
	measured(tree.root)
	t.SetAttr(self, "lexicon", a[0])
	t.SetAttr(self, "scanner", newPattern(t, o.None, tree, isBytes))
	return o.None
}

func scan(t *o.Thread, self o.Value, a []o.Value) o.Value {
	c := compile(t, t.GetAttr(self, "scanner"), o.Int(0)).cursor(t, a[0], nil, nil)
	tokens, end := o.NewList(nil), 0
	for {
		m, ok := c.nextMatch(t, atStart).(*match)
		if !ok || m.spans[1] == end {
			return o.NewTuple(tokens, c.text.like(c.text.content[end:]))
		}
		action := t.GetItem(t.GetItem(t.GetAttr(self, "lexicon"), o.Int(m.lastGroup()-1)), o.Int(1))
		if o.IsCallable(action) {
			t.SetAttr(self, "match", m)
			action = t.Call(action, self, m.group(t, nil))
		}
		if end = m.spans[1]; !o.IsNone(action) {
			tokens.Append(t, action)
		}
	}
}
