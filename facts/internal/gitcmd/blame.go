package gitcmd

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Origin is the commit that last changed a line.
type Origin struct {
	ID, Author, Subject string
	Date                time.Time
}

// BlameQuery asks for lines that the file has, counted from 1.
type BlameQuery struct {
	Path       string
	Start, End int
	// Commit is empty for Content, which is taken to follow HEAD.
	Commit  string
	Content []byte
}

// Blame gives each line's origin, or nil for one that isn't committed. It returns no text and no earlier name.
func (r *Repository) Blame(ctx context.Context, query BlameQuery) ([]*Origin, error) {
	// A file of revisions to ignore could be any file that the repository's settings name.
	args := []string{
		"blame", "--incremental", "--no-textconv", "--no-ignore-revs-file", "--encoding=UTF-8", "--indent-heuristic",
		fmt.Sprintf("-L%d,%d", query.Start, query.End),
	}
	c := r.onHistory(append(args, query.Commit, "--", query.Path)...)
	if query.Commit == "" {
		own, err := r.readConfig(ctx)
		if err != nil {
			return nil, err
		}
		args = append(append(own.withoutAnyFilter(), r.workTree(), "--literal-pathspecs", "-c", "core.safecrlf=false"), args...)
		c = call{dir: r.Root, args: append(args, "--contents=-", "--", query.Path), input: string(query.Content)}
	}
	origins := make([]*Origin, query.End-query.Start+1)
	err := r.stream(ctx, c, func(output *bufio.Reader) error {
		lines, known := fieldReader{source: output, end: '\n'}, map[string]*Origin{}
		for lines.hasMore() {
			header := lines.next(maxNameBytes)
			words := strings.Fields(header)
			if len(words) != 4 {
				lines.fail(header)
				break
			}
			if known[words[0]] == nil {
				known[words[0]] = &Origin{ID: words[0]}
			}
			lines.describe(known[words[0]])
			first, _ := strconv.Atoi(words[2])
			count, _ := strconv.Atoi(words[3])
			for line := max(first, query.Start); line < first+count && line <= query.End && strings.Trim(words[0], "0") != ""; line++ {
				origins[line-query.Start] = known[words[0]]
			}
		}
		return lines.err
	})
	if refusal, isRefused := errors.AsType[*Refusal](err); isRefused && query.Commit == "" && strings.HasPrefix(refusal.Reason, "no such ") {
		return origins, nil // The file is new, or there is no commit yet.
	}
	return origins, err
}

// describe reads the lines after an entry's first. Git describes a commit only once.
func (f *fieldReader) describe(origin *Origin) {
	var seconds string
	for f.err == nil {
		switch key, value, _ := strings.Cut(f.next(maxNameBytes), " "); key {
		case "author":
			origin.Author = value
		case "author-time":
			seconds = value
		case "author-tz":
			origin.Date = parseRawDate(seconds + " " + value)
		case "summary":
			origin.Subject = value
		case "filename":
			return
		}
	}
}
