package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// ErrInexact is wrapped by the error for a journal whose session can't be made again exactly. That names the snippet.
var ErrInexact = errors.New("the session can't be made again exactly")

// repeatAll runs a journal's entries in a new session, and counts the snippets that came out the same.
func (s *Session) repeatAll(ctx context.Context, entries []journal.Entry) (same int, _ error) {
	s.past, s.shown.view = &pastDisk{}, s.files.Through(s.disk)
	var unfinished *journal.Begun
	for _, entry := range entries {
		var flaw string
		var err error
		switch {
		case entry.Begun != nil:
			unfinished = entry.Begun
			continue
		case entry.Command != nil:
			err = s.repeatCommand(ctx, entry.Command)
		default:
			flaw, err = s.repeatSnippet(ctx, entry.Snippet)
		}
		switch {
		case ctx.Err() != nil:
			return same, ctx.Err()
		case err != nil:
			return same, fmt.Errorf("line %d of the journal: %w", entry.Line, err)
		case flaw != "":
			return same, fmt.Errorf("%w: snippet %d (%s, on line %d of the journal): %s", ErrInexact, same+1, excerpt(entry.Snippet.Source), entry.Line, flaw)
		case entry.Snippet != nil:
			same, unfinished = same+1, nil
		}
	}
	if unfinished != nil {
		s.notices = append(s.notices, fmt.Sprintf(
			"the journal ends while a snippet runs (%s); it is left out, but may have called tools or applied edits", excerpt(unfinished.Source)))
	}
	return same, nil
}

func (s *Session) repeatCommand(ctx context.Context, command *journal.Command) error {
	if command.Error != "" {
		return nil
	}
	switch command.Name {
	case resetCommand:
		return s.sandbox.Reset(ctx)
	case discardCommand:
		s.discard()
	case applyCall:
		s.assumeApplied()
	case "/reload", "/cd", "/recover": // What they changed is in the records of later snippets.
		s.pastDir = string(command.Dir)
	default:
		return fmt.Errorf("%w: there is no host command %q", journal.ErrInvalid, command.Name)
	}
	return nil
}

func (s *Session) assumeApplied() {
	if s.files.HasEdits() {
		s.files.AssumeApplied()
	}
}

// repeatSnippet says how a snippet differs from its record, if it does.
func (s *Session) repeatSnippet(ctx context.Context, record *journal.Snippet) (flaw string, _ error) {
	if record.Inexact != "" {
		return record.Inexact, nil
	}
	if record.Result.IsStateLost {
		if err := s.sandbox.Reset(ctx); err != nil {
			return "", err
		}
	}
	if err := s.beginPastFiles(record); err != nil {
		return "", err
	}
	trace, result := traceOf(record), record.Result
	if record.Tape != nil {
		var err error
		if result, err = s.sandbox.Run(ctx, record.Source, sandbox.Inputs(record.Inputs), sandbox.Repeating(trace)); err != nil {
			return "", err
		}
	}
	s.shown.endSnippet(record.Result.Status)
	changes, _ := s.files.End()
	for _, read := range record.Reads {
		s.files.AssumeRead(read)
	}
	if record.IsRolledBack {
		s.rollBack(changes)
		changes = nil
	} else if record.Result.IsApplied {
		s.assumeApplied()
	}
	if result.Edits = editsOf(changes); record.Tape != nil && trace.Tape == nil && result.Error != nil {
		return "this time it ended in " + describeFailure(result.Error), nil
	}
	if flaw = cmp.Or(s.past.flaw, trace.Flaw, difference(record, result)); flaw == "" && len(s.past.stamps) > 0 {
		flaw = "it now writes less than it did"
	}
	return flaw, nil
}

func (s *Session) beginPastFiles(record *journal.Snippet) error {
	if s.past = newPastDisk(record); record.IsRenewed {
		s.files.Renew()
	}
	layout := s.files.Layout()
	if was := record.Layout; was != nil {
		layout, s.shown.hasProject, s.pastDir = view.Layout{Root: string(was.Root)}, !was.HasNoProject, string(was.Dir)
		for _, dir := range was.Libraries {
			layout.Libraries = append(layout.Libraries, string(dir))
		}
	}
	for _, dir := range append([]string{layout.Root}, layout.Libraries...) {
		// One of another system is only a name here.
		if !strings.HasPrefix(dir, "/") && !filepath.IsAbs(dir) && !strings.Contains(dir, `\`) {
			return fmt.Errorf("%w: %q is no absolute path", journal.ErrInvalid, dir)
		}
	}
	return s.files.Begin(layout)
}

func traceOf(record *journal.Snippet) *sandbox.Trace {
	trace := &sandbox.Trace{}
	if tape := record.Tape; tape != nil {
		trace.Tape = &sandbox.Tape{Readings: tape.Readings, StopTick: tape.StopTick, StopReason: sandbox.StopReason(tape.StopReason), Witness: tape.Witness}
	}
	for _, call := range record.Calls {
		trace.Calls = append(trace.Calls, sandbox.TracedCall{
			Name: call.Name, Args: call.Args, Keywords: call.Keywords, IsAccepted: call.IsAccepted, Result: call.Result, Error: call.Error,
		})
	}
	return trace
}

// difference leaves out warnings and times, which no snippet sees.
func difference(record *journal.Snippet, now sandbox.Result) string {
	was := record.Result
	isStopped := record.Tape != nil && record.Tape.StopTick > 0
	// The heap is weighed once a snippet has run to its end, with a margin that varies.
	isTooHeavy := func(r sandbox.Result) bool {
		return !isStopped && r.Status == sandbox.StatusLimit && r.Error.Type == "MemoryLimit"
	}
	ending := func(r sandbox.Result) string {
		switch {
		case isTooHeavy(was) || isTooHeavy(now):
			return ""
		case r.Error != nil && isStopped: // The message names a limit, which may be another now.
			return fmt.Sprintf("%s on line %d", r.Error.Type, r.Error.Line)
		case r.Error != nil:
			return fmt.Sprintf("%s on line %d", describeFailure(r.Error), r.Error.Line)
		case r.Value != nil:
			return *r.Value
		}
		return "None"
	}
	switch {
	case was.Stdout != now.Stdout:
		return contrast("its output", was.Stdout, now.Stdout)
	case was.Stderr != now.Stderr:
		return contrast("its standard error", was.Stderr, now.Stderr)
	case ending(was) != ending(now):
		return contrast("its result", ending(was), ending(now))
	case !slices.Equal(was.Edits, now.Edits):
		return contrast("its edits", listEdits(was.Edits), listEdits(now.Edits))
	}
	return ""
}

func describeFailure(failure *sandbox.Failure) string { return failure.Type + ": " + failure.Message }

// contrast quotes two texts from shortly before where they part.
func contrast(what, was, now string) string {
	const lead = 20
	same := 0
	for same < min(len(was), len(now)) && was[same] == now[same] {
		same++
	}
	from := max(strings.LastIndexByte(was[:same], '\n')+1, same-lead)
	if from > 0 {
		what += fmt.Sprintf(", on line %d,", 1+strings.Count(was[:same], "\n"))
	}
	return fmt.Sprintf("%s was %s and is now %s", what, excerpt(was[from:]), excerpt(now[from:]))
}

func excerpt(text string) string {
	const most = 60
	if len(text) <= most {
		return fmt.Sprintf("%q", text)
	}
	return fmt.Sprintf("%q", strings.ToValidUTF8(text[:most], "")+"…")
}
