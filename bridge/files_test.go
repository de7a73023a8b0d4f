package bridge

import (
	"fmt"
	"os"
	"path/filepath"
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
