package view

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"os"
	"time"
)

// umask is taken off the mode of what is made.
const umask = 0o022

// Create makes an empty file, as open does with O_CREAT and, if isExclusive, O_EXCL.
func (v *View) Create(ctx context.Context, name string, mode fs.FileMode, isExclusive bool) error {
	return v.edit(ctx, func(e *edit) error {
		info, err := v.find(ctx, name, !isExclusive)
		switch {
		case errnoOf(err) == enoent:
			return e.add(info.Path, Content{Exists: true, Mode: mode.Perm() &^ umask})
		case err != nil:
			return err
		case isExclusive:
			return failure(eexist)
		}
		return v.checkOpenable(info)
	})
}

// checkOpenable asks what opening a file to write asks. Its mode has no say in later writes.
func (v *View) checkOpenable(info Info) error {
	if info.Mode.IsDir() {
		return failure(eisdir)
	}
	_, err := v.writableLayer(info.Path)
	if err == nil && info.Mode&0o200 == 0 && os.Geteuid() != 0 {
		return failure(eacces)
	}
	return err
}

// checkFolderWritable refuses a folder in which nothing can be made, so that os.access can tell.
func (v *View) checkFolderWritable(ctx context.Context, name string) error {
	if info, err := v.find(ctx, name, true); err == nil && info.Mode.IsDir() {
		_, err = v.writableLayer(join(info.Path, "new"))
		return err
	}
	return nil
}

// WriteAt writes at an offset. With no data, it only asks whether the file may be opened to write.
func (v *View) WriteAt(ctx context.Context, name string, offset int64, data []byte) error {
	if offset < 0 {
		return failure(einval)
	}
	return v.write(ctx, name, func(int64) int64 { return offset }, data)
}

// Append writes at a file's end.
func (v *View) Append(ctx context.Context, name string, data []byte) error {
	return v.write(ctx, name, func(size int64) int64 { return size }, data)
}

func (v *View) write(ctx context.Context, name string, offsetIn func(size int64) int64, data []byte) error {
	return v.edit(ctx, func(e *edit) error {
		info, _, err := v.findFile(ctx, name)
		if err != nil {
			return cmp.Or(v.checkFolderWritable(ctx, name), err)
		}
		if len(data) == 0 {
			return v.checkOpenable(info)
		}
		n, err := e.take(info.Path)
		if err != nil {
			return err
		}
		size := int64(len(n.Data))
		offset := min(offsetIn(size), MaxBytes)
		if err := e.resize(info.Path, n, max(size, offset+int64(len(data)))); err != nil {
			return err
		}
		if offset < size && !n.ownsData {
			n.Data, n.ownsData = bytes.Clone(n.Data), true
		}
		copy(n.Data[offset:], data)
		return nil
	})
}

// Truncate cuts a file to a size, or fills it up with zeros.
func (v *View) Truncate(ctx context.Context, name string, size int64) error {
	return v.edit(ctx, func(e *edit) error {
		if size < 0 {
			return failure(einval)
		}
		info, _, err := v.findFile(ctx, name)
		if err != nil {
			return err
		}
		n, err := e.take(info.Path)
		if err != nil {
			return err
		}
		return e.resize(info.Path, n, min(size, MaxBytes))
	})
}

// MakeDir makes one folder.
func (v *View) MakeDir(ctx context.Context, name string, mode fs.FileMode) error {
	return v.edit(ctx, func(e *edit) error {
		info, err := v.find(ctx, name, false)
		if err == nil {
			return failure(eexist)
		} else if errnoOf(err) != enoent && !isEmptyFolder(err) {
			return err
		}
		return e.add(info.Path, Content{Exists: true, Mode: fs.ModeDir | mode.Perm()&^umask})
	})
}

// Remove removes a file or a symlink.
func (v *View) Remove(ctx context.Context, name string) error {
	return v.edit(ctx, func(e *edit) error {
		info, err := v.find(ctx, name, false)
		if err != nil {
			return err
		}
		if info.Mode.IsDir() {
			return failure(eisdir)
		}
		_, err = e.remove(info.Path)
		return err
	})
}

// RemoveDir removes a folder that shows as empty. On disk it stays for as long as it holds what is out of reach.
func (v *View) RemoveDir(ctx context.Context, name string) error {
	return v.edit(ctx, func(e *edit) error {
		info, err := v.find(ctx, name, false)
		if err == nil {
			err = v.checkEmpty(ctx, info)
		}
		if err == nil {
			_, err = e.remove(info.Path)
		}
		return err
	})
}

func (v *View) checkEmpty(ctx context.Context, folder Info) error {
	entries, err := v.entries(ctx, folder)
	if err == nil && len(entries) > 0 {
		return failure(enotempty)
	}
	return err
}

// Rename moves a file, or all that shows of a folder, even between the workspace and scratch.
func (v *View) Rename(ctx context.Context, oldName, newName string) error {
	return v.edit(ctx, func(e *edit) error {
		// As in Linux, a fault in either folder comes before a missing source.
		for _, name := range []string{oldName, newName} {
			if err := v.checkParent(ctx, v.absolute(name)); err != nil {
				return err
			}
		}
		source, err := v.find(ctx, oldName, false)
		if err != nil {
			return err
		}
		target, err := v.find(ctx, newName, false)
		switch {
		case errnoOf(err) == enoent || isEmptyFolder(err) && source.Mode.IsDir():
			if err = nil; isWithin(source.Path, target.Path) {
				err = failure(einval)
			}
		case err != nil || target.Path == source.Path:
			return err
		case isWithin(source.Path, target.Path):
			err = failure(einval)
		case isWithin(target.Path, source.Path):
			err = failure(enotempty)
		case source.Mode.IsDir():
			err = v.checkEmpty(ctx, target)
		case target.Mode.IsDir():
			err = failure(eisdir)
		}
		if err != nil {
			return err
		}
		return e.move(source, target.Path)
	})
}

// SetMode sets the permission bits.
func (v *View) SetMode(ctx context.Context, name string, mode fs.FileMode) error {
	return v.alter(ctx, name, func(n *node) { n.Mode = n.Mode.Type() | mode.Perm() })
}

// SetTime sets the time of the last write, for this session only: times are never applied.
func (v *View) SetTime(ctx context.Context, name string, modTime time.Time) error {
	return v.alter(ctx, name, func(n *node) { n.modTime, n.isKept = modTime, true })
}

func (v *View) alter(ctx context.Context, name string, change func(*node)) error {
	return v.edit(ctx, func(e *edit) error {
		info, err := v.find(ctx, name, true)
		if err != nil {
			return err
		}
		n, err := e.take(info.Path)
		if err == nil {
			change(n)
		}
		return err
	})
}

func (v *View) checkParent(ctx context.Context, full string) error {
	folder, _ := split(full)
	// A library's parent may be out of reach.
	if p, _ := v.disk.places.of(full); p.dir == full {
		return nil
	}
	info, err := v.find(ctx, folder, true)
	if err == nil && !info.Mode.IsDir() {
		return failure(enotdir)
	} else if isEmptyFolder(err) {
		return nil
	}
	return err
}

func (v *View) writableLayer(full string) (*layer, error) {
	switch p, _ := v.disk.places.of(full); {
	case p.kind == outside:
		return nil, v.boundary()
	case p.kind == library:
		return nil, refusal("a folder given with --lib is read-only")
	case p.kind == workspace && !v.options.Writes:
		return nil, refusal("the workspace is read-only without --allow edits; " + Scratch + " can be written")
	default:
		return v.layerOf(p), nil
	}
}
