package worker

import (
	"io"
	"os"
	"sync"

	"github.com/periscope/periscope/sandbox/internal/clip"
)

const (
	// batchSize is half of a Linux pipe, so that one batch is written while the host reads the last.
	batchSize = 32 << 10
	// eagerPrints a tick are sent at once, so that they outlive a crash in the next statement.
	// The rest wait for a full batch or the next tick.
	eagerPrints = 16
)

// outbox is the worker's way to the host. It keeps all messages in order.
type outbox struct {
	mu     sync.Mutex
	pipe   io.Writer
	frames []byte
	// text is output of textKind that is not yet in frames.
	text      []byte
	textKind  Kind
	eagerLeft int
}

// send writes m now, after all that is waiting.
func (o *outbox) send(m Message) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.seal()
	o.frames = AppendFrame(o.frames, m)
	o.flush()
}

func (o *outbox) print(text string, kind Kind) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if kind != o.textKind {
		o.seal()
		o.textKind = kind
	}
	for text != "" {
		piece := clip.Head(text, batchSize)
		o.text, text = append(o.text, piece...), text[len(piece):]
		if len(o.frames)+len(o.text) >= batchSize {
			o.flush()
		}
	}
	if o.eagerLeft > 0 {
		o.eagerLeft--
		o.flush()
	}
}

// catchUp writes all that is waiting, and renews the eager prints.
func (o *outbox) catchUp() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.eagerLeft = eagerPrints
	o.flush()
}

func (o *outbox) seal() {
	if len(o.text) > 0 {
		o.frames = AppendFrame(o.frames, Message{Kind: o.textKind, Text: ValidText(string(o.text))})
		o.text = o.text[:0]
	}
}

func (o *outbox) flush() {
	o.seal()
	if len(o.frames) == 0 {
		return
	}
	if _, err := o.pipe.Write(o.frames); err != nil {
		os.Exit(0) // The host is gone.
	}
	o.frames = reuse(o.frames)
}

// reuse empties a buffer of frames, but lets go of one that a large message has stretched.
func reuse(frames []byte) []byte {
	if cap(frames) > 4*batchSize {
		return nil
	}
	return frames[:0]
}
