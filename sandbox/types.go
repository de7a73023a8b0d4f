// Package sandbox runs Python under limits, with whatever host functions it is given.
package sandbox

import (
	"context"
	"encoding/json"
	"time"

	"github.com/periscope/periscope/sandbox/internal/engine"
)

// Limits bound each snippet. A zero field takes its default.
type Limits struct {
	// Timeout defaults to 30 s.
	Timeout time.Duration
	// Memory is in bytes, and defaults to 256 MiB.
	Memory int64
	// MaxOutput is in bytes, for each of the output, the value and the traceback. It defaults to 64 KiB.
	MaxOutput int
	// MaxWait bounds all of a snippet's waits that Timeout doesn't count. It defaults to 180 s.
	MaxWait time.Duration
}

// Kind says when a host function runs, and whether waiting for it counts as the snippet's time.
type Kind = engine.Kind

const (
	// Timed runs when called, and its time counts.
	Timed = engine.Timed
	// Untimed runs when called, and the wait for it doesn't count.
	Untimed = engine.Untimed
	// Deferred returns at once, with a dict that fills on await or first use. The wait doesn't count.
	Deferred = engine.Deferred
	// Variable is a name, not a callable. It is fetched on first use in each snippet.
	Variable = engine.Variable
	// Async is an async def that starts when called. Awaiting it gives any plain value, cancelling it
	// cancels its work, and the wait doesn't count.
	Async = engine.Async
	// Group is a name whose attributes are Async functions, which need not be known beforehand.
	// Its Start gets their calls, named "group.member", and questions under the group's own name:
	// the Args ["list"] ask for the members' names, ["peek"] for those or null if they aren't at hand,
	// and ["help", member] for a member's Doc, or with "" for the group's.
	Group = engine.Group
)

// Call is one call from a snippet. JSON carries plain data: it keeps key order, and 1.0 apart from 1.
type Call struct {
	Name     string
	Args     json.RawMessage // an array
	Keywords json.RawMessage // an object, or nil
	// Warn adds a warning to the snippet's result.
	Warn func(message string)
}

// Function is a host function that snippets may call.
type Function struct {
	Name string
	// Doc is what help() prints.
	Doc  string
	Kind Kind
	// Start checks a call and returns its work. Starts run one at a time, in the order of the
	// snippet's calls, and must be quick; work runs concurrently. An error from Start is raised at the call.
	Start func(call Call) (Work, error)
}

// Work computes the result of a call, as JSON; nil is None. Its context is cancelled when the snippet
// no longer waits for it. A panic, in it or in Start, is raised as RuntimeError.
type Work func(ctx context.Context) (json.RawMessage, error)

// Exception is an error that a host function raises in the snippet as the builtin exception Type.
// Any other error is raised as RuntimeError. It has the fields Type and Message.
type Exception = engine.Exception

// Advice says what to use instead of Files, the Network and Processes, in errors at the boundary.
// Each is a whole sentence, or empty.
type Advice = engine.Advice

// Status is how a snippet ended.
type Status = engine.Status

// The statuses.
const (
	StatusOK    = engine.OK      // "ok"
	StatusError = engine.Failed  // "error"
	StatusLimit = engine.Limited // "limit"
)

// Result is what a snippet did.
type Result struct {
	Status Status `json:"status"`
	Stdout string `json:"stdout"`
	Stderr string `json:"stderr"`
	// Value is the repr of the final expression, unless that is None.
	Value *string `json:"value"`
	// Data is that value as JSON, if it is plain data within the output limit.
	Data     json.RawMessage `json:"data"`
	Error    *Failure        `json:"error"`
	Warnings []string        `json:"warnings"`
	Calls    []CallRecord    `json:"calls"`
	// CallCount counts all the calls, of which Calls keeps the first 1,000.
	CallCount int `json:"-"`
	// Edits is for the owner of Config.Files to fill in: the files that the snippet changed. They are
	// only staged, unless IsApplied.
	Edits       []Edit `json:"edits"`
	IsApplied   bool   `json:"is_applied,omitempty"`
	IsTruncated bool   `json:"is_truncated"`
	IsStateLost bool   `json:"is_state_lost"`
	ElapsedMS   int64  `json:"elapsed_ms"`
}

// Failure is an uncaught exception, or the limit that ended a snippet: its Type, Message, Line and Traceback.
type Failure = engine.Failure

// CallRecord is one host call that a snippet made. Keywords are folded into a trailing dict of Args.
// Arguments over 4 KiB are recorded as one string, of their JSON's head and tail.
type CallRecord struct {
	Call      string          `json:"call"`
	Args      json.RawMessage `json:"args"`
	ElapsedMS int64           `json:"elapsed_ms"`
}
