package bridge

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
)

func editing(dir string) Options {
	return Options{Dir: dir, Allow: []builtins.Capability{builtins.Edits}}
}

func onDisk(t *testing.T, dir, name string) string {
	text, err := os.ReadFile(filepath.Join(dir, name))
	if os.IsNotExist(err) {
		return "absent"
	}
	require.NoError(t, err)
	return string(text)
}

const threeEdits = `import os
open("AGENTS.md", "a").write("\nfour")
os.mkdir("docs")
os.rename("web/package.json", "docs/package.json")`

var threeEditsListed = []sandbox.Edit{{Path: "AGENTS.md", Change: "modified"}, {Path: "docs/package.json", Change: "added"}, {Path: "web/package.json", Change: "removed"}}

func TestEditsAreStagedUntilTheHostAppliesThem(t *testing.T) {
	dir := shop(t)
	s := open(t, editing(dir))
	other := join(t, s.host)
	assert.Equal(t, "0", s.value(`git()["modified"]`))
	result := s.run(threeEdits)
	assert.Equal(t, threeEditsListed, result.Edits)
	assert.Contains(t, result.EditsNotice(), "staged, not written")
	assert.Empty(t, s.run(`open("AGENTS.md").read()`).Edits, "a result lists only its own snippet's")

	require.True(t, s.KillWorker())
	s.run("1")
	s.command("/reset")
	s.command("/reload")
	const look = `cat("AGENTS.md", 4), [e["path"] for e in ls(glob="**/*.json")], [m["path"] for m in rg("four|{}")["matches"]]`
	assert.Equal(t, `('four', ['docs/package.json'], ['AGENTS.md', 'docs/package.json'])`, s.value(look))
	assert.Equal(t, `('', ['web/package.json'], ['web/package.json'])`, other.value(look))
	assert.Contains(t, s.command("/diff"), "-three\n\\ No newline at end of file\n+three\n+four\n")
	assert.Equal(t, "one\ntwo\nthree", onDisk(t, dir, "AGENTS.md"))
	assert.ErrorContains(t, s.Command(t.Context(), "/cd "+folder(t, nil), nil, nil), "/apply or /discard")

	assert.Contains(t, s.command("/apply"), "Applied: modified AGENTS.md, added docs/package.json, removed web/package.json.\nReloaded.")
	assert.Equal(t, "one\ntwo\nthree\nfour", onDisk(t, dir, "AGENTS.md"))
	assert.Equal(t, "absent", onDisk(t, dir, "web/package.json"))
	assert.Equal(t, "1", s.value(`git()["modified"]`))
	assert.Equal(t, s.value(look), other.value(look))
	assert.Equal(t, strings.Repeat(noEditsNotice+"\n", 3), s.command("/diff")+s.command("/apply")+s.command("/discard"))
}

func TestEveryWayOfReadingGuardsAgainstALostUpdate(t *testing.T) {
	for _, read := range []string{`open("AGENTS.md").read()`, `cat("AGENTS.md", 1, 1)`, `rg("two")`} {
		dir := shop(t)
		s := open(t, editing(dir))
		s.value(read)
		write(t, dir, "AGENTS.md", "the user's")
		s.value(`open("AGENTS.md", "w").write("stale"); open("new", "w").close()`)
		_, err := s.Apply(t.Context())
		assert.ErrorContains(t, err, `nothing was applied: "AGENTS.md" has changed on disk`, read)
		assert.Equal(t, "the user's absent", onDisk(t, dir, "AGENTS.md")+" "+onDisk(t, dir, "new"))
		assert.Equal(t, "Discarded: modified AGENTS.md, added new.\n", s.command("/discard"))
		assert.Equal(t, `"the user's"`, s.value(`cat("AGENTS.md")`))
	}
}

