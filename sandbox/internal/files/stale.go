package files

import (
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// When the host drops a file's edits, whatever has it open holds a position, and perhaps a cache or an index, of
// bytes that are gone. Going on would splice them into the restored file.

func errStale() *vfs.Error {
	return &vfs.Error{Errno: vfs.ESTALE, Reason: "Stale file handle (its edits were discarded or rolled back while it was open; open it again)"}
}

func (s *System) dropUndone(undone []string) {
	for path, n := range s.nodes {
		if slices.ContainsFunc(undone, func(top string) bool { return path == top || strings.HasPrefix(path, top+"/") }) {
			n.isStale, n.finish = true, nil
			delete(s.nodes, path)
		}
	}
}

// Check fails for a file whose edits were undone while it was open.
func (f *File) Check() *vfs.Error {
	if f.node.isStale {
		return errStale()
	}
	return nil
}
