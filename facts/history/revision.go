package history

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"regexp"
	"strings"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

// commit resolves one revision. The error is the same for a blob, a tree and nothing at all,
// or "HEAD:path" would tell which files exist.
func (r *Reader) commit(ctx context.Context, revision string) (string, error) {
	if strings.HasPrefix(revision, "-") {
		return "", invalid("bad revision '%s': a revision is never an option", revision)
	}
	id, err := r.objects.Commit(ctx, strings.TrimSuffix(revision, "^{tree}"))
	if !isLacking(err) {
		return id, err
	}
	if _, err := r.repository.Head(ctx); err != nil {
		return "", err
	}
	if len(r.repository.Shallow()) > 0 {
		return "", invalid("bad revision '%s': it names no commit of this shallow clone", revision)
	}
	return "", invalid("bad revision '%s': it names no commit", revision)
}

// A span is a revision or a range, resolved.
type span struct {
	// from is empty for a single revision.
	from, to string
	// mark is "", "..", "...", "^!" or "^@". "A^-" is spelled out as "A^..A".
	mark string
	// isOpen says that nothing was written after the dots.
	isOpen bool
}

func (r *Reader) span(ctx context.Context, revision string) (span, error) {
	s, err := r.asRange(ctx, revision)
	if s.mark == "" || errors.Is(err, fs.ErrInvalid) {
		// Dots can also be part of a search of messages.
		id, err := r.commit(ctx, revision)
		return span{to: id}, err
	}
	return s, err
}

func (r *Reader) asRange(ctx context.Context, revision string) (s span, err error) {
	from, to, hasDots := strings.Cut(revision, "..")
	switch {
	case hasDots && revision != "..":
		var isSymmetric bool
		if to, isSymmetric = strings.CutPrefix(to, "."); isSymmetric {
			s.mark = "."
		}
		s.mark, s.isOpen, from, to = s.mark+"..", to == "", cmp.Or(from, "HEAD"), cmp.Or(to, "HEAD")
	case strings.HasSuffix(revision, "^!") || strings.HasSuffix(revision, "^@"):
		s.mark, to = revision[len(revision)-2:], revision[:len(revision)-2]
		from = to
	case strings.Contains(revision, "^-"):
		parts := regexp.MustCompile(`^(.+)\^-(\d*)$`).FindStringSubmatch(revision)
		if parts == nil {
			return s, nil
		}
		s.mark, from, to = "..", parts[1]+"^"+parts[2], parts[1]
	default:
		return s, nil
	}
	if s.from, err = r.commit(ctx, from); err == nil {
		s.to, err = r.commit(ctx, to)
	}
	return s, err
}

// String is the span as git log takes it.
func (s span) String() string {
	if strings.HasPrefix(s.mark, "^") {
		return s.to + s.mark
	}
	return s.from + s.mark + s.to
}

// sides gives the ids to compare. An empty head is what the session sees, and an empty base an empty tree.
func (r *Reader) sides(ctx context.Context, base, head string) (baseID, headID string, err error) {
	if head != "" {
		if headID, err = r.commit(ctx, head); err != nil {
			return "", "", err
		}
	}
	if (len(base) == 40 || len(base) == 64) && base == emptyTree(base) {
		return "", headID, nil
	}
	s, err := r.span(ctx, base)
	switch {
	case err != nil && base == "HEAD" && r.isUnborn(ctx):
		return "", headID, nil
	case err != nil || s.mark == "":
		return s.to, headID, err
	case s.mark == "^@":
		return "", "", invalid("bad revision '%s': a diff has one base", base)
	case !s.isOpen && head != "":
		return "", "", invalid("the range '%s' names both sides, so leave head out", base)
	case !s.isOpen:
		headID = s.to
	}
	switch s.mark {
	case "^!":
		if baseID, err = r.commit(ctx, s.to+"^"); errors.Is(err, fs.ErrInvalid) {
			err = nil // It is a first commit, or the oldest that the clone has.
			r.warnIfShallow(func(commit string) bool { return commit == s.to })
		}
		return baseID, headID, err
	case "...":
		if baseID, err = r.repository.MergeBase(ctx, s.from, cmp.Or(headID, s.to)); err == nil && baseID == "" {
			err = invalid("bad revision '%s': its sides share no ancestor in this clone", base)
		}
		return baseID, headID, err
	}
	return s.from, headID, nil
}

func (r *Reader) isUnborn(ctx context.Context) bool {
	head, err := r.repository.Head(ctx)
	return head == "" && err == nil
}

// emptyTree is an id that git knows without storing it, in the format of sample.
func emptyTree(sample string) string { return gitcmd.ObjectID(sample, "tree", nil) }
