package digest

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/facts/view"
)

func commit(t *testing.T, root, message string, changes files) {
	write(t, root, changes)
	for _, arguments := range [][]string{{"init", "-q"}, {"add", "-A"}, {"-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qm", message}} {
		git := exec.CommandContext(t.Context(), "git", arguments...)
		git.Dir, git.Env = root, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
		output, err := git.CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
}

func locate(t *testing.T, x *Index, files view.Owner, head, task string) (paths []string) {
	found, err := x.Locate(t.Context(), files.View, head, task, 10)
	require.NoError(t, err)
	assert.Empty(t, found.Gaps)
	for _, file := range found.Files {
		paths = append(paths, file.Path)
	}
	return paths
}

// In each case one thing alone sets the wanted file apart, and it is never the first by name.
func TestLocateUsesEachKindOfEvidence(t *testing.T) {
	const same = "def run(job):\n    return job\n"
	for name, c := range map[string]struct {
		tree       files
		task, want string
	}{
		"parts of names and stems": {files{"a.py": same, "b.py": "def parseHTTPHeader(): pass"}, "Parsing of headers fails", "b.py"},
		"words run together":       {files{"a.py": same, "b.py": "def reset(): return queryset"}, "The query set is empty", "b.py"},
		"a quoted message": {
			files{"a.py": `fail("late too is order")`, "b.py": `fail("order is too late")`}, "It fails\n\nValueError: order is too late", "b.py",
		},
		"a definition":     {files{"a.py": "def total(): add_tax()", "b.py": "def add_tax(): total()"}, "add_tax() is wrong", "b.py"},
		"a dotted module":  {files{"a/b/job.py": same, "b/a/job.py": same}, "job\n\nfrom b.a.job import run", "b/a/job.py"},
		"a path":           {files{"a/b/job.py": same, "b/a/job.py": same}, `See C:\code\b\a\job.py for it`, "b/a/job.py"},
		"source over test": {files{"a_test.py": same, "examples/a.py": same, "notes.md": same, "z.py": same}, "run a job", "z.py"},
		"a kit for tests": {
			files{"a/tests/util.py": same, "a/tests/test_a.py": "", "z/__init__.py": "", "z/test/__init__.py": "", "z/test/util.py": same},
			"run a job", "z/test/util.py",
		},
		"a language with no outlines": {files{"a.md": "run a job", "b.hs": "run a job"}, "run a job", "b.hs"},
		"documentation that is named": {files{"a.py": same, "docs/install.md": "Install it."}, "Fix the typo in docs/install.md", "docs/install.md"},
		"Python's innermost frame": {
			files{"shop/one.py": same, "shop/two.py": same},
			"Crash\n  File \"/venv/shop/one.py\", line 2, in run\n  File \"/venv/shop/two.py\", line 2, in run\n  File \"/venv/other/one.py\", line 9", "shop/two.py",
		},
		"another language's innermost frame": {
			files{"shop/one.js": "run()", "shop/two.js": "run()"}, "Crash\n  at run (/app/shop/two.js:1:1)\n  at run (/app/shop/one.js:1:1)", "shop/two.js",
		},
		"not a template's advice": {files{"a.py": "def attach_logs(): pass", "b.py": same}, "<!-- attach_logs(), attach logs -->\nThe job", "b.py"},
	} {
		found := locate(t, new(Index), openView(t, newRoot(t, c.tree)), "", c.task)
		if assert.NotEmpty(t, found, name) {
			assert.Equal(t, c.want, found[0], name)
		}
	}
}

func TestLocateLearnsFromCommits(t *testing.T) {
	root := newRoot(t, nil)
	commit(t, root, "Start", files{"a.py": "x = 1", "old/b.py": "x = 1"})
	x := new(Index)
	assert.Empty(t, locate(t, x, openView(t, root), "first", "Cents are rounded"), "nothing points to any file")

	commit(t, root, "Round cents upwards", files{"old/b.py": "x = 2"})
	require.NoError(t, os.Rename(root+"/old", root+"/new"))
	assert.Equal(t, []string{"new/b.py"}, locate(t, x, openView(t, root), "second", "Cents are rounded"))
	assert.Empty(t, locate(t, new(Index), openView(t, root, "new"), "second", "Cents are rounded"), "a hidden file stays hidden")
}

func TestLocateNamesSymbolsAndNeverVaries(t *testing.T) {
	tree := files{"cart.py": "class Cart:\n    def add(self, item):\n        pass\n\n    # Applies the coupon.\n    def discount(self):\n        pass\n"}
	for i := range 30 {
		tree[fmt.Sprintf("other%02d.py", i)] = "def redeem(): return coupon"
	}
	root := newRoot(t, tree)
	x, results := new(Index), make([]Candidates, 4)
	var callers sync.WaitGroup
	for i := range results {
		files := openView(t, root)
		callers.Go(func() { results[i], _ = x.Locate(t.Context(), files.View, "", "A coupon is applied twice", 3) })
	}
	callers.Wait()
	require.Len(t, results[0].Files, 3)
	assert.Equal(t, []Symbol{{"discount", "method", "def discount(self)", 6, 7, new("Cart")}}, results[0].Files[0].Symbols)
	assert.Equal(t, "other00.py", results[0].Files[1].Path, "a tie goes by path")
	assert.Greater(t, results[0].Files[0].Score, results[0].Files[1].Score)
	for _, other := range results[1:] {
		assert.Equal(t, results[0], other)
	}
}

func TestLocateSaysWhatItCut(t *testing.T) {
	root := newRoot(t, files{"huge.py": strings.Repeat("# filler\n", maxFileBytes/8)})
	found, err := new(Index).Locate(t.Context(), openView(t, root).View, "", "filler", 1)
	require.NoError(t, err)
	assert.True(t, found.IsTruncated)
	assert.Equal(t, []string{"the index is bounded, and lacks the text of huge.py"}, found.Gaps)
}

func TestTheIndexTakesSourceFirst(t *testing.T) {
	listed := []file{{path: "a_test.py", role: roleTest, bytes: 1}, {path: "data.csv", role: roleOther}, {path: "deep/er.py", bytes: 1}}
	for i := range maxCodeBytes / maxFileBytes {
		listed = append(listed, file{path: fmt.Sprintf("z%d.py", i), bytes: maxFileBytes})
	}
	allowances := allow(listed)
	assert.Equal(t, []int{0, 0, 0}, allowances[:3])
	assert.NotContains(t, allowances[3:], 0)
}

func TestACancelledIndexStillWorks(t *testing.T) {
	x, files := new(Index), openView(t, newRoot(t, files{"a.py": "def refund(): pass"}))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := x.Locate(cancelled, files.View, "", "refund", 1)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []string{"a.py"}, locate(t, x, files, "", "refund"))
}

