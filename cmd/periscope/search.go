package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/cmd/periscope/internal/excerpt"
	"github.com/periscope/periscope/search"
)

func searchCommand(s *settings) *cobra.Command {
	var count int
	command := &cobra.Command{
		Use:   "search web|code|papers QUERY",
		Short: "Search the web, public code or arXiv",
		Long:  "Search the web or public code through Exa, or papers through arXiv. Set EXA_API_KEY to go past Exa's free limit.",
		Example: `  periscope search web idempotency keys
  periscope search papers --json -n 3 'ti:"exactly once" AND cat:cs.DC'`,
		Args:      arguments(2, math.MaxInt),
		ValidArgs: []string{"web", "code", "papers"},
		RunE: func(command *cobra.Command, args []string) error {
			var limit *int
			if command.Flags().Changed("num-results") {
				limit = &count
			}
			result, err := find(command.Context(), args[0], strings.Join(args[1:], " "), limit)
			if err != nil {
				return err
			}
			return printCitations(result, s.isJSON)
		},
	}
	command.Flags().IntVarP(&count, "num-results", "n", 10, "ask for `N` results, from 1 to 100")
	s.addJSONFlag(command)
	return command
}

func find(ctx context.Context, kind, query string, limit *int) (search.Result, error) {
	config, err := search.ConfigFromEnv(os.Getenv)
	if err != nil {
		return search.Result{}, err
	}
	client, err := search.New(config, nil)
	if err != nil {
		return search.Result{}, err
	}
	defer client.Close()
	defer startSpinner("searching").stop()
	switch kind {
	case "web":
		return client.Web(ctx, query, search.WebOptions{NumResults: limit}), nil
	case "code":
		return client.Code(ctx, query, search.CodeOptions{NumResults: limit}), nil
	case "papers":
		return client.Papers(ctx, query, search.PapersOptions{NumResults: limit}), nil
	}
	return search.Result{}, fmt.Errorf("can't search %q: choose web, code or papers", kind)
}

func printCitations(result search.Result, isJSON bool) (err error) {
	switch {
	case isJSON:
		err = printJSON(os.Stdout, result, "  ")
	case result.Error != nil:
	case len(result.Citations) == 0:
		fmt.Fprintln(os.Stderr, "No results.")
	default:
		_, err = fmt.Print(excerpt.Render(result.Citations, excerpt.Options{Width: terminalWidth(), Color: bool(stdoutPalette())}))
		if result.Truncated {
			warn(os.Stderr, "the excerpts were cut to fit EXA_MCP_MAX_BYTES and EXA_MCP_MAX_LINES")
		}
	}
	if result.Error != nil {
		return fmt.Errorf("the search failed (%s): %s", result.Error.Reason, result.Error.Message)
	}
	return err
}
