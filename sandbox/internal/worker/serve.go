package worker

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

const (
	// tickInterval is how often a busy worker sends waiting output and looks at its heap.
	tickInterval = 5 * time.Millisecond
	// idleDelay is how long a worker is idle before it gives spare memory back.
	idleDelay = time.Second
	// startupDelay lets a short first snippet finish before the code that only start-up used is unmapped.
	startupDelay = 20 * time.Millisecond
	// waitedStep is how far the host's count of waits may lag. It must be well under the host's grace.
	waitedStep = 50 * time.Millisecond
)

// server is the worker's end of a session.
//
// A short snippet runs on the goroutine that read it, and wakes no other. Only when it calls the
// host, or is still running at a tick, does a new goroutine take over the reading. That goroutine hands
// the reading back with the answer to a file call, so that a run of file calls wakes no other.
type server struct {
	in        *bufio.Reader
	out       outbox
	maxOutput int
	watchdog  *watchdog

	// turn is held by the goroutine that uses interpreter.
	turn        sync.Mutex
	interpreter Interpreter
	running     atomic.Pointer[snippet]

	// The ticker runs on from one snippet to the next, since starting a timer wakes a thread.
	clock     sync.Mutex
	ticker    *time.Timer
	isTicking bool
	hasWorked bool // since the last tick
	idleTimer *time.Timer
}

// Serve makes this process a worker. It never returns: the process exits at the end of its input.
func Serve(newInterpreter func(engine.Config) Interpreter) {
	// During init this goroutine is locked to a thread, which makes every switch slow.
	go func() {
		s, err := newServer(newInterpreter)
		if err != nil {
			exit(err)
		}
		s.serve()
	}()
	select {}
}

func exit(err error) {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		os.Exit(0)
	}
	fmt.Fprintln(os.Stderr, "sandbox worker:", err)
	os.Exit(2)
}

func newServer(newInterpreter func(engine.Config) Interpreter) (*server, error) {
	in, out, err := takePipes()
	if err != nil {
		return nil, err
	}
	if _, err := out.Write(append([]byte(Marker), Version)); err != nil {
		return nil, err
	}
	s := &server{in: bufio.NewReader(in), out: outbox{pipe: out}}

	first, err := ReadFrame(s.in, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	var setup Setup
	if err := json.Unmarshal([]byte(first.Text), &setup); err != nil {
		return nil, fmt.Errorf("reading the setup: %w", err)
	}
	s.maxOutput = setup.MaxOutput
	s.watchdog = newWatchdog(setup.Engine.Limits.Memory)
	releaseCode := codeReleaser()
	s.ticker, s.idleTimer = stoppedTimer(s.tick), stoppedTimer(s.trimIfIdle)
	ready, err := JSONMessage(KindReady, confine(setup.Engine.Limits.Memory))
	if err != nil {
		return nil, err
	}
	s.interpreter = newInterpreter(setup.Engine)
	s.out.send(ready)
	// Only once, so that the code that snippets use stays mapped.
	time.AfterFunc(startupDelay, releaseCode)
	s.idleTimer.Reset(idleDelay)
	return s, nil
}

func stoppedTimer(f func()) *time.Timer {
	timer := time.AfterFunc(time.Hour, f)
	timer.Stop()
	return timer
}

// serve reads and obeys the host until another goroutine has taken over.
func (s *server) serve() {
	for {
		m, err := ReadFrame(s.in, math.MaxInt32)
		if err != nil {
			exit(err)
		}
		switch m.Kind {
		case KindRun:
			if isStillReader := s.run(m); !isStillReader {
				return
			}
		case KindReset, KindComplete:
			s.answer(m)
		case KindFileAnswer:
			s.running.Load().fileAnswers <- m.FileAnswer
			return
		default:
			s.pass(m)
		}
	}
}

// pass gives the running snippet a message that can come at any time.
func (s *server) pass(m Message) {
	switch running := s.running.Load(); {
	case m.Kind != KindReply && m.Kind != KindCancel:
		exit(fmt.Errorf("the host sent a message of kind %d", m.Kind))
	case running == nil: // It crossed the snippet's end in the pipes.
	case m.Kind == KindReply:
		running.Put(m.Reply)
	default:
		running.stopper.Stop(engine.StopCancelled)
	}
}

func (s *server) run(request Message) (isStillReader bool) {
	s.turn.Lock()
	defer s.turn.Unlock()

	current := &snippet{server: s, stopper: Stopper{Interpreter: s.interpreter}, layout: request.Layout, inputs: request.Inputs, taping: request.Taping, fileAnswers: make(chan vfs.Answer, 1)}
	s.out.catchUp()
	s.running.Store(current)
	s.startTicking()
	outcome := Cut(s.interpreter.Run(request.Text, current), s.maxOutput)
	current.stopper.Finish()
	current.finish()
	s.running.Store(nil)

	// Measuring can take a while, so only a result that it could change waits for it.
	if outcome.Status == engine.OK {
		s.out.send(Message{Kind: KindDone, Outcome: s.watchdog.review(outcome)})
	} else {
		s.out.send(Message{Kind: KindDone, Outcome: outcome})
		s.watchdog.settle()
	}
	return current.claimReading()
}

func (s *server) answer(request Message) {
	s.turn.Lock()
	defer s.turn.Unlock()

	var names []string
	if request.Kind == KindReset {
		s.interpreter.Reset()
		s.watchdog.settle()
		s.startTicking() // So that the memory is given back.
	} else {
		names = s.interpreter.Complete(request.Text)
	}
	s.out.send(Message{Kind: KindNames, Names: Shortlist(names)})
}

// Shortlist returns as many completions as a frame can carry.
func Shortlist(names []string) []string {
	size := 0
	for i, name := range names {
		if size += len(name); i == maxList || size > MaxArguments {
			return names[:i]
		}
	}
	return names
}

func (s *server) startTicking() {
	s.clock.Lock()
	defer s.clock.Unlock()
	s.hasWorked = true
	if !s.isTicking {
		s.isTicking = true
		s.ticker.Reset(tickInterval)
	}
}

func (s *server) tick() {
	s.clock.Lock()
	running := s.running.Load()
	s.isTicking, s.hasWorked = running != nil || s.hasWorked, false
	if s.isTicking {
		s.ticker.Reset(tickInterval)
	} else {
		s.idleTimer.Reset(idleDelay)
	}
	s.clock.Unlock()

	if running != nil {
		running.attend()
	}
}

func (s *server) trimIfIdle() {
	if s.running.Load() == nil {
		s.watchdog.trim()
	}
}
