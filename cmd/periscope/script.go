package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge"
)

func scriptCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "script FILE",
		Short: "Run the cells of a file in one session",
		Long: "Run the cells of FILE, split by \"# %%\" lines, in one session. A header such as \"# %% /reload\" runs\n" +
			"that host command. A failed cell doesn't stop the rest; the exit status is the worst cell's.",
		Example: `  periscope script --record run.jsonl experiment.py
  periscope script --replay run.jsonl --seed 1 --now 2026-03-14 --json experiment.py`,
		Args: arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			source, err := readSource(args[0])
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
			defer stop()
			s.approveAtTerminal()
			return s.withSession(func(_ *bridge.Host, session *bridge.Session) error {
				return s.console().runCells(ctx, session, args[0], splitCells(source))
			})
		},
	}
	s.addSessionFlags(command)
	s.addJSONFlag(command)
	return command
}

type cell struct {
	// line is the line of the file that the cell's header is on, or 0 before the first header.
	line        int
	title, code string
}

func splitCells(source string) []cell {
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)
	cells := []cell{{}}
	number, start, end := 0, 0, 0
	for line := range strings.Lines(source) {
		number++
		end += len(line)
		comment, isComment := strings.CutPrefix(line, "#")
		title, isHeader := strings.CutPrefix(strings.TrimSpace(comment), "%%")
		if !isComment || !isHeader {
			cells[len(cells)-1].code = source[start:end]
			continue
		}
		cells, start = append(cells, cell{line: number, title: strings.TrimSpace(title)}), end
	}
	return cells
}

// hasCode reports whether source holds more than comments and blank lines.
func hasCode(source string) bool {
	for line := range strings.Lines(source) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return true
		}
	}
	return false
}

func (c console) runCells(ctx context.Context, session *bridge.Session, path string, cells []cell) error {
	worst := exitOK
	for _, cell := range cells {
		if ctx.Err() != nil {
			return max(worst, exitException)
		}
		if isTourDeed(cell) {
			warn(c.stderr, fmt.Sprintf("%s:%d: this lesson needs periscope tour, which acts where it says %q", path, cell.line, cell.title))
		}
		if isHostCommand(cell.title) {
			if err := c.command(ctx, session, cell.title); errors.Is(err, bridge.ErrQuit) {
				break
			} else if err != nil {
				complain(fmt.Errorf("%s:%d: %w", path, cell.line, err))
				worst = max(worst, exitUsage)
			}
		}
		if !hasCode(cell.code) {
			continue
		}
		result, err := c.run(ctx, session, cell.code)
		if err != nil {
			return err
		}
		if result.Error != nil && !c.isJSON {
			fmt.Fprintf(c.stderr, "(in the cell whose line 1 is %s:%d)\n", printable(path), cell.line+1)
		}
		worst = max(worst, statusOf(result))
	}
	return worst
}
