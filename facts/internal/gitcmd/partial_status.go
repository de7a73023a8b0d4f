package gitcmd

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// This file reads what can be known where `git status` can't run.

// bareStatus asks for the branch and the commit alone: `git status` needs a working tree.
func (r *Repository) bareStatus(ctx context.Context) (*Status, error) {
	branch, err := r.run(ctx, r.Root, "branch", "--show-current")
	if refusal, isRefused := errors.AsType[*Refusal](err); isRefused && strings.Contains(refusal.Reason, "safe.bareRepository") {
		return r.statusFromFiles(), nil
	} else if err != nil {
		return nil, err
	}
	head, err := r.Head(ctx)
	return &Status{Branch: strings.TrimSpace(branch), Head: head}, err
}

// isSilentNo recognises the status 1, with no message, by which git says that it found nothing.
func isSilentNo(err error) bool {
	exit, isSilent := errors.AsType[*exec.ExitError](err)
	return isSilent && exit.ExitCode() == 1
}

// statusFromFiles runs no git. Naming the repository to git would get around the user's own setting.
func (r *Repository) statusFromFiles() *Status {
	status := &Status{Unknown: "safe.bareRepository keeps git out of this repository, so branch and head are only what its files plainly say"}
	head := firstLine(filepath.Join(r.GitDir, "HEAD"))
	// With refs in a table, HEAD holds a name that no branch can have.
	if branch, isOnBranch := strings.CutPrefix(head, "ref: refs/heads/"); isOnBranch && branch != ".invalid" && filepath.IsLocal(branch) {
		status.Branch, head = branch, firstLine(filepath.Join(r.CommonDir, "refs", "heads", branch))
		for line := range strings.Lines(readMetadata(filepath.Join(r.CommonDir, "packed-refs"))) {
			if packed, isBranch := strings.CutSuffix(line, " refs/heads/"+branch+"\n"); isBranch && head == "" {
				head = packed
			}
		}
	}
	if isObjectID(head) {
		status.Head = head
	}
	return status
}

func isObjectID(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}

// statusWithoutTrees compares the disk with the index alone, for a partial clone that lacks HEAD's trees.
func (r *Repository) statusWithoutTrees(ctx context.Context, own config) (*Status, error) {
	status, err := r.bareStatus(ctx)
	if err != nil {
		return nil, err
	}
	status.Unknown = "this partial clone lacks part of its last commit, and nothing is fetched, so staged changes are unknown and count as none"
	output, err := r.run(ctx, r.Root, append(own.withoutFilters(), r.workTree(), "ls-files", "-z", "-t",
		"--modified", "--deleted", "--others", "--directory", "--no-empty-directory", "--exclude-standard")...)
	if err != nil {
		return nil, err
	}
	for _, line := range records(output) {
		switch tag, path, _ := strings.Cut(line, " "); {
		case tag == "?":
			status.Untracked = append(status.Untracked, path)
		case tag == "R":
			status.Missing = append(status.Missing, path)
		// A deleted file is listed again, as modified.
		case len(status.Missing) == 0 || status.Missing[len(status.Missing)-1] != path:
			status.Modified = append(status.Modified, path)
		}
	}
	status.Modified, status.Missing = slices.Compact(status.Modified), slices.Compact(status.Missing)
	if status.Branch == "" {
		return status, nil
	}
	output, err = r.run(ctx, r.Root, "for-each-ref", "--format=%(upstream:short) %(upstream:track,nobracket)", "refs/heads/"+status.Branch)
	upstream, track, _ := strings.Cut(strings.TrimSpace(output), " ")
	if status.Upstream = upstream; track == "gone" {
		status.Upstream, status.GoneUpstream = "", upstream
	}
	for part := range strings.SplitSeq(track, ", ") {
		_, _ = fmt.Sscanf(part, "ahead %d", &status.Ahead)
		_, _ = fmt.Sscanf(part, "behind %d", &status.Behind)
	}
	return status, err
}
