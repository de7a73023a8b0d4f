package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// maxPages ends a list whose cursors go round.
	maxPages = 10_000
	// closePatience is how long a server has to end by itself.
	closePatience = time.Second
	// maxMessage is the most that a snippet can be given.
	maxMessage = 64 << 20
)

// link is one connection to a server, and its process if it has one.
type link struct {
	life context.Context
	end  context.CancelFunc
	// isOutdated is set when the server says that its tools have changed.
	isOutdated atomic.Bool
	tap        tap
	closeOnce  sync.Once

	mu      sync.Mutex
	process *process
	session *mcp.ClientSession
}

func newLink() *link {
	l := &link{}
	l.life, l.end = context.WithCancel(context.Background())
	return l
}

type listedTool struct {
	Name, Description         string
	InputSchema, OutputSchema json.RawMessage
}

// listTools connects first, if it has to.
func (l *link) listTools(e entry) (tools []listedTool, err error) {
	patience := startPatience
	giveUp := time.AfterFunc(patience, l.close)
	defer func() {
		if !giveUp.Stop() {
			err = fmt.Errorf("it gave no answer in %v", patience)
		}
	}()
	if l.session == nil {
		if err := l.connect(e); err != nil {
			return nil, err
		}
	}
	l.isOutdated.Store(false)
	if offers := l.session.InitializeResult().Capabilities; offers != nil && offers.Tools == nil && (offers.Prompts != nil || offers.Resources != nil) {
		return nil, nil
	}
	for cursor, pages := "", 0; pages < maxPages; pages++ {
		raw, err := rawResult(l.life, func(ctx context.Context) (mcp.Result, error) {
			return l.session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		})
		var page struct {
			Tools      []listedTool
			NextCursor string
		}
		if err == nil {
			err = json.Unmarshal(raw, &page)
		}
		if tools, cursor = append(tools, page.Tools...), page.NextCursor; err != nil || cursor == "" {
			return tools, err
		}
	}
	return nil, errors.New("its list of tools has no end")
}

func (l *link) connect(written entry) error {
	e, err := written.expanded()
	if err != nil {
		return err
	}
	if l.tap.Transport, err = l.transport(e); err != nil {
		return err
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "periscope", Version: "1"}, &mcp.ClientOptions{
		Capabilities:           &mcp.ClientCapabilities{},
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { l.isOutdated.Store(true) },
	})
	session, err := client.Connect(l.life, &l.tap, nil)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.session = session; err == nil && l.life.Err() != nil {
		go session.Close()
	}
	return err
}

func (l *link) transport(e entry) (mcp.Transport, error) {
	if e.URL != "" {
		return httpTransport(e, &l.tap)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.life.Err()
	if err == nil {
		l.process, err = startProcess(e)
	}
	if err != nil {
		return nil, err
	}
	return &mcp.IOTransport{Reader: l.process, Writer: l.process.stdin, MaxLineLength: maxMessage}, nil
}

func (l *link) callTool(ctx context.Context, call ToolCall) (json.RawMessage, error) {
	return rawResult(ctx, func(ctx context.Context) (mcp.Result, error) {
		return l.session.CallTool(ctx, &mcp.CallToolParams{Name: call.Tool, Arguments: call.Arguments})
	})
}

// isBroken tells the end of the connection from the failure of one call.
func (l *link) isBroken(err error) bool {
	return l.tap.hasFailed.Load() || errors.Is(err, mcp.ErrConnectionClosed) || errors.Is(err, mcp.ErrSessionMissing) ||
		errors.Is(err, io.EOF) && l.process != nil
}

// explain adds what the process said last, and takes out the URL, which may hold a key.
func (l *link) explain(err error) error {
	if l.process == nil {
		return withoutURL(err)
	}
	return l.process.explain(err)
}

func withoutURL(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

func (l *link) close() {
	l.closeOnce.Do(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		defer l.end()
		closed := make(chan struct{})
		if session := l.session; session != nil {
			go func() {
				defer close(closed)
				session.Close()
			}()
		}
		if l.process != nil {
			l.process.stop()
		} else if l.session != nil {
			select {
			case <-closed:
			case <-time.After(closePatience):
			}
		}
	})
}
