package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// ErrInterrupted is wrapped by the error of an apply in a workspace where one stopped halfway. See [Session.Recover].
var ErrInterrupted = view.ErrInterrupted

// applyCall puts applies in recordings, so that a replay keeps or drops its edits as the original did.
const applyCall = "/apply"

// applyOutcome is the result of an applyCall.
type applyOutcome struct {
	// HeldBy is the edit that --apply leaves to the user.
	HeldBy view.Text `json:"held_by,omitempty"`
	// Kept lists the folders that were to be removed, and still hold something.
	Kept      []view.Text `json:"kept,omitempty"`
	isAssumed bool
}

func (o applyOutcome) warnings() (warnings []string) {
	if o.isAssumed {
		warnings = append(warnings, "a replay writes nothing: the edits count as applied, and are dropped")
	}
	for _, folder := range o.Kept {
		warnings = append(warnings, fmt.Sprintf("the folder %q stays on disk: what it holds out of reach was neither moved nor removed", folder))
	}
	return warnings
}

func editsOf(changes []view.Change) []sandbox.Edit {
	edits := make([]sandbox.Edit, len(changes))
	for i, change := range changes {
		edits[i] = sandbox.Edit{Path: change.Path, Change: change.Kind}
	}
	return edits
}

// Edits lists the files with staged edits, by path.
func (s *Session) Edits() []sandbox.Edit { return editsOf(s.files.Changes()) }

// Diff gives the staged edits as a patch that git apply takes at the workspace's root.
// Like Apply and Discard, it waits for a running snippet.
func (s *Session) Diff(ctx context.Context) ([]byte, error) {
	if err := s.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer s.endTurn()
	return s.files.Patch(s.files.Changes()), nil
}

// Discard drops the staged edits, and lists them.
func (s *Session) Discard(ctx context.Context) ([]sandbox.Edit, error) {
	if err := s.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer s.endTurn()
	s.applyFailure.Store(nil)
	edits := editsOf(s.discard())
	s.keeper.noteCommand(journal.Command{Name: discardCommand, Edits: edits}, nil)
	return edits, nil
}

func (s *Session) discard() []view.Change {
	changes := s.files.Discard()
	s.shown.noteUndone(changes)
	return changes
}

func (s *Session) rollBack(changes []view.Change) {
	s.files.RollBack()
	s.shown.noteUndone(changes)
}

// Applied is what an apply wrote.
type Applied struct {
	Edits []sandbox.Edit `json:"edits"`
	// Warnings name the folders that stay, because they hold ignored or hidden files.
	Warnings []string `json:"warnings"`
}

// Apply writes the staged edits to the disk, all or none, and drops the facts. It refuses, naming the file,
// if one has changed on disk since the session first read or wrote it. No snippet can call it.
func (s *Session) Apply(ctx context.Context) (Applied, error) {
	applied, err := s.applyInTurn(ctx)
	if err == nil {
		err = s.host.dropFacts()
	}
	return applied, err
}

func (s *Session) applyInTurn(ctx context.Context) (Applied, error) {
	if err := s.takeTurn(ctx); err != nil {
		return Applied{}, err
	}
	defer s.endTurn()
	edits := s.Edits()
	outcome, err := s.apply(ctx, false)
	s.keeper.noteCommand(journal.Command{Name: applyCall, Edits: edits}, err)
	if err != nil {
		return Applied{}, err
	}
	return Applied{edits, append([]string{}, outcome.warnings()...)}, nil
}

