package rpcserver

import (
	"encoding/json"
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
)

type received struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result struct {
		Session int
		Value   string
	}
	Error struct{ Code int }
}

// serve returns what sends a line, and reads the next message.
func serve(t *testing.T) (exchange func(line string) received) {
	requests, toServer := io.Pipe()
	fromServer, answers := io.Pipe()
	dir, served := t.TempDir(), make(chan error)
	open := func(tools []builtins.Binding) (*bridge.Host, error) {
		return bridge.New(bridge.Options{Dir: dir, Deny: []builtins.Capability{builtins.Search}, Functions: tools, KeepSpare: true})
	}
	go func() { served <- Serve(t.Context(), requests, answers, Options{Open: open}) }()
	t.Cleanup(func() {
		toServer.Close()
		assert.NoError(t, <-served)
	})
	decoder := json.NewDecoder(fromServer)
	return func(line string) (m received) {
		_, err := fmt.Fprintln(toServer, line)
		require.NoError(t, err)
		require.NoError(t, decoder.Decode(&m))
		return m
	}
}

func requestLine(method, params string) string {
	return fmt.Sprintf(`{"jsonrpc": "2.0", "id": 7, "method": %q, "params": %s}`, method, params)
}

func TestEachFaultHasItsCodeAndEndsNothing(t *testing.T) {
	exchange := serve(t)
	for _, step := range []struct {
		line string
		code int
	}{
		{requestLine("session.open", "{}"), -32600},
		{requestLine("initialize", `{"protocol_version": 99}`), 4},
		{requestLine("initialize", `{"protocol_version": 1}`), 0},
		{"{", -32700},
		{"[]", -32600},
		{requestLine("session.explode", "{}"), -32601},
		{requestLine("session.open", `{"unknown": 1}`), -32602},
		{requestLine("session.run", `{"session": 1, "code": "1"}`), 3},
		{requestLine("session.open", "{}"), 0},
	} {
		assert.Equal(t, step.code, exchange(step.line).Error.Code, step.line)
	}
}

func TestSessionsShareTheClientsToolsAndNothingElse(t *testing.T) {
	exchange := serve(t)
	exchange(requestLine("initialize", `{"protocol_version": 1, "tools": [{"name": "price"}]}`))
	assert.Equal(t, 1, exchange(requestLine("session.open", "{}")).Result.Session)
	exchange(requestLine("session.run", `{"session": 1, "code": "secret = 1"}`))
	assert.Equal(t, 2, exchange(requestLine("session.open", "{}")).Result.Session)

	call := exchange(requestLine("session.run", `{"session": 2, "code": "await price(), 'secret' in globals()"}`))
	require.Equal(t, "tool.call", call.Method)
	assert.JSONEq(t, `{"session": 2, "name": "price", "arguments": {}}`, string(call.Params))
	assert.Equal(t, "(250, False)", exchange(fmt.Sprintf(`{"jsonrpc": "2.0", "id": %s, "result": 250}`, call.ID)).Result.Value)
}
