package syntax

// ParseInteractive reads what compile() takes in the mode "single": a compound statement, or a line of simple ones.
func ParseInteractive(source string) ([]Stmt, *Error) {
	var body []Stmt
	p := newParser(source)
	err := p.run(func() {
		if compound := p.compoundStatement(); compound != nil {
			body = []Stmt{compound}
			p.require(tokEnd)
			return
		}
		if body = p.simpleStatements(nil); !p.at(tokEnd) {
			p.abort(syntaxError(p.tokens[p.pos-1].Span, "multiple statements found while compiling a single statement"))
		}
	})
	if err != nil {
		return nil, err.withoutAddedBreak(source)
	}
	return body, nil
}

// ParseFunctionType reads a function's type comment, such as "(int, *str) -> bool".
func ParseFunctionType(source string) (parameters []Expr, returns Expr, err *Error) {
	p := newParser(source)
	err = p.run(func() {
		p.expect(tokLParen)
		for stars := 0; !p.at(tokRParen); p.next() {
			switch {
			case stars < 1 && p.accept(tokStar):
				stars = 1
			case stars < 2 && p.accept(tokDoubleStar):
				stars = 2
			case stars > 0:
				p.reject()
			}
			if parameters = append(parameters, p.expression()); !p.at(tokComma) || p.kindAhead(1) == tokRParen {
				break
			}
		}
		p.expect(tokRParen)
		p.expect(tokArrow)
		returns = p.expression()
		p.expect(tokNewline)
		p.require(tokEnd)
	})
	return parameters, returns, err.withoutAddedBreak(source)
}
