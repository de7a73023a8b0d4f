// Package types is Python's types module.
package types

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/wrapper"
)

// dynamicAttributeClass is a property that its class doesn't show.
var dynamicAttributeClass = o.NewClass("types.DynamicClassAttribute", o.PropertyClass)

func init() {
	o.RegisterModule("types", load)
	dynamicAttributeClass.Define(func(c *o.Class) {
		o.Method(c, "__get__(instance, owner=None, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			if o.IsNone(a[0]) {
				panic(o.AttributeError.New())
			}
			return t.Bind(o.Unwrap(self), a[0], o.ClassOf(a[0]))
		})
	})
}

func load(_ *o.Thread, m *o.Module) {
	m.Classes(NamespaceClass, dynamicAttributeClass, generics.AliasClass, generics.UnionClass, o.NoneClass, o.NotImplementedClass)
	for _, named := range []struct {
		name  string
		class *o.Class
	}{
		{"AsyncGenerator", o.AsyncGeneratorClass}, {"BuiltinFunction", o.BuiltinClass}, {"BuiltinMethod", o.BuiltinClass},
		{"Cell", o.CellClass}, {"Code", o.CodeClass}, {"Coroutine", o.CoroutineClass}, {"Ellipsis", o.EllipsisClass},
		{"Frame", o.FrameClass}, {"Function", o.FunctionClass}, {"Generator", o.GeneratorClass},
		{"GetSetDescriptor", o.GetSetDescriptorClass}, {"Lambda", o.FunctionClass}, {"MappingProxy", o.MappingProxyClass},
		{"MemberDescriptor", o.MemberDescriptorClass}, {"Method", o.MethodClass}, {"MethodDescriptor", o.MethodDescriptorClass},
		{"Module", o.ModuleClass}, {"Traceback", o.TracebackClass},
	} {
		m.Set(named.name+"Type", named.class)
	}
	m.Func("def coroutine(func)", coroutine)
	loadClassBuilders(m)
	m.LazyFrom("_wrapper_types", "ClassMethodDescriptorType", "MethodWrapperType", "WrapperDescriptorType")
	m.Unsupported("CapsuleType")
}

// coroutine makes the generators that a function returns awaitable.
func coroutine(t *o.Thread, a []o.Value) o.Value {
	function := a[0]
	if !o.IsCallable(function) {
		panic(o.TypeError.Errorf("types.coroutine() expects a callable"))
	}
	if written, ok := function.(*o.Function); ok && written.Code.Kind == o.CoroutineCode {
		return function
	}
	return wrapper.New(t, function, func(t *o.Thread, args []o.Value, names []string) o.Value {
		result := t.Invoke(function, nil, args, names)
		if generator, ok := result.(*o.Generator); ok {
			return o.NewAwaitIterator(generator)
		}
		return result
	})
}

func copyOfKeywords(t *o.Thread, given o.Value) *o.Dict {
	keywords := o.NewDict()
	if !o.IsNone(given) {
		keywords.Update(t, given)
	}
	return keywords
}

func loadClassBuilders(m *o.Module) {
	m.Func("def new_class(name, bases=(), kwds=None, exec_body=None)", func(t *o.Thread, a []o.Value) o.Value {
		name, bases, kwds, execBody := a[0], a[1], a[2], a[3]
		return t.BuildClass(o.Text(name, "type.__new__() argument 1"), t.Collect(bases), copyOfKeywords(t, kwds), func(namespace o.Value) {
			if !o.IsNone(execBody) {
				t.Call(execBody, namespace)
			}
		})
	})
	m.Func("def resolve_bases(bases)", func(t *o.Thread, a []o.Value) o.Value {
		if bases, isResolved := t.ResolveBases(t.Collect(a[0])); isResolved {
			return o.TupleOf(bases)
		}
		return a[0]
	})
	m.Func("def prepare_class(name, bases=(), kwds=None)", func(t *o.Thread, a []o.Value) o.Value {
		keywords := copyOfKeywords(t, a[2])
		meta, namespace := keywords.Delete(t, o.NewStr("metaclass")), o.Value(o.NewDict())
		if meta == nil {
			meta = o.TypeClass
		}
		if class, ok := meta.(*o.Class); ok {
			meta = o.MostDerivedMeta(class, t.Collect(a[1]))
		}
		if prepare := t.LookupAttr(meta, "__prepare__"); prepare != nil {
			namespace = t.CallWith(prepare, a[:2], keywords)
		}
		return o.NewTuple(meta, namespace, keywords)
	})
	m.Func("def get_original_bases(cls, /)", func(t *o.Thread, a []o.Value) o.Value {
		class, ok := a[0].(*o.Class)
		if !ok {
			panic(o.TypeError.Errorf("Expected an instance of type, not '%s'", o.ClassOf(a[0]).Name))
		}
		if written := class.Own("__orig_bases__"); written != nil {
			return written
		}
		return t.GetAttr(class, "__bases__")
	})
}
