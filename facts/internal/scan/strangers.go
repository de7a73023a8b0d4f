package scan

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

// largeIndexBytes is about 5,000 files. With fewer, a second process costs more than it saves.
var largeIndexBytes int64 = 512 << 10

// Git compares every name that it meets with every path that it is given, and a command line holds only so much.
const maxStrangers, maxStrangerBytes = 200, 16 << 10

// survey is what the disk holds in the folders that have tracked files.
type survey struct {
	// folders has the entries of each, by prefix.
	folders map[string][]entry
	// strangers are the entries that are neither a tracked file nor such a folder, by their paths from the listed folder.
	strangers []string
}

// listLarge gives what Repository.Files does. The tracked folders have to be read anyway, so it spares git reading them all
// again, and asks it only about what the index lacks. It gives up on any trouble, which the plain way then explains.
func (s fileScan) listLarge(ctx context.Context, f folder) (_ []gitcmd.Entry, folders map[string][]entry, isListed bool) {
	dir, index := filepath.Join(s.root, f.prefix), filepath.Join(f.repository.GitDir, "index")
	before, err := os.Stat(index)
	if err != nil || before.Size() < largeIndexBytes || !s.bounds.SkipsDetails || !s.bounds.Deadline.IsZero() {
		return nil, nil, false
	}
	tracked, err := f.repository.TrackedFiles(ctx, dir)
	if err != nil || len(tracked) == 0 || len(tracked) > s.bounds.MaxFiles {
		return nil, nil, false
	}
	found, isWhole := s.survey(ctx, f.prefix, tracked)
	if !isWhole {
		return nil, nil, false
	}
	var untracked []gitcmd.Entry
	if len(found.strangers) > 0 {
		if untracked, err = f.repository.UntrackedFiles(ctx, dir, fewEnough(found.strangers)); err != nil {
			return nil, found.folders, false
		}
	}
	// A file that was added meanwhile would be in neither list.
	after, err := os.Stat(index)
	if err != nil || !os.SameFile(before, after) || !before.ModTime().Equal(after.ModTime()) || before.Size() != after.Size() {
		return nil, found.folders, false
	}
	return append(tracked, untracked...), found.folders, true
}

// fewEnough gives the paths, or else nil, which stands for all.
func fewEnough(paths []string) []string {
	if len(paths) > maxStrangers || len(strings.Join(paths, " ")) > maxStrangerBytes {
		return nil
	}
	return paths
}

func (s fileScan) survey(ctx context.Context, base string, tracked []gitcmd.Entry) (_ survey, isWhole bool) {
	type surveyed struct {
		prefix              string
		entries             []entry
		strangers, prefixes []string
	}
	from := func(prefix string) []gitcmd.Entry {
		i, _ := slices.BinarySearchFunc(tracked, prefix, func(e gitcmd.Entry, prefix string) int { return strings.Compare(e.Path, prefix) })
		return tracked[i:]
	}
	read := func(prefix string) surveyed {
		entries, _ := readFolder(s.root, prefix) // Git can't read it either, and measure reports it.
		one, rest := surveyed{prefix: prefix, entries: entries}, from(prefix[len(base):])
		for _, e := range entries {
			name := e.path[len(base):]
			if e.name == ".git" {
				continue
			}
			if e.isFolder() {
				if below := from(name + "/"); len(below) > 0 && strings.HasPrefix(below[0].Path, name+"/") && !IsGitName(e.name) {
					one.prefixes = append(one.prefixes, e.path+"/")
					continue
				}
			}
			for len(rest) > 0 && rest[0].Path < name {
				rest = rest[1:]
			}
			if e.isFolder() || len(rest) == 0 || rest[0].Path != name {
				one.strangers = append(one.strangers, name)
			}
		}
		return one
	}
	all := survey{folders: map[string][]entry{}}
	isWhole, _ = breadthFirst(ctx, s.bounds, base, read, func(one surveyed) ([]string, bool) {
		all.folders[one.prefix], all.strangers = one.entries, append(all.strangers, one.strangers...)
		return one.prefixes, true
	})
	return all, isWhole
}
