package syntax

func (p *parser) atExpression() bool {
	switch p.peek().kind {
	case tokName, tokNumber, tokString, tokFStringStart, tokLParen, tokLBracket, tokLBrace, tokEllipsis,
		tokPlus, tokMinus, tokTilde, tokNot, tokLambda, tokAwait, tokNone, tokTrue, tokFalse:
		return true
	}
	return false
}

func (p *parser) atItem() bool { return p.atExpression() || p.at(tokStar) }

// tupleOf reads one item, or a tuple of them without parentheses.
func (p *parser) tupleOf(item func(*parser) Expr) Expr {
	start := p.pos
	first := item(p)
	if !p.at(tokComma) {
		return first
	}
	items := p.moreItems(first, item)
	return &Tuple{p.exprSince(start), items}
}

func (p *parser) moreItems(first Expr, item func(*parser) Expr) []Expr {
	items := []Expr{first}
	for p.accept(tokComma) && p.atItem() {
		items = append(items, item(p))
	}
	return items
}

func (p *parser) starExpressions() Expr { return p.tupleOf((*parser).starExpression) }

// assignedValue reads what may stand to the right of "=".
func (p *parser) assignedValue() Expr {
	if p.at(tokYield) {
		return p.yield()
	}
	return p.starExpressions()
}

func (p *parser) starExpression() Expr {
	if p.at(tokStar) {
		return p.starred((*parser).bitwiseOr)
	}
	return p.expression()
}

func (p *parser) starNamedExpression() Expr {
	if p.at(tokStar) {
		return p.starred((*parser).bitwiseOr)
	}
	return p.namedExpression()
}

func (p *parser) starred(operand func(*parser) Expr) Expr {
	start := p.pos
	p.next()
	value := operand(p)
	return &Starred{p.exprSince(start), value}
}

func (p *parser) yield() Expr {
	start := p.pos
	p.next()
	var value Expr
	if p.accept(tokFrom) {
		value = p.expression()
		return &YieldFrom{p.exprSince(start), value}
	}
	if p.atItem() {
		value = p.starExpressions()
	}
	return &Yield{p.exprSince(start), value}
}

func (p *parser) namedExpression() Expr {
	start := p.pos
	value := p.walrusOrExpression()
	switch p.peek().kind {
	case tokWalrus:
		if _, isNamed := value.(*NamedExpr); !isNamed && p.lookAhead(p.pos+1, (*parser).expression) > 0 {
			p.explain(value.Position(), "cannot use assignment expressions with %s", describe(value))
		}
	case tokAssign:
		p.explainAssignmentAsValue(start, value)
	}
	return value
}

func (p *parser) walrusOrExpression() Expr {
	if !p.at(tokName) || p.kindAhead(1) != tokWalrus {
		return p.expression()
	}
	start := p.pos
	target := p.name()
	p.next()
	value := p.expression()
	return &NamedExpr{p.exprSince(start), target, value}
}

// expression reads a chain of conditional expressions in a loop, so that its length isn't nesting.
func (p *parser) expression() Expr {
	var chain []*IfExp
	var value Expr
	for {
		if p.at(tokLambda) {
			value = p.lambda()
			break
		}
		start := p.pos
		value = p.disjunction()
		if !p.accept(tokIf) {
			if p.atExpression() && !p.isProbing {
				p.explainAdjacentExpressions(start, value)
			}
			break
		}
		test := p.disjunction()
		if !p.at(tokElse) && !p.at(tokColon) {
			p.explain(between(value.Position(), test.Position()), "expected 'else' after 'if' expression")
		}
		p.expect(tokElse)
		chain = append(chain, &IfExp{ExprSpan: p.exprSince(start), Test: test, Body: value})
	}
	for i := len(chain) - 1; i >= 0; i-- {
		chain[i].OrElse, chain[i].Span = value, p.through(chain[i].Span, p.pos)
		value = chain[i]
	}
	return value
}

func (p *parser) lambda() Expr {
	start := p.pos
	p.descend()
	p.next()
	params := p.parameters(tokColon)
	p.expect(tokColon)
	if p.tokens[p.pos-1].startsSpec {
		p.explain(p.since(start), "f-string: lambda expressions are not allowed without parentheses")
	}
	body := p.expression()
	p.ascend()
	return &Lambda{p.exprSince(start), params, body}
}

func (p *parser) disjunction() Expr { return p.boolOp(tokOr, Or, (*parser).conjunction) }

func (p *parser) conjunction() Expr { return p.boolOp(tokAnd, And, (*parser).inversion) }

func (p *parser) boolOp(kind tokenKind, op Operator, operand func(*parser) Expr) Expr {
	start := p.pos
	first := operand(p)
	if !p.at(kind) {
		return first
	}
	values := []Expr{first}
	for p.accept(kind) {
		values = append(values, operand(p))
	}
	return &BoolOp{p.exprSince(start), op, values}
}

func (p *parser) inversion() Expr {
	if p.at(tokNot) {
		return p.unary(Not, (*parser).inversion)
	}
	return p.comparison()
}

