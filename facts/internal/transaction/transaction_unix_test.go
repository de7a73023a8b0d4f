//go:build unix

package transaction

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/facts/internal/scan"
)

// A tree maps a path to "/" for a folder, "-> target" for a symlink, or a file's text, which "#!" makes executable.
var (
	before = map[string]string{
		"edited": "old", "gone": "gone", "link": "-> edited", "was-file": "file", "was-folder": "/", "was-folder/x": "x", "z": "/", "z/edited": "old",
	}
	after = map[string]string{
		"edited": "#!new", "link": "a file", "new": "/", "new/added": strings.Repeat("added", 100), "was-file": "/", "was-file/y": "y", "was-folder": "file", "z": "/", "z/edited": "new",
	}
)

func content(tree map[string]string, name string) Content {
	text, exists := tree[name]
	switch target, isLink := strings.CutPrefix(text, "-> "); {
	case !exists:
		return Content{}
	case text == "/":
		return Content{true, fs.ModeDir | 0o755, nil}
	case isLink:
		return Content{true, fs.ModeSymlink | 0o777, []byte(target)}
	case strings.HasPrefix(text, "#!"):
		return Content{true, 0o755, []byte(text)}
	}
	return Content{true, 0o644, []byte(text)}
}

func steps() (steps []Step) {
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if before[name] != after[name] {
			steps = append(steps, Step{name, content(before, name), content(after, name)})
		}
	}
	return steps
}

func plant(t *testing.T) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		switch c, full := content(before, name), filepath.Join(root, name); c.Mode.Type() {
		case fs.ModeDir:
			require.NoError(t, os.Mkdir(full, 0o755))
		case fs.ModeSymlink:
			require.NoError(t, os.Symlink(string(c.Data), full))
		default:
			require.NoError(t, os.WriteFile(full, c.Data, c.Mode))
		}
	}
	return root
}

func read(t *testing.T, root string) map[string]string {
	tree := map[string]string{}
	require.NoError(t, filepath.WalkDir(root, func(full string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(full, root+"/")
		if target, err := os.Readlink(full); err == nil {
			tree[name] = "-> " + target
		} else if data, err := os.ReadFile(full); err == nil {
			info, _ := entry.Info()
			assert.True(t, strings.HasPrefix(name, scan.ApplyFolder) || info.Mode()&0o100 != 0 == strings.HasPrefix(string(data), "#!"), name)
			tree[name] = string(data)
		} else if full != root {
			tree[name] = "/"
		}
		return err
	}))
	return tree
}

func admitAll(string) error { return nil }

// TestMain is also the process that tests kill, deprive of room, or run as nobody.
func TestMain(m *testing.M) {
	if len(os.Args) != 5 || os.Args[1] != "child" {
		os.Exit(m.Run())
	}
	action, root := os.Args[2], os.Args[3]
	count, _ := strconv.Atoi(os.Args[4])
	switch action {
	case "full":
		signal.Ignore(syscall.SIGXFSZ)
		_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: 100})
	case "nobody":
		_ = syscall.Setuid(nobody)
	}
	w, err := lock(root)
	if err == nil {
		w.pause = func() error {
			if count--; count == 0 {
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			}
			return nil
		}
		if action == "undo" {
			_, err = w.recover(true, admitAll)
		} else {
			_, err = w.Commit(context.Background(), steps())
		}
	}
	fmt.Print(err)
	os.Exit(0)
}

const nobody = 65534

func child(t *testing.T, action, root string, killedAt int) (said string, isKilled bool) {
	self, err := os.Executable()
	require.NoError(t, err)
	output, err := exec.Command(self, "child", action, root, strconv.Itoa(killedAt)).Output()
	return string(output), err != nil
}

func TestAKilledCommitLeavesWholeFilesAndCanBeFinishedOrUndone(t *testing.T) {
	interrupted := 0
	for killedAt := 1; ; killedAt++ {
		for _, recovery := range []string{"finish", "undo", "finish a killed undo"} {
			root := plant(t)
			if said, isKilled := child(t, "commit", root, killedAt); !isKilled {
				require.Equal(t, "<nil>", said)
				require.Equal(t, after, read(t, root))
				require.Greater(t, interrupted, 20)
				return
			}
			for name, text := range read(t, root) {
				require.True(t, strings.HasPrefix(name, scan.ApplyFolder) || text == before[name] || text == after[name], name)
			}
			if Check(root) == nil {
				_, err := Recover(root, false, admitAll)
				require.ErrorIs(t, err, fs.ErrNotExist)
				require.Equal(t, before, read(t, root))
				break
			}
			interrupted++
			_, err := Lock(root)
			require.ErrorIs(t, err, ErrInterrupted)
			want := after
			if recovery == "undo" {
				want = before
			} else if recovery != "finish" {
				if _, isKilled := child(t, "undo", root, 1+killedAt/6); !isKilled {
					require.Equal(t, before, read(t, root))
					continue
				}
			}
			_, err = Recover(root, recovery == "undo", admitAll)
			require.NoError(t, err)
			require.Equal(t, want, read(t, root), "%s at %d", recovery, killedAt)
		}
	}
}

