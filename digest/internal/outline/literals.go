package outline

import (
	"strings"
	"unicode/utf8"
)

// skipLiteral passes a string, character or regular expression, if one starts here.
// depth counts the strings around it.
func (l *lexer) skipLiteral(depth int) bool {
	// Most tokens are words, and no prefix of a string has four letters.
	if isLetter(l.peek(0)) && isLetter(l.peek(1)) && isLetter(l.peek(2)) && isLetter(l.peek(3)) {
		return false
	}
	switch l.language {
	case shell:
		return l.skipShellLiteral(depth)
	case lua:
		return l.skipLongBrackets(0) || l.skipPlain(`"`) || l.skipPlain("'")
	case elixir:
		return l.skipElixirLiteral(depth)
	case dart:
		return l.skipDartString(depth)
	case scala:
		return l.skipScalaLiteral(depth)
	case python:
		return l.skipPythonString(depth)
	case ruby:
		return l.skipRubyLiteral(depth)
	case javascript:
		return l.skipJavaScriptLiteral(depth)
	case rust:
		return l.skipRustLiteral()
	case csharp:
		return l.skipCSharpString(depth) || l.skipPlain("'")
	case cpp:
		return l.skipRawCppString() || l.skipPlain(`"`) || l.skipPlain("'")
	case java:
		return l.skipFrom(`"""`, quoting{hasEscapes: true, isMultiline: true}, depth) || l.skipPlain(`"`) || l.skipPlain("'")
	case kotlin:
		return l.skipFrom(`"""`, quoting{isMultiline: true, interpolation: "${", sigil: "$"}, depth) ||
			l.skipFrom(`"`, quoting{hasEscapes: true, interpolation: "${", sigil: "$"}, depth) || l.skipPlain("'")
	case swift:
		return l.skipRawSwiftString(depth) ||
			l.skipFrom(`"""`, quoting{hasEscapes: true, isMultiline: true, interpolation: `\(`}, depth) ||
			l.skipFrom(`"`, quoting{hasEscapes: true, interpolation: `\(`}, depth)
	case php:
		if quote := l.peek(0); quote == '"' || quote == '`' {
			return l.skipFrom(l.rest()[:1], interpolating(php), depth)
		}
		return l.skipPHPHeredoc(depth) || l.skipFrom("'", quoting{hasEscapes: true, isMultiline: true}, depth)
	case clojure:
		if l.sees(`\`) {
			l.position += 2
			return true
		}
		return l.skipFrom(`"`, quoting{hasEscapes: true, isMultiline: true}, depth)
	}
	return l.skipFrom("`", quoting{isMultiline: true}, depth) || l.skipPlain(`"`) || l.skipPlain("'")
}

func (l *lexer) skipPythonString(depth int) bool {
	prefix := l.prefix("rRbBuUfFtT", 2)
	quote := l.peek(len(prefix))
	if quote != '"' && quote != '\'' {
		return false
	}
	l.position += len(prefix)
	q := quoting{hasEscapes: true}
	if strings.ContainsAny(prefix, "fFtT") {
		q.interpolation = "{"
	}
	return l.skipAnyQuotes(q, depth)
}

func (l *lexer) skipJavaScriptLiteral(depth int) bool {
	return l.skipPlain(`"`) || l.skipPlain("'") || l.skipRegex() || l.skipJSX(depth) ||
		l.skipFrom("`", quoting{hasEscapes: true, isMultiline: true, interpolation: "${"}, depth)
}

// expectsValue tells a literal from an operator that is spelt alike, by what comes before it.
func (l *lexer) expectsValue() bool {
	before := strings.TrimRight(l.source[max(0, l.position-80):l.position], " \t")
	if before == "" {
		return true
	}
	last := before[len(before)-1]
	if strings.IndexByte("(,=:[!&|?{;~\n", last) >= 0 || strings.HasSuffix(before, "=>") {
		return true
	}
	word := before[strings.LastIndexFunc(before, func(r rune) bool { return r < 0x80 && !isLetter(byte(r)) && !isDigit(byte(r)) })+1:]
	if !isLetter(last) || word == "def" {
		return false
	}
	// Ruby's `split /,/` passes an argument, and `total / 2` divides.
	return isOneOf(word, "return case typeof when if unless and or not") ||
		l.language == ruby && l.peek(-1) == ' ' && l.peek(1) != ' ' && l.peek(1) != '='
}

func (l *lexer) skipRegex() bool {
	if !l.sees("/") || l.position < l.noRegexBefore || !l.expectsValue() {
		return false
	}
	isInClass := false
	i := l.position + 1
	for ; i < len(l.source) && l.source[i] != '\n'; i++ {
		switch c := l.source[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			isInClass = c == '['
		case c == '/' && !isInClass:
			l.position = i + 1
			return true
		}
	}
	l.noRegexBefore = i
	return false
}

func (l *lexer) skipRustLiteral() bool {
	if prefix := l.prefix("bcr", 2); strings.HasSuffix(prefix, "r") && l.skipHashedString(len(prefix)) {
		return true
	}
	return l.skipCharacter() || l.skipFrom(`"`, quoting{hasEscapes: true, isMultiline: true}, 0)
}

// skipCharacter passes 'c', but not a lifetime of Rust or a symbol of Scala, which have no closing quote.
func (l *lexer) skipCharacter() bool {
	if !l.sees("'") {
		return false
	}
	_, size := utf8.DecodeRuneInString(l.rest()[1:])
	return (l.peek(1) == '\\' || l.peek(1+size) == '\'') && l.skipPlain("'")
}

// skipHashedString passes the raw strings of Rust and Swift, #"like this"#, found at an offset.
func (l *lexer) skipHashedString(offset int) bool {
	start := l.position
	l.position += offset
	hashes := l.prefix("#", 16)
	if l.position += len(hashes); !l.sees(`"`) {
		l.position = start
		return false
	}
	l.position++
	l.skipPast(`"` + hashes)
	return true
}

// skipRawSwiftString passes #"text"#, which interpolates with as many hashes: \#(code).
func (l *lexer) skipRawSwiftString(depth int) bool {
	start, hashes := l.position, l.prefix("#", 16)
	if hashes == "" || !l.skipHashedString(0) {
		return false
	}
	l.noteInterpolations(start, l.position, quoting{interpolation: `\` + hashes + "("}, depth)
	return true
}

func (l *lexer) skipRawCppString() bool {
	prefix := l.prefix("uU8LR", 3)
	if !strings.HasSuffix(prefix, "R") || l.peek(len(prefix)) != '"' {
		return false
	}
	l.position += len(prefix) + 1
	start := l.position
	l.skipTo("(")
	l.skipPast(")" + l.source[start:l.position] + `"`)
	return true
}

func (l *lexer) skipCSharpString(depth int) bool {
	prefix := l.prefix("$@", 4)
	if l.peek(len(prefix)) != '"' {
		return false
	}
	l.position += len(prefix)
	isVerbatim := strings.Contains(prefix, "@")
	if quotes := l.prefix(`"`, 16); len(quotes) >= 3 && !isVerbatim {
		start := l.position
		l.skipFrom(quotes, quoting{isMultiline: true}, depth)
		// Each dollar asks for one more brace.
		l.noteInterpolations(start, l.position, quoting{interpolation: strings.Repeat("{", len(prefix))}, depth)
		return true
	}
	q := quoting{hasEscapes: !isVerbatim, isMultiline: isVerbatim}
	if strings.Contains(prefix, "$") {
		q.interpolation = "{"
	}
	// In a verbatim string, a doubled quote goes on.
	for l.skipFrom(`"`, q, depth) && isVerbatim {
	}
	return true
}

func (l *lexer) skipPHPHeredoc(depth int) bool {
	if !l.sees("<<<") {
		return false
	}
	l.position += len("<<<")
	l.position += len(l.prefix(` "'`, 8))
	isNowdoc := l.peek(-1) == '\''
	mark := l.readMark()
	start := l.position
	for l.position < len(l.source) {
		l.skipPast("\n")
		l.position = len(l.source) - len(strings.TrimLeft(l.rest(), " \t"))
		if l.readMark() == mark {
			break
		}
	}
	if !isNowdoc {
		l.noteInterpolations(start, l.position, interpolating(php), depth)
	}
	return true
}

func (l *lexer) readMark() string {
	start := l.position
	for isLetter(l.peek(0)) || isDigit(l.peek(0)) {
		l.position++
	}
	return l.source[start:l.position]
}

func (l *lexer) skipRubyLiteral(depth int) bool {
	interpolated := interpolating(ruby)
	switch l.peek(0) {
	case '\'':
		return l.skipFrom("'", quoting{hasEscapes: true, isMultiline: true}, depth)
	case '"':
		return l.skipFrom(`"`, interpolated, depth)
	case '`':
		return !isOneOf(l.previous(), "def . :") && l.skipFrom("`", interpolated, depth)
	case '/':
		return l.peek(-1) != ':' && l.expectsValue() && l.skipFrom("/", interpolated, depth)
	case '<':
		return l.startHeredoc()
	case '?':
		if strings.IndexByte("'\"`#/([{}])", l.peek(1)) >= 0 && l.expectsValue() {
			l.position += 2
			return true
		}
	case '%':
		length := 1
		if strings.IndexByte("qQwWiIrsx", l.peek(1)) >= 0 {
			length++
		}
		opener := l.peek(length)
		if strings.IndexByte("([{<|!/\"'", opener) >= 0 && l.peek(-1) != ':' && (length == 2 || l.expectsValue()) {
			q := interpolated
			if strings.IndexByte("qwis", l.peek(1)) >= 0 {
				q.interpolation, q.sigil = "", ""
			}
			q.opener, q.closer = string(opener), string(partner(opener))
			l.position += length + 1
			l.skipQuoted(q, depth)
			return true
		}
	}
	return false
}

// startHeredoc passes Ruby's <<~MARK. The text itself starts on the next line.
func (l *lexer) startHeredoc() bool {
	if !l.sees("<<") || l.previous() == "class" {
		return false
	}
	start := l.position
	l.position += 2
	isIndented := l.prefix("~-", 1) != ""
	if isIndented {
		l.position++
	}
	var mark string
	quote := l.prefix("'\"`", 1)
	if quote != "" {
		opened := l.position
		l.skipPlain(quote)
		mark = strings.Trim(l.source[opened:l.position], quote)
	} else if mark = l.readMark(); mark != "" && (isDigit(mark[0]) || !isIndented && mark != strings.ToUpper(mark)) {
		mark = ""
	}
	// With no line that could end it, as in `list <<"a"`, it is an operator.
	if mark == "" || !isIndented && !l.hasLine(mark) {
		l.position = start
		return false
	}
	opened := heredoc{mark: mark}
	if quote != "'" {
		opened.text = interpolating(ruby)
	}
	l.heredocs = append(l.heredocs, opened)
	return true
}

// skipLongBrackets passes Lua's [==[ text ]==], found at an offset.
func (l *lexer) skipLongBrackets(offset int) bool {
	if l.peek(offset) != '[' {
		return false
	}
	start := l.position
	l.position += offset + 1
	level := l.prefix("=", 16)
	if l.peek(len(level)) != '[' {
		l.position = start
		return false
	}
	l.skipPast("]" + level + "]")
	return true
}

func (l *lexer) skipElixirLiteral(depth int) bool {
	q := quoting{hasEscapes: true, isMultiline: true, interpolation: "#{"}
	switch {
	case l.sees("?") && l.peek(1) > ' ':
		// A character, such as ?" or ?\n.
		if l.position += 2; l.peek(-1) == '\\' {
			l.position++
		}
		return true
	case l.sees("~") && isLetter(l.peek(1)):
		if l.peek(1) < 'a' {
			q.interpolation = ""
		}
		l.position++
		l.readMark()
		if opener := l.peek(0); strings.IndexByte("([{</|", opener) >= 0 {
			l.position++
			q.closer = string(partner(opener))
			l.skipQuoted(q, depth)
		} else {
			l.skipAnyQuotes(q, depth)
		}
		return true
	}
	return l.skipAnyQuotes(q, depth)
}

func (l *lexer) skipDartString(depth int) bool {
	if l.sees(`r"`) || l.sees("r'") {
		l.position++
		return l.skipAnyQuotes(quoting{}, depth)
	}
	return l.skipAnyQuotes(quoting{hasEscapes: true, interpolation: "${", sigil: "$"}, depth)
}

func (l *lexer) skipScalaLiteral(depth int) bool {
	var interpolation, sigil string
	if isLetter(l.peek(-1)) {
		interpolation, sigil = "${", "$"
	}
	return l.skipCharacter() || l.skipFrom(`"""`, quoting{isMultiline: true, interpolation: interpolation, sigil: sigil}, depth) ||
		l.skipFrom(`"`, quoting{hasEscapes: true, interpolation: interpolation, sigil: sigil}, depth)
}
