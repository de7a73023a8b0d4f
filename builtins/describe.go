package builtins

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox"
)

// Prompt describes the sandbox and the granted builtins to a model. Every limit must be filled in.
func (t *Table) Prompt(limits sandbox.Limits) string {
	var out strings.Builder
	out.WriteString("Run Python 3.13 in a sandbox. You get back what it prints, and the repr of a final expression. " +
		"Variables persist between calls. " + t.reach() + "\n")
	if len(t.granted) > 0 {
		out.WriteString("\nBuiltins need no import and return plain data (d[\"key\"], not d.key). `await` works at the top level, " +
			"as in `a, b = await gather(f(), g())`. help(name) tells more.\n")
	}
	shapes := shaper{named: map[reflect.Type]string{}}
	var capability Capability
	var groups []string
	for i, b := range t.granted {
		if i == 0 || b.capability != capability {
			capability = b.capability
			out.WriteString("\n" + introduction(capability) + "\n")
		}
		switch {
		case b.group != nil:
			groups = append(groups, b.name)
		case b.schema != nil:
			fmt.Fprintf(&out, "- async %s. %s\n", b.typedSignature(), b.summary())
		default:
			fmt.Fprintf(&out, "- %s%s -> %s. %s\n", b.asyncMark(), b.signature(), shapes.of(b.result), b.summary())
			if result := pointee(b.result); result.Kind() == reflect.Struct && shapes.named[result] == "" {
				shapes.named[result] = b.name + "()"
			}
		}
	}
	out.WriteString(groupsLine(groups))
	fmt.Fprintf(&out, "\nModules that need no import: %s. To import: %s. Nothing can be installed.\n", preloadedModules, importableModules())
	fmt.Fprintf(&out, "Limits per call: %s, %s of memory, %s of output.\n", limits.Timeout, size(limits.Memory), size(int64(limits.MaxOutput)))
	return out.String()
}

// Note adds a sentence to what the descriptions say that a snippet can reach. Call it before the table is shared.
func (t *Table) Note(sentence string) { t.notes = append(t.notes, sentence) }

func (t *Table) grants(capability Capability) bool {
	return slices.Contains(t.capabilities, capability)
}

// reach says what Python's own functions can get at.
func (t *Table) reach() string {
	files := "open() reaches only a scratch /tmp."
	switch {
	case t.grants(Edits):
		files = "open(), pathlib, os and imports work on the workspace and a scratch /tmp. Writes are staged."
	case t.grants(Files):
		files = "open(), pathlib, os and imports work on the workspace (read-only) and a scratch /tmp."
	}
	return strings.Join(slices.Concat([]string{files}, t.notes, []string{"No network, subprocess or environment."}), " ")
}

func groupsLine(groups []string) string {
	if len(groups) == 0 {
		return ""
	}
	return "Servers, as in `await " + groups[0] + ".tool(...)`: " + strings.Join(groups, ", ") + "\n"
}

func (b *Binding) summary() string {
	summary, _, _ := strings.Cut(strings.TrimSpace(b.doc), "\n\n")
	return strings.Join(strings.Fields(summary), " ")
}

func (b *Binding) asyncMark() string {
	if b.kind == sandbox.Async {
		return "async "
	}
	return ""
}

const preloadedModules = "json re math asyncio collections itertools functools textwrap"

// importableModules names a package without its submodules.
func importableModules() string {
	var names []string
	for _, name := range sandbox.Modules() {
		if top, _, _ := strings.Cut(name, "."); !strings.HasPrefix(name, "_") && !slices.Contains(strings.Fields(preloadedModules), top) {
			names = append(names, top)
		}
	}
	return strings.Join(slices.Compact(names), " ")
}

func introduction(capability Capability) string {
	switch capability {
	case Facts:
		return "Facts are a snapshot: they don't change until the host reloads, which code can't ask for."
	case Search:
		return "Searches (50 per call at most) overlap when gathered. A failed one doesn't raise: check for \"error\"."
	case Files:
		return "Paths start at the workspace's root. .git and ignored files are out of reach."
	case "":
		return "From this host (await an async one, or gather several so that they overlap):"
	}
	return "With " + string(capability) + ":"
}

