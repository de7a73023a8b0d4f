package gitcmd

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type testRepository struct {
	*Repository
	t *testing.T
}

func initRepository(t *testing.T) testRepository {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	r := testRepository{&Repository{Root: dir}, t}
	r.git("init", "--quiet", "--initial-branch=main")
	r.Repository = At(dir)
	return r
}

func (r testRepository) git(args ...string) string {
	command := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.invalid"}, args...)...)
	command.Dir = r.Root
	output, err := command.CombinedOutput()
	require.NoError(r.t, err, "%s", output)
	return strings.TrimSpace(string(output))
}

func (r testRepository) write(name, text string) {
	require.NoError(r.t, os.WriteFile(filepath.Join(r.Root, name), []byte(text), 0o644))
}

func (r testRepository) commit(message string) string {
	r.git("add", ".")
	r.git("commit", "--quiet", "--message", message)
	return r.git("rev-parse", "HEAD")
}

func TestFilesAreTheTrackedAndWhatIsNotIgnored(t *testing.T) {
	r := initRepository(t)
	head, err := r.Head(t.Context())
	require.NoError(t, err)
	assert.Empty(t, head)
	r.write(".gitignore", "*.log\n")
	r.commit("Start")
	r.write("é new.txt", "")
	r.write("ignored.log", "")
	t.Setenv("GIT_DIR", t.TempDir()) // The caller's variables must not send git elsewhere.
	files, err := r.Files(t.Context(), r.Root)
	require.NoError(t, err)
	assert.ElementsMatch(t, []Entry{{Path: ".gitignore"}, {Path: "é new.txt", IsUntracked: true}}, files)
}

func TestLogPairsARenameAndCountsLines(t *testing.T) {
	r := initRepository(t)
	r.write("old.txt", strings.Repeat("line\n", 20))
	first := r.commit("Start")
	r.git("mv", "old.txt", "new.txt")
	r.write("new.txt", strings.Repeat("line\n", 21))
	r.commit("Move\n\nWhy.")
	var commits []Commit
	require.NoError(t, r.Log(t.Context(), LogQuery{Revisions: []string{"HEAD"}}, func(commit Commit) error {
		commits = append(commits, commit)
		return ErrEnough
	}))
	require.Len(t, commits, 1)
	assert.Equal(t, []string{first}, commits[0].Parents)
	assert.Equal(t, "Move", commits[0].Subject)
	require.Len(t, commits[0].Changes, 1)
	change := commits[0].Changes[0]
	assert.Equal(t, []any{byte('R'), "old.txt", "new.txt", 1, 0}, []any{change.Status, change.Old.Path, change.New.Path, *change.Added, *change.Removed})
}

func TestObjectsGiveOnlyCommitsAndBoundedBlobs(t *testing.T) {
	r := initRepository(t)
	r.write("a.txt", "content")
	head, objects := r.commit("Start"), r.Objects()
	defer objects.Close()
	for _, revision := range []string{"HEAD:a.txt", "HEAD^{tree}", "--output=x", "absent"} {
		_, err := objects.Commit(t.Context(), revision)
		assert.Error(t, err, revision)
	}
	version, err := objects.Find(t.Context(), head, "a.txt")
	require.NoError(t, err)
	assert.Equal(t, ObjectID(head, "blob", []byte("content")), version.ID)
	_, err = objects.Blob(t.Context(), version.ID, 3)
	assert.ErrorIs(t, err, ErrTooLarge)
	data, err := objects.Blob(t.Context(), version.ID, 100)
	require.NoError(t, err)
	assert.Equal(t, "content", string(data))
}
