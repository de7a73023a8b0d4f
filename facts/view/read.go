package view

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// ReadDir lists a folder, sorted by name, without following the symlinks in it.
func (v *View) ReadDir(ctx context.Context, name string) ([]Info, error) {
	v.mu.RLock()
	defer v.mu.RUnlock()
	folder, err := v.find(ctx, name, true)
	if err != nil {
		return nil, err
	}
	return v.entries(ctx, folder)
}

// Entry is a name in a folder.
type Entry struct {
	Name string
	// Kind has only the type bits.
	Kind fs.FileMode
}

// ReadNames is ReadDir for a walk, which needs neither details nor whole paths.
func (v *View) ReadNames(ctx context.Context, name string) ([]Entry, error) {
	v.mu.RLock()
	defer v.mu.RUnlock()
	v = v.Brief()
	folder, err := v.find(ctx, name, true)
	if err != nil {
		return nil, err
	}
	if listed := v.disk.listedAlready(); listed != nil && v.wrap == nil && folder.Mode.IsDir() && len(v.staged.folders[folder.Path]) == 0 {
		if p, name, err := v.disk.admit(folder.Path); err == nil && p.kind == workspace {
			return listed.entries(name), nil
		}
	}
	infos, err := v.entries(ctx, folder)
	entries := make([]Entry, len(infos))
	for i, info := range infos {
		_, entries[i].Name = split(info.Path)
		entries[i].Kind = info.Mode.Type()
	}
	return entries, err
}

func (v *View) entries(ctx context.Context, folder Info) (infos []Info, err error) {
	p, _ := v.disk.places.of(folder.Path)
	nodes := v.layerOf(p).folders[folder.Path]
	switch {
	case !folder.Mode.IsDir():
		return nil, failure(enotdir)
	case p.kind == outside:
		return nil, v.boundary()
	case p.kind != scratch:
		if infos, err = v.lower().ReadDir(ctx, folder.Path); err != nil {
			return nil, err
		}
	}
	if len(nodes) > 0 {
		infos = slices.DeleteFunc(infos, func(info Info) bool { return v.staged.get(info.Path) != nil })
	}
	for name, n := range nodes {
		if n.Exists {
			infos = append(infos, n.info(join(folder.Path, name)))
		}
	}
	slices.SortFunc(infos, func(a, b Info) int { return strings.Compare(a.Path, b.Path) })
	return infos, nil
}

// findFile gives the regular file that a path leads to, and its node if it is in memory.
func (v *View) findFile(ctx context.Context, name string) (Info, *node, error) {
	info, err := v.find(ctx, name, true)
	if err == nil && info.Mode.IsDir() {
		err = failure(eisdir)
	}
	if err != nil {
		return Info{}, nil, err
	}
	p, _ := v.disk.places.of(info.Path)
	return info, v.layerOf(p).get(info.Path), nil
}

// Read gives a file's bytes from offset, fewer than most only at its end. The session has then read the
// file, and an edit of it is applied only if it has not changed since. The result may use buffer's room.
func (v *View) Read(ctx context.Context, name string, offset int64, most int, buffer []byte) ([]byte, Info, error) {
	data, info, isFromDisk, err := v.read(ctx, name, offset, most, buffer)
	if err == nil && isFromDisk {
		v.noteRead(info, data, false)
	}
	return data, info, err
}

// NoteShown counts a file as read, for a caller that shows the session lines of it, or their numbers.
func (v *View) NoteShown(ctx context.Context, name string) {
	// Of a larger file, the size and time are compared.
	const mostSummed = 1 << 20
	if !v.options.Writes || !v.reads.takesGlimpse(path.Join(Absolute(v.Root()), name)) {
		return
	}
	if data, info, isFromDisk, err := v.read(ctx, name, 0, mostSummed, nil); err == nil && isFromDisk {
		v.noteRead(info, data, true)
	}
}

// ReadFile gives at most maxBytes of a file, for the host's own use: it is no read of the session's.
func (v *View) ReadFile(ctx context.Context, name string, maxBytes int) (data []byte, isCut bool, err error) {
	data, info, _, err := v.read(ctx, name, 0, maxBytes, nil)
	return data, info.Size > int64(maxBytes), err
}

func (v *View) read(ctx context.Context, name string, offset int64, most int, buffer []byte) (data []byte, _ Info, isFromDisk bool, _ error) {
	if offset < 0 || most < 0 {
		return nil, Info{}, false, failure(einval)
	}
	v.mu.RLock()
	defer v.mu.RUnlock()
	info, n, err := v.Brief().findFile(ctx, name)
	if err != nil {
		return nil, info, false, err
	}
	if n != nil {
		rest := n.Data[min(offset, info.Size):]
		return append(buffer[:0], rest[:min(most, len(rest))]...), info, false, nil
	}
	if v.wrap == nil {
		data, info, err = v.disk.read(ctx, info.Path, offset, most, buffer)
	} else {
		data, info, err = v.lower().Read(ctx, info.Path, offset, most)
	}
	return data, info, true, err
}

