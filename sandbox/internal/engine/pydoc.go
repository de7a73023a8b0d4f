package engine

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// pydocPage is CPython's help on an object, or on the one at a dotted name.
func (env *environment) pydocPage(request o.Value) string {
	t, pydoc := env.thread, env.Import("pydoc")
	return t.Str(t.CallMethod(pydoc, "render_doc", request, o.NewStr("Help on %s:"), o.Int(0), pydoc.Get("plaintext")))
}

// namesOutsideCode reports whether a dotted name leads into a module of the workspace or a library, which it imports.
func (env *environment) namesOutsideCode(name string) bool {
	first, _, _ := strings.Cut(name, ".")
	if first == "" || env.isStandard(first) {
		return false
	}
	found := env.thread.CallMethod(env.Import("pydoc"), "locate", o.NewStr(name))
	return env.isOutsideCode(found)
}

// isOutsideCode reports whether the user or a library wrote a value, or its class.
func (env *environment) isOutsideCode(subject o.Value) bool {
	t := env.thread
	if o.IsInstance(subject, o.PropertyClass) {
		subject = t.GetAttr(subject, "fget")
	}
	if bound, ok := subject.(*o.BoundMethod); ok {
		subject = bound.Function
	}
	switch v := subject.(type) {
	case *group:
		return false
	case *o.Module:
		return !v.IsStandard && (v.Get("__file__") != nil || !env.isStandard(v.Name))
	case *o.Class:
		if isNative(v) {
			return false
		}
	case *o.Function:
		if v.Code.Source.Origin != o.FromSandbox {
			return true
		}
	}
	home, ok := t.LookupAttr(subject, "__module__").(*o.Str)
	if !ok || env.isStandard(home.String()) {
		return false
	}
	// An instance of a native class counts only if it has taken another module's name, as a wrapper does.
	class := o.ClassOf(subject)
	return o.IsInstance(subject, o.TypeClass) || !isNative(class) || home.String() != class.ModuleName()
}

// isNative also knows the named tuples that native modules make, by the module in their names.
func isNative(class *o.Class) bool { return !class.IsHeap() || strings.Contains(class.Name, ".") }

// isStandard reports whether a module's name is that of a standard module, and no file has taken it.
func (env *environment) isStandard(name string) bool {
	first, _, _ := strings.Cut(name, ".")
	if module, isLoaded := env.modules.GetString(first).(*o.Module); isLoaded {
		return module.IsStandard
	}
	return o.ModuleLoader(first) != nil
}
