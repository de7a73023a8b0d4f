package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts/internal/gitcmd"
	"github.com/periscope/periscope/facts/view"
)

// The bounds on the uncommitted files that one diff copies for git.
const (
	maxCopiedFileBytes = 32 << 20
	maxCopiedBytes     = 256 << 20
)

// sessionOverlay is what the session sees under scope: the index, then the disk, then its staged edits.
// A concealed file stays as the index has it. It is yet to be sealed.
func (r *Reader) sessionOverlay(ctx context.Context, scope string) (overlay *gitcmd.Overlay, isPartial bool, err error) {
	if r.repository.IsBare {
		return nil, false, invalid("a bare repository has no files to compare: pass head")
	}
	if err := r.readWorkTree(ctx); err != nil {
		return nil, false, err
	}
	if overlay, err = r.repository.NewOverlay(r.disk.tree, r.disk.index); err != nil {
		return nil, false, err
	}
	filler := overlayFiller{Reader: r, overlay: overlay, scope: scope}
	if err := filler.fill(ctx); err != nil {
		overlay.Close()
		return nil, false, err
	}
	if skipped := filler.skipped; len(skipped) > 0 {
		r.warn(fmt.Sprintf("%d uncommitted files are too large, too many or unreadable, and were not compared, starting with '%s'",
			len(skipped), validText(skipped[0])))
	}
	return overlay, len(filler.skipped) > 0, nil
}

type overlayFiller struct {
	*Reader
	overlay       *gitcmd.Overlay
	scope         string
	copies, bytes int
	skipped       []string
}

func (f *overlayFiller) isWanted(name string) bool {
	isInScope := f.scope == "" || strings.HasPrefix(name+"/", f.scope+"/") || path.Base(name) == ".gitattributes"
	return isInScope && !strings.HasSuffix(name, "/") && !f.isHidden(name)
}

func (f *overlayFiller) fill(ctx context.Context) error {
	tree, edits, isEdited := f.disk.tree, f.ownEdits(), map[string]bool{}
	f.disk.staged = isEdited
	for _, edit := range edits {
		if isEdited[edit.Path] = true; !edit.New.Exists {
			f.overlay.Remove(edit.Path)
		}
	}
	for _, name := range tree.Missing {
		if f.isWanted(name) && !isEdited[name] {
			f.overlay.Remove(name)
		}
	}
	for _, name := range slices.Concat(tree.Modified, tree.Conflicting, tree.Untracked) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if f.isWanted(name) && !isEdited[name] {
			if err := f.copyFromDisk(ctx, name); err != nil {
				return err
			}
		}
	}
	for _, edit := range edits {
		if edit.New.Exists {
			if err := f.overlay.Put(edit.Path, gitMode(edit.New.Mode), edit.New.Data); err != nil {
				return err
			}
		}
	}
	return nil
}

// ownEdits leaves out those in a submodule or nested clone, as git leaves out what is on disk there.
func (f *overlayFiller) ownEdits() []view.Change {
	return slices.DeleteFunc(f.view.Changes(), func(edit view.Change) bool {
		if !f.isWanted(edit.Path) {
			return true
		}
		nested := f.nestedRepository(edit.Path)
		if nested != "" {
			f.warn(fmt.Sprintf("the staged edits in '%s' belong to another repository, and were left out", validText(nested)))
		}
		return nested != ""
	})
}

func (f *overlayFiller) copyFromDisk(ctx context.Context, name string) (err error) {
	var content []byte
	mode := f.modeOf(name)
	switch {
	case mode.IsDir() && gitcmd.At(f.absolute(name)) != nil:
		head, err := gitcmd.At(f.absolute(name)).Head(ctx)
		if err == nil && len(head) == len(f.disk.tree.SampleID()) {
			f.overlay.SetSubmodule(name, head)
		}
		return err
	case mode&fs.ModeSymlink != 0:
		var target string
		target, err = os.Readlink(f.absolute(name))
		content = []byte(target)
	case mode.IsRegular() && f.copies < maxDiffFiles:
		content, mode, err = f.readDisk(name, min(maxCopiedFileBytes, maxCopiedBytes-f.bytes))
	case mode.IsRegular():
		err = gitcmd.ErrTooLarge
	default:
		err = fs.ErrNotExist
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.overlay.Remove(name)
	case err != nil:
		f.skipped = append(f.skipped, name)
	default:
		f.copies, f.bytes = f.copies+1, f.bytes+len(content)
		return f.overlay.Put(name, gitMode(mode), content)
	}
	return nil
}

func gitMode(mode fs.FileMode) uint32 {
	switch {
	case mode&fs.ModeSymlink != 0:
		return gitcmd.ModeSymlink
	case mode&0o100 != 0:
		return gitcmd.ModeExecutable
	}
	return gitcmd.ModeFile
}
