package syntax

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Unparse writes an expression as "from __future__ import annotations" records it.
func Unparse(e Expr) string { return unparseAt(e, PrecTest) }

func unparseAt(e Expr, context Precedence) string {
	var u unparser
	u.expr(e, context)
	return u.String()
}

type unparser struct{ strings.Builder }

func (u *unparser) write(parts ...string) {
	for _, part := range parts {
		u.WriteString(part)
	}
}

func precedenceOf(e Expr) Precedence {
	switch e := e.(type) {
	case *NamedExpr:
		return PrecTuple
	case *Tuple:
		if len(e.Items) > 0 {
			return PrecTuple
		}
	case *Lambda, *IfExp:
		return PrecTest
	case *BoolOp:
		return operators[e.Op].precedence
	case *BinOp:
		return operators[e.Op].precedence
	case *UnaryOp:
		return operators[e.Op].precedence
	case *Compare:
		return PrecCompare
	case *Await:
		return PrecAwait
	}
	return PrecAtom
}

// expr writes e, in parentheses if it binds more loosely than its context. It doesn't recurse along chains.
func (u *unparser) expr(e Expr, context Precedence) {
	type link struct {
		node      Expr
		isWrapped bool
	}
	var chain []link
	for ; e != nil; e = leftOperand(e) {
		isWrapped := precedenceOf(e) < context
		if isWrapped {
			u.write("(")
		}
		chain, context = append(chain, link{e, isWrapped}), precedenceOf(e)
		if context == PrecPower {
			context++
		}
	}
	for _, link := range slices.Backward(chain) {
		u.afterLeftOperand(link.node)
		if link.isWrapped {
			u.write(")")
		}
	}
}

// optional writes an expression that may be absent, after its prefix.
func (u *unparser) optional(prefix string, e Expr, context Precedence) {
	if e != nil {
		u.write(prefix)
		u.expr(e, context)
	}
}

func (u *unparser) join(items []Expr, separator string, context Precedence) {
	for i, item := range items {
		if i > 0 {
			u.write(separator)
		}
		u.expr(item, context)
	}
}

func (u *unparser) display(opening string, items []Expr, closing string) {
	u.write(opening)
	u.join(items, ", ", PrecTest)
	u.write(closing)
}

// afterLeftOperand writes all of a node that has no left operand, and the rest of one that has.
func (u *unparser) afterLeftOperand(node Expr) {
	level := precedenceOf(node)
	switch e := node.(type) {
	case *Name:
		u.write(e.ID)
	case *Constant:
		u.write(constantText(e))
	case *Attribute:
		if c, isConstant := e.Value.(*Constant); isConstant && c.Kind == IntConstant {
			u.write(" ")
		}
		u.write(".", e.Attr)
	case *Subscript:
		u.optional("[", e.Index, PrecTuple)
		u.write("]")
	case *Call:
		u.call(e)
	case *BinOp:
		if e.Op != Pow {
			level++
		}
		u.optional(" "+operators[e.Op].symbol+" ", e.Right, level)
	case *UnaryOp:
		if u.write(operators[e.Op].symbol); e.Op == Not {
			u.write(" ")
		}
		u.expr(e.Operand, level)
	case *BoolOp:
		u.join(e.Values, " "+operators[e.Op].symbol+" ", level+1)
	case *Compare:
		u.expr(e.Left, level+1)
		for i, op := range e.Ops {
			u.optional(" "+operators[op].symbol+" ", e.Comparators[i], level+1)
		}
	case *IfExp:
		u.conditional(e)
	case *Lambda:
		u.lambda(e)
	case *NamedExpr:
		u.optional(e.Target.ID+" := ", e.Value, PrecAtom)
	case *Starred:
		u.optional("*", e.Value, PrecBitOr)
	case *Slice:
		u.expr(e.Lower, PrecTest)
		u.write(":")
		u.expr(e.Upper, PrecTest)
		u.optional(":", e.Step, PrecTest)
	case *List:
		u.display("[", e.Items, "]")
	case *Set:
		u.display("{", e.Items, "}")
	case *Tuple:
		u.tuple(e)
	case *Dict:
		u.dict(e)
	case *Comprehension:
		u.comprehension(e)
	case *Await:
		u.optional("await ", e.Value, PrecAtom)
	case *Yield:
		u.write("(yield")
		u.optional(" ", e.Value, PrecTest)
		u.write(")")
	case *YieldFrom:
		u.optional("(yield from ", e.Value, PrecTest)
		u.write(")")
	case *JoinedStr:
		u.write("f", quote(fstringBody(e), false))
	}
}

func (u *unparser) conditional(e *IfExp) {
	var rest Expr = e
	for ; is[*IfExp](rest); rest = e.OrElse {
		e = rest.(*IfExp)
		u.expr(e.Body, PrecTest+1)
		u.optional(" if ", e.Test, PrecTest+1)
		u.write(" else ")
	}
	u.expr(rest, PrecTest)
}

func (u *unparser) tuple(e *Tuple) {
	switch len(e.Items) {
	case 0:
		u.write("()")
	case 1:
		u.display("", e.Items, ",")
	default:
		u.display("", e.Items, "")
	}
}

