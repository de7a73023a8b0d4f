package syntax

import "strings"

// complete gives an error what depends on how far the source was read. CPython quotes a line with its
// break only while that is the line being read, and never for a malformed token.
func (p *parser) complete(err *Error) {
	last := p.lastSeen()
	lineRead := last.EndLine
	if last.kind == tokError || p.err != nil && err.End == EndUnmarked && len(p.brackets) > 0 && err.Span == p.brackets[len(p.brackets)-1].Span {
		lineRead = p.line
		if p.atEnd() {
			lineRead--
		}
	}
	if err.Text = lineOf(p.source, err.Line); err.IsInToken || err.Line < lineRead {
		err.Text = strings.TrimSuffix(err.Text, "\n")
	}
	if err.Span == last.Span && (last.kind == tokIndent || last.kind == tokDedent || last.kind == tokEnd) {
		err.End = EndUnknown
	}
}

// quoteWarnings gives each warning its line, for when a filter makes it an error.
func (p *parser) quoteWarnings() {
	if len(p.warnings) == 0 {
		return
	}
	lines := strings.SplitAfter(p.source, "\n")
	for _, warning := range p.warnings {
		warning.Text = lines[warning.Line-1]
	}
}

// withoutAddedBreak serves the modes other than "exec", in which CPython doesn't end the last line itself.
func (e *Error) withoutAddedBreak(source string) *Error {
	if e != nil && !strings.HasSuffix(lineOf(normalizeNewlines(source), e.Line), "\n") {
		e.Text = strings.TrimSuffix(e.Text, "\n")
	}
	return e
}

// lineOf returns a line by its number from 1, with its break.
func lineOf(source string, number int32) string {
	for line := range strings.Lines(source) {
		if number--; number == 0 {
			return line
		}
	}
	return ""
}
