// Package mcpserver serves a session over the Model Context Protocol.
package mcpserver

import (
	"context"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
)

// digestWait keeps a vast folder from holding up the handshake, which clients give little time.
const digestWait = 10 * time.Second

type execution struct {
	Code string `json:"code" jsonschema:"The Python source to run."`
}

// Serve serves one client until it leaves or ctx ends, and then closes session. The one tool, python_execution,
// runs code there. Reloading is a prompt, not a tool, since prompts are the user's to pick.
func Serve(ctx context.Context, host *bridge.Host, session *bridge.Session, transport mcp.Transport, version string) error {
	defer session.Close()
	// The server waits for its handlers when it stops, so a running snippet must end first.
	defer context.AfterFunc(ctx, func() { session.Close() })()
	server, calls := newServer(ctx, host, session, version), newQueue(transport)
	server.AddReceivingMiddleware(calls.inTurn)
	return server.Run(ctx, calls)
}

func newServer(ctx context.Context, host *bridge.Host, session *bridge.Session, version string) *mcp.Server {
	server := mcp.NewServer(
		&mcp.Implementation{Name: "periscope", Title: "Periscope", Version: version},
		&mcp.ServerOptions{Instructions: instructions(ctx, host)},
	)
	tool := &mcp.Tool{
		Name:        "python_execution",
		Title:       "Run Python in the sandbox",
		Description: host.Prompt(),
	}
	// The untyped output keeps the SDK from passing the result through a map, which would reorder its keys.
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, in execution) (*mcp.CallToolResult, any, error) {
		result, err := session.Run(ctx, in.Code)
		if err != nil {
			return nil, nil, err
		}
		return &mcp.CallToolResult{
			Content:           []mcp.Content{&mcp.TextContent{Text: readable(result)}},
			StructuredContent: result,
			IsError:           result.Status != sandbox.StatusOK,
		}, nil, nil
	})
	prompt := &mcp.Prompt{Name: "reload", Title: "Reload the facts", Description: "Read the workspace's facts again. Variables stay."}
	server.AddPrompt(prompt, func(ctx context.Context, _ *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		var notice strings.Builder
		if err := session.Command(ctx, "/reload", &notice, &notice); err != nil {
			return nil, err
		}
		text := "I asked Periscope to read the workspace's facts again. It says:\n\n" + notice.String()
		return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
	})
	return server
}

func instructions(ctx context.Context, host *bridge.Host) string {
	const opening = "python_execution runs Python in a sandbox. Its description lists what the code can call."
	if !host.Allows(builtins.Facts) {
		return opening
	}
	ctx, cancel := context.WithTimeout(ctx, digestWait)
	defer cancel()
	digest, err := host.Digest(ctx)
	if err != nil {
		return opening + " There is no digest of the workspace: " + err.Error() + "."
	}
	return opening + " A digest of the workspace follows, as it was when the server started.\n\n" + digest
}

// readable lays a result out as a terminal would show it.
func readable(result sandbox.Result) string {
	var out strings.Builder
	add := func(text string) {
		if text != "" {
			out.WriteString(strings.TrimSuffix(text, "\n") + "\n")
		}
	}
	add(result.Stdout)
	if result.Value != nil {
		add(*result.Value)
	}
	add(result.Stderr)
	for _, warning := range result.Warnings {
		add("warning: " + warning)
	}
	if result.Error != nil {
		add(result.Error.Traceback)
	}
	if out.Len() == 0 {
		return "(no output)"
	}
	return out.String()
}
