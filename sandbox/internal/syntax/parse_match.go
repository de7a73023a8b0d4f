package syntax

// matchStatement returns nil when "match" is only a name.
func (p *parser) matchStatement() Stmt {
	start := p.pos
	if !p.atMatchHeader() {
		return nil
	}
	header := p.next()
	node := &Match{Subject: p.tupleOf((*parser).starNamedExpression)}
	if is[*Starred](node.Subject) {
		p.reject()
	}
	p.colon()
	p.expect(tokNewline)
	p.indent(header, "'match' statement")
	for !p.accept(tokDedent) {
		node.Cases = append(node.Cases, p.matchCase())
	}
	node.StmtSpan = p.blockSince(start)
	return node
}

// atMatchHeader is true when the line cannot be a simple statement that uses a variable named match.
func (p *parser) atMatchHeader() bool {
	p.pos++
	hasSubject, kind := p.atItem(), p.peek().kind
	p.pos--
	switch kind {
	case tokLParen, tokLBracket, tokStar, tokPlus, tokMinus, tokNot:
		end := p.pos
		for end < len(p.tokens)-1 && p.tokens[end].kind != tokNewline {
			end++
		}
		return p.tokens[end-1].kind == tokColon || p.kindAhead(end+1-p.pos) == tokIndent
	}
	return hasSubject
}

func (p *parser) matchCase() Case {
	if !p.atWord("case") {
		p.reject()
	}
	header := p.next()
	start := p.pos
	node := Case{Pattern: p.itemPattern()}
	if p.at(tokComma) || is[*MatchStar](node.Pattern) {
		p.require(tokComma)
		items := p.morePatterns(node.Pattern)
		node.Pattern = &MatchSequence{p.patternSince(start), items}
	}
	if p.accept(tokIf) {
		node.Guard = p.namedExpression()
	}
	node.Body = p.block(header, "'case' statement")
	return node
}

func (p *parser) patternSince(start int) PatternSpan { return PatternSpan{p.since(start)} }

func (p *parser) morePatterns(first Pattern) []Pattern {
	items := []Pattern{first}
	for p.accept(tokComma) && p.atItem() {
		items = append(items, p.itemPattern())
	}
	return items
}

// itemPattern reads one item of a sequence pattern.
func (p *parser) itemPattern() Pattern {
	start := p.pos
	if !p.accept(tokStar) {
		return p.pattern()
	}
	name := p.captureName()
	return &MatchStar{p.patternSince(start), name}
}

// captureName is empty for the wildcard.
func (p *parser) captureName() string {
	if name := p.identifier(); name != "_" {
		return name
	}
	return ""
}

func (p *parser) pattern() Pattern {
	start := p.pos
	pattern := p.closedPattern()
	if p.at(tokPipe) {
		choices := []Pattern{pattern}
		for p.accept(tokPipe) {
			choices = append(choices, p.closedPattern())
		}
		pattern = &MatchOr{p.patternSince(start), choices}
	}
	if !p.accept(tokAs) {
		return pattern
	}
	if p.atWord("_") {
		p.explain(p.peek().Span, "cannot use '_' as a target")
	}
	if !p.at(tokName) && p.atExpression() {
		p.explain(p.expression().Position(), "invalid pattern target")
	}
	name := p.identifier()
	return &MatchAs{p.patternSince(start), pattern, name}
}

func (p *parser) closedPattern() Pattern {
	start := p.pos
	switch p.peek().kind {
	case tokNone, tokTrue, tokFalse:
		value := p.atom().(*Constant)
		return &MatchSingleton{p.patternSince(start), value}
	case tokLParen:
		return p.sequencePattern(tokRParen)
	case tokLBracket:
		return p.sequencePattern(tokRBracket)
	case tokLBrace:
		return p.mappingPattern()
	case tokName:
		if next := p.kindAhead(1); p.atWord("_") || next != tokDot && next != tokLParen {
			name := p.captureName()
			return &MatchAs{PatternSpan: p.patternSince(start), Name: name}
		}
	}
	value := p.patternValue()
	if p.at(tokLParen) && p.tokens[start].kind == tokName {
		return p.classPattern(start, value)
	}
	return &MatchValue{p.patternSince(start), value}
}

// patternValue reads a literal or a dotted name.
func (p *parser) patternValue() Expr {
	start := p.pos
	switch p.peek().kind {
	case tokString, tokFStringStart, tokNone, tokTrue, tokFalse:
		return p.atom()
	case tokName:
		var value Expr = p.name()
		for p.accept(tokDot) {
			attr := p.identifier()
			value = &Attribute{p.exprSince(start), value, attr}
		}
		return value
	}
	isNegative := p.accept(tokMinus)
	p.require(tokNumber)
	first := p.number()
	var value Expr = first
	if isNegative {
		value = &UnaryOp{p.exprSince(start), USub, first}
	}
	if !p.at(tokPlus) && !p.at(tokMinus) {
		return value
	}
	if first.Kind == ImaginaryConstant {
		p.explain(first.Span, "real number required in complex literal")
	}
	op := p.next().op
	p.require(tokNumber)
	second := p.number()
	if second.Kind != ImaginaryConstant {
		p.explain(second.Span, "imaginary number required in complex literal")
	}
	return &BinOp{p.exprSince(start), value, op, second}
}

func (p *parser) sequencePattern(closing tokenKind) Pattern {
	start := p.pos
	p.next()
	var items []Pattern
	if !p.at(closing) {
		first := p.itemPattern()
		if closing == tokRParen && !p.at(tokComma) {
			if is[*MatchStar](first) {
				p.reject()
			}
			p.expect(closing)
			return first
		}
		items = p.morePatterns(first)
	}
	p.expect(closing)
	return &MatchSequence{p.patternSince(start), items}
}

func (p *parser) mappingPattern() Pattern {
	start := p.pos
	p.next()
	node := &MatchMapping{}
	for !p.at(tokRBrace) && node.Rest == "" {
		if p.accept(tokDoubleStar) {
			if p.atWord("_") {
				p.reject()
			}
			node.Rest = p.identifier()
		} else {
			key := p.patternValue()
			if is[*Name](key) {
				p.reject()
			}
			p.expect(tokColon)
			node.Keys, node.Patterns = append(node.Keys, key), append(node.Patterns, p.pattern())
		}
		if !p.accept(tokComma) {
			break
		}
	}
	p.expect(tokRBrace)
	node.Span = p.since(start)
	return node
}

func (p *parser) atKeywordPattern() bool { return p.at(tokName) && p.kindAhead(1) == tokAssign }

func (p *parser) classPattern(start int, class Expr) Pattern {
	p.next()
	node := &MatchClass{Class: class}
	for !p.at(tokRParen) {
		switch {
		case p.atKeywordPattern():
			node.KeywordNames = append(node.KeywordNames, p.identifier())
			p.next()
			node.KeywordPatterns = append(node.KeywordPatterns, p.pattern())
		case node.KeywordNames == nil:
			node.Patterns = append(node.Patterns, p.pattern())
		default:
			at := p.pattern().Position()
			for p.accept(tokComma) && p.atExpression() && !p.atKeywordPattern() {
				at = between(at, p.pattern().Position())
			}
			p.explain(at, "positional patterns follow keyword patterns")
		}
		if !p.accept(tokComma) {
			break
		}
	}
	p.expect(tokRParen)
	node.Span = p.since(start)
	return node
}
