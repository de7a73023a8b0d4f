package object

import (
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// Source is the text that code was compiled from, kept for tracebacks.
type Source struct {
	Filename, Text string
	Origin         Origin
	lines          []string
}

// Origin says whose code a source is.
type Origin uint8

// The origins.
const (
	// FromUser is a snippet, a file of the workspace, or text given to exec.
	FromUser Origin = iota
	// FromLibrary is a file of a read-only library.
	FromLibrary
	// FromSandbox is an embedded module, whose frames stay out of tracebacks.
	FromSandbox
)

// Line returns a line by its number from 1, or "".
func (s *Source) Line(number int) string {
	if s.lines == nil {
		s.lines = strings.Split(s.Text, "\n")
	}
	if number < 1 || number > len(s.lines) {
		return ""
	}
	return s.lines[number-1]
}

// Parsing can't be interrupted, so its input is bounded: 8 MiB take about a second.
const longestSource = 8 << 20

// CheckSourceSize raises unless the source is short enough to parse.
func (t *Thread) CheckSourceSize(source *Source) {
	if len(source.Text) > longestSource {
		panic(ValueError.Errorf("the source is %d bytes long; the sandbox's limit is %d", len(source.Text), longestSource))
	}
	// Tokens and a tree take up to about 30 bytes for one of text.
	t.Reserve(len(source.Text), 30)
}

// Parse returns the source's statements, or its expression as one statement. It raises SyntaxError.
func (t *Thread) Parse(source *Source, isExpression bool) (body []syntax.Stmt) {
	t.CheckSourceSize(source)
	var failure *syntax.Error
	if isExpression {
		var e syntax.Expr
		if e, failure = syntax.ParseExpression(source.Text); failure == nil {
			body = []syntax.Stmt{&syntax.ExprStmt{StmtSpan: syntax.StmtSpan{Span: e.Position()}, Value: e}}
		}
	} else {
		body, failure = syntax.Parse(source.Text)
	}
	if failure != nil {
		panic(t.SyntaxError(source, failure))
	}
	return body
}

// SyntaxError turns the parser's error into Python's.
func (t *Thread) SyntaxError(source *Source, failure *syntax.Error) *Exception {
	class := map[string]*Class{"IndentationError": IndentationError, "TabError": TabError}[failure.Type]
	if class == nil {
		class = SyntaxError
	}
	// Python counts columns in characters, from 1.
	offset := func(line, column int32) Value {
		text := source.Line(int(line))
		within := min(max(int(column), 0), len(text))
		return Int(utf8.RuneCountInString(text[:within]) + int(column) - within + 1)
	}
	place := NewTuple(NewStr(source.Filename), Int(failure.Line), offset(failure.Line, failure.Col),
		NewStr(source.Line(int(failure.Line))+"\n"), Int(failure.EndLine), offset(failure.EndLine, failure.EndCol))
	if source.Text == "" { // a tree was compiled
		place.Items[3] = None
	}
	return t.ExceptionFrom(t.Call(class, NewStr(failure.Message), place))
}

// longestInterned keeps long literals out of the interpreter's table of names.
const longestInterned = 64

// Literal returns a constant's value.
func (t *Thread) Literal(c *syntax.Constant) Value {
	switch c.Kind {
	case syntax.NoneConstant:
		return None
	case syntax.TrueConstant, syntax.FalseConstant:
		return Bool(c.Kind == syntax.TrueConstant)
	case syntax.EllipsisConstant:
		return Ellipsis
	case syntax.IntConstant:
		if c.Big != nil {
			return NewBigInt(new(big.Int).Set(c.Big))
		}
		return Int(c.Int)
	case syntax.FloatConstant:
		return Float(c.Float)
	case syntax.BytesConstant:
		return Bytes(c.Text)
	case syntax.ImaginaryConstant:
		return Complex(complex(0, c.Float))
	}
	if len(c.Text) > longestInterned {
		return NewStr(c.Text)
	}
	return t.Intern(c.Text)
}
