//go:build linux

package history

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/facts"
)

// everything is all that the history says of the commits, newest first, and of a name. That name is struck from errors.
func (r *repo) everything(commits []string, name string) string {
	var said strings.Builder
	ctx, first := r.t.Context(), commits[len(commits)-1]
	note := func(text string) {
		said.WriteString(strings.ReplaceAll(text, "'"+name+"'", "") + strings.Join(r.warnings, "\n") + "\n")
		r.memory = NewMemory() // Each call must stand alone, without what an earlier one has learned.
	}
	for _, commit := range commits {
		note(asJSON(r.reader().Diff(ctx, commit+"^!", "", "")))
	}
	content, err := r.reader().File(ctx, name, first)
	note(asJSON(string(content), err))
	note(asJSON(r.reader().Diff(ctx, first, "", "")))
	note(asJSON(r.reader().Log(ctx, LogQuery{Revision: commits[0], Limit: 99})))
	note(asJSON(r.reader().Log(ctx, LogQuery{Revision: "HEAD", Path: name, Limit: 99})))
	note(asJSON(r.reader().Blame(ctx, BlameQuery{Path: name, Revision: first})))
	return said.String()
}

// In each story "secret.txt" comes to be concealed. Every word that must not come out starts with "secret".
func TestConcealedFilesStayConcealed(t *testing.T) {
	text := lines("secret", 20)
	for name, c := range map[string]struct {
		story func(r *repo)
		// isOnlyHidden marks what is traced for hidden files, but not for ignored ones.
		isOnlyHidden bool
	}{
		"renamed twice, with edits": {story: func(r *repo) {
			r.move("secret.txt", "secret2").write(files{"secret2": text + "secret more\n"}).commit("a")
			r.write(files{"secret2": lines("secretly", 20)}).commit("b")
			r.move("secret2", "private/secret").commit("c").write(files{"private/secret": "secret rewritten"}).commit("d")
		}},
		"renamed, then deleted": {story: func(r *repo) {
			r.move("secret.txt", "private/secret").commit("a").remove("private").commit("b")
		}},
		"edited on a branch that never saw the rename": {story: func(r *repo) {
			r.move("secret.txt", "private/secret").commit("a").git("checkout", "-q", "-b", "topic", "HEAD~")
			r.write(files{"secret.txt": "secret edit"}).commit("b").git("checkout", "-q", "main")
			r.write(files{"private/secret": "secret rewritten"})
		}},
		"renamed in a merge": {story: func(r *repo) {
			r.git("checkout", "-q", "-b", "topic")
			r.commit("a").git("checkout", "-q", "main")
			r.git("merge", "-q", "--no-ff", "--no-commit", "topic")
			r.move("secret.txt", "private/secret").commit("b").write(files{"private/secret": "secret rewritten"})
		}},
		"moved without a commit, and edited": {story: func(r *repo) {
			r.move("secret.txt", "private/secret").write(files{"private/secret": text + "secret more\n"})
		}},
		"moved out of git": {story: func(r *repo) {
			r.remove("secret.txt").commit("a").write(files{"private/secret": text})
		}},
		"a symlink took its place": {story: func(r *repo) {
			r.move("secret.txt", "private/secret").commit("a").link("secret.txt", "public")
		}},
		"moved in the index": {isOnlyHidden: true, story: func(r *repo) {
			r.move("secret.txt", "private/secret").git("add", "-A")
			r.write(files{"private/secret": "secret rewritten"})
		}},
		"copied, and the original deleted later": {isOnlyHidden: true, story: func(r *repo) {
			r.write(files{"private/secret": text}).commit("a").write(files{"private/secret": "secret rewritten"}).remove("secret.txt").commit("b")
		}},
		"renamed again on another branch": {isOnlyHidden: true, story: func(r *repo) {
			r.move("secret.txt", "private/secret").commit("a").git("checkout", "-q", "-b", "topic")
			r.move("private/secret", "secret2").write(files{"secret2": text + "secret more\n"}).commit("b").git("checkout", "-q", "main")
		}},
		"its folder as a commit's root": {isOnlyHidden: true, story: func(r *repo) {
			r.move("secret.txt", "private/secret2").commit("a")
			r.git("branch", "split", strings.TrimSpace(r.git("commit-tree", "-m", "b", "HEAD:private")))
		}},
	} {
		for _, isHidden := range []bool{true, false} {
			if c.isOnlyHidden && !isHidden {
				continue
			}
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				r := newRepo(t).write(files{"secret.txt": text, "public": lines("public", 3), "old": lines("innocent", 3)}).commit("Start")
				r.remove("old").commit("Tidy")
				c.story(r)
				if isHidden {
					r.filter = facts.Filter{Hide: []string{"private"}}
				} else {
					r.write(files{".git/info/exclude": "private/"}).git("rm", "-rqf", "--cached", "--ignore-unmatch", "private")
				}
				said := r.everything(strings.Fields(r.git("rev-list", "--all", "--topo-order")), "secret.txt")
				if name == "a symlink took its place" {
					said = strings.ReplaceAll(said, "secret.txt", "")
				}
				assert.NotContains(t, said, "secret")
				assert.NotContains(t, said, "private")
				assert.Contains(t, said, "innocent innocent 2", "other files that are gone stay in view")
			})
		}
	}
}

