package syntax

import "strings"

func (p *parser) statementsUntil(end tokenKind) []Stmt {
	var body []Stmt
	for !p.at(end) {
		if compound := p.compoundStatement(); compound != nil {
			body = append(body, compound)
		} else {
			body = p.simpleStatements(body)
		}
	}
	return body
}

// simpleStatements appends the statements of one line.
func (p *parser) simpleStatements(body []Stmt) []Stmt {
	body = append(body, p.simpleStatement())
	for p.accept(tokSemicolon) && !p.at(tokNewline) {
		body = append(body, p.simpleStatement())
	}
	p.expect(tokNewline)
	return body
}

func (p *parser) stmtSince(start int) StmtSpan { return StmtSpan{p.since(start)} }

func (p *parser) simpleStatement() Stmt {
	start := p.pos
	switch {
	case p.accept(tokPass):
		return &Pass{p.stmtSince(start)}
	case p.accept(tokBreak):
		return &Break{p.stmtSince(start)}
	case p.accept(tokContinue):
		return &Continue{p.stmtSince(start)}
	case p.accept(tokReturn):
		var value Expr
		if p.atItem() {
			value = p.starExpressions()
		}
		return &Return{p.stmtSince(start), value}
	case p.accept(tokRaise):
		var cause Expr
		exception := p.optionalExpression()
		if exception != nil {
			cause = p.expressionAfter(tokFrom)
		}
		return &Raise{p.stmtSince(start), exception, cause}
	case p.accept(tokAssert):
		test := p.expression()
		message := p.expressionAfter(tokComma)
		return &Assert{p.stmtSince(start), test, message}
	case p.accept(tokGlobal):
		names := p.identifiers()
		return &Global{p.stmtSince(start), names}
	case p.accept(tokNonlocal):
		names := p.identifiers()
		return &Nonlocal{p.stmtSince(start), names}
	case p.accept(tokDel):
		return p.deleteStatement(start)
	case p.accept(tokImport):
		return p.importStatement(start)
	case p.accept(tokFrom):
		return p.importFrom(start)
	case p.kindAhead(1) == tokName && p.atWord("type"):
		return p.typeAlias()
	}
	return p.expressionStatement()
}

func (p *parser) identifiers() []string {
	names := []string{p.identifier()}
	for p.accept(tokComma) {
		names = append(names, p.identifier())
	}
	return names
}

func (p *parser) deleteStatement(start int) Stmt {
	targets := p.moreItems(p.starExpression(), (*parser).starExpression)
	for _, target := range targets {
		if invalid := invalidTarget(target, false); invalid != nil {
			p.explain(invalid.Position(), "cannot delete %s", describe(invalid))
		}
	}
	return &Delete{p.stmtSince(start), targets}
}

func (p *parser) typeAlias() Stmt {
	start := p.pos
	p.next()
	node := &TypeAlias{Name: p.name(), TypeParams: p.typeParameters()}
	p.expect(tokAssign)
	node.Value = p.expression()
	node.Span = p.since(start)
	return node
}

func (p *parser) expressionStatement() Stmt {
	start := p.pos
	value := p.assignedValue()
	switch p.peek().kind {
	case tokAssign:
		var targets []Expr
		for p.at(tokAssign) {
			if invalidTarget(value, true) != nil {
				p.explainAssignment(start, value)
			}
			p.next()
			targets = append(targets, value)
			value = p.assignedValue()
		}
		return &Assign{p.stmtSince(start), targets, value}
	case tokAugAssign:
		if !isSingleTarget(value) {
			if p.lookAhead(p.pos+1, (*parser).assignedValue) > 0 {
				p.explain(value.Position(), "'%s' is an illegal expression for augmented assignment", describe(value))
			}
			p.reject()
		}
		op := p.next().op
		operand := p.assignedValue()
		return &AugAssign{p.stmtSince(start), value, op, operand}
	case tokColon:
		return p.annotatedAssignment(start, value)
	case tokWalrus:
		end := p.pos
		p.rewind(start)
		p.attempt(func() { p.tupleOf((*parser).starNamedExpression) })
		p.rewind(end)
	}
	return &ExprStmt{p.stmtSince(start), value}
}

func isSingleTarget(e Expr) bool { return is[*Name](e) || is[*Attribute](e) || is[*Subscript](e) }

func (p *parser) annotatedAssignment(start int, target Expr) Stmt {
	if !isSingleTarget(target) {
		p.explainAnnotationTarget(start, target)
	}
	node := &AnnAssign{Target: target, IsSimple: p.pos == start+1}
	node.Annotation = p.expressionAfter(tokColon)
	if p.accept(tokAssign) {
		node.Value = p.assignedValue()
	}
	node.Span = p.since(start)
	return node
}

func (p *parser) explainAnnotationTarget(start int, target Expr) {
	if p.lookAhead(p.pos+1, (*parser).expression) == 0 || is[*Starred](target) || p.tokens[start].kind == tokYield {
		p.reject()
	}
	at := target.Position()
	if tuple, isTuple := target.(*Tuple); isTuple && p.lookAhead(start, (*parser).atom) != p.pos {
		at = tuple.Items[0].Position()
	}
	if is[*Tuple](target) || is[*List](target) {
		p.explain(at, "only single target (not %s) can be annotated", describe(target))
	}
	p.explain(at, "illegal target for annotation")
}

func (p *parser) dottedName() string {
	first := p.identifier()
	if !p.at(tokDot) {
		return first
	}
	parts := []string{first}
	for p.accept(tokDot) {
		parts = append(parts, p.identifier())
	}
	return strings.Join(parts, ".")
}

func (p *parser) alias(name func(*parser) string) Alias {
	start := p.pos
	alias := Alias{Name: name(p)}
	if p.accept(tokAs) {
		alias.AsName = p.identifier()
	}
	alias.Span = p.since(start)
	return alias
}

func (p *parser) requireImportedNames() {
	if p.at(tokNewline) {
		p.explain(point(p.peek().Line, p.peek().Col), "Expected one or more names after 'import'")
	}
}

func (p *parser) importStatement(start int) Stmt {
	p.requireImportedNames()
	names := []Alias{p.alias((*parser).dottedName)}
	for p.accept(tokComma) {
		names = append(names, p.alias((*parser).dottedName))
	}
	if p.at(tokFrom) && p.kindAhead(1) == tokName {
		p.next()
		p.alias((*parser).dottedName)
		p.explain(p.since(start), "Did you mean to use 'from ... import ...' instead?")
	}
	return &Import{p.stmtSince(start), names}
}

func (p *parser) importFrom(start int) Stmt {
	node := &ImportFrom{}
	for p.at(tokDot) || p.at(tokEllipsis) {
		node.Level += len(p.text(p.next()))
	}
	if node.Level == 0 || !p.at(tokImport) {
		node.Module = p.dottedName()
	}
	p.expect(tokImport)
	p.requireImportedNames()
	if p.at(tokStar) {
		node.Names = []Alias{{Span: p.next().Span, Name: "*"}}
	} else {
		node.Names = p.importedNames()
	}
	node.Span = p.since(start)
	return node
}

func (p *parser) importedNames() []Alias {
	isParenthesized := p.accept(tokLParen)
	names := []Alias{p.alias((*parser).identifier)}
	for p.accept(tokComma) && !(isParenthesized && p.at(tokRParen)) {
		if p.at(tokNewline) {
			p.explain(p.peek().Span, "trailing comma not allowed without surrounding parentheses")
		}
		names = append(names, p.alias((*parser).identifier))
	}
	if isParenthesized {
		p.expect(tokRParen)
	}
	return names
}
