package history

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/view"
)

// TestMain shuts out the user's git settings.
func TestMain(m *testing.M) {
	for _, variable := range os.Environ() {
		if strings.HasPrefix(variable, "GIT_") {
			_ = os.Unsetenv(variable[:strings.IndexByte(variable, '=')])
		}
	}
	_ = os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	_ = os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	_ = os.Setenv("XDG_CONFIG_HOME", filepath.Join(os.TempDir(), "periscope-has-no-settings"))
	os.Exit(m.Run())
}

type files = map[string]string

// repo is a real repository, with one session on it.
type repo struct {
	t        *testing.T
	dir      string
	author   string
	ticks    int
	filter   facts.Filter
	memory   *Memory
	session  *view.Owner
	warnings []string
}

func emptyFolder(t *testing.T) *repo {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	return &repo{t: t, dir: dir, author: "First", memory: NewMemory()}
}

func newRepo(t *testing.T, options ...string) *repo {
	r := emptyFolder(t)
	r.git(append([]string{"init", "-q", "-b", "main", "--template="}, options...)...)
	return r
}

func (r *repo) clone(options ...string) *repo {
	r.git("config", "uploadpack.allowFilter", "true")
	clone := emptyFolder(r.t)
	clone.git(append(append([]string{"clone", "-q"}, options...), "file://"+r.dir, ".")...)
	return clone
}

// tryGit dates each run an hour after the last.
func (r *repo) tryGit(args ...string) (string, error) {
	r.ticks++
	command := exec.Command("git", append([]string{
		"-c", "user.name=" + r.author, "-c", "user.email=" + strings.ToLower(r.author) + "@example.com",
		"-c", "protocol.file.allow=always", "-c", "gc.auto=0", "-c", "maintenance.auto=false",
	}, args...)...)
	date := fmt.Sprintf("%d -0330", 1_700_000_000+3600*r.ticks)
	command.Dir, command.Env = r.dir, append(os.Environ(), "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("git %s: %w: %s", args, err, stderr.String())
	}
	return string(output), err
}

func (r *repo) git(args ...string) string {
	r.t.Helper()
	output, err := r.tryGit(args...)
	require.NoError(r.t, err)
	return output
}

func (r *repo) id(revision string) string { return strings.TrimSpace(r.git("rev-parse", revision)) }

func (r *repo) path(name string) string {
	require.NoError(r.t, os.MkdirAll(filepath.Dir(filepath.Join(r.dir, name)), 0o755))
	return filepath.Join(r.dir, name)
}

func (r *repo) write(contents files) *repo {
	for name, text := range contents {
		require.NoError(r.t, os.WriteFile(r.path(name), []byte(text), 0o644))
	}
	return r
}

func (r *repo) move(from, to string) *repo {
	require.NoError(r.t, os.Rename(r.path(from), r.path(to)))
	return r
}

func (r *repo) remove(name string) *repo {
	require.NoError(r.t, os.RemoveAll(r.path(name)))
	return r
}

func (r *repo) link(name, target string) *repo {
	require.NoError(r.t, os.Symlink(target, r.path(name)))
	return r
}

func (r *repo) commit(message string) *repo {
	r.git("add", "-A")
	r.git("commit", "-q", "--allow-empty", "-m", message)
	return r
}

// lines is a text that resembles no other word's.
func lines(word string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%s %s %d\n", word, word, i)
	}
	return text.String()
}

func (r *repo) view() *view.View {
	layout := view.Layout{Root: filepath.ToSlash(r.dir)}
	if r.session == nil {
		r.session = new(view.New(layout, view.Options{Reads: true, Writes: true, Filter: r.filter}))
	}
	require.NoError(r.t, r.session.Begin(layout))
	return r.session.View
}

// stage adds to a file in the session alone.
func (r *repo) stage(name, text string) {
	files := r.view()
	require.NoError(r.t, files.Create(r.t.Context(), name, 0o644, false))
	require.NoError(r.t, files.Append(r.t.Context(), name, []byte(text)))
}

func (r *repo) reader() *Reader {
	r.warnings = nil
	reader, err := NewReader(r.view(), r.memory, func(message string) { r.warnings = append(r.warnings, message) })
	require.NoError(r.t, err)
	r.t.Cleanup(reader.Close)
	return reader
}

func (r *repo) log(query LogQuery) Log {
	r.t.Helper()
	if query.Revision == "" {
		query.Revision = "HEAD"
	}
	if query.Limit == 0 {
		query.Limit = 100
	}
	log, err := r.reader().Log(r.t.Context(), query)
	require.NoError(r.t, err)
	return log
}

func (r *repo) subjects(query LogQuery) string {
	r.t.Helper()
	var subjects string
	for _, commit := range r.log(query).Commits {
		subjects += commit.Subject + "\n"
	}
	return subjects
}

func (r *repo) diff(base, head, path string) Diff {
	r.t.Helper()
	diff, err := r.reader().Diff(r.t.Context(), base, head, path)
	require.NoError(r.t, err)
	return diff
}

func (d Diff) patch() (patch string) {
	for _, file := range d.Files {
		patch += file.Patch
	}
	return patch
}

func (d Diff) changes() (changes []FileChange) {
	for _, file := range d.Files {
		changes = append(changes, file.FileChange)
	}
	return changes
}

// numstat writes changes as git's --numstat -z does.
func numstat(changes []FileChange) (text string) {
	for _, change := range changes {
		for _, count := range []*int{change.Added, change.Removed} {
			if count == nil {
				text += "-\t"
			} else {
				text += strconv.Itoa(*count) + "\t"
			}
		}
		if change.OldPath != nil {
			text += "\x00" + *change.OldPath + "\x00"
		}
		text += change.Path + "\x00"
	}
	return text
}

func summary(changes []FileChange) string {
	var rows []string
	for _, change := range changes {
		rows = append(rows, change.Change+" "+change.Path)
	}
	return strings.Join(rows, ", ")
}

func asJSON[T any](value T, err error) string {
	if err != nil {
		return err.Error()
	}
	text, _ := json.Marshal(value)
	return string(text)
}

// gitFolder describes every file of .git, with its time.
func (r *repo) gitFolder() files {
	all := files{}
	require.NoError(r.t, fs.WalkDir(os.DirFS(r.dir), ".git", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			all[name] = fmt.Sprint(info.Size(), info.ModTime())
		}
		return err
	}))
	return all
}
