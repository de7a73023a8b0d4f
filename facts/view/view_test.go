package view

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/facts"
)

func shop(t *testing.T) string {
	return repository(t, map[string]string{
		".gitignore": ".env\nbuild/\n*.log\n", ".env": "SECRET", "build/out.txt": "SECRET", "build/deep/notes.md": "notes",
		"conf/app.ini": "app", "conf/key.pem": "SECRET", "conf/debug.log": "SECRET", "vault/a": "SECRET", "main.go": "main",
		"to-key": "-> conf/key.pem", "to-env": "-> .env", "to-git": "-> .git", "to-conf": "-> conf",
	})
}

var hidingKeys = Options{Filter: facts.Filter{Hide: []string{"*.{pem,key}", "/vault/"}}}

func isOutside(err error) bool {
	failed, isOurs := err.(*Error)
	return isOurs && failed.IsOutside && failed.Errno == eacces
}

func TestWhatIsOutOfReachCanBeNeitherReadNorWritten(t *testing.T) {
	dir := shop(t)
	v, ctx := editing(t, dir, hidingKeys), t.Context()
	assert.Equal(t, []string{".gitignore", "conf/app.ini", "main.go", "to-conf", "to-env", "to-git", "to-key"}, v.paths())
	for _, name := range []string{
		".env", "build/out.txt", "conf/debug.log", "conf/key.pem", "conf/absent.key", "to-conf/key.pem", "vault", "vault/a", "vault/absent",
		"to-git/config", ".git", ".git/config", ".GIT/config", ".git./config", ".g\u200cit/config", "GIT~1/config", "conf/.git", "conf/../.git/HEAD",
		".periscope-apply", "..", "../x", "conf/../../x", "/etc/passwd", filepath.Join(dir, "..", "x"),
	} {
		_, err := v.tryRead(name)
		assert.True(t, isOutside(err) || name == "..", "%s: %v", name, err)
		_, err = v.ReadDir(ctx, name)
		assert.True(t, isOutside(err), "%s: %v", name, err)
		for _, err := range []error{
			v.tryWrite(name, "x"), v.MakeDir(ctx, name, 0o777), v.Remove(ctx, name), v.RemoveDir(ctx, name), v.SetMode(ctx, name, 0o777),
			v.Rename(ctx, "main.go", name), v.Rename(ctx, name, "moved"), v.Rename(ctx, name, "/tmp/moved"),
		} {
			if assert.Error(t, err, name); name != ".." {
				assert.ErrorIs(t, err, fs.ErrPermission, name)
			}
		}
	}
	for _, name := range []string{"to-key", "to-env", "build/new.txt"} {
		assert.ErrorIs(t, v.tryWrite(name, "x"), fs.ErrPermission, name)
	}
	assert.False(t, v.HasEdits())
}

func TestExposingBringsInIgnoredFilesButHidingWins(t *testing.T) {
	dir := shop(t)
	put(t, dir, "build/clone/.git/config", "SECRET")
	exposed := func(globs ...string) []string {
		var paths []string
		for _, name := range editing(t, dir, Options{Filter: facts.Filter{Expose: globs, Hide: []string{"out.txt"}}}).paths() {
			if strings.HasPrefix(name, "build") || strings.HasSuffix(name, ".log") || strings.Contains(name, ".git/") || name == ".env" {
				paths = append(paths, name)
			}
		}
		return paths
	}
	assert.Equal(t, []string{"conf/debug.log"}, exposed("*.log"))
	for _, glob := range []string{"build", "build/", "./build/**", "build/*/*.md", "**/deep", "build/deep/notes.md", filepath.ToSlash(dir) + "/build"} {
		assert.Equal(t, []string{"build/deep/notes.md"}, exposed(glob), glob)
	}
	assert.Equal(t, []string{".env", "build/deep/notes.md", "conf/debug.log"}, exposed("**", ".git/**"))
}

