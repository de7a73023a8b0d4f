package mcpserver

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const progressStep = time.Second

// reportProgress keeps a client that asked for it from giving up on a call, queued or running. Progress counts seconds.
func reportProgress(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		call, isCall := request.(*mcp.CallToolRequest)
		if !isCall || call.Params == nil || call.Params.GetProgressToken() == nil {
			return next(ctx, method, request)
		}
		// No notification may follow the answer.
		var reporting sync.WaitGroup
		defer reporting.Wait()
		isAnswered := make(chan struct{})
		defer close(isAnswered)
		reporting.Go(func() {
			ticker := time.NewTicker(progressStep)
			defer ticker.Stop()
			for progress := 1.0; ; progress++ {
				select {
				case <-ticker.C:
					// A client that has gone is found out by the answer.
					_ = call.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: call.Params.GetProgressToken(), Progress: progress})
				case <-isAnswered:
					return
				case <-ctx.Done():
					return
				}
			}
		})
		return next(ctx, method, request)
	}
}
