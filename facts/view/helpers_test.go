package view

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) {
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "GIT_") {
			_ = os.Unsetenv(name)
		}
	}
	_ = os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	_ = os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	os.Exit(m.Run())
}

// folder makes files from their texts. One that starts with "-> " is a symlink.
func folder(t *testing.T, files map[string]string) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for name, text := range files {
		put(t, dir, name, text)
	}
	return dir
}

func put(t *testing.T, dir, name, text string) {
	name = filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
	if target, isLink := strings.CutPrefix(text, "-> "); !isLink {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	} else if err := os.Symlink(target, name); err != nil {
		t.Skip("can't make symlinks: ", err)
	}
}

func git(t *testing.T, dir, input string, args ...string) {
	command := exec.Command("git", args...)
	command.Dir, command.Stdin = dir, strings.NewReader(input)
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s\n%s", output, input)
}

func repository(t *testing.T, files map[string]string, initFlags ...string) string {
	dir := folder(t, files)
	git(t, dir, "", append([]string{"init", "--quiet"}, initFlags...)...)
	git(t, dir, "", "add", ".")
	return dir
}

// onDisk gives files as folder takes them.
func onDisk(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	for name, described := range tree(t, dir) {
		if mode, text, _ := strings.Cut(described, " "); mode[0] == 'L' {
			files[name] = "-> " + text
		} else if mode[0] != 'd' {
			files[name] = text
		}
	}
	return files
}

// tree describes all but .git, each entry by its mode and its text.
func tree(t *testing.T, dir string) map[string]string {
	entries := map[string]string{}
	require.NoError(t, filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == dir {
			return err
		} else if entry.Name() == ".git" {
			return fs.SkipDir
		}
		info, err := entry.Info()
		require.NoError(t, err)
		text, _ := os.Readlink(name)
		if info.Mode().IsRegular() {
			data, err := os.ReadFile(name)
			require.NoError(t, err)
			text = string(data)
		}
		entries[filepath.ToSlash(name[len(dir)+1:])] = fmt.Sprintf("%v %s", info.Mode(), text)
		return nil
	}))
	return entries
}

type fixture struct {
	Owner
	t *testing.T
}

func editing(t *testing.T, dir string, options Options, libraries ...string) fixture {
	options.Reads, options.Writes = true, true
	return fixture{New(Layout{Root: filepath.ToSlash(dir), Libraries: libraries}, options), t}
}

// next ends a snippet and begins another.
func (f fixture) next() []Change {
	changes, _ := f.End()
	require.NoError(f.t, f.Begin(f.Layout()))
	return changes
}

func (f fixture) tryWrite(name, text string) error {
	err := f.Create(f.t.Context(), name, 0o666, false)
	if err == nil {
		err = f.Truncate(f.t.Context(), name, 0)
	}
	if err == nil {
		err = f.Append(f.t.Context(), name, []byte(text))
	}
	return err
}

func (f fixture) write(name, text string) {
	f.t.Helper()
	require.NoError(f.t, f.tryWrite(name, text))
}

func (f fixture) tryRead(name string) (string, error) {
	data, _, err := f.Read(f.t.Context(), name, 0, 1<<20, nil)
	return string(data), err
}

func (f fixture) text(name string) string {
	f.t.Helper()
	text, err := f.tryRead(name)
	require.NoError(f.t, err)
	return text
}

func (f fixture) names(folder string) []string {
	f.t.Helper()
	infos, err := f.ReadDir(f.t.Context(), folder)
	require.NoError(f.t, err)
	names := []string{}
	for _, info := range infos {
		names = append(names, path.Base(info.Path))
	}
	return names
}

func (f fixture) paths() (paths []string) {
	listing, err := f.Files(f.t.Context())
	require.NoError(f.t, err)
	for _, file := range listing.Files {
		paths = append(paths, file.Path)
	}
	return paths
}

func (f fixture) tryApply() error {
	_, err := f.Apply(f.t.Context())
	return err
}

func summary(changes []Change) (lines []string) {
	for _, change := range changes {
		lines = append(lines, change.Kind+" "+change.Path)
	}
	return lines
}
