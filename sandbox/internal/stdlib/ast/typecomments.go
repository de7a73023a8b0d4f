package ast

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// typeComment is a "# type:" comment that some node must take.
type typeComment struct {
	syntax.Comment
	text    string
	isTaken bool
}

var (
	typePrefix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^#[ \t]*type:[ \t]*`) })
	ignoreWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ignore($|[^0-9A-Za-z\x{80}-\x{10FFFF}])`) })
)

func (b *builder) readTypeComments(ignores *o.List) {
	for _, comment := range syntax.Comments(b.source.Text) {
		b.thread.Tick()
		prefix := typePrefix().FindString(comment.Text)
		switch text := comment.Text[len(prefix):]; {
		case prefix == "":
		case ignoreWord().MatchString(text):
			if text = strings.TrimPrefix(text, "ignore"); comment.StartsLine {
				text += "\n"
			}
			ignores.Append(b.thread, b.node("TypeIgnore", nowhere, o.Int(comment.Line), o.NewStr(text)))
		default:
			b.comments = append(b.comments, typeComment{Comment: comment, text: text})
		}
	}
}

// commentsFrom returns the comments on a line or after it.
func (b *builder) commentsFrom(line int32) []typeComment {
	first, _ := slices.BinarySearchFunc(b.comments, line, func(c typeComment, line int32) int { return cmp.Compare(c.Line, line) })
	return b.comments[first:]
}

// takeComment returns the first comment within some lines that belongs, or None.
func (b *builder) takeComment(firstLine, lastLine int32, belongs func(*syntax.Comment) bool) o.Value {
	comments := b.commentsFrom(firstLine)
	for i := 0; i < len(comments) && comments[i].Line <= lastLine; i++ {
		if c := &comments[i]; !c.isTaken && belongs(&c.Comment) {
			c.isTaken = true
			return o.NewStr(c.text)
		}
	}
	return o.None
}

func (b *builder) commentAfter(at syntax.Span) o.Value {
	return b.takeComment(at.EndLine, at.EndLine, func(c *syntax.Comment) bool { return c.Previous.EndCol == at.EndCol })
}

// headerComment finds the comment after a block's colon. Only a function's may stand on the next line.
func (b *builder) headerComment(header syntax.Span, body []syntax.Stmt, mayStartLine bool) o.Value {
	return b.takeComment(header.Line, body[0].Position().Line-1, func(c *syntax.Comment) bool {
		return c.FollowsHeader && (mayStartLine || !c.StartsLine)
	})
}

// parameterComment finds the comment after a parameter, or after the comma that follows it.
func (b *builder) parameterComment(p *syntax.Parameter) o.Value {
	end := p.Span
	if p.Default != nil {
		end = p.Default.Position()
	}
	return b.takeComment(end.EndLine, end.EndLine+1, func(c *syntax.Comment) bool {
		return c.IsInBrackets && c.Previous.EndLine == end.EndLine && c.Previous.EndCol == end.EndCol
	})
}

func (b *builder) refuseStrayTypeComments() {
	for _, c := range b.comments {
		if !c.isTaken {
			b.fail(c.Span, "invalid syntax")
		}
	}
}
