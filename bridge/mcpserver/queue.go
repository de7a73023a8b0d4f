package mcpserver

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// joinWait is reached only by a call so malformed that the SDK answers it itself.
const joinWait = 2 * time.Second

// takesATurn is true of snippets and host commands.
func takesATurn(method string) bool { return method == "tools/call" || method == "prompts/get" }

// queue runs calls in the order that they were sent, since one may need the variables or fresh facts of the last.
// The SDK starts a goroutine for each, and those race; so it gets no message until the call before has joined.
type queue struct {
	mcp.Transport
	joined chan struct{}

	mu sync.Mutex
	// last is closed when the latest call to join has ended.
	last chan struct{}
}

func newQueue(transport mcp.Transport) *queue {
	q := &queue{Transport: transport, joined: make(chan struct{}, 1), last: make(chan struct{})}
	close(q.last)
	return q
}

func (q *queue) Connect(ctx context.Context) (mcp.Connection, error) {
	connection, err := q.Transport.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &gate{Connection: newDrain(connection), joined: q.joined}, nil
}

// inTurn is the server's middleware.
func (q *queue) inTurn(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if !takesATurn(method) {
			return next(ctx, method, request)
		}
		// A call that is made again belongs to a snippet that has its turn already, and that later ones wait for.
		if call, isCall := request.(*mcp.CallToolRequest); isCall && call.Params != nil && call.Params.RequestState != "" {
			q.signal()
			return next(ctx, method, request)
		}
		previous, mine := q.join()
		select {
		case <-previous:
			defer close(mine)
			return next(ctx, method, request)
		case <-ctx.Done():
			go func() {
				<-previous
				close(mine)
			}()
			return nil, ctx.Err()
		}
	}
}

func (q *queue) join() (previous <-chan struct{}, mine chan struct{}) {
	q.mu.Lock()
	defer q.mu.Unlock()
	previous, q.last = q.last, make(chan struct{})
	q.signal()
	return previous, q.last
}

func (q *queue) signal() {
	select {
	case q.joined <- struct{}{}:
	default:
	}
}

type gate struct {
	mcp.Connection
	joined    <-chan struct{}
	isJoining bool
}

func (g *gate) Read(ctx context.Context) (jsonrpc.Message, error) {
	if g.isJoining {
		select {
		case <-g.joined:
		case <-time.After(joinWait):
		}
	}
	message, err := g.Connection.Read(ctx)
	request, isRequest := message.(*jsonrpc.Request)
	if g.isJoining = isRequest && takesATurn(request.Method); g.isJoining {
		// A call that joined after its wait was over has left a signal that isn't this one's.
		select {
		case <-g.joined:
		default:
		}
	}
	return message, err
}
