package outline

import "strings"

// interpolating describes the text of a double-quoted string or a here-document, in PHP, Ruby or the shell.
func interpolating(language language) quoting {
	q := quoting{hasEscapes: true, isMultiline: true, interpolation: "$(", sigil: "$"}
	switch language {
	case php:
		q.interpolation = "{$"
	case ruby:
		q.interpolation, q.sigil = "#{", "#@"
	}
	return q
}

// noteInterpolations reads a text whose end is already known, so that misread code in it spoils nothing else.
func (l *lexer) noteInterpolations(start, end int, q quoting, depth int) {
	if !l.findsUses || q.interpolation == "" || depth >= maxNesting {
		return
	}
	text := lexer{language: l.language, source: l.source[start:end], lineEnds: int(l.lineAt(start)) - 1, embedded: l.embedded, findsUses: true}
	q.isMultiline = true
	text.skipQuoted(q, depth+1)
	l.embedded = text.embedded
}

// skipVariable passes $name or the like, and the start of the shell's ${name...}.
func (l *lexer) skipVariable(sigil string) {
	start := l.position
	l.position += len(sigil)
	switch {
	case l.sees("$") && (l.language == shell || l.language == scala):
		// The number of the process, or a plain dollar.
		l.position++
		return
	case l.sees("{") && l.language == shell:
		l.position++
		l.position += len(l.prefix("#!", 1))
	case l.sees("@") && l.language == ruby:
		l.position++
	}
	if l.language != php {
		start = l.position
	}
	if !l.findsUses || l.readMark() == "" {
		return
	}
	l.noteFrom(start)
	if l.language == php && (l.sees("->") || l.sees("?->")) {
		l.skipPast("->")
		l.noteName()
	}
}

// noteName passes letters and digits only, where noteWord would go on over a dollar or a dash.
func (l *lexer) noteName() {
	if start := l.position; l.readMark() != "" {
		l.noteFrom(start)
	}
}

// noteFormatArguments finds the names that the format strings of Rust's macros capture.
func (l *lexer) noteFormatArguments(t tokens) {
	for i := range t {
		if t.at(i) != "!" || !t.isWordAt(i-1) || t[i].isSpaced || !isOneOf(t.at(i+1), "( [ {") {
			continue
		}
		if format, hasFormat := formatString(t.at(i-1), t.inside(i+1)); hasFormat {
			l.noteCaptures(int(format.offset))
		}
	}
}

// formatString is the first argument that is a string and no more. Crates wrap format! in macros
// of their own, so a macro is taken to format unless it is known not to.
func formatString(macro string, arguments tokens) (format token, hasFormat bool) {
	operands := 0
	switch strings.TrimPrefix(macro, "debug_") {
	case "vec", "concat", "stringify", "matches", "env", "option_env", "include", "include_str", "include_bytes",
		"compile_error", "cfg", "dbg", "json", "quote":
		return token{}, false
	case "assert_eq", "assert_ne":
		operands = 2
	}
	for ; len(arguments) > 0; operands-- {
		end := arguments.index(",")
		if operands <= 0 && end == 1 && arguments.at(0) == stringToken {
			return arguments[0], true
		}
		arguments = arguments[min(end+1, len(arguments)):]
	}
	return token{}, false
}

// noteCaptures reads {name}, {name:>5} and {:width$} in the Rust string at an offset.
func (l *lexer) noteCaptures(offset int) {
	l.position = offset
	hasEscapes := l.sees(`"`)
	if !hasEscapes && !l.sees("r") {
		return
	}
	l.skipRustLiteral()
	end, isInField := l.position, false
	for l.position = offset; l.position < end; {
		switch start := l.position; {
		case hasEscapes && l.sees(`\u{`):
			l.position += len(`\u{`)
		case hasEscapes && l.sees(`\`), l.sees("{{"):
			l.position += 2
		case isInField && isLetter(l.peek(0)):
			isFirst := l.peek(-1) == '{'
			if l.readMark(); l.sees("$") || isFirst && strings.IndexByte("}: ", l.peek(0)) >= 0 {
				l.noteFrom(start)
			}
		default:
			isInField = l.sees("{") || isInField && !l.sees("}")
			l.position++
		}
	}
}
