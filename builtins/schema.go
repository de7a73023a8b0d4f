package builtins

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/periscope/periscope/sandbox"
)

// toolSchema is the parameters and result of a tool that JSON Schema declares.
type toolSchema struct {
	root    *schemaNode
	params  []schemaParam
	returns *schemaNode
	// isOpen lets keywords through that the schema doesn't name. That is JSON Schema's default, but would
	// let a misspelt one go unnoticed, so here the schema must say so, or name no properties at all.
	isOpen bool
	// validator is nil for a schema that the library can't follow. The tool's owner checks what is then left.
	validator func() *jsonschema.Resolved
}

type schemaParam struct {
	// name is for Python, and key for the tool.
	name, key  string
	node       *schemaNode
	isRequired bool
}

func readSchema(parameters, returns json.RawMessage) (*toolSchema, error) {
	if kindOf(parameters) == "NoneType" {
		parameters = json.RawMessage(`{"properties":{}}`)
	}
	root := readNode(parameters)
	s := &toolSchema{root: root, returns: readNode(returns), validator: sync.OnceValue(func() *jsonschema.Resolved { return newValidator(parameters) })}
	if !json.Valid(parameters) || kindOf(parameters) != "dict" || root.Properties != nil && kindOf(root.Properties) != "dict" ||
		len(root.Type) > 0 && !slices.Contains(root.Type, "object") {
		return s, errors.New("its parameters must be the JSON Schema of an object")
	}
	properties := membersOf(root.Properties)
	for _, key := range root.Required {
		if !slices.ContainsFunc(properties, func(m member) bool { return m.key == key }) {
			properties = append(properties, member{key: key})
		}
	}
	var optional, keywordOnly []schemaParam
	for i, name := range pythonNames(keysOf(properties), nil) {
		p := schemaParam{name, properties[i].key, readNode(properties[i].value), slices.Contains(root.Required, properties[i].key)}
		switch {
		case p.node.IsKeywordOnly:
			keywordOnly = append(keywordOnly, p)
		case p.isRequired:
			s.params = append(s.params, p)
		default:
			optional = append(optional, p)
		}
	}
	s.params = slices.Concat(s.params, optional, keywordOnly)
	if root.AdditionalProperties == nil {
		s.isOpen = root.Properties == nil || len(root.AnyOf)+len(root.OneOf)+len(root.AllOf) > 0 || root.Ref != ""
	} else {
		s.isOpen = string(root.AdditionalProperties) != "false"
	}
	s.isOpen = s.isOpen || root.PatternProperties != nil
	return s, nil
}

func newValidator(raw json.RawMessage) *jsonschema.Resolved {
	var schema jsonschema.Schema
	if json.Unmarshal(raw, &schema) != nil {
		return nil
	}
	resolved, err := schema.Resolve(nil)
	if dialect := schema.Schema; err != nil || dialect != "" && !strings.HasSuffix(dialect, "/2020-12/schema") && !strings.HasSuffix(dialect, "/draft-07/schema#") {
		return nil
	}
	return resolved
}

// bind checks a call's arguments, and joins them in one object.
func (s *toolSchema) bind(b *Binding, call sandbox.Call) (json.RawMessage, error) {
	given, err := s.byKey(b, call)
	if err != nil {
		return nil, err
	}
	for _, p := range s.params {
		at := slices.IndexFunc(given, func(m member) bool { return m.key == p.key })
		switch {
		case at < 0 && p.isRequired:
			return nil, b.typeError(fmt.Sprintf("missing required argument '%s'; call it as %s", p.name, b.signature()))
		case at < 0 || p.node.takes(kindOf(given[at].value)):
		case kindOf(given[at].value) == "NoneType" && !p.isRequired:
			given = slices.Delete(given, at, at+1)
		default:
			return nil, b.typeError(fmt.Sprintf("argument '%s' must be %s, not %s", p.name, p.node.annotation(), kindOf(given[at].value)))
		}
	}
	arguments := objectOf(given)
	if err := s.validate(arguments); err != nil {
		return nil, raise("ValueError", fmt.Sprintf("%s() got a wrong argument: %s", b.name, strings.TrimPrefix(err.Error(), "validating root: ")))
	}
	return arguments, nil
}

func (s *toolSchema) byKey(b *Binding, call sandbox.Call) (given []member, _ error) {
	var args []json.RawMessage
	if err := json.Unmarshal(call.Args, &args); err != nil {
		return nil, b.typeError("takes only None, bool, int, float, str, list and dict")
	}
	for i, arg := range args {
		if i == len(s.params) || s.params[i].node.IsKeywordOnly {
			return nil, b.typeError(fmt.Sprintf("got too many positional arguments (%d); call it as %s", len(args), b.signature()))
		}
		given = append(given, member{s.params[i].key, arg})
	}
	for _, keyword := range membersOf(call.Keywords) {
		at := slices.IndexFunc(s.params, func(p schemaParam) bool { return p.name == keyword.key || p.key == keyword.key })
		switch {
		case at < 0 && !s.isOpen:
			return nil, b.typeError(fmt.Sprintf("got an unexpected keyword argument '%s'; call it as %s", keyword.key, b.signature()))
		case at < 0:
			given = append(given, keyword)
		case slices.Contains(keysOf(given), s.params[at].key):
			return nil, b.typeError(fmt.Sprintf("got multiple values for argument '%s'", keyword.key))
		default:
			given = append(given, member{s.params[at].key, keyword.value})
		}
	}
	return given, nil
}

func (s *toolSchema) validate(arguments json.RawMessage) error {
	validator := s.validator()
	if validator == nil {
		return nil
	}
	// Floats do for the check, since the tool gets the text.
	var instance map[string]any
	if json.Unmarshal(arguments, &instance) != nil {
		return nil
	}
	return validator.Validate(instance)
}

// member is one entry of a JSON object.
type member struct {
	key   string
	value json.RawMessage
}

// membersOf lists an object's entries in order. Anything else has none.
func membersOf(object json.RawMessage) (members []member) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if opener, _ := decoder.Token(); opener != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		var m member
		key, err := decoder.Token()
		if m.key, _ = key.(string); err != nil || decoder.Decode(&m.value) != nil {
			break
		}
		members = append(members, m)
	}
	return members
}

func keysOf(members []member) []string {
	keys := make([]string, len(members))
	for i, m := range members {
		keys[i] = m.key
	}
	return keys
}

func objectOf(members []member) json.RawMessage {
	object := []byte("{")
	for i, m := range members {
		if i > 0 {
			object = append(object, ',')
		}
		key, _ := Marshal(m.key) // Strings always encode.
		object = append(append(append(object, key...), ':'), m.value...)
	}
	return append(object, '}')
}
