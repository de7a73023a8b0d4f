package view

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/periscope/periscope/facts/internal/transaction"
)

// ErrInterrupted is wrapped by the error for a workspace in which an apply stopped halfway.
var ErrInterrupted = transaction.ErrInterrupted

// Apply writes the staged edits to the disk, all or none. After an error they are still staged.
// It gives the folders that were to be removed, and stay for what they hold out of reach.
func (v Owner) Apply(ctx context.Context) (kept []string, _ error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.staged.differsFromBase() {
		workspace, err := transaction.Lock(hostPath(v.disk.root))
		if err != nil {
			return nil, err
		}
		defer workspace.Unlock()
		steps, err := v.plan(ctx, workspace)
		if err == nil {
			kept, err = workspace.Commit(ctx, steps)
		}
		if err != nil {
			return nil, err
		}
	}
	v.settle()
	return kept, nil
}

// AssumeApplied is Apply for a replay, whose Disk shows the edits from here on.
func (v Owner) AssumeApplied() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.settle()
}

func (v Owner) settle() {
	v.reads.settle(v.staged, true)
	v.staged = v.staged.emptyFolders()
	v.disk = newDisk(v.disk.layout, v.options)
}

// HasEdits reports whether anything is staged, be it only a folder.
func (v Owner) HasEdits() bool {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return v.staged.differsFromBase()
}

func (l *layer) differsFromBase() bool {
	for _, n := range l.all {
		if !n.equals(n.base) {
			return true
		}
	}
	return false
}

// emptyFolders keeps what the session made and no inventory shows, so that it doesn't vanish on being applied.
func (l *layer) emptyFolders() *layer {
	kept := newStagedLayer()
	exists := func(n *node) bool { return n.Exists }
	for full, n := range l.all {
		if !n.isFolder() || !n.isKept || slices.ContainsFunc(slices.Collect(maps.Values(l.folders[full])), exists) {
			continue
		}
		for isEmpty := true; n != nil; n = l.get(full) {
			kept.put(full, &node{Content: n.Content, base: n.Content, modTime: n.modTime, isKept: isEmpty})
			full, _ = split(full)
			isEmpty = false
		}
	}
	kept.mark()
	return kept
}

// plan checks each edit against the disk as it is now, and against a fresh inventory.
func (v Owner) plan(ctx context.Context, workspace *transaction.Workspace) ([]transaction.Step, error) {
	now := newDisk(v.disk.layout, v.options)
	nodes := maps.Collect(v.staged.all)
	var steps []transaction.Step
	for _, full := range slices.Sorted(maps.Keys(nodes)) {
		n := nodes[full]
		if !n.isFolder() && n.equals(n.base) {
			continue
		}
		name, _ := relative(now.root, full)
		step, err := v.planStep(ctx, now, workspace, name, n)
		if err != nil {
			v.reads.noteRefusal(full)
			return nil, fmt.Errorf("%q %w", name, err)
		}
		if !Content(step.Old).equals(Content(step.New)) {
			steps = append(steps, step)
		}
	}
	return steps, nil
}

var errChanged = errors.New("has changed on disk since the session first read or wrote it; /diff shows the edits, and /discard drops them")

func (v Owner) planStep(ctx context.Context, now *disk, workspace *transaction.Workspace, name string, n *node) (transaction.Step, error) {
	full := join(now.root, name)
	step := transaction.Step{Path: name, New: transaction.Content(n.Content)}
	info, err := now.Stat(ctx, full)
	if errno := errnoOf(err); errno == eacces && !isEmptyFolder(err) && n.base.Exists {
		return step, fmt.Errorf("is out of reach now: %w", err)
	} else if errno == eacces && !isEmptyFolder(err) {
		return step, fmt.Errorf("is taken by what is out of reach: %w", err)
	} else if err != nil && errno != enoent && errno != enotdir && !isEmptyFolder(err) {
		return step, fmt.Errorf("can't be read: %w", err)
	}
	if info.Size > MaxBytes && info.Path == full {
		return step, errChanged
	}
	if step.Old, err = workspace.Inspect(name); err != nil {
		return step, fmt.Errorf("can't be read: %w", err)
	}
	switch old := Content(step.Old); {
	case old.isFolder() && n.isFolder():
		if n.Mode == n.base.Mode || !n.base.isFolder() {
			step.New = step.Old
		}
	case old.isFolder() && n.base.isFolder(), !old.Exists && n.base.isFolder():
	case !old.equals(n.base) || !n.isFolder() && v.reads.isStale(full, old, info.ModTime):
		return step, errChanged
	}
	return step, nil
}

// Interrupted is an error if an apply stopped halfway in the workspace, and has been neither finished nor undone.
func (v Owner) Interrupted() error { return transaction.Check(hostPath(Absolute(v.Root()))) }

// Recover finishes or undoes an interrupted apply, of any session, and gives the paths of its files.
func (v Owner) Recover(undoes bool) ([]string, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	// The user may recover whatever snippets are granted.
	shown := newDisk(Layout{Root: v.disk.layout.Root}, Options{Reads: true, Filter: v.options.Filter})
	names, err := transaction.Recover(hostPath(v.disk.root), undoes, func(name string) error {
		_, _, err := shown.admit(join(v.disk.root, name))
		return err
	})
	if errors.Is(err, fs.ErrNotExist) && names == nil {
		return nil, errors.New("no apply was interrupted in this workspace")
	}
	return names, err
}
