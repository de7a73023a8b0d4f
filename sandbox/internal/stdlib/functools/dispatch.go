package functools

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/wrapper"
)

var dispatchMethodClass = o.NewClass("functools.singledispatchmethod").Plain().WithDict()

func init() { dispatchMethodClass.Define(defineDispatchMethod) }

// dispatching returns a function that stands for original, and calls what choose gives for its first argument's class.
func dispatching(t *o.Thread, original o.Value, fallbackName string, choose func(t *o.Thread, class o.Value) o.Value) o.Value {
	return wrapper.New(t, original, func(t *o.Thread, args []o.Value, names []string) o.Value {
		if len(args) > len(names) {
			return t.Invoke(choose(t, t.GetAttr(args[0], "__class__")), nil, args, names)
		}
		name := fallbackName
		if own := t.LookupAttr(original, "__name__"); own != nil {
			name = t.Str(own)
		}
		panic(o.TypeError.Errorf("%s requires at least 1 positional argument", name))
	})
}

// registry maps classes to their implementations.
type registry struct{ *o.Dict }

func newDispatcher(t *o.Thread, function o.Value) o.Value {
	r := registry{o.NewDict()}
	r.Set(t, o.ObjectClass, function)
	dispatcher := dispatching(t, function, "singledispatch function", r.find)
	t.SetAttr(dispatcher, "register", o.NewFunc("def register(cls, func=None)", r.register))
	t.SetAttr(dispatcher, "dispatch", o.NewFunc("def dispatch(cls)", func(t *o.Thread, a []o.Value) o.Value { return r.find(t, a[0]) }))
	t.SetAttr(dispatcher, "registry", &o.MappingProxy{Mapping: r.Dict})
	return dispatcher
}

// distance ranks an ancestor of class. One in the MRO goes by its place there. A virtual one follows
// the class that first has it, and the abstract classes that this one names as bases.
func distance(t *o.Thread, class, ancestor *o.Class) int {
	if place := slices.Index(class.MRO, ancestor); place >= 0 && ancestor != o.ObjectClass {
		return 2 * place
	} else if place >= 0 {
		return 2 * len(class.MRO)
	}
	has := func(base *o.Class) bool { return t.IsSubclass(base, ancestor) }
	place := max(0, slices.IndexFunc(class.MRO, func(c *o.Class) bool { return has(c) && !slices.ContainsFunc(c.Bases, has) }))
	for _, base := range class.MRO[place].Bases {
		if base.Own("__abstractmethods__") != nil {
			for _, inherited := range base.MRO[:len(base.MRO)-1] {
				place = max(place, slices.Index(class.MRO, inherited))
			}
		}
	}
	return 2*place + 1
}

func (r registry) find(t *o.Thread, v o.Value) o.Value {
	if exact := r.Get(t, v); exact != nil {
		return exact
	}
	class, ok := v.(*o.Class)
	if !ok {
		panic(o.TypeError.Errorf("issubclass() arg 1 must be a class"))
	}
	var ancestors []*o.Class
	for key := range t.Each(r.Copy()) {
		if t.IsSubclass(class, key) || class.IsSubclass(key.(*o.Class)) {
			ancestors = append(ancestors, key.(*o.Class))
		}
	}
	var best, rival *o.Class
	least := 0
	for _, ancestor := range ancestors {
		t.Tick()
		if slices.ContainsFunc(ancestors, func(other *o.Class) bool { return other != ancestor && other.IsSubclass(ancestor) }) {
			continue
		}
		if d := distance(t, class, ancestor); best == nil || d < least {
			best, rival, least = ancestor, nil, d
		} else if d == least && rival == nil && !t.IsSubclass(best, ancestor) {
			rival = ancestor
		}
	}
	if rival != nil {
		panic(o.RuntimeError.Errorf("Ambiguous dispatch: %s or %s", t.Repr(best), t.Repr(rival)))
	}
	return o.OrNone(r.Get(t, best))
}

