package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/periscope/periscope/sandbox/internal/clip"
	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

const (
	maxRecords = 1000
	// A snippet's unfinished calls each hold a goroutine and their arguments in the host.
	maxUnfinished      = 1000
	maxUnfinishedBytes = 4 * worker.MaxArguments
	// cancelGrace is how long cancelled work has to return a result of its own.
	cancelGrace = 250 * time.Millisecond
	// maxErrorText bounds what a host function's error brings into the snippet.
	maxErrorText = 64 << 10
)

// calls runs the host calls of one snippet, trusting neither the caller nor the functions.
type calls struct {
	ctx       context.Context
	functions map[string]Function
	warnings  *warnings
	// lastStarted is closed when the latest call's Start has returned.
	lastStarted chan struct{}

	mu         sync.Mutex
	unanswered map[int]*hostCall
	// unfinished counts goroutines, which a hung function keeps after its call is answered.
	unfinished, unfinishedBytes int
	records                     []CallRecord
	count                       int
	tracer                      *tracer // or nil
}

type hostCall struct {
	engine.Call
	function       Function
	record, traced int // indexes, or -1
	started        time.Time
	cancel         context.CancelFunc
	isCancelled    bool

	// replying keeps the replies in order, with none after the final one.
	replying sync.Mutex
	reply    func(engine.Reply)
}

// Start begins a call. Its error describes one that no interpreter makes.
func (c *calls) Start(call engine.Call, reply func(engine.Reply)) error {
	function, isGranted := c.function(call.Name)
	if !isGranted {
		return fmt.Errorf("a call of %q, which is not granted", clip.Head(call.Name, 100))
	}
	size := len(call.Args) + len(call.Keywords)
	if size > worker.MaxArguments {
		return fmt.Errorf("a call of %q with arguments over the limit", call.Name)
	}
	if isTooDeep(call.Args) || isTooDeep(call.Keywords) {
		reply(failedReply(call.ID, "RecursionError", fmt.Sprintf("the arguments of %s() are nested too deep", call.Name)))
		return nil
	}
	if !isJSONOf(call.Args, '[') || call.Keywords != nil && !isJSONOf(call.Keywords, '{') {
		return fmt.Errorf("a call of %q with broken arguments", call.Name)
	}
	if c.tracer != nil && c.tracer.isRepeat {
		c.tracer.repeat(call, reply)
		return nil
	}

	c.mu.Lock()
	if c.unanswered[call.ID] != nil {
		c.mu.Unlock()
		return fmt.Errorf("a second call numbered %d", call.ID)
	}
	traced := c.tracer.noteCall(call)
	if c.unfinished >= maxUnfinished || c.unfinishedBytes+size > maxUnfinishedBytes {
		refusal := failedReply(call.ID, "RuntimeError", fmt.Sprintf(
			"%s(): too many unfinished host calls (at most %d, with %d MiB of arguments); await some first",
			call.Name, maxUnfinished, maxUnfinishedBytes>>20))
		c.tracer.noteReply(traced, refusal)
		c.mu.Unlock()
		reply(refusal)
		return nil
	}
	// The interpreter cancels calls once it has stopped the snippet. If ctx did it first,
	// the snippet could catch the call's error and run on.
	ctx, cancel := context.WithCancel(context.WithoutCancel(c.ctx))
	h := &hostCall{Call: call, function: function, record: -1, traced: traced, started: time.Now(), cancel: cancel, reply: reply}
	c.register(h, size)
	c.mu.Unlock()

	previous, started := c.lastStarted, make(chan struct{})
	c.lastStarted = started
	go c.perform(ctx, h, previous, started)
	return nil
}

// function finds what serves a name, which may be that of a group's member.
func (c *calls) function(name string) (Function, bool) {
	if function, ok := c.functions[name]; ok {
		return function, true
	}
	group, _, _ := strings.Cut(name, ".")
	function := c.functions[group]
	return Function{Name: name, Kind: Async, Start: function.Start}, function.Kind == Group && len(name) <= len(group)+1+engine.MaxMemberName
}

func (c *calls) register(h *hostCall, size int) {
	if c.unanswered == nil {
		c.unanswered = map[int]*hostCall{}
	}
	c.unanswered[h.ID] = h
	c.unfinished++
	c.unfinishedBytes += size
	if h.function.Kind == Group {
		return // A question about a group is not the snippet's call.
	}
	if c.count++; len(c.records) < maxRecords {
		h.record = len(c.records)
		c.records = append(c.records, CallRecord{Call: h.Name, Args: recordedArguments(h.Args, h.Keywords)})
	}
}

