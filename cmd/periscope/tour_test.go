package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachLessonOfTheTour(t *testing.T) {
	scratch := t.TempDir()
	command := program(t, t.TempDir(), "periscope", "tour")
	command.Env = append(command.Env, "TMPDIR="+scratch, "GIT_DIR=/nowhere")
	lessons := strings.Split("\n"+output(t, command), "\nLesson ")[1:]
	outcomes := []string{
		`^main is clean\ngo +66.7%\npython +33.3%\n$`,
		`^my copy: hijacked\na new call: main\n$`,
		`^untracked: 0\n/reload\nuntracked: 0\nReloaded. Changed:\n  git: untracked 0 -> 1\nuntracked: 1 and before: 0\n$`,
		`(?s)^Traceback.*open\("main.go"\).*PermissionError: .*--allow files.*\n'only in memory'\n{}\nTraceback.*socket.*Error: `,
		`(?s)NameError: name 'search_web'.*--allow search.*NameError: name 'cat'.*--allow files`,
		`(?s)TimeLimit: .*\n'still here'\n$`,
		`(?s)MemoryError.*MemoryLimit: .*\nroom again\n$`,
		`(?s)^42\n.*variables are lost.*NameError: name 'answer'.*\n'main'\n$`,
	}
	require.Len(t, lessons, len(outcomes))
	for i, lesson := range lessons {
		var happened strings.Builder
		for line := range strings.Lines(lesson) {
			if text, isOutput := strings.CutPrefix(line, "  │ "); isOutput {
				happened.WriteString(text)
			}
		}
		assert.Regexp(t, outcomes[i], happened.String())
		assert.NotContains(t, happened.String(), "caught it")
		assert.Contains(t, lesson, "\nDecided by: ")
	}
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
}
