package bridge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// Save gives the session's journal, which [Host.Restore] takes. It needs Options.MaxJournal, and waits for a running snippet.
func (s *Session) Save(ctx context.Context) ([]byte, error) {
	if err := s.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer s.endTurn()
	return s.keeper.save()
}

// Fork gives a second session in the same state, as Save and Restore would. The two share nothing afterwards.
func (s *Session) Fork(ctx context.Context) (*Session, error) {
	saved, err := s.Save(ctx)
	if err != nil {
		return nil, err
	}
	past, err := journal.Read(bytes.NewReader(saved))
	if err != nil {
		return nil, err
	}
	return s.host.restore(ctx, past, s)
}

// recallSearches lets fetch_page take the URLs that earlier searches returned. A saved journal could name any URL, so
// this is only for entries that this process wrote.
func (s *Session) recallSearches(ctx context.Context, entries []journal.Entry) {
	defer func() { s.lender.recalled = nil }()
	for _, entry := range entries {
		if entry.Snippet == nil {
			continue
		}
		for _, call := range entry.Snippet.Calls {
			at := slices.IndexFunc(s.functions, func(f sandbox.Function) bool { return f.Name == call.Name })
			if at < 0 || call.Result == nil || !s.host.table.IsSearch(call.Name) {
				continue
			}
			s.lender.recalled = func(context.Context) (json.RawMessage, error) { return call.Result, nil }
			if work, err := s.functions[at].Start(sandbox.Call{Name: call.Name, Args: call.Args, Keywords: call.Keywords, Warn: func(string) {}}); err == nil {
				_, _ = work(ctx) // It is recalled, which can't fail.
			}
		}
	}
}

// Restore rebuilds a session, with its variables, scratch and staged edits, by running its journal again. That calls no
// builtin or tool, and neither reads nor writes the disk. The error wraps [journal.ErrInvalid] for a damaged journal,
// and [ErrInexact] for a session that would differ. Any warning comes with the next snippet's result.
func (h *Host) Restore(ctx context.Context, saved io.Reader) (*Session, error) {
	past, err := journal.Read(saved)
	if err != nil {
		return nil, err
	}
	return h.restore(ctx, past, nil)
}

// restore trusts the journal of a parent, where there is one.
func (h *Host) restore(ctx context.Context, past *journal.Journal, parent *Session) (*Session, error) {
	if err := h.checkSettings(past.Header); err != nil {
		return nil, err
	}
	s, err := h.openSession(past.Header, h.functions)
	if err != nil {
		return nil, err
	}
	s.notices, s.untrustedEntries = past.Warnings, len(past.Entries)
	s.calls.snippet, err = s.repeatAll(ctx, past.Entries)
	s.showLiveDisk()
	s.snapshot = h.current()
	switch {
	case err != nil:
	case parent != nil:
		s.untrustedEntries = parent.untrustedEntries
		s.recallSearches(ctx, past.Entries[s.untrustedEntries:])
	case !h.isOffline():
		err = s.takeOwnPlaces()
	}
	if err == nil {
		err = s.startJournal(past.Header, past.Entries)
	}
	if err != nil {
		return nil, errors.Join(err, s.sandbox.Close())
	}
	h.openSessions.Add(1)
	return s, nil
}

// checkSettings refuses a journal whose snippets could tell this host from their own. Nothing is granted to suit one.
func (h *Host) checkSettings(was journal.Header) error {
	now, functions := h.newHeader(), h.table.Extras()
	var wants []string
	for _, capability := range was.Capabilities {
		if !slices.Contains(now.Capabilities, capability) {
			wants = append(wants, "--allow "+capability)
		}
	}
	for _, capability := range now.Capabilities {
		if !slices.Contains(was.Capabilities, capability) {
			wants = append(wants, "no "+capability+" capability")
		}
	}
	for _, glob := range was.Hide {
		if !slices.Contains(now.Hide, glob) {
			wants = append(wants, fmt.Sprintf("--hide %q", glob))
		}
	}
	for _, function := range was.Functions {
		if !slices.ContainsFunc(functions, func(f sandbox.Function) bool { return f.Name == function.Name && f.Kind == function.Kind }) {
			wants = append(wants, "the tool "+function.Name)
		}
	}
	for _, setting := range []struct {
		differs bool
		want    string
	}{
		{now.Limits.Memory != was.Limits.Memory, fmt.Sprint("--memory ", was.Limits.Memory)},
		{now.Limits.MaxOutput != was.Limits.MaxOutput, fmt.Sprint("--max-output ", was.Limits.MaxOutput)},
		{now.Seed != nil && (was.Seed == nil || *now.Seed != *was.Seed), "another --seed, or none"},
		{now.Now != nil && (was.Now == nil || !now.Now.Equal(*was.Now)), "another --now, or none"},
		{len(now.Inputs) > 0 && !maps.EqualFunc(now.Inputs, was.Inputs, isSameJSON), "other --input flags, or none"},
	} {
		if setting.differs {
			wants = append(wants, setting.want)
		}
	}
	if len(wants) > 0 {
		return fmt.Errorf("a journal is restored under the settings that it ran with, and grants none itself; this one had %s", strings.Join(wants, ", "))
	}
	return checkWhole(was)
}

