package ast

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/parsing"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (b *builder) operator(op syntax.Operator) o.Value { return b.byName[operatorNames[op]].shared }

// expr returns None for an expression that is absent.
func (b *builder) expr(e syntax.Expr) o.Value { return b.exprIn(e, "Load") }

func (b *builder) target(e syntax.Expr) o.Value { return b.exprIn(e, "Store") }

func (b *builder) exprs(list []syntax.Expr) o.Value { return b.exprsIn(list, "Load") }

func (b *builder) exprsIn(list []syntax.Expr, context string) o.Value {
	return listOf(list, func(e syntax.Expr) o.Value { return b.exprIn(e, context) })
}

func (b *builder) exprIn(expr syntax.Expr, context string) (result o.Value) {
	if expr == nil {
		return o.None
	}
	b.descend()
	switch e := expr.(type) {
	case *syntax.Name:
		result = b.node("Name", e.Span, b.name(e.ID), b.byName[context].shared)
	case *syntax.Attribute:
		result = b.node("Attribute", e.Span, b.expr(e.Value), b.name(e.Attr), b.byName[context].shared)
	case *syntax.Subscript:
		result = b.node("Subscript", e.Span, b.expr(e.Value), b.expr(e.Index), b.byName[context].shared)
	case *syntax.Starred:
		result = b.node("Starred", e.Span, b.exprIn(e.Value, context), b.byName[context].shared)
	case *syntax.List:
		result = b.node("List", e.Span, b.exprsIn(e.Items, context), b.byName[context].shared)
	case *syntax.Tuple:
		result = b.node("Tuple", e.Span, b.exprsIn(e.Items, context), b.byName[context].shared)
	default:
		result = b.computed(expr, expr.Position())
	}
	b.depth--
	return result
}

// computed converts the expressions that can only be read.
func (b *builder) computed(expr syntax.Expr, at syntax.Span) o.Value {
	switch e := expr.(type) {
	case *syntax.Constant:
		return b.constant(e)
	case *syntax.Call:
		return b.node("Call", at, b.expr(e.Func), b.exprs(e.Args), listOf(e.Keywords, b.keyword))
	case *syntax.BinOp:
		return b.node("BinOp", at, b.expr(e.Left), b.operator(e.Op), b.expr(e.Right))
	case *syntax.BoolOp:
		return b.node("BoolOp", at, b.operator(e.Op), b.exprs(e.Values))
	case *syntax.UnaryOp:
		return b.node("UnaryOp", at, b.operator(e.Op), b.expr(e.Operand))
	case *syntax.Compare:
		return b.node("Compare", at, b.expr(e.Left), listOf(e.Ops, b.operator), b.exprs(e.Comparators))
	case *syntax.IfExp:
		return b.node("IfExp", at, b.expr(e.Test), b.expr(e.Body), b.expr(e.OrElse))
	case *syntax.NamedExpr:
		b.require(8, at, "Assignment expressions are")
		return b.node("NamedExpr", at, b.target(e.Target), b.expr(e.Value))
	case *syntax.Lambda:
		return b.node("Lambda", at, b.parameters(e.Params), b.expr(e.Body))
	case *syntax.Slice:
		return b.node("Slice", at, b.expr(e.Lower), b.expr(e.Upper), b.expr(e.Step))
	case *syntax.Set:
		return b.node("Set", at, b.exprs(e.Items))
	case *syntax.Dict:
		return b.node("Dict", at, b.exprs(e.Keys), b.exprs(e.Values))
	case *syntax.Comprehension:
		if e.Kind == syntax.DictComp {
			return b.node("DictComp", at, b.expr(e.Key), b.expr(e.Element), listOf(e.Clauses, b.clause))
		}
		return b.node(comprehensionNames[e.Kind], at, b.expr(e.Element), listOf(e.Clauses, b.clause))
	case *syntax.Await:
		return b.node("Await", at, b.expr(e.Value))
	case *syntax.Yield:
		return b.node("Yield", at, b.expr(e.Value))
	case *syntax.YieldFrom:
		return b.node("YieldFrom", at, b.expr(e.Value))
	case *syntax.JoinedStr:
		return b.node("JoinedStr", at, b.exprs(e.Values))
	}
	field, conversion, spec := expr.(*syntax.FormattedValue), o.Int(-1), o.None
	if field.Conversion != 0 {
		conversion = o.Int(field.Conversion)
	}
	if field.Spec != nil {
		spec = b.expr(field.Spec)
	}
	return b.node("FormattedValue", at, b.expr(field.Value), conversion, spec)
}

func (b *builder) constant(c *syntax.Constant) o.Value {
	switch {
	case c.HasUPrefix:
		return b.node("Constant", c.Span, o.NewStr(strings.Clone(c.Text)), o.NewStr("u"))
	case c.Kind == syntax.StrConstant:
		return b.node("Constant", c.Span, o.NewStr(strings.Clone(c.Text)), o.None)
	}
	return b.node("Constant", c.Span, parsing.Literal(b.thread, c), o.None)
}

func (b *builder) keyword(k syntax.Keyword) o.Value {
	return b.node("keyword", k.Span, b.name(k.Name), b.expr(k.Value))
}

func (b *builder) clause(c syntax.Clause) o.Value {
	return b.node("comprehension", nowhere, b.target(c.Target), b.expr(c.Iter), b.exprs(c.Ifs), flag(c.IsAsync))
}
