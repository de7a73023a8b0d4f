package builtins

import (
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox"
)

// Advice says which granted builtins stand in for what no snippet can reach.
func (t *Table) Advice() sandbox.Advice {
	return sandbox.Advice{
		Files:     t.advise("for what the workspace holds", "ls", "cat", "rg", "languages", "monorepo", "main_agent_instructions"),
		Network:   t.advise("to read the web", "search_web", "search_code", "search_papers", "fetch_page"),
		Processes: t.advise("for the state of the repository", "git", "repositories", "git_log", "git_diff", "git_blame", "rg"),
	}
}

func (t *Table) advise(purpose string, names ...string) string {
	names = slices.DeleteFunc(names, func(name string) bool {
		return !slices.ContainsFunc(t.granted, func(b Binding) bool { return b.name == name && b.capability != "" })
	})
	switch last := len(names) - 1; last {
	case -1:
		return ""
	case 0:
		return "Use " + names[0] + "() " + purpose + "."
	default:
		return "Use " + strings.Join(names[:last], "(), ") + "() or " + names[last] + "() " + purpose + "."
	}
}
