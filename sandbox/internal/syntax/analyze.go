package syntax

import (
	"slices"
	"strings"
)

// Analyze resolves a module's names, and reports the errors that a grammar cannot.
func Analyze(body []Stmt) (*Scopes, *Error) { return (&analyzer{}).module(body) }

// AnalyzeSnippet is Analyze for a snippet, which a return at its top level ends.
func AnalyzeSnippet(body []Stmt) (*Scopes, *Error) { return (&analyzer{isSnippet: true}).module(body) }

func (a *analyzer) module(body []Stmt) (*Scopes, *Error) {
	a.scopes = &Scopes{Of: map[Node]*Scope{}, TypeParams: map[Node]*Scope{}, Lazy: map[Expr]*Scope{}}
	a.scopes.Module = a.open(ModuleScope).Scope
	a.readFutureImports(body)
	a.statements(body)
	if a.namingError != nil {
		return nil, a.namingError
	}
	for _, b := range a.blocks {
		if err := b.resolve(); err != nil {
			return nil, err
		}
	}
	if a.placementError != nil {
		return nil, a.placementError
	}
	a.scopes.Assigned = a.blocks[0].assignedNames()
	return a.scopes, nil
}

// analyzer walks a tree once. As in CPython, an error about names wins over any about where a construct is placed.
type analyzer struct {
	*block // the current one
	scopes *Scopes
	blocks []*block // outer before inner
	spine  []Expr   // chains such as a+b+c and a.b().c, while their left ends are walked

	isSnippet                   bool
	futureImports               []*ImportFrom
	namingError, placementError *Error
}

func (a *analyzer) misnamed(at Span, format string, args ...any) {
	if a.namingError == nil {
		a.namingError = syntaxError(at, format, args...)
	}
}

func (a *analyzer) misplaced(at Span, format string, args ...any) {
	if !a.isUnevaluated && (a.placementError == nil || at.Line < a.placementError.Line) {
		a.placementError = syntaxError(at, format, args...)
	}
}

func (a *analyzer) open(kind ScopeKind) *block {
	b := &block{Scope: &Scope{Kind: kind, Bindings: map[string]Binding{}}, outer: a.block, usages: map[string]usage{}}
	if b.outer != nil {
		b.Parent, b.ClassName, b.iterables, b.isUnevaluated = a.Scope, a.ClassName, a.iterables, a.isUnevaluated
	}
	if !b.isUnevaluated {
		a.blocks = append(a.blocks, b)
	}
	a.block = b
	return b
}

func (a *analyzer) close() { a.block = a.outer }

func (a *analyzer) mangle(name string) string { return Mangle(a.ClassName, name) }

func (a *analyzer) checkAssignable(name string, at Span) {
	if name == "__debug__" {
		a.misplaced(at, "cannot assign to __debug__")
	}
}

func (a *analyzer) define(name string, how usage, at Span) {
	a.checkAssignable(name, at)
	a.note(a.mangle(name), how)
}

func (a *analyzer) readFutureImports(body []Stmt) {
	for i, statement := range body {
		if i == 0 && isDocstring(statement) {
			continue
		}
		node, isImport := statement.(*ImportFrom)
		if !isImport || !isFutureImport(node) {
			return
		}
		a.futureImports = append(a.futureImports, node)
		for _, alias := range node.Names {
			switch alias.Name {
			case "annotations":
				a.scopes.HasFutureAnnotations = true
			case "nested_scopes", "generators", "division", "absolute_import", "with_statement", "print_function",
				"unicode_literals", "generator_stop":
			case "barry_as_FLUFL":
				a.misnamed(node.Span, "future feature barry_as_FLUFL is not supported")
			case "braces":
				a.misnamed(node.Span, "not a chance")
			default:
				a.misnamed(node.Span, "future feature %s is not defined", alias.Name)
			}
		}
	}
}

func isFutureImport(node *ImportFrom) bool { return node.Module == "__future__" && node.Level == 0 }

