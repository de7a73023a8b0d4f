package ast

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (r *reader) matchCase(v o.Value) syntax.Case {
	n := r.open(v, "match_case")
	return syntax.Case{Pattern: r.pattern(n.required("pattern")), Guard: n.optionalExpr("guard"), Body: n.body()}
}

func (r *reader) pattern(v o.Value) syntax.Pattern {
	p := r.itemPattern(v)
	if is[*syntax.MatchStar](p) {
		invalid("can't use MatchStar here")
	}
	return p
}

func (r *reader) itemPattern(v o.Value) syntax.Pattern {
	r.descend("pattern")
	n := r.open(v, "pattern")
	p := n.patternAt(syntax.PatternSpan{Span: n.span})
	r.depth--
	return p
}

func (n reading) capture(field string) string {
	name := n.optionalIdentifier(field)
	if name == "_" {
		invalid("can't capture name '_' in patterns")
	}
	return name
}

func (n reading) patternAt(at syntax.PatternSpan) syntax.Pattern {
	switch n.name {
	case "MatchValue":
		return &syntax.MatchValue{PatternSpan: at, Value: patternValue(n.expr("value"), false)}
	case "MatchSingleton":
		value := n.present("value")
		if _, isBool := value.(o.Bool); !isBool && !o.IsNone(value) {
			invalid("MatchSingleton can only contain True, False and None")
		}
		return &syntax.MatchSingleton{PatternSpan: at, Value: &syntax.Constant{ExprSpan: syntax.ExprSpan(at), Kind: singletonKind(value)}}
	case "MatchSequence":
		return &syntax.MatchSequence{PatternSpan: at, Patterns: readEach(n, "patterns", n.itemPattern)}
	case "MatchMapping":
		p := &syntax.MatchMapping{PatternSpan: at, Keys: n.exprs("keys"), Patterns: readEach(n, "patterns", n.pattern), Rest: n.capture("rest")}
		if len(p.Keys) != len(p.Patterns) {
			invalid("MatchMapping doesn't have the same number of keys as patterns")
		}
		for _, key := range p.Keys {
			patternValue(key, true)
		}
		return p
	case "MatchClass":
		return n.classPattern(at)
	case "MatchStar":
		return &syntax.MatchStar{PatternSpan: at, Name: n.capture("name")}
	case "MatchAs":
		p := &syntax.MatchAs{PatternSpan: at, Name: n.capture("name")}
		if n.has("pattern") {
			if p.Pattern = n.pattern(n.present("pattern")); p.Name == "" {
				invalid("MatchAs must specify a target name if a pattern is given")
			}
		}
		return p
	}
	p := &syntax.MatchOr{PatternSpan: at, Patterns: readEach(n, "patterns", n.pattern)}
	if len(p.Patterns) < 2 {
		invalid("MatchOr requires at least 2 patterns")
	}
	return p
}

func (n reading) classPattern(at syntax.PatternSpan) syntax.Pattern {
	p := &syntax.MatchClass{
		PatternSpan: at, Class: n.expr("cls"), Patterns: readEach(n, "patterns", n.pattern),
		KeywordNames: readEach(n, "kwd_attrs", identifier), KeywordPatterns: readEach(n, "kwd_patterns", n.pattern),
	}
	if len(p.KeywordNames) != len(p.KeywordPatterns) {
		invalid("MatchClass doesn't have the same number of keyword attributes as patterns")
	}
	if !is[*syntax.Name](p.Class) && !is[*syntax.Attribute](p.Class) {
		invalid("MatchClass cls field can only contain Name or Attribute nodes.")
	}
	return p
}

// patternValue lets through literals and attribute lookups.
func patternValue(value syntax.Expr, allowsSingleton bool) syntax.Expr {
	isValid := is[*syntax.Attribute](value) || is[*syntax.JoinedStr](value) || isSignedNumber(value)
	switch e := value.(type) {
	case *syntax.Constant:
		if e.Kind == syntax.EllipsisConstant || e.Kind < syntax.EllipsisConstant && !allowsSingleton || math.IsNaN(e.Float) {
			invalid("unexpected constant inside of a literal pattern")
		}
		isValid = true
	case *syntax.BinOp:
		right, isConstant := e.Right.(*syntax.Constant)
		isValid = e.Op <= syntax.Sub && isSignedNumber(e.Left) && isConstant && right.Kind == syntax.ImaginaryConstant
	}
	if !isValid {
		invalid("patterns may only match literals and attribute lookups")
	}
	return value
}

func isSignedNumber(e syntax.Expr) bool {
	if negated, isUnary := e.(*syntax.UnaryOp); isUnary && negated.Op == syntax.USub {
		e = negated.Operand
	}
	c, isConstant := e.(*syntax.Constant)
	return isConstant && c.Kind >= syntax.IntConstant && c.Kind <= syntax.ImaginaryConstant && !math.IsNaN(c.Float)
}
