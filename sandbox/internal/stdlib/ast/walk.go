package ast

import o "github.com/periscope/periscope/sandbox/internal/object"

var generatorClass = o.NewIteratorClass("generator")

func (g *grammar) loadWalks(m *o.Module) {
	m.Func("def walk(node)", func(t *o.Thread, a []o.Value) o.Value {
		// Each node's children are noted before it is given out, so that changing it doesn't change the walk.
		level, next, position := o.NewList([]o.Value{a[0]}), o.NewList(nil), 0
		note := func(child o.Value) { next.Append(t, child) }
		return o.NewIterator(generatorClass, func() o.Value {
			if position >= len(level.Items) {
				level, next, position = next, level, 0
				if next.Items = next.Items[:0]; len(level.Items) == 0 {
					return nil
				}
			}
			current := level.Items[position]
			position++
			g.eachChild(current, note)
			return current
		})
	})
	m.Func("def iter_fields(node)", func(t *o.Thread, a []o.Value) o.Value {
		next := g.fieldCursor(a[0])
		return o.NewIterator(generatorClass, func() o.Value {
			if name, value := next(); name != nil {
				return o.NewTuple(name, value)
			}
			return nil
		})
	})
	m.Func("def iter_child_nodes(node)", func(t *o.Thread, a []o.Value) o.Value { return g.children(a[0]) })
}

// fieldCursor reads each field only when its turn comes. name is nil at the end.
func (g *grammar) fieldCursor(v o.Value) func() (name, value o.Value) {
	var names o.Iterator
	return func() (o.Value, o.Value) {
		if names == nil {
			names = g.thread.Iter(g.thread.GetAttr(v, "_fields"))
		}
		for name := names.Next(g.thread); name != nil; name = names.Next(g.thread) {
			g.thread.Tick()
			if value := g.field(v, o.Text(name, "a name in _fields")); value != nil {
				return name, value
			}
		}
		return nil, nil
	}
}

func (g *grammar) children(v o.Value) o.Value {
	nextField, position := g.fieldCursor(v), 0
	var list *o.List
	return o.NewIterator(generatorClass, func() o.Value {
		for {
			var candidate o.Value
			if g.thread.Tick(); list != nil && position < len(list.Items) {
				candidate = list.Items[position]
				position++
			} else if _, candidate = nextField(); candidate == nil {
				return nil
			} else {
				list, _ = o.As[*o.List](candidate)
				position = 0
			}
			if g.isNode(candidate) {
				return candidate
			}
		}
	})
}
