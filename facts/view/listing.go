package view

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/internal/scan"
)

// maxFiles bounds the listing. Time doesn't, so that a busy machine shows the same files as an idle one.
const maxFiles = 200_000

// listing is the workspace's inventory. It has names and kinds, and other details only from listDetails.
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
	listed, err := d.filter.Files(ctx, hostPath(d.root), scan.Bounds{MaxFiles: maxFiles, SkipsDetails: true})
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

func (d *disk) listDetails(ctx context.Context) (*listing, error) {
	listed, err := d.list(ctx)
	if err != nil {
		return nil, err
	}
	d.detailing.Do(func() { d.detailed = (*listing)((*scan.Listing)(listed).Detailed(hostPath(d.root))) })
	return d.detailed, nil
}

func listInventory(inventory *facts.Inventory) *listing {
	listed := &listing{Files: make([]scan.File, len(inventory.Files)), IsTruncated: inventory.IsTruncated}
	for i, file := range inventory.Files {
		if listed.Files[i].Path = file.Path; file.IsSymlink {
			listed.Files[i].Mode = fs.ModeSymlink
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

// entries gives what a folder holds, sorted by name.
func (l *listing) entries(folder string) []Entry {
	start := len(folder) + 1
	if folder == "." {
		start = 0
	}
	files := l.under(folder)
	entries := make([]Entry, 0, min(len(files), 64))
	for len(files) > 0 {
		name, _, isFolder := strings.Cut(files[0].Path[start:], "/")
		entry := Entry{name, files[0].Mode.Type()}
		if isFolder {
			entry.Kind, files = fs.ModeDir, files[search(files, files[0].Path[:start+len(name)]+"0"):]
		} else {
			files = files[1:]
		}
		entries = append(entries, entry)
	}
	// The file "a.go" comes before those of the folder "a".
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries
}

// briefDisk answers from the listing where it can, with kinds but no other details.
type briefDisk struct{ *disk }

func (d briefDisk) Stat(ctx context.Context, full string) (Info, error) {
	if p, name := d.places.of(full); p.kind == workspace {
		if listed := d.listedAlready(); listed != nil {
			if file := listed.lookup(name); file != nil && file.Mode.IsRegular() {
				return Info{Path: full}, nil
			} else if file == nil && len(listed.under(name)) > 0 {
				return Info{Path: full, Mode: fs.ModeDir}, nil
			}
		}
	}
	return d.disk.Stat(ctx, full)
}

func (d briefDisk) ReadDir(ctx context.Context, full string) ([]Info, error) {
	p, name, err := d.admit(full)
	if err != nil {
		return nil, err
	}
	if p.kind == library {
		return d.readLibraryFolder(p, name)
	}
	listed, err := d.list(ctx)
	if err != nil {
		return nil, err
	}
	entries := listed.entries(name)
	infos := make([]Info, len(entries))
	for i, entry := range entries {
		infos[i] = Info{Path: join(full, entry.Name), Mode: entry.Kind}
	}
	return infos, nil
}
