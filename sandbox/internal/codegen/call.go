package codegen

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// mostFusedArguments bounds the arguments that a call reads in place, into an array on Go's stack.
const mostFusedArguments = 3

func (u *unit) call(e *syntax.Call) {
	method, isMethod := e.Func.(*syntax.Attribute)
	isSpread := func(k syntax.Keyword) bool { return k.Name == "" }
	if slices.ContainsFunc(e.Args, isStarred) || slices.ContainsFunc(e.Keywords, isSpread) {
		u.spreadCall(e)
		return
	}
	args, names := slices.Clone(e.Args), []string(nil)
	for _, keyword := range e.Keywords {
		args, names = append(args, keyword.Value), append(names, keyword.Name)
	}
	if isMethod {
		u.methodCall(method, attributeSpan(method, e.Span), args, names)
		return
	}
	t, count := u.thread, len(args)
	fromStack := func(f *o.Frame) o.Value {
		all := f.Top(count + 1)
		return t.CallFrom(f, all[0], nil, all[1:], names)
	}
	if count > mostFusedArguments {
		u.expr(e.Func)
		u.exprs(args)
		u.span = e.Span
		u.callStep(count+1, fromStack)
		return
	}
	in, consumed := u.operands(e.Span, append([]syntax.Expr{e.Func}, args...)...)
	callee, inputs := &in[0], in[1:]
	if consumed == count+1 {
		u.callStep(consumed, fromStack)
		return
	}
	u.callStep(consumed, func(f *o.Frame) o.Value {
		var values [mostFusedArguments]o.Value
		function := callee.get(f)
		return t.CallFrom(f, function, nil, fill(values[:count], inputs, f), names)
	})
}

// methodCall passes the object as the first argument, and so makes no bound method.
func (u *unit) methodCall(method *syntax.Attribute, span syntax.Span, args []syntax.Expr, names []string) {
	t, cache, count := u.thread, u.attributeCache(method), len(args)
	isComputed := func(arg syntax.Expr) bool { return !u.isInPlace(arg, span.Line) }
	if count <= mostFusedArguments && !slices.ContainsFunc(args, isComputed) {
		in, consumed := u.operands(span, append([]syntax.Expr{method.Value}, args...)...)
		owner, inputs := &in[0], in[1:]
		u.callStep(consumed, func(f *o.Frame) o.Value {
			var values [mostFusedArguments]o.Value
			function, self := cache.Method(t, owner.get(f))
			return t.CallFrom(f, function, self, fill(values[:count], inputs, f), names)
		})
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
	u.callStep(count+2, func(f *o.Frame) o.Value {
		all := f.Top(count + 2)
		return t.CallFrom(f, all[0], all[1], all[2:], names)
	})
}

// spreadCall compiles a call with * or **.
func (u *unit) spreadCall(e *syntax.Call) {
	if method, ok := e.Func.(*syntax.Attribute); ok {
		u.attribute(method, method.Value)
	} else {
		u.expr(e.Func)
	}
	// A lone starred argument is read only after the keywords have been evaluated.
	isLone := len(e.Args) == 1 && isStarred(e.Args[0])
	if isLone {
		u.expr(e.Args[0].(*syntax.Starred).Value)
	} else {
		u.list(e.Span, e.Args)
	}
	u.keywords(e.Span, e.Keywords)
	t := u.thread
	u.compute(3, func(in []o.Value) o.Value {
		callee, args, keywords := in[0], in[1], in[2].(*o.Dict)
		if !isLone {
			return t.CallWith(callee, args.(*o.List).Items, keywords)
		}
		if !o.IsIterable(args) {
			panic(o.TypeError.Errorf("%s argument after * must be an iterable, not %s", calleeName(t, callee), o.TypeName(args)))
		}
		return t.CallWith(callee, t.Collect(args), keywords)
	})
}

// keywords pushes a dict for the callee that lies under its positional arguments on the stack.
func (u *unit) keywords(span syntax.Span, keywords []syntax.Keyword) {
	t := u.thread
	u.value(0, func(*o.Frame) o.Value { return o.NewDict() })
	for _, keyword := range keywords {
		u.expr(keyword.Value)
		u.span = span
		name := o.NewStr(keyword.Name)
		u.perform(1, func(f *o.Frame, _ []o.Value) {
			in := f.Top(4)
			callee, dict, given := in[0], in[2].(*o.Dict), in[3]
			add := func(key, value o.Value) {
				before := dict.Len()
				if dict.SetDefault(t, key, value); dict.Len() == before {
					panic(o.TypeError.Errorf("%s got multiple values for keyword argument '%s'", calleeName(t, callee), t.Str(key)))
				}
			}
			if name != o.EmptyStr {
				add(name, given)
			} else if !t.EachPair(given, add) {
				panic(o.TypeError.Errorf("%s argument after ** must be a mapping, not %s", calleeName(t, callee), o.TypeName(given)))
			}
		})
	}
	u.span = span
}

func calleeName(t *o.Thread, callee o.Value) string {
	name := t.LookupAttr(callee, "__qualname__")
	if name == nil {
		return t.Str(callee)
	}
	if module := t.LookupAttr(callee, "__module__"); !o.IsNone(module) && t.Str(module) != "builtins" {
		return t.Str(module) + "." + t.Str(name) + "()"
	}
	return t.Str(name) + "()"
}