func TestTheRankedDigest(t *testing.T) {
	tree := files{"README.md": strings.Repeat("Words.\n", 500), "playground/big.go": goSource(200)}
	for i := range 60 {
		tree[fmt.Sprintf("packages/cart/a%02d.go", i)], tree[fmt.Sprintf("packages/tax/a%02d.go", i)] = goSource(11), goSource(10)
	}
	root := newRoot(t, nil)
	commit(t, root, "Start", tree)
	commit(t, root, "Change", files{"packages/tax/z.go": goSource(9) + "func (r rate) roundCents() {}\n"})
	build := func(options Options) string {
		ClearCache()
		text, err := Build(t.Context(), root, options)
		require.NoError(t, err)
		return text
	}

	main := build(Options{IsRanked: true})
	assert.Equal(t, main, build(Options{IsRanked: true}))
	outlined := outlinedFiles(main)
	assert.GreaterOrEqual(t, len(outlined), 30)
	assert.Equal(t, "packages/tax/z.go", outlined[0], "it changed last")
	assert.Subset(t, outlined, []string{"packages/cart/a05.go", "packages/tax/a05.go"}, "both packages")
	assert.NotContains(t, outlined, "playground/big.go")
	assert.Contains(t, main, fmt.Sprintf("… %d more source files left out.", 122-len(outlined)))

	assert.Contains(t, build(Options{Task: "Cents are rounded"}), "  func (r rate) roundCents()\n", "a private method, since it matches")
	assert.Equal(t, main, build(Options{Task: "zebras"}), "a task that points nowhere")
	assert.Greater(t, len(outlinedFiles(build(Options{IsRanked: true, MaxBytes: 16_000}))), MaxOutlineFiles)
}

func TestEveryBoundHolds(t *testing.T) {
	tree := files{"README.md": strings.Repeat("Words.\n", 500), "a_test.go": ""}
	for i := range 40 {
		tree[fmt.Sprintf("%s%d/a.go", strings.Repeat("é", i+1), i)] = goSource(30)
	}
	root := write(t, t.TempDir()+"/"+strings.Repeat("long", 60), tree)
	for _, options := range []Options{{}, {IsRanked: true}, {Task: "Function3"}, {FailingTests: slices.Collect(maps.Keys(tree))}} {
		for _, options.MaxBytes = range []int{500, 600, 1000, 2048, 20_000} {
			text, err := Build(t.Context(), root, options)
			require.NoError(t, err)
			assert.LessOrEqual(t, len(text), options.MaxBytes)
			assert.Greater(t, len(text), options.MaxBytes/2)
		}
	}
}

func TestThePlainDigestOutlinesSourceBeforeExamples(t *testing.T) {
	root := newRoot(t, files{"docs/conf.go": goSource(1), "examples/a.go": goSource(1), "src/deep/er/a.go": goSource(1)})
	assert.Equal(t, []string{"src/deep/er/a.go", "docs/conf.go", "examples/a.go"}, outlinedFiles(BuildDigest(root, nil)))
}