func checkWhole(header journal.Header) error {
	if header.IsRedacted {
		return fmt.Errorf("%w: a secret was taken out of its settings", ErrInexact)
	}
	return nil
}

// takeOwnPlaces puts the host's own places back, since those that a journal names are not granted.
func (s *Session) takeOwnPlaces() error {
	h, was, hadLibraries := s.host, s.files.Root(), s.files.Layout().Libraries
	if s.files.Begin(view.Layout{Root: s.snapshot.Root(), Libraries: h.libraries}) != nil {
		return fmt.Errorf("the journal leaves edits staged in %q; restore it in that workspace, with -C", was)
	}
	if h.options.Apply && s.files.HasEdits() {
		return errors.New("the journal leaves edits staged, which --apply would write unseen; restore it without that flag, and use /diff and /apply")
	}
	for _, change := range s.files.Changes() {
		if s.files.Hides(change.Path) {
			return fmt.Errorf("the journal leaves an edit of %q staged, which is hidden now; restore it without that --hide", change.Path)
		}
	}
	if s.shown.showsWorkspace && was != s.files.Root() {
		s.notices = append(s.notices, fmt.Sprintf("the journal's workspace was %q, and the session goes on in %q", was, s.files.Root()))
	} else if s.pastDir != "" && s.pastDir != s.snapshot.Dir() {
		s.notices = append(s.notices, fmt.Sprintf("the journal's working directory was %q, and the session goes on in %q", s.pastDir, s.snapshot.Dir()))
	}
	if !slices.Equal(hadLibraries, h.libraries) {
		s.notices = append(s.notices, fmt.Sprintf("the journal's libraries were %q, and the session goes on with %q", hadLibraries, h.libraries))
	}
	return nil
}

// Rerun runs a journal again, with no workspace, network or tool, and counts the snippets whose results are the same.
// The error for the first that differs wraps [ErrInexact]. Of most, only Timeout and Memory count: the journal's own
// limits hold, as far as those or their defaults go.
func Rerun(ctx context.Context, past *journal.Journal, most sandbox.Limits) (same int, _ error) {
	header := past.Header
	if err := checkWhole(header); err != nil {
		return 0, err
	}
	if header.Limits.Memory > cmp.Or(most.Memory, sandbox.DefaultMemory) {
		return 0, fmt.Errorf("the journal ran with more memory than this run may take; allow that with --memory %d", header.Limits.Memory)
	}
	options := Options{Limits: sandbox.Limits{Timeout: most.Timeout, Memory: header.Limits.Memory, MaxOutput: header.Limits.MaxOutput}}
	for _, name := range header.Capabilities {
		options.Allow = append(options.Allow, builtins.Capability(name))
	}
	options.Deny = slices.DeleteFunc(builtins.Capabilities(), func(c builtins.Capability) bool { return slices.Contains(options.Allow, c) })
	h, err := New(options)
	if err != nil {
		return 0, err
	}
	defer h.Close()
	s, err := h.openSession(header, func(l *lender) []sandbox.Function { return withStandIns(h.functions(l), header.Functions) })
	if err != nil {
		return 0, err
	}
	defer s.Close()
	return s.repeatAll(ctx, past.Entries)
}

// withStandIns adds functions that only a repeat, which calls none, can use.
func withStandIns(functions []sandbox.Function, extras []journal.Function) []sandbox.Function {
	for _, extra := range extras {
		functions = slices.DeleteFunc(functions, func(f sandbox.Function) bool { return f.Name == extra.Name })
		functions = append(functions, sandbox.Function{Name: extra.Name, Kind: extra.Kind, Doc: extra.Doc, Start: func(sandbox.Call) (sandbox.Work, error) {
			return nil, errors.New("a rerun has no tools")
		}})
	}
	return functions
}
