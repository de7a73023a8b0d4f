package facts

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts/internal/linguist"
	"github.com/periscope/periscope/facts/internal/nolink"
	"github.com/periscope/periscope/facts/internal/scan"
	"github.com/periscope/periscope/facts/internal/textfile"
)

// Inventory lists the regular files and symlinks under Root, less ignored files and .git.
type Inventory struct {
	Root string
	// Files is sorted by path.
	Files       []File
	IsTruncated bool
	Warnings    []string
}

// File is one entry of an Inventory.
type File struct {
	// Path is relative to the inventory's root, with forward slashes.
	Path        string
	Bytes       int64
	IsSymlink   bool
	isUntracked bool
}

// IsGenerated reports whether the path is one that a tool writes, such as a lock file or protoc's output.
func (f File) IsGenerated() bool { return linguist.IsGenerated(f.Path) }

// ReadInventory lists the files under dir itself, not the git root above it. Unlike
// Workspace.Inventory it has no time bound, so the same tree always gives the same list.
func ReadInventory(ctx context.Context, dir string) (*Inventory, error) {
	return Filter{}.ReadInventory(ctx, dir)
}

func (f Filter) readInventory(ctx context.Context, root string, bounds scan.Bounds) (*Inventory, error) {
	listing, err := scan.Filter(f).Files(ctx, root, bounds)
	if err != nil {
		return nil, err
	}
	files := make([]File, len(listing.Files))
	for i, file := range listing.Files {
		files[i] = File{Path: file.Path, Bytes: file.Bytes, IsSymlink: file.IsSymlink, isUntracked: file.IsUntracked}
	}
	return &Inventory{
		Root:        filepath.ToSlash(root),
		Files:       files,
		IsTruncated: listing.IsTruncated,
		Warnings:    firstWarnings(listing.Warnings),
	}, nil
}

// Lookup finds the file with exactly that path.
func (v *Inventory) Lookup(path string) (File, bool) {
	if i := v.search(path); i < len(v.Files) && v.Files[i].Path == path {
		return v.Files[i], true
	}
	return File{}, false
}

// Under is the part of Files at any depth below a folder. The root is ".".
func (v *Inventory) Under(folder string) []File {
	if folder == "." {
		return v.Files
	}
	// "0" is the byte after "/".
	return slices.Clip(v.Files[v.search(folder+"/"):v.search(folder+"0")])
}

func (v *Inventory) search(path string) int {
	i, _ := slices.BinarySearchFunc(v.Files, path, func(file File, path string) int {
		return strings.Compare(file.Path, path)
	})
	return i
}

// Open opens a listed file for reading, confined to Root. It follows a symlink only to another
// listed file, and never blocks on a FIFO. The error for an unlisted path is fs.ErrNotExist.
func (v *Inventory) Open(path string) (*os.File, error) {
	file, err := v.open(path)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: scan.Cause(err)}
	}
	return file, nil
}

func (v *Inventory) open(path string) (*os.File, error) {
	if _, isListed := v.Lookup(path); !isListed {
		return nil, fs.ErrNotExist
	}
	if file, _, err := nolink.Open(v.Root, path); !errors.Is(err, nolink.ErrLink) {
		return file, err
	}
	resolved, err := filepath.EvalSymlinks(v.absolute(path))
	if err != nil {
		return nil, err
	}
	target, err := filepath.Rel(filepath.FromSlash(v.Root), resolved)
	if _, isListed := v.Lookup(filepath.ToSlash(target)); err != nil || !isListed {
		return nil, errors.New("the symlink does not lead to a file of the workspace")
	}
	file, _, err := nolink.Open(v.Root, filepath.ToSlash(target))
	return file, err
}

// ReadText reads at most maxBytes of a file that Open accepts, and decodes UTF-8 or UTF-16 without
// the BOM. Invalid bytes become U+FFFD. A binary file is an error.
func (v *Inventory) ReadText(path string, maxBytes int) (text string, isTruncated bool, err error) {
	file, err := v.Open(path)
	if err != nil {
		return "", false, err
	}
	defer file.Close()
	read, err := textfile.Read(file, maxBytes)
	if err != nil {
		return "", false, &fs.PathError{Op: "read", Path: path, Err: scan.Cause(err)}
	}
	return read.Content, read.IsTruncated, nil
}

func (v *Inventory) absolute(path string) string {
	return filepath.Join(v.Root, path)
}
