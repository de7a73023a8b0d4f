package sandbox

import (
	"bytes"
	"encoding/json"
	"slices"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/clip"
)

const (
	// maxDepth is the interpreter's bound on data, and one for the array of arguments.
	maxDepth = 1000 + 1
	// maxRecordedArguments keeps a result's 1,000 records to a few MiB.
	maxRecordedArguments = 4 << 10
)

// isTooDeep needs no valid JSON, and no stack.
func isTooDeep(data []byte) bool {
	depth, isInString := 0, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			isInString = !isInString
		case isInString:
			if c == '\\' {
				i++
			}
		case c == '[' || c == '{':
			if depth++; depth > maxDepth {
				return true
			}
		case c == ']' || c == '}':
			depth--
		}
	}
	return false
}

func isJSON(data []byte) bool { return utf8.Valid(data) && json.Valid(data) }

func isJSONOf(data []byte, opener byte) bool {
	return isJSON(data) && bytes.TrimSpace(data)[0] == opener
}

// recordedArguments folds keywords into the trailing dict of args. Both have been checked.
// Long arguments become one string, of their JSON's head and tail.
func recordedArguments(args, keywords json.RawMessage) json.RawMessage {
	items, pairs := inside(args), inside(keywords)
	var folded string
	switch {
	case len(pairs) == 0:
		folded = "[" + string(items) + "]"
	case bytes.HasSuffix(items, []byte("}")):
		folded = "[" + string(joined(bytes.TrimSpace(items[:len(items)-1]), pairs)) + "}]"
	default:
		folded = "[" + string(joined(items, slices.Concat([]byte("{"), pairs, []byte("}")))) + "]"
	}
	if text, isClipped := clip.Text(folded, maxRecordedArguments); isClipped {
		record, _ := json.Marshal([]string{text}) // Strings always encode.
		return record
	}
	return json.RawMessage(folded)
}

// inside returns what stands between the brackets of an array or object.
func inside(data []byte) []byte {
	if data = bytes.TrimSpace(data); len(data) < 2 {
		return nil
	}
	return bytes.TrimSpace(data[1 : len(data)-1])
}

// joined adds more to an array or object that is still open, and may be empty so far.
func joined(open, more []byte) []byte {
	if len(open) == 0 || open[len(open)-1] == '{' {
		return slices.Concat(open, more)
	}
	return slices.Concat(open, []byte(","), more)
}
