// Package mcpserver serves sessions over the Model Context Protocol.
package mcpserver

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
)

// textRoom is where some clients cut a tool's description, and a server's instructions.
const textRoom = 2048

type execution struct {
	Code string `json:"code" jsonschema:"The Python source to run."`
}

// Serve serves one client until it leaves or ctx ends, and then closes session. The one tool, python_execution,
// runs code there. Host commands are prompts, not tools, since prompts are the user's to pick.
func Serve(ctx context.Context, host *bridge.Host, session *bridge.Session, transport mcp.Transport, version string) error {
	defer session.Close()
	// The server waits for its handlers when it stops, so a running snippet must end first.
	defer context.AfterFunc(ctx, func() { session.Close() })()
	only, calls := &client{session: session}, newQueue(transport)
	server := newServer(ctx, host, func(*mcp.ServerSession) (*client, error) { return only, nil }, version)
	server.AddReceivingMiddleware(reportProgress, calls.inTurn)
	return server.Run(ctx, calls)
}

func newServer(ctx context.Context, host *bridge.Host, clientOf func(*mcp.ServerSession) (*client, error), version string) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "periscope", Title: "Periscope", Version: version}, &mcp.ServerOptions{
		Instructions: instructions(ctx, host),
		// All of it describes one user's workspace and grants.
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { c.CacheScope = "private" },
	})
	tool := &mcp.Tool{
		Name:        "python_execution",
		Title:       "Run Python in the sandbox",
		Description: host.BriefPrompt(textRoom),
		Annotations: &mcp.ToolAnnotations{
			ReadOnlyHint:    !host.HasTools() && !host.Allows(builtins.Edits),
			DestructiveHint: new(host.HasTools() || host.AppliesEdits()),
			OpenWorldHint:   new(host.HasTools() || host.Allows(builtins.Search)),
		},
	}
	// The untyped output keeps the SDK from passing the result through a map, which would reorder its keys.
	mcp.AddTool(server, tool, func(ctx context.Context, request *mcp.CallToolRequest, in execution) (*mcp.CallToolResult, any, error) {
		c, err := clientOf(request.Session)
		if err != nil {
			return nil, nil, err
		}
		result, err := c.execute(ctx, request, in.Code)
		return result, nil, err
	})
	for _, c := range commandsOf(host) {
		prompt := &mcp.Prompt{Name: c.name, Title: c.title, Description: c.description}
		server.AddPrompt(prompt, func(ctx context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			client, err := clientOf(request.Session)
			if err != nil {
				return nil, err
			}
			return c.run(ctx, client.session)
		})
	}
	return server
}

// command is a host command, offered as a prompt.
type command struct{ name, title, description, deed string }

func commandsOf(host *bridge.Host) []command {
	commands := []command{{"reload", "Reload the facts", "Read the workspace's facts again. Variables stay.", "read the workspace's facts again"}}
	if !host.Allows(builtins.Edits) {
		return commands
	}
	return append(commands,
		command{"diff", "Show the staged edits", "Show the staged edits as a patch.", "show the staged edits"},
		command{"apply", "Apply the staged edits", "Write the staged edits to disk, all or none.", "write the staged edits to disk"},
		command{"discard", "Discard the staged edits", "Drop the staged edits. The disk stays as it is.", "drop the staged edits"},
	)
}

func (c command) run(ctx context.Context, session *bridge.Session) (*mcp.GetPromptResult, error) {
	var said strings.Builder
	if err := session.Command(ctx, "/"+c.name, &said, &said); err != nil {
		return nil, err
	}
	text := "I asked Periscope to " + c.deed + ". It says:\n\n" + said.String()
	return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
}