func TestTheInnermostPlaceWins(t *testing.T) {
	dir, packages := shop(t), folder(t, map[string]string{"p/mod.py": "mod", "p/.git/config": "SECRET", "p/id.key": "SECRET", "out": "-> /etc/passwd"})
	v := editing(t, dir, hidingKeys, packages, dir+"/build/deep")
	assert.Equal(t, "notes", v.text("build/deep/notes.md"))
	assert.Equal(t, "mod", v.text(packages+"/p/mod.py"))
	assert.Equal(t, []string{"mod.py"}, v.names(packages+"/p"))
	assert.ErrorContains(t, v.tryWrite("build/deep/notes.md", "x"), "--lib is read-only")
	assert.ErrorContains(t, v.tryWrite(packages+"/new", "x"), "--lib is read-only")
	for _, name := range []string{"build/out.txt", packages + "/p/.git/config", packages + "/p/id.key", packages + "/p/ID.Key", packages + "/out"} {
		_, err := v.tryRead(name)
		assert.True(t, isOutside(err), "%s: %v", name, err)
	}
	v.write("/tmp/note", "scratch")
	assert.Equal(t, []string{"note"}, v.names("/tmp"))
	assert.Empty(t, v.next())
	assert.Equal(t, "scratch", v.text("/tmp/note"))
	require.NoError(t, v.Rename(t.Context(), "/tmp/note", "main.go"))
	assert.Equal(t, []string{"modified main.go"}, summary(v.next()))
}

func TestEachRefusalNamesTheFlagThatWouldHelp(t *testing.T) {
	layout := Layout{Root: shop(t)}
	bare, reading := fixture{New(layout, Options{}), t}, fixture{New(layout, Options{Reads: true}), t}
	_, err := bare.tryRead("main.go")
	assert.ErrorContains(t, err, "--allow files")
	assert.NotContains(t, err.Error(), layout.Root)
	bare.write("/tmp/x", "scratch needs no capability")
	assert.ErrorContains(t, reading.tryWrite("main.go", "x"), "--allow edits")
	_, err = reading.tryRead(".env")
	assert.ErrorContains(t, err, "--expose")
	_, err = reading.tryRead("/etc/passwd")
	assert.ErrorContains(t, err, "--lib")
}

func TestAMissingPathCostsNoScanAndEachSnippetSeesTheDisk(t *testing.T) {
	dir := shop(t)
	v := editing(t, dir, Options{})
	for _, name := range []string{"json.py", "conf/json/__init__.py"} {
		_, err := v.Stat(t.Context(), name, true)
		assert.ErrorIs(t, err, fs.ErrNotExist)
	}
	assert.Nil(t, v.disk.listedAlready())
	v.write("main.go", "main")
	before, err := v.Files(t.Context())
	require.NoError(t, err)
	assert.Empty(t, v.next(), "the same text is no edit")
	put(t, dir, "json.py", "new")
	put(t, dir, "main.go", "changed")
	assert.Equal(t, "new changed", v.text("json.py")+" "+v.text("main.go"))
	after, err := v.Files(t.Context())
	require.NoError(t, err)
	assert.Equal(t, before.Files[0], after.Files[0])
	assert.Equal(t, "main.go", after.Files[4].Path)
	assert.NotEqual(t, before.Files[3].Version, after.Files[4].Version)
}

func TestAStagedIgnoreFileHasNoEffect(t *testing.T) {
	v := editing(t, shop(t), Options{})
	v.write(".gitignore", "main.go\n")
	v.next()
	_, err := v.tryRead(".env")
	assert.True(t, isOutside(err))
	assert.Equal(t, "main", v.text("main.go"))
}

func TestAnEmptyFolderCanBeWrittenIn(t *testing.T) {
	dir := shop(t)
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "out", "inner"), 0o755))
	v := editing(t, dir, Options{})
	assert.NotContains(t, v.names("."), "out")
	require.NoError(t, v.MakeDir(t.Context(), "out/other", 0o777))
	v.write("out/inner/a", "a")
	assert.Equal(t, []string{"inner", "other"}, v.names("out"))
	require.NoError(t, v.tryApply())
	assert.Equal(t, "a", onDisk(t, dir)["out/inner/a"])
	assert.Equal(t, []string{"inner", "other"}, v.names("out"), "what the session made stays in view")
}

