package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/bridge/mcpserver"
)

func mcpCommand(s *settings) *cobra.Command {
	web := &httpSettings{}
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve MCP: one session on standard input and output, or many over HTTP",
		Long: "Serve one session to an MCP client, as the tool python_execution. The model can't reload the facts:\n" +
			"you do, with the prompt \"reload\" or SIGHUP, or --max-age does.",
		Example: "  periscope mcp -C ~/shop --allow files --max-age 5s\n  periscope mcp --http 127.0.0.1:8400 --tools servers.json",
		Args:    arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if err := web.check(command); err != nil {
				return err
			}
			s.handlesSignals = true
			hangups := make(chan os.Signal, 1)
			signal.Notify(hangups, syscall.SIGHUP)
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			if web.address != "" {
				return s.withOpener(func(o *opener) error { return web.serve(ctx, o, hangups) })
			}
			return s.withSession(func(host *bridge.Host, session *bridge.Session) error {
				go reloadOn(ctx, hangups, session)
				err := mcpserver.Serve(ctx, host, session, stdioTransport(), currentVersion())
				if err == nil || ctx.Err() != nil || errors.Is(err, io.EOF) {
					return nil
				}
				return fmt.Errorf("the MCP connection broke: %w", err)
			})
		},
	}
	s.addSessionFlags(command)
	web.addFlags(command)
	return command
}

func reloadOn(ctx context.Context, signals <-chan os.Signal, session *bridge.Session) {
	for range signals {
		if err := session.Command(ctx, "/reload", os.Stderr, os.Stderr); err != nil {
			complain(err)
		}
	}
}

func promptCommand(s *settings) *cobra.Command {
	var wantsStubs bool
	command := &cobra.Command{
		Use:   "prompt",
		Short: "Print the tool description for a model, or type stubs",
		Long:  "Print the tool description for a model. Give it the capabilities and limits that snippets will run under.",
		Example: `  periscope prompt --allow files --timeout 10s
  periscope prompt --stubs > periscope.pyi`,
		Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return s.withHost(func(host *bridge.Host) (err error) {
				if wantsStubs {
					_, err = fmt.Print(host.Stubs())
				} else {
					_, err = fmt.Print(host.Prompt())
				}
				return err
			})
		},
	}
	command.Flags().BoolVar(&wantsStubs, "stubs", false, "print a .pyi file of the builtins instead")
	s.addSandboxFlags(command)
	return command
}
