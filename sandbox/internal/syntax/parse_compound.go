package syntax

import "fmt"

// compoundStatement returns nil when the next statement is a simple one.
func (p *parser) compoundStatement() Stmt {
	start := p.pos
	switch p.peek().kind {
	case tokIf:
		return p.ifStatement()
	case tokWhile:
		return p.whileStatement()
	case tokTry:
		return p.tryStatement()
	case tokAt, tokDef, tokClass:
		return p.definition()
	case tokFor:
		return p.forStatement(start)
	case tokWith:
		return p.withStatement(start)
	case tokAsync:
		if p.kindAhead(1) == tokDef {
			return p.definition()
		}
		p.next()
		if p.at(tokFor) {
			return p.forStatement(start)
		}
		p.require(tokWith)
		return p.withStatement(start)
	case tokName:
		if p.atWord("match") {
			return p.matchStatement()
		}
	}
	return nil
}

// blockSince spans a compound statement, leaving out the line break and dedents that close it.
func (p *parser) blockSince(start int) StmtSpan {
	end := p.pos
	for p.tokens[end-1].kind == tokNewline || p.tokens[end-1].kind == tokDedent {
		end--
	}
	return StmtSpan{p.through(p.tokens[start].Span, end)}
}

func (p *parser) colon() {
	if p.at(tokNewline) {
		p.demand(tokColon, ":")
	}
	p.expect(tokColon)
}

// block reads a colon and the body after it. The header starts at the given token.
func (p *parser) block(header *token, description string) []Stmt {
	p.colon()
	if !p.accept(tokNewline) {
		return p.simpleStatements(nil)
	}
	p.indent(header, description)
	body := p.statementsUntil(tokDedent)
	p.next()
	return body
}

func (p *parser) indent(header *token, description string) {
	if !p.accept(tokIndent) {
		p.abort(indentationError(p.peek().Span, fmt.Sprintf("expected an indented block after %s on line %d", description, header.Line)))
	}
}

// blockAfter reads a clause whose header is just a keyword, if it is there.
func (p *parser) blockAfter(keyword tokenKind, description string) []Stmt {
	if !p.at(keyword) {
		return nil
	}
	header := p.next()
	p.demandColon()
	return p.block(header, description)
}

func (p *parser) demandColon() {
	p.demand(tokColon, ":")
	p.pos--
}

func (p *parser) elseBlock() []Stmt { return p.blockAfter(tokElse, "'else' statement") }

// ifStatement reads an elif chain in a loop, so that its length isn't nesting.
func (p *parser) ifStatement() Stmt {
	start := p.pos
	branch := func(description string) *If {
		header := p.next()
		return &If{StmtSpan: StmtSpan{header.Span}, Test: p.namedExpression(), Body: p.block(header, description)}
	}
	chain := []*If{branch("'if' statement")}
	for p.at(tokElif) {
		chain = append(chain, branch("'elif' statement"))
	}
	chain[len(chain)-1].OrElse = p.elseBlock()
	whole := p.blockSince(start).Span
	for i, node := range chain {
		node.Span = between(node.Span, whole)
		if i > 0 {
			chain[i-1].OrElse = []Stmt{node}
		}
	}
	return chain[0]
}

func (p *parser) whileStatement() Stmt {
	start := p.pos
	header := p.next()
	node := &While{Test: p.namedExpression(), Body: p.block(header, "'while' statement"), OrElse: p.elseBlock()}
	node.StmtSpan = p.blockSince(start)
	return node
}

func (p *parser) forStatement(start int) Stmt {
	isAsync := p.pos > start
	header := p.next()
	node := &For{
		IsAsync: isAsync, Target: p.loopTarget(false), Iter: p.starExpressions(),
		Body: p.block(header, "'for' statement"), OrElse: p.elseBlock(),
	}
	node.StmtSpan = p.blockSince(start)
	return node
}

// target reads no operator as loose as "in", which would swallow the rest of a for clause.
func (p *parser) target() Expr {
	if p.at(tokStar) {
		return p.starred((*parser).bitwiseOr)
	}
	return p.bitwiseOr()
}

// loopTarget reads a for clause's target and the "in" after it.
func (p *parser) loopTarget(isComprehension bool) Expr {
	target := p.tupleOf((*parser).target)
	if isComprehension && !p.at(tokIn) {
		p.explain(p.peek().Span, "'in' expected after for-loop variables")
	}
	p.checkTarget(target)
	p.expect(tokIn)
	return target
}

