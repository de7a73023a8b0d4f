package builtins

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/periscope/periscope/facts/view"
)

// Viewer is a [Host] whose file builtins read through a view. For any other they read what Files lists.
type Viewer interface {
	View() *view.View
}

func (s scope) view(ctx context.Context) (*view.View, error) {
	if viewer, hasView := s.Host.(Viewer); hasView {
		return viewer.View(), nil
	}
	inventory, err := s.Files(ctx)
	if err != nil {
		return nil, err
	}
	if inventory.IsTruncated {
		s.warn("the workspace is too large to list whole, so file functions see only part of it")
	}
	return view.OfInventory(inventory), nil
}

// target is the file or folder that a snippet's path leads to.
type target struct {
	view *view.View
	// name starts at the workspace's root, unless it lies elsewhere.
	name string
	info view.Info
}

// reach follows a snippet's path, and fails with the exception to raise.
func reach(ctx context.Context, from scope, name string) (target, error) {
	if strings.ContainsRune(name, 0) {
		return target{}, raise("ValueError", "embedded null byte")
	}
	files, err := from.view(ctx)
	if err != nil {
		return target{}, err
	}
	info, err := files.Stat(ctx, name, true)
	failed, _ := errors.AsType[*view.Error](err)
	switch isMissing := failed != nil && failed.IsMissing(); {
	case isMissing && files.IsScratch(info.Path):
		return target{}, raise("PermissionError", fmt.Sprintf(
			"'%s' is outside the workspace, %s, and %s holds only what this session wrote there", name, files.Root(), view.Scratch))
	case isMissing:
		return target{}, raise("FileNotFoundError", fmt.Sprintf("[Errno 2] No such file or directory: '%s' (paths start at %s)", name, files.Root()))
	case err != nil:
		return target{}, osError(name, err)
	case files.IsPassage(info.Path):
		return target{}, raise("PermissionError", fmt.Sprintf("'%s' is outside the workspace, %s", name, files.Root()))
	}
	return target{files, files.Name(info.Path), info}, nil
}

func osError(name string, err error) error {
	if pathError, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		err = pathError.Err
	}
	kind := "OSError"
	switch failed, isOfView := errors.AsType[*view.Error](err); {
	case errors.Is(err, context.Canceled):
		return err
	case errors.Is(err, fs.ErrNotExist):
		kind = "FileNotFoundError"
	case errors.Is(err, fs.ErrPermission), isOfView && failed.IsLoop():
		kind = "PermissionError"
	}
	return raise(kind, fmt.Sprintf("can't read '%s': %v", name, err))
}
