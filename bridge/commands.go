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

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
)

// ErrQuit is what the host command /quit returns.
var ErrQuit = errors.New("quit")

const commandHelp = `/reload   Read the facts, guidance and digest again, and say what changed. Variables stay.
/cd DIR   Change the working directory. Its facts are read on first use.
/reset    Drop all variables.
/digest   Print the orientation digest.
/help     Print this. In Python, help() lists the builtins.
/quit     End the session.
`

// Commands lists the names of the host commands, each with its slash.
func Commands() []string {
	var names []string
	for line := range strings.Lines(commandHelp) {
		names = append(names, strings.Fields(line)[0])
	}
	return names
}

// Command runs a host command, such as "/reload". Pass it only what a user wrote, never a model's text.
// What was asked for (/digest, /help) goes to output, and word of what was done goes to notices.
func (s *Session) Command(ctx context.Context, line string, output, notices io.Writer) error {
	words := append(strings.Fields(line), "")
	name := words[0]
	argument := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), name))
	run, isKnown := map[string]func() (string, error){
		"/reload": func() (string, error) { return s.host.reloadCommand(ctx) },
		"/cd":     func() (string, error) { return s.host.cdCommand(argument) },
		"/reset":  func() (string, error) { return "Dropped all variables.", s.Reset(ctx) },
		"/digest": func() (string, error) { return s.host.digestCommand(ctx) },
		"/help":   func() (string, error) { return commandHelp, nil },
		"/quit":   func() (string, error) { return "", ErrQuit },
	}[name]
	switch {
	case !isKnown:
		return fmt.Errorf("unknown host command %q: there are %s", name, strings.Join(Commands(), ", "))
	case argument != "" && name != "/cd":
		return fmt.Errorf("%s takes no argument", name)
	case name != "/digest" && name != "/help":
		output = notices
	}
	text, err := run()
	if err == nil {
		_, err = fmt.Fprintln(output, strings.TrimSuffix(text, "\n"))
	}
	return err
}

const replayNotice = "Facts come from the replay file, so there is nothing to read again."

func (h *Host) reloadCommand(ctx context.Context) (string, error) {
	if h.player != nil {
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

func (h *Host) cdCommand(dir string) (string, error) {
	if dir == "" {
		return "", errors.New("/cd needs a folder")
	}
	if h.player != nil {
		return replayNotice, nil
	}
	// No shell has seen the line, but people write it as if one had.
	if last := len(dir) - 1; last > 0 && dir[0] == dir[last] && (dir[0] == '"' || dir[0] == '\'') {
		dir = dir[1:last]
	} else if home, err := os.UserHomeDir(); err == nil && (dir == "~" || strings.HasPrefix(dir, "~/")) {
		dir = filepath.Join(home, dir[1:])
	}
	_, fresh, err := h.enter(dir)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Now in %q.", fresh.Dir()), nil
}

// digestCall puts /digest in recordings, since a script that prints the digest must replay too.
const digestCall = "/digest"

func (h *Host) digestCommand(ctx context.Context) (text string, _ error) {
	call := sandbox.Call{Name: digestCall, Args: json.RawMessage("[]")}
	work, _, err := h.route(call, func(ctx context.Context) (json.RawMessage, error) {
		text, err := h.Digest(ctx)
		if err != nil {
			return nil, err
		}
		return builtins.Marshal(text)
	}, "")
	if err != nil {
		return "", err
	}
	result, err := work(ctx)
	if err == nil && json.Unmarshal(result, &text) != nil {
		err = errors.New("the replay file's result for /digest is not a string")
	}
	return text, err
}
