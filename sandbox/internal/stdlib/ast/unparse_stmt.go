package ast

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// line starts a line at the current indentation.
func (w *writer) line(parts ...string) {
	w.lineBreak()
	w.out.Repeat("    ", w.indent)
	w.add(parts...)
}

func (w *writer) lineBreak() {
	if w.out.Len() > 0 {
		w.add("\n")
	}
}

func (w *writer) typeComment(v o.Value) {
	if line, hasLine := w.field(v, "lineno").(o.Int); hasLine {
		if tag, isIgnored := w.ignores[int(line)]; isIgnored {
			w.add(" # type: ignore", tag)
			return
		}
	}
	w.optionalText(" # type: ", v, "type_comment")
}

func (w *writer) indented(v o.Value, field string) {
	w.indent++
	w.part("", v, field, precTest)
	w.indent--
}

func (w *writer) block(v o.Value, field string) {
	w.add(":")
	w.indented(v, field)
}

func (w *writer) commentedBlock(v o.Value) {
	w.add(":")
	w.typeComment(v)
	w.indented(v, "body")
}

func (w *writer) clause(keyword string, v o.Value, field string) {
	if w.has(v, field) {
		w.line(keyword)
		w.block(v, field)
	}
}

func (w *writer) documentedBody(v o.Value) {
	body, isList := o.As[*o.List](w.get(v, "body"))
	if !isList {
		w.part("", v, "body", precTest)
		return
	}
	statements := w.thread.Collect(body)
	if doc := w.docstring(statements); doc != nil {
		w.line(w.prefixOf(doc))
		text, quotes := w.quotable(w.text(doc, "value"), allQuotes[2:], false)
		w.add(quotes[0], text, quotes[0])
		statements = statements[1:]
	}
	w.join(statements, "", precTest)
}

func (w *writer) statement(v o.Value, name string) {
	if name == "FunctionDef" || name == "AsyncFunctionDef" || name == "ClassDef" {
		w.definition(v, name)
		return
	}
	w.line()
	switch name {
	case "Expr":
		w.part("", v, "value", precYield)
	case "Assign":
		for _, target := range w.list(v, "targets") {
			w.write(target, precTuple)
			w.add(" = ")
		}
		w.part("", v, "value", precTest)
		w.typeComment(v)
	case "AugAssign":
		w.part("", v, "target", precTest)
		w.part(" "+w.operator(w.get(v, "op"), "operator").Symbol()+"= ", v, "value", precTest)
	case "AnnAssign":
		w.wrapIf(!w.has(v, "simple") && w.nameOf(w.get(v, "target")) == "Name", func() { w.part("", v, "target", precTest) })
		w.part(": ", v, "annotation", precTest)
		w.optional(" = ", v, "value")
	case "TypeAlias":
		w.part("type ", v, "name", precTest)
		w.typeParams(v)
		w.part(" = ", v, "value", precTest)
	case "Delete":
		w.enclosed("del ", w.list(v, "targets"), "")
	case "Return":
		w.add("return")
		w.optional(" ", v, "value")
	case "Raise":
		if !w.has(v, "exc") && w.has(v, "cause") {
			invalid("Node can't use cause without an exception.")
		}
		w.add("raise")
		w.optional(" ", v, "exc")
		w.optional(" from ", v, "cause")
	case "Assert":
		w.part("assert ", v, "test", precTest)
		w.optional(", ", v, "msg")
	case "Import":
		w.enclosed("import ", w.list(v, "names"), "")
	case "ImportFrom":
		if w.add("from "); w.has(v, "level") {
			w.out.Repeat(".", max(0, w.thread.Index(w.get(v, "level"))))
		}
		w.optionalText("", v, "module")
		w.enclosed(" import ", w.list(v, "names"), "")
	case "Global", "Nonlocal":
		w.add(strings.ToLower(name), " ", w.thread.Str(w.thread.CallMethod(o.NewStr(", "), "join", w.get(v, "names"))))
	case "Pass", "Break", "Continue":
		w.add(strings.ToLower(name))
	default:
		w.compound(v, name)
	}
}

func (w *writer) compound(v o.Value, name string) {
	switch name {
	case "If":
		w.ifChain(v)
	case "While":
		w.part("while ", v, "test", precTest)
		w.block(v, "body")
		w.clause("else", v, "orelse")
	case "For", "AsyncFor":
		w.part(either(name == "AsyncFor", "for ", "async for "), v, "target", precTuple)
		w.part(" in ", v, "iter", precTest)
		w.commentedBlock(v)
		w.clause("else", v, "orelse")
	case "With", "AsyncWith":
		w.enclosed(either(name == "AsyncWith", "with ", "async with "), w.list(v, "items"), "")
		w.commentedBlock(v)
	case "Match":
		w.part("match ", v, "subject", precTest)
		w.block(v, "cases")
	case "Try", "TryStar":
		w.add("try")
		w.block(v, "body")
		for _, handler := range w.list(v, "handlers") {
			w.handler(handler, either(name == "TryStar", "except", "except*"))
		}
		w.clause("else", v, "orelse")
		w.clause("finally", v, "finalbody")
	}
}

func (w *writer) ifChain(v o.Value) {
	for keyword := "if "; ; keyword = "elif " {
		w.part(keyword, v, "test", precTest)
		w.block(v, "body")
		rest := w.list(v, "orelse")
		if len(rest) != 1 || w.nameOf(rest[0]) != "If" {
			break
		}
		v = rest[0]
		w.line()
	}
	w.clause("else", v, "orelse")
}

func (w *writer) handler(v o.Value, keyword string) {
	w.line(keyword)
	w.optional(" ", v, "type")
	w.optionalText(" as ", v, "name")
	w.block(v, "body")
}

func (w *writer) typeParams(v o.Value) {
	if w.has(v, "type_params") {
		w.enclosed("[", w.list(v, "type_params"), "]")
	}
}

func (w *writer) definition(v o.Value, name string) {
	w.lineBreak()
	for _, decorator := range w.list(v, "decorator_list") {
		w.line("@")
		w.write(decorator, precTest)
	}
	if name == "ClassDef" {
		w.line("class ", w.text(v, "name"))
		w.typeParams(v)
		if arguments := append(w.list(v, "bases"), w.list(v, "keywords")...); len(arguments) > 0 {
			w.enclosed("(", arguments, ")")
		}
		w.add(":")
	} else {
		w.line(either(name == "AsyncFunctionDef", "def ", "async def "), w.text(v, "name"))
		w.typeParams(v)
		w.part("(", v, "args", precTest)
		w.add(")")
		w.optional(" -> ", v, "returns")
		w.add(":")
		w.typeComment(v)
	}
	w.indent++
	w.documentedBody(v)
	w.indent--
}
