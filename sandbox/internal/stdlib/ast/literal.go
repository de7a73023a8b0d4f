package ast

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func literalEval(t *o.Thread, a []o.Value) o.Value {
	g, tree := grammarOf(t), a[0]
	if text, isText := o.As[*o.Str](tree); isText {
		tree = Parse(t, o.NewStr(strings.TrimLeft(text.String(), " \t")), "<unknown>", "eval", 0)
	}
	if g.nameOf(tree) == "Expression" {
		tree = t.GetAttr(tree, "body")
	}
	return g.literal(tree)
}

func (g *grammar) literal(v o.Value) o.Value {
	g.thread.Enter("")
	value := g.literalOrNil(v)
	if value == nil {
		panic(g.malformed(v))
	}
	g.thread.Leave()
	return value
}

func (g *grammar) literalOrNil(v o.Value) o.Value {
	t := g.thread
	switch g.nameOf(v) {
	case "Constant":
		return t.GetAttr(v, "value")
	case "List":
		return g.literals(v)
	case "Tuple":
		return o.TupleOf(g.literals(v).Items)
	case "Set":
		return t.Call(o.SetClass, g.literals(v))
	case "Dict":
		keys, values, dict := g.items(v, "keys"), g.items(v, "values"), o.NewDict()
		if len(keys) != len(values) {
			return nil
		}
		for i, key := range keys {
			dict.Set(t, g.literal(key), g.literal(values[i]))
		}
		return dict
	case "Call":
		if function := t.GetAttr(v, "func"); g.nameOf(function) == "Name" && t.Str(t.GetAttr(function, "id")) == "set" &&
			len(g.items(v, "args"))+len(g.items(v, "keywords")) == 0 {
			return o.NewSet()
		}
	case "BinOp":
		return g.complexSum(v)
	}
	return g.signedNumber(v)
}

// items returns a copy of what a list field holds.
func (g *grammar) items(v o.Value, name string) []o.Value {
	return g.thread.Collect(g.thread.GetAttr(v, name))
}

func (g *grammar) literals(v o.Value) *o.List {
	items := g.items(v, "elts")
	for i, item := range items {
		items[i] = g.literal(item)
	}
	return o.NewList(items)
}

func (g *grammar) complexSum(v o.Value) o.Value {
	t, op := g.thread, o.Add
	switch g.nameOf(t.GetAttr(v, "op")) {
	case "Add":
	case "Sub":
		op = o.Sub
	default:
		return nil
	}
	left, right := g.signedNumber(t.GetAttr(v, "left")), g.number(t.GetAttr(v, "right"))
	if o.ClassOf(left) == o.ComplexClass || o.ClassOf(right) != o.ComplexClass {
		return nil
	}
	return t.Binary(op, left, right)
}

func (g *grammar) signedNumber(v o.Value) o.Value {
	if t := g.thread; g.nameOf(v) == "UnaryOp" {
		switch g.nameOf(t.GetAttr(v, "op")) {
		case "UAdd":
			return g.number(t.GetAttr(v, "operand"))
		case "USub":
			return t.Negate(g.number(t.GetAttr(v, "operand")))
		}
	}
	return g.number(v)
}

func (g *grammar) number(v o.Value) o.Value {
	if g.nameOf(v) == "Constant" {
		switch value := g.thread.GetAttr(v, "value"); value.(type) {
		case o.Int, *o.BigInt, o.Float, o.Complex:
			return value
		}
	}
	panic(g.malformed(v))
}

func (g *grammar) malformed(v o.Value) *o.Exception {
	t, where := g.thread, ""
	if line := t.LookupAttr(v, "lineno"); line != nil && t.Truth(line) {
		where = " on line " + t.Str(line)
	}
	return o.ValueError.Errorf("malformed node or string%s: %s", where, t.Repr(v))
}
