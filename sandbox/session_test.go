//go:build unix

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/worker"
)

func TestOutputKeepsHeadAndTail(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		session := standInSession(t, config, worker.DefaultGrace)
		var stdout, stderr strings.Builder
		result := run(t, session, "complain one \nlines 1000000\ncomplain two\xc2\xa0", Stream(&stdout, &stderr))
		assert.Regexp(t, `(?s)^0 é\n1 é\n.*\n\[\.\.\. \d{7} bytes left out \.\.\.\]\n.*\n999999 é\n$`, result.Stdout)
		assert.InDelta(t, DefaultMaxOutput-32, len(result.Stdout), 32)
		assert.True(t, result.IsTruncated)
		assert.Equal(t, result.Stdout, stdout.String())
		assert.Equal(t, "one two\u00a0", result.Stderr)
		assert.Equal(t, result.Stderr, stderr.String())

		result = run(t, session, "repeat 1000000")
		assert.True(t, result.IsTruncated)
		assert.InDelta(t, DefaultMaxOutput-32, len(*result.Value), 32)
		assert.True(t, utf8.ValidString(*result.Value))
		assert.False(t, run(t, session, fmt.Sprint("repeat ", DefaultMaxOutput/2)).IsTruncated)
	})
}

func TestStreamsKeepTheirOrder(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		var both strings.Builder
		run(t, standInSession(t, config, worker.DefaultGrace), strings.Repeat("print a\ncomplain b\n", 500), Stream(&both, &both))
		assert.Equal(t, strings.Repeat("ab", 500), both.String())
	})
}

type failingWriter struct{}

func (failingWriter) Write([]byte) (int, error) { return 0, iotest.ErrTimeout }

func TestAFailingStreamLosesNoOutput(t *testing.T) {
	result := run(t, standInSession(t, Config{}, worker.DefaultGrace), "print a\nprint b", Stream(failingWriter{}, nil))
	assert.Equal(t, "ab", result.Stdout)
	assert.Equal(t, []string{"streaming the output failed: timeout"}, result.Warnings)
}

func TestCancellingKeepsTheSession(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		session := standInSession(t, config, 10*worker.DefaultGrace)
		valueOf(t, session, "keep 1")
		check := func(ctx context.Context, source string, options ...RunOption) {
			result, err := session.Run(ctx, source, options...)
			require.NoError(t, err)
			require.Equal(t, "KeyboardInterrupt", result.Error.Type)
			require.False(t, result.IsStateLost)
			require.Equal(t, "1", valueOf(t, session, "held"), "the next snippet is not interrupted")
		}

		ctx, cancel := context.WithCancel(t.Context())
		check(ctx, "dawdle\nspin", Stream(onOutput(cancel), nil))
		check(ctx, "del")
		for delay := range 50 {
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(delay*delay)*time.Microsecond)
			check(ctx, "spin")
			cancel()
		}
	})
}

func TestACancelThatComesTooLateStopsNothing(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		session := standInSession(t, config, 10*worker.DefaultGrace)
		for range 200 {
			ctx, cancel := context.WithCancel(t.Context())
			_, err := session.Run(ctx, "print x", Stream(onOutput(cancel), nil))
			require.NoError(t, err)
			valueOf(t, session, "litter 1")
		}
	})
}

func TestRunsQueue(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		session := standInSession(t, config, worker.DefaultGrace)
		var group sync.WaitGroup
		for i := range 50 {
			group.Go(func() {
				result, err := session.Run(t.Context(), fmt.Sprintf("keep 0\nprint %d", i))
				assert.NoError(t, err)
				assert.Equal(t, fmt.Sprint(i), result.Stdout)
			})
		}
		group.Wait()
		assert.Equal(t, "50", valueOf(t, session, "held"))
	})
}

func TestCloseEndsRunningAndQueuedSnippets(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		session := standInSession(t, config, worker.DefaultGrace)
		began, ended := make(chan bool, 2), make(chan error)
		for range 2 {
			go func() {
				_, err := session.Run(t.Context(), "print x\nspin", Stream(onOutput(func() { began <- true }), nil))
				ended <- err
			}()
		}
		<-began

		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		defer cancel()
		result, err := session.Run(ctx, "held")
		require.NoError(t, err)
		assert.Equal(t, "KeyboardInterrupt", result.Error.Type, "a queued snippet can be cancelled")

		require.NoError(t, errors.Join(session.Close(), session.Close()))
		assert.ErrorIs(t, <-ended, ErrClosed)
		assert.ErrorIs(t, <-ended, ErrClosed)
		assert.ErrorIs(t, session.Reset(t.Context()), ErrClosed)
		assert.False(t, session.KillWorker())
	})
}
