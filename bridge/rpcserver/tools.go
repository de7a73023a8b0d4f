package rpcserver

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
)

type initializeParams struct {
	ProtocolVersion int            `json:"protocol_version"`
	Tools           []declaredTool `json:"tools"`
	CanApprove      bool           `json:"can_approve"`
}

type declaredTool struct {
	Name       string          `json:"name"`
	Doc        string          `json:"doc"`
	Parameters json.RawMessage `json:"parameters"`
	Returns    json.RawMessage `json:"returns"`
}

type initialized struct {
	ProtocolVersion int    `json:"protocol_version"`
	Version         string `json:"version"`
}

func (s *server) initialize(params initializeParams) (_ initialized, err error) {
	switch {
	case s.host != nil:
		return initialized{}, failf(codeInvalidRequest, "initialize has been sent already")
	case params.ProtocolVersion != ProtocolVersion:
		return initialized{}, failf(codeVersion, "periscope %s speaks protocol_version %d, not %d", s.Version, ProtocolVersion, params.ProtocolVersion)
	}
	var tools []builtins.Binding
	for _, tool := range params.Tools {
		tools = append(tools, builtins.SchemaTool(builtins.ToolSpec{
			Name: tool.Name, Doc: tool.Doc, Parameters: tool.Parameters, Returns: tool.Returns,
			Call: func(ctx context.Context, arguments json.RawMessage) (json.RawMessage, error) {
				return s.callTool(ctx, tool.Name, arguments)
			},
		}))
	}
	s.canApprove = params.CanApprove
	s.host, err = s.Open(tools)
	return initialized{ProtocolVersion, s.Version}, err
}

// sessionKey finds, in a call's context, the number of the session that made it.
type sessionKey struct{}

func callerOf(ctx context.Context) sessionParams { return sessionParams{ctx.Value(sessionKey{}).(int)} }

func (s *server) callTool(ctx context.Context, name string, arguments json.RawMessage) (json.RawMessage, error) {
	result, err := request(ctx, &s.peer, "tool.call", struct {
		sessionParams
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	}{callerOf(ctx), name, arguments})
	var raised struct{ Type string }
	if failed, ok := errors.AsType[*failure](err); ok && json.Unmarshal(failed.Data, &raised) == nil && raised.Type != "" {
		return nil, &sandbox.Exception{Type: raised.Type, Message: failed.Message}
	}
	return result, err
}

func (s *server) approve(ctx context.Context, call bridge.ToolCall) (bool, error) {
	result, err := request(ctx, &s.peer, "tool.approve", struct {
		sessionParams
		bridge.ToolCall
	}{callerOf(ctx), call})
	return string(result) == "true", err
}
