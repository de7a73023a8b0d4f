package worker

import (
	"encoding/json"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// snippet is the engine.Host of one snippet in a worker.
type snippet struct {
	Mailbox
	server           *server
	inputs           json.RawMessage
	taping           *engine.Taping
	stopper          Stopper
	isReadingClaimed atomic.Bool
	isSending        atomic.Bool
	layout           *vfs.Layout
	// fileAnswers brings an answer that another goroutine has read, and with it the claim to read.
	fileAnswers chan vfs.Answer

	mu           sync.Mutex
	waitingSince time.Time // zero unless waiting
	waited       time.Duration
	reported     time.Duration
	isFinished   bool
}

// claimReading is true for one caller: the goroutine that is to read the host's next message.
func (s *snippet) claimReading() bool { return s.isReadingClaimed.CompareAndSwap(false, true) }

func (s *snippet) listen() {
	if s.claimReading() {
		go s.server.serve()
	}
}

func (s *snippet) Start(call engine.Call) {
	if s.Admit(call) {
		s.server.out.send(Message{Kind: KindCall, Call: call})
		s.listen()
	}
}

func (s *snippet) FileLayout() *vfs.Layout { return s.layout }

func (s *snippet) CallFiles(requests ...vfs.Request) []vfs.Answer {
	answers, isReader := make([]vfs.Answer, 0, len(requests)), s.claimReading()
	defer s.isReadingClaimed.Store(false)
	s.server.out.sendFileCalls(requests)
	if !isReader {
		answers = append(answers, <-s.fileAnswers)
	}
	for len(answers) < len(requests) {
		if m, err := ReadFrame(s.server.in, math.MaxInt32); err != nil {
			exit(err)
		} else if m.Kind == KindFileAnswer {
			answers = append(answers, m.FileAnswer)
		} else {
			s.server.pass(m)
		}
	}
	return answers
}

func (s *snippet) CancelCalls() { s.server.out.send(Message{Kind: KindCancelCalls}) }

func (s *snippet) CancelCall(id int) {
	s.server.out.send(Message{Kind: KindCancelCall, Call: engine.Call{ID: id}})
}

func (s *snippet) Inputs() json.RawMessage { return s.inputs }

func (s *snippet) Taping() *engine.Taping { return s.taping }

func (s *snippet) Write(text string, isStderr bool) {
	kind := KindStdout
	if isStderr {
		kind = KindStderr
	}
	s.server.out.print(text, kind)
}

func (s *snippet) Waiting(isWaiting bool) {
	s.listen()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waited, s.waitingSince = s.waitedSoFar(), time.Time{}
	if isWaiting {
		s.waitingSince = time.Now()
	}
}

func (s *snippet) waitedSoFar() time.Duration {
	if s.waitingSince.IsZero() {
		return s.waited
	}
	return s.waited + time.Since(s.waitingSince)
}

// attend does a tick's work. Ticks overlap, so that a collection holds up no output,
// and a host that is slow to read holds up no collection.
func (s *snippet) attend() {
	s.listen()
	if s.isSending.CompareAndSwap(false, true) {
		s.server.out.catchUp()
		s.reportWaits()
		s.isSending.Store(false)
	}
	if s.stopper.isRunning() {
		s.server.watchdog.patrol(&s.stopper, s.memoryLeeway())
	}
}

func (s *snippet) MakeRoom(size int64) {
	if !s.server.watchdog.hasRoomFor(size, s.memoryLeeway()) {
		s.stopper.Stop(engine.StopMemory)
	}
}

// memoryLeeway lets a repeat get as far as the snippet had when the watchdog noticed it.
func (s *snippet) memoryLeeway() int64 {
	if s.taping != nil && s.taping.Repeat != nil && s.taping.Repeat.StopReason == engine.StopMemory {
		return 3
	}
	return 1
}

func (s *snippet) reportWaits() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if waited := s.waitedSoFar(); !s.isFinished && waited-s.reported >= waitedStep {
		s.reported = waited
		s.server.out.send(Message{Kind: KindWaited, Waited: waited})
	}
}

// finish makes sure that nothing about this snippet follows its KindDone.
func (s *snippet) finish() {
	s.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isFinished = true
}
