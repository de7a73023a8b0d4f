package bridge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
	"github.com/periscope/periscope/search"
)

const maxSearches = 50

// Session runs snippets one at a time in a sandbox of its own, and keeps their variables. Concurrent calls queue.
type Session struct {
	host    *Host
	sandbox *sandbox.Session
	lender  *lender
	files   view.Owner
	calls   *fileCalls
	shown   *fileSystem
	// snapshot is the last snippet's. Like shown, it changes only while the turn is held.
	snapshot     *cache
	applyFailure atomic.Pointer[error]
	patchOnce    sync.Once
	// turn is held while a snippet runs.
	turn chan struct{}
}

// NewSession starts a session. Close it when done.
func (h *Host) NewSession() (*Session, error) {
	s := &Session{host: h, files: h.newView(), calls: &fileCalls{host: h}, turn: make(chan struct{}, 1)}
	s.lender = &lender{host: h, view: s.files.View}
	s.shown = &fileSystem{view: s.files.View, showsWorkspace: h.Allows(builtins.Files)}
	if h.player != nil || h.recorder != nil {
		s.shown.view = s.files.Through(func(live view.Disk) view.Disk { return recordedDisk{s.calls, live} })
	}
	var err error
	s.sandbox, err = sandbox.NewSession(sandbox.Config{
		Functions:  h.functions(s.lender),
		Files:      s.shown,
		Absent:     h.absent,
		Advice:     h.table.Advice(),
		Limits:     h.options.Limits,
		Inputs:     h.options.Inputs,
		InProcess:  h.options.InProcess,
		WorkerPath: h.options.WorkerPath,
		Spare:      h.spare,
		Seed:       h.options.Seed,
		Now:        h.options.Now,
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (h *Host) newView() view.Owner {
	snapshot := h.current()
	options := view.Options{Reads: h.Allows(builtins.Files), Writes: h.Allows(builtins.Edits), Filter: snapshot.Filter()}
	if now := h.options.Now; now != nil {
		options.Now = func() time.Time { return *now }
	}
	return view.New(view.Layout{Root: snapshot.Root(), Libraries: h.libraries}, options)
}

func (h *Host) functions(lender *lender) []sandbox.Function {
	functions := h.table.Functions(lender)
	if h.player != nil && h.player.order == nil {
		// With no order to keep, searches answer at once. Otherwise tasks would run in the order of a race.
		for i := range functions {
			if functions[i].Kind == sandbox.Deferred {
				functions[i].Kind = sandbox.Untimed
			}
		}
	}
	return functions
}

// Run runs one snippet, and never takes its text for a host command. Whatever the snippet does is in the
// Result, as in [sandbox.Session.Run]. Cancelling ctx stops it and keeps the session; while the snippet
// still waits for its turn, that gives ctx's error.
func (s *Session) Run(ctx context.Context, source string, options ...sandbox.RunOption) (sandbox.Result, error) {
	if err := s.takeTurn(ctx); err != nil {
		return sandbox.Result{}, err
	}
	defer s.endTurn()
	snapshot, expiryErr := s.host.unexpired()
	s.lender.begin(snapshot)
	filesErr := s.beginFiles(snapshot, source)
	result, err := s.sandbox.Run(ctx, source, options...)
	result.Warnings = append(result.Warnings, s.calls.end()...)
	s.shown.buffer = nil
	s.settleEdits(ctx, &result)
	for _, problem := range []error{expiryErr, filesErr, s.lender.end()} {
		if problem != nil && !slices.Contains(result.Warnings, problem.Error()) {
			result.Warnings = append(result.Warnings, problem.Error())
		}
	}
	if s.host.player != nil {
		result.Warnings = append(result.Warnings, s.host.player.takeDoubts()...)
	}
	return result, err
}

// beginFiles shows a snippet the disk, as it is or as it was recorded. Its error is a warning.
func (s *Session) beginFiles(snapshot *cache, source string) (err error) {
	if s.snapshot != snapshot {
		s.snapshot = snapshot
		s.files.Renew()
	}
	layout, isKnown := view.Layout{Root: snapshot.Root(), Libraries: s.host.libraries}, true
	if s.host.player != nil {
		layout, isKnown = s.calls.replayedLayout(layout)
	}
	err = s.files.Begin(layout)
	s.shown.hasProject = isKnown
	// A snippet can learn where it is without a file call, but not without an import.
	s.calls.begin(s.files.Layout(), isKnown && (s.shown.showsWorkspace || len(layout.Libraries) > 0) && strings.Contains(source, "import"))
	if err == nil && s.host.player == nil && s.shown.showsWorkspace {
		err = s.files.Interrupted()
	}
	return err
}

// takeTurn waits until no snippet runs. A free turn is taken even if ctx has ended.
func (s *Session) takeTurn(ctx context.Context) error {
	select {
	case s.turn <- struct{}{}:
		return nil
	default:
	}
	select {
	case s.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Session) endTurn() { <-s.turn }

// Reset drops all variables. Scratch and staged edits stay.
func (s *Session) Reset(ctx context.Context) error { return s.sandbox.Reset(ctx) }

// Complete returns the names and dotted attributes that extend prefix, sorted. It runs no Python.
func (s *Session) Complete(ctx context.Context, prefix string) ([]string, error) {
	return s.sandbox.Complete(ctx, prefix)
}

// KillWorker kills the session's worker, to show or test what its loss does. See [sandbox.Session.KillWorker].
func (s *Session) KillWorker() bool { return s.sandbox.KillWorker() }

// Close ends the running snippet and the worker, and writes Options.Patch. Staged edits can still be
// listed, applied or given as a diff.
func (s *Session) Close() error {
	err := s.sandbox.Close()
	if s.host.options.Patch != nil {
		s.patchOnce.Do(func() { err = errors.Join(err, s.writePatch()) })
	}
	return err
}

// lender is the side of the host that one session's builtins see. Nothing on it reloads.
type lender struct {
	host *Host
	view *view.View

	mu      sync.Mutex
	snippet snippet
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
	if capability == builtins.Search {
		if l.snippet.searches == maxSearches {
			return nil, fmt.Errorf("a snippet may search at most %d times", maxSearches)
		}
		l.snippet.searches++
	}
	work, entry, err := l.host.route(call, work, capability)
	if entry != nil {
		l.snippet.recorded = append(l.snippet.recorded, entry)
	}
	return work, err
}

// route answers a call from the replay, if there is one, and enters it in the recording, if there is one.
func (h *Host) route(call sandbox.Call, work sandbox.Work, capability builtins.Capability) (_ sandbox.Work, entry *pendingCall, err error) {
	if h.player != nil {
		work, err = h.player.answer(call)
	}
	if h.recorder == nil {
		return work, nil, err
	}
	entry = h.recorder.begin(call, capability == builtins.Tools)
	if err != nil {
		h.recorder.end(entry, nil, err)
		return nil, nil, err
	}
	return h.recorder.watch(entry, work, capability == builtins.Search || capability == builtins.Tools), entry, nil
}
