package ast

import o "github.com/periscope/periscope/sandbox/internal/object"

// dumper writes a tree as the calls that would build it.
type dumper struct {
	*grammar
	out                                   *o.Builder
	isAnnotated, hasAttributes, showEmpty bool
	isIndented                            bool
	indent                                string
}

// argument is a part of such a call. name is empty if it goes by position.
type argument struct {
	name  string
	value o.Value
}

func (g *grammar) dump(t *o.Thread, a []o.Value) o.Value {
	node, annotateFields, includeAttributes, givenIndent, showEmpty := a[0], a[1], a[2], a[3], a[4]
	if !g.isNode(node) {
		panic(o.TypeError.Errorf("expected AST, got '%s'", o.ClassOf(node).Name))
	}
	d := dumper{grammar: g, out: t.NewBuilder(), isAnnotated: t.Truth(annotateFields), hasAttributes: t.Truth(includeAttributes), showEmpty: t.Truth(showEmpty)}
	if indent := givenIndent; !o.IsNone(indent) {
		if !o.IsInstance(indent, o.StrClass) {
			indent = t.Binary(o.Mul, o.NewStr(" "), indent)
		}
		d.isIndented, d.indent = true, t.Str(indent)
	}
	d.value(node, 1)
	return d.out.Str()
}

func isEmptyList(v o.Value) bool {
	list, isList := o.As[*o.List](v)
	return isList && len(list.Items) == 0
}

// isLeftOut is true of an attribute that is missing, or is None and may be.
func isLeftOut(v o.Value, name string, value o.Value) bool {
	return value == nil || value == o.None && o.ClassOf(v).Lookup(name) == o.None
}

func (d *dumper) arguments(v o.Value) (shown []argument) {
	isByName, kindName := d.isAnnotated, d.nameOf(v)
	var skipped []argument // empty values, which a later one given by position must follow
	d.eachField(v, func(name string, value o.Value) {
		switch {
		case isLeftOut(v, name, value):
			isByName = true
		case !d.showEmpty && (value == o.None || isEmptyList(value)) && kindName != "Constant" && kindName != "MatchSingleton":
			if !isByName {
				skipped = append(skipped, argument{value: value})
			}
		case isByName:
			shown = append(shown, argument{name, value})
		default:
			shown, skipped = append(append(shown, skipped...), argument{value: value}), nil
		}
	})
	if d.hasAttributes {
		for item := range d.thread.Each(d.thread.GetAttr(v, "_attributes")) {
			name := o.Text(item, "a name in _attributes")
			if value := d.field(v, name); !isLeftOut(v, name, value) {
				shown = append(shown, argument{name, value})
			}
		}
	}
	return shown
}

// fitsOneLine is true of at most three arguments, none of which holds anything.
func (d *dumper) fitsOneLine(parts []argument) bool {
	for _, part := range parts {
		if list, isList := o.As[*o.List](part.value); isList && len(list.Items) > 0 || d.isNode(part.value) && len(d.arguments(part.value)) > 0 {
			return false
		}
	}
	return len(parts) <= 3
}

func (d *dumper) value(v o.Value, level int) {
	list, isList := o.As[*o.List](v)
	switch {
	case isList:
		parts := make([]argument, len(list.Items))
		for i, item := range list.Items {
			parts[i].value = item
		}
		d.sequence("[", parts, "]", level, d.isIndented)
	case d.isNode(v):
		parts := d.arguments(v)
		d.out.Add(o.ClassOf(v).Name)
		d.sequence("(", parts, ")", level, d.isIndented && !d.fitsOneLine(parts))
	default:
		d.out.Add(d.thread.Repr(v))
	}
}

func (d *dumper) sequence(opening string, parts []argument, closing string, level int, isBroken bool) {
	d.thread.Enter("")
	d.out.Add(opening)
	for i, part := range parts {
		if d.thread.Tick(); i > 0 {
			d.out.AddByte(',')
		}
		if isBroken {
			d.out.AddByte('\n')
			d.out.Repeat(d.indent, level)
		} else if i > 0 {
			d.out.AddByte(' ')
		}
		if part.name != "" {
			d.out.Add(part.name)
			d.out.AddByte('=')
		}
		d.value(part.value, level+1)
	}
	d.out.Add(closing)
	d.thread.Leave()
}
