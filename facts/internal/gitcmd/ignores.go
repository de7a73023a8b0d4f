package gitcmd

import (
	"bufio"
	"context"
	"strings"
)

// Ignores asks git, through one process, which paths its ignore rules match, tracked or not.
type Ignores struct{ dialogue }

// Ignores must be closed.
func (r *Repository) Ignores() *Ignores {
	return &Ignores{dialogue{repository: r, call: call{
		dir: r.Root, args: []string{r.workTree(), "check-ignore", "-z", "--stdin", "--no-index", "--verbose", "--non-matching"},
	}}}
}

// Match takes clean paths that need not exist, none of them beyond a symlink.
func (i *Ignores) Match(ctx context.Context, paths []string) ([]bool, error) {
	matches := make([]bool, len(paths))
	if len(paths) == 0 {
		return matches, nil
	}
	// The dot keeps a leading colon from being read as magic.
	err := i.ask(ctx, "./"+strings.Join(paths, "\x00./")+"\x00", func(output *bufio.Reader) error {
		fields := fieldReader{source: output}
		for n := range matches {
			_, _ = fields.next(0), fields.next(0) // The rule's file and line.
			rule, _ := fields.next(1), fields.next(0)
			matches[n] = rule != "" && rule != "!"
		}
		return fields.err
	})
	return matches, err
}

// IgnoredEntries lists the ignored files on disk. A folder that is ignored whole stands for its files, and ends in a slash.
func (r *Repository) IgnoredEntries(ctx context.Context) ([]string, error) {
	if r.IsBare {
		return nil, nil
	}
	output, err := r.lsFiles(ctx, r.Root, "--others", "--ignored", "--exclude-standard", "--directory")
	return records(output), err
}
