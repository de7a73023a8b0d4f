package engine

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Advice says what the host offers instead of something outside the boundary.
func (env *environment) Advice(reach o.Reach) string {
	switch reach {
	case o.Files:
		return env.config.Advice.Files
	case o.Network:
		return env.config.Advice.Network
	}
	return env.config.Advice.Processes
}

// importHint advises on a module that can't be imported.
func (env *environment) importHint(name string) string {
	isOneOf := func(names string) bool { return slices.Contains(strings.Fields(names), name) }
	switch {
	case isOneOf("requests httpx aiohttp urllib3 urllib.request urllib.error http http.client socket ssl ftplib smtplib webbrowser arxiv"):
		return env.thread.BoundaryText(name, o.Network)
	case isOneOf("subprocess multiprocessing pty signal ctypes git pygit2"):
		return env.thread.BoundaryText(name, o.Processes)
	case isOneOf("shutil glob tempfile fileinput sqlite3 shelve"):
		return env.thread.BoundaryText(name, o.Files)
	}
	if function, ok := env.function(name); ok && function.Kind == Group {
		return name + " needs no import: write await " + name + ".tool(...)."
	}
	return "The modules on offer: " + strings.Join(outermost(o.ModuleNames()), ", ") + ". Pure-Python packages come from the host's --lib."
}

// outermost drops the modules that are below another of the sorted names.
func outermost(names []string) (kept []string) {
	for _, name := range names {
		if len(kept) == 0 || !strings.HasPrefix(name, kept[len(kept)-1]+".") {
			kept = append(kept, name)
		}
	}
	return kept
}

// IsPythonBuiltin reports whether Python, or this engine, has a builtin of that name.
func IsPythonBuiltin(name string) bool { return pythonBuiltin(name) != nil || name == "gather" }
