package facts

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (f folder) status() *Git { return read(f, (*Workspace).Git) }

func TestGitOutsideARepository(t *testing.T) {
	assert.Nil(t, newFolder(t, files{".git/not-a-repository": ""}).status())
}

func TestGitWithNoCommit(t *testing.T) {
	root := newFolder(t, nil).init()
	encoded, err := json.Marshal(root.status())
	require.NoError(t, err)
	assert.Equal(t, `{"root":"`+root.path+`","branch":"main","is_detached":false,"is_submodules":false,"is_worktree":false,`+
		`"stash_count":0,"upstream":null,"ahead":0,"behind":0,"is_stale":false,"is_dirty":false,"is_clean":true,`+
		`"modified":0,"untracked":0,"added":0,"changed":0,"removed":0,"missing":0,"conflicting":0,"head":null,`+
		`"paths":{"modified":[],"untracked":[],"added":[],"changed":[],"removed":[],"missing":[],"conflicting":[]}}`, string(encoded))
}

func TestGitCountsEachKindOfChange(t *testing.T) {
	root := newRepository(t, files{
		"edited": "1", "both": "2", "deleted": "3", "removed": "4", "old name": "5", "rewritten": "6", ".gitignore": "*.log",
	})
	root.git("mv", "old name", "новое имя")
	root.git("mv", "rewritten", "moved")
	root.git("rm", "-q", "removed")
	root.write(files{"both": "staged", "new": "7", "moved": "66"})
	root.git("add", "both", "new", "moved")
	root.write(files{"edited": "11", "both": "again", "dir/a": "", "dir/b": "", "loose": "", "a.log": "", "intended": "8"})
	root.git("add", "--intent-to-add", "intended")
	root.remove("deleted")

	git := root.status()
	assert.Equal(t, ChangePaths{
		Modified: []string{"both", "edited", "intended"}, Untracked: []string{"dir/", "loose"}, Added: []string{"moved", "new"},
		Changed: []string{"both", "новое имя"}, Removed: []string{"removed", "rewritten"}, Missing: []string{"deleted"},
		Conflicting: []string{},
	}, git.Paths)
	assert.Equal(t, []int{3, 2, 2, 2, 2, 1, 0},
		[]int{git.Modified, git.Untracked, git.Added, git.Changed, git.Removed, git.Missing, git.Conflicting})
	assert.True(t, git.IsDirty)
	assert.False(t, git.IsClean)
}

func TestGitKeepsTheFirst200Paths(t *testing.T) {
	root := newFolder(t, nil).init()
	for i := range 205 {
		root.write(files{fmt.Sprintf("%03d", i): ""})
	}
	git := root.status()
	assert.Equal(t, 205, git.Untracked)
	require.Len(t, git.Paths.Untracked, 200)
	assert.Equal(t, "199", git.Paths.Untracked[199])
}

func TestGitDetached(t *testing.T) {
	root := newRepository(t, nil)
	root.git("checkout", "-q", "--detach")
	git := root.status()
	assert.Nil(t, git.Branch)
	assert.True(t, git.IsDetached)
	assert.Equal(t, new(root.git("rev-parse", "HEAD")), git.Head)

	root.git("checkout", "-q", "-b", "(detached)")
	assert.Equal(t, new("(detached)"), root.status().Branch)
}

func TestGitUpstream(t *testing.T) {
	origin := newRepository(t, nil)
	clone := origin.clone().write(files{"a": ""}).commit().commit()
	origin.write(files{"b": ""}).commit()
	assert.False(t, clone.status().IsStale, "it must not fetch")

	clone.git("fetch", "-q")
	git := clone.status()
	assert.Equal(t, new("origin/main"), git.Upstream)
	assert.Equal(t, []int{2, 1}, []int{git.Ahead, git.Behind})
	assert.True(t, git.IsStale)

	clone.git("update-ref", "-d", "refs/remotes/origin/main")
	git = clone.status()
	assert.Nil(t, git.Upstream)
	assert.Equal(t, []int{0, 0}, []int{git.Ahead, git.Behind})
	assert.Equal(t, []string{`the upstream "origin/main" is gone, so ahead and behind are unknown`}, git.Warnings)
}

func TestGitConflictsCountNowhereElse(t *testing.T) {
	for _, operation := range []string{"merge", "rebase"} {
		t.Run(operation, func(t *testing.T) {
			root := newRepository(t, files{"both edit": "0", "one deletes": "0"})
			root.git("checkout", "-q", "-b", "other")
			root.write(files{"both edit": "1", "one deletes": "1", "both add": "1"}).commit()
			root.git("checkout", "-q", "main")
			root.remove("one deletes")
			root.write(files{"both edit": "2", "both add": "2"}).commit()
			_, err := root.tryGit(operation, "other")
			require.Error(t, err)

			git := root.status()
			assert.Equal(t, []string{"both add", "both edit", "one deletes"}, git.Paths.Conflicting)
			assert.Zero(t, git.Modified+git.Added+git.Changed+git.Removed+git.Missing+git.Untracked)
			assert.True(t, git.IsDirty)
			assert.Equal(t, operation == "rebase", git.IsDetached)
			assert.Equal(t, git.Paths.Conflicting, root.listed())
		})
	}
}

