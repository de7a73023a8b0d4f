package facts

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestInventoryFollowsGitsIgnoreRules(t *testing.T) {
	root := newRepository(t, files{"forced.log": "", "deleted": "", "build/tracked.go": "12345"})
	root.remove("deleted")
	root.git("config", "core.excludesFile", newFolder(t, files{"ignore": "*.swp"}).at("ignore").path)
	root.write(files{".gitignore": "*.log", ".git/info/exclude": "private/", "a.log": "", "a.swp": "", "private/a": "", "new/a": ""})
	assert.Equal(t, []string{".gitignore", "build/tracked.go", "forced.log", "new/a"}, root.listed())
	file, _ := read(root, (*Workspace).Inventory).Lookup("build/tracked.go")
	assert.EqualValues(t, 5, file.Bytes)
}

func TestIgnoreFilesOutsideARepositoryMeanWhatTheyDoToGit(t *testing.T) {
	root := newFolder(t, files{"sub/.gitignore": "!keep.log\n/anchored\n"})
	for name := range strings.FieldsSeq("a.log keep.log sub/keep.log sub/a.log anchored sub/anchored sub/deep/anchored " +
		"tmp/a sub/tmp x/y/z.c x/z.c x/y/w/z.c {a,b} a b #hash !bang f1 fx é.txt") {
		root.write(files{name: ""})
	}
	cases := []string{
		"*.log", "*.log\r\n!keep.log\r\n", "\uFEFF*.log", "/*.log", "tmp/", "tmp", "x/**", "x/**\n!x/z.c", "x/\n!x/z.c", "x/*/z.c",
		"x/**/z.c", "**/deep", "**/y/", "x/**/", "{a,b}", "#hash", `\#hash`, `\!bang`, "a  ", "f[0-9]", "f[!0-9]", "f[[:digit:]]", "f?",
		"*\n!*/\n!*.c", "[", "/", "!", "sub/deep", "deep/anchored", "é.*", "**", "x**c",
	}
	walked := map[string][]string{}
	for _, rules := range cases {
		walked[rules] = root.write(files{".gitignore": rules}).listed()
	}
	root.init()
	for _, rules := range cases {
		assert.Equal(t, root.write(files{".gitignore": rules}).listed(), walked[rules], "%q", rules)
	}
}

func TestInventoryOutsideARepositorySkipsToolsFolders(t *testing.T) {
	root := newFolder(t, files{
		"node_modules/a/a.js": "", "build/a.o": "", "my-env/pyvenv.cfg": "", "my-env/lib/a.py": "", "src/__pycache__/a.pyc": "",
		"web/package.json": "", "web/dist/a.js": "", "App/App.csproj": "", "App/obj/a.cs": "",
		"src/build/build.go": "", "src/obj/obj.go": "", "bin/run": "",
	})
	assert.Equal(t, []string{"App/App.csproj", "bin/run", "src/build/build.go", "src/obj/obj.go", "web/package.json"}, root.listed())
}

func TestInventoryListsNestedRepositoriesByTheirOwnRules(t *testing.T) {
	root := newRepository(t, files{".gitignore": "ignored/"})
	root.git("submodule", "add", "-q", newRepository(t, files{"a": ""}).path, "lib")
	root.git("worktree", "add", "-q", "linked")
	root.at("clone").init().write(files{"b": "", "secret": "", ".git/info/exclude": "secret"})
	root.at("ignored").init().write(files{"c": ""})
	assert.Equal(t, []string{".gitignore", ".gitmodules", "clone/b", "lib/a"}, root.listed())

	outside := newFolder(t, files{"notes": ""})
	outside.at("clone").init().write(files{"b": "", "secret": "", ".git/info/exclude": "secret"})
	assert.Equal(t, []string{"clone/b", "notes"}, outside.listed())
}

func TestInventoryLeavesOutAGitFolderOfAnotherName(t *testing.T) {
	root := newFolder(t, files{"a": ""})
	root.git("init", "-q", "--separate-git-dir", root.at("store").path)
	assert.Equal(t, []string{"a"}, root.listed())
}

