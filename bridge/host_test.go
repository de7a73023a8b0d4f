package bridge

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
)

const untracked = `git()["untracked"]`

func needsShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell script")
	}
}

func TestFactsAreRealDictsAndEachCallHasItsOwn(t *testing.T) {
	s := open(t, Options{Dir: repository(t, map[string]string{"go.mod": "module shop\n", "AGENTS.md": "Be brief.\n"})})
	assert.Equal(t, "(True, 'main', [])", s.value(`
g = git()
g["branch"] = "mine"
g["paths"]["added"].append("x")
type(g) is dict, git()["branch"], git()["paths"]["added"]`))
	assert.Equal(t, "['root', 'branch', 'is_detached']", s.value(`list(git())[:3]`))
	assert.Equal(t, "{'go': 1}", s.value(`monorepo()["totals"]`))
	assert.Equal(t, "['path', 'is_changes', 'root']", s.value(`list((await repositories())["repositories"][0])[:3]`))
	assert.Equal(t, "['is_found', 'source', 'path', 'bytes', 'content', 'files', 'is_truncated', 'nested']", s.value(`list(main_agent_instructions())`))
}

func TestAWholeShareStaysAFloat(t *testing.T) {
	s := open(t, Options{Dir: folder(t, map[string]string{"main.go": "package main\n"})})
	assert.Equal(t, "1.0", s.value(`languages()["languages"][0]["files_pct"]`))
}

func TestOutsideARepository(t *testing.T) {
	dir := folder(t, nil)
	s := open(t, Options{Dir: dir})
	assert.Equal(t, "(None, {'is_found': False})", s.value(`await git(), main_agent_instructions()`))
	assert.Equal(t, fmt.Sprintf("{'root': '%s', 'cwd': '%[1]s', 'vcs_kind': 'none', 'branch': None, 'is_dirty': False}", filepath.ToSlash(dir)),
		s.value(`session["workspace"]`))
}

func TestSessionIsFetchedForEachSnippet(t *testing.T) {
	dir := repository(t, map[string]string{"sub/a.txt": "a"})
	s := open(t, Options{Dir: filepath.Join(dir, "sub")})
	assert.Equal(t, "'mine'", s.value(`session["workspace"]["branch"] = "mine"`+"\n"+`session["workspace"]["branch"]`))
	assert.Equal(t, fmt.Sprintf("['%s', '%[1]s/sub', 'git', 'main', False]", filepath.ToSlash(dir)), s.value(`list(session["workspace"].values())`))
	assert.Equal(t, "['cwd', 'user', 'platform', 'shell']", s.value(`list(session["env"])`))
}

func TestWithoutGit(t *testing.T) {
	dir := repository(t, nil)
	t.Setenv("PATH", t.TempDir())
	s := open(t, Options{Dir: dir})
	assert.Regexp(t, "^RuntimeError: .*git", s.failure("git()"))
	result := s.run(`session["workspace"]["vcs_kind"], session["workspace"]["is_dirty"]`)
	assert.Equal(t, new("('git', None)"), result.Value)
	assert.Len(t, result.Warnings, 1)

	snapshot, err := s.host.Snapshot(t.Context())
	assert.ErrorContains(t, err, "git")
	assert.NotNil(t, snapshot.Host)
	project, err := s.host.ProjectContext(t.Context())
	require.NoError(t, err)
	assert.Regexp(t, `"git":null.*"warnings":\[".*git`, string(project))
}

func TestAFactIsReadOnFirstUseAndOnce(t *testing.T) {
	needsShell(t)
	dir, spy := repository(t, nil), t.TempDir()
	realGit, err := exec.LookPath("git")
	require.NoError(t, err)
	log := filepath.Join(spy, "log")
	require.NoError(t, os.WriteFile(filepath.Join(spy, "git"), fmt.Appendf(nil, "#!/bin/sh\necho \"$*\" >>'%s'\nexec '%s' \"$@\"\n", log, realGit), 0o755))
	t.Setenv("PATH", spy)

	s := open(t, Options{Dir: dir})
	assert.Equal(t, "2", s.value("1 + 1"))
	assert.NoFileExists(t, log)
	var callers sync.WaitGroup
	for range 4 {
		other := join(t, s.host)
		callers.Go(func() {
			result, _ := other.Run(t.Context(), untracked)
			assert.Equal(t, new("0"), result.Value)
		})
	}
	callers.Wait()
	commands, err := os.ReadFile(log)
	require.NoError(t, err)
	assert.Equal(t, 1, strings.Count(string(commands), " status "))
}

