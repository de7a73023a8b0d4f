package re

import (
	"fmt"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var matchClass = o.NewClass("re.Match").NotIterable().Final()

func init() { matchClass.Define(defineMatch) }

// match is a re.Match.
type match struct {
	search
	spans spans
	// few saves an allocation for most patterns.
	few [9]int
}

func (*match) Type() *o.Type { return matchClass.AsType() }

func newMatch(s *search, found spans) *match {
	m := &match{search: *s}
	m.spans = append(m.few[:0], found...)
	return m
}

// nextMatch returns nil if there is none.
func (c *cursor) nextMatch(t *o.Thread, how mode) o.Value {
	if found := c.next(t, how); found != nil {
		return newMatch(&c.search, found)
	}
	return nil
}

func (m *match) groupIndex(t *o.Thread, key o.Value) int {
	if key == nil {
		return 0
	}
	if name, ok := o.As[*o.Str](key); ok {
		if group, ok := m.pattern.numbers[name.String()]; ok {
			return group
		}
	} else if o.HasIndex(key) {
		if group := t.ClampedIndex(key); group >= 0 && group < len(m.pattern.groups) {
			return group
		}
	} else if len(m.pattern.names) > 0 {
		t.Hash(key)
	}
	panic(o.IndexError.Errorf("no such group"))
}

func (m *match) group(t *o.Thread, key o.Value) o.Value {
	return m.groupOr(m.spans, m.groupIndex(t, key), o.None)
}

// edge is a group's start, or with side 1 its end.
func (m *match) edge(t *o.Thread, group, side int) o.Value {
	return t.Int(int64(m.text.index(m.spans[2*group+side])))
}

func (m *match) span(t *o.Thread, group int) o.Value {
	return o.NewTuple(m.edge(t, group, 0), m.edge(t, group, 1))
}

// lastGroup returns the group that closed last, or -1.
func (m *match) lastGroup() int { return m.spans[len(m.spans)-1] }

func defineMatch(c *o.Class) {
	defineCommon(c)
	o.VariadicMethod(c, "group", func(t *o.Thread, m *match, keys []o.Value, names []string) o.Value {
		switch {
		case len(names) > 0:
			panic(o.TypeError.Errorf("Match.group() takes no keyword arguments"))
		case len(keys) == 0:
			return m.group(t, nil)
		case len(keys) == 1:
			return m.group(t, keys[0])
		}
		groups := o.MakeTuple(len(keys))
		for i, key := range keys {
			groups.Items[i] = m.group(t, key)
		}
		return groups
	})
	o.Method(c, "__getitem__(key, /)", func(t *o.Thread, m *match, a []o.Value) o.Value { return m.group(t, a[0]) })
	o.Method(c, "groups(default=None)", func(_ *o.Thread, m *match, a []o.Value) o.Value { return m.groupsOr(m.spans, a[0]) })
	o.Method(c, "groupdict(default=None)", func(_ *o.Thread, m *match, a []o.Value) o.Value {
		return m.pattern.byName(func(group int) o.Value { return m.groupOr(m.spans, group, a[0]) })
	})
	for side, name := range []string{"start", "end"} {
		o.Method(c, name+"(group=?, /)", func(t *o.Thread, m *match, a []o.Value) o.Value {
			return m.edge(t, m.groupIndex(t, a[0]), side)
		})
	}
	o.Method(c, "span(group=?, /)", func(t *o.Thread, m *match, a []o.Value) o.Value { return m.span(t, m.groupIndex(t, a[0])) })
	o.Method(c, "expand(template)", func(t *o.Thread, m *match, a []o.Value) o.Value {
		result := t.NewBuilder()
		m.pattern.template(t, a[0]).expand(result, &m.search, m.spans, 0)
		return m.text.like(result.String())
	})
	o.Method(c, "__repr__()", func(t *o.Thread, m *match, _ []o.Value) o.Value {
		return o.NewStr(fmt.Sprintf("<re.Match object; span=%s, match=%.50s>", t.Repr(m.span(t, 0)), t.Repr(m.group(t, nil))))
	})
	defineMatchAttributes(c)
}

func defineMatchAttributes(c *o.Class) {
	o.Getter(c, "re", func(_ *o.Thread, m *match) o.Value { return m.pattern })
	o.Getter(c, "string", func(_ *o.Thread, m *match) o.Value { return m.subject })
	o.Getter(c, "pos", func(_ *o.Thread, m *match) o.Value { return o.Int(m.text.index(m.pos)) })
	o.Getter(c, "endpos", func(_ *o.Thread, m *match) o.Value { return o.Int(m.text.index(m.endpos)) })
	o.Getter(c, "regs", func(t *o.Thread, m *match) o.Value {
		all := o.MakeTuple(len(m.pattern.groups))
		for group := range all.Items {
			all.Items[group] = m.span(t, group)
		}
		return all
	})
	o.Getter(c, "lastindex", func(_ *o.Thread, m *match) o.Value {
		if last := m.lastGroup(); last > 0 {
			return o.Int(last)
		}
		return o.None
	})
	o.Getter(c, "lastgroup", func(_ *o.Thread, m *match) o.Value {
		if name, ok := m.pattern.names[m.lastGroup()]; ok {
			return o.NewStr(name)
		}
		return o.None
	})
}
