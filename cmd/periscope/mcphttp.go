package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge/mcpserver"
)

const tokenVariable = "PERISCOPE_TOKEN"

// httpSettings holds the flags of mcp --http.
type httpSettings struct {
	address string
	options mcpserver.HTTPOptions
}

func (h *httpSettings) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&h.address, "http", "", "serve Streamable HTTP at `ADDRESS`, with a session for each client")
	flags.StringVar(&h.options.Token, "token", "", "with --http, demand the bearer `TOKEN` (default $"+tokenVariable+", which ps doesn't show)")
	flags.Func("max-sessions", "with --http, serve at most `N` clients at once (default 32)", func(text string) (err error) {
		if h.options.MaxSessions, err = strconv.Atoi(text); err != nil || h.options.MaxSessions < 1 {
			return errors.New("want a whole number above zero")
		}
		return nil
	})
	flags.Func("max-idle", "with --http, end a session after `DURATION` without a request (default 30m)", func(text string) (err error) {
		h.options.MaxIdle, err = parseDuration(text)
		return err
	})
}

func (h *httpSettings) check(command *cobra.Command) error {
	flags := command.Flags()
	for _, name := range []string{"token", "max-sessions", "max-idle"} {
		if flags.Changed(name) && !flags.Changed("http") {
			return fmt.Errorf("--%s needs --http", name)
		}
	}
	switch {
	case flags.Changed("http") && h.address == "":
		return errors.New("--http needs an address, such as 127.0.0.1:8400")
	case flags.Changed("http") && flags.Changed("patch"):
		return errors.New("--patch is for one session, and --http serves many; use the prompt diff")
	case flags.Changed("http") && (flags.Changed("journal") || flags.Changed("resume")):
		return errors.New("--journal and --resume are for one session, and --http serves many")
	}
	return nil
}

func (h *httpSettings) serve(ctx context.Context, o *opener, hangups <-chan os.Signal) error {
	options := h.options
	options.Token, options.Notices, options.Version = cmp.Or(options.Token, os.Getenv(tokenVariable)), os.Stderr, currentVersion()
	listener, err := mcpserver.Listen(h.address, options.Token)
	if err != nil {
		return fmt.Errorf("can't serve HTTP: %w", err)
	}
	host, err := o.sharedHost(nil)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	defer host.Close()
	go func() {
		for range hangups {
			if _, err := host.Reload(ctx); err != nil {
				complain(err)
			}
		}
	}()
	fmt.Fprintf(os.Stderr, "Serving MCP at http://%s/mcp\n", listener.Addr())
	return mcpserver.ServeHTTP(ctx, host, listener, options)
}
