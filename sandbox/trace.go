package sandbox

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/periscope/periscope/sandbox/internal/clip"
	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

// MaxTraceBytes bounds the arguments and results in one snippet's Trace.
const MaxTraceBytes = 128 << 20

// Trace is all that one snippet observed, but for its files, which are their owner's to keep.
type Trace struct {
	// Inputs are those that Run was given.
	Inputs map[string]json.RawMessage
	// Tape is nil if the snippet never ran, or lost its worker.
	Tape  *Tape
	Calls []TracedCall
	// Flaw says why the snippet can't be repeated or, after a repeat, how that differed.
	Flaw string
}

type (
	// Tape is what the interpreter observed by itself: Readings of clocks, of randomness and of the order of replies;
	// the StopTick at which it was stopped, and the StopReason; a Witness of the rest; and its Refusals.
	Tape = engine.Tape
	// StopReason says which limit stopped a snippet, or that a cancel did.
	StopReason = engine.Stop
)

// TracedCall is a call, and its answer if it had one. At counts from the snippet's start.
type TracedCall struct {
	Name           string
	Args, Keywords json.RawMessage
	At, Elapsed    time.Duration
	// IsAccepted marks a Deferred or Async call that got as far as its work.
	IsAccepted bool
	Result     json.RawMessage
	Error      *Exception
}

// Traced fills in trace. Counting a snippet's steps slows it a little.
func Traced(trace *Trace) RunOption { return RunOption{trace: trace} }

// Repeating runs a snippet as it ran before, given the same variables and files: no Function is called, and sleeps
// and waits take no time. If it differs, Run sets the trace's Flaw, and the session's state means nothing.
func Repeating(trace *Trace) RunOption { return RunOption{trace: trace, isRepeat: true} }

// tracer writes a snippet's calls down, or answers them from an earlier run. calls.mu guards it.
type tracer struct {
	*Trace
	isRepeat bool
	started  time.Time
	bytes    int
	repeated int
}

func newTracer(options []RunOption) (t *tracer) {
	for _, option := range options {
		if option.trace != nil {
			t = &tracer{Trace: option.trace, isRepeat: option.isRepeat, started: time.Now()}
		}
	}
	return t
}

// Taping is nil unless the snippet is traced.
func (s *snippet) Taping() *engine.Taping {
	switch t := s.calls.tracer; {
	case t == nil:
		return nil
	case t.isRepeat:
		return &engine.Taping{Repeat: cmp.Or(t.Tape, &Tape{})}
	}
	return &engine.Taping{}
}

func (t *tracer) hasRoom(size int) bool {
	const callBytes = 128
	if t.bytes += size + callBytes; t.bytes > MaxTraceBytes && t.Flaw == "" {
		t.Flaw = fmt.Sprintf("its calls and their results take more than %d MiB", MaxTraceBytes>>20)
	}
	return t.bytes <= MaxTraceBytes
}

// noteCall returns the call's index, or -1.
func (t *tracer) noteCall(call engine.Call) int {
	if t == nil || !t.hasRoom(len(call.Args)+len(call.Keywords)) {
		return -1
	}
	t.Calls = append(t.Calls, TracedCall{Name: call.Name, Args: call.Args, Keywords: call.Keywords, At: time.Since(t.started)})
	return len(t.Calls) - 1
}

func (t *tracer) noteReply(index int, reply engine.Reply) {
	if index < 0 || !t.hasRoom(len(reply.Result)) {
		return
	}
	call := &t.Calls[index]
	// A function may reuse what it returned.
	call.Result, call.Error, call.Elapsed = bytes.Clone(reply.Result), reply.Error, time.Since(t.started)-call.At
	call.IsAccepted = call.IsAccepted || reply.IsAccepted
}

// repeat answers a call as it was answered before. The tape decides when the snippet sees each reply, and whether.
func (t *tracer) repeat(call engine.Call, reply func(engine.Reply)) {
	if t.repeated++; t.repeated > len(t.Calls) || !t.Calls[t.repeated-1].is(call) {
		if t.Flaw == "" {
			t.Flaw = fmt.Sprintf("its call %d is now %s", t.repeated, describeCall(call.Name, call.Args, call.Keywords))
		}
		reply(failedReply(call.ID, "RuntimeError", "the earlier run made no such call"))
		return
	}
	earlier := t.Calls[t.repeated-1]
	if earlier.IsAccepted {
		reply(engine.Reply{ID: call.ID, IsAccepted: true})
	}
	if earlier.Error != nil {
		reply(engine.Reply{ID: call.ID, Error: earlier.Error})
	} else {
		reply(finalReply(call, earlier.Result, nil))
	}
}

func (c TracedCall) is(call engine.Call) bool {
	return c.Name == call.Name && isSameJSON(c.Args, call.Args) && isSameJSON(c.Keywords, call.Keywords)
}

func isSameJSON(a, b json.RawMessage) bool {
	var compactA, compactB bytes.Buffer
	return bytes.Equal(a, b) || json.Compact(&compactA, a) == nil && json.Compact(&compactB, b) == nil && bytes.Equal(compactA.Bytes(), compactB.Bytes())
}

func describeCall(name string, args, keywords json.RawMessage) string {
	return name + " with " + clip.Head(string(recordedArguments(args, keywords)), 200)
}

func (t *tracer) end(outcome worker.Outcome) {
	if t == nil {
		return
	}
	if t.isRepeat && t.repeated < len(t.Calls) && t.Flaw == "" {
		missed := t.Calls[t.repeated]
		t.Flaw = "it no longer calls " + describeCall(missed.Name, missed.Args, missed.Keywords)
	}
	if t.Tape = outcome.Tape; t.Tape != nil {
		t.Flaw = cmp.Or(t.Flaw, t.Tape.Flaw)
	}
}
