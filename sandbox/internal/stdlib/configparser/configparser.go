// Package configparser is Python's configparser module, on text in memory.
package configparser

import (
	"fmt"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	errorClass         = o.NewClass("configparser.Error", o.ExceptionClass)
	noSection          = o.NewClass("configparser.NoSectionError", errorClass)
	noOption           = o.NewClass("configparser.NoOptionError", errorClass)
	duplicateSection   = o.NewClass("configparser.DuplicateSectionError", errorClass)
	duplicateOption    = o.NewClass("configparser.DuplicateOptionError", errorClass)
	interpolationError = o.NewClass("configparser.InterpolationError", errorClass)
	missingReference   = o.NewClass("configparser.InterpolationMissingOptionError", interpolationError)
	badReference       = o.NewClass("configparser.InterpolationSyntaxError", interpolationError)
	deepReference      = o.NewClass("configparser.InterpolationDepthError", interpolationError)
	parsingError       = o.NewClass("configparser.ParsingError", errorClass)
	missingHeader      = o.NewClass("configparser.MissingSectionHeaderError", parsingError)
	badContinuation    = o.NewClass("configparser.MultilineContinuationError", parsingError)
)

func init() {
	o.RegisterModule("configparser", load)
	errorClass.Define(func(c *o.Class) {
		defineError(c, "msg=''", func(t *o.Thread, a []o.Value) string { return t.Str(a[0]) })
		for _, name := range []string{"__str__", "__repr__"} {
			o.Method(c, "def "+name+"()", func(t *o.Thread, e o.Value, _ []o.Value) o.Value { return t.GetAttr(e, "message") })
		}
	})
	worded(noSection, "section", "No section: %[1]s")
	worded(noOption, "option, section", "No option %[1]s in section: %[2]s")
	worded(missingReference, "option, section, rawval, reference", "Bad value substitution: option %[1]s in section %[2]s "+
		"contains an interpolation key %[4]s which is not a valid option name. Raw value: %[3]s")
	worded(deepReference, "option, section, rawval", "Recursion limit exceeded in value substitution: option %[1]s in section %[2]s "+
		"contains an interpolation key which cannot be substituted in 10 steps. Raw value: %[3]s")
	worded(parsingError, "source", "Source contains parsing errors: %[1]s")
	worded(missingHeader, "source, lineno, line", "File contains no section headers.\nfile: %[1]s, line: %[2]s\n%[3]s")
	worded(badContinuation, "source, lineno, line", "Key without value continued with an indented line.\nfile: %[1]s, line: %[2]s\n%[3]s")
	interpolationError.Define(func(c *o.Class) {
		defineError(c, "option, section, msg", func(t *o.Thread, a []o.Value) string { return t.Str(a[2]) })
	})
	duplicateSection.Define(func(c *o.Class) {
		defineError(c, "section, source=None, lineno=None", func(t *o.Thread, a []o.Value) string {
			return alreadyExists(t, "Section "+t.Repr(a[0]), a[1], a[2])
		})
	})
	duplicateOption.Define(func(c *o.Class) {
		defineError(c, "section, option, source=None, lineno=None", func(t *o.Thread, a []o.Value) string {
			section, option, source, lineno := a[0], a[1], a[2], a[3]
			return alreadyExists(t, "Option "+t.Repr(option)+" in section "+t.Repr(section), source, lineno)
		})
	})
}

func load(_ *o.Thread, m *o.Module) {
	m.Classes(errorClass, noSection, noOption, duplicateSection, duplicateOption, interpolationError, missingReference, badReference,
		deepReference, parsingError, missingHeader, badContinuation, rawParserClass, parserClass, sectionClass,
		interpolationClass, basicClass, extendedClass)
	m.Set("DEFAULTSECT", o.NewStr("DEFAULT"))
	m.Set("MAX_INTERPOLATION_DEPTH", o.Int(maxReferenceDepth))
	m.Unsupported("ConverterMapping", "UNNAMED_SECTION")
}

// defineError gives an exception an __init__ that keeps each argument as an attribute.
func defineError(c *o.Class, parameters string, describe func(t *o.Thread, a []o.Value) string) {
	o.Method(c, "def __init__("+parameters+")", func(t *o.Thread, e *o.Exception, a []o.Value) o.Value {
		e.Args = o.NewTuple(a...)
		t.SetAttr(e, "message", o.NewStr(describe(t, a)))
		for i, name := range parameterNames(parameters) {
			t.SetAttr(e, name, a[i])
		}
		return o.None
	})
}

func parameterNames(parameters string) []string {
	names := strings.Split(parameters, ", ")
	for i := range names {
		names[i], _, _ = strings.Cut(names[i], "=")
	}
	return names
}

// worded makes an exception's message from the reprs of its arguments.
func worded(class *o.Class, parameters, format string) {
	class.Define(func(c *o.Class) {
		defineError(c, parameters, func(t *o.Thread, a []o.Value) string {
			reprs := make([]any, len(a))
			for i, v := range a {
				reprs[i] = t.Repr(v)
			}
			return fmt.Sprintf(format, reprs...)
		})
	})
}

func alreadyExists(t *o.Thread, what string, source, line o.Value) string {
	if o.IsNone(source) {
		return what + " already exists"
	}
	where := t.Repr(source)
	if !o.IsNone(line) {
		where += fmt.Sprintf(" [line %2d]", t.Index(line))
	}
	return "While reading from " + where + ": " + strings.ToLower(what[:1]) + what[1:] + " already exists"
}

func fault(t *o.Thread, class *o.Class, args ...o.Value) *o.Exception {
	return t.ExceptionFrom(t.Call(class, args...))
}
