package facts

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
)

// TestMain shuts out the user's git settings and instruction files.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			os.Unsetenv(name)
		}
	}
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME"} {
		os.Setenv(name, home)
	}
	os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	status := m.Run()
	os.RemoveAll(home)
	os.Exit(status)
}

type files = map[string]string

// folder is a temporary tree.
type folder struct {
	t    *testing.T
	path string
}

func newFolder(t *testing.T, contents files) folder {
	path, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	return folder{t, filepath.ToSlash(path)}.write(contents)
}

// newRepository commits the contents to main.
func newRepository(t *testing.T, contents files) folder {
	return newFolder(t, contents).init().commit()
}

func (f folder) at(name string) folder { return folder{f.t, f.path + "/" + name} }

func (f folder) write(contents files) folder {
	for name, text := range contents {
		require.NoError(f.t, os.MkdirAll(filepath.Dir(f.at(name).path), 0o755))
		require.NoError(f.t, os.WriteFile(f.at(name).path, []byte(text), 0o644))
	}
	return f
}

func (f folder) remove(name string) { require.NoError(f.t, os.RemoveAll(f.at(name).path)) }

func (f folder) link(name, target string) {
	if err := os.Symlink(target, f.at(name).path); err != nil {
		f.t.Skip("no symlinks here:", err)
	}
}

func (f folder) tryGit(args ...string) (string, error) {
	command := exec.Command("git", append([]string{
		"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always",
		"-c", "gc.auto=0", "-c", "maintenance.auto=false",
	}, args...)...)
	command.Dir = f.path
	output, err := command.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

func (f folder) git(args ...string) string {
	f.t.Helper()
	output, err := f.tryGit(args...)
	require.NoError(f.t, err, output)
	return output
}

func (f folder) init() folder {
	require.NoError(f.t, os.MkdirAll(f.path, 0o755))
	f.git("init", "-q", "-b", "main")
	return f
}

func (f folder) commit() folder {
	f.git("add", "-A")
	f.git("commit", "-q", "--allow-empty", "-m", "change")
	return f
}

func (f folder) clone(options ...string) folder {
	clone := newFolder(f.t, nil)
	clone.git(append(append([]string{"clone", "-q"}, options...), "file://"+f.path, ".")...)
	return clone
}

func (f folder) workspace() *Workspace {
	w, err := NewWorkspace(f.path)
	require.NoError(f.t, err)
	// A busy machine must not make a scan stop early.
	w.maxTime *= 30
	return w
}

// read gets one fact of a new snapshot.
func read[T any](f folder, fact func(*Workspace, context.Context) (T, error)) T {
	f.t.Helper()
	value, err := fact(f.workspace(), f.t.Context())
	require.NoError(f.t, err)
	return value
}

func pathsOf(listed []File) []string {
	paths := []string{}
	for _, file := range listed {
		paths = append(paths, file.Path)
	}
	return paths
}

func (f folder) listed() []string { return pathsOf(read(f, (*Workspace).Inventory).Files) }

// savedForms gives a text as various editors save it.
func savedForms(text string) map[string]string {
	inUTF16 := func(text string, high int) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			data = append(data, byte(unit>>(8*(1-high))), byte(unit>>(8*high)))
		}
		return string(data)
	}
	return map[string]string{
		"UTF-8": text, "BOM": "\uFEFF" + text,
		"UTF-16LE": inUTF16("\uFEFF"+text, 1), "UTF-16BE": inUTF16("\uFEFF"+text, 0),
		"UTF-16LE without BOM": inUTF16(text, 1), "UTF-16BE without BOM": inUTF16(text, 0),
	}
}
