//go:build unix

package sandbox

import (
	"context"
	"encoding/json"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/worker"
)

func pidOf(t *testing.T, session *Session) int {
	pid, err := strconv.Atoi(valueOf(t, session, "pid"))
	require.NoError(t, err)
	return pid
}

// requireLost checks the result of a snippet that printed "before" and took its worker down.
func requireLost(t *testing.T, session *Session, result Result, status Status, exception string) {
	t.Helper()
	require.Equal(t, status, result.Status)
	assert.Equal(t, exception, result.Error.Type, result.Error.Message)
	assert.Contains(t, result.Error.Message, "variables are lost")
	assert.NotContains(t, result.Error.Traceback+result.Stderr, "goroutine")
	assert.True(t, result.IsStateLost)
	assert.Equal(t, "before", result.Stdout)
	assert.Equal(t, "0", valueOf(t, session, "held"))
}

func TestAWorkerThatCrashesIsExplainedAndReplaced(t *testing.T) {
	session := standInSession(t, Config{}, worker.DefaultGrace)
	requireLost(t, session, run(t, session, "keep 1\nprint before\noverflow"), StatusLimit, "RecursionError")

	result := run(t, session, "keep 1\nprint before\npanic oh no")
	requireLost(t, session, result, StatusError, "WorkerError")
	assert.Contains(t, result.Error.Message, "panic: oh no")
}

func TestAWorkerThatOverrunsIsKilled(t *testing.T) {
	t.Parallel()
	session := standInSession(t, Config{Limits: Limits{Timeout: 100 * time.Millisecond}}, testGrace)
	pid := pidOf(t, session)
	requireLost(t, session, run(t, session, "keep 1\nhang before"), StatusLimit, "TimeLimit")
	assert.ErrorIs(t, syscall.Kill(pid, 0), syscall.ESRCH, "not even a zombie is left")

	result := run(t, session, "lines 1000\nhang last")
	assert.Regexp(t, "999 é\nlast$", result.Stdout, "batched output is sent though no print follows")
}

func TestAWorkerThatIgnoresACancelIsKilled(t *testing.T) {
	t.Parallel()
	session := standInSession(t, Config{}, testGrace)
	ctx, cancel := context.WithCancel(t.Context())
	result, err := session.Run(ctx, "keep 1\nhang before", Stream(onOutput(cancel), nil))
	require.NoError(t, err)
	requireLost(t, session, result, StatusError, "KeyboardInterrupt")
	assert.Less(t, result.ElapsedMS, int64(20_000))
}

func TestTheHostsOwnDelaysKillNoWorker(t *testing.T) {
	t.Parallel()
	const delay = 3 * testGrace
	slow := func(context.Context) (json.RawMessage, error) { time.Sleep(delay); return json.RawMessage("7"), nil }
	session := standInSession(t, Config{
		Limits:    Limits{Timeout: 100 * time.Millisecond},
		Functions: []Function{function("untimed", Untimed, slow)},
	}, testGrace)
	assert.Equal(t, "7", valueOf(t, session, "call untimed []"))

	result := run(t, session, "print x", Stream(onOutput(func() { time.Sleep(delay) }), nil))
	assert.Equal(t, StatusOK, result.Status)
	assert.Equal(t, "0", valueOf(t, session, "held"))
}

func TestAWorkerKilledFromOutside(t *testing.T) {
	session := standInSession(t, Config{}, worker.DefaultGrace)

	t.Run("while running", func(t *testing.T) {
		pid := pidOf(t, session)
		kill := onOutput(func() { assert.NoError(t, syscall.Kill(pid, syscall.SIGKILL)) })
		result := run(t, session, "keep 1\nprint before\nspin", Stream(kill, nil))
		requireLost(t, session, result, StatusError, "WorkerError")
		assert.Contains(t, result.Error.Message, "killed: signal 9")
	})
	t.Run("while idle", func(t *testing.T) {
		valueOf(t, session, "keep 1")
		require.True(t, session.KillWorker())
		assert.False(t, session.KillWorker())
		names, err := session.Complete(t.Context(), "x")
		require.NoError(t, err)
		assert.Equal(t, []string{"x0"}, names)

		result := run(t, session, "held")
		assert.Equal(t, "0", *result.Value)
		assert.True(t, result.IsStateLost, "a completion doesn't swallow the news")
		assert.Equal(t, []string{"earlier variables are lost, and this snippet ran without them: the worker was killed"}, result.Warnings)
		valueOf(t, session, "held")
	})
	t.Run("before a reset", func(t *testing.T) {
		require.True(t, session.KillWorker())
		require.NoError(t, session.Reset(t.Context()))
		valueOf(t, session, "held")
	})
	t.Run("while starting", func(t *testing.T) {
		session := standInSession(t, Config{}, worker.DefaultGrace)
		require.True(t, session.KillWorker())
		result := run(t, session, "held")
		assert.Equal(t, StatusOK, result.Status)
		assert.True(t, result.IsStateLost)
	})
}

