package main

import (
	"bufio"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func serveHTTP(t *testing.T, flags ...string) (url string) {
	server := program(t, t.TempDir(), "periscope", append([]string{"mcp", "--http"}, flags...)...)
	stderr, err := server.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	line, err := bufio.NewReader(stderr).ReadString('\n')
	require.NoError(t, err)
	require.Contains(t, line, "http://127.0.0.1:")
	return strings.TrimSpace(strings.TrimPrefix(line, "Serving MCP at "))
}

func dial(t *testing.T, url string) (mcpClient, error) {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: url, MaxRetries: -1}, nil)
	if err == nil {
		t.Cleanup(func() { session.Close() })
	}
	return mcpClient{ClientSession: session, t: t}, err
}

// post sends one message, with headers as names and values in turn.
func post(t *testing.T, url, message string, headers ...string) (*http.Response, string) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(message))
	require.NoError(t, err)
	headers = append(headers, "Content-Type", "application/json", "Accept", "application/json, text/event-stream")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response, string(body)
}

var initialize, initialized, _ = strings.Cut(handshake, "\n")

func TestHTTPGivesEachClientASessionUpToItsCap(t *testing.T) {
	url := serveHTTP(t, ":0", "--max-sessions", "2")
	first, err := dial(t, url)
	require.NoError(t, err)
	second, err := dial(t, url)
	require.NoError(t, err)
	first.text("x = 1")
	assert.Contains(t, second.text("x"), "NameError")
	response, body := post(t, url, initialize)
	assert.Equal(t, http.StatusServiceUnavailable, response.StatusCode)
	assert.Contains(t, body, "limit of 2 sessions")

	require.NoError(t, second.Close())
	_, err = dial(t, url)
	assert.NoError(t, err)
	assert.Equal(t, "1\n", first.text("x"))
}

func TestHTTPEndsAnIdleSession(t *testing.T) {
	url := serveHTTP(t, "0", "--max-sessions", "1", "--max-idle", "100ms")
	response, _ := post(t, url, initialize)
	id := response.Header.Get("Mcp-Session-Id")
	assert.Eventually(t, func() bool {
		response, _ := post(t, url, initialize)
		return response.StatusCode == http.StatusOK
	}, time.Minute, 20*time.Millisecond)
	response, _ = post(t, url, callLine(1, "1"), "Mcp-Session-Id", id)
	assert.Equal(t, http.StatusNotFound, response.StatusCode)
}

func TestHTTPGivesACancelledCallNoAnswer(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "calls.jsonl")
	url := serveHTTP(t, ":0", "--timeout", "1h", "--record", recording)
	response, _ := post(t, url, initialize)
	session := []string{"Mcp-Session-Id", response.Header.Get("Mcp-Session-Id")}
	post(t, url, initialized, session...)
	go func() {
		assert.Eventually(t, hasRecorded(recording), time.Minute, 5*time.Millisecond)
		post(t, url, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`, session...)
	}()
	_, body := post(t, url, callLine(1, "kept = 7\ngit()\nwhile True: pass"), session...)
	assert.NotContains(t, body, "jsonrpc")
	_, body = post(t, url, callLine(2, "kept"), session...)
	assert.Contains(t, body, `"value":"7"`)
}

func TestHTTPChecksWhoAsks(t *testing.T) {
	open, guarded := serveHTTP(t, "localhost:0"), serveHTTP(t, "127.0.0.1:0", "--token", "sesame")
	for _, c := range []struct {
		url, header, value string
		want               int
	}{
		{open, "Origin", strings.TrimSuffix(open, "/mcp"), http.StatusOK},
		{open, "Origin", "https://example.invalid", http.StatusForbidden},
		{open, "Origin", "null", http.StatusForbidden},
		{open, "Host", "localhost.example.invalid", http.StatusForbidden},
		{guarded, "Authorization", "", http.StatusUnauthorized},
		{guarded, "Authorization", "Bearer sesam", http.StatusUnauthorized},
		{guarded, "Authorization", "Bearer sesame", http.StatusOK},
	} {
		response, _ := post(t, c.url, initialize, c.header, c.value)
		assert.Equal(t, c.want, response.StatusCode, c.value)
	}
	refusal, err := program(t, t.TempDir(), "periscope", "mcp", "--http", "0.0.0.0:0").CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(refusal), "needs a token")
}
