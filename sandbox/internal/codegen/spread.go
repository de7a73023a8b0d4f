package codegen

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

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
	t := u.thread
	call := func(callee, args o.Value, keywords *o.Dict) o.Value {
		if tuple, ok := args.(*o.Tuple); ok {
			return t.CallWith(callee, tuple.Items, keywords)
		}
		if !isLone {
			return t.CallWith(callee, args.(*o.List).Items, keywords)
		}
		if !o.IsIterable(args) {
			panic(o.TypeError.Errorf("%s argument after * must be an iterable, not %s", calleeName(t, callee), o.TypeName(args)))
		}
		return t.CallWith(callee, t.Collect(args), keywords)
	}
	switch u.span = e.Span; {
	case len(e.Keywords) == 0:
		u.compute(2, func(in []o.Value) o.Value { return call(in[0], in[1], nil) })
	case len(e.Keywords) == 1 && e.Keywords[0].Name == "" && !t.IsPlain:
		u.expr(e.Keywords[0].Value)
		u.span = e.Span
		u.compute(3, func(in []o.Value) o.Value {
			// A dict needs no copy, unless reading the other arguments could change it.
			keywords, isDict := in[2].(*o.Dict)
			if _, isTuple := in[1].(*o.Tuple); !isDict || isLone && !isTuple {
				keywords = o.NewDict()
				spreadKeywords(t, in[0], keywords, in[2])
			}
			return call(in[0], in[1], keywords)
		})
	default:
		u.keywords(e.Span, e.Keywords)
		u.compute(3, func(in []o.Value) o.Value { return call(in[0], in[1], in[2].(*o.Dict)) })
	}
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
			if callee, dict, given := in[0], in[2].(*o.Dict), in[3]; name != o.EmptyStr {
				addKeyword(t, callee, dict, name, given)
			} else {
				spreadKeywords(t, callee, dict, given)
			}
		})
	}
	u.span = span
}

func addKeyword(t *o.Thread, callee o.Value, keywords *o.Dict, key, value o.Value) {
	before := keywords.Len()
	if keywords.SetDefault(t, key, value); keywords.Len() == before {
		panic(o.TypeError.Errorf("%s got multiple values for keyword argument '%s'", calleeName(t, callee), t.Str(key)))
	}
}

func spreadKeywords(t *o.Thread, callee o.Value, keywords *o.Dict, mapping o.Value) {
	if !t.EachPair(mapping, func(key, value o.Value) { addKeyword(t, callee, keywords, key, value) }) {
		panic(o.TypeError.Errorf("%s argument after ** must be a mapping, not %s", calleeName(t, callee), o.TypeName(mapping)))
	}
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
