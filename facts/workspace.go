package facts

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/periscope/periscope/facts/internal/gitcmd"
	"github.com/periscope/periscope/facts/internal/scan"
)

// The bounds of one scan.
const (
	maxScanFiles = 200_000
	maxScanTime  = 2 * time.Second
)

// Workspace is a snapshot of one working directory, safe for concurrent use.
//
// Each fact is read on first use and kept, errors included; make a new Workspace to read again.
// Callers share the results and must not change them. A cancelled context ends that caller's wait only.
type Workspace struct {
	dir        string
	root       string
	repository *gitcmd.Repository // nil outside one
	filter     *Filter            // a pointer keeps Workspace comparable
	maxFiles   int
	maxTime    time.Duration

	host         lazy[*Host]
	git          lazy[*Git]
	inventory    lazy[*Inventory]
	languages    lazy[*Languages]
	monorepo     lazy[*Monorepo]
	repositories lazy[*Repositories]
	instructions lazy[*Instructions]
}

// NewWorkspace finds the root above dir, and reads nothing else yet. It fails unless dir is a folder.
func NewWorkspace(dir string) (*Workspace, error) {
	dir, err := resolveFolder(dir)
	if err != nil {
		return nil, err
	}
	w := &Workspace{dir: dir, root: dir, filter: &Filter{}, repository: gitcmd.Enclosing(dir), maxFiles: maxScanFiles, maxTime: maxScanTime}
	if w.repository != nil {
		w.root = w.repository.Root
	}
	return w, nil
}

// Dir is the working directory: absolute, with symlinks resolved.
func (w *Workspace) Dir() string { return filepath.ToSlash(w.dir) }

// Root is where scans start: the git root, or else Dir.
func (w *Workspace) Root() string { return filepath.ToSlash(w.root) }

// Host describes the machine and the user.
func (w *Workspace) Host(ctx context.Context) (*Host, error) {
	return w.host.get(ctx, w.readHost)
}

// Git is nil outside a repository. It fails when git is missing, refuses the repository or times out.
func (w *Workspace) Git(ctx context.Context) (*Git, error) {
	return w.git.get(ctx, func(ctx context.Context) (*Git, error) {
		if w.repository == nil {
			return nil, nil
		}
		return readGit(ctx, w.repository, w.Hides)
	})
}

// Inventory lists the files under Root that are not ignored.
func (w *Workspace) Inventory(ctx context.Context) (*Inventory, error) {
	return w.inventory.get(ctx, func(ctx context.Context) (*Inventory, error) {
		return w.filter.readInventory(ctx, w.root, w.scanBounds())
	})
}

// Languages counts the inventory by language.
func (w *Workspace) Languages(ctx context.Context) (*Languages, error) {
	return w.languages.get(ctx, w.readLanguages)
}

// Monorepo reads the inventory's manifests.
func (w *Workspace) Monorepo(ctx context.Context) (*Monorepo, error) {
	return w.monorepo.get(ctx, w.readMonorepo)
}

// Repositories reads the repository at Root and those below it.
func (w *Workspace) Repositories(ctx context.Context) (*Repositories, error) {
	return w.repositories.get(ctx, w.readRepositories)
}

// Instructions reads the user's global instruction file, then those from Root down to Dir.
func (w *Workspace) Instructions(ctx context.Context) (*Instructions, error) {
	return w.instructions.get(ctx, w.readInstructions)
}

// scanBounds starts the clock for one scan.
func (w *Workspace) scanBounds() scan.Bounds {
	return scan.Bounds{MaxFiles: w.maxFiles, Deadline: time.Now().Add(w.maxTime)}
}

func resolveFolder(dir string) (string, error) {
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(resolved)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("folder %q: %w", dir, fs.ErrNotExist)
	case err != nil:
		return "", fmt.Errorf("folder %q: %w", dir, scan.Cause(err))
	case !info.IsDir():
		return "", fmt.Errorf("%q is not a folder", dir)
	}
	return resolved, nil
}
