package typing

import (
	"cmp"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collectionsabc"
)

var forwardRefClass = o.NewClass("typing.ForwardRef").Final()

// forwardRef is an annotation given as text.
type forwardRef struct {
	text   string
	module o.Value
}

func (*forwardRef) Type() *o.Type { return forwardRefClass.AsType() }

func newForwardRef(t *o.Thread, text, module o.Value) *forwardRef {
	source, ok := o.As[*o.Str](text)
	if !ok {
		panic(o.TypeError.Errorf("Forward reference must be a string -- got %s", t.Repr(text)))
	}
	ref := &forwardRef{source.String(), module}
	if t.Catch(o.SyntaxError, func() { ref.compile(t) }) != nil {
		panic(t.ExceptionFrom(t.Call(o.SyntaxError, o.NewStr("Forward reference must be an expression -- got "+t.Repr(text)))))
	}
	return ref
}

func (r *forwardRef) compile(t *o.Thread) func(*o.Dict, o.Value) o.Value {
	if strings.HasPrefix(r.text, "*") {
		return t.Env.Compile("["+r.text+"][0]", "<string>", true)
	}
	return t.Env.Compile(r.text, "<string>", true)
}

func init() {
	forwardRefClass.Define(func(c *o.Class) {
		defineHint(c)
		o.Constructor(c, "def ForwardRef(arg, is_argument=True, module=None, *, is_class=False)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
			return newForwardRef(t, a[0], a[2])
		})
		o.Getter(c, "__forward_arg__", func(_ *o.Thread, r *forwardRef) o.Value { return o.NewStr(r.text) })
		c.Set("__slots__", o.TupleOf(o.NewStrList([]string{"__forward_arg__", "__forward_module__", "__forward_is_class__"}).Items))
		c.Set("__forward_is_class__", o.False)
		c.Set("__forward_evaluated__", o.False)
		o.Method(c, "def _evaluate(globalns, localns, type_params=(), *, recursive_guard)", func(t *o.Thread, r *forwardRef, a []o.Value) o.Value {
			globals, locals, parameters, guard := a[0], a[1], a[2], a[3]
			return evaluate(t, r, globals, locals, parameters, guard)
		})
		o.Getter(c, "__forward_module__", func(_ *o.Thread, r *forwardRef) o.Value { return r.module })
		o.Method(c, "__hash__()", func(_ *o.Thread, r *forwardRef, _ []o.Value) o.Value { return o.Int(o.NewStr(r.text).Hash()) })
		o.Method(c, "__eq__(value, /)", func(t *o.Thread, r *forwardRef, a []o.Value) o.Value {
			if other, ok := a[0].(*forwardRef); ok {
				return o.Bool(r.text == other.text && t.Equal(r.module, other.module))
			}
			return o.NotImplemented
		})
		o.Method(c, "__repr__()", func(t *o.Thread, r *forwardRef, _ []o.Value) o.Value {
			text := t.Repr(o.NewStr(r.text))
			if !o.IsNone(r.module) {
				text += ", module=" + t.Repr(r.module)
			}
			return o.NewStr("ForwardRef(" + text + ")")
		})
	})
}

// isExtra reports whether the alias only says something about its one argument.
func (a *alias) isExtra() bool {
	return a.class == annotatedAliasClass ||
		len(a.args) == 1 && slices.Contains([]o.Value{requiredForm, notRequiredForm, readOnlyForm}, a.origin)
}

// resolver evaluates the text within annotations.
type resolver struct {
	globals    *o.Dict
	locals     o.Value
	keepExtras bool
	// active holds the texts being evaluated, which a recursive alias leaves as they are.
	active []string
}

func (r *resolver) resolve(t *o.Thread, hint o.Value) o.Value {
	t.Enter("")
	switch native := o.Unwrap(hint).(type) {
	case *forwardRef:
		if !slices.Contains(r.active, native.text) {
			r.active = append(r.active, native.text)
			globals := cmp.Or(globalsOf(t, native.module), r.globals)
			hint = r.resolve(t, asQualifiedType(t, native.compile(t)(globals, r.locals), "Forward references must evaluate to types."))
			r.active = r.active[:len(r.active)-1]
		}
	case *alias:
		if args := r.resolveAll(t, native.args, false); native.isExtra() && !r.keepExtras {
			hint = args[0]
		} else {
			hint = native.with(t, args)
		}
	case *generics.Alias:
		hint = r.resolveBuiltin(t, hint, *native)
	case *generics.Union:
		hint = generics.JoinAll(t, r.resolveAll(t, native.Args, false))
	}
	t.Leave()
	return hint
}

func (r *resolver) resolveBuiltin(t *o.Thread, hint o.Value, copied generics.Alias) o.Value {
	copied.Args = r.resolveAll(t, copied.Args, true)
	if class := o.ClassOf(hint); class != generics.AliasClass {
		return o.NewInstance(class, &copied)
	}
	if copied.IsUnpacked {
		copied.IsUnpacked = false
		return unpack(&copied)
	}
	return &copied
}

