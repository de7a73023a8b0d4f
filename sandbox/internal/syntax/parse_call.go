package syntax

// argumentList is the state of reading a call's arguments.
type argumentList struct {
	args       []Expr
	keywords   []Keyword
	hasMapping bool // a **mapping was seen
	// The first positional argument that follows a keyword is reported at the end of the list.
	misplaced string
}

// arguments reads a parenthesised argument list. A class's may not be a bare generator expression.
func (p *parser) arguments(isCall bool) ([]Expr, []Keyword) {
	open := p.pos
	p.next()
	var list argumentList
	for !p.at(tokRParen) {
		switch {
		case p.at(tokDoubleStar):
			list.keywords, list.hasMapping = append(list.keywords, p.mappingArgument()), true
		case p.at(tokName) && p.kindAhead(1) == tokAssign:
			list.keywords = append(list.keywords, p.keywordArgument())
		default:
			value := p.positionalArgument(&list)
			if p.atClause() {
				isAlone := len(list.args)+len(list.keywords) == 0
				if isAlone && !isCall {
					p.reject()
				}
				return []Expr{p.generatorArgument(open, value, isAlone)}, nil
			}
			list.args = append(list.args, value)
		}
		if !p.accept(tokComma) {
			break
		}
	}
	if list.misplaced != "" {
		p.explain(p.lastSeen().Span, "%s", list.misplaced)
	}
	p.expect(tokRParen)
	return list.args, list.keywords
}

func (p *parser) positionalArgument(list *argumentList) Expr {
	start := p.pos
	if p.at(tokStar) {
		value := p.unpackedArgument()
		if list.hasMapping && list.misplaced == "" {
			p.explain(p.through(p.tokens[start-1].Span, p.pos), "iterable argument unpacking follows keyword argument unpacking")
		}
		return value
	}
	value := p.walrusOrExpression()
	if p.at(tokAssign) {
		at := between(value.Position(), p.peek().Span)
		if kind := p.tokens[start].kind; p.pos == start+1 && (kind == tokTrue || kind == tokFalse || kind == tokNone) {
			p.explain(at, "cannot assign to %s", describe(value))
		}
		p.explain(at, `expression cannot contain assignment, perhaps you meant "=="?`)
	}
	if len(list.keywords) > 0 && list.misplaced == "" {
		list.misplaced = "positional argument follows keyword argument"
		if list.hasMapping {
			list.misplaced += " unpacking"
		}
	}
	return value
}

func (p *parser) generatorArgument(open int, element Expr, isAlone bool) Expr {
	if isAlone {
		p.refuseStarredElement(element)
	}
	clauses := p.clauses()
	if !isAlone || p.at(tokComma) {
		last := clauses[len(clauses)-1]
		end := last.Iter
		if len(last.Ifs) > 0 {
			end = last.Ifs[len(last.Ifs)-1]
		}
		p.explain(between(element.Position(), end.Position()), "Generator expression must be parenthesized")
	}
	p.expect(tokRParen)
	return &Comprehension{p.exprSince(open), GeneratorExp, nil, element, clauses}
}

func (p *parser) unpackedArgument() Expr { return p.unpacked((*parser).expression) }

// unpacked is starred in the places where its mistakes have messages of their own.
func (p *parser) unpacked(operand func(*parser) Expr) Expr {
	p.next()
	if !p.atExpression() {
		p.explain(p.peek().Span, "Invalid star expression")
	}
	p.pos--
	value := p.starred(operand)
	p.refuseAssignmentTo(value.Position(), "iterable argument unpacking")
	return value
}

func (p *parser) refuseAssignmentTo(at Span, what string) {
	if !p.at(tokAssign) {
		return
	}
	if end := p.lookAhead(p.pos+1, (*parser).expression); end > 0 {
		p.explain(p.through(at, end), "cannot assign to %s", what)
	}
}

func (p *parser) mappingArgument() Keyword {
	start := p.pos
	p.next()
	value := p.expression()
	p.refuseAssignmentTo(p.since(start), "keyword argument unpacking")
	return Keyword{Span: p.since(start), Value: value}
}

func (p *parser) keywordArgument() Keyword {
	start := p.pos
	name := p.identifier()
	p.next()
	head := p.since(start)
	if p.at(tokComma) || p.at(tokRParen) {
		p.explain(head, "expected argument value expression")
	}
	value := p.expression()
	if p.atClause() {
		p.explainAtClauses(head, meantComparison)
	}
	return Keyword{p.since(start), name, value}
}

// parameterList is the state of reading a function's parameters.
type parameterList struct {
	Parameters
	isLambda   bool
	hasStar    bool
	hasDefault bool
}

// parameters reads up to closing: a parenthesis, or a lambda's colon.
func (p *parser) parameters(closing tokenKind) *Parameters {
	list := &parameterList{isLambda: closing == tokColon}
	for !p.at(closing) {
		t := p.peek()
		isSlash := t.kind == tokBinary && t.op == Div
		switch {
		case list.VarKeywords != nil:
			if isSlash || t.kind == tokName || t.kind == tokStar || t.kind == tokDoubleStar {
				p.explain(t.Span, "arguments cannot follow var-keyword argument")
			}
			p.reject()
		case isSlash:
			p.slashParameter(list)
		case t.kind == tokStar:
			p.starParameter(list, closing)
		case p.accept(tokDoubleStar):
			list.VarKeywords = p.variadicParameter(list, (*parser).expression, "var-keyword")
		case t.kind == tokLParen:
			p.explainParenthesizedParameters(list)
		default:
			p.namedParameter(list, closing)
		}
		if !p.accept(tokComma) {
			break
		}
	}
	return &list.Parameters
}

