package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/periscope/periscope/search/searchtest"
)

// TestMain puts this test binary on PATH as periscope.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"periscope": main}) }

// isolation keeps a command from the user's settings, and from any real service.
func isolation(home string) []string {
	return []string{
		"XDG_CONFIG_HOME=" + home, "XDG_STATE_HOME=" + home, "XDG_CACHE_HOME=" + home, "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.invalid", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.invalid",
		"EXA_MCP_URL=" + searchtest.ClosedURL(), "ARXIV_API_URL=" + searchtest.ClosedURL(),
	}
}

func TestScripts(t *testing.T) {
	formats, err := filepath.Abs("testdata/formats")
	require.NoError(t, err)
	exa, arxiv := searchtest.NewExa(t), searchtest.NewArxiv(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, isolation(filepath.Join(env.WorkDir, "home"))...)
			env.Vars = append(env.Vars, "FORMATS="+formats, "FAKE_EXA="+exa.URL, "FAKE_ARXIV="+arxiv.URL)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "resave": resave},
	})
}

// expectStatus is "status N PROGRAM ARG...": the program must exit with N.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// resave is "resave notepad|powershell|latin1 FROM TO": it saves a file as that program would.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	text := strings.ReplaceAll(ts.ReadFile(args[1]), "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	ts.Check(err)
	saved := map[string]string{"notepad": "\uFEFF" + text, "powershell": utf16, "latin1": strings.ReplaceAll(text, "é", "\xe9")}[args[0]]
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(saved), 0o644))
}

func program(t *testing.T, dir, name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir = dir
	command.Env = append(isolation(t.TempDir()), "PATH="+os.Getenv("PATH"), "SYSTEMROOT="+os.Getenv("SYSTEMROOT"), "TMP="+os.TempDir())
	return command
}

// output runs a command that must succeed.
func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	require.NoError(t, err, "%s%s", stdout, &stderr)
	return string(stdout)
}

func write(t *testing.T, dir, name, text string) {
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
}

// shop is a repository on main, with three Go files and a Python one. One of them is modified.
func shop(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range []string{"main.go", "cart.go", "stock.go"} {
		write(t, dir, name, "package main\n")
	}
	write(t, dir, "price.py", "PRICE = 1999  # TODO: tax\n")
	for _, words := range []string{"init --quiet --initial-branch=main", "add .", "commit --quiet --message=Start"} {
		output(t, program(t, dir, "git", strings.Fields(words)...))
	}
	write(t, dir, "cart.go", "package main\n\ntype Cart struct{}\n")
	return dir
}
