package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/periscope/periscope/bridge/mcpserver"
)

// stdio passes the SDK only lines that it can read, and answers the others with an error.
// Alone, the SDK ends the connection at the first bad one, and the session's variables with it.
type stdio struct {
	lines *bufio.Reader
	// unread is what the SDK has yet to take of the last good line.
	unread []byte
	// writing keeps a refusal out of the middle of an answer.
	writing sync.Mutex
}

func stdioTransport() mcp.Transport {
	s := &stdio{lines: bufio.NewReaderSize(os.Stdin, mcpserver.MaxMessageBytes)}
	return &mcp.IOTransport{Reader: s, Writer: s}
}

func (s *stdio) Read(p []byte) (int, error) {
	for len(s.unread) == 0 {
		line, err := s.lines.ReadSlice('\n')
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
		var refusal *jsonrpc.Error
		if errors.Is(err, bufio.ErrBufferFull) {
			for errors.Is(err, bufio.ErrBufferFull) {
				_, err = s.lines.ReadSlice('\n')
			}
			refusal = &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "the message is longer than 8 MiB"}
		} else if len(line) > 0 {
			if refusal = checkMessage(line); refusal == nil {
				s.unread = append(bytes.Clone(line), '\n')
				break
			}
		}
		if refusal != nil {
			err = errors.Join(s.refuse(refusal), err)
		}
		if err != nil {
			return 0, err
		}
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func checkMessage(line []byte) *jsonrpc.Error {
	var whole json.RawMessage
	if err := json.Unmarshal(line, &whole); err != nil {
		return &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "each line must be one JSON message: " + err.Error()}
	}
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) != nil || len(batch) == 0 {
		batch = []json.RawMessage{whole}
	}
	for _, message := range batch {
		if _, err := jsonrpc.DecodeMessage(message); err != nil {
			return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "not a JSON-RPC 2.0 message: " + err.Error()}
		}
	}
	return nil
}

func (s *stdio) refuse(refusal *jsonrpc.Error) error {
	text, err := json.Marshal(refusal)
	if err == nil {
		_, err = fmt.Fprintf(s, `{"jsonrpc":"2.0","error":%s}`+"\n", text)
	}
	return err
}

func (s *stdio) Write(p []byte) (int, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	return os.Stdout.Write(p)
}

// Close leaves the process's own streams open.
func (s *stdio) Close() error { return nil }
