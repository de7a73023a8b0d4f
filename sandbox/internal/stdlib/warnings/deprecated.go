package warnings

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/wrapper"
)

var deprecatedClass = o.NewClass("warnings.deprecated").Plain().WithDict()

func init() { deprecatedClass.Define(defineDeprecated) }

func defineDeprecated(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(message, /, *, category=?, stacklevel=1)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !o.IsInstance(a[0], o.StrClass) {
			panic(o.TypeError.Errorf("Expected an object of type str for 'message', not '%s'", o.ClassOf(a[0]).Name))
		} else if a[1] == nil {
			a[1] = o.DeprecationWarning
		}
		for i, name := range []string{"message", "category", "stacklevel"} {
			t.SetAttr(self, name, a[i])
		}
		return o.None
	})
	o.Method(c, "def __call__(arg, /)", deprecate)
}

func deprecate(t *o.Thread, self o.Value, a []o.Value) o.Value {
	subject, message, category, level := a[0], t.GetAttr(self, "message"), t.GetAttr(self, "category"), t.GetAttr(self, "stacklevel")
	warn := func() {
		o.State[state](t).warn(t.ExceptionFrom(t.Call(categoryOf(category), message)), t.Index(level), nil)
	}
	class, isClass := subject.(*o.Class)
	if !o.IsNone(category) && !o.IsCallable(subject) {
		panic(o.TypeError.Errorf("@deprecated decorator with non-None category must be applied to a class or callable, not %s", t.Repr(subject)))
	}
	switch t.SetAttr(subject, "__deprecated__", message); {
	case o.IsNone(category):
		return subject
	case isClass:
		deprecateClass(t, class, warn)
		return class
	}
	return wrapper.New(t, subject, func(t *o.Thread, args []o.Value, names []string) o.Value {
		warn()
		return t.Invoke(subject, nil, args, names)
	})
}

// deprecateClass warns when the class itself is instantiated, and when it is subclassed.
func deprecateClass(t *o.Thread, class *o.Class, warn func()) {
	construct, isPlain := t.GetAttr(class, "__new__"), class.Inherits("__new__", o.ObjectClass)
	t.SetAttr(class, "__new__", o.NewStaticMethod(wrapper.New(t, construct, func(t *o.Thread, args []o.Value, names []string) o.Value {
		if len(args) > len(names) {
			if args[0] == o.Value(class) {
				warn()
			}
			if made, ok := args[0].(*o.Class); ok && isPlain {
				if len(args) > 1 && made.Inherits("__init__", o.ObjectClass) {
					panic(o.TypeError.Errorf("%s() takes no arguments", made.Name))
				}
				return t.Call(construct, made)
			}
		}
		return t.Invoke(construct, nil, args, names)
	})))
	hook := class.Lookup("__init_subclass__")
	t.SetAttr(class, "__init_subclass__", o.NewClassMethod(o.NewVariadicFunc("__init_subclass__", func(t *o.Thread, args []o.Value, names []string) o.Value {
		if len(args) > len(names) {
			if subclass, ok := args[0].(*o.Class); ok {
				warn()
				return t.Invoke(t.Bind(hook, nil, subclass), nil, args[1:], names)
			}
		}
		panic(o.TypeError.Errorf("__init_subclass__() needs a class"))
	})))
}
