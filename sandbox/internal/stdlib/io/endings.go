package io

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// endings notes "\r", "\n" and "\r\n", for the newlines attribute.
type endings [3]bool

func (e *endings) note(text string) {
	if !strings.Contains(text, "\r") {
		e[1] = e[1] || strings.Contains(text, "\n")
		return
	}
	pairs := strings.Count(text, "\r\n")
	for i, count := range []int{strings.Count(text, "\r") - pairs, strings.Count(text, "\n") - pairs, pairs} {
		e[i] = e[i] || count > 0
	}
}

func (e *endings) value() o.Value {
	var seen []o.Value
	for i, ending := range []string{"\r", "\n", "\r\n"} {
		if e[i] {
			seen = append(seen, o.NewStr(ending))
		}
	}
	if len(seen) > 1 {
		return o.TupleOf(seen)
	}
	return append(seen, o.None)[0]
}

func normalized(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
