package sandbox

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/periscope/periscope/sandbox/internal/clip"
	"github.com/periscope/periscope/sandbox/internal/syntax"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

// Inputs is the JSON object of the variables to set before the snippet runs, or nil.
func (s *snippet) Inputs() json.RawMessage { return s.inputs }

func (s *snippet) takeInputs(options []RunOption) (err error) {
	var inputs map[string]json.RawMessage
	for _, option := range options {
		if option.inputs != nil {
			if inputs == nil {
				inputs = map[string]json.RawMessage{}
			}
			maps.Copy(inputs, *option.inputs)
		}
	}
	if s.calls.tracer != nil {
		s.calls.tracer.Inputs = inputs
	}
	s.inputs, err = inputsObject(inputs)
	return err
}

// inputsObject checks inputs and joins them, leaving each value's text as it is.
func inputsObject(inputs map[string]json.RawMessage) (json.RawMessage, error) {
	if len(inputs) == 0 {
		return nil, nil
	}
	object := []byte("{")
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		switch value := inputs[name]; {
		case !syntax.IsVariableName(name):
			return nil, fmt.Errorf("the input %q can't be the name of a Python variable", clip.Head(name, 100))
		case len(object)+len(value) > worker.MaxResult:
			return nil, fmt.Errorf("the input %s takes the inputs over their limit of %d MiB", name, worker.MaxResult>>20)
		case isTooDeep(value):
			return nil, fmt.Errorf("the input %s is nested too deep", name)
		case !isJSON(value):
			return nil, fmt.Errorf("the input %s is not JSON in UTF-8", name)
		default:
			object = fmt.Appendf(object, `"%s":%s,`, name, value)
		}
	}
	object[len(object)-1] = '}'
	return object, nil
}
