// Package warnings is Python's warnings module.
package warnings

import (
	"fmt"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/sys"
)

func init() { o.RegisterModule("warnings", load) }

// state is an interpreter's warnings. The filters and the hooks are attributes of the module, since programs replace them.
type state struct {
	thread    *o.Thread
	module    *o.Module
	usualShow o.Value
	// log receives the warnings while they are being recorded.
	log *o.List
	// version changes with the filters, and so empties each registry of the warnings already shown.
	version o.Int
	// source is where the last warning came from, since a snippet's lines can't be found by its name.
	source *o.Source
}

func load(t *o.Thread, m *o.Module) {
	s := o.State[state](t)
	s.thread, s.module = t, m
	s.loadFilters()
	m.Classes(catcherClass, messageClass, deprecatedClass)
	m.Func("def formatwarning(message, category, filename, lineno, line=None)", s.format)
	s.usualShow = m.Func("def showwarning(message, category, filename, lineno, file=None, line=None)", s.show)
	m.Func("warn(message, category=None, stacklevel=1, source=None, *, skip_file_prefixes=())", func(t *o.Thread, a []o.Value) o.Value {
		message, category, stacklevel, skipFilePrefixes := a[0], a[1], a[2], a[4]
		warning, level := warningOf(t, message, category), t.Index(stacklevel)
		var skipped []string
		for prefix := range t.Each(skipFilePrefixes) {
			skipped, level = append(skipped, o.Text(prefix, "an item of skip_file_prefixes")), max(level, 2)
		}
		s.warn(warning, level, skipped)
		return o.None
	})
	m.Func("warn_explicit(message, category, filename, lineno, module=None, registry=None, module_globals=None, source=None)", s.warnExplicit)
}

func warningOf(t *o.Thread, message, category o.Value) *o.Exception {
	if warning, isInstance := message.(*o.Exception); isInstance && warning.Is(o.Warning) {
		return warning
	}
	if o.IsNone(category) {
		category = o.UserWarning
	}
	return t.ExceptionFrom(t.Call(categoryOf(category), message))
}

// origin is the place that a warning is blamed on.
type origin struct {
	filename, module string
	line             int
	// registry has the warnings that were shown there. It may be nil.
	registry *o.Dict
}

func isImportMachinery(code *o.Code) bool {
	return code.Source.Origin == o.FromSandbox && strings.Contains(code.Source.Filename, "import")
}

func (s *state) warn(warning *o.Exception, level int, skipped []string) {
	t := s.thread
	frame := t.FrameAt(0)
	for level > 1 && frame != nil {
		if frame = frame.Back; frame != nil && !isImportMachinery(frame.Code) &&
			!slices.ContainsFunc(skipped, func(prefix string) bool { return strings.HasPrefix(frame.Code.Source.Filename, prefix) }) {
			level--
		}
	}
	from, globals := origin{filename: "<sys>", module: "<string>"}, t.Env.Import("sys").Dict()
	if s.source = nil; frame != nil {
		s.source, globals = frame.Code.Source, frame.Code.Globals
		from.filename, from.line = s.source.Filename, int(frame.Span().Line)
	}
	if name, isNamed := globals.GetString("__name__").(*o.Str); isNamed {
		from.module = name.String()
	}
	from.registry, _ = globals.SetDefault(t, t.Intern("__warningregistry__"), o.NewDict()).(*o.Dict)
	s.issue(warning, from)
}

func (s *state) warnExplicit(t *o.Thread, a []o.Value) o.Value {
	message, category, filename, lineno, module, registry := a[0], a[1], a[2], a[3], a[4], a[5]
	from := origin{filename: o.Text(filename, "warn_explicit() argument 'filename'"), line: t.Index(lineno)}
	if from.module = strings.TrimSuffix(from.filename, ".py"); !o.IsNone(module) {
		from.module = t.Str(module)
	}
	if from.registry, _ = o.As[*o.Dict](registry); from.registry == nil && !o.IsNone(registry) {
		panic(o.TypeError.Errorf("'registry' must be a dict or None"))
	}
	s.issue(warningOf(t, message, category), from)
	return o.None
}

// isRepeat notes a warning in a registry, and reports whether it was there already.
func (s *state) isRepeat(registry *o.Dict, key ...o.Value) bool {
	if registry == nil {
		return false
	}
	if !o.Is(o.OrNone(registry.GetString("version")), s.version) {
		registry.Clear()
		registry.SetString("version", s.version)
	}
	count := registry.Len()
	registry.Set(s.thread, o.NewTuple(key...), o.True)
	return registry.Len() == count
}

func (s *state) issue(warning *o.Exception, from origin) {
	t, category := s.thread, o.ClassOf(warning)
	text, line := t.StrValue(warning), o.Int(from.line)
	switch action := s.actionFor(category, text, from); action {
	case "error":
		panic(warning)
	case "ignore":
		return
	case "always", "all":
	case "default":
		if s.isRepeat(from.registry, text, category, line) {
			return
		}
	case "once", "module":
		if action == "once" && from.registry == nil {
			from.registry, _ = t.GetAttr(s.module, "onceregistry").(*o.Dict)
		}
		if s.isRepeat(from.registry, text, category) {
			return
		}
	default:
		panic(o.RuntimeError.Errorf("Unrecognized action ('%s') in warnings.filters", action))
	}
	t.Call(t.GetAttr(s.module, "showwarning"), warning, category, o.NewStr(from.filename), line, o.None, o.None)
}

func (s *state) show(t *o.Thread, a []o.Value) o.Value {
	message, category, filename, lineno, file, line := a[0], a[1], a[2], a[3], a[4], a[5]
	if s.log != nil {
		s.log.Append(t, t.Call(messageClass, a...))
	} else {
		sys.WriteError(t, file, t.Str(t.CallMethod(s.module, "formatwarning", message, category, filename, lineno, line)))
	}
	return o.None
}

func (s *state) format(t *o.Thread, a []o.Value) o.Value {
	message, category, givenFilename, lineno, givenLine := a[0], a[1], a[2], a[3], a[4]
	filename, code := t.Str(givenFilename), ""
	report := fmt.Sprintf("%s:%s: %s: %s\n", filename, t.Str(lineno), t.Str(t.GetAttr(category, "__name__")), t.Str(message))
	switch line, isNumber := lineno.(o.Int); {
	case !o.IsNone(givenLine):
		code = t.Str(givenLine)
	case !isNumber:
	case s.source != nil && s.source.Filename == filename && filename != "<string>":
		code = s.source.Line(int(line))
	default:
		code = t.Str(t.CallMethod(t.Env.Import("linecache"), "getline", givenFilename, line))
	}
	if code != "" {
		report += "  " + strings.TrimSpace(code) + "\n"
	}
	return o.NewStr(report)
}
