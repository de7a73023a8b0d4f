// Package inspect is the part of Python's inspect module that asks what an object is, and how it is called.
package inspect

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
	"github.com/periscope/periscope/sandbox/internal/stdlib/typing"
)

// CoroutineMark is the attribute that makes iscoroutinefunction accept a function that isn't async itself.
const CoroutineMark = "_is_coroutine_marker"

func init() { o.RegisterModule("inspect", load) }

func load(_ *o.Thread, m *o.Module) {
	loadPredicates(m)
	loadSignatures(m)
	m.Func("def markcoroutinefunction(func)", func(t *o.Thread, a []o.Value) o.Value {
		t.SetAttr(innermost(t, a[0]), CoroutineMark, o.True)
		return a[0]
	})
	m.Func("def unwrap(func, *, stop=None)", func(t *o.Thread, a []o.Value) o.Value { return unwrap(t, a[0], a[1]) })
	m.Func("def cleandoc(doc)", func(t *o.Thread, a []o.Value) o.Value { return CleanDoc(t, a[0]) })
	m.Func("def getdoc(object)", getDoc)
	m.Func("def getmembers(object, predicate=None)", getMembers)
	m.Func("def getmro(cls)", func(t *o.Thread, a []o.Value) o.Value { return t.GetAttr(a[0], "__mro__") })
	m.Func("def get_annotations(obj, *, globals=None, locals=None, eval_str=False)", getAnnotations)
	m.Func("def formatannotation(annotation)", func(t *o.Thread, a []o.Value) o.Value { return o.NewStr(typing.AnnotationRepr(t, a[0])) })
	loadStates(m, "def getgeneratorstate(generator)", "gi", "GEN")
	loadStates(m, "def getcoroutinestate(coroutine)", "cr", "CORO")
	loadStates(m, "def getasyncgenstate(agen)", "ag", "AGEN")
	m.Unsupported(strings.Fields(`classify_class_attrs currentframe findsource FrameInfo getabsfile getargs getargvalues
		getasyncgenlocals getattr_static getcallargs getclasstree getclosurevars getcomments getcoroutinelocals getfile getframeinfo
		getfullargspec getgeneratorlocals getinnerframes getlineno getmembers_static getmodule getmodulename getouterframes getsource
		getsourcefile getsourcelines isgetsetdescriptor ismemberdescriptor ismethoddescriptor ismethodwrapper stack trace`)...)
}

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
	} {
		define(simple.name, func(_ *o.Thread, v o.Value) bool { return o.IsInstance(v, simple.class) })
	}
	define("isfunction", func(_ *o.Thread, v o.Value) bool { return isFunction(v) })
	define("isbuiltin", func(_ *o.Thread, v o.Value) bool { return o.ClassOf(v) == o.BuiltinClass && !isFunction(v) })
	define("isroutine", func(_ *o.Thread, v o.Value) bool {
		return isFunction(v) || o.ClassOf(v) == o.BuiltinClass || o.ClassOf(v) == o.MethodClass || hasSpecial(v, "__get__") && !isData(v)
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

func isData(v o.Value) bool { return hasSpecial(v, "__set__") || hasSpecial(v, "__delete__") }

func isPartial(v o.Value) bool { return o.ClassOf(o.Unwrap(v)).FullName() == "functools.partial" }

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
	if function, ok := innermost(t, v).(*o.Function); ok {
		return function.Code.Kind
	}
	return o.PlainCode
}

func unwrap(t *o.Thread, start, stop o.Value) o.Value {
	v := start
	for range o.MaxDepth {
		inner := t.LookupAttr(v, "__wrapped__")
		if inner == nil || o.IsInstance(v, o.TypeClass) || !o.IsNone(stop) && t.Truth(t.Call(stop, v)) {
			return v
		}
		v = inner
	}
	panic(o.ValueError.Errorf("wrapper loop when unwrapping %s", t.Repr(start)))
}

func loadStates(m *o.Module, signature, prefix, label string) {
	for _, state := range []string{"_CREATED", "_RUNNING", "_SUSPENDED", "_CLOSED"} {
		m.Set(label+state, o.NewStr(label+state))
	}
	m.Func(signature, func(t *o.Thread, a []o.Value) o.Value {
		switch {
		case t.Truth(t.GetAttr(a[0], prefix+"_running")):
			return o.NewStr(label + "_RUNNING")
		case t.Truth(t.GetAttr(a[0], prefix+"_suspended")):
			return o.NewStr(label + "_SUSPENDED")
		case o.IsNone(t.GetAttr(a[0], prefix+"_frame")):
			return o.NewStr(label + "_CLOSED")
		}
		return o.NewStr(label + "_CREATED")
	})
}

// CleanDoc is inspect.cleandoc.
func CleanDoc(t *o.Thread, doc o.Value) o.Value {
	text := t.Str(t.CallMethod(doc, "expandtabs"))
	first, rest, _ := strings.Cut(text, "\n")
	margin := len(text)
	for line := range strings.SplitSeq(rest, "\n") {
		if content := strings.TrimLeft(line, " "); content != "" {
			margin = min(margin, len(line)-len(content))
		}
	}
	if margin == len(text) {
		margin = 0
	}
	cleaned := t.NewBuilder()
	cleaned.Add(strings.TrimLeft(first, " "))
	for line := range strings.SplitSeq(rest, "\n") {
		t.Tick()
		cleaned.AddByte('\n')
		cleaned.Add(line[min(margin, len(line)):])
	}
	return o.NewStr(strings.Trim(cleaned.String(), "\n"))
}

func getDoc(t *o.Thread, a []o.Value) o.Value {
	candidates := []o.Value{a[0]}
	if class, ok := a[0].(*o.Class); ok {
		candidates = append(candidates, o.ValuesOf(class.MRO[1:])...)
	} else if owner := ownerOf(t, a[0]); owner != nil {
		for _, base := range owner.MRO {
			if overridden := base.Own(t.Str(t.GetAttr(a[0], "__name__"))); overridden != nil {
				candidates = append(candidates, overridden)
			}
		}
	}
	for _, candidate := range candidates {
		if doc := o.OrNone(t.LookupAttr(candidate, "__doc__")); o.IsInstance(doc, o.StrClass) {
			return CleanDoc(t, doc)
		}
	}
	return o.None
}

// ownerOf returns the class that a method belongs to, or nil.
func ownerOf(t *o.Thread, v o.Value) *o.Class {
	switch v := v.(type) {
	case *o.BoundMethod:
		if class, ok := v.Self.(*o.Class); ok {
			return class
		}
		return o.ClassOf(v.Self)
	case *o.Function:
		path := strings.Split(v.QualName, ".")
		owner := v.Code.Globals.GetString(path[0])
		for _, name := range path[1:max(1, len(path)-1)] {
			owner = t.LookupAttr(o.OrNone(owner), name)
		}
		class, _ := owner.(*o.Class)
		return class
	}
	return nil
}

func getMembers(t *o.Thread, a []o.Value) o.Value {
	dir := t.GetAttr(t.Env.Import("builtins"), "dir")
	members := o.NewList(nil)
	for name := range t.Each(t.Call(dir, a[0])) {
		if value := t.LookupAttr(a[0], t.Str(name)); value != nil && (o.IsNone(a[1]) || t.Truth(t.Call(a[1], value))) {
			members.Append(t, o.NewTuple(name, value))
		}
	}
	return members
}

func getAnnotations(t *o.Thread, a []o.Value) o.Value {
	if !o.IsCallable(a[0]) && !o.IsInstance(a[0], o.ModuleClass) {
		panic(o.TypeError.Errorf("%s is not a module, class, or callable.", t.Repr(a[0])))
	}
	annotations := o.NewDict()
	if own := t.LookupAttr(a[0], "__annotations__"); !o.IsNone(own) {
		annotations.Update(t, own)
	}
	if t.Truth(a[3]) {
		for name, annotation := range annotations.All() {
			annotations.Set(t, name, evaluate(t, annotation, a[1], a[2]))
		}
	}
	return annotations
}

// evaluate runs an annotation that is text. scope is the globals and locals, which may be None.
func evaluate(t *o.Thread, annotation o.Value, scope ...o.Value) o.Value {
	if !o.IsInstance(annotation, o.StrClass) {
		return annotation
	}
	eval := t.GetAttr(t.Env.Import("builtins"), "eval")
	if scope = slices.Clone(scope); o.IsNone(scope[0]) && t.Frame != nil {
		scope[0] = t.Frame.Code.Globals
	}
	return t.Invoke(eval, annotation, scope, nil)
}
