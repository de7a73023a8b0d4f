// Package threads lets Python's threads take turns in one interpreter. It is the native part of threading.
//
// Each thread has a goroutine, but only the one that holds the turn runs. The turn passes when a thread
// starts another, waits, sleeps, or has spun in a while loop for a time; never within native code or an
// embedded module, which therefore need no locks. So threads run in the same order in every run.
package threads

import (
	"cmp"
	"maps"
	"slices"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const (
	// MainID is the number of the snippet's own thread.
	MainID = 1
	// mostThreads bounds the goroutines, whose stacks the memory limit doesn't count.
	mostThreads = 2000
	// spinsPerTurn is how many rounds of while loops a thread gets before the others may run.
	spinsPerTurn = 1000
)

type thread struct {
	id    int
	calls o.Suspended
	turn  chan struct{}
	// isParked is set while it waits, and was wakened says how that ended.
	isParked, wasWakened bool
	// due is the end of its wait on the scheduler's own clock, and deadline on the real one.
	due, deadline time.Duration
	// doom, unless nil, is the panic that it must end with once it has the turn.
	doom any
}

type scheduler struct {
	t       *o.Thread
	current *thread
	all     map[int]*thread
	ready   []*thread
	// sleepers are in order of due. That clock moves only when one's time is up, so the machine's speed can't change the order.
	sleepers      []*thread
	now           time.Duration
	lastID, spins int
}

func schedulerOf(t *o.Thread) *scheduler {
	s := o.State[scheduler](t)
	if s.t == nil {
		s.t, s.lastID, s.current = t, MainID, &thread{id: MainID, turn: make(chan struct{}, 1)}
		s.all = map[int]*thread{MainID: s.current}
	}
	return s
}

// start runs a function in a new thread until that first waits.
func (s *scheduler) start(function o.Value) {
	if len(s.all) >= mostThreads {
		panic(o.RuntimeError.Errorf("can't start new thread").WithHint("The sandbox allows %d at once.", mostThreads))
	}
	s.lastID++
	started := &thread{id: s.lastID, turn: make(chan struct{}, 1)}
	s.all[started.id], s.t.OnSpin = started, s.spin
	go s.run(started, function)
	s.ready = slices.Insert(s.ready, 0, s.current)
	s.switchTo(started)
}

func (s *scheduler) run(self *thread, function o.Value) {
	<-self.turn
	next := s.all[MainID]
	defer func() {
		// A limit, or a fault in native code, is the main thread's to report.
		if panicked := recover(); panicked != nil {
			s.t.Recover(o.SystemExit.New())
			if next = s.all[MainID]; self.doom == nil {
				next.doom = panicked
			}
		}
		if s.forget(self); len(s.all) == 1 {
			s.t.OnSpin = nil
		}
		s.pass(next)
	}()
	if raised := s.t.Try(func() { s.t.Call(function) }); raised != nil {
		s.t.Env.Warn("a thread ended with " + o.ClassOf(raised).Name)
	}
	next = s.next()
}

func (s *scheduler) forget(ended *thread) {
	s.unlist(ended)
	delete(s.all, ended.id)
}

func (s *scheduler) unlist(one *thread) {
	isIt := func(other *thread) bool { return other == one }
	s.ready, s.sleepers = slices.DeleteFunc(s.ready, isIt), slices.DeleteFunc(s.sleepers, isIt)
}

func (s *scheduler) pass(next *thread) {
	s.current.calls = s.t.SwapCalls(next.calls)
	s.current, s.spins, next.calls = next, 0, o.Suspended{}
	next.turn <- struct{}{}
}

// switchTo returns once the running thread has the turn again.
func (s *scheduler) switchTo(next *thread) {
	self := s.current
	if next != self {
		s.pass(next)
		<-self.turn
	}
	if doom := self.doom; doom != nil {
		if s.unlist(self); self.id == MainID {
			self.doom = nil
		}
		if deadlock, ok := doom.(*o.Exception); ok {
			panic(deadlock)
		}
		s.t.Abandon(doom)
	}
}

// next chooses the thread to run, and waits for its time if need be.
func (s *scheduler) next() *thread {
	if len(s.ready) > 0 {
		next := s.ready[0]
		s.ready = s.ready[1:]
		return next
	}
	if len(s.sleepers) == 0 {
		main := s.all[MainID]
		main.doom = o.RuntimeError.Errorf("deadlock: this wait can never end, since no other thread can run")
		return main
	}
	if left := s.sleepers[0].deadline - s.t.Env.Steady(); left > 0 {
		s.t.Env.Block(left)
	}
	return s.firstSleeper()
}

func (s *scheduler) firstSleeper() *thread {
	first := s.sleepers[0]
	s.sleepers, s.now, first.isParked = s.sleepers[1:], max(s.now, first.due), false
	return first
}

// park waits for wake, or until a timeout that is not o.Forever. It reports whether it was wakened.
func (s *scheduler) park(timeout time.Duration) bool {
	self := s.current
	self.isParked, self.wasWakened = true, false
	defer func() {
		if self.isParked {
			self.isParked = false
			s.unlist(self)
		}
	}()
	if timeout != o.Forever {
		self.due, self.deadline = s.now+timeout, s.t.Env.Steady()+min(timeout, o.Forever/2)
		place, _ := slices.BinarySearchFunc(s.sleepers, self.due+1, func(other *thread, due time.Duration) int { return cmp.Compare(other.due, due) })
		s.sleepers = slices.Insert(s.sleepers, place, self)
	}
	s.switchTo(s.next())
	return self.wasWakened
}

func (s *scheduler) wake(id int) {
	if parked := s.all[id]; parked != nil && parked.isParked {
		if i := slices.Index(s.sleepers, parked); i >= 0 {
			s.sleepers = slices.Delete(s.sleepers, i, i+1)
		}
		parked.isParked, parked.wasWakened, s.ready = false, true, append(s.ready, parked)
	}
}

func (s *scheduler) spin() {
	if s.spins++; s.spins >= spinsPerTurn {
		s.yield()
	}
}

func (s *scheduler) yield() {
	if len(s.sleepers) > 0 && s.t.Env.Steady() >= s.sleepers[0].deadline {
		s.ready = append(s.ready, s.firstSleeper())
	}
	s.ready, s.spins = append(s.ready, s.current), 0
	s.switchTo(s.next())
}

// Sleep lets other threads run meanwhile. It reports false, and does nothing, if there are none.
func Sleep(t *o.Thread, duration time.Duration) bool {
	if t.OnSpin == nil {
		return false
	}
	if s := schedulerOf(t); duration > 0 {
		s.park(duration)
	} else {
		s.yield()
	}
	return true
}

// Current returns the number of the running thread.
func Current(t *o.Thread) int {
	if t.OnSpin == nil {
		return MainID
	}
	return schedulerOf(t).current.id
}

// Park waits for Wake, or until a timeout that is not o.Forever. It reports false, and does nothing, if there are no other threads.
func Park(t *o.Thread, timeout time.Duration) bool {
	if t.OnSpin == nil {
		return false
	}
	schedulerOf(t).park(timeout)
	return true
}

// Wake ends a thread's Park.
func Wake(t *o.Thread, id int) { schedulerOf(t).wake(id) }

// Idle is how long no other thread can run, unless the running one wakes it.
func Idle(t *o.Thread) time.Duration {
	switch s := schedulerOf(t); {
	case len(s.ready) > 0:
		return 0
	case len(s.sleepers) > 0:
		return max(0, s.sleepers[0].deadline-t.Env.Steady())
	}
	return o.Forever
}

// ended is the panic that ends a thread whose snippet is over.
type ended struct{}

// EndAll ends the threads that a snippet leaves, without running any more of them.
func EndAll(t *o.Thread) {
	if t.OnSpin == nil {
		return
	}
	s := schedulerOf(t)
	for _, id := range slices.Sorted(maps.Keys(s.all)) {
		if id != MainID {
			s.all[id].doom = ended{}
			s.switchTo(s.all[id])
		}
	}
	s.ready, s.sleepers = nil, nil
}
