package outline

import "strings"

// lexer drops comments and preprocessor lines, and hides what strings say.
type lexer struct {
	language language
	source   string
	position int
	tokens   tokens

	isSpaced, startsLine bool
	lineStart            int
	// noRegexBefore keeps a line of unmatched slashes from being searched once for each.
	noRegexBefore int
	// heredocs holds the end marks of the Ruby strings that begin on the next line.
	heredocs []string
	// lines is the set of the source's lines, made on first use.
	lines map[string]bool

	braces int
	// conditions holds the count of braces at each open #if.
	conditions []int
}

func lex(language language, source string) tokens {
	l := &lexer{language: language, source: source, startsLine: true}
	if language == php {
		l.skipHTML()
	}
	for l.position < len(source) {
		switch c := source[l.position]; {
		case c == '\n':
			l.position++
			l.skipHeredocs()
			l.isSpaced, l.startsLine, l.lineStart = true, true, l.position
		case c <= ' ' || c == ',' && language == clojure:
			l.position++
			l.isSpaced = true
		case l.sees("\\\n"):
			l.position += 2
			l.isSpaced = true
		case l.skipComment():
			l.isSpaced = true
		default:
			l.readToken()
		}
	}
	l.tokens.pairBrackets()
	return l.tokens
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
	next := token{isSpaced: l.isSpaced, startsLine: l.startsLine, indent: int32(start - l.lineStart)}
	switch {
	case l.skipLiteral(0):
		next.text = stringToken
	case l.isWordByte(l.peek(0)):
		l.skipWord()
		next.text, next.isWord = l.source[start:l.position], true
	case l.peek(0) == '`' && (l.language == kotlin || l.language == swift):
		// A name in backticks, which a Markdown reader must not take for its own.
		l.position++
		l.skipQuoted(quoting{closer: "`"}, 0)
		next.text, next.isWord = strings.ReplaceAll(l.source[start:l.position], "`", "'"), true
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

func (l *lexer) operatorLength() int {
	for _, operator := range [...]string{"=>", "->", "::", "==", "!=", "<="} {
		if l.sees(operator) {
			return 2
		}
	}
	return 1
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= 0x80 }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (l *lexer) isWordByte(c byte) bool {
	if l.language == clojure {
		return c > ' ' && !strings.ContainsRune("()[]{}\",;\\^", rune(c))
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
	if l.language == ruby && (l.peek(0) == '?' || l.peek(0) == '!') && l.peek(1) != '=' {
		l.position++
	}
}

func (l *lexer) skipComment() bool {
	isAtMargin := l.position == l.lineStart
	switch l.language {
	case clojure:
		return l.skipLineAfter(";")
	case python:
		return l.skipLineAfter("#")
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
			l.skipHTML()
			l.tokens = append(l.tokens, token{text: ";"})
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
	nests := l.language == rust || l.language == kotlin || l.language == swift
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

// skipDirective passes a preprocessor line. Every branch of an #if is read, unless it is dead, or the
// first one left a brace open: the others then open the same block again.
func (l *lexer) skipDirective() {
	name, argument := l.readDirective()
	switch last := len(l.conditions) - 1; {
	case strings.HasPrefix(name, "if"):
		if argument != "0" && argument != "false" || l.skipBranch("else elif elseif endif") != "endif" {
			l.conditions = append(l.conditions, l.braces)
		}
	case last < 0:
	case name == "endif":
		l.conditions = l.conditions[:last]
	case strings.HasPrefix(name, "el") && l.conditions[last] != l.braces:
		l.skipBranch("endif")
		l.conditions = l.conditions[:last]
	}
}

func (l *lexer) readDirective() (name, argument string) {
	l.position++
	start := l.position
	for l.position < len(l.source) && l.peek(0) != '\n' {
		switch {
		case l.sees("\\\n"):
			l.position += 2
		case l.sees(`"`):
			l.position++
			l.skipQuoted(quoting{closer: `"`, hasEscapes: true}, 0)
		case !l.skipLineAfter("//") && !l.skipBlockComment():
			l.position++
		}
	}
	words := append(strings.Fields(l.source[start:l.position]), "", "")
	return words[0], words[1]
}

// skipBranch passes lines up to one of the given directives of the current #if, and returns it.
func (l *lexer) skipBranch(ends string) string {
	for depth := 0; l.position < len(l.source); {
		l.skipPast("\n")
		l.position = len(l.source) - len(strings.TrimLeft(l.rest(), " \t"))
		if !l.sees("#") {
			continue
		}
		switch name, _ := l.readDirective(); {
		case depth == 0 && isOneOf(name, ends):
			return name
		case strings.HasPrefix(name, "if"):
			depth++
		case name == "endif":
			depth--
		}
	}
	return ""
}