func TestAWorkerIsOutOfTheTerminalsReach(t *testing.T) {
	session := standInSession(t, Config{}, worker.DefaultGrace)
	pid := pidOf(t, session)
	group, err := syscall.Getpgid(pid)
	require.NoError(t, err)
	assert.Equal(t, pid, group)

	require.NoError(t, syscall.Kill(pid, syscall.SIGINT))
	assert.Equal(t, pid, pidOf(t, session))
	assert.Equal(t, "[]", valueOf(t, session, "environment"))
}

func TestAnEmbeddersPrintsDontBreakTheFrames(t *testing.T) {
	session := standInSession(t, Config{WorkerPath: programFor(t, "chatty")}, worker.DefaultGrace)
	result := run(t, session, "stray noise\nprint mine")
	assert.Equal(t, StatusOK, result.Status)
	assert.Equal(t, "mine", result.Stdout+result.Stderr)
}

func TestAPanickingWriterLeavesTheSessionUsable(t *testing.T) {
	session := standInSession(t, Config{}, worker.DefaultGrace)
	assert.PanicsWithValue(t, "writer", func() {
		run(t, session, "print x\nspin", Stream(onOutput(sync.OnceFunc(func() { panic("writer") })), nil))
	})
	result := run(t, session, "held")
	assert.Equal(t, StatusOK, result.Status)
	assert.True(t, result.IsStateLost)
}

func TestTheWatchdog(t *testing.T) {
	session := standInSession(t, Config{Limits: Limits{Memory: 64 << 20}}, 10*worker.DefaultGrace)
	reset := func(t *testing.T) { require.NoError(t, session.Reset(t.Context())) }

	t.Run("doesn't count garbage", func(t *testing.T) {
		defer reset(t)
		assert.Equal(t, "1", valueOf(t, session, "keep 56\nlitter 500\nheld"))
	})
	t.Run("stops growth at the limit", func(t *testing.T) {
		defer reset(t)
		require.Equal(t, StatusLimit, run(t, session, "hoard").Status)
		kibibytes, err := strconv.Atoi(valueOf(t, session, "held"))
		require.NoError(t, err)
		assert.Greater(t, kibibytes, 56<<10)
	})
	t.Run("lets a session over the limit recover", func(t *testing.T) {
		defer reset(t)
		require.Equal(t, StatusLimit, run(t, session, "keep 80\nspin").Status)
		result := run(t, session, "litter 100\nheld")
		require.Equal(t, StatusOK, result.Status)
		require.Len(t, result.Warnings, 1)
		assert.Regexp(t, `^the session holds \d+ MiB, over the memory limit of 64 MiB`, result.Warnings[0])

		assert.Empty(t, run(t, session, "del").Warnings)
		assert.Equal(t, "1", valueOf(t, session, "keep 40\nlitter 100\nheld"))
	})
	t.Run("sees snippets that end before a patrol", func(t *testing.T) {
		defer reset(t)
		kept := 0
		for ; kept < 200 && run(t, session, "keep 1").Status == StatusOK; kept++ {
		}
		assert.InDelta(t, 72, kept, 10)
	})
	t.Run("holds through runaway after runaway", func(t *testing.T) {
		defer reset(t)
		for range 5 {
			result := run(t, session, "hoard")
			require.Equal(t, StatusLimit, result.Status)
			require.False(t, result.IsStateLost)
		}
	})
}
