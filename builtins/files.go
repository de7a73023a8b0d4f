package builtins

import (
	"strings"

	"github.com/periscope/periscope/sandbox"
)

const (
	// maxPatternBytes bounds the work of compiling, which nothing can interrupt.
	maxPatternBytes = 4 << 10
	maxGlobMixes    = 1000
)

func fileBindings() []Binding {
	binding := func(name, doc string) Binding {
		return Binding{name: name, doc: doc, capability: Files, kind: sandbox.Timed}
	}
	return []Binding{
		bind(binding("ls", "One level, or what glob matches (\"**/*.go\").\n\n"+
			"glob is relative to path. Sorted by path. A folder's bytes are those of all the files under it."), list),
		bind(binding("cat", "Lines start to end, from 1, inclusive.\n\n"+
			"Reads UTF-8 and UTF-16, or the encoding named, and keeps line ends. At most 1 MiB at a time."), concatenate),
		bind(binding("rg", "RE2 search by line.\n\n"+
			"There is no lookaround or backreference. path and glob may be lists. A glob without / matches file "+
			"names at any depth, and a leading ! excludes. With context, a match has that many lines before and after. "+
			"With multiline, a match may span lines, and text holds them all. "+
			"Binary files are skipped, and a line is cut to 500 bytes around the match."), grep),
	}
}

func below(folder, name string) string { return strings.TrimPrefix(name, folder+"/") }
