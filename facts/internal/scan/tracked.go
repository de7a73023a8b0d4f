package scan

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/periscope/periscope/facts/internal/gitcmd"
	"github.com/periscope/periscope/facts/internal/parallel"
)

// indexGrace is the extra time for the tracked files alone, when git's search for untracked ones
// has used up the scan's time and printed nothing.
const indexGrace = time.Second

// listWithGit lists everything below a folder of a repository, down to the nested repositories.
func (s fileScan) listWithGit(ctx context.Context, f folder) (contents, error) {
	var c contents
	dir := filepath.Join(s.root, f.prefix)
	var err error
	entries, folders, isListed := s.listLarge(ctx, f)
	if !isListed {
		entries, err = s.inTime(ctx, dir, f.repository.Files)
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil && s.bounds.IsLate() {
		c.IsTruncated = true
		if f.prefix != "" {
			return c, nil
		}
		s.bounds.Deadline = time.Now().Add(indexGrace)
		entries, err = s.inTime(ctx, dir, f.repository.TrackedFiles)
	}
	if err != nil {
		return c, err
	}
	if len(entries) > s.bounds.MaxFiles {
		slices.SortStableFunc(entries, func(a, b gitcmd.Entry) int { return cmp.Compare(remoteness(a), remoteness(b)) })
		entries, c.IsTruncated = entries[:s.bounds.MaxFiles], true
	}
	prefixes, files := groupByFolder(f.prefix, entries)
	isReal := map[string]bool{f.prefix: true}
	for prefix := range folders {
		isReal[prefix] = true
	}
	for _, prefix := range prefixes {
		if s.bounds.IsLate() {
			c.IsTruncated = true
			break
		}
		s.checkIsReal(prefix, isReal)
	}
	parts := make([]part, len(prefixes))
	for i, measured := range parallel.Map(prefixes, func(prefix string) contents {
		if s.bounds.IsLate() {
			return contents{Listing: Listing{IsTruncated: true}}
		}
		if !isReal[prefix] {
			return contents{}
		}
		return s.measure(prefix, files[prefix], folders[prefix])
	}) {
		parts[i] = part{prefixes[i], measured.Files}
		c.Warnings = append(c.Warnings, measured.Warnings...)
		c.IsTruncated = c.IsTruncated || measured.IsTruncated
		for _, nested := range measured.folders {
			// Another worktree of the same repository would count every file twice.
			if nested.repository.CommonDir != f.repository.CommonDir {
				c.folders = append(c.folders, nested)
			}
		}
	}
	c.Files = inPathOrder(parts)
	return c, nil
}

func (s fileScan) inTime(
	ctx context.Context, dir string, list func(context.Context, string) ([]gitcmd.Entry, error),
) ([]gitcmd.Entry, error) {
	if s.bounds.Deadline.IsZero() {
		return list(ctx, dir)
	}
	ctx, cancel := context.WithDeadline(ctx, s.bounds.Deadline)
	defer cancel()
	return list(ctx, dir)
}

// remoteness ranks what to drop from too long a list: untracked files, then deep ones.
func remoteness(entry gitcmd.Entry) int {
	depth := strings.Count(entry.Path, "/")
	if entry.IsUntracked {
		return depth + 1<<16
	}
	return depth
}

func groupByFolder(base string, entries []gitcmd.Entry) (prefixes []string, files map[string][]File) {
	files = map[string][]File{}
	all := make([]File, len(entries))
	for i, entry := range entries {
		all[i] = File{Path: base + entry.Path, IsUntracked: entry.IsUntracked}
	}
	folderOf := func(file File) string { return file.Path[:strings.LastIndexByte(file.Path, '/')+1] }
	for len(all) > 0 {
		prefix, run := folderOf(all[0]), 1
		for run < len(all) && folderOf(all[run]) == prefix {
			run++
		}
		if siblings, isKnown := files[prefix]; isKnown {
			files[prefix] = append(siblings, all[:run]...)
		} else {
			prefixes, files[prefix] = append(prefixes, prefix), all[:run:run]
		}
		all = all[run:]
	}
	return prefixes, files
}

// checkIsReal records whether a folder is reached without a symlink. The index still lists
// the files of a folder that a symlink has replaced.
func (s fileScan) checkIsReal(prefix string, isReal map[string]bool) bool {
	if answer, isKnown := isReal[prefix]; isKnown {
		return answer
	}
	parent, name := path.Split(strings.TrimSuffix(prefix, "/"))
	isReal[prefix] = false
	if !IsGitName(name) && s.checkIsReal(parent, isReal) {
		info, err := os.Lstat(filepath.Join(s.root, prefix))
		// A folder that is out of reach goes on to be reported.
		isReal[prefix] = err == nil && info.IsDir() || errors.Is(err, fs.ErrPermission)
	}
	return isReal[prefix]
}
