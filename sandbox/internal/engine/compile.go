package engine

import (
	"strings"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/codegen"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (env *environment) parse(source *o.Source, isExpression bool) codegen.Program {
	return env.analyze(source, env.thread.Parse(source, isExpression), syntax.Analyze)
}

func (env *environment) parseSnippet(source *o.Source) codegen.Program {
	return env.analyze(source, env.thread.Parse(source, false), syntax.AnalyzeSnippet)
}

func (env *environment) analyze(source *o.Source, body []syntax.Stmt, scopesOf func([]syntax.Stmt) (*syntax.Scopes, *syntax.Error)) codegen.Program {
	program := codegen.Program{Source: source, Body: body}
	var failure *syntax.Error
	if program.Scopes, failure = scopesOf(body); failure != nil {
		panic(env.thread.SyntaxError(source, failure))
	}
	return program
}

func (env *environment) compile(program codegen.Program, globals *o.Dict, hasLocals bool) *o.Code {
	return codegen.Compile(env.thread, program, globals, hasLocals)
}

// Compile serves eval and exec. Code is tied to its globals, so it is generated at each run.
func (env *environment) Compile(text, filename string, isExpression bool) func(*o.Dict, o.Value) o.Value {
	program := env.parse(&o.Source{Filename: filename, Text: strings.ReplaceAll(text, "\r\n", "\n")}, isExpression)
	if program.Scopes.Module.IsAsync {
		panic(o.SyntaxError.Errorf("'await' outside function"))
	}
	if !isExpression {
		program.Body = append(program.Body, &syntax.Pass{}) // so that a final expression gives no value
	}
	return func(globals *o.Dict, locals o.Value) o.Value {
		if locals == o.Value(globals) {
			locals = nil
		}
		return env.thread.RunCode(env.compile(program, globals, locals != nil), nil, locals)
	}
}

// RunModule runs a file's top level.
func (env *environment) RunModule(source *o.Source, globals *o.Dict) {
	program := env.parse(source, false)
	program.Body = append(program.Body, &syntax.Pass{})
	env.thread.RunCode(env.compile(program, globals, false), nil, nil)
}

// compiled is the result of compile().
type compiled struct {
	run func(*o.Dict, o.Value) o.Value
}

func (*compiled) Type() *o.Type { return o.CodeClass.AsType() }

func sourceArgument(function string, v o.Value) string {
	if text, ok := o.As[*o.Str](v); ok {
		return text.String()
	}
	content, ok := o.AsBytes(v)
	if !ok {
		panic(o.TypeError.Errorf("%s() arg 1 must be a string, bytes or code object", function))
	}
	if !utf8.ValidString(content) {
		panic(o.SyntaxError.Errorf("the source is not UTF-8"))
	}
	return strings.TrimPrefix(content, "\ufeff")
}

func compileBuiltin(t *o.Thread, a []o.Value) o.Value {
	mode := o.Text(a[2], "compile() argument 'mode'")
	if mode == "single" || t.Truth(a[3]) {
		panic(o.Unsupported("compile() with flags or the mode 'single'"))
	}
	if mode != "exec" && mode != "eval" {
		panic(o.ValueError.Errorf("compile() mode must be 'exec', 'eval' or 'single'"))
	}
	return &compiled{t.Env.Compile(sourceArgument("compile", a[0]), t.Str(a[1]), mode == "eval")}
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
	code, ok := a[0].(*compiled)
	if _, isFunctionCode := a[0].(*o.Code); isFunctionCode {
		panic(o.Unsupported(function + "() of a function's code"))
	}
	if !ok {
		code = &compiled{env.Compile(sourceArgument(function, a[0]), "<string>", function == "eval")}
	}
	return code.run(globals, locals)
}
