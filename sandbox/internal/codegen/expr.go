package codegen

import (
	"fmt"
	"slices"

	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// expr pushes the value of e.
func (u *unit) expr(e syntax.Expr) {
	if e == stacked || e == u.precomputed {
		u.precomputed = nil
		return
	}
	// A chain such as a+b+c or a.b().c() can be longer than Go's stack is deep, so it is
	// compiled from its start outwards.
	var chain []syntax.Expr
	for inner := firstOperand(e); inner != nil && inner != u.precomputed && firstOperand(inner) != nil; inner = firstOperand(inner) {
		if u.isInPlace(inner, inner.Position().Line) {
			break
		}
		chain = append(chain, inner)
	}
	for _, inner := range slices.Backward(chain) {
		u.node(inner)
		u.precomputed = inner
	}
	u.node(e)
}

// firstOperand returns the part of a chain's link that is evaluated first, or nil if e is no link.
func firstOperand(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.BinOp:
		return e.Left
	case *syntax.Attribute:
		return e.Value
	case *syntax.Subscript:
		return e.Value
	case *syntax.Call:
		if method, ok := e.Func.(*syntax.Attribute); ok {
			return method.Value
		}
		return e.Func
	}
	return nil
}

func (u *unit) optionalExpr(e syntax.Expr) {
	if e == nil {
		u.constant(o.None)
	} else {
		u.expr(e)
	}
}

func (u *unit) exprs(list []syntax.Expr) {
	for _, e := range list {
		u.expr(e)
	}
}

func (u *unit) node(e syntax.Expr) {
	u.thread.Tick()
	defer u.telling(true)()
	u.span = e.Position()
	if constant := u.fold(e); constant != nil {
		u.constant(constant)
		return
	}
	switch e := e.(type) {
	case *syntax.Name:
		u.loadName(e.ID)
	case *syntax.NamedExpr:
		u.expr(e.Value)
		u.emit(vm.DUP_TOP)
		u.storeName(e.Target.ID)
	case *syntax.Attribute:
		u.attribute(e, e.Value)
	case *syntax.Subscript:
		if u.guardsLookups {
			u.guardedLookup(e)
		} else {
			u.subscript(e.Span, e.Value, e.Index)
		}
	case *syntax.Slice:
		u.slice(e)
	case *syntax.BinOp:
		if joined := asFString(e); joined != nil {
			u.joinedStr(joined)
		} else {
			u.binary(e.Span, e.Op, e.Left, e.Right, false)
		}
	case *syntax.UnaryOp:
		u.unary(e)
	case *syntax.BoolOp:
		u.boolOp(e)
	case *syntax.Compare:
		u.compare(e)
	case *syntax.IfExp:
		u.conditional(e)
	case *syntax.Call:
		u.call(e)
	case *syntax.Lambda:
		u.lambda(e)
	case *syntax.Comprehension:
		u.comprehension(e)
	case *syntax.JoinedStr:
		u.joinedStr(e)
	case *syntax.FormattedValue:
		u.formattedValue(e)
	case *syntax.Await:
		u.expr(e.Value)
		u.span = e.Span
		u.await()
	case *syntax.Yield:
		u.optionalExpr(e.Value)
		u.span = e.Span
		u.yield()
	case *syntax.YieldFrom:
		u.yieldFrom(e)
	case *syntax.List:
		u.list(e.Span, e.Items)
	case *syntax.Tuple:
		u.tuple(e)
	case *syntax.Set:
		u.set(e)
	case *syntax.Dict:
		u.dict(e)
	case *syntax.Starred: // only in the annotation of *args
		u.expr(e.Value)
		t := u.thread
		u.compute(1, func(in []o.Value) o.Value { return t.Unpack(in[0], 1)[0] })
	default:
		panic(fmt.Sprintf("codegen: unexpected %T", e))
	}
}

// attributeSpan puts an attribute on the line of its name, which matters in a chain over several lines.
func attributeSpan(e *syntax.Attribute, whole syntax.Span) syntax.Span {
	if e.Line != e.EndLine {
		whole.Line, whole.Col = e.EndLine, 0
	}
	return whole
}

func (u *unit) attributeCache(e *syntax.Attribute) *o.AttributeCache {
	return &o.AttributeCache{Name: u.thread.Intern(u.mangle(e.Attr))}
}

func (u *unit) attribute(e *syntax.Attribute, object syntax.Expr) {
	in, consumed := u.operands(attributeSpan(e, e.Span), object)
	t, owner, cache := u.thread, &in[0], u.attributeCache(e)
	u.value(consumed, func(f *o.Frame) o.Value { return cache.Get(t, owner.get(f)) })
}

func (u *unit) subscript(span syntax.Span, container, index syntax.Expr) {
	if slice, ok := index.(*syntax.Slice); ok && !u.thread.IsPlain && u.fold(slice) == nil {
		in, consumed := u.operands(span, append([]syntax.Expr{container}, sliceParts(slice)...)...)
		t := u.thread
		u.value(consumed, func(f *o.Frame) o.Value {
			return t.GetSlice(in[0].get(f), o.Slice{Start: in[1].get(f), Stop: in[2].get(f), Step: in[3].get(f)})
		})
		return
	}
	in, consumed := u.operands(span, container, index)
	t, a, b := u.thread, &in[0], &in[1]
	u.value(consumed, func(f *o.Frame) o.Value {
		container, key := a.get(f), b.get(f)
		if list, ok := container.(*o.List); ok {
			if i, ok := key.(o.Int); ok && uint64(i) < uint64(len(list.Items)) {
				return list.Items[i]
			}
		}
		return t.GetItem(container, key)
	})
}

func sliceParts(e *syntax.Slice) []syntax.Expr {
	parts := []syntax.Expr{e.Lower, e.Upper, e.Step}
	for i, part := range parts {
		if part == nil {
			parts[i] = &syntax.Constant{Kind: syntax.NoneConstant}
		}
	}
	return parts
}

func (u *unit) slice(e *syntax.Slice) {
	in, consumed := u.operands(e.Span, sliceParts(e)...)
	u.value(consumed, func(f *o.Frame) o.Value {
		return &o.Slice{Start: in[0].get(f), Stop: in[1].get(f), Step: in[2].get(f)}
	})
}
