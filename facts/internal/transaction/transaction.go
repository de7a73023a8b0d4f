// Package transaction changes many files under a root, all or none, and never through a symlink.
//
// A journal folder first gets every new file, a hard link to every old one, and last the plan. Only then
// does the tree change, each file by one rename, link or unlink, so a file is always whole. While the plan
// exists the journal holds both sides, and either can be reached from any state between them, with no
// room on the disk but for names.
package transaction

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"github.com/periscope/periscope/facts/internal/nolink"
	"github.com/periscope/periscope/facts/internal/scan"
)

// ErrInterrupted is wrapped by the error for a root that still has a plan.
var ErrInterrupted = errors.New(`an apply was interrupted, so some of its files are new and some old: "/recover finish" or "/recover undo" settles it`)

// Content is what a path holds. A symlink's Data is its text.
type Content struct {
	Exists bool
	Mode   fs.FileMode
	Data   []byte
}

// Step changes one file or folder. Its Path is clean, and relative to the root.
type Step struct {
	Path     string
	Old, New Content
}

// Workspace is a root that no other process is changing in this way.
type Workspace struct {
	root string
	top  *os.Root
	lock *os.File
	// pause, in tests, is called before each write, and may fail it.
	pause func() error
}

// Lock fails if an apply is running under root, or was interrupted there.
func Lock(root string) (*Workspace, error) {
	w, err := lock(root)
	if err == nil && hasPlan(root) {
		w.Unlock()
		return nil, ErrInterrupted
	}
	return w, err
}

func lock(root string) (*Workspace, error) {
	top, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	w := &Workspace{root: root, top: top, pause: func() error { return nil }}
	if w.lock, err = lockFolder(top); err != nil {
		_ = top.Close()
		return nil, err
	}
	return w, nil
}

// Unlock ends the use of w.
func (w *Workspace) Unlock() { _, _ = w.lock.Close(), w.top.Close() }

func hasPlan(root string) bool {
	_, err := os.Lstat(filepath.Join(root, scan.ApplyFolder, planName))
	return err == nil
}

// Check is ErrInterrupted for a root with a plan that nobody is carrying out.
func Check(root string) error {
	if !hasPlan(root) {
		return nil
	}
	w, err := Lock(root)
	if err == nil {
		w.Unlock()
	} else if errors.Is(err, ErrInterrupted) {
		return err
	}
	return nil
}

// Inspect reads what a path holds. Below a file or a symlink there is nothing.
func (w *Workspace) Inspect(name string) (Content, error) {
	folder, err := w.parent(name)
	if folder == nil {
		return Content{}, err
	}
	defer folder.Close()
	return inspect(folder, path.Base(name))
}

// parent is nil, without an error, if no real folder is there.
func (w *Workspace) parent(name string) (*os.Root, error) {
	folder, err := nolink.OpenFolder(w.root, path.Dir(name))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, nolink.ErrLink) {
		return nil, nil
	}
	return folder, scan.Cause(err)
}

func inspect(folder *os.Root, name string) (Content, error) {
	info, err := folder.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Content{}, nil
	case err != nil:
		return Content{}, scan.Cause(err)
	}
	content := Content{Exists: true, Mode: info.Mode() & (fs.ModeType | fs.ModePerm)}
	if content.Mode&fs.ModeSymlink != 0 {
		link, err := folder.Readlink(name)
		content.Data = []byte(filepath.ToSlash(link))
		return content, scan.Cause(err)
	}
	if content.Mode.IsRegular() {
		file, _, err := nolink.OpenIn(folder, name)
		if err != nil {
			return content, scan.Cause(err)
		}
		defer file.Close()
		content.Data, err = io.ReadAll(file)
		return content, scan.Cause(err)
	}
	return content, nil
}

// Commit takes steps that are sorted by path, and gives the folders that it kept because they aren't empty.
// After an error the tree is as it was, unless that error is ErrInterrupted.
func (w *Workspace) Commit(ctx context.Context, steps []Step) (kept []string, _ error) {
	if len(steps) == 0 {
		return nil, nil
	}
	j, err := w.writeJournal(ctx, steps)
	if err != nil {
		return nil, errors.Join(err, w.dropJournal())
	}
	kept, err = j.reach(newSide, false)
	if err != nil {
		if _, undoErr := j.reach(oldSide, true); undoErr != nil {
			_ = j.folder.Close()
			return nil, fmt.Errorf("%w; in undoing it, %w; %w", err, undoErr, ErrInterrupted)
		}
	}
	_ = j.folder.Close()
	if dropErr := w.dropJournal(); dropErr != nil && hasPlan(w.root) {
		return nil, errors.Join(err, dropErr, ErrInterrupted)
	}
	return kept, err
}

// Recover finishes or undoes the interrupted commit under root, and lists its files. A journal may have come
// with the repository, so admit is asked about each path. With no journal, the error is fs.ErrNotExist.
func Recover(root string, undoes bool, admit func(path string) error) ([]string, error) {
	w, err := lock(root)
	if err != nil {
		return nil, err
	}
	defer w.Unlock()
	return w.recover(undoes, admit)
}

func (w *Workspace) recover(undoes bool, admit func(path string) error) ([]string, error) {
	j, err := w.readJournal()
	if err != nil {
		return nil, err
	}
	names, goal := []string{}, newSide
	if undoes {
		goal = oldSide
	}
	for _, entry := range j.entries {
		if problem := admit(string(entry.Path)); problem != nil && err == nil {
			err = fmt.Errorf("%q: %w", entry.Path, problem)
		}
		if entry.States[oldSide].isFile() || entry.States[newSide].isFile() {
			names = append(names, string(entry.Path))
		}
	}
	if err == nil {
		_, err = j.reach(goal, undoes)
	}
	if _ = j.folder.Close(); err != nil {
		return names, fmt.Errorf("%w; %s holds the old and the new files, and removing it gives up on them", err, scan.ApplyFolder)
	}
	return names, w.dropJournal()
}
