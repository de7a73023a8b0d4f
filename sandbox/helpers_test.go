package sandbox

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

func inBothModes(t *testing.T, test func(t *testing.T, config Config)) {
	t.Run("worker", func(t *testing.T) { test(t, Config{}) })
	t.Run("in process", func(t *testing.T) { test(t, Config{InProcess: true}) })
}

func open(t testing.TB, config Config) *Session {
	session, err := NewSession(config)
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	return session
}

func run(t testing.TB, session *Session, source string, options ...RunOption) Result {
	t.Helper()
	result, err := session.Run(t.Context(), source, options...)
	require.NoError(t, err)
	return result
}

// valueOf runs a snippet that must succeed in a session that has lost nothing.
func valueOf(t testing.TB, session *Session, source string) string {
	t.Helper()
	result := run(t, session, source)
	require.Nil(t, result.Error)
	require.False(t, result.IsStateLost)
	if result.Value == nil {
		return "None"
	}
	return *result.Value
}

func function(name string, kind Kind, work Work) Function {
	return Function{Name: name, Kind: kind, Start: func(Call) (Work, error) { return work, nil }}
}

func returning(text string) Work {
	return func(context.Context) (json.RawMessage, error) { return json.RawMessage(text), nil }
}

// hanging ignores its context until the test is over.
func hanging(t testing.TB) Work {
	return func(context.Context) (json.RawMessage, error) {
		<-t.Context().Done()
		return nil, nil
	}
}

// onOutput is a writer that calls itself.
type onOutput func()

func (f onOutput) Write(text []byte) (int, error) {
	f()
	return len(text), nil
}
