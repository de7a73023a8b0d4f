package search

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

const (
	sessionHeader = "Mcp-Session-Id"
	// goodbyeWait bounds the DELETE that ends a session, for which the SDK would wait 5 s.
	goodbyeWait = 500 * time.Millisecond
	// drainWait is how long a stream may stay open after its answer before we give up its connection.
	drainWait = 200 * time.Millisecond
)

// exaGuard stands between the MCP SDK and the network. Left alone, the SDK loses a 429's Retry-After, reads
// replies of any size, and ends the session, with every call on it, at one 403 or malformed reply. It does survive
// a RoundTripper's error. So the guard hands it either the one well-formed answer to its request, or a *fault.
type exaGuard struct {
	exaService
	next     http.RoundTripper
	key      string
	lifetime context.Context
}

// envelope is the part of a JSON-RPC message that tells requests, answers and errors apart.
type envelope struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Error  *jsonrpc.Error  `json:"error"`
}

func (g *exaGuard) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(request.Context())
	defer cancel()
	if request.Method == http.MethodDelete {
		defer time.AfterFunc(goodbyeWait, cancel).Stop()
	} else {
		// The SDK sends its cancellation notices under a context of their own, and Close waits for them.
		defer context.AfterFunc(g.lifetime, cancel)()
	}
	request = request.Clone(ctx)
	request.Header.Set("User-Agent", userAgent)
	// Never sent. It lets net/http repeat a POST that met a kept connection which the server had closed.
	request.Header["Idempotency-Key"] = nil
	if g.key != "" {
		request.Header.Set("X-Api-Key", g.key)
	}
	sent := envelopeOf(request)

	response, err := g.next.RoundTrip(request)
	if err != nil {
		return nil, g.broken(err)
	}
	defer response.Body.Close()
	body := boundedBody(response)
	answer, failed := g.answerTo(sent, response, body)
	if response.StatusCode == http.StatusNotFound && request.Header.Get(sessionHeader) != "" {
		failed = g.sessionLost()
	}
	// Only a body that is read to its end leaves its connection fit for the next request.
	defer time.AfterFunc(drainWait, cancel).Stop()
	_, _ = io.Copy(io.Discard, body)
	if failed != nil {
		return nil, failed
	}

	header := http.Header{"Content-Type": {"application/json"}}
	if id := response.Header.Get(sessionHeader); id != "" && sent.Method == "initialize" {
		header.Set(sessionHeader, id)
	}
	return &http.Response{
		StatusCode:    response.StatusCode,
		Header:        header,
		Body:          io.NopCloser(bytes.NewReader(answer)),
		ContentLength: int64(len(answer)),
		Request:       request,
	}, nil
}

// envelopeOf is empty for a request without a body.
func envelopeOf(request *http.Request) (sent envelope) {
	if request.GetBody == nil {
		return sent
	}
	if body, err := request.GetBody(); err == nil {
		_ = json.NewDecoder(body).Decode(&sent)
	}
	return sent
}

func (g *exaGuard) answerTo(sent envelope, response *http.Response, body io.Reader) ([]byte, *fault) {
	isSuccess := response.StatusCode/100 == 2
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	switch {
	case isSuccess && sent.ID == nil:
		return nil, nil // A notification has no answer.
	case isSuccess && mediaType == "text/event-stream":
		return g.answerInStream(sent, body)
	}
	data, err := io.ReadAll(body)
	switch {
	case !isSuccess:
		return nil, g.httpFault(response, data)
	case err != nil:
		return nil, g.broken(err)
	}
	if isAnswer, failed := g.judge(sent, data); isAnswer || failed != nil {
		return data, failed
	}
	return nil, g.unreadable("it answers another request")
}

// answerInStream reads server-sent events up to the answer, passing over progress and log messages.
func (g *exaGuard) answerInStream(sent envelope, body io.Reader) ([]byte, *fault) {
	lines := bufio.NewReader(body)
	var data []byte
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil && err != io.EOF {
			return nil, g.broken(err)
		}
		if value, ok := bytes.CutPrefix(line, []byte("data:")); ok {
			data = append(data, value...)
		}
		if endsEvent := err == io.EOF || len(bytes.TrimSpace(line)) == 0; endsEvent && len(bytes.TrimSpace(data)) > 0 {
			if isAnswer, failed := g.judge(sent, data); isAnswer || failed != nil {
				return data, failed
			}
			data = nil
		}
		if err == io.EOF {
			return nil, g.unreadable("the stream ended without an answer")
		}
	}
}

// judge takes an error as the answer whatever its id, since Exa's own have a null one.
func (g *exaGuard) judge(sent envelope, data []byte) (isAnswer bool, failed *fault) {
	var got envelope
	if err := json.Unmarshal(data, &got); err != nil {
		return false, g.unreadable(string(data))
	}
	if got.Error != nil {
		return false, g.rpcFault(got.Error)
	}
	if got.Method != "" {
		return false, nil
	}
	if _, err := jsonrpc.DecodeMessage(data); err != nil {
		return false, g.unreadable(string(data))
	}
	return bytes.Equal(got.ID, sent.ID), nil
}
