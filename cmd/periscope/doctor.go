package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/sandbox"
	"github.com/periscope/periscope/search"
)

// finding is one line of the doctor's report.
type finding struct {
	Name string `json:"name"`
	// Status is ok, off (missing, but no fault) or failed.
	Status string `json:"status"`
	Detail string `json:"detail"`
}

const (
	works  = "ok"
	isOff  = "off"
	failed = "failed"
)

func doctorCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Report what works on this machine",
		Long:  "Report on git, the workspace, each layer of containment and the search settings. It contacts no service.",
		Args:  arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			ctx, cancel := context.WithTimeout(command.Context(), time.Minute)
			defer cancel()
			workspace, err := facts.NewWorkspace(s.options.Dir)
			if err != nil {
				return err
			}
			findings := slices.Concat(examineGit(ctx, workspace), examineSandbox(ctx), examineSearch())
			if s.isJSON {
				err = printJSON(os.Stdout, findings, "  ")
			} else {
				err = printFindings(findings)
			}
			if err == nil && slices.ContainsFunc(findings, func(f finding) bool { return f.Status == failed }) {
				return exitUsage
			}
			return err
		},
	}
	s.addJSONFlag(command)
	return command
}

func printFindings(findings []finding) error {
	colours := stdoutPalette()
	for _, f := range findings {
		status := colours.paint(map[string]string{works: green, isOff: yellow, failed: red}[f.Status], fmt.Sprintf("%-6s", f.Status))
		fmt.Printf("%s  %-21s %s\n", status, f.Name, printable(strings.ReplaceAll(f.Detail, "\n", "; ")))
	}
	return printVersion()
}

func examineGit(ctx context.Context, workspace *facts.Workspace) []finding {
	program := finding{"git", isOff, "not on PATH, so git() raises in a repository"}
	if version, err := exec.CommandContext(ctx, "git", "--version").Output(); err == nil {
		program = finding{"git", works, strings.TrimSpace(string(version))}
	} else if !errors.Is(err, exec.ErrNotFound) {
		program = finding{"git", failed, "git --version: " + err.Error()}
	}
	folder := finding{"workspace", works, workspace.Root() + ", a git repository"}
	if git, err := workspace.Git(ctx); err != nil {
		folder = finding{"workspace", failed, err.Error()}
	} else if git == nil {
		folder.Detail = workspace.Root() + ", not a git repository"
	}
	return []finding{program, folder}
}

func examineSandbox(ctx context.Context) []finding {
	layers, err := tryWorker(ctx)
	if err != nil {
		return []finding{{"sandbox", failed, err.Error()}}
	}
	findings := []finding{{"sandbox", works, "a worker ran a snippet"}}
	for _, layer := range layers {
		status := isOff
		if layer.IsActive {
			status = works
		}
		findings = append(findings, finding{layer.Name, status, layer.Detail})
	}
	return findings
}

func tryWorker(ctx context.Context) ([]sandbox.Layer, error) {
	session, err := sandbox.NewSession(sandbox.Config{})
	if err != nil {
		return nil, err
	}
	defer session.Close()
	result, err := session.Run(ctx, "6 * 7")
	switch {
	case err != nil:
		return nil, err
	case result.Error != nil:
		return nil, fmt.Errorf("6 * 7 raised %s: %s", result.Error.Type, result.Error.Message)
	case result.Value == nil || *result.Value != "42":
		return nil, errors.New("6 * 7 did not give 42")
	}
	return session.Layers(ctx)
}

func examineSearch() []finding {
	config, err := search.ConfigFromEnv(os.Getenv)
	if err != nil {
		return []finding{{"search settings", failed, err.Error()}}
	}
	effective := search.EffectiveConfig(config)
	key := finding{"Exa key", isOff, "not set, so Exa's free limit applies; set EXA_API_KEY"}
	if effective.HasKey {
		key = finding{"Exa key", works, "set"}
	}
	return []finding{{"search settings", works, effective.Endpoint + " and " + effective.ArxivEndpoint + " (not contacted)"}, key}
}
