package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
)

// recorder writes calls in the order that they started, each as soon as it and all before it have ended.
type recorder struct {
	mu      sync.Mutex
	out     io.Writer
	secrets secrets
	pending []*pendingCall
	err     error
	// finished counts the searches and tool calls that have ended; lastAnswered is closed once the latest has been sent its reply.
	finished     int
	lastAnswered <-chan struct{}
}

var errUnfinished = errors.New("the call had not finished when its snippet ended or cancelled it")

type pendingCall struct {
	line    recordedCall
	isEnded bool
	// toolStarted is zero unless the call is of a tool, which a snippet can cancel.
	toolStarted time.Time
}

func (r *recorder) begin(call routedCall) *pendingCall {
	entry := &pendingCall{line: recordedCall{Call: call.Name, Args: foldKeywords(call.Call), Written: call.written}}
	if call.capability == builtins.Tools {
		entry.toolStarted = time.Now()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pending = append(r.pending, entry)
	return entry
}

func (r *recorder) watch(entry *pendingCall, work sandbox.Work, isOrdered bool) sandbox.Work {
	name := entry.line.Call
	return func(ctx context.Context) (result json.RawMessage, err error) {
		defer func() {
			if problem := recover(); problem != nil {
				err = fmt.Errorf("%s() panicked: %v", name, problem)
			}
			if !entry.toolStarted.IsZero() && ctx.Err() != nil {
				r.end(entry, nil, errUnfinished)
				return
			}
			if isOrdered {
				r.takePlace(ctx, entry)
			}
			r.end(entry, result, err)
		}()
		return work(ctx)
	}
}

// takePlace numbers a search or tool call that has ended, and holds its reply back until the previous one's is sent.
func (r *recorder) takePlace(ctx context.Context, entry *pendingCall) {
	r.mu.Lock()
	previous := r.lastAnswered
	r.finished++
	if r.lastAnswered = ctx.Done(); !entry.isEnded {
		entry.line.Finished = r.finished
	}
	r.mu.Unlock()
	if previous != nil {
		<-previous
	}
}

// end settles a call, unless it is settled already.
func (r *recorder) end(entry *pendingCall, result json.RawMessage, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if entry.isEnded {
		return
	}
	entry.isEnded = true
	if errors.Is(err, errUnfinished) && !entry.toolStarted.IsZero() {
		entry.line.CancelledMS, entry.line.Finished = 1+time.Since(entry.toolStarted).Milliseconds(), 0
	}
	if err == nil {
		entry.line.Result = result
	} else if !errors.As(err, &entry.line.Error) {
		entry.line.Error = &sandbox.Exception{Type: "RuntimeError", Message: err.Error()}
	}
	for len(r.pending) > 0 && r.pending[0].isEnded {
		if r.err == nil {
			r.err = r.write(r.pending[0].line)
		}
		r.pending[0].line = recordedCall{}
		r.pending = r.pending[1:]
	}
}

// abandon settles the calls that outlived their snippet, which would hold back every later line.
func (r *recorder) abandon(entries []*pendingCall) error {
	for _, entry := range entries {
		r.end(entry, nil, errUnfinished)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

func (r *recorder) write(line recordedCall) error {
	text, err := plainJSON(line)
	if err == nil {
		_, err = r.out.Write(r.secrets.redact(text))
	}
	if err != nil {
		return fmt.Errorf("the recording is incomplete: %w", err)
	}
	return nil
}
