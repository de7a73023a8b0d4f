package mcpserver

import (
	"encoding/json"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/periscope/periscope/sandbox"
)

// listRoom bounds the calls, and the edits, of a structured result. With its other keys they stay under 2 KB.
const listRoom = 700

// brief is a result for a model to read, as some clients show it nothing else.
type brief struct {
	sandbox.Result
	// Data is never set: it hides what the value already says.
	Data      *struct{} `json:"data,omitempty"`
	CallCount int       `json:"call_count"`
	EditCount int       `json:"edit_count"`
}

func toolResult(result sandbox.Result) *mcp.CallToolResult {
	short := brief{Result: result, CallCount: result.CallCount, EditCount: len(result.Edits)}
	short.Calls, short.Edits = firstFew(result.Calls), firstFew(result.Edits)
	return &mcp.CallToolResult{
		Meta:              mcp.Meta{"periscope/calls": result.Calls, "periscope/edits": result.Edits},
		Content:           []mcp.Content{&mcp.TextContent{Text: readable(result)}},
		StructuredContent: short,
		IsError:           result.Status != sandbox.StatusOK,
	}
}

func firstFew[T any](rows []T) []T {
	size := 0
	for i, row := range rows {
		text, _ := json.Marshal(row) // They are plain data.
		if size += len(text) + len(","); size > listRoom {
			return rows[:i]
		}
	}
	return rows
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
	add(result.EditsNotice())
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
