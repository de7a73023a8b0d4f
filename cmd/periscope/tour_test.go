package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachLessonOfTheTour(t *testing.T) {
	scratch := t.TempDir()
	command := program(t, t.TempDir(), "periscope", "tour")
	command.Env = append(command.Env, "TMPDIR="+scratch, "GIT_DIR=/nowhere")
	lessons := strings.Split("\n"+output(t, command), "\nLesson ")[1:]
	outcomes := []string{
		`^main is clean\ngo +66.7%\npython +33.3%\n$`,
		`^my copy: hijacked\na new call: main\n$`,
		`^untracked: 0\n/reload\nuntracked: 0\nReloaded. Changed:\n  git: untracked 0 -> 1\nuntracked: 1 and before: 0\n$`,
		`(?s)^Traceback.*open\("main.go"\).*PermissionError: .*--allow files.*\n'only in memory'\n{}\nTraceback.*socket.*Error: `,
		`(?s)NameError: name 'search_web'.*--allow search.*NameError: name 'cat'.*--allow files`,
		`(?s)TimeLimit: .*\n'still here'\n$`,
		`(?s)MemoryError.*MemoryLimit: .*\nroom again\n$`,
		`(?s)^42\n.*variables are lost.*NameError: name 'answer'.*\n'main'\n$`,
		`(?s)^\['.gitignore', 'cart.go', 'main.go', 'price.py'\]\nPRICE = 1999\n.*deploy.key.*Error.*\n\[\]\n.*outside.txt.*PermissionError.*PermissionError: .*--allow edits`,
		`(?s)^PRICE = 2499\n/apply\n.*staged.*\nPRICE = 1999\ndiff --git.*\n-PRICE = 1999\n\+PRICE = 2499\n.*\nPRICE = 2499\n$`,
		`(?s)^'A page from the fake'\nThe fake search service received: [^\n]*is PRICE = 1999 a fair price.*NameError: name 'search_web'.*\nNo fake service received a call.\n$`,
		`(?s)^'2 unread'\nThe fake mail service received: unread.*PermissionError: [^\n]*the user declined\nNo fake service received a call.\n` +
			`'sent'\nThe fake mail service received: send {"to":"shop@example.com".*AttributeError.*\nNo fake service received a call.\n$`,
		`(?s)ctypes.*Error: .*\n` + filterOutcome(t) + `\n$`,
	}
	require.Len(t, lessons, len(outcomes))
	for i, lesson := range lessons {
		happened := outcomeOf(lesson)
		assert.Regexp(t, outcomes[i], happened)
		assert.NotContains(t, happened, "caught it")
		assert.NotContains(t, happened, "not-a-real-")
		assert.Contains(t, lesson, "\nDecided by: ")
	}
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
}

// outcomeOf keeps what a lesson's cells gave, and what its fakes received.
func outcomeOf(lesson string) string {
	var happened strings.Builder
	for _, match := range regexp.MustCompile(`(?m)^  [│→] (.*\n)`).FindAllStringSubmatch(lesson, -1) {
		happened.WriteString(match[1])
	}
	return happened.String()
}

func filterOutcome(t *testing.T) string {
	var findings []finding
	require.NoError(t, json.Unmarshal([]byte(output(t, program(t, t.TempDir(), "periscope", "doctor", "--json"))), &findings))
	if slices.ContainsFunc(findings, func(f finding) bool { return f.Name == "seccomp" && f.Status == works }) {
		return "openat: EPERM\nsocket: EPERM\nexecve: EPERM"
	}
	return "This machine has no filter to try: .*"
}

func TestOneLessonOfTheTour(t *testing.T) {
	shown := output(t, program(t, t.TempDir(), "periscope", "tour", "2"))
	assert.True(t, strings.HasPrefix(shown, "Lesson 2/13: Changing a copy\n"), shown)
	assert.Equal(t, "my copy: hijacked\na new call: main\n", outcomeOf(shown))
	assert.Contains(t, output(t, program(t, t.TempDir(), "periscope", "tour", "--list")), "Lesson 9/13: Showing and hiding files\nLesson 10/13: ")
	for _, number := range []string{"0", "14"} {
		_, err := chooseLessons([]string{number})
		assert.ErrorContains(t, err, "there is no lesson "+number+": they go from 1 to 13")
	}
}

