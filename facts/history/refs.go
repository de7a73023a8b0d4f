package history

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

const maxRefs = 10_000

// Refs lists each kind by name.
type Refs struct {
	// DefaultBranch is a name that works as a revision, or nil.
	DefaultBranch  *string `json:"default_branch"`
	Branches       []Ref   `json:"branches"`
	RemoteBranches []Ref   `json:"remote_branches"`
	Tags           []Ref   `json:"tags"`
	IsTruncated    bool    `json:"is_truncated"`
}

// Ref has the commit that it leads to, and the date on which that was committed.
type Ref struct {
	Name   string `json:"name"`
	Commit string `json:"commit"`
	Date   string `json:"date"`
}

// Refs leaves out the tags of blobs and trees.
func (r *Reader) Refs(ctx context.Context) (Refs, error) {
	var refs Refs
	var peelErr error
	lists := map[string]*[]Ref{"heads": &refs.Branches, "remotes": &refs.RemoteBranches, "tags": &refs.Tags}
	clues := branchClues{exists: map[string]bool{}, remoteHeads: map[string]string{}}
	err := r.repository.Refs(ctx, func(ref gitcmd.Ref) {
		kind, name, _ := strings.Cut(strings.TrimPrefix(ref.Name, "refs/"), "/")
		clues.note(kind, name, ref)
		if ref.IsNested {
			if id, err := r.objects.Commit(ctx, ref.Name); err == nil {
				ref.Commit = id
				ref.Date, err = r.objects.CommitDate(ctx, id)
				peelErr = cmp.Or(peelErr, err)
			}
		}
		switch list := lists[kind]; {
		case list == nil || ref.Commit == "" || kind == "remotes" && ref.Target != "":
		case len(*list) == maxRefs:
			refs.IsTruncated = true
		default:
			*list = append(*list, Ref{name, ref.Commit, isoDate(ref.Date)})
		}
	})
	if name := clues.defaultBranch(r.repository.IsBare); name != "" {
		refs.DefaultBranch = &name
	}
	return refs, r.explain(ctx, cmp.Or(err, peelErr))
}

// branchClues holds what tells the default branch, which git doesn't record.
type branchClues struct {
	// exists holds the names of branches, after "heads/" or "remotes/".
	exists map[string]bool
	// remoteHeads maps a remote to the branch that its HEAD names.
	remoteHeads map[string]string
	current     string
	locals      int
}

func (c *branchClues) note(kind, name string, ref gitcmd.Ref) {
	if kind != "tags" {
		c.exists[kind+"/"+name] = true
	}
	if remote, isHead := strings.CutSuffix(name, "/HEAD"); kind == "remotes" && isHead && ref.Target != "" {
		c.remoteHeads[remote] = strings.TrimPrefix(ref.Target, "refs/remotes/"+remote+"/")
	}
	if kind == "heads" {
		c.locals++
	}
	if ref.IsHead {
		c.current = name
	}
}

func (c *branchClues) defaultBranch(isBare bool) string {
	spell := func(remote, branch string) string {
		if c.exists["heads/"+branch] {
			return branch
		} else if c.exists["remotes/"+remote+"/"+branch] {
			return remote + "/" + branch
		}
		return ""
	}
	var names []string
	for _, remote := range append([]string{"origin"}, slices.Sorted(maps.Keys(c.remoteHeads))...) {
		names = append(names, spell(remote, c.remoteHeads[remote]))
	}
	if isBare {
		names = append(names, c.current)
	}
	names = append(names, spell("origin", "main"), spell("origin", "master"), spell("origin", "trunk"))
	if c.locals == 1 {
		names = append(names, c.current)
	}
	return cmp.Or(names...)
}
