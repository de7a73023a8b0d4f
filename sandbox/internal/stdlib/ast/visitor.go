package ast

import o "github.com/periscope/periscope/sandbox/internal/object"

// visitors is what NodeVisitor and NodeTransformer remember between calls.
type visitors struct {
	*grammar
	// methods gives the method's name for the name of a node's class.
	methods        map[string]string
	visit, generic o.AttributeCache
}

func (g *grammar) loadVisitors(m *o.Module) {
	t := g.thread
	v := &visitors{grammar: g, methods: map[string]string{}}
	v.visit.Name, v.generic.Name = t.Intern("visit"), t.Intern("generic_visit")
	visitor := newClass(t, "NodeVisitor", "Walks a tree, calling visit_X for each node of class X, or else generic_visit.")
	o.Method(visitor, "def visit(node)", func(_ *o.Thread, self o.Value, a []o.Value) o.Value { return v.dispatch(self, a[0]) })
	o.Method(visitor, "def generic_visit(node)", func(_ *o.Thread, self o.Value, a []o.Value) o.Value {
		g.eachChild(a[0], func(child o.Value) { v.call(&v.visit, self, child) })
		return o.None
	})
	o.Method(visitor, "def visit_Constant(node)", func(_ *o.Thread, self o.Value, a []o.Value) o.Value { return v.constant(self, a[0]) })
	transformer := newClass(t, "NodeTransformer", "A visitor whose results replace the nodes: None removes one, and a list splices in several.", visitor)
	o.Method(transformer, "def generic_visit(node)", func(_ *o.Thread, self o.Value, a []o.Value) o.Value { return v.transform(self, a[0]) })
	m.Classes(visitor, transformer)
}

func (v *visitors) call(method *o.AttributeCache, self, node o.Value) o.Value {
	function, first := method.Method(v.thread, self)
	return v.thread.Invoke(function, first, []o.Value{node}, nil)
}

func (v *visitors) dispatch(self, node o.Value) o.Value {
	t, className := v.thread, o.ClassOf(node).Name
	name, isKnown := v.methods[className]
	if !isKnown {
		name = "visit_" + className
		v.methods[className] = name
	}
	if method := t.LookupAttr(self, name); method != nil {
		return t.Call(method, node)
	}
	return v.call(&v.generic, self, node)
}

// constant calls visit_Num and its kin, which visitors from before Python 3.8 define.
func (v *visitors) constant(self, node o.Value) o.Value {
	t, name := v.thread, ""
	switch value := t.GetAttr(node, "value"); o.Unwrap(value).(type) {
	case o.Int, *o.BigInt, o.Float, o.Complex:
		name = "visit_Num"
	case *o.Str:
		name = "visit_Str"
	case o.Bytes:
		name = "visit_Bytes"
	default:
		switch value {
		case o.Ellipsis:
			name = "visit_Ellipsis"
		case o.None, o.True, o.False:
			name = "visit_NameConstant"
		}
	}
	if name != "" {
		if method := t.LookupAttr(self, name); method != nil {
			warnDeprecated(t, "%s is deprecated; add visit_Constant", name)
			return t.Call(method, node)
		}
	}
	return v.call(&v.generic, self, node)
}

func (v *visitors) transform(self, node o.Value) o.Value {
	v.eachField(node, func(name string, old o.Value) {
		if list, isList := o.As[*o.List](old); isList {
			list.Items = v.transformItems(self, list)
		} else if old != nil && v.isNode(old) {
			replacement := v.call(&v.visit, self, old)
			if o.IsNone(replacement) {
				replacement = nil
			}
			v.thread.SetAttr(node, name, replacement)
		}
	})
	return node
}

func (v *visitors) transformItems(self o.Value, list *o.List) []o.Value {
	t, kept := v.thread, o.NewList(make([]o.Value, 0, len(list.Items)))
	for i := 0; i < len(list.Items); i++ {
		t.Tick()
		item := list.Items[i]
		if !v.isNode(item) {
			kept.Append(t, item)
		} else if item = v.call(&v.visit, self, item); v.isNode(item) {
			kept.Append(t, item)
		} else if !o.IsNone(item) {
			for part := range t.Each(item) {
				kept.Append(t, part)
			}
		}
	}
	return kept.Items
}
