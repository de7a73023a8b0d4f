package ast

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

type precedence = syntax.Precedence

const (
	precNamed   = syntax.PrecNamed
	precTuple   = syntax.PrecTuple
	precYield   = syntax.PrecYield
	precTest    = syntax.PrecTest
	precOr      = syntax.PrecOr
	precCompare = syntax.PrecCompare
	precBitOr   = syntax.PrecBitOr
	precBitXor  = syntax.PrecBitXor
	precAwait   = syntax.PrecAwait
	precAtom    = syntax.PrecAtom
)

func (w *writer) operator(v o.Value, family string) syntax.Operator {
	return (&reader{grammar: w.grammar}).operator(v, family)
}

func (w *writer) wrapIf(isWrapped bool, write func()) {
	w.add(either(isWrapped, "", "("))
	write()
	w.add(either(isWrapped, "", ")"))
}

// operatorFamilies gives the family of each node's "op".
var operatorFamilies = map[string]string{"BinOp": "operator", "BoolOp": "boolop", "UnaryOp": "unaryop"}

func (w *writer) expr(v o.Value, name string, context precedence) {
	wrapped := func(own precedence, write func()) { w.wrapIf(own < context, write) }
	switch name {
	case "BinOp", "BoolOp", "UnaryOp":
		op := w.operator(w.get(v, "op"), operatorFamilies[name])
		wrapped(op.Precedence(), func() { w.operation(v, name, op) })
	case "Compare":
		wrapped(precCompare, func() {
			w.part("", v, "left", precBitOr)
			ops, operands := w.list(v, "ops"), w.list(v, "comparators")
			for i := range min(len(ops), len(operands)) {
				w.add(" ", w.operator(ops[i], "cmpop").Symbol(), " ")
				w.write(operands[i], precBitOr)
			}
		})
	case "IfExp":
		wrapped(precTest, func() {
			w.part("", v, "body", precOr)
			w.part(" if ", v, "test", precOr)
			w.part(" else ", v, "orelse", precTest)
		})
	case "Lambda":
		wrapped(precTest, func() {
			parameters := w.unparse(w.get(v, "args")).String()
			w.add(either(parameters == "", "lambda ", "lambda"), parameters)
			w.part(": ", v, "body", precTest)
		})
	case "NamedExpr":
		wrapped(precNamed, func() {
			w.part("", v, "target", precAtom)
			w.part(" := ", v, "value", precAtom)
		})
	case "Await":
		wrapped(precAwait, func() { w.part("await ", v, "value", precAtom) })
	case "YieldFrom":
		wrapped(precYield, func() { w.part("yield from ", v, "value", precAtom) })
	case "Yield":
		wrapped(precYield, func() {
			if w.add("yield"); w.has(v, "value") {
				w.part(" ", v, "value", precAtom)
			}
		})
	case "Tuple":
		items := w.list(v, "elts")
		w.wrapIf(len(items) == 0 || precTuple < context, func() { w.enclosed("", items, either(len(items) == 1, "", ",")) })
	default:
		w.primary(v, name)
	}
}

func (w *writer) operation(v o.Value, name string, op syntax.Operator) {
	level := op.Precedence()
	switch name {
	case "UnaryOp":
		w.part(op.Symbol()+either(op == syntax.Not, "", " "), v, "operand", level)
	case "BinOp":
		left, right := level, level+1
		if op == syntax.Pow {
			left, right = right, left
		}
		w.part("", v, "left", left)
		w.part(" "+op.Symbol()+" ", v, "right", right)
	default:
		// CPython wants each operand to bind more tightly than the one before.
		for i, operand := range w.list(v, "values") {
			if level = min(level+1, precAtom); i > 0 {
				w.add(" ", op.Symbol(), " ")
			}
			w.write(operand, level)
		}
	}
}

// primary writes the expressions that never need parentheses.
func (w *writer) primary(v o.Value, name string) {
	switch name {
	case "Name":
		w.add(w.text(v, "id"))
	case "Constant":
		w.constant(v)
	case "Attribute":
		owner := w.get(v, "value")
		if w.write(owner, precAtom); w.nameOf(owner) == "Constant" && o.AsInt(w.get(owner, "value")) != nil {
			w.add(" ")
		}
		w.add(".", w.text(v, "attr"))
	case "Call":
		w.part("", v, "func", precAtom)
		w.enclosed("(", append(w.list(v, "args"), w.list(v, "keywords")...), ")")
	case "Subscript":
		w.part("", v, "value", precAtom)
		if w.nameOf(w.get(v, "slice")) == "Tuple" {
			w.part("[", v, "slice", precTuple)
		} else {
			w.part("[", v, "slice", precTest)
		}
		w.add("]")
	case "Slice":
		w.optional("", v, "lower")
		w.add(":")
		w.optional("", v, "upper")
		w.optional(":", v, "step")
	case "Starred":
		w.part("*", v, "value", precBitOr)
	case "List":
		w.enclosed("[", w.list(v, "elts"), "]")
	case "Set":
		w.enclosed("{", w.list(v, "elts"), either(w.has(v, "elts"), "*()}", "}"))
	case "Dict":
		w.add("{")
		w.pairs(w.list(v, "keys"), w.list(v, "values"))
		w.add("}")
	case "ListComp":
		w.comprehension("[", v, "elt", "]")
	case "SetComp":
		w.comprehension("{", v, "elt", "}")
	case "GeneratorExp":
		w.comprehension("(", v, "elt", ")")
	case "DictComp":
		w.part("{", v, "key", precTest)
		w.comprehension(": ", v, "value", "}")
	case "JoinedStr":
		w.fstring(v)
	case "FormattedValue":
		w.add(w.fstringField(v))
	}
}

func (w *writer) comprehension(opening string, v o.Value, element, closing string) {
	w.part(opening, v, element, precTest)
	w.part("", v, "generators", precTest)
	w.add(closing)
}

func (w *writer) pairs(keys, values []o.Value) {
	for i := range min(len(keys), len(values)) {
		if w.add(either(i > 0, "", ", ")); o.IsNone(keys[i]) {
			w.add("**")
			w.write(values[i], precBitOr)
			continue
		}
		w.write(keys[i], precTest)
		w.add(": ")
		w.write(values[i], precTest)
	}
}
