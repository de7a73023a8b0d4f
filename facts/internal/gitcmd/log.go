package gitcmd

import (
	"bufio"
	"context"
	"strconv"
	"strings"
	"time"
)

const (
	maxBodyBytes     = 64 << 10
	maxCommitChanges = 10_000
)

// A Commit has no Changes if it is a merge.
type Commit struct {
	ID                           string
	Parents                      []string
	Author, Email, Subject, Body string
	Date                         time.Time
	Changes                      []Change
	// IsTruncated says that its message or its Changes were cut.
	IsTruncated bool
}

// LogQuery selects commits.
type LogQuery struct {
	// Revisions are as git takes them on its input. They hold only ids and HEAD, never a caller's text.
	Revisions []string
	// IsExact takes those commits alone, in their order, and none of their ancestors.
	IsExact bool
	// Path is literal, and empty for all.
	Path    string
	Follows bool
	// Limit and Since bound nothing when zero.
	Limit  int
	Since  time.Time
	Detail Detail
}

// plainLog starts a `git log` that no setting changes, and that runs no program.
func plainLog() []string {
	return append([]string{
		"-c", "log.follow=false", "log", "--no-show-signature", "--no-notes", "--no-decorate", "--encoding=UTF-8", "--root",
	}, plainDiff()...)
}

// Log visits commits, newest first, until visit fails. ErrEnough ends it quietly.
func (r *Repository) Log(ctx context.Context, query LogQuery, visit func(Commit) error) error {
	args := append(plainLog(), "--format=%x00%H%x00%P%x00%aN%x00%aE%x00%ad%x00%s%x00%b", "--date=raw", "--stdin")
	args = append(args, query.Detail.options()...)
	if query.IsExact {
		args = append(args, "--no-walk=unsorted")
	} else if query.Limit > 0 {
		args = append(args, "--max-count="+strconv.Itoa(query.Limit))
	}
	if !query.Since.IsZero() {
		args = append(args, "--max-age="+strconv.FormatInt(max(query.Since.Unix(), 0), 10))
	}
	if query.Follows {
		args = append(args, "--follow")
	}
	c := r.onHistory(append(args, pathspec(query.Path)...)...)
	c.input = strings.Join(query.Revisions, "\n") + "\n"
	// On a pipe git would make a system call for each commit.
	c.variables = append(c.variables, "GIT_FLUSH=0")
	return r.stream(ctx, c, func(output *bufio.Reader) error {
		fields := fieldReader{source: output}
		for fields.skip(0) {
			commit := fields.commit()
			if fields.err != nil {
				break
			}
			if err := visit(commit); err != nil {
				return err
			}
		}
		return fields.err
	})
}

func pathspec(paths ...string) []string {
	if len(paths) == 1 && paths[0] == "" {
		paths = nil
	}
	return append([]string{"--"}, paths...)
}

func (f *fieldReader) commit() (c Commit) {
	text := func(maxBytes int) string {
		field := f.next(maxBytes)
		c.IsTruncated = c.IsTruncated || f.wasCut
		return field
	}
	c.ID, c.Parents = text(maxNameBytes), strings.Fields(text(maxBodyBytes))
	c.Author, c.Email = text(maxNameBytes), text(maxNameBytes)
	c.Date, c.Subject = parseRawDate(text(maxNameBytes)), text(maxNameBytes)
	c.Body = strings.TrimRight(text(maxBodyBytes), "\n")
	if f.skip('\n') {
		var wasCut bool
		c.Changes, wasCut = f.changes(maxCommitChanges)
		c.IsTruncated = c.IsTruncated || wasCut
	}
	return c
}

// parseRawDate reads "<seconds> <±hhmm>". What is malformed, as in some old commits, counts as 0.
func parseRawDate(text string) time.Time {
	secondsText, zoneText, _ := strings.Cut(text, " ")
	seconds, _ := strconv.ParseInt(secondsText, 10, 64)
	zone, _ := strconv.Atoi(zoneText)
	if zone <= -2400 || zone >= 2400 {
		zone = 0
	}
	return time.Unix(seconds, 0).In(time.FixedZone("", zone/100*3600+zone%100*60))
}
