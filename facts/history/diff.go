package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

const (
	maxDiffFiles  = 10_000
	maxPatchBytes = 1 << 20
	// changeBytes is about what a FileChange takes in a result, beside its path.
	changeBytes = 80
	// A command line holds only so many paths.
	maxPathsAtOnce, maxPathBytesAtOnce = 100, 16 << 10
)

// FileChange is one file of a commit or a diff.
type FileChange struct {
	Path string `json:"path"`
	// OldPath is set for a rename, and for the copy that a followed file began as.
	OldPath *string `json:"old_path"`
	// Change is "added", "modified", "removed" or "renamed".
	Change string `json:"change"`
	// Added and Removed count lines, and are nil for a binary file.
	Added   *int `json:"added"`
	Removed *int `json:"removed"`
}

// FileDiff has the file's part of what `git diff` prints.
type FileDiff struct {
	FileChange
	Patch string `json:"patch"`
}

// Diff is in git's order, which is by path.
type Diff struct {
	Files       []FileDiff `json:"files"`
	IsTruncated bool       `json:"is_truncated"`
}

// Diff compares base, which may be a range, with head or else with what the session sees.
func (r *Reader) Diff(ctx context.Context, base, head, path string) (Diff, error) {
	diff, err := r.diff(ctx, base, head, path)
	if errors.Is(err, gitcmd.ErrTooLarge) {
		err = invalid("too many files differ: narrow the diff with path")
	}
	return diff, r.explain(ctx, err)
}

func (r *Reader) diff(ctx context.Context, base, head, path string) (_ Diff, err error) {
	var query gitcmd.DiffQuery
	// Git's status names the commit, which spares the commonest diff a process.
	isFromStatus := base == "HEAD" && head == "" && !r.repository.IsBare
	if !isFromStatus {
		r.objects.Start(ctx)
		r.startJudging(ctx)
		if query.Base, query.Head, err = r.sides(ctx, base, head); err != nil {
			return Diff{}, err
		}
	}
	scope, err := r.scope(ctx, path)
	if err != nil {
		return Diff{}, err
	}
	query.Paths = []string{scope}
	var isPartial bool
	sample := query.Head
	if query.Head == "" {
		if query.Overlay, isPartial, err = r.sessionOverlay(ctx, scope); err != nil {
			return Diff{}, err
		}
		defer query.Overlay.Close()
		if sample = r.disk.tree.SampleID(); isFromStatus {
			query.Base = r.disk.tree.Head
		}
		if query.Base == r.disk.tree.Head {
			query.Paths = narrowed(scope, slices.Concat(r.disk.tree.Staged, r.disk.tree.Conflicting, query.Overlay.Touched()))
		}
		if err := query.Overlay.Seal(query.Paths...); err != nil {
			return Diff{}, err
		}
	}
	baseCommit := query.Base
	query.Base = cmp.Or(query.Base, emptyTree(sample))
	diff, err := r.readDiff(ctx, query, baseCommit)
	if isLacking(err) {
		query.Detail = gitcmd.NamesOnly
		if diff, err = r.readDiff(ctx, query, baseCommit); err == nil {
			isPartial = true
			r.warn("this clone lacks some files' contents, and nothing is fetched, so patches are empty, and added and removed are None")
		}
	}
	if diff.IsTruncated = diff.IsTruncated || isPartial; err == nil && len(diff.Files) == 0 {
		r.warnOfPattern(path)
	}
	return diff, err
}

// narrowed gives the paths under scope that can differ, so that git need not look at any other. If they
// are too many for a command line, it gives the scope.
func narrowed(scope string, differing []string) (paths []string) {
	size := 0
	for _, name := range differing {
		if scope == "" || strings.HasPrefix(name+"/", scope+"/") {
			paths, size = append(paths, name), size+len(name)
		}
	}
	if len(paths) > maxPathsAtOnce || size > maxPathBytesAtOnce {
		return []string{scope}
	}
	return paths
}

