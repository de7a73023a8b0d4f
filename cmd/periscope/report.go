package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge/report"
)

func reportCommand() *cobra.Command {
	var pagePath string
	command := &cobra.Command{
		Use:   "report FILE [OTHER] -o PAGE",
		Short: "Show a journal, or two side by side, as an HTML page",
		Long: "Write one HTML page, which needs no network, from a journal: each snippet, what crossed the boundary,\n" +
			"what was refused, and the edits. Two journals stand side by side, from where they part. Nothing is run.",
		Example: `  periscope script --journal run.jsonl experiment.py
  periscope report run.jsonl -o run.html`,
		Args: arguments(1, 2),
		RunE: func(_ *cobra.Command, paths []string) error {
			if pagePath == "" {
				return errors.New("report needs -o PAGE, or -o - for standard output")
			}
			runs, err := readRuns(paths)
			if err != nil {
				return err
			}
			var page bytes.Buffer
			if err := report.Write(&page, runs...); err != nil {
				return err
			}
			if err := savePage(pagePath, page.Bytes()); err != nil {
				return fileError("write the report to", pagePath, err)
			}
			return nil
		},
	}
	command.Flags().StringVarP(&pagePath, "output", "o", "", "write the page to `PAGE`, or with - to standard output")
	return command
}

// readRuns names a run by its file, with the folder only where that tells two apart.
func readRuns(paths []string) (runs []report.Run, _ error) {
	for _, path := range paths {
		read, err := readJournal(path)
		if err != nil {
			return nil, err
		}
		if len(paths) == 1 || filepath.Base(paths[0]) != filepath.Base(paths[1]) {
			path = filepath.Base(path)
		}
		runs = append(runs, report.Run{Name: path, Journal: read})
	}
	return runs, nil
}

// savePage replaces an earlier report, but no other file: in "-o a.jsonl b.jsonl", the name was forgotten.
func savePage(path string, page []byte) error {
	if path == "-" {
		_, err := os.Stdout.Write(page)
		return err
	}
	if existing, err := os.Stat(path); err == nil && existing.Mode().IsRegular() && existing.Size() > 0 {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		head, err := io.ReadAll(io.LimitReader(file, int64(len(report.Opening))))
		if _ = file.Close(); err != nil {
			return err
		}
		if string(head) != report.Opening {
			return errors.New("it exists and is not a report; remove it or choose another name")
		}
	}
	// A page holds what its journal does, which others on this machine may not read.
	return os.WriteFile(path, page, 0o600)
}
