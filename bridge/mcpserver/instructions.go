package mcpserver

import (
	"context"
	"time"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/digest"
)

// digestWait keeps a vast folder from holding up the handshake, which clients give little time.
const digestWait = 10 * time.Second

// instructions holds a whole digest within textRoom. A longer one follows only if no snippet can ask for it.
func instructions(ctx context.Context, host *bridge.Host) string {
	const opening = "python_execution runs Python in a sandbox. Its description lists what the code can call."
	if !host.Allows(builtins.Facts) {
		return opening
	}
	head := opening + " A digest of the workspace follows, as it was when the server started."
	if host.Allows(builtins.Files) {
		head += " repo_digest() gives a longer one, and repo_digest(task) one for a task."
	}
	head += "\n\n"
	ctx, cancel := context.WithTimeout(ctx, digestWait)
	defer cancel()
	long, err := host.Digest(ctx)
	if err == nil && len(head)+len(long) <= textRoom {
		return head + long
	}
	var short string
	if err == nil {
		short, err = host.DigestWith(ctx, digest.Options{MaxBytes: textRoom - len(head)})
	}
	switch {
	case err != nil:
		return opening + " There is no digest of the workspace: " + err.Error() + "."
	case host.Allows(builtins.Files):
		return head + short
	}
	return head + short + "\nThe same, in more detail:\n\n" + long
}
