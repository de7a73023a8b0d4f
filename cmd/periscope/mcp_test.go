package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/bridge/mcpserver"
)

type mcpClient struct {
	*mcp.ClientSession
	t      *testing.T
	server *exec.Cmd
}

func connect(t *testing.T, dir string, flags ...string) mcpClient {
	server := program(t, dir, "periscope", append([]string{"mcp"}, flags...)...)
	transport := &mcp.CommandTransport{Command: server, TerminateDuration: time.Minute}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	return mcpClient{session, t, server}
}

func (c mcpClient) call(ctx context.Context, code string) (*mcp.CallToolResult, error) {
	return c.CallTool(ctx, &mcp.CallToolParams{Name: "python_execution", Arguments: map[string]any{"code": code}})
}

func (c mcpClient) text(code string) string {
	result, err := c.call(c.t.Context(), code)
	if !assert.NoError(c.t, err) {
		return ""
	}
	return result.Content[0].(*mcp.TextContent).Text
}

func TestMCPOffersOneToolAndTheDigest(t *testing.T) {
	dir := shop(t)
	c := connect(t, dir, "--allow", "files")
	tools, err := c.ListTools(t.Context(), nil)
	require.NoError(t, err)
	require.Len(t, tools.Tools, 1)
	assert.Equal(t, "python_execution", tools.Tools[0].Name)
	assert.Contains(t, tools.Tools[0].Description, "open(), pathlib, os and imports work on the workspace (read-only)")
	assert.Contains(t, c.InitializeResult().Instructions, output(t, program(t, dir, "periscope", "digest", "--ranked")))
	assert.NoError(t, c.Close(), "the server ends cleanly with its input")

	assert.NotContains(t, connect(t, dir, "--deny", "facts").InitializeResult().Instructions, "cart.go")
}

func TestMCPResults(t *testing.T) {
	c := connect(t, shop(t), "--max-output", "1KiB")
	assert.Equal(t, "(no output)", c.text("g = git()"))
	assert.Equal(t, "{\"jsonrpc\":\n'main'\n", c.text(`print('{"jsonrpc":')`+"\ng['branch']"))
	for code, status := range map[string]string{"1": "ok", "1 / 0": "error", strings.Repeat("1\n", 1<<20): "limit"} {
		result, err := c.call(t.Context(), code)
		require.NoError(t, err)
		assert.Equal(t, status != "ok", result.IsError)
		assert.Equal(t, status, result.StructuredContent.(map[string]any)["status"])
	}
	assert.Regexp(t, "(?s)^before\nTraceback.*ZeroDivisionError", c.text("print('before')\n1 / 0"))

	result, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "python_execution", Arguments: map[string]any{"source": "1"}})
	require.NoError(t, err)
	assert.True(t, result.IsError)
}

func TestMCPCallsQueue(t *testing.T) {
	c := connect(t, t.TempDir())
	c.text("count = 0")
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { c.text("seen = count\nlanguages()\ncount = seen + 1") })
	}
	callers.Wait()
	assert.Equal(t, "8\n", c.text("count"))
}

const handshake = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`

func callLine(id int, code string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"python_execution","arguments":{"code":%q}}}`, id, code)
}

// answers sends the lines, closes the input at once, and returns what follows the handshake's answer.
func answers(t *testing.T, lines ...string) []string {
	server := program(t, t.TempDir(), "periscope", "mcp")
	server.Stdin = strings.NewReader(handshake + strings.Join(lines, "\n"))
	return slices.DeleteFunc(slices.Collect(strings.Lines(output(t, server))), func(line string) bool {
		return strings.Contains(line, `"protocolVersion"`)
	})
}

func TestMCPAnswersAClientThatClosesItsInputAtOnce(t *testing.T) {
	got := answers(t,
		callLine(1, "await asyncio.sleep(0.2)\nx = 6\nlanguages()"),
		`{"jsonrpc":"2.0","id":2,"method":"prompts/get","params":{"name":"reload"}}`,
		callLine(3, "while True: pass"),
		`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":3}}`,
		callLine(4, "x * 7"))
	all := strings.Join(got, "")
	assert.NotContains(t, all, `"id":3`, "a cancelled request gets no answer")
	assert.Contains(t, all, "No fact that had been read has changed", "a reload waits its turn")
	assert.Contains(t, all, `"value":"42"`)
}

func TestMCPOutlivesABadLine(t *testing.T) {
	all := strings.Join(answers(t, callLine(1, "x = 6"), "junk", "", `{"id":`, "[]", `{"id":1}`,
		callLine(2, strings.Repeat("x", mcpserver.MaxMessageBytes)), "\uFEFF"+callLine(3, "x * 7")+" \r"), "")
	assert.Equal(t, 2, strings.Count(all, `{"jsonrpc":"2.0","error":{"code":-32700`))
	assert.Equal(t, 3, strings.Count(all, `{"jsonrpc":"2.0","error":{"code":-32600`))
	assert.Contains(t, all, `"value":"42"`)
}

func TestMCPCallsRunInTheOrderSent(t *testing.T) {
	const calls = 300
	server := program(t, t.TempDir(), "periscope", "mcp")
	stdin, err := server.StdinPipe()
	require.NoError(t, err)
	stdout, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	go func() {
		fmt.Fprint(stdin, handshake)
		for id := 1; id <= calls; id++ {
			fmt.Fprintln(stdin, callLine(id, fmt.Sprintf("turn = 1 if %d == 1 else turn + 1\nturn", id)))
		}
	}()
	replies := json.NewDecoder(stdout)
	for range calls + 1 {
		var reply struct {
			ID     int
			Result struct{ StructuredContent struct{ Value string } }
		}
		require.NoError(t, replies.Decode(&reply))
		if reply.ID > 0 {
			require.Equal(t, strconv.Itoa(reply.ID), reply.Result.StructuredContent.Value)
		}
	}
	stdin.Close()
	assert.NoError(t, server.Wait())
}

// hasRecorded tells that a snippet has got as far as a call.
func hasRecorded(path string) func() bool {
	return func() bool {
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	}
}

func TestMCPCancellationKeepsTheSession(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "calls.jsonl")
	c := connect(t, t.TempDir(), "--timeout", "1h", "--record", recording)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		assert.Eventually(t, hasRecorded(recording), time.Minute, 5*time.Millisecond)
		cancel()
	}()
	_, err := c.call(ctx, "kept = 7\ngit()\nwhile True: pass")
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, "7\n", c.text("kept"))
}

func TestMCPReloadIsTheUsers(t *testing.T) {
	const untracked = `git()["untracked"]`
	dir := shop(t)
	c := connect(t, dir)
	assert.Equal(t, "0\n", c.text(untracked))
	write(t, dir, "one.txt", "")
	assert.Contains(t, c.text("/reload"), "SyntaxError")
	assert.Equal(t, "0\n", c.text(untracked))

	prompt, err := c.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "reload"})
	require.NoError(t, err)
	assert.Contains(t, prompt.Messages[0].Content.(*mcp.TextContent).Text, "untracked 0 -> 1")
	assert.Equal(t, "1\n", c.text(untracked))

	if runtime.GOOS != "windows" {
		write(t, dir, "two.txt", "")
		require.NoError(t, c.server.Process.Signal(syscall.SIGHUP))
		assert.Eventually(t, func() bool { return c.text(untracked) == "2\n" }, time.Minute, 10*time.Millisecond)
	}
}
