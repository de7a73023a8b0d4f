package sandbox

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/worker"
)

func waitingIn(t *testing.T, spare *Spare) (process *worker.Process) {
	require.Eventually(t, func() bool {
		spare.mu.Lock()
		defer spare.mu.Unlock()
		process = spare.process
		return process != nil
	}, time.Minute, time.Millisecond)
	return process
}

func processOf(session *Session) *worker.Process { return session.backend.(*inWorker).process }

func TestASpareWorkerServesOneSessionWithTheSameSettings(t *testing.T) {
	spare := new(Spare)
	defer spare.Close()
	config := Config{Spare: spare, Seed: new(int64(1))}
	valueOf(t, open(t, config), "secret = 1\nsecret")

	waiting := waitingIn(t, spare)
	second := open(t, config)
	assert.Same(t, waiting, processOf(second))
	assert.Equal(t, "False", valueOf(t, second, "'secret' in globals()"))

	waiting = waitingIn(t, spare)
	config.Seed = new(int64(2))
	assert.NotSame(t, waiting, processOf(open(t, config)))
	assert.True(t, waiting.IsGone())
}

func TestASpareWorkerThatDiedIsNoSessionsLoss(t *testing.T) {
	spare := new(Spare)
	defer spare.Close()
	open(t, Config{Spare: spare})
	require.True(t, waitingIn(t, spare).Kill())
	result := run(t, open(t, Config{Spare: spare}), "1")
	assert.Equal(t, StatusOK, result.Status)
	assert.Empty(t, result.Warnings)
}

func TestClosingASpareEndsOnlyTheWorkerThatWaits(t *testing.T) {
	spare := new(Spare)
	session := open(t, Config{Spare: spare})
	waiting := waitingIn(t, spare)
	spare.Close()
	assert.True(t, waiting.IsGone())
	assert.Equal(t, "2", valueOf(t, session, "1 + 1"))
	assert.Equal(t, "2", valueOf(t, open(t, Config{Spare: spare}), "1 + 1"))
}
