package facts

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func repositoryPaths(found *Repositories) []string {
	paths := []string{}
	for _, row := range found.Repositories {
		paths = append(paths, row.Path)
	}
	return paths
}

func TestRepositories(t *testing.T) {
	root := newRepository(t, files{".gitignore": "*\n!.git*"})
	root.git("submodule", "add", "-q", "-f", newRepository(t, files{"a": ""}).path, "third_party/lib")
	root.commit().git("worktree", "add", "-q", "trees/topic")
	for _, name := range []string{"-ignored", "-ignored/inner", "dist", "node_modules/a", "build/_deps/a"} {
		root.at(name).init()
	}
	root.git("init", "-q", "--bare", "fixture.git")
	root.link("link", newRepository(t, nil).path)
	root.write(files{"third_party/lib/a": "edited", "broken/.git": "gitdir: gone"})

	found := read(root.at("trees"), (*Workspace).Repositories)
	require.Equal(t, []string{".", "-ignored", "-ignored/inner", "broken", "dist", "third_party/lib", "trees/topic"}, repositoryPaths(found))
	assert.Equal(t, root.path, found.Root)
	assert.Equal(t, 7, found.Count)
	assert.Equal(t, Repository{Path: ".", Git: *root.status()}, found.Repositories[0])

	broken, lib, topic := found.Repositories[3], found.Repositories[5], found.Repositories[6]
	assert.True(t, lib.IsChanges)
	assert.Equal(t, []string{"a"}, lib.Paths.Modified)
	assert.True(t, topic.IsWorktree)
	require.NotNil(t, broken.Error)
	assert.Regexp(t, "not a git repository|not point to a valid repository", *broken.Error)
	assert.False(t, broken.IsClean || broken.IsDirty || broken.IsDetached)
	require.Len(t, found.Warnings, 2)
	assert.Contains(t, found.Warnings[0], `"broken"`)
	assert.Equal(t, `submodule "trees/topic/third_party/lib" is not checked out`, found.Warnings[1])
}

func TestRepositoriesBelowAPlainFolder(t *testing.T) {
	root := newFolder(t, nil)
	assert.Equal(t, []Repository{}, read(root, (*Workspace).Repositories).Repositories)

	add := func(name string) {
		root.at(name).write(files{".git/HEAD": "ref: refs/heads/main\n", ".git/objects/info/packs": "", ".git/refs/heads/.keep": ""})
	}
	for i := range 64 {
		add(fmt.Sprintf("r%02d", i))
	}
	found := read(root, (*Workspace).Repositories)
	assert.Equal(t, 64, found.Count)
	assert.False(t, found.IsTruncated)
	assert.Empty(t, found.Warnings)

	add("a/deeper")
	more := read(root, (*Workspace).Repositories)
	assert.True(t, more.IsTruncated)
	assert.Equal(t, repositoryPaths(found), repositoryPaths(more))
}