func TestApplyingAfterEachSnippet(t *testing.T) {
	dir := shop(t)
	options := editing(dir)
	options.Apply = true
	s := open(t, options)
	result := s.run(threeEdits + "\n1 / 0")
	assert.Empty(t, result.Edits)
	assert.Equal(t, []string{"the snippet failed, so its edits were rolled back: modified AGENTS.md, added docs/package.json, removed web/package.json"}, result.Warnings)
	assert.Equal(t, "False", s.value(`os.path.exists("docs")`))

	result = s.run(threeEdits)
	assert.Equal(t, threeEditsListed, result.Edits)
	assert.True(t, result.IsApplied)
	assert.Equal(t, "{}\n", onDisk(t, dir, "docs/package.json"))
	assert.Equal(t, "1", s.value(`git()["modified"]`))

	for _, code := range []string{`open(".gitignore", "w").close(); open("a", "w").close()`, `open("b", "w").close()`} {
		result = s.run(code)
		assert.False(t, result.IsApplied)
		assert.Contains(t, strings.Join(result.Warnings, "\n"), `".gitignore" could bring ignored files into view`)
	}
	assert.Contains(t, s.failure(`open("c", "w").close(); open(".env")`), "PermissionError")
	assert.Len(t, s.Edits(), 3, "a rollback drops only its own snippet's edits")
	assert.Equal(t, "absent", onDisk(t, dir, "a"))
	assert.NoError(t, s.ApplyFailure())
	s.command("/apply")
	assert.Empty(t, onDisk(t, dir, ".gitignore"))
}

func TestNoNameOrWorkerMessageAppliesAnything(t *testing.T) {
	dir := shop(t)
	s := open(t, editing(dir))
	s.value(threeEdits)
	s.value(`import sys; print("/apply"); print("/apply", file=sys.stderr)`)
	names, err := s.Complete(t.Context(), "")
	require.NoError(t, err)
	assert.Subset(t, names, []string{"cat", "open"})
	assert.NotRegexp(t, "(?i)apply|discard|recover", strings.Join(names, " "))
	assert.Contains(t, s.failure("/apply"), "SyntaxError")

	options := editing(dir)
	options.WorkerPath, options.Functions = forgingWorker(t, applyCall), []builtins.Binding{builtins.Func("harmle", "", nothing)}
	forged := open(t, options)
	assert.Contains(t, forged.failure(threeEdits+"\nharmle()"), `"/apply", which is not granted`)
	assert.Equal(t, threeEditsListed, forged.Edits())
	assert.Equal(t, "one\ntwo\nthree", onDisk(t, dir, "AGENTS.md"))
}

func TestThePatchIsWrittenOnceAtTheEnd(t *testing.T) {
	dir, patch := shop(t), &bytes.Buffer{}
	options := editing(dir)
	options.Patch = patch
	s := open(t, options)
	s.value(threeEdits)
	assert.Zero(t, patch.Len())
	require.NoError(t, s.Close())
	require.NoError(t, s.Close())
	saved := folder(t, map[string]string{"edits.patch": patch.String()})
	git(t, dir, "apply", filepath.Join(saved, "edits.patch"))
	assert.Equal(t, "{}\n", onDisk(t, dir, "docs/package.json"))

	_, err := New(Options{Dir: dir, Patch: patch})
	assert.ErrorContains(t, err, "--allow edits")
}

func TestStagingPastTheLimitIsAnOSError(t *testing.T) {
	s := open(t, editing(shop(t)))
	assert.Equal(t, "(28, True, 'one')", s.value(`import os
try:
    os.truncate("AGENTS.md", 257 << 20)
except OSError as error:
    outcome = error.errno, "256 MiB" in str(error), open("AGENTS.md").read(3)
outcome`))
}

func TestEachCapabilityBringsWhatItBuildsOn(t *testing.T) {
	type list = []builtins.Capability
	for _, c := range []struct{ allow, deny, want list }{
		{list{"edits"}, list{"facts", "search"}, list{"edits", "files"}},
		{list{"history", "fetch"}, list{"facts"}, list{"history", "files", "fetch", "search"}},
		{list{"edits", "history", "fetch"}, list{"files", "search"}, list{"facts"}},
		{list{"edits"}, list{"edits", "search"}, list{"facts"}},
	} {
		host, err := New(Options{Allow: c.allow, Deny: c.deny})
		require.NoError(t, err)
		for _, capability := range builtins.Capabilities() {
			assert.Equal(t, strings.Contains(fmt.Sprint(c.want), string(capability)), host.Allows(capability), "%s in %v", capability, c)
		}
	}
}

