package builtins

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/sandbox"
	"github.com/periscope/periscope/search"
)

// Host is all that the builtins can reach. It has no way to reload or to change directory, so no snippet has.
type Host interface {
	// Snapshot holds the facts that the running snippet sees.
	Snapshot() Snapshot
	// Files lists what ls, cat and rg may read, unless the host is a [Viewer].
	Files(ctx context.Context) (*facts.Inventory, error)
	SearchClient() (*search.Client, error)
	// Admit sees each call whose arguments are good, in order. It may refuse the call, or replace its work.
	Admit(capability Capability, call sandbox.Call, work sandbox.Work) (sandbox.Work, error)
}

// Snapshot is a read-only view of a workspace, whose answers never change.
type Snapshot interface {
	Root() string
	Dir() string
	Host(ctx context.Context) (*facts.Host, error)
	Git(ctx context.Context) (*facts.Git, error)
	Languages(ctx context.Context) (*facts.Languages, error)
	Monorepo(ctx context.Context) (*facts.Monorepo, error)
	Repositories(ctx context.Context) (*facts.Repositories, error)
	Instructions(ctx context.Context) (*facts.Instructions, error)
}

// Table holds the builtins of one host, and which of them are granted.
type Table struct {
	capabilities    []Capability
	granted, denied []Binding
	// notes add to what the descriptions say of files.
	notes []string
	// helps runs beside granted. Sessions share it, so that opening one costs no reflection.
	helps []string
}

// reservedNames are the builtins of the first release, which no program can have named a function after.
const reservedNames = "git languages monorepo repositories main_agent_instructions session search_web search_code search_papers ls cat rg"

// NewTable lists the builtins of the granted capabilities, then the extra ones.
func NewTable(granted []Capability, extra []Binding) (*Table, error) {
	all := withHistory(slices.Concat(factBindings(), searchBindings(), []Binding{pageBinding(granted)}, fileBindings(), symbolBindings()), granted)
	for _, b := range extra {
		if err := b.validate(); err != nil {
			return nil, err
		}
		// A program may have taken a name before it became one of ours.
		all = slices.DeleteFunc(all, func(other Binding) bool {
			return b.group == nil && other.name == b.name && other.capability != "" && !slices.Contains(strings.Fields(reservedNames), b.name)
		})
		if b.group == nil && slices.ContainsFunc(all, func(other Binding) bool { return other.group == nil && other.name == b.name }) {
			return nil, fmt.Errorf("a builtin named %s exists already", b.name)
		}
		all = append(all, b)
	}
	t := &Table{capabilities: granted}
	if slices.ContainsFunc(all, func(b Binding) bool { return b.group != nil }) {
		if !slices.ContainsFunc(all, func(b Binding) bool { return b.group == nil && b.name == findToolsName }) {
			all = append(all, t.findToolsBinding())
		}
		nameGroups(all)
	}
	for _, b := range all {
		if b.capability == "" || slices.Contains(granted, b.capability) {
			t.granted, t.helps = append(t.granted, b), append(t.helps, b.help())
		} else {
			t.denied = append(t.denied, b)
		}
	}
	return t, nil
}

// Functions gives the granted builtins to one sandbox.
func (t *Table) Functions(host Host) []sandbox.Function {
	functions := make([]sandbox.Function, len(t.granted))
	for i := range t.granted {
		b := &t.granted[i]
		start := func(call sandbox.Call) (sandbox.Work, error) {
			if b.group != nil {
				return b.startInGroup(host, call)
			}
			work, err := b.start(b, host, call)
			if err == nil {
				work, err = host.Admit(b.admittedAs(), call, work)
			}
			if err != nil || b.warning == nil {
				return work, err
			}
			return func(ctx context.Context) (json.RawMessage, error) {
				result, err := work(ctx)
				if warning := b.warning(result); warning != "" {
					call.Warn(b.name + " " + warning)
				}
				return result, err
			}, nil
		}
		functions[i] = sandbox.Function{Name: b.name, Doc: t.helps[i], Kind: b.kind, Start: start}
	}
	return t.limitFetches(functions)
}

// Absent maps the name of each denied builtin to the hint that its NameError carries.
func (t *Table) Absent() map[string]string {
	hints := make(map[string]string, len(t.denied))
	for _, b := range t.denied {
		hints[b.name] = b.name + " needs the " + string(b.capability) + " capability, which only the host can grant: --allow " + string(b.capability)
	}
	return hints
}
