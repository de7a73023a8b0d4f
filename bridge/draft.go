package bridge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

const (
	// mostListed bounds a snippet's file uses, and its refusals. They are only for readers.
	mostListed = 1000
	// mostDiffed bounds the files, old and new, of a snippet whose edits get a diff.
	mostDiffed = 4 << 20
)

// draft is the record of a snippet that is running. Only the goroutine that runs the snippet fills it in.
type draft struct {
	journal.Snippet
	began   time.Time
	trace   sandbox.Trace
	layout  journal.Layout
	secrets secrets
	// hasEffect is guarded by keeper.mu.
	hasEffect  bool
	hasWritten bool

	asked     map[fileQuestion]*askedQuestion
	diskBytes int
	lastStamp int64
}

func (d *draft) elapsedUS() int64 { return time.Since(d.began).Microseconds() }

func (d *draft) noteDiff(files view.Owner, changes []view.Change) {
	size := 0
	for _, change := range changes {
		if size += len(change.Old.Data) + len(change.New.Data); size > mostDiffed {
			d.EditsSum = files.WrittenSum(".")
			return
		}
		// A binary patch would hide a secret from redaction.
		if d.secrets.areIn(change.Old.Data) || d.secrets.areIn(change.New.Data) {
			return
		}
	}
	d.Diff = view.Text(files.Patch(changes))
}

func (d *draft) noteRefusal(refusal journal.Refusal) {
	switch {
	case len(d.Refusals) == mostListed:
		d.LeftOut++
	case !slices.ContainsFunc(d.Refusals, func(known journal.Refusal) bool { return known.What == refusal.What && known.Reason == refusal.Reason }):
		d.Refusals = append(d.Refusals, refusal)
	}
}

func (d *draft) noteFileUse(op, path, target string, size int, err error) {
	const eperm, eacces = 1, 13
	use := journal.FileUse{Op: op, Path: view.Text(path), Target: view.Text(target), Bytes: int64(size), AtUS: d.elapsedUS()}
	if failed, ok := errors.AsType[*sandbox.FileError](err); ok {
		use.Error = (&view.Error{Errno: failed.Errno, Reason: failed.Reason}).Error()
		if failed.Reason != "" && (failed.Errno == eperm || failed.Errno == eacces) {
			d.noteRefusal(journal.Refusal{Layer: journal.FileView, What: use.Path, Reason: use.Error, AtUS: use.AtUS})
		}
	} else if err != nil {
		use.Error = err.Error()
	}
	if last := len(d.Files) - 1; last >= 0 && d.Files[last].Op == op && d.Files[last].Path == use.Path && d.Files[last].Error == use.Error {
		d.Files[last].Bytes += use.Bytes
	} else if len(d.Files) < mostListed {
		d.Files = append(d.Files, use)
	} else {
		d.LeftOut++
	}
}

func (d *draft) finish(result sandbox.Result) {
	d.ElapsedUS, d.Inputs, d.Result = d.elapsedUS(), d.trace.Inputs, result
	d.Result.Calls, d.Inexact = nil, cmp.Or(d.Inexact, d.trace.Flaw)
	for _, call := range d.trace.Calls {
		d.Calls = append(d.Calls, journal.Call{
			Name: call.Name, Args: call.Args, Keywords: call.Keywords, AtUS: call.At.Microseconds(), ElapsedUS: call.Elapsed.Microseconds(),
			IsAccepted: call.IsAccepted, Result: call.Result, Error: call.Error,
		})
		if call.Error != nil && call.Error.Type == "PermissionError" {
			d.noteRefusal(journal.Refusal{Layer: journal.HostCall, What: view.Text(call.Name), Reason: call.Error.Message, AtUS: (call.At + call.Elapsed).Microseconds()})
		}
	}
	layer := journal.Limit
	if tape := d.trace.Tape; tape != nil {
		d.takeTape(tape)
	} else if result.IsStateLost {
		if layer = journal.Worker; d.hasWritten {
			d.Inexact = "it lost its worker after writing files"
		}
	}
	if result.Error != nil && (result.Status == sandbox.StatusLimit || layer == journal.Worker) {
		d.noteRefusal(journal.Refusal{Layer: layer, What: view.Text(result.Error.Type), Reason: result.Error.Message, AtUS: d.ElapsedUS})
	}
	slices.SortStableFunc(d.Refusals, func(a, b journal.Refusal) int { return cmp.Compare(a.AtUS, b.AtUS) })
}

func (d *draft) takeTape(tape *sandbox.Tape) {
	d.Tape = &journal.Tape{Readings: tape.Readings, StopTick: tape.StopTick, StopReason: uint8(tape.StopReason), Witness: tape.Witness}
	for _, refusal := range tape.Refusals {
		layer := journal.Interpreter
		if refusal.IsUngranted {
			layer = journal.Capability
		}
		d.noteRefusal(journal.Refusal{Layer: layer, What: view.Text(refusal.What), Reason: refusal.Reason, AtUS: refusal.At.Microseconds()})
	}
}

// watchedFiles notes in the running snippet's record what it does with files.
type watchedFiles struct {
	*fileSystem
	keeper *keeper
}

func (w watchedFiles) note(op, path string, size int, err error) {
	if d := w.keeper.running(); d != nil {
		d.noteFileUse(op, path, "", size, err)
	}
}

func (w watchedFiles) Stat(ctx context.Context, name string, followsLink bool) (sandbox.FileInfo, error) {
	info, err := w.fileSystem.Stat(ctx, name, followsLink)
	w.note("stat", name, 0, err)
	return info, err
}

func (w watchedFiles) ReadDir(ctx context.Context, name string) ([]sandbox.FileInfo, error) {
	infos, err := w.fileSystem.ReadDir(ctx, name)
	w.note("list", name, 0, err)
	return infos, err
}

func (w watchedFiles) ReadNames(ctx context.Context, name string) ([]sandbox.FileInfo, error) {
	infos, err := w.fileSystem.ReadNames(ctx, name)
	w.note("list", name, 0, err)
	return infos, err
}

func (w watchedFiles) Read(ctx context.Context, name string, offset int64, most int) ([]byte, sandbox.FileInfo, error) {
	data, info, err := w.fileSystem.Read(ctx, name, offset, most)
	w.note("read", name, len(data), err)
	return data, info, err
}

var fileOpNames = [...]string{
	sandbox.FileCreate: "create", sandbox.FileCreateNew: "create", sandbox.FileWrite: "write", sandbox.FileAppend: "write",
	sandbox.FileTruncate: "truncate", sandbox.FileMakeDir: "mkdir", sandbox.FileRemove: "remove", sandbox.FileRemoveDir: "rmdir",
	sandbox.FileRename: "rename", sandbox.FileSetMode: "chmod", sandbox.FileSetTime: "utime",
}

func (w watchedFiles) Change(ctx context.Context, change sandbox.FileChange) error {
	err := w.fileSystem.Change(ctx, change)
	if d := w.keeper.running(); d != nil {
		d.hasWritten = d.hasWritten || err == nil
		d.noteFileUse(fileOpNames[change.Op], change.Path, change.Target, len(change.Data), err)
	}
	return err
}
