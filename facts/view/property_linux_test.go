package view

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

var propertySeeds = flag.Int("property.seeds", 40, "how many random sessions to compare with a real folder")

// TestTheViewBehavesAsARealFolder runs the same random calls on a view and on a copy of its folder. The view's
// patch, and its apply, must then each turn the original into that copy.
func TestTheViewBehavesAsARealFolder(t *testing.T) {
	defer syscall.Umask(syscall.Umask(umask))
	start := map[string]string{
		"a": "one\ntwo\n", "b/a": "bin\x00ary", "b/b/a": "no line end", "b/c": "-> ../a", "c": "-> b", "d e/a": "", "d e/b/c": "x\r\ny\r\n", "é\xff": "one\ntwo\n",
	}
	for seed := range uint64(*propertySeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			original, mirror, patched := folder(t, start), folder(t, start), folder(t, start)
			v := editing(t, original, Options{})
			p := &player{fixture: v, random: rand.New(rand.NewPCG(seed, 0)), top: original, mirror: mirror}
			isScratch := seed%8 == 7
			if isScratch {
				p.top, p.mirror = Scratch+"/work", folder(t, nil)
				require.NoError(t, v.MakeDir(t.Context(), p.top, 0o777))
			}
			for range 6 {
				before := tree(t, p.mirror)
				for range 40 {
					p.play()
				}
				after := tree(t, p.mirror)
				require.Equal(t, after, p.tree(p.top), p.log)
				if changes := v.next(); !isScratch {
					require.Equal(t, difference(before, after), summary(changes), p.log)
				}
				p.undoneSnippet()
			}
			require.Equal(t, start, onDisk(t, original), "nothing is written before an apply")
			if isScratch {
				require.Empty(t, v.Changes())
				return
			}
			require.ElementsMatch(t, slices.Collect(maps.Keys(onDisk(t, mirror))), v.paths())
			git(t, patched, string(v.Patch(v.Changes())), "apply", "--allow-empty")
			require.Equal(t, asGitSees(tree(t, mirror)), asGitSees(tree(t, patched)), p.log)
			require.NoError(t, v.tryApply(), p.log)
			require.Equal(t, tree(t, mirror), tree(t, original), p.log)
			require.Equal(t, asGitSees(tree(t, mirror)), asGitSees(p.tree(p.top)), p.log)
			require.Zero(t, v.staged.used.original)
		})
	}
}

func difference(before, after map[string]string) (lines []string) {
	file := func(described string) string {
		if strings.HasPrefix(described, "d") {
			return ""
		}
		return described
	}
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		switch old, fresh := file(before[name]), file(after[name]); {
		case old == fresh:
		case old == "":
			lines = append(lines, "added "+name)
		case fresh == "":
			lines = append(lines, "removed "+name)
		default:
			lines = append(lines, "modified "+name)
		}
	}
	return lines
}

// asGitSees drops folders, and all of a mode but the kind and the owner's right to run.
func asGitSees(entries map[string]string) map[string]string {
	files := map[string]string{}
	for name, described := range entries {
		if described[0] != 'd' {
			files[name] = described[:1] + described[3:4] + described[10:]
		}
	}
	return files
}

type player struct {
	fixture
	random      *rand.Rand
	top, mirror string
	log         string
}

func (p *player) tree(folder string) map[string]string {
	entries := map[string]string{}
	infos, err := p.ReadDir(p.t.Context(), folder)
	require.NoError(p.t, err)
	for _, info := range infos {
		text := info.Link
		if info.Mode.IsDir() {
			maps.Copy(entries, p.tree(info.Path))
		} else if info.Mode.IsRegular() {
			text = p.text(info.Path)
			require.EqualValues(p.t, len(text), info.Size)
		}
		entries[info.Path[len(p.top)+1:]] = fmt.Sprintf("%v %s", info.Mode, text)
	}
	return entries
}

func (p *player) name() string {
	var parts []string
	for range 1 + p.random.IntN(5)/2 {
		parts = append(parts, []string{"a", "a", "b", "b", "b", "c", "d e", "é\xff", "A"}[p.random.IntN(9)])
	}
	return "/" + path.Join(parts...)
}