func TestReloadReadsAtOnceAndKeepsVariables(t *testing.T) {
	dir := repository(t, nil)
	s := open(t, Options{Dir: dir})
	assert.Equal(t, "0", s.value("kept = 7\n"+untracked))
	stale, err := s.host.Digest(t.Context())
	require.NoError(t, err)
	write(t, dir, "first.go", "package first\n")
	assert.Equal(t, "0", s.value(untracked))
	assert.Equal(t, stale, s.command("/digest"))

	snapshot, err := s.host.Reload(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 1, snapshot.Git.Untracked)
	write(t, dir, "AGENTS.md", "Later.\n")
	assert.Equal(t, "(1, False, 7)", s.value(untracked+`, main_agent_instructions()["is_found"], kept`))
	assert.Contains(t, s.command("/digest"), "first.go")
	assert.NotContains(t, s.command("/digest"), "AGENTS.md")
}

func TestReloadSaysWhatChanged(t *testing.T) {
	dir := repository(t, nil)
	s := open(t, Options{Dir: dir})
	assert.Equal(t, "Reloaded. No fact had been read before.\n", s.command("/reload"))
	assert.Equal(t, "Reloaded. No fact that had been read has changed.\n", s.command("/reload"))
	git(t, dir, "switch", "--quiet", "--create", "topic")
	write(t, dir, "a.go", "package a\n")
	assert.Equal(t, `Reloaded. Changed:
  git: branch "main" -> "topic", untracked 0 -> 1
  languages: primary None -> "go", total_files 0 -> 1, total_bytes 0 -> 10
`, s.command("/reload"))
}

func TestNoSnippetCanReload(t *testing.T) {
	dir := repository(t, nil)
	s := open(t, Options{Dir: dir, Allow: []builtins.Capability{builtins.Files}})
	assert.Equal(t, "0", s.value(untracked))
	write(t, dir, "new.txt", "")

	assert.Equal(t, "/reload\n", s.run(`print("/reload")`).Stdout)
	for code, want := range map[string]string{
		"/reload": "SyntaxError", "# %% /reload\n/reload": "SyntaxError", "reload()": "NameError", "Reload()": "NameError",
		"git.reload()": "AttributeError", "session.reload()": "AttributeError", "git(reload=True)": "TypeError", "import bridge": "ModuleNotFoundError",
	} {
		assert.Contains(t, s.failure(code), want, code)
	}
	assert.Equal(t, "[]", s.value(`
roots = [git, languages, monorepo, repositories, main_agent_instructions, session, search_web, ls, cat, rg, gather, help]
near = roots + [getattr(root, name, None) for root in roots for name in dir(root)]
[name for value in near for name in dir(value) if "reload" in name.lower() or "host" in name.lower()]`))
	names, err := s.Complete(t.Context(), "")
	require.NoError(t, err)
	assert.Contains(t, names, "git")
	assert.NotContains(t, strings.ToLower(strings.Join(names, " ")), "reload")
	assert.Equal(t, "0", s.value("languages(), monorepo(), repositories(), main_agent_instructions(), ls()\n"+untracked))
}

func TestNoWorkerMessageCanReload(t *testing.T) {
	worker := forgingWorker(t, "reload")
	harmless := builtins.Func("harmle", "", func(context.Context, struct{}) (bool, error) { return true, nil })
	dir := repository(t, nil)
	s := open(t, Options{Dir: dir, WorkerPath: worker, Functions: []builtins.Binding{harmless}})
	assert.Equal(t, "0", s.value(untracked))
	write(t, dir, "new.txt", "")
	assert.Contains(t, s.failure("harmle()"), `"reload", which is not granted`)
	assert.Equal(t, "0", s.value(untracked))
}

func TestARunningSnippetKeepsItsSnapshot(t *testing.T) {
	dir := repository(t, nil)
	var s fixture
	meanwhile := builtins.Func("meanwhile", "", func(ctx context.Context, _ struct{}) (int, error) {
		if err := os.WriteFile(filepath.Join(dir, "new.txt"), nil, 0o644); err != nil {
			return 0, err
		}
		snapshot, err := s.host.Reload(ctx)
		return snapshot.Git.Untracked, err
	})
	s = open(t, Options{Dir: dir, Functions: []builtins.Binding{meanwhile}})
	assert.Equal(t, "(0, 1, 0)", s.value(untracked+", meanwhile(), "+untracked))
	assert.Equal(t, "1", s.value(untracked))
}

func TestChangingDirectoryDropsTheFacts(t *testing.T) {
	dir := repository(t, map[string]string{"my docs/a.txt": "a"})
	s := open(t, Options{Dir: dir})
	assert.Equal(t, "0", s.value(untracked))
	write(t, dir, "new.txt", "")
	assert.ErrorIs(t, s.host.Chdir("nowhere"), os.ErrNotExist)
	assert.Equal(t, "0", s.value(untracked))
	assert.Contains(t, s.command(`/cd "my docs"`), "/my docs")
	assert.Equal(t, "(1, True)", s.value(untracked+`, session["env"]["cwd"].endswith("my docs")`))
}

