package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/digest"
)

func digestCommand(s *settings) *cobra.Command {
	var options digest.Options
	command := &cobra.Command{
		Use:   "digest",
		Short: "Print a short orientation to the working directory, for a model's prompt",
		Example: `  periscope digest --ranked
  periscope digest --task "$(cat report.md)" --max-bytes 4000
  periscope digest -C services/cart --failing TestCheckout --failing TestRefund`,
		Args: arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if options.MaxBytes == 0 {
				return errors.New("--max-bytes can't be 0")
			}
			options.IsRanked = options.IsRanked || command.Flags().Changed("task")
			return s.withHost(func(host *bridge.Host) error {
				wait := startSpinner("reading the repository")
				text, err := host.DigestWith(command.Context(), options)
				if wait.stop(); err == nil {
					_, err = fmt.Print(text)
				}
				return err
			})
		},
	}
	flags := command.Flags()
	flags.BoolVar(&options.IsRanked, "ranked", false, "outline the files that matter most, not the shallowest")
	flags.StringVar(&options.Task, "task", "", "outline the files that matter for the task or bug report in `TEXT`")
	flags.IntVar(&options.MaxBytes, "max-bytes", digest.MaxBytes, "print at most `N` bytes")
	flags.StringArrayVar(&options.FailingTests, "failing", nil, "list `TEST` as failing before any change; repeat it for more")
	s.addFilterFlags(command)
	return command
}