// undoneSnippet makes calls on the view alone, and rolls them back.
func (p *player) undoneSnippet() {
	if p.IsScratch(p.top) {
		return
	}
	for range 15 {
		_, onView, _ := p.pick()
		_, _ = onView()
	}
	p.End()
	p.RollBack()
	require.NoError(p.t, p.Begin(p.Layout()))
	require.Equal(p.t, tree(p.t, p.mirror), p.tree(p.top), p.log)
}

func (p *player) play() {
	call, onView, onDisk := p.pick()
	got, err := onView()
	if p.log += fmt.Sprintf("%s: %v\n", call, err); errnoOf(err) == eperm {
		return // Moving a symlink is the one thing that only the real folder allows.
	}
	want, realErr := onDisk()
	errno, _ := errors.AsType[syscall.Errno](realErr)
	require.Equal(p.t, int(errno), errnoOf(err), p.log)
	if require.Equal(p.t, realErr == nil, err == nil, p.log); err == nil {
		require.Equal(p.t, want, got, p.log)
	}
}

func (p *player) pick() (call string, onView, onDisk func() (string, error)) {
	ctx, name, other, number := p.t.Context(), p.name(), p.name(), int64(p.random.IntN(12))
	viewed, actual := p.top+name, p.mirror+name
	data := []byte([]string{"x", "line\n", "\x00\x01", "\r\n-- \n", "\xff\n"}[p.random.IntN(5)])
	mode := []fs.FileMode{0o700, 0o755, 0o777}[p.random.IntN(3)]
	change := func(label string, inView, inFolder func() error) (string, func() (string, error), func() (string, error)) {
		return fmt.Sprintf("%s %q", label, name), func() (string, error) { return "", inView() }, func() (string, error) { return "", inFolder() }
	}
	opened := func(flags int, use func(*os.File) (int, error)) func() error {
		return func() error {
			file, err := os.OpenFile(actual, os.O_WRONLY|flags, 0o666)
			if err == nil && use != nil {
				_, err = use(file)
			}
			_ = file.Close()
			return err
		}
	}
	switch kind := p.random.IntN(16); kind {
	case 0, 1:
		return change("create", func() error { return p.Create(ctx, viewed, 0o666, false) }, opened(os.O_CREATE, nil))
	case 2:
		return change("create new", func() error { return p.Create(ctx, viewed, 0o666, true) }, opened(os.O_CREATE|os.O_EXCL, nil))
	case 3:
		return change(fmt.Sprintf("write %q at %d", data, number), func() error { return p.WriteAt(ctx, viewed, number, data) },
			opened(0, func(file *os.File) (int, error) { return file.WriteAt(data, number) }))
	case 4:
		return change(fmt.Sprintf("append %q", data), func() error { return p.Append(ctx, viewed, data) },
			opened(os.O_APPEND, func(file *os.File) (int, error) { return file.Write(data) }))
	case 5:
		return change(fmt.Sprint("truncate to ", number), func() error { return p.Truncate(ctx, viewed, number) }, func() error { return os.Truncate(actual, number) })
	case 6, 7:
		return change("mkdir", func() error { return p.MakeDir(ctx, viewed, mode) }, func() error { return os.Mkdir(actual, mode) })
	case 8:
		return change("unlink", func() error { return p.Remove(ctx, viewed) }, func() error { return syscall.Unlink(actual) })
	case 9:
		return change("rmdir", func() error { return p.RemoveDir(ctx, viewed) }, func() error { return syscall.Rmdir(actual) })
	case 10, 11, 12:
		return change(fmt.Sprintf("rename to %q", other), func() error { return p.Rename(ctx, viewed, p.top+other) }, func() error { return syscall.Rename(actual, p.mirror+other) })
	case 13:
		return change(fmt.Sprint("chmod ", mode), func() error { return p.SetMode(ctx, viewed, mode) }, func() error { return os.Chmod(actual, mode) })
	case 14:
		return fmt.Sprintf("read %q", name), func() (string, error) { return p.tryRead(viewed) }, func() (string, error) {
			data, err := os.ReadFile(actual)
			return string(data), err
		}
	}
	followsLink, stat := number%2 == 0, os.Lstat
	if followsLink {
		stat = os.Stat
	}
	return fmt.Sprintf("stat %q %v", name, followsLink), func() (string, error) {
			info, err := p.Stat(ctx, viewed, followsLink)
			return info.Mode.String(), err
		}, func() (string, error) {
			info, err := stat(actual)
			if err != nil {
				return "", err
			}
			return info.Mode().String(), nil
		}
}
