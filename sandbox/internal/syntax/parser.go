package syntax

import (
	"golang.org/x/text/unicode/norm"
)

// Parse reads a module.
func Parse(source string) ([]Stmt, *Error) {
	body, _, err := ParseWithWarnings(source)
	return body, err
}

// ParseWithWarnings also returns the module's SyntaxWarnings.
func ParseWithWarnings(source string) (body []Stmt, warnings []*Error, err *Error) {
	p := newParser(source)
	if err := p.run(func() { body = p.statementsUntil(tokEnd) }); err != nil {
		return nil, nil, err
	}
	p.quoteWarnings()
	return body, p.warnings, nil
}

// ParseEval reads what compile() takes in the mode "eval", where leading space is a mistake.
func ParseEval(source string) (Expr, *Error) {
	var value Expr
	p := newParser(source)
	err := p.run(func() {
		value = p.tupleOf((*parser).expression)
		p.expect(tokNewline)
		p.require(tokEnd)
	})
	if err != nil {
		return nil, err.withoutAddedBreak(source)
	}
	return value, nil
}

// parser descends recursively, and unwinds by panic at the first mistake.
//
// To explain a mistake it may read ahead or again, in a probe. Probes never explain, so they never nest
// and the time stays linear.
type parser struct {
	lexer
	pos     int // the index of the next token
	nesting int // operators and lambdas now open to their right
	dictKey int // where the latest key that must be followed by a colon starts

	furthest int // the furthest token that a reading of valid Python got to: plain "invalid syntax" points there
	seen     int // the furthest token that any reading got to

	warnings []*Error

	isProbing     bool
	probeBrackets uint8
	probeComplete int // the end of the probe's longest prefix that is an expression
}

// noMatch is the panic for a mistake with no better description than "invalid syntax".
type noMatch struct{ at int }

func newParser(source string) *parser {
	p := new(parser)
	p.lexer.run(source)
	return p
}

func (p *parser) run(parse func()) (err *Error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case noMatch:
			err = p.unexpected(cause.at)
		case *Error:
			err = p.likeliestCause(cause)
		default:
			panic(cause)
		}
		if err != nil {
			p.complete(err)
		}
	}()
	parse()
	return nil
}

func (p *parser) unexpected(index int) *Error {
	switch t := p.tokens[index]; t.kind {
	case tokIndent:
		return indentationError(t.Span, "unexpected indent")
	case tokDedent:
		return indentationError(t.Span, "unexpected unindent")
	default:
		return p.likeliestCause(syntaxError(t.Span, "invalid syntax"))
	}
}

// likeliestCause chooses between the parser's error and one that the lexer found further on.
func (p *parser) likeliestCause(err *Error) *Error {
	last := p.lastSeen()
	switch {
	case p.err == nil:
		return err
	case last.kind == tokError:
		return p.err
	case p.failedInFString:
		return err
	case p.fault == faultOverrides || p.fault == faultOpenString:
		return p.err
	case len(p.brackets) > 0 && last.Line > p.brackets[len(p.brackets)-1].Line:
		return p.unclosedBracket()
	}
	return err
}

func (p *parser) lastSeen() *token { return &p.tokens[max(p.pos, p.seen, p.furthest)] }

func (p *parser) peek() *token { return &p.tokens[p.pos] }

func (p *parser) at(kind tokenKind) bool { return p.tokens[p.pos].kind == kind }

func (p *parser) kindAhead(distance int) tokenKind {
	return p.tokens[min(p.pos+distance, len(p.tokens)-1)].kind
}

func (p *parser) atWord(word string) bool { return p.at(tokName) && p.text(p.peek()) == word }

func (p *parser) text(t *token) string { return p.source[t.start:t.end] }

// next consumes a token whose kind the caller has checked.
func (p *parser) next() *token {
	p.pos++
	return &p.tokens[p.pos-1]
}

