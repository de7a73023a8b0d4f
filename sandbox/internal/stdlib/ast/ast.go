// Package ast is literal_eval, from Python's ast module.
package ast

import (
	"fmt"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func init() { o.RegisterModule("ast", load) }

func load(_ *o.Thread, m *o.Module) {
	m.Func("def literal_eval(node_or_string)", func(t *o.Thread, a []o.Value) o.Value {
		text, ok := o.As[*o.Str](a[0])
		if !ok {
			panic(o.ValueError.Errorf("malformed node or string: %s", t.Repr(a[0])))
		}
		source := &o.Source{Filename: "<unknown>", Text: strings.TrimLeft(text.String(), " \t")}
		return literal(t, t.Parse(source, true)[0].(*syntax.ExprStmt).Value)
	})
	m.Unsupported(strings.Fields(`parse dump unparse walk iter_fields iter_child_nodes get_docstring get_source_segment
		AST NodeVisitor NodeTransformer Module Expression FunctionDef AsyncFunctionDef ClassDef Import ImportFrom
		Assign Call Name Attribute Constant BinOp UnaryOp Add Sub Mult Div Pow Mod USub`)...)
}

// literal recurses only through brackets, whose depth the parser bounds.
func literal(t *o.Thread, e syntax.Expr) o.Value {
	t.Tick()
	switch e := e.(type) {
	case *syntax.Constant:
		return t.Literal(e)
	case *syntax.List:
		return o.NewList(literals(t, e.Items))
	case *syntax.Tuple:
		return o.TupleOf(literals(t, e.Items))
	case *syntax.Set:
		return t.Call(o.SetClass, o.NewList(literals(t, e.Items)))
	case *syntax.Dict:
		dict := o.NewDict()
		for i, key := range e.Keys {
			dict.Set(t, literal(t, key), literal(t, e.Values[i]))
		}
		return dict
	case *syntax.Call:
		if name, ok := e.Func.(*syntax.Name); ok && name.ID == "set" && len(e.Args)+len(e.Keywords) == 0 {
			return o.NewSet()
		}
	case *syntax.UnaryOp:
		switch e.Op {
		case syntax.USub:
			return t.Negate(number(t, e.Operand))
		case syntax.UAdd:
			return number(t, e.Operand)
		}
	case *syntax.BinOp:
		if imaginary, ok := e.Right.(*syntax.Constant); ok && imaginary.Kind == syntax.ImaginaryConstant && e.Op <= syntax.Sub {
			return t.Binary(o.Operator(e.Op), literal(t, e.Left), t.Literal(imaginary))
		}
	}
	panic(malformed(e))
}

func literals(t *o.Thread, items []syntax.Expr) []o.Value {
	values := make([]o.Value, len(items))
	for i, item := range items {
		values[i] = literal(t, item)
	}
	return values
}

func number(t *o.Thread, e syntax.Expr) o.Value {
	c, ok := e.(*syntax.Constant)
	if !ok || c.Kind != syntax.IntConstant && c.Kind != syntax.FloatConstant && c.Kind != syntax.ImaginaryConstant {
		panic(malformed(e))
	}
	return literal(t, c)
}

func malformed(e syntax.Expr) *o.Exception {
	if e == nil {
		return o.ValueError.Errorf("malformed node or string: None")
	}
	kind := strings.TrimPrefix(fmt.Sprintf("%T", e), "*syntax.")
	return o.ValueError.Errorf("malformed node or string on line %d: <ast.%s object>", e.Position().Line, kind)
}
