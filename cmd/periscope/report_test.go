package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReportsOfRealRuns(t *testing.T) {
	dir, kept := shop(t), t.TempDir()
	journalOf := func(name string) string {
		path := filepath.Join(kept, name)
		output(t, program(t, dir, "periscope", "run", "--allow", "history", "--journal", path, "-c",
			`import os; git(), languages(), ls(), rg("a"), git_log(), os.path.exists("no"); text = open("price.py").read()`))
		return path
	}
	first := journalOf("first")
	page := output(t, program(t, kept, "periscope", "report", first, journalOf("again"), "-o", "-"))
	assert.Contains(t, page, "The runs agree in every step.")
	assert.Regexp(t, `<li class="absent"><div class="row"><code>stat no</code>`, page)

	// The file keeps its size, and the snippet prints none of it.
	price, err := os.ReadFile(filepath.Join(dir, "price.py"))
	require.NoError(t, err)
	write(t, dir, "price.py", "X"+string(price[1:]))
	assert.Regexp(t, "part at step 1</a>: they differ in [a-z, ]*file contents", output(t, program(t, kept, "periscope", "report", first, journalOf("changed"), "-o", "-")))
}

func TestTheForkingExperiment(t *testing.T) {
	bin := t.TempDir()
	output(t, exec.Command("go", "build", "-buildvcs=false", "-o", bin, "../../examples/experiment"))
	printed := output(t, program(t, bin, filepath.Join(bin, "experiment"), "page.html"))
	assert.Contains(t, readFromRoot(t, "examples/experiment/README.md"), "```text\n"+printed+"```")
	page, err := os.ReadFile(filepath.Join(bin, "page.html"))
	require.NoError(t, err)
	assert.Regexp(t, `(?s)part at step 2</a>.*id="step-2A".*Basketagena.*id="step-2B"`, string(page))
	assert.NotContains(t, string(page), "not-a-real-key")
}

func TestEditsTooLargeForADiffAreStillCompared(t *testing.T) {
	dir, journals := t.TempDir(), t.TempDir()
	for name, digit := range map[string]string{"a": "1", "b": "1", "c": "2"} {
		write(t, dir, "digit", digit)
		output(t, program(t, dir, "periscope", "run", "--allow", "edits", "--journal", filepath.Join(journals, name),
			"-c", "open('large', 'w').write(cat('digit') * 5_000_000)"))
	}
	assert.Contains(t, output(t, program(t, journals, "periscope", "report", "a", "b", "-o", "-")), "agree in every step")
	assert.Contains(t, output(t, program(t, journals, "periscope", "report", "a", "c", "-o", "-")), "they differ in answers, edits")
}
