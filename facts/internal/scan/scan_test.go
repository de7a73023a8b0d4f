package scan

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

type tree struct {
	t    *testing.T
	root string
}

func newTree(t *testing.T, names ...string) tree {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	made := tree{t, root}
	made.add(names...)
	return made
}

func (tr tree) add(names ...string) {
	for _, name := range names {
		tr.write(name, "x")
	}
}

func (tr tree) write(name, text string) {
	require.NoError(tr.t, os.MkdirAll(filepath.Dir(filepath.Join(tr.root, name)), 0o755))
	require.NoError(tr.t, os.WriteFile(filepath.Join(tr.root, name), []byte(text), 0o644))
}

func (tr tree) remove(name string) { require.NoError(tr.t, os.RemoveAll(filepath.Join(tr.root, name))) }

func (tr tree) link(name, target string) {
	if err := os.Symlink(target, filepath.Join(tr.root, name)); err != nil {
		tr.t.Skip("no symlinks:", err)
	}
}

func (tr tree) git(line string) {
	command := exec.Command("git", strings.Fields("-c user.name=Test -c user.email=test@example.invalid "+line)...)
	command.Dir = tr.root
	output, err := command.CombinedOutput()
	require.NoError(tr.t, err, "%s", output)
}

func (tr tree) list(below string) *Listing {
	listing, err := Files(tr.t.Context(), filepath.Join(tr.root, below), Bounds{MaxFiles: 10_000, SkipsDetails: true})
	require.NoError(tr.t, err)
	return listing
}

// listBothWays gives the paths under a folder, on which the ways for a small and a large index must agree.
func (tr tree) listBothWays(below string) (paths []string) {
	plain := tr.list(below)
	defer func(usual int64) { largeIndexBytes = usual }(largeIndexBytes)
	largeIndexBytes = 0
	assert.Equal(tr.t, plain, tr.list(below))
	s := fileScan{filepath.Join(tr.root, below), Bounds{MaxFiles: 10_000, SkipsDetails: true}}
	_, _, isListed := s.listLarge(tr.t.Context(), folder{repository: gitcmd.At(tr.root)})
	assert.True(tr.t, isListed)
	for _, file := range plain.Files {
		paths = append(paths, file.Path)
	}
	return paths
}

func TestALargeIndexListsWhatASmallOneDoes(t *testing.T) {
	tr := newTree(t, "a/b/kept", "a/b.c", "a/gone", "swapped/secret", "now-folder", "now-file/x", "out/forced", "module/x", "adopted/x")
	tr.write(".gitignore", "*.log\nout/\n!wanted.log\n")
	tr.git("init -q")
	tr.git("-C module init -q")
	tr.git("-C module add x")
	tr.git("-C module commit -qm x")
	tr.git("add --force .")
	assert.Len(t, tr.listBothWays(""), 10)

	for _, name := range []string{"a/gone", "swapped", "now-folder", "now-file"} {
		tr.remove(name)
	}
	tr.link("swapped", newTree(t, "secret").root)
	tr.add("now-folder/x", "now-file", "a/new", "a/x.log", "a/wanted.log", "out/built", "out/deep/built", "new/deep/x", "new/x.log",
		"[a]", "-x", "clone/x", "module/new", "adopted/new")
	tr.git("-C clone init -q")
	tr.git("-C adopted init -q")
	assert.Equal(t, []string{
		"-x", ".gitignore", "[a]", "a/b.c", "a/b/kept", "a/new", "a/wanted.log", "adopted/new", "adopted/x", "clone/x", "module/new", "module/x",
		"new/deep/x", "now-file", "now-folder/x", "out/forced", "swapped",
	}, tr.listBothWays(""))
	assert.Equal(t, []string{"b.c", "b/kept", "new", "wanted.log"}, tr.listBothWays("a"))

	for i := range maxStrangers {
		tr.add(fmt.Sprint("a/b/", i), fmt.Sprint("a/", i, ".log"))
	}
	assert.Len(t, tr.listBothWays("a"), 4+maxStrangers)
}

func TestALargeIndexShowsNothingThatIsIgnored(t *testing.T) {
	// Alone, a name is the whole of git's search, which then starts below the rules that apply to it.
	for _, name := range []string{"out/deep/built", "out/deep/er/built", "src/x.log", "src/cache/x", "src/excluded"} {
		tr := newTree(t, "out/deep/forced", "src/x")
		tr.write(".gitignore", "*.log\n/out/\ncache\n")
		tr.git("init -q")
		tr.git("add --force .")
		tr.write(".git/info/exclude", "excluded\n")
		tr.add(name)
		assert.Equal(t, []string{".gitignore", "out/deep/forced", "src/x"}, tr.listBothWays(""), name)
	}
}

func TestALargeIndexAgreesOnRandomTrees(t *testing.T) {
	random, parts := rand.New(rand.NewPCG(1, 2)), []string{"a", "a.b", "a-", "a0", "é", "b c", "skip"}
	for range 8 {
		tr := newTree(t, "first")
		tr.write(".gitignore", "skip\n!a/skip\n/a0/a\n")
		scatter := func(count int) {
			for range count {
				name := parts[random.IntN(len(parts))]
				for random.IntN(3) > 0 {
					if info, err := os.Lstat(filepath.Join(tr.root, name)); err == nil && !info.IsDir() {
						tr.remove(name)
					}
					name += "/" + parts[random.IntN(len(parts))]
				}
				tr.remove(name)
				tr.add(name)
			}
		}
		scatter(40)
		tr.git("init -q")
		tr.git("add --force .")
		scatter(1 + random.IntN(15))
		assert.IsIncreasing(t, tr.listBothWays(""))
	}
}

func TestAFolderIsReadAsTheStandardLibraryDoes(t *testing.T) {
	tr := newTree(t, "folder/x", ".hidden", "é", strings.Repeat("n", 100))
	for i := range 1500 {
		tr.add(fmt.Sprint("more-than-one-answer-holds-", i))
	}
	tr.link("link", "folder")
	entries, err := readEntries(tr.root, "p/")
	require.NoError(t, err)
	portable, err := readPortably(tr.root, "p/")
	require.NoError(t, err)
	assert.Equal(t, portable, entries)
	assert.Len(t, entries, 1505)
	assert.Contains(t, entries, entry{"p/link", "link", fs.ModeSymlink})
}
