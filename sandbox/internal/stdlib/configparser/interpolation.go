package configparser

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

var (
	interpolationClass = o.NewClass("configparser.Interpolation").Plain().WithDict()
	basicClass         = o.NewClass("configparser.BasicInterpolation", interpolationClass)
	extendedClass      = o.NewClass("configparser.ExtendedInterpolation", interpolationClass)
)

const (
	maxReferenceDepth = 10
	hookParameters    = "(parser, section, option, value"
)

func init() {
	interpolationClass.Define(func(c *o.Class) {
		o.DictAttribute(c)
		unchanged := func(_ *o.Thread, _ o.Value, a []o.Value) o.Value {
			value := a[3]
			return value
		}
		o.Method(c, "def before_get"+hookParameters+", defaults)", unchanged)
		for _, name := range []string{"before_set", "before_read", "before_write"} {
			o.Method(c, "def "+name+hookParameters+")", unchanged)
		}
	})
	basicClass.Define(notation{"%", "(", ")s"}.define)
	extendedClass.Define(notation{"$", "{", "}"}.define)
}

// notation is how a value refers to another.
type notation struct{ sign, opener, closer string }

// reference reads the reference at the start of text, and returns 0 for its length if there is none.
func (n notation) reference(text string) (name string, length int) {
	rest, isOpened := strings.CutPrefix(text, n.sign+n.opener)
	if !isOpened {
		return "", 0
	}
	end := strings.IndexByte(rest, n.closer[0])
	if end <= 0 || !strings.HasPrefix(rest[end:], n.closer) {
		return "", 0
	}
	return rest[:end], len(text) - len(rest) + end + len(n.closer)
}

func (n notation) define(c *o.Class) {
	o.Method(c, "def before_get"+hookParameters+", defaults)", func(t *o.Thread, _ o.Value, a []o.Value) o.Value {
		parser, section, option, value, defaults := a[0], a[1], a[2], a[3], a[4]
		e := expander{n, t, parser, t.NewBuilder()}
		if t.Truth(value) {
			e.expand(section, option, value, defaults, 1)
		}
		return e.result.Str()
	})
	o.Method(c, "def before_set"+hookParameters+")", func(t *o.Thread, _ o.Value, a []o.Value) o.Value {
		value := a[3]
		rest, position := t.Str(t.CallMethod(value, "replace", o.NewStr(n.sign+n.sign), o.EmptyStr)), 0
		for at := strings.Index(rest, n.sign); at >= 0; at = strings.Index(rest, n.sign) {
			t.Tick()
			position += wtf8.Count(rest[:at])
			_, length := n.reference(rest[at:])
			if length == 0 {
				panic(o.ValueError.Errorf("invalid interpolation syntax in %s at position %d", t.Repr(value), position))
			}
			rest = rest[at+length:]
		}
		return value
	})
}

type expander struct {
	notation
	t      *o.Thread
	parser o.Value
	result *o.Builder
}

func (e *expander) raw(section, option o.Value) o.Value {
	return e.t.Invoke(e.t.GetAttr(e.parser, "get"), section, []o.Value{option, o.True, o.None}, []string{"raw", "fallback"})
}

func (e *expander) expand(section, option, value, visible o.Value, depth int) {
	t := e.t
	if depth > maxReferenceDepth {
		panic(fault(t, deepReference, option, section, e.raw(section, option)))
	}
	complain := func(complaint, text string) *o.Exception {
		return fault(t, badReference, option, section, o.NewStr(complaint+t.Repr(o.NewStr(text))))
	}
	rest := o.Text(value, "an interpolated value")
	for at := strings.Index(rest, e.sign); at >= 0; at = strings.Index(rest, e.sign) {
		t.Tick()
		e.result.Add(rest[:at])
		rest = rest[at:]
		name, length := e.reference(rest)
		switch {
		case strings.HasPrefix(rest[1:], e.sign):
			e.result.Add(e.sign)
			length = 2
		case !strings.HasPrefix(rest[1:], e.opener):
			panic(complain("'"+e.sign+"' must be followed by '"+e.sign+"' or '"+e.opener+"', found: ", rest))
		case length == 0:
			panic(complain("bad interpolation variable reference ", rest))
		case e.sign == "$" && strings.Count(name, ":") > 1:
			panic(complain("More than one ':' found: ", rest[length:]))
		default:
			e.follow(section, option, name, visible, depth)
		}
		rest = rest[length:]
	}
	e.result.Add(rest)
}

// follow expands what a reference names.
func (e *expander) follow(section, option o.Value, name string, visible o.Value, depth int) {
	t, isExtended, owner := e.t, e.sign == "$", section
	p, local := parserOf(e.parser), name
	if before, after, hasOwner := strings.Cut(name, ":"); hasOwner && isExtended {
		owner, local, visible = o.NewStr(before), after, o.NewDict()
		if options := p.sectionOrDefaults(owner); options != nil {
			visible = p.visible(options, o.None)
		}
	}
	key := p.optionName(o.NewStr(local))
	if !t.Contains(visible, key) {
		if isExtended {
			key = o.NewStr(name)
		}
		panic(fault(t, missingReference, option, section, e.raw(section, option), key))
	}
	switch value := t.GetItem(visible, key); {
	case !t.Contains(value, o.NewStr(e.sign)):
		e.result.Add(o.Text(value, "an interpolated value"))
	case isExtended:
		e.expand(owner, key, value, p.visible(p.required(owner, p.sectionOrDefaults(owner)), o.None), depth+1)
	default:
		e.expand(section, option, value, visible, depth+1)
	}
}
