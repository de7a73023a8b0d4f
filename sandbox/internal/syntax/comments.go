package syntax

import "strings"

// Comment is a comment, with what comes before it.
type Comment struct {
	Span
	Text string
	// Previous is the last token before it, other than a comma in brackets.
	Previous                 Span
	StartsLine, IsInBrackets bool
	// FollowsHeader means that the last token is the colon that opens a block.
	FollowsHeader bool
}

// Comments lists the comments of a source that parses.
func Comments(source string) (comments []Comment) {
	var l lexer
	l.run(source)
	var last, lastOperand token
	lineStart, line, offset := 0, int32(1), 0
	// Comments lie in the gaps between tokens, and nowhere else.
	readGap := func(end int) {
		for ; offset < end; offset++ {
			if l.source[offset] == '#' {
				text := l.source[offset : offset+strings.IndexByte(l.source[offset:], '\n')]
				col := int32(offset - lineStart)
				comments = append(comments, Comment{
					Span: Span{line, col, line, col + int32(len(text))}, Text: text, Previous: lastOperand.Span,
					StartsLine: last.EndLine != line, IsInBrackets: last.brackets > 0, FollowsHeader: last.kind == tokColon && last.brackets == 0,
				})
				offset += len(text)
			}
			if l.source[offset] == '\n' {
				line, lineStart = line+1, offset+1
			}
		}
	}
	for _, t := range l.tokens {
		if t.kind <= tokDedent {
			continue
		}
		readGap(int(t.start))
		offset, line, lineStart, last = int(t.end), t.EndLine, int(t.end-t.EndCol), t
		if t.kind != tokComma || t.brackets == 0 {
			lastOperand = t
		}
	}
	readGap(len(l.source))
	return comments
}
