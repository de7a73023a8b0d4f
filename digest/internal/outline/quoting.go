package outline

import "strings"

// quoting describes the inside of one kind of string.
type quoting struct {
	closer string
	// opener is set where the delimiters nest, as in Ruby's %w(a (b)).
	opener      string
	hasEscapes  bool
	isMultiline bool
	// interpolation begins code that runs to the partner of its last character.
	interpolation string
	// sigil begins a name that is interpolated without brackets.
	sigil string
}

type heredoc struct {
	mark string
	// text is the zero value if nothing is interpolated.
	text quoting
}

func (l *lexer) skipPlain(quote string) bool { return l.skipFrom(quote, quoting{hasEscapes: true}, 0) }

// skipFrom passes a string that opens and closes with the same quote.
func (l *lexer) skipFrom(quote string, q quoting, depth int) bool {
	if !l.sees(quote) {
		return false
	}
	l.position += len(quote)
	q.closer = quote
	l.skipQuoted(q, depth)
	// A raw string of Kotlin or Scala may end in quotes of its own.
	for (l.language == kotlin || l.language == scala) && quote == `"""` && l.sees(`"`) {
		l.position++
	}
	return true
}

// skipQuoted starts after the opening quote. A one-line string that is not closed ends with its line.
func (l *lexer) skipQuoted(q quoting, depth int) {
	for open := 1; open > 0 && l.position < len(l.source); {
		switch c := l.source[l.position]; {
		case c == ' ' || isLetter(c):
			l.position++
		case q.closer != "" && l.sees(q.closer):
			open, l.position = open-1, l.position+len(q.closer)
		case q.opener != "" && l.sees(q.opener):
			open, l.position = open+1, l.position+1
		case q.interpolation == "{" && l.sees("{{"):
			l.position += 2
		case q.interpolation != "" && depth < maxNesting && l.sees(q.interpolation):
			l.position += len(q.interpolation)
			l.skipInterpolation(q, depth+1)
		case c == '`' && l.language == shell && q.sigil != "" && depth < maxNesting:
			l.position++
			l.skipInterpolation(q, depth+1)
		case q.sigil != "" && l.sees(q.sigil):
			// The brace of a shell's ${name} will be closed like any other.
			if q.opener == "{" && l.sees("${") {
				open++
			}
			l.skipVariable(q.sigil)
		case q.hasEscapes && l.peek(0) == '\\' && (q.interpolation != "{" || l.peek(1) != '{'):
			l.position += 2
		case !q.isMultiline && l.peek(0) == '\n':
			return
		default:
			l.position++
		}
	}
	l.position = min(l.position, len(l.source))
}

func (l *lexer) skipInterpolation(q quoting, depth int) {
	if l.language == python {
		l.skipPythonField(q, depth)
		return
	}
	opener := l.peek(-1)
	if l.language == php {
		opener, l.position = '{', l.position-len("$")
	}
	for open := 1; open > 0 && l.position < len(l.source); {
		c := l.peek(0)
		if c == '\n' && !q.isMultiline && q.interpolation != "${" {
			return
		}
		if c == '`' && opener == '`' {
			l.position++
			return
		}
		if (l.language == javascript || l.language == shell) && l.skipComment() || l.skipLiteral(depth) {
			continue
		}
		if l.isWordByte(c) {
			l.noteWord()
			continue
		}
		if l.position++; c == '\n' {
			l.skipHeredocs(depth)
		}
		switch c {
		case opener:
			open++
		case partner(opener):
			open--
		}
	}
}

// skipPythonField passes the {...} of an f-string: code, which may span lines, then a format, which is text.
func (l *lexer) skipPythonField(q quoting, depth int) {
	for open := 0; l.position < len(l.source); {
		if l.skipComment() || l.skipLiteral(depth) {
			continue
		}
		c := l.peek(0)
		if isLetter(c) && l.peek(-1) != '!' {
			l.noteWord()
			continue
		}
		l.position++
		switch {
		case open == 0 && c == '}':
			return
		case open == 0 && c == ':':
			l.skipQuoted(quoting{closer: "}", interpolation: "{", isMultiline: q.isMultiline}, depth)
			return
		case c == '(' || c == '[' || c == '{':
			open++
		case c == ')' || c == ']' || c == '}':
			open = max(open-1, 0)
		}
	}
}

func partner(opener byte) byte {
	if i := strings.IndexByte("([{<", opener); i >= 0 {
		return ")]}>"[i]
	}
	return opener
}

// prefix is the run of the given characters at the position, up to a limit.
func (l *lexer) prefix(characters string, limit int) string {
	rest := l.rest()
	rest = rest[:min(len(rest), limit)]
	return rest[:len(rest)-len(strings.TrimLeft(rest, characters))]
}

// skipAnyQuotes passes a string in one or three of either quote.
func (l *lexer) skipAnyQuotes(q quoting, depth int) bool {
	long := q
	long.isMultiline = true
	return l.skipFrom(`"""`, long, depth) || l.skipFrom("'''", long, depth) || l.skipFrom(`"`, q, depth) || l.skipFrom("'", q, depth)
}

func (l *lexer) hasLine(text string) bool {
	if l.lines == nil {
		l.lines = map[string]bool{}
		for line := range strings.SplitSeq(l.source, "\n") {
			l.lines[strings.TrimSpace(line)] = true
		}
	}
	return l.lines[text]
}

func (l *lexer) skipHeredocs(depth int) {
	for _, waiting := range l.heredocs {
		start, end := l.position, l.position
		for l.position < len(l.source) {
			if l.skipPast("\n"); strings.TrimSpace(l.source[end:l.position]) == waiting.mark {
				break
			}
			end = l.position
		}
		l.noteInterpolations(start, end, waiting.text, depth)
	}
	l.heredocs = nil
}
