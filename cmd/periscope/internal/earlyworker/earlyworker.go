// Package earlyworker starts the worker of a command that is sure to need one, before go-enry builds its tables,
// and keeps the collector out of that work.
// Go initialises a package as soon as its imports are ready, so this one must import next to nothing.
package earlyworker

import (
	"os"
	"slices"

	"github.com/periscope/periscope/sandbox/prestart"
)

func init() {
	if needsWorker(os.Args[1:]) {
		prestart.Worker()
	}
	postponeCollection()
}

// needsWorker may be wrong either way, which only costs time.
func needsWorker(args []string) bool {
	if len(args) == 0 {
		return true
	}
	return slices.Contains([]string{"run", "script", "repl", "mcp"}, args[0]) && !slices.ContainsFunc(args, func(arg string) bool {
		return arg == "-h" || arg == "--help" || arg == "--in-process"
	})
}