// perform runs a call's Start once the previous one has returned, and then its work.
func (c *calls) perform(ctx context.Context, h *hostCall, previous <-chan struct{}, started chan<- struct{}) {
	// This stands if the function neither returns nor panics.
	final := failedReply(h.ID, "RuntimeError", h.Name+"() ended its goroutine")
	defer func() {
		if problem := recover(); problem != nil {
			final = failedReply(h.ID, "RuntimeError", fmt.Sprintf("%s() panicked: %v", h.Name, problem))
		}
		c.answer(h, final)
		h.cancel()
		c.mu.Lock()
		defer c.mu.Unlock()
		c.unfinished--
		c.unfinishedBytes -= len(h.Args) + len(h.Keywords)
	}()

	work, err := func() (Work, error) {
		defer close(started)
		if previous != nil {
			<-previous
		}
		if !c.isUnanswered(h) {
			return nil, context.Canceled
		}
		return h.function.Start(Call{
			Name: h.Name, Args: h.Args, Keywords: h.Keywords,
			Warn: func(message string) { c.warnings.add(message) },
		})
	}()
	if err == nil && work == nil {
		err = fmt.Errorf("%s() returned no work", h.Name)
	}
	var result json.RawMessage
	if err == nil {
		if h.function.Kind == Deferred || h.function.Kind == Async {
			c.answer(h, engine.Reply{ID: h.ID, IsAccepted: true})
		}
		result, err = work(ctx)
	}
	final = finalReply(h.Call, result, err)
}

func (c *calls) isUnanswered(h *hostCall) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.unanswered[h.ID] == h
}

// answer sends reply, unless h has had its final one.
func (c *calls) answer(h *hostCall, reply engine.Reply) {
	h.replying.Lock()
	defer h.replying.Unlock()
	c.mu.Lock()
	isUnanswered := c.unanswered[h.ID] == h
	if isUnanswered {
		c.tracer.noteReply(h.traced, reply)
	}
	if isUnanswered && !reply.IsAccepted {
		c.retire(h)
	}
	c.mu.Unlock()
	if isUnanswered {
		h.reply(reply)
	}
}

func (c *calls) retire(h *hostCall) {
	delete(c.unanswered, h.ID)
	if h.record >= 0 {
		c.records[h.record].ElapsedMS = time.Since(h.started).Milliseconds()
	}
}

// CancelCalls makes every unfinished call send its final reply promptly, even one that hangs.
func (c *calls) CancelCalls() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, h := range c.unanswered {
		c.cancel(h)
	}
}

// CancelCall does so for one call, if it is unfinished.
func (c *calls) CancelCall(id int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if h := c.unanswered[id]; h != nil {
		c.cancel(h)
	}
}

func (c *calls) cancel(h *hostCall) {
	if !h.isCancelled {
		h.isCancelled = true
		h.cancel()
		time.AfterFunc(cancelGrace, func() {
			c.answer(h, failedReply(h.ID, "RuntimeError", h.Name+"() was cancelled before it answered"))
		})
	}
}

// end abandons the unanswered calls, and returns the records, which no longer change.
func (c *calls) end() []CallRecord {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, h := range c.unanswered {
		h.cancel()
		c.retire(h)
	}
	if c.records == nil {
		return []CallRecord{}
	}
	return c.records
}

func finalReply(call engine.Call, result json.RawMessage, err error) engine.Reply {
	if exception, ok := errors.AsType[*Exception](err); ok {
		return failedReply(call.ID, exception.Type, exception.Message)
	}
	switch {
	case err != nil:
		return failedReply(call.ID, "RuntimeError", err.Error())
	case result == nil:
		result = json.RawMessage("null")
	case len(result) > worker.MaxResult:
		return failedReply(call.ID, "MemoryError", fmt.Sprintf(
			"%s() returned %d bytes, over the limit of %d MiB", call.Name, len(result), worker.MaxResult>>20))
	case isTooDeep(result):
		return failedReply(call.ID, "RecursionError", call.Name+"() returned data that is nested too deep")
	case !isJSON(result):
		return failedReply(call.ID, "RuntimeError", call.Name+"() returned invalid JSON")
	}
	return engine.Reply{ID: call.ID, Result: result}
}

func failedReply(id int, exception, message string) engine.Reply {
	exception = clip.Head(worker.ValidText(exception), maxErrorText)
	message, _ = clip.Text(worker.ValidText(message), maxErrorText)
	return engine.Reply{ID: id, Error: &engine.Exception{Type: exception, Message: message}}
}
