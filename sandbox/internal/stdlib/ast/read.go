package ast

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// ToSyntax checks a tree that a program may have made or changed, and returns it as the parser would have.
// The mode "eval" gives one ExprStmt.
func ToSyntax(t *o.Thread, tree o.Value, mode string) []syntax.Stmt {
	r := &reader{grammar: grammarOf(t)}
	if r.nameOf(tree) != rootNames[mode] {
		panic(o.TypeError.Errorf("expected %s node, got %s", rootNames[mode], o.ClassOf(tree).Name))
	}
	root := r.open(tree, "mod")
	if mode != "eval" {
		return root.statements("body")
	}
	value := root.expr("body")
	return []syntax.Stmt{&syntax.ExprStmt{StmtSpan: syntax.StmtSpan{Span: value.Position()}, Value: value}}
}

// reader lets through only trees that hold every invariant of the parser's, since the compiler relies on them.
type reader struct {
	*grammar
	depth int
}

// reading is one node that is being read.
type reading struct {
	*reader
	value o.Value
	name  string
	span  syntax.Span
}

func invalid(format string, args ...any) { panic(o.ValueError.Errorf(format, args...)) }

// open checks that v is of a family, and reads its position.
func (r *reader) open(v o.Value, family string) reading {
	r.thread.Tick()
	k := r.kindOf(v)
	if k == nil || k.isAbstract || k.family != family {
		panic(o.TypeError.Errorf("expected some sort of %s, but got %s", family, r.thread.Repr(v)))
	}
	n := reading{reader: r, value: v, name: k.name}
	if k.hasPosition {
		n.span = r.position(v, family)
	}
	return n
}

// descend is what ends the reading of a tree that holds itself.
func (r *reader) descend(family string) {
	if r.depth++; r.depth > deepestTree {
		panic(o.RecursionError.Errorf("maximum recursion depth exceeded while traversing '%s' node", family))
	}
}

func (r *reader) integer(v o.Value) int32 {
	number, isInt := o.AsInt(v).(o.Int)
	if !isInt || number != o.Int(int32(number)) {
		invalid("invalid integer value: %s", r.thread.Repr(v))
	}
	return int32(number)
}

func (r *reader) position(v o.Value, family string) syntax.Span {
	var place [len(positionNames)]int32
	for i, name := range &positionNames {
		switch value := r.field(v, name); {
		case i >= 2 && o.IsNone(value):
			place[i] = place[i-2]
		case value == nil:
			panic(o.TypeError.Errorf("required field \"%s\" missing from %s", name, family))
		default:
			place[i] = r.integer(value)
		}
	}
	at := syntax.Span{Line: place[0], Col: place[1], EndLine: place[2], EndCol: place[3]}
	switch {
	case at.Line > at.EndLine:
		invalid("AST node line range (%d, %d) is not valid", at.Line, at.EndLine)
	case at.Line < 0 && at.EndLine != at.Line || at.Col < 0 && at.EndCol != at.Col:
		invalid("AST node column range (%d, %d) for line range (%d, %d) is not valid", at.Col, at.EndCol, at.Line, at.EndLine)
	case at.Line == at.EndLine && at.Col > at.EndCol:
		invalid("line %d, column %d-%d is not a valid range", at.Line, at.Col, at.EndCol)
	}
	return at
}

func (n reading) has(field string) bool { return !o.IsNone(n.field(n.value, field)) }

// present returns a field that may be None.
func (n reading) present(field string) o.Value {
	value := n.field(n.value, field)
	if value == nil {
		panic(o.TypeError.Errorf("required field \"%s\" missing from %s", field, n.name))
	}
	return value
}

func (n reading) required(field string) o.Value {
	value := n.present(field)
	if value == o.None {
		invalid("field '%s' is required for %s", field, n.name)
	}
	return value
}

func (n reading) list(field string) []o.Value {
	value := n.field(n.value, field)
	if value == nil {
		return nil
	}
	list, isList := o.As[*o.List](value)
	if !isList {
		panic(o.TypeError.Errorf("%s field \"%s\" must be a list, not a %s", n.name, field, o.ClassOf(value).Name))
	}
	return slices.Clone(list.Items)
}

func readEach[T any](n reading, field string, read func(o.Value) T) (results []T) {
	for _, item := range n.list(field) {
		n.thread.Tick()
		results = append(results, read(item))
	}
	return results
}

func nonEmpty[T any](n reading, field string, items []T) []T {
	if len(items) == 0 {
		invalid("empty %s on %s", field, n.name)
	}
	return items
}

func identifier(v o.Value) string {
	text, isText := v.(*o.Str)
	if !isText {
		panic(o.TypeError.Errorf("AST identifier must be of type str"))
	}
	switch text.String() {
	case "None", "True", "False":
		invalid("identifier field can't represent '%s' constant", text)
	case "":
		invalid("identifier field can't be empty")
	}
	return text.String()
}

func (n reading) identifier(field string) string { return identifier(n.required(field)) }

func (n reading) optionalIdentifier(field string) string {
	if !n.has(field) {
		return ""
	}
	return n.identifier(field)
}

func (n reading) isSet(field string) bool { return n.integer(n.required(field)) != 0 }

func (n reading) isAsync() bool { return strings.HasPrefix(n.name, "Async") }

func (r *reader) operator(v o.Value, family string) syntax.Operator {
	return operatorNamed(r.open(v, family).name)
}
