package outline

import "strings"

// lexer drops comments and preprocessor lines, and hides what strings say.
type lexer struct {
	language language
	source   string
	position int
	tokens   tokens
	// embedded holds the words of code that stands within strings and preprocessor lines.
	embedded tokens
	macros   []Declaration

	hasJSX bool
	// findsUses asks for the work that no outline needs: every branch of an #if, and all that strings interpolate.
	findsUses bool

	// lineEnds counts those before the position counted.
	lineEnds, counted int
	indent            int32

	isSpaced, startsLine bool
	lineStart            int
	// noRegexBefore keeps a line of unmatched slashes from being searched once for each.
	noRegexBefore, noJSXBefore int
	// arithmeticEnd is where the shell's latest ((...)) ends.
	arithmeticEnd int
	// heredocs holds the strings that begin on the next line.
	heredocs []heredoc
	// lines is the set of the source's lines, trimmed, made on first use.
	lines map[string]bool

	braces int
	// conditions holds the count of braces at each open #if.
	conditions []int
}

func lex(language language, source string) tokens {
	return (&lexer{language: language, source: source}).lex()
}

func (l *lexer) lex() tokens {
	// Real code has a token for about every six bytes.
	language, source := l.language, l.source
	l.tokens, l.startsLine = make(tokens, 0, len(source)/6), true
	if language == php {
		l.skipHTML()
	}
	for l.position < len(source) {
		switch c := source[l.position]; {
		case c == '\n':
			if l.position++; len(l.heredocs) > 0 && len(l.tokens) > 0 {
				l.skipHeredocs(0)
				l.tokens[len(l.tokens)-1].endLine = l.lineAt(l.position - 1)
			}
			l.isSpaced, l.startsLine, l.lineStart = true, true, l.position
		case c <= ' ' || c == ',' && language == clojure:
			l.position++
			l.isSpaced = true
		case c == '\\' && l.peek(1) == '\n':
			l.position += 2
			l.isSpaced = true
		case !isLetter(c) && l.skipComment(), c == '_' && language == ruby && l.skipComment():
			l.isSpaced = true
		default:
			l.readToken()
		}
	}
	l.tokens.pairBrackets()
	return l.tokens
}

// lineAt is cheap for a position near the last one.
func (l *lexer) lineAt(position int) int32 {
	if position = min(position, len(l.source)); position < l.counted {
		l.lineEnds -= strings.Count(l.source[position:l.counted], "\n")
	} else {
		l.lineEnds += strings.Count(l.source[l.counted:position], "\n")
	}
	l.counted = position
	return int32(l.lineEnds + 1)
}

func (l *lexer) rest() string { return l.source[min(l.position, len(l.source)):] }

func (l *lexer) sees(text string) bool { return strings.HasPrefix(l.rest(), text) }

// peek is the byte at an offset from the position, or zero beyond either end.
func (l *lexer) peek(offset int) byte {
	if i := l.position + offset; i >= 0 && i < len(l.source) {
		return l.source[i]
	}
	return 0
}

func (l *lexer) previous() string { return l.tokens.at(len(l.tokens) - 1) }

// skipTo stops before the text, or at the end.
func (l *lexer) skipTo(text string) {
	before, _, _ := strings.Cut(l.rest(), text)
	l.position += len(before)
}

func (l *lexer) skipPast(text string) {
	l.skipTo(text)
	l.position = min(l.position+len(text), len(l.source))
}

func (l *lexer) readToken() {
	start := l.position
	if l.startsLine {
		l.indent = int32(start - l.lineStart)
	}
	next := token{isSpaced: l.isSpaced, startsLine: l.startsLine, indent: l.indent, offset: int32(start), line: l.lineAt(start)}
	next.endLine = next.line
	switch {
	case l.skipLiteral(0):
		next.text, next.endLine = stringToken, l.lineAt(max(start, min(l.position, len(l.source))-1))
	case l.skipEscapeOfName(), l.isWordByte(l.peek(0)):
		l.skipWord()
		next.text, next.isWord = l.source[start:l.position], true
	case l.peek(0) == '`' && (l.language == kotlin || l.language == swift || l.language == scala):
		l.position++
		l.skipQuoted(quoting{closer: "`"}, 0)
		next.text, next.isWord = l.source[start:l.position], true
	default:
		l.position += l.operatorLength()
		next.text = l.source[start:l.position]
	}
	switch next.text {
	case "{":
		l.braces++
	case "}":
		l.braces--
	}
	l.position = min(l.position, len(l.source))
	l.tokens, l.isSpaced, l.startsLine = append(l.tokens, next), false, false
}

