package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge"
)

func factsCommand(s *settings) *cobra.Command {
	var wantsContext bool
	command := &cobra.Command{
		Use:   "facts",
		Short: "Show what snippets can learn about the workspace",
		Example: `  periscope facts
  periscope facts --json -C ../shop
  periscope facts --context`,
		Args: arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			return s.withHost(func(host *bridge.Host) error {
				if wantsContext {
					project, err := host.ProjectContext(command.Context())
					if err != nil {
						return err
					}
					return printJSON(os.Stdout, project, "  ")
				}
				// What could be read is shown before the error for what couldn't.
				snapshot, readErr := host.Snapshot(command.Context())
				if snapshot == nil {
					return readErr
				}
				var err error
				if s.isJSON {
					err = printJSON(os.Stdout, snapshot, "  ")
				} else {
					_, err = fmt.Print(summarise(snapshot, readErr == nil, stdoutPalette(), terminalWidth()))
				}
				for _, warning := range snapshot.Warnings {
					warn(os.Stderr, warning)
				}
				return errors.Join(readErr, err)
			})
		},
	}
	command.Flags().BoolVar(&wantsContext, "context", false, "print the project context: the facts in brief, as JSON for a model's prompt")
	s.addJSONFlag(command)
	s.addFilterFlags(command)
	return command
}
