package sandbox

import (
	"context"
	"errors"
	"io"

	"github.com/periscope/periscope/sandbox/internal/engine"
)

// ErrClosed is the error of a session's methods after Close.
var ErrClosed = errors.New("the session is closed")

var errUnfinished = errors.New("sessions run no snippets yet")

// Session runs snippets one at a time, and keeps their variables. Concurrent calls queue.
type Session struct{ interpreter *engine.Interpreter }

// NewSession starts a session, without waiting for its worker to be ready. Close it when done.
func NewSession(config Config) (*Session, error) {
	limits, err := config.Limits.withDefaults()
	if err != nil {
		return nil, err
	}
	if _, err := indexFunctions(config.Functions); err != nil {
		return nil, err
	}
	return &Session{engine.New(config.forEngine(limits))}, nil
}

// RunOption changes how one snippet is run.
type RunOption struct{ stdout, stderr io.Writer }

// Stream also writes the snippet's output as it is printed. Either writer may be nil.
// By the time Run returns, they have been given exactly Result.Stdout and Result.Stderr.
func Stream(stdout, stderr io.Writer) RunOption { return RunOption{stdout, stderr} }

// Run runs one snippet. Whatever the snippet does is in the Result, a lost worker included.
// Cancelling ctx ends it with a KeyboardInterrupt, also in the Result, and keeps the session.
// The error is ErrClosed, or says why no worker could be started.
func (s *Session) Run(ctx context.Context, source string, options ...RunOption) (Result, error) {
	return Result{}, errUnfinished
}

// Reset drops all variables.
func (s *Session) Reset(ctx context.Context) error { return errUnfinished }

// Complete returns the names and dotted attributes that extend prefix, sorted. It runs no Python.
func (s *Session) Complete(ctx context.Context, prefix string) ([]string, error) {
	return s.interpreter.Complete(prefix), nil
}

// Layer is one layer of containment.
type Layer struct {
	Name     string `json:"name"`
	IsActive bool   `json:"is_active"`
	// Detail says what the layer does, or why it is not active.
	Detail string `json:"detail"`
}

// Layers reports the containment of this session, as its worker found it on starting.
func (s *Session) Layers(ctx context.Context) ([]Layer, error) { return nil, errUnfinished }

// KillWorker kills the session's worker, as the system might, and reports whether there was one.
// The running snippet's result, or else the next one's, has IsStateLost.
func (s *Session) KillWorker() bool { return false }

// Close ends the running snippet and the worker. It may be called more than once.
func (s *Session) Close() error { return nil }

// Modules lists the modules that snippets can import, sorted.
func Modules() []string { return engine.Modules() }

// IsIncomplete reports whether source is the start of a statement, so that a prompt should read on.
func IsIncomplete(source string) bool { return false }
