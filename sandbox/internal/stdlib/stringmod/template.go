package stringmod

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/text"
)

var (
	templateClass       = o.NewClass("string.Template").Plain().WithDict()
	defaultPatternClass = o.NewClass("string._DefaultPattern").Final()
)

// defaultPattern is Template.pattern. It compiles on each read, since the class is shared and patterns are not.
type defaultPattern struct{}

func (defaultPattern) Type() *o.Type { return defaultPatternClass.AsType() }

func defineDefaultPattern(c *o.Class) {
	o.Method(c, "__get__(instance, owner=None, /)", func(t *o.Thread, _ o.Value, _ []o.Value) o.Value {
		return compilePattern(t, templateClass, nil)
	})
}

// compilePattern builds the source from the class's attributes, unless it is given.
func compilePattern(t *o.Thread, class *o.Class, source o.Value) o.Value {
	re := t.Env.Import("re")
	if source == nil {
		delimiter := t.Str(t.CallMethod(re, "escape", t.GetAttr(class, "delimiter")))
		name := t.Str(t.GetAttr(class, "idpattern"))
		braced := name
		if own := t.GetAttr(class, "braceidpattern"); t.Truth(own) {
			braced = t.Str(own)
		}
		source = o.NewStr(delimiter + "(?:(?P<escaped>" + delimiter + ")|(?P<named>" + name + `)|\{(?P<braced>` + braced + `)\}|(?P<invalid>))`)
	}
	return t.CallMethod(re, "compile", source, t.Binary(o.Or, t.GetAttr(class, "flags"), t.GetAttr(re, "VERBOSE")))
}

// placeholder is one match of a template's pattern.
type placeholder struct {
	match o.Value
	// name is nil for an escaped delimiter, or an invalid placeholder.
	name      o.Value
	isInvalid bool
}

func readPlaceholder(t *o.Thread, template, match o.Value) placeholder {
	group := func(name string) o.Value { return t.CallMethod(match, "group", o.NewStr(name)) }
	name := group("named")
	if !t.Truth(name) {
		name = group("braced")
	}
	switch {
	case !o.IsNone(name):
		return placeholder{match: match, name: name}
	case !o.IsNone(group("escaped")):
		return placeholder{match: match}
	case !o.IsNone(group("invalid")):
		return placeholder{match: match, isInvalid: true}
	}
	panic(o.ValueError.New(o.NewStr("Unrecognized named group in pattern"), t.GetAttr(template, "pattern")))
}

func placeholders(t *o.Thread, template o.Value) func(func(placeholder) bool) {
	return func(yield func(placeholder) bool) {
		for match := range t.Each(t.CallMethod(t.GetAttr(template, "pattern"), "finditer", t.GetAttr(template, "template"))) {
			if !yield(readPlaceholder(t, template, match)) {
				return
			}
		}
	}
}

func (p placeholder) invalid(t *o.Thread, template o.Value) *o.Exception {
	end := t.CallMethod(p.match, "start", o.NewStr("invalid"))
	before := t.GetItem(t.GetAttr(template, "template"), &o.Slice{Start: o.None, Stop: end, Step: o.None})
	line, column := 1, 1
	if lines := text.SplitLines(t, t.Str(before), true); len(lines) > 0 {
		line, column = len(lines), t.Len(lines[len(lines)-1])
	}
	return o.ValueError.Errorf("Invalid placeholder in string: line %d, col %d", line, column)
}

func substitute(t *o.Thread, template, mapping o.Value, keywords *o.Dict, isSafe bool) o.Value {
	valueOf := func(name o.Value) o.Value {
		if mapping == nil || keywords.Get(t, name) != nil {
			return t.StrValue(t.GetItem(keywords, name))
		}
		return t.StrValue(t.GetItem(mapping, name))
	}
	replace := o.NewFunc("convert(match, /)", func(t *o.Thread, a []o.Value) (replacement o.Value) {
		switch p := readPlaceholder(t, template, a[0]); {
		case p.name != nil && isSafe:
			t.Catch(o.KeyError, func() { replacement = valueOf(p.name) })
		case p.name != nil:
			return valueOf(p.name)
		case !p.isInvalid:
			return t.GetAttr(template, "delimiter")
		case !isSafe:
			panic(p.invalid(t, template))
		}
		if replacement == nil {
			return t.CallMethod(a[0], "group")
		}
		return replacement
	})
	return t.CallMethod(t.GetAttr(template, "pattern"), "sub", replace, t.GetAttr(template, "template"))
}

func defineTemplate(c *o.Class) {
	const ignoreCase = 2
	o.DictAttribute(c)
	c.Set("delimiter", o.NewStr("$"))
	c.Set("idpattern", o.NewStr("(?a:[_a-z][_a-z0-9]*)"))
	c.Set("braceidpattern", o.None)
	c.Set("flags", o.Int(ignoreCase))
	c.Set("pattern", defaultPattern{})
	o.ClassMethod(c, "def __init_subclass__()", func(t *o.Thread, class *o.Class, _ []o.Value) o.Value {
		t.SetAttr(class, "pattern", compilePattern(t, class, class.Own("pattern")))
		return o.None
	})
	o.Method(c, "def __init__(template)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.SetAttr(self, "template", a[0])
		return o.None
	})
	for _, name := range []string{"substitute", "safe_substitute"} {
		o.Method(c, "def "+name+"(mapping=?, /, **kws)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			return substitute(t, self, a[0], a[1].(*o.Dict), strings.HasPrefix(name, "safe"))
		})
	}
	o.Method(c, "def is_valid()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		for p := range placeholders(t, self) {
			if p.isInvalid {
				return o.False
			}
		}
		return o.True
	})
	o.Method(c, "def get_identifiers()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		names := o.NewDict()
		for p := range placeholders(t, self) {
			if p.name != nil {
				names.Set(t, p.name, o.None)
			}
		}
		return t.Call(o.ListClass, names)
	})
}
