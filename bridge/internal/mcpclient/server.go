package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/periscope/periscope/builtins"
)

// Variables, so that tests need not wait.
var (
	// startPatience bounds starting a server and listing its tools. npx may have to download one.
	startPatience = 30 * time.Second
	// retryPause is how long a failure to start stands, so that one snippet's calls don't each wait for it.
	retryPause = 10 * time.Second
)

// server is one entry of the file, through its starts and deaths.
type server struct {
	name    string
	entry   entry
	secrets *redactor
	approve Approver

	mu sync.Mutex
	// link is nil until the first need, and again once its end has been reported.
	link     *link
	listing  *listing
	isClosed bool
}

// listing is one attempt to get the tools. It goes on when those who wait for it give up.
type listing struct {
	done    chan struct{}
	specs   []builtins.ToolSpec
	err     error
	endedAt time.Time
}

func (l *listing) isDone() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

// list is the function of a [builtins.ToolGroup].
func (s *server) list(ctx context.Context) ([]builtins.ToolSpec, error) {
	l, err := s.currentListing(ctx)
	if err != nil {
		return nil, err
	}
	if !l.isDone() {
		select {
		case <-l.done:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return l.specs, l.err
}

func (s *server) currentListing(ctx context.Context) (*listing, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch l := s.listing; {
	case s.isClosed:
		return nil, s.failure("is closed", errors.New("the host has ended"))
	case l != nil && !l.isDone():
		return l, nil
	case l != nil && l.err != nil && time.Since(l.endedAt) < retryPause:
		return l, nil
	case l != nil && l.err == nil && !s.link.isOutdated.Load():
		return l, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	if s.link == nil {
		s.link = newLink()
	}
	s.listing = &listing{done: make(chan struct{})}
	go s.fetch(s.link, s.listing)
	return s.listing, nil
}

func (s *server) fetch(link *link, l *listing) {
	defer close(l.done)
	tools, err := link.listTools(s.entry)
	l.endedAt = time.Now()
	if err != nil {
		l.err = s.failure("did not start", link.explain(err))
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.link == link {
			s.link = nil
		}
		link.close()
		return
	}
	for _, tool := range tools {
		if !matchesAny(s.entry.Deny, tool.Name) {
			l.specs = append(l.specs, builtins.ToolSpec{
				Name: tool.Name, Doc: s.secrets.text(tool.Description),
				Parameters: s.secrets.json(tool.InputSchema), Returns: s.secrets.json(tool.OutputSchema),
				Call: func(ctx context.Context, arguments json.RawMessage) (json.RawMessage, error) {
					return s.call(ctx, link, ToolCall{s.name, tool.Name, arguments})
				},
			})
		}
	}
}

func (s *server) call(ctx context.Context, link *link, call ToolCall) (json.RawMessage, error) {
	if matchesAny(s.entry.Ask, call.Tool) {
		if err := s.ask(ctx, call); err != nil {
			return nil, err
		}
	}
	raw, err := link.callTool(ctx, call)
	switch {
	case err == nil:
		return valueOf(s.name+"."+call.Tool, s.secrets.json(raw))
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case !link.isBroken(err):
		return nil, s.failure("failed in "+call.Tool, err)
	}
	// A new process has none of the old one's state, so it never takes over without this error first.
	err = s.failure("has ended, and the next call will start it afresh", link.explain(err))
	s.mu.Lock()
	if s.link == link {
		s.link, s.listing = nil, nil
	}
	s.mu.Unlock()
	link.close()
	return nil, err
}

func (s *server) failure(what string, cause error) error {
	return fmt.Errorf("the server %s %s: %s", s.name, what, s.secrets.text(cause.Error()))
}

func (s *server) close() {
	s.mu.Lock()
	link := s.link
	s.isClosed = true
	s.mu.Unlock()
	if link != nil {
		link.close()
	}
}
