package view

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFileThatTheUserChangedIsRefused(t *testing.T) {
	overwrite := func(name string) func(fixture) { return func(v fixture) { v.write(name, "staged") } }
	read := func(v fixture) { v.text("conf/app.ini") }
	save := func(name, text string) func(fixture) {
		return func(v fixture) {
			v.next()
			put(v.t, v.Root(), name, text)
		}
	}
	remove := func(v fixture) { require.NoError(v.t, os.Remove(filepath.Join(v.Root(), "conf/app.ini"))) }
	for name, steps := range map[string][]func(fixture){
		"after the write":           {overwrite("conf/app.ini"), save("conf/app.ini", "ppa")},
		"between read and write":    {read, save("conf/app.ini", "ppa"), overwrite("conf/app.ini")},
		"though it was read again":  {read, save("conf/app.ini", "ppa"), read, overwrite("conf/app.ini")},
		"removed after the write":   {overwrite("conf/app.ini"), remove},
		"removed after the read":    {read, remove, save("other", ""), overwrite("conf/app.ini")},
		"made after the session's":  {overwrite("conf/new"), save("conf/new", "user's")},
		"made, and it is ignored":   {overwrite("conf/new.log"), save("conf/new.log", "user's")},
		"ignored since":             {overwrite("conf/extra"), save(".gitignore", "extra")},
		"a symlink has its place":   {overwrite("conf/app.ini"), remove, save("conf/app.ini", "-> ../.env")},
		"changed, staged as gone":   {func(v fixture) { require.NoError(t, v.Remove(t.Context(), "conf/app.ini")) }, save("conf/app.ini", "ppa")},
		"read before an idle round": {read, func(v fixture) { v.Renew() }, save("conf/app.ini", "ppa"), overwrite("conf/app.ini")},
		"its mode": {overwrite("conf/app.ini"), func(v fixture) {
			require.NoError(t, os.Chmod(filepath.Join(v.Root(), "conf/app.ini"), 0o400))
		}},
		"a symlink has its folder's place": {overwrite("conf/new"), func(v fixture) {
			require.NoError(t, os.Rename(filepath.Join(v.Root(), "conf"), filepath.Join(v.Root(), "moved")))
		}, save("conf", "-> .git")},
	} {
		t.Run(name, func(t *testing.T) {
			dir := shop(t)
			put(t, dir, "conf/extra", "untracked")
			v := editing(t, dir, Options{})
			v.write("main.go", "this edit is fine")
			for _, step := range steps {
				step(v)
			}
			before, staged := tree(t, dir), v.Changes()
			assert.ErrorContains(t, v.tryApply(), `"conf`)
			assert.Equal(t, before, tree(t, dir))
			assert.Equal(t, staged, v.Changes())
			assert.NoFileExists(t, filepath.Join(dir, ".git", "new"))
		})
	}
}

func TestWhatLosesNothingIsNotRefused(t *testing.T) {
	dir := shop(t)
	v := editing(t, dir, Options{})
	v.text("main.go")
	v.text("conf/app.ini")
	require.NoError(t, os.Chtimes(filepath.Join(dir, "main.go"), time.Time{}, time.Unix(1, 0)))
	put(t, dir, "conf/app.ini", "read, but not edited")
	v.write("main.go", "first")
	require.NoError(t, v.tryApply())

	v.write("conf/app.ini", v.text("conf/app.ini")+" until now")
	v.write("main.go", "second")
	put(t, dir, "main.go", "user's")
	require.Error(t, v.tryApply())
	v.Discard()
	v.write("conf/app.ini", v.text("conf/app.ini")+" until now")
	v.write("main.go", "third")
	require.NoError(t, v.tryApply())
	assert.Equal(t, "third", onDisk(t, dir)["main.go"])
}

func TestAMovedFolderLeavesBehindWhatIsOutOfReach(t *testing.T) {
	dir := shop(t)
	want := onDisk(t, dir)
	v := editing(t, dir, Options{Filter: hidingKeys.Filter})
	require.NoError(t, v.Rename(t.Context(), "conf", "settings"))
	assert.Equal(t, []string{"app.ini"}, v.names("settings"))
	assert.NotContains(t, string(v.Patch(v.Changes())), "key")
	kept, err := v.Apply(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []string{"conf"}, kept)
	want["settings/app.ini"] = want["conf/app.ini"]
	delete(want, "conf/app.ini")
	assert.Equal(t, want, onDisk(t, dir))
}

