package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge"
)

func replCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "repl",
		Short: "Open a session, to type or pipe Python into",
		Long: "Open one session. Tab completes, Ctrl-C stops a snippet, Ctrl-D leaves, and /help lists the host\n" +
			"commands. Piped input is read without prompts.",
		Example: `  periscope repl --allow files
  printf 'g = git()\ng["branch"]\n' | periscope repl`,
		Args: arguments(0, 0),
		RunE: s.repl,
	}
	s.addSessionFlags(command)
	s.addJSONFlag(command)
	return command
}

func (s *settings) repl(command *cobra.Command, _ []string) error {
	ctx := command.Context()
	s.approveAtTerminal()
	return s.withSession(func(_ *bridge.Host, session *bridge.Session) error {
		entries := &entryReader{}
		if isTerminal(os.Stdin) {
			fmt.Fprintf(os.Stderr, "Periscope %s. Try git(), help() or /help. Ctrl-D leaves.\n", currentVersion())
		}
		if isTerminal(os.Stdin) && takesEscapes(os.Stderr) {
			defer keepLongLines()()
			entries.lines = newEditor(func(prefix string) []string {
				names, _ := session.Complete(ctx, prefix) // Without a worker, there is nothing to offer.
				return names
			})
		} else {
			entries.lines = newPlainLines(os.Stdin, isTerminal(os.Stdin))
		}
		for {
			entry, err := entries.next()
			if err == nil {
				err = s.console().runEntry(ctx, session, entry)
			}
			if errors.Is(err, io.EOF) || errors.Is(err, bridge.ErrQuit) {
				return nil
			} else if err != nil {
				return err
			}
		}
	})
}

// runEntry runs a snippet or a host command. Its error ends the REPL.
func (c console) runEntry(ctx context.Context, session *bridge.Session, entry string) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	wait := startSpinner("running")
	defer wait.stop()
	c.stdout, c.stderr = wait.yieldTo(c.stdout), wait.yieldTo(c.stderr)
	if !isHostCommand(entry) {
		_, err := c.run(ctx, session, entry)
		return err
	}
	err := c.command(ctx, session, strings.TrimSpace(entry))
	if err != nil && !errors.Is(err, bridge.ErrQuit) {
		wait.stop()
		complain(err)
		return nil
	}
	return err
}
