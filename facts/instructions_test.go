package facts

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (f folder) instructions() *Instructions { return read(f, (*Workspace).Instructions) }

func TestInstructionsNotFound(t *testing.T) {
	above := newFolder(t, files{"AGENTS.md": "above the root", "project/AGENTS.md/a": "", "project/below/AGENTS.md": "below"})
	assert.Equal(t, &Instructions{Files: []InstructionFile{}}, above.at("project").instructions())
}

func TestOneInstructionFileHoweverItIsSaved(t *testing.T) {
	const text = "# Règles\r\nPrices in € 🚀\r\n"
	for form, saved := range savedForms(text) {
		root := newFolder(t, files{"AGENTS.md": saved})
		path := root.at("AGENTS.md").path
		assert.Equal(t, &Instructions{
			IsFound: true, Source: "repo", Path: path, Bytes: len(text), Content: text,
			Files: []InstructionFile{{"project", "agents-md", path, len(text), text}},
		}, root.instructions(), form)
	}
}

func TestWhichInstructionFileWins(t *testing.T) {
	for _, c := range []struct {
		contents        files
		source, content string
	}{
		{files{"agents.MD": "a", "CLAUDE.md": "c"}, "repo", "a"},
		{files{"Claude.md": "c"}, "repo:claude-md-fallback", "c"},
		{files{"AGENTS.md": " \n", "CLAUDE.md": "c"}, "repo:claude-md-fallback", "c"},
		{files{"AGENTS.md": "\x00\x01\x02", "CLAUDE.md": "c"}, "repo:claude-md-fallback", "c"},
		{files{"AGENTS.md": "", "CLAUDE.md": ""}, "repo", ""},
	} {
		found := newFolder(t, c.contents).instructions()
		assert.True(t, found.IsFound)
		assert.Equal(t, []string{c.source, c.content}, []string{found.Source, found.Content}, "%q", c.contents)
	}
}

func TestInstructionsStack(t *testing.T) {
	config := newFolder(t, files{"periscope/AGENTS.md": "global\n"})
	t.Setenv("XDG_CONFIG_HOME", config.path)
	assert.Equal(t, "global", newFolder(t, nil).instructions().Source)

	root := newRepository(t, files{"AGENTS.md": "outer", "a/b/CLAUDE.md": "inner\n", "other/AGENTS.md": "beside"})
	found := root.at("a/b").instructions()
	assert.Equal(t, "# "+config.path+"/periscope/AGENTS.md\n\nglobal\n\n# "+root.path+"/AGENTS.md\n\nouter\n\n# "+
		root.path+"/a/b/CLAUDE.md\n\ninner\n", found.Content)
	assert.Equal(t, len(found.Content), found.Bytes)
	assert.Equal(t, root.path+"/a/b/CLAUDE.md", found.Path)
	assert.Equal(t, "repo:claude-md-fallback", found.Source)
	require.Len(t, found.Files, 3)
	assert.Equal(t, "global", found.Files[0].Scope)
}

func TestInstructionSymlinks(t *testing.T) {
	outside := newFolder(t, files{"secret": "outside", "periscope/other": ""})
	root := newRepository(t, files{"AGENTS.md": "text", "sub/a": "", "out/a": "", "git/a": ""})
	root.link("CLAUDE.md", "AGENTS.md")
	root.link("sub/CLAUDE.md", root.at("AGENTS.md").path)
	root.link("out/AGENTS.md", outside.at("secret").path)
	root.link("git/AGENTS.md", "../.git/config")
	for start, warning := range map[string]string{".": "", "sub": "", "out": "leaves the workspace", "git": "into .git"} {
		found := root.at(start).instructions()
		assert.Equal(t, "text", found.Content, start)
		if warning == "" {
			assert.Empty(t, found.Warnings)
		} else {
			assert.Contains(t, strings.Join(found.Warnings, ""), warning)
		}
	}

	outside.link("periscope/AGENTS.md", root.at("AGENTS.md").path)
	t.Setenv("XDG_CONFIG_HOME", outside.path)
	assert.Equal(t, "text", newFolder(t, nil).instructions().Content, "the user's own symlink may lead anywhere")
}

func TestInstructionsThatLoseSomethingWarn(t *testing.T) {
	long := "a" + strings.Repeat("🚀", 70_000)
	for _, form := range []string{"UTF-8", "UTF-16LE"} {
		found := newFolder(t, files{"AGENTS.md": savedForms(long)[form]}).instructions()
		assert.True(t, found.IsTruncated)
		assert.True(t, strings.HasPrefix(long, found.Content) && strings.HasSuffix(found.Content, "🚀"), form)
		assert.InDelta(t, 256<<10, found.Bytes, 4)
		assert.Len(t, found.Warnings, 1)
	}
	assert.False(t, newFolder(t, files{"AGENTS.md": strings.Repeat("a", 256<<10)}).instructions().IsTruncated)

	latin := newFolder(t, files{"AGENTS.md": "caf\xe9"}).instructions()
	assert.Equal(t, "caf\uFFFD", latin.Content)
	assert.Contains(t, latin.Warnings[0], "not valid UTF-8")
}

