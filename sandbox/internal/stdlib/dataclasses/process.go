package dataclasses

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/inspect"
)

const (
	fieldsAttribute  = "__dataclass_fields__"
	optionsAttribute = "__dataclass_params__"
	// optionParameters declares optionNames.
	optionParameters = "init=True, repr=True, eq=True, order=False, unsafe_hash=False, frozen=False, match_args=True, " +
		"kw_only=False, slots=False, weakref_slot=False"
)

var (
	optionNames  = [...]string{"init", "repr", "eq", "order", "unsafe_hash", "frozen", "match_args", "kw_only", "slots", "weakref_slot"}
	optionsClass = o.NewClass("dataclasses._DataclassParams").Final()
)

// options holds the decorator's arguments.
type options [len(optionNames)]o.Value

func (*options) Type() *o.Type { return optionsClass.AsType() }

func init() {
	optionsClass.Define(func(c *o.Class) {
		for i, name := range optionNames {
			o.Getter(c, name, func(_ *o.Thread, self *options) o.Value { return self[i] })
		}
		o.Method(c, "__repr__()", func(t *o.Thread, self *options, _ []o.Value) o.Value {
			return o.NewStr(describe(t, c.Name, self, optionNames[:]))
		})
	})
}

// builder turns one class into a dataclass.
type builder struct {
	t       *o.Thread
	class   *o.Class
	options *options
	// all has the fields and the InitVars; fields, only the fields.
	all, fields []*field
}

func (b *builder) wants(option string) bool {
	return b.t.Truth(b.options[slices.Index(optionNames[:], option)])
}

func process(t *o.Thread, v o.Value, chosen options) o.Value {
	class, ok := v.(*o.Class)
	if !ok {
		panic(o.AttributeError.Errorf("'%s' object has no attribute '__mro__'", o.TypeName(v)))
	}
	b := &builder{t: t, class: class, options: &chosen}
	t.SetAttr(class, optionsAttribute, b.options)
	b.collectFields()
	b.checkFrozenBases()
	if b.wants("order") && !b.wants("eq") {
		panic(o.ValueError.Errorf("eq must be true if order is true"))
	}
	b.addMethods()
	if !t.Truth(t.GetAttr(class, "__doc__")) {
		t.SetAttr(class, "__doc__", o.NewStr(class.Name+inspect.DescribeCall(t, class)))
	}
	if b.wants("match_args") {
		b.offer("__match_args__", namesOf(b.filter(b.all, func(f *field) bool { return t.Truth(f.init) && !t.Truth(f.kwOnly) })))
	}
	if b.wants("slots") {
		b.rebuildWithSlots()
	} else if b.wants("weakref_slot") {
		panic(o.TypeError.Errorf("weakref_slot is True but slots is False"))
	}
	abc.Update(t, b.class)
	return b.class
}

func (b *builder) filter(fields []*field, isKept func(*field) bool) []*field {
	return slices.DeleteFunc(slices.Clone(fields), func(f *field) bool {
		b.t.Tick()
		return !isKept(f)
	})
}

func namesOf(fields []*field) *o.Tuple {
	names := o.MakeTuple(len(fields))
	for i, f := range fields {
		names.Items[i] = f.name
	}
	return names
}

func (b *builder) collectFields() {
	t, byName, annotations := b.t, o.NewDict(), o.NewDict()
	for _, base := range slices.Backward(b.class.MRO[1:]) {
		if inherited := base.Lookup(fieldsAttribute); inherited != nil {
			byName.Update(t, inherited)
		}
	}
	if own := b.class.Own("__annotations__"); own != nil {
		annotations.Update(t, own)
	}
	isKeywordOnly, hasSentinel := t.GetAttr(b.options, "kw_only"), false
	for name, annotation := range annotations.All() {
		if meaningOf(t, annotation) == kwOnly {
			if hasSentinel {
				panic(o.TypeError.Errorf("%s is KW_ONLY, but KW_ONLY has already been specified", t.Repr(name)))
			}
			isKeywordOnly, hasSentinel = o.True, true
			continue
		}
		f := declareField(t, b.class, name, annotation, isKeywordOnly)
		byName.Set(t, name, f)
		b.exposeDefault(f)
	}
	for _, name := range b.class.OwnNames() {
		if _, isField := b.class.Own(name).(*field); isField && annotations.GetString(name) == nil {
			panic(o.TypeError.Errorf("'%s' is a field but has no type annotation", name))
		}
	}
	t.SetAttr(b.class, fieldsAttribute, byName)
	b.all = b.filter(fieldsIn(t, byName), func(f *field) bool { return f.role != classVar })
	b.fields = b.filter(b.all, func(f *field) bool { return f.role == plainField })
}