// skipEscapeOfName passes what makes a name of a keyword: the start of Rust's r#match or C#'s @class.
func (l *lexer) skipEscapeOfName() bool {
	switch {
	case l.language == rust && l.sees("r#") && isLetter(l.peek(2)):
		l.position += 2
	case l.language == csharp && l.sees("@") && isLetter(l.peek(1)):
		l.position++
	default:
		return false
	}
	return true
}

func (l *lexer) operatorLength() int {
	switch l.source[l.position:min(l.position+2, len(l.source))] {
	case "=>", "->", "::", "==", "!=", "<=":
		return 2
	}
	return 1
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= 0x80 }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (l *lexer) isWordByte(c byte) bool {
	switch l.language {
	case clojure:
		return c > ' ' && !strings.ContainsRune("()[]{}\",;\\^", rune(c))
	case shell:
		return isLetter(c) || isDigit(c) || (c == '-' || c == ':' || c == '.') && l.position >= l.arithmeticEnd
	}
	return isLetter(c) || isDigit(c) || c == '$' || c == '#' && l.language == javascript
}

func (l *lexer) skipWord() {
	start := l.position
	// C++ divides digits with apostrophes, and Ruby has the variables $' and $".
	for l.isWordByte(l.peek(0)) || l.peek(0) == '\'' && l.language == cpp && isDigit(l.source[start]) ||
		l.language == ruby && l.peek(-1) == '$' && strings.ContainsRune("'\"`/", rune(l.peek(0))) {
		l.position++
	}
	// Scala names a setter total_=, and a prefix operator unary_-.
	if l.language == scala && l.position > start+1 && l.peek(-1) == '_' && strings.IndexByte("=!+-~", l.peek(0)) >= 0 && l.previous() == "def" {
		l.position++
	}
	if (l.language == ruby || l.language == elixir) && (l.peek(0) == '?' || l.peek(0) == '!') && l.peek(1) != '=' {
		l.position++
	}
}

// noteWord passes a word of code that is no token, because it stands within one or in a directive.
func (l *lexer) noteWord() {
	start := l.position
	l.skipWord()
	l.noteFrom(start)
}

func (l *lexer) noteFrom(start int) {
	line := l.lineAt(start)
	l.embedded = append(l.embedded, token{text: l.source[start:l.position], isWord: true, offset: int32(start), line: line, endLine: line})
}

func (l *lexer) skipComment() bool {
	isAtMargin := l.position == l.lineStart
	switch l.language {
	case clojure:
		return l.skipLineAfter(";")
	case python, elixir:
		return l.skipLineAfter("#")
	case shell:
		return (l.peek(-1) <= ' ' || l.peek(-1) == ';') && l.skipLineAfter("#")
	case lua:
		return l.sees("--") && l.skipLongBrackets(len("--")) || l.skipLineAfter("--") || l.position == 0 && l.skipLineAfter("#")
	case ruby:
		switch {
		case isAtMargin && l.sees("=begin"):
			l.skipPast("\n=end")
			l.skipTo("\n")
			return true
		case isAtMargin && l.sees("__END__"):
			l.position = len(l.source)
			return true
		}
		return l.skipLineAfter("#")
	case php:
		if l.sees("?>") {
			line := l.lineAt(l.position)
			l.tokens = append(l.tokens, token{text: ";", line: line, endLine: line})
			l.skipHTML()
			return true
		}
		if l.sees("//") || l.sees("#") && !l.sees("#[") {
			for l.position < len(l.source) && !l.sees("\n") && !l.sees("?>") {
				l.position++
			}
			return true
		}
	case cpp, csharp, swift:
		if l.startsLine && l.sees("#") && (l.language != swift || isLetter(l.peek(1))) {
			l.skipDirective()
			return true
		}
	}
	return l.skipLineAfter("//") || l.skipBlockComment() || l.position == 0 && !l.sees("#![") && l.skipLineAfter("#!")
}

func (l *lexer) skipLineAfter(mark string) bool {
	if !l.sees(mark) {
		return false
	}
	l.skipTo("\n")
	return true
}

func (l *lexer) skipBlockComment() bool {
	if !l.sees("/*") {
		return false
	}
	nests := l.language == rust || l.language == kotlin || l.language == swift || l.language == dart || l.language == scala
	l.position += 2
	for depth := 1; depth > 0 && l.position < len(l.source); {
		switch {
		case l.sees("*/"):
			depth, l.position = depth-1, l.position+2
		case nests && l.sees("/*"):
			depth, l.position = depth+1, l.position+2
		default:
			l.position++
		}
	}
	return true
}

func (l *lexer) skipHTML() {
	l.skipPast("<?")
	if l.sees("php") {
		l.position += len("php")
	}
}
