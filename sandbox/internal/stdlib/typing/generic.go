package typing

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var (
	genericClass  = o.NewClass("typing.Generic").Plain()
	ioClass       = o.NewClass("typing.IO", genericClass)
	textIOClass   = o.NewClass("typing.TextIO", ioClass)
	binaryIOClass = o.NewClass("typing.BinaryIO", ioClass)
	anyMeta       = o.NewClass("typing._AnyMeta", o.TypeClass)
	anyClass      = o.NewClass("typing.Any").Plain().WithMeta(anyMeta)
)

func init() {
	genericClass.Define(func(c *o.Class) {
		o.ClassMethod(c, "__class_getitem__(params, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
			if class == genericClass || isProtocolRoot(class) {
				return declareParameters(t, class, a[0])
			}
			return remember(t, class, a[0], func(t *o.Thread, key o.Value) o.Value { return specialize(t, class, key) })
		})
		o.ClassMethod(c, "__init_subclass__(**kwargs)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
			t.CallWith(t.GetAttr(o.NewSuper(c, class), "__init_subclass__"), nil, a[0].(*o.Dict))
			if class.Own("__orig_bases__") == nil && slices.Contains(class.Bases, c) && class.IsHeap() && o.ClassOf(class) != typedDictMeta &&
				!isProtocolRoot(class) {
				panic(o.TypeError.Errorf("Cannot inherit from plain Generic"))
			}
			findParameters(t, class)
			return o.None
		})
	})
	ioClass.Define(func(c *o.Class) { c.Set("__parameters__", o.NewTuple(anyStr)) })
	textIOClass.Define(func(c *o.Class) { c.Set("__parameters__", o.EmptyTuple) })
	binaryIOClass.Define(func(c *o.Class) { c.Set("__parameters__", o.EmptyTuple) })
	anyMeta.Define(defineAnyMeta)
}

// declareParameters is Generic[key] or Protocol[key].
func declareParameters(t *o.Thread, class *o.Class, key o.Value) o.Value {
	args := slices.Clone(generics.ItemsOf(key))
	if len(args) == 0 {
		panic(o.TypeError.Errorf("Parameter list to %s[...] cannot be empty", class.Name))
	}
	for i, arg := range args {
		if unpacked, ok := aliasOf(arg, unpackAliasClass); ok {
			arg = unpacked.args[0]
		}
		p, ok := arg.(*parameter)
		if !ok {
			panic(o.TypeError.Errorf("Parameters to %s[...] must all be type variables or parameter specification variables.", class.Name))
		}
		if p.kind == generics.ManyTypes {
			args[i] = unpack(p)
		}
	}
	if len(generics.Parameters(t, args)) != len(args) {
		panic(o.TypeError.Errorf("Parameters to %s[...] must all be unique", class.Name))
	}
	return newAlias(class, args...)
}

// specialize subscripts a subclass of Generic.
func specialize(t *o.Thread, class *o.Class, key o.Value) o.Value {
	parameters := t.Collect(t.GetAttr(class, "__parameters__"))
	if len(parameters) == 0 {
		panic(o.TypeError.Errorf("%s is not a generic class", t.Repr(class)))
	}
	var args []o.Value
	for i, value := range generics.Assign(t, class, parameters, generics.ItemsOf(key)) {
		switch generics.KindOf(parameters[i]) {
		case generics.ManyTypes:
			args = append(args, t.Items(normalize(t, value))...)
		case generics.TypeList:
			args = append(args, normalize(t, value))
		default:
			args = append(args, convert(t, value))
		}
	}
	return newAlias(class, args...)
}

// findParameters sets a class's __parameters__: those of its bases, in the order that Generic[...] gives, if it is one.
func findParameters(t *o.Thread, class *o.Class) {
	if !class.IsHeap() {
		return
	}
	var bases, declared []o.Value
	if written := class.Own("__orig_bases__"); written != nil {
		bases = t.Collect(written)
	}
	for _, base := range bases {
		if o.Is(base, genericClass) {
			panic(o.TypeError.Errorf("Cannot inherit from plain Generic"))
		}
		if subscripted, ok := base.(*alias); ok && o.Is(subscripted.origin, genericClass) {
			if declared != nil {
				panic(o.TypeError.Errorf("Cannot inherit from Generic[...] multiple times."))
			}
			declared = generics.Parameters(t, subscripted.args)
		}
	}
	parameters := generics.Parameters(t, bases)
	if declared != nil {
		unlisted := slices.DeleteFunc(parameters, func(p o.Value) bool { return generics.IndexOf(declared, p) >= 0 })
		if len(unlisted) > 0 {
			panic(o.TypeError.Errorf("Some type variables (%s) are not listed in Generic[%s]",
				generics.Join(t, unlisted, ", ", (*o.Thread).Str), generics.Join(t, declared, ", ", (*o.Thread).Str)))
		}
		parameters = declared
	}
	class.Set("__parameters__", o.TupleOf(parameters))
}

func defineAnyMeta(c *o.Class) {
	o.Method(c, "__repr__()", func(t *o.Thread, self *o.Class, _ []o.Value) o.Value {
		if self == anyClass {
			return o.NewStr("typing.Any")
		}
		return t.CallMethod(o.NewSuper(c, self), "__repr__")
	})
	o.Method(c, "__instancecheck__(instance, /)", func(_ *o.Thread, self *o.Class, a []o.Value) o.Value {
		if self == anyClass {
			panic(o.TypeError.Errorf("typing.Any cannot be used with isinstance()"))
		}
		return o.Bool(o.IsInstance(a[0], self))
	})
	o.VariadicMethod(c, "__call__", func(t *o.Thread, self *o.Class, args []o.Value, names []string) o.Value {
		if self == anyClass {
			panic(o.TypeError.Errorf("Any cannot be instantiated"))
		}
		return t.Invoke(t.GetAttr(o.NewSuper(c, self), "__call__"), nil, args, names)
	})
}
