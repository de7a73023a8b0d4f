// Package warnings is Python's warnings module.
package warnings

import (
	"fmt"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/sys"
)

var (
	catcherClass = o.NewClass("warnings.catch_warnings").Final()
	messageClass = o.NewClass("warnings.WarningMessage").Plain().WithDict()
)

func init() {
	o.RegisterModule("warnings", load)
	catcherClass.Define(defineCatcher)
}

type filter struct {
	action string
	// message and module are compiled patterns, or nil.
	message, module o.Value
	category        *o.Class
	line            int
}

// settings is what catch_warnings saves and restores.
type settings struct {
	filters []filter
	// log receives the warnings while they are being recorded.
	log *o.List
	// shown holds the warnings that are shown only once.
	shown map[string]bool
	// module has the showwarning and formatwarning in force, and usualShow is its own.
	module    *o.Module
	usualShow o.Value
	// source is where the last warning came from, since formatwarning gets only its name.
	source *o.Source
}

func load(t *o.Thread, m *o.Module) {
	s := o.State[settings](t)
	for _, category := range []*o.Class{o.PendingDeprecationWarning, o.ImportWarning, o.ResourceWarning} {
		s.add(filter{action: "ignore", category: category}, true)
	}
	m.Classes(catcherClass, messageClass, deprecatedClass)
	m.Func("def formatwarning(message, category, filename, lineno, line=None)", formatWarning)
	s.module, s.usualShow = m, m.Func("def showwarning(message, category, filename, lineno, file=None, line=None)", showWarning)
	m.Func("warn(message, category=None, stacklevel=1, source=None, *, skip_file_prefixes=())", func(t *o.Thread, a []o.Value) o.Value {
		warning, isInstance := a[0].(*o.Exception)
		if !isInstance || !warning.Is(o.Warning) {
			category := o.UserWarning
			if !o.IsNone(a[1]) {
				category = categoryOf(a[1])
			}
			warning = t.ExceptionFrom(t.Call(category, a[0]))
		}
		s.warn(t, warning, t.Index(a[2]))
		return o.None
	})
	m.Func("def simplefilter(action, category=?, lineno=0, append=False)", func(t *o.Thread, a []o.Value) o.Value {
		s.add(filter{action: actionOf(t, a[0]), category: categoryOf(a[1]), line: t.Index(a[2])}, t.Truth(a[3]))
		return o.None
	})
	m.Func("def filterwarnings(action, message='', category=?, module='', lineno=0, append=False)", func(t *o.Thread, a []o.Value) o.Value {
		s.add(filter{actionOf(t, a[0]), pattern(t, "(?i)", a[1]), pattern(t, "", a[3]), categoryOf(a[2]), t.Index(a[4])}, t.Truth(a[5]))
		return o.None
	})
	m.Func("def resetwarnings()", func(*o.Thread, []o.Value) o.Value {
		s.filters, s.shown = nil, nil
		return o.None
	})
	m.Unsupported("warn_explicit", "filters")
}

func categoryOf(v o.Value) *o.Class {
	if v == nil {
		return o.Warning
	}
	class, ok := v.(*o.Class)
	if !ok || !class.IsSubclass(o.Warning) {
		panic(o.TypeError.Errorf("category must be a Warning subclass, not '%s'", o.TypeName(v)))
	}
	return class
}

func actionOf(t *o.Thread, v o.Value) string {
	action := t.Str(v)
	if !slices.Contains([]string{"error", "ignore", "always", "all", "default", "module", "once"}, action) {
		panic(o.ValueError.Errorf("invalid action: %s", t.Repr(v)))
	}
	return action
}

func pattern(t *o.Thread, flags string, v o.Value) o.Value {
	if text := o.Text(v, "a filter's pattern"); text != "" {
		return t.CallMethod(t.Env.Import("re"), "compile", o.NewStr(flags+text))
	}
	return nil
}

func (s *settings) add(f filter, isLast bool) {
	others := slices.DeleteFunc(slices.Clone(s.filters), func(other filter) bool { return other == f })
	if s.shown = nil; isLast {
		s.filters = append(others, f)
	} else {
		s.filters = slices.Insert(others, 0, f)
	}
}

