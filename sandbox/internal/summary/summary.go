// Package summary holds the one-line docstrings of native functions, classes and modules.
package summary

import (
	_ "embed" // For the lines.
	"strings"
)

// lines has a name, a tab and a sentence on each line, and starts with an empty one. It is searched, never indexed,
// so it costs nothing until a docstring is read.
//
//go:embed lines.tsv
var lines string

// Of returns the sentence for a name, or "". A builtin's name is bare, a module's ends with a slash, and
// ".name" stands for the method of that name in any class.
func Of(name string) string {
	_, rest, _ := strings.Cut(lines, "\n"+name+"\t")
	sentence, _, _ := strings.Cut(rest, "\n")
	return sentence
}
