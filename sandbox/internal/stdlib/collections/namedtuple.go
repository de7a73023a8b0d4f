package collections

import (
	"slices"
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// nameFault says what keeps a name from naming a type or a field, or returns "".
func nameFault(t *o.Thread, name string) string {
	switch {
	case !t.Truth(t.CallMethod(o.NewStr(name), "isidentifier")):
		return "Type names and field names must be valid identifiers"
	case slices.Contains(syntax.Keywords(), name):
		return "Type names and field names cannot be a keyword"
	}
	return ""
}

func readFields(t *o.Thread, declared o.Value, isRenaming bool) (fields []string) {
	if text, ok := o.As[*o.Str](declared); ok {
		declared = t.CallMethod(o.NewStr(strings.ReplaceAll(text.String(), ",", " ")), "split")
	}
	seen := map[string]bool{}
	for i, field := range t.Collect(declared) {
		t.Tick()
		name := t.Str(field)
		if isRenaming && (nameFault(t, name) != "" || name[0] == '_' || seen[name]) {
			name = "_" + strconv.Itoa(i)
		}
		fields, seen[name] = append(fields, name), true
	}
	return fields
}

func namedTuple(t *o.Thread, a []o.Value) o.Value {
	typename, fieldNames, rename, givenDefaults, module := a[0], a[1], a[2], a[3], a[4]
	isRenaming := t.Truth(rename)
	fields, typeName := readFields(t, fieldNames, isRenaming), t.Str(typename)
	refuse := func(fault, name string) { panic(o.ValueError.Errorf("%s: %s", fault, t.Repr(o.NewStr(name)))) }
	for _, name := range append([]string{typeName}, fields...) {
		if fault := nameFault(t, name); fault != "" {
			refuse(fault, name)
		}
	}
	seen := map[string]bool{}
	for _, name := range fields {
		if name[0] == '_' && !isRenaming {
			refuse("Field names cannot start with an underscore", name)
		} else if seen[name] {
			refuse("Encountered duplicate field name", name)
		}
		seen[name] = true
	}
	var defaults []o.Value
	if !o.IsNone(givenDefaults) {
		if defaults = t.Collect(givenDefaults); len(defaults) > len(fields) {
			panic(o.TypeError.Errorf("Got more default values than field names"))
		}
	}
	class := NewNamedTuple(t, typeName, fields, defaults)
	if !o.IsNone(module) {
		class.Set("__module__", module)
	}
	return class
}

// record is what the methods of one named tuple class know.
type record struct {
	fields   []string
	defaults []o.Value
}

// NewNamedTuple returns a named tuple class. The names must be valid; defaults belong to the last fields.
func NewNamedTuple(t *o.Thread, name string, fields []string, defaults []o.Value) *o.Class {
	r := &record{fields, defaults}
	names, defaultsByName := o.TupleOf(o.NewStrList(fields).Items), o.NewDict()
	for i, value := range defaults {
		defaultsByName.SetString(fields[r.required()+i], value)
	}
	doc := strings.Join(fields, ", ")
	if len(fields) == 1 {
		doc += ","
	}
	namespace := o.NewDict()
	namespace.SetString("__doc__", o.NewStr(name+"("+doc+")"))
	namespace.SetString("__slots__", o.EmptyTuple)
	namespace.SetString("_fields", names)
	namespace.SetString("_field_defaults", defaultsByName)
	add := func(name string, function *o.Builtin) { namespace.SetString(name, function) }
	own := func(function *o.Builtin) *o.Builtin {
		function.QualName = name + "." + function.Name
		return function
	}
	add("__new__", own(r.constructor()))
	namespace.SetString("_make", o.NewClassMethod(own(o.NewFunc("def _make(cls, iterable)", r.make))))
	replace := own(o.NewMethod("def _replace(**kwds)", r.replace))
	add("__replace__", replace)
	add("_replace", replace)
	add("__repr__", own(o.NewMethod("def __repr__()", r.repr)))
	add("_asdict", own(o.NewMethod("def _asdict()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		dict, items := o.NewDictSized(len(fields)), t.Collect(self)
		for i := range min(len(fields), len(items)) {
			dict.Set(t, names.Items[i], items[i])
		}
		return dict
	})))
	add("__getnewargs__", own(o.NewMethod("def __getnewargs__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.TupleOf(t.Collect(self))
	})))
	namespace.SetString("__match_args__", names)
	for i, field := range fields {
		t.Tick()
		namespace.SetString(field, o.NewTupleField(i))
	}
	return t.NewHeapClass(o.TypeClass, name, []o.Value{o.TupleClass}, namespace, nil)
}

