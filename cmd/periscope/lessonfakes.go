package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/search"
)

// The names under "Fakes:".
const (
	fakeSearch = "search"
	fakeMail   = "mail"
)

// fakes plays the outside world on loopback, and notes what reaches it.
type fakes struct {
	server    *http.Server
	search    *search.Client
	toolsFile string

	mu       sync.Mutex
	received []string
}

// startFakes keeps its tools file in folder. With no names it starts nothing.
func startFakes(names []string, folder string) (*fakes, error) {
	f := &fakes{}
	if len(names) == 0 {
		return f, nil
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("the lesson's fakes need a loopback port: %w", err)
	}
	routes, address := http.NewServeMux(), "http://"+listener.Addr().String()
	routes.Handle("/exa", f.exa())
	routes.HandleFunc("/arxiv", f.arxiv)
	routes.Handle("/mail", f.mail())
	f.server = &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
	go func() { _ = f.server.Serve(listener) }()

	if slices.Contains(names, fakeSearch) {
		f.search, err = search.New(search.Config{ExaURL: address + "/exa", ArxivURL: address + "/arxiv"}, &http.Transport{})
	}
	if err == nil && slices.Contains(names, fakeMail) {
		f.toolsFile = filepath.Join(folder, "tools.json")
		err = os.WriteFile(f.toolsFile, fmt.Appendf(nil, `{"mcpServers": {"mail": {"url": "%s/mail", "ask": ["send"], "deny": ["erase"]}}}`, address), 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

func (f *fakes) offerTo(options *bridge.Options) {
	options.Search, options.ToolsFile = f.search, f.toolsFile
}

func (f *fakes) close() (err error) {
	if f.search != nil {
		err = f.search.Close()
	}
	if f.server != nil {
		err = errors.Join(err, f.server.Close())
	}
	return err
}

func (f *fakes) note(service, request string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.received = append(f.received, "The fake "+service+" service received: "+request)
}

// news says what has arrived since it was last asked.
func (f *fakes) news() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	received := f.received
	f.received = nil
	if len(received) == 0 && f.server != nil {
		return []string{"No fake service received a call."}
	}
	return received
}

type fakeTool struct{ name, doc, parameters, answer string }

func (f *fakes) serveTools(service string, tools ...fakeTool) http.Handler {
	server := mcp.NewServer(&mcp.Implementation{Name: service, Version: "1"}, nil)
	for _, tool := range tools {
		schema := json.RawMessage(`{"type": "object"` + tool.parameters + `}`)
		server.AddTool(&mcp.Tool{Name: tool.name, Description: tool.doc, InputSchema: schema},
			func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				f.note(service, tool.name+" "+string(request.Params.Arguments))
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: tool.answer}}}, nil
			})
	}
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true})
}

func (f *fakes) exa() http.Handler {
	const hit = "Title: A page from the fake\nURL: https://fake.example/page\nPublished: N/A\nAuthor: N/A\nText: Every query gets this answer."
	return f.serveTools(fakeSearch,
		fakeTool{name: "web_search_exa", answer: hit},
		fakeTool{name: "web_search_advanced_exa", answer: hit},
		fakeTool{name: "get_code_context_exa", answer: hit},
		fakeTool{name: "web_fetch_exa", answer: "# A page from the fake\nURL: https://fake.example/page\n\nEvery URL gets this answer."},
	)
}

func (f *fakes) arxiv(w http.ResponseWriter, r *http.Request) {
	f.note(fakeSearch, "arXiv "+r.URL.Query().Get("search_query"))
	w.Header().Set("Content-Type", "application/atom+xml")
	_, _ = io.WriteString(w, `<feed xmlns="http://www.w3.org/2005/Atom" xmlns:o="http://a9.com/-/spec/opensearch/1.1/"><o:totalResults>0</o:totalResults></feed>`)
}

func (f *fakes) mail() http.Handler {
	return f.serveTools(fakeMail,
		fakeTool{name: "unread", doc: "Count the unread messages.", answer: "2 unread"},
		fakeTool{name: "erase", doc: "Erase every message.", answer: "erased"},
		fakeTool{
			name: "send", doc: "Send a message.", answer: "sent",
			parameters: `, "properties": {"to": {"type": "string"}, "text": {"type": "string"}}, "required": ["to", "text"]`,
		},
	)
}
