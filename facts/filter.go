package facts

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/periscope/periscope/facts/internal/scan"
)

// Filter changes which files a workspace shows. The zero value changes nothing.
//
// A glob starts at the workspace's root, and takes in all that is under a folder that it matches.
// One with no slash before its end matches a name at any depth. It may also be an absolute path.
type Filter struct {
	// Hide takes files out of every fact. It wins over Expose.
	Hide []string
	// Expose brings ignored files in, but never .git.
	Expose []string
	// Bases are further absolute folders that Hide's globs start at, so that a change of root reveals nothing.
	Bases []string
}

// Check finds a glob that could match nothing.
func (f Filter) Check() error {
	for _, glob := range slices.Concat(f.Hide, f.Expose) {
		switch {
		case glob == "" || !doublestar.ValidatePattern(glob):
			return fmt.Errorf("the glob %q is malformed", glob)
		case strings.HasPrefix(glob, "!"):
			return fmt.Errorf(`the glob %q can't be turned around; write \! for a name that starts so`, glob)
		case slices.Contains(strings.Split(glob, "/"), ".."):
			return fmt.Errorf("the glob %q can match nothing: it starts at the workspace's root", glob)
		}
	}
	return nil
}

// Hides reports whether a path, relative to root, is hidden. It need not exist.
func (f Filter) Hides(root, path string) bool { return scan.Filter(f).Hides(root, path) }

// NewWorkspace is [NewWorkspace] under the filter.
func (f Filter) NewWorkspace(dir string) (*Workspace, error) {
	w, err := NewWorkspace(dir)
	if err == nil {
		w.filter = &f
	}
	return w, err
}

// Filter is the one that the workspace was made under.
func (w *Workspace) Filter() Filter { return *w.filter }

// Hides reports whether a path, relative to Root, is hidden. It need not exist.
func (w *Workspace) Hides(path string) bool { return w.filter.Hides(w.root, path) }

// ReadInventory is [ReadInventory] under the filter.
func (f Filter) ReadInventory(ctx context.Context, dir string) (*Inventory, error) {
	dir, err := resolveFolder(dir)
	if err != nil {
		return nil, err
	}
	return f.readInventory(ctx, dir, scan.Bounds{MaxFiles: maxScanFiles})
}
