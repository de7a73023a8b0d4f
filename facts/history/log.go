package history

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

// LogQuery selects commits. A zero field selects all, but for Limit.
type LogQuery struct {
	// Revision may be a range.
	Revision string
	Path     string
	Limit    int
	Since    time.Time
	// Author is matched against "Name <email>", and Message against the subject and the body.
	Author, Message *regexp.Regexp
}

// Log is a list of commits, newest first.
type Log struct {
	Commits     []Commit `json:"commits"`
	IsTruncated bool     `json:"is_truncated"`
}

// Commit is one row of a Log. Its Date is the author's. A merge has no Files.
type Commit struct {
	Commit  string       `json:"commit"`
	Parents []string     `json:"parents"`
	Author  string       `json:"author"`
	Email   string       `json:"email"`
	Date    string       `json:"date"`
	Subject string       `json:"subject"`
	Body    string       `json:"body"`
	Files   []FileChange `json:"files"`
}

// Log follows the renames of a Path that is one file.
func (r *Reader) Log(ctx context.Context, query LogQuery) (Log, error) {
	log, err := r.log(ctx, query)
	return log, r.explain(ctx, err)
}

func (r *Reader) log(ctx context.Context, query LogQuery) (log Log, err error) {
	walk := gitcmd.LogQuery{Revisions: []string{"HEAD"}, Since: query.Since}
	r.startJudging(ctx)
	if query.Revision != "HEAD" {
		s, err := r.span(ctx, query.Revision)
		if err != nil {
			return log, err
		}
		walk.Revisions = []string{s.String()}
	}
	if walk.Path, err = r.scope(ctx, query.Path); err != nil {
		return log, err
	}
	walk.Follows = walk.Path != "" && !r.isFolder(walk.Path)
	log, err = r.fillLog(ctx, query, walk)
	if isLacking(err) && query.Revision == "HEAD" && r.isUnborn(ctx) {
		return Log{}, nil
	}
	for _, fallback := range []struct {
		detail  gitcmd.Detail
		warning string
	}{
		{gitcmd.NamesOnly, "this clone lacks some files' contents, and nothing is fetched, so added and removed are None and only exact renames are found"},
		{gitcmd.NoFiles, "this clone lacks some commits' trees, and nothing is fetched, so no commit has its files"},
	} {
		if isLacking(err) && (fallback.detail != gitcmd.NoFiles || walk.Path == "") {
			walk.Detail = fallback.detail
			if log, err = r.fillLog(ctx, query, walk); err == nil {
				log.IsTruncated = true
				r.warn(fallback.warning)
			}
		}
	}
	if err == nil && len(log.Commits) == 0 {
		r.warnOfPattern(query.Path)
	}
	r.warnIfShallow(func(id string) bool {
		return slices.ContainsFunc(log.Commits, func(commit Commit) bool { return commit.Commit == id })
	})
	return log, err
}

// fillLog reads one commit more than the limit, to know whether it cuts. It reads further if the screen takes some.
func (r *Reader) fillLog(ctx context.Context, query LogQuery, walk gitcmd.LogQuery) (Log, error) {
	for walk.Limit = query.Limit + 1; ; walk.Limit *= 4 {
		commits, isFull, err := r.readCommits(ctx, query, walk)
		if err != nil {
			return Log{}, err
		}
		log, err := r.screenCommits(ctx, commits, walk, query.Limit)
		if log.IsTruncated = log.IsTruncated || isFull; err != nil || isFull || len(log.Commits) > query.Limit || len(commits) < walk.Limit {
			if len(log.Commits) > query.Limit {
				log.Commits, log.IsTruncated = log.Commits[:query.Limit], true
			}
			return log, err
		}
	}
}

