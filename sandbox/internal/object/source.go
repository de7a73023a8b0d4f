package object

import "strings"

// Source is the text that code was compiled from, kept for tracebacks.
type Source struct {
	Filename, Text string
	Origin         Origin
	lines          []string
}

// Origin says whose code a source is.
type Origin uint8

// The origins.
const (
	// FromUser is a snippet, a file of the workspace, or text given to exec.
	FromUser Origin = iota
	// FromLibrary is a file of a read-only library.
	FromLibrary
	// FromSandbox is an embedded module, whose frames stay out of tracebacks.
	FromSandbox
)

// IsSnippet reports whether the source is a snippet, of this turn or an earlier one.
func (s *Source) IsSnippet() bool { return strings.HasSuffix(s.Filename, "snippet>") && s.Text != "" }

// Line returns a line by its number from 1, or "".
func (s *Source) Line(number int) string {
	if s.lines == nil {
		s.lines = strings.Split(s.Text, "\n")
	}
	if number < 1 || number > len(s.lines) {
		return ""
	}
	return s.lines[number-1]
}
