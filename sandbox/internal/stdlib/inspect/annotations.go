package inspect

import o "github.com/periscope/periscope/sandbox/internal/object"

func getAnnotations(t *o.Thread, a []o.Value) o.Value {
	subject, globals, locals, evalStr := a[0], a[1], a[2], a[3]
	var own o.Value
	if class, isClass := subject.(*o.Class); isClass {
		own = class.Own("__annotations__")
	} else if o.IsCallable(subject) || o.IsInstance(subject, o.ModuleClass) {
		own = t.LookupAttr(subject, "__annotations__")
	} else {
		panic(o.TypeError.Errorf("%s is not a module, class, or callable.", t.Repr(subject)))
	}
	annotations := o.NewDict()
	if o.IsNone(own) || o.ClassOf(own) == o.GetSetDescriptorClass {
		return annotations
	}
	if !o.IsInstance(own, o.DictClass) {
		panic(o.ValueError.Errorf("%s.__annotations__ is neither a dict nor None", t.Repr(subject)))
	}
	if annotations.Update(t, own); t.Truth(evalStr) {
		evaluate := evaluator(t, subject, globals, locals)
		for name, annotation := range annotations.All() {
			annotations.Set(t, name, evaluate(annotation))
		}
	}
	return annotations
}

// evaluator returns a function that runs the annotations that are text. A namespace that is None is the owner's.
func evaluator(t *o.Thread, owner, globals, locals o.Value) func(annotation o.Value) o.Value {
	if o.IsNone(globals) {
		globals = globalsOf(t, owner)
	}
	if _, isClass := owner.(*o.Class); isClass && o.IsNone(locals) {
		locals = t.GetAttr(owner, "__dict__")
	}
	if parameters, ok := t.LookupAttr(owner, "__type_params__").(*o.Tuple); ok && len(parameters.Items) > 0 {
		scope := o.NewDict()
		for _, parameter := range parameters.Items {
			scope.Set(t, t.GetAttr(parameter, "__name__"), parameter)
		}
		if !o.IsNone(locals) {
			scope.Update(t, locals)
		}
		locals = scope
	}
	eval := t.GetAttr(t.Env.Import("builtins"), "eval")
	return func(annotation o.Value) o.Value {
		if !o.IsInstance(annotation, o.StrClass) {
			return annotation
		}
		return t.Call(eval, annotation, globals, locals)
	}
}

func globalsOf(t *o.Thread, owner o.Value) o.Value {
	if o.IsInstance(owner, o.ModuleClass) {
		return t.GetAttr(owner, "__dict__")
	}
	if globals := t.LookupAttr(innermost(t, unwrap(t, innermost(t, owner), o.None)), "__globals__"); globals != nil {
		return globals
	}
	if module := t.Env.Modules().Get(t, o.OrNone(t.LookupAttr(owner, "__module__"))); module != nil {
		return o.OrNone(t.LookupAttr(module, "__dict__"))
	}
	return o.None
}
