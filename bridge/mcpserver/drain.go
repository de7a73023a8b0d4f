package mcpserver

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// subscription is a request that is answered only when the connection ends.
const subscription = "subscriptions/listen"

// drain holds back the end of the input until every request has its answer. Alone, the SDK cancels
// them all, so a client that writes its requests and closes its end would get nothing.
type drain struct {
	mcp.Connection
	mu         sync.Mutex
	unanswered map[jsonrpc.ID]bool
	isClosed   bool
	changed    chan struct{}
}

func newDrain(connection mcp.Connection) *drain {
	return &drain{Connection: connection, unanswered: map[jsonrpc.ID]bool{}, changed: make(chan struct{}, 1)}
}

func (d *drain) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := d.Connection.Read(ctx)
	if request, isRequest := message.(*jsonrpc.Request); isRequest && request.IsCall() && request.Method != subscription {
		d.update(func() { d.unanswered[request.ID] = true })
	}
	for errors.Is(err, io.EOF) && d.owesAnswers() {
		select {
		case <-d.changed:
		case <-ctx.Done():
			return nil, err
		}
	}
	return message, err
}

func (d *drain) Write(ctx context.Context, message jsonrpc.Message) error {
	err := d.Connection.Write(ctx, message)
	d.update(func() {
		if response, isResponse := message.(*jsonrpc.Response); isResponse {
			delete(d.unanswered, response.ID)
		}
		d.isClosed = d.isClosed || err != nil
	})
	return err
}

func (d *drain) Close() error {
	d.update(func() { d.isClosed = true })
	return d.Connection.Close()
}

func (d *drain) owesAnswers() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.unanswered) > 0 && !d.isClosed
}

func (d *drain) update(change func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	change()
	select {
	case d.changed <- struct{}{}:
	default:
	}
}
