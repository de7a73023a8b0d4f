package bridge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/builtins"
)

func openFiles(t *testing.T, dir string) fixture {
	return open(t, Options{Dir: dir, Allow: []builtins.Capability{builtins.Files}})
}

func shop(t *testing.T) string {
	return repository(t, map[string]string{
		".gitignore": ".env\nbuild/\n", ".env": "SECRET=1\n", "build/out.txt": "SECRET=2\n", "AGENTS.md": "one\ntwo\nthree",
		"web/package.json": "{}\n", "web/src/app.js": "// TODO: pay\r\nlet a\r\n// todo: ship\r\n",
	})
}

func TestFilesThatFactsNameCanBeOpened(t *testing.T) {
	dir := shop(t)
	s := openFiles(t, filepath.Join(dir, "web"))
	assert.Equal(t, `'{}\n'`, s.value(`cat(monorepo()["files"]["node"][0])`))
	assert.Equal(t, `'one\ntwo\nthree'`, s.value(`await cat(main_agent_instructions()["path"])`))
	write(t, dir, "lib/inner/new.txt", "fresh")
	git(t, filepath.Join(dir, "lib"), "init", "--quiet")
	assert.Equal(t, "'fresh'", s.value(`cat("lib/inner/new.txt")`), "files are live, nested repositories included")
}

func TestLsCatAndRg(t *testing.T) {
	s := openFiles(t, shop(t))
	for code, want := range map[string]string{
		`[e["path"] for e in ls()]`:                                 "['.gitignore', 'AGENTS.md', 'web']",
		`ls("./web/")`:                                              "[{'path': 'web/package.json', 'is_dir': False, 'bytes': 3}, {'path': 'web/src', 'is_dir': True, 'bytes': 36}]",
		`[e["path"] for e in ls(glob="**/*.js*")]`:                  "['web/package.json', 'web/src/app.js']",
		`ls("web", "*.md")`:                                         "[]",
		`cat("AGENTS.md", 2), cat("AGENTS.md", 9)`:                  `('two\nthree', '')`,
		`cat("web/../AGENTS.md", start=2, end=2)`:                   `'two\n'`,
		`rg("TODO")`:                                                "{'matches': [{'path': 'web/src/app.js', 'line': 1, 'text': '// TODO: pay'}], 'is_truncated': False}",
		`len(rg("(?i)todo", glob="*.js")["matches"])`:               "2",
		`rg("ship$", "web", "src/*")["matches"][0]["line"]`:         "3",
		`[rg("(?i)todo", limit=n)["is_truncated"] for n in (1, 2)]`: "[True, False]",
		`rg("SECRET|repositoryformat")["matches"], rg("TODO", glob="*.go")["matches"]`: "([], [])",
	} {
		assert.Equal(t, want, s.value(code), code)
	}
	assert.Equal(t, "['web/package.json']", s.value(`[m["path"] for m in rg(".", "web", "!*.js")["matches"]]`))
	assert.Contains(t, s.failure(`ls("web", "../*.md")`), "relative to path")
	assert.Contains(t, s.failure(`rg("a", glob="/web/*")`), "relative to path")
	assert.Contains(t, s.failure(`cat("web")`), "IsADirectoryError")
	assert.Contains(t, s.failure(`cat("nope.txt")`), "FileNotFoundError")
	assert.Contains(t, s.failure(`rg("(?=a)")`), "no lookaround")
}

func TestNoPathLeavesTheWorkspace(t *testing.T) {
	dir, outside := shop(t), folder(t, map[string]string{"secret.txt": "SECRET=3\n"})
	for link, target := range map[string]string{
		"out": outside, "out.txt": filepath.Join(outside, "secret.txt"), "dangling": filepath.Join(outside, "absent"), "up": "..",
		"env": ".env", "meta": ".git", "built": "build", "loop": "loop", "guide": "AGENTS.md", "site": "web",
	} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip("can't make symlinks: ", err)
		}
	}
	relative, err := filepath.Rel(dir, filepath.Join(outside, "secret.txt"))
	require.NoError(t, err)
	s := openFiles(t, dir)
	for _, path := range []string{
		"..", relative, filepath.Join(outside, "secret.txt"), filepath.Join(outside, "absent"), "web/../../x", "/",
		"out", "out/secret.txt", "out/absent", "out.txt", "dangling", "up", "loop",
		".git", ".git/config", ".GIT/config", "web/../.git/HEAD", "meta/config", ".env", "env", "build", "build/out.txt", "built/out.txt",
	} {
		for _, call := range []string{"cat(%q)", "ls(%q)", `rg("", %q)`} {
			assert.Regexp(t, "^PermissionError: ", s.failure(fmt.Sprintf(call, path)), path)
		}
	}
	assert.Equal(t, "['.gitignore', 'AGENTS.md', 'guide', 'site', 'web']", s.value(`[e["path"] for e in ls()]`))
	assert.Equal(t, `('one\n', '{}\n', [])`, s.value(`cat("guide", end=1), cat("site/package.json"), rg("SECRET")["matches"]`))
}

