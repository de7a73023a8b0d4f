package object

import "time"

// Observer is the part of an Environment through which running code learns whatever differs from run to run.
// While a snippet is taped that is written down, so that running it again gives the same state.
type Observer interface {
	// Steady is a clock that never goes back. It starts at Uptime, and runs even when the host has fixed the date.
	// Stored journals depend on how often it is read, so read it only for what a snippet does, never on an import.
	Steady() time.Duration
	// Observe returns live, or what it was in the run that is being repeated.
	Observe(live int64) int64
	// Witness notes what can't be played back. A repeat in which it differs fails.
	Witness(seen int64)
	// Unrepeatable says why the running snippet can't be repeated.
	Unrepeatable(why string)
	// Refused notes that something outside the boundary was asked for.
	Refused(what, reason string)
}

// Uptime is well above zero, since code takes 0 to mean "long ago".
const Uptime = 24 * time.Hour

// counting is a bit of Thread.stop. It sends every tick down the slow path, so that a snippet that isn't taped
// pays nothing for the count.
const counting = 1 << 31

// Ticks counts a snippet's ticks, which are the only points at which it can be stopped.
type Ticks struct {
	Count int64
	// OnDue is called when Count reaches Due.
	Due   int64
	OnDue func()
	// StoppedAt is the first tick that aborted, or 0.
	StoppedAt  int64
	StoppedFor Abort
}

// CountTicks starts counting, or with nil ends it. No Interrupt may be made meanwhile.
func (t *Thread) CountTicks(ticks *Ticks) {
	t.ticks = ticks
	t.Interrupt(0)
}

// IsTaped reports whether what the snippet observes is being written down or played back.
func (t *Thread) IsTaped() bool { return t.ticks != nil }

// Interrupt makes the next Tick abort. Zero withdraws the request.
func (t *Thread) Interrupt(reason Abort) {
	if t.ticks != nil {
		reason |= counting
	}
	t.stop.Store(uint32(reason))
}

//go:noinline
func (t *Thread) slowTick() {
	ticks := t.ticks
	if ticks != nil {
		if ticks.Count++; ticks.Count == ticks.Due {
			ticks.OnDue()
		}
	}
	reason := Abort(t.stop.Load() &^ counting)
	if reason == 0 {
		return
	}
	if ticks != nil && ticks.StoppedAt == 0 {
		ticks.StoppedAt, ticks.StoppedFor = ticks.Count, reason
	}
	t.isAborting = true
	panic(reason)
}
