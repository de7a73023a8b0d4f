package engine

import (
	"strings"

	"github.com/periscope/periscope/sandbox/internal/codegen"
	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/parsing"
	"github.com/periscope/periscope/sandbox/internal/stdlib/ast"
	"github.com/periscope/periscope/sandbox/internal/stdlib/tokenize"
	"github.com/periscope/periscope/sandbox/internal/stdlib/warnings"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (env *environment) parse(source *o.Source) codegen.Program {
	return env.analyze(source, parsing.Parse(env.thread, source), syntax.Analyze)
}

func (env *environment) parseSnippet(source *o.Source) codegen.Program {
	return env.analyze(source, parsing.Parse(env.thread, source), syntax.AnalyzeSnippet)
}

func (env *environment) analyze(source *o.Source, body []syntax.Stmt, scopesOf func([]syntax.Stmt) (*syntax.Scopes, *syntax.Error)) codegen.Program {
	program := codegen.Program{Source: source, Body: body}
	var failure *syntax.Error
	if program.Scopes, failure = scopesOf(body); failure != nil {
		panic(parsing.SyntaxError(env.thread, source, failure))
	}
	return program
}

func (env *environment) compile(program codegen.Program, globals *o.Dict, hasLocals bool) *o.Code {
	return codegen.Compile(env.thread, program, globals, hasLocals)
}

// Compile serves native code that needs eval or exec.
func (env *environment) Compile(text, filename string, isExpression bool) func(*o.Dict, o.Value) o.Value {
	mode := "exec"
	if isExpression {
		text, mode = strings.TrimLeft(text, " \t"), "eval"
	}
	code := env.textCode(text, filename, mode, 0)
	return func(globals *o.Dict, locals o.Value) o.Value { return env.runCode(code, globals, locals) }
}

func (env *environment) runCode(code *o.Code, globals *o.Dict, locals o.Value) o.Value {
	if !code.IsTopLevel {
		return env.thread.Call(env.thread.Call(o.FunctionClass, code, globals))
	}
	if dict, ok := o.As[*o.Dict](locals); ok && dict == globals {
		locals = nil
	}
	return env.thread.RunCode(code.For(globals, locals != nil), nil, locals)
}

func (env *environment) textCode(text, filename, mode string, flags int) *o.Code {
	source := &o.Source{Filename: filename, Text: strings.ReplaceAll(text, "\r\n", "\n")}
	// What a library makes with exec is the library's too.
	if env.thread.Frame != nil && env.thread.Frame.Code.Source.Origin == o.FromLibrary {
		source.Origin = o.FromLibrary
	}
	parsing.CheckSize(env.thread, source)
	var body []syntax.Stmt
	var failure *syntax.Error
	switch mode {
	case "eval":
		var e syntax.Expr
		if e, failure = syntax.ParseEval(source.Text); failure == nil {
			body = []syntax.Stmt{&syntax.ExprStmt{StmtSpan: syntax.StmtSpan{Span: e.Position()}, Value: e}}
		}
	case "single":
		body, failure = syntax.ParseInteractive(source.Text)
	default:
		var doubts []*syntax.Error
		body, doubts, failure = syntax.ParseWithWarnings(source.Text)
		warnings.AboutSyntax(env.thread, source, doubts)
	}
	if failure != nil {
		panic(parsing.SyntaxError(env.thread, source, failure))
	}
	return env.treeCode(source, body, mode, flags)
}

func (env *environment) treeCode(source *o.Source, body []syntax.Stmt, mode string, flags int) *o.Code {
	program := env.analyze(source, body, syntax.Analyze)
	program.Mode = map[string]codegen.Mode{"eval": codegen.GivesLast, "exec": codegen.GivesNothing, "single": codegen.ShowsEach}[mode]
	if flags&o.FlagFutureAnnotations != 0 {
		program.Scopes.HasFutureAnnotations = true
	}
	if flags&ast.FlagTopLevelAwait == 0 {
		env.refuseAwait(program)
	}
	warnings.AboutSyntax(env.thread, source, program.Scopes.Warnings)
	return unbound(env.thread, program)
}

func (env *environment) refuseAwait(program codegen.Program) codegen.Program {
	if failure := program.Scopes.TopLevelAwait; failure != nil {
		panic(parsing.SyntaxError(env.thread, program.Source, failure))
	}
	return program
}

// unbound returns top-level code that has no globals yet. Code is tied to its globals, so it is generated when it is run.
func unbound(t *o.Thread, program codegen.Program) *o.Code {
	code := &o.Code{
		Name: "<module>", QualName: "<module>", Source: program.Source, FirstLine: 1, IsTopLevel: true,
		HasFutureAnnotations: program.Scopes.HasFutureAnnotations,
		Remake:               func(globals *o.Dict, hasLocals bool) *o.Code { return codegen.Compile(t, program, globals, hasLocals) },
	}
	if program.Scopes.Module.IsAsync {
		code.Kind = o.CoroutineCode
	}
	return code
}

// decodeSource returns the text of a str, or of bytes by their BOM or coding line.
func decodeSource(t *o.Thread, v o.Value, filename string) string {
	if text, ok := o.As[*o.Str](v); ok {
		return text.String()
	}
	content, _ := o.AsBytes(v)
	return tokenize.DecodeSource(t, content, filename)
}

func sourceArgument(t *o.Thread, function string, v o.Value, filename string) string {
	if _, isBytes := o.AsBytes(v); !isBytes && !o.IsInstance(v, o.StrClass) {
		panic(o.TypeError.Errorf("%s() arg 1 must be a string, bytes or code object", function))
	}
	return decodeSource(t, v, filename)
}

// inheritedFlags gives code compiled at run time the future statements of the code that asks for it.
func inheritedFlags(t *o.Thread) int {
	if code := callerFrame(t).Code; code.HasFutureAnnotations && code.Source.Origin != o.FromSandbox {
		return o.FlagFutureAnnotations
	}
	return 0
}

func compileBuiltin(t *o.Thread, a []o.Value) o.Value {
	source, name, mode, flags, isAlone := a[0], a[1], o.Text(a[2], "compile() argument 'mode'"), t.Index(a[3]), t.Truth(a[4])
	filename := files.Decode(t, files.Name(t, name)).String()
	if flags&ast.FlagOnlyTree != 0 {
		return ast.Parse(t, source, filename, mode, flags)
	}
	if mode != "exec" && mode != "eval" && mode != "single" {
		panic(o.ValueError.Errorf("compile() mode must be 'exec', 'eval' or 'single'"))
	}
	if optimization := t.Index(a[5]); optimization > 0 {
		panic(o.Unsupported("compile() with optimize"))
	}
	if !isAlone {
		flags |= inheritedFlags(t)
	}
	if ast.IsNode(t, source) {
		return environmentOf(t).treeCode(&o.Source{Filename: filename}, ast.ToSyntax(t, source, mode), mode, flags)
	}
	return environmentOf(t).textCode(sourceArgument(t, "compile", source, filename), filename, mode, flags)
}

// callerFrame is the Python code that called a builtin.
func callerFrame(t *o.Thread) *o.Frame {
	if t.Frame == nil {
		panic(o.RuntimeError.Errorf("no Python frame is running"))
	}
	return t.Frame
}

func (env *environment) evaluate(function string, a []o.Value) o.Value {
	t := env.thread
	globals, hasGlobals := o.As[*o.Dict](a[1])
	locals := a[2]
	switch {
	case !hasGlobals && !o.IsNone(a[1]):
		panic(o.TypeError.Errorf("%s() globals must be a dict, not %s", function, o.TypeName(a[1])))
	case !o.IsNone(locals) && o.ClassOf(locals).Lookup("__getitem__") == nil:
		panic(o.TypeError.Errorf("locals must be a mapping"))
	case !hasGlobals:
		if globals = callerFrame(t).Code.Globals; o.IsNone(locals) {
			locals = t.Frame.Locals()
		}
	case o.IsNone(locals):
		locals = a[1]
	}
	if hasGlobals && globals != env.globals {
		globals.SetDefault(t, o.NewStr("__builtins__"), env.builtinsDict())
	}
	code, ok := a[0].(*o.Code)
	if !ok {
		text := sourceArgument(t, function, a[0], "<string>")
		if function == "eval" {
			text = strings.TrimLeft(text, " \t")
		}
		code = env.textCode(text, "<string>", function, inheritedFlags(t))
	}
	return env.runCode(code, globals, locals)
}
