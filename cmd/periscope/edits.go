package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/periscope/periscope/bridge"
)

// patchFile is the file of --patch, which is written once, at exit.
type patchFile string

// check finds at the start what would lose the edits at the end. Like --record, it replaces no other kind of file.
func (p patchFile) check() error {
	existing, err := os.Stat(string(p))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		// It is removed again, so that snippets don't find it in the workspace.
		if err = os.WriteFile(string(p), nil, 0o600); err == nil {
			err = os.Remove(string(p))
		}
		return err
	case err != nil:
		return err
	case existing.IsDir():
		return errors.New("it is a folder")
	case !existing.Mode().IsRegular():
		return nil
	}
	file, err := os.OpenFile(string(p), os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, 64))
	if err == nil && len(head) > 0 && !bytes.HasPrefix(head, []byte("diff --git ")) && !bytes.HasPrefix(head, []byte("# The mode of ")) {
		return errors.New("it exists and is not a patch; remove it or choose another name")
	}
	return err
}

// Write takes the whole patch. If the file can't, standard error does, since it is the edits' last copy.
func (p patchFile) Write(patch []byte) (int, error) {
	if err := os.WriteFile(string(p), patch, 0o600); err != nil {
		_, _ = diffWriter(os.Stderr, os.Stderr).Write(patch)
		return 0, fileError("write the patch to", string(p), err)
	}
	return len(patch), nil
}

// leave closes a session, which writes its patch, and warns of edits that end with it.
func (s *settings) leave(session *bridge.Session) error {
	err := session.Close()
	if edits := session.Edits(); len(edits) > 0 && s.patchPath == "" {
		warn(os.Stderr, fmt.Sprintf("staged edits to %s were not applied, and are dropped; /apply, --apply or --patch FILE keeps them", plural(len(edits), "file")))
	}
	if session.ApplyFailure() != nil {
		return cmp.Or[error](err, exitUsage)
	}
	return err
}

func notifyOfEnd() <-chan os.Signal {
	signals := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{syscall.SIGHUP, syscall.SIGTERM} {
		if !signal.Ignored(ending) {
			signal.Notify(signals, ending)
		}
	}
	return signals
}

// leaveOnSignal lets an apply end and the patch be written, when the terminal closes or the process is told to stop.
func (s *settings) leaveOnSignal(session *bridge.Session, signals <-chan os.Signal) {
	number, _ := (<-signals).(syscall.Signal)
	if err := s.leave(session); err != nil && !errors.Is(err, exitUsage) {
		complain(err)
	}
	os.Exit(128 + int(number))
}

// terminalDiff shows a patch to a person. It takes whole lines.
type terminalDiff struct {
	out      io.Writer
	colours  palette
	isInHunk bool
}

// diffWriter leaves a patch as it is, unless out leads to a file that is a terminal.
func diffWriter(out io.Writer, file *os.File) io.Writer {
	if !isTerminal(file) {
		return out
	}
	return &terminalDiff{out: out, colours: palette(os.Getenv("NO_COLOR") == "" && takesEscapes(file))}
}

func (d *terminalDiff) Write(patch []byte) (int, error) {
	var shown strings.Builder
	for line := range strings.Lines(string(patch)) {
		d.isInHunk = strings.HasPrefix(line, "@@") || d.isInHunk && strings.ContainsAny(line[:1], ` +-\`)
		rendition := bold
		if d.isInHunk {
			rendition = map[byte]string{'@': cyan, '+': green, '-': red, '\\': faint}[line[0]]
		}
		// What a snippet wrote must not move the cursor, or it could hide its own lines from the review.
		if line = printableLines(strings.TrimSuffix(line, "\n")); rendition != "" {
			line = d.colours.paint(rendition, line)
		}
		shown.WriteString(line + "\n")
	}
	_, err := io.WriteString(d.out, shown.String())
	return len(patch), err
}
