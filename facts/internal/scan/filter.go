package scan

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

// ApplyFolder, at a workspace's root, holds an apply's files until it is over. Like .git, it is never listed.
const ApplyFolder = ".periscope-apply"

// IsPrivateName reports whether a name is one that no listing holds, whatever is exposed.
func IsPrivateName(name string) bool {
	return IsGitName(name) || len(name) >= len(ApplyFolder) && strings.EqualFold(name[:len(ApplyFolder)], ApplyFolder)
}

// Filter is facts.Filter, which describes it.
type Filter struct{ Hide, Expose, Bases []string }

// Hides reports whether a path, relative to root, is hidden. It need not exist.
func (f Filter) Hides(root, name string) bool {
	if len(f.Hide) == 0 {
		return false
	}
	if matchesAny(f.Hide, name) {
		return true
	}
	full := filepath.ToSlash(filepath.Join(root, name))
	for _, base := range f.Bases {
		if below, isBelow := strings.CutPrefix(full, base+"/"); isBelow && below != name && matchesAny(f.Hide, below) {
			return true
		}
	}
	return slices.ContainsFunc(f.Hide, func(glob string) bool {
		return filepath.IsAbs(glob) && matchesAny([]string{glob}, strings.TrimPrefix(full, "/"))
	})
}

// Files scans dir, which may lie below the root that the globs start at.
func (f Filter) Files(ctx context.Context, dir string, bounds Bounds) (*Listing, error) {
	listing, err := Files(ctx, dir, bounds)
	if err != nil {
		return nil, err
	}
	root, prefix := dir, ""
	if len(f.Hide)+len(f.Expose) > 0 {
		if repository := gitcmd.Enclosing(dir); repository != nil && repository.Root != dir {
			below, _ := filepath.Rel(repository.Root, dir)
			root, prefix = repository.Root, filepath.ToSlash(below)+"/"
		}
	}
	if len(f.Expose) > 0 {
		globs := slices.Clone(f.Expose)
		for i, glob := range globs {
			if below, isBelow := strings.CutPrefix(glob, filepath.ToSlash(root)+"/"); isBelow {
				globs[i] = "/" + below
			}
		}
		err = listing.expose(ctx, dir, prefix, globs, bounds)
	}
	listing.Files = slices.DeleteFunc(listing.Files, func(file File) bool {
		return strings.HasPrefix(file.Path, ApplyFolder) || f.Hides(root, prefix+file.Path)
	})
	return listing, err
}

// matchesAny reports whether a glob matches a relative path, or a folder above it. A glob with no slash
// before its end matches a name at any depth.
func matchesAny(globs []string, name string) bool {
	for part := name; part != "." && part != "/"; part = path.Dir(part) {
		if matchesLast(globs, part) {
			return true
		}
	}
	return false
}

// matchesLast is matchesAny without the folders above.
func matchesLast(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob, isAnchored := anchor(glob)
		return isAnchored && doublestar.MatchUnvalidated(glob, name) || !isAnchored && doublestar.MatchUnvalidated(glob, path.Base(name))
	})
}

func anchor(glob string) (_ string, isAnchored bool) {
	isAnchored = strings.Contains(strings.TrimRight(glob, "/"), "/")
	if glob = strings.TrimPrefix(path.Clean(glob), "/"); glob == "." || glob == "" {
		return "**", true
	}
	return glob, isAnchored
}

// mayMatchBelow is false only for a folder under which no glob matches.
func mayMatchBelow(globs []string, folder string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob, isAnchored := anchor(glob)
		base, _ := doublestar.SplitPattern(glob + "/*")
		return !isAnchored || base == "." || strings.HasPrefix(base+"/", folder+"/") || strings.HasPrefix(folder, base+"/")
	})
}

// expose adds the files under root that globs match, ignored or not. The globs start at a folder
// above root, from which prefix leads to it.
func (l *Listing) expose(ctx context.Context, root, prefix string, globs []string, bounds Bounds) error {
	s := fileScan{root, bounds}
	isWhole, err := breadthFirst(ctx, bounds, folder{},
		func(f folder) contents { return s.walkExposed(f, prefix, globs) },
		func(c contents) ([]folder, bool) {
			l.Files = append(l.Files, c.Files...)
			return c.folders, len(l.Files) <= 2*bounds.MaxFiles
		})
	l.IsTruncated = l.IsTruncated || !isWhole
	slices.SortStableFunc(l.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	l.Files = slices.CompactFunc(l.Files, func(a, b File) bool { return a.Path == b.Path })
	return err
}

func (s fileScan) walkExposed(f folder, prefix string, globs []string) contents {
	entries, _ := readFolder(s.root, f.prefix) // What can't be read is not exposed.
	if f.prefix != "" && isGitFolder(entries) {
		return contents{}
	}
	var folders []folder
	var files []File
	isExposed := prefix+f.prefix != "" && matchesAny(globs, strings.TrimSuffix(prefix+f.prefix, "/"))
	for _, entry := range entries {
		switch name := entry.path; {
		case IsPrivateName(entry.name):
		case !entry.isFolder() && (isExposed || matchesLast(globs, prefix+name)):
			files = append(files, File{Path: name, IsUntracked: true})
		case entry.isFolder() && mayMatchBelow(globs, prefix+name):
			folders = append(folders, folder{prefix: name + "/"})
		}
	}
	return contents{Listing: s.measure(f.prefix, files, entries).Listing, folders: folders}
}

// isGitFolder recognises git's own folder under another name than .git, by its sorted entries.
func isGitFolder(entries []entry) bool {
	return hasEntry(entries, "HEAD") && hasEntry(entries, "objects") && hasEntry(entries, "refs")
}