func isDocstring(statement Stmt) bool {
	if node, isExpr := statement.(*ExprStmt); isExpr {
		literal, isConstant := node.Value.(*Constant)
		return isConstant && literal.Kind == StrConstant
	}
	return false
}

func (a *analyzer) statements(body []Stmt) {
	for _, statement := range body {
		a.statement(statement)
	}
}

func (a *analyzer) statement(statement Stmt) {
	switch s := statement.(type) {
	case *ExprStmt:
		a.expr(s.Value)
	case *Assign:
		for _, target := range s.Targets {
			a.target(target)
		}
		a.expr(s.Value)
	case *AugAssign:
		a.target(s.Target)
		a.expr(s.Value)
	case *AnnAssign:
		a.annotatedAssignment(s)
	case *Delete:
		a.deletions(s.Targets)
	case *Return:
		a.returnStatement(s)
	case *Break:
		a.jump(s.Span, "'break' outside loop")
	case *Continue:
		a.jump(s.Span, "'continue' not properly in loop")
	case *Raise:
		a.exprs(s.Exception, s.Cause)
	case *Assert:
		a.checkAssertion(s)
		a.exprs(s.Test, s.Message)
	case *Import:
		a.imports(s.Names, s.Span)
	case *ImportFrom:
		a.importFrom(s)
	case *Global:
		a.declaration(s.Names, saidGlobal, "global", s.Span)
	case *Nonlocal:
		a.declaration(s.Names, saidNonlocal, "nonlocal", s.Span)
	case *If:
		a.ifChain(s)
	case *While:
		a.expr(s.Test)
		a.loop(s.Body, s.OrElse)
	case *For:
		if s.IsAsync {
			a.asyncStatement(s.Span, "async for")
		}
		a.target(s.Target)
		a.expr(s.Iter)
		a.loop(s.Body, s.OrElse)
	case *With:
		a.withStatement(s)
	case *Try:
		a.tryStatement(s)
	case *Match:
		a.matchStatement(s)
	case *FunctionDef:
		a.function(s)
	case *ClassDef:
		a.class(s)
	case *TypeAlias:
		a.typeAlias(s)
	}
}

func (a *analyzer) ifChain(s *If) {
	for {
		a.expr(s.Test)
		a.statements(s.Body)
		if len(s.OrElse) != 1 || !is[*If](s.OrElse[0]) {
			a.statements(s.OrElse)
			return
		}
		s = s.OrElse[0].(*If)
	}
}

func (a *analyzer) loop(body, orElse []Stmt) {
	wasInLoop, leftStar := a.isInLoop, a.breakLeavesStar
	a.isInLoop, a.breakLeavesStar = true, false
	a.statements(body)
	a.isInLoop, a.breakLeavesStar = wasInLoop, leftStar
	a.statements(orElse)
}

const leavesExceptStar = "'break', 'continue' and 'return' cannot appear in an except* block"

func (a *analyzer) jump(at Span, outsideLoop string) {
	if a.breakLeavesStar {
		a.misplaced(at, leavesExceptStar)
	} else if !a.isInLoop {
		a.misplaced(at, "%s", outsideLoop)
	}
}

func (a *analyzer) returnStatement(s *Return) {
	if a.Kind != FunctionScope && (a.Kind != ModuleScope || !a.isSnippet) {
		a.misplaced(s.Span, "'return' outside function")
	} else if a.isInExceptStar {
		a.misplaced(s.Span, leavesExceptStar)
	}
	if s.Value != nil && a.firstValueReturn == nil {
		a.firstValueReturn = s
	}
	a.expr(s.Value)
}

func (a *analyzer) asyncStatement(at Span, keywords string) {
	if a.Kind != ModuleScope && !a.isAsyncDef {
		a.misplaced(at, "'%s' outside async function", keywords)
	}
	a.noteAsync(at, "'"+keywords+"' outside async function")
}

func (a *analyzer) noteAsync(at Span, topLevelError string) {
	if a.IsAsync = true; a.Kind == ModuleScope && a.scopes.TopLevelAwait == nil {
		a.scopes.TopLevelAwait = syntaxError(at, "%s", topLevelError)
	}
}

