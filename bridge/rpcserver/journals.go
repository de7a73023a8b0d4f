package rpcserver

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/periscope/periscope/bridge"
)

// saved holds a journal, which is UTF-8 text.
type saved struct {
	Journal string `json:"journal"`
}

func save(ctx context.Context, session *session, _ sessionParams) (json.RawMessage, error) {
	journal, err := session.Save(ctx)
	return encoded(saved{string(journal)}, err)
}

func (s *server) fork(ctx context.Context, session *session, _ sessionParams) (json.RawMessage, error) {
	return encoded(s.adopt(session.Fork(ctx)))
}

func (s *server) restore(ctx context.Context, params saved) (sessionParams, error) {
	return s.adopt(s.host.Restore(ctx, strings.NewReader(params.Journal)))
}

// adopt numbers a session that was made while other messages were read.
func (s *server) adopt(opened *bridge.Session, err error) (sessionParams, error) {
	if err != nil {
		return sessionParams{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hasEnded {
		return sessionParams{}, errors.Join(errors.New("the server is ending"), opened.Close())
	}
	return s.add(opened), nil
}
