package ast

import (
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/parsing"
	"github.com/periscope/periscope/sandbox/internal/stdlib/tokenize"
	"github.com/periscope/periscope/sandbox/internal/stdlib/warnings"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func parseFunction(t *o.Thread, a []o.Value) o.Value {
	source, givenFilename, mode, typeComments, featureVersion, optimize := a[0], a[1], a[2], a[3], a[4], a[5]
	flags := FlagOnlyTree
	if t.Truth(typeComments) {
		flags |= FlagTypeComments
	}
	if t.Index(optimize) > 0 {
		flags |= FlagOptimizedTree
	}
	filename := files.Decode(t, files.Name(t, givenFilename)).String()
	return parseFor(t, source, filename, o.Text(mode, "compile() argument 'mode'"), flags, minorVersion(t, featureVersion))
}

func minorVersion(t *o.Thread, version o.Value) int {
	if pair, isPair := o.As[*o.Tuple](version); isPair {
		parts := t.Unpack(pair, 2)
		if !t.Equal(parts[0], o.Int(3)) {
			panic(o.ValueError.Errorf("Unsupported major version: %s", t.Str(parts[0])))
		}
		version = parts[1]
	}
	if o.IsNone(version) || t.Index(version) < 0 {
		return latestMinorVersion
	}
	return t.Index(version)
}

// Parse is compile() with PyCF_ONLY_AST: it returns the nodes for a str or bytes.
func Parse(t *o.Thread, source o.Value, filename, mode string, flags int) o.Value {
	return parseFor(t, source, filename, mode, flags, latestMinorVersion)
}

func parseFor(t *o.Thread, source o.Value, filename, mode string, flags, version int) o.Value {
	if rootNames[mode] == "" {
		panic(o.ValueError.Errorf("compile() mode must be 'exec', 'eval', 'single' or 'func_type'"))
	}
	if flags&FlagOptimizedTree == FlagOptimizedTree {
		panic(o.Unsupported("an optimized syntax tree"))
	}
	if IsNode(t, source) {
		return source
	}
	text := sourceText(t, source, filename)
	b := &builder{grammar: grammarOf(t), source: &o.Source{Filename: filename, Text: text}, version: version, names: map[string]o.Value{}}
	parsing.CheckSize(t, b.source)
	if strings.Contains(text, "\r") {
		b.source.Text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return b.root(mode, flags&FlagTypeComments != 0)
}

// rootNames gives the class of the root for each mode.
var rootNames = map[string]string{"exec": "Module", "eval": "Expression", "single": "Interactive", "func_type": "FunctionType"}

func sourceText(t *o.Thread, source o.Value, filename string) string {
	text, isText := o.As[*o.Str](source)
	content, isBytes := o.AsBytes(source)
	switch {
	case isText:
		content = text.String()
	case isBytes:
		content = tokenize.DecodeSource(t, content, filename)
	default:
		panic(o.TypeError.Errorf("compile() arg 1 must be a string, bytes or AST object"))
	}
	if strings.IndexByte(content, 0) >= 0 {
		panic(o.SyntaxError.Errorf("source code string cannot contain null bytes"))
	}
	return content
}

func (b *builder) root(mode string, hasTypeComments bool) o.Value {
	text := b.source.Text
	switch mode {
	case "eval":
		value, failure := syntax.ParseEval(text)
		b.check(failure)
		return b.node("Expression", nowhere, b.expr(value))
	case "func_type":
		parameters, returns, failure := syntax.ParseFunctionType(text)
		b.check(failure)
		return b.node("FunctionType", nowhere, b.exprs(parameters), b.expr(returns))
	case "single":
		body, failure := syntax.ParseInteractive(text)
		b.check(failure)
		return b.node("Interactive", nowhere, b.statements(body))
	}
	body, doubts, failure := syntax.ParseWithWarnings(text)
	b.check(failure)
	warnings.AboutSyntax(b.thread, b.source, doubts)
	ignores := o.NewList(nil)
	if hasTypeComments {
		b.readTypeComments(ignores)
	}
	module := b.node("Module", nowhere, b.statements(body), ignores)
	b.refuseStrayTypeComments()
	return module
}

func (b *builder) check(failure *syntax.Error) {
	if failure != nil {
		panic(parsing.SyntaxError(b.thread, b.source, failure))
	}
}

func (b *builder) fail(at syntax.Span, message string) {
	b.check(&syntax.Error{Span: at, Type: "SyntaxError", Message: message})
}
