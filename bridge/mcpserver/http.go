package mcpserver

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/periscope/periscope/bridge"
)

// MaxMessageBytes holds the longest snippet, even with every character escaped.
const MaxMessageBytes = 8 << 20

const (
	sessionHeader = "Mcp-Session-Id"
	// ticketHeader carries a request's key in hangUps to its handler, which the SDK gives nothing else of it.
	ticketHeader = "Periscope-Ticket"
)

// HTTPOptions say how [ServeHTTP] treats its clients.
type HTTPOptions struct {
	// Token is what every request must carry as its bearer token. Without one, only loopback is served.
	Token string
	// MaxSessions defaults to 32.
	MaxSessions int
	// MaxIdle ends a session that has had no request for so long. It defaults to 30 minutes.
	MaxIdle time.Duration
	// Notices is told of the staged edits that end with a session. It may be nil.
	Notices io.Writer
	Version string
}

// ServeHTTP serves Streamable HTTP, with a session for each client, until ctx ends. It closes listener.
func ServeHTTP(ctx context.Context, host *bridge.Host, listener net.Listener, options HTTPOptions) error {
	if options.Token == "" && !isLoopback(listener.Addr().String()) {
		listener.Close()
		return errNeedsToken(listener.Addr().String())
	}
	options.MaxSessions, options.MaxIdle = cmp.Or(options.MaxSessions, 32), cmp.Or(options.MaxIdle, 30*time.Minute)
	h := &httpServer{host: host, options: options, clients: map[string]*client{}}
	server := newServer(ctx, host, h.clientOf, options.Version)
	server.AddReceivingMiddleware(h.admit, h.hangUpIfCancelled, reportProgress)
	h.protocol = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{SessionTimeout: options.MaxIdle, MaxRequestBodyBytes: MaxMessageBytes})
	web := &http.Server{Handler: guard(options.Token, h), ReadHeaderTimeout: time.Minute, IdleTimeout: options.MaxIdle}
	defer context.AfterFunc(ctx, func() { web.Close() })()
	err := web.Serve(listener)
	for connection := range server.Sessions() {
		h.release(connection.ID())
		connection.Close()
	}
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

type httpServer struct {
	host     *bridge.Host
	options  HTTPOptions
	protocol http.Handler
	// hangUps maps a ticket to what ends its HTTP request.
	hangUps sync.Map

	mu      sync.Mutex
	clients map[string]*client
}

func (h *httpServer) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	id := request.Header.Get(sessionHeader)
	if request.Method == http.MethodDelete {
		h.release(id) // The SDK would wait for a running snippet.
	}
	if id == "" && request.Method == http.MethodPost {
		h.mu.Lock()
		err := h.checkRoom()
		h.mu.Unlock()
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
	}
	ctx, cancel := context.WithCancel(request.Context())
	defer cancel()
	ticket, hasEnded := rand.Text(), make(chan struct{})
	defer close(hasEnded)
	h.hangUps.Store(ticket, func() {
		cancel()
		<-hasEnded
	})
	defer h.hangUps.Delete(ticket)
	request = request.Clone(ctx)
	request.Header.Set(ticketHeader, ticket)
	h.protocol.ServeHTTP(w, request)
}

// hangUpIfCancelled ends the stream of a cancelled request before the SDK can answer on it.
func (h *httpServer) hangUpIfCancelled(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if extra := request.GetExtra(); ctx.Err() != nil && extra != nil && takesATurn(method) {
			if hangUp, ok := h.hangUps.Load(extra.Header.Get(ticketHeader)); ok {
				hangUp.(func())()
			}
		}
		return result, err
	}
}

func (h *httpServer) checkRoom() error {
	if len(h.clients) >= h.options.MaxSessions {
		return fmt.Errorf("the server has its limit of %d sessions; end one, or wait until one has been idle for %v", h.options.MaxSessions, h.options.MaxIdle)
	}
	return nil
}

// admit opens a session at each handshake.
func (h *httpServer) admit(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if connection, ok := request.GetSession().(*mcp.ServerSession); ok && method == "initialize" {
			if err := h.open(connection); err != nil {
				return nil, err
			}
		}
		return next(ctx, method, request)
	}
}

func (h *httpServer) open(connection *mcp.ServerSession) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.clients[connection.ID()] != nil {
		return nil
	}
	if err := h.checkRoom(); err != nil {
		return err
	}
	session, err := h.host.NewSession()
	if err != nil {
		return err
	}
	h.clients[connection.ID()] = &client{session: session}
	go func() {
		_ = connection.Wait() // However it ends, its worker must.
		h.release(connection.ID())
	}()
	return nil
}

func (h *httpServer) clientOf(connection *mcp.ServerSession) (*client, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if c := h.clients[connection.ID()]; c != nil {
		return c, nil
	}
	return nil, errors.New("the session has ended; connect again")
}

func (h *httpServer) release(id string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	c := h.clients[id]
	if c == nil {
		return
	}
	delete(h.clients, id)
	c.session.Close()
	if edits := c.session.Edits(); len(edits) > 0 && h.options.Notices != nil {
		fmt.Fprintf(h.options.Notices, "warning: a session ended with staged edits that were not applied (files: %d)\n", len(edits))
	}
}