func TestMaxAgeReloadsBetweenSnippets(t *testing.T) {
	for age, want := range map[time.Duration]string{time.Nanosecond: "1", time.Hour: "0"} {
		dir := repository(t, nil)
		s := open(t, Options{Dir: dir, MaxAge: age})
		assert.Equal(t, "0", s.value(untracked))
		write(t, dir, "new.txt", "")
		assert.Equal(t, want, s.value(untracked))
	}
}

func TestHostCommands(t *testing.T) {
	s := open(t, Options{Dir: folder(t, nil)})
	s.value("x = 1")
	s.command("/reset")
	assert.Contains(t, s.failure("x"), "NameError")
	for line, want := range map[string]string{
		"/relaod":     `unknown host command "/relaod": there are /reload, /cd, /reset, /digest, /diff, /apply, /discard, /recover, /help, /quit`,
		"/reload now": "/reload takes no argument",
		"/cd":         "/cd needs a folder",
		" /quit ":     ErrQuit.Error(),
	} {
		assert.EqualError(t, s.Command(t.Context(), line, io.Discard, io.Discard), want)
	}
}

func TestCapabilities(t *testing.T) {
	_, err := New(Options{Deny: []builtins.Capability{"network"}})
	assert.EqualError(t, err, `unknown capability "network": there are facts, search, fetch, files, edits and history`)
	s := open(t, Options{Allow: []builtins.Capability{builtins.Facts}, Deny: []builtins.Capability{builtins.Facts}})
	for code, flag := range map[string]string{"git()": "--allow facts", "session": "--allow facts", "ls()": "--allow files"} {
		failure := s.run(code).Error
		require.NotNil(t, failure)
		assert.Equal(t, "NameError", failure.Type)
		assert.Contains(t, failure.Traceback, flag)
	}
}

func TestThePromptNamesRealModules(t *testing.T) {
	s := open(t, Options{})
	lists := regexp.MustCompile(`need no import: (.+)\. To import: (.+)\. `).FindStringSubmatch(s.host.Prompt())
	require.NotNil(t, lists)
	assert.Nil(t, s.run(strings.ReplaceAll(lists[1], " ", ", ")).Error)
	assert.Nil(t, s.run("import "+strings.ReplaceAll(lists[2], " ", ", ")).Error)
}

func TestAnEmbeddersFunction(t *testing.T) {
	type order struct {
		ID int `json:"id"`
	}
	price := builtins.Func("price", "The price of an order.", func(_ context.Context, in order) (map[string]float64, error) {
		if in.ID != 1 {
			return nil, &sandbox.Exception{Type: "LookupError", Message: "no such order"}
		}
		return map[string]float64{"total": 20}, nil
	})
	for _, inProcess := range []bool{false, true} {
		s := open(t, Options{Functions: []builtins.Binding{price}, InProcess: inProcess})
		assert.Equal(t, "{'total': 20.0}", s.value("await price(id=1)"))
		assert.Equal(t, "LookupError: no such order", s.failure("price(2)"))
		assert.Contains(t, s.run("help(price)").Stdout, "The price of an order.")
		assert.Contains(t, s.run("help()").Stdout, "price(id)")
	}
}

func TestProjectContextIsBriefAndSteady(t *testing.T) {
	dir := repository(t, map[string]string{"main.go": "package main\n", "CLAUDE.md": "A long guide.\n"})
	write(t, dir, "draft.go", "package main\n")
	s := open(t, Options{Dir: dir})
	first, err := s.host.ProjectContext(t.Context())
	require.NoError(t, err)
	assert.Regexp(t, `^{"project":{"root":.*"host":{.*"git":{.*"untracked":1,.*"languages":{"primary":"go",.*`+
		`"monorepo":{.*"repositories":{"count":1,.*"guidance":{"is_found":true,.*CLAUDE.md.*"warnings":\[\]}}$`, string(first))
	assert.NotRegexp(t, "draft.go|long guide|elapsed", string(first))
}

func TestWhatIsUnknownOfAnUnreadableRepositoryIsNone(t *testing.T) {
	dir := repository(t, map[string]string{"a.txt": ""})
	write(t, dir, "broken/.git", "gitdir: gone")
	s := open(t, Options{Dir: dir})
	assert.Equal(t, "(True, ['path', 'root', 'error'], 0)", s.value(`good, bad = repositories()["repositories"]
list(bad) == list(good), [key for key in bad if bad[key] is not None], good["modified"]`))
	brief, err := s.host.ProjectContext(t.Context())
	require.NoError(t, err)
	assert.Contains(t, string(brief), `{"path":"broken","branch":null,"is_changes":null}`)
}