// exposeDefault replaces a field() in the class by its default, if it has one.
func (b *builder) exposeDefault(f *field) {
	name := b.t.Str(f.name)
	switch _, isField := b.class.Lookup(name).(*field); {
	case !isField:
	case f.fallback == missing:
		b.t.SetAttr(b.class, name, nil)
	default:
		b.t.SetAttr(b.class, name, f.fallback)
	}
}

func (b *builder) checkFrozenBases() {
	var hasFrozen, hasMutable bool
	for _, base := range b.class.MRO[1:] {
		if inherited := base.Lookup(optionsAttribute); inherited != nil {
			isFrozen := b.t.Truth(b.t.GetAttr(inherited, "frozen"))
			hasFrozen, hasMutable = hasFrozen || isFrozen, hasMutable || !isFrozen
		}
	}
	if hasFrozen && !b.wants("frozen") {
		panic(o.TypeError.Errorf("cannot inherit non-frozen dataclass from a frozen one"))
	}
	if hasMutable && b.wants("frozen") {
		panic(o.TypeError.Errorf("cannot inherit frozen dataclass from a non-frozen one"))
	}
}

// offer sets a member unless the class has its own, and reports whether it did.
func (b *builder) offer(name string, member o.Value) bool {
	if b.class.Own(name) != nil {
		return false
	}
	b.t.SetAttr(b.class, name, member)
	return true
}

// insist is offer for a method that the class must not have. advice ends the error's message.
func (b *builder) insist(method *o.Builtin, advice string) {
	if !b.offer(method.Name, method) {
		panic(b.cannotOverwrite(method.Name, advice))
	}
}

func (b *builder) cannotOverwrite(name, advice string) *o.Exception {
	return o.TypeError.Errorf("Cannot overwrite attribute %s in class %s%s", name, b.class.Name, advice)
}

func (b *builder) addMethods() {
	b.offer("__replace__", b.method("__replace__(**changes)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return replace(t, self, a[0].(*o.Dict))
	}))
	b.addHash()
	if b.wants("init") {
		b.offer("__init__", b.initMethod())
	}
	if b.wants("repr") {
		b.offer("__repr__", b.reprMethod())
	}
	compared := b.readerOf(func(f *field) o.Value { return f.compare })
	if b.wants("eq") {
		b.offer("__eq__", b.equalityMethod(compared))
	}
	if b.wants("order") {
		for _, op := range []o.Comparison{o.Lt, o.Le, o.Gt, o.Ge} {
			b.insist(b.orderMethod(op, compared), " Consider using functools.total_ordering")
		}
	}
	if b.wants("frozen") {
		b.insist(b.frozenMethod("__setattr__(name, value)", "assign to"), "")
		b.insist(b.frozenMethod("__delattr__(name)", "delete"), "")
	}
}

func (b *builder) addHash() {
	// A class with its own __eq__ has been given a __hash__ of None, which is not its author's choice.
	own := b.class.Own("__hash__")
	isExplicit := own != nil && (own != o.None || b.class.Own("__eq__") == nil)
	switch {
	case isExplicit && b.wants("unsafe_hash"):
		panic(b.cannotOverwrite("__hash__", ""))
	case isExplicit:
	case b.wants("unsafe_hash") || b.wants("eq") && b.wants("frozen"):
		b.t.SetAttr(b.class, "__hash__", b.hashMethod())
	case b.wants("eq"):
		b.t.SetAttr(b.class, "__hash__", o.None)
	}
}

// rebuildWithSlots replaces the class, since __slots__ only count when a class is made.
func (b *builder) rebuildWithSlots() {
	t, old := b.t, b.class
	if old.Own("__slots__") != nil {
		panic(o.TypeError.Errorf("%s already specifies __slots__", old.Name))
	}
	namespace := o.NewDict()
	namespace.Update(t, t.GetAttr(old, "__dict__"))
	for _, name := range append(namesOf(b.fields).Items, o.NewStr("__dict__"), o.NewStr("__weakref__")) {
		namespace.Delete(t, name)
	}
	slots := namesOf(b.filter(b.fields, func(f *field) bool {
		return !slices.ContainsFunc(old.MRO[1:], func(base *o.Class) bool {
			return o.ClassOf(o.OrNone(base.Own(t.Str(f.name)))) == o.MemberDescriptorClass
		})
	})).Items
	if b.wants("weakref_slot") {
		slots = append(slots, o.NewStr("__weakref__"))
	}
	namespace.SetString("__slots__", o.TupleOf(slots))
	namespace.SetString("__qualname__", o.NewStr(old.QualName))
	class, ok := t.Call(o.ClassOf(old), o.NewStr(old.Name), o.TupleOf(o.ValuesOf(old.Bases)), namespace).(*o.Class)
	if !ok {
		panic(o.TypeError.Errorf("the metaclass of %s did not return a class", old.Name))
	}
	if b.class = class; b.wants("frozen") {
		b.addStateMethods()
	}
}
