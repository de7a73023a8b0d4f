package bridge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const noEditsNotice = "No edits are staged."

func (s *Session) diffCommand(ctx context.Context, output io.Writer) (notice string, _ error) {
	patch, err := s.Diff(ctx)
	if len(patch) == 0 {
		return noEditsNotice, err
	}
	_, err = output.Write(patch)
	return "", err
}

func (s *Session) applyCommand(ctx context.Context) (string, error) {
	if !s.files.HasEdits() {
		return noEditsNotice, nil
	}
	applied, err := s.applyInTurn(ctx)
	if err != nil {
		return "", err
	}
	done := "Applied the staged folders."
	if len(applied.Edits) > 0 {
		done = "Applied: " + listEdits(applied.Edits) + "."
	}
	reloaded, err := s.host.reloadCommand(ctx)
	if err != nil {
		return "", fmt.Errorf("the edits are applied, but %w", err)
	}
	for i, warning := range applied.Warnings {
		applied.Warnings[i] = "warning: " + warning
	}
	return strings.Join(slices.Concat([]string{done}, applied.Warnings, []string{reloaded}), "\n"), nil
}

func (s *Session) discardCommand(ctx context.Context) (string, error) {
	edits, err := s.Discard(ctx)
	if len(edits) == 0 {
		return noEditsNotice, err
	}
	return "Discarded: " + listEdits(edits) + ".", err
}

func (s *Session) recoverCommand(ctx context.Context, argument string) (string, error) {
	done, isKnown := map[string]string{"finish": "Finished", "undo": "Undid"}[argument]
	switch {
	case !isKnown:
		return "", errors.New("/recover takes finish or undo")
	case s.host.isOffline():
		return replayNotice, nil
	}
	names, err := s.Recover(ctx, argument == "undo")
	return fmt.Sprintf("%s the interrupted apply. Files in it: %d.", done, len(names)), err
}
