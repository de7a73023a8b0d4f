package gitcmd

import (
	"bufio"
	"context"
	"strings"
	"time"
)

// A Ref is a branch or tag, by its full name.
type Ref struct {
	Name string
	// Target is the ref that a symbolic one points to.
	Target string
	// Commit is empty for a tag of a blob or tree. Date is the committer's.
	Commit string
	Date   time.Time
	// IsNested marks a tag of a tag, which older gits don't follow to its end.
	IsNested bool
	IsHead   bool
}

// Refs visits branches, remote branches and tags in the order of their names.
func (r *Repository) Refs(ctx context.Context, visit func(Ref)) error {
	const object = "%(objecttype)%00%(objectname)%00%(committerdate:raw)"
	format := "--format=%(refname)%00%(symref)%00%(HEAD)%00" + object + "%00" + strings.ReplaceAll(object, "%(", "%(*")
	return r.stream(ctx, r.onHistory("for-each-ref", format, "refs/heads", "refs/remotes", "refs/tags"), func(output *bufio.Reader) error {
		lines := fieldReader{source: output, end: '\n'}
		for lines.hasMore() {
			line := lines.next(3 * maxNameBytes)
			columns := strings.Split(line, "\x00")
			if len(columns) != 9 {
				lines.fail(line)
				break
			}
			ref, end := Ref{Name: columns[0], Target: columns[1], IsHead: columns[2] == "*"}, columns[3:6]
			if end[0] == "tag" {
				end = columns[6:]
			}
			if ref.IsNested = end[0] == "tag"; end[0] == "commit" {
				ref.Commit, ref.Date = end[1], parseRawDate(end[2])
			}
			visit(ref)
		}
		return lines.err
	})
}

// CommitDate is the committer's.
func (o *Objects) CommitDate(ctx context.Context, commit string) (time.Time, error) {
	found, err := o.read(ctx, commit, maxTreeBytes)
	_, line, _ := strings.Cut(string(found.data), "\ncommitter ")
	line, _, _ = strings.Cut(line, "\n")
	return parseRawDate(strings.TrimSpace(line[strings.LastIndexByte(line, '>')+1:])), err
}

// Head is the id that HEAD holds, or "" before the first commit. Its error is git's reason to refuse the repository.
func (r *Repository) Head(ctx context.Context) (string, error) {
	head, err := r.run(ctx, r.Root, "rev-parse", "--quiet", "--verify", "HEAD")
	if isSilentNo(err) {
		return "", nil
	}
	return strings.TrimSpace(head), err
}
