package gitcmd

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strings"
)

// Each row takes about 300 bytes.
const maxDiffChanges = 200_000

// DiffQuery compares Base, an id, with Head or else with Overlay.
type DiffQuery struct {
	Base, Head string
	Overlay    *Overlay
	// Paths are literal, and empty for all.
	Paths []string
	// Detail gives patches only with CountLines.
	Detail Detail
}

// PatchReader takes a diff while it is read. Either function may end it, quietly with ErrEnough.
type PatchReader struct {
	// Changes comes first.
	Changes func([]Change) error
	// Line gets each line of a change's patch, with its line end, cut to MaxLineBytes.
	Line         func(change int, line string, wasCut bool) error
	MaxLineBytes int
}

func (r *Repository) diffCall(query DiffQuery, options ...string) call {
	args := slices.Concat([]string{
		"-c", "diff.relative=false", "-c", "diff.suppressBlankEmpty=false", "-c", "core.quotePath=true",
		"-c", "core.abbrev=auto", "-c", "diff.autoRefreshIndex=true", "diff",
	}, plainDiff(), options, []string{query.Base})
	if query.Overlay != nil {
		return query.Overlay.call(append(args, pathspec(query.Paths...)...))
	}
	return r.onHistory(slices.Concat(args, []string{query.Head}, pathspec(query.Paths...))...)
}

// Diff reads the changes and their patches.
func (r *Repository) Diff(ctx context.Context, query DiffQuery, reader PatchReader) error {
	options := query.Detail.options()
	if query.Detail == CountLines {
		options = append(options, "--patch", "--unified=3", "--inter-hunk-context=0", "--src-prefix=a/", "--dst-prefix=b/", "--submodule=short")
	}
	return r.stream(ctx, r.diffCall(query, options...), func(output *bufio.Reader) error {
		fields := fieldReader{source: output}
		changes, wasCut := fields.changes(maxDiffChanges)
		if fields.err != nil {
			return fields.err
		} else if wasCut {
			return ErrTooLarge
		}
		headers := make([]string, len(changes))
		for i, change := range changes {
			headers[i] = "diff --git " + quotePath("a/"+change.Old.Path) + " " + quotePath("b/"+change.New.Path)
		}
		if err := reader.Changes(changes); err != nil {
			return err
		}
		fields.skip(0)
		fields.end = '\n'
		return fields.patches(changes, headers, reader)
	})
}

// patches gives a line to no change unless that change's own header came before it.
func (f *fieldReader) patches(changes []Change, headers []string, reader PatchReader) error {
	for current := -1; f.hasMore(); {
		line := f.next(reader.MaxLineBytes)
		// A change of type has two patches under the same header.
		if strings.HasPrefix(line, "diff --git ") && (current < 0 || changes[current].Status != 'T' || line != headers[current]) {
			next := slices.Index(headers[current+1:], line)
			if current += 1 + next; next < 0 {
				current = -1
			}
		}
		if current < 0 {
			f.fail(line)
		}
		if f.err != nil {
			break
		}
		if err := reader.Line(current, line+"\n", f.wasCut); err != nil {
			return err
		}
	}
	return f.err
}

// quotePath writes a path as a patch does.
func quotePath(path string) string {
	var quoted strings.Builder
	for _, c := range []byte(path) {
		if i := strings.IndexByte("\a\b\t\n\v\f\r\"\\", c); i >= 0 {
			quoted.WriteString(`\` + `abtnvfr"\`[i:i+1])
		} else if c < ' ' || c > '~' {
			fmt.Fprintf(&quoted, `\%03o`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	if quoted.Len() == len(path) {
		return path
	}
	return `"` + quoted.String() + `"`
}

// MergeBase is the newest ancestor that the commits share, or "".
func (r *Repository) MergeBase(ctx context.Context, commits ...string) (string, error) {
	output, err := r.output(ctx, r.onHistory(append([]string{"merge-base", "--octopus"}, commits...)...))
	if isSilentNo(err) {
		return "", nil
	}
	return strings.TrimSpace(output), err
}