func TestBinaryHugeAndOddlySavedFiles(t *testing.T) {
	s := openFiles(t, folder(t, map[string]string{
		"logo.png": "\x89PNG\x00needle", "huge.log": strings.Repeat("0123456\n", 400_000) + "needle\n",
		"wide.js":   strings.Repeat("é", 1000) + "needle" + strings.Repeat("x", 3<<20) + "\nneedle again\n",
		"utf16.txt": "\xff\xfeh\x00\xe9\x00", "bom.txt": "\uFEFFhé", "latin1.txt": "h\xe9",
	}))
	assert.Equal(t, "ValueError: 'logo.png' is a binary file, not text", s.failure(`cat("logo.png")`))
	assert.Contains(t, s.failure(`cat("huge.log")`), "pass start and end (end=131072 fits)")
	assert.Equal(t, `(1048576, 'needle\n')`, s.value(`len(cat("huge.log", end=131072)), cat("huge.log", 400001)`))
	assert.Contains(t, s.failure(`cat("wide.js")`), "line 1 of 'wide.js' is longer than 1 MiB")
	assert.Equal(t, "('hé', 'hé')", s.value(`cat("utf16.txt"), cat("bom.txt")`))
	assert.Equal(t, []string{"'latin1.txt' is not UTF-8; its other bytes read as U+FFFD"}, s.run(`cat("latin1.txt")`).Warnings)

	result := s.run(`[(m["path"], m["line"], "needle" in m["text"], len(m["text"]) < 510) for m in rg("needle")["matches"]]`)
	assert.Equal(t, new("[('huge.log', 400001, True, True), ('wide.js', 1, True, True), ('wide.js', 2, True, True)]"), result.Value)
	assert.Equal(t, []string{"rg searched only the first 1 MiB of line 1 of 'wide.js'"}, result.Warnings)
}

func TestTheOptionsOfRg(t *testing.T) {
	s := openFiles(t, folder(t, map[string]string{
		"a.go": "func a() {\r\n\treturn\r\n}\r\n", "b/b.py": "1\n2 hit\n3\n4 HIT", "b/b_test.py": "hit\n", "c.md": "hit\n", "logo.png": "\x00hit",
		"long.log": strings.Repeat("padding\n", 1<<17-2) + "before\nedge 1\nedge 2\nafter\n",
	}))
	s.value(`from pathlib import Path
def found(*args, **options): return [tuple(m.values()) for m in rg(*args, **options)["matches"]]`)
	for code, want := range map[string]string{
		`found("hit", "b/b.py", context=2, ignore_case=True)`:     "[('b/b.py', 2, '2 hit', ['1'], ['3', '4 HIT']), ('b/b.py', 4, '4 HIT', ['2 hit', '3'], [])]",
		`found("hit", [Path("c.md"), "b", "c.md"], "!*_test.py")`: "[('c.md', 1, 'hit'), ('b/b.py', 2, '2 hit')]",
		`found("hit", glob=["*.md", "*.py", "!b/b.py"])`:          "[('b/b_test.py', 1, 'hit'), ('c.md', 1, 'hit')]",
		`found("hit", [])`: "[]",
		`found(r"\{\s+return", multiline=True, context=1)`: `[('a.go', 1, 'func a() {\n\treturn', [], ['}'])]`,
		`found(r"^3\n4|^1$", "b", multiline=True)`:         `[('b/b.py', 1, '1'), ('b/b.py', 3, '3\n4 HIT')]`,
		`found("edge", context=2)`: "[('long.log', 131072, 'edge 1', ['padding', 'before'], ['edge 2', 'after']), " +
			"('long.log', 131073, 'edge 2', ['before', 'edge 1'], ['after'])]",
		`found("edge", context=2, limit=1)[0][4], cat(Path("long.log"), 131072, 131073)`: `(['edge 2', 'after'], 'edge 1\nedge 2\n')`,
	} {
		assert.Equal(t, want, s.value(code), code)
	}
	assert.Regexp(t, "^ValueError: .*multiline=True", s.failure(`rg(r"\{\n")`))
	assert.Equal(t, []string{"rg skipped 'logo.png', a binary file"}, s.run(`rg("hit", ["logo.png", "c.md"])`).Warnings)
}

