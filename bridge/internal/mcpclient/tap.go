package mcpclient

import (
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// tap keeps results as their servers wrote them. The SDK reads them into maps and floats, which lose the order
// of keys and the last digits of large integers.
type tap struct {
	mcp.Transport
	// waiting maps the ID of a request to its *capture.
	waiting   sync.Map
	hasFailed atomic.Bool
	// version is the protocol's, once the handshake has settled it.
	version atomic.Pointer[string]
}

type capture struct {
	result atomic.Pointer[json.RawMessage]
	forget func()
}

type captureKey struct{}

// rawResult returns the JSON of the result that request gets, even if the SDK couldn't read all of it.
func rawResult(ctx context.Context, request func(context.Context) (mcp.Result, error)) (json.RawMessage, error) {
	c := &capture{forget: func() {}}
	result, err := request(context.WithValue(ctx, captureKey{}, c))
	c.forget()
	raw := c.result.Load()
	var kind struct{ ResultType string }
	switch {
	case raw != nil && (err == nil || json.Unmarshal(*raw, &kind) == nil && kind.ResultType != "input_required"):
		return *raw, nil
	case err != nil:
		return nil, withoutURL(err)
	}
	return json.Marshal(result) // The SDK had it in its cache.
}

func (t *tap) Connect(ctx context.Context) (mcp.Connection, error) {
	connection, err := t.Transport.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return tapped{connection, t}, nil
}

type tapped struct {
	mcp.Connection
	tap *tap
}

func (c tapped) Write(ctx context.Context, message jsonrpc.Message) error {
	request, isRequest := message.(*jsonrpc.Request)
	if wanted, ok := ctx.Value(captureKey{}).(*capture); ok && isRequest && request.IsCall() {
		wanted.result.Store(nil)
		wanted.forget = func() { c.tap.waiting.Delete(request.ID) }
		c.tap.waiting.Store(request.ID, wanted)
	}
	return c.Connection.Write(ctx, message)
}

func (c tapped) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if err != nil {
		c.tap.hasFailed.Store(true)
	}
	if response, ok := message.(*jsonrpc.Response); ok && response.Error == nil {
		var handshake struct{ ProtocolVersion string }
		if wanted, ok := c.tap.waiting.LoadAndDelete(response.ID); ok {
			wanted.(*capture).result.Store(&response.Result)
		} else if json.Unmarshal(response.Result, &handshake) == nil && handshake.ProtocolVersion != "" {
			c.tap.version.CompareAndSwap(nil, &handshake.ProtocolVersion)
		}
	}
	return message, err
}
