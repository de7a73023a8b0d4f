package gitcmd

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Entry is a file or a nested repository, relative to the folder that was listed.
// A tracked one may be absent from the disk.
type Entry struct {
	Path        string
	IsUntracked bool
}

// Files lists what is tracked under dir, and what is untracked and not ignored.
func (r *Repository) Files(ctx context.Context, dir string) ([]Entry, error) {
	return r.listFiles(ctx, dir, "--cached", "--others", "--exclude-standard")
}

// TrackedFiles reads the index alone, which is quick however slow the file system is.
func (r *Repository) TrackedFiles(ctx context.Context, dir string) ([]Entry, error) {
	return r.listFiles(ctx, dir, "--cached")
}

// UntrackedFiles lists what is untracked and not ignored, at or under some literal paths from dir. No paths stand for all.
func (r *Repository) UntrackedFiles(ctx context.Context, dir string, paths []string) ([]Entry, error) {
	selection := []string{"--others", "--exclude-standard", "--"}
	for _, path := range paths {
		selection = append(selection, ":(literal)"+path)
	}
	return r.listFiles(ctx, dir, selection...)
}

// lsFiles lists a folder that a sparse index leaves out as one entry, with a final slash. To list its files,
// git would write trees.
func (r *Repository) lsFiles(ctx context.Context, dir string, options ...string) (string, error) {
	args := []string{r.workTree(), "ls-files", "-z"}
	if _, err := os.Lstat(filepath.Join(r.GitDir, "info", "sparse-checkout")); err == nil {
		output, err := r.run(ctx, dir, slices.Concat(args, []string{"--sparse"}, options)...)
		// Before 2.35, git lacks the option.
		if _, isRefused := errors.AsType[*Refusal](err); !isRefused {
			return output, err
		}
	}
	return r.run(ctx, dir, append(args, options...)...)
}

func (r *Repository) listFiles(ctx context.Context, dir string, selection ...string) ([]Entry, error) {
	output, err := r.lsFiles(ctx, dir, append([]string{"-t"}, selection...)...)
	if err != nil {
		return nil, err
	}
	// Git lists its own folder when that has another name than .git.
	ownFolder, _ := filepath.Rel(dir, r.CommonDir)
	ownPrefix := filepath.ToSlash(ownFolder) + "/"
	entries := make([]Entry, 0, strings.Count(output, "\x00"))
	for output != "" {
		var line string
		line, output, _ = strings.Cut(output, "\x00")
		tag, path, _ := strings.Cut(line, " ")
		path = strings.TrimSuffix(path, "/")
		// A file in conflict is listed once for each side.
		isRepeated := len(entries) > 0 && entries[len(entries)-1].Path == path
		if !isRepeated && path != "." && filepath.IsLocal(path) && !strings.HasPrefix(path, ownPrefix) {
			entries = append(entries, Entry{Path: path, IsUntracked: tag == "?"})
		}
	}
	return entries, nil
}
