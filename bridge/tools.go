package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/periscope/periscope/bridge/internal/mcpclient"
	"github.com/periscope/periscope/sandbox"
)

// ToolCall is a call that waits for the user's approval: its Server, its Tool, and its Arguments as a JSON object.
type ToolCall = mcpclient.ToolCall

// BriefPrompt is [Host.Prompt] made to fit in room bytes.
func (h *Host) BriefPrompt(room int) string { return h.table.Brief(h.limits(), room) }

// HasTools reports whether snippets can call functions or servers of yours, whose effects the host doesn't know.
func (h *Host) HasTools() bool { return h.table.HasTools() }

// AppliesEdits reports whether a snippet that succeeds has its edits written to the disk.
func (h *Host) AppliesEdits() bool { return h.options.Apply }

func (h *Host) limits() sandbox.Limits {
	limits := h.options.Limits
	return sandbox.Limits{
		Timeout:   cmp.Or(limits.Timeout, sandbox.DefaultTimeout),
		Memory:    cmp.Or(limits.Memory, sandbox.DefaultMemory),
		MaxOutput: cmp.Or(limits.MaxOutput, sandbox.DefaultMaxOutput),
	}
}

// noteOptions tells the descriptions what the capabilities don't.
func (h *Host) noteOptions() {
	if h.options.Apply {
		h.table.Note("They go to disk if the snippet succeeds.")
	}
	if len(h.options.Libraries) > 0 {
		h.table.Note("Packages on sys.path can be imported.")
	}
}

// toolsFileGlobs hides the tools file, if it has env or headers, from a snippet that may read files.
func (h *Host) toolsFileGlobs() []string {
	if !h.servers.HasSecrets() {
		return nil
	}
	path, err := filepath.Abs(h.options.ToolsFile)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return nil // Only a pipe has been read and has no path.
	}
	return []string{strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(filepath.ToSlash(path))}
}

// isNamed reports whether a recorded call is of one of names, or of a tool in a group among them.
func isNamed(names []string, call string) bool {
	group, _, _ := strings.Cut(call, ".")
	return slices.Contains(names, call) || slices.Contains(names, group)
}

// cancelPatience is how much later than in the recording a replayed snippet may cancel a call.
const cancelPatience = 5 * time.Second

// awaitCancelling replays a tool call that never answered, so that a timeout around it strikes again.
func awaitCancelling(line recordedCall) sandbox.Work {
	return func(ctx context.Context) (json.RawMessage, error) {
		select {
		case <-ctx.Done():
		case <-time.After(time.Duration(line.CancelledMS)*time.Millisecond + cancelPatience):
		}
		return nil, line.Error
	}
}
