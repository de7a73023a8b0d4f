package builtins

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/periscope/periscope/sandbox"
)

// peekPatience is how long reading an attribute waits for a group's list. After that, its call does the waiting,
// which a snippet can bound and overlap.
const peekPatience = 2 * time.Second

// ToolGroup makes tools that a snippet calls as name.tool(...), and finds with find_tools. Names that Python
// can't write, or that clash, are changed.
//
// list is asked only when a snippet needs the group, but then at every call, so it must keep its answer: the
// same slice for as long as the tools are the same. Given a context that has ended, it must answer from that or
// fail, and start nothing.
func ToolGroup(name string, list func(context.Context) ([]ToolSpec, error)) Binding {
	return Binding{name: name, kind: sandbox.Group, group: &group{list: list}}
}

type group struct {
	list func(context.Context) ([]ToolSpec, error)

	mu    sync.Mutex
	specs []ToolSpec
	tools []Binding
}

// tools lists a group's tools, by their dotted names.
func (b *Binding) tools(ctx context.Context) ([]Binding, error) {
	g := b.group
	specs, err := g.list(ctx)
	if err != nil || len(specs) == 0 {
		return nil, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(specs) != len(g.specs) || &specs[0] != &g.specs[0] {
		names := make([]string, len(specs))
		for i, spec := range specs {
			names[i] = spec.Name
		}
		g.specs, g.tools = specs, make([]Binding, len(specs))
		for i, name := range pythonNames(names, nil) {
			spec := specs[i]
			spec.Name = b.name + "." + name
			g.tools[i] = SchemaTool(spec)
		}
	}
	return g.tools, nil
}

func (b *Binding) tool(tools []Binding, name string) (*Binding, error) {
	at := slices.IndexFunc(tools, func(tool Binding) bool { return tool.name == name })
	switch {
	case at < 0:
		return nil, raise("AttributeError", fmt.Sprintf("%s has no tool '%s'", b.name, strings.TrimPrefix(name, b.name+".")))
	case tools[at].flaw != nil:
		return nil, fmt.Errorf("%s can't be called: %w", name, tools[at].flaw)
	}
	return &tools[at], nil
}

// startInGroup serves a [sandbox.Group]. A tool's arguments are checked at its call if the list is at hand, and else when it has come.
func (b *Binding) startInGroup(host Host, call sandbox.Call) (sandbox.Work, error) {
	if call.Name == b.name {
		return host.Admit("", call, func(ctx context.Context) (json.RawMessage, error) { return b.answer(ctx, call.Args) })
	}
	start := func(tools []Binding) (sandbox.Work, error) {
		tool, err := b.tool(tools, call.Name)
		if err != nil {
			return nil, err
		}
		return tool.start(tool, host, call)
	}
	ended, end := context.WithCancel(context.Background())
	end()
	tools, err := b.tools(ended)
	if err != nil {
		return host.Admit(Tools, call, func(ctx context.Context) (json.RawMessage, error) {
			tools, err := b.tools(ctx)
			if err != nil {
				return nil, err
			}
			work, err := start(tools)
			if err != nil {
				return nil, err
			}
			return work(ctx)
		})
	}
	work, refusal := start(tools)
	if refusal == nil {
		return host.Admit(Tools, call, work)
	}
	// A replay has no list to check arguments by, so the host must see the refusal too.
	if work, err = host.Admit("", call, func(context.Context) (json.RawMessage, error) { return nil, refusal }); err == nil {
		_, err = work(context.Background())
	}
	return nil, err
}

func (b *Binding) answer(ctx context.Context, args json.RawMessage) (json.RawMessage, error) {
	var question [2]string
	if err := json.Unmarshal(args, &question); err != nil {
		return nil, b.typeError("is not callable")
	}
	if question[0] == "peek" {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, peekPatience)
		defer cancel()
	}
	tools, err := b.tools(ctx)
	switch {
	case err != nil && question[0] == "peek":
		return json.RawMessage("null"), nil
	case err != nil:
		return nil, err
	case question[0] == "help" && question[1] != "":
		tool, err := b.tool(tools, b.name+"."+question[1])
		if err != nil {
			return nil, err
		}
		return Marshal(tool.help())
	}
	var names, lines []string
	for _, tool := range tools {
		names = append(names, strings.TrimPrefix(tool.name, b.name+"."))
		if question[0] == "help" {
			lines = append(lines, strings.TrimSpace("async "+tool.signature()+"\n"+indented(tool.summary())))
		}
	}
	if question[0] == "help" {
		return Marshal(strings.Join(append([]string{fmt.Sprintf("%s has %d tools.", b.name, len(tools))}, lines...), "\n"))
	}
	return Marshal(names)
}

// nameGroups gives each group a name that nothing else has.
func nameGroups(all []Binding) {
	var groups []*Binding
	var names []string
	for i := range all {
		if all[i].group != nil {
			groups, names = append(groups, &all[i]), append(names, all[i].name)
		}
	}
	for i, name := range pythonNames(names, func(name string) bool {
		return sandbox.IsPythonBuiltin(name) || slices.ContainsFunc(all, func(b Binding) bool { return b.group == nil && b.name == name })
	}) {
		groups[i].name, groups[i].group = name, &group{list: groups[i].group.list}
		groups[i].doc = "Tools, each called as await " + name + ".tool(...). help(" + name + ") lists them."
	}
}
