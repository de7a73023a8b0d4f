// Package inspect is the part of Python's inspect module that asks what an object is, and how it is called.
// What reads source, frames and members is embedded Python.
package inspect

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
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
	m.Func("def formatannotation(annotation, base_module=None)", func(t *o.Thread, a []o.Value) o.Value {
		if class, isClass := a[0].(*o.Class); isClass && t.Equal(o.NewStr(class.ModuleName()), a[1]) {
			return o.NewStr(class.QualName)
		}
		return o.NewStr(typing.AnnotationRepr(t, a[0]))
	})
	loadStates(m, "def getgeneratorstate(generator)", "gi", "GEN")
	loadStates(m, "def getcoroutinestate(coroutine)", "cr", "CORO")
	loadStates(m, "def getasyncgenstate(agen)", "ag", "AGEN")
	m.Func("def currentframe()", func(t *o.Thread, _ []o.Value) o.Value {
		if frame := t.FrameAt(0); frame != nil {
			return frame
		}
		return o.None
	})
	for bit, name := range strings.Fields("OPTIMIZED NEWLOCALS VARARGS VARKEYWORDS NESTED GENERATOR NOFREE COROUTINE ITERABLE_COROUTINE ASYNC_GENERATOR") {
		m.Set("CO_"+name, o.Int(1<<bit))
	}
	m.Set("TPFLAGS_IS_ABSTRACT", o.Int(1<<20))
	m.LazyFrom("_inspect_source", strings.Fields(`findsource getabsfile getblock getcomments getfile getmodule getmodulename getsource
		getsourcefile getsourcelines indentsize`)...)
	m.LazyFrom("_inspect_frames", strings.Fields(`ArgInfo Arguments FrameInfo Traceback formatargvalues getargs getargvalues getasyncgenlocals
		getcoroutinelocals getframeinfo getgeneratorlocals getinnerframes getlineno getouterframes stack trace`)...)
	m.LazyFrom("_inspect_members", "Attribute", "classify_class_attrs", "getattr_static", "getclasstree", "getmembers_static")
	m.LazyFrom("_inspect_calls", "_ParameterKind", "ClosureVars", "FullArgSpec", "getcallargs", "getclosurevars", "getfullargspec")
	m.LazyFrom("_inspect_calls", "_POSITIONAL_ONLY", "_POSITIONAL_OR_KEYWORD", "_VAR_POSITIONAL", "_KEYWORD_ONLY", "_VAR_KEYWORD")
	m.LazyFrom("_buffer_flags", "BufferFlags")
	m.Unsupported("BlockFinder", "walktree")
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
