package scan

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/periscope/periscope/facts/internal/gitcmd"
	"github.com/periscope/periscope/facts/internal/gitpattern"
	"github.com/periscope/periscope/facts/internal/parallel"
	"github.com/periscope/periscope/facts/internal/textfile"
)

const maxIgnoreBytes = 1 << 20

// File is a regular file or a symlink.
type File struct {
	Path      string
	Bytes     int64
	IsSymlink bool
	// IsUntracked is false outside a repository.
	IsUntracked bool
	Mode        fs.FileMode
	// Modified and Changed are the times of the last write, and of the last change of any kind, in Unix nanoseconds.
	Modified, Changed int64
}

// Listing holds files in path order.
type Listing struct {
	Files       []File
	IsTruncated bool
	Warnings    []string
}

// folder is a place still to be listed.
type folder struct {
	prefix string
	ignore *gitpattern.Ignore
	// repository is set when git is to list the folder.
	repository *gitcmd.Repository
}

// contents is what one folder adds to the listing.
type contents struct {
	Listing
	prefix  string
	folders []folder
	err     error
}

type fileScan struct {
	root   string
	bounds Bounds
}

// Files lists the files under an absolute, resolved root. Git lists each repository that it can;
// the rest is walked, without ignored files and dependency or build folders.
func Files(ctx context.Context, root string, bounds Bounds) (*Listing, error) {
	s := fileScan{root, bounds}
	all := &Listing{}
	var parts []part
	var count int
	var rootErr error
	isWhole, err := breadthFirst(ctx, bounds, folder{repository: gitcmd.Enclosing(root)},
		func(f folder) contents {
			c := s.read(ctx, f)
			c.prefix = f.prefix
			return c
		},
		func(c contents) ([]folder, bool) {
			room := bounds.MaxFiles - count
			parts = append(parts, part{c.prefix, c.Files[:min(room, len(c.Files))]})
			count += min(room, len(c.Files))
			all.Warnings = append(all.Warnings, c.Warnings...)
			all.IsTruncated = all.IsTruncated || c.IsTruncated
			rootErr = errors.Join(rootErr, c.err)
			return c.folders, len(c.Files) <= room
		})
	if err := errors.Join(err, rootErr); err != nil {
		return nil, err
	}
	all.Files, all.IsTruncated = inPathOrder(parts), all.IsTruncated || !isWhole
	return all, nil
}

func (s fileScan) read(ctx context.Context, f folder) contents {
	switch {
	case f.prefix != "" && s.bounds.IsLate():
		return contents{Listing: Listing{IsTruncated: true}}
	case f.repository == nil:
		return s.walk(f, true)
	case f.repository.IsBare:
		return contents{}
	}
	listed, err := s.listWithGit(ctx, f)
	// A root that the repository above it ignores as a whole is no part of that repository.
	isOutside := len(listed.Files)+len(listed.folders) == 0 && f.repository.Root != filepath.Join(s.root, f.prefix)
	if err == nil && !isOutside {
		return listed
	}
	walked := s.walk(f, false)
	if err != nil {
		walked.Warnings = append(walked.Warnings, fmt.Sprintf("%v; its files were listed by its .gitignore files alone", err))
	}
	return walked
}

