package sandbox

import (
	"reflect"
	"sync"
	"time"

	"github.com/periscope/periscope/sandbox/internal/worker"
)

// refillDelay keeps the next worker's start from competing with a session's first snippet.
const refillDelay = 5 * time.Millisecond

// Spare keeps one worker ready, so that a new session needn't wait for a process to start. The worker is
// set up like the last session's, and serves only a session with the same settings; it is never reused.
// The zero value is ready to use, and is safe for concurrent use. Close it when done.
type Spare struct {
	mu       sync.Mutex
	kind     workerKind
	process  *worker.Process
	refill   *time.Timer
	isClosed bool
}

// workerKind is all that goes into starting a worker.
type workerKind struct {
	path  string
	setup worker.Setup
	grace time.Duration
}

func (k workerKind) start() (*worker.Process, error) { return worker.Start(k.path, k.setup, k.grace) }

// take returns the worker that is ready, or else a new one. A nil Spare never has one ready.
func (s *Spare) take(kind workerKind) (*worker.Process, error) {
	if s != nil {
		if process := s.swapFor(kind); process != nil {
			return process, nil
		}
	}
	return kind.start()
}

// swapFor gives up the worker if it is of a kind and alive, and sees to the next.
func (s *Spare) swapFor(kind workerKind) *worker.Process {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.process != nil && (s.process.IsGone() || !reflect.DeepEqual(s.kind, kind)) {
		s.drop()
	}
	process := s.process
	if s.process, s.kind = nil, kind; s.refill == nil {
		s.refill = time.AfterFunc(refillDelay, s.fill)
	}
	return process
}

func (s *Spare) fill() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.refill = nil; !s.isClosed {
		s.process, _ = s.kind.start() // The next session tries again, and reports the error.
	}
}

func (s *Spare) drop() {
	if s.process != nil {
		s.process.Close()
		s.process = nil
	}
}

// Close ends the worker that is waiting. Sessions go on, and later ones start their own workers.
func (s *Spare) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isClosed = true
	s.drop()
}
