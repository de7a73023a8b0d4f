// Package future is Python's __future__ module. The compiler, not this, acts on what a snippet imports from it.
package future

import (
	"fmt"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var featureClass = o.NewClass("__future__._Feature").Final()

type release struct {
	major, minor o.Int
	level        string
	serial       o.Int
}

func (r release) value() o.Value {
	if r.major == 0 {
		return o.None
	}
	return o.NewTuple(r.major, r.minor, o.Int(0), o.NewStr(r.level), r.serial)
}

type feature struct {
	name                string
	optional, mandatory release
	flag                o.Int
}

func (*feature) Type() *o.Type { return featureClass.AsType() }

var features = [...]feature{
	{"nested_scopes", release{2, 1, "beta", 1}, release{2, 2, "alpha", 0}, 1 << 4},
	{"generators", release{2, 2, "alpha", 1}, release{2, 3, "final", 0}, 0},
	{"division", release{2, 2, "alpha", 2}, release{3, 0, "alpha", 0}, 1 << 17},
	{"absolute_import", release{2, 5, "alpha", 1}, release{3, 0, "alpha", 0}, 1 << 18},
	{"with_statement", release{2, 5, "alpha", 1}, release{2, 6, "alpha", 0}, 1 << 19},
	{"print_function", release{2, 6, "alpha", 2}, release{3, 0, "alpha", 0}, 1 << 20},
	{"unicode_literals", release{2, 6, "alpha", 2}, release{3, 0, "alpha", 0}, 1 << 21},
	{"barry_as_FLUFL", release{3, 1, "alpha", 2}, release{4, 0, "alpha", 0}, 1 << 22},
	{"generator_stop", release{3, 5, "beta", 1}, release{3, 7, "alpha", 0}, 1 << 23},
	{"annotations", release{3, 7, "beta", 1}, release{}, 1 << 24},
}

func init() {
	o.RegisterModule("__future__", func(t *o.Thread, m *o.Module) {
		names := o.NewList(nil)
		for i := range features {
			m.Set(features[i].name, &features[i])
			names.Append(t, o.NewStr(features[i].name))
		}
		m.Set("all_feature_names", names)
	})
	featureClass.Define(func(c *o.Class) {
		o.Getter(c, "compiler_flag", func(_ *o.Thread, f *feature) o.Value { return f.flag })
		o.Getter(c, "optional", func(_ *o.Thread, f *feature) o.Value { return f.optional.value() })
		o.Getter(c, "mandatory", func(_ *o.Thread, f *feature) o.Value { return f.mandatory.value() })
		o.Method(c, "getOptionalRelease()", func(_ *o.Thread, f *feature, _ []o.Value) o.Value { return f.optional.value() })
		o.Method(c, "getMandatoryRelease()", func(_ *o.Thread, f *feature, _ []o.Value) o.Value { return f.mandatory.value() })
		o.Method(c, "__repr__()", func(t *o.Thread, f *feature, _ []o.Value) o.Value {
			return o.NewStr(fmt.Sprintf("_Feature(%s, %s, %d)", t.Repr(f.optional.value()), t.Repr(f.mandatory.value()), f.flag))
		})
	})
}
