package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAHostKilledAtAnyMomentResumes(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	flags := []string{"--allow", "edits", "--journal", "s.jsonl", "--resume", "s.jsonl"}
	output(t, program(t, dir, "periscope", "run", "--allow", "edits", "--journal", "s.jsonl", "-c", "import pathlib, time\nn, log = 0, pathlib.Path('log')\nlog.touch()"))
	write(t, dir, "cells.py", strings.Repeat("# %%\nn += 1\nlog.write_text('.' * n)\ntime.sleep(0.001)\nn\n", 500))
	for round := range 12 {
		host := program(t, dir, "periscope", append([]string{"script", "cells.py"}, flags...)...)
		pipe, err := host.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, host.Start())
		// Half the kills come while it starts and resumes, and the others among its snippets.
		shown, lines := 0, bufio.NewScanner(pipe)
		if round%2 == 1 {
			require.True(t, lines.Scan())
		}
		time.Sleep(time.Duration(random.IntN(40_000)) * time.Microsecond)
		require.NoError(t, host.Process.Kill())
		for lines.Scan() {
			shown, _ = strconv.Atoi(lines.Text())
		}
		require.Error(t, host.Wait())

		var count, size int
		_, err = fmt.Sscan(output(t, program(t, dir, "periscope", append([]string{"run", "-c", "print(n, len(log.read_text()))"}, flags...)...)), &count, &size)
		require.NoError(t, err)
		assert.Equal(t, count, size)
		assert.GreaterOrEqual(t, count, shown, "a result that was shown is in the journal")
	}
}

func TestTwoHostsNeverShareAJournal(t *testing.T) {
	dir, flags := t.TempDir(), []string{"--journal", "s.jsonl", "--resume", "s.jsonl"}
	output(t, program(t, dir, "periscope", "run", "--journal", "s.jsonl", "-c", "seen = []"))
	first := program(t, dir, "periscope", append([]string{"repl"}, flags...)...)
	in, err := first.StdinPipe()
	require.NoError(t, err)
	out, err := first.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, first.Start())
	fmt.Fprintln(in, "print('started')")
	require.True(t, bufio.NewScanner(out).Scan())

	said, err := program(t, dir, "periscope", append([]string{"run", "-c", "seen.append(2)"}, flags...)...).CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(said), "can't keep a journal in s.jsonl")

	fmt.Fprintln(in, "seen.append(1)")
	require.NoError(t, in.Close())
	require.NoError(t, first.Wait())
	assert.Equal(t, "[1]\n", output(t, program(t, dir, "periscope", append([]string{"run", "-c", "seen"}, flags...)...)))
}
