package syntax

import (
	"slices"
	"strings"
)

// Clean undoes what a chat or an editor wraps around a snippet: a byte order mark, CRLF line ends,
// one Markdown fence, and indentation that every statement has. Valid Python keeps its meaning.
func Clean(source string) string {
	code, _ := clean(source)
	return code
}

func clean(source string) (code string, isFenceOpen bool) {
	code, isFenceOpen = unfence(normalizeNewlines(strings.TrimPrefix(source, "\ufeff")))
	return dedent(code), isFenceOpen
}

// unfence removes a fence that opens the text, and its end if that closes the text.
func unfence(text string) (code string, isOpen bool) {
	opening, code, _ := strings.Cut(strings.TrimLeft(text, " \t\n"), "\n")
	language := strings.TrimLeft(opening, "`")
	if language == opening {
		language = strings.TrimLeft(opening, "~")
	}
	fence := opening[:len(opening)-len(language)]
	if len(fence) < 3 || !isFenceLabel(language, fence[0]) {
		return text, false
	}
	trimmed := strings.TrimRight(code, " \t\n")
	if !strings.HasSuffix(trimmed, fence) {
		return code, true
	}
	return strings.TrimRight(strings.TrimRight(trimmed, fence[:1]), " \t"), false
}

// isFenceLabel keeps code on the fence's line from being dropped as a label; "~~~x" is even valid Python.
func isFenceLabel(label string, fence byte) bool {
	words := strings.Fields(strings.ToLower(label))
	if len(words) == 0 {
		return true
	}
	if name := strings.TrimRight(words[0], "0123456789."); name == "python" || name == "py" {
		return !strings.Contains(label, "`")
	}
	return fence == '`' && len(words) == 1 && strings.Trim(words[0], "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

// dedent removes the first statement's indentation from every line, if every statement has it.
//
// The lines of a multi-line string lose it only if they all have it: otherwise the string was written
// against the margin, not shifted with the code, and its text stays as it is.
func dedent(source string) string {
	margin := firstIndentation(source)
	if margin == "" {
		return source
	}
	lines := slices.Collect(strings.Lines(source))
	shifted := make([]string, len(lines))
	for i, line := range lines {
		shifted[i] = strings.TrimPrefix(line, margin)
	}
	lacksMargin := func(line string) bool { return !strings.HasPrefix(line, margin) && strings.TrimSpace(line) != "" }
	var l lexer
	l.run(strings.Join(shifted, ""))
	var fstringLines []int32
	startsStatement := true
	for _, t := range l.tokens {
		first := t.Line
		switch t.kind {
		case tokIndent, tokDedent, tokEnd, tokError:
			continue
		case tokFStringStart:
			fstringLines = append(fstringLines, t.Line)
		case tokFStringEnd:
			first, fstringLines = fstringLines[len(fstringLines)-1], fstringLines[:len(fstringLines)-1]
		}
		if startsStatement && lacksMargin(lines[t.Line-1]) {
			return source
		}
		startsStatement = t.kind == tokNewline
		if (t.kind == tokString || t.kind == tokFStringEnd) && slices.ContainsFunc(lines[first:t.EndLine], lacksMargin) {
			copy(shifted[first:t.EndLine], lines[first:t.EndLine])
		}
	}
	return strings.Join(shifted, "")
}

func firstIndentation(source string) string {
	for line := range strings.Lines(source) {
		code := strings.TrimLeft(line, " \t")
		if strings.TrimSpace(code) != "" && code[0] != '#' {
			if code[0] == '\f' { // a form feed resets the indentation
				return ""
			}
			return line[:len(line)-len(code)]
		}
	}
	return ""
}

// IsIncomplete reports whether a REPL should read another line before running source, whose lines each end with
// a line break. It doesn't parse: a block with a mistake is read to its end, so that its body never runs alone.
func IsIncomplete(source string) bool {
	code, isFenceOpen := clean(source)
	if isFenceOpen {
		return true
	}
	var l lexer
	l.run(code)
	if l.err != nil {
		return l.fault == faultUnclosed || l.fault == faultOpenString || l.fault == faultContinuation
	}
	return !endsInput(source) && endsInBlock(l.tokens)
}

// endsInBlock is true when the last line that is not indented is a block's header or a decorator.
func endsInBlock(tokens []token) (isHeader bool) {
	depth, first := 0, 0
	for i, t := range tokens {
		switch t.kind {
		case tokIndent:
			depth, first = depth+1, i+1
		case tokDedent:
			depth, first = depth-1, i+1
		case tokNewline:
			if depth == 0 && i > first {
				isHeader = startsHeader(tokens[first].kind) || tokens[i-1].kind == tokColon
			}
			first = i + 1
		}
	}
	return isHeader
}

func startsHeader(kind tokenKind) bool {
	switch kind {
	case tokIf, tokElif, tokElse, tokWhile, tokFor, tokWith, tokTry, tokExcept, tokFinally, tokDef, tokClass, tokAsync, tokAt:
		return true
	}
	return false
}

// endsInput is true when the last line is blank or closes a fence.
func endsInput(source string) bool {
	source = strings.TrimSuffix(normalizeNewlines(source), "\n")
	last := strings.TrimSpace(source[strings.LastIndexByte(source, '\n')+1:])
	return last == "" || strings.HasSuffix(last, "```") || strings.HasSuffix(last, "~~~")
}
