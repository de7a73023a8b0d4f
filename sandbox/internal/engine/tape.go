package engine

import (
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/periscope/periscope/sandbox/internal/clip"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

// A snippet's run is fixed by the state before it, its source, the host's answers, and its tape. So nothing else may
// sway it: code that needs a clock, randomness or the collector's verdict asks its o.Observer.

const (
	// MaxReadings bounds a tape. A reading of a clock takes two or three bytes.
	MaxReadings = 8 << 20
	// MaxRefusals bounds a tape's refusals, and MaxRefusalText each of their texts.
	MaxRefusals    = 100
	MaxRefusalText = 1 << 10
	// RepeatPatience is how many times its time limit a repeat may take, since the machine may be slower now.
	RepeatPatience = 4
)

// Tape is what the interpreter observed by itself during one snippet.
type Tape struct {
	// Readings holds, for each, a byte for its kind, and as a varint how far it is from the last of that kind.
	Readings []byte
	// StopTick is the tick at which it was stopped for StopReason, or 0.
	StopTick   int64
	StopReason Stop
	// Witness sums up what can't be played back.
	Witness uint32
	// Flaw says why the run can't be repeated or, after a repeat, how that differed.
	Flaw     string
	Refusals []Refusal
}

// Refusal is something that the interpreter would not give.
type Refusal struct {
	What, Reason string
	// IsUngranted marks the name of an absent builtin.
	IsUngranted bool
	At          time.Duration
}

// Taping asks for a snippet's Tape.
type Taping struct {
	// Repeat, unless it is nil, is played back. Sleeps and waits then take no time.
	Repeat *Tape
}

type readingKind uint8

// These numbers are stored in journals.
const (
	wallReading readingKind = iota
	steadyReading
	replyReading
	otherReading
	readingKinds
)

// taper makes the running snippet's tape.
type taper struct {
	Tape
	ticks   o.Ticks
	started time.Time
	last    [readingKinds]int64
	repeat  *Tape
	// unplayed is the rest of repeat's readings.
	unplayed []byte
	// early holds the replies that have come before the tape wants them, by call.
	early map[int][]Reply
}

// startTape gives the limits to run under. The clock must not be running.
func (env *environment) startTape(taping *Taping) Limits {
	limits := env.config.Limits
	if taping == nil {
		return limits
	}
	tp := &taper{started: time.Now(), repeat: taping.Repeat}
	if repeat := tp.repeat; repeat != nil {
		tp.unplayed, limits.Time = repeat.Readings, RepeatPatience*limits.Time
		tp.ticks.Due, tp.ticks.OnDue = repeat.StopTick, func() { env.clock.interrupt(max(repeat.StopReason, StopCancelled)) }
	}
	env.taper = tp
	env.thread.CountTicks(&tp.ticks)
	return limits
}

// endTape is called once the clock has stopped.
func (env *environment) endTape(outcome Outcome) *Tape {
	tp := env.taper
	if tp == nil {
		return nil
	}
	if tp.StopTick, tp.StopReason = tp.ticks.StoppedAt, Stop(tp.ticks.StoppedFor); tp.StopTick > 0 {
		env.witnessVariables()
	}
	env.taper = nil
	env.thread.CountTicks(nil)
	switch repeat := tp.repeat; {
	case repeat == nil || tp.Flaw != "":
	case tp.StopTick > 0 && (tp.StopTick != repeat.StopTick || tp.StopReason != repeat.StopReason) && outcome.Error != nil:
		tp.Flaw = "this time it ended in " + clip.Head(outcome.Error.Type, MaxRefusalText)
	case tp.StopTick != repeat.StopTick || tp.StopTick > 0 && tp.Witness != repeat.Witness:
		tp.Flaw = "it was stopped, and could not be stopped at the same point again"
	case len(tp.unplayed) > 0:
		tp.Flaw = anotherPath
	case tp.Witness != repeat.Witness:
		tp.Flaw = "it saw through weak references or __subclasses__ which objects had been freed, and that differs this time"
	}
	return &tp.Tape
}

const anotherPath = "it took another path this time"

func (env *environment) isRepeating() bool { return env.taper != nil && env.taper.repeat != nil }

// diverge ends a repeat that has left its tape.
func (env *environment) diverge() {
	if env.taper.ticks.StoppedAt == 0 {
		env.Unrepeatable(anotherPath)
	}
	env.clock.interrupt(StopCancelled)
}

func (env *environment) read(kind readingKind, live int64) int64 {
	tp := env.taper
	switch {
	case tp == nil:
	case tp.repeat != nil:
		if len(tp.unplayed) > 0 && readingKind(tp.unplayed[0]) == kind {
			if step, size := binary.Varint(tp.unplayed[1:]); size > 0 {
				tp.unplayed = tp.unplayed[1+size:]
				tp.last[kind] += step
				return tp.last[kind]
			}
		}
		env.diverge()
	case len(tp.Readings)+1+binary.MaxVarintLen64 <= MaxReadings:
		tp.Readings = binary.AppendVarint(append(tp.Readings, byte(kind)), live-tp.last[kind])
		tp.last[kind] = live
	case tp.Flaw == "":
		tp.Flaw = fmt.Sprintf("its readings of the clock take more than %d MiB", MaxReadings>>20)
	}
	return live
}

// Observe returns live, or what it was in the run that is being repeated.
func (env *environment) Observe(live int64) int64 { return env.read(otherReading, live) }

// Steady goes on, after a repeat, from the last reading that was played back.
func (env *environment) Steady() time.Duration {
	reading := time.Duration(env.read(steadyReading, int64(time.Since(env.steadyOrigin))))
	if env.isRepeating() {
		env.steadyOrigin = time.Now().Add(-reading)
	}
	return reading
}

// Witness notes what can't be played back.
func (env *environment) Witness(seen int64) {
	const prime = 16777619
	if tp := env.taper; tp != nil {
		tp.Witness = (tp.Witness+1)*prime ^ uint32(seen) ^ uint32(seen>>32)
	}
}

// Unrepeatable keeps the first reason.
func (env *environment) Unrepeatable(why string) {
	if env.taper != nil && env.taper.Flaw == "" {
		env.taper.Flaw = why
	}
}

// Refused notes that something outside the boundary was asked for.
func (env *environment) Refused(what, reason string) {
	env.noteRefusal(Refusal{What: what, Reason: reason})
}

func (env *environment) noteRefusal(refusal Refusal) {
	tp := env.taper
	if tp == nil || len(tp.Refusals) == MaxRefusals {
		return
	}
	refusal.What, refusal.Reason = clip.Head(refusal.What, MaxRefusalText), clip.Head(refusal.Reason, MaxRefusalText)
	if !slices.ContainsFunc(tp.Refusals, func(known Refusal) bool { return known.What == refusal.What }) {
		refusal.At = time.Since(tp.started)
		tp.Refusals = append(tp.Refusals, refusal)
	}
}

// takeReply returns what wait does, or in a repeat the reply that it returned then.
func (env *environment) takeReply(wait func() (Reply, bool)) (reply Reply, isReceived bool) {
	if !env.isRepeating() {
		reply, isReceived = wait()
		env.read(replyReading, int64(reply.ID))
		return reply, isReceived
	}
	tp, id := env.taper, int(env.read(replyReading, 0))
	if id < 0 || id > env.calls.lastID {
		env.diverge()
		id = 0
	}
	if id == 0 {
		return reply, false
	}
	if tp.early == nil {
		tp.early = map[int][]Reply{}
	}
	for len(tp.early[id]) == 0 {
		// The host answers a repeat at once, so only a forged tape waits this long.
		if reply, isReceived = env.awaitReply(env.config.Limits.Time, env.clock.wakeUnless(tp.ticks.StoppedAt > 0)); !isReceived {
			env.diverge()
			return reply, false
		}
		tp.early[reply.ID] = append(tp.early[reply.ID], reply)
	}
	reply, tp.early[id] = tp.early[id][0], tp.early[id][1:]
	return reply, true
}