func (u *unparser) dict(e *Dict) {
	u.write("{")
	for i, key := range e.Keys {
		if i > 0 {
			u.write(", ")
		}
		if key == nil {
			u.optional("**", e.Values[i], PrecBitOr)
			continue
		}
		u.expr(key, PrecTest)
		u.optional(": ", e.Values[i], PrecTest)
	}
	u.write("}")
}

func (u *unparser) call(e *Call) {
	if len(e.Args) == 1 && len(e.Keywords) == 0 {
		if generator, isComprehension := e.Args[0].(*Comprehension); isComprehension && generator.Kind == GeneratorExp {
			u.comprehension(generator)
			return
		}
	}
	u.display("(", e.Args, "")
	for i, keyword := range e.Keywords {
		if i+len(e.Args) > 0 {
			u.write(", ")
		}
		if keyword.Name == "" {
			u.optional("**", keyword.Value, PrecTest)
		} else {
			u.optional(keyword.Name+"=", keyword.Value, PrecTest)
		}
	}
	u.write(")")
}

func (u *unparser) comprehension(e *Comprehension) {
	brackets := [...]string{ListComp: "[]", SetComp: "{}", DictComp: "{}", GeneratorExp: "()"}[e.Kind]
	u.write(brackets[:1])
	if e.Key != nil {
		u.expr(e.Key, PrecTest)
		u.write(": ")
	}
	u.expr(e.Element, PrecTest)
	for _, clause := range e.Clauses {
		if clause.IsAsync {
			u.write(" async")
		}
		u.optional(" for ", clause.Target, PrecTuple)
		u.optional(" in ", clause.Iter, PrecTest+1)
		for _, condition := range clause.Ifs {
			u.optional(" if ", condition, PrecTest+1)
		}
	}
	u.write(brackets[1:])
}

func (u *unparser) lambda(e *Lambda) {
	u.write("lambda")
	separator := ""
	if len(e.Params.PositionalOnly)+len(e.Params.Positional) > 0 {
		separator = " "
	}
	add := func(prefix string, params ...Parameter) {
		for _, param := range params {
			u.write(separator, prefix, param.Name)
			u.optional("=", param.Default, PrecTest)
			separator = ", "
		}
	}
	if len(e.Params.PositionalOnly) > 0 {
		add("", e.Params.PositionalOnly...)
		add("/", Parameter{})
	}
	add("", e.Params.Positional...)
	if e.Params.VarArgs != nil {
		add("*", *e.Params.VarArgs)
	} else if len(e.Params.KeywordOnly) > 0 {
		add("*", Parameter{})
	}
	add("", e.Params.KeywordOnly...)
	if e.Params.VarKeywords != nil {
		add("**", *e.Params.VarKeywords)
	}
	u.optional(": ", e.Body, PrecTest)
}

func fstringBody(e *JoinedStr) string {
	var u unparser
	for _, part := range e.Values {
		field, isField := part.(*FormattedValue)
		if !isField {
			u.write(strings.ReplaceAll(strings.ReplaceAll(part.(*Constant).Text, "{", "{{"), "}", "}}"))
			continue
		}
		value := unparseAt(field.Value, PrecTest+1)
		if u.write("{"); value[0] == '{' {
			u.write(" ")
		}
		if u.write(value); field.Conversion != 0 {
			u.write("!", string(rune(field.Conversion)))
		}
		if field.Spec != nil {
			u.write(":", fstringBody(field.Spec))
		}
		u.write("}")
	}
	return u.String()
}

func constantText(c *Constant) string {
	switch c.Kind {
	case IntConstant:
		if c.Big != nil {
			return c.Big.String()
		}
		return strconv.FormatInt(c.Int, 10)
	case FloatConstant:
		text := floatText(c.Float)
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		return text
	case ImaginaryConstant:
		return floatText(c.Float) + "j"
	case StrConstant:
		return quote(c.Text, false)
	case BytesConstant:
		return "b" + quote(c.Text, true)
	case EllipsisConstant:
		return "..."
	}
	return describe(c)
}

func floatText(value float64) string {
	switch {
	case math.IsInf(value, 0):
		return "1e309"
	case value != 0 && (value < 1e-4 || value >= 1e16):
		return strconv.FormatFloat(value, 'e', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// quote is Python's repr of a string, or of bytes less the prefix.
func quote(text string, isBytes bool) string {
	mark := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		mark = '"'
	}
	runes := wtf8.Runes(text)
	if isBytes {
		runes = make([]rune, len(text))
		for i := range runes {
			runes[i] = rune(text[i])
		}
	}
	out := []byte{byte(mark)}
	for _, r := range runes {
		switch short := strings.IndexRune("\t\n\r", r); {
		case r == mark || r == '\\':
			out = append(out, '\\', byte(r))
		case short >= 0:
			out = append(out, '\\', "tnr"[short])
		case unicode.IsPrint(r) && (r <= unicode.MaxASCII || !isBytes):
			out = append(out, string(r)...)
		case r <= 0xFF:
			out = fmt.Appendf(out, `\x%02x`, r)
		case r <= 0xFFFF:
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = fmt.Appendf(out, `\U%08x`, r)
		}
	}
	return string(append(out, byte(mark)))
}
