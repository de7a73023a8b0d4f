package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/periscope/periscope/sandbox/internal/clip"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

const (
	cancelledType = "KeyboardInterrupt"
	maxWarnings   = 100
)

// snippet gathers the result of one Run. It is the worker.Handler in both modes.
type snippet struct {
	calls
	fileCalls
	maxOutput      int
	started        time.Time // zero until it runs
	stdout, stderr output
	warnings       warnings
	isStateLost    bool
	inputs         json.RawMessage
}

func newSnippet(ctx context.Context, functions map[string]Function, maxOutput int, options []RunOption) *snippet {
	s := &snippet{maxOutput: maxOutput}
	s.calls.ctx, s.calls.functions, s.calls.warnings = ctx, functions, &s.warnings
	s.calls.tracer = newTracer(options)
	s.stdout.kept.Limit, s.stderr.kept.Limit = maxOutput, maxOutput
	for _, option := range options {
		if option.inputs == nil && option.trace == nil {
			s.stdout.stream, s.stderr.stream = option.stdout, option.stderr
		}
	}
	return s
}

func (s *snippet) Write(text string, isStderr bool) {
	out := &s.stdout
	if isStderr {
		out = &s.stderr
	}
	out.pass(out.kept.Add(worker.ValidText(text)))
}

// result ends the snippet.
func (s *snippet) result(outcome worker.Outcome) Result {
	result := Result{
		Edits:       []Edit{},
		Status:      outcome.Status,
		Value:       outcome.Value,
		Data:        outcome.Data,
		Error:       outcome.Error,
		Calls:       s.calls.end(),
		IsTruncated: outcome.IsTruncated || s.stdout.kept.IsClipped() || s.stderr.kept.IsClipped(),
		IsStateLost: s.isStateLost,
	}
	s.calls.tracer.end(outcome)
	result.CallCount = s.calls.count
	if !s.started.IsZero() {
		result.ElapsedMS = time.Since(s.started).Milliseconds()
	}
	s.warnings.add(outcome.Warnings...)
	result.Stdout, result.Stderr = s.stdout.end(&s.warnings), s.stderr.end(&s.warnings)
	result.Warnings = s.warnings.list()
	return result
}

// output is one of a snippet's two outputs.
type output struct {
	kept        clip.Buffer
	stream      io.Writer // or nil
	streamError error
}

func (o *output) pass(text string) {
	if o.stream != nil && o.streamError == nil && text != "" {
		_, o.streamError = io.WriteString(o.stream, text)
	}
}

func (o *output) end(warnings *warnings) string {
	if o.stream != nil {
		o.pass(o.kept.Rest())
	}
	if o.streamError != nil {
		warnings.add("streaming the output failed: " + o.streamError.Error())
	}
	return o.kept.String()
}

// warnings holds the first different ones. Any goroutine may add to it.
type warnings struct {
	mu      sync.Mutex
	kept    []string
	leftOut int
}

func (w *warnings) add(messages ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, message := range messages {
		message, _ = clip.Text(worker.ValidText(message), worker.MaxWarning)
		switch {
		case slices.Contains(w.kept, message):
		case len(w.kept) < maxWarnings:
			w.kept = append(w.kept, message)
		default:
			w.leftOut++
		}
	}
}

func (w *warnings) list() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	list := append([]string{}, w.kept...)
	if w.leftOut > 0 {
		list = append(list, fmt.Sprintf("more warnings were left out: %d", w.leftOut))
	}
	return list
}