// Stream is an open file.
type Stream struct {
	io.ReadCloser
	Info
	// view is nil for a file in memory.
	view *View
}

// NoteRead says that the session was shown the file, as [View.Read] does, or with isGlimpse only some lines that
// matched. Pass the start of its bytes, or all of them.
func (s *Stream) NoteRead(data []byte, isGlimpse bool) {
	if s.view != nil {
		s.view.noteRead(s.Info, data, isGlimpse)
	}
}

// OpenFile opens a file of any size.
func (v *View) OpenFile(ctx context.Context, name string) (*Stream, error) {
	v.mu.RLock()
	defer v.mu.RUnlock()
	info, n, err := v.Brief().findFile(ctx, name)
	if err != nil {
		return nil, err
	}
	if n != nil {
		return &Stream{ReadCloser: io.NopCloser(bytes.NewReader(bytes.Clone(n.Data))), Info: info}, nil
	}
	file, info, err := v.disk.open(ctx, info.Path)
	if err != nil {
		return nil, err
	}
	return &Stream{file, info, v}, nil
}

// File is a regular file or a symlink.
type File struct {
	// Path is as [View.Name] gives it.
	Path    string
	Size    int64
	Mode    fs.FileMode
	Version Version
}

// Version differs once a file's content may have changed.
type Version struct{ size, modified, changed int64 }

// Listing is all that lies under a folder.
type Listing struct {
	// Files is sorted by path.
	Files []File
	// Folders has at least the folders that no file's path names.
	Folders     []string
	IsTruncated bool
}

// Files lists the workspace, with the staged edits.
func (v *View) Files(ctx context.Context) (*Listing, error) { return v.FilesUnder(ctx, ".") }

// FilesUnder lists a folder at every depth, and follows no symlink in it.
func (v *View) FilesUnder(ctx context.Context, name string) (*Listing, error) {
	v.mu.RLock()
	defer v.mu.RUnlock()
	folder, err := v.find(ctx, name, true)
	if err != nil {
		return nil, err
	}
	found := &Listing{}
	if p, name := v.disk.places.of(folder.Path); p.kind == workspace && folder.Mode.IsDir() {
		err = v.listWorkspace(ctx, name, found)
	} else {
		err = v.listByWalking(ctx, folder, found)
	}
	slices.SortFunc(found.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return found, err
}

func (v *View) listWorkspace(ctx context.Context, folder string, found *Listing) error {
	list := v.disk.listDetails
	if v.isBrief {
		list = v.disk.list
	}
	listed, err := list(ctx)
	if err != nil {
		return err
	}
	files := listed.under(folder)
	found.Files, found.IsTruncated = make([]File, 0, len(files)), listed.IsTruncated
	for _, file := range files {
		if !v.isCovered(file.Path) {
			found.Files = append(found.Files, File{file.Path, file.Bytes, file.Mode, Version{file.Bytes, file.Modified, file.Changed}})
		}
	}
	top := join(v.disk.root, folder)
	for full, n := range v.staged.all {
		switch name, _ := relative(v.disk.root, full); {
		case !n.Exists || full == top || !isWithin(top, full):
		case n.isFolder():
			found.Folders = append(found.Folders, name)
		default:
			found.Files = append(found.Files, File{name, int64(len(n.Data)), n.Mode, Version{size: -1, changed: n.version}})
		}
	}
	return nil
}

// isCovered reports whether an edit stands in for a file on disk, or for a folder above it.
func (v *View) isCovered(name string) bool {
	if len(v.staged.folders) == 0 {
		return false
	}
	full := v.disk.root
	for part := range strings.SplitSeq(name, "/") {
		full = join(full, part)
		if n := v.staged.get(full); n == nil || !n.isFolder() {
			return n != nil
		}
	}
	return true
}

func (v *View) listByWalking(ctx context.Context, folder Info, found *Listing) error {
	infos, err := v.entries(ctx, folder)
	for _, info := range infos {
		name, isInWorkspace := relative(v.disk.root, info.Path)
		if !isInWorkspace {
			name = info.Path
		}
		if found.IsTruncated = len(found.Files)+len(found.Folders) >= maxFiles; found.IsTruncated || ctx.Err() != nil {
			return ctx.Err()
		}
		if !info.Mode.IsDir() {
			found.Files = append(found.Files, File{name, info.Size, info.Mode, v.versionOf(info)})
			continue
		}
		found.Folders = append(found.Folders, name)
		if err := v.listByWalking(ctx, info, found); err != nil {
			return err
		}
	}
	return err
}

func (v *View) versionOf(info Info) Version {
	if n := v.scratch.get(info.Path); n != nil {
		return Version{size: -1, changed: n.version}
	}
	return Version{size: info.Size, modified: info.ModTime.UnixNano()}
}
