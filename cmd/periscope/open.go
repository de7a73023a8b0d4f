package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
)

// withHost is for commands that run no snippet.
func (s *settings) withHost(use func(*bridge.Host) error) error {
	host, err := bridge.New(s.options)
	if err != nil {
		return err
	}
	defer host.Close()
	return use(host)
}

// withSession opens a host and a session as the flags describe them, and closes them after use.
func (s *settings) withSession(use func(*bridge.Host, *bridge.Session) error) error {
	return s.withOpener(func(o *opener) (err error) {
		host, err := o.newHost(nil)
		if err != nil {
			return err
		}
		defer host.Close()
		session, err := o.firstSession(host)
		if err != nil {
			return err
		}
		if host.Allows(builtins.Edits) && !s.handlesSignals {
			go s.leaveOnSignal(session, notifyOfEnd())
		}
		defer func() {
			// Losing edits outranks how a snippet ended.
			if failure := s.leave(session); failure != nil && (err == nil || errors.As(err, new(exitStatus))) {
				err = failure
			}
		}()
		return use(host, session)
	})
}

// opener makes a host that runs snippets, with the files that the flags name.
type opener struct {
	*settings
	record  recordingFile
	journal journalFile
}

// withOpener closes the recording and the journal after use.
func (s *settings) withOpener(use func(*opener) error) error {
	o := &opener{settings: s}
	err := use(o)
	if failure := o.journal.close(); failure != nil {
		err = fileError("keep a journal in", s.journalPath, failure)
	}
	if o.record.file != nil {
		if failure := cmp.Or(o.record.err, o.record.file.Close()); failure != nil {
			return fileError("record to", s.recordPath, failure)
		}
	}
	return err
}

func (o *opener) newHost(tools []builtins.Binding) (*bridge.Host, error) {
	if err := o.checkOutputs(); err != nil {
		return nil, err
	}
	options := o.options
	options.Functions = tools
	if o.replayPath != "" {
		replay, err := os.Open(o.replayPath)
		if err != nil {
			return nil, fileError("read", o.replayPath, err)
		}
		defer replay.Close()
		options.Replay = replay
	}
	if o.recordPath != "" {
		options.Record = &o.record
	}
	if o.journalPath != "" {
		options.Journal = &o.journal
	}
	if o.patchPath != "" {
		if err := patchFile(o.patchPath).check(); err != nil {
			return nil, fileError("write the patch to", o.patchPath, err)
		}
		options.Patch = patchFile(o.patchPath)
	}
	host, err := bridge.New(options)
	if errors.Is(err, bridge.ErrReplay) {
		return nil, fmt.Errorf("%s: %w", o.replayPath, err)
	}
	return host, err
}

// checkOutputs refuses one file for two flags, the second of which would overwrite it.
func (o *opener) checkOutputs() error {
	isTaken := map[string]bool{}
	for _, output := range [][2]string{{"record to", o.recordPath}, {"write the patch to", o.patchPath}, {"keep a journal in", o.journalPath}} {
		action, path := output[0], output[1]
		if existing, err := os.Stat(path); path == "" || err == nil && !existing.Mode().IsRegular() {
			continue
		}
		full, _ := filepath.Abs(path)
		if isTaken[full] {
			return fileError(action, path, errors.New("another flag writes to it too"))
		}
		isTaken[full] = true
	}
	return nil
}

// startRecording comes last of all, so that a mistake elsewhere leaves an earlier recording as it was.
func (o *opener) startRecording() (err error) {
	if o.recordPath != "" {
		if o.record.file, err = createRecording(o.recordPath, o.replayPath); err != nil {
			return fileError("record to", o.recordPath, err)
		}
	}
	return nil
}

// sharedHost makes a host for many sessions.
func (o *opener) sharedHost(tools []builtins.Binding) (*bridge.Host, error) {
	o.options.KeepSpare = true
	host, err := o.newHost(tools)
	if err != nil {
		return nil, err
	}
	if err := o.startRecording(); err != nil {
		return nil, errors.Join(err, host.Close())
	}
	return host, nil
}

// recordingFile remembers a failed write, for the exit status.
type recordingFile struct {
	file *os.File
	err  error
}

func (r *recordingFile) Write(line []byte) (int, error) {
	n, err := r.file.Write(line)
	if err != nil {
		r.err = err
	}
	return n, err
}

// createRecording replaces an earlier recording, but no other file: in "--record script.py", the name was forgotten.
func createRecording(path, replayPath string) (*os.File, error) {
	if existing, err := os.Stat(path); err == nil && existing.Mode().IsRegular() {
		if replay, err := os.Stat(replayPath); err == nil && os.SameFile(existing, replay) {
			return nil, errors.New("it is the file being replayed")
		}
		if !isRecording(path) {
			return nil, errors.New("it exists and is not a recording; remove it or choose another name")
		}
	}
	// A recording holds guidance, and perhaps files, that others on this machine may not read.
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
}

func isRecording(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(decoded(file), 256))
	head = bytes.Join(bytes.Fields(head), nil)
	return len(head) == 0 || bytes.HasPrefix(head, []byte(`{"call":`))
}
