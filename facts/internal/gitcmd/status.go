package gitcmd

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Status is the state of a repository. An empty string is an absent value, and each list is sorted.
type Status struct {
	Branch, Head, Upstream string
	// GoneUpstream is the configured upstream, when no such branch exists.
	GoneUpstream           string
	Ahead, Behind, Stashes int

	Modified, Untracked, Added, Changed, Removed, Missing, Conflicting []string

	SkippedFilters []string
}

// Status takes two processes, or three for a bare repository.
func (r *Repository) Status(ctx context.Context) (*Status, error) {
	own, err := r.readConfig(ctx)
	if err != nil {
		return nil, err
	}
	if r.IsBare || own.isBare && !r.IsLinkedWorktree() {
		return r.bareStatus(ctx)
	}
	// Looking into a submodule would run its filters, and detecting renames would fetch in a partial clone.
	output, err := r.run(ctx, r.Root, append(own.withoutFilters(), r.workTree(),
		"status", "--porcelain=v2", "-z", "--branch", "--ahead-behind", "--show-stash",
		"--untracked-files=normal", "--ignore-submodules=dirty", "--no-renames")...)
	if err != nil {
		return nil, err
	}
	status, err := parseStatus(output)
	if err != nil {
		return nil, err
	}
	status.SkippedFilters = own.filters
	// "(detached)" is also a valid name for a branch.
	if status.Branch == "(detached)" && firstLine(filepath.Join(r.GitDir, "HEAD")) != "ref: refs/heads/(detached)" {
		status.Branch = ""
	}
	if status.Stashes == 0 {
		// Before 2.35, git leaves the count out.
		status.Stashes = strings.Count(readMetadata(filepath.Join(r.CommonDir, "logs", "refs", "stash")), "\n")
	}
	return status, nil
}

// stagedFile is one side of a possible rename.
type stagedFile struct{ path, object string }

func parseStatus(output string) (*Status, error) {
	status := &Status{}
	var added, removed []stagedFile
	for _, record := range records(output) {
		kind, rest, _ := strings.Cut(record, " ")
		switch kind {
		case "#":
			status.parseHeader(rest)
		case "?":
			status.Untracked = append(status.Untracked, rest)
		case "u":
			fields := strings.SplitN(rest, " ", 10)
			status.Conflicting = append(status.Conflicting, fields[len(fields)-1])
		default:
			fields := strings.SplitN(rest, " ", 8)
			if kind != "1" || len(fields) != 8 || len(fields[0]) != 2 {
				return nil, fmt.Errorf("git status printed a line that is not understood: %q", record)
			}
			staged, unstaged, inHead, inIndex, path := fields[0][0], fields[0][1], fields[5], fields[6], fields[7]
			switch staged {
			case '.':
			case 'A':
				added = append(added, stagedFile{path, inIndex})
			case 'D':
				removed = append(removed, stagedFile{path, inHead})
			default:
				status.Changed = append(status.Changed, path)
			}
			switch unstaged {
			case '.':
			case 'D':
				status.Missing = append(status.Missing, path)
			default:
				status.Modified = append(status.Modified, path)
			}
		}
	}
	status.pairRenames(added, removed)
	return status, nil
}

func (s *Status) parseHeader(header string) {
	switch key, value, _ := strings.Cut(header, " "); key {
	case "branch.oid":
		if value != "(initial)" {
			s.Head = value
		}
	case "branch.head":
		s.Branch = value
	case "branch.upstream":
		// It is gone unless branch.ab follows. A branch with no commit has nothing to compare.
		if s.Head == "" {
			s.Upstream = value
		} else {
			s.GoneUpstream = value
		}
	case "branch.ab":
		s.Upstream, s.GoneUpstream = s.GoneUpstream, ""
		ahead, behind, _ := strings.Cut(value, " -")
		s.Ahead, _ = strconv.Atoi(ahead)
		s.Behind, _ = strconv.Atoi(behind)
	case "stash":
		s.Stashes, _ = strconv.Atoi(value)
	}
}

// pairRenames counts a removal and an addition of the same object as one change, under the new path.
func (s *Status) pairRenames(added, removed []stagedFile) {
	sources := map[string][]string{}
	for _, file := range removed {
		sources[file.object] = append(sources[file.object], file.path)
	}
	for _, file := range added {
		if paths := sources[file.object]; len(paths) > 0 {
			sources[file.object] = paths[1:]
			s.Changed = append(s.Changed, file.path)
		} else {
			s.Added = append(s.Added, file.path)
		}
	}
	for _, paths := range sources {
		s.Removed = append(s.Removed, paths...)
	}
	slices.Sort(s.Changed)
	slices.Sort(s.Removed)
}

// bareStatus asks for the branch and the commit alone: `git status` needs a working tree.
func (r *Repository) bareStatus(ctx context.Context) (*Status, error) {
	branch, err := r.run(ctx, r.Root, "branch", "--show-current")
	if err != nil {
		return nil, err
	}
	head, err := r.run(ctx, r.Root, "rev-parse", "--quiet", "--verify", "HEAD")
	// It exits with 1, silently, when there is no commit.
	if exit, isSilent := errors.AsType[*exec.ExitError](err); err != nil && !(isSilent && exit.ExitCode() == 1) {
		return nil, err
	}
	return &Status{Branch: strings.TrimSpace(branch), Head: strings.TrimSpace(head)}, nil
}