func TestGitStashesAndLinkedWorktrees(t *testing.T) {
	root := newRepository(t, files{"a": ""})
	for _, text := range []string{"1", "2"} {
		root.write(files{"a": text}).git("stash", "-q")
	}
	linked := newFolder(t, nil).at("linked")
	root.git("worktree", "add", "-q", "-b", "topic", linked.path)

	assert.Equal(t, 2, root.status().StashCount)
	assert.False(t, root.status().IsWorktree)
	git := linked.status()
	assert.True(t, git.IsWorktree)
	assert.Equal(t, linked.path, git.Root)
	assert.Equal(t, new("topic"), git.Branch)
}

func TestGitSubmodules(t *testing.T) {
	root := newRepository(t, nil)
	root.git("submodule", "add", "-q", newRepository(t, files{"a": ""}).path, "lib")
	lib := root.commit().at("lib").write(files{"a": "edited"})

	assert.True(t, root.status().IsSubmodules)
	assert.True(t, root.status().IsClean, "a submodule's own changes are its own")
	assert.False(t, lib.status().IsWorktree)
	assert.Equal(t, 1, lib.status().Modified)
	lib.commit()
	assert.Equal(t, []string{"lib"}, root.status().Paths.Modified)

	root.git("rm", "-qf", "lib")
	assert.False(t, root.status().IsSubmodules, "an emptied .gitmodules declares none")
}

func TestGitShallowAndBareClones(t *testing.T) {
	origin := newRepository(t, files{"a.go": ""}).commit()
	head := new(origin.git("rev-parse", "HEAD"))
	for _, option := range []string{"--depth=1", "--bare"} {
		clone := origin.clone(option)
		git := clone.status()
		assert.Equal(t, clone.path, git.Root, option)
		assert.Equal(t, new("main"), git.Branch, option)
		assert.Equal(t, head, git.Head, option)
		assert.True(t, git.IsClean, option)
	}
	bare := origin.clone("--bare")
	assert.Empty(t, bare.listed())
	assert.Equal(t, bare.path, bare.at("refs").status().Root)

	linked := newFolder(t, nil).at("linked")
	bare.git("worktree", "add", "-q", linked.path)
	assert.Equal(t, 1, linked.write(files{"a.go": "edited"}).status().Modified)

	empty := newFolder(t, nil)
	empty.git("init", "-q", "--bare", "-b", "trunk")
	assert.Equal(t, new("trunk"), empty.status().Branch)
	assert.Nil(t, empty.status().Head)
}

func TestGitFromAnywhereInTheRepository(t *testing.T) {
	root := newRepository(t, files{"sub/deep/a": ""}).write(files{"top": ""})
	elsewhere := newFolder(t, nil)
	elsewhere.link("link", root.at("sub").path)
	for _, start := range []folder{root.at("sub/deep"), root.at(".git/refs"), elsewhere.at("link")} {
		git := start.status()
		assert.Equal(t, root.path, git.Root)
		assert.Equal(t, []string{"top"}, git.Paths.Untracked)
		assert.Equal(t, []string{"sub/deep/a", "top"}, start.listed())
	}
}

func TestGitIgnoresSettingsThatChangeItsOutput(t *testing.T) {
	clone := newRepository(t, files{"a": "text"}).clone().commit()
	clone.git("mv", "a", "é")
	clone.write(files{"new/a": "", "new/b": ""})
	plain := clone.status()

	settings := newFolder(t, files{"config": "[status]\nshowUntrackedFiles=no\nshort=true\naheadBehind=false\nrenames=copies\n" +
		"[color]\nui=always\n[core]\nquotePath=true\nabbrev=5\n"})
	t.Setenv("GIT_CONFIG_GLOBAL", settings.at("config").path)
	t.Setenv("LANGUAGE", "de")
	assert.Equal(t, plain, clone.status())
	assert.Equal(t, []int{1, 1, 1}, []int{plain.Ahead, plain.Changed, plain.Untracked})
}

func TestGitStaysInTheWorkspace(t *testing.T) {
	root, other := newRepository(t, files{"a": ""}), newRepository(t, files{"other": ""})
	root.git("config", "core.worktree", other.path)
	t.Setenv("GIT_DIR", other.at(".git").path)
	t.Setenv("GIT_WORK_TREE", other.path)
	t.Setenv("GIT_INDEX_FILE", other.at(".git/index").path)
	assert.True(t, root.status().IsClean)
	assert.Equal(t, []string{"a"}, root.listed())
}

