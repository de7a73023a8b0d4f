package gitcmd

import (
	"bytes"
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

// run returns git's standard output. A failure's message holds git's own reason.
func (r *Repository) run(ctx context.Context, dir string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	command := exec.CommandContext(ctx, "git", append([]string{
		"--no-optional-locks", "--no-pager",
		"-c", "core.fsmonitor=", // Before git 2.36, "false" names a program.
		"-c", "core.hooksPath=" + os.DevNull,
		"-c", "protocol.allow=never",
	}, args...)...)
	var stdout strings.Builder
	var stderr bytes.Buffer
	command.Dir, command.Env, command.Stdout, command.Stderr = dir, r.environment(), &stdout, &stderr
	// A child of a killed git can hold the pipes open.
	command.WaitDelay = 200 * time.Millisecond
	err := command.Run()
	root := filepath.ToSlash(r.Root)
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return stdout.String(), nil
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%q is a git repository, but git is not installed or not on PATH", root)
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", fmt.Errorf("git timed out reading %q: %w", root, ctx.Err())
	case ctx.Err() != nil:
		return "", ctx.Err()
	case stderr.Len() > 0:
		return "", fmt.Errorf("git could not read %q: %s", root, oneLine(stderr.String()))
	}
	return "", fmt.Errorf("git could not read %q: %w", root, err)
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
