package bridge

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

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
	closeOnce    sync.Once
	keeper       *keeper // nil unless the session keeps a journal
	// past is nil unless the session is being restored.
	past *pastDisk
	// pastDir is the host's working directory as far as the journal has been restored, if it says.
	pastDir string
	// untrustedEntries counts the journal's first entries, which came from outside this process.
	untrustedEntries int
	*sessionLists
	// turn is held while a snippet runs.
	turn chan struct{}
}

// sessionLists stands behind a pointer so that Session stays comparable, as it was released.
type sessionLists struct {
	functions []sandbox.Function
	// notices are warnings for the next result.
	notices []string
}

// NewSession starts a session. Close it when done.
func (h *Host) NewSession() (*Session, error) {
	header := h.newHeader()
	s, err := h.openSession(header, h.functions)
	if err != nil {
		return nil, err
	}
	if err := s.startJournal(header, nil); err != nil {
		return nil, errors.Join(err, s.sandbox.Close())
	}
	h.openSessions.Add(1)
	return s, nil
}

// openSession takes from settings only what gives no authority.
func (h *Host) openSession(settings journal.Header, functions func(*lender) []sandbox.Function) (*Session, error) {
	s := &Session{sessionLists: &sessionLists{}, host: h, calls: &fileCalls{host: h}, turn: make(chan struct{}, 1)}
	if h.options.MaxJournal > 0 || h.options.Journal != nil && !h.isJournalTaken.Load() {
		s.keeper = &keeper{}
	}
	s.openView(settings)
	s.lender = &lender{host: h, view: s.files.View, keeper: s.keeper}
	s.functions = functions(s.lender)
	s.shown = &fileSystem{view: s.files.View, showsWorkspace: h.Allows(builtins.Files), hasProject: true}
	config := sandbox.Config{
		Functions:  s.functions,
		Files:      s.shown,
		Absent:     h.absent,
		Advice:     sandbox.Advice(settings.Advice),
		Limits:     h.options.Limits,
		Inputs:     settings.Inputs,
		InProcess:  h.options.InProcess,
		WorkerPath: h.options.WorkerPath,
		Spare:      h.spare,
		Seed:       settings.Seed,
		Now:        settings.Now,
	}
	if s.keeper != nil {
		config.Files = watchedFiles{s.shown, s.keeper}
	}
	s.showLiveDisk()
	var err error
	if s.sandbox, err = sandbox.NewSession(config); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Session) openView(settings journal.Header) {
	h := s.host
	snapshot, isOpen := h.current(), false
	options := view.Options{Reads: h.Allows(builtins.Files), Writes: h.Allows(builtins.Edits), Filter: snapshot.Filter()}
	options.Now = func() time.Time {
		switch {
		case settings.Now != nil:
			return *settings.Now
		case !isOpen:
			return settings.Started
		}
		return s.stamp()
	}
	if s.keeper != nil {
		options.OnFirstRead = s.keeper.noteRead
	}
	s.files, isOpen = view.New(view.Layout{Root: snapshot.Root(), Libraries: h.libraries}, options), true
}

// showLiveDisk leaves the view its shortcuts, unless the disk's answers must be kept.
func (s *Session) showLiveDisk() {
	if s.past, s.shown.view = nil, s.files.View; s.host.player != nil || s.host.recorder != nil || s.keeper != nil {
		s.shown.view = s.files.Through(s.disk)
	}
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
	if s.keeper != nil {
		s.keeper.begin(source, journalLayout(s.files.Layout(), snapshot.Dir(), s.shown.hasProject))
	}
	if d := s.keeper.running(); d != nil {
		options = append(slices.Clip(options), sandbox.Traced(&d.trace))
	}
	result, err := s.sandbox.Run(ctx, source, options...)
	result.Warnings = append(result.Warnings, s.calls.end()...)
	s.shown.endSnippet(result.Status)
	s.settleEdits(ctx, &result)
	for _, problem := range []error{expiryErr, filesErr, s.lender.end()} {
		if problem != nil && !slices.Contains(result.Warnings, problem.Error()) {
			result.Warnings = append(result.Warnings, problem.Error())
		}
	}
	if s.host.player != nil {
		result.Warnings = append(result.Warnings, s.host.player.takeDoubts()...)
	}
	if err == nil {
		result.Warnings, s.notices = append(result.Warnings, s.notices...), nil
	}
	if problem := s.keeper.end(result, err); problem != nil {
		result.Warnings = append(result.Warnings, problem.Error())
	}
	return result, err
}

// beginFiles shows a snippet the disk, as it is or as it was recorded. Its error is a warning.
func (s *Session) beginFiles(snapshot *cache, source string) (err error) {
	if s.snapshot != snapshot {
		s.snapshot = snapshot
		s.renew()
	}
	layout, isKnown := view.Layout{Root: snapshot.Root(), Libraries: s.host.libraries}, true
	if s.host.isOffline() {
		layout, isKnown = s.calls.replayedLayout(layout)
	}
	err = s.files.Begin(layout)
	s.shown.hasProject = isKnown
	// A snippet can learn where it is without a file call, but not without an import.
	s.calls.begin(s.files.Layout(), isKnown && (s.shown.showsWorkspace || len(layout.Libraries) > 0) && strings.Contains(source, "import"))
	if err == nil && !s.host.isOffline() && s.shown.showsWorkspace {
		err = s.files.Interrupted()
	}
	return err
}

func (s *Session) renew() {
	s.files.Renew()
	s.keeper.noteRenewal()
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
func (s *Session) Reset(ctx context.Context) error {
	if err := s.takeTurn(ctx); err != nil {
		return err
	}
	defer s.endTurn()
	err := s.sandbox.Reset(ctx)
	s.keeper.noteCommand(journal.Command{Name: resetCommand}, err)
	return err
}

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
	s.closeOnce.Do(func() {
		if s.host.openSessions.Add(-1); s.host.options.Patch != nil {
			err = errors.Join(err, s.writePatch())
		}
	})
	return err
}