func (r *resolver) resolveAll(t *o.Thread, args []o.Value, isTextHint bool) []o.Value {
	resolved := make([]o.Value, len(args))
	for i, arg := range args {
		if isTextHint && o.IsInstance(arg, o.StrClass) {
			arg = convert(t, arg)
		}
		resolved[i] = r.resolve(t, arg)
	}
	return resolved
}

// globalsOf returns the names of the imported module that has a name, or nil.
func globalsOf(t *o.Thread, name o.Value) *o.Dict {
	if o.IsNone(name) {
		return nil
	}
	module := t.CallMethod(t.GetAttr(t.Env.Import("sys"), "modules"), "get", name)
	globals, _ := t.LookupAttr(module, "__dict__").(*o.Dict)
	return globals
}

// addHints resolves the annotations of one class or function. scope holds the names that it sees besides the globals.
func addHints(t *o.Thread, hints *o.Dict, owner, annotations o.Value, scope *o.Dict, a []o.Value) {
	globals, locals, includeExtras := a[1], a[2], a[3]
	if o.IsNone(globals) {
		globals = t.LookupAttr(owner, "__globals__")
	}
	if class, ok := owner.(*o.Class); ok && globals == nil {
		if found := globalsOf(t, class.Own("__module__")); found != nil {
			globals = found
		}
	} else if module, ok := o.As[*o.Module](owner); ok && globals == nil {
		globals = t.GetAttr(module, "__dict__")
	}
	if globals == nil && t.Frame != nil {
		globals = t.Frame.Code.Globals
	}
	r := &resolver{locals: scope, keepExtras: t.Truth(includeExtras)}
	if r.globals, _ = o.As[*o.Dict](o.OrNone(globals)); r.globals == nil {
		panic(o.TypeError.Errorf("globals must be a dict"))
	}
	// A field's default must not hide the class that the field is named after.
	for _, name := range scope.StringKeys() {
		if builtin, _ := t.Env.Builtin(name, o.NewDict()); r.globals.GetString(name) != nil || builtin != nil && !o.IsInstance(scope.GetString(name), o.TypeClass) {
			scope.Delete(t, o.NewStr(name))
		}
	}
	if !o.IsNone(locals) {
		scope.Update(t, locals)
	}
	if parameters, ok := t.LookupAttr(owner, "__type_params__").(*o.Tuple); ok {
		for _, p := range parameters.Items {
			scope.Set(t, t.GetAttr(p, "__name__"), p)
		}
	}
	t.EachPair(annotations, func(name, hint o.Value) { hints.Set(t, name, r.resolve(t, convert(t, hint))) })
}

func getTypeHints(t *o.Thread, a []o.Value) o.Value {
	hints, owner := o.NewDict(), a[0]
	if t.Truth(o.OrNone(t.LookupAttr(owner, "__no_type_check__"))) {
		return hints
	}
	if class, ok := owner.(*o.Class); ok {
		for _, base := range slices.Backward(class.MRO) {
			if annotations, ok := base.Own("__annotations__").(*o.Dict); ok {
				scope := o.NewDict()
				scope.Update(t, t.GetAttr(base, "__dict__"))
				addHints(t, hints, base, annotations, scope, a)
			}
		}
		return hints
	}
	annotations := t.LookupAttr(owner, "__annotations__")
	if o.IsNone(annotations) {
		switch owner.(type) {
		case *o.Builtin, *o.BoundMethod, *o.Module:
			return hints
		}
		panic(o.TypeError.Errorf("%s is not a module, class, method, or function.", t.Repr(owner)))
	}
	for inner := t.LookupAttr(owner, "__wrapped__"); inner != nil; inner = t.LookupAttr(owner, "__wrapped__") {
		t.Tick()
		owner = inner
	}
	addHints(t, hints, owner, annotations, o.NewDict(), a)
	return hints
}

func getOrigin(t *o.Thread, a []o.Value) o.Value {
	switch hint := o.Unwrap(a[0]).(type) {
	case *alias:
		if hint.class == annotatedAliasClass {
			return annotatedForm
		}
		return hint.origin
	case *generics.Alias, *standIn, *paramSpecPart:
		return t.GetAttr(hint, "__origin__")
	case *generics.Union:
		return generics.UnionClass
	}
	if o.Is(a[0], genericClass) {
		return genericClass
	}
	return o.None
}

func getArgs(_ *o.Thread, a []o.Value) o.Value {
	var args []o.Value
	switch hint := o.Unwrap(a[0]).(type) {
	case *alias:
		args = slices.Concat(hint.args, hint.metadata)
	case *generics.Alias:
		args = hint.Args
	case *generics.Union:
		args = hint.Args
	}
	if o.ClassOf(a[0]) == callableAliasClass || collectionsabc.IsCallableAlias(a[0]) {
		args = collectionsabc.NestCall(args)
	}
	return o.TupleOf(args)
}

// AnnotationRepr shows an annotation as a signature does: without "typing.", and a class by its name.
func AnnotationRepr(t *o.Thread, annotation o.Value) string {
	if class, ok := annotation.(*o.Class); ok {
		return strings.TrimPrefix(class.FullName(), "typing.")
	}
	text := t.Repr(annotation)
	if class := o.ClassOf(annotation); class.ModuleName() == "typing" {
		return strings.ReplaceAll(text, "typing.", "")
	}
	return text
}
