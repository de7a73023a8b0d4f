package typing

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

// A hint is pickled by its name, or as the subscript that makes it again.
func init() {
	for _, class := range []*o.Class{formClass, standInClass, typeVarClass, typeVarTupleClass, paramSpecClass, typeAliasClass, newTypeClass} {
		class.Define(func(c *o.Class) {
			o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.GetAttr(self, "__name__") })
		})
	}
	aliasClass.Define(func(c *o.Class) { o.Method(c, "__reduce__()", reduceAlias) })
	generics.UnionClass.Define(func(c *o.Class) {
		o.Method(c, "__reduce__()", func(t *o.Thread, self *generics.Union, _ []o.Value) o.Value {
			or := t.GetAttr(t.Env.Import("operator"), "or_")
			return o.NewTuple(t.GetAttr(t.Env.Import("functools"), "reduce"), o.NewTuple(or, o.TupleOf(self.Args)))
		})
	})
}

func reduceAlias(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	typing := t.Env.Import("typing")
	origin, key := t.CallMethod(typing, "get_origin", self), t.CallMethod(typing, "get_args", self)
	if name := t.GetAttr(self, "_name"); name != o.None && o.ClassOf(self) != unionAliasClass && o.ClassOf(self) != annotatedAliasClass {
		origin = t.GetAttr(typing, t.Str(name))
	}
	if t.Len(key) == 1 {
		key = t.GetItem(key, o.Int(0))
	}
	return o.NewTuple(t.GetAttr(t.Env.Import("operator"), "getitem"), o.NewTuple(origin, key))
}