// readCommits filters them itself: git's own filters would make it miss the renames that it is to follow.
func (r *Reader) readCommits(ctx context.Context, query LogQuery, walk gitcmd.LogQuery) (commits []gitcmd.Commit, isFull bool, err error) {
	const judgedAtOnce = 256
	var unjudged []string
	wanted, size := walk.Limit, 0
	keep := func(commit gitcmd.Commit) error {
		if query.Author != nil && !query.Author.MatchString(commit.Author+" <"+commit.Email+">") ||
			query.Message != nil && !query.Message.MatchString(commit.Subject) && !query.Message.MatchString(commit.Body) {
			return nil
		}
		if isFull = size > maxResultBytes; isFull {
			return gitcmd.ErrEnough
		}
		if commits, size = append(commits, commit), size+sizeOf(commit); len(commits) == wanted {
			return gitcmd.ErrEnough
		}
		// The screen will need their standings, which can be found while git reads on.
		for _, change := range commit.Changes {
			unjudged = append(unjudged, change.New.Path)
		}
		if len(unjudged) < judgedAtOnce {
			return nil
		}
		names := unjudged
		unjudged = nil
		return r.judge(ctx, names)
	}
	if query.Author == nil && query.Message == nil {
		err = r.repository.Log(ctx, walk, keep)
		return commits, isFull, err
	}
	if walk.Limit = 0; walk.Follows {
		err = r.repository.Log(ctx, walk, keep)
		return commits, isFull, err
	}
	// Only the commits that match are worth their diffs.
	search := walk
	search.Detail = gitcmd.NoFiles
	if err = r.repository.Log(ctx, search, keep); err != nil || len(commits) == 0 {
		return nil, false, err
	}
	walk.Revisions, walk.IsExact = nil, true
	for _, commit := range commits {
		walk.Revisions = append(walk.Revisions, commit.ID)
	}
	wasFull := isFull
	commits, size = nil, 0
	err = r.repository.Log(ctx, walk, keep)
	return commits, isFull || wasFull, err
}

// sizeOf is about the bytes that a commit takes in a result.
func sizeOf(commit gitcmd.Commit) int {
	size := 200 + len(commit.Author) + len(commit.Email) + len(commit.Subject) + len(commit.Body)
	for _, change := range commit.Changes {
		size += changeBytes + len(change.New.Path)
	}
	return size
}

// screenCommits keeps a commit whose files are all concealed, unless only they made it match the path.
func (r *Reader) screenCommits(ctx context.Context, commits []gitcmd.Commit, walk gitcmd.LogQuery, limit int) (log Log, err error) {
	// Without a path none is dropped, so the files of the one past the limit are never needed.
	if walk.Path == "" && len(commits) > limit {
		commits[limit].Changes = nil
	}
	sightings := make([]sighting, 0, 2*len(commits))
	for _, commit := range commits {
		sightings = appendSightings(sightings, commit.Changes, cmp.Or(commit.Parents...), commit.ID)
	}
	screen, err := r.screen(ctx, sightings)
	if err != nil {
		return log, err
	}
	log.Commits = slices.Grow(log.Commits, len(commits))
	for _, commit := range commits {
		row := Commit{
			Commit: commit.ID, Parents: commit.Parents, Author: validText(commit.Author), Email: validText(commit.Email),
			Date: isoDate(commit.Date), Subject: validText(commit.Subject), Body: validText(commit.Body),
		}
		if row.Files, err = r.screenFiles(ctx, screen, commit, walk.Detail); err != nil {
			return log, err
		}
		if len(row.Files) > 0 || len(commit.Changes) == 0 || walk.Path == "" {
			log.Commits, log.IsTruncated = append(log.Commits, row), log.IsTruncated || commit.IsTruncated
		}
	}
	return log, nil
}

func (r *Reader) screenFiles(ctx context.Context, screen *screen, commit gitcmd.Commit, detail gitcmd.Detail) ([]FileChange, error) {
	if !slices.ContainsFunc(commit.Changes, func(change gitcmd.Change) bool { return screen.verdict(change) != shown }) {
		files := make([]FileChange, len(commit.Changes))
		for i, change := range commit.Changes {
			files[i] = describe(change)
		}
		return files, nil
	}
	collector := newCollector(false)
	collector.take(screen, commit.Changes)
	err := collector.readAdded(ctx, r, gitcmd.DiffQuery{Base: commit.ID, Head: commit.ID, Detail: detail})
	files := make([]FileChange, len(collector.files))
	for i, file := range collector.files {
		files[i] = file.FileChange
	}
	return files, err
}
