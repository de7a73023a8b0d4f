// Package copyreg is Python's copyreg module, and the reductions that copy and pickle take objects apart by.
package copyreg

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func init() { o.RegisterModule("copyreg", load) }

// registry holds an interpreter's dispatch_table, which is nil until the module is imported.
type registry struct{ reducers *o.Dict }

// Reducer returns the function that was registered for v's class, or nil.
func Reducer(t *o.Thread, v o.Value) o.Value {
	if reducers := o.State[registry](t).reducers; reducers != nil {
		return reducers.Get(t, o.ClassOf(v))
	}
	return nil
}

func load(t *o.Thread, m *o.Module) {
	reducers := o.NewDict()
	o.State[registry](t).reducers = reducers
	m.Set("dispatch_table", reducers)
	m.Unsupported("add_extension", "remove_extension", "clear_extension_cache")
	m.Func("def pickle(ob_type, pickle_function, constructor_ob=None)", func(t *o.Thread, a []o.Value) o.Value {
		if !o.IsCallable(a[1]) {
			panic(o.TypeError.Errorf("reduction functions must be callable"))
		}
		reducers.Set(t, a[0], a[1])
		return o.None
	})
	m.Func("def constructor(object)", func(_ *o.Thread, a []o.Value) o.Value {
		if !o.IsCallable(a[0]) {
			panic(o.TypeError.Errorf("constructors must be callable"))
		}
		return o.None
	})
	m.Func("def __newobj__(cls, *args)", func(t *o.Thread, a []o.Value) o.Value { return New(t, a[0], t.Items(a[1]), o.NewDict()) })
	m.Func("def __newobj_ex__(cls, args, kwargs)", func(t *o.Thread, a []o.Value) o.Value { return New(t, a[0], t.Collect(a[1]), a[2]) })
	m.Func("def _new_with_fields(cls, args, kwargs, fields)", newWithFields)
	m.Func("def _reconstructor(cls, base, state)", func(t *o.Thread, a []o.Value) o.Value {
		class, base, content := a[0], a[1], a[2]
		if base == o.Value(o.ObjectClass) {
			// A class that is plain Python in CPython may be native here, and so need its own __new__.
			if known, ok := class.(*o.Class); ok {
				base = known.MRO[slices.IndexFunc(known.MRO, func(c *o.Class) bool { return !c.IsHeap() })]
			}
			return t.CallMethod(base, "__new__", class)
		}
		made := t.CallMethod(base, "__new__", class, content)
		if initialize := t.GetAttr(base, "__init__"); !o.Is(initialize, o.ObjectClass.Lookup("__init__")) {
			t.Call(initialize, made, content)
		}
		return made
	})
}

func function(t *o.Thread, name string) o.Value { return t.GetAttr(t.Env.Import("copyreg"), name) }

// New is class.__new__(class, *args, **keywords).
func New(t *o.Thread, class o.Value, args []o.Value, keywords o.Value) o.Value {
	named := o.NewDict()
	named.Update(t, keywords)
	return t.CallWith(t.GetAttr(class, "__new__"), append([]o.Value{class}, args...), named)
}

func newWithFields(t *o.Thread, a []o.Value) o.Value {
	class, args, keywords, fields := a[0], a[1], a[2], a[3]
	made := New(t, class, t.Collect(args), keywords)
	if attributes := o.AttributesOf(made); attributes != nil && o.IsInstance(fields, o.DictClass) {
		t.EachPair(fields, func(name, value o.Value) { attributes.SetField(t.Str(name), value) })
	}
	return made
}

// SetState gives an object the state that its reduction named.
func SetState(t *o.Thread, v, state o.Value) {
	if set := t.LookupAttr(v, "__setstate__"); set != nil {
		t.Call(set, state)
		return
	}
	slots := o.None
	if pair, ok := o.As[*o.Tuple](state); ok && len(pair.Items) == 2 {
		state, slots = pair.Items[0], pair.Items[1]
	}
	if state != o.None {
		t.CallMethod(t.GetAttr(v, "__dict__"), "update", state)
	}
	if slots != o.None {
		named := o.NewDict()
		named.Update(t, slots)
		for name, value := range named.All() {
			t.SetAttr(v, o.Text(name, "attribute name"), value)
		}
	}
}
