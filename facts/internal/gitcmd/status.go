package gitcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

	// Staged has every path at which the index differs from Head, both sides of a rename too, in git's order.
	Staged []string

	SkippedFilters []string
	// Unknown says what could not be read, and why.
	Unknown string

	// UnstagedSubmodules were moved or deleted, and stand in Modified or Missing unless they are ignored.
	UnstagedSubmodules []string
}

// Status usually takes two processes.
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
	var status *Status
	if _, isRefused := errors.AsType[*Refusal](err); isRefused && own.isPartial {
		status, err = r.statusWithoutTrees(ctx, own)
	} else if err == nil {
		status, err = parseStatus(output)
	}
	if err == nil {
		err = r.dropIgnoredSubmodules(ctx, own, status)
	}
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
			if staged != '.' {
				status.Staged = append(status.Staged, path)
			}
			switch staged {
			case '.':
			case 'A':
				added = append(added, stagedFile{path, inIndex})
			case 'D':
				removed = append(removed, stagedFile{path, inHead})
			default:
				status.Changed = append(status.Changed, path)
			}
			if fields[1][0] == 'S' && (unstaged == 'M' || unstaged == 'D') {
				status.UnstagedSubmodules = append(status.UnstagedSubmodules, path)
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

// dropIgnoredSubmodules honours "ignore = all", which the option that keeps git out of submodules overrides.
func (r *Repository) dropIgnoredSubmodules(ctx context.Context, own config, status *Status) error {
	if len(status.UnstagedSubmodules) == 0 {
		return nil
	}
	declared, names := map[string]string{}, map[string]string{}
	if len(r.SubmodulePaths()) > 0 {
		output, err := r.run(ctx, r.Root, "config", "--file=.gitmodules", "--no-includes", "--list", "-z")
		if err != nil {
			return err
		}
		for _, setting := range records(output) {
			key, value, _ := strings.Cut(setting, "\n")
			if declared[key] = value; strings.HasSuffix(key, ".path") {
				names[value] = strings.TrimSuffix(key, ".path")
			}
		}
	}
	isIgnored := func(path string) bool {
		key := names[path] + ".ignore"
		return slices.Contains(status.UnstagedSubmodules, path) &&
			cmp.Or(own.settings[key], declared[key], own.settings["diff.ignoresubmodules"]) == "all"
	}
	status.Modified, status.Missing = slices.DeleteFunc(status.Modified, isIgnored), slices.DeleteFunc(status.Missing, isIgnored)
	return nil
}
