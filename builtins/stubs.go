package builtins

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope/periscope/sandbox"
)

const stubsHead = `"""Periscope's builtins. They are declared async, but only a tool needs its await."""

from asyncio import gather as gather
from typing import Any, Literal, NotRequired, TypedDict
`

// Stubs is a .pyi file that declares the granted builtins.
func (t *Table) Stubs() string {
	w := &stubWriter{names: map[reflect.Type]string{}, taken: []string{"Any", "Literal", "NotRequired", "TypedDict"}}
	var functions strings.Builder
	for _, b := range t.granted {
		functions.WriteString("\n" + w.function(b))
	}
	head := stubsHead
	if !strings.Contains(functions.String(), "Literal[") {
		head = strings.Replace(head, "Literal, ", "", 1)
	}
	return head + w.classes.String() + functions.String()
}

type stubWriter struct {
	classes strings.Builder
	names   map[reflect.Type]string
	taken   []string
	// open holds the lists and maps being spelled out, so that one which holds itself ends.
	open []reflect.Type
}

func (w *stubWriter) function(b Binding) string {
	doc := strings.NewReplacer(`\`, `\\`, `"""`, `\"\"\"`).Replace(b.fullDoc())
	if b.group != nil {
		return fmt.Sprintf("%s: Any\n\"\"\"\n%s\n\"\"\"\n", b.name, doc)
	}
	if b.schema != nil {
		return fmt.Sprintf("async def %s(%s) -> %s:\n%s\n", b.name, b.schema.parameters(true), b.schema.returns.annotation(), indented(`"""`+doc+"\n"+`"""`))
	}
	if b.kind == sandbox.Variable {
		return fmt.Sprintf("%s: %s\n\"\"\"\n%s\n\"\"\"\n", b.name, w.annotation(pointee(b.result), b.name), doc)
	}
	var parts []string
	for _, f := range b.params {
		parts = append(parts, w.parameter(f, f.isOptional))
	}
	if len(b.options) > 0 {
		parts = append(parts, optionsName+": dict[str, Any] | None = None", "*")
	}
	for _, f := range b.options {
		parts = append(parts, w.parameter(f, true))
	}
	return fmt.Sprintf("async def %s(%s) -> %s:\n%s\n", b.name, strings.Join(parts, ", "), w.annotation(b.result, b.name), indented(`"""`+doc+"\n"+`"""`))
}

func (w *stubWriter) parameter(f field, isOptional bool) string {
	switch {
	case !isOptional:
		return f.name + ": " + w.annotation(f.typ, f.name)
	case f.fallback == "":
		return f.name + ": " + w.annotation(pointee(f.typ), f.name) + " | None = None"
	}
	return f.name + ": " + w.annotation(f.typ, f.name) + " = " + pythonDefault(f)
}

// annotation spells a Go type in Python. A struct without a name is called after owner.
func (w *stubWriter) annotation(t reflect.Type, owner string) string {
	kind := pythonKind(t)
	switch {
	case kind == "" || slices.Contains(w.open, t):
		return "Any"
	case t == reflect.TypeFor[oneOrMore]():
		return "str | list[str]"
	case t.Kind() == reflect.Pointer:
		return w.annotation(pointee(t), owner) + " | None"
	case kind == "dict" && t.Kind() == reflect.Struct:
		return w.class(t, owner)
	case kind != "dict" && kind != "list":
		return kind
	}
	w.open = append(w.open, t)
	defer func() { w.open = w.open[:len(w.open)-1] }()
	if kind == "list" {
		return "list[" + w.annotation(t.Elem(), owner) + "]"
	}
	return "dict[str, " + w.annotation(t.Elem(), owner) + "]"
}

func (w *stubWriter) class(t reflect.Type, owner string) string {
	if name := w.names[t]; name != "" {
		return name
	}
	name, outer := w.newName(t, owner), w.open
	w.names[t], w.open = name, nil
	defer func() { w.open = outer }()
	var attributes, entries strings.Builder
	arePlain := true
	for _, f := range fieldsOf(t) {
		var annotation string
		if f.mayBeAbsent() {
			annotation = "NotRequired[" + w.annotation(pointee(f.typ), f.name) + "]"
		} else {
			annotation = w.annotation(f.typ, f.name)
		}
		fmt.Fprintf(&attributes, "    %s: %s\n", f.name, annotation)
		fmt.Fprintf(&entries, "    %q: %s,\n", f.name, annotation)
		arePlain = arePlain && sandbox.IsVariableName(f.name)
	}
	if arePlain && attributes.Len() > 0 {
		fmt.Fprintf(&w.classes, "\nclass %s(TypedDict):\n%s", name, attributes.String())
	} else {
		fmt.Fprintf(&w.classes, "\n%s = TypedDict(%q, {\n%s})\n", name, name, entries.String())
	}
	return name
}

func (w *stubWriter) newName(t reflect.Type, owner string) string {
	base, _, _ := strings.Cut(t.Name(), "[")
	if base == "" {
		base = owner
	}
	var camel strings.Builder
	for word := range strings.SplitSeq(base, "_") {
		if letters := []rune(word); len(letters) > 0 {
			camel.WriteString(strings.ToUpper(string(letters[0])) + string(letters[1:]))
		}
	}
	if base = camel.String(); !sandbox.IsVariableName(base) {
		base = "Record"
	}
	name := base
	for n := 2; slices.Contains(w.taken, name); n++ {
		name = base + strconv.Itoa(n)
	}
	w.taken = append(w.taken, name)
	return name
}
