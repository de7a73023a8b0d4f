// Package ast is Python's ast module, on the sandbox's own parser.
package ast

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/inspect"
)

// The flags of compile() that concern trees.
const (
	FlagOnlyTree       = 0x400
	FlagTypeComments   = 0x1000
	FlagTopLevelAwait  = 0x2000
	FlagOptimizedTree  = 0x8000 | FlagOnlyTree
	latestMinorVersion = 13
)

func init() {
	o.RegisterModule("ast", load)
	o.RegisterModule("_ast", loadClasses)
}

func loadClasses(t *o.Thread, m *o.Module) {
	g := grammarOf(t)
	m.Classes(g.root)
	for _, s := range shapes() {
		m.Classes(g.byName[s.name].class)
	}
	m.Set("PyCF_ONLY_AST", o.Int(FlagOnlyTree))
	m.Set("PyCF_TYPE_COMMENTS", o.Int(FlagTypeComments))
	m.Set("PyCF_ALLOW_TOP_LEVEL_AWAIT", o.Int(FlagTopLevelAwait))
	m.Set("PyCF_OPTIMIZED_AST", o.Int(FlagOptimizedTree))
}

func load(t *o.Thread, m *o.Module) {
	loadClasses(t, m)
	g := grammarOf(t)
	m.Func("def parse(source, filename='<unknown>', mode='exec', *, type_comments=False, feature_version=None, optimize=-1)", parseFunction)
	m.Func("def dump(node, annotate_fields=True, include_attributes=False, *, indent=None, show_empty=False)", g.dump)
	m.Func("def unparse(ast_obj)", func(_ *o.Thread, a []o.Value) o.Value { return g.unparse(a[0]) })
	m.Func("def literal_eval(node_or_string)", literalEval)
	m.Func("def get_docstring(node, clean=True)", g.getDocstring)
	g.loadWalks(m)
	g.loadVisitors(m)
	g.loadLocations(m)
	m.LazyFrom("_ast_deprecated", "slice", "Index", "ExtSlice", "Suite", "AugLoad", "AugStore", "Param")
	m.Func("__getattr__(name, /)", deprecatedClass)
}

// deprecatedClass keeps these out of "from ast import *", where one would hide the builtin Ellipsis.
func deprecatedClass(t *o.Thread, a []o.Value) o.Value {
	switch name := t.Str(a[0]); name {
	case "Num", "Str", "Bytes", "NameConstant", "Ellipsis":
		warnDeprecated(t, "ast.%s is deprecated and will be removed in Python 3.14; use ast.Constant instead", name)
		return t.GetAttr(t.Env.Import("_ast_deprecated"), name)
	default:
		panic(o.AttributeError.Errorf("module 'ast' has no attribute '%s'", name))
	}
}

// docstring returns the Constant that opens a body, or nil.
func (g *grammar) docstring(body []o.Value) o.Value {
	if len(body) == 0 || g.nameOf(body[0]) != "Expr" {
		return nil
	}
	if constant := g.thread.GetAttr(body[0], "value"); g.nameOf(constant) == "Constant" && o.IsInstance(g.thread.GetAttr(constant, "value"), o.StrClass) {
		return constant
	}
	return nil
}

func (g *grammar) getDocstring(t *o.Thread, a []o.Value) o.Value {
	switch g.nameOf(a[0]) {
	case "Module", "ClassDef", "FunctionDef", "AsyncFunctionDef":
	default:
		panic(o.TypeError.Errorf("'%s' can't have docstrings", o.ClassOf(a[0]).Name))
	}
	constant := g.docstring(g.items(a[0], "body"))
	if constant == nil {
		return o.None
	}
	text := t.GetAttr(constant, "value")
	if t.Truth(a[1]) {
		return inspect.CleanDoc(t, text)
	}
	return text
}
