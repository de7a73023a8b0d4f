package typing

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var formClass = o.NewClass("typing._SpecialForm")

// form is a special form, such as Union.
type form struct {
	name string
	// isWhole marks those that are types as they stand, and take no subscript.
	isWhole bool
	// getItem gives the subscript of a form that a library made.
	getItem o.Value
}

func (*form) Type() *o.Type { return formClass.AsType() }

var (
	annotatedForm   = &form{name: "Annotated"}
	classVarForm    = &form{name: "ClassVar"}
	concatenateForm = &form{name: "Concatenate"}
	finalForm       = &form{name: "Final"}
	literalForm     = &form{name: "Literal"}
	notRequiredForm = &form{name: "NotRequired"}
	optionalForm    = &form{name: "Optional"}
	readOnlyForm    = &form{name: "ReadOnly"}
	requiredForm    = &form{name: "Required"}
	unionForm       = &form{name: "Union"}
	unpackForm      = &form{name: "Unpack"}

	forms = [...]*form{
		annotatedForm, classVarForm, concatenateForm, finalForm, literalForm, notRequiredForm, optionalForm, readOnlyForm,
		requiredForm, unionForm, unpackForm, {name: "TypeGuard"}, {name: "TypeIs"},
		{name: "LiteralString", isWhole: true}, {name: "Never", isWhole: true}, {name: "NoReturn", isWhole: true},
		{name: "Self", isWhole: true}, {name: "TypeAlias", isWhole: true},
	}
)

// IsClassVar reports whether an annotation is ClassVar, with or without a subscript.
func IsClassVar(annotation o.Value) bool {
	if subscripted, ok := aliasOf(annotation, aliasClass); ok {
		annotation = subscripted.origin
	}
	return o.Is(annotation, classVarForm)
}

// convert turns None into its class, and a string into a forward reference.
func convert(t *o.Thread, v o.Value) o.Value {
	if o.IsInstance(v, o.StrClass) {
		return newForwardRef(t, v, o.None)
	}
	if v == o.None {
		return o.NoneClass
	}
	return v
}

// asType is convert for a place that needs a type. complaint starts the error for a tuple.
func asType(t *o.Thread, v o.Value, complaint string) o.Value {
	t.Tick()
	switch v := v.(type) {
	case *alias:
		if slices.Contains([]o.Value{genericClass, protocolClass, classVarForm, finalForm}, v.origin) {
			panic(o.TypeError.Errorf("%s is not valid as type argument", t.Repr(v)))
		}
	case *o.Tuple:
		panic(o.TypeError.Errorf("%s Got %s.", complaint, t.Repr(v)))
	}
	if f, isForm := v.(*form); isForm && !f.isWhole || o.Is(v, genericClass) || o.Is(v, protocolClass) {
		panic(o.TypeError.Errorf("Plain %s is not valid as type argument", t.Repr(v)))
	}
	return convert(t, v)
}

// asQualifiedType is asType for a place where ClassVar and Final may stand.
func asQualifiedType(t *o.Thread, v o.Value, complaint string) o.Value {
	origin := v
	if subscripted, ok := v.(*alias); ok {
		origin = subscripted.origin
	}
	if o.Is(origin, classVarForm) || o.Is(origin, finalForm) {
		return v
	}
	return asType(t, v, complaint)
}

func asTypes(t *o.Thread, items []o.Value, complaint string) []o.Value {
	types := make([]o.Value, len(items))
	for i, item := range items {
		types[i] = asType(t, item, complaint)
	}
	return types
}

// unionMembers returns nil if v is neither kind of union.
func unionMembers(v o.Value) []o.Value {
	if union, ok := v.(*generics.Union); ok {
		return union.Args
	}
	if union, ok := aliasOf(v, unionAliasClass); ok {
		return union.args
	}
	return nil
}

// distinct flattens items, and drops each that equals an earlier one of its class.
func distinct(t *o.Thread, items []o.Value, partsOf func(o.Value) []o.Value) (kept []o.Value) {
	for _, item := range items {
		parts := partsOf(item)
		if parts == nil {
			parts = []o.Value{item}
		}
		for _, part := range parts {
			if !slices.ContainsFunc(kept, func(old o.Value) bool {
				t.Tick()
				return o.ClassOf(old) == o.ClassOf(part) && t.Equal(old, part)
			}) {
				kept = append(kept, part)
			}
		}
	}
	return kept
}

