package ast

import (
	"fmt"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/parsing"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// deepestTree bounds the conversions between trees, and so what the compiler must recurse through. A chain
// such as a+b+c or elif is a level for each link, so this is well above the bound on calls.
const deepestTree = 10_000

// nowhere is the span of a node that has no position.
var nowhere syntax.Span

// builder turns the parser's tree into nodes.
type builder struct {
	*grammar
	source   *o.Source
	version  int
	names    map[string]o.Value
	comments []typeComment
	depth    int
}

func (b *builder) node(name string, at syntax.Span, fields ...o.Value) o.Value {
	return newNode(b.byName[name], at, fields)
}

func (b *builder) descend() {
	if b.depth++; b.depth > deepestTree {
		panic(o.RecursionError.Errorf("maximum recursion depth exceeded during ast construction"))
	}
	b.thread.Tick()
}

// name returns None for a name that is absent. It copies the text, so that a name that is kept doesn't keep the source.
func (b *builder) name(text string) o.Value {
	if text == "" {
		return o.None
	}
	name := b.names[text]
	if name == nil {
		name = o.NewStr(strings.Clone(text))
		b.names[text] = name
	}
	return name
}

func listOf[T any](items []T, convert func(T) o.Value) o.Value {
	values := make([]o.Value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return o.NewList(values)
}

func flag(isSet bool) o.Value { return o.Int(o.Bool(isSet).Int()) }

func either(isSecond bool, first, second string) string {
	if isSecond {
		return second
	}
	return first
}

// require refuses a construct that the version asked for lacks.
func (b *builder) require(minor int, at syntax.Span, subject string) {
	if b.version < minor {
		b.fail(at, fmt.Sprintf("%s only supported in Python 3.%d and greater", subject, minor))
	}
}

func (b *builder) statements(body []syntax.Stmt) o.Value {
	b.descend()
	list := listOf(body, b.statement)
	b.depth--
	return list
}

func (b *builder) statement(statement syntax.Stmt) o.Value {
	at := statement.Position()
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		return b.node("Expr", at, b.expr(s.Value))
	case *syntax.Assign:
		return b.node("Assign", at, b.exprsIn(s.Targets, "Store"), b.expr(s.Value), b.commentAfter(at))
	case *syntax.AugAssign:
		return b.node("AugAssign", at, b.target(s.Target), b.operator(s.Op), b.expr(s.Value))
	case *syntax.AnnAssign:
		return b.node("AnnAssign", at, b.target(s.Target), b.expr(s.Annotation), b.expr(s.Value), flag(s.IsSimple))
	case *syntax.TypeAlias:
		b.require(12, at, "Type statement is")
		return b.node("TypeAlias", at, b.target(s.Name), listOf(s.TypeParams, b.typeParam), b.expr(s.Value))
	case *syntax.Delete:
		return b.node("Delete", at, b.exprsIn(s.Targets, "Del"))
	case *syntax.Return:
		return b.node("Return", at, b.expr(s.Value))
	case *syntax.Raise:
		return b.node("Raise", at, b.expr(s.Exception), b.expr(s.Cause))
	case *syntax.Assert:
		return b.node("Assert", at, b.expr(s.Test), b.expr(s.Message))
	case *syntax.Import:
		return b.node("Import", at, listOf(s.Names, b.alias))
	case *syntax.ImportFrom:
		return b.node("ImportFrom", at, b.name(s.Module), listOf(s.Names, b.alias), o.Int(s.Level))
	case *syntax.Global:
		return b.node("Global", at, listOf(s.Names, b.name))
	case *syntax.Nonlocal:
		return b.node("Nonlocal", at, listOf(s.Names, b.name))
	case *syntax.Pass:
		return b.node("Pass", at)
	case *syntax.Break:
		return b.node("Break", at)
	case *syntax.Continue:
		return b.node("Continue", at)
	}
	return b.compound(statement, at)
}

func (b *builder) compound(statement syntax.Stmt, at syntax.Span) o.Value {
	switch s := statement.(type) {
	case *syntax.FunctionDef:
		return b.node(either(s.IsAsync, "FunctionDef", "AsyncFunctionDef"), at, b.name(s.Name), b.parameters(s.Params), b.statements(s.Body),
			b.exprs(s.Decorators), b.expr(s.Returns), b.headerComment(at, s.Body, true), listOf(s.TypeParams, b.typeParam))
	case *syntax.ClassDef:
		return b.node("ClassDef", at, b.name(s.Name), b.exprs(s.Bases), listOf(s.Keywords, b.keyword), b.statements(s.Body),
			b.exprs(s.Decorators), listOf(s.TypeParams, b.typeParam))
	case *syntax.If:
		return b.node("If", at, b.expr(s.Test), b.statements(s.Body), b.statements(s.OrElse))
	case *syntax.While:
		return b.node("While", at, b.expr(s.Test), b.statements(s.Body), b.statements(s.OrElse))
	case *syntax.For:
		return b.node(either(s.IsAsync, "For", "AsyncFor"), at, b.target(s.Target), b.expr(s.Iter), b.statements(s.Body),
			b.statements(s.OrElse), b.headerComment(at, s.Body, false))
	case *syntax.With:
		return b.node(either(s.IsAsync, "With", "AsyncWith"), at, listOf(s.Items, b.withItem), b.statements(s.Body), b.headerComment(at, s.Body, false))
	case *syntax.Try:
		if s.IsStar {
			b.require(11, endOf(at), "Exception groups are")
		}
		return b.node(either(s.IsStar, "Try", "TryStar"), at, b.statements(s.Body), listOf(s.Handlers, b.handler),
			b.statements(s.OrElse), b.statements(s.Finally))
	}
	match := statement.(*syntax.Match)
	b.require(10, endOf(at), "Pattern matching is")
	return b.node("Match", at, b.expr(match.Subject), listOf(match.Cases, b.matchCase))
}

func endOf(at syntax.Span) syntax.Span {
	return syntax.Span{Line: at.EndLine, Col: at.EndCol, EndLine: at.EndLine, EndCol: at.EndCol}
}

func (b *builder) alias(a syntax.Alias) o.Value {
	return b.node("alias", a.Span, b.name(a.Name), b.name(a.AsName))
}

func (b *builder) withItem(item syntax.WithItem) o.Value {
	return b.node("withitem", nowhere, b.expr(item.Context), b.target(item.Target))
}

func (b *builder) handler(h syntax.Handler) o.Value {
	return b.node("ExceptHandler", h.Span, b.expr(h.Type), b.name(h.Name), b.statements(h.Body))
}

func (b *builder) typeParam(p syntax.TypeParam) o.Value {
	b.require(12, p.Span, "Type parameter lists are")
	if p.Default != nil {
		b.require(13, p.Span, "Type parameter defaults are")
	}
	if p.Stars == 0 {
		return b.node("TypeVar", p.Span, b.name(p.Name), b.expr(p.Bound), b.expr(p.Default))
	}
	return b.node(typeParamNames[p.Stars], p.Span, b.name(p.Name), b.expr(p.Default))
}

func (b *builder) parameters(p *syntax.Parameters) o.Value {
	if len(p.PositionalOnly) > 0 {
		b.require(8, p.PositionalOnly[0].Span, "Positional-only parameters are")
	}
	var defaults []o.Value
	for _, group := range [...][]syntax.Parameter{p.PositionalOnly, p.Positional} {
		for i := range group {
			if group[i].Default != nil {
				defaults = append(defaults, b.expr(group[i].Default))
			}
		}
	}
	each := func(p syntax.Parameter) o.Value { return b.parameter(&p) }
	return b.node("arguments", nowhere, listOf(p.PositionalOnly, each), listOf(p.Positional, each), b.parameter(p.VarArgs),
		listOf(p.KeywordOnly, each), listOf(p.KeywordOnly, func(p syntax.Parameter) o.Value { return b.expr(p.Default) }),
		b.parameter(p.VarKeywords), o.NewList(defaults))
}

func (b *builder) parameter(p *syntax.Parameter) o.Value {
	if p == nil {
		return o.None
	}
	return b.node("arg", p.Span, b.name(p.Name), b.expr(p.Annotation), b.parameterComment(p))
}

func (b *builder) matchCase(c syntax.Case) o.Value {
	return b.node("match_case", nowhere, b.pattern(c.Pattern), b.expr(c.Guard), b.statements(c.Body))
}

func (b *builder) pattern(pattern syntax.Pattern) o.Value {
	switch p := pattern.(type) {
	case *syntax.MatchValue:
		return b.node("MatchValue", p.Span, b.expr(p.Value))
	case *syntax.MatchSingleton:
		return b.node("MatchSingleton", p.Span, parsing.Literal(b.thread, p.Value))
	case *syntax.MatchSequence:
		return b.node("MatchSequence", p.Span, listOf(p.Patterns, b.pattern))
	case *syntax.MatchMapping:
		return b.node("MatchMapping", p.Span, b.exprs(p.Keys), listOf(p.Patterns, b.pattern), b.name(p.Rest))
	case *syntax.MatchClass:
		return b.node("MatchClass", p.Span, b.expr(p.Class), listOf(p.Patterns, b.pattern), listOf(p.KeywordNames, b.name),
			listOf(p.KeywordPatterns, b.pattern))
	case *syntax.MatchStar:
		return b.node("MatchStar", p.Span, b.name(p.Name))
	case *syntax.MatchAs:
		return b.node("MatchAs", p.Span, b.pattern(p.Pattern), b.name(p.Name))
	case *syntax.MatchOr:
		return b.node("MatchOr", p.Span, listOf(p.Patterns, b.pattern))
	}
	return o.None
}
