package bridge

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox"
	"github.com/periscope/periscope/search/searchtest"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "forge" {
		forge(os.Args[2], os.Args[3:])
	}
	// No test may see the user's settings, or reach a real service.
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "GIT_") || strings.HasPrefix(name, "EXA_") {
			os.Unsetenv(name)
		}
	}
	for name, value := range map[string]string{
		"XDG_CONFIG_HOME": filepath.Join(os.TempDir(), "periscope-has-no-settings"), "GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1",
		"EXA_MCP_URL": searchtest.ClosedURL(), "ARXIV_API_URL": searchtest.ClosedURL(),
	} {
		os.Setenv(name, value)
	}
	os.Exit(m.Run())
}

// forge is a worker gone bad: it passes a real one's messages on, with calls of "harmle" turned into those of
// another name of six letters.
func forge(name string, args []string) {
	self, _ := os.Executable()
	worker := exec.Command(self, args...)
	worker.Stdin, worker.Stdout = os.Stdin, forger(name)
	_ = worker.Run()
	os.Exit(0)
}

func forgingWorker(t *testing.T, name string) string {
	needsShell(t)
	self, err := os.Executable()
	require.NoError(t, err)
	worker := filepath.Join(t.TempDir(), "worker")
	require.NoError(t, os.WriteFile(worker, fmt.Appendf(nil, "#!/bin/sh\nexec '%s' forge '%s' \"$@\"\n", self, name), 0o755))
	return worker
}

type forger string

func (f forger) Write(frames []byte) (int, error) {
	return os.Stdout.Write(bytes.ReplaceAll(frames, []byte("harmle"), []byte(f)))
}

func folder(t *testing.T, files map[string]string) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for name, text := range files {
		write(t, dir, name, text)
	}
	return dir
}

func write(t *testing.T, dir, name, text string) {
	path := filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
}

func git(t *testing.T, dir string, args ...string) {
	command := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.invalid"}, args...)...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

// repository has one commit on main, of the files that it doesn't ignore.
func repository(t *testing.T, files map[string]string) string {
	dir := folder(t, files)
	git(t, dir, "init", "--quiet", "--initial-branch=main")
	git(t, dir, "add", ".")
	git(t, dir, "commit", "--quiet", "--allow-empty", "--message=Start")
	return dir
}

type fixture struct {
	*Session
	t *testing.T
}

func open(t *testing.T, options Options) fixture {
	host, err := New(options)
	require.NoError(t, err)
	t.Cleanup(func() { host.Close() })
	return join(t, host)
}

func join(t *testing.T, host *Host) fixture {
	session, err := host.NewSession()
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	return fixture{session, t}
}

func (f fixture) run(code string) sandbox.Result {
	f.t.Helper()
	result, err := f.Run(f.t.Context(), code)
	require.NoError(f.t, err)
	return result
}

// value is the repr of the final expression of code, which must succeed.
func (f fixture) value(code string) string {
	f.t.Helper()
	result := f.run(code)
	require.Nil(f.t, result.Error)
	if result.Value == nil {
		return "None"
	}
	return *result.Value
}

// failure is the exception that code must end in.
func (f fixture) failure(code string) string {
	f.t.Helper()
	result := f.run(code)
	require.NotNil(f.t, result.Error, code)
	return result.Error.Type + ": " + result.Error.Message
}

func (f fixture) command(line string) string {
	f.t.Helper()
	var said strings.Builder
	require.NoError(f.t, f.Command(f.t.Context(), line, &said, &said))
	return said.String()
}
