package gitcmd

import (
	"bufio"
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// This file reads whole stretches of history, for finding the names that a file has had.

// Shallow lists the commits whose parents a shallow clone lacks.
func (r *Repository) Shallow() []string {
	return strings.Fields(readMetadata(filepath.Join(r.CommonDir, "shallow")))
}

// RefState differs once a ref or HEAD has moved. It is far quicker to read than the commits are.
func (r *Repository) RefState(ctx context.Context) (string, error) {
	state, err := r.output(ctx, r.onHistory("show-ref", "--head", "--hash"))
	if isSilentNo(err) {
		return "", nil
	}
	return state, err
}

// Stretch is the commits that HEAD or one of Tips leads to, and none of Floors does.
type Stretch struct {
	Tips, Floors []string
	// HasAllRefs adds every ref to Tips.
	HasAllRefs bool
}

// Graph visits each commit of a stretch.
func (r *Repository) Graph(ctx context.Context, stretch Stretch, visit func(commit string, parents []string)) error {
	start, tips := "HEAD", slices.Clone(stretch.Tips)
	if stretch.HasAllRefs {
		start = "--all"
	}
	for _, floor := range stretch.Floors {
		tips = append(tips, "^"+floor)
	}
	c := r.onHistory("rev-list", "--parents", "--ignore-missing", start, "--stdin", "--")
	c.input, c.variables = strings.Join(tips, "\n"), append(c.variables, "GIT_FLUSH=0")
	return r.stream(ctx, c, func(output *bufio.Reader) error {
		lines := fieldReader{source: output, end: '\n'}
		for lines.hasMore() {
			if ids := strings.Fields(lines.next(maxBodyBytes)); len(ids) > 0 {
				visit(ids[0], ids[1:])
			}
		}
		return lines.err
	})
}

// Touches visits what each commit changed, reading no file and pairing no rename. Of a merge it gives
// what differs from all its parents.
func (r *Repository) Touches(ctx context.Context, commits []string, visit func(commit string, changes []Change) error) error {
	return r.diffTrees(ctx, commits, []string{"-c", "--no-renames"}, visit)
}

// moveOptions find renames, and copies of files that were modified at the same time, however many there are.
func moveOptions() []string { return []string{"--find-copies", "-l0", "--diff-filter=RC"} }

// Moves visits each commit's renames and copies, from each of its parents.
func (r *Repository) Moves(ctx context.Context, commits []string, visit func(commit string, moves []Change) error) error {
	return r.diffTrees(ctx, commits, append(moveOptions(), "-m"), visit)
}

// UncommittedMoves finds the renames and copies from a commit to an overlay.
func (r *Repository) UncommittedMoves(ctx context.Context, base string, overlay *Overlay) (moves []Change, err error) {
	c := r.diffCall(DiffQuery{Base: base, Overlay: overlay}, append(moveOptions(), "--raw")...)
	err = r.stream(ctx, c, func(output *bufio.Reader) error {
		fields := fieldReader{source: output}
		for fields.isAt(":") {
			moves = append(moves, fields.change())
		}
		return fields.err
	})
	return moves, err
}

func (r *Repository) diffTrees(ctx context.Context, commits, options []string, visit func(string, []Change) error) error {
	if len(commits) == 0 {
		return nil
	}
	c := r.onHistory(append(append([]string{"diff-tree", "--stdin", "--always", "--root", "-r", "--raw"}, plainDiff()...), options...)...)
	c.input = strings.Join(commits, "\n") + "\n"
	return r.stream(ctx, c, func(output *bufio.Reader) error {
		fields := fieldReader{source: output}
		for fields.hasMore() {
			commit := fields.next(maxNameBytes)
			if !isObjectID(commit) {
				fields.fail(commit)
			}
			var changes []Change
			for fields.isAt(":") {
				changes = append(changes, fields.change())
			}
			if fields.err != nil {
				break
			}
			if err := visit(commit, changes); err != nil {
				return err
			}
		}
		return fields.err
	})
}