func (s *settings) actionFor(t *o.Thread, category *o.Class, text string, line int) string {
	matches := func(pattern o.Value, text string) bool {
		return pattern == nil || t.Truth(t.CallMethod(pattern, "match", o.NewStr(text)))
	}
	for _, f := range s.filters {
		t.Tick()
		if category.IsSubclass(f.category) && (f.line == 0 || f.line == line) && matches(f.message, text) && matches(f.module, "__main__") {
			return f.action
		}
	}
	return "default"
}

func (s *settings) warn(t *o.Thread, warning *o.Exception, stackLevel int) {
	source, line := &o.Source{Filename: "<sys>"}, 0
	var stack []*o.Traceback
	for entry := t.Stack(); entry != nil; entry = entry.Next {
		stack = append(stack, entry)
	}
	if index := len(stack) - max(stackLevel, 1); index >= 0 {
		source, line = stack[index].Code.Source, int(stack[index].Span().Line)
	}
	category, text := o.ClassOf(warning), t.Str(warning)
	key := category.FullName() + "\x00" + text
	switch s.actionFor(t, category, text, line) {
	case "error":
		panic(warning)
	case "ignore":
		return
	case "default":
		key += fmt.Sprintf("\x00%p %d", source, line)
		fallthrough
	case "module", "once":
		if s.shown[key] {
			return
		}
		if s.shown == nil {
			s.shown = map[string]bool{}
		}
		s.shown[key] = true
	}
	s.source = source
	t.Call(t.GetAttr(s.module, "showwarning"), warning, category, o.NewStr(source.Filename), o.Int(line), o.None, o.None)
}

func showWarning(t *o.Thread, a []o.Value) o.Value {
	s := o.State[settings](t)
	if s.log == nil {
		sys.WriteError(t, a[4], t.Str(t.CallMethod(s.module, "formatwarning", a[0], a[1], a[2], a[3], a[5])))
		return o.None
	}
	record := o.NewInstance(messageClass, nil)
	for i, name := range []string{"message", "category", "filename", "lineno", "file", "line"} {
		record.Dict().SetString(name, a[i])
	}
	s.log.Append(t, record)
	return o.None
}

func formatWarning(t *o.Thread, a []o.Value) o.Value {
	filename, code := t.Str(a[2]), ""
	report := fmt.Sprintf("%s:%s: %s: %s\n", filename, t.Str(a[3]), t.Str(t.GetAttr(a[1], "__name__")), t.Str(a[0]))
	line, isNumber := a[3].(o.Int)
	if source := o.State[settings](t).source; !o.IsNone(a[4]) {
		code = t.Str(a[4])
	} else if isNumber && source != nil && source.Filename == filename {
		code = source.Line(int(line))
	}
	if code != "" {
		report += "  " + strings.TrimSpace(code) + "\n"
	}
	return o.NewStr(report)
}

type catcher struct {
	isRecording bool
	filter      *filter
	saved       *settings
	savedShow   o.Value
}

func (*catcher) Type() *o.Type { return catcherClass.AsType() }

func defineCatcher(c *o.Class) {
	o.Constructor(c, "def catch_warnings(*, record=False, action=None, category=?, lineno=0)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		self := &catcher{isRecording: t.Truth(a[0])}
		if !o.IsNone(a[1]) {
			self.filter = &filter{action: actionOf(t, a[1]), category: categoryOf(a[2]), line: t.Index(a[3])}
		}
		return self
	})
	o.Method(c, "def __enter__()", func(t *o.Thread, self *catcher, _ []o.Value) o.Value {
		s := o.State[settings](t)
		saved := *s
		saved.shown, s.shown = nil, nil
		self.savedShow, self.saved = t.GetAttr(s.module, "showwarning"), &saved
		if self.filter != nil {
			s.add(*self.filter, false)
		}
		if !self.isRecording {
			return o.None
		}
		s.log = o.NewList(nil)
		s.module.Set("showwarning", s.usualShow)
		return s.log
	})
	o.Method(c, "def __exit__(*exc_info)", func(t *o.Thread, self *catcher, _ []o.Value) o.Value {
		if self.saved == nil {
			panic(o.RuntimeError.Errorf("Cannot exit %s without entering first", t.Repr(self)))
		}
		*o.State[settings](t) = *self.saved
		self.saved.module.Set("showwarning", self.savedShow)
		return o.None
	})
}
