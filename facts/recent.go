package facts

import (
	"context"
	"time"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

// RecentCommit is what a commit says about where work happens.
type RecentCommit struct {
	// Subject and Body are cut to 2 KiB each.
	Subject, Body string
	// Time is the committer's.
	Time time.Time
	// Paths holds the first 200 that it touched, hidden and deleted ones too. A rename counts under both names.
	Paths []string
	// IsTruncated says that it touched more.
	IsTruncated bool
}

// RecentCommits reads at most limit commits behind HEAD, newest first, without merges, up to 32 MiB in all.
// Paths are those below dir, relative to it. There are none outside a repository. If git fails midway,
// as in a clone without trees, the commits before that come with the error.
func RecentCommits(ctx context.Context, dir string, limit int) ([]RecentCommit, error) {
	dir, err := resolveFolder(dir)
	if err != nil {
		return nil, err
	}
	repository := gitcmd.Enclosing(dir)
	if repository == nil || repository.IsBare || limit <= 0 {
		return nil, nil
	}
	read, err := repository.Recent(ctx, dir, limit)
	commits := make([]RecentCommit, len(read))
	for i, commit := range read {
		commits[i] = RecentCommit(commit)
	}
	return commits, err
}
