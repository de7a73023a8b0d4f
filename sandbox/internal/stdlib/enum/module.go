// Package enum is Python's enum module.
package enum

import (
	"math/big"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

// The classes that enumerations derive from, and their metaclass.
var (
	Meta     = o.NewClass("enum.EnumType", o.TypeClass)
	Enum     = o.NewClass("enum.Enum").Plain().WithDict().WithMeta(Meta)
	ReprEnum = o.NewClass("enum.ReprEnum", Enum)
	Flag     = o.NewClass("enum.Flag", Enum)
	IntEnum  = o.NewClass("enum.IntEnum", o.IntClass, ReprEnum).WithDict().WithMeta(Meta)
	StrEnum  = o.NewClass("enum.StrEnum", o.StrClass, ReprEnum).WithDict().WithMeta(Meta)
	IntFlag  = o.NewClass("enum.IntFlag", o.IntClass, ReprEnum, Flag).WithDict().WithMeta(Meta)
)

// The values of EnumCheck.
const (
	continuous = "no skipped integer values"
	namedFlags = "multi-flag aliases may not contain unnamed flags"
	unique     = "one name per value"
)

func init() { o.RegisterModule("enum", load) }

func load(t *o.Thread, m *o.Module) {
	m.Classes(Meta, Enum, ReprEnum, Flag, IntEnum, StrEnum, IntFlag, namespaceClass, autoClass, memberClass, nonmemberClass, propertyClass)
	m.Set("EnumMeta", Meta)
	export(t, m, "FlagBoundary", "STRICT", "strict", "CONFORM", "conform", "EJECT", "eject", "KEEP", "keep")
	export(t, m, "EnumCheck", "CONTINUOUS", continuous, "NAMED_FLAGS", namedFlags, "UNIQUE", unique)
	m.Func("def unique(enumeration)", func(t *o.Thread, a []o.Value) o.Value {
		refuseAliases(t, a[0], "duplicate values")
		return a[0]
	})
	m.Func("def verify(*checks)", func(_ *o.Thread, a []o.Value) o.Value {
		checks := a[0]
		return o.NewFunc("def verify(enumeration)", func(t *o.Thread, a []o.Value) o.Value { return verify(t, a[0], checks) })
	})
	m.Func("def show_flag_values(value)", func(t *o.Thread, a []o.Value) o.Value { return singleBits(t, t.IndexValue(a[0])) })
	loadGlobals(m)
	m.Unsupported("pickle_by_global_name", "pickle_by_enum_name")
}

// export adds a StrEnum, given as names and values in turn, and its members.
func export(t *o.Thread, m *o.Module, name string, pairs ...string) {
	class := t.BuildClass(name, []o.Value{StrEnum}, nil, func(namespace o.Value) {
		t.SetItem(namespace, o.NewStr("__module__"), o.NewStr(m.Name))
		for i := 0; i < len(pairs); i += 2 {
			t.SetItem(namespace, o.NewStr(pairs[i]), o.NewStr(pairs[i+1]))
		}
	})
	m.Set(name, class)
	m.Dict().Update(t, t.GetAttr(class, "__members__"))
}

func refuseAliases(t *o.Thread, class o.Value, what string) {
	var aliases []o.Value
	t.EachPair(t.GetAttr(class, "__members__"), func(name, member o.Value) {
		if !t.Equal(name, nameOf(t, member)) {
			aliases = append(aliases, o.NewStr(t.Str(name)+" -> "+t.Str(nameOf(t, member))))
		}
	})
	if len(aliases) > 0 {
		panic(o.ValueError.Errorf("%s found in %s: %s", what, t.Repr(class), generics.Join(t, aliases, ", ", (*o.Thread).Str)))
	}
}

func singleBits(t *o.Thread, integer o.Value) *o.List {
	n, found := o.BigOf(integer), o.NewList(nil)
	if n.Sign() < 0 {
		panic(o.ValueError.Errorf("%s is not a positive integer", t.Repr(integer)))
	}
	for i := range n.BitLen() {
		if t.Tick(); n.Bit(i) == 1 {
			t.Reserve(len(found.Items), i/8)
			found.Append(t, o.NewBigInt(powerOfTwo(i)))
		}
	}
	return found
}

func verify(t *o.Thread, v, checks o.Value) o.Value {
	class, ok := v.(*o.Class)
	if !ok || !class.IsSubclass(Enum) {
		panic(o.TypeError.Errorf("the 'verify' decorator only works with Enum and Flag"))
	}
	for check := range t.Each(checks) {
		switch t.Str(check) {
		case unique:
			refuseAliases(t, class, "aliases")
		case continuous:
			refuseGaps(t, class)
		case namedFlags:
			refuseUnnamedBits(t, class)
		}
	}
	return class
}

func refuseGaps(t *o.Thread, class *o.Class) {
	tb := tableOf(class)
	values := tb.members(t)
	if len(values) < 2 {
		return
	}
	lowest := valueOf(t, values[0])
	for i, member := range values {
		if values[i] = valueOf(t, member); t.Test(o.Lt, values[i], lowest) {
			lowest = values[i]
		}
	}
	kind, step := "enum", o.Add
	if class.IsSubclass(Flag) {
		kind, step = "flag", o.LShift
	}
	missing := o.NewList(nil)
	for n, highest := t.IndexValue(lowest), greatest(t, values); t.Test(o.Lt, n, highest); n = t.Binary(step, n, o.Int(1)) {
		if t.Tick(); tb.find(t, n) == nil {
			missing.Append(t, n)
		}
	}
	if len(missing.Items) > 0 {
		message := o.NewStr("invalid " + kind + " " + quote(t, class.Name) + ": missing values " + generics.Join(t, missing.Items, ", ", (*o.Thread).Str))
		panic(o.ValueError.New(message.Slice(0, min(message.Len(), 256))))
	}
}

func refuseUnnamedBits(t *o.Thread, class *o.Class) {
	tb, unnamed := tableOf(class), new(big.Int)
	var culprits []string
	for name, member := range tb.byName.All() {
		if own := bitsOf(valueOf(t, member)); own != nil && own.Sign() > 0 {
			if extra := new(big.Int).AndNot(own, &tb.singleFlags); extra.Sign() != 0 {
				culprits = append(culprits, t.Str(name))
				unnamed.Or(unnamed, extra)
			}
		}
	}
	if len(culprits) == 0 {
		return
	}
	who, what := "alias "+culprits[0]+" is", "value"
	if last := len(culprits) - 1; last > 0 {
		who = "aliases " + strings.Join(culprits[:last], ", ") + " and " + culprits[last] + " are"
	}
	if !isSingleBit(unnamed) {
		what = "combined values of"
	}
	panic(o.ValueError.Errorf("invalid Flag %s: %s missing %s 0x%x [use enum.show_flag_values(value) for details]",
		quote(t, class.Name), who, what, unnamed))
}

// loadGlobals adds global_enum, which makes members look like the constants of a module, and its methods.
func loadGlobals(m *o.Module) {
	repr, str := o.NewMethod("def global_enum_repr()", globalRepr), o.NewMethod("def global_str()", globalStr)
	m.Set("global_enum_repr", repr)
	m.Set("global_flag_repr", repr)
	m.Set("global_str", str)
	m.Func("def global_enum(cls, update_str=False)", func(t *o.Thread, a []o.Value) o.Value {
		t.SetAttr(a[0], "__repr__", repr)
		if !t.IsSubclass(a[0], ReprEnum) || t.Truth(a[1]) {
			t.SetAttr(a[0], "__str__", str)
		}
		if t.Frame != nil {
			t.Frame.Code.Globals.Update(t, t.GetAttr(a[0], "__members__"))
		}
		return a[0]
	})
}

func globalStr(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	if name := nameOf(t, self); !o.IsNone(name) {
		return name
	}
	return o.NewStr(o.ClassOf(self).Name + "(" + t.Repr(valueOf(t, self)) + ")")
}

func globalRepr(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	module := o.ClassOf(self).ModuleName()
	module = module[strings.LastIndexByte(module, '.')+1:]
	parts := o.NewStrList(strings.Split(t.Str(globalStr(t, self, nil)), "|"))
	return o.NewStr(generics.Join(t, parts.Items, "|", func(t *o.Thread, part o.Value) string {
		if text := t.Str(part); text != "" && text[0] >= '0' && text[0] <= '9' {
			return text
		}
		return module + "." + t.Str(part)
	}))
}
