package mcpclient

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAServerThatHangsAtItsStartIsGivenUpAndLaterTriedAgain(t *testing.T) {
	defer func(start, retry time.Duration) { startPatience, retryPause = start, retry }(startPatience, retryPause)
	tools := mcp.NewServer(&mcp.Implementation{Name: "slow"}, nil)
	tools.AddTool(&mcp.Tool{Name: "work", InputSchema: map[string]any{"type": "object"}}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
	var isAwake atomic.Bool
	remote := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if !isAwake.Load() {
			<-t.Context().Done()
			return
		}
		handler.ServeHTTP(w, request)
	}))
	t.Cleanup(remote.Close)
	s := &server{name: "slow", entry: entry{URL: remote.URL}}
	defer s.close()

	startPatience = 50 * time.Millisecond
	_, err := s.list(t.Context())
	require.EqualError(t, err, "the server slow did not start: it gave no answer in 50ms")
	isAwake.Store(true)
	_, err = s.list(t.Context())
	require.Error(t, err, "the failure stands for a while")

	startPatience, retryPause = time.Minute, 0
	specs, err := s.list(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "work", specs[0].Name)
}

func TestHeadersStayWithTheirServer(t *testing.T) {
	seen := make(chan string, 100)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		seen <- request.Header.Get("X-Key")
		http.NotFound(w, request)
	}))
	defer other.Close()
	first := httptest.NewServer(http.RedirectHandler(other.URL, http.StatusTemporaryRedirect))
	defer first.Close()
	s := &server{name: "moved", entry: entry{URL: first.URL, Headers: map[string]string{"X-Key": "secret"}}}
	_, err := s.list(t.Context())
	require.Error(t, err)
	assert.Empty(t, <-seen)
}

func TestRedactingLeavesOtherBytesAlone(t *testing.T) {
	r := newRedactor([]entry{{Env: map[string]string{"A": "pass/word", "PIN": "12345678", "DEBUG": "true"}}})
	assert.Equal(t, `{"z": 1.0, "REDACTED" :["a REDACTED", "REDACTED", true,"\u00e9"]}`,
		string(r.json([]byte(`{"z": 1.0, "pass/word" :["a \u0070ass\/word", 12345678, true,"\u00e9"]}`))))
}
