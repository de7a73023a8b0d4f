// Command experiment forks one session into two strategies for a rename, and compares them in a report.
package main

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/bridge/report"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
)

//go:embed shop/*.py shop/*.key snippets/*.py
var files embed.FS

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: experiment PAGE")
	}
	if err := compare(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func compare(ctx context.Context, pagePath string) error {
	scratch, err := os.MkdirTemp("", "experiment-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := os.CopyFS(scratch, files); err != nil {
		return err
	}
	host, err := bridge.New(bridge.Options{
		Dir:        filepath.Join(scratch, "shop"),
		Allow:      []builtins.Capability{builtins.Edits},
		Deny:       []builtins.Capability{builtins.Search},
		Hide:       []string{"*.key"},
		MaxJournal: 16 << 20, // Fork and Save need a journal.
	})
	if err != nil {
		return err
	}
	defer host.Close()
	start, err := host.NewSession()
	if err != nil {
		return err
	}
	defer start.Close()
	explored, err := run(ctx, start, "explore")
	if err != nil {
		return err
	}
	fmt.Print(explored.Stdout)

	var runs []report.Run
	for _, strategy := range []string{"by_text", "by_word"} {
		kept, err := try(ctx, start, strategy)
		if err != nil {
			return err
		}
		runs = append(runs, report.Run{Name: strategy, Journal: kept})
	}
	var page bytes.Buffer
	if err := report.Write(&page, runs...); err != nil {
		return err
	}
	return os.WriteFile(pagePath, page.Bytes(), 0o600)
}

// try runs a strategy and the check in a fork, which has start's variables but edits of its own.
func try(ctx context.Context, start *bridge.Session, strategy string) (*journal.Journal, error) {
	fork, err := start.Fork(ctx)
	if err != nil {
		return nil, err
	}
	defer fork.Close()
	if _, err := run(ctx, fork, strategy); err != nil {
		return nil, err
	}
	checked, err := run(ctx, fork, "check")
	if err != nil {
		return nil, err
	}
	if checked.Error != nil {
		fmt.Printf("%s: the check raised %s: %s\n", strategy, checked.Error.Type, checked.Error.Message)
	} else {
		fmt.Printf("%s: the check gave %s\n", strategy, checked.Data)
	}
	saved, err := fork.Save(ctx)
	if err != nil {
		return nil, err
	}
	return journal.Read(bytes.NewReader(saved))
}

func run(ctx context.Context, session *bridge.Session, snippet string) (sandbox.Result, error) {
	source, err := files.ReadFile("snippets/" + snippet + ".py")
	if err != nil {
		return sandbox.Result{}, err
	}
	return session.Run(ctx, string(source))
}
