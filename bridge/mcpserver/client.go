package mcpserver

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strconv"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/bridge/internal/mcpclient"
	"github.com/periscope/periscope/sandbox"
)

const (
	// retryingVersion is the first version of the protocol in which a server can't send a request. It answers a call
	// with its questions instead, and the client makes the call again with the answers.
	retryingVersion = "2026-07-28"
	// questionPause lets the questions of one gather go together, since clients retry only a few times.
	questionPause = 50 * time.Millisecond
)

// client is one client's session.
type client struct {
	session *bridge.Session

	mu sync.Mutex
	// parked is the snippet that waits for its call to be made again.
	parked *run
}

// run is a snippet that can outlast the request that started it.
type run struct {
	cancel    context.CancelFunc
	questions chan question
	done      chan struct{}
	result    sandbox.Result
	err       error
	// state and asked belong to the questions that the client has now.
	state string
	asked map[string]question
}

type question struct {
	call   bridge.ToolCall
	answer chan bool
}

func (c *client) execute(ctx context.Context, request *mcp.CallToolRequest, code string) (*mcp.CallToolResult, error) {
	var r *run
	if request.Params.RequestState == "" {
		r = c.start(ctx, request, code)
	} else if r = c.resume(request.Params); r == nil {
		return nil, errors.New("the snippet that asked this has ended, and is not run again")
	}
	select {
	case first := <-r.questions:
		return c.park(r, first), nil
	case <-ctx.Done():
		r.cancel()
		<-r.done
	case <-r.done:
	}
	if r.err != nil {
		return nil, r.err
	}
	return toolResult(r.result), nil
}

func (c *client) start(ctx context.Context, request *mcp.CallToolRequest, code string) *run {
	r := &run{questions: make(chan question), done: make(chan struct{})}
	ctx, r.cancel = context.WithCancel(context.WithoutCancel(ctx))
	switch offers := request.ClientCapabilities(); {
	case offers == nil || offers.Elicitation == nil:
	case request.ProtocolVersion() >= retryingVersion:
		ctx = mcpclient.WithApprover(ctx, r.ask)
	default:
		ctx = mcpclient.WithApprover(ctx, func(ctx context.Context, call bridge.ToolCall) (bool, error) {
			answer, err := request.Session.Elicit(ctx, elicitation(call))
			return err == nil && answer.Action == "accept", err
		})
	}
	go func() {
		defer close(r.done)
		defer r.cancel()
		r.result, r.err = c.session.Run(ctx, code)
	}()
	return r
}

func elicitation(call bridge.ToolCall) *mcp.ElicitParams {
	return &mcp.ElicitParams{
		Mode:            "form",
		Message:         "A snippet asks to call " + call.String() + ". Allow it?",
		RequestedSchema: json.RawMessage(`{"type":"object","properties":{}}`),
	}
}

func (r *run) ask(ctx context.Context, call bridge.ToolCall) (bool, error) {
	q := question{call, make(chan bool, 1)}
	for questions := r.questions; ; questions = nil {
		select {
		case questions <- q:
		case isApproved := <-q.answer:
			return isApproved, nil
		case <-ctx.Done():
			return false, ctx.Err()
		}
	}
}

func (c *client) park(r *run, q question) *mcp.CallToolResult {
	r.state, r.asked = rand.Text(), map[string]question{}
	result := &mcp.CallToolResult{RequestState: r.state, InputRequests: mcp.InputRequestMap{}}
	for hasMore := true; hasMore; {
		key := strconv.Itoa(len(r.asked))
		r.asked[key], result.InputRequests[key] = q, elicitation(q.call)
		select {
		case q = <-r.questions:
		case <-time.After(questionPause):
			hasMore = false
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.parked = r
	return result
}

// resume hands the parked snippet its answers. A question without one is declined.
func (c *client) resume(params *mcp.CallToolParamsRaw) *run {
	c.mu.Lock()
	defer c.mu.Unlock()
	r := c.parked
	if r == nil || r.state != params.RequestState {
		return nil
	}
	c.parked = nil
	for key, q := range r.asked {
		answer, _ := params.InputResponses[key].(*mcp.ElicitResult)
		q.answer <- answer != nil && answer.Action == "accept"
	}
	return r
}
