// Package enginetest runs snippets in an interpreter, with no session and no worker.
package enginetest

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// Limits are wide enough for any test that isn't about them.
var Limits = engine.Limits{Time: time.Minute, Wait: time.Minute, Memory: 256 << 20, Output: 1 << 20}

// Host is an engine.Host with no files, for one snippet.
type Host struct {
	// Answer gives the replies to a call. OnWrite and Tape may be nil.
	Answer  func(call engine.Call) []engine.Reply
	OnWrite func()
	Tape    *engine.Taping
	Output  strings.Builder
	// Rooms holds the sizes that the interpreter has asked room for.
	Rooms   []int64
	replies chan engine.Reply
}

// Run runs a snippet.
func (h *Host) Run(interpreter *engine.Interpreter, source string) engine.Outcome {
	const mostWaiting = 100
	h.replies = make(chan engine.Reply, mostWaiting)
	return interpreter.Run(source, h)
}

// Start queues the call's replies.
func (h *Host) Start(call engine.Call) {
	for _, reply := range h.Answer(call) {
		h.replies <- reply
	}
}

func (h *Host) Write(text string, _ bool) {
	if h.Output.WriteString(text); h.OnWrite != nil {
		h.OnWrite()
	}
}

// The rest of engine.Host.

func (h *Host) Replies() <-chan engine.Reply        { return h.replies }
func (h *Host) Taping() *engine.Taping              { return h.Tape }
func (h *Host) MakeRoom(size int64)                 { h.Rooms = append(h.Rooms, size) }
func (*Host) Inputs() json.RawMessage               { return nil }
func (*Host) CancelCalls()                          {}
func (*Host) CancelCall(int)                        {}
func (*Host) Waiting(bool)                          {}
func (*Host) FileLayout() *vfs.Layout               { return nil }
func (*Host) CallFiles(...vfs.Request) []vfs.Answer { return nil }
