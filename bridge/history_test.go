package bridge

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/search/searchtest"
)

func TestHistoryBuiltins(t *testing.T) {
	t.Setenv("GIT_AUTHOR_DATE", "2026-03-14T12:00:00Z")
	t.Setenv("GIT_COMMITTER_DATE", "2026-03-14T12:00:00Z")
	dir := repository(t, map[string]string{"a.txt": "one\ntwo\n", "private/key": "secret"})
	write(t, dir, "a.txt", "one\n2\n")
	var recording bytes.Buffer
	options := Options{Dir: dir, Allow: []builtins.Capability{builtins.History, builtins.Edits}, Hide: []string{"private"}, Record: &recording}
	f := open(t, options)
	steps := [][2]string{
		{`c, = git_log(since="2026-03-13", grep="(?i)^start$", author="Test")["commits"]; list(c), c["parents"], c["date"], c["files"]`,
			`(['commit', 'parents', 'author', 'email', 'date', 'subject', 'body', 'files'], [], '2026-03-14T12:00:00+00:00', ` +
				`[{'path': 'a.txt', 'old_path': None, 'change': 'added', 'added': 2, 'removed': 0}])`},
		{`git_log(since="2026-03-14 13:00:01 +0100")`, `{'commits': [], 'is_truncated': False}`},
		{`from pathlib import Path; cat(Path("a.txt"), 2, rev="main"), cat("a.txt", 2, rev=None)`, `('two\n', '2\n')`},
		{`[(l["line"], l["text"], l["subject"]) for l in git_blame("a.txt")["lines"]]`, `[(1, 'one', 'Start'), (2, '2', None)]`},
		{`git_blame("a.txt", 2, 2, "HEAD")["lines"][0]["commit"] == git_refs()["branches"][0]["commit"] == c["commit"]`, "True"},
		{`Path("b.txt").write_text("new\n"); [(f["path"], f["change"], f["patch"][-5:]) for f in git_diff()["files"]]`,
			`[('a.txt', 'modified', 'o\n+2\n'), ('b.txt', 'added', '+new\n')]`},
	}
	for _, step := range steps {
		assert.Equal(t, step[1], f.value(step[0]))
	}
	for code, want := range map[string]string{
		`git_log("--output=x")`:             "ValueError: bad revision '--output=x'",
		`git_diff("HEAD:private/key")`:      "ValueError: bad revision 'HEAD:private/key'",
		`git_diff(head="")`:                 "ValueError: git_diff(): bad revision ''",
		`git_log(limit=0)`:                  "ValueError: git_log(): limit must be from 1",
		`git_log(since="the other day")`:    "ValueError: git_log(): since must be",
		`git_log(grep="fix(")`:              "ValueError: git_log(): grep is an RE2 pattern",
		`git_blame("a.txt", 2, 1)`:          "ValueError: git_blame(): end (1) is before start (2)",
		`git_blame("private/key")`:          "PermissionError",
		`git_blame(".")`:                    "IsADirectoryError",
		`cat("private/key", rev="HEAD")`:    "PermissionError",
		`cat("b.txt", rev="HEAD")`:          "FileNotFoundError: 'b.txt' does not exist at 'HEAD'",
		`cat("a.txt", start=0, rev="HEAD")`: "ValueError",
	} {
		assert.Contains(t, f.failure(code), want)
	}

	require.NoError(t, os.RemoveAll(filepath.Join(dir, ".git")))
	options.Record, options.Replay = nil, bytes.NewReader(recording.Bytes())
	replay := open(t, options)
	for _, step := range steps[:5] {
		assert.Equal(t, step[1], replay.value(step[0]))
	}

	denied := open(t, Options{Dir: dir, Allow: []builtins.Capability{builtins.Files}})
	assert.Contains(t, denied.failure(`cat("a.txt", rev="HEAD")`), "--allow history")
	assert.Equal(t, `'one\n'`, denied.value(`cat("a.txt", end=1, rev=None)`))
	assert.Contains(t, denied.failure(`git_log()`), "NameError")
}

func TestFetchPageTakesOnlyWhatWasCited(t *testing.T) {
	exa := searchtest.NewExa(t)
	t.Setenv("EXA_MCP_URL", exa.URL)
	t.Setenv("EXA_API_KEY", "a-key-that-lifts-the-pacing")
	const search, fetch = `url = search_web("retries")["citations"][0]["url"]`, `page = await fetch_page(url, 4); list(page), page["url"] == url, page["text"], page["truncated"]`
	const page = `(['url', 'title', 'text', 'published', 'authors', 'truncated'], True, 'Each', True)`
	var recording bytes.Buffer
	f := open(t, Options{Dir: folder(t, nil), Record: &recording})
	url := f.value(search + "; url")
	assert.Equal(t, page, f.value(fetch))
	for _, code := range []string{`fetch_page(url + "?secret")`, `fetch_page(url + "#secret")`, `fetch_page(url="https://other.example/")`} {
		assert.Regexp(t, "^PermissionError: .*--allow fetch", f.failure(code))
	}
	assert.Contains(t, join(t, f.host).failure("fetch_page("+url+")"), "PermissionError", "another session's search")
	assert.Contains(t, f.failure(`fetch_page("file:///a")`), "ValueError")
	assert.Len(t, exa.Calls(), 2)

	replay := open(t, Options{Dir: folder(t, nil), Replay: bytes.NewReader(recording.Bytes())})
	assert.Equal(t, page, replay.value(search+"\n"+fetch))
	assert.Len(t, exa.Calls(), 2)

	free := open(t, Options{Dir: folder(t, nil), Allow: []builtins.Capability{builtins.Fetch}})
	assert.Equal(t, page, free.value(`url = "https://other.example/"; `+fetch))
	failed := free.run(`fetch_page(url + "missing")["error"]["reason"]`)
	assert.Equal(t, new("'not_found'"), failed.Value)
	assert.Contains(t, failed.Warnings[0], "fetch_page failed (not_found)")
	assert.Contains(t, free.failure(`[fetch_page(url) for _ in range(51)]`), "at most 50 times")
}

func TestInstructionsForAPath(t *testing.T) {
	f := open(t, Options{Dir: repository(t, map[string]string{"AGENTS.md": "top", "web/AGENTS.md": "web", "web/a.js": ""})})
	assert.Equal(t, `['web/AGENTS.md']`, f.value(`main_agent_instructions()["nested"]`))
	assert.Equal(t, `(['top', 'web'], [])`, f.value(`found = main_agent_instructions("web/a.js"); [f["content"] for f in found["files"]], found["nested"]`))
	assert.Contains(t, f.failure(`main_agent_instructions("..")`), "PermissionError: '..' is outside the workspace")
}
