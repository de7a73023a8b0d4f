package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// ErrQuit is what the host command /quit returns.
var ErrQuit = errors.New("quit")

// The commands that a journal repeats, beside applyCall.
const resetCommand, discardCommand = "/reset", "/discard"

const commandHelp = `/reload   Read the facts, guidance and digest again, and say what changed. Variables stay.
/cd DIR   Change the working directory. Its facts are read on first use.
/reset    Drop all variables.
/digest   Print the orientation digest.
/diff     Print the staged edits as a patch.
/apply    Write the staged edits to the disk, all or none, and reload.
/discard  Drop the staged edits.
/recover finish|undo
          Settle an apply that was killed halfway.
/help     Print this. In Python, help() lists the builtins.
/quit     End the session.
`

// Commands lists the names of the host commands, each with its slash.
func Commands() []string {
	var names []string
	for line := range strings.Lines(commandHelp) {
		if line[0] == '/' {
			names = append(names, strings.Fields(line)[0])
		}
	}
	return names
}

// Command runs a host command, such as "/reload". Pass it only what a user wrote, never a model's text.
// What was asked for (/diff, /digest, /help) goes to output, and word of what was done goes to notices.
func (s *Session) Command(ctx context.Context, line string, output, notices io.Writer) error {
	words := append(strings.Fields(line), "")
	name := words[0]
	argument := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), name))
	run, isKnown := map[string]func() (string, error){
		"/reload":  func() (string, error) { return s.host.reloadCommand(ctx) },
		"/cd":      func() (string, error) { return s.cdCommand(argument) },
		"/reset":   func() (string, error) { return "Dropped all variables.", s.Reset(ctx) },
		"/digest":  func() (string, error) { return s.host.digestCommand(ctx) },
		"/diff":    func() (string, error) { return s.diffCommand(ctx, output) },
		"/apply":   func() (string, error) { return s.applyCommand(ctx) },
		"/discard": func() (string, error) { return s.discardCommand(ctx) },
		"/recover": func() (string, error) { return s.recoverCommand(ctx, argument) },
		"/help":    func() (string, error) { return commandHelp, nil },
		"/quit":    func() (string, error) { return "", ErrQuit },
	}[name]
	switch {
	case !isKnown:
		return fmt.Errorf("unknown host command %q: there are %s", name, strings.Join(Commands(), ", "))
	case argument != "" && name != "/cd" && name != "/recover":
		return fmt.Errorf("%s takes no argument", name)
	}
	text, err := run()
	if name == "/reload" || name == "/cd" || name == "/recover" {
		s.keeper.noteCommand(journal.Command{Name: name, Argument: view.Text(argument), Dir: view.Text(s.host.current().Dir())}, err)
	}
	if name == "/digest" || name == "/help" {
		notices = output
	}
	if err == nil && text != "" {
		_, err = fmt.Fprintln(notices, strings.TrimSuffix(text, "\n"))
	}
	return err
}

const replayNotice = "Facts come from the replay file, so there is nothing to read again."

func (h *Host) reloadCommand(ctx context.Context) (string, error) {
	if h.isOffline() {
		return replayNotice, nil
	}
	old, fresh, err := h.enter(".")
	if err != nil {
		return "", err
	}
	if _, err := fresh.rebuild(ctx); err != nil {
		return "", fmt.Errorf("the old facts are dropped, but not all could be read again: %w", err)
	}
	return describeChanges(old, fresh), nil
}

func (s *Session) cdCommand(dir string) (string, error) {
	h := s.host
	if dir == "" {
		return "", errors.New("/cd needs a folder")
	}
	if h.isOffline() {
		return replayNotice, nil
	}
	// No shell has seen the line, but people write it as if one had.
	if last := len(dir) - 1; last > 0 && dir[0] == dir[last] && (dir[0] == '"' || dir[0] == '\'') {
		dir = dir[1:last]
	} else if home, err := os.UserHomeDir(); err == nil && (dir == "~" || strings.HasPrefix(dir, "~/")) {
		dir = filepath.Join(home, dir[1:])
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(h.current().Dir(), dir)
	}
	switch next, err := facts.NewWorkspace(dir); {
	case err != nil:
		return "", err
	case next.Root() != s.files.Root() && len(s.Edits()) > 0:
		return "", fmt.Errorf("edits are staged in %s: /apply or /discard them before moving to another workspace", s.files.Root())
	case next.Root() != h.current().Root() && h.Allows(builtins.Edits) && h.openSessions.Load() > 1:
		return "", errors.New("/cd moves all of a host's sessions, whose edits would then go to another workspace: close the others first")
	}
	_, fresh, err := h.enter(dir)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Now in %q.", fresh.Dir()), nil
}

// digestCall puts /digest in recordings, since a script that prints the digest must replay too.
const digestCall = "/digest"

func (h *Host) digestCommand(ctx context.Context) (text string, err error) {
	err = ask(ctx, h, sandbox.Call{Name: digestCall, Args: json.RawMessage("[]")}, &text, func(ctx context.Context) (string, error) { return h.Digest(ctx) })
	return text, err
}