func (p *parser) withStatement(start int) Stmt {
	node := &With{IsAsync: p.pos > start}
	header := p.next()
	if p.atParenthesizedItems() {
		p.next()
		node.Items = p.withItems(true)
		p.expect(tokRParen)
	} else {
		node.Items = p.withItems(false)
	}
	node.Body = p.block(header, "'with' statement")
	node.StmtSpan = p.blockSince(start)
	return node
}

// atParenthesizedItems tells "with (a, b):" from a first item that merely starts with a parenthesis.
func (p *parser) atParenthesizedItems() bool {
	if !p.at(tokLParen) {
		return false
	}
	for i := p.pos + 1; p.tokens[i].brackets > 0; i++ {
		if p.tokens[i].kind == tokAs {
			return true
		}
	}
	start := p.pos
	matched := p.choose(func() {
		p.next()
		p.withItems(true)
		p.expect(tokRParen)
		p.require(tokColon)
	})
	p.rewind(start)
	return matched
}

func (p *parser) withItems(isParenthesized bool) []WithItem {
	var items []WithItem
	for {
		item := WithItem{Context: p.expression()}
		if p.accept(tokAs) {
			item.Target = p.starExpression()
			if p.at(tokComma) || p.at(tokRParen) || p.at(tokColon) || p.at(tokNewline) {
				p.checkTarget(item.Target)
			}
		}
		items = append(items, item)
		if !p.accept(tokComma) || isParenthesized && p.at(tokRParen) {
			return items
		}
	}
}

func (p *parser) tryStatement() Stmt {
	start := p.pos
	node := &Try{Body: p.blockAfter(tokTry, "'try' statement")}
	if !p.at(tokExcept) && !p.at(tokFinally) {
		p.explain(p.peek().Span, "expected 'except' or 'finally' block")
	}
	node.IsStar = p.at(tokExcept) && p.kindAhead(1) == tokStar
	for p.at(tokExcept) {
		node.Handlers = append(node.Handlers, p.handler(node.IsStar))
	}
	node.OrElse = p.elseBlock()
	node.Finally = p.blockAfter(tokFinally, "'finally' statement")
	node.StmtSpan = p.blockSince(start)
	return node
}

func (p *parser) handler(wantsStar bool) Handler {
	start := p.pos
	header := p.next()
	isStar := p.accept(tokStar)
	description := "'except' statement"
	if isStar {
		description = "'except*' statement"
		if p.at(tokColon) || p.at(tokNewline) {
			p.explain(p.peek().Span, "expected one or more exception types")
		}
	}
	if isStar != wantsStar {
		p.explain(p.since(start), "cannot have both 'except' and 'except*' on the same 'try'")
	}
	handler := Handler{Type: p.optionalExpression()}
	if handler.Type != nil && p.at(tokComma) {
		p.explainExceptionList(handler.Type)
	}
	if handler.Type != nil && p.accept(tokAs) {
		handler.Name = p.identifier()
	}
	handler.Body = p.block(header, description)
	handler.Span = p.blockSince(start).Span
	return handler
}

func (p *parser) explainExceptionList(first Expr) {
	comma := p.pos
	if p.probe(func() {
		p.next()
		p.tupleOf((*parser).expression)
		if p.accept(tokAs) {
			p.identifier()
		}
		p.require(tokColon)
	}) {
		p.explain(p.through(first.Position(), p.pos), "multiple exception types must be parenthesized")
	}
	p.rewind(comma)
}

func (p *parser) definition() Stmt {
	var decorators []Expr
	for p.accept(tokAt) {
		decorators = append(decorators, p.namedExpression())
		p.expect(tokNewline)
	}
	start := p.pos
	if p.at(tokClass) {
		header := p.next()
		node := &ClassDef{Decorators: decorators, Name: p.identifier(), TypeParams: p.typeParameters()}
		if p.at(tokLParen) {
			node.Bases, node.Keywords = p.arguments(false)
		}
		node.Body = p.block(header, "class definition")
		node.StmtSpan = p.blockSince(start)
		return node
	}
	node := &FunctionDef{Decorators: decorators, IsAsync: p.accept(tokAsync)}
	header := p.expect(tokDef)
	node.Name, node.TypeParams = p.identifier(), p.typeParameters()
	p.demand(tokLParen, "(")
	node.Params = p.parameters(tokRParen)
	p.expect(tokRParen)
	if p.accept(tokArrow) {
		if node.Returns = p.optionalExpression(); node.Returns == nil {
			p.rewind(p.pos - 1)
		}
	}
	p.demandColon()
	node.Body = p.block(header, "function definition")
	node.StmtSpan = p.blockSince(start)
	return node
}
