package view

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/periscope/periscope/facts/internal/nolink"
	"github.com/periscope/periscope/facts/internal/scan"
)

// Disk is what lies under the staged edits: the visible part of the workspace, and the libraries.
// It takes absolute paths, and follows no symlink. A recording stands in for it in a replay.
type Disk interface {
	// Stat describes a path, or else the first symlink on the way to it.
	Stat(ctx context.Context, path string) (Info, error)
	ReadDir(ctx context.Context, path string) ([]Info, error)
	// Read gives fewer than most bytes only at a file's end.
	Read(ctx context.Context, path string, offset int64, most int) ([]byte, Info, error)
}

// disk is the real Disk, for one snippet.
type disk struct {
	layout Layout
	root   string
	places places
	filter scan.Filter

	listing sync.Mutex
	listed  *listing // nil until it is needed

	detailing sync.Once
	detailed  *listing
}

func newDisk(layout Layout, options Options) *disk {
	return &disk{
		layout: layout, root: Absolute(layout.Root), places: newPlaces(layout, options.Reads), filter: scan.Filter(options.Filter),
	}
}

// admit refuses a path for its name alone, so the answer tells nothing of what exists.
func (d *disk) admit(full string) (p place, name string, _ error) {
	p, name = d.places.of(full)
	if p.kind != workspace && p.kind != library {
		return p, name, outOfReach("outside the workspace")
	}
	for part := range strings.SplitSeq(name, "/") {
		if isPrivate(part) {
			return p, name, outOfReach(part + " is never in reach; git() has the repository's state")
		}
	}
	if p.kind == workspace && d.filter.Hides(d.layout.Root, name) || p.kind == library && d.hidesInLibrary(p, full) {
		return p, name, outOfReach("hidden by --hide, or as a tools file with secrets")
	}
	if runtime.GOOS == "windows" {
		if _, err := filepath.Localize(name); err != nil {
			return p, name, failure(einval)
		}
	}
	return p, name, nil
}

// hidesInLibrary ignores letter case, as the file system may: a library has no inventory to give exact names.
func (d *disk) hidesInLibrary(p place, full string) bool {
	var folded scan.Filter
	for _, glob := range d.filter.Hide {
		folded.Hide = append(folded.Hide, strings.ToLower(glob))
	}
	for _, base := range append([]string{d.layout.Root}, d.filter.Bases...) {
		folded.Bases = append(folded.Bases, strings.ToLower(base))
	}
	name, _ := relative(p.dir, full)
	return folded.Hides(strings.ToLower(hostPath(p.dir)), strings.ToLower(name))
}

// isPrivate also knows the spellings that Windows and macOS take for .git.
func isPrivate(name string) bool {
	name = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, name)
	return scan.IsPrivateName(strings.TrimRight(name, ". ")) || strings.EqualFold(name, "git~1")
}

func (d *disk) Stat(ctx context.Context, full string) (Info, error) {
	p, name, err := d.admit(full)
	if err != nil {
		return Info{}, err
	}
	if listed := d.listedAlready(); listed != nil && p.kind == workspace && listed.lookup(name) != nil {
		if stat, err := nolink.Lstat(hostPath(p.dir), name); err == nil && stat.Mode().IsRegular() {
			return infoOf(full, stat), nil
		}
	}
	// A missing path costs no scan, since every import probes the root.
	info, err := firstStop(p.dir, name)
	if err == nil && p.kind == workspace && name != "." {
		err = d.checkListed(ctx, info)
	} else if err == nil && !info.Mode.IsDir() && !info.Mode.IsRegular() && !info.isLink() {
		err = outOfReach("not a regular file")
	}
	if err == nil && info.Path != full && !info.isLink() {
		err = failure(enotdir)
	}
	return info, err
}

// firstStop describes name, or the first part of it that is no folder.
func firstStop(dir, name string) (Info, error) {
	end := 0
	for part := range strings.SplitSeq(name, "/") {
		end += len(part) + 1
		stat, err := os.Lstat(hostPath(join(dir, name[:end-1])))
		if err != nil {
			return Info{}, fromSystem(err)
		} else if !stat.IsDir() {
			break
		}
	}
	// A folder on the way may have been swapped since.
	stat, err := nolink.Lstat(hostPath(dir), name[:end-1])
	if err != nil {
		return Info{}, fromSystem(err)
	}
	return infoOf(join(dir, name[:end-1]), stat), nil
}