func TestANameInUseAgain(t *testing.T) {
	t.Parallel()
	for _, steps := range []string{"two commits", "one commit", "no commit"} {
		r := newRepo(t).write(files{"config": lines("secret", 20)}).commit("Start").write(files{"config": lines("secret", 21)}).commit("Grow")
		if r.move("config", "private/config"); steps == "two commits" {
			r.commit("Move")
		}
		if r.write(files{"config": "template\n"}); steps != "no commit" {
			r.commit("Template")
		}
		r.filter = facts.Filter{Hide: []string{"private"}}
		assert.NotContains(t, r.everything(strings.Fields(r.git("rev-list", "--all")), "config"), "secret", steps)
		assert.Equal(t, "1\t0\tconfig\x00", numstat(r.diff(":/Start", "", "").changes()), steps)
		if steps != "no commit" {
			assert.Equal(t, "Template\n", r.subjects(LogQuery{Path: "config"}), steps)
		}
	}
}

func TestAFileThatCameOutOfHiding(t *testing.T) {
	t.Parallel()
	r := newRepo(t).write(files{"private/a": lines("open", 20) + "secret\n", "kept": lines("kept", 5), "private/kept": lines("kept", 5), "private/empty": ""}).commit("Start")
	r.move("private/a", "a").write(files{"a": lines("open", 20), "empty": ""}).commit("Publish").remove("empty").commit("Tidy")
	r.git("checkout", "-q", "-b", "topic")
	r.write(files{"kept": "other\n"}).commit("Change").move("kept", "private/other").commit("Hide elsewhere").git("checkout", "-q", "main")
	r.filter = facts.Filter{Hide: []string{"private"}}

	said := r.everything(strings.Fields(r.git("rev-list", "main")), "a")
	assert.NotContains(t, said, "secret")
	assert.NotContains(t, said, "private")
	assert.Equal(t, r.git("diff", "HEAD~2", "HEAD", "--", "a"), r.diff("HEAD~2", "HEAD", "").patch())
	log := r.log(LogQuery{Path: "a"})
	require.Len(t, log.Commits, 1)
	assert.Equal(t, "20\t0\ta\x00", numstat(log.Commits[0].Files))
	assert.Equal(t, "Start\n", r.subjects(LogQuery{Path: "kept"}), "a hidden copy hides nothing that is in plain view")
	assert.Equal(t, "removed empty", summary(r.log(LogQuery{}).Commits[0].Files))
}