// walk reads one folder. With asksGit, a folder that proves to be a repository is handed to git.
func (s fileScan) walk(f folder, asksGit bool) contents {
	var c contents
	entries, err := readFolder(s.root, f.prefix)
	switch {
	case err != nil && f.prefix == "":
		c.err = fmt.Errorf("folder %q could not be read: %w", filepath.ToSlash(s.root), Cause(err))
	case err != nil:
		c.Warnings = []string{unreadable(f.prefix, err)}
	}
	if asksGit && mayBeRepository(entries) {
		if f.repository = gitcmd.At(filepath.Join(s.root, f.prefix)); f.repository != nil {
			return contents{folders: []folder{f}}
		}
	}
	if f.prefix != "" && hasToolMarker(entries) {
		return c
	}
	if hasEntry(entries, ".gitignore") {
		text, err := textfile.ReadFile(filepath.Join(s.root, f.prefix, ".gitignore"), maxIgnoreBytes)
		if err != nil {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%q could not be read: %v", f.prefix+".gitignore", Cause(err)))
		}
		f.ignore = f.ignore.With(f.prefix, text.Content)
	}
	files := make([]File, 0, len(entries))
	for _, entry := range entries {
		name, path := entry.name, entry.path
		switch {
		case IsGitName(name) || f.ignore.Matches(path, entry.isFolder()):
		case !entry.isFolder():
			files = append(files, File{Path: path})
		case !isToolFolder(name, entries, f.prefix == "") || name == "vendor" && isPackageFolder(s.root, path+"/"):
			c.folders = append(c.folders, folder{prefix: path + "/", ignore: f.ignore})
		}
	}
	// One more than the bound shows the caller that there were too many.
	measured := s.measure(f.prefix, files[:min(len(files), s.bounds.MaxFiles+1)], entries)
	c.Files, c.IsTruncated = measured.Files, measured.IsTruncated
	c.Warnings = append(c.Warnings, measured.Warnings...)
	return c
}

// measure fills in the sizes of files that share a folder, and drops those that have vanished or are
// neither regular nor symlinks. Any that is a repository comes back as a folder.
// entries is the folder's, or nil if it has not been read.
func (s fileScan) measure(prefix string, files []File, entries []entry) contents {
	if len(files) == 0 {
		return contents{}
	}
	c := contents{Listing: Listing{Files: files[:0]}}
	if !s.bounds.SkipsDetails {
		entries = nil
	} else if entries == nil {
		entries, _ = readFolder(s.root, prefix) // What it lacks is looked up by name.
	}
	var dir openedFolder
	isOpen := false
	for i, file := range files {
		if i%1024 == 1023 && s.bounds.IsLate() {
			c.IsTruncated = true
			break
		}
		name := file.Path[len(prefix):]
		// Files mostly come in the order of the entries.
		at, isFound := i, i < len(entries) && entries[i].name == name
		if !isFound {
			at, isFound = findEntry(entries, name)
		}
		var err error
		if !isFound && !isOpen {
			if dir, err = openFolder(filepath.Join(s.root, prefix)); errors.Is(err, fs.ErrNotExist) {
				return contents{}
			} else if err != nil {
				return contents{Listing: Listing{Warnings: []string{unreadable(prefix, err)}}}
			}
			isOpen = true
			defer dir.close()
		}
		if isFound {
			file.Mode = entries[at].kind
		} else {
			err = dir.lstat(name, &file)
		}
		switch kind := file.Mode.Type(); {
		case errors.Is(err, fs.ErrPermission):
			c.Warnings = []string{unreadable(prefix, err)}
		case err != nil:
		case kind == fs.ModeDir:
			if nested := gitcmd.At(filepath.Join(s.root, file.Path)); nested != nil {
				c.folders = append(c.folders, folder{prefix: file.Path + "/", repository: nested})
			}
		case kind == 0 || kind == fs.ModeSymlink:
			file.IsSymlink = kind == fs.ModeSymlink
			c.Files = append(c.Files, file)
		}
	}
	return c
}

// Detailed gives a listing that was made with SkipsDetails its details, less the files that have gone since.
func (l *Listing) Detailed(root string) *Listing {
	var prefixes []string
	files := map[string][]File{}
	for _, file := range l.Files {
		prefix, _ := path.Split(file.Path)
		if files[prefix] == nil {
			prefixes = append(prefixes, prefix)
		}
		files[prefix] = append(files[prefix], file)
	}
	return &Listing{IsTruncated: l.IsTruncated, Files: inPathOrder(parallel.Map(prefixes, func(prefix string) part {
		return part{prefix, fileScan{root: root}.measure(prefix, files[prefix], nil).Files}
	}))}
}