func TestInventoryDoesNotFollowAFolderThatBecameASymlink(t *testing.T) {
	root := newRepository(t, files{"src/deep/a.go": ""})
	root.remove("src")
	root.link("src", newFolder(t, files{"deep/a.go": ""}).path)
	assert.Equal(t, []string{"src"}, root.listed())
}

func TestReadInventoryScansTheFolderItself(t *testing.T) {
	root := newRepository(t, files{".gitignore": "*.log\nignored/", "top": "", "sub/a": "", "sub/a.log": "", "ignored/b": ""})
	for folder, want := range map[string][]string{"sub": {"a"}, "ignored": {"b"}} {
		inventory, err := ReadInventory(t.Context(), root.at(folder).path)
		require.NoError(t, err)
		assert.Equal(t, want, pathsOf(inventory.Files))
		assert.Empty(t, inventory.Warnings)
	}
}

func TestScansStopAtTheirBounds(t *testing.T) {
	contents := files{"a/b/deep.go": "", "a/middle.go": "", "z.go": ""}
	for _, root := range []folder{newFolder(t, contents), newRepository(t, contents)} {
		for bound, want := range map[int][]string{2: {"a/middle.go", "z.go"}, 3: {"a/b/deep.go", "a/middle.go", "z.go"}} {
			w := root.workspace()
			w.maxFiles = bound
			inventory, err := w.Inventory(t.Context())
			require.NoError(t, err)
			assert.Equal(t, want, pathsOf(inventory.Files))
			languages, err := w.Languages(t.Context())
			require.NoError(t, err)
			assert.Equal(t, bound == 2, languages.IsTruncated)
		}
		w := root.workspace()
		w.maxTime = -1
		monorepo, err := w.Monorepo(t.Context())
		require.NoError(t, err)
		assert.True(t, monorepo.IsTruncated)
		repositories, err := w.Repositories(t.Context())
		require.NoError(t, err)
		assert.True(t, repositories.IsTruncated)
	}
}

func TestFilesThatVanishMidScan(t *testing.T) {
	root := newFolder(t, files{"stays.h": "int a;"})
	for i := range 300 {
		root.write(files{fmt.Sprintf("going/%d/a.h", i): "int a;"})
	}
	removed := make(chan error, 1)
	go func() { removed <- os.RemoveAll(root.at("going").path) }()
	for len(removed) == 0 {
		assert.Positive(t, read(root, (*Workspace).Languages).TotalFiles)
	}
	require.NoError(t, <-removed)
}

func TestUnder(t *testing.T) {
	inventory := read(newFolder(t, files{"a.go": "", "a/b": "", "a/c/d": "", "a0": "", "ab/e": ""}), (*Workspace).Inventory)
	assert.Equal(t, []string{"a/b", "a/c/d"}, pathsOf(inventory.Under("a")))
	assert.Len(t, inventory.Under("."), 5)
	assert.Empty(t, inventory.Under("a.go"))
}

func TestOnlyListedFilesCanBeRead(t *testing.T) {
	root := newRepository(t, files{".gitignore": ".env", ".env": "secret", "a": "text", "swapped": "", "image": "\x89PNG\x00\x01"})
	root.link("to-file", "a")
	root.link("to-ignored", ".env")
	root.link("to-git", ".git/config")
	root.link("to-outside", newFolder(t, files{"a": "secret"}).at("a").path)
	inventory := read(root, (*Workspace).Inventory)
	root.remove("swapped")
	root.link("swapped", ".env")

	for _, name := range []string{"a", "to-file"} {
		text, isTruncated, err := inventory.ReadText(name, 3)
		require.NoError(t, err)
		assert.Equal(t, "tex", text)
		assert.True(t, isTruncated)
	}
	for _, name := range []string{".env", ".git/config", "../a", "."} {
		_, err := inventory.Open(name)
		assert.ErrorIs(t, err, fs.ErrNotExist, name)
	}
	for _, name := range []string{"to-ignored", "to-git", "to-outside", "swapped"} {
		_, err := inventory.Open(name)
		assert.ErrorContains(t, err, "symlink does not lead to a file of the workspace", name)
	}
	_, _, err := inventory.ReadText("image", 100)
	assert.ErrorContains(t, err, "binary")
}
