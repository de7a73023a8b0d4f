package syntax

func (p *parser) parenthesized() Expr {
	start := p.pos
	p.next()
	switch {
	case p.accept(tokRParen):
		return &Tuple{ExprSpan: p.exprSince(start)}
	case p.at(tokYield):
		value := p.yield()
		p.expect(tokRParen)
		return value
	case p.at(tokDoubleStar):
		if end := p.lookAhead(p.pos+1, (*parser).expression); end > 0 && p.tokens[end].kind == tokRParen {
			p.explain(p.peek().Span, "cannot use double starred expression here")
		}
	}
	first := p.firstItem()
	switch {
	case p.atClause():
		return p.comprehension(start, GeneratorExp, nil, first, tokRParen)
	case p.at(tokComma):
		items := p.moreItems(first, (*parser).starNamedExpression)
		p.expect(tokRParen)
		return &Tuple{p.exprSince(start), items}
	}
	if _, isStarred := first.(*Starred); isStarred && p.at(tokRParen) {
		p.explain(first.Position(), "cannot use starred expression here")
	}
	p.expect(tokRParen)
	return first
}

// firstItem reads the item after an opening bracket.
func (p *parser) firstItem() Expr {
	if !p.at(tokStar) {
		return p.namedExpression()
	}
	return p.unpacked((*parser).bitwiseOr)
}

func (p *parser) list() Expr {
	start := p.pos
	p.next()
	if p.accept(tokRBracket) {
		return &List{ExprSpan: p.exprSince(start)}
	}
	first := p.firstItem()
	if p.atClause() {
		return p.comprehension(start, ListComp, nil, first, tokRBracket)
	}
	items := p.displayItems(first, tokRBracket)
	return &List{p.exprSince(start), items}
}

// displayItems reads the rest of a list or set.
func (p *parser) displayItems(first Expr, closing tokenKind) []Expr {
	items := p.moreItems(first, (*parser).starNamedExpression)
	if p.atClause() {
		last := items[len(items)-1].Position()
		if len(items) == 1 {
			last = p.tokens[p.pos-1].Span
		}
		p.explainAtClauses(between(first.Position(), last), "did you forget parentheses around the comprehension target?")
	}
	p.expect(closing)
	return items
}

func (p *parser) dictOrSet() Expr {
	start := p.pos
	p.next()
	if p.at(tokRBrace) || p.at(tokDoubleStar) {
		return p.dict(start, nil)
	}
	first := p.firstItem()
	isKey := p.tokens[start+1].kind != tokStar && p.tokens[start+2].kind != tokWalrus
	switch {
	case isKey && p.at(tokColon):
		return p.dict(start, first)
	case p.atClause():
		return p.comprehension(start, SetComp, nil, first, tokRBrace)
	}
	items := p.displayItems(first, tokRBrace)
	return &Set{p.exprSince(start), items}
}

// dict continues after the first key, or after the brace when key is nil.
func (p *parser) dict(start int, key Expr) Expr {
	node := &Dict{}
	for ; key != nil || !p.at(tokRBrace); key = nil {
		var value Expr
		if key == nil && p.accept(tokDoubleStar) {
			value = p.bitwiseOr()
		} else {
			if key == nil {
				key = p.laterDictKey()
			}
			value = p.dictValue()
		}
		if len(node.Keys) == 0 && p.atClause() {
			if key == nil {
				p.explainAtClauses(p.tokens[start+1].Span, "dict unpacking cannot be used in dict comprehension")
			}
			return p.comprehension(start, DictComp, key, value, tokRBrace)
		}
		node.Keys, node.Values = append(node.Keys, key), append(node.Values, value)
		if !p.accept(tokComma) {
			break
		}
	}
	p.expect(tokRBrace)
	node.Span = p.since(start)
	return node
}

func (p *parser) laterDictKey() Expr {
	p.dictKey = p.pos
	key := p.expression()
	if at := key.Position(); !p.at(tokColon) {
		if p.isProbing {
			p.reject()
		}
		p.abort(syntaxError(point(at.Line, at.EndCol-1), "':' expected after dictionary key").endingAt(EndUnmarked))
	}
	return key
}

func (p *parser) dictValue() Expr {
	colon := p.next()
	switch p.peek().kind {
	case tokRBrace, tokComma:
		p.explain(colon.Span, "expression expected after dictionary key and ':'")
	case tokStar:
		if end := p.lookAhead(p.pos+1, (*parser).bitwiseOr); end > 0 {
			p.explain(p.through(p.peek().Span, end), "cannot use a starred expression in a dictionary value")
		}
	}
	return p.expression()
}

func (p *parser) atClause() bool { return p.at(tokFor) || p.at(tokAsync) && p.kindAhead(1) == tokFor }

func (p *parser) comprehension(start int, kind ComprehensionKind, key, element Expr, closing tokenKind) Expr {
	p.refuseStarredElement(element)
	clauses := p.clauses()
	p.expect(closing)
	return &Comprehension{p.exprSince(start), kind, key, element, clauses}
}

func (p *parser) refuseStarredElement(element Expr) {
	if _, isStarred := element.(*Starred); isStarred {
		p.explainAtClauses(element.Position(), "iterable unpacking cannot be used in comprehension")
	}
}

func (p *parser) clauses() []Clause {
	var clauses []Clause
	for p.atClause() {
		clause := Clause{IsAsync: p.accept(tokAsync)}
		p.next()
		clause.Target = p.loopTarget(true)
		clause.Iter = p.disjunction()
		for p.accept(tokIf) {
			clause.Ifs = append(clause.Ifs, p.disjunction())
		}
		clauses = append(clauses, clause)
	}
	return clauses
}

// explainAtClauses fails at a "for" that cannot be here: with the message, if well-formed clauses do follow.
func (p *parser) explainAtClauses(at Span, message string) {
	start := p.pos
	if p.probe(func() { p.clauses() }) {
		p.explain(at, "%s", message)
	}
	p.rewind(start)
	p.reject()
}
