package syntax

import "strings"

// strings reads adjacent string literals and f-strings as one expression.
func (p *parser) strings() Expr {
	start := p.pos
	var parts []Expr
	var hasFString, hasBytes, hasText bool
	for {
		if p.at(tokFStringStart) {
			parts, hasFString, hasText = p.fstring(parts), true, true
			continue
		}
		if !p.at(tokString) {
			break
		}
		literal := p.stringLiteral()
		if p.pos == start+1 && !p.at(tokString) && !p.at(tokFStringStart) {
			return literal
		}
		hasBytes = hasBytes || literal.Kind == BytesConstant
		hasText = hasText || literal.Kind == StrConstant
		parts = append(parts, literal)
	}
	if hasBytes && hasText {
		p.abort(syntaxError(p.peek().Span, "cannot mix bytes and nonbytes literals"))
	}
	if !hasFString {
		return concatenate(parts)
	}
	return &JoinedStr{p.exprSince(start), mergeConstants(parts)}
}

// concatenate joins parts that are all Constants.
func concatenate(parts []Expr) *Constant {
	joined := parts[0].(*Constant)
	if len(parts) == 1 {
		return joined
	}
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.(*Constant).Text)
	}
	joined.Text, joined.Span = text.String(), between(joined.Span, parts[len(parts)-1].Position())
	return joined
}

// mergeConstants joins each run of Constants, and drops the empty ones.
func mergeConstants(parts []Expr) []Expr {
	merged := parts[:0]
	for len(parts) > 0 {
		run := 0
		for run < len(parts) && is[*Constant](parts[run]) {
			run++
		}
		if run == 0 {
			merged, parts = append(merged, parts[0]), parts[1:]
			continue
		}
		if joined := concatenate(parts[:run]); joined.Text != "" {
			merged = append(merged, joined)
		}
		parts = parts[run:]
	}
	return merged
}

func is[T Node](node Node) bool {
	_, matches := node.(T)
	return matches
}

// fstring appends the parts of one f-string.
func (p *parser) fstring(parts []Expr) []Expr {
	isRaw := strings.ContainsAny(p.text(p.next()), "rR")
	parts = p.fstringParts(parts, isRaw)
	p.expect(tokFStringEnd)
	return parts
}

func (p *parser) fstringParts(parts []Expr, isRaw bool) []Expr {
	for {
		switch p.peek().kind {
		case tokLBrace:
			parts = p.field(parts, isRaw)
		case tokFStringText:
			t := p.next()
			text := strings.ReplaceAll(strings.ReplaceAll(p.text(t), "{{", "{"), "}}", "}")
			if !isRaw && strings.Contains(text, `\N{`) {
				text = undoubleBraces(p.text(t))
			}
			literal := &Constant{ExprSpan: ExprSpan{t.Span}, Kind: StrConstant, Text: text}
			if !isRaw {
				p.unescape(literal)
			}
			if literal.Text != "" {
				parts = append(parts, literal)
			}
		default:
			return parts
		}
	}
}

// undoubleBraces halves "{{" and "}}", minding that the braces of \N{...} are single.
func undoubleBraces(text string) string {
	var out strings.Builder
	for text != "" {
		kept, read := 1, 1
		switch {
		case strings.HasPrefix(text, `\\`):
			kept, read = 2, 2
		case strings.HasPrefix(text, `\N{`):
			if kept = strings.IndexByte(text, '}') + 1; kept == 0 {
				kept = len(text)
			}
			read = kept
		case strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "}}"):
			read = 2
		}
		out.WriteString(text[:kept])
		text = text[read:]
	}
	return out.String()
}

// field appends a replacement field, after its own source text if it has "=".
func (p *parser) field(parts []Expr, isRaw bool) []Expr {
	start := p.pos
	p.next()
	node := &FormattedValue{Value: p.fieldValue()}
	expected := "'=', or '!', or ':', or '}'"
	isEchoed := p.accept(tokAssign)
	if isEchoed {
		parts, expected = append(parts, p.echo(start)), "'!', or ':', or '}'"
	}
	if p.at(tokBang) {
		node.Conversion, expected = p.conversion(), "':' or '}'"
	}
	if colon := p.pos; p.accept(tokColon) {
		spec := mergeConstants(p.fstringParts(nil, isRaw))
		node.Spec, expected = &JoinedStr{p.exprSince(colon), spec}, "'}', or format specs"
	}
	if !p.accept(tokRBrace) {
		p.explain(p.peek().Span, "f-string: expecting %s", expected)
	}
	if isEchoed && node.Conversion == 0 && node.Spec == nil {
		node.Conversion = 'r'
	}
	node.Span = p.since(start)
	return append(parts, node)
}

func (p *parser) fieldValue() (value Expr) {
	start := p.pos
	switch t := p.peek(); t.kind {
	case tokAssign, tokBang, tokColon, tokRBrace:
		p.explain(t.Span, "f-string: valid expression required before '%s'", p.text(t))
	}
	if p.isProbing {
		return p.assignedValue()
	}
	if p.attempt(func() { value = p.assignedValue() }) {
		return value
	}
	end := p.lookAhead(start, (*parser).assignedValue)
	if end == 0 {
		p.explain(p.tokens[start].Span, "f-string: expecting a valid expression after '{'")
	}
	p.explain(p.tokens[end].Span, "f-string: expecting '=', or '!', or ':', or '}'")
	return nil
}

// echo is the text between a field's brace and the current token, without comments.
func (p *parser) echo(brace int) *Constant {
	var text strings.Builder
	for i := brace + 1; i <= p.pos; i++ {
		for line := range strings.Lines(p.source[p.tokens[i-1].end:max(p.tokens[i].start, p.tokens[i-1].end)]) {
			if code, _, hasComment := strings.Cut(line, "#"); hasComment {
				line = code + "\n"
			}
			text.WriteString(line)
		}
		if i < p.pos {
			text.WriteString(p.text(&p.tokens[i]))
		}
	}
	first, last := p.tokens[brace], p.peek()
	return &Constant{ExprSpan: ExprSpan{Span{first.Line, first.EndCol, last.Line, last.Col}}, Kind: StrConstant, Text: text.String()}
}

func (p *parser) conversion() byte {
	bang := p.next()
	t := p.peek()
	switch {
	case t.kind == tokColon || t.kind == tokRBrace:
		p.explain(t.Span, "f-string: missing conversion character")
	case t.kind != tokName:
		p.explain(t.Span, "f-string: invalid conversion character")
	case t.start != bang.end:
		p.explain(between(bang.Span, t.Span), "f-string: conversion type must come right after the exclamanation mark") //nolint:misspell // CPython's spelling
	}
	name := p.identifier()
	if name != "s" && name != "r" && name != "a" {
		p.explain(t.Span, "f-string: invalid conversion character '%s': expected 's', 'r', or 'a'", name)
	}
	return name[0]
}
