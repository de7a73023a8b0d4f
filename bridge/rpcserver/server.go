// Package rpcserver serves a host's sessions to one client over JSON-RPC 2.0, as docs/protocol.md describes.
package rpcserver

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
)

// ProtocolVersion changes only when a client that works today would no longer.
const ProtocolVersion = 1

// endGrace is how long requests may still run once the input has ended, and then how long their answers may take.
const endGrace = time.Second

// Options set up [Serve].
type Options struct {
	// Open makes the host when the client initializes, with the client's tools among its functions. Serve closes it.
	Open func(tools []builtins.Binding) (*bridge.Host, error)
	// Notices is told of the staged edits that end with a session. It may be nil.
	Notices io.Writer
	Version string
}

type server struct {
	Options
	ctx      context.Context
	peer     peer
	handlers sync.WaitGroup
	// running maps the ID of a request to its context.CancelFunc.
	running sync.Map

	// mu is held while a message is dispatched, and for the end.
	mu         sync.Mutex
	host       *bridge.Host
	canApprove bool
	sessions   map[int]*session
	lastID     int
	hasEnded   bool
}

// Serve serves until in ends, out breaks or ctx ends, and then ends every session.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{Options: options, ctx: ctx, sessions: map[int]*session{}}
	s.peer.out, s.peer.onBreak, s.peer.waiting = out, cancel, map[string]chan message{}
	inputEnded := make(chan error, 1)
	go func() { inputEnded <- s.read(bufio.NewReaderSize(in, 64<<10)) }()
	var err error
	select {
	case err = <-inputEnded:
	case <-ctx.Done():
	}
	s.mu.Lock()
	s.hasEnded = true
	s.mu.Unlock()
	s.awaitHandlers(ctx)
	cancel()
	s.awaitHandlers(context.WithoutCancel(ctx))
	for _, session := range s.sessions {
		s.end(session)
	}
	if s.host != nil {
		err = errors.Join(err, s.host.Close())
	}
	return err
}

func (s *server) awaitHandlers(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, endGrace)
	go func() {
		s.handlers.Wait()
		cancel()
	}()
	<-ctx.Done()
}

func (s *server) read(in *bufio.Reader) error {
	for s.ctx.Err() == nil {
		line, isTooLong, err := readLine(in)
		if len(line) > 0 {
			s.receive(line, isTooLong)
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (s *server) receive(line []byte, isTooLong bool) {
	m, refusal := parse(line, isTooLong)
	s.mu.Lock()
	defer s.mu.Unlock()
	var cancelled cancelParams
	switch {
	case s.hasEnded:
	case refusal != nil:
		id, isAnswer := salvage(line)
		if isAnswer {
			s.peer.take(message{ID: id, Error: failf(refusal.Code, "the client's answer was refused: %s", refusal.Message)})
		}
		if isAnswer || id == nil {
			id = []byte("null")
		}
		s.handlers.Go(func() { s.peer.send(message{ID: id, Error: refusal}) })
	case m.Method == "":
		s.peer.take(m)
	case m.ID != nil:
		s.dispatch(m)
	case m.Method == "cancel" && json.Unmarshal(m.Params, &cancelled) == nil:
		if cancel, ok := s.running.Load(string(cancelled.ID)); ok {
			cancel.(context.CancelFunc)()
		}
	}
}

func parse(line []byte, isTooLong bool) (m message, _ *failure) {
	if isTooLong {
		return m, failf(codeInvalidRequest, "the message is longer than %d MiB", maxMessageBytes>>20)
	}
	err := json.Unmarshal(line, &m)
	switch _, isBroken := errors.AsType[*json.SyntaxError](err); {
	case !utf8.Valid(line):
		return m, failf(codeParse, "the message is not UTF-8")
	case isBroken:
		return m, failf(codeParse, "each line must be one JSON message: %v", err)
	case err != nil || m.JSONRPC != "2.0" || m.Method == "" && m.Result == nil && m.Error == nil || m.Method != "" && m.ID != nil && !isID(m.ID):
		return m, failf(codeInvalidRequest, "not a JSON-RPC 2.0 request, notification or response; batches aren't taken")
	}
	return m, nil
}

// job is the part of a request that may take time.
type job func(ctx context.Context) (json.RawMessage, error)

// dispatch does what must happen in the order of the messages, and leaves the rest to a goroutine.
func (s *server) dispatch(m message) {
	ctx, cancel := context.WithCancel(s.ctx)
	var work job
	var err error
	_, isTaken := s.running.LoadOrStore(string(m.ID), cancel)
	if isTaken {
		m.ID, err = []byte("null"), failf(codeInvalidRequest, "the id %s is that of a request that has no answer yet", m.ID)
	} else {
		work, err = s.prepare(m)
	}
	s.handlers.Go(func() {
		defer cancel()
		answer := message{ID: m.ID}
		if err == nil {
			answer.Result, err = work(ctx)
		}
		if err != nil {
			answer.Result, answer.Error = nil, failureOf(ctx, err)
		}
		s.running.Delete(string(m.ID))
		s.peer.send(answer)
	})
}

func failureOf(ctx context.Context, err error) *failure {
	if known, ok := errors.AsType[*failure](err); ok {
		return known
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return failf(codeCancelled, "the request was cancelled")
	}
	return failf(codeFailed, "%v", err)
}
