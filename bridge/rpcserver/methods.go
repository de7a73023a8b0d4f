package rpcserver

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"
)

type none struct{}

type text struct {
	Text string `json:"text"`
}

// prepare checks a request, and takes its place in its session's queue.
func (s *server) prepare(m message) (job, error) {
	if m.Method == "initialize" {
		return now(m, s.initialize)
	}
	if s.host == nil {
		return nil, failf(codeInvalidRequest, "send initialize first")
	}
	switch m.Method {
	case "host.prompt":
		return now(m, func(none) (text, error) { return text{s.host.Prompt()}, nil })
	case "host.stubs":
		return now(m, func(none) (text, error) { return text{s.host.Stubs()}, nil })
	case "host.digest":
		return later(m, func(ctx context.Context, _ none) (text, error) {
			digest, err := s.host.Digest(ctx)
			return text{digest}, err
		})
	case "host.reload":
		return later(m, func(ctx context.Context, _ none) (none, error) {
			_, err := s.host.Reload(ctx)
			return none{}, err
		})
	case "session.open":
		return now(m, s.openSession)
	case "session.restore":
		return later(m, s.restore)
	case "session.save":
		return inTurn(s, m, save)
	case "session.fork":
		return inTurn(s, m, s.fork)
	case "session.close":
		return s.closeSession(m)
	case "session.run":
		return inTurn(s, m, func(ctx context.Context, session *session, params runParams) (json.RawMessage, error) {
			return s.run(ctx, session, m.ID, params)
		})
	case "session.reset":
		return inTurn(s, m, reset)
	case "session.command":
		return inTurn(s, m, command)
	case "session.diff":
		return inTurn(s, m, diff)
	case "session.apply":
		return inTurn(s, m, apply)
	case "session.discard":
		return inTurn(s, m, discard)
	}
	return nil, failf(codeUnknownMethod, "there is no method %q", m.Method)
}

// paramsOf refuses a key that it doesn't know, which would otherwise be a wish silently ignored.
func paramsOf[P any](m message) (params P, _ error) {
	if m.Params == nil {
		return params, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(m.Params))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&params); err != nil {
		return params, failf(codeInvalidParams, "the params of %s are wrong: %s", m.Method, strings.TrimPrefix(err.Error(), "json: "))
	}
	return params, nil
}

// now runs a quick method before the next message is read.
func now[P, R any](m message, method func(P) (R, error)) (job, error) {
	params, err := paramsOf[P](m)
	if err != nil {
		return nil, err
	}
	result, err := method(params)
	return func(context.Context) (json.RawMessage, error) { return encode(result) }, err
}

func later[P, R any](m message, method func(context.Context, P) (R, error)) (job, error) {
	params, err := paramsOf[P](m)
	return func(ctx context.Context) (json.RawMessage, error) {
		result, err := method(ctx, params)
		if err != nil {
			return nil, err
		}
		return encode(result)
	}, err
}
