// Package wrapper makes the functions that native decorators return. Like one written in Python,
// such a function binds as a method and takes any attribute.
package wrapper

import (
	"fmt"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Class passes for Python's own class of functions.
var Class = o.NewClass("function", o.FunctionClass).Final().WithDict()

// Body takes its arguments as Invoke does, only lent.
type Body func(t *o.Thread, args []o.Value, names []string) o.Value

type function struct {
	o.Attributes
	body Body
}

func (*function) Type() *o.Type { return Class.AsType() }

// New returns a function that runs body, with the name, the doc and the attributes of wrapped.
func New(t *o.Thread, wrapped o.Value, body Body) o.Value {
	return t.CallMethod(t.Env.Import("functools"), "update_wrapper", &function{body: body}, wrapped)
}

func init() {
	Class.Define(func(c *o.Class) {
		o.DictAttribute(c)
		o.Fields(c, "__name__", "__qualname__", "__doc__", "__module__", "__annotations__", "__type_params__")
		for _, name := range []string{"__code__", "__globals__", "__closure__", "__defaults__", "__kwdefaults__"} {
			o.Getter(c, name, func(*o.Thread, *function) o.Value { return nil })
		}
		o.VariadicMethod(c, "__call__", func(t *o.Thread, f *function, args []o.Value, names []string) o.Value {
			return f.body(t, args, names)
		})
		o.Method(c, "__get__(instance, owner=None, /)", func(_ *o.Thread, f *function, a []o.Value) o.Value {
			if o.IsNone(a[0]) {
				return f
			}
			return &o.BoundMethod{Function: f, Self: a[0]}
		})
		o.Method(c, "__repr__()", func(t *o.Thread, f *function, _ []o.Value) o.Value {
			return o.NewStr(fmt.Sprintf("<function %s at %s>", t.Str(t.GetAttr(f, "__qualname__")), t.Address(f)))
		})
	})
}
