package syntax

import (
	"math/big"
	"strings"
)

// captures maps the names that a pattern binds to where it binds them.
type captures map[string]Span

func (a *analyzer) matchStatement(s *Match) {
	a.expr(s.Subject)
	for i, c := range s.Cases {
		a.pattern(c.Pattern, captures{}, c.Guard != nil || i == len(s.Cases)-1)
		a.expr(c.Guard)
		a.statements(c.Body)
	}
}

func (a *analyzer) captureName(name string, at Span, names captures) {
	if name == "" {
		return
	}
	if _, isRepeated := names[name]; isRepeated {
		a.misplaced(at, "multiple assignments to name '%s' in pattern", name)
	}
	names[name] = at
	a.define(name, assigned, at)
}

func (a *analyzer) subpatterns(patterns []Pattern, names captures) {
	for _, pattern := range patterns {
		a.pattern(pattern, names, true)
	}
}

func (a *analyzer) pattern(pattern Pattern, names captures, mayAlwaysMatch bool) {
	switch p := pattern.(type) {
	case *MatchValue:
		if is[*JoinedStr](p.Value) {
			a.misplaced(p.Span, "patterns may only match literals and attribute lookups")
		}
		a.expr(p.Value)
	case *MatchStar:
		a.captureName(p.Name, p.Span, names)
	case *MatchAs:
		switch {
		case p.Pattern != nil:
			a.pattern(p.Pattern, names, mayAlwaysMatch)
		case mayAlwaysMatch:
		case p.Name == "":
			a.misplaced(p.Span, "wildcard makes remaining patterns unreachable")
		default:
			a.misplaced(p.Span, "name capture '%s' makes remaining patterns unreachable", p.Name)
		}
		a.captureName(p.Name, p.Span, names)
	case *MatchOr:
		a.alternatives(p, names, mayAlwaysMatch)
	case *MatchSequence:
		hasStar := false
		for _, item := range p.Patterns {
			if hasStar && is[*MatchStar](item) {
				a.misplaced(p.Span, "multiple starred names in sequence pattern")
			}
			hasStar = hasStar || is[*MatchStar](item)
		}
		a.subpatterns(p.Patterns, names)
	case *MatchMapping:
		a.mappingKeys(p)
		a.subpatterns(p.Patterns, names)
		a.captureName(p.Rest, p.Span, names)
	case *MatchClass:
		a.expr(p.Class)
		seen := map[string]bool{}
		for i, attribute := range p.KeywordNames {
			at := p.KeywordPatterns[i].Position()
			if seen[attribute] {
				a.misplaced(at, "attribute name repeated in class pattern: %s", attribute)
			}
			seen[attribute] = true
			a.checkAssignable(attribute, at)
		}
		a.subpatterns(p.Patterns, names)
		a.subpatterns(p.KeywordPatterns, names)
	}
}

func (a *analyzer) alternatives(p *MatchOr, names captures, mayAlwaysMatch bool) {
	var first captures
	for i, choice := range p.Patterns {
		own := captures{}
		a.pattern(choice, own, mayAlwaysMatch && i == len(p.Patterns)-1)
		if i == 0 {
			first = own
		}
		isSame := len(own) == len(first)
		for name := range own {
			_, isShared := first[name]
			isSame = isSame && isShared
		}
		if !isSame {
			a.misplaced(p.Span, "alternative patterns bind different names")
		}
	}
	repeated := ""
	for name, at := range first {
		if _, isRepeated := names[name]; isRepeated && (repeated == "" || name < repeated) {
			repeated = name
		}
		names[name] = at
	}
	a.captureName(repeated, p.Span, names)
}

func (a *analyzer) mappingKeys(p *MatchMapping) {
	seen := map[keyValue]bool{}
	for _, key := range p.Keys {
		a.expr(key)
		switch key.(type) {
		case *Attribute:
		case *JoinedStr:
			a.misplaced(p.Span, "mapping pattern keys may only match literals and attribute lookups")
		default:
			value := valueOfKey(key)
			if seen[value] {
				a.misplaced(p.Span, "mapping pattern checks duplicate key (%s)", reprOfKey(key))
			}
			seen[value] = true
		}
	}
}

// keyValue is equal for literals that Python finds equal, such as 1, 1.0, True and 1+0j.
type keyValue struct {
	kind      ConstantKind // IntConstant for every number
	text      string       // for a number, its exact real part
	imaginary float64
}

func valueOfKey(key Expr) keyValue {
	switch e := key.(type) {
	case *BinOp:
		value := valueOfKey(e.Left)
		if value.imaginary = valueOfKey(e.Right).imaginary; e.Op == Sub {
			value.imaginary = -value.imaginary
		}
		return value
	case *UnaryOp:
		value := valueOfKey(e.Operand)
		if value.imaginary = -value.imaginary; value.text != "0" {
			value.text = "-" + value.text
		}
		return value
	}
	c := key.(*Constant)
	value, number := keyValue{kind: IntConstant}, new(big.Float)
	switch c.Kind {
	case IntConstant:
		if number.SetInt64(c.Int); c.Big != nil {
			number = new(big.Float).SetInt(c.Big)
		}
	case TrueConstant:
		number.SetInt64(1)
	case FalseConstant:
	case FloatConstant:
		number.SetFloat64(c.Float)
	case ImaginaryConstant:
		value.imaginary = c.Float
	default:
		return keyValue{kind: c.Kind, text: c.Text}
	}
	value.text = number.Text('p', 0)
	return value
}

func reprOfKey(key Expr) string {
	if is[*BinOp](key) {
		return "(" + strings.ReplaceAll(Unparse(key), " ", "") + ")"
	}
	return Unparse(key)
}
