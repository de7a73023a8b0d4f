package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// mailServer returns a tools file, whose one server has the tool send and 500 others. Each call of send needs approval.
func mailServer(t *testing.T) string {
	server := mcp.NewServer(&mcp.Implementation{Name: "mail"}, nil)
	for i := range 501 {
		name := strings.Replace(fmt.Sprint("tool", i), "tool0", "send", 1)
		server.AddTool(&mcp.Tool{Name: name, InputSchema: map[string]any{"type": "object"}}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "sent"}}}, nil
		})
	}
	remote := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	t.Cleanup(remote.Close)
	dir := t.TempDir()
	write(t, dir, "tools.json", fmt.Sprintf(`{"mcpServers": {"mail": {"url": %q, "ask": ["send"]}}}`, remote.URL))
	return filepath.Join(dir, "tools.json")
}

func (c mcpClient) tool() *mcp.Tool {
	tools, err := c.ListTools(c.t.Context(), nil)
	require.NoError(c.t, err)
	return tools.Tools[0]
}

func TestMCPTextsFitWithEverythingGranted(t *testing.T) {
	dir := shop(t)
	write(t, dir, "README.md", strings.Repeat("A line about the shop.\n", 300))
	for i := range 60 {
		write(t, dir, fmt.Sprintf("part%d.go", i), fmt.Sprintf("package main\n\nfunc Part%d() {}\n", i))
	}
	flags := []string{"--allow", "edits,history,fetch", "--apply", "--lib", t.TempDir(), "--tools", mailServer(t)}
	c := connect(t, dir, flags...)
	description := c.tool().Description
	assert.LessOrEqual(t, len(description), 2048)
	signatures := regexp.MustCompile(`(?m)^- (\w+)\((.*?)\) ->`).FindAllStringSubmatch(output(t, program(t, dir, "periscope", "prompt", flags[0], flags[1], flags[5], flags[6])), -1)
	require.Greater(t, len(signatures), 15)
	for _, signature := range signatures {
		pattern := `(?m)^` + signature[1] + `\(`
		for _, name := range regexp.MustCompile(`(?:^|, )(\w+)`).FindAllStringSubmatch(signature[2], -1) {
			pattern += `.*\b` + name[1] + `\b`
		}
		assert.Regexp(t, pattern, description)
	}
	for _, part := range []string{"help(name)", "open(), pathlib", "sys.path", "go to disk", "await mail.tool(", "Limits per call: 30s"} {
		assert.Contains(t, description, part)
	}
	assert.NotContains(t, description, "lists more")

	instructions := c.InitializeResult().Instructions
	assert.LessOrEqual(t, len(instructions), 2048)
	assert.Contains(t, instructions, "repo_digest()")
	instructions = connect(t, dir).InitializeResult().Instructions
	assert.Contains(t, instructions[:2048], "cart.go")
	assert.Contains(t, instructions, output(t, program(t, dir, "periscope", "digest", "--ranked")))
	assert.NotContains(t, instructions, "repo_digest")
}

func TestMCPAnnotationsAreTrueOfWhatIsGranted(t *testing.T) {
	for flags, want := range map[string][3]bool{
		"--allow files":                          {true, false, true},
		"--deny search":                          {true, false, false},
		"--deny search --allow edits":            {false, false, false},
		"--deny search --allow edits --apply":    {false, true, false},
		"--deny search --tools=" + mailServer(t): {false, true, true},
	} {
		hints := connect(t, t.TempDir(), strings.Fields(flags)...).tool().Annotations
		assert.Equal(t, want, [3]bool{hints.ReadOnlyHint, *hints.DestructiveHint, *hints.OpenWorldHint}, flags)
	}
}

func TestMCPKeepsLongListsOutOfTheModelsSight(t *testing.T) {
	c := connect(t, shop(t), "--allow", "edits")
	result, err := c.call(t.Context(), "for i in range(200): open(f'new{i}.txt', 'w').close()\nlen([cat('main.go') for _ in range(1100)])")
	require.NoError(t, err)
	text, err := json.Marshal(result.StructuredContent)
	require.NoError(t, err)
	assert.Less(t, len(text), 2000)
	assert.NotContains(t, string(text), `"data"`)
	assert.Contains(t, string(text), `"call_count":1100`)
	assert.Contains(t, string(text), `"edit_count":200`)
	assert.Len(t, result.Meta["periscope/calls"], 1000)
	assert.Len(t, result.Meta["periscope/edits"], 200)
	assert.Contains(t, result.Content[0].(*mcp.TextContent).Text, "staged")
}

func TestMCPPromptsManageEdits(t *testing.T) {
	dir := shop(t)
	c := connect(t, dir, "--allow", "edits")
	pick := func(name string) string {
		prompt, err := c.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: name})
		require.NoError(t, err)
		return prompt.Messages[0].Content.(*mcp.TextContent).Text
	}
	c.text("open('dropped', 'w').close()")
	pick("discard")
	c.text("with open('kept', 'w') as f: f.write('a line')")
	assert.Contains(t, pick("diff"), "+a line")
	assert.NoFileExists(t, filepath.Join(dir, "kept"))
	pick("apply")
	assert.FileExists(t, filepath.Join(dir, "kept"))
	assert.NoFileExists(t, filepath.Join(dir, "dropped"))
}

func TestMCPReportsProgressAndMarksItsTextsPrivate(t *testing.T) {
	t.Parallel()
	server := program(t, t.TempDir(), "periscope", "mcp")
	const meta = `"_meta":{"progressToken":"p","io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{},"io.modelcontextprotocol/clientInfo":{"name":"test","version":"1"}}`
	server.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"server/discover","params":{` + meta + "}}\n" +
		`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{` + meta + `,"name":"python_execution","arguments":{"code":"await asyncio.sleep(1.5)"}}}`)
	assert.Regexp(t, `(?s)"cacheScope":"private".*"notifications/progress","params":\{[^\n]*"progressToken":"p".*"id":2,"result"`, output(t, server))
}

func TestMCPAsksByElicitation(t *testing.T) {
	tools := mailServer(t)
	const code = `runs = globals().get("runs", 0) + 1
first = await gather(mail.send(to="friend"), mail.send(to="foe"), return_exceptions=True)
[first[0], type(first[1]).__name__, await mail.send(to="friend"), await mail.tool1(), runs]`
	for _, version := range []string{"2025-06-18", "2026-07-28"} {
		var asked atomic.Int32
		client := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
			ElicitationHandler: func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				if asked.Add(1); strings.Contains(request.Params.Message, `mail.send {"to":"friend"}`) {
					return &mcp.ElicitResult{Action: "accept"}, nil
				}
				return &mcp.ElicitResult{Action: "decline"}, nil
			},
		})
		transport := &mcp.CommandTransport{Command: program(t, t.TempDir(), "periscope", "mcp", "--tools", tools)}
		session, err := client.Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
		require.NoError(t, err)
		assert.Equal(t, version, session.InitializeResult().ProtocolVersion)
		assert.Equal(t, "['sent', 'PermissionError', 'sent', 'sent', 1]\n", mcpClient{ClientSession: session, t: t}.text(code), version)
		assert.EqualValues(t, 3, asked.Load())
		assert.NoError(t, session.Close())
	}
	assert.Contains(t, connect(t, t.TempDir(), "--tools", tools).text("mail.send()"), "nobody to ask")
}
