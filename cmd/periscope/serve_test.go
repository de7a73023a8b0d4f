package main

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type rpcClient struct {
	t       *testing.T
	server  *exec.Cmd
	input   io.WriteCloser
	answers *bufio.Reader
}

func startServe(t *testing.T, flags ...string) rpcClient {
	server := program(t, shop(t), "periscope", append([]string{"serve"}, flags...)...)
	input, err := server.StdinPipe()
	require.NoError(t, err)
	answers, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	return rpcClient{t, server, input, bufio.NewReader(answers)}
}

func (c rpcClient) send(line string) {
	_, err := io.WriteString(c.input, line+"\n")
	require.NoError(c.t, err)
}

func (c rpcClient) request(id int, method, params string) {
	c.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`, id, method, params))
}

func (c rpcClient) run(id, session int, code string) {
	c.request(id, "session.run", fmt.Sprintf(`{"session":%d,"code":%q}`, session, code))
}

// expect reads a message, in which "…" stands for any text.
func (c rpcClient) expect(pattern string) {
	c.t.Helper()
	line, err := c.answers.ReadString('\n')
	require.NoError(c.t, err)
	rest := line
	for part := range strings.SplitSeq(pattern, "…") {
		var isFound bool
		_, rest, isFound = strings.Cut(rest, part)
		require.True(c.t, isFound, "want %s\ngot %s", pattern, line)
	}
}

func (c rpcClient) withSessions(count int) rpcClient {
	c.request(0, "initialize", `{"protocol_version":1,"tools":[{"name":"ask","parameters":{"type":"object"}}]}`)
	c.expect(`"protocol_version":1`)
	for i := range count {
		c.request(0, "session.open", "{}")
		c.expect(fmt.Sprintf(`{"session":%d}`, i+1))
	}
	return c
}

func TestTheProtocolsPageIsATranscript(t *testing.T) {
	c, steps := startServe(t), 0
	for line := range strings.Lines(readFromRoot(t, "docs/protocol.md")) {
		if message, ok := strings.CutPrefix(strings.TrimSpace(line), "→ "); ok {
			c.send(message)
		} else if message, ok := strings.CutPrefix(strings.TrimSpace(line), "← "); ok {
			c.expect(message)
			steps++
		}
	}
	assert.Greater(t, steps, 4)
}

func TestServeOutlivesBadMessages(t *testing.T) {
	c := startServe(t)
	c.request(1, "session.open", "{}")
	c.expect("send initialize first")
	c.request(1, "initialize", `{"protocol_version":2}`)
	c.expect(`"code":4…speaks protocol_version 1, not 2`)
	c.request(1, "initialize", `{"protocol_version":1,"tools":[{"name":"a b"}]}`)
	c.expect("can't be the name")
	c.withSessions(1).run(1, 1, "x = 6")
	c.expect(`"status":"ok"`)
	const run = `{"jsonrpc":"2.0","id":9,"method":"session.run","params":{"session":`
	for line, want := range map[string]string{
		"junk": `"id":null…-32700`, "[]": `"id":null…-32600`, `{"id":"a"}`: `"id":"a"…-32600`, run + "1,": `"id":9…-32700`,
		`{"jsonrpc":"2.0","id":9,"method":"session.fly"}`: `"id":9…-32601`,
		run + `2,"code":"1"}}`:                            `"code":3`,
		run + `1}}`:                                       "code must be a string",
		run + `1,"code":"1","input":{}}}`:                 `-32602…unknown field`,
		run + `1,"code":"1","inputs":{"a b":1}}}`:         "can't be the name",
		run + `1,"code":"'\ud800'"}}`:                     "surrogate",
		run + "1,\"code\":\"'\xff'\"}}":                   "not UTF-8",
		run + `1,"code":"` + strings.Repeat("x", 64<<20):  `"id":9…longer than 64 MiB`,
	} {
		c.send(line)
		c.expect(want)
	}
	c.run(2, 1, "try: await ask()\nexcept RuntimeError: return x * 7")
	c.expect(`"id":1,"method":"tool.call"`)
	c.send(`{"jsonrpc":"2.0","id":1,"result":NaN}`)
	got := ""
	for range 2 {
		line, err := c.answers.ReadString('\n')
		require.NoError(t, err)
		got += line
	}
	assert.Contains(t, got, `"data":42`)
}

func TestServeRunsSessionsSideBySideAndEachInOrder(t *testing.T) {
	c := startServe(t).withSessions(2)
	c.run(1, 1, "n = await ask()")
	c.expect(`"id":1,"method":"tool.call","params":{"session":1`)
	for id := 2; id < 50; id++ {
		c.run(id, 1, fmt.Sprintf("assert n == %d\nn += 1", id))
	}
	c.run(50, 2, "'other'")
	c.expect(`"id":50…"other"`)
	c.send(`{"jsonrpc":"2.0","id":1,"result":2}`)
	for range 49 {
		c.expect(`"status":"ok"`)
	}
}

func TestServeCancelsBothWays(t *testing.T) {
	c := startServe(t).withSessions(1)
	c.run(1, 1, "kept = 7\nawait ask()")
	c.expect("tool.call")
	c.run(2, 1, "kept = 8")
	c.send(`{"jsonrpc":"2.0","method":"cancel","params":{"id":2}}`)
	c.expect(`"id":2,"error":{"code":2`)
	c.send(`{"jsonrpc":"2.0","method":"cancel","params":{"id":1}}`)
	got := ""
	for range 2 {
		line, err := c.answers.ReadString('\n')
		require.NoError(t, err)
		got += line
	}
	assert.Contains(t, got, `"method":"cancel","params":{"id":1}`)
	assert.Contains(t, got, "KeyboardInterrupt")
	c.run(3, 1, "kept")
	c.expect(`"data":7`)
}

func TestServeEndsWithItsInput(t *testing.T) {
	c := startServe(t, "--timeout", "1h").withSessions(1)
	c.run(1, 1, "import time\ntime.sleep(3000)")
	require.NoError(t, c.input.Close())
	c.expect(`"id":1`)
	assert.NoError(t, c.server.Wait())
}
