package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func fromRoot(t *testing.T, path string) string {
	absolute, err := filepath.Abs(filepath.Join("..", "..", path))
	require.NoError(t, err)
	return absolute
}

func readFromRoot(t *testing.T, path string) string {
	text, err := os.ReadFile(fromRoot(t, path))
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestBuiltProgramsRunTheExamples(t *testing.T) {
	bin, dir := t.TempDir(), shop(t)
	output(t, exec.Command("go", "build", "-buildvcs=false", "-o", bin, ".", "../../examples/embed"))
	periscope := filepath.Join(bin, "periscope")

	assert.Equal(t, "main: 1 modified\ngo           75.0%\npython       25.0%\n",
		output(t, program(t, dir, periscope, "run", fromRoot(t, "examples/snippets/overview.py"))))
	assert.Equal(t, "   1  price.py\n",
		output(t, program(t, dir, periscope, "run", "--allow", "files", fromRoot(t, "examples/snippets/todos.py"))))
	write(t, dir, "main.go", "package main\n\nvar cart Cart // not a CartItem\n")
	patch := filepath.Join(t.TempDir(), "rename.patch")
	assert.Equal(t, "cart.go: 1\nmain.go: 1\n",
		output(t, program(t, dir, periscope, "run", "--allow", "edits", "--patch", patch, fromRoot(t, "examples/snippets/rename.py"))))
	output(t, program(t, dir, "git", "apply", patch))
	assert.Equal(t, "cart.go:type Basket struct{}\nmain.go:var cart Basket // not a CartItem\n", output(t, program(t, dir, "git", "grep", "Basket")))
	assert.Equal(t, "on main\n", output(t, program(t, dir, filepath.Join(bin, "embed"))))
}

// Each console block of these pages is a transcript. In it, "…" stands for any text.
func TestTranscripts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the transcripts need a POSIX shell")
	}
	withRename, rename := shop(t), readFromRoot(t, "examples/snippets/rename.py")
	require.Contains(t, readFromRoot(t, "README.md"), rename)
	require.NoError(t, os.WriteFile(filepath.Join(withRename, "rename.py"), []byte(rename), 0o644))
	for page, dir := range map[string]string{
		"README.md": withRename, "docs/cli.md": shop(t), "docs/replay.md": shop(t), "docs/journals.md": shop(t), "docs/python.md": shop(t), "docs/files.md": shop(t), "docs/lessons.md": t.TempDir(),
		"examples/experiment/README.md": fromRoot(t, "examples/experiment"),
	} {
		blocks := regexp.MustCompile("(?s)```console\n(.*?)```").FindAllStringSubmatch(readFromRoot(t, page), -1)
		require.NotEmpty(t, blocks, page)
		for _, block := range blocks {
			for _, step := range strings.Split("\n"+block[1], "\n$ ")[1:] {
				line, shown, _ := strings.Cut(step, "\n")
				t.Run(page+"/"+line, func(t *testing.T) { checkTranscript(t, dir, line, shown) })
			}
		}
	}
}

func checkTranscript(t *testing.T, dir, line, shown string) {
	var typed, pattern strings.Builder
	for shownLine := range strings.Lines(shown) {
		shownLine = strings.TrimSuffix(shownLine, "\n")
		switch {
		case strings.HasPrefix(shownLine, firstPrompt) || strings.HasPrefix(shownLine+" ", laterPrompt):
			typed.WriteString((shownLine + "\n")[min(len(firstPrompt), len(shownLine)):])
		default:
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(shownLine), "…", "(?s:.*)") + `\n`)
		}
	}
	command := program(t, dir, "sh", "-c", line)
	command.Stdin = strings.NewReader(typed.String())
	got, _ := command.CombinedOutput() // A transcript may show a failure.
	assert.Regexp(t, "^"+pattern.String()+"$", string(got))
}
