package bridge

import (
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// fileSystem gives a session's view to its sandbox.
type fileSystem struct {
	view *view.View
	// showsWorkspace is false without the files capability, which keeps even the root's path from the snippet.
	showsWorkspace bool
	// hasProject is false in the replay of a recording without file calls, whose imports asked for no file.
	hasProject bool
	// buffer holds the last read, since fresh memory for each costs more than reading it.
	buffer []byte
	// undone has the files whose edits were dropped, until a snippet has surely been told. undoings counts the drops.
	undone   []string
	undoings int
}

// noteUndone lets the interpreter refuse what still has those files open.
func (f *fileSystem) noteUndone(changes []view.Change) {
	const mostListed = 1000
	if len(changes) == 0 {
		return
	}
	root := view.Absolute(f.view.Root())
	if f.undoings++; len(f.undone)+len(changes) > mostListed {
		f.undone = []string{root}
		return
	}
	for _, change := range changes {
		f.undone = append(f.undone, path.Join(root, change.Path))
	}
}

func (f *fileSystem) endSnippet(status sandbox.Status) {
	if f.buffer = nil; status == sandbox.StatusOK {
		f.undone = nil
	}
}

func (f *fileSystem) Layout() sandbox.FileLayout {
	shown := f.view.Layout()
	layout := sandbox.FileLayout{WorkingDir: "/", Undone: f.undone, Undoings: f.undoings}
	if f.showsWorkspace {
		layout.WorkingDir = view.Absolute(shown.Root)
	}
	if f.showsWorkspace && f.hasProject {
		layout.Project = layout.WorkingDir
	}
	for _, dir := range shown.Libraries {
		layout.Libraries = append(layout.Libraries, view.Absolute(dir))
	}
	return layout
}

func (f *fileSystem) Stat(ctx context.Context, name string, followsLink bool) (sandbox.FileInfo, error) {
	info, err := f.view.Stat(ctx, name, followsLink)
	return fileInfo(name, info), fileError(err)
}

func (f *fileSystem) ReadDir(ctx context.Context, name string) ([]sandbox.FileInfo, error) {
	entries, err := f.view.ReadDir(ctx, name)
	infos := make([]sandbox.FileInfo, len(entries))
	for i, entry := range entries {
		infos[i] = fileInfo(entry.Path, entry)
	}
	return infos, fileError(err)
}

func (f *fileSystem) ReadNames(ctx context.Context, name string) ([]sandbox.FileInfo, error) {
	entries, err := f.view.ReadNames(ctx, name)
	infos := make([]sandbox.FileInfo, len(entries))
	for i, entry := range entries {
		infos[i].Name, infos[i].Mode = entry.Name, entry.Kind
	}
	return infos, fileError(err)
}

func (f *fileSystem) Read(ctx context.Context, name string, offset int64, most int) ([]byte, sandbox.FileInfo, error) {
	data, info, err := f.view.Read(ctx, name, offset, most, f.buffer)
	if cap(data) > cap(f.buffer) {
		f.buffer = data
	}
	return data, fileInfo(name, info), fileError(err)
}

func (f *fileSystem) Change(ctx context.Context, c sandbox.FileChange) (err error) {
	switch c.Op {
	case sandbox.FileCreate, sandbox.FileCreateNew:
		err = f.view.Create(ctx, c.Path, c.Mode, c.Op == sandbox.FileCreateNew)
	case sandbox.FileWrite:
		err = f.view.WriteAt(ctx, c.Path, c.Offset, c.Data)
	case sandbox.FileAppend:
		err = f.view.Append(ctx, c.Path, c.Data)
	case sandbox.FileTruncate:
		err = f.view.Truncate(ctx, c.Path, c.Offset)
	case sandbox.FileMakeDir:
		err = f.view.MakeDir(ctx, c.Path, c.Mode)
	case sandbox.FileRemove:
		err = f.view.Remove(ctx, c.Path)
	case sandbox.FileRemoveDir:
		err = f.view.RemoveDir(ctx, c.Path)
	case sandbox.FileRename:
		err = f.view.Rename(ctx, c.Path, c.Target)
	case sandbox.FileSetMode:
		err = f.view.SetMode(ctx, c.Path, c.Mode)
	case sandbox.FileSetTime:
		err = f.view.SetTime(ctx, c.Path, c.ModTime)
	default:
		err = fmt.Errorf("no file operation has the number %d", c.Op)
	}
	return fileError(err)
}

func fileInfo(name string, info view.Info) sandbox.FileInfo {
	return sandbox.FileInfo{Name: path.Base(name), Size: info.Size, Mode: info.Mode, ModTime: info.ModTime, Link: info.Link}
}

func fileError(err error) error {
	if failed, isOfView := errors.AsType[*view.Error](err); isOfView {
		return &sandbox.FileError{Errno: failed.Errno, Reason: failed.Reason, IsOutside: failed.IsOutside}
	}
	return err
}