func (r *record) required() int { return len(r.fields) - len(r.defaults) }

func instantiate(t *o.Thread, v o.Value, items *o.Tuple) o.Value {
	if class, ok := v.(*o.Class); ok && class.IsHeap() && class.IsSubclass(o.TupleClass) {
		return o.NewInstance(class, items)
	}
	return t.Call(o.TupleClass.Lookup("__new__"), v, items)
}

func (r *record) constructor() *o.Builtin {
	parameters := append([]string{"_cls"}, r.fields...)
	for i := r.required(); i < len(r.fields); i++ {
		parameters[i+1] += "=?"
	}
	construct := o.NewFunc("def __new__("+strings.Join(parameters, ", ")+")", func(t *o.Thread, a []o.Value) o.Value {
		items := o.NewTuple(a[1:]...)
		for i, fallback := range r.defaults {
			if item := &items.Items[r.required()+i]; *item == nil {
				*item = fallback
			}
		}
		return instantiate(t, a[0], items)
	})
	construct.Traits = map[string]o.Value{"__defaults__": o.None}
	if r.defaults != nil {
		construct.Traits["__defaults__"] = o.TupleOf(r.defaults)
	}
	construct.SetDefaults = func(defaults []o.Value) {
		qualName, annotations := construct.QualName, construct.Traits["__annotations__"]
		r.defaults = defaults[max(0, len(defaults)-len(r.fields)):]
		setDefaults := construct.SetDefaults
		*construct = *r.constructor()
		construct.QualName, construct.SetDefaults, construct.Traits["__annotations__"] = qualName, setDefaults, annotations
	}
	return construct
}

func (r *record) make(t *o.Thread, a []o.Value) o.Value {
	items := t.Collect(a[1])
	if len(items) != len(r.fields) {
		panic(o.TypeError.Errorf("Expected %d arguments, got %d", len(r.fields), len(items)))
	}
	return instantiate(t, a[0], o.TupleOf(items))
}

func (r *record) replace(t *o.Thread, self o.Value, a []o.Value) o.Value {
	items := t.Collect(self)
	var unexpected []string
	for name, value := range a[0].(*o.Dict).All() {
		t.Tick()
		if i := slices.Index(r.fields, t.Str(name)); i >= 0 && i < len(items) {
			items[i] = value
		} else {
			unexpected = append(unexpected, t.Str(name))
		}
	}
	if unexpected != nil {
		panic(o.TypeError.Errorf("Got unexpected field names: %s", t.Repr(o.NewStrList(unexpected))))
	}
	return t.CallMethod(self, "_make", o.TupleOf(items))
}

func (r *record) repr(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	items, text := t.Items(o.Unwrap(self)), t.NewBuilder()
	if _, isTuple := o.As[*o.Tuple](self); !isTuple || len(items) < len(r.fields) {
		panic(o.TypeError.Errorf("not enough arguments for format string"))
	}
	if len(items) > len(r.fields) {
		panic(o.TypeError.Errorf("not all arguments converted during string formatting"))
	}
	text.Add(o.ClassOf(self).Name + "(")
	for i, item := range items {
		if i > 0 {
			text.Add(", ")
		}
		text.Add(r.fields[i] + "=")
		text.Add(t.Repr(item))
	}
	text.Add(")")
	return text.Str()
}
