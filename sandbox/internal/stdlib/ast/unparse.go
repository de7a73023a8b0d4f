package ast

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// writer writes a tree as source. It asks of a node only the fields that it prints, so it takes trees
// that compile() wouldn't: programs unparse fragments, and nodes without positions or contexts.
type writer struct {
	*grammar
	out    *o.Builder
	indent int
	// ignores has the tag of each line's "type: ignore" comment.
	ignores map[int]string
}

func (g *grammar) unparse(v o.Value) *o.Str {
	w := writer{grammar: g, out: g.thread.NewBuilder()}
	w.write(v, precTest)
	return w.out.Str()
}

func (w *writer) add(parts ...string) {
	for _, part := range parts {
		w.out.Add(part)
	}
}

func (w *writer) get(v o.Value, field string) o.Value {
	if value := w.field(v, field); value != nil {
		return value
	}
	return w.thread.GetAttr(v, field)
}

func (w *writer) has(v o.Value, field string) bool {
	value := w.field(v, field)
	return value != nil && w.thread.Truth(value)
}

func (w *writer) text(v o.Value, field string) string {
	return o.Text(w.get(v, field), "the field '"+field+"'")
}

// list takes None for an empty list.
func (w *writer) list(v o.Value, field string) []o.Value {
	if !w.has(v, field) {
		return nil
	}
	return w.items(v, field)
}

// part writes a field after its prefix.
func (w *writer) part(prefix string, v o.Value, field string, context precedence) {
	w.add(prefix)
	w.write(w.get(v, field), context)
}

func (w *writer) optional(prefix string, v o.Value, field string) {
	if w.has(v, field) {
		w.part(prefix, v, field, precTest)
	}
}

func (w *writer) optionalText(prefix string, v o.Value, field string) {
	if w.has(v, field) {
		w.add(prefix, w.text(v, field))
	}
}

func (w *writer) join(items []o.Value, separator string, context precedence) {
	for i, item := range items {
		if i > 0 {
			w.add(separator)
		}
		w.write(item, context)
	}
}

func (w *writer) enclosed(opening string, items []o.Value, closing string) {
	w.add(opening)
	w.join(items, ", ", precTest)
	w.add(closing)
}

// write writes any node, or a list of them.
func (w *writer) write(v o.Value, context precedence) {
	w.thread.Enter("")
	list, isList := o.As[*o.List](v)
	switch k := w.kindOf(v); {
	case isList:
		w.join(w.thread.Collect(list), "", precTest)
	case k == nil || k.isAbstract:
		w.eachChild(v, func(child o.Value) { w.write(child, precTest) })
	case k.family == "expr":
		w.expr(v, k.name, context)
	case k.family == "stmt":
		w.statement(v, k.name)
	case k.family == "pattern":
		w.pattern(v, k.name, context)
	default:
		w.fragment(v, k.name)
	}
	w.thread.Leave()
}

// fragment writes the nodes that are neither statements nor expressions nor patterns.
func (w *writer) fragment(v o.Value, name string) {
	switch name {
	case "Module":
		w.ignores = map[int]string{}
		for _, ignore := range w.list(v, "type_ignores") {
			w.ignores[w.thread.Index(w.get(ignore, "lineno"))] = w.text(ignore, "tag")
		}
		w.documentedBody(v)
	case "Expression", "Interactive":
		w.part("", v, "body", precTest)
	case "FunctionType":
		w.enclosed("(", w.list(v, "argtypes"), ")")
		w.part(" -> ", v, "returns", precTest)
	case "arguments":
		w.parameters(v)
	case "arg":
		w.add(w.text(v, "arg"))
		w.optional(": ", v, "annotation")
	case "keyword":
		if o.IsNone(w.get(v, "arg")) {
			w.part("**", v, "value", precTest)
		} else {
			w.part(w.text(v, "arg")+"=", v, "value", precTest)
		}
	case "alias":
		w.add(w.text(v, "name"))
		w.optionalText(" as ", v, "asname")
	case "withitem":
		w.part("", v, "context_expr", precTest)
		w.optional(" as ", v, "optional_vars")
	case "comprehension":
		w.part(either(w.has(v, "is_async"), " for ", " async for "), v, "target", precTuple)
		w.part(" in ", v, "iter", precOr)
		for _, condition := range w.list(v, "ifs") {
			w.add(" if ")
			w.write(condition, precOr)
		}
	case "ExceptHandler":
		w.handler(v, "except")
	case "match_case":
		w.line()
		w.part("case ", v, "pattern", precTest)
		w.optional(" if ", v, "guard")
		w.block(v, "body")
	case "TypeVar", "TypeVarTuple", "ParamSpec":
		w.add(strings.Repeat("*", starsOf(name)), w.text(v, "name"))
		w.optional(": ", v, "bound")
		w.optional(" = ", v, "default_value")
	}
}

