package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/periscope/periscope/sandbox"
)

// addInput reads one --input. Text that isn't JSON is refused, since "007" or "null" would be taken two ways.
func (s *settings) addInput(text string) error {
	name, value, hasValue := strings.Cut(text, "=")
	switch {
	case !hasValue:
		return errors.New(`want NAME=JSON, such as limit=5 or 'path="README.md"'`)
	case !sandbox.IsVariableName(name):
		return fmt.Errorf("%q can't be the name of a Python variable", name)
	case !json.Valid([]byte(value)):
		return fmt.Errorf(`the value is not JSON; a string needs its own quotes, as in '%s="text"'`, name)
	case s.options.Inputs[name] != nil:
		return fmt.Errorf("%s is given twice", name)
	case s.options.Inputs == nil:
		s.options.Inputs = map[string]json.RawMessage{}
	}
	s.options.Inputs[name] = json.RawMessage(value)
	return nil
}
