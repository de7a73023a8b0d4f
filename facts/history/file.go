package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

const (
	maxFileBytes = 64 << 20
	maxLinkBytes = 4 << 10
	maxLinks     = 40
)

// ErrFolder is matched by the error for a folder where a file belongs.
var ErrFolder = errors.New("is a folder")

// File reads a file as a revision has it, and follows symlinks within that revision.
func (r *Reader) File(ctx context.Context, name, revision string) ([]byte, error) {
	_, content, err := r.file(ctx, name, revision)
	return content, r.explain(ctx, err)
}

func (r *Reader) file(ctx context.Context, name, revision string) (found sighting, content []byte, err error) {
	r.objects.Start(ctx)
	r.startJudging(ctx)
	if found.commit, err = r.commit(ctx, revision); err != nil {
		return found, nil, err
	}
	if found.Version, err = r.find(ctx, name, found.commit); errors.Is(err, fs.ErrNotExist) {
		err = kindError{fs.ErrNotExist, fmt.Sprintf("'%s' does not exist at '%s' (paths start at %s)", name, revision, r.view.Root())}
	}
	if err != nil {
		return found, nil, err
	}
	if content, err = r.objects.Blob(ctx, found.ID, maxFileBytes); errors.Is(err, gitcmd.ErrTooLarge) {
		err = invalid("'%s' is over %d MiB at '%s', the most that is read from a commit", name, maxFileBytes>>20, revision)
	}
	return found, content, err
}

// find gives a regular file that passes the screen, as does each symlink on the way to it.
func (r *Reader) find(ctx context.Context, name, commit string) (none gitcmd.Version, _ error) {
	current, err := r.relative(name)
	for links := 0; err == nil && current != ""; links++ {
		// Judging the name first gives the same answer whether or not the commit has it.
		if err := r.judge(ctx, []string{current}); err != nil {
			return none, err
		}
		if r.disk.standings[current] >= ignored || links == maxLinks {
			return none, outOfReach(name)
		}
		var version gitcmd.Version
		if version, err = r.objects.Find(ctx, commit, current); err != nil {
			return none, err
		}
		if version.Mode == gitcmd.ModeFolder {
			break
		}
		screen, err := r.screen(ctx, []sighting{{version, commit}})
		switch {
		case err != nil:
			return none, err
		case screen.isConcealed(version):
			return none, outOfReach(name)
		case version.Mode == gitcmd.ModeSubmodule:
			return none, inAnotherRepository(name, version.Path)
		case version.Mode != gitcmd.ModeSymlink:
			return version, nil
		}
		target, err := r.objects.Blob(ctx, version.ID, maxLinkBytes)
		if err != nil {
			return none, err
		}
		if current, err = r.throughLink(version.Path, string(target), current); err != nil {
			return none, kindError{fs.ErrPermission, fmt.Sprintf("'%s' leads through a symlink that leaves the workspace", name)}
		}
	}
	if err != nil {
		return none, err
	}
	return none, kindError{ErrFolder, fmt.Sprintf("'%s' is a folder", name)}
}

// throughLink rewrites a path that starts with a symlink.
func (r *Reader) throughLink(link, target, name string) (string, error) {
	if !path.IsAbs(target) {
		target = path.Join(path.Dir(link), target)
	}
	return r.relative(target + strings.TrimPrefix(name, link))
}
