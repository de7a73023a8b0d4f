package gitcmd

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	timeout = 30 * time.Second
	// emptyVariable is set to nothing, for --config-env.
	emptyVariable = "PERISCOPE_EMPTY"
)

// ErrEnough is what a reader of git's output returns to stop git early.
var ErrEnough = errors.New("enough was read")

// call is one run of git.
type call struct {
	dir   string
	args  []string
	input string
	// variables are added to the environment.
	variables []string
}

// run returns git's standard output. A failure's message holds git's own reason.
func (r *Repository) run(ctx context.Context, dir string, args ...string) (string, error) {
	return r.output(ctx, call{dir: dir, args: args})
}

func (r *Repository) output(ctx context.Context, c call) (string, error) {
	var stdout strings.Builder
	err := r.stream(ctx, c, func(output *bufio.Reader) error {
		_, err := output.WriteTo(&stdout)
		return err
	})
	if err != nil {
		return "", err
	}
	return stdout.String(), nil
}

// stream hands git's output to read while git writes it. If read fails, git is stopped.
func (r *Repository) stream(ctx context.Context, c call, read func(*bufio.Reader) error) error {
	p, err := r.start(ctx, c)
	if err != nil {
		return err
	}
	p.send(c.input, true)
	return p.finish(read(p.output))
}

func (r *Repository) failure(ctx context.Context, err error, stderr string) error {
	root := filepath.ToSlash(r.Root)
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%q is a git repository, but git is not installed or not on PATH", root)
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("git timed out reading %q: %w", root, ctx.Err())
	case ctx.Err() != nil:
		return ctx.Err()
	case stderr != "":
		return &Refusal{root: root, Reason: oneLine(stderr)}
	}
	return fmt.Errorf("git could not read %q: %w", root, err)
}

// Refusal is a failure that git explained.
type Refusal struct {
	root string
	// Reason is in git's words, which may name any file.
	Reason string
}

func (e *Refusal) Error() string { return fmt.Sprintf("git could not read %q: %s", e.root, e.Reason) }

// messageTail keeps the end of what is written to it.
type messageTail []byte

func (t *messageTail) Write(data []byte) (int, error) {
	*t = append(*t, data...)
	*t = (*t)[max(0, len(*t)-16<<10):]
	return len(data), nil
}

// oneLine keeps the end of a long message, where git puts the fatal error.
func oneLine(message string) string {
	const maxBytes = 1000
	message = strings.Join(strings.Fields(message), " ")
	return strings.TrimPrefix(strings.ToValidUTF8(message[max(0, len(message)-maxBytes):], "\uFFFD"), "fatal: ")
}

func (r *Repository) environment() []string {
	return append(slices.DeleteFunc(os.Environ(), redirectsGit),
		"LC_ALL=C",
		"GIT_TERMINAL_PROMPT=0",
		// Without a ceiling, git would pass over a damaged .git and answer for the repository above it.
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(r.Root),
		// A partial clone fetches what it lacks, and its own protocol.NAME.allow outranks protocol.allow.
		"GIT_NO_LAZY_FETCH=1",
		"GIT_ALLOW_PROTOCOL=none",
		emptyVariable+"=",
	)
}

// redirectsGit is true of every GIT_* variable but those that find the user's settings and git's own
// programs. A hook's environment, for one, points at another repository and index.
func redirectsGit(variable string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
	return strings.HasPrefix(name, "GIT_") && !strings.HasPrefix(name, "GIT_CONFIG_") &&
		name != "GIT_EXEC_PATH" && name != "GIT_ATTR_NOSYSTEM"
}

// workTree overrides core.worktree, with which a repository could point git at any folder.
func (r *Repository) workTree() string { return "--work-tree=" + r.Root }

// records splits output that -z has ended with NULs.
func records(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}
