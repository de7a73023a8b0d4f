package typing

import (
	"fmt"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

// A class statement reaches NamedTuple's or TypedDict's metaclass through a base that the result doesn't keep.
var (
	namedTupleMeta = o.NewClass("typing.NamedTupleMeta", o.TypeClass)
	namedTupleBase = o.NewClass("typing.NamedTuple").Plain().WithMeta(namedTupleMeta)
	typedDictMeta  = o.NewClass("typing._TypedDictMeta", o.TypeClass)
	typedDictBase  = o.NewClass("typing.TypedDict").Plain().WithMeta(typedDictMeta)
	factoryClass   = o.NewClass("function").Final()
)

// factory is NamedTuple or TypedDict: a function that also serves as a base.
type factory struct {
	base     *o.Class
	function *o.Builtin
}

func (*factory) Type() *o.Type { return factoryClass.AsType() }

func init() {
	namedTupleMeta.Define(func(c *o.Class) { defineBuilder(c, newNamedTuple) })
	typedDictMeta.Define(func(c *o.Class) {
		defineBuilder(c, newTypedDict)
		o.VariadicMethod(c, "__call__", func(t *o.Thread, _ *o.Class, args []o.Value, names []string) o.Value {
			return t.Invoke(o.DictClass, nil, args, names)
		})
		refuseChecks(c, func(*o.Thread, o.Value, string) string { return "TypedDict does not support instance and class checks" })
	})
	factoryClass.Define(func(c *o.Class) {
		o.VariadicMethod(c, "__call__", func(t *o.Thread, self *factory, args []o.Value, names []string) o.Value {
			return t.Invoke(self.function, nil, args, names)
		})
		o.Method(c, "__mro_entries__(bases, /)", func(_ *o.Thread, self *factory, _ []o.Value) o.Value { return o.NewTuple(self.base) })
		o.Getter(c, "__name__", func(_ *o.Thread, self *factory) o.Value { return o.NewStr(self.base.Name) })
		o.Method(c, "__repr__()", func(t *o.Thread, self *factory, _ []o.Value) o.Value {
			return o.NewStr(fmt.Sprintf("<function %s at %s>", self.base.Name, t.Address(self)))
		})
	})
}

// declaration is what a class statement gives to its metaclass.
type declaration struct {
	name                    string
	bases                   []o.Value
	namespace, fields, rest *o.Dict
}

func defineBuilder(c *o.Class, build func(*o.Thread, declaration) *o.Class) {
	parse := o.NewFunc("def __new__(name, bases, ns, /, **options)", func(t *o.Thread, a []o.Value) o.Value {
		name, bases, ns, options := a[0], a[1], a[2], a[3]
		d := declaration{o.Text(name, "type.__new__() argument 1"), t.Collect(bases), o.NewDict(), o.NewDict(), options.(*o.Dict)}
		d.namespace.Update(t, ns)
		if annotations := d.namespace.GetString("__annotations__"); annotations != nil {
			d.fields.Update(t, annotations)
		}
		return build(t, d)
	})
	abc.NewMetaConstructor(c, func(t *o.Thread, _ *o.Class, args []o.Value, names []string) o.Value {
		return t.Invoke(parse, nil, args, names)
	})
}

// declare is the functional form: a class statement with only annotations.
func (f *factory) declare(t *o.Thread, name, fields o.Value, keywords *o.Dict) o.Value {
	annotations := o.NewDict()
	if !o.IsNone(fields) {
		annotations.Update(t, fields)
	}
	return t.BuildClass(t.Str(name), []o.Value{f}, keywords, func(namespace o.Value) {
		t.SetItem(namespace, o.NewStr("__annotations__"), annotations)
		t.SetItem(namespace, o.NewStr("__module__"), callerModule(t))
	})
}

func loadRecords(m *o.Module) {
	namedTuple, typedDict := &factory{base: namedTupleBase}, &factory{base: typedDictBase}
	namedTuple.function = o.NewFunc("def NamedTuple(typename, fields=None, /, **kwargs)", func(t *o.Thread, a []o.Value) o.Value {
		if !t.Truth(a[2]) {
			return namedTuple.declare(t, a[0], a[1], nil)
		}
		if !o.IsNone(a[1]) {
			panic(o.TypeError.Errorf("Either list of fields or keywords can be provided to NamedTuple, not both"))
		}
		return namedTuple.declare(t, a[0], a[2], nil)
	})
	typedDict.function = o.NewFunc("def TypedDict(typename, fields=None, /, *, total=True)", func(t *o.Thread, a []o.Value) o.Value {
		keywords := o.NewDict()
		keywords.SetString("total", a[2])
		return typedDict.declare(t, a[0], a[1], keywords)
	})
	m.Set("NamedTuple", namedTuple)
	m.Set("TypedDict", typedDict)
	m.Func("def is_typeddict(tp)", func(_ *o.Thread, a []o.Value) o.Value { return o.Bool(o.IsInstance(a[0], typedDictMeta)) })
}

func (d declaration) defaults(t *o.Thread) *o.List {
	var names []o.Value
	defaults := o.NewList(nil)
	for name := range d.fields.All() {
		if value := d.namespace.Delete(t, name); value != nil {
			names = append(names, name)
			defaults.Append(t, value)
		} else if len(names) > 0 {
			plural := "s"[:min(1, len(names)-1)]
			panic(o.TypeError.Errorf("Non-default namedtuple field %s cannot follow default field%s %s",
				t.Str(name), plural, generics.Join(t, names, ", ", (*o.Thread).Str)))
		}
	}
	return defaults
}

func newNamedTuple(t *o.Thread, d declaration) *o.Class {
	if slices.ContainsFunc(d.bases, func(base o.Value) bool { return !o.Is(base, namedTupleBase) && !o.Is(base, genericClass) }) {
		panic(o.TypeError.Errorf("can only inherit from a NamedTuple type and Generic"))
	}
	if d.rest.Len() > 0 {
		panic(o.TypeError.Errorf("NamedTupleMeta.__new__() got an unexpected keyword argument '%s'", d.rest.StringKeys()[0]))
	}
	for name, annotation := range d.fields.All() {
		d.fields.Set(t, name, asType(t, annotation, "field "+t.Str(name)+" annotation must be a type"))
	}
	args := []o.Value{o.NewStr(d.name), o.NewList(t.Collect(d.fields)), d.defaults(t)}
	class, ok := t.Invoke(t.GetAttr(t.Env.Import("collections"), "namedtuple"), nil, args, []string{"defaults"}).(*o.Class)
	if !ok || !class.IsHeap() {
		panic(o.TypeError.Errorf("collections.namedtuple() did not return a new class"))
	}
	d.namespace.SetString("__annotations__", d.fields)
	if construct, isNative := class.Own("__new__").(*o.Builtin); isNative && construct.QualName != "" && construct.Traits != nil {
		construct.Traits["__annotations__"] = d.fields
	}
	for _, name := range d.namespace.StringKeys() {
		adopt(t, class, name, d.namespace.GetString(name))
	}
	if generics.IndexOf(d.bases, genericClass) >= 0 {
		class.Bases, class.MRO = append(class.Bases, genericClass), slices.Insert(class.MRO, len(class.MRO)-1, genericClass)
		class.Set("__class_getitem__", genericClass.Lookup("__class_getitem__"))
		class.Set("__init_subclass__", genericClass.Lookup("__init_subclass__"))
		findParameters(t, class)
	}
	return class
}

// adopt moves an attribute from a class body to the named tuple made for it.
func adopt(t *o.Thread, class *o.Class, name string, member o.Value) {
	switch name {
	case "__new__", "__init__", "__slots__", "__getnewargs__", "_fields", "_field_defaults", "_make", "_replace", "_asdict", "_source":
		panic(o.AttributeError.Errorf("Cannot overwrite NamedTuple attribute %s", name))
	case "__classcell__":
		t.SetAttr(member, "cell_contents", class)
	default:
		t.SetAttr(class, name, member)
		t.CallSpecial(member, "__set_name__", class, o.NewStr(name))
	}
}

// qualifiersOf lists the forms that wrap a TypedDict's annotation, such as Required.
func qualifiersOf(t *o.Thread, annotation o.Value) (qualifiers []o.Value) {
	for {
		wrapper, ok := annotation.(*alias)
		if t.Tick(); !ok || !wrapper.isExtra() {
			return qualifiers
		}
		qualifiers, annotation = append(qualifiers, wrapper.origin), wrapper.args[0]
	}
}

// keyPartition sorts a TypedDict's keys into two sets, such as required and optional.
type keyPartition struct {
	names [2]string
	sets  [2]*o.Set
}

func newKeyPartition(first, second string) *keyPartition {
	return &keyPartition{[2]string{first, second}, [2]*o.Set{{IsFrozen: true}, {IsFrozen: true}}}
}

func (p *keyPartition) put(t *o.Thread, key o.Value, isFirst bool) {
	into, from := p.sets[0], p.sets[1]
	if !isFirst {
		into, from = from, into
	}
	into.Add(t, key)
	from.Discard(t, key)
}

func (p *keyPartition) inherit(t *o.Thread, base o.Value) {
	for i, name := range p.names {
		for key := range t.Each(t.GetAttr(base, name)) {
			p.put(t, key, i == 0)
		}
	}
}

func (p *keyPartition) publish(class *o.Class) {
	for i, name := range p.names {
		class.Set(name, p.sets[i])
	}
}

func newTypedDict(t *o.Thread, d declaration) *o.Class {
	total := d.rest.Delete(t, o.NewStr("total"))
	if total == nil {
		total = o.True
	}
	required, readOnly := newKeyPartition("__required_keys__", "__optional_keys__"), newKeyPartition("__readonly_keys__", "__mutable_keys__")
	annotations, bases := o.NewDict(), []o.Value{o.DictClass}
	for _, base := range d.bases {
		if !o.Is(base, genericClass) && !o.IsInstance(base, typedDictMeta) {
			panic(o.TypeError.Errorf("cannot inherit from both a TypedDict type and a non-TypedDict base class"))
		}
		if t.IsSubclass(base, genericClass) {
			bases = []o.Value{genericClass, o.DictClass}
		}
		if !o.Is(base, genericClass) && !o.Is(base, typedDictBase) {
			annotations.Update(t, t.GetAttr(base, "__annotations__"))
			required.inherit(t, base)
			readOnly.inherit(t, base)
		}
	}
	class := t.NewHeapClass(typedDictMeta, d.name, bases, d.namespace, d.rest)
	for key, annotation := range d.fields.All() {
		if o.IsInstance(annotation, o.StrClass) {
			annotation = newForwardRef(t, annotation, o.NewStr(class.ModuleName()))
		}
		annotations.Set(t, key, asType(t, annotation, "TypedDict('Name', {f0: t0, f1: t1, ...}); each t must be a type"))
		qualifiers := qualifiersOf(t, annotation)
		has := func(qualifier *form) bool { return generics.IndexOf(qualifiers, qualifier) >= 0 }
		required.put(t, key, has(requiredForm) || !has(notRequiredForm) && t.Truth(total))
		readOnly.put(t, key, has(readOnlyForm))
	}
	if class.Own("__orig_bases__") == nil {
		class.Set("__orig_bases__", o.TupleOf(d.bases))
	}
	class.Set("__annotations__", annotations)
	required.publish(class)
	readOnly.publish(class)
	class.Set("__total__", total)
	return class
}
