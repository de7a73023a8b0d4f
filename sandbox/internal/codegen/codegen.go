// Package codegen compiles a syntax tree to code for gpython's VM.
//
// The VM moves values, jumps, yields and returns. Whatever has Python's semantics is a step (see
// step.go), because the VM's own operators are those of Python 3.4, where they work at all.
// Iterators and pending exceptions live in slots, so the stack is empty between statements.
package codegen

import (
	"slices"
	"strings"

	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// Program is parsed source whose names are resolved.
type Program struct {
	Source *o.Source
	Mode   Mode
	Body   []syntax.Stmt
	Scopes *syntax.Scopes
	// Skipped holds the function bodies that Body lacks, by line.
	Skipped map[int32]*syntax.Skipped
	// StaticAttributes has, by line, each class's __static_attributes__, where Skipped hides them.
	// A class that has neither goes without.
	StaticAttributes map[int32]map[string]bool
	// Again parses the source again, so that the code need not keep the tree. It may be nil.
	Again func() Program
}

// Mode says what becomes of the expressions at a program's top level.
type Mode uint8

// The modes.
const (
	// GivesLast returns the value of a final expression.
	GivesLast Mode = iota
	GivesNothing
	// ShowsEach passes each value to sys.displayhook.
	ShowsEach
)

// Compile returns top-level code. With hasLocals, its variables live in the namespace that it is run with, as under exec.
func Compile(t *o.Thread, program Program, globals *o.Dict, hasLocals bool) *o.Code {
	codes := compileAll(t, program, globals, hasLocals)
	return codes[len(codes)-1]
}

// compileAll returns all of a program's code, the outermost last.
func compileAll(t *o.Thread, program Program, globals *o.Dict, hasLocals bool) []*o.Code {
	c := &compiler{thread: t, Program: program, globals: globals, hasLocals: hasLocals}
	u := c.newUnit(nil, program.Scopes.Module, "<module>", syntax.Span{Line: 1, EndLine: 1})
	u.code.IsTopLevel, u.code.HasLocals = true, hasLocals
	body, last := program.Body, syntax.Expr(nil)
	if len(body) > 0 && program.Mode == GivesLast {
		if statement, ok := body[len(body)-1].(*syntax.ExprStmt); ok {
			body, last = body[:len(body)-1], statement.Value
		}
	}
	if doc := docstring(body); doc != nil && program.Mode != ShowsEach {
		u.reach(body[0].Position())
		u.constant(doc)
		u.storeName("__doc__")
	}
	u.statements(body)
	u.returnValue(last)
	u.finish()
	again := program.Again
	if again == nil {
		kept := program
		again = func() Program { return kept }
	}
	c.link(&o.Image{Bytecode: string(c.bytecode)}, func(globals *o.Dict, hasLocals bool) []*o.Code {
		return compileAll(t, again(), globals, hasLocals)
	})
	return c.codes
}

// compiler is what all the code from one source shares.
type compiler struct {
	Program
	thread    *o.Thread
	globals   *o.Dict
	hasLocals bool
	caches    map[string]*o.GlobalCache
	// defined holds the names of the source's functions.
	defined  map[string]bool
	codes    []*o.Code
	bytecode []byte
}

// link gives each code its bytecode, and its way to be compiled again.
func (c *compiler) link(image *o.Image, remakeAll func(globals *o.Dict, hasLocals bool) []*o.Code) {
	for i, code := range c.codes {
		code.VM.Code, code.Image = image.Bytecode, image
		code.Remake = func(globals *o.Dict, hasLocals bool) *o.Code { return remakeAll(globals, hasLocals)[i] }
	}
}

// unit compiles one code object.
type unit struct {
	*compiler
	assembler
	code   *o.Code
	parent *unit
	scope  *syntax.Scope
	slots  map[string]int
	// inlined holds the variables of the comprehensions being compiled, innermost last.
	inlined []map[string]variable
	// classCell and classNamespace are slots, for a class body's __class__ and for a scope that SeesClass.
	classCell, classNamespace int
	blocks                    []block
	// precomputed is an expression whose value is already on the stack.
	precomputed syntax.Expr
	// ownStep is a call that must be a step of its own.
	ownStep *syntax.Call
	// guardsLookups is set in the body of a try that expectsMissingKey.
	guardsLookups bool
}

func (c *compiler) newUnit(parent *unit, scope *syntax.Scope, name string, span syntax.Span) *unit {
	u := &unit{compiler: c, parent: parent, scope: scope}
	u.span = span
	u.code = &o.Code{
		Name: name, QualName: parent.qualify(name), Source: c.Source, FirstLine: int(span.Line), Globals: c.globals,
		IsFunction: scope.Kind != syntax.ModuleScope && scope.Kind != syntax.ClassScope,
		IsNested:   parent != nil && (parent.code.IsFunction || parent.code.IsNested), HasFutureAnnotations: c.Scopes.HasFutureAnnotations,
	}
	if parent != nil {
		parent.code.Inner = append(parent.code.Inner, u.code)
	}
	switch {
	case scope.IsAsync && scope.IsGenerator:
		u.code.Kind = o.AsyncGeneratorCode
	case scope.IsAsync:
		u.code.Kind = o.CoroutineCode
	case scope.IsGenerator:
		u.code.Kind = o.GeneratorCode
	}
	return u
}

// qualify returns the qualified name of something that u defines.
func (u *unit) qualify(name string) string {
	switch {
	case u == nil || u.scope.Kind == syntax.ModuleScope || u.scope.Bindings[u.mangle(name)] == syntax.DeclaredGlobal:
		return name
	case u.scope.Kind == syntax.TypeParamScope:
		return u.parent.qualify(name)
	case u.scope.Kind == syntax.ClassScope || u.code.Name == "<genexpr>":
		return u.code.QualName + "." + name
	}
	return u.code.QualName + ".<locals>." + name
}

// returnValue returns e, which may be nil for None.
func (u *unit) returnValue(e syntax.Expr) {
	if e == nil {
		e = &syntax.Constant{ExprSpan: syntax.ExprSpan{Span: u.span}, Kind: syntax.NoneConstant}
		if u.thread.CompilesTraced {
			u.constant(o.None) // It has no line of its own to tell.
			e = stacked
		}
	}
	if u.code.Kind != o.PlainCode || !u.code.IsFunction {
		u.expr(e)
		u.emit(vm.RETURN_VALUE)
		return
	}
	for choice, ok := e.(*syntax.IfExp); ok; choice, ok = e.(*syntax.IfExp) {
		next := u.newLabel()
		u.jumpIf(choice.Test, false, next)
		u.returnValue(choice.Body)
		u.mark(next)
		e = choice.OrElse
	}
	source, consumed := u.result(e)
	u.poke(&returnStep{step{u.thread, consumed}, *source})
	u.emit(vm.RETURN_VALUE)
}

// finish assembles the unit, whose last instruction has returned.
func (u *unit) finish() *o.Code {
	if u.code.IsPlain, u.code.IsTraced = u.thread.IsPlain, u.thread.CompilesTraced; u.code.IsTraced {
		// Only code with handlers is run in a way that sees exceptions pass.
		u.code.HasHandlers = true
		u.addLineSteps()
	}
	u.bytecode = u.assemble(u.code, u.bytecode)
	u.code.VM.Consts = slices.Clone(u.constants)
	u.code.NoteInlinable()
	u.codes = append(u.codes, u.code)
	return u.code
}

// docstring returns a body's docstring, without the indentation that its lines share, or nil.
func docstring(body []syntax.Stmt) o.Value {
	if len(body) == 0 {
		return nil
	}
	statement, ok := body[0].(*syntax.ExprStmt)
	if !ok {
		return nil
	}
	constant, ok := statement.Value.(*syntax.Constant)
	if !ok || constant.Kind != syntax.StrConstant {
		return nil
	}
	if !strings.ContainsAny(constant.Text, "\n\t") {
		return o.NewStr(strings.TrimLeft(constant.Text, " "))
	}
	lines := strings.Split(constant.Text, "\n")
	margin := -1
	for i, line := range lines {
		lines[i] = expandTabs(line)
		text := strings.TrimLeft(lines[i], " ")
		if indent := len(lines[i]) - len(text); i > 0 && text != "" && (margin < 0 || indent < margin) {
			margin = indent
		}
	}
	for i, line := range lines {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if i > 0 {
			indent = min(indent, max(margin, 0))
		}
		lines[i] = line[indent:]
	}
	return o.NewStr(strings.Join(lines, "\n"))
}

func expandTabs(line string) string {
	if !strings.Contains(line, "\t") {
		return line
	}
	var expanded []rune
	for _, r := range line {
		if r != '\t' {
			expanded = append(expanded, r)
			continue
		}
		for expanded = append(expanded, ' '); len(expanded)%8 != 0; {
			expanded = append(expanded, ' ')
		}
	}
	return string(expanded)
}
