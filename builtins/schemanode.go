package builtins

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// schemaNode is what signatures, help() and the stubs show of a JSON Schema.
type schemaNode struct {
	raw                                                 json.RawMessage
	Type                                                typeNames
	Description                                         string
	Default, Items                                      json.RawMessage
	Properties, PatternProperties, AdditionalProperties json.RawMessage
	Required                                            []string
	Enum, AnyOf, OneOf, AllOf                           []json.RawMessage
	Ref                                                 string          `json:"$ref"`
	Defs                                                json.RawMessage `json:"$defs"`
	Definitions                                         json.RawMessage
	IsKeywordOnly                                       bool `json:"x-keyword-only"`
}

// typeNames is one name, or a list of them.
type typeNames []string

func (t *typeNames) UnmarshalJSON(raw []byte) error {
	if raw[0] == '"' {
		raw = slices.Concat([]byte("["), raw, []byte("]"))
	}
	_ = json.Unmarshal(raw, (*[]string)(t)) // What can't be read allows any type.
	return nil
}

func readNode(raw json.RawMessage) *schemaNode {
	node := &schemaNode{raw: raw}
	_ = json.Unmarshal(raw, node) // A keyword of an unexpected type is skipped, and constrains nothing.
	return node
}

func (n *schemaNode) alternatives() (nodes []*schemaNode) {
	for _, raw := range slices.Concat(n.AnyOf, n.OneOf) {
		nodes = append(nodes, readNode(raw))
	}
	return nodes
}

func pythonTypeOf(jsonType string) string {
	switch jsonType {
	case "string":
		return "str"
	case "integer":
		return "int"
	case "number":
		return "float"
	case "boolean":
		return "bool"
	case "array":
		return "list"
	case "object":
		return "dict"
	case "null":
		return "NoneType"
	}
	return "Any"
}

// takes reports whether some value of a Python type could fit.
func (n *schemaNode) takes(kind string) bool {
	fits := func(want string) bool { return want == kind || want == "Any" || want == "float" && kind == "int" }
	switch alternatives := n.alternatives(); {
	case len(n.Type) > 0:
		return slices.ContainsFunc(n.Type, func(name string) bool { return fits(pythonTypeOf(name)) })
	case len(n.Enum) > 0:
		return slices.ContainsFunc(n.Enum, func(value json.RawMessage) bool { return fits(kindOf(value)) })
	case len(alternatives) > 0:
		return slices.ContainsFunc(alternatives, func(other *schemaNode) bool { return other.takes(kind) })
	}
	return true
}

// annotation spells the type in Python.
func (n *schemaNode) annotation() string {
	var parts []string
	if len(n.Enum) > 0 && !slices.ContainsFunc(n.Enum, func(value json.RawMessage) bool { return !isLiteral(value) }) {
		for _, value := range n.Enum {
			parts = append(parts, pythonLiteral(value))
		}
		return "Literal[" + strings.Join(parts, ", ") + "]"
	}
	for _, name := range n.Type {
		switch kind := pythonTypeOf(name); kind {
		case "list":
			parts = append(parts, "list["+readNode(n.Items).annotation()+"]")
		case "dict":
			parts = append(parts, "dict[str, "+readNode(n.AdditionalProperties).annotation()+"]")
		default:
			parts = append(parts, strings.TrimSuffix(kind, "Type"))
		}
	}
	if len(parts) == 0 {
		for _, other := range n.alternatives() {
			parts = append(parts, other.annotation())
		}
	}
	if len(parts) == 0 || slices.Contains(parts, "Any") {
		return "Any"
	}
	return strings.Join(slices.Compact(parts), " | ")
}

func isLiteral(value json.RawMessage) bool {
	return !slices.Contains([]string{"list", "dict", "float"}, kindOf(value))
}

// pythonLiteral spells a scalar in Python, and any other value as "...".
func pythonLiteral(value json.RawMessage) string {
	switch kindOf(value) {
	case "list", "dict":
		if text := compact(value); len(text) == len("[]") {
			return text
		}
		return "..."
	case "str":
		var text string
		_ = json.Unmarshal(value, &text) // Python has no \/ and no pairs of \u, so it is written again.
		value, _ = Marshal(text)
	}
	return pythonDefault(field{fallback: string(value)})
}

func compact(raw json.RawMessage) string {
	var text bytes.Buffer
	_ = json.Compact(&text, raw) // It was read from valid JSON.
	return text.String()
}

// hasKeys is true of a type whose annotation leaves out the keys of its dicts.
func (n *schemaNode) hasKeys() bool {
	return bytes.Contains(n.raw, []byte(`"properties"`)) || bytes.Contains(n.raw, []byte(`"$ref"`))
}

// parameters spells the parameters, with or without their types.
func (s *toolSchema) parameters(isTyped bool) string {
	var parts []string
	for i, p := range s.params {
		if p.node.IsKeywordOnly && (i == 0 || !s.params[i-1].node.IsKeywordOnly) {
			parts = append(parts, "*")
		}
		fallback := pythonLiteral(p.node.Default)
		switch annotation := p.node.annotation(); {
		case !isTyped && p.isRequired:
			parts = append(parts, p.name)
		case !isTyped:
			parts = append(parts, p.name+"="+fallback)
		case p.isRequired:
			parts = append(parts, p.name+": "+annotation)
		case fallback == "None" && !p.node.takes("NoneType"):
			parts = append(parts, p.name+": "+annotation+" | None = None")
		default:
			parts = append(parts, p.name+": "+annotation+" = "+fallback)
		}
	}
	if s.isOpen {
		rest := "**" + pythonNames([]string{"more"}, func(name string) bool {
			return slices.ContainsFunc(s.params, func(p schemaParam) bool { return p.name == name })
		})[0]
		if isTyped {
			rest += ": Any"
		}
		parts = append(parts, rest)
	}
	return strings.Join(parts, ", ")
}

// notes holds what the signature leaves out: what the parameters mean, and the keys of dicts.
func (s *toolSchema) notes() (lines []string) {
	for _, p := range s.params {
		if p.node.hasKeys() {
			lines = append(lines, p.name+": "+compact(p.node.raw))
		} else if p.node.Description != "" {
			lines = append(lines, p.name+": "+p.node.Description)
		}
	}
	for _, definitions := range []json.RawMessage{s.root.Defs, s.root.Definitions} {
		if definitions != nil {
			lines = append(lines, "Definitions: "+compact(definitions))
		}
	}
	if s.returns.hasKeys() {
		lines = append(lines, "Returns: "+compact(s.returns.raw))
	}
	return lines
}