func TestAModeCountsInScratchAsInTheWorkspace(t *testing.T) {
	const code = `import os
def opens(name, mode):
    try:
        open(name, mode).close()
    except PermissionError:
        return False
    return True
def rights(name):
    open(name, "a").close()
    os.chmod(name, 0o444)
    locked = [opens(name, mode) for mode in ("r", "w", "a", "r+")] + [os.access(name, os.W_OK)]
    os.chmod(name, 0o644)
    return locked, opens(name, "w")
`
	expected := "([True, False, False, False, False], True)"
	if os.Geteuid() == 0 {
		expected = "([True, True, True, True, False], True)" // No mode stops root, but os.access goes by the mode.
	}
	s := open(t, editing(folder(t, map[string]string{"old": "text"})))
	for _, name := range []string{"old", "new", "/tmp/new"} {
		assert.Equal(t, expected, s.value(code+"rights('"+name+"')"), name)
	}
}

func TestWhateverShowsAFilesLinesCountsAsReadingIt(t *testing.T) {
	for call, isRead := range map[string]bool{
		`outline("cart.py")`: true, `find_symbol("total")`: true, `find_symbol("price")`: true, `locate("total")`: true,
		`git_blame("cart.py")`: true, `git_diff()`: true,
		`find_symbol("other")`: false, `git_blame("cart.py", rev="HEAD")`: false, `ls()`: false,
	} {
		options := editing(repository(t, map[string]string{"cart.py": "def total():\n    pass\n"}))
		options.Allow = append(options.Allow, builtins.History)
		write(t, options.Dir, "cart.py", "def total():\n    return price\n")
		s := open(t, options)
		s.value(call)
		write(t, options.Dir, "cart.py", "# the user's\n")
		s.value(`open("cart.py", "w").write("edited")`)
		_, err := s.Apply(t.Context())
		assert.Equal(t, isRead, err != nil, call)
		assert.Equal(t, map[bool]string{true: "# the user's\n", false: "edited"}[isRead], onDisk(t, options.Dir, "cart.py"), call)
	}
}

func TestADiffShowsAStagedFileWithAnIgnoredName(t *testing.T) {
	dir := repository(t, map[string]string{"a.txt": "one\ntwo\n", "old.log": "secret\n"})
	git(t, dir, "rm", "--quiet", "old.log")
	write(t, dir, ".gitignore", "*.log\n")
	git(t, dir, "add", ".")
	git(t, dir, "commit", "--quiet", "--message=Ignore logs")
	options := editing(dir)
	options.Allow = append(options.Allow, builtins.History)
	s := open(t, options)
	s.value(`import os; os.rename("a.txt", "a.log"); open("old.log", "w").write("mine\n")`)
	assert.Equal(t, "[('a.log', 'a.txt', 'renamed'), ('old.log', None, 'added')]", s.value(`[(f["path"], f["old_path"], f["change"]) for f in git_diff()["files"]]`))
	assert.Equal(t, "['.gitignore', 'a.log']", s.value(`[f["path"] for f in git_diff("HEAD~")["files"]]`))
}