func (p *parser) accept(kind tokenKind) bool {
	found := p.at(kind)
	if found {
		p.pos++
	}
	return found
}

func (p *parser) require(kind tokenKind) {
	if !p.at(kind) {
		p.reject()
	}
}

func (p *parser) expect(kind tokenKind) *token {
	p.require(kind)
	return p.next()
}

// demand is expect where nothing else could be meant.
func (p *parser) demand(kind tokenKind, symbol string) {
	if !p.accept(kind) {
		p.explain(p.peek().Span, "expected '%s'", symbol)
	}
}

func (p *parser) identifier() string {
	name := p.text(p.expect(tokName))
	if isASCII(name) {
		return name
	}
	return norm.NFKC.String(name)
}

// since spans from the start of a token to the end of the last one consumed.
func (p *parser) since(start int) Span { return between(p.tokens[start].Span, p.tokens[p.pos-1].Span) }

func (p *parser) exprSince(start int) ExprSpan { return ExprSpan{p.since(start)} }

func between(first, last Span) Span { return Span{first.Line, first.Col, last.EndLine, last.EndCol} }

// reject fails with "invalid syntax".
func (p *parser) reject() { panic(noMatch{max(p.pos, p.furthest)}) }

// explain fails with a message that names the mistake.
func (p *parser) explain(at Span, format string, args ...any) {
	if p.isProbing {
		p.reject()
	}
	p.abort(syntaxError(at, format, args...))
}

// abort fails with an error that no other reading of the tokens could avoid.
func (p *parser) abort(err *Error) { panic(err) }

func (p *parser) descend() {
	if p.nesting++; p.nesting > maxNesting {
		p.abort(syntaxError(p.peek().Span, "too many nested expressions"))
	}
}

func (p *parser) ascend() { p.nesting-- }

func (p *parser) rewind(to int) {
	p.seen = max(p.seen, p.pos)
	p.pos = to
}

// attempt runs parse, and reports whether it got through without a plain rejection. It leaves the position where parse did.
func (p *parser) attempt(parse func()) (matched bool) {
	nesting := p.nesting
	defer func() {
		if !matched {
			p.nesting = nesting
			if cause := recover(); !isNoMatch(cause) {
				panic(cause)
			}
		}
	}()
	parse()
	return true
}

func isNoMatch(cause any) bool {
	_, is := cause.(noMatch)
	return is
}

// probe is attempt without explanations.
func (p *parser) probe(parse func()) bool {
	if p.isProbing {
		p.reject()
	}
	furthest := p.furthest
	p.isProbing, p.probeBrackets, p.probeComplete = true, 0, 0
	if p.pos > 0 {
		p.probeBrackets = p.tokens[p.pos-1].brackets
	}
	matched := p.attempt(parse)
	p.isProbing, p.seen, p.furthest = false, max(p.seen, p.pos, p.furthest), furthest
	return matched
}

// choose tries one of two valid readings, and goes back if it fails.
func (p *parser) choose(parse func()) bool {
	start := p.pos
	if p.probe(parse) {
		return true
	}
	p.furthest = max(p.furthest, p.pos)
	p.rewind(start)
	return false
}

// lookAhead measures the longest expression that parse finds at a token, without moving. It returns the index
// of the token after it, or 0 if there is none.
func (p *parser) lookAhead(from int, parse func(*parser) Expr) (end int) {
	saved := p.pos
	p.rewind(from)
	if p.probe(func() { parse(p) }) {
		end = p.pos
	} else {
		end = p.probeComplete
	}
	p.rewind(saved)
	return end
}

// noteComplete tells a running probe that its expression could end here.
func (p *parser) noteComplete() {
	if p.isProbing && p.tokens[p.pos-1].brackets == p.probeBrackets {
		p.probeComplete = p.pos
	}
}

// through spans from first to the token before end.
func (p *parser) through(first Span, end int) Span { return between(first, p.tokens[end-1].Span) }
