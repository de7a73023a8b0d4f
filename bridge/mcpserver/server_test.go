package mcpserver

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
)

func TestOneToolRunsSnippetsInOneSession(t *testing.T) {
	host, err := bridge.New(bridge.Options{Dir: t.TempDir(), Deny: []builtins.Capability{builtins.Search}})
	require.NoError(t, err)
	defer host.Close()
	session, err := host.NewSession()
	require.NoError(t, err)
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	served := make(chan error)
	go func() { served <- Serve(t.Context(), host, session, serverEnd, "test") }()
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), clientEnd, nil)
	require.NoError(t, err)

	listed, err := client.ListTools(t.Context(), nil)
	require.NoError(t, err)
	require.Len(t, listed.Tools, 1)
	run := func(code string) (text string, isError bool) {
		result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: listed.Tools[0].Name, Arguments: map[string]string{"code": code}})
		require.NoError(t, err)
		return result.Content[0].(*mcp.TextContent).Text, result.IsError
	}
	text, isError := run("kept = 6 * 7\nkept / 0")
	assert.True(t, isError)
	assert.Contains(t, text, "ZeroDivisionError")
	text, isError = run("kept")
	assert.False(t, isError)
	assert.Contains(t, text, "42")

	require.NoError(t, client.Close())
	assert.NoError(t, <-served)
}

func TestTheGuardLetsInOnlyLoopbackOrTheToken(t *testing.T) {
	for _, c := range []struct {
		token, host, origin, authorization string
		status                             int
	}{
		{host: "localhost:1", status: http.StatusOK},
		{host: "[::1]:1", origin: "http://127.0.0.1:2", status: http.StatusOK},
		{host: "localhost.example.invalid", status: http.StatusForbidden},
		{host: "127.0.0.1:1", origin: "https://example.invalid", status: http.StatusForbidden},
		{host: "127.0.0.1:1", origin: "null", status: http.StatusForbidden},
		{token: "secret", host: "127.0.0.1:1", status: http.StatusUnauthorized},
		{token: "secret", host: "example.invalid", authorization: "Bearer secre", status: http.StatusUnauthorized},
		{token: "secret", host: "example.invalid", authorization: "bearer secret", status: http.StatusOK},
	} {
		request, response := httptest.NewRequest(http.MethodPost, "/", nil), httptest.NewRecorder()
		request.Host, request.Header = c.host, http.Header{"Origin": {c.origin}, "Authorization": {c.authorization}}
		guard(c.token, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(response, request)
		assert.Equal(t, c.status, response.Code, "%+v", c)
	}
}

func TestABarePortWithoutATokenIsLoopback(t *testing.T) {
	listener, err := Listen("0", "")
	require.NoError(t, err)
	defer listener.Close()
	assert.True(t, isLoopback(listener.Addr().String()))
	_, err = Listen("0.0.0.0:0", "")
	assert.ErrorContains(t, err, "needs a token")
}