func infoOf(full string, stat fs.FileInfo) Info {
	info := Info{Path: full, Size: stat.Size(), Mode: stat.Mode() & (fs.ModeType | fs.ModePerm), ModTime: stat.ModTime()}
	if info.isLink() {
		link, _ := os.Readlink(hostPath(info.Path)) // One that has gone leads nowhere.
		if info.Link = filepath.ToSlash(link); filepath.VolumeName(link) != "" {
			info.Link = Absolute(link)
		}
	}
	return info
}

func (d *disk) checkListed(ctx context.Context, info Info) error {
	listed, err := d.list(ctx)
	name, _ := relative(d.root, info.Path)
	switch {
	case err != nil:
		return err
	case !info.Mode.IsDir() && listed.lookup(name) != nil, info.Mode.IsDir() && len(listed.under(name)) > 0:
		return nil
	case info.Mode.IsDir() && holdsNoFile(hostPath(info.Path)):
		empty := outOfReach("an empty folder, which shows once something is made in it")
		empty.IsEmptyFolder = true
		return empty
	case !info.Mode.IsDir() && !info.Mode.IsRegular() && !info.isLink():
		return outOfReach("not a regular file")
	case listed.IsTruncated:
		return outOfReach("ignored, or beyond the part of this large workspace that was listed")
	}
	return outOfReach("ignored, so out of reach unless --expose names it")
}

func holdsNoFile(dir string) bool {
	return filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			return fs.ErrExist
		}
		return err
	}) == nil
}

func (d *disk) ReadDir(ctx context.Context, full string) ([]Info, error) {
	entries, err := briefDisk{d}.ReadDir(ctx, full)
	if len(entries) == 0 {
		return nil, err
	}
	p, name := d.places.of(full)
	folder, err := nolink.OpenFolder(hostPath(p.dir), name)
	if err != nil {
		return nil, fromSystem(err)
	}
	defer folder.Close()
	infos := entries[:0]
	for _, entry := range entries {
		_, name := split(entry.Path)
		if stat, err := folder.Lstat(name); err == nil {
			infos = append(infos, infoOf(entry.Path, stat))
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, fromSystem(err)
		}
	}
	return infos, nil
}

func (d *disk) readLibraryFolder(p place, name string) ([]Info, error) {
	folder, err := nolink.OpenFolder(hostPath(p.dir), name)
	if err != nil {
		return nil, fromSystem(err)
	}
	defer folder.Close()
	entries, err := fs.ReadDir(folder.FS(), ".")
	var infos []Info
	for _, entry := range entries {
		full := join(join(p.dir, name), entry.Name())
		if _, _, err := d.admit(full); err == nil && entry.Type()&^(fs.ModeDir|fs.ModeSymlink) == 0 {
			infos = append(infos, Info{Path: full, Mode: entry.Type()})
		}
	}
	return infos, fromSystem(err)
}

// open judges the file that it opens: a listed name, reached through no symlink.
func (d *disk) open(ctx context.Context, full string) (*os.File, Info, error) {
	p, name, err := d.admit(full)
	if err == nil && p.kind == workspace {
		err = d.checkListed(ctx, Info{Path: full})
	}
	if err != nil {
		return nil, Info{}, err
	}
	file, stat, err := nolink.Open(hostPath(p.dir), name)
	if err != nil {
		return nil, Info{}, fromSystem(err)
	}
	return file, infoOf(full, stat), nil
}

func (d *disk) Read(ctx context.Context, full string, offset int64, most int) ([]byte, Info, error) {
	return d.read(ctx, full, offset, most, nil)
}

func (d *disk) read(ctx context.Context, full string, offset int64, most int, buffer []byte) ([]byte, Info, error) {
	file, info, err := d.open(ctx, full)
	if err != nil {
		return nil, info, err
	}
	defer file.Close()
	// A byte more than expected shows whether the file has grown.
	size := int(min(int64(most), max(info.Size-offset, 0)+1))
	data := slices.Grow(buffer[:0], size)[:size]
	for filled := 0; ; {
		n, err := file.ReadAt(data[filled:], offset+int64(filled))
		if filled += n; errors.Is(err, io.EOF) || filled == most {
			return data[:filled], info, nil
		} else if err != nil {
			return nil, info, fromSystem(err)
		}
		data = append(data, make([]byte, min(filled, most-filled))...)
	}
}