func (a *analyzer) withStatement(s *With) {
	if s.IsAsync {
		a.asyncStatement(s.Span, "async with")
	}
	for _, item := range s.Items {
		a.expr(item.Context)
		a.target(item.Target)
	}
	a.statements(s.Body)
}

func (a *analyzer) tryStatement(s *Try) {
	a.statements(s.Body)
	wasInStar, leftStar := a.isInExceptStar, a.breakLeavesStar
	a.isInExceptStar, a.breakLeavesStar = wasInStar || s.IsStar, leftStar || s.IsStar
	for i, handler := range s.Handlers {
		if handler.Type == nil && i < len(s.Handlers)-1 {
			a.misplaced(handler.Span, "default 'except:' must be last")
		}
		a.expr(handler.Type)
		if handler.Name != "" {
			a.define(handler.Name, assigned, handler.Span)
		}
		a.statements(handler.Body)
	}
	a.isInExceptStar, a.breakLeavesStar = wasInStar, leftStar
	a.statements(s.OrElse)
	a.statements(s.Finally)
}

func (a *analyzer) imports(aliases []Alias, at Span) {
	for _, alias := range aliases {
		name := alias.AsName
		if name == "" {
			name, _, _ = strings.Cut(alias.Name, ".")
		}
		if name != "*" {
			a.define(name, imported, at)
		} else if a.Kind != ModuleScope {
			a.misnamed(alias.Span, "import * only allowed at module level")
		}
	}
}

func (a *analyzer) importFrom(s *ImportFrom) {
	if len(a.futureImports) > 0 && a.futureImports[0] == s {
		a.futureImports = a.futureImports[1:]
	} else if isFutureImport(s) {
		a.misplaced(s.Span, "from __future__ imports must occur at the beginning of the file")
	}
	a.imports(s.Names, s.Span)
}

func (a *analyzer) declaration(names []string, how usage, keyword string, at Span) {
	for _, name := range names {
		switch earlier := a.usages[a.mangle(name)]; {
		case earlier&asParameter != 0:
			a.misnamed(at, "name '%s' is parameter and %s", name, keyword)
		case earlier&read != 0:
			a.misnamed(at, "name '%s' is used prior to %s declaration", name, keyword)
		case earlier&annotated != 0:
			a.misnamed(at, "annotated name '%s' can't be %s", name, keyword)
		case earlier&assigned != 0:
			a.misnamed(at, "name '%s' is assigned to before %s declaration", name, keyword)
		case how == saidNonlocal && a.Kind == ModuleScope:
			a.misnamed(at, "nonlocal declaration not allowed at module level")
		}
		a.declare(a.mangle(name), how, at)
	}
}

func (a *analyzer) annotatedAssignment(s *AnnAssign) {
	name, isName := s.Target.(*Name)
	switch {
	case s.IsSimple:
		if earlier := a.usages[a.mangle(name.ID)]; earlier&saidGlobal != 0 && a.Kind != ModuleScope {
			a.misnamed(s.Span, "annotated name '%s' can't be global", name.ID)
		} else if earlier&saidNonlocal != 0 {
			a.misnamed(s.Span, "annotated name '%s' can't be nonlocal", name.ID)
		}
		a.define(name.ID, assigned|annotated, s.Span)
	case isName && s.Value == nil:
		a.checkAssignable(name.ID, s.Span)
	default:
		a.target(s.Target)
	}
	a.annotation(s.Annotation)
	a.expr(s.Value)
}

func (a *analyzer) annotation(e Expr) {
	if e == nil || !a.scopes.HasFutureAnnotations {
		a.item(e)
		return
	}
	// The block is opened while unevaluated, which keeps it and all within it from being resolved.
	a.isUnevaluated = true
	a.open(FunctionScope).typeContext = "an annotation"
	a.item(e)
	a.close()
	a.isUnevaluated = false
}

