package bridge

import (
	"context"
	"fmt"
	"sync"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
	"github.com/periscope/periscope/search"
)

const maxSearches = 50

// lender is the side of the host that one session's builtins see. Nothing on it reloads.
type lender struct {
	host   *Host
	view   *view.View
	keeper *keeper
	// recalled, unless it is nil, is the work of every call.
	recalled sandbox.Work

	mu       sync.Mutex
	snippet  snippet
	outdated []outdatedAnswer
}

// snippet is what lasts for one run.
type snippet struct {
	// snapshot is fixed for the run, so that a reload meanwhile can't mix old facts with new.
	snapshot *cache
	searches int
	recorded []*pendingCall
}

func (l *lender) begin(snapshot *cache) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.snippet = snippet{snapshot: snapshot}
}

func (l *lender) end() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	recorded := l.snippet.recorded
	l.snippet = snippet{snapshot: l.snippet.snapshot}
	if l.host.recorder == nil {
		return nil
	}
	return l.host.recorder.abandon(recorded)
}

func (l *lender) Snapshot() builtins.Snapshot {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.snippet.snapshot
}

func (l *lender) View() *view.View { return l.view }

// Files is never called, since the builtins prefer View.
func (l *lender) Files(ctx context.Context) (*facts.Inventory, error) {
	return l.host.current().Filter().ReadInventory(ctx, l.view.Root())
}

func (l *lender) SearchClient() (*search.Client, error) { return l.host.searchClient() }

func (l *lender) Admit(capability builtins.Capability, call sandbox.Call, work sandbox.Work) (sandbox.Work, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.recalled != nil {
		return l.recalled, nil
	}
	if capability == builtins.Tools || capability == "" {
		l.keeper.noteEffect()
	}
	if capability == builtins.Search {
		if l.snippet.searches == maxSearches {
			return nil, fmt.Errorf("a snippet may search at most %d times", maxSearches)
		}
		l.snippet.searches++
	}
	work, entry, err := l.host.route(l.routed(capability, call, work), work)
	if entry != nil {
		l.snippet.recorded = append(l.snippet.recorded, entry)
	}
	return work, err
}

// routedCall is a call with what a replay and a recording must know of it.
type routedCall struct {
	sandbox.Call
	capability builtins.Capability
	// written sums up the session's own writes that the answer shows.
	written string
	// check, unless it is nil, wraps a recorded answer.
	check func(recorded sandbox.Work) sandbox.Work
}

// route answers a call from the replay, if there is one, and enters it in the recording, if there is one.
func (h *Host) route(call routedCall, work sandbox.Work) (_ sandbox.Work, entry *pendingCall, err error) {
	// Where the disk can be read, an apply that was only assumed would leave the session a false picture of it.
	if h.isOffline() || h.player != nil && call.Name != applyCall {
		work, err = h.replayed(call, work)
	}
	if h.recorder == nil {
		return work, nil, err
	}
	entry = h.recorder.begin(call)
	if err != nil {
		h.recorder.end(entry, nil, err)
		return nil, nil, err
	}
	return h.recorder.watch(entry, work, call.capability == builtins.Search || call.capability == builtins.Tools), entry, nil
}
