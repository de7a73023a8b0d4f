package worker

import (
	"fmt"
	"sync"

	"github.com/periscope/periscope/sandbox/internal/engine"
)

// Mailbox hands one snippet its replies, in order. Put never blocks, however busy the snippet is.
// The zero value is ready, and costs nothing until it is used.
type Mailbox struct {
	mu      sync.Mutex
	replies chan engine.Reply
	closed  chan struct{}
	// backlog holds what didn't fit in replies. While it has any, forward is running.
	backlog  []engine.Reply
	isClosed bool
}

func (m *Mailbox) open() {
	if m.replies == nil {
		m.replies, m.closed = make(chan engine.Reply, 4), make(chan struct{})
	}
}

// Replies delivers what was Put.
func (m *Mailbox) Replies() <-chan engine.Reply {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.open()
	return m.replies
}

// Put adds a reply.
func (m *Mailbox) Put(reply engine.Reply) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.isClosed {
		return
	}
	m.open()
	if len(m.backlog) == 0 {
		select {
		case m.replies <- reply:
			return
		default:
			go m.forward(reply)
		}
	}
	m.backlog = append(m.backlog, reply)
}

func (m *Mailbox) forward(reply engine.Reply) {
	for hasMore := true; hasMore; {
		select {
		case m.replies <- reply:
		case <-m.closed:
			return
		}
		m.mu.Lock()
		m.backlog[0] = engine.Reply{}
		m.backlog = m.backlog[1:]
		if hasMore = len(m.backlog) > 0; hasMore {
			reply = m.backlog[0]
		}
		m.mu.Unlock()
	}
}

// Admit reports whether call is small enough to make. If not, it has answered it.
func (m *Mailbox) Admit(call engine.Call) bool {
	size := len(call.Args) + len(call.Keywords)
	if size > MaxArguments {
		m.Put(engine.Reply{ID: call.ID, Error: &engine.Exception{
			Type:    "ValueError",
			Message: fmt.Sprintf("the arguments of %s() take %d bytes, over the limit of %s", call.Name, size, sizeText(MaxArguments)),
		}})
	}
	return size <= MaxArguments
}

// Close drops the replies that were not taken, and all later ones.
func (m *Mailbox) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed != nil && !m.isClosed {
		close(m.closed)
	}
	m.isClosed = true
}
