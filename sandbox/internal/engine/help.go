package engine

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/inspect"
)

// help returns what help(subject) prints. Without a subject, it is an overview.
func (env *environment) help(subject o.Value) string {
	if subject == nil {
		return env.overview()
	}
	for name, variable := range env.calls.variables {
		if o.Is(variable, subject) {
			subject = o.NewStr(name)
		}
	}
	if text, ok := subject.(*o.Str); ok {
		name := text.String()
		if text, ok := env.groupHelp(name); ok {
			return text
		}
		if function, ok := env.function(name); ok {
			return function.Doc
		}
		if env.isStandard(name) && o.ModuleLoader(name) != nil {
			subject = env.Import(name)
		} else if subject = env.peek(strings.Split(name, ".")); (subject == nil || env.isOutsideCode(subject)) && env.namesOutsideCode(name) {
			return env.pydocPage(text)
		} else if subject == nil {
			return "No help for " + env.thread.Repr(text) + ". help() lists what there is."
		}
	}
	if env.isOutsideCode(subject) {
		return env.pydocPage(subject)
	}
	return env.describeValue(subject)
}

func (env *environment) overview() string {
	var parts []string
	for _, function := range env.config.Functions {
		parts = append(parts, strings.TrimSpace(function.Doc))
	}
	return strings.Join(append(parts,
		"Modules: "+strings.Join(o.ModuleNames(), ", ")+".\nThese need no import: "+strings.Join(automaticImports, ", ")+".",
	), "\n\n")
}

func (env *environment) describeValue(subject o.Value) string {
	t := env.thread
	var heading, members string
	switch v := subject.(type) {
	case *o.BoundMethod:
		return env.describeValue(v.Function)
	case *group:
		text, _ := env.groupHelp(v.name)
		return text
	case *o.Builtin:
		if text, ok := env.groupHelp(v.Name); ok && v.Declaration() == "" {
			return text
		}
		if _, isHost := env.names.hostFunctions[v.Name]; isHost && v.Declaration() == "" {
			return v.Doc
		}
		if heading = strings.ReplaceAll(inspect.Shown(v).Declaration(), "=?", "=..."); heading == "" {
			heading = v.Name + "(...)"
		}
	case *o.Function:
		heading = v.Name + "(" + strings.Join(v.Code.Signature.Names, ", ") + ")"
	case *o.Module:
		heading, members = "module "+v.Name, publicNames(v)
	case *o.Class:
		heading, members = "class "+v.FullName(), publicNames(v)
	default:
		heading, members = "instance of "+o.ClassOf(v).FullName(), publicNames(v)
	}
	doc := ""
	if text, ok := t.LookupAttr(subject, "__doc__").(*o.Str); ok {
		doc = strings.TrimSpace(text.String())
	}
	return strings.Join(slices.DeleteFunc([]string{heading, doc, members}, func(part string) bool { return part == "" }), "\n\n")
}

func publicNames(v o.Value) string {
	return strings.Join(slices.DeleteFunc(o.AttributeNames(v), func(name string) bool { return strings.HasPrefix(name, "_") }), ", ")
}
