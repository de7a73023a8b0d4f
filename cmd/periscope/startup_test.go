package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Go picks this order from the packages' imports and paths, so a new import can spoil it.
func TestTheWorkerIsStartedBeforeTheSlowInitialisations(t *testing.T) {
	command := program(t, t.TempDir(), "periscope", "version")
	command.Env = append(command.Env, "GODEBUG=inittrace=1")
	trace, err := command.CombinedOutput()
	require.NoError(t, err)
	rest := string(trace)
	for _, name := range []string{"/earlyworker", "/apd/v3", "/go-enry/v2/data"} {
		var isNext bool
		_, rest, isNext = strings.Cut(rest, name+" @")
		assert.True(t, isNext, "%s is initialised out of turn", name)
	}
}

func TestAShortCommandRunsNoCollection(t *testing.T) {
	command := program(t, t.TempDir(), "periscope", "version")
	command.Env = append(command.Env, "GODEBUG=gctrace=1")
	trace, err := command.CombinedOutput()
	require.NoError(t, err)
	assert.NotContains(t, string(trace), "gc 1 @")
}
