package builtins

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts/view"
)

type listCall struct {
	Path string `json:"path" default:"\".\""`
	Glob string `json:"glob,omitempty"`
}

func (c listCall) check() error { return checkGlob(c.Glob) }

type entry struct {
	Path  string `json:"path"`
	IsDir bool   `json:"is_dir"`
	Bytes int64  `json:"bytes"`
}

func list(ctx context.Context, from scope, call listCall) ([]entry, error) {
	top, err := reach(ctx, from, call.Path)
	if err != nil {
		return nil, err
	}
	if !top.info.Mode.IsDir() {
		return []entry{{Path: top.name, Bytes: top.info.Size}}, nil
	}
	listing, err := top.view.FilesUnder(ctx, top.name)
	if err != nil {
		return nil, osError(call.Path, err)
	}
	g := parseGlob(call.Glob)
	isWanted := func(name string) bool {
		if call.Glob == "" {
			return !strings.Contains(below(top.name, name), "/")
		}
		return ctx.Err() == nil && g.matches(below(top.name, name)) != g.isNegated
	}
	var entries []entry
	folders := map[string]int64{}
	for _, folder := range listing.Folders {
		folders[folder] = 0
	}
	for _, file := range listing.Files {
		for folder := path.Dir(file.Path); folder != top.name && folder != "." && folder != "/"; folder = path.Dir(folder) {
			folders[folder] += file.Size
		}
		if !g.isForFolders && isWanted(file.Path) {
			if found, isInReach := describeFile(ctx, top.view, file); isInReach {
				entries = append(entries, found)
			}
		}
	}
	for folder, total := range folders {
		if isWanted(folder) {
			entries = append(entries, entry{Path: folder, IsDir: true, Bytes: total})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.Path, b.Path) })
	return entries, ctx.Err()
}

// describeFile describes a symlink as what it leads to.
func describeFile(ctx context.Context, files *view.View, file view.File) (found entry, isInReach bool) {
	if file.Mode&fs.ModeSymlink == 0 {
		return entry{Path: file.Path, Bytes: file.Size}, true
	}
	linked, err := files.Stat(ctx, file.Path, true)
	if linked.Mode.IsDir() {
		linked.Size = 0
	}
	return entry{Path: file.Path, IsDir: linked.Mode.IsDir(), Bytes: linked.Size}, err == nil
}
