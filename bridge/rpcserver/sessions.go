package rpcserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/bridge/internal/mcpclient"
	"github.com/periscope/periscope/sandbox"
)

type session struct {
	*bridge.Session
	id int
	// last is closed when the latest request in the queue has ended.
	last chan struct{}
}

type sessionParams struct {
	Session int `json:"session"`
}

func (p sessionParams) sessionID() int { return p.Session }

func (s *server) openSession(none) (sessionParams, error) {
	opened, err := s.host.NewSession()
	if err != nil {
		return sessionParams{}, err
	}
	return s.add(opened), nil
}

func (s *server) add(opened *bridge.Session) sessionParams {
	s.lastID++
	s.sessions[s.lastID] = &session{Session: opened, id: s.lastID, last: make(chan struct{})}
	close(s.sessions[s.lastID].last)
	return sessionParams{s.lastID}
}

func sessionOf[P interface{ sessionID() int }](s *server, m message) (*session, P, error) {
	params, err := paramsOf[P](m)
	if err == nil && s.sessions[params.sessionID()] == nil {
		err = failf(codeUnknownSession, "there is no open session %d", params.sessionID())
	}
	return s.sessions[params.sessionID()], params, err
}

func (s *server) closeSession(m message) (job, error) {
	session, _, err := sessionOf[sessionParams](s, m)
	if err != nil {
		return nil, err
	}
	delete(s.sessions, session.id)
	return func(context.Context) (json.RawMessage, error) {
		s.end(session)
		return encode(none{})
	}, nil
}

func (s *server) end(session *session) {
	session.Close()
	if edits := session.Edits(); len(edits) > 0 && s.Notices != nil {
		fmt.Fprintf(s.Notices, "warning: session %d ended with staged edits that were not applied (files: %d)\n", session.id, len(edits))
	}
}

// inTurn runs a session's requests in the order that they were sent.
func inTurn[P interface{ sessionID() int }](s *server, m message, method func(context.Context, *session, P) (json.RawMessage, error)) (job, error) {
	session, params, err := sessionOf[P](s, m)
	if err != nil {
		return nil, err
	}
	previous, mine := session.last, make(chan struct{})
	session.last = mine
	return func(ctx context.Context) (json.RawMessage, error) {
		select {
		case <-previous:
			defer close(mine)
			return method(ctx, session, params)
		case <-ctx.Done():
			go func() {
				<-previous
				close(mine)
			}()
			return nil, ctx.Err()
		}
	}, nil
}

type runParams struct {
	sessionParams
	Code   json.RawMessage            `json:"code"`
	Inputs map[string]json.RawMessage `json:"inputs"`
	Stream bool                       `json:"stream"`
}

func (s *server) run(ctx context.Context, session *session, id json.RawMessage, params runParams) (json.RawMessage, error) {
	var code string
	if !bytes.HasPrefix(params.Code, []byte(`"`)) || json.Unmarshal(params.Code, &code) != nil {
		return nil, failf(codeInvalidParams, "code must be a string")
	}
	// The decoder has put U+FFFD for any half of a surrogate pair.
	if written := bytes.ToLower(params.Code); strings.Count(code, "\uFFFD") > bytes.Count(written, []byte("\uFFFD"))+bytes.Count(written, []byte(`\ufffd`)) {
		return nil, failf(codeInvalidParams, "code holds half of a surrogate pair")
	}
	options := []sandbox.RunOption{sandbox.Inputs(params.Inputs)}
	if params.Stream {
		options = append(options, sandbox.Stream(output{&s.peer, id, "stdout"}, output{&s.peer, id, "stderr"}))
	}
	ctx = context.WithValue(ctx, sessionKey{}, session.id)
	if s.canApprove {
		ctx = mcpclient.WithApprover(ctx, s.approve)
	}
	return encoded(session.Run(ctx, code, options...))
}

func encoded[R any](result R, err error) (json.RawMessage, error) {
	if err != nil {
		return nil, err
	}
	return encode(result)
}

// output sends one of a run's two streams.
type output struct {
	peer   *peer
	id     json.RawMessage
	stream string
}

func (o output) Write(text []byte) (int, error) {
	notify(o.peer, "output", struct {
		ID     json.RawMessage `json:"id"`
		Stream string          `json:"stream"`
		Text   string          `json:"text"`
	}{o.id, o.stream, string(text)})
	return len(text), nil
}

func reset(ctx context.Context, session *session, _ sessionParams) (json.RawMessage, error) {
	return encoded(none{}, session.Reset(ctx))
}

type commandParams struct {
	sessionParams
	Line string `json:"line"`
}

func command(ctx context.Context, session *session, params commandParams) (json.RawMessage, error) {
	var said strings.Builder
	err := session.Command(ctx, params.Line, &said, &said)
	if errors.Is(err, bridge.ErrQuit) {
		return nil, errors.New("/quit is for a terminal; close the session instead")
	}
	return encoded(text{said.String()}, err)
}

func diff(ctx context.Context, session *session, _ sessionParams) (json.RawMessage, error) {
	var result struct {
		Patch  *string `json:"patch"`
		Base64 []byte  `json:"patch_base64,omitempty"`
	}
	patch, err := session.Diff(ctx)
	if utf8.Valid(patch) {
		result.Patch = new(string(patch))
	} else {
		result.Base64 = patch
	}
	return encoded(result, err)
}

func apply(ctx context.Context, session *session, _ sessionParams) (json.RawMessage, error) {
	applied, err := session.Apply(ctx)
	applied.Edits, applied.Warnings = append([]sandbox.Edit{}, applied.Edits...), append([]string{}, applied.Warnings...)
	return encoded(applied, err)
}

func discard(ctx context.Context, session *session, _ sessionParams) (json.RawMessage, error) {
	edits, err := session.Discard(ctx)
	return encoded(map[string][]sandbox.Edit{"edits": edits}, err)
}
