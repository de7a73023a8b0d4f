package syntax

import "strings"

// Most functions of an imported module are never called, so skimming passes over their bodies with a
// scan that knows only strings, brackets and indentation. Such a body stands in the tree as one
// statement, and is parsed at the function's first call.
//
// That is sound only for a function whose one possible free variable is __class__, and whose kind shows
// in its header. So generators, generic definitions and all within those are parsed as usual.

// Skipped is the place of a function whose body was passed over.
type Skipped struct {
	source string
	// start and body are the offsets of the lines that the header and the body start on.
	start, body, end int
	line, bodyLine   int32
}

// Skim is Parse, less the bodies that can wait. Those are listed by the line of their def, and not checked.
func Skim(source string) ([]Stmt, map[int32]*Skipped, *Error) {
	p := new(parser)
	p.skipped, p.parsedDepth = map[int32]*Skipped{}, -1
	p.lexer.run(source)
	var body []Stmt
	if err := p.run(func() { body = p.statementsUntil(tokEnd) }); err != nil {
		return nil, nil, err
	}
	return body, p.skipped, nil
}

// skimAfter is told of each logical line, by the index of its first token, and passes over the body that it opens.
func (l *lexer) skimAfter(first int) {
	if l.parsedDepth >= 0 && len(l.indents) > l.parsedDepth {
		return
	}
	l.parsedDepth = -1
	header := l.tokens[first:]
	if header[0].kind == tokAsync {
		header = header[1:]
	}
	if len(header) < 4 || header[0].kind != tokDef && header[0].kind != tokClass || header[len(header)-2].kind != tokColon {
		return
	}
	if header[2].kind == tokLBracket || header[0].kind == tokDef && !l.skipBody(l.tokens[first]) {
		l.parsedDepth = len(l.indents)
	}
}

func (l *lexer) skipBody(def token) (isSkipped bool) {
	s := &Skipped{source: l.source, start: int(def.start - def.Col), body: l.offset, line: def.Line, bodyLine: l.line}
	last := l.passBlock()
	s.end = l.offset
	text := l.source[s.body:s.end]
	if last.offset == 0 || findWord(text, "yield") >= 0 {
		l.offset, l.line, l.lineStart = s.body, s.bodyLine, s.body
		return false
	}
	// A body that may need its class stands as the name that says so, and any other as pass.
	stand := token{Span: point(last.line, last.col), kind: tokPass}
	for _, name := range [...]string{"super", "__class__"} {
		if at := findWord(text, name); at >= 0 {
			stand.kind, stand.start, stand.end = tokName, int32(s.body+at), int32(s.body+at+len(name))
		}
	}
	l.tokens = append(l.tokens, token{Span: stand.Span, kind: tokIndent}, stand,
		token{Span: stand.Span, kind: tokNewline}, token{Span: stand.Span, kind: tokDedent})
	l.skipped[def.Line] = s
	return true
}

// findWord returns the offset of a word that is no part of another, and no attribute, or -1.
func findWord(text, word string) int {
	for from := 0; ; {
		at := strings.Index(text[from:], word)
		if at < 0 {
			return -1
		}
		at += from
		from = at + len(word)
		// A body ends with a line break and starts with indentation. A digit may end the number before a keyword.
		before := text[at-1]
		if (!isWordByte(before) || isDigit(before)) && (before != '.' || word == "yield") && !isWordByte(text[from]) {
			return at
		}
	}
}

// passBlock moves to the first line that is not indented further than the last one, and returns the end
// of the block's last statement: the zero mark if it has none.
func (l *lexer) passBlock() (last mark) {
	outer := l.currentIndentation().wide
	for !l.atEnd() {
		start, line := l.offset, l.line
		indent := l.measureIndentation()
		if c := l.source[l.offset]; c == '#' || c == '\n' {
			l.offset = l.lineEnd()
		} else if indent.wide > outer {
			l.passLine()
			last = l.here()
		} else {
			l.offset, l.line, l.lineStart = start, line, start
			break
		}
		l.step()
	}
	return last
}

// mattersToSkim marks the bytes that passLine must look at.
var mattersToSkim = [256]bool{
	'(': true, '[': true, '{': true, ')': true, ']': true, '}': true, '"': true, '\'': true, '#': true, '\\': true, '\n': true,
}

// passLine moves to the line break that ends a logical line.
func (l *lexer) passLine() {
	for depth := 0; ; {
		if l.atEnd() {
			l.failAtEnd()
		}
		for !mattersToSkim[l.source[l.offset]] {
			l.offset++
		}
		switch l.source[l.offset] {
		case '(', '[', '{':
			depth++
			l.offset++
		case ')', ']', '}':
			depth--
			l.offset++
		case '#':
			l.offset = l.lineEnd()
		case '\\':
			l.continueLine()
		case '\n':
			if depth <= 0 {
				return
			}
			l.step()
		default:
			l.passString()
		}
	}
}

func (l *lexer) passString() {
	from := l.here()
	for isWordByte(l.source[from.offset-1]) {
		from.offset--
	}
	if !isStringPrefix(l.source[from.offset:l.offset]) {
		from.offset = l.offset
	}
	count := len(l.tokens)
	l.scanString(from)
	l.tokens = l.tokens[:count]
}

// resume returns a parser for the lines of s from an offset, whose indentation it takes as the outermost.
func (s *Skipped) resume(offset int, line int32, isOneLine bool) *parser {
	p := new(parser)
	p.source, p.offset, p.lineStart, p.line = s.source[:s.end], offset, offset, line
	if !isOneLine {
		p.tokens = make([]token, 0, (s.end-offset)/6+8)
	}
	p.scan(func() {
		for p.startLine() {
			for p.scanToken() != tokNewline {
			}
			if isOneLine {
				return
			}
		}
	})
	p.accept(tokIndent)
	return p
}

// Parse reads the whole function, less its decorators, and resolves it as a member of the named class, if any.
func (s *Skipped) Parse(className string, hasFutureAnnotations bool) (*FunctionDef, *Scopes, *Error) {
	p := s.resume(s.start, s.line, false)
	var outermost Stmt
	if err := p.run(func() { outermost = p.definition() }); err != nil {
		return nil, nil, err
	}
	function := outermost.(*FunctionDef)
	if className != "" {
		outermost = &ClassDef{Name: className, Body: []Stmt{function}}
	}
	body := []Stmt{outermost}
	if hasFutureAnnotations {
		body = []Stmt{&ImportFrom{Module: "__future__", Names: []Alias{{Name: "annotations"}}}, outermost}
	}
	scopes, err := Analyze(body)
	return function, scopes, err
}

// FirstStatement returns the body's first statement if that may be a docstring, or else nil.
func (s *Skipped) FirstStatement() (statements []Stmt) {
	p := s.resume(s.body, s.bodyLine, true)
	if p.at(tokString) || p.at(tokLParen) {
		_ = p.run(func() { statements = p.simpleStatements(nil) }) // A mistake shows when the body is compiled.
	}
	return statements
}
