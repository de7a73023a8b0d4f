package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

// ErrClosed is the error of a session's methods after Close.
var ErrClosed = errors.New("the session is closed")

// Session runs snippets one at a time, and keeps their variables. Concurrent calls queue.
type Session struct {
	functions map[string]Function
	files     FileSystem
	maxOutput int
	backend   backend
	// turn is full while a call is using backend.
	turn      chan struct{}
	closed    chan struct{}
	closeOnce sync.Once
}

// backend is where a session's interpreter lives. Only kill and close may be called out of turn.
type backend interface {
	run(ctx context.Context, source string, snippet *snippet) (worker.Outcome, error)
	reset(ctx context.Context) error
	complete(ctx context.Context, prefix string) ([]string, error)
	layers(ctx context.Context) ([]worker.Layer, error)
	kill() bool
	close()
}

// NewSession starts a session, without waiting for its worker to be ready. Close it when done.
func NewSession(config Config) (*Session, error) { return newSession(config, worker.DefaultGrace) }

func newSession(config Config, grace time.Duration) (*Session, error) {
	limits, err := config.Limits.withDefaults()
	if err != nil {
		return nil, err
	}
	s := &Session{files: config.Files, maxOutput: limits.MaxOutput, turn: make(chan struct{}, 1), closed: make(chan struct{})}
	if s.functions, err = indexFunctions(config.Functions); err != nil {
		return nil, err
	}
	setup := worker.Setup{Engine: config.forEngine(limits), MaxOutput: limits.MaxOutput}
	if setup.Engine.Inputs, err = inputsObject(config.Inputs); err != nil {
		return nil, err
	}
	if config.InProcess {
		s.backend = newInProcess(setup.Engine)
		return s, nil
	}
	workers := &inWorker{workerKind: workerKind{config.WorkerPath, setup, grace}, spare: config.Spare}
	if _, err := workers.current(); err != nil {
		return nil, err
	}
	s.backend = workers
	return s, nil
}

// RunOption changes how one snippet is run.
type RunOption struct {
	stdout, stderr io.Writer
	inputs         *map[string]json.RawMessage // a pointer, so that options stay comparable
	trace          *Trace
	isRepeat       bool
}

// Stream also writes the snippet's output as it is printed. Either writer may be nil.
// By the time Run returns, they have been given exactly Result.Stdout and Result.Stderr,
// so what comes after the first half of Limits.MaxOutput is held back until the snippet ends.
func Stream(stdout, stderr io.Writer) RunOption { return RunOption{stdout: stdout, stderr: stderr} }

// Inputs sets variables before the snippet runs, each to its own copy of a JSON value.
func Inputs(inputs map[string]json.RawMessage) RunOption { return RunOption{inputs: &inputs} }

// Run runs one snippet. Whatever the snippet does is in the Result, a lost worker included.
// Cancelling ctx ends it with a KeyboardInterrupt, also in the Result, and keeps the session.
// The error is ErrClosed, or says which input is bad or why no worker could be started.
func (s *Session) Run(ctx context.Context, source string, options ...RunOption) (Result, error) {
	snippet := newSnippet(ctx, s.functions, s.maxOutput, options)
	snippet.fileCalls = fileCalls{ctx: ctx, files: s.files}
	defer snippet.endFileCalls()
	defer snippet.calls.end()
	if s.isClosed() {
		return Result{}, ErrClosed
	}
	if err := snippet.takeInputs(options); err != nil {
		return Result{}, err
	}
	if refusal, isRefused := refuse(source); isRefused {
		return snippet.result(refusal), nil
	}
	outcome, err := inTurn(ctx, s, func() (worker.Outcome, error) {
		snippet.started = time.Now()
		return s.backend.run(ctx, source, snippet)
	})
	if err != nil && err == ctx.Err() {
		return snippet.result(worker.Failed(engine.Failed, cancelledType, "the snippet was cancelled")), nil
	}
	if err != nil {
		return Result{}, err
	}
	return snippet.result(outcome), nil
}

// Reset drops all variables.
func (s *Session) Reset(ctx context.Context) error {
	_, err := inTurn(ctx, s, func() (struct{}, error) { return struct{}{}, s.backend.reset(ctx) })
	return err
}

// Complete returns the names and dotted attributes that extend prefix, sorted. It runs no Python.
func (s *Session) Complete(ctx context.Context, prefix string) ([]string, error) {
	if _, isRefused := refuse(prefix); isRefused {
		return nil, nil // No name starts so.
	}
	return inTurn(ctx, s, func() ([]string, error) { return s.backend.complete(ctx, prefix) })
}

// Layer is one layer of containment: its Name, whether it IsActive, and in Detail what it does or why it is not.
type Layer = worker.Layer

// Layers reports the containment of this session, as its worker found it on starting.
func (s *Session) Layers(ctx context.Context) ([]Layer, error) {
	found, err := inTurn(ctx, s, func() ([]worker.Layer, error) { return s.backend.layers(ctx) })
	if err != nil {
		return nil, err
	}
	return append([]Layer{
		{Name: "no ambient authority", IsActive: true, Detail: "the interpreter has no file, socket, process or environment API"},
		{Name: "soft limits", IsActive: true, Detail: "time, depth and size checks, after which the session lives"},
	}, found...), nil
}

// KillWorker kills the session's worker, as the system might, and reports whether there was one.
// The running snippet's result, or else the next one's, has IsStateLost.
func (s *Session) KillWorker() bool { return s.backend.kill() }

// Close ends the running snippet and the worker. It may be called more than once.
func (s *Session) Close() error {
	s.closeOnce.Do(func() {
		close(s.closed)
		s.backend.close()
	})
	return nil
}

func (s *Session) isClosed() bool {
	select {
	case <-s.closed:
		return true
	default:
		return false
	}
}

// inTurn calls use once the calls ahead of it have returned.
func inTurn[T any](ctx context.Context, s *Session, use func() (T, error)) (T, error) {
	var none T
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
	case <-s.closed:
	}
	if s.isClosed() {
		return none, ErrClosed
	}
	if err := ctx.Err(); err != nil {
		return none, err
	}
	answer, err := use()
	if s.isClosed() {
		return none, ErrClosed
	}
	return answer, err
}

// Modules lists the modules that snippets can import, sorted.
func Modules() []string { return engine.Modules() }
