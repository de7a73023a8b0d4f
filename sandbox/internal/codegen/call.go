package codegen

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// mostFusedArguments bounds the arguments that a call reads in place, into an array on Go's stack.
const mostFusedArguments = 3

func isSpread(e *syntax.Call) bool {
	return slices.ContainsFunc(e.Args, isStarred) || slices.ContainsFunc(e.Keywords, func(k syntax.Keyword) bool { return k.Name == "" })
}

// arguments lists a call's arguments as Invoke takes them.
func arguments(e *syntax.Call) (args []syntax.Expr, names []string) {
	args = append(make([]syntax.Expr, 0, len(e.Args)+len(e.Keywords)+1), e.Args...)
	for _, keyword := range e.Keywords {
		args, names = append(args, keyword.Value), append(names, keyword.Name)
	}
	return args, names
}

func (u *unit) call(e *syntax.Call) {
	if isSpread(e) {
		u.spreadCall(e)
		return
	}
	args, names := arguments(e)
	isForeign := e != u.ownStep && u.isForeign(e.Func)
	if method, ok := e.Func.(*syntax.Attribute); ok {
		u.methodCall(method, attributeSpan(method, e.Span), args, names, isForeign)
		return
	}
	t, count := u.thread, len(args)
	if count > mostFusedArguments {
		u.expr(e.Func)
		u.exprs(args)
		u.span = e.Span
		u.poke(&callStep{step: step{t, count + 1}, names: names})
		return
	}
	in, consumed := u.operands(e.Span, append([]syntax.Expr{e.Func}, args...)...)
	callee, inputs := &in[0], in[1:]
	if isForeign {
		u.value(consumed, foreignCall(t, callee, inputs, names))
		return
	}
	u.poke(&callStep{step: step{t, consumed}, callee: callee, args: inputs, names: names})
}

// foreignCall is a call that never jumps, and so may be read in place.
func foreignCall(t *o.Thread, callee *operand, in []operand, names []string) reader {
	switch {
	case names != nil:
		return func(f *o.Frame) o.Value {
			var values [mostFusedArguments]o.Value
			function := callee.get(f)
			return t.CallInPlace(function, nil, fill(values[:len(in)], in, f), names)
		}
	case len(in) == 0:
		return func(f *o.Frame) o.Value { return t.CallFew(callee.get(f), nil, nil, nil) }
	case len(in) == 1:
		return func(f *o.Frame) o.Value { return t.CallFew(callee.get(f), in[0].get(f), nil, nil) }
	case len(in) == 2:
		return func(f *o.Frame) o.Value { return t.CallFew(callee.get(f), in[0].get(f), in[1].get(f), nil) }
	}
	return func(f *o.Frame) o.Value { return t.CallFew(callee.get(f), in[0].get(f), in[1].get(f), in[2].get(f)) }
}

func foreignMethodCall(t *o.Thread, cache *o.AttributeCache, owner *operand, in []operand, names []string) reader {
	if names != nil || len(in) > 2 {
		return func(f *o.Frame) o.Value {
			var values [mostFusedArguments]o.Value
			function, self := cache.Method(t, owner.get(f))
			return t.CallInPlace(function, self, fill(values[:len(in)], in, f), names)
		}
	}
	return func(f *o.Frame) o.Value {
		var first, second o.Value
		function, self := cache.Method(t, owner.get(f))
		if len(in) > 0 {
			first = in[0].get(f)
		}
		if len(in) > 1 {
			second = in[1].get(f)
		}
		if self == nil {
			return t.CallFew(function, first, second, nil)
		}
		return t.CallFew(function, self, first, second)
	}
}

// methodCall passes the object as the first argument, and so makes no bound method.
func (u *unit) methodCall(method *syntax.Attribute, span syntax.Span, args []syntax.Expr, names []string, isForeign bool) {
	t, cache, count := u.thread, u.attributeCache(method), len(args)
	if count <= mostFusedArguments && u.firstInPlace(span.Line, args) == 0 {
		in, consumed := u.operands(span, append([]syntax.Expr{method.Value}, args...)...)
		owner, inputs := &in[0], in[1:]
		if isForeign {
			u.value(consumed, foreignMethodCall(t, cache, owner, inputs, names))
			return
		}
		u.poke(&callStep{step: step{t, consumed}, callee: owner, method: cache, args: inputs, names: names})
		return
	}
	in, consumed := u.operands(span, method.Value)
	owner := &in[0]
	u.effect(0, func(f *o.Frame) bool {
		function, self := cache.Method(t, owner.get(f))
		f.Drop(consumed)
		f.VM.Stack = append(f.VM.Stack, function, self)
		return false
	})
	u.exprs(args)
	u.span = span
	u.poke(&callStep{step: step{t, count + 2}, hasSelf: true, names: names})
}