func TestMemoryIsBounded(t *testing.T) {
	v, ctx := editing(t, shop(t), Options{}), t.Context()
	for _, name := range []string{"main.go", "/tmp/x"} {
		v.write(name, "kept")
		for _, err := range []error{v.Truncate(ctx, name, MaxBytes), v.Truncate(ctx, name, 1<<62), v.WriteAt(ctx, name, 1<<63-1, []byte("x"))} {
			assert.Equal(t, enospc, errnoOf(err))
			assert.ErrorContains(t, err, "256 MiB")
		}
		assert.Equal(t, "kept", v.text(name))
	}
	require.NoError(t, v.Truncate(ctx, "main.go", MaxBytes-1000))
	assert.Equal(t, enospc, errnoOf(v.Rename(ctx, "conf", strings.Repeat("long", 60))), "names count too")
	assert.Equal(t, "app", v.text("conf/app.ini"))
	require.NoError(t, v.Remove(ctx, "main.go"))
	v.write("roomy", strings.Repeat("x", 10_000))
	for i := range 1000 {
		name := strings.Repeat("n", 1+i%200)
		v.write(name, "")
		require.NoError(t, v.Remove(ctx, name))
	}
	assert.Len(t, v.staged.before, 2)
}

func TestSnippetsMakeNoLinks(t *testing.T) {
	v := editing(t, folder(t, map[string]string{"a/link": "-> ../b", "a/file": "file", "b": "b"}), Options{})
	assert.Equal(t, eperm, errnoOf(v.Rename(t.Context(), "a/link", "c")))
	assert.Equal(t, eperm, errnoOf(v.Rename(t.Context(), "a", "c")))
	assert.False(t, v.HasEdits())
}

func TestTimesAreStagedButAreNoEdit(t *testing.T) {
	fixed, then := time.Unix(1e9, 0), time.Unix(5, 0)
	v := editing(t, shop(t), Options{Now: func() time.Time { return fixed }})
	v.write("new", "")
	require.NoError(t, v.SetTime(t.Context(), "main.go", then))
	assert.Equal(t, []string{"added new"}, summary(v.next()))
	for name, want := range map[string]time.Time{"new": fixed, "main.go": then} {
		info, err := v.Stat(t.Context(), name, true)
		require.NoError(t, err)
		assert.Equal(t, want, info.ModTime)
	}
}

func TestTheRootStaysWhereEditsAreStaged(t *testing.T) {
	first, second := shop(t), folder(t, map[string]string{"other": "other"})
	v := editing(t, first, Options{})
	v.write("main.go", "edited")
	assert.ErrorContains(t, v.Begin(Layout{Root: second}), "where edits are staged")
	assert.Equal(t, "edited", v.text("main.go"))
	v.Discard()
	require.NoError(t, v.Begin(Layout{Root: second}))
	assert.Equal(t, []string{"other"}, v.paths())
}

func TestTextKeepsEveryByteThroughJSON(t *testing.T) {
	for text, spelled := range map[Text]string{
		"caf\xe9\xff\"\n": `"caf\udce9\udcff\"\n"`, `\udce9`: `"\\udce9"`, "é\x00": `"é\u0000"`, "\U0001F4E9\x80": "\"\U0001F4E9\\udc80\"",
	} {
		assert.Equal(t, spelled, string(text.AppendJSON(nil)))
		var read Text
		require.NoError(t, json.Unmarshal([]byte(spelled), &read))
		assert.Equal(t, text, read)
	}
	var read Text
	require.NoError(t, json.Unmarshal([]byte(`"\ud83d\udce9\udce9"`), &read))
	assert.Equal(t, Text("\U0001F4E9\xe9"), read, "the second half of a pair is no byte")
}
