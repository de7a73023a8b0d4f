package typing

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var (
	newTypeClass   = o.NewClass("typing.NewType").Plain().WithDict()
	typeAliasClass = o.NewClass("typing.TypeAliasType").Final()
)

// typeAlias is what a type statement makes.
type typeAlias struct {
	name       string
	module     o.Value
	parameters []o.Value
	// value is nil until compute has been called.
	value, compute o.Value
}

func (*typeAlias) Type() *o.Type { return typeAliasClass.AsType() }
func (*typeAlias) IsUnionable()  {}

func callerModule(t *o.Thread) o.Value {
	if t.Frame == nil {
		return o.None
	}
	return o.OrNone(t.Frame.Code.Globals.GetString("__name__"))
}

func newTypeAlias(t *o.Thread, name, parameters o.Value) *typeAlias {
	tuple, ok := o.As[*o.Tuple](parameters)
	if !ok {
		panic(o.TypeError.Errorf("type_params must be a tuple"))
	}
	return &typeAlias{name: o.Text(name, "typealias() argument 'name'"), module: callerModule(t), parameters: tuple.Items}
}

func defineTypeAlias(c *o.Class) {
	o.Constructor(c, "typealias(name, value, *, type_params=())", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		result := newTypeAlias(t, a[0], a[2])
		result.value = a[1]
		return result
	})
	o.Getter(c, "__name__", func(_ *o.Thread, self *typeAlias) o.Value { return o.NewStr(self.name) })
	o.Getter(c, "__module__", func(_ *o.Thread, self *typeAlias) o.Value { return self.module })
	o.Getter(c, "__type_params__", func(_ *o.Thread, self *typeAlias) o.Value { return o.TupleOf(self.parameters) })
	o.Getter(c, "__parameters__", func(_ *o.Thread, self *typeAlias) o.Value { return o.TupleOf(self.parameters) })
	o.Getter(c, "__value__", func(t *o.Thread, self *typeAlias) o.Value {
		if self.value == nil {
			self.value = t.Call(self.compute)
		}
		return self.value
	})
	o.Method(c, "__repr__()", func(_ *o.Thread, self *typeAlias, _ []o.Value) o.Value { return o.NewStr(self.name) })
	o.Method(c, "__getitem__(key, /)", func(_ *o.Thread, self *typeAlias, a []o.Value) o.Value {
		if len(self.parameters) == 0 {
			panic(o.TypeError.Errorf("Only generic type aliases are subscriptable"))
		}
		return generics.NewAlias(self, a[0])
	})
	c.Set("__iter__", o.None)
	generics.DefineOr(c)
}

func defineNewType(c *o.Class) {
	defineHint(c)
	o.DictAttribute(c)
	o.Method(c, "def __init__(name, tp)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		name := t.Str(a[0])
		t.SetAttr(self, "__qualname__", a[0])
		t.SetAttr(self, "__name__", o.NewStr(name[strings.LastIndexByte(name, '.')+1:]))
		t.SetAttr(self, "__supertype__", a[1])
		t.SetAttr(self, "__module__", callerModule(t))
		return o.None
	})
	o.Method(c, "__call__(value, /)", func(_ *o.Thread, _ o.Value, a []o.Value) o.Value { return a[0] })
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr(t.Str(t.GetAttr(self, "__module__")) + "." + t.Str(t.GetAttr(self, "__qualname__")))
	})
	o.Method(c, "__mro_entries__(bases, /)", func(*o.Thread, o.Value, []o.Value) o.Value {
		panic(o.TypeError.Errorf("Cannot subclass an instance of NewType"))
	})
}

func init() {
	typeAliasClass.Define(defineTypeAlias)
	newTypeClass.Define(defineNewType)
}
