package transaction

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"

	"github.com/periscope/periscope/facts/internal/nolink"
	"github.com/periscope/periscope/facts/internal/scan"
)

const (
	planName    = "plan.json"
	planVersion = 1
)

type side int

const (
	oldSide side = iota
	newSide
)

// state is a Content, as a plan holds it.
type state struct {
	Exists bool        `json:"exists"`
	Mode   fs.FileMode `json:"mode"`
	Sum    string      `json:"sha256,omitempty"`
}

func stateOf(content Content) state {
	s := state{Exists: content.Exists, Mode: content.Mode}
	if s.isFile() {
		s.Sum = fmt.Sprintf("%x", sha256.Sum256(content.Data))
	}
	return s
}

func (s state) isFolder() bool { return s.Exists && s.Mode.IsDir() }

func (s state) isFile() bool { return s.Exists && !s.Mode.IsDir() }

// matches leaves modes out, which some file systems don't keep.
func (s state) matches(other state) bool {
	return s.Exists == other.Exists && s.Mode.Type() == other.Mode.Type() && s.Sum == other.Sum
}

type entry struct {
	// Path is bytes, which JSON keeps whether or not they are UTF-8. Name is for whoever reads the plan.
	Path   []byte   `json:"path"`
	Name   string   `json:"name"`
	States [2]state `json:"old_and_new"`
}

type plan struct {
	Version int     `json:"version"`
	Entries []entry `json:"entries"`
}

// journal is the folder that holds a plan, and the files "N.old" and "N.new" for its entry N.
type journal struct {
	*Workspace
	folder  *os.Root
	entries []entry
}

func copyName(index int, of side) string {
	return strconv.Itoa(index) + [...]string{".old", ".new"}[of]
}

func (w *Workspace) writeJournal(ctx context.Context, steps []Step) (_ *journal, err error) {
	// One without a plan was killed before it changed anything, or after everything.
	if err = w.dropJournal(); err == nil {
		err = w.top.Mkdir(scan.ApplyFolder, 0o700)
	}
	j := &journal{Workspace: w}
	if err == nil {
		j.folder, err = nolink.Descend(w.top, scan.ApplyFolder)
	}
	if err != nil {
		return nil, fmt.Errorf("the workspace's root can't be written: %w", scan.Cause(err))
	}
	if err = j.fill(ctx, steps); err != nil {
		_ = j.folder.Close()
		return nil, err
	}
	return j, nil
}

func (j *journal) fill(ctx context.Context, steps []Step) error {
	err := j.create(j.folder, ".gitignore", Content{Mode: 0o644, Data: []byte("*\n")})
	for i, step := range steps {
		if err != nil || ctx.Err() != nil {
			break
		}
		j.entries = append(j.entries, entry{[]byte(step.Path), step.Path, [2]state{stateOf(step.Old), stateOf(step.New)}})
		if err := j.keep(i, step); err != nil {
			return fmt.Errorf("%q can't be written: %w", step.Path, cause(err))
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	text, _ := json.Marshal(plan{planVersion, j.entries}) // It holds nothing that JSON can't.
	if err == nil {
		err = j.create(j.folder, "draft", Content{Mode: 0o600, Data: text})
	}
	if err == nil {
		err = j.folder.Rename("draft", planName)
	}
	if err != nil {
		return fmt.Errorf("%s can't be written: %w", scan.ApplyFolder, cause(err))
	}
	syncFolder(j.folder)
	syncFolder(j.top)
	return nil
}

// keep puts both sides of a step in the journal.
func (j *journal) keep(index int, step Step) error {
	states := j.entries[index].States
	if states[newSide].isFile() {
		if err := j.create(j.folder, copyName(index, newSide), step.New); err != nil {
			return err
		}
	}
	folder, err := j.parent(step.Path)
	if folder != nil {
		defer folder.Close()
	}
	if err != nil || !states[oldSide].isFile() {
		return err
	}
	if folder == nil {
		return errChanged
	}
	name := path.Base(step.Path)
	if old, err := folder.Lstat(name); err == nil && states[newSide].isFile() {
		takeOwner(j.folder, copyName(index, newSide), old)
	}
	if link(folder, name, j.folder, copyName(index, oldSide)) == nil {
		return nil
	}
	return j.create(j.folder, copyName(index, oldSide), step.Old)
}

// create makes a file that is whole on the disk when it returns.
func (w *Workspace) create(folder *os.Root, name string, content Content) error {
	if err := w.pause(); err != nil {
		return err
	}
	if content.Mode&fs.ModeSymlink != 0 {
		return folder.Symlink(filepath.FromSlash(string(content.Data)), name)
	}
	file, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if _, err = file.Write(content.Data); err == nil {
		_ = file.Chmod(content.Mode.Perm()) // Some file systems keep no modes.
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// syncFolder makes a folder's names outlast a loss of power, where the system can.
func syncFolder(folder *os.Root) {
	if opened, err := folder.Open("."); err == nil {
		_, _ = opened.Sync(), opened.Close()
	}
}

func (w *Workspace) readJournal() (*journal, error) {
	folder, err := nolink.Descend(w.top, scan.ApplyFolder)
	if err != nil {
		return nil, err
	}
	entries, err := readPlan(folder)
	if err != nil {
		_ = folder.Close()
		if errors.Is(err, fs.ErrNotExist) {
			_ = w.dropJournal()
		}
		return nil, fmt.Errorf("%s/%s: %w", scan.ApplyFolder, planName, err)
	}
	return &journal{w, folder, entries}, nil
}

func readPlan(folder *os.Root) ([]entry, error) {
	text, err := inspect(folder, planName)
	if err != nil {
		return nil, err
	} else if !text.Exists {
		return nil, fs.ErrNotExist
	}
	var p plan
	if err := json.Unmarshal(text.Data, &p); err != nil {
		return nil, err
	}
	if p.Version != planVersion {
		return nil, fmt.Errorf("its version is %d, and this release reads %d", p.Version, planVersion)
	}
	for _, entry := range p.Entries {
		if name := string(entry.Path); !filepath.IsLocal(name) || path.Clean(name) != name || name == "." {
			return nil, fmt.Errorf("%q is no path inside the workspace", name)
		}
	}
	return p.Entries, nil
}

// dropJournal removes the plan first, since a plan without its files could be neither finished nor undone.
func (w *Workspace) dropJournal() error {
	if folder, err := nolink.Descend(w.top, scan.ApplyFolder); err == nil {
		if err = folder.Remove(planName); err == nil {
			syncFolder(folder)
		}
		if _ = folder.Close(); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	} else if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return w.top.RemoveAll(scan.ApplyFolder)
}

// cause leaves out the journal's names, which mean nothing to a user.
func cause(err error) error {
	if linkError, hasNames := errors.AsType[*os.LinkError](err); hasNames {
		return linkError.Err
	}
	return scan.Cause(err)
}
