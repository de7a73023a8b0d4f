package facts

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

const maxChangePaths = 200

// readGit leaves out the paths, relative to the repository's root, that hides is true of.
func readGit(ctx context.Context, repository *gitcmd.Repository, hides func(path string) bool) (*Git, error) {
	status, err := repository.Status(ctx)
	if err != nil {
		return nil, err
	}
	git := gitFromStatus(repository.Root, status, hides)
	git.IsSubmodules = len(repository.SubmodulePaths()) > 0
	git.IsWorktree = repository.IsLinkedWorktree()
	if status.Unknown != "" {
		git.Warnings = append(git.Warnings, status.Unknown)
	}
	if status.GoneUpstream != "" {
		git.Warnings = append(git.Warnings, fmt.Sprintf(
			"the upstream %q is gone, so ahead and behind are unknown", status.GoneUpstream))
	}
	if git.Modified > 0 && len(status.SkippedFilters) > 0 {
		git.Warnings = append(git.Warnings, fmt.Sprintf(
			"the repository's own filters (%q) were not run, so a file that was only touched may count as modified",
			strings.Join(status.SkippedFilters, ", ")))
	}
	return git, nil
}

func gitFromStatus(root string, status *gitcmd.Status, hides func(path string) bool) *Git {
	git := &Git{
		Root:       filepath.ToSlash(root),
		Branch:     orNil(status.Branch),
		IsDetached: status.Branch == "" && status.Head != "",
		StashCount: status.Stashes,
		Upstream:   orNil(status.Upstream),
		Ahead:      status.Ahead,
		Behind:     status.Behind,
		IsStale:    status.Behind > 0,
		Head:       orNil(status.Head),
	}
	tally := func(paths []string) (int, []string) {
		paths = slices.DeleteFunc(paths, func(path string) bool { return hides(strings.TrimSuffix(path, "/")) })
		git.IsDirty = git.IsDirty || len(paths) > 0
		first := make([]string, min(len(paths), maxChangePaths))
		for i := range first {
			first[i] = printablePath(paths[i])
		}
		return len(paths), first
	}
	git.Modified, git.Paths.Modified = tally(status.Modified)
	git.Untracked, git.Paths.Untracked = tally(status.Untracked)
	git.Added, git.Paths.Added = tally(status.Added)
	git.Changed, git.Paths.Changed = tally(status.Changed)
	git.Removed, git.Paths.Removed = tally(status.Removed)
	git.Missing, git.Paths.Missing = tally(status.Missing)
	git.Conflicting, git.Paths.Conflicting = tally(status.Conflicting)
	git.IsClean = !git.IsDirty
	return git
}

// printablePath makes a name fit for a Python string. A file system may hold any bytes.
func printablePath(path string) string {
	return strings.ToValidUTF8(path, "\uFFFD")
}
