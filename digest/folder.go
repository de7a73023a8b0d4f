package digest

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/view"
)

var errBinary = errors.New("it is a binary file, not text")

// folder is a tree of files, whether an inventory or a session's view shows it.
type folder struct {
	root string
	// files is sorted by path.
	files       []file
	isTruncated bool
	warnings    []string
	readText    func(path string, maxBytes int) (text string, isCut bool, err error)
}

func folderOfInventory(inventory *facts.Inventory) *folder {
	files := make([]file, len(inventory.Files))
	for i, listed := range inventory.Files {
		files[i] = file{path: listed.Path, role: roleOf(listed), bytes: listed.Bytes, isSymlink: listed.IsSymlink}
	}
	return &folder{inventory.Root, files, inventory.IsTruncated, inventory.Warnings, inventory.ReadText}
}

func folderOfView(ctx context.Context, files *view.View) (*folder, error) {
	listing, err := files.Files(ctx)
	if err != nil {
		return nil, err
	}
	f := &folder{root: files.Root(), files: make([]file, len(listing.Files)), isTruncated: listing.IsTruncated}
	for i, listed := range listing.Files {
		isSymlink := listed.Mode&fs.ModeSymlink != 0
		f.files[i] = file{listed.Path, roleOf(facts.File{Path: listed.Path, IsSymlink: isSymlink}), listed.Size, isSymlink, listed.Version}
	}
	promoteTestKits(f.files)
	f.readText = func(path string, maxBytes int) (string, bool, error) { return readText(ctx, files, path, maxBytes) }
	return f, nil
}

// readText takes UTF-16 by its BOM, and anything else for UTF-8.
func readText(ctx context.Context, files *view.View, path string, maxBytes int) (text string, isCut bool, err error) {
	data, isCut, err := files.ReadFile(ctx, path, maxBytes)
	if err == nil && len(data) > 0 && data[0] >= 0xEF {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	// As git does, take a NUL in the first 8,000 bytes for binary.
	if err == nil && bytes.IndexByte(data[:min(len(data), 8000)], 0) >= 0 {
		err = errBinary
	}
	if err != nil {
		return "", false, err
	}
	return strings.ToValidUTF8(string(data), "\uFFFD"), isCut, nil
}

// wholeLines drops the line that a cut went through.
func wholeLines(text string, isCut bool) string {
	if isCut {
		return text[:strings.LastIndexByte(text, '\n')+1]
	}
	return text
}

func (f *folder) fileAt(path string) file {
	i, _ := slices.BinarySearchFunc(f.files, path, func(listed file, path string) int { return strings.Compare(listed.path, path) })
	return f.files[i]
}
