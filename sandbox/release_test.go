package sandbox_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox"
)

// TestAliasedTypesKeepTheirReleasedForm covers what .ci/api-aliases takes out of apidiff's sight.
func TestAliasedTypesKeepTheirReleasedForm(t *testing.T) {
	text, line, isActive := "t", 3, true
	var raised error = &sandbox.Exception{Type: text, Message: text}
	assert.EqualError(t, raised, "t: t")
	// As keys, the types must also stay comparable.
	for value, want := range map[any]string{
		sandbox.Exception{Type: text, Message: text}:                            `{"type":"t","message":"t"}`,
		sandbox.Failure{Type: text, Message: text, Line: line, Traceback: text}: `{"type":"t","message":"t","line":3,"traceback":"t"}`,
		sandbox.Layer{Name: text, IsActive: isActive, Detail: text}:             `{"name":"t","is_active":true,"detail":"t"}`,

		[...]sandbox.Status{sandbox.StatusOK, sandbox.StatusError, sandbox.StatusLimit}:       `["ok","error","limit"]`,
		[...]sandbox.Kind{sandbox.Timed, sandbox.Untimed, sandbox.Deferred, sandbox.Variable}: `[0,1,2,3]`,
	} {
		encoded, err := json.Marshal(value)
		require.NoError(t, err)
		assert.JSONEq(t, want, string(encoded))
	}
}
