// Command periscope runs model-written Python in a sandbox that can look at a workspace and touch nothing.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	_ "github.com/periscope/periscope/cmd/periscope/internal/earlyworker"
	"github.com/periscope/periscope/sandbox"
)

// exitStatus ends the command with that status. Whatever caused it has been reported.
type exitStatus int

const (
	exitOK exitStatus = iota
	exitException
	exitUsage
	exitLimit
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func statusOf(result sandbox.Result) exitStatus {
	switch result.Status {
	case sandbox.StatusOK:
		return exitOK
	case sandbox.StatusLimit:
		return exitLimit
	}
	return exitException
}

func main() {
	// Cobra ignores a failure to print its help.
	root, help := rootCommand(), &checkedWriter{out: os.Stdout}
	root.SetOut(help)
	err := root.ExecuteContext(context.Background())
	if err == nil {
		err = help.err
	}
	status := exitOK
	if err != nil && !errors.As(err, &status) {
		complain(err)
		status = exitUsage
	}
	os.Exit(int(status))
}

// complain reports a usage or host error in one line.
func complain(err error) {
	fmt.Fprintln(os.Stderr, "periscope: "+printable(strings.ReplaceAll(err.Error(), "\n", "; ")))
}

func rootCommand() *cobra.Command {
	// Double-clicking the program on Windows opens the REPL, so there is nothing to warn of.
	cobra.MousetrapHelpText = ""
	s := &settings{}
	root := &cobra.Command{
		Use:   "periscope",
		Short: "Run model-written Python where it can see a workspace and touch nothing",
		Long: "Periscope runs model-written Python in a sandbox. Snippets reach only what you grant: facts, files,\n" +
			"history, search and tools. Their edits wait for you. With no command, it opens the REPL.\n\n" +
			"Exit status: 0 success, 1 uncaught exception, 2 usage or host error, 3 a limit ended the snippet.",
		Example: `  periscope run -c 'git()["branch"]'
  periscope facts -C ../shop
  periscope tour`,
		Args: unknownCommand,
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("version") {
				return printVersion()
			}
			return s.repl(command, args)
		},
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, command.CommandPath())
	})
	root.PersistentFlags().StringVarP(&s.options.Dir, "directory", "C", "", "use `DIR` as the workspace instead of the current folder")
	_ = root.MarkPersistentFlagDirname("directory")
	root.Flags().Bool("version", false, "print the version")
	s.addSessionFlags(root)
	s.addJSONFlag(root)
	root.AddCommand(
		runCommand(s), replCommand(s), scriptCommand(s), mcpCommand(s), serveCommand(s), rerunCommand(), promptCommand(s),
		factsCommand(s), digestCommand(s), searchCommand(s), reportCommand(), tourCommand(), doctorCommand(s), versionCommand(),
	)
	return root
}

func unknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	hint := "see periscope --help"
	if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		hint = "did you mean periscope " + near[0] + "?"
	} else if strings.HasSuffix(args[0], ".py") {
		hint = "to run it: periscope run " + args[0]
	}
	return fmt.Errorf("unknown command %q (%s)", args[0], hint)
}

// arguments accepts between least and most arguments, and otherwise shows how the command is used.
func arguments(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing (usage: periscope %s)", command.Use)
		case len(args) > most:
			return fmt.Errorf("unexpected argument %q (usage: periscope %s)", args[most], command.Use)
		}
		return nil
	}
}
