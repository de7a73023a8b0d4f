package object

import (
	"fmt"
	"slices"
)

// CodeClass is the class of __code__.
var CodeClass = NewClass("code").Final()

func (*Code) Type() *Type { return CodeClass.AsType() }

// variableNames lists parameters and variables in the order of co_varnames.
func (c *Code) variableNames() []string {
	s := &c.Signature
	start, end := s.KeywordOnly()
	names := slices.Concat(s.Names[:s.Positional], s.Names[start:end], s.Names[s.Positional:start], s.Names[end:])
	for slot, name := range c.Complete().VM.Varnames {
		if slot >= len(s.Names) && name != "" && !c.holdsCell(slot) {
			names = append(names, name)
		}
	}
	return names
}

func (c *Code) namesOf(slots []int) (names []string) {
	for _, slot := range slots {
		if name := c.VM.Varnames[slot]; name != "" {
			names = append(names, name)
		}
	}
	return names
}

// The bits of co_flags.
const (
	flagsOfFunction = 0x1 | 0x2
	flagVarArgs     = 0x4
	flagVarKeywords = 0x8
	flagNested      = 0x10
	// FlagFutureAnnotations is also a flag of compile().
	FlagFutureAnnotations = 0x1000000
)

func (c *Code) flags() int {
	flags := [...]int{GeneratorCode: 0x20, CoroutineCode: 0x80, AsyncGeneratorCode: 0x200}[c.Kind]
	for flag, isSet := range map[int]bool{
		flagsOfFunction: c.IsFunction, flagVarArgs: c.Signature.HasVarArgs, flagVarKeywords: c.Signature.HasVarKeywords,
		flagNested: c.IsNested, FlagFutureAnnotations: c.HasFutureAnnotations,
	} {
		if isSet {
			flags |= flag
		}
	}
	return flags
}

// replaced is code.replace, for what a traceback shows.
func (c *Code) replaced(name, qualName, filename string) *Code {
	changed := *c.Complete()
	changed.Name, changed.QualName, changed.spareFrames, changed.bound, changed.twin = name, qualName, nil, nil, nil
	if filename != c.Source.Filename {
		changed.Source = &Source{Filename: filename, Text: c.Source.Text, Origin: c.Source.Origin}
	}
	changed.Remake = func(globals *Dict, hasLocals bool) *Code {
		return c.Remake(globals, hasLocals).replaced(name, qualName, filename)
	}
	return &changed
}

func replaceInCode(t *Thread, c *Code, a []Value) Value {
	texts := map[string]string{"co_name": c.Name, "co_qualname": c.QualName, "co_filename": c.Source.Filename}
	for key, value := range a[0].(*Dict).All() {
		field := t.Str(key)
		if _, isText := texts[field]; isText {
			texts[field] = Text(value, "replace() argument '"+field+"'")
		} else if old := t.LookupAttr(c, field); old == nil || !t.Test(Eq, old, value) {
			panic(Unsupported("replacing a code object's " + field))
		}
	}
	return c.replaced(texts["co_name"], texts["co_qualname"], texts["co_filename"])
}

func defineCode(c *Class) {
	count := func(name string, get func(*Code) int) {
		Getter(c, name, func(_ *Thread, code *Code) Value { return Int(get(code)) })
	}
	names := func(name string, get func(*Code) []string) {
		Getter(c, name, func(_ *Thread, code *Code) Value { return TupleOf(NewStrList(get(code.Complete())).Items) })
	}
	Getter(c, "co_name", func(_ *Thread, code *Code) Value { return NewStr(code.Name) })
	Getter(c, "co_qualname", func(_ *Thread, code *Code) Value { return NewStr(code.QualName) })
	Getter(c, "co_filename", func(_ *Thread, code *Code) Value { return NewStr(code.Source.Filename) })
	count("co_firstlineno", func(code *Code) int { return code.FirstLine })
	count("co_argcount", func(code *Code) int { return code.Signature.Positional })
	count("co_posonlyargcount", func(code *Code) int { return code.Signature.PositionalOnly })
	count("co_kwonlyargcount", func(code *Code) int {
		start, end := code.Signature.KeywordOnly()
		return end - start
	})
	count("co_nlocals", func(code *Code) int { return len(code.variableNames()) })
	count("co_flags", (*Code).flags)
	names("co_varnames", (*Code).variableNames)
	names("co_freevars", func(code *Code) []string { return code.namesOf(code.FreeSlots) })
	names("co_cellvars", func(code *Code) []string { return code.namesOf(code.CellSlots) })
	Method(c, "replace(**changes)", replaceInCode)
	Method(c, "__replace__(**changes)", replaceInCode)
	Method(c, "__repr__()", func(t *Thread, code *Code, _ []Value) Value {
		return NewStr(fmt.Sprintf("<code object %s at %s, file \"%s\", line %d>", code.Name, t.Address(code), code.Source.Filename, code.FirstLine))
	})
}

func init() { CodeClass.Define(defineCode) }
