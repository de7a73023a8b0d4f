package inspect

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
)

func isFunction(v o.Value) bool {
	native, isNative := v.(*o.Builtin)
	return o.IsInstance(v, o.FunctionClass) || isNative && native.IsPythonStyle()
}

func loadPredicates(m *o.Module) {
	define := func(name string, test func(t *o.Thread, v o.Value) bool) {
		m.Func("def "+name+"(object)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(test(t, a[0])) })
	}
	for _, simple := range []struct {
		name  string
		class *o.Class
	}{
		{"isclass", o.TypeClass}, {"ismodule", o.ModuleClass}, {"ismethod", o.MethodClass}, {"iscode", o.CodeClass},
		{"isgenerator", o.GeneratorClass}, {"isasyncgen", o.AsyncGeneratorClass}, {"istraceback", o.TracebackClass}, {"isframe", o.FrameClass},
		{"isgetsetdescriptor", o.GetSetDescriptorClass}, {"ismemberdescriptor", o.MemberDescriptorClass},
	} {
		define(simple.name, func(t *o.Thread, v o.Value) bool { return t.IsInstance(v, simple.class) })
	}
	define("isfunction", func(t *o.Thread, v o.Value) bool { return isFunction(v) || t.IsInstance(v, o.FunctionClass) })
	define("isbuiltin", func(_ *o.Thread, v o.Value) bool {
		return o.ClassOf(v) == o.BuiltinClass && !isFunction(v) && !isMethodWrapper(v)
	})
	define("ismethodwrapper", func(_ *o.Thread, v o.Value) bool { return isMethodWrapper(v) })
	define("ismethoddescriptor", func(_ *o.Thread, v o.Value) bool { return isMethodDescriptor(v) })
	define("isroutine", func(_ *o.Thread, v o.Value) bool {
		return isFunction(v) || o.ClassOf(v) == o.BuiltinClass || o.ClassOf(v) == o.MethodClass || isMethodDescriptor(v)
	})
	define("isdatadescriptor", func(_ *o.Thread, v o.Value) bool { return isData(v) })
	define("isawaitable", func(_ *o.Thread, v o.Value) bool { return hasSpecial(v, "__await__") })
	define("iscoroutine", func(_ *o.Thread, v o.Value) bool {
		return o.ClassOf(v) == o.CoroutineClass || o.ClassOf(v) == await.CoroutineClass
	})
	define("isabstract", func(t *o.Thread, v o.Value) bool {
		return o.IsInstance(v, o.TypeClass) && t.Truth(o.OrNone(t.LookupAttr(v, "__abstractmethods__")))
	})
	define("isgeneratorfunction", func(t *o.Thread, v o.Value) bool { return kindOf(t, v) == o.GeneratorCode })
	define("isasyncgenfunction", func(t *o.Thread, v o.Value) bool { return kindOf(t, v) == o.AsyncGeneratorCode })
	define("iscoroutinefunction", func(t *o.Thread, v o.Value) bool {
		return kindOf(t, v) == o.CoroutineCode || t.LookupAttr(innermost(t, v), CoroutineMark) == o.True
	})
}

func hasSpecial(v o.Value, name string) bool { return !o.IsNone(o.ClassOf(v).Lookup(name)) }

func isMethodDescriptor(v o.Value) bool {
	return hasSpecial(v, "__get__") && !isData(v) && !isFunction(v) && o.ClassOf(v) != o.MethodClass && !isPartial(v)
}

// isMethodWrapper is true of a native special method that is bound to an instance.
func isMethodWrapper(v o.Value) bool {
	bound, isBound := v.(*o.BoundMethod)
	if !isBound || o.ClassOf(v) != o.BuiltinClass || o.ClassOf(bound.Function) != o.MethodDescriptorClass {
		return false
	}
	return strings.HasPrefix(bound.Function.(*o.Builtin).Name, "__")
}

func isData(v o.Value) bool { return hasSpecial(v, "__set__") || hasSpecial(v, "__delete__") }

func isPartial(v o.Value) bool {
	class := o.ClassOf(o.Unwrap(v))
	return class.Name == "partial" && class.ModuleName() == "functools"
}

// innermost sees through bound methods and partials.
func innermost(t *o.Thread, v o.Value) o.Value {
	for {
		t.Tick()
		if bound, ok := v.(*o.BoundMethod); ok {
			v = bound.Function
		} else if isPartial(v) {
			v = t.GetAttr(v, "func")
		} else {
			return v
		}
	}
}

func kindOf(t *o.Thread, v o.Value) o.CodeKind {
	v = innermost(t, v)
	if function, ok := v.(*o.Function); ok {
		return function.Code.Kind
	}
	if native, ok := v.(*o.Builtin); ok && native.IsAsync() {
		return o.CoroutineCode
	}
	// A proxy or a mock may pass for a function.
	if code := t.LookupAttr(v, "__code__"); code != nil && t.IsInstance(code, o.CodeClass) && o.IsCallable(v) {
		flags, _ := t.LookupAttr(code, "co_flags").(o.Int)
		for kind, bit := range [...]o.Int{o.GeneratorCode: 0x20, o.CoroutineCode: 0x80, o.AsyncGeneratorCode: 0x200} {
			if flags&bit != 0 {
				return o.CodeKind(kind)
			}
		}
	}
	return o.PlainCode
}