func TestCatTakesPythonsNamesOfEncodings(t *testing.T) {
	s := openFiles(t, folder(t, map[string]string{"western": "caf\xe9 \x80", "wide": "\x00h\x00\xe9", "japanese": "\x93\xfa\x96\x7b", "bom": "\uFEFFa"}))
	assert.Equal(t, `['café \x80', 'café \x80', 'café €', 'café €', 'cafΘ Ç']`,
		s.value(`[cat("western", encoding=name) for name in ("latin-1", "ISO_8859-1", "cp1252", "Windows-1252", "cp437")]`))
	assert.Equal(t, `('hé', '日本', 'a', '\ufeffa')`,
		s.value(`cat("wide", encoding="utf-16-be"), cat("japanese", encoding="shift_jis"), cat("bom", encoding="utf-8-sig"), cat("bom", encoding="utf8")`))
	assert.Len(t, s.run(`cat("western", encoding="ascii")`).Warnings, 1)
	assert.Equal(t, "LookupError: unknown encoding: klingon", s.failure(`cat("bom", encoding="klingon")`))
}

func TestANameThatIsNotUTF8CanBeRead(t *testing.T) {
	dir, recording := folder(t, nil), &strings.Builder{}
	for name, text := range map[string]string{"caf\xe9": "first", "caf\xe8": "second"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Skip("this file system takes only UTF-8: ", err)
		}
	}
	options := Options{Dir: dir, Allow: []builtins.Capability{builtins.Files}, Record: recording}
	const code = `[(e["path"], cat(e["path"]), open(e["path"]).read(), rg(".", [e["path"]])["matches"][0]["path"] == e["path"]) for e in ls()%s]`
	assert.Equal(t, `[('caf\udce8', 'second', 'second', True), ('caf\udce9', 'first', 'first', True)]`, open(t, options).value(fmt.Sprintf(code, "")))
	options.Record, options.Replay = nil, strings.NewReader(recording.String())
	assert.Equal(t, `[('caf\udce9', 'first', 'first', True), ('caf\udce8', 'second', 'second', True)]`, open(t, options).value(fmt.Sprintf(code, "[::-1]")))
}

func TestBuiltinsSeeScratchAndLibraries(t *testing.T) {
	library := folder(t, map[string]string{"pkg/mod.py": "needle\n"})
	s := open(t, Options{Dir: shop(t), Allow: []builtins.Capability{builtins.Files}, Libraries: []string{library}})
	s.value(`import os, sys; os.makedirs("/tmp/out/empty"); open("/tmp/out/a", "w").write("needle")`)
	assert.Equal(t, `([('/tmp/out/a', 6), ('/tmp/out/empty', 0)], 'needle')`, s.value(`[(e["path"], e["bytes"]) for e in ls("/tmp/out")], cat("/tmp/out/a")`))
	assert.Equal(t, "['a', 'mod.py']", s.value(`[os.path.basename(m["path"]) for m in rg("needle", ["/tmp", sys.path[-1]])["matches"]]`))
	_, err := New(Options{Libraries: []string{filepath.Join(library, "absent")}})
	assert.ErrorIs(t, err, os.ErrNotExist)
}

