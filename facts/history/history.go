// Package history reads a workspace's commits, diffs, blame and refs as one session may see them.
//
// No name or text of a concealed file leaves it: of one that is hidden, or ignored today, under any name that
// it has had. Three rules keep that true. A caller's revision is only ever resolved to a commit, and git is
// given the id. Every version of a file passes a screen before any of it is returned. And git's messages,
// which can name any file, are never passed on.
package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/periscope/periscope/facts/internal/gitcmd"
	"github.com/periscope/periscope/facts/view"
)

// maxResultBytes bounds the text of one result, so that its dicts fit in a snippet's default memory.
const maxResultBytes = 16 << 20

// A Reader serves one call, from one goroutine. Close it afterwards.
//
// An error matches fs.ErrInvalid for a bad argument, fs.ErrPermission for a path out of reach, and fs.ErrNotExist
// for one that a commit lacks.
type Reader struct {
	repository *gitcmd.Repository
	view       *view.View
	memory     *Memory
	warn       func(message string)

	objects *gitcmd.Objects
	ignores *gitcmd.Ignores
	disk    disk
}

// NewReader reads the repository at the view's root. Readers that share a Memory spare each other work.
func NewReader(files *view.View, memory *Memory, warn func(message string)) (*Reader, error) {
	repository := gitcmd.At(filepath.FromSlash(files.Root()))
	if repository == nil {
		return nil, fmt.Errorf("%s is not a git repository, so it has no history", files.Root())
	}
	wasSaid := map[string]bool{}
	return &Reader{
		repository: repository, view: files, memory: memory, objects: repository.Objects(), ignores: repository.Ignores(),
		disk: disk{standings: map[string]standing{}, links: map[string]string{}},
		warn: func(message string) {
			if !wasSaid[message] {
				wasSaid[message] = true
				warn(message)
			}
		},
	}, nil
}

// Close ends the Reader's processes.
func (r *Reader) Close() {
	r.objects.Close()
	r.ignores.Close()
}

// kindError has a message of its own, and matches one of package fs's errors.
type kindError struct {
	kind    error
	message string
}

func (e kindError) Error() string { return e.message }
func (e kindError) Unwrap() error { return e.kind }

func invalid(format string, args ...any) error {
	return kindError{fs.ErrInvalid, fmt.Sprintf(format, args...)}
}

func outOfReach(name string) error {
	return kindError{fs.ErrPermission, fmt.Sprintf("'%s' is out of reach: it is hidden or ignored, or an earlier name or a copy of such a file", name)}
}

// isLacking reports whether git failed for want of an object, as far as can be told.
func isLacking(err error) bool {
	_, isRefused := errors.AsType[*gitcmd.Refusal](err)
	return isRefused || errors.Is(err, gitcmd.ErrAbsent)
}

// explain replaces git's words, unless it refuses the whole repository.
func (r *Reader) explain(ctx context.Context, err error) error {
	if !isLacking(err) {
		return err
	}
	if _, err := r.repository.Head(ctx); err != nil {
		return err
	}
	return errors.New("git could not read this part of the history: a partial clone lacks it, and nothing is fetched, or else the repository's objects or index are damaged")
}

// relative gives a caller's path from the root, or "" for the root itself.
func (r *Reader) relative(name string) (string, error) {
	if strings.ContainsRune(name, 0) {
		return "", invalid("embedded null byte")
	}
	full := filepath.ToSlash(name)
	if !path.IsAbs(full) {
		full = path.Join(view.Absolute(r.view.Root()), full)
	}
	switch below := r.view.Name(path.Clean(full)); {
	case below == ".":
		return "", nil
	case path.IsAbs(below):
		return "", kindError{fs.ErrPermission, fmt.Sprintf("'%s' is outside the workspace, %s", name, r.view.Root())}
	default:
		return below, nil
	}
}

// scope checks the path that narrows a log or a diff.
func (r *Reader) scope(ctx context.Context, name string) (string, error) {
	below, err := r.relative(name)
	if err != nil || below == "" {
		return "", err
	}
	if err := r.judge(ctx, []string{below}); err != nil {
		return "", err
	}
	// An ignored folder may hold files that are tracked or exposed.
	if standing := r.disk.standings[below]; standing == hidden || standing == ignored && !r.isFolder(below) {
		return "", outOfReach(name)
	}
	return below, r.checkIsOwn(below)
}

// nestedRepository is the submodule or nested clone that holds a path, or "".
func (r *Reader) nestedRepository(name string) string {
	for folder := path.Dir(name); folder != "." && !r.repository.IsBare; folder = path.Dir(folder) {
		if nested := gitcmd.At(r.absolute(folder)); nested != nil && !nested.IsBare && r.isFolder(folder) {
			return folder
		}
	}
	return ""
}

func (r *Reader) checkIsOwn(name string) error {
	if folder := r.nestedRepository(name); folder != "" {
		return inAnotherRepository(name, folder)
	}
	return nil
}

func inAnotherRepository(name, folder string) error {
	return invalid("'%s' belongs to the repository at '%s', which has a history of its own", name, folder)
}

func (r *Reader) warnOfPattern(name string) {
	if strings.Contains(name, "*") || strings.HasPrefix(name, ":") {
		r.warn(fmt.Sprintf("'%s' was taken as a file or folder, not as a pattern, and matched nothing", name))
	}
}

func (r *Reader) warnIfShallow(isShown func(commit string) bool) {
	for _, commit := range r.repository.Shallow() {
		if isShown(commit) {
			r.warn("this clone is shallow, so its oldest commit stands for all that came before it")
		}
	}
}

func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

func isoDate(date time.Time) string { return date.Format("2006-01-02T15:04:05-07:00") }
