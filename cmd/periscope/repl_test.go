package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// converse starts the REPL on pipes. ask types a line and, for a nonempty want, waits for that answer.
func converse(t *testing.T, dir string, flags ...string) (ask func(line, want string), process *os.Process) {
	repl := program(t, dir, "periscope", append([]string{"repl"}, flags...)...)
	stdin, err := repl.StdinPipe()
	require.NoError(t, err)
	stdout, err := repl.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, repl.Start())
	t.Cleanup(func() { _ = repl.Wait() })
	answers := bufio.NewReader(stdout)
	return func(line, want string) {
		t.Helper()
		_, err := fmt.Fprintln(stdin, line)
		require.NoError(t, err)
		if want != "" {
			got, err := answers.ReadString('\n')
			require.NoError(t, err)
			assert.Equal(t, want+"\n", got)
		}
	}, repl.Process
}

func TestREPLSeesANewFileOnlyAfterReload(t *testing.T) {
	dir := shop(t)
	ask, _ := converse(t, dir)
	ask(`before = git()["untracked"]; before`, "0")
	write(t, dir, "notes.txt", "")
	ask(`git()["untracked"]`, "0")
	ask("/reload", "")
	ask(`git()["untracked"], before`, "(1, 0)")
	ask("for n in [7]:\n    print(n)\n", "7")
}

func TestREPLDoesNotRunABodyThatLacksItsIndent(t *testing.T) {
	ask, _ := converse(t, t.TempDir())
	ask("x = 1\nif False:\nx = 2\nif False:  # never\nx = 3\nx", "1")
}

func TestREPLSurvivesAnInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("one process can't interrupt another")
	}
	recording := filepath.Join(t.TempDir(), "calls.jsonl")
	ask, process := converse(t, t.TempDir(), "--timeout", "1h", "--record", recording)
	ask("kept = 7", "")
	ask("if git() is None:\n    while True: pass\n", "")
	require.Eventually(t, hasRecorded(recording), time.Minute, 5*time.Millisecond)
	require.NoError(t, process.Signal(os.Interrupt))
	ask("kept", "7")
}

// typist is a source of lines. One that starts with "¶" is pasted, and "^C" is that key.
type typist struct {
	lines  []string
	isFile bool
}

func (s *typist) hasMore() bool { return s.isFile }

func (s *typist) read(string) inputLine {
	if len(s.lines) == 0 {
		return inputLine{err: io.EOF}
	}
	text, isPasted := strings.CutPrefix(s.lines[0], "¶")
	if s.lines = s.lines[1:]; text == "^C" {
		return inputLine{err: errAbandoned}
	}
	return inputLine{text: text, isPasted: isPasted}
}

func TestLinesAreGatheredIntoEntries(t *testing.T) {
	// "|" ends a line, and " ‖ " an entry.
	for _, c := range []struct {
		isFile      bool
		input, want string
	}{
		{false, "1||# note|2", "1| ‖ 2|"},
		{false, "if a:|  b|else:|  c||d", "if a:|  b|else:|  c|| ‖ d|"},
		{false, "if a:|  b|^C|d", "d|"},
		{false, "¶x = 1|¶def f():|¶\ta|¶|¶\tb|¶f()|", "x = 1|def f():|\ta||\tb|f()||"},
		{false, "¶x = 1|¶/reload|¶x|", "x = 1| ‖ /reload ‖ x||"},
		{true, "def f():|  a||  b||f()", "def f():|  a||  b|| ‖ f()|"},
		{true, "try:|  a||except E:|  b|c", "try:|  a||except E:|  b| ‖ c|"},
		{true, "for a in b:|  c|/reload|d", "for a in b:|  c| ‖ /reload ‖ d|"},
		{true, "@cache|def f():|  a|f()", "@cache|def f():|  a| ‖ f()|"},
		{true, `s = """|/reload||x"""|s`, `s = """|/reload||x"""| ‖ s|`},
		{true, "x = (6|/ 2|)|x", "x = (6|/ 2|)| ‖ x|"},
		{true, "x = 6 \\|/ 2|x", "x = 6 \\|/ 2| ‖ x|"},
		{true, "x = [1,|  2]|x", "x = [1,|  2]| ‖ x|"},
		{true, "```python|a|b|```|c", "```python|a|b|```| ‖ c|"},
		{true, "1 +|2|f(", "1 +| ‖ 2| ‖ f(|"},
	} {
		reader := &entryReader{lines: &typist{strings.Split(c.input, "|"), c.isFile}}
		var entries []string
		for {
			entry, err := reader.next()
			if errors.Is(err, io.EOF) {
				break
			}
			require.NoError(t, err)
			entries = append(entries, strings.ReplaceAll(entry, "\n", "|"))
		}
		assert.Equal(t, c.want, strings.Join(entries, " ‖ "))
	}
}

func TestCompletion(t *testing.T) {
	names := func(string) []string {
		return []string{"g.keys", "größe", "grün", "search_web", "search_code", "s\x1b[2J"}
	}
	for before, want := range map[string]string{
		"": "    ", "    ": "    ", "x = g.k": "eys", "print(s": "earch_", "gr": "", "grü": "n", "zz": "", "/rel": "oad", "/re": "",
	} {
		addition, _ := completion(before, names)
		assert.Equal(t, want, addition, before)
	}
}

func TestKeyboardHandsOverOneLineAtATime(t *testing.T) {
	keys := &keyboard{in: strings.NewReader("a\r\nb\x03c")}
	buffer := make([]byte, 64)
	for _, want := range []string{"a\r", "b", endOfLine + "^C\r", "c"} {
		n, err := keys.Read(buffer)
		require.NoError(t, err)
		assert.Equal(t, want, string(buffer[:n]))
	}
	assert.True(t, keys.isInterrupted)
}

func TestHistoryOutlastsASessionAndStaysBounded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state", "history")
	first := loadHistory(path)
	for _, line := range []string{"a", "b", "b", "  "} {
		first.remember(line)
	}
	second := loadHistory(path)
	assert.Equal(t, []string{"a", "b"}, second.lines)
	assert.Equal(t, "b", second.At(0))

	require.NoError(t, os.WriteFile(path, []byte(strings.Repeat("old\n", 3*historyLines)+"new\n"), 0o600))
	loadHistory(path)
	assert.Equal(t, historyLines, loadHistory(path).Len())
	assert.Equal(t, "new", loadHistory(path).At(0))
}
