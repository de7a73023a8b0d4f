package configparser

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collectionsabc"
)

var (
	rawParserClass = o.NewClass("configparser.RawConfigParser", collectionsabc.MutableMapping).WithDict()
	parserClass    = o.NewClass("configparser.ConfigParser", rawParserClass)
	stateClass     = o.NewClass("configparser._State").Final()
)

func init() { rawParserClass.Define(defineParser) }

// parser is the state of a RawConfigParser, kept in a field of the instance.
type parser struct {
	t    *o.Thread
	self o.Value
	// sections maps each name to a dict of options.
	sections, defaults                        *o.Dict
	interpolation                             o.Value
	delimiters, comments, inlineComments      []string
	isStrict, allowsNoValue, allowsEmptyLines bool
}

func (*parser) Type() *o.Type { return stateClass.AsType() }

const stateField = "state"

func parserOf(self o.Value) *parser {
	if own := o.AttributesOf(self); own != nil {
		if p, ok := own.Field(stateField).(*parser); ok {
			return p
		}
	}
	panic(o.AttributeError.Errorf("'%s' object has no attribute '_sections'", o.TypeName(self)))
}

func texts(t *o.Thread, iterable o.Value, fallback ...string) (all []string) {
	if iterable == nil {
		return fallback
	} else if t.Truth(iterable) {
		for _, item := range t.Collect(iterable) {
			all = append(all, o.Text(item, "each delimiter and prefix"))
		}
	}
	return all
}

func initParser(t *o.Thread, self o.Value, a []o.Value) o.Value {
	defaults, dictType, allowNoValue, delimiters, commentPrefixes, inlinePrefixes := a[0], a[1], a[2], a[3], a[4], a[5]
	strict, emptyLinesInValues, defaultSection, interpolation, converters, allowUnnamedSection := a[6], a[7], a[8], a[9], a[10], a[11]
	if dictType != nil && dictType != o.Value(o.DictClass) && t.Str(t.GetAttr(dictType, "__name__")) != "OrderedDict" {
		panic(o.Unsupported("a dict_type other than dict or OrderedDict"))
	} else if t.Truth(allowUnnamedSection) {
		panic(o.Unsupported("allow_unnamed_section"))
	}
	if interpolation == nil && o.IsInstance(self, parserClass) {
		interpolation = t.Call(basicClass)
	} else if o.IsNone(interpolation) {
		interpolation = t.Call(interpolationClass)
	} else if !o.IsInstance(interpolation, interpolationClass) {
		panic(o.TypeError.Errorf("interpolation= must be None or an instance of Interpolation; got an object of type %s",
			t.Repr(o.ClassOf(interpolation))))
	}
	p := &parser{
		t: t, self: self, sections: o.NewDict(), defaults: o.NewDict(), allowsNoValue: t.Truth(allowNoValue),
		delimiters: texts(t, delimiters, "=", ":"), comments: texts(t, commentPrefixes, "#", ";"), inlineComments: texts(t, inlinePrefixes),
		isStrict: t.Truth(strict), allowsEmptyLines: t.Truth(emptyLinesInValues), interpolation: t.Call(interpolationClass),
	}
	if len(p.delimiters) == 0 {
		panic(o.Unsupported("a parser without delimiters"))
	}
	o.AttributesOf(self).SetField(stateField, p)
	t.SetAttr(self, "default_section", defaultSection)
	if converters != nil {
		t.EachPair(converters, p.addConverter)
	}
	if t.Truth(defaults) && p.checksTypes() {
		p.readSection(defaultSection, defaults, o.NewStr("<dict>"))
	} else if t.Truth(defaults) {
		t.EachPair(defaults, func(key, value o.Value) { p.defaults.Set(t, p.optionName(key), value) })
	}
	p.interpolation = interpolation
	return o.None
}

func (p *parser) checksTypes() bool { return o.IsInstance(p.self, parserClass) }

func (p *parser) defaultName() o.Value { return p.t.GetAttr(p.self, "default_section") }

func (p *parser) isDefault(section o.Value) bool { return p.t.Equal(section, p.defaultName()) }

func (p *parser) optionName(option o.Value) o.Value {
	return p.t.CallMethod(p.self, "optionxform", option)
}

// section returns a section's own options, or nil. The default section is not one.
func (p *parser) section(name o.Value) *o.Dict {
	options, _ := p.sections.Get(p.t, name).(*o.Dict)
	return options
}

func (p *parser) sectionOrDefaults(name o.Value) *o.Dict {
	if options := p.section(name); options != nil {
		return options
	} else if p.isDefault(name) {
		return p.defaults
	}
	return nil
}

