package worker

import (
	"sync"
	"time"

	"github.com/periscope/periscope/sandbox/internal/engine"
)

// Interpreter is engine.Interpreter, or a test's stand-in that does what no snippet can.
type Interpreter interface {
	Run(source string, host engine.Host) engine.Outcome
	Interrupt(reason engine.Stop)
	Reset()
	Complete(prefix string) []string
}

// Stopper interrupts one snippet, whether or not it has begun, and never the next one.
type Stopper struct {
	Interpreter Interpreter

	mu         sync.Mutex
	reason     engine.Stop
	isFinished bool
}

// Stop ends the snippet. The first reason stands.
func (s *Stopper) Stop(reason engine.Stop) {
	s.mu.Lock()
	isFirst := s.reason == 0
	if isFirst {
		s.reason = reason
	}
	s.mu.Unlock()
	if isFirst {
		s.insist()
	}
}

// insist repeats itself because Run forgets an Interrupt that came before it.
func (s *Stopper) insist() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isFinished {
		s.Interpreter.Interrupt(s.reason)
		time.AfterFunc(tickInterval, s.insist)
	}
}

func (s *Stopper) isRunning() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.reason == 0 && !s.isFinished
}

// Finish is called once Run has returned.
func (s *Stopper) Finish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isFinished = true
}