func (p *parser) parameter(list *parameterList, annotation func(*parser) Expr) Parameter {
	start := p.pos
	param := Parameter{Name: p.identifier()}
	if !list.isLambda && p.accept(tokColon) {
		param.Annotation = annotation(p)
	}
	param.Span = p.since(start)
	return param
}

func (p *parser) namedParameter(list *parameterList, closing tokenKind) {
	param := p.parameter(list, (*parser).expression)
	if next := p.kindAhead(1); p.at(tokAssign) && (next == tokComma || next == tokRParen) {
		p.explain(p.peek().Span, "expected default value expression")
	}
	param.Default = p.expressionAfter(tokAssign)
	if list.hasStar {
		list.KeywordOnly = append(list.KeywordOnly, param)
		return
	}
	if param.Default == nil && list.hasDefault && (p.at(tokComma) || p.at(closing)) {
		p.explain(param.Span, "parameter without a default follows parameter with a default")
	}
	list.hasDefault = list.hasDefault || param.Default != nil
	list.Positional = append(list.Positional, param)
}

func (p *parser) slashParameter(list *parameterList) {
	at := p.peek().Span
	switch {
	case list.hasStar:
		p.explain(at, "/ must be ahead of *")
	case list.PositionalOnly != nil:
		p.explain(at, "/ may appear only once")
	case list.Positional == nil && p.kindAhead(1) == tokComma:
		p.explain(at, "at least one argument must precede /")
	case list.Positional == nil:
		p.reject()
	}
	p.next()
	if p.at(tokStar) {
		p.explain(p.peek().Span, "expected comma between / and *")
	}
	list.PositionalOnly, list.Positional = list.Positional, nil
}

func (p *parser) starParameter(list *parameterList, closing tokenKind) {
	if list.hasStar {
		if next := p.kindAhead(1); next == tokName || next == tokComma {
			p.explain(p.peek().Span, "* argument may appear only once")
		}
		p.reject()
	}
	list.hasStar = true
	at := p.next().Span
	if next := p.kindAhead(1); p.at(closing) || p.at(tokComma) && (next == closing || next == tokDoubleStar) {
		if list.isLambda {
			p.accept(tokComma)
			at = p.peek().Span
		}
		p.explain(at, "named arguments must follow bare *")
	}
	if !p.at(tokComma) {
		list.VarArgs = p.variadicParameter(list, (*parser).starExpression, "var-positional")
	}
}

func (p *parser) variadicParameter(list *parameterList, annotation func(*parser) Expr, kind string) *Parameter {
	param := p.parameter(list, annotation)
	if p.at(tokAssign) {
		p.explain(p.peek().Span, "%s argument cannot have default value", kind)
	}
	return &param
}

func (p *parser) explainParenthesizedParameters(list *parameterList) {
	start := p.pos
	isPlainSoFar := !list.hasStar && !list.hasDefault && list.PositionalOnly == nil
	if isPlainSoFar && p.probe(func() {
		p.next()
		p.parameter(list, (*parser).expression)
		for p.accept(tokComma) && !p.at(tokRParen) {
			p.parameter(list, (*parser).expression)
		}
		p.expect(tokRParen)
	}) {
		if list.isLambda {
			p.explain(p.since(start), "Lambda expression parameters cannot be parenthesized")
		}
		p.explain(p.since(start), "Function parameters cannot be parenthesized")
	}
	p.rewind(start)
	p.reject()
}

func (p *parser) typeParameters() []TypeParam {
	if !p.accept(tokLBracket) {
		return nil
	}
	if p.at(tokRBracket) {
		p.explain(point(p.peek().Line, p.peek().Col), "Type parameter list cannot be empty")
	}
	params := []TypeParam{p.typeParameter()}
	for p.accept(tokComma) && !p.at(tokRBracket) {
		params = append(params, p.typeParameter())
	}
	p.expect(tokRBracket)
	return params
}

func (p *parser) typeParameter() TypeParam {
	start := p.pos
	var param TypeParam
	if p.accept(tokStar) {
		param.Stars = 1
	} else if p.accept(tokDoubleStar) {
		param.Stars = 2
	}
	param.Name = p.identifier()
	colon := p.pos
	param.Bound = p.expressionAfter(tokColon)
	if param.Bound != nil && param.Stars > 0 {
		p.explain(p.since(colon), "cannot use %s with %s", boundNoun(param.Bound), typeParamKinds[param.Stars])
	}
	if param.Stars == 1 && p.accept(tokAssign) {
		param.Default = p.starExpression()
	} else {
		param.Default = p.expressionAfter(tokAssign)
	}
	param.Span = p.since(start)
	return param
}

// typeParamKinds is indexed by TypeParam.Stars.
var typeParamKinds = [...]string{"TypeVar", "TypeVarTuple", "ParamSpec"}

func boundNoun(bound Expr) string {
	if _, isTuple := bound.(*Tuple); isTuple {
		return "constraints"
	}
	return "bound"
}
