package re

import (
	"fmt"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/enum"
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

func flagRepr(value int) *o.Str {
	if value == 0 {
		return o.NewStr("re.NOFLAG")
	} else if value&allFlags == 0 {
		return o.NewStr(fmt.Sprintf("re.RegexFlag(%d)", value))
	}
	return o.NewStr(strings.Join(flagNames(value, "re.", namedFlags[:]), "|"))
}

// addFlags adds RegexFlag and its members. Each interpreter has its own, since members take attributes.
func addFlags(t *o.Thread, m *o.Module) {
	class := t.BuildClass("RegexFlag", []o.Value{enum.IntFlag}, nil, func(namespace o.Value) {
		set := func(name string, v o.Value) { t.SetItem(namespace, o.NewStr(name), v) }
		set("__module__", o.NewStr(m.Name))
		set("NOFLAG", o.Int(0))
		for _, flag := range namedFlags {
			if set(flag.name, o.Int(flag.value)); flag.letter != "" {
				set(flag.letter, o.Int(flag.value))
			}
		}
	})
	show := o.NewMethod("def __repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return flagRepr(t.Index(self)) })
	t.SetAttr(class, "__repr__", show)
	t.SetAttr(class, "__str__", show)
	t.SetAttr(class, "_numeric_repr_", o.NewFunc("hex(number, /)", func(t *o.Thread, a []o.Value) o.Value {
		return o.NewStr(fmt.Sprintf("%#x", o.BigOf(t.IndexValue(a[0]))))
	}))
	m.Set("RegexFlag", class)
	m.Dict().Update(t, t.GetAttr(class, "__members__"))
}
