// Package bridge is the host. It keeps the snapshot of a workspace, opens sandboxed sessions that
// can read it, runs host commands, and records and replays what snippets asked for.
package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/periscope/periscope/bridge/internal/mcpclient"
	_ "github.com/periscope/periscope/bridge/internal/slimworker" // for its effect on a worker
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
	"github.com/periscope/periscope/search"
)

// Options set up a Host. The zero value serves the current folder, with facts and search.
type Options struct {
	// Dir is the working directory.
	Dir string
	// Allow adds to the default capabilities, facts and search. Deny wins over both.
	Allow, Deny []builtins.Capability
	// Hide takes the files that its globs match out of reach, and Expose brings ignored ones in. See [facts.Filter].
	Hide, Expose []string
	// Libraries are folders that snippets may read and import from, whatever else is granted.
	Libraries []string
	// Apply writes each snippet's edits to the disk if it succeeds, and rolls them back if it fails.
	Apply bool
	// Patch gets what a session still has staged, as a patch in one write, when it closes.
	Patch io.Writer
	// Functions are builtins of your own, made by [builtins.Func], [builtins.Tool] and their like.
	Functions []builtins.Binding
	// ToolsFile names a JSON file of mcpServers, whose tools snippets may call. Each server starts on first need.
	ToolsFile string
	// Approve asks the user about a call of a tool that the file lists under "ask". With nil, such calls are refused.
	Approve func(context.Context, ToolCall) (bool, error)
	// Search serves the search builtins, and stays yours to close. By default, the first search makes one from the environment.
	Search *search.Client
	// MaxAge drops facts of that age before a snippet runs. Zero keeps them until Reload.
	MaxAge time.Duration
	// Record gets one line of JSON, in one write, for each call that a snippet makes.
	Record io.Writer
	// Replay answers every call from a recording. New reads it to its end.
	Replay io.Reader
	// KeepSpare has a worker ready for each session after the first, at the cost of one idle process. See [sandbox.Spare].
	KeepSpare bool
	// LiveOnMiss makes a call that Replay can't answer for real, with a warning, and lets host commands act.
	LiveOnMiss bool
	// Journal gets the journal of the host's first session, each line in one write. A restored one starts with its past.
	Journal io.Writer
	// MaxJournal is how many bytes of its journal each session keeps in memory, for Save and Fork. Zero keeps none.
	MaxJournal int64

	// The rest are as in [sandbox.Config].
	Limits     sandbox.Limits
	Inputs     map[string]json.RawMessage
	InProcess  bool
	WorkerPath string
	Seed       *int64
	Now        *time.Time
}

// ErrReplay is wrapped by the error for a recording that can't be read.
var ErrReplay = errors.New("not a valid recording")

var errReplaying = errors.New("a replay has no workspace")

// Host serves any number of sessions from one snapshot. It is safe for concurrent use.
type Host struct {
	options Options
	// spare is nil unless one is kept.
	spare   *sandbox.Spare
	granted []builtins.Capability
	table   *builtins.Table
	// libraries is Options.Libraries, resolved.
	libraries []string
	absent    map[string]string
	player    *player   // nil unless replaying
	recorder  *recorder // nil unless recording
	servers   mcpclient.Servers

	isJournalTaken atomic.Bool
	openSessions   atomic.Int64
	// hasApplied says that a recording no longer describes the disk.
	hasApplied atomic.Bool

	mu        sync.Mutex
	cache     *cache
	ownSearch *search.Client
}

// New makes a host. It reads no fact until one is asked for.
func New(options Options) (*Host, error) {
	granted, err := grant(options.Allow, options.Deny)
	if err != nil {
		return nil, err
	}
	h := &Host{options: options, granted: granted}
	if options.KeepSpare {
		h.spare = new(sandbox.Spare)
	}
	if (options.Apply || options.Patch != nil) && !h.Allows(builtins.Edits) {
		return nil, errors.New("there are no edits to apply or write as a patch without the edits capability: --allow edits")
	}
	if options.LiveOnMiss && options.Replay == nil {
		return nil, errors.New("--on-miss is for a replay: --replay FILE")
	}
	if h.servers, err = mcpclient.Read(options.ToolsFile, options.Approve); err != nil {
		return nil, err
	}
	if h.table, err = builtins.NewTable(granted, slices.Concat(options.Functions, h.servers.Groups())); err != nil {
		return nil, err
	}
	h.absent = h.table.Absent()
	h.noteOptions()
	if err := h.openWorkspace(); err != nil {
		return nil, err
	}
	if options.Replay != nil {
		if h.player, err = newPlayer(options.Replay, h.callNames(), h.table); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrReplay, err)
		}
	}
	if options.Record != nil {
		h.recorder = &recorder{out: options.Record, secrets: exaKeys(os.Getenv)}
	}
	return h, nil
}

func (h *Host) openWorkspace() error {
	filter := facts.Filter{Hide: slices.Concat(h.options.Hide, h.toolsFileGlobs()), Expose: slices.Clone(h.options.Expose)}
	if err := filter.Check(); err != nil {
		return err
	}
	first, err := facts.NewWorkspace(cmp.Or(h.options.Dir, "."))
	if err != nil {
		return err
	}
	filter.Bases = slices.Compact([]string{first.Root(), first.Dir()})
	for _, dir := range h.options.Libraries {
		// A replay takes its libraries from the recording.
		if resolved, err := view.ResolveFolder(dir); err == nil {
			h.libraries = append(h.libraries, resolved)
		} else if h.options.Replay == nil || h.options.LiveOnMiss {
			return fmt.Errorf("the library %w", err)
		}
	}
	h.cache, err = newCache(first.Dir(), filter)
	return err
}

// callNames lists all that a recording can answer.
func (h *Host) callNames() []string {
	names := slices.AppendSeq([]string{digestCall, applyCall, layoutCall, statCall, listCall, readCall}, maps.Keys(h.absent))
	for _, function := range h.table.Functions(nil) {
		names = append(names, function.Name)
	}
	return names
}

// isOffline is true of a replay that may not turn to the workspace.
func (h *Host) isOffline() bool { return h.player != nil && !h.options.LiveOnMiss }

// Allows reports whether snippets have a capability.
func (h *Host) Allows(capability builtins.Capability) bool {
	return slices.Contains(h.granted, capability)
}

// Prompt is the tool description for a model: the granted builtins, the modules and the limits.
func (h *Host) Prompt() string { return h.table.Prompt(h.limits()) }

// Stubs is a .pyi file that declares the granted builtins.
func (h *Host) Stubs() string { return h.table.Stubs() }

// searchClient is shared by all sessions, so that they keep to one pace.
func (h *Host) searchClient() (*search.Client, error) {
	if h.options.Search != nil {
		return h.options.Search, nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ownSearch != nil {
		return h.ownSearch, nil
	}
	config, err := search.ConfigFromEnv(os.Getenv)
	if err == nil {
		h.ownSearch, err = search.New(config, nil)
	}
	return h.ownSearch, err
}

// Close releases the host's connections, and ends its tool servers. Close its sessions first.
func (h *Host) Close() error {
	if h.spare != nil {
		h.spare.Close()
	}
	h.servers.Close()
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ownSearch == nil {
		return nil
	}
	return h.ownSearch.Close()
}
