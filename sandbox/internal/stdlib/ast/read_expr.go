package ast

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (n reading) expr(field string) syntax.Expr { return n.exprIn(n.required(field), "Load") }

func (n reading) target(field string) syntax.Expr { return n.exprIn(n.required(field), "Store") }

func (n reading) optionalExpr(field string) syntax.Expr {
	if !n.has(field) {
		return nil
	}
	return n.expr(field)
}

func (n reading) exprs(field string) []syntax.Expr { return n.exprsIn(field, "Load") }

func (n reading) exprsIn(field, context string) []syntax.Expr {
	return readEach(n, field, func(v o.Value) syntax.Expr {
		if v == o.None {
			invalid("None disallowed in expression list")
		}
		return n.exprIn(v, context)
	})
}

func (n reading) exprsOrNone(field string) []syntax.Expr {
	return readEach(n, field, func(v o.Value) syntax.Expr {
		if v == o.None {
			return nil
		}
		return n.exprIn(v, "Load")
	})
}

func (r *reader) exprIn(v o.Value, context string) (e syntax.Expr) {
	r.descend("expr")
	switch n := r.open(v, "expr"); n.name {
	case "Name", "Attribute", "Subscript", "Starred", "List", "Tuple":
		if own := r.open(n.required("ctx"), "expr_context").name; own != context {
			invalid("expression must have %s context but has %s instead", context, own)
		}
		e = n.assignable(syntax.ExprSpan{Span: n.span}, context)
	default:
		if context != "Load" {
			invalid("expression which can't be assigned to in %s context", context)
		}
		e = n.computed(syntax.ExprSpan{Span: n.span})
	}
	r.depth--
	return e
}

func (n reading) assignable(at syntax.ExprSpan, context string) syntax.Expr {
	switch n.name {
	case "Name":
		return &syntax.Name{ExprSpan: at, ID: n.identifier("id")}
	case "Attribute":
		return &syntax.Attribute{ExprSpan: at, Value: n.expr("value"), Attr: n.identifier("attr")}
	case "Subscript":
		return &syntax.Subscript{ExprSpan: at, Value: n.expr("value"), Index: n.expr("slice")}
	case "List":
		return &syntax.List{ExprSpan: at, Items: n.exprsIn("elts", context)}
	case "Tuple":
		return &syntax.Tuple{ExprSpan: at, Items: n.exprsIn("elts", context)}
	}
	if context == "Del" {
		invalid("a Starred expression can't be deleted")
	}
	return &syntax.Starred{ExprSpan: at, Value: n.exprIn(n.required("value"), context)}
}

func (n reading) computed(at syntax.ExprSpan) syntax.Expr {
	switch n.name {
	case "Constant":
		return n.constant(n.present("value"), at)
	case "Call":
		return &syntax.Call{ExprSpan: at, Func: n.expr("func"), Args: n.exprs("args"), Keywords: n.keywords()}
	case "BinOp":
		return &syntax.BinOp{ExprSpan: at, Left: n.expr("left"), Op: n.operator(n.required("op"), "operator"), Right: n.expr("right")}
	case "UnaryOp":
		return &syntax.UnaryOp{ExprSpan: at, Op: n.operator(n.required("op"), "unaryop"), Operand: n.expr("operand")}
	case "BoolOp":
		e := &syntax.BoolOp{ExprSpan: at, Op: n.operator(n.required("op"), "boolop"), Values: n.exprs("values")}
		if len(e.Values) < 2 {
			invalid("BoolOp with less than 2 values")
		}
		return e
	case "Compare":
		return n.comparison(at)
	case "IfExp":
		return &syntax.IfExp{ExprSpan: at, Test: n.expr("test"), Body: n.expr("body"), OrElse: n.expr("orelse")}
	case "NamedExpr":
		return &syntax.NamedExpr{ExprSpan: at, Target: n.nameTarget("target", "NamedExpr target must be a Name"), Value: n.expr("value")}
	case "Lambda":
		return &syntax.Lambda{ExprSpan: at, Params: withoutAnnotations(n.parameters()), Body: n.expr("body")}
	case "Slice":
		return &syntax.Slice{ExprSpan: at, Lower: n.optionalExpr("lower"), Upper: n.optionalExpr("upper"), Step: n.optionalExpr("step")}
	case "Set":
		return &syntax.Set{ExprSpan: at, Items: n.exprs("elts")}
	case "Dict":
		e := &syntax.Dict{ExprSpan: at, Keys: n.exprsOrNone("keys"), Values: n.exprs("values")}
		if len(e.Keys) != len(e.Values) {
			invalid("Dict doesn't have the same number of keys as values")
		}
		return e
	case "Await":
		return &syntax.Await{ExprSpan: at, Value: n.expr("value")}
	case "Yield":
		return &syntax.Yield{ExprSpan: at, Value: n.optionalExpr("value")}
	case "YieldFrom":
		return &syntax.YieldFrom{ExprSpan: at, Value: n.expr("value")}
	case "JoinedStr":
		return joined(at, n.exprs("values"))
	case "FormattedValue":
		return n.formattedValue(at)
	}
	return n.comprehension(at)
}