func TestOverridesAndFallbacks(t *testing.T) {
	root := newFolder(t, files{"AGENTS.override.md": "o", "AGENTS.md": "a", "CLAUDE.md": "c", ".claude/CLAUDE.md": "d"})
	for _, name := range []string{"AGENTS.override.md", "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"} {
		found := root.instructions()
		assert.Equal(t, root.at(name).path, found.Path)
		assert.Equal(t, strings.Contains(name, "AGENTS"), found.Source == "repo")
		assert.Len(t, found.Files, 1)
		assert.Empty(t, found.Nested)
		root.remove(name)
	}
}

func (f folder) instructionPaths(found *Instructions) string {
	var paths []string
	for _, file := range found.Files {
		paths = append(paths, strings.TrimPrefix(file.Path, f.path+"/"))
	}
	return strings.Join(paths, " ")
}

func TestInstructionImports(t *testing.T) {
	for text, want := range map[string]string{
		"@docs/style.md":                                                " docs/style.md docs/more_of_it.md",
		"- See @a.md, then (@./b.md).\r\n@a.md":                         " a.md b.md",
		"**@a.md** @b.md#part @c\\ d.md":                                " a.md b.md c d.md",
		"`@a.md` `` ` @a.md `` `x\n@a.md` @b.md":                        " b.md",
		"```\n@a.md\n```\n\n    @a.md\n\n~~~\n@a.md":                    "",
		"<!--\n@a.md\n-->\nme@a.md @someone @docs":                      "",
		"@.env @.git/config @link @../outside.md @private/a.md @~/a.md": "",
		"@1.md": " 1.md 2.md 3.md 4.md 5.md",
	} {
		root := newFolder(t, files{"outside.md": ""}).at("project").write(files{
			"AGENTS.md": text, "a.md": "A", "b.md": "B", "c d.md": "", ".gitignore": ".env", ".env": "secret", "private/a.md": "",
			"docs/style.md": "Style. @more_of_it.md", "docs/more_of_it.md": "@style.md @../AGENTS.md",
			"1.md": "@2.md", "2.md": "@3.md", "3.md": "@4.md", "4.md": "@5.md", "5.md": "@6.md", "6.md": "",
		}).init()
		root.link("link", ".env")
		w, err := Filter{Hide: []string{"private"}}.NewWorkspace(root.path)
		require.NoError(t, err)
		found, err := w.Instructions(t.Context())
		require.NoError(t, err)
		assert.Equal(t, "AGENTS.md"+want, root.instructionPaths(found), text)
		assert.Equal(t, []string{root.path + "/AGENTS.md", "repo"}, []string{found.Path, found.Source})
		for _, file := range found.Files {
			assert.Contains(t, found.Content, file.Content)
		}
	}
	assert.Contains(t, newFolder(t, files{"AGENTS.md": "@gone.md"}).instructions().Warnings[0], `"gone.md"`)
}

func TestInstructionsAtAPath(t *testing.T) {
	root := newRepository(t, files{
		"AGENTS.md": "top", "a/AGENTS.md": "a", "a/CLAUDE.md": "loses", "a/b/.claude/CLAUDE.md": "b", "a/b/c.go": "",
		"z/claude.md": "z", "private/AGENTS.md": "hidden", ".gitignore": "out", "out/AGENTS.md": "ignored",
	})
	w, err := Filter{Hide: []string{"private/*.md"}}.NewWorkspace(root.at("z").path)
	require.NoError(t, err)
	all := []string{"a/AGENTS.md", "a/b/.claude/CLAUDE.md", "z/claude.md"}
	for name, c := range map[string]struct {
		stacked string
		nested  []string
	}{
		".":                 {"AGENTS.md", all},
		"a/":                {"AGENTS.md a/AGENTS.md", all[1:2]},
		"a/new/file.go":     {"AGENTS.md a/AGENTS.md", all[1:2]},
		"a/b/c.go":          {"AGENTS.md a/AGENTS.md a/b/.claude/CLAUDE.md", nil},
		root.at("z").path:   {"AGENTS.md z/claude.md", nil},
		"private/AGENTS.md": {"AGENTS.md", all},
		"out":               {"AGENTS.md", all},
	} {
		found, err := w.InstructionsAt(t.Context(), name)
		require.NoError(t, err)
		assert.Equal(t, c.stacked, root.instructionPaths(found), name)
		assert.Equal(t, c.nested, found.Nested, name)
	}
	_, err = w.InstructionsAt(t.Context(), "a/../..")
	assert.ErrorIs(t, err, fs.ErrPermission)

	w, err = Filter{Hide: []string{"AGENTS.md"}}.NewWorkspace(root.at("a").path)
	require.NoError(t, err)
	found, err := w.Instructions(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "loses", found.Content)
	assert.Empty(t, found.Warnings)
}
