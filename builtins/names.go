package builtins

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/periscope/periscope/sandbox"
)

// pythonNames gives each name one that Python can write, all different and none taken. What can't stand in a
// name becomes "_", and a keyword or a clash gains a "_" at its end. A name that is good as it is comes first.
func pythonNames(names []string, isTaken func(string) bool) []string {
	chosen, isChosen := make([]string, len(names)), map[string]bool{}
	isFree := func(name string) bool {
		return sandbox.IsVariableName(name) && !isChosen[name] && (isTaken == nil || !isTaken(name))
	}
	for i, name := range names {
		if isFree(name) {
			chosen[i], isChosen[name] = name, true
		}
	}
	for i, name := range names {
		if chosen[i] != "" {
			continue
		}
		name = strings.Map(func(r rune) rune {
			if !sandbox.IsVariableName("_" + string(r)) {
				return '_'
			}
			return r
		}, norm.NFKC.String(name))
		if !sandbox.IsVariableName(name + "_") {
			name = "_" + name
		}
		for name = norm.NFKC.String(name); !isFree(name); {
			name += "_"
		}
		chosen[i], isChosen[name] = name, true
	}
	return chosen
}
