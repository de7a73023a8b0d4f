package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/periscope/periscope/bridge"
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
func (s *settings) withSession(use func(*bridge.Host, *bridge.Session) error) (err error) {
	options := s.options
	if s.replayPath != "" {
		replay, err := os.Open(s.replayPath)
		if err != nil {
			return fileError("read", s.replayPath, err)
		}
		defer replay.Close()
		options.Replay = replay
	}
	record := &recordingFile{}
	if s.recordPath != "" {
		options.Record = record
	}
	if s.patchPath != "" {
		if err := patchFile(s.patchPath).check(); err != nil {
			return fileError("write the patch to", s.patchPath, err)
		}
		options.Patch = patchFile(s.patchPath)
	}
	host, err := bridge.New(options)
	if errors.Is(err, bridge.ErrReplay) {
		return fmt.Errorf("%s: %w", s.replayPath, err)
	} else if err != nil {
		return err
	}
	defer host.Close()
	session, err := host.NewSession()
	if err != nil {
		return err
	}
	defer func() {
		// Losing edits outranks how a snippet ended.
		if failure := s.leave(session); failure != nil && (err == nil || errors.As(err, new(exitStatus))) {
			err = failure
		}
	}()
	if s.recordPath != "" {
		// Last of all, so that a mistake elsewhere leaves an earlier recording as it was.
		if record.file, err = createRecording(s.recordPath, s.replayPath); err != nil {
			return fileError("record to", s.recordPath, err)
		}
		defer func() {
			if failure := cmp.Or(record.err, record.file.Close()); failure != nil {
				err = fileError("record to", s.recordPath, failure)
			}
		}()
	}
	return use(host, session)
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
