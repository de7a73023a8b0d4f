package searchtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Exa is a fake of Exa's MCP server. Like the real one it offers only the tools named in the URL,
// drops unknown arguments without a word, and refuses bad enum values. Each search tool answers
// with its sample. The fetch tool makes up a page for any URL, and fails for one with "missing" in it.
type Exa struct {
	// URL is the value for EXA_MCP_URL.
	URL string

	script
	mutex    sync.Mutex
	requests []ExaRequest
	removed  []string
}

// ExaRequest is a request that the fake received.
type ExaRequest struct {
	Method string // the JSON-RPC method, or else the HTTP one
	Tool   string
	// Arguments holds those that the tool knows, each as JSON text. Dropped names the others.
	Arguments map[string]string
	Dropped   []string
	Header    http.Header
	Query     url.Values
	Peer      string // the client's address, the same for requests on one connection
	Time      time.Time
}

type toolSchema struct {
	Name        string
	InputSchema struct {
		Properties map[string]struct{ Enum []string }
	}
}

// NewExa starts the fake on loopback until the test ends.
func NewExa(t testing.TB) *Exa {
	exa := &Exa{}
	exa.URL = serve(t, exa) + "/mcp"
	return exa
}

// RemoveTool makes the fake act as a server without that tool.
func (e *Exa) RemoveTool(name string) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.removed = append(e.removed, name)
}

// Requests returns every request so far, the handshake included.
func (e *Exa) Requests() []ExaRequest {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return slices.Clone(e.requests)
}

// Calls returns the tool calls so far.
func (e *Exa) Calls() []ExaRequest {
	return slices.DeleteFunc(e.Requests(), func(r ExaRequest) bool { return r.Method != "tools/call" })
}

// ToolText is a successful tool result with this text.
func ToolText(text string) Reply { return toolResult(text, false) }

// ToolError is a tool result with isError set.
func ToolError(text string) Reply { return toolResult(text, true) }

// RPCError is a JSON-RPC error with a null id, as Exa sends them.
func RPCError(status, code int, message string) Reply {
	return Reply{
		Status: status,
		Header: http.Header{"Content-Type": {"application/json"}},
		Body:   fmt.Sprintf(`{"jsonrpc":"2.0","error":{"code":%d,"message":%s},"id":null}`, code, must(json.Marshal(message))),
	}
}

func toolResult(text string, isError bool) Reply {
	return result(fmt.Sprintf(`{"content":[{"type":"text","text":%s}],"isError":%t}`, must(json.Marshal(text)), isError))
}

func result(value string) Reply {
	return eventStream("event: message\ndata: {\"result\":" + value + ",\"jsonrpc\":\"2.0\",\"id\":1}\n\n")
}

func eventStream(body string) Reply {
	return Reply{Header: http.Header{"Content-Type": {"text/event-stream"}}, Body: body}
}

// ServeHTTP lets a test reach the fake without a socket, as testing/synctest needs. The zero Exa will do.
func (e *Exa) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var message struct {
		ID     json.RawMessage
		Method string
		Params struct {
			Name, ProtocolVersion string
			Arguments             map[string]json.RawMessage
		}
	}
	message.Method = r.Method
	var malformed error
	if r.Method == http.MethodPost {
		body, _ := io.ReadAll(r.Body) // To its end, or the server can't notice a client that hangs up.
		malformed = json.Unmarshal(body, &message)
	}
	request := ExaRequest{Method: message.Method, Tool: message.Params.Name, Header: r.Header.Clone(), Query: r.URL.Query(), Peer: r.RemoteAddr, Time: time.Now()}
	request.sortArguments(message.Params.Arguments)
	e.mutex.Lock()
	e.requests = append(e.requests, request)
	e.mutex.Unlock()

	var reply Reply
	switch accept := r.Header.Get("Accept"); {
	case r.Method != http.MethodPost:
		reply = RPCError(http.StatusMethodNotAllowed, -32000, "Only POST is served")
	case !strings.Contains(accept, "application/json") || !strings.Contains(accept, "text/event-stream"):
		reply = RPCError(http.StatusNotAcceptable, -32000, "Accept must name JSON and event streams")
	case malformed != nil:
		reply = RPCError(http.StatusBadRequest, -32700, "Parse error")
	case r.Header.Get("Mcp-Protocol-Version") >= "2026-07-28":
		reply = RPCError(http.StatusBadRequest, -32000, "Unknown protocol version")
	case message.ID == nil:
		reply = Reply{Status: http.StatusAccepted}
	case message.Method == "initialize":
		reply = result(`{"protocolVersion":"` + message.Params.ProtocolVersion + `","capabilities":{"tools":{}},"serverInfo":{"name":"fake-exa","version":"1"}}`)
		reply.Header.Set("Mcp-Session-Id", "fake-session")
	case message.Method == "tools/call":
		reply = e.answer(request)
	default:
		reply = RPCError(http.StatusOK, -32601, "Method not found")
	}
	reply.Body = strings.ReplaceAll(reply.Body, `"id":1}`, `"id":`+string(message.ID)+`}`)
	reply.send(w, r)
}

func (e *Exa) answer(call ExaRequest) Reply {
	if !e.offers(call) {
		return ToolError("MCP error -32602: Tool " + call.Tool + " not found")
	}
	if call.Tool == "web_fetch_exa" {
		return e.fetch(call)
	}
	var query string
	if json.Unmarshal([]byte(call.Arguments["query"]), &query) != nil || query == "" {
		return ToolError("MCP error -32602: Input validation error: query is blank")
	}
	for name, property := range schemaOf(call.Tool).InputSchema.Properties {
		if value, ok := call.Arguments[name]; ok && property.Enum != nil && !slices.Contains(property.Enum, strings.Trim(value, `"`)) {
			return ToolError("MCP error -32602: Input validation error: " + name + " can't be " + value)
		}
	}
	if reply, ok := e.next(); ok {
		return reply
	}
	if reply, ok := sampleNamedIn(query, "exa-"); ok {
		return reply
	}
	switch call.Tool {
	case "web_search_advanced_exa":
		return Sample("exa-web-advanced.sse")
	case "get_code_context_exa":
		return Sample("exa-code.sse")
	}
	return Sample("exa-web-current.sse")
}

// offers follows Exa's rule: "tools" replaces the default, unless it names no known tool.
func (e *Exa) offers(call ExaRequest) bool {
	enabled := slices.DeleteFunc(strings.Split(call.Query.Get("tools"), ","), func(name string) bool { return schemaOf(name).Name == "" })
	if len(enabled) == 0 {
		enabled = []string{"web_search_exa", "web_fetch_exa"}
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return slices.Contains(enabled, call.Tool) && !slices.Contains(e.removed, call.Tool)
}

func (r *ExaRequest) sortArguments(arguments map[string]json.RawMessage) {
	r.Arguments = map[string]string{}
	properties := schemaOf(r.Tool).InputSchema.Properties
	for name, value := range arguments {
		if _, isKnown := properties[name]; isKnown {
			r.Arguments[name] = string(value)
		} else {
			r.Dropped = append(r.Dropped, name)
		}
	}
}

// schemaOf is empty for an unknown tool.
func schemaOf(tool string) toolSchema {
	var list struct{ Result struct{ Tools []toolSchema } }
	check(json.Unmarshal(must(samples.ReadFile("testdata/exa-tools-list.json")), &list))
	for _, schema := range list.Result.Tools {
		if schema.Name == tool {
			return schema
		}
	}
	return toolSchema{}
}