func TestAWriteThatFailsAnywhereUndoesAll(t *testing.T) {
	for failsAt := 1; ; failsAt++ {
		root, count := plant(t), failsAt
		w, err := Lock(root)
		require.NoError(t, err)
		w.pause = func() error {
			if count--; count == 0 {
				return syscall.ENOSPC
			}
			return nil
		}
		_, err = w.Commit(t.Context(), steps())
		w.Unlock()
		if count > 0 {
			require.NoError(t, err)
			require.Greater(t, failsAt, 15)
			return
		}
		require.ErrorIs(t, err, syscall.ENOSPC)
		require.Equal(t, before, read(t, root), failsAt)
	}
}

func TestAFullDiskChangesNothing(t *testing.T) {
	root := plant(t)
	said, _ := child(t, "full", root, 0)
	assert.Equal(t, `"new/added" can't be written: file too large`, said)
	assert.Equal(t, before, read(t, root))
}

func TestAReadOnlyFolderChangesNothing(t *testing.T) {
	for folder, want := range map[string]string{"z": `"z/edited" can't be written: permission denied`, ".": "the workspace's root can't be written: permission denied"} {
		root := plant(t)
		if os.Geteuid() == 0 {
			require.NoError(t, os.Chmod(filepath.Dir(root), 0o755))
			require.NoError(t, filepath.WalkDir(root, func(name string, _ fs.DirEntry, _ error) error { return os.Lchown(name, nobody, -1) }))
		}
		require.NoError(t, os.Chmod(filepath.Join(root, folder), 0o555))
		said, _ := child(t, "nobody", root, 0)
		require.NoError(t, os.Chmod(filepath.Join(root, folder), 0o755))
		assert.Equal(t, want, said)
		assert.Equal(t, before, read(t, root))
	}
}

// interrupt gives a root in which a commit was killed before its last file.
func interrupt(t *testing.T) string {
	for killedAt := 30; killedAt > 0; killedAt-- {
		if root := plant(t); func() bool { child(t, "commit", root, killedAt); return Check(root) != nil }() && read(t, root)["z/edited"] == "old" {
			return root
		}
	}
	t.Fatal("no commit was interrupted")
	return ""
}

func TestRecoveringOverwritesNoLaterChange(t *testing.T) {
	root := interrupt(t)
	require.NoError(t, os.WriteFile(filepath.Join(root, "z/edited"), []byte("user's"), 0o644))
	_, err := Recover(root, false, admitAll)
	assert.ErrorContains(t, err, `"z/edited" can't be written: it changed on disk meanwhile`)
	_, err = Recover(root, true, admitAll)
	require.NoError(t, err)
	want := maps.Clone(before)
	want["z/edited"] = "user's"
	assert.Equal(t, want, read(t, root))
}

func TestAPlanThatCameWithTheRepositoryIsNotTrusted(t *testing.T) {
	root := plant(t)
	require.NoError(t, os.Mkdir(filepath.Join(root, scan.ApplyFolder), 0o755))
	for plan, want := range map[string]string{
		`{"version":1,"entries":[{"path":"Li4veA=="}]}`: `"../x" is no path inside the workspace`,
		`{"version":1,"entries":[{"path":"Z29uZQ=="}]}`: `"gone": permission denied`,
		`{"version":2}`: "its version is 2",
		`{"version":`:   "unexpected end",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(root, scan.ApplyFolder, planName), []byte(plan), 0o644))
		_, err := Recover(root, false, func(string) error { return fs.ErrPermission })
		assert.ErrorContains(t, err, want)
	}
}

func TestTwoCommitsNeverOverlap(t *testing.T) {
	root := plant(t)
	w, err := Lock(root)
	require.NoError(t, err)
	defer w.Unlock()
	said, _ := child(t, "commit", root, 0)
	assert.Equal(t, errBusy.Error(), said)
}

func TestAFolderSwappedForASymlinkAtAnyMomentDivertsNothing(t *testing.T) {
	for swapsAt := 1; swapsAt < 25; swapsAt++ {
		root, count := plant(t), swapsAt
		require.NoError(t, os.Mkdir(filepath.Join(root, "private"), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(root, "private/edited"), []byte("old"), 0o644))
		w, err := Lock(root)
		require.NoError(t, err)
		w.pause = func() error {
			if count--; count == 0 {
				require.NoError(t, os.Rename(filepath.Join(root, "z"), filepath.Join(root, "moved")))
				require.NoError(t, os.Symlink("private", filepath.Join(root, "z")))
			}
			return nil
		}
		_, _ = w.Commit(t.Context(), steps())
		w.Unlock()
		require.Equal(t, map[string]string{"edited": "old"}, read(t, filepath.Join(root, "private")))
	}
}