// writable also takes an empty name for the default section.
func (p *parser) writable(name o.Value) *o.Dict {
	if !p.t.Truth(name) {
		return p.defaults
	}
	return p.required(name, p.sectionOrDefaults(name))
}

func (p *parser) required(name o.Value, options *o.Dict) *o.Dict {
	if options == nil {
		panic(fault(p.t, noSection, name))
	}
	return options
}

// visible merges the defaults, a section's options and the caller's variables.
func (p *parser) visible(options *o.Dict, variables o.Value) *o.Dict {
	all := p.defaults.Copy()
	all.Update(p.t, options)
	if p.t.Truth(variables) {
		p.t.EachPair(variables, func(key, value o.Value) {
			if !o.IsNone(value) {
				value = p.t.StrValue(value)
			}
			all.Set(p.t, p.optionName(key), value)
		})
	}
	return all
}

// lookupOptions are the keyword parameters of every getter, after the section and the option.
const lookupOptions = "*, raw=False, vars=None, fallback=?"

// lookUp takes the arguments of get.
func (p *parser) lookUp(a []o.Value) o.Value {
	section, isRaw, variables, fallback := a[0], p.t.Truth(a[2]), a[3], a[4]
	options := p.sectionOrDefaults(section)
	if options == nil && fallback != nil {
		return fallback
	}
	all, option := p.visible(p.required(section, options), variables), p.optionName(a[1])
	value := all.Get(p.t, option)
	switch {
	case value == nil && fallback != nil:
		return fallback
	case value == nil:
		panic(fault(p.t, noOption, option, section))
	case isRaw || o.IsNone(value):
		return value
	}
	return p.t.CallMethod(p.interpolation, "before_get", p.self, section, option, value, all)
}

// converted goes through get, which a subclass may override. A fallback is not converted.
func (p *parser) converted(a []o.Value, convert func(o.Value) o.Value) (value o.Value) {
	t, fallback := p.t, a[4]
	raised := t.Try(func() {
		value = convert(t.Invoke(t.GetAttr(p.self, "get"), nil, slices.Clone(a[:4]), []string{"raw", "vars"}))
	})
	switch {
	case raised == nil:
		return value
	case fallback != nil && (raised.Is(noSection) || raised.Is(noOption)):
		return fallback
	}
	panic(raised.Again())
}

func (p *parser) addConverter(name, convert o.Value) {
	getter := o.NewFunc("def get(section, option, "+lookupOptions+")", func(t *o.Thread, a []o.Value) o.Value {
		return p.converted(a, func(v o.Value) o.Value { return t.Call(convert, v) })
	})
	p.t.SetAttr(p.self, "get"+o.Text(name, "a converter's name"), getter)
}

func (p *parser) boolean(v o.Value) o.Value {
	states, word := p.t.GetAttr(p.self, "BOOLEAN_STATES"), p.t.CallMethod(v, "lower")
	if !p.t.Contains(states, word) {
		panic(o.ValueError.Errorf("Not a boolean: %s", p.t.Str(v)))
	}
	return p.t.GetItem(states, word)
}

func requireText(v o.Value, what string) {
	if !o.IsInstance(v, o.StrClass) {
		panic(o.TypeError.Errorf("%s must be strings", what))
	}
}

func (p *parser) checkOption(option, value o.Value) {
	if requireText(option, "option keys"); !p.allowsNoValue || p.t.Truth(value) {
		requireText(value, "option values")
	}
}

func (p *parser) set(section, option, value o.Value) {
	if p.checksTypes() {
		p.checkOption(option, value)
	}
	if p.t.Truth(value) {
		value = p.t.CallMethod(p.interpolation, "before_set", p.self, section, option, value)
	}
	p.writable(section).Set(p.t, p.optionName(option), value)
}

func (p *parser) addSection(name o.Value) {
	if p.checksTypes() {
		requireText(name, "section names")
	}
	if p.isDefault(name) {
		panic(o.ValueError.Errorf("Invalid section name: %s", p.t.Repr(name)))
	} else if p.section(name) != nil {
		panic(fault(p.t, duplicateSection, name))
	}
	p.sections.Set(p.t, name, o.NewDict())
}

// readSection takes options from a mapping.
func (p *parser) readSection(name, options, source o.Value) {
	t, seen := p.t, o.NewSet()
	if name = t.StrValue(name); p.sectionOrDefaults(name) == nil {
		t.CallMethod(p.self, "add_section", name)
	}
	for _, item := range t.Collect(t.CallMethod(options, "items")) {
		pair := t.Unpack(item, 2)
		key, value := pair[0], pair[1]
		if key = p.optionName(t.StrValue(key)); !o.IsNone(value) {
			value = t.StrValue(value)
		}
		if p.isStrict && seen.Contains(t, key) {
			panic(fault(t, duplicateOption, name, key, source))
		}
		seen.Add(t, key)
		t.CallMethod(p.self, "set", name, key, value)
	}
}

