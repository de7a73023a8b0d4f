package ast

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (n reading) statements(field string) []syntax.Stmt {
	n.descend("stmt")
	body := readEach(n, field, func(v o.Value) syntax.Stmt {
		if v == o.None {
			invalid("None disallowed in statement list")
		}
		return n.open(v, "stmt").statement()
	})
	n.depth--
	return body
}

func (n reading) body() []syntax.Stmt { return nonEmpty(n, "body", n.statements("body")) }

func (n reading) statement() syntax.Stmt {
	at := syntax.StmtSpan{Span: n.span}
	switch n.name {
	case "Expr":
		return &syntax.ExprStmt{StmtSpan: at, Value: n.expr("value")}
	case "Assign":
		return &syntax.Assign{StmtSpan: at, Targets: nonEmpty(n, "targets", n.exprsIn("targets", "Store")), Value: n.expr("value")}
	case "AugAssign":
		return &syntax.AugAssign{StmtSpan: at, Target: n.singleTarget(), Op: n.operator(n.required("op"), "operator"), Value: n.expr("value")}
	case "AnnAssign":
		if n.isSet("simple") && n.nameOf(n.required("target")) != "Name" {
			panic(o.TypeError.Errorf("AnnAssign with simple non-Name target"))
		}
		return n.annotatedAssignment(at)
	case "TypeAlias":
		name := n.nameTarget("name", "TypeAlias with non-Name name")
		return &syntax.TypeAlias{StmtSpan: at, Name: name, TypeParams: n.typeParams(), Value: n.expr("value")}
	case "Delete":
		return &syntax.Delete{StmtSpan: at, Targets: nonEmpty(n, "targets", n.exprsIn("targets", "Del"))}
	case "Return":
		return &syntax.Return{StmtSpan: at, Value: n.optionalExpr("value")}
	case "Raise":
		s := &syntax.Raise{StmtSpan: at, Exception: n.optionalExpr("exc"), Cause: n.optionalExpr("cause")}
		if s.Exception == nil && s.Cause != nil {
			invalid("Raise with cause but no exception")
		}
		return s
	case "Assert":
		return &syntax.Assert{StmtSpan: at, Test: n.expr("test"), Message: n.optionalExpr("msg")}
	case "Import", "ImportFrom":
		return n.importStatement(at)
	case "Global":
		return &syntax.Global{StmtSpan: at, Names: nonEmpty(n, "names", readEach(n, "names", identifier))}
	case "Nonlocal":
		return &syntax.Nonlocal{StmtSpan: at, Names: nonEmpty(n, "names", readEach(n, "names", identifier))}
	case "Pass":
		return &syntax.Pass{StmtSpan: at}
	case "Break":
		return &syntax.Break{StmtSpan: at}
	case "Continue":
		return &syntax.Continue{StmtSpan: at}
	}
	return n.compound(at)
}

func (n reading) compound(at syntax.StmtSpan) syntax.Stmt {
	switch n.name {
	case "FunctionDef", "AsyncFunctionDef":
		return &syntax.FunctionDef{
			StmtSpan: at, Name: n.identifier("name"), TypeParams: n.typeParams(), Params: n.parameters(),
			Returns: n.optionalExpr("returns"), Body: n.body(), Decorators: n.exprs("decorator_list"), IsAsync: n.isAsync(),
		}
	case "ClassDef":
		return &syntax.ClassDef{
			StmtSpan: at, Name: n.identifier("name"), TypeParams: n.typeParams(), Bases: n.exprs("bases"),
			Keywords: n.keywords(), Body: n.body(), Decorators: n.exprs("decorator_list"),
		}
	case "If":
		return &syntax.If{StmtSpan: at, Test: n.expr("test"), Body: n.body(), OrElse: n.statements("orelse")}
	case "While":
		return &syntax.While{StmtSpan: at, Test: n.expr("test"), Body: n.body(), OrElse: n.statements("orelse")}
	case "For", "AsyncFor":
		return &syntax.For{
			StmtSpan: at, Target: n.target("target"), Iter: n.expr("iter"), Body: n.body(), OrElse: n.statements("orelse"), IsAsync: n.isAsync(),
		}
	case "With", "AsyncWith":
		return &syntax.With{StmtSpan: at, Items: nonEmpty(n, "items", readEach(n, "items", n.withItem)), Body: n.body(), IsAsync: n.isAsync()}
	case "Match":
		return &syntax.Match{StmtSpan: at, Subject: n.expr("subject"), Cases: nonEmpty(n, "cases", readEach(n, "cases", n.matchCase))}
	}
	s := &syntax.Try{
		StmtSpan: at, Body: n.body(), Handlers: readEach(n, "handlers", n.handler), OrElse: n.statements("orelse"),
		Finally: n.statements("finalbody"), IsStar: n.name == "TryStar",
	}
	switch {
	case s.Handlers == nil && s.Finally == nil:
		invalid("%s has neither except handlers nor finalbody", n.name)
	case s.Handlers == nil && s.OrElse != nil:
		invalid("%s has orelse but no except handlers", n.name)
	case s.IsStar && slices.ContainsFunc(s.Handlers, func(h syntax.Handler) bool { return h.Type == nil }):
		invalid("TryStar has a handler without a type")
	}
	s.IsStar = s.IsStar && s.Handlers != nil
	return s
}