// dispatchClasses lists the classes that a class or a union stands for, or returns nil.
func dispatchClasses(t *o.Thread, v o.Value) (classes []o.Value, isUnion bool) {
	if _, isClass := v.(*o.Class); isClass {
		return []o.Value{v}, false
	}
	if _, isUnion = v.(*generics.Union); !isUnion {
		typing, ok := t.Env.Modules().GetString("typing").(*o.Module)
		if origin := t.LookupAttr(v, "__origin__"); !ok || origin == nil || !o.Is(origin, typing.Get("Union")) {
			return nil, false
		}
	}
	classes = t.Collect(t.GetAttr(v, "__args__"))
	if slices.ContainsFunc(classes, func(member o.Value) bool { return !o.IsInstance(member, o.TypeClass) }) {
		return nil, true
	}
	return classes, true
}

// annotatedClasses reads the classes to dispatch on from a function's first annotation.
func annotatedClasses(t *o.Thread, function o.Value) []o.Value {
	if decorator, ok := o.As[*o.MethodDecorator](function); ok {
		function = decorator.Function
	}
	annotations, ok := o.As[*o.Dict](t.LookupAttr(function, "__annotations__"))
	if !ok || annotations.Len() == 0 {
		panic(o.TypeError.Errorf("Invalid first argument to `register()`: %s. Use either `@register(some_class)` or "+
			"plain `@register` on an annotated function.", t.Repr(function)))
	}
	name, annotation, _ := annotations.Next(0)
	if _, isClass := annotation.(*o.Class); !isClass {
		annotation = t.GetItem(t.CallMethod(t.Env.Import("typing"), "get_type_hints", function), name)
	}
	classes, isUnion := dispatchClasses(t, annotation)
	if classes == nil {
		fault := "is not a class"
		if isUnion {
			fault = "not all arguments are classes"
		}
		panic(o.TypeError.Errorf("Invalid annotation for %s. %s %s.", t.Repr(name), t.Repr(annotation), fault))
	}
	return classes
}

func (r registry) register(t *o.Thread, a []o.Value) o.Value {
	target, function := a[0], a[1]
	classes, _ := dispatchClasses(t, target)
	switch {
	case classes != nil && function == o.None:
		return o.NewFunc("def register(f)", func(t *o.Thread, a []o.Value) o.Value { return r.register(t, []o.Value{target, a[0]}) })
	case classes == nil && function != o.None:
		panic(o.TypeError.Errorf("Invalid first argument to `register()`. %s is not a class or union type.", t.Repr(target)))
	case classes == nil:
		function, classes = target, annotatedClasses(t, target)
	}
	for _, class := range classes {
		r.Set(t, class, function)
	}
	return function
}

func defineDispatchMethod(c *o.Class) {
	o.DictAttribute(c)
	generics.Subscriptable(c)
	o.Method(c, "def __init__(func)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !o.IsCallable(a[0]) && t.LookupAttr(a[0], "__get__") == nil {
			panic(o.TypeError.Errorf("%s is not callable or a descriptor", t.Repr(a[0])))
		}
		t.SetAttr(self, "dispatcher", newDispatcher(t, a[0]))
		t.SetAttr(self, "func", a[0])
		return o.None
	})
	o.Method(c, "def register(cls, method=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return t.CallMethod(t.GetAttr(self, "dispatcher"), "register", a...)
	})
	o.Getter(c, "__isabstractmethod__", func(t *o.Thread, self o.Value) o.Value { return isAbstract(t, t.GetAttr(self, "func")) })
	o.Method(c, "def __get__(obj, cls=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		instance, owner := a[0], a[1]
		method := dispatching(t, t.GetAttr(self, "func"), "singledispatchmethod method", func(t *o.Thread, class o.Value) o.Value {
			return t.CallMethod(t.CallMethod(t.GetAttr(self, "dispatcher"), "dispatch", class), "__get__", instance, owner)
		})
		t.SetAttr(method, "__isabstractmethod__", t.GetAttr(self, "__isabstractmethod__"))
		t.SetAttr(method, "register", t.GetAttr(self, "register"))
		return method
	})
}
