// Package engine is one Python interpreter: its variables, imports, soft limits and tracebacks.
package engine

import (
	"encoding/json"
	"time"

	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// Config is plain data, so that it can cross to a worker.
type Config struct {
	Functions []Function
	// Absent maps a name that is not granted to the hint that its NameError carries.
	Absent map[string]string
	Advice Advice
	// Inputs is a JSON object of the variables that the session starts with, or nil.
	Inputs json.RawMessage `json:",omitempty"`
	Limits Limits
	// Seed fixes random and uuid; nil leaves them unpredictable.
	Seed *int64
	// Now fixes the clock; nil leaves it real.
	Now *time.Time
	// IsPlain is for tests: see object.Thread.
	IsPlain bool
}

// Advice says what to use instead of what is outside the boundary. Each field is a whole sentence, or empty.
type Advice struct{ Files, Network, Processes string }

// Limits are the soft limits. The caller fills in every one.
type Limits struct {
	Time time.Duration
	// Wait bounds the time, in one snippet, spent waiting for host calls that Time doesn't count.
	Wait   time.Duration
	Memory int64
	// Output bounds Outcome.Data.
	Output int
}

// Function describes a host function to the interpreter.
type Function struct {
	Name string
	// Doc is what help() prints, starting with the signature.
	Doc  string
	Kind Kind
}

// Kind says when a host function runs, and whether waiting for it counts as the snippet's time.
type Kind uint8

// The kinds, which package sandbox describes. A wait that Limits.Time doesn't count goes against Limits.Wait.
const (
	Timed Kind = iota
	Untimed
	Deferred
	Variable
	Async
	Group
)

// Call is one call of a host function. JSON carries plain data: it keeps key order, and 1.0 apart from 1.
type Call struct {
	ID       int
	Name     string
	Args     json.RawMessage // an array
	Keywords json.RawMessage // an object, or nil
}

// Reply answers a Call.
//
// A Deferred or Async call gets two: first one with IsAccepted (or a final Error, for bad arguments),
// then the final one. Every other call gets only the final one.
type Reply struct {
	ID         int
	IsAccepted bool
	Result     json.RawMessage
	Error      *Exception
}

// Exception is raised in the snippet. Type names a builtin exception; any other becomes RuntimeError.
type Exception struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

func (e *Exception) Error() string { return e.Type + ": " + e.Message }

// Host is everything that a running snippet can reach.
type Host interface {
	// Inputs is a JSON object of the variables to set first, or nil.
	Inputs() json.RawMessage
	// Taping is nil unless the snippet's Tape is wanted.
	Taping() *Taping
	// Start begins a call, and does not wait for it.
	Start(call Call)
	// Replies delivers the answers to this snippet's calls.
	Replies() <-chan Reply
	// CancelCalls makes every unfinished call send its final reply promptly.
	CancelCalls()
	// CancelCall does that for one call.
	CancelCall(id int)
	// Write takes each piece of printed text as it is printed.
	Write(text string, isStderr bool)
	// Waiting reports the start and end of a wait that the time limit doesn't count.
	Waiting(isWaiting bool)
	// MakeRoom interrupts the snippet if the heap can't take so many bytes more, even for a moment.
	MakeRoom(size int64)
	// FileLayout is nil if there is no file system.
	FileLayout() *vfs.Layout
	// CallFiles waits for the answers, which the caller may keep. Several requests must be small ones.
	CallFiles(requests ...vfs.Request) []vfs.Answer
}

// Status is how a snippet ended.
type Status string

// The statuses.
const (
	OK      Status = "ok"
	Failed  Status = "error"
	Limited Status = "limit"
)

// Outcome is the end of a snippet. Its texts are not cut to the output limit yet.
type Outcome struct {
	Status Status
	// Value is the repr of the final expression, unless that is None.
	Value *string
	// Data is that value as JSON, if it is plain data within the output limit.
	Data     json.RawMessage
	Error    *Failure
	Warnings []string
	// Tape is nil unless the host asked for it.
	Tape *Tape
}

// Failure describes an uncaught exception or a limit.
type Failure struct {
	Type      string `json:"type"`
	Message   string `json:"message"`
	Line      int    `json:"line"`
	Traceback string `json:"traceback"`
}

// Stop is a reason to end the running snippet from outside.
type Stop uint8

const (
	// StopCancelled ends it with status Failed and a KeyboardInterrupt that Python cannot catch.
	StopCancelled Stop = iota + 1
	// StopMemory ends it with status Limited.
	StopMemory
)