func size(bytes int64) string {
	for _, unit := range []struct {
		name  string
		bytes int64
	}{{"GiB", 1 << 30}, {"MiB", 1 << 20}, {"KiB", 1 << 10}} {
		if bytes >= unit.bytes && bytes%unit.bytes == 0 {
			return fmt.Sprintf("%d %s", bytes/unit.bytes, unit.name)
		}
	}
	return fmt.Sprintf("%d bytes", bytes)
}

// help is what help(name) prints.
func (b *Binding) help() string {
	switch {
	case b.group != nil:
		return b.name + "\n" + indented(b.doc)
	case b.schema != nil:
		return "async " + b.typedSignature() + "\n" + indented(b.fullDoc())
	}
	return b.asyncMark() + b.signature() + "\n" + indented("-> "+(&shaper{}).of(b.result)+"\n\n"+b.doc)
}

func (b *Binding) fullDoc() string {
	if b.schema == nil {
		return b.doc
	}
	return strings.TrimSpace(b.doc + "\n\n" + strings.Join(b.schema.notes(), "\n"))
}

// typedSignature has a tool's types too, where a schema gives them.
func (b *Binding) typedSignature() string {
	if b.schema == nil {
		return b.signature()
	}
	return strings.TrimSuffix(b.name+"("+b.schema.parameters(true)+") -> "+b.schema.returns.annotation(), " -> Any")
}

// indented indents text by four columns, and breaks the lines that would then pass the 80th.
func indented(text string) string {
	const margin, room = "    ", 76
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		for len(line) > room {
			space := strings.LastIndexByte(line[:room+1], ' ')
			if space <= 0 {
				break
			}
			lines, line = append(lines, margin+line[:space]), line[space+1:]
		}
		lines = append(lines, strings.TrimRight(margin+line, " "))
	}
	return strings.Join(lines, "\n")
}

func (b *Binding) signature() string {
	if b.kind == sandbox.Variable {
		return b.name
	}
	if b.schema != nil {
		return b.name + "(" + b.schema.parameters(false) + ")"
	}
	var parts []string
	for _, f := range b.params {
		if f.isOptional {
			parts = append(parts, f.name+"="+pythonDefault(f))
		} else {
			parts = append(parts, f.name)
		}
	}
	for _, f := range b.options {
		parts = append(parts, f.name+"="+pythonDefault(f))
	}
	if len(b.options) > 0 {
		parts = slices.Insert(parts, len(b.params), "*")
	}
	return b.name + "(" + strings.Join(parts, ", ") + ")"
}

func pythonDefault(f field) string {
	switch f.fallback {
	case "", "null":
		return "None"
	case "true":
		return "True"
	case "false":
		return "False"
	}
	return f.fallback
}

// shaper writes the shape of a result as its keys: {name, rows: [{id, note?}]}.
type shaper struct {
	// named holds the structs that need no second spelling, with the call that returns each.
	named map[reflect.Type]string
	open  []reflect.Type
	// isShallow leaves out all but the outermost keys.
	isShallow bool
}

func (s *shaper) of(t reflect.Type) string {
	t = pointee(t)
	kind := pythonKind(t)
	switch {
	case kind == "":
		return "any"
	case slices.Contains(s.open, t):
		return "..."
	case s.named[t] != "":
		return "as " + s.named[t]
	}
	s.open = append(s.open, t)
	defer func() { s.open = s.open[:len(s.open)-1] }()
	switch {
	case kind == "list":
		return "[" + s.of(t.Elem()) + "]"
	case kind == "dict" && t.Kind() == reflect.Map:
		return "{key: " + s.of(t.Elem()) + "}"
	case kind == "dict":
		return "{" + strings.Join(s.keys(t), ", ") + "}"
	}
	return kind
}

func (s *shaper) keys(t reflect.Type) []string {
	var keys []string
	for _, f := range fieldsOf(t) {
		key := f.name
		if f.mayBeAbsent() {
			key += "?"
		}
		if lender := s.named[f.embedded]; lender != "" {
			key = "the keys of " + lender
		} else if inner := s.of(f.typ); strings.ContainsAny(inner, "{(") && !s.isShallow {
			key += ": " + inner
		} else if pythonKind(f.typ) == "list" {
			key += "[]"
		}
		keys = append(keys, key)
	}
	return slices.Compact(keys)
}
