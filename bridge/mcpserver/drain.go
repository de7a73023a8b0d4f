package mcpserver

import (
	"context"
	"encoding/json"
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
// It also drops the answer to a cancelled request, which some clients take for a broken connection.
type drain struct {
	mcp.Connection
	mu         sync.Mutex
	unanswered map[jsonrpc.ID]bool
	// wanted holds every open request, and is false once that is cancelled.
	wanted   map[jsonrpc.ID]bool
	isClosed bool
	changed  chan struct{}
}

func newDrain(connection mcp.Connection) *drain {
	return &drain{Connection: connection, unanswered: map[jsonrpc.ID]bool{}, wanted: map[jsonrpc.ID]bool{}, changed: make(chan struct{}, 1)}
}

func (d *drain) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := d.Connection.Read(ctx)
	if request, isRequest := message.(*jsonrpc.Request); isRequest {
		d.update(func() { d.note(request) })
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

func (d *drain) note(request *jsonrpc.Request) {
	var cancelled mcp.CancelledParams
	switch {
	case request.IsCall():
		if d.wanted[request.ID] = true; request.Method != subscription {
			d.unanswered[request.ID] = true
		}
	case request.Method == "notifications/cancelled" && json.Unmarshal(request.Params, &cancelled) == nil:
		if id, err := jsonrpc.MakeID(cancelled.RequestID); err == nil && d.wanted[id] {
			d.wanted[id] = false
		}
	}
}

func (d *drain) Write(ctx context.Context, message jsonrpc.Message) (err error) {
	isCancelled := false
	if response, isResponse := message.(*jsonrpc.Response); isResponse {
		d.update(func() {
			isWanted, isOpen := d.wanted[response.ID]
			isCancelled = isOpen && !isWanted
			delete(d.wanted, response.ID)
		})
	}
	if !isCancelled {
		err = d.Connection.Write(ctx, message)
	}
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
