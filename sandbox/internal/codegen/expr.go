package codegen

import (
	"fmt"
	"slices"

	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/parsing"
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
		u.subscript(e.Span, e.Value, e.Index)
	case *syntax.Slice:
		u.slice(e)
	case *syntax.BinOp:
		u.binary(e.Span, e.Op, e.Left, e.Right, false)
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

// fold returns the value of a constant expression, or nil.
func (u *unit) fold(e syntax.Expr) o.Value {
	switch e := e.(type) {
	case *foldedExpr:
		return e.value
	case *syntax.Constant:
		return parsing.Literal(u.thread, e)
	case *syntax.UnaryOp:
		number, ok := e.Operand.(*syntax.Constant)
		if ok && e.Op == syntax.USub && (number.Kind == syntax.IntConstant || number.Kind == syntax.FloatConstant) {
			if value := parsing.Literal(u.thread, number); value != nil {
				return u.thread.Negate(value)
			}
		}
	case *syntax.Tuple:
		if items := u.foldAll(e.Items); items != nil {
			return o.TupleOf(items)
		}
	case *syntax.Slice:
		parts := []o.Value{o.None, o.None, o.None}
		for i, part := range []syntax.Expr{e.Lower, e.Upper, e.Step} {
			if part != nil {
				parts[i] = u.fold(part)
			}
		}
		if !slices.Contains(parts, nil) {
			return &o.Slice{Start: parts[0], Stop: parts[1], Step: parts[2]}
		}
	}
	return nil
}

// foldAll returns nil unless every item is constant.
func (u *unit) foldAll(items []syntax.Expr) []o.Value {
	values := []o.Value{}
	for _, item := range items {
		u.thread.Tick()
		value := u.fold(item)
		if value == nil {
			return nil
		}
		values = append(values, value)
	}
	return values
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
	u.value(consumed, func(f *o.Frame) o.Value { return t.GetItem(a.get(f), b.get(f)) })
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

func (u *unit) binary(span syntax.Span, written syntax.Operator, left, right syntax.Expr, isAugmented bool) {
	in, consumed := u.operands(span, left, right)
	t, op, a, b := u.thread, o.Operator(written), &in[0], &in[1]
	u.value(consumed, func(f *o.Frame) o.Value {
		left, right := a.get(f), b.get(f)
		if x, ok := left.(o.Int); ok {
			if y, ok := right.(o.Int); ok {
				if result := t.QuickInt(op, int64(x), int64(y)); result != nil {
					return result
				}
			}
		}
		if isAugmented {
			return t.InPlace(op, left, right)
		}
		return t.Binary(op, left, right)
	})
}

func (u *unit) unary(e *syntax.UnaryOp) {
	in, consumed := u.operands(e.Span, e.Operand)
	t, a := u.thread, &in[0]
	apply := (*o.Thread).Negate
	switch e.Op {
	case syntax.UAdd:
		apply = (*o.Thread).Plus
	case syntax.Invert:
		apply = (*o.Thread).Invert
	case syntax.Not:
		apply = func(t *o.Thread, v o.Value) o.Value { return o.Bool(!t.Truth(v)) }
	}
	u.value(consumed, func(f *o.Frame) o.Value { return apply(t, a.get(f)) })
}

// yield yields the top of the stack, and leaves what is sent in.
func (u *unit) yield() {
	if u.code.Kind == o.AsyncGeneratorCode {
		u.compute(1, func(in []o.Value) o.Value { return &o.AsyncYield{Value: in[0]} })
		u.emit(vm.YIELD_VALUE)
		return
	}
	span, resumed := u.span, u.newLabel()
	source, consumed := u.destination()
	u.branch(0, true, resumed, func(f *o.Frame) bool {
		item := source.get(f)
		isTaken := f.Hand(item)
		if f.Drop(consumed); isTaken {
			item = o.None
		}
		f.Push(item)
		return isTaken
	})
	u.span = span
	u.emit(vm.YIELD_VALUE)
	u.mark(resumed)
}

// delegate replaces the top of the stack with the result of driving what start makes of it.
func (u *unit) delegate(start func(v o.Value) o.Resumer) {
	t, done := u.thread, u.newLabel()
	u.branch(0, true, done, func(f *o.Frame) bool {
		value, isDone := t.Delegate(start(f.Pop()))
		f.Push(value)
		return isDone
	})
	u.emit(vm.YIELD_VALUE)
	u.mark(done)
}

func (u *unit) await() { u.delegate(u.thread.Awaiter) }

func (u *unit) yieldFrom(e *syntax.YieldFrom) {
	u.expr(e.Value)
	u.span = e.Span
	t := u.thread
	u.delegate(func(v o.Value) o.Resumer {
		if _, isCoroutine := v.(*o.Coroutine); isCoroutine {
			panic(o.TypeError.Errorf("cannot 'yield from' a coroutine object in a non-coroutine generator"))
		}
		return o.ResumerOf(t.IterValue(v))
	})
}