func (r *Reader) readDiff(ctx context.Context, query gitcmd.DiffQuery, baseCommit string) (Diff, error) {
	if len(query.Paths) == 0 {
		return Diff{}, nil
	}
	r.startJudging(ctx)
	c := newCollector(true)
	err := r.repository.Diff(ctx, query, c.reader(func(changes []gitcmd.Change) error {
		screen, err := r.screen(ctx, appendSightings(nil, changes, baseCommit, query.Head))
		if err == nil {
			c.take(screen, changes)
		}
		return err
	}))
	if err == nil {
		err = c.readAdded(ctx, r, query)
	}
	if err != nil {
		return Diff{}, err
	}
	var cut []string
	for i := range c.files {
		if query.Head == "" {
			r.view.NoteShown(ctx, c.files[i].Path)
		}
		if c.files[i].Patch = validText(string(c.patches[i].text)); c.patches[i].isCut {
			cut = append(cut, validText(c.files[i].Path))
		}
	}
	if len(cut) > 0 {
		r.warn(fmt.Sprintf("patches hold %d MiB each and %d MiB in all, so %d were cut, starting with '%s'",
			maxPatchBytes>>20, maxResultBytes>>20, len(cut), strings.Join(cut[:min(len(cut), 3)], "', '")))
	}
	return Diff{Files: c.files, IsTruncated: c.isCut || len(cut) > 0}, nil
}

// A collector gathers the changes that pass a screen, within the bounds.
type collector struct {
	wantsPatches bool
	files        []FileDiff
	// patches runs beside files.
	patches []patch
	// fileOf maps a change of the diff being read to its place in files. No other change's lines are kept.
	fileOf map[int]int
	// added maps the paths that are shownAsAdded to their places.
	added map[string]int
	size  int
	isCut bool
}

type patch struct {
	text  []byte
	isCut bool
}

func newCollector(wantsPatches bool) *collector {
	return &collector{wantsPatches: wantsPatches, fileOf: map[int]int{}, added: map[string]int{}}
}

func (c *collector) take(screen *screen, changes []gitcmd.Change) {
	for i, change := range changes {
		verdict := screen.verdict(change)
		if verdict == dropped {
			continue
		}
		if c.isCut = len(c.files) == maxDiffFiles; c.isCut {
			return
		}
		if verdict == shownAsAdded {
			c.added[change.New.Path], change = len(c.files), gitcmd.Change{New: change.New, Status: 'A'}
		} else {
			c.fileOf[i] = len(c.files)
		}
		c.files, c.patches = append(c.files, FileDiff{FileChange: describe(change)}), append(c.patches, patch{})
		c.size += changeBytes + len(change.New.Path)
	}
}

func describe(change gitcmd.Change) FileChange {
	file := FileChange{Path: change.New.Path, Change: "modified", Added: change.Added, Removed: change.Removed}
	switch change.Status {
	case 'A':
		file.Change = "added"
	case 'D':
		file.Change = "removed"
	case 'C':
		file.Change, file.OldPath = "added", new(change.Old.Path)
	case 'R':
		file.Change, file.OldPath = "renamed", new(change.Old.Path)
	}
	return file
}

func (c *collector) reader(onChanges func([]gitcmd.Change) error) gitcmd.PatchReader {
	return gitcmd.PatchReader{Changes: onChanges, MaxLineBytes: maxPatchBytes, Line: func(change int, line string, wasCut bool) error {
		place, isShown := c.fileOf[change]
		if !isShown {
			return nil
		}
		if c.size+len(line) > maxResultBytes || !c.wantsPatches {
			for other, place := range c.fileOf {
				c.patches[place].isCut = c.patches[place].isCut || other >= change
			}
			return gitcmd.ErrEnough
		}
		p := &c.patches[place]
		if p.isCut = p.isCut || wasCut || len(p.text)+len(line) > maxPatchBytes; !p.isCut {
			p.text, c.size = append(p.text, line...), c.size+len(line)
		}
		return nil
	}}
}

// readAdded compares the files that are shownAsAdded with nothing, in place of the query's base.
func (c *collector) readAdded(ctx context.Context, r *Reader, query gitcmd.DiffQuery) error {
	if len(c.added) == 0 {
		return nil
	}
	query.Base = emptyTree(query.Base)
	for query.Paths = range slices.Chunk(slices.Sorted(maps.Keys(c.added)), maxPathsAtOnce) {
		clear(c.fileOf)
		err := r.repository.Diff(ctx, query, c.reader(func(changes []gitcmd.Change) error {
			for i, change := range changes {
				if place, isWanted := c.added[change.New.Path]; isWanted {
					c.files[place].FileChange, c.fileOf[i] = describe(change), place
				}
			}
			return nil
		}))
		if err != nil {
			return err
		}
	}
	return nil
}
