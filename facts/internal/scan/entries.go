package scan

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// entry is one name in a folder.
type entry struct {
	// path leads from the scan's root, and name is its end.
	path, name string
	kind       fs.FileMode
}

func (e entry) isFolder() bool { return e.kind == fs.ModeDir }

// readFolder lists a folder in name order, with whatever could be read before an error.
// Its name is the root and a prefix: the path from the root with a final slash, or nothing.
func readFolder(root, prefix string) ([]entry, error) {
	dir := filepath.Join(root, prefix)
	entries, err := readEntries(dir, prefix)
	if prefix != "" && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return entries, err
}

// readPortably is readEntries for any system.
func readPortably(dir, prefix string) ([]entry, error) {
	opened, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	defer opened.close()
	found, err := os.ReadDir(dir)
	entries := make([]entry, len(found))
	for i, each := range found {
		entries[i] = entry{prefix + each.Name(), each.Name(), each.Type()}
	}
	return entries, err
}

func hasEntry(sorted []entry, name string) bool {
	_, isFound := findEntry(sorted, name)
	return isFound
}

func findEntry(sorted []entry, name string) (index int, isFound bool) {
	return slices.BinarySearchFunc(sorted, name, func(e entry, name string) int { return strings.Compare(e.name, name) })
}
