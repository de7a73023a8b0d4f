// Package parsing puts the parser's results in Python's terms: its errors as exceptions, and its constants as values.
package parsing

import (
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// Parsing can't be interrupted, so its input is bounded: 8 MiB take about a second.
const longestSource = 8 << 20

// CheckSize raises unless the source is short enough to parse.
func CheckSize(t *o.Thread, source *o.Source) {
	if len(source.Text) > longestSource {
		panic(o.ValueError.Errorf("the source is %d bytes long; the sandbox's limit is %d", len(source.Text), longestSource))
	}
	// Tokens and a tree take up to about 30 bytes for one of text.
	t.Reserve(len(source.Text), 30)
}

// Parse returns the source's statements. It raises SyntaxError.
func Parse(t *o.Thread, source *o.Source) []syntax.Stmt {
	CheckSize(t, source)
	body, failure := syntax.Parse(source.Text)
	if failure != nil {
		panic(SyntaxError(t, source, failure))
	}
	return body
}

// SyntaxError turns the parser's error into Python's.
func SyntaxError(t *o.Thread, source *o.Source, failure *syntax.Error) *o.Exception {
	class := map[string]*o.Class{"IndentationError": o.IndentationError, "TabError": o.TabError}[failure.Type]
	if class == nil {
		class = o.SyntaxError
	}
	// Python counts columns in characters, from 1.
	offset := func(line, column int32) o.Value {
		text := source.Line(int(line))
		within := min(max(int(column), 0), len(text))
		return o.Int(utf8.RuneCountInString(text[:within]) + int(column) - within + 1)
	}
	end := offset(failure.EndLine, failure.EndCol)
	switch failure.End {
	case syntax.EndUnmarked:
		end = o.Int(0)
	case syntax.EndUnknown:
		end = o.Int(-1)
	case syntax.EndOfSpan:
	}
	place := o.NewTuple(o.NewStr(source.Filename), o.Int(failure.Line), offset(failure.Line, failure.Col),
		quotedLine(t, source, failure), o.Int(failure.EndLine), end)
	return t.ExceptionFrom(t.Call(class, o.NewStr(failure.Message), place))
}

// quotedLine is a SyntaxError's text. CPython reads it from the file if there is one, and a snippet counts as a file.
func quotedLine(t *o.Thread, source *o.Source, failure *syntax.Error) o.Value {
	switch {
	case source.Text == "": // a tree was compiled
		return o.None
	case failure.IsInToken:
		return o.NewStr(source.Line(int(failure.Line)))
	case source.IsSnippet() || isFile(t, source.Filename):
		return o.NewStr(source.Line(int(failure.Line)) + "\n")
	case failure.Text == "":
		return o.None
	}
	return o.NewStr(failure.Text)
}

func isFile(t *o.Thread, name string) bool {
	if name == "" || strings.HasPrefix(name, "<") || strings.ContainsRune(name, 0) || !files.Of(t).IsPresent() {
		return false
	}
	info, err := files.Of(t).Stat(name, true)
	return err == nil && info.Mode.IsRegular()
}

// longestInterned keeps long literals out of the interpreter's table of names.
const longestInterned = 64

// Literal returns a constant's value.
func Literal(t *o.Thread, c *syntax.Constant) o.Value {
	switch c.Kind {
	case syntax.NoneConstant:
		return o.None
	case syntax.TrueConstant, syntax.FalseConstant:
		return o.Bool(c.Kind == syntax.TrueConstant)
	case syntax.EllipsisConstant:
		return o.Ellipsis
	case syntax.IntConstant:
		if c.Big != nil {
			return o.NewBigInt(new(big.Int).Set(c.Big))
		}
		return t.Int(c.Int)
	case syntax.FloatConstant:
		return o.Float(c.Float)
	case syntax.BytesConstant:
		return o.Bytes(c.Text)
	case syntax.ImaginaryConstant:
		return o.Complex(complex(0, c.Float))
	}
	if len(c.Text) > longestInterned {
		return o.NewStr(c.Text)
	}
	return t.Intern(c.Text)
}
