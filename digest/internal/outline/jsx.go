package outline

// skipJSX passes an element as if it were a string, since its text is not code. The names of its tags, and
// whatever stands in its braces, are noted as a string's interpolations are.
func (l *lexer) skipJSX(depth int) bool {
	if !l.hasJSX || !l.sees("<") || l.position < l.noJSXBefore || depth >= maxNesting ||
		!isLetter(l.peek(1)) && l.peek(1) != '>' || !l.expectsValue() {
		return false
	}
	start, noted := l.position, len(l.embedded)
	for open := 0; l.position < len(l.source); {
		switch c := l.peek(0); c {
		case '<':
			change, isTag := l.skipTag(depth)
			if !isTag {
				return l.abandonJSX(start, noted)
			}
			if open += change; open == 0 {
				return true
			}
		case '{':
			l.position++
			l.skipInterpolation(quoting{isMultiline: true}, depth+1)
		case '>', '}':
			// Text can't hold these, so it began with type parameters: <T>(item: T) => item.
			return l.abandonJSX(start, noted)
		default:
			l.position++
		}
	}
	return l.abandonJSX(start, noted)
}

func (l *lexer) abandonJSX(start, noted int) bool {
	l.noJSXBefore, l.position, l.embedded = max(l.noJSXBefore, l.position), start, l.embedded[:noted]
	return false
}

// skipTag says by how much the tag changes the number of open elements.
func (l *lexer) skipTag(depth int) (change int, isTag bool) {
	l.position++
	if l.sees("/") {
		l.skipPast(">")
		return -1, true
	}
	for l.isWordByte(l.peek(0)) {
		if l.noteWord(); l.sees(".") {
			l.position++
		}
	}
	for angles := 0; l.position < len(l.source); {
		if l.skipComment() || l.skipFrom(`"`, quoting{isMultiline: true}, depth) || l.skipFrom("'", quoting{isMultiline: true}, depth) {
			continue
		}
		c := l.peek(0)
		switch l.position++; {
		case c == '{':
			l.skipInterpolation(quoting{isMultiline: true}, depth+1)
		case c == '<':
			angles++
		case c == '>' && angles > 0:
			angles--
		case c == '>' && l.peek(-2) == '/':
			return 0, true
		case c == '>':
			return 1, true
		case angles == 0 && (c == ',' || c == '(' || c == ';'):
			return 0, false
		}
	}
	return 0, false
}