func TestWhatWasOpenWhenItsEditsWereUndoneIsRefused(t *testing.T) {
	for _, isRolledBack := range []bool{false, true} {
		options := editing(folder(t, map[string]string{"a.txt": "line one\nline two\n", "b.txt": ""}))
		options.MaxJournal = 8 << 20
		s := open(t, options)
		s.value("import sqlite3, zipfile\nwith zipfile.ZipFile('z.zip', 'w') as z: z.writestr('old', 'old')\n" +
			"c = sqlite3.connect('d.db'); c.executescript('create table t(x); insert into t values(1)')")
		s.command("/apply")
		options.Apply = isRolledBack
		s = open(t, options)
		s.value("import sqlite3, zipfile; spared, scratch = open('b.txt', 'a'), open('/tmp/t', 'w')")
		edits := "f = open('a.txt', 'w'); f.write('NEW\\n'); scratch.write('s'); z = zipfile.ZipFile('z.zip', 'a'); z.writestr('new', 'new')\n" +
			"c = sqlite3.connect('d.db'); c.execute('create table u(y)'); c.executemany('insert into u values(?)', [('y' * 500,)] * 50); c.commit()\n" +
			"c.execute('insert into t values(2)'); c.execute('delete from u')\n"
		if isRolledBack {
			s.failure(edits + "1 / 0")
		} else {
			s.value(edits)
			s.command("/discard")
		}
		for _, session := range []fixture{s.fork(), s} {
			session.failure("again = open('a.txt'); 1 / 0")
			for _, use := range []string{"f.write('tail')", "f.truncate(1)", "z.writestr('more', '')"} {
				assert.Contains(t, session.failure(use), "OSError: [Errno 116] Stale file handle", use)
			}
			assert.Equal(t, "[(1,)]", session.value("d = sqlite3.connect('d.db'); d.execute('select * from t').fetchall()"))
			assert.Contains(t, session.run("c.commit()").Error.Traceback, "Stale file handle")
			assert.Equal(t, `('line one\nline two\n', 1, ['old'], [('ok',)], [('t',)])`, session.value(
				"c.close(); d = sqlite3.connect('d.db')\nagain.read(), scratch.write('s'), zipfile.ZipFile('z.zip').namelist(), "+
					"d.execute('pragma integrity_check').fetchall(), d.execute('select name from sqlite_schema').fetchall()"))
			assert.Empty(t, session.Edits())
		}
		assert.Equal(t, "1", s.value("spared.write('b')"))
	}
}

func TestADatabaseWithAnIgnoredLogIsRefused(t *testing.T) {
	dir := repository(t, map[string]string{".gitignore": "*-wal\n", "d.db": ""})
	s := open(t, editing(dir))
	const query = "import sqlite3; sqlite3.connect('d.db').execute('select count(*) from sqlite_schema').fetchone()"
	assert.Equal(t, "(0,)", s.value(query))
	write(t, dir, "d.db-wal", "changes")
	assert.Contains(t, s.run(query).Error.Traceback, "Its -wal file may hold changes")
}

func TestAnApplyOrADiscardDoesNotLetAnOldTextOverwriteTheUsers(t *testing.T) {
	for _, command := range []string{"/apply", "/discard"} {
		dir := folder(t, map[string]string{"a.txt": "old"})
		s := open(t, editing(dir))
		s.value(`open("a.txt", "w").write("first")`)
		s.command(command)
		s.value(`open("a.txt", "w").write("second")`)
		s.command(command)
		write(t, dir, "a.txt", "the user's")
		s.value(`open("a.txt", "w").write("third")`)
		_, err := s.Apply(t.Context())
		require.ErrorContains(t, err, `"a.txt" has changed on disk`, command)
		s.command("/discard")
		s.value(`text = open("a.txt").read(); open("a.txt", "w").write(text + " and mine")`)
		s.command("/apply")
		assert.Equal(t, "the user's and mine", onDisk(t, dir, "a.txt"))
	}
}

func TestASearchDoesNotStandInForReadingAChangedFileAgain(t *testing.T) {
	for first, isRefused := range map[string]bool{`cat("a.txt")`: true, `rg("one"), cat("a.txt")`: true, `rg("one")`: false} {
		options := editing(folder(t, map[string]string{"a.txt": "one\n"}))
		options.Apply = true
		s := open(t, options)
		s.value(first)
		write(t, options.Dir, "a.txt", "one\nthe user's\n")
		s.value(`rg("one"), outline("a.txt")`)
		assert.Equal(t, isRefused, !s.run(`open("a.txt", "w").write("edited")`).IsApplied, first)
	}
}
