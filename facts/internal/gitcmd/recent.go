package gitcmd

import (
	"bufio"
	"context"
	"strconv"
	"strings"
	"time"
)

// RecentCommit is a commit with the paths that it touched.
type RecentCommit struct {
	Subject, Body string
	Time          time.Time
	Paths         []string
	IsTruncated   bool
}

// The bounds of Recent.
const (
	maxRecentBodyBytes = 2 << 10
	maxRecentPaths     = 200
	maxRecentBytes     = 32 << 20
)

// Recent reads the newest commits behind HEAD that aren't merges, with the paths that they touched below dir.
// On a failure it also returns those that it had read.
func (r *Repository) Recent(ctx context.Context, dir string, limit int) ([]RecentCommit, error) {
	var commits []RecentCommit
	// Without renames no file's content is read, which keeps it quick and lets a partial clone answer.
	args := append(plainLog(), "--format=%x00%ct%x00%s%x00%b", "--name-only", "--no-renames", "--no-merges", "--relative",
		"--max-count="+strconv.Itoa(limit), "--ignore-missing", "HEAD", "--")
	err := r.stream(ctx, call{dir: dir, args: append([]string{r.workTree()}, args...)}, func(output *bufio.Reader) error {
		fields := fieldReader{source: output}
		names := map[string]string{}
		for size := 0; fields.skip(0); {
			seconds, _ := strconv.ParseInt(fields.next(maxNameBytes), 10, 64)
			commit := RecentCommit{Time: time.Unix(seconds, 0).UTC(), Subject: fields.next(maxRecentBodyBytes)}
			commit.Body = strings.TrimSpace(fields.next(maxRecentBodyBytes))
			fields.skip('\n')
			for fields.hasMore() && !fields.isAt("\x00") {
				path := fields.next(maxNameBytes)
				if commit.IsTruncated = len(commit.Paths) == maxRecentPaths; commit.IsTruncated {
					continue
				}
				if _, isKnown := names[path]; !isKnown {
					names[path], size = path, size+len(path)
				}
				commit.Paths = append(commit.Paths, names[path])
			}
			if fields.err != nil {
				break
			}
			commits = append(commits, commit)
			if size += len(commit.Subject) + len(commit.Body) + 16*len(commit.Paths); size > maxRecentBytes {
				return ErrEnough
			}
		}
		return fields.err
	})
	return commits, err
}
