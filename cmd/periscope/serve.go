package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge/rpcserver"
)

const defaultMaxJournal = 64 << 20

func serveCommand(s *settings) *cobra.Command {
	maxJournal := int64(defaultMaxJournal)
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve sessions to a program, over JSON-RPC on standard input and output",
		Long: "Serve any number of sessions to one program, which may offer snippets its own tools. The Python and\n" +
			"TypeScript clients start this; docs/protocol.md describes the messages.",
		Args: arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if s.patchPath != "" {
				return errors.New("--patch is for one session, and serve has many; use session.diff")
			}
			if s.journalPath+s.resumePath != "" {
				return errors.New("--journal and --resume are for one session, and serve has many; use session.save and session.restore")
			}
			s.options.MaxJournal = maxJournal
			// A client that has gone must not end this process before its sessions and servers.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return s.withOpener(func(o *opener) error {
				return rpcserver.Serve(ctx, os.Stdin, os.Stdout, rpcserver.Options{Open: o.sharedHost, Notices: os.Stderr, Version: currentVersion()})
			})
		},
	}
	s.addSessionFlags(command)
	command.Flags().Func("max-journal", "keep up to `SIZE` of each session's journal, to save and fork it; 0 keeps none (default 64MiB)", func(text string) (err error) {
		if maxJournal, err = parseSize(text); errors.Is(err, errZero) {
			return nil
		}
		return err
	})
	return command
}
