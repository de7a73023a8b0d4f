package mcpclient

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/periscope/periscope/sandbox"
)

// ToolCall is a call that waits for approval. The names are as the file and the server spell them.
type ToolCall struct {
	Server    string          `json:"server"`
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments"`
}

// String is the call on one line, with nothing in it that a terminal would obey or a reader would miss.
func (c ToolCall) String() string {
	var line strings.Builder
	for _, r := range c.Server + "." + c.Tool + " " + string(c.Arguments) {
		if strconv.IsPrint(r) && !unicode.Is(unicode.Variation_Selector, r) {
			line.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&line, `\u%04x`, unit)
		}
	}
	return line.String()
}

// Approver asks the user about one call.
type Approver = func(context.Context, ToolCall) (bool, error)

type approverKey struct{}

// WithApprover has the calls of snippets that run under ctx put to approve, and not to the host's approver.
func WithApprover(ctx context.Context, approve Approver) context.Context {
	return context.WithValue(ctx, approverKey{}, approve)
}

func (s *server) ask(ctx context.Context, call ToolCall) error {
	approve, _ := ctx.Value(approverKey{}).(Approver)
	if approve == nil {
		approve = s.approve
	}
	problem := "there is nobody to ask"
	if approve != nil {
		switch isApproved, err := approve(ctx, call); {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			problem = "asking failed: " + err.Error()
		case isApproved:
			return nil
		default:
			problem = "the user declined"
		}
	}
	return &sandbox.Exception{Type: "PermissionError", Message: call.Server + "." + call.Tool + " needs the user's approval, and " + problem}
}