func (n reading) annotatedAssignment(at syntax.StmtSpan) syntax.Stmt {
	s := &syntax.AnnAssign{StmtSpan: at, Target: n.singleTarget(), Annotation: n.expr("annotation"), Value: n.optionalExpr("value")}
	s.IsSimple = is[*syntax.Name](s.Target) && n.isSet("simple")
	return s
}

func is[T syntax.Node](node syntax.Node) bool {
	_, matches := node.(T)
	return matches
}

func (n reading) singleTarget() syntax.Expr {
	target := n.target("target")
	if !is[*syntax.Name](target) && !is[*syntax.Attribute](target) && !is[*syntax.Subscript](target) {
		invalid("the target of %s must be a Name, an Attribute or a Subscript", n.name)
	}
	return target
}

func (n reading) nameTarget(field, complaint string) *syntax.Name {
	if n.nameOf(n.required(field)) == "Name" {
		if name, isName := n.target(field).(*syntax.Name); isName {
			return name
		}
	}
	panic(o.TypeError.Errorf("%s", complaint))
}

func (n reading) importStatement(at syntax.StmtSpan) syntax.Stmt {
	names := nonEmpty(n, "names", readEach(n, "names", func(v o.Value) syntax.Alias {
		alias := n.open(v, "alias")
		return syntax.Alias{Span: alias.span, Name: alias.identifier("name"), AsName: alias.optionalIdentifier("asname")}
	}))
	if slices.ContainsFunc(names, func(a syntax.Alias) bool {
		return a.Name == "*" && (len(names) > 1 || a.AsName != "" || n.name == "Import")
	}) {
		invalid("'*' must be the only name of an ImportFrom")
	}
	if n.name == "Import" {
		return &syntax.Import{StmtSpan: at, Names: names}
	}
	s := &syntax.ImportFrom{StmtSpan: at, Names: names}
	if n.has("module") && n.thread.Truth(n.present("module")) {
		s.Module = n.identifier("module")
	}
	if n.has("level") {
		s.Level = int(n.integer(n.present("level")))
	}
	if s.Level < 0 {
		invalid("Negative ImportFrom level")
	}
	return s
}

func (r *reader) withItem(v o.Value) syntax.WithItem {
	n := r.open(v, "withitem")
	item := syntax.WithItem{Context: n.expr("context_expr")}
	if n.has("optional_vars") {
		item.Target = n.target("optional_vars")
	}
	return item
}

func (r *reader) handler(v o.Value) syntax.Handler {
	n := r.open(v, "excepthandler")
	h := syntax.Handler{Span: n.span, Type: n.optionalExpr("type"), Name: n.optionalIdentifier("name"), Body: n.body()}
	if h.Type == nil && h.Name != "" {
		invalid("ExceptHandler has a name but no type")
	}
	return h
}

func (n reading) typeParams() []syntax.TypeParam {
	return readEach(n, "type_params", func(v o.Value) syntax.TypeParam {
		p := n.open(v, "type_param")
		param := syntax.TypeParam{
			Span: p.span, Name: p.identifier("name"), Stars: starsOf(p.name), Default: p.optionalExpr("default_value"),
		}
		if param.Stars == 0 {
			param.Bound = p.optionalExpr("bound")
		}
		return param
	})
}

func (r *reader) parameter(v o.Value) syntax.Parameter {
	n := r.open(v, "arg")
	return syntax.Parameter{Span: n.span, Name: n.identifier("arg"), Annotation: n.optionalExpr("annotation")}
}

func (n reading) variadic(field string) *syntax.Parameter {
	if !n.has(field) {
		return nil
	}
	p := n.parameter(n.present(field))
	return &p
}

func (n reading) parameters() *syntax.Parameters {
	list := n.open(n.required("args"), "arguments")
	positionalOnly := readEach(list, "posonlyargs", n.parameter)
	positional, defaults := append(positionalOnly, readEach(list, "args", n.parameter)...), list.exprs("defaults")
	if len(defaults) > len(positional) {
		invalid("more positional defaults than args on arguments")
	}
	for i, value := range defaults {
		positional[len(positional)-len(defaults)+i].Default = value
	}
	p := &syntax.Parameters{
		PositionalOnly: positional[:len(positionalOnly):len(positionalOnly)], Positional: positional[len(positionalOnly):],
		KeywordOnly: readEach(list, "kwonlyargs", n.parameter), VarArgs: list.variadic("vararg"), VarKeywords: list.variadic("kwarg"),
	}
	if defaults = list.exprsOrNone("kw_defaults"); len(defaults) != len(p.KeywordOnly) {
		invalid("length of kwonlyargs is not the same as kw_defaults on arguments")
	}
	for i, value := range defaults {
		p.KeywordOnly[i].Default = value
	}
	return p
}