func (s *Session) apply(ctx context.Context, isUnreviewed bool) (outcome applyOutcome, err error) {
	if !s.files.HasEdits() {
		s.renew()
		return outcome, nil
	}
	s.keeper.noteEffect()
	err = ask(ctx, s.host, sandbox.Call{Name: applyCall, Args: json.RawMessage("[]")}, &outcome, func(ctx context.Context) (live applyOutcome, _ error) {
		if err := s.lender.checkOutdated(); err != nil {
			return live, err
		}
		if isUnreviewed {
			if name, err := s.files.Widening(ctx); name != "" || err != nil {
				return applyOutcome{HeldBy: view.Text(name)}, err
			}
		}
		kept, err := s.files.Apply(ctx)
		if err == nil {
			s.host.hasApplied.Store(true)
		}
		for _, folder := range kept {
			live.Kept = append(live.Kept, view.Text(folder))
		}
		return live, err
	})
	switch {
	case errors.Is(err, ErrInterrupted):
		return outcome, err
	case err != nil:
		return outcome, fmt.Errorf("nothing was applied: %w", err)
	case outcome.HeldBy == "" && s.host.isOffline():
		s.files.AssumeApplied()
		outcome.isAssumed = true
	}
	s.applyFailure.Store(nil)
	return outcome, nil
}

// ApplyFailure is why Options.Apply could not write the edits that are still staged, or nil.
func (s *Session) ApplyFailure() error {
	if failure := s.applyFailure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// Recover finishes or undoes an apply that was killed in this workspace, and lists the files that it covered.
// Undoing leaves alone a file that has been changed again since.
func (s *Session) Recover(ctx context.Context, undo bool) ([]string, error) {
	if s.host.isOffline() {
		return nil, errReplaying
	}
	if err := s.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer s.endTurn()
	// With edits staged elsewhere, it is their workspace that recovers.
	_ = s.files.Begin(view.Layout{Root: s.host.current().Root(), Libraries: s.host.libraries})
	names, err := s.files.Recover(undo)
	if err == nil {
		err = s.host.dropFacts()
	}
	return names, err
}

func (h *Host) dropFacts() (err error) {
	if !h.isOffline() {
		_, _, err = h.enter(".")
	}
	return err
}

// settleEdits ends a snippet's use of the view, and says in its result what became of its edits.
func (s *Session) settleEdits(ctx context.Context, result *sandbox.Result) {
	changes, warning := s.files.End()
	warn := func(messages ...string) { result.Warnings = append(result.Warnings, messages...) }
	if result.Edits = editsOf(changes); warning != "" {
		warn(warning)
	}
	isRolledBack := s.host.options.Apply && result.Status != sandbox.StatusOK
	if d := s.keeper.running(); d != nil {
		if d.IsRolledBack = isRolledBack; !isRolledBack && len(changes) > 0 {
			d.noteDiff(s.files, changes)
		}
	}
	if !s.host.options.Apply {
		return
	}
	if isRolledBack {
		if s.rollBack(changes); len(changes) > 0 {
			warn("the snippet failed, so its edits were rolled back: " + listEdits(result.Edits))
		}
		result.Edits = []sandbox.Edit{}
		return
	}
	hadEdits := s.files.HasEdits()
	switch outcome, err := s.apply(ctx, true); {
	case err != nil:
		s.applyFailure.Store(&err)
		warn(err.Error())
	case outcome.HeldBy != "":
		warn(fmt.Sprintf("nothing was applied: the edit of %q could bring ignored files into view, so all edits stay staged for the user's /apply", outcome.HeldBy))
	case hadEdits:
		result.IsApplied = true
		if warn(outcome.warnings()...); s.host.dropFacts() != nil {
			warn("the facts are out of date, and can't be read again")
		}
	}
}

func listEdits(edits []sandbox.Edit) string {
	const most = 10
	var parts []string
	for _, edit := range edits[:min(len(edits), most)] {
		parts = append(parts, edit.String())
	}
	if len(edits) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(edits)-most))
	}
	return strings.Join(parts, ", ")
}

// writePatch gives Options.Patch what is still staged, once the last snippet has ended.
func (s *Session) writePatch() error {
	patch, err := s.Diff(context.Background())
	if err == nil {
		_, err = s.host.options.Patch.Write(patch)
	}
	return err
}
