package rpcserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"
)

// maxMessageBytes is the most that a snippet can be given at once.
const maxMessageBytes = 64 << 20

// The codes of errors: JSON-RPC's own, then ours.
const (
	codeParse          = -32700
	codeInvalidRequest = -32600
	codeUnknownMethod  = -32601
	codeInvalidParams  = -32602
	codeFailed         = 1
	codeCancelled      = 2
	codeUnknownSession = 3
	codeVersion        = 4
)

// message is any message. Its values stay JSON, so that no integer is rounded and no key moved.
type message struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *failure        `json:"error,omitempty"`
}

type failure struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func (f *failure) Error() string { return f.Message }

func failf(code int, format string, args ...any) *failure {
	return &failure{Code: code, Message: fmt.Sprintf(format, args...)}
}

func encode[T any](value T) (json.RawMessage, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.Bytes(), err
}

// readLine returns the next line. Of one that is too long, it returns only the start.
func readLine(in *bufio.Reader) (line []byte, isTooLong bool, err error) {
	for {
		var part []byte
		part, err = in.ReadSlice('\n')
		if isTooLong = isTooLong || len(line)+len(part) > maxMessageBytes; !isTooLong {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))), isTooLong, err
		}
	}
}

// salvage reads a broken message as far as it can, so that whoever waits for it can be told.
func salvage(line []byte) (id json.RawMessage, isAnswer bool) {
	decoder := json.NewDecoder(bytes.NewReader(line))
	if opener, _ := decoder.Token(); opener != json.Delim('{') {
		return nil, false
	}
	for {
		key, err := decoder.Token()
		isAnswer = isAnswer || key == "result" || key == "error"
		var value json.RawMessage
		if err != nil || decoder.Decode(&value) != nil {
			return id, isAnswer
		}
		if key == "id" && isID(value) {
			id = value
		}
	}
}

func isID(id json.RawMessage) bool {
	return id[0] == '"' || id[0] == '-' || id[0] >= '0' && id[0] <= '9'
}

// peer is the way to the client.
type peer struct {
	writing sync.Mutex
	out     io.Writer
	// onBreak is called when a write fails.
	onBreak func()

	mu      sync.Mutex
	lastID  int
	waiting map[string]chan message
}

func (p *peer) send(m message) {
	m.JSONRPC = "2.0"
	line, err := encode(m)
	if err == nil {
		p.writing.Lock()
		defer p.writing.Unlock()
		_, err = p.out.Write(line)
	}
	if err != nil {
		p.onBreak()
	}
}

func notify[P any](p *peer, method string, params P) {
	raw, _ := encode(params) // Ours always encode.
	p.send(message{Method: method, Params: raw})
}

type cancelParams struct {
	ID json.RawMessage `json:"id"`
}

// request waits for the client's answer, or tells it that none is wanted any more.
func request[P any](ctx context.Context, p *peer, method string, params P) (json.RawMessage, error) {
	raw, err := encode(params)
	if err != nil {
		return nil, err
	}
	answers := make(chan message, 1)
	p.mu.Lock()
	p.lastID++
	id := strconv.Itoa(p.lastID)
	p.waiting[id] = answers
	p.mu.Unlock()
	p.send(message{ID: []byte(id), Method: method, Params: raw})
	select {
	case answer := <-answers:
		if answer.Error != nil {
			return nil, answer.Error
		}
		return answer.Result, nil
	case <-ctx.Done():
		p.take(message{ID: []byte(id)})
		notify(p, "cancel", cancelParams{[]byte(id)})
		return nil, ctx.Err()
	}
}

// take hands an answer to its request. One that comes after a cancel has none.
func (p *peer) take(answer message) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if answers := p.waiting[string(answer.ID)]; answers != nil {
		delete(p.waiting, string(answer.ID))
		answers <- answer
	}
}
