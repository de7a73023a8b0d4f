package worker

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"syscall"

	"github.com/periscope/periscope/sandbox/internal/clip"
)

// Cause is why a worker is gone.
type Cause uint8

// The causes.
const (
	Crashed Cause = iota + 1
	Killed
	OutOfMemory
	StackOverflow
	Overran
	IgnoredCancel
	BrokeProtocol
)

var causeTexts = [...]string{
	Crashed:       "the worker ended unexpectedly",
	Killed:        "the worker was killed",
	OutOfMemory:   "the worker ran out of memory",
	StackOverflow: "the worker ran out of stack",
	Overran:       "the worker overran its time, and was killed",
	IgnoredCancel: "the worker did not stop when cancelled, and was killed",
	BrokeProtocol: "the worker was killed for breaking the protocol",
}

// Loss is the error of a worker that is gone.
type Loss struct {
	Cause  Cause
	Detail string
	// IsEarlier is set when the worker was gone before the request, and so never saw it.
	IsEarlier bool
}

func (l *Loss) Error() string {
	if l.Detail == "" {
		return causeTexts[l.Cause]
	}
	return causeTexts[l.Cause] + ": " + l.Detail
}

// lastWords keeps the start of a worker's standard error, where Go's runtime says why it gave up.
type lastWords struct {
	mu   sync.Mutex
	text []byte
}

func (w *lastWords) Write(text []byte) (int, error) {
	const most = 16 << 10
	w.mu.Lock()
	defer w.mu.Unlock()
	w.text = append(w.text, text[:min(len(text), most-len(w.text))]...)
	return len(text), nil
}

// forget drops what the worker's program printed while starting.
func (w *lastWords) forget() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.text = nil
}

// explain names the cause of an exit that the host didn't bring about. It passes on no stack trace.
func (w *lastWords) explain(state *os.ProcessState) *Loss {
	w.mu.Lock()
	text := string(w.text)
	w.mu.Unlock()

	for _, sign := range []string{"out of memory", "cannot allocate memory", "failed to allocate", "address space collisions"} {
		if strings.Contains(text, sign) {
			return &Loss{Cause: OutOfMemory}
		}
	}
	if strings.Contains(text, "fatal error: stack overflow") {
		return &Loss{Cause: StackOverflow}
	}
	loss := &Loss{Cause: Crashed, Detail: state.String()}
	if state != nil {
		if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			return &Loss{Cause: Killed, Detail: fmt.Sprintf("signal %d", status.Signal())}
		}
	}
	if line, _, _ := strings.Cut(strings.TrimSpace(text), "\n"); line != "" {
		loss.Detail += ", " + ValidText(clip.Head(strings.TrimSpace(line), 200))
	}
	return loss
}