func TestGitFailuresSayWhy(t *testing.T) {
	failure := func(root folder) error {
		_, err := root.workspace().Git(t.Context())
		return err
	}
	assert.ErrorContains(t, failure(newRepository(t, nil).write(files{".git/index": "damaged"})), "index")
	assert.Regexp(t, "not a git repository|not point to a valid repository", failure(newFolder(t, files{".git": "gitdir: gone\n"})))
	damaged := newRepository(t, nil).at("inner").init().write(files{".git/HEAD": "damaged"})
	assert.ErrorContains(t, failure(damaged), "not a git repository", "the outer repository must not answer for it")

	root, outside := newRepository(t, files{"a.go": "", ".gitignore": "*.py", "b.py": ""}), newFolder(t, nil)
	t.Setenv("PATH", outside.path)
	assert.ErrorContains(t, failure(root), "git is not installed")
	assert.NoError(t, failure(outside))
	languages := read(root, (*Workspace).Languages)
	assert.Equal(t, 1, languages.TotalFiles)
	assert.Contains(t, languages.Warnings[0], "git is not installed")
}

func TestGitHonoursIgnoredSubmodules(t *testing.T) {
	root := newRepository(t, nil)
	root.git("submodule", "add", "-q", "--name", "The.name", newRepository(t, nil).path, "lib")
	root.git("config", "-f", ".gitmodules", "submodule.The.name.ignore", "all")
	root.commit().at("lib").commit()
	check := func(isClean bool, why string) {
		assert.Equal(t, isClean, root.git("status", "--porcelain") == "", "git itself: "+why)
		assert.Equal(t, isClean, root.status().IsClean, why)
	}
	check(true, ".gitmodules")
	root.git("config", "submodule.The.name.ignore", "dirty")
	check(false, "the configuration outranks .gitmodules")
	root.git("config", "-f", ".gitmodules", "--unset", "submodule.The.name.ignore")
	root.git("commit", "-qm", "unset", ".gitmodules")
	root.git("config", "diff.ignoreSubmodules", "all")
	check(false, "a submodule's setting outranks the general one")
	root.git("config", "--unset", "submodule.The.name.ignore")
	check(true, "the general setting")
	root.git("config", "submodule.The.name.ignore", "all")
	root.git("update-index", "lib")
	check(false, "a staged move")
}

func TestGitWhenBareRepositoriesMustBeExplicit(t *testing.T) {
	origin := newRepository(t, files{"a": ""})
	packed, loose := origin.clone("--bare"), origin.clone("--bare")
	loose.git("branch", "topic/a")
	loose.git("symbolic-ref", "HEAD", "refs/heads/topic/a")
	t.Setenv("GIT_CONFIG_GLOBAL", newFolder(t, files{"config": "[safe]\nbareRepository=explicit"}).at("config").path)
	for branch, bare := range map[string]folder{"main": packed, "topic/a": loose} {
		git := bare.status()
		assert.Equal(t, &branch, git.Branch)
		assert.Equal(t, new(origin.git("rev-parse", "HEAD")), git.Head)
		require.Len(t, git.Warnings, 1)
		assert.Contains(t, git.Warnings[0], "safe.bareRepository")
	}
}

func TestGitInACloneWithoutTrees(t *testing.T) {
	origin := newRepository(t, files{"a/b": ""})
	origin.git("config", "uploadpack.allowFilter", "true")
	clone := origin.commit().clone("--filter=tree:0", "--no-checkout")
	clone.git("update-ref", "refs/remotes/origin/main", clone.git("rev-parse", "HEAD~"))
	clone.write(files{"edited": "1", "gone": "2"}).git("update-index", "--add", "edited", "gone")
	clone.write(files{"edited": "11", "new/a": ""}).remove("gone")

	git := clone.status()
	assert.Equal(t, []*string{new("main"), new("origin/main"), new(clone.git("rev-parse", "HEAD"))}, []*string{git.Branch, git.Upstream, git.Head})
	assert.Equal(t, []int{1, 0}, []int{git.Ahead, git.Behind})
	assert.Equal(t, [][]string{{"edited"}, {"gone"}, {"new/"}}, [][]string{git.Paths.Modified, git.Paths.Missing, git.Paths.Untracked})
	require.Len(t, git.Warnings, 1)
	assert.Contains(t, git.Warnings[0], "staged changes are unknown")
}

func TestHiddenPathsAreInNoRepositorysFacts(t *testing.T) {
	root := newRepository(t, files{"a.key": "", "a": ""}).write(files{"a.key": "1", "a": "1", "private/b": ""})
	root.at("private/clone").init()
	root.at("lib").init().write(files{"c.key": "", "c": ""})
	w, err := Filter{Hide: []string{"*.key", "private/"}}.NewWorkspace(root.path)
	require.NoError(t, err)
	found, err := w.Repositories(t.Context())
	require.NoError(t, err)
	require.Len(t, found.Repositories, 2)
	top, lib := found.Repositories[0], found.Repositories[1]
	assert.Equal(t, [][]string{{"a"}, {"lib/"}, {"c"}}, [][]string{top.Paths.Modified, top.Paths.Untracked, lib.Paths.Untracked})
	assert.Equal(t, 1, top.Modified)
}
