package sandbox

import (
	"fmt"
	"strconv"
	"strings"
)

// noticedEdits is how many edits a notice names.
const noticedEdits = 20

// Edit is one file that a snippet changed.
type Edit struct {
	Path string `json:"path"`
	// Change is "added", "modified" or "removed".
	Change string `json:"change"`
}

// String quotes a path that is more than plain text.
func (e Edit) String() string {
	if quoted := strconv.Quote(e.Path); quoted[1:len(quoted)-1] != e.Path {
		return e.Change + " " + quoted
	}
	return e.Change + " " + e.Path
}

// EditsNotice is the text form of Edits, without a final newline. It is empty if there are none.
func (r Result) EditsNotice() string {
	if len(r.Edits) == 0 {
		return ""
	}
	lines := []string{"Edits staged, not written to disk until the user applies them:"}
	if r.IsApplied {
		lines[0] = "Edits applied to disk:"
	}
	for _, edit := range r.Edits[:min(len(r.Edits), noticedEdits)] {
		lines = append(lines, "  "+edit.String())
	}
	if more := len(r.Edits) - noticedEdits; more > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more", more))
	}
	return strings.Join(lines, "\n")
}
