package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge/rpcserver"
)

func serveCommand(s *settings) *cobra.Command {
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
	return command
}