func TestPathsTellNothingOfHiddenFiles(t *testing.T) {
	t.Parallel()
	r := newRepo(t).write(files{"dir/a": "a\n", "dir/b.key": "secret\n"}).link("link", "dir/b.key").commit("Start")
	for i := range 6 {
		r.write(files{"dir/b.key": lines("secret", i)}).commit("Rotate")
	}
	r.filter = facts.Filter{Hide: []string{"*.key"}}
	assert.Equal(t, "Start\n", r.subjects(LogQuery{Path: "dir", Limit: 1}))
	assert.False(t, r.log(LogQuery{Path: "dir", Limit: 1}).IsTruncated)
	assert.Empty(t, r.warnings)
	for _, pattern := range []string{"dir/b.k*", ":(glob)dir/*", ":(icase)DIR/B.KEY", ":!dir/a", ":/"} {
		assert.Empty(t, r.subjects(LogQuery{Path: pattern}), pattern)
	}
	for _, name := range []string{"dir/b.key", "dir/none.key", "dir//x/../b.key", r.dir + "/dir/b.key", "link"} {
		_, err := r.reader().File(t.Context(), name, "HEAD")
		assert.Equal(t, outOfReach(name), err)
	}
	_, err := r.reader().Diff(t.Context(), "HEAD~3", "HEAD", "dir/b.key")
	assert.ErrorIs(t, err, fs.ErrPermission)
}

func TestWhatCountsAsIgnored(t *testing.T) {
	t.Parallel()
	r := newRepo(t).write(files{".env": "1", "tracked.log": "2", "exposed.log": "3", "was/a folder/.env": "4", "was/a folder/a": "5", "keep.log": "6"}).commit("Start")
	r.git("rm", "-q", "--cached", ".env", "exposed.log", "keep.log", "was/a folder/.env")
	r.remove("was").link("was", ".").write(files{".gitignore": ".env\n*.log\n!keep.log\n"})
	r.filter = facts.Filter{Expose: []string{"exposed.*"}}
	assert.Equal(t, "added exposed.log, added keep.log, added tracked.log, added was/a folder/a", summary(r.log(LogQuery{}).Commits[0].Files))
	assert.Contains(t, r.warnings[0], "ignored today")

	r.stage(".gitignore", "!.env\n")
	_, err := r.reader().File(t.Context(), ".env", "HEAD")
	assert.ErrorIs(t, err, fs.ErrPermission, "an edit can't widen the view")
}

func TestWithoutContentsEveryRemovalMayBeTheOrigin(t *testing.T) {
	t.Parallel()
	origin := newRepo(t).write(files{"secret.txt": lines("secret", 20), "public": "1"}).commit("Start")
	origin.move("secret.txt", "private/a").write(files{"private/a": lines("secret", 21)}).commit("Move").write(files{"private/a": "x"}).commit("Rewrite")
	clone := origin.clone("--filter=blob:none")
	clone.filter = facts.Filter{Hide: []string{"private"}}
	said := asJSON(clone.log(LogQuery{}), nil)
	assert.NotContains(t, said, "secret")
	assert.Contains(t, said, "public")
}

func TestMemoryKeepsUpWithNewCommits(t *testing.T) {
	t.Parallel()
	r := newRepo(t).write(files{"a": lines("a", 9)}).commit("Start")
	r.filter = facts.Filter{Hide: []string{"private"}}
	assert.Equal(t, "Start\n", r.subjects(LogQuery{Path: "a"}))
	r.move("a", "private/a").commit("Move").remove("private").commit("Delete")
	assert.Empty(t, r.subjects(LogQuery{Revision: "HEAD~2", Path: "a"}))
}

func TestAnIgnoredFileInAnUntrackedFolder(t *testing.T) {
	t.Parallel()
	r := newRepo(t).write(files{"secret.txt": lines("secret", 9), ".gitignore": ".env"}).commit("Start")
	r.move("secret.txt", "new/deep/.env").write(files{"new/a": ""})
	assert.Equal(t, "added new/a", summary(r.diff("HEAD", "", "").changes()))
	assert.Equal(t, "added .gitignore", summary(r.log(LogQuery{}).Commits[0].Files))
}

func TestAnEditConfirmsNoGuess(t *testing.T) {
	t.Parallel()
	text := lines("secret", 9)
	r := newRepo(t).write(files{"old": text}).commit("Start").move("old", "private/new")
	r.filter = facts.Filter{Hide: []string{"private"}}
	r.stage("guess", text)
	assert.Equal(t, "9\t0\tguess\x00", numstat(r.diff("HEAD", "", "").changes()))
	r.stage("old", text+"more\n")
	assert.Equal(t, "10\t0\told\x00", numstat(r.diff("HEAD", "", "old").changes()))
	assert.NotContains(t, asJSON(r.reader().Blame(t.Context(), BlameQuery{Path: "old"})), "Start")
}
