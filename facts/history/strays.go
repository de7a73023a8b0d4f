package history

import (
	"context"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts/internal/gitcmd"
	"github.com/periscope/periscope/facts/internal/nolink"
	"github.com/periscope/periscope/facts/internal/scan"
)

// The bounds on reading strays. Hidden ones come first.
const (
	maxStrays     = 2000
	maxStrayBytes = 1 << 20
	maxStrayTotal = 32 << 20
)

// strays describes the concealed files whose place no commit records: those that were moved without git,
// or taken out of it on the way.
type strays struct {
	hidden, ignored map[blob]bool
	contents        map[string][]byte
	// moves leads from files of HEAD to them, once it is read.
	moves []gitcmd.Change
}

// readStrays takes any id of the repository's as a sample of their format.
func (r *Reader) readStrays(ctx context.Context, ignoredEntries []string, sample string) (*strays, error) {
	found := &strays{hidden: map[blob]bool{}, ignored: map[blob]bool{}, contents: map[string][]byte{}}
	for name, version := range r.disk.index {
		if r.view.Hides(name) {
			found.hidden[blobOf(version.ID)] = true
		}
	}
	names, err := r.strayNames(ctx, ignoredEntries)
	if err != nil {
		return nil, err
	}
	total := 0
	for _, name := range names {
		content, _, err := r.readDisk(name, maxStrayBytes)
		if err != nil {
			continue
		}
		found.contents[name] = content
		if id := blobOf(gitcmd.ObjectID(sample, "blob", content)); r.isHidden(name) {
			found.hidden[id] = true
		} else {
			found.ignored[id] = true
		}
		if total += len(content); total > maxStrayTotal {
			break
		}
	}
	return found, nil
}

func (r *Reader) strayNames(ctx context.Context, ignoredEntries []string) ([]string, error) {
	var names, others []string
	if tree := r.disk.tree; tree != nil {
		names = slices.DeleteFunc(slices.Concat(tree.Added, tree.Changed, tree.Modified, tree.Untracked), func(name string) bool {
			return strings.HasSuffix(name, "/") || !r.view.Hides(name)
		})
	}
	for _, top := range ignoredEntries {
		top = strings.TrimSuffix(top, "/")
		visited := 0
		// A folder that can't be read holds nothing to compare.
		_ = fs.WalkDir(os.DirFS(r.repository.Root), top, func(name string, entry fs.DirEntry, err error) error {
			switch visited++; {
			case err != nil || visited > maxStrays || len(names)+len(others) > 10*maxStrays || r.modeOf(top)&fs.ModeSymlink != 0:
				return fs.SkipAll
			case entry.IsDir() && (scan.IsPrivateName(entry.Name()) || isToolsFolder(name) && !r.view.Hides(name)):
				return fs.SkipDir
			case entry.Type().IsRegular() && r.view.Hides(name):
				names = append(names, name)
			case entry.Type().IsRegular():
				others = append(others, name)
			}
			return nil
		})
	}
	// The shallowest are the likeliest to be somebody's own.
	slices.SortStableFunc(others, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	others = others[:min(len(others), maxStrays)]
	err := r.judge(ctx, others)
	names = append(names, slices.DeleteFunc(others, func(name string) bool { return r.disk.standings[name] != ignored })...)
	return names[:min(len(names), maxStrays)], err
}

// isToolsFolder recognises where a build leaves copies of files, which are no moves.
func isToolsFolder(name string) bool {
	name = path.Base(name)
	return scan.IsDependencyName(name) || slices.Contains([]string{"build", "dist", "target", "out", "venv"}, name)
}

func (r *Reader) uncommittedMoves(ctx context.Context, contents map[string][]byte) ([]gitcmd.Change, error) {
	tree := r.disk.tree
	// Only a hidden file is traced to a name that is in use again.
	mayHaveLeft := len(tree.Missing)+len(tree.Removed)+len(tree.Changed) > 0 ||
		len(tree.Modified) > 0 && slices.ContainsFunc(slices.Collect(maps.Keys(contents)), r.isHidden)
	if len(contents) == 0 || tree.Head == "" || !mayHaveLeft {
		return nil, nil
	}
	overlay, err := r.repository.NewOverlay(tree, r.disk.index)
	if err != nil {
		return nil, err
	}
	defer overlay.Close()
	for _, name := range tree.Missing {
		overlay.Remove(name)
	}
	// All that matters of a modified file is that git takes it for a possible origin.
	for _, name := range tree.Modified {
		if _, isStray := contents[name]; !isStray && r.isFile(name) {
			if err := overlay.Put(name, gitcmd.ModeFile, nil); err != nil {
				return nil, err
			}
		}
	}
	for name, content := range contents {
		if err := overlay.Put(name, gitcmd.ModeFile, content); err != nil {
			return nil, err
		}
	}
	if err := overlay.Seal(""); err != nil {
		return nil, err
	}
	moves, err := r.repository.UncommittedMoves(ctx, tree.Head, overlay)
	return slices.DeleteFunc(moves, func(move gitcmd.Change) bool {
		_, isStray := contents[move.New.Path]
		return !isStray || blobOf(move.Old.ID).isEmpty()
	}), err
}

// readDisk reads a regular file, and follows no symlink. The error for one over maxBytes is gitcmd.ErrTooLarge.
func (r *Reader) readDisk(name string, maxBytes int) ([]byte, fs.FileMode, error) {
	file, info, err := nolink.Open(r.repository.Root, name)
	if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	if info.Size() > int64(maxBytes) {
		return nil, info.Mode(), gitcmd.ErrTooLarge
	}
	content, err := io.ReadAll(io.LimitReader(file, int64(maxBytes)))
	return content, info.Mode(), err
}