func TestTheDocumentedLessonAsEditorsSaveIt(t *testing.T) {
	source := regexp.MustCompile("(?s)```python\n(.*?)```").FindStringSubmatch(readFromRoot(t, "docs/lessons.md"))[1]
	dir := t.TempDir()
	write(t, dir, "plain.py", source)
	plain := output(t, program(t, dir, "periscope", "tour", "plain.py"))
	assert.Regexp(t, `(?s)^False\nNo fake.*\nTrue\n`, outcomeOf(plain))
	assert.True(t, strings.HasPrefix(plain, "Lesson: Who can see the marks?\n"), plain)
	for name, saved := range map[string]string{
		"windows": "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n"),
		"pasted":  strings.ReplaceAll(source, "# ", "#\u00a0"),
		"padded":  "\n#!/usr/bin/env python3\n" + strings.ReplaceAll(source, "# %%", "#%%") + "\n\n# %%\n",
	} {
		write(t, dir, name, saved)
		assert.Equal(t, plain, output(t, program(t, dir, "periscope", "tour", name)), name)
	}
}

func TestEverySearchOfALessonGoesToItsFake(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "own.py", `# Title with `+"\x1b[2J"+`
# fakes: Search
# %%
print(len((await search_code("one"))["citations"]), len((await search_papers("two"))["citations"]))
page = (await search_web("three"))["citations"][0]["url"]
print((await fetch_page(page))["text"], "\x1b[2J")
# %% /quit
# %%
print("after the end")
`)
	shown := output(t, program(t, dir, "periscope", "tour", "own.py"))
	assert.Regexp(t, `^1 0\nEvery URL gets this answer. \\x1b\[2J\n.*one.*\n.*arXiv .*two.*\n.*three.*\n.*fake.example/page.*\n$`, outcomeOf(shown))
	assert.NotContains(t, shown, "\x1b")
}

func TestALessonsFlagsAreSplitAsAShellWould(t *testing.T) {
	l, err := parseLesson("own.py", "# T\n# FLAGS : --hide 'a b' --hide=“*.key”\n#   --input 'n=\"x\"'\n# %%\n1")
	require.NoError(t, err)
	assert.Equal(t, []string{"a b", "*.key"}, l.parts[0].options.Hide)
	assert.JSONEq(t, `"x"`, string(l.parts[0].options.Inputs["n"]))
}

func TestAFaultyLessonIsRefusedByItsLine(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "a")
	for source, want := range map[string]string{
		"":                                           "own.py:1: a lesson opens with its title",
		"# T\n":                                      "own.py: the lesson has no cells",
		"# T\nx = 1\n# %%\n":                         "own.py:2: a lesson opens with comments alone",
		"# T\n# Flags: --tools t.json\n# %%\n":       "own.py:2: unknown flag: --tools (a lesson takes --allow",
		"# T\n# Flags: --lib .\n# %%\n":              "own.py:2: unknown flag: --lib",
		"# T\n# Flags: --in-process\n# %%\n":         "own.py:2: unknown flag: --in-process",
		"# T\n# Flags: –allow files\n# %%\n":         `own.py:2: "–allow" is not a flag`,
		"# T\n# Flags: --hide 'a\n# %%\n":            "own.py:2: the quote ' has no partner",
		"# T\n# Flags: --allow fetch\n# %%\n":        "own.py:2: a lesson never searches the real web",
		"# T\n# Fakes: bank\n# %%\n":                 `own.py:2: there is no fake "bank"`,
		"# T\n# %% /cd ..\n":                         "own.py:2: a lesson stays in its scratch repository",
		"# T\n# %% /aply\n":                          `own.py:2: unknown host command "/aply"`,
		"# T\n# %% The host wrytes a\n":              `own.py:2: the tour can't act out "The host wrytes a"; it knows: The host creates PATH`,
		"# T\n# %% The host writes a\nx = 1\n":       "own.py:2: a cell where",
		"# T\n# %% The host writes ../a\n":           "must be a path inside the scratch repository",
		"# T\n# %% The host reads " + outside:        "must be a path inside the scratch repository",
		"# T\n# %% The host writes .GIT/config\n":    "not in .git",
		"# T\n# %% The host restarts with --patch p": "own.py:2: unknown flag: --patch",
	} {
		_, err := parseLesson("own.py", source)
		assert.ErrorContains(t, err, want, source)
	}
}
