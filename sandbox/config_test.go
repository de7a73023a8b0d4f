package sandbox

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABadConfigIsNamed(t *testing.T) {
	f := function("f", Timed, returning("1"))
	for want, config := range map[string]Config{
		"the time limit is negative":       {Limits: Limits{Timeout: -1}},
		"the memory limit is negative":     {Limits: Limits{Memory: -1}},
		"the output limit is negative":     {Limits: Limits{MaxOutput: -1}},
		"host function 1 has no name":      {Functions: []Function{f, {}}},
		`two host functions are named "f"`: {Functions: []Function{f, f}},
		`"g" has no Start`:                 {Functions: []Function{{Name: "g"}}},
		"the unknown kind 9":               {Functions: []Function{function("g", 9, nil)}},
	} {
		_, err := NewSession(config)
		assert.ErrorContains(t, err, want)
	}
}

func TestTheLargestLimitsDontOverflow(t *testing.T) {
	session := open(t, Config{Limits: Limits{Timeout: math.MaxInt64, Memory: math.MaxInt64, MaxOutput: math.MaxInt}})
	result := run(t, session, "1")
	assert.False(t, result.IsStateLost)
	assert.NotEqual(t, StatusLimit, result.Status)
	assert.Empty(t, result.Warnings)
}

func TestBadSourceIsRefused(t *testing.T) {
	session := open(t, Config{InProcess: true})

	result := run(t, session, strings.Repeat("#", maxSource+1))
	encoded, err := json.Marshal(result)
	require.NoError(t, err)
	const message = "the source has 1048577 bytes, over the limit of 1048576 (1 MiB)"
	assert.JSONEq(t, `{"status": "limit", "stdout": "", "stderr": "", "value": null,
		"error": {"type": "SyntaxError", "message": "`+message+`", "line": 0, "traceback": "SyntaxError: `+message+`\n"},
		"warnings": [], "calls": [], "data": null, "edits": [], "is_truncated": false, "is_state_lost": false, "elapsed_ms": 0}`, string(encoded))

	result = run(t, session, "'\uFFFD'\n'caf\xe9'")
	assert.Equal(t, StatusError, result.Status)
	assert.Equal(t, "the source is not UTF-8: byte 0xe9 on line 2", result.Error.Message)
	assert.Equal(t, 2, result.Error.Line)
	assert.Contains(t, run(t, session, "\xff\xfe1\x00").Error.Message, "UTF-16")
}

func TestAnInProcessSessionOwnsUpToItsLayers(t *testing.T) {
	layers, err := open(t, Config{InProcess: true}).Layers(t.Context())
	require.NoError(t, err)
	var active []string
	for _, layer := range layers {
		if layer.IsActive {
			active = append(active, layer.Name)
		}
	}
	assert.Equal(t, []string{"no ambient authority", "soft limits"}, active)
	assert.Len(t, layers, 7)
}

func TestIsIncomplete(t *testing.T) {
	assert.True(t, IsIncomplete("if x:\n"))
	assert.False(t, IsIncomplete("x = 1\n"))
}