func (p *parser) write(file o.Value, hasSpaces bool) {
	t, delimiter := p.t, p.delimiters[0]
	if hasSpaces {
		delimiter = " " + delimiter + " "
	}
	writeSection := func(name, options o.Value) {
		t.CallMethod(file, "write", o.NewStr("["+t.Str(name)+"]\n"))
		t.EachPair(options, func(key, value o.Value) {
			line := t.Str(key)
			if value = t.CallMethod(p.interpolation, "before_write", p.self, name, key, value); !o.IsNone(value) || !p.allowsNoValue {
				line += delimiter + t.Str(t.CallMethod(t.StrValue(value), "replace", o.NewStr("\n"), o.NewStr("\n\t")))
			}
			t.CallMethod(file, "write", o.NewStr(line+"\n"))
		})
		t.CallMethod(file, "write", o.NewStr("\n"))
	}
	if p.defaults.Len() > 0 {
		writeSection(p.defaultName(), p.defaults)
	}
	t.EachPair(p.sections, writeSection)
}

func method(c *o.Class, signature string, run func(t *o.Thread, p *parser, a []o.Value) o.Value) {
	o.Method(c, "def "+signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value { return run(t, parserOf(self), a) })
}

// procedure is a method that returns None.
func procedure(c *o.Class, signature string, run func(t *o.Thread, p *parser, a []o.Value)) {
	method(c, signature, func(t *o.Thread, p *parser, a []o.Value) o.Value {
		run(t, p, a)
		return o.None
	})
}

func defineParser(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(defaults=None, dict_type=?, allow_no_value=False, *, delimiters=?, comment_prefixes=?, "+
		"inline_comment_prefixes=None, strict=True, empty_lines_in_values=True, default_section='DEFAULT', interpolation=?, "+
		"converters=?, allow_unnamed_section=False)", initParser)
	o.Method(c, "def optionxform(optionstr)", func(t *o.Thread, _ o.Value, a []o.Value) o.Value { return t.CallMethod(a[0], "lower") })
	states := o.NewDict()
	for i, word := range strings.Fields("1 yes true on 0 no false off") {
		states.SetString(word, o.Bool(i < 4))
	}
	c.Set("BOOLEAN_STATES", &o.MappingProxy{Mapping: states})
	for _, name := range []string{"SECTCRE", "OPTCRE", "converters"} {
		o.Property(c, name, func(*o.Thread, o.Value) o.Value { panic(o.Unsupported("ConfigParser." + name)) },
			func(*o.Thread, o.Value, o.Value) { panic(o.Unsupported("ConfigParser." + name)) })
	}
	defineInputAndOutput(c)
	defineGetters(c)
	defineEditors(c)
	defineMapping(c)
}

func defineInputAndOutput(c *o.Class) {
	o.Method(c, "def read(filenames, encoding=None)", readFiles)
	procedure(c, "read_string(string, source='<string>')", func(t *o.Thread, p *parser, a []o.Value) {
		t.CallMethod(p.self, "read_file", t.CallMethod(t.Env.Import("io"), "StringIO", a[0]), a[1])
	})
	procedure(c, "read_file(f, source=None)", func(t *o.Thread, p *parser, a []o.Value) {
		source := a[1]
		if o.IsNone(source) {
			if source = t.LookupAttr(a[0], "name"); source == nil {
				source = o.NewStr("<???>")
			}
		}
		p.read(a[0], source)
	})
	procedure(c, "read_dict(dictionary, source='<dict>')", func(t *o.Thread, p *parser, a []o.Value) {
		for item := range t.Each(t.CallMethod(a[0], "items")) {
			pair := t.Unpack(item, 2)
			p.readSection(pair[0], pair[1], a[1])
		}
	})
	procedure(c, "write(fp, space_around_delimiters=True)", func(t *o.Thread, p *parser, a []o.Value) { p.write(a[0], t.Truth(a[1])) })
}

