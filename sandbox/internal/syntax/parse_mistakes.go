package syntax

const meantComparison = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"

// describe names a kind of expression in a message.
func describe(e Expr) string {
	switch e := e.(type) {
	case *Attribute:
		return "attribute"
	case *Subscript:
		return "subscript"
	case *Starred:
		return "starred"
	case *Name:
		return "name"
	case *List:
		return "list"
	case *Tuple:
		return "tuple"
	case *Lambda:
		return "lambda"
	case *Call:
		return "function call"
	case *Comprehension:
		return [...]string{"list comprehension", "set comprehension", "dict comprehension", "generator expression"}[e.Kind]
	case *Yield, *YieldFrom:
		return "yield expression"
	case *Await:
		return "await expression"
	case *Dict:
		return "dict literal"
	case *Set:
		return "set display"
	case *JoinedStr:
		return "f-string expression"
	case *Constant:
		if e.Kind <= EllipsisConstant {
			return [...]string{"None", "True", "False", "ellipsis"}[e.Kind]
		}
		return "literal"
	case *Compare:
		return "comparison"
	case *IfExp:
		return "conditional expression"
	case *NamedExpr:
		return "named expression"
	}
	return "expression"
}

// invalidTarget finds the first part of e that cannot be assigned to or deleted.
func invalidTarget(e Expr, allowsStar bool) Expr {
	var items []Expr
	switch e := e.(type) {
	case *Name, *Attribute, *Subscript:
	case *Tuple:
		items = e.Items
	case *List:
		items = e.Items
	case *Starred:
		if !allowsStar {
			return e
		}
		return invalidTarget(e.Value, true)
	default:
		return e
	}
	for _, item := range items {
		if invalid := invalidTarget(item, allowsStar); invalid != nil {
			return invalid
		}
	}
	return nil
}

func (p *parser) checkTarget(target Expr) {
	if invalid := invalidTarget(target, true); invalid != nil {
		p.explain(invalid.Position(), "cannot assign to %s", describe(invalid))
	}
}

// explainAdjacentExpressions looks at an expression that another follows directly. It returns if it has no advice.
func (p *parser) explainAdjacentExpressions(start int, first Expr) {
	if start > 0 && start == p.dictKey {
		return
	}
	if name, isName := first.(*Name); isName && (name.ID == "print" || name.ID == "exec") {
		if end := p.lookAhead(p.pos, (*parser).starExpressions); end > 0 && p.pos == start+1 {
			p.explain(p.through(name.Span, end), "Missing parentheses in call to '%s'. Did you mean %[1]s(...)?", name.ID)
		}
		return
	}
	if t := &p.tokens[start]; t.kind == tokName {
		// A mistyped string prefix or a soft keyword is a likelier cause than a comma.
		if word := p.text(t); p.tokens[start+1].kind == tokString || word == "match" || word == "case" || word == "type" || word == "_" {
			return
		}
	}
	if end := p.lookAhead(p.pos, (*parser).expression); end > 0 && p.tokens[end-1].brackets > 0 {
		p.explain(p.through(first.Position(), end), "invalid syntax. Perhaps you forgot a comma?")
	}
}

// explainAssignmentAsValue looks at an "=" after an expression that is not a target. It returns if it has no advice.
func (p *parser) explainAssignmentAsValue(start int, left Expr) {
	end := p.lookAhead(p.pos+1, (*parser).bitwiseOr)
	if end == 0 || p.tokens[end].kind == tokAssign || p.tokens[end].kind == tokWalrus {
		return
	}
	if p.pos == start+1 && is[*Name](left) {
		p.explain(p.through(left.Position(), end), meantComparison)
	}
	if p.lookAhead(start, (*parser).bitwiseOr) == p.pos && !p.startsWithUnlikelyOperand(start) {
		p.explain(left.Position(), "cannot assign to %s here. Maybe you meant '==' instead of '='?", describe(left))
	}
}

// startsWithUnlikelyOperand is true of what is more often a target gone wrong than one side of a comparison.
func (p *parser) startsWithUnlikelyOperand(start int) bool {
	switch p.tokens[start].kind {
	case tokTrue, tokFalse, tokNone, tokLParen, tokLBracket:
	default:
		return false
	}
	var atom Expr
	p.lookAhead(start, func(p *parser) Expr {
		atom = p.atom()
		return atom
	})
	if atom == nil || atom.Position().Col != p.tokens[start].Col || atom.Position().Line != p.tokens[start].Line {
		return false // mere parentheses
	}
	comprehension, isComprehension := atom.(*Comprehension)
	return !isComprehension || comprehension.Kind == GeneratorExp
}

func (p *parser) explainMisplacedNot() {
	if !p.at(tokNot) {
		return
	}
	if end := p.lookAhead(p.pos, (*parser).inversion); end > 0 {
		p.explain(p.through(p.peek().Span, end), "'not' after an operator must be parenthesized")
	}
}

// explainAssignment fails for a statement that has a bad target. Its start may read as a comparison mistyped.
func (p *parser) explainAssignment(start int, target Expr) {
	p.rewind(start)
	p.attempt(func() { p.tupleOf((*parser).starNamedExpression) })
	if is[*Yield](target) || is[*YieldFrom](target) {
		if at := target.Position(); !p.isParenthesized(start, at) {
			p.explain(at, "assignment to yield expression not possible")
		}
	}
	p.checkTarget(target)
}

// isParenthesized reports whether a parenthesis comes right before the node, which starts at or after a token.
func (p *parser) isParenthesized(from int, node Span) bool {
	for i := from; ; i++ {
		if t := p.tokens[i]; t.Line == node.Line && t.Col == node.Col {
			return i > from && p.tokens[i-1].kind == tokLParen
		}
	}
}
