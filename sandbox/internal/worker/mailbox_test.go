package worker

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/engine"
)

func TestMailboxNeverBlocksAndKeepsOrder(t *testing.T) {
	var mailbox Mailbox
	defer mailbox.Close()
	put, taken := 0, 0
	for _, burst := range []int{1, 1000, 3, 50, 5000} {
		for range burst {
			mailbox.Put(engine.Reply{ID: put})
			put++
		}
		for ; taken < put-burst/2; taken++ {
			require.Equal(t, taken, (<-mailbox.Replies()).ID)
		}
	}
}