func defineGetters(c *o.Class) {
	method(c, "get(section, option, "+lookupOptions+")", func(_ *o.Thread, p *parser, a []o.Value) o.Value { return p.lookUp(a) })
	for name, convert := range map[string]func(p *parser, v o.Value) o.Value{
		"getint":     func(p *parser, v o.Value) o.Value { return p.t.Call(o.IntClass, v) },
		"getfloat":   func(p *parser, v o.Value) o.Value { return p.t.Call(o.FloatClass, v) },
		"getboolean": (*parser).boolean,
	} {
		method(c, name+"(section, option, "+lookupOptions+")", func(_ *o.Thread, p *parser, a []o.Value) o.Value {
			return p.converted(a, func(v o.Value) o.Value { return convert(p, v) })
		})
	}
	method(c, "defaults()", func(_ *o.Thread, p *parser, _ []o.Value) o.Value { return p.defaults })
	method(c, "sections()", func(t *o.Thread, p *parser, _ []o.Value) o.Value { return o.NewList(t.Collect(p.sections)) })
	method(c, "has_section(section)", func(_ *o.Thread, p *parser, a []o.Value) o.Value { return o.Bool(p.section(a[0]) != nil) })
	method(c, "options(section)", func(t *o.Thread, p *parser, a []o.Value) o.Value {
		all := p.required(a[0], p.section(a[0])).Copy()
		all.Update(t, p.defaults)
		return o.NewList(t.Collect(all))
	})
	method(c, "has_option(section, option)", func(t *o.Thread, p *parser, a []o.Value) o.Value {
		if t.Truth(a[0]) && p.sectionOrDefaults(a[0]) == nil {
			return o.False
		}
		option := p.optionName(a[1])
		return o.Bool(t.Contains(p.writable(a[0]), option) || t.Contains(p.defaults, option))
	})
	method(c, "items(section=?, raw=False, vars=None)", func(t *o.Thread, p *parser, a []o.Value) o.Value {
		if a[0] == nil {
			return t.Call(collectionsabc.ItemsView, p.self)
		}
		options, pairs := p.required(a[0], p.sectionOrDefaults(a[0])), o.NewList(nil)
		all := p.visible(options, a[2])
		for option := range t.Each(p.visible(options, o.None)) {
			value := t.GetItem(all, option)
			if !t.Truth(a[1]) {
				value = t.CallMethod(p.interpolation, "before_get", p.self, a[0], option, value, all)
			}
			pairs.Append(t, o.NewTuple(option, value))
		}
		return pairs
	})
}

func defineEditors(c *o.Class) {
	procedure(c, "add_section(section)", func(_ *o.Thread, p *parser, a []o.Value) { p.addSection(a[0]) })
	procedure(c, "set(section, option, value=None)", func(_ *o.Thread, p *parser, a []o.Value) { p.set(a[0], a[1], a[2]) })
	method(c, "remove_section(section)", func(t *o.Thread, p *parser, a []o.Value) o.Value {
		return o.Bool(p.sections.Delete(t, a[0]) != nil)
	})
	method(c, "remove_option(section, option)", func(t *o.Thread, p *parser, a []o.Value) o.Value {
		return o.Bool(p.writable(a[0]).Delete(t, p.optionName(a[1])) != nil)
	})
}

func defineMapping(c *o.Class) {
	method(c, "__len__()", func(_ *o.Thread, p *parser, _ []o.Value) o.Value { return o.Int(p.sections.Len() + 1) })
	method(c, "__contains__(key)", func(_ *o.Thread, p *parser, a []o.Value) o.Value { return o.Bool(p.sectionOrDefaults(a[0]) != nil) })
	method(c, "__iter__()", func(t *o.Thread, p *parser, _ []o.Value) o.Value {
		return o.NewList(append([]o.Value{p.defaultName()}, t.Collect(p.sections)...)).Iter()
	})
	method(c, "__getitem__(key)", func(t *o.Thread, p *parser, a []o.Value) o.Value {
		if p.sectionOrDefaults(a[0]) == nil {
			panic(o.MissingKey(p.sections, a[0]))
		}
		return t.Call(sectionClass, p.self, a[0])
	})
	procedure(c, "__setitem__(key, value)", func(t *o.Thread, p *parser, a []o.Value) {
		if options := p.sectionOrDefaults(a[0]); options != nil {
			if o.IsInstance(a[1], sectionClass) && parserOf(t.GetAttr(a[1], "parser")) == p && t.Equal(t.GetAttr(a[1], "name"), a[0]) {
				return
			}
			options.Clear()
		}
		sections := o.NewDict()
		sections.Set(t, a[0], a[1])
		t.CallMethod(p.self, "read_dict", sections)
	})
	procedure(c, "__delitem__(key)", func(t *o.Thread, p *parser, a []o.Value) {
		if p.isDefault(a[0]) {
			panic(o.ValueError.Errorf("Cannot remove the default section."))
		} else if p.sections.Delete(t, a[0]) == nil {
			panic(o.KeyError.New(a[0]))
		}
	})
	method(c, "popitem()", func(t *o.Thread, p *parser, _ []o.Value) o.Value {
		name, _ := p.sections.PopEnd(false)
		if name == nil {
			panic(o.KeyError.New())
		}
		return o.NewTuple(name, t.Call(sectionClass, p.self, name))
	})
}
