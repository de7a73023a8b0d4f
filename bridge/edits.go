package bridge

import (
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

func editsOf(changes []view.Change) []sandbox.Edit {
	edits := make([]sandbox.Edit, len(changes))
	for i, change := range changes {
		edits[i] = sandbox.Edit{Path: change.Path, Change: change.Kind}
	}
	return edits
}

// settleEdits ends a snippet's use of the view, and says in its result what it changed.
func (s *Session) settleEdits(result *sandbox.Result) {
	changes, warning := s.files.End()
	if result.Edits = editsOf(changes); warning != "" {
		result.Warnings = append(result.Warnings, warning)
	}
}
