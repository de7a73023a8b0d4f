package outline

import (
	"strings"
	"unicode/utf8"
)

// quoting describes the inside of one kind of string.
type quoting struct {
	closer string
	// opener is set where the delimiters nest, as in Ruby's %w(a (b)).
	opener      string
	hasEscapes  bool
	isMultiline bool
	// interpolation begins code that runs to the partner of its last character.
	interpolation string
}

// skipLiteral passes a string, character or regular expression, if one starts here.
// depth counts the strings around it.
func (l *lexer) skipLiteral(depth int) bool {
	switch l.language {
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
		return l.skipFrom(`"""`, quoting{isMultiline: true, interpolation: "${"}, depth) ||
			l.skipFrom(`"`, quoting{hasEscapes: true, interpolation: "${"}, depth) || l.skipPlain("'")
	case swift:
		return l.sees("#") && l.skipHashedString(0) ||
			l.skipFrom(`"""`, quoting{hasEscapes: true, isMultiline: true, interpolation: `\(`}, depth) ||
			l.skipFrom(`"`, quoting{hasEscapes: true, interpolation: `\(`}, depth)
	case php:
		return l.skipPHPHeredoc() || l.skipFrom("'", quoting{hasEscapes: true, isMultiline: true}, depth) ||
			l.skipFrom(`"`, quoting{hasEscapes: true, isMultiline: true}, depth)
	case clojure:
		if l.sees(`\`) {
			l.position += 2
			return true
		}
		return l.skipFrom(`"`, quoting{hasEscapes: true, isMultiline: true}, depth)
	}
	return l.skipFrom("`", quoting{isMultiline: true}, depth) || l.skipPlain(`"`) || l.skipPlain("'")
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
	// Kotlin's raw string may end in quotes of its own.
	for l.language == kotlin && quote == `"""` && l.sees(`"`) {
		l.position++
	}
	return true
}

// skipQuoted starts after the opening quote. A one-line string that is not closed ends with its line.
func (l *lexer) skipQuoted(q quoting, depth int) {
	for open := 1; open > 0 && l.position < len(l.source); {
		switch {
		case l.sees(q.closer):
			open, l.position = open-1, l.position+len(q.closer)
		case q.opener != "" && l.sees(q.opener):
			open, l.position = open+1, l.position+1
		case q.interpolation == "{" && l.sees("{{"):
			l.position += 2
		case q.interpolation != "" && depth < maxNesting && l.sees(q.interpolation):
			l.position += len(q.interpolation)
			l.skipInterpolation(q, depth+1)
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
	for open := 1; open > 0 && l.position < len(l.source); {
		c := l.peek(0)
		if c == '\n' && !q.isMultiline {
			return
		}
		if l.language == javascript && l.skipComment() || l.skipLiteral(depth) {
			continue
		}
		if l.isWordByte(c) {
			l.skipWord()
			continue
		}
		l.position++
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
		case isLetter(c):
			l.skipWord()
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
	long := q
	long.isMultiline = true
	return l.skipFrom(strings.Repeat(string(quote), 3), long, depth) || l.skipFrom(string(quote), q, depth)
}

func (l *lexer) skipJavaScriptLiteral(depth int) bool {
	// Straight after a word, an apostrophe is in the text of a JSX element.
	if l.sees("'") && isLetter(l.peek(-1)) && !isOneOf(l.previous(), "return case from import of in typeof") {
		return false
	}
	return l.skipPlain(`"`) || l.skipPlain("'") || l.skipRegex() ||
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
	if !isLetter(last) || l.previous() == "def" {
		return false
	}
	// Ruby's `split /,/` passes an argument, and `total / 2` divides.
	return isOneOf(l.previous(), "return case typeof when if unless and or not") ||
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
	if l.sees("'") {
		// A lifetime has no closing quote.
		_, size := utf8.DecodeRuneInString(l.rest()[1:])
		return (l.peek(1) == '\\' || l.peek(1+size) == '\'') && l.skipPlain("'")
	}
	return l.skipFrom(`"`, quoting{hasEscapes: true, isMultiline: true}, 0)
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
		return l.skipFrom(quotes, quoting{isMultiline: true}, depth)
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

func (l *lexer) skipPHPHeredoc() bool {
	if !l.sees("<<<") {
		return false
	}
	l.position += len("<<<")
	l.position += len(l.prefix(` "'`, 8))
	mark := l.readMark()
	for l.position < len(l.source) {
		l.skipPast("\n")
		l.position = len(l.source) - len(strings.TrimLeft(l.rest(), " \t"))
		if l.readMark() == mark {
			break
		}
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
	interpolated := quoting{hasEscapes: true, isMultiline: true, interpolation: "#{"}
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
			l.position += length + 1
			l.skipQuoted(quoting{closer: string(partner(opener)), opener: string(opener), hasEscapes: true, isMultiline: true}, depth)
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
	if quote := l.prefix("'\"`", 1); quote != "" {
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
	l.heredocs = append(l.heredocs, mark)
	return true
}

func (l *lexer) hasLine(text string) bool {
	if l.lines == nil {
		l.lines = map[string]bool{}
		for line := range strings.SplitSeq(l.source, "\n") {
			l.lines[line] = true
		}
	}
	return l.lines[text]
}

func (l *lexer) skipHeredocs() {
	for len(l.heredocs) > 0 && l.position < len(l.source) {
		start := l.position
		l.skipPast("\n")
		if strings.TrimSpace(l.source[start:l.position]) == l.heredocs[0] {
			l.heredocs = l.heredocs[1:]
		}
	}
}
