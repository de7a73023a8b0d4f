package re

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const (
	flagIgnoreCase = 2 << iota
	flagLocale
	flagMultiline
	flagDotAll
	flagUnicode
	flagVerbose
	flagDebug
	flagASCII

	allFlags = 2*flagASCII - 2
)

type namedFlag struct {
	name, letter string
	value        int
}

// namedFlags is in the order of RegexFlag's members.
var namedFlags = [...]namedFlag{
	{"ASCII", "A", flagASCII}, {"IGNORECASE", "I", flagIgnoreCase}, {"LOCALE", "L", flagLocale}, {"UNICODE", "U", flagUnicode},
	{"MULTILINE", "M", flagMultiline}, {"DOTALL", "S", flagDotAll}, {"VERBOSE", "X", flagVerbose}, {"DEBUG", "", flagDebug},
}

func flagsByValue() []namedFlag {
	return slices.SortedFunc(slices.Values(namedFlags[:]), func(a, b namedFlag) int { return a.value - b.value })
}

// RegexFlag acts as an IntFlag without the enum module, whose classes are too slow to make at each import.
var (
	flagMetaClass = o.NewClass("enum.EnumType", o.TypeClass).Final()
	flagClass     = o.NewClass("re.RegexFlag", o.IntClass).WithMeta(flagMetaClass).Final()
	flagsClass    = o.NewIteratorClass("generator")
)

func init() {
	flagClass.Define(defineFlag)
	flagMetaClass.Define(defineFlagMeta)
}

// newFlag returns the class's member if there is one, so that "is" works.
func newFlag(value int) o.Value {
	if value < 0 {
		value &= 1<<bits.Len(uint(^value|allFlags)) - 1
	}
	if value == 0 {
		return flagClass.Own("NOFLAG")
	}
	for _, flag := range namedFlags {
		if flag.value == value {
			return flagClass.Own(flag.name)
		}
	}
	return o.NewInstance(flagClass, o.Int(value))
}

func flagNames(value int, prefix string, order []namedFlag) (names []string) {
	for _, flag := range order {
		if value&flag.value != 0 {
			names = append(names, prefix+flag.name)
		}
	}
	if unknown := value &^ allFlags; unknown != 0 {
		names = append(names, fmt.Sprintf("%#x", unknown))
	}
	return names
}

func flagsIn(value int) *o.List {
	members := o.NewList(nil)
	for _, flag := range namedFlags {
		if value&flag.value != 0 {
			members.Items = append(members.Items, newFlag(flag.value))
		}
	}
	return members
}

func iterateFlags(t *o.Thread, value int) o.Value {
	members := flagsIn(value).Iter()
	return o.NewIterator(flagsClass, func() o.Value { return members.Next(t) })
}

// flagMembers maps every name, short ones too, to its flag.
func flagMembers() *o.Dict {
	members := o.NewDict()
	members.SetString("NOFLAG", newFlag(0))
	for _, flag := range namedFlags {
		if members.SetString(flag.name, newFlag(flag.value)); flag.letter != "" {
			members.SetString(flag.letter, newFlag(flag.value))
		}
	}
	return members
}

func flagRepr(value int) *o.Str {
	if value == 0 {
		return o.NewStr("re.NOFLAG")
	} else if value&allFlags == 0 {
		return o.NewStr(fmt.Sprintf("re.RegexFlag(%d)", value))
	}
	return o.NewStr(strings.Join(flagNames(value, "re.", namedFlags[:]), "|"))
}

func defineFlag(c *o.Class) {
	c.Set("NOFLAG", o.NewInstance(c, o.Int(0)))
	for _, flag := range namedFlags {
		member := o.NewInstance(c, o.Int(flag.value))
		if c.Set(flag.name, member); flag.letter != "" {
			c.Set(flag.letter, member)
		}
	}
	o.Constructor(c, "RegexFlag(value)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		if o.AsInt(a[0]) == nil {
			panic(o.ValueError.Errorf("%s is not a valid RegexFlag", t.Repr(a[0])))
		}
		return newFlag(t.Index(a[0]))
	})
	method := func(signature string, run func(t *o.Thread, value int, a []o.Value) o.Value) {
		o.Method(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value { return run(t, t.Index(self), a) })
	}
	for name, apply := range map[string]func(a, b int) int{
		"or": func(a, b int) int { return a | b }, "and": func(a, b int) int { return a & b }, "xor": func(a, b int) int { return a ^ b },
	} {
		for _, side := range []string{"__", "__r"} {
			method(side+name+"__(other, /)", func(t *o.Thread, value int, a []o.Value) o.Value {
				if o.AsInt(a[0]) == nil {
					return o.NotImplemented
				}
				return newFlag(apply(value, t.Index(a[0])))
			})
		}
	}
	method("__invert__()", func(_ *o.Thread, value int, _ []o.Value) o.Value { return newFlag(^value) })
	method("__repr__()", func(_ *o.Thread, value int, _ []o.Value) o.Value { return flagRepr(value) })
	method("__str__()", func(_ *o.Thread, value int, _ []o.Value) o.Value { return flagRepr(value) })
	method("__iter__()", func(t *o.Thread, value int, _ []o.Value) o.Value { return iterateFlags(t, value) })
	method("__len__()", func(t *o.Thread, value int, _ []o.Value) o.Value { return t.CallMethod(o.Int(value), "bit_count") })
	method("__contains__(other, /)", func(t *o.Thread, value int, a []o.Value) o.Value {
		if o.ClassOf(a[0]) != c {
			panic(o.TypeError.Errorf("unsupported operand type(s) for 'in': '%s' and 'RegexFlag'", o.TypeName(a[0])))
		}
		return o.Bool(t.Index(a[0])&^value == 0)
	})
	o.Method(c, "__copy__()", o.ReturnSelf)
	o.Method(c, "__deepcopy__(memo, /)", o.ReturnSelf)
	o.Getter(c, "value", func(_ *o.Thread, self o.Value) o.Value { return o.Unwrap(self) })
	o.Getter(c, "name", func(t *o.Thread, self o.Value) o.Value {
		value := t.Index(self)
		if value != 0 && value&allFlags == 0 {
			return o.None
		}
		return o.NewStr(strings.ReplaceAll(flagRepr(value).String(), "re.", ""))
	})
}

func defineFlagMeta(c *o.Class) {
	o.Getter(c, "__members__", func(*o.Thread, o.Value) o.Value { return &o.MappingProxy{Mapping: flagMembers()} })
	o.Method(c, "__getitem__(name, /)", func(t *o.Thread, _ o.Value, a []o.Value) o.Value { return t.GetItem(flagMembers(), a[0]) })
	o.Method(c, "__iter__()", func(t *o.Thread, _ o.Value, _ []o.Value) o.Value { return iterateFlags(t, allFlags) })
	o.Method(c, "__len__()", func(*o.Thread, o.Value, []o.Value) o.Value { return o.Int(len(namedFlags)) })
	o.Method(c, "__repr__()", func(*o.Thread, o.Value, []o.Value) o.Value { return o.NewStr("<flag 'RegexFlag'>") })
}
