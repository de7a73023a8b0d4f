package main

import (
	"regexp"
	"strconv"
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

// A worker never leaves package sandbox's initialisation, so only a package that came before it shows in the trace.
func TestAWorkerFreesTheLanguageTablesAndLinksNoMoreOfThem(t *testing.T) {
	command := program(t, t.TempDir(), "periscope", "--periscope-sandbox-worker")
	command.Env = append(command.Env, "GODEBUG=inittrace=1")
	trace, err := command.CombinedOutput()
	require.NoError(t, err)
	assert.Contains(t, string(trace), "/slimworker @")
	found := regexp.MustCompile(`/go-enry/v2/data @.*, (\d+) bytes`).FindSubmatch(trace)
	require.NotNil(t, found)
	size, err := strconv.Atoi(string(found[1]))
	require.NoError(t, err)
	assert.Less(t, size, 8<<20)
}
