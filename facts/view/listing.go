package view

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/internal/scan"
)

// maxFiles bounds the listing. Time doesn't, so that a busy machine shows the same files as an idle one.
const maxFiles = 200_000

// listing is the workspace's inventory.
type listing scan.Listing

func (d *disk) listedAlready() *listing {
	d.listing.Lock()
	defer d.listing.Unlock()
	return d.listed
}

func (d *disk) wasTruncated() bool {
	listed := d.listedAlready()
	return listed != nil && listed.IsTruncated
}

func (d *disk) list(ctx context.Context) (*listing, error) {
	d.listing.Lock()
	defer d.listing.Unlock()
	if d.listed != nil {
		return d.listed, nil
	}
	listed, err := d.filter.Files(ctx, hostPath(d.root), scan.Bounds{MaxFiles: maxFiles})
	if err != nil {
		return nil, fromSystem(err)
	}
	if isWithin(d.root, Scratch) {
		listed.Files = slices.DeleteFunc(listed.Files, func(file scan.File) bool {
			p, _ := d.places.of(join(d.root, file.Path))
			return p.kind == scratch
		})
	}
	d.listed = (*listing)(listed)
	return d.listed, nil
}

func listInventory(inventory *facts.Inventory) *listing {
	listed := &listing{IsTruncated: inventory.IsTruncated}
	for _, file := range inventory.Files {
		if stat, err := os.Lstat(filepath.Join(inventory.Root, file.Path)); err == nil {
			listed.Files = append(listed.Files, scan.File{Path: file.Path, Bytes: stat.Size(), Mode: stat.Mode(), Modified: stat.ModTime().UnixNano()})
		}
	}
	return listed
}

func search(files []scan.File, name string) int {
	i, _ := slices.BinarySearchFunc(files, name, func(file scan.File, name string) int { return strings.Compare(file.Path, name) })
	return i
}

func (l *listing) lookup(name string) *scan.File {
	if i := search(l.Files, name); i < len(l.Files) && l.Files[i].Path == name {
		return &l.Files[i]
	}
	return nil
}

func (l *listing) under(folder string) []scan.File {
	if folder == "." {
		return l.Files
	}
	// "0" is the byte after "/".
	return l.Files[search(l.Files, folder+"/"):search(l.Files, folder+"0")]
}

// entries describes what a folder holds, given its absolute path and its path from the root.
func (l *listing) entries(full, folder string) []Info {
	start := len(folder) + 1
	if folder == "." {
		start = 0
	}
	var infos []Info
	for files := l.under(folder); len(files) > 0; {
		name, _, isFolder := strings.Cut(files[0].Path[start:], "/")
		if !isFolder {
			infos = append(infos, infoOfListed(join(full, name), &files[0]))
			files = files[1:]
			continue
		}
		info, err := lstat(join(full, name))
		if err != nil || !info.Mode.IsDir() {
			info = Info{Path: join(full, name), Size: folderSize, Mode: fs.ModeDir | 0o755}
		}
		infos = append(infos, info)
		files = files[search(files, files[0].Path[:start+len(name)]+"0"):]
	}
	return infos
}

func infoOfListed(full string, file *scan.File) Info {
	return withLink(Info{Path: full, Size: file.Bytes, Mode: file.Mode, ModTime: time.Unix(0, file.Modified)})
}
