package main

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestADiffOnATerminalIsColouredAndHidesNothing(t *testing.T) {
	var shown strings.Builder
	_, err := io.WriteString(&terminalDiff{out: &shown, colours: true},
		"--- a/x\n@@ -1,2 +1,2 @@\n \tsame\n--- a rule\n+evil()\r\x1b[2K\u202e\ndiff --git a/y b/y\n+++ b/y\n")
	require.NoError(t, err)
	assert.Equal(t, []string{
		"\x1b[1m--- a/x\x1b[0m", "\x1b[36m@@ -1,2 +1,2 @@\x1b[0m", " \tsame", "\x1b[31m--- a rule\x1b[0m",
		"\x1b[32m" + `+evil()\r\x1b[2K\u202e` + "\x1b[0m", "\x1b[1mdiff --git a/y b/y\x1b[0m", "\x1b[1m+++ b/y\x1b[0m", "",
	}, strings.Split(shown.String(), "\n"))
}

func TestThePatchIsWrittenWhenTheProcessIsToldToStop(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("one process can't signal another")
	}
	patch := filepath.Join(t.TempDir(), "edits.patch")
	ask, process := converse(t, shop(t), "--allow", "edits", "--patch", patch)
	ask(`open("new.txt", "w").write("kept")`, "4")
	require.NoError(t, process.Signal(syscall.SIGTERM))
	assert.Eventually(t, func() bool {
		text, _ := os.ReadFile(patch)
		return strings.Contains(string(text), "+kept")
	}, time.Minute, 10*time.Millisecond)
}