func withoutAnnotations(p *syntax.Parameters) *syntax.Parameters {
	if slices.ContainsFunc(p.All(), func(each syntax.Parameter) bool { return each.Annotation != nil }) {
		invalid("the parameters of a Lambda can't be annotated")
	}
	return p
}

func (n reading) comparison(at syntax.ExprSpan) syntax.Expr {
	e := &syntax.Compare{ExprSpan: at, Left: n.expr("left"), Comparators: n.exprs("comparators")}
	e.Ops = readEach(n, "ops", func(v o.Value) syntax.Operator { return n.operator(v, "cmpop") })
	if len(e.Comparators) == 0 {
		invalid("Compare with no comparators")
	}
	if len(e.Comparators) != len(e.Ops) {
		invalid("Compare has a different number of comparators and operands")
	}
	return e
}

func (n reading) keywords() []syntax.Keyword {
	return readEach(n, "keywords", func(v o.Value) syntax.Keyword {
		k := n.open(v, "keyword")
		return syntax.Keyword{Span: k.span, Name: k.optionalIdentifier("arg"), Value: k.expr("value")}
	})
}

func (n reading) comprehension(at syntax.ExprSpan) syntax.Expr {
	e := &syntax.Comprehension{ExprSpan: at, Kind: syntax.ComprehensionKind(slices.Index(comprehensionNames[:], n.name))}
	if e.Kind == syntax.DictComp {
		e.Key, e.Element = n.expr("key"), n.expr("value")
	} else {
		e.Element = n.expr("elt")
	}
	e.Clauses = readEach(n, "generators", func(v o.Value) syntax.Clause {
		c := n.open(v, "comprehension")
		return syntax.Clause{Target: c.target("target"), Iter: c.expr("iter"), Ifs: c.exprs("ifs"), IsAsync: c.isSet("is_async")}
	})
	if len(e.Clauses) == 0 {
		invalid("comprehension with no generators")
	}
	return e
}

// joined leaves only text and fields in an f-string: any other part becomes a field.
func joined(at syntax.ExprSpan, parts []syntax.Expr) *syntax.JoinedStr {
	for i, part := range parts {
		if c, isConstant := part.(*syntax.Constant); !is[*syntax.FormattedValue](part) && (!isConstant || c.Kind != syntax.StrConstant) {
			parts[i] = &syntax.FormattedValue{ExprSpan: syntax.ExprSpan{Span: part.Position()}, Value: part}
		}
	}
	return &syntax.JoinedStr{ExprSpan: at, Values: parts}
}

func (n reading) formattedValue(at syntax.ExprSpan) syntax.Expr {
	e := &syntax.FormattedValue{ExprSpan: at, Value: n.expr("value")}
	if is[*syntax.FormattedValue](e.Value) {
		e.Value = joined(at, []syntax.Expr{e.Value})
	}
	if conversion := n.integer(n.required("conversion")); conversion != -1 {
		if !strings.ContainsRune("sra", conversion) {
			invalid("Unrecognized conversion character %d", conversion)
		}
		e.Conversion = byte(conversion)
	}
	switch spec := n.optionalExpr("format_spec").(type) {
	case nil:
	case *syntax.JoinedStr:
		e.Spec = spec
	default:
		e.Spec = joined(at, []syntax.Expr{spec})
	}
	return e
}

// constant writes a tuple or a complex number as the expression that gives it.
func (r *reader) constant(v o.Value, at syntax.ExprSpan) syntax.Expr {
	c := &syntax.Constant{ExprSpan: at}
	switch value := v.(type) {
	case o.Int:
		c.Kind, c.Int = syntax.IntConstant, int64(value)
	case *o.BigInt:
		c.Kind, c.Big = syntax.IntConstant, value.Big()
	case o.Float:
		c.Kind, c.Float = syntax.FloatConstant, float64(value)
	case o.Complex:
		if c.Kind, c.Float = syntax.ImaginaryConstant, imag(value); real(value) != 0 {
			return &syntax.BinOp{ExprSpan: at, Left: r.constant(o.Float(real(value)), at), Op: syntax.Add, Right: c}
		}
	case *o.Str:
		c.Kind, c.Text = syntax.StrConstant, value.String()
	case o.Bytes:
		c.Kind, c.Text = syntax.BytesConstant, string(value)
	case *o.Tuple:
		r.descend("expr")
		tuple := &syntax.Tuple{ExprSpan: at}
		for item := range r.thread.Each(value) {
			tuple.Items = append(tuple.Items, r.constant(item, at))
		}
		r.depth--
		return tuple
	default:
		c.Kind = singletonKind(v)
	}
	return c
}

func singletonKind(v o.Value) syntax.ConstantKind {
	for kind, singleton := range [...]o.Value{
		syntax.NoneConstant: o.None, syntax.TrueConstant: o.True, syntax.FalseConstant: o.False, syntax.EllipsisConstant: o.Ellipsis,
	} {
		if o.Is(v, singleton) {
			return syntax.ConstantKind(kind)
		}
	}
	if o.ClassOf(v) == o.FrozenSetClass {
		panic(o.Unsupported("compiling a Constant that holds a frozenset"))
	}
	panic(o.TypeError.Errorf("got an invalid type in Constant: %s", o.ClassOf(v).Name))
}