func (w *writer) parameters(v o.Value) {
	separator := ""
	next := func(prefix string) {
		w.add(separator, prefix)
		separator = ", "
	}
	parameter := func(prefix string, arg o.Value, defaults []o.Value, index int) {
		next(prefix)
		if w.write(arg, precTest); index >= 0 && index < len(defaults) && !o.IsNone(defaults[index]) {
			w.add("=")
			w.write(defaults[index], precTest)
		}
	}
	positionalOnly, defaults := w.list(v, "posonlyargs"), w.list(v, "defaults")
	positional := append(positionalOnly, w.list(v, "args")...)
	for i, arg := range positional {
		if parameter("", arg, defaults, i-max(0, len(positional)-len(defaults))); i+1 == len(positionalOnly) {
			next("/")
		}
	}
	if w.has(v, "vararg") {
		parameter("*", w.get(v, "vararg"), nil, 0)
	} else if w.has(v, "kwonlyargs") {
		next("*")
	}
	defaults = w.list(v, "kw_defaults")
	for i, arg := range w.list(v, "kwonlyargs") {
		parameter("", arg, defaults, i)
	}
	if w.has(v, "kwarg") {
		parameter("**", w.get(v, "kwarg"), nil, 0)
	}
}

func (w *writer) pattern(v o.Value, name string, context precedence) {
	switch name {
	case "MatchValue":
		w.part("", v, "value", precTest)
	case "MatchSingleton":
		w.literal(w.get(v, "value"))
	case "MatchSequence":
		w.enclosed("[", w.list(v, "patterns"), "]")
	case "MatchStar":
		w.add("*", w.captureName(v))
	case "MatchMapping":
		w.add("{")
		w.pairs(w.list(v, "keys"), w.list(v, "patterns"))
		w.optionalText(either(w.has(v, "keys"), "**", ", **"), v, "rest")
		w.add("}")
	case "MatchClass":
		w.classPattern(v)
	case "MatchAs":
		if !w.has(v, "name") || !w.has(v, "pattern") {
			w.add(w.captureName(v))
			return
		}
		w.wrapIf(context > precTest, func() {
			w.part("", v, "pattern", precBitOr)
			w.add(" as ", w.captureName(v))
		})
	case "MatchOr":
		w.wrapIf(context > precBitOr, func() { w.join(w.list(v, "patterns"), " | ", precBitXor) })
	}
}

func (w *writer) captureName(v o.Value) string {
	if !w.has(v, "name") {
		return "_"
	}
	return w.text(v, "name")
}

func (w *writer) classPattern(v o.Value) {
	w.part("", v, "cls", precAtom)
	w.enclosed("(", w.list(v, "patterns"), "")
	names, patterns := w.list(v, "kwd_attrs"), w.list(v, "kwd_patterns")
	for i := range min(len(names), len(patterns)) {
		w.add(either(i > 0 || w.has(v, "patterns"), "", ", "), w.thread.Str(names[i]), "=")
		w.write(patterns[i], precTest)
	}
	w.add(")")
}
