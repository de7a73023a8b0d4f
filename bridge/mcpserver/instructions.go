package mcpserver

import (
	"context"
	"time"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/digest"
)

// Clients give the handshake little time, so a vast folder gets the plain digest, or none.
const (
	rankedDigestWait = 6 * time.Second
	plainDigestWait  = 4 * time.Second
)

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
	room := textRoom - len(head)
	long, short, err := digests(ctx, host, digest.Options{IsRanked: true, Index: new(digest.Index)}, room, rankedDigestWait)
	if err != nil {
		long, short, err = digests(ctx, host, digest.Options{}, room, plainDigestWait)
	}
	switch {
	case err != nil:
		return opening + " There is no digest of the workspace: " + err.Error() + "."
	case len(long) <= room:
		return head + long
	case host.Allows(builtins.Files):
		return head + short
	}
	return head + short + "\nThe same, in more detail:\n\n" + long
}

// digests builds one of the usual size, and one that fits the room.
func digests(ctx context.Context, host *bridge.Host, options digest.Options, room int, wait time.Duration) (long, short string, err error) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	if long, err = host.DigestWith(ctx, options); err == nil {
		options.MaxBytes = room
		short, err = host.DigestWith(ctx, options)
	}
	return long, short, err
}