func newUnion(t *o.Thread, items []o.Value) o.Value {
	members := distinct(t, asTypes(t, items, "Union[arg, ...]: each arg must be a type."), unionMembers)
	switch len(members) {
	case 0:
		panic(o.TypeError.Errorf("Cannot take a Union of no types."))
	case 1:
		return members[0]
	}
	return &alias{class: unionAliasClass, origin: unionForm, args: members}
}

func annotate(t *o.Thread, origin o.Value, metadata []o.Value) o.Value {
	if inner, ok := aliasOf(origin, annotatedAliasClass); ok {
		t.Reserve(len(inner.metadata)+len(metadata), o.ValueSize)
		origin, metadata = inner.origin, slices.Concat(inner.metadata, metadata)
	}
	return &alias{class: annotatedAliasClass, origin: origin, args: []o.Value{origin}, metadata: metadata}
}

func concatenate(t *o.Thread, items []o.Value) o.Value {
	last := len(items) - 1
	if last < 0 {
		panic(o.TypeError.Errorf("Cannot take a Concatenate of no types."))
	}
	if items[last] != o.Ellipsis && generics.KindOf(items[last]) != generics.TypeList {
		panic(o.TypeError.Errorf("The last parameter to Concatenate should be a ParamSpec variable or ellipsis."))
	}
	args := asTypes(t, items, "Concatenate[arg, ...]: each arg must be a type.")
	return &alias{class: concatenateAliasClass, origin: concatenateForm, args: args}
}

func (f *form) subscript(t *o.Thread, key o.Value) o.Value {
	if f.isWhole {
		panic(o.TypeError.Errorf("%s is not subscriptable", t.Repr(f)))
	}
	items, onlyOne := generics.ItemsOf(key), "typing."+f.name+" accepts only single type."
	switch f {
	case unionForm:
		return newUnion(t, items)
	case optionalForm:
		return newUnion(t, []o.Value{asType(t, key, "typing.Optional requires a single type."), o.None})
	case literalForm:
		return &alias{class: literalAliasClass, origin: f, args: distinct(t, items, func(v o.Value) []o.Value {
			if inner, ok := aliasOf(v, literalAliasClass); ok {
				return inner.args
			}
			return nil
		})}
	case annotatedForm:
		if len(items) < 2 {
			panic(o.TypeError.Errorf("Annotated[...] should be used with at least two arguments (a type and an annotation)."))
		}
		return annotate(t, asQualifiedType(t, items[0], "Annotated[t, ...]: t must be a type."), items[1:])
	case concatenateForm:
		return concatenate(t, items)
	case unpackForm:
		return unpack(asType(t, key, onlyOne))
	case classVarForm, finalForm:
		return newAlias(f, asQualifiedType(t, key, onlyOne))
	case requiredForm, notRequiredForm, readOnlyForm:
		onlyOne = f.name + " accepts only a single type."
	}
	return newAlias(f, asType(t, key, onlyOne))
}

func init() {
	formClass.Define(func(c *o.Class) {
		defineHint(c)
		c.Set("__iter__", o.None)
		for _, name := range []string{"__name__", "__qualname__", "_name"} {
			o.Getter(c, name, func(_ *o.Thread, self *form) o.Value { return o.NewStr(self.name) })
		}
		o.Method(c, "__repr__()", func(_ *o.Thread, self *form, _ []o.Value) o.Value { return o.NewStr("typing." + self.name) })
		o.Method(c, "__getattr__(name, /)", func(_ *o.Thread, _ *form, a []o.Value) o.Value { panic(o.AttributeError.New(a[0])) })
		sealSubclasses(c)
		o.Constructor(c, "def _SpecialForm(getitem)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
			return &form{name: t.Str(t.GetAttr(a[0], "__name__")), getItem: a[0], isWhole: true}
		})
		o.Method(c, "__getitem__(key, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			f, ok := o.As[*form](self)
			if !ok {
				panic(o.TypeError.Errorf("expected a special form, got %s", o.TypeName(self)))
			}
			if f.getItem != nil {
				return t.Call(f.getItem, self, a[0])
			}
			return remember(t, self, a[0], f.subscript)
		})
		o.Method(c, "__mro_entries__(bases, /)", func(t *o.Thread, self *form, a []o.Value) o.Value {
			return basesFor(t, self, self, false, a[0])
		})
		o.VariadicMethod(c, "__call__", func(t *o.Thread, self *form, _ []o.Value, _ []string) o.Value {
			panic(o.TypeError.Errorf("Cannot instantiate %s", t.Repr(self)))
		})
		refuseChecks(c, func(t *o.Thread, self o.Value, function string) string {
			return t.Repr(self) + " cannot be used with " + function + "()"
		})
	})
}
