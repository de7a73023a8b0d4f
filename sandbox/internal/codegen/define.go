package codegen

import (
	"maps"
	"slices"

	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (u *unit) signature(p *syntax.Parameters) o.Signature {
	s := o.Signature{
		PositionalOnly: len(p.PositionalOnly), Positional: len(p.PositionalOnly) + len(p.Positional),
		HasVarArgs: p.VarArgs != nil, HasVarKeywords: p.VarKeywords != nil,
	}
	for _, parameter := range inWrittenOrder(p) {
		s.Names = append(s.Names, u.mangle(parameter.Name))
	}
	return s
}

func inWrittenOrder(p *syntax.Parameters) []syntax.Parameter {
	all := slices.Concat(p.PositionalOnly, p.Positional)
	if p.VarArgs != nil {
		all = append(all, *p.VarArgs)
	}
	if all = append(all, p.KeywordOnly...); p.VarKeywords != nil {
		all = append(all, *p.VarKeywords)
	}
	return all
}

// function pushes a function without defaults. body must end by returning.
func (u *unit) function(scope *syntax.Scope, name string, span syntax.Span, p *syntax.Parameters, body func(inner *unit)) *o.Code {
	inner := u.newUnit(u, scope, name, span)
	inner.code.Signature = inner.signature(p)
	inner.declare(inner.code.Signature.Names)
	body(inner)
	u.pushFunction(inner.finish(), scope, span)
	return inner.code
}

func (u *unit) pushFunction(code *o.Code, scope *syntax.Scope, span syntax.Span) {
	closure := u.closureFor(scope)
	u.span = span
	u.value(0, func(f *o.Frame) o.Value {
		return &o.Function{Code: code.Shown(), Name: code.Name, QualName: code.QualName, Closure: closure(f)}
	})
}

// withDefaults evaluates the defaults, and gives them to the function that define then pushes.
func (u *unit) withDefaults(p *syntax.Parameters, define func()) {
	positional, keywords := 0, []string(nil)
	for _, parameter := range slices.Concat(p.PositionalOnly, p.Positional) {
		if parameter.Default != nil {
			u.expr(parameter.Default)
			positional++
		}
	}
	for _, parameter := range p.KeywordOnly {
		if parameter.Default != nil {
			u.expr(parameter.Default)
			keywords = append(keywords, u.mangle(parameter.Name))
		}
	}
	define()
	if count := positional + len(keywords); count > 0 {
		u.compute(count+1, func(in []o.Value) o.Value {
			function := in[count].(*o.Function)
			function.Defaults = slices.Clone(in[:positional])
			_, function.KeywordDefaults = o.SplitKeywords(in[:count], keywords)
			return function
		})
	}
}

func (u *unit) lambda(e *syntax.Lambda) {
	u.withDefaults(e.Params, func() {
		u.function(u.Scopes.Of[e], "<lambda>", e.Span, e.Params, func(inner *unit) { inner.returnValue(e.Body) })
	})
}

func (u *unit) functionDef(s *syntax.FunctionDef) {
	t := u.thread
	u.decorated(s.Decorators, s.Name, func() {
		u.withDefaults(s.Params, func() {
			u.generic(s, s.Name, s.TypeParams, func(u *unit, typeParams int) {
				u.annotatedFunction(s)
				if typeParams >= 0 {
					u.perform(0, func(f *o.Frame, _ []o.Value) { t.SetAttr(f.Top(1)[0], "__type_params__", f.Local(typeParams)) })
				}
			})
		})
	})
}

func (u *unit) annotatedFunction(s *syntax.FunctionDef) {
	var names []string
	// CPython lists the positional-only parameters after the other positional ones.
	swapped := *s.Params
	swapped.PositionalOnly, swapped.Positional = swapped.Positional, swapped.PositionalOnly
	for _, parameter := range append(inWrittenOrder(&swapped), syntax.Parameter{Name: "return", Annotation: s.Returns}) {
		if parameter.Annotation != nil {
			u.annotation(parameter.Annotation)
			names = append(names, u.mangle(parameter.Name))
		}
	}
	var code *o.Code
	if skipped := u.Skipped[s.Line]; skipped != nil {
		code = u.deferredFunction(s, skipped)
	} else {
		code = u.function(u.Scopes.Of[s], s.Name, s.Span, s.Params, func(inner *unit) { inner.functionBody(s) })
	}
	code.FirstLine = firstLine(s.Span, s.Decorators)
	if count := len(names); count > 0 {
		u.compute(count+1, func(in []o.Value) o.Value {
			_, in[count].(*o.Function).Annotations = o.SplitKeywords(in[:count], names)
			return in[count]
		})
	}
}

func (u *unit) functionBody(s *syntax.FunctionDef) {
	body := s.Body
	if u.code.Doc = docstring(body); u.code.Doc != nil {
		body = body[1:]
	}
	u.statements(body)
	u.returnValue(nil)
}

func firstLine(definition syntax.Span, decorators []syntax.Expr) int {
	if len(decorators) > 0 {
		definition = decorators[0].Position()
	}
	return int(definition.Line)
}

// decorated binds a name to what define pushes, after its decorators.
func (u *unit) decorated(decorators []syntax.Expr, name string, define func()) {
	t, span := u.thread, u.span
	u.exprs(decorators)
	define()
	for _, decorator := range slices.Backward(decorators) {
		u.span = decorator.Position()
		u.compute(2, func(in []o.Value) o.Value { return t.Call(in[0], in[1]) })
	}
	u.span = span
	u.storeName(name)
}

// generic compiles define within the scope of its type parameters, whose tuple it finds in a slot.
// Without any, that is the current scope, and the slot is -1.
func (u *unit) generic(node syntax.Node, name string, parameters []syntax.TypeParam, define func(u *unit, typeParams int)) {
	if len(parameters) == 0 {
		define(u, -1)
		return
	}
	t := u.thread
	u.function(u.Scopes.TypeParams[node], "<generic parameters of "+name+">", node.Position(), &syntax.Parameters{}, func(inner *unit) {
		defer inner.telling(true)()
		for _, parameter := range parameters {
			inner.typeParam(parameter)
			inner.emit(vm.DUP_TOP)
			inner.storeName(parameter.Name)
		}
		inner.compute(len(parameters), func(in []o.Value) o.Value { return o.NewTuple(in...) })
		define(inner, inner.stash())
		inner.returnValue(stacked)
	})
	u.compute(1, func(in []o.Value) o.Value { return t.Call(in[0]) })
}

func typingName(t *o.Thread, name string) o.Value { return t.GetAttr(t.Env.Import("typing"), name) }

func (u *unit) typeParam(p syntax.TypeParam) {
	for _, e := range []syntax.Expr{p.Bound, p.Default} {
		if e == nil {
			u.constant(o.None)
		} else {
			u.function(u.Scopes.Lazy[e], p.Name, e.Position(), &syntax.Parameters{}, func(inner *unit) { inner.returnValue(e) })
		}
	}
	_, hasConstraints := p.Bound.(*syntax.Tuple)
	t, name, stars := u.thread, o.NewStr(p.Name), o.Int(p.Stars)
	u.span = p.Span
	u.compute(2, func(in []o.Value) o.Value {
		return t.Call(typingName(t, "_lazy_parameter"), name, stars, in[0], o.Bool(hasConstraints), in[1])
	})
}

func (u *unit) typeAlias(s *syntax.TypeAlias) {
	t, name := u.thread, s.Name.ID
	u.generic(s, name, s.TypeParams, func(u *unit, typeParams int) {
		u.function(u.Scopes.Of[s], name, s.Span, &syntax.Parameters{}, func(inner *unit) { inner.returnValue(s.Value) })
		u.value(1, func(f *o.Frame) o.Value {
			parameters := o.Value(o.EmptyTuple)
			if typeParams >= 0 {
				parameters = f.Local(typeParams)
			}
			return t.Call(typingName(t, "_lazy_alias"), o.NewStr(name), f.Top(1)[0], parameters)
		})
	})
	u.storeName(name)
}

func (u *unit) classDef(s *syntax.ClassDef) {
	t, name, scope := u.thread, s.Name, u.Scopes.Of[s]
	u.decorated(s.Decorators, name, func() {
		u.generic(s, name, s.TypeParams, func(u *unit, typeParams int) {
			u.constant(o.NewStr("class " + name)) // stands for the callee in the errors of **
			u.list(s.Span, s.Bases)
			u.keywords(s.Span, s.Keywords)
			code, closure := u.classBody(s), u.closureFor(scope)
			u.value(3, func(f *o.Frame) o.Value {
				in := f.Top(2)
				bases := in[0].(*o.List).Items
				if typeParams >= 0 {
					bases = append(bases, t.GetItem(typingName(t, "Generic"), f.Local(typeParams)))
				}
				return t.BuildClass(name, bases, in[1].(*o.Dict), func(namespace o.Value) {
					if typeParams >= 0 {
						t.SetItem(namespace, o.NewStr("__type_params__"), f.Local(typeParams))
					}
					t.RunCode(code, closure(f), namespace)
				})
			})
		})
	})
}

func (u *unit) classBody(s *syntax.ClassDef) *o.Code {
	inner := u.newUnit(u, u.Scopes.Of[s], s.Name, s.Span)
	inner.declare(nil)
	inner.code.FirstLine = firstLine(s.Span, s.Decorators)
	inner.reach(syntax.Span{Line: int32(inner.code.FirstLine)})
	t := u.thread
	member := func(name string, push func()) {
		push()
		inner.perform(1, func(f *o.Frame, in []o.Value) { t.SetItem(f.Namespace, t.Intern(name), in[0]) })
	}
	constant := func(name string, v o.Value) { member(name, func() { inner.constant(v) }) }
	member("__module__", func() {
		inner.value(0, func(f *o.Frame) o.Value {
			if name := f.Code.Globals.GetString("__name__"); name != nil {
				return name
			}
			return o.NewStr("builtins")
		})
	})
	constant("__qualname__", o.NewStr(inner.code.QualName))
	constant("__firstlineno__", o.Int(inner.code.FirstLine))
	if slices.ContainsFunc(s.Body, func(s syntax.Stmt) bool { _, ok := s.(*syntax.AnnAssign); return ok }) {
		member("__annotations__", func() { inner.dict(&syntax.Dict{ExprSpan: syntax.ExprSpan{Span: s.Span}}) })
	}
	if doc := docstring(s.Body); doc != nil {
		constant("__doc__", doc)
	}
	inner.statements(s.Body)
	attributes, areKnown := u.StaticAttributes[s.Line]
	if u.Skipped == nil {
		attributes, areKnown = inner.scope.SelfAttributes, true
	}
	if areKnown {
		constant("__static_attributes__", o.TupleOf(o.NewStrList(slices.Sorted(maps.Keys(attributes))).Items))
	}
	if inner.scope.NeedsClassCell {
		member("__classcell__", func() { inner.emitArg(vm.LOAD_FAST, inner.classCell) })
	}
	inner.returnValue(nil)
	return inner.finish()
}
