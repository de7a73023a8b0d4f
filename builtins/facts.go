package builtins

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/sandbox"
)

// guidance has no key but is_found when no file was found.
type guidance struct {
	IsFound bool `json:"is_found"`
	*facts.Instructions
}

type session struct {
	Workspace struct {
		Root    string  `json:"root"`
		Cwd     string  `json:"cwd"`
		VCSKind string  `json:"vcs_kind"`
		Branch  *string `json:"branch"`
		IsDirty *bool   `json:"is_dirty"`
	} `json:"workspace"`
	Env struct {
		Cwd      string  `json:"cwd"`
		User     *string `json:"user"`
		Platform string  `json:"platform"`
		Shell    *string `json:"shell"`
	} `json:"env"`
}

func factBindings() []Binding {
	return []Binding{
		factBinding("git", "None outside a repository. modified to conflicting are counts, not lists; paths has the first 200 of each. "+
			"Staged: added, changed, removed. Unstaged: modified, missing.\n\n"+
			"An untracked folder counts once, and a conflict counts nowhere else. is_stale means behind the "+
			"upstream as last fetched. branch is None only when detached, and head before the first commit.", readGit),
		factBinding("languages", "Most files first; names are lower case. The _pct keys are shares from 0 to 1.\n\n"+
			"primary is the first programming language. Ignored, vendored, generated and binary files don't count.",
			fact(Snapshot.Languages, func(l *facts.Languages) []string { return l.Warnings })),
		factBinding("monorepo", "totals and files count and list manifests by ecosystem (go, node, python...).\n\n"+
			"shape is polylith, workspace, submodules or None.",
			fact(Snapshot.Monorepo, func(m *facts.Monorepo) []string { return m.Warnings })),
		factBinding("repositories", "The root (\".\"), submodules and nested clones.\n\n"+
			"At most 64, sorted by path. is_changes is is_dirty. error is None, or why one couldn't be read: "+
			"then all its other keys but path and root are None.",
			fact(Snapshot.Repositories, func(r *facts.Repositories) []string { return r.Warnings })),
		factBinding("main_agent_instructions", "AGENTS.md or CLAUDE.md.\n\n"+
			"Stacks the user's global file, then each folder's from the root down to the working directory, or to path. "+
			"Files that they import by @path follow them. nested lists those further down. "+
			"With no file, the result is exactly {\"is_found\": False}.", readGuidance),
		bind(Binding{name: "session", capability: Facts, kind: sandbox.Variable, doc: "A dict, not a function.\n\n" +
			"vcs_kind is git or none. Writes to it don't outlast the snippet."}, readSession),
	}
}

func factBinding[In, Out any](name, doc string, read func(context.Context, scope, In) (Out, error)) Binding {
	return bind(Binding{name: name, doc: doc, capability: Facts, kind: sandbox.Untimed}, read)
}

// fact reads a fact that always exists, and passes its warnings on.
func fact[F any](read func(Snapshot, context.Context) (*F, error), warnings func(*F) []string) func(context.Context, scope, struct{}) (F, error) {
	return func(ctx context.Context, from scope, _ struct{}) (none F, _ error) {
		found, err := read(from.Snapshot(), ctx)
		if err != nil {
			return none, err
		}
		from.warnAll(warnings(found))
		return *found, nil
	}
}

func readGit(ctx context.Context, from scope, _ struct{}) (*facts.Git, error) {
	git, err := from.Snapshot().Git(ctx)
	if git != nil {
		from.warnAll(git.Warnings)
	}
	return git, err
}

type guidanceCall struct {
	Path *string `json:"path,omitempty"`
}

func (c guidanceCall) read(ctx context.Context, snapshot Snapshot) (*facts.Instructions, error) {
	if c.Path == nil {
		return snapshot.Instructions(ctx)
	}
	workspace, takesPath := snapshot.(interface {
		InstructionsAt(ctx context.Context, path string) (*facts.Instructions, error)
	})
	if !takesPath {
		return nil, errors.New("this host has instructions for its working directory alone, so leave path out")
	}
	found, err := workspace.InstructionsAt(ctx, *c.Path)
	if errors.Is(err, fs.ErrPermission) {
		return nil, raise("PermissionError", fmt.Sprintf("'%s' is outside the workspace, %s", *c.Path, snapshot.Root()))
	}
	return found, err
}

func readGuidance(ctx context.Context, from scope, call guidanceCall) (guidance, error) {
	found, err := call.read(ctx, from.Snapshot())
	if err != nil {
		return guidance{}, err
	}
	from.warnAll(found.Warnings)
	if !found.IsFound {
		return guidance{}, nil
	}
	return guidance{IsFound: true, Instructions: found}, nil
}

func readSession(ctx context.Context, from scope, none struct{}) (s session, _ error) {
	snapshot := from.Snapshot()
	host, err := snapshot.Host(ctx)
	if err != nil {
		return s, err
	}
	s.Env.Cwd, s.Env.User, s.Env.Platform, s.Env.Shell = host.Cwd, host.User, host.Platform, host.Shell
	w := &s.Workspace
	w.Root, w.Cwd, w.VCSKind = snapshot.Root(), snapshot.Dir(), "git"
	switch git, err := readGit(ctx, from, none); {
	case ctx.Err() != nil:
		return s, ctx.Err()
	case err != nil:
		from.warn("session has no branch or is_dirty: " + err.Error())
	case git == nil:
		w.VCSKind, w.IsDirty = "none", new(false)
	default:
		w.Branch, w.IsDirty = git.Branch, &git.IsDirty
	}
	return s, nil
}