func (p *parser) unary(op Operator, operand func(*parser) Expr) Expr {
	start := p.pos
	p.descend()
	p.next()
	if op != Not {
		p.explainMisplacedNot()
	}
	value := operand(p)
	p.ascend()
	return &UnaryOp{p.exprSince(start), op, value}
}

func (p *parser) comparison() Expr {
	start := p.pos
	left := p.bitwiseOr()
	op, found := p.comparisonOperator()
	if !found {
		return left
	}
	node := &Compare{Left: left}
	for ; found; op, found = p.comparisonOperator() {
		node.Ops = append(node.Ops, op)
		node.Comparators = append(node.Comparators, p.bitwiseOr())
	}
	node.Span = p.since(start)
	return node
}

func (p *parser) comparisonOperator() (op Operator, found bool) {
	switch {
	case p.at(tokCompare):
		return p.next().op, true
	case p.accept(tokIn):
		return In, true
	case p.accept(tokIs):
		if p.accept(tokNot) {
			return IsNot, true
		}
		return Is, true
	case p.at(tokNot):
		if p.kindAhead(1) == tokIn {
			p.pos += 2
			return NotIn, true
		}
		p.furthest = max(p.furthest, p.pos+1)
	}
	return 0, false
}

func (p *parser) bitwiseOr() Expr { return p.binary(PrecBitOr) }

// binary reads the left-associative operators that bind at least as tightly as loosest.
func (p *parser) binary(loosest Precedence) Expr {
	start := p.pos
	left := p.factor()
	for {
		t := p.peek()
		switch t.kind {
		case tokPlus, tokMinus, tokStar, tokPipe, tokAt, tokBinary:
		default:
			return left
		}
		level := operators[t.op].precedence
		if level < loosest {
			return left
		}
		p.next()
		if level >= PrecSum {
			p.explainMisplacedNot()
		}
		right := p.binary(level + 1)
		left = &BinOp{p.exprSince(start), left, t.op, right}
	}
}

func (p *parser) factor() Expr {
	switch p.peek().kind {
	case tokPlus:
		return p.unary(UAdd, (*parser).factor)
	case tokMinus:
		return p.unary(USub, (*parser).factor)
	case tokTilde:
		return p.unary(Invert, (*parser).factor)
	}
	start := p.pos
	isAwaited := p.accept(tokAwait)
	base := p.primary()
	if isAwaited {
		base = &Await{p.exprSince(start), base}
	}
	if !p.accept(tokDoubleStar) {
		return base
	}
	p.descend()
	exponent := p.factor()
	p.ascend()
	return &BinOp{p.exprSince(start), base, Pow, exponent}
}

func (p *parser) primary() Expr {
	start := p.pos
	value := p.atom()
	for {
		p.noteComplete()
		switch {
		case p.accept(tokDot):
			attr := p.identifier()
			value = &Attribute{p.exprSince(start), value, attr}
		case p.at(tokLParen):
			args, keywords := p.arguments(true)
			value = &Call{p.exprSince(start), value, args, keywords}
		case p.accept(tokLBracket):
			index := p.slices()
			p.expect(tokRBracket)
			value = &Subscript{p.exprSince(start), value, index}
		default:
			return value
		}
	}
}

func (p *parser) slices() Expr {
	start := p.pos
	first := p.slice()
	if _, isStarred := first.(*Starred); !isStarred && !p.at(tokComma) {
		return first
	}
	items := []Expr{first}
	for p.accept(tokComma) && !p.at(tokRBracket) {
		items = append(items, p.slice())
	}
	return &Tuple{p.exprSince(start), items}
}

func (p *parser) slice() Expr {
	if p.at(tokStar) {
		return p.unpackedArgument()
	}
	start := p.pos
	var lower Expr
	if !p.at(tokColon) {
		lower = p.namedExpression()
		if !p.at(tokColon) || p.tokens[start+1].kind == tokWalrus {
			return lower
		}
	}
	p.next()
	node := &Slice{Lower: lower, Upper: p.optionalExpression()}
	if p.accept(tokColon) {
		node.Step = p.optionalExpression()
	}
	node.Span = p.since(start)
	return node
}

func (p *parser) optionalExpression() Expr {
	if p.atExpression() {
		return p.expression()
	}
	return nil
}

// expressionAfter reads an expression if the given token introduces one.
func (p *parser) expressionAfter(kind tokenKind) Expr {
	if p.accept(kind) {
		return p.expression()
	}
	return nil
}

func (p *parser) name() *Name {
	return &Name{ExprSpan{p.peek().Span}, p.identifier()}
}

func (p *parser) singleton(kind ConstantKind) *Constant {
	return &Constant{ExprSpan: ExprSpan{p.next().Span}, Kind: kind}
}

func (p *parser) atom() Expr {
	switch p.peek().kind {
	case tokNumber:
		return p.number()
	case tokString, tokFStringStart:
		return p.strings()
	case tokNone:
		return p.singleton(NoneConstant)
	case tokTrue:
		return p.singleton(TrueConstant)
	case tokFalse:
		return p.singleton(FalseConstant)
	case tokEllipsis:
		return p.singleton(EllipsisConstant)
	case tokLParen:
		return p.parenthesized()
	case tokLBracket:
		return p.list()
	case tokLBrace:
		return p.dictOrSet()
	}
	return p.name()
}