func TestAMovedFolderOverwritesNothingOutOfReach(t *testing.T) {
	dir := shop(t)
	v, ctx := editing(t, dir, hidingKeys), t.Context()
	require.NoError(t, v.MakeDir(ctx, "new", 0o777))
	v.write("new/debug.log", "planted")
	require.NoError(t, v.Remove(ctx, "conf/app.ini"))
	assert.ErrorContains(t, v.Rename(ctx, "new", "conf"), "ignored")
	assert.Equal(t, []string{"debug.log"}, v.names("new"))

	require.NoError(t, v.RemoveDir(ctx, "conf"))
	v.write("conf", "now a file")
	before := tree(t, dir)
	assert.ErrorContains(t, v.tryApply(), "still holds what is out of reach")
	assert.Equal(t, before, tree(t, dir))
}

func TestApplyingWritesThroughNoHardLink(t *testing.T) {
	dir, outside := shop(t), folder(t, nil)
	require.NoError(t, os.Link(filepath.Join(dir, "main.go"), filepath.Join(outside, "twin")))
	v := editing(t, dir, Options{})
	v.write("main.go", "edited")
	require.NoError(t, v.tryApply())
	assert.Equal(t, map[string]string{"twin": "main"}, onDisk(t, outside))
}

func TestEditsThatCouldWidenTheView(t *testing.T) {
	inRepository := shop(t)
	git(t, inRepository, "", "config", "core.excludesFile", "conf/excluded")
	plain := folder(t, map[string]string{"web/package.json": "{}", "web/dist/x": "SECRET", "web/app.js": "", "lib/go.mod": "", "lib/x": "", "lib/.gitignore": "-> ../rules", "rules": ""})
	for _, c := range []struct {
		dir, written, removed string
		widens                bool
	}{
		{inRepository, ".gitignore", "", true}, {inRepository, "conf/.GitIgnore", "", true}, {inRepository, "", ".gitignore", true},
		{inRepository, "conf/excluded", "", true}, {inRepository, "main.go", "", false}, {inRepository, "my.gitignore", "", false},
		{plain, "rules", "", true}, {plain, "HEAD", "", true},
		{plain, "", "web/package.json", true}, {plain, "web/package.json", "", false}, {plain, "", "web/app.js", false}, {plain, "", "lib/go.mod", false},
	} {
		v := editing(t, c.dir, Options{})
		if c.written != "" {
			v.write(c.written, "!*")
		} else {
			require.NoError(t, v.Remove(t.Context(), c.removed))
		}
		name, err := v.Widening(t.Context())
		require.NoError(t, err)
		assert.Equal(t, c.widens, name == c.written+c.removed, c)
	}
}

func TestGitAppliesAndReversesThePatch(t *testing.T) {
	start := map[string]string{
		"text": strings.Repeat("same\n", 50) + "old\n" + strings.Repeat("same\n", 50), "logo.png": "\x00old", "gone.bin": "\x00gone",
		"run.sh": "run", "moved.txt": "moved\n", "link": "-> text", "private": "p",
	}
	added := map[string]string{
		"new.bin": strings.Repeat("\x00\xfe\x10 varied", 500) + "\x01\x02\x03", "empty": "", "a b/c d": "space\n", " edge ": "\n", "line\nend\t\"q\"\\": "odd", "-- a": "--- a/x\n+++ b/x\n@@ -1 +1 @@\n",
		"text": strings.Replace(start["text"], "old", "new", 1), "logo.png": "\x00new", "link": "a file now\n",
	}
	for _, format := range []string{"sha1", "sha256"} {
		dir := repository(t, start, "--object-format="+format)
		v, ctx := editing(t, dir, Options{}), t.Context()
		for _, err := range []error{
			v.Remove(ctx, "gone.bin"), v.Remove(ctx, "link"), v.MakeDir(ctx, "a b", 0o777), v.Rename(ctx, "moved.txt", "a b/moved.txt"),
			v.SetMode(ctx, "run.sh", 0o755), v.SetMode(ctx, "private", 0o600),
		} {
			require.NoError(t, err)
		}
		for name, text := range added {
			v.write(name, text)
		}
		patch, before := string(v.Patch(v.Changes())), tree(t, dir)
		assert.Contains(t, patch, "rename from moved.txt\n")
		assert.Contains(t, patch, "# The mode of private goes from 644 to 600")
		assert.Contains(t, patch, "@@ -48,7 +48,7 @@\n same\n same\n same\n-old\n+new\n")
		git(t, dir, patch, "apply")
		want := map[string]string{"run.sh": "run", "a b/moved.txt": "moved\n", "private": "p"}
		maps.Copy(want, added)
		assert.Equal(t, want, onDisk(t, dir))
		assert.Equal(t, "-rwxr-xr-x run", tree(t, dir)["run.sh"])

		v.Discard()
		require.NoError(t, v.Begin(v.Layout()))
		v.write("logo.png", "\x00newer")
		git(t, dir, string(v.Patch(v.Changes())), "apply")
		git(t, dir, string(v.Patch(v.Changes())), "apply", "--reverse")
		assert.Equal(t, "\x00new", onDisk(t, dir)["logo.png"])
		assert.NotEqual(t, before, tree(t, dir))
	}
}