func TestHiddenFilesAreOutOfEveryBuiltinsReach(t *testing.T) {
	dir := folder(t, map[string]string{
		"README.md": "# classified\n", "AGENTS.md": "classified", "app/main.go": "package main\n", "app/vault/package.json": `{"name": "classified"}`,
		"app/vault/classified.rs": "fn classified() {}\n", "app/vault/AGENTS.md": "classified",
	})
	git(t, dir, "init", "--quiet")
	git(t, dir, "add", ".")
	git(t, dir, "commit", "--quiet", "--message=Start")
	write(t, dir, "app/vault/classified.rs", "fn classified() { changed }\n")
	write(t, dir, "app/vault/classified.new", "")
	everything := func(s fixture) string {
		return s.value(`import os
(list(os.walk(".")), ls(glob="**"), rg("."), git(), languages(), monorepo(), repositories(), main_agent_instructions(), session,
 repo_digest(), locate("class"), find_symbol("main"), git_log(), git_diff())`) + s.command("/digest")
	}
	options := Options{Dir: dir, Allow: []builtins.Capability{builtins.History}}
	assert.Regexp(t, "(?s)classified.*rust", everything(open(t, options)))
	options.Hide = []string{"app/vault", "/*.md"}
	s := open(t, options)
	assert.NotRegexp(t, "classified|vault|rust", everything(s))
	s.command("/cd app")
	assert.NotRegexp(t, "classified|vault|rust", everything(s))

	require.NoError(t, os.RemoveAll(filepath.Join(dir, ".git")))
	s.command("/cd vault")
	assert.Contains(t, s.failure(`cat("package.json")`), "hidden", "a new root reveals nothing")
	_, err := New(Options{Hide: []string{"[a"}})
	assert.ErrorContains(t, err, "malformed")
}

func nothing(context.Context, struct{}) (string, error) { return "theirs", nil }

func TestAProgramsFunctionOutranksALaterBuiltin(t *testing.T) {
	s := open(t, Options{Allow: []builtins.Capability{builtins.Files}, Functions: []builtins.Binding{
		builtins.Func("fetch_page", "", nothing), builtins.Func("outline", "", nothing), builtins.Func("git_log", "", nothing),
	}})
	assert.Equal(t, "{'theirs'}", s.value(`{fetch_page(), outline(), git_log()}`))
}

func TestASmallCatAllocatesLittle(t *testing.T) {
	options := Options{Dir: shop(t), Allow: []builtins.Capability{builtins.Files}}
	s := open(t, options)
	s.value("1")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s.value(`for _ in range(200): cat("AGENTS.md")`)
	runtime.ReadMemStats(&after)
	assert.Less(t, (after.TotalAlloc-before.TotalAlloc)/200, uint64(32<<10))
}

func TestAGlobMayNameAFolder(t *testing.T) {
	s := openFiles(t, folder(t, map[string]string{"src/a.py": "hit", "src/tests/b.py": "hit", "tests/c.py": "hit", "src/lib/tests": "hit"}))
	for glob, want := range map[string]string{
		"!tests": "src/a.py", "!tests/": "src/a.py src/lib/tests", "!src/tests": "src/a.py src/lib/tests tests/c.py",
		"tests/": "src/tests/b.py tests/c.py", "src/tests/": "src/tests/b.py", "tests": "src/lib/tests",
	} {
		assert.Equal(t, "'"+want+"'", s.value(`" ".join(m["path"] for m in rg("hit", glob="`+glob+`")["matches"])`), glob)
	}
	assert.Equal(t, "['src/lib', 'src/tests']", s.value(`[row["path"] for row in ls(glob="src/*/")]`))
}

func TestASearchForCarriageReturnsSaysHowToFindThem(t *testing.T) {
	s := openFiles(t, folder(t, map[string]string{"a.txt": "one\r\n"}))
	assert.Contains(t, s.run(`rg(r"\r$")`).Warnings[0], "pass multiline=True")
	result := s.run(`len(rg(r"\r$", multiline=True)["matches"]), len(rg(r"[^\r]\r?$")["matches"])`)
	assert.Equal(t, "(1, 1)", *result.Value)
	assert.Empty(t, result.Warnings)
}

func TestReadingOnInAFileThatHasChangedWarns(t *testing.T) {
	dir := folder(t, map[string]string{"a.txt": "old\nold\n", "log": "one\n", "b.txt": "one\ntwo\n"})
	s := openFiles(t, dir)
	s.value(`changed, log, same = open("a.txt", "rb", 0), open("log"), open("b.txt", "rb", 0); changed.read(2), log.read(), same.read(2)`)
	write(t, dir, "a.txt", "a newer text")
	write(t, dir, "log", "one\ntwo\n")
	assert.Empty(t, s.run(`log.read(), same.read()`).Warnings)
	assert.Contains(t, s.run(`changed.read()`).Warnings[0], "a.txt has changed on disk since it was partly read")
}