// All returns the parameters in the order of a scope's Names.
func (p *Parameters) All() []Parameter {
	all := slices.Concat(p.PositionalOnly, p.Positional, p.KeywordOnly)
	for _, variadic := range [...]*Parameter{p.VarArgs, p.VarKeywords} {
		if variadic != nil {
			all = append(all, *variadic)
		}
	}
	return all
}

func (a *analyzer) defaults(params []Parameter) {
	for _, param := range params {
		a.expr(param.Default)
	}
}

func (a *analyzer) openFunction(node Node, params []Parameter) {
	a.scopes.Of[node] = a.open(FunctionScope).Scope
	for _, param := range params {
		if a.usages[a.mangle(param.Name)] != 0 {
			a.misnamed(param.Span, "duplicate argument '%s' in function definition", param.Name)
		}
		a.define(param.Name, asParameter, param.Span)
	}
}

func (a *analyzer) function(s *FunctionDef) {
	outer, params := a.block, s.Params.All()
	a.define(s.Name, assigned, s.Span)
	a.defaults(params)
	a.exprs(s.Decorators...)
	a.openTypeParams(s, s.TypeParams)
	for _, param := range params {
		a.annotation(param.Annotation)
	}
	a.annotation(s.Returns)
	a.openFunction(s, params)
	a.IsAsync, a.isAsyncDef = s.IsAsync, s.IsAsync
	a.statements(s.Body)
	if s.IsAsync && a.IsGenerator && a.firstValueReturn != nil {
		a.misplaced(a.firstValueReturn.Span, "'return' with value in async generator")
	}
	a.block = outer
}

func (a *analyzer) class(s *ClassDef) {
	outer := a.block
	a.define(s.Name, assigned, s.Span)
	a.exprs(s.Decorators...)
	a.openTypeParams(s, s.TypeParams)
	a.arguments(s.Bases, s.Keywords)
	a.scopes.Of[s] = a.open(ClassScope).Scope
	a.ClassName = s.Name
	a.statements(s.Body)
	a.block = outer
}

func (a *analyzer) typeAlias(s *TypeAlias) {
	outer := a.block
	a.target(s.Name)
	a.openTypeParams(s, s.TypeParams)
	a.scopes.Of[s] = a.openTypeContext(FunctionScope, "a type alias")
	a.expr(s.Value)
	a.block = outer
}

func (a *analyzer) openTypeContext(kind ScopeKind, context string) *Scope {
	b := a.open(kind)
	b.typeContext, b.SeesClass = context, b.outer.isInClassBody()
	return b.Scope
}

func (b *block) isInClassBody() bool { return b.Kind == ClassScope || b.SeesClass }

const genericContext = "the definition of a generic"

// openTypeParams opens nothing for a definition that is not generic.
func (a *analyzer) openTypeParams(owner Node, params []TypeParam) {
	if len(params) == 0 {
		return
	}
	a.scopes.TypeParams[owner] = a.openTypeContext(TypeParamScope, genericContext)
	// A class's private type parameter must be mangled as its body will spell it.
	if class, isClass := owner.(*ClassDef); isClass && slices.ContainsFunc(params, func(param TypeParam) bool {
		return Mangle(class.Name, param.Name) != param.Name
	}) {
		a.ClassName = class.Name
	}
	for i, param := range params {
		if a.usages[a.mangle(param.Name)]&asTypeParameter != 0 {
			a.misnamed(param.Span, "duplicate type parameter '%s'", param.Name)
		}
		if param.Default == nil && i > 0 && params[i-1].Default != nil {
			a.misplaced(param.Span, "non-default type parameter '%s' follows default type parameter", param.Name)
		}
		a.define(param.Name, assigned|asTypeParameter, param.Span)
		a.lazily(param.Bound, "a TypeVar "+strings.TrimSuffix(boundNoun(param.Bound), "s"))
		a.lazily(param.Default, "a "+typeParamKinds[param.Stars]+" default")
	}
}

func (a *analyzer) lazily(e Expr, context string) {
	if e != nil {
		a.scopes.Lazy[e] = a.openTypeContext(FunctionScope, context)
		a.item(e)
		a.close()
	}
}
