// Package textwrap is Python's textwrap module.
package textwrap

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/text"
)

var wrapperClass = o.NewClass("textwrap.TextWrapper").Plain().WithDict()

func init() {
	o.RegisterModule("textwrap", load)
	wrapperClass.Define(defineWrapper)
}

func load(_ *o.Thread, m *o.Module) {
	m.Classes(wrapperClass)
	for _, name := range []string{"wrap", "fill"} {
		m.Func("def "+name+"(text, width=70, **kwargs)", func(t *o.Thread, a []o.Value) o.Value {
			return t.CallMethod(t.CallWith(wrapperClass, a[1:2], a[2].(*o.Dict)), name, a[0])
		})
	}
	m.Func("def shorten(text, width, **kwargs)", func(t *o.Thread, a []o.Value) o.Value {
		options := a[2].(*o.Dict)
		if options.GetString("max_lines") != nil {
			panic(o.TypeError.Errorf("textwrap.TextWrapper() got multiple values for keyword argument 'max_lines'"))
		}
		options.SetString("max_lines", o.Int(1))
		wrapper := t.CallWith(wrapperClass, a[1:2], options)
		words := o.NewList(text.Words(t, text.Receiver(t, a[0], "strip")))
		return t.CallMethod(wrapper, "fill", t.CallMethod(o.NewStr(" "), "join", words))
	})
	m.Func("def dedent(text)", func(t *o.Thread, a []o.Value) o.Value { return dedent(t, text.Subject(a[0])) })
	m.Func("def indent(text, prefix, predicate=None)", indent)
}

const wrapperParameters = "width=70, initial_indent='', subsequent_indent='', expand_tabs=True, replace_whitespace=True, " +
	"fix_sentence_endings=False, break_long_words=True, drop_whitespace=True, break_on_hyphens=True, tabsize=8, " +
	"*, max_lines=None, placeholder=' [...]'"

func defineWrapper(c *o.Class) {
	o.DictAttribute(c)
	names := strings.Split(strings.Replace(wrapperParameters, "*, ", "", 1), ", ")
	o.Method(c, "def __init__("+wrapperParameters+")", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		for i, parameter := range names {
			name, _, _ := strings.Cut(parameter, "=")
			t.SetAttr(self, name, a[i])
		}
		return o.None
	})
	defineSteps(c)
	o.Method(c, "def wrap(text)", wrap)
	o.Method(c, "def fill(text)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return t.CallMethod(o.NewStr("\n"), "join", t.CallMethod(self, "wrap", a[0]))
	})
}

func isBlank(line string) bool { return strings.TrimLeftFunc(line, chars.IsSpace) == "" }

func indent(t *o.Thread, a []o.Value) o.Value {
	parts := o.NewList(nil)
	for _, line := range text.SplitLines(t, text.Receiver(t, a[0], "splitlines"), true) {
		if o.IsNone(a[2]) && !isBlank(t.Str(line)) || !o.IsNone(a[2]) && t.Truth(t.Call(a[2], line)) {
			parts.Append(t, a[1])
		}
		parts.Append(t, line)
	}
	return t.CallMethod(o.EmptyStr, "join", parts)
}

func dedent(t *o.Thread, source string) o.Value {
	// margin is -1 until a line has text.
	margin, first := -1, ""
	for line := range strings.SplitSeq(source, "\n") {
		t.Tick()
		depth := len(line) - len(strings.TrimLeft(line, " \t"))
		if depth == len(line) {
			continue
		}
		if margin < 0 {
			margin, first = depth, line
		}
		shared := 0
		for shared < min(margin, depth) && line[shared] == first[shared] {
			shared++
		}
		margin = shared
	}
	out := t.NewBuilder()
	for line := range strings.Lines(source) {
		if t.Tick(); strings.TrimLeft(line, " \t\n") == "" {
			out.Add(strings.TrimLeft(line, " \t"))
		} else {
			out.Add(line[margin:])
		}
	}
	return out.Str()
}
