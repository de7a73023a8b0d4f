// Package journal is the format in which a whole session is kept: what ran, what it was told, and what came of it.
// docs/journals.md describes it. A journal is untrusted input, and this package only reads and writes it.
package journal

import (
	"encoding/json"
	"time"

	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// Version is the format's.
const Version = 1

// Journal is a file's content.
type Journal struct {
	Header  Header
	Entries []Entry
	// Warnings say what was left out: a last line that was cut short.
	Warnings []string
}

// Header is the first line: the settings that the session ran under. It grants nothing.
type Header struct {
	Version      int       `json:"periscope_journal"`
	Started      time.Time `json:"started"`
	Capabilities []string  `json:"capabilities"`
	// Functions are the builtins that the embedder or a tools file added.
	Functions []Function                 `json:"functions,omitempty"`
	Advice    Advice                     `json:"advice"`
	Limits    Limits                     `json:"limits"`
	Seed      *int64                     `json:"seed,omitempty"`
	Now       *time.Time                 `json:"now,omitempty"`
	Inputs    map[string]json.RawMessage `json:"inputs,omitempty"`
	// Hide has the globs of --hide.
	Hide []view.Text `json:"hide,omitempty"`
	// IsRedacted says that a secret was taken out of this line.
	IsRedacted bool `json:"is_redacted,omitempty"`
}

// Function describes a builtin that no capability brings.
type Function struct {
	Name string       `json:"name"`
	Kind sandbox.Kind `json:"kind"`
	Doc  string       `json:"doc"`
}

// Advice is [sandbox.Advice].
type Advice struct {
	Files     string `json:"files,omitempty"`
	Network   string `json:"network,omitempty"`
	Processes string `json:"processes,omitempty"`
}

// Limits are each snippet's. Sizes are in bytes.
type Limits struct {
	TimeoutMS int64 `json:"timeout_ms"`
	Memory    int64 `json:"memory"`
	MaxOutput int   `json:"max_output"`
}

// Entry is a line after the header. Just one of Snippet, Command and Begun is set.
type Entry struct {
	// Number counts entries from 1, so that a missing one shows.
	Number int `json:"entry"`
	// Line is where the reader found it.
	Line int `json:"-"`
	// AtUS is when it began, in microseconds after Header.Started.
	AtUS    int64    `json:"at_us"`
	Snippet *Snippet `json:"snippet,omitempty"`
	Command *Command `json:"command,omitempty"`
	Begun   *Begun   `json:"begun,omitempty"`
}

// Begun is written before a snippet first has an effect outside the session. If that Snippet doesn't follow,
// the host was killed while it ran.
type Begun struct {
	Source string `json:"source"`
}

// Command is something that the host did between snippets.
type Command struct {
	// Name is as the user types it: "/apply", "/discard", "/reset", "/reload", "/cd" or "/recover".
	Name     string    `json:"name"`
	Argument view.Text `json:"argument,omitempty"`
	// Dir is the host's working directory afterwards, for the commands that read the facts again.
	Dir view.Text `json:"dir,omitempty"`
	// Edits are those that were applied or discarded.
	Edits []sandbox.Edit `json:"edits,omitempty"`
	// Error is why it failed, and so changed nothing.
	Error string `json:"error,omitempty"`
}

// Snippet is one run. Its AtUS fields count from its own start.
type Snippet struct {
	Source    string                     `json:"source"`
	Inputs    map[string]json.RawMessage `json:"inputs,omitempty"`
	ElapsedUS int64                      `json:"elapsed_us"`
	// Result is what the caller was given, less its Calls.
	Result   sandbox.Result `json:"result"`
	Calls    []Call         `json:"calls,omitempty"`
	Files    []FileUse      `json:"files,omitempty"`
	Refusals []Refusal      `json:"refusals,omitempty"`
	// LeftOut counts the file uses and refusals beyond the first 1,000 of each.
	LeftOut int `json:"left_out,omitempty"`
	// Diff is the patch of Result.Edits, unless they are too large for one.
	Diff view.Text `json:"diff,omitempty"`
	// EditsSum stands in for a Diff that would be too large, so that two runs can still be compared.
	EditsSum string `json:"edits_sum,omitempty"`

	// The rest is for running it again.

	// Inexact says why that can't be done, if so.
	Inexact string `json:"inexact,omitempty"`
	// Tape is nil if the snippet never ran, or lost its worker.
	Tape *Tape `json:"tape,omitempty"`
	// Layout is nil if it is as before.
	Layout *Layout      `json:"layout,omitempty"`
	Disk   []DiskAnswer `json:"disk,omitempty"`
	// Stamps are the times that its writes gave to files, in nanoseconds after the one before or else after 1970.
	Stamps []int64        `json:"stamps,omitempty"`
	Reads  []view.Reading `json:"reads,omitempty"`
	// IsRenewed says that a reload or an apply before it let each file's next read count as the first.
	IsRenewed    bool `json:"is_renewed,omitempty"`
	IsRolledBack bool `json:"is_rolled_back,omitempty"`
}

// Call is a call of a builtin or a tool, with its answer. One with neither Result nor Error had none.
type Call struct {
	Name      string          `json:"call"`
	Args      json.RawMessage `json:"args"`
	Keywords  json.RawMessage `json:"keywords,omitempty"`
	AtUS      int64           `json:"at_us"`
	ElapsedUS int64           `json:"elapsed_us"`
	// IsAccepted marks a search or tool call that went on beside the snippet.
	IsAccepted bool               `json:"is_accepted,omitempty"`
	Result     json.RawMessage    `json:"result,omitempty"`
	Error      *sandbox.Exception `json:"error,omitempty"`
}

// FileUse is what Python's file functions or an import asked of the host. Repeats in a row are one use.
type FileUse struct {
	// Op is "stat", "list", "read", "create", "write", "truncate", "mkdir", "remove", "rmdir", "rename", "chmod" or "utime".
	Op     string    `json:"op"`
	Path   view.Text `json:"path"`
	Target view.Text `json:"target,omitempty"`
	Bytes  int64     `json:"bytes,omitempty"`
	AtUS   int64     `json:"at_us"`
	Error  string    `json:"error,omitempty"`
}

// Layer is the part of the boundary that refused something.
type Layer string

// The layers.
const (
	// Interpreter has no socket, process or environment to offer.
	Interpreter Layer = "interpreter"
	// Capability is a builtin that was not granted.
	Capability Layer = "capability"
	// FileView is the host's view of the disk.
	FileView Layer = "files"
	// HostCall is a builtin or a tool that raised PermissionError, as one does that the user doesn't approve.
	HostCall Layer = "host"
	// Limit is a limit on time or memory, after which the session lives.
	Limit Layer = "limit"
	// Worker is the process boundary: the worker was killed, and its variables lost.
	Worker Layer = "worker"
)

// Refusal is something that a snippet tried and wasn't let, whether or not it caught the error.
type Refusal struct {
	Layer  Layer     `json:"layer"`
	What   view.Text `json:"what"`
	Reason string    `json:"reason"`
	AtUS   int64     `json:"at_us"`
}

// Tape is what the interpreter observed by itself.
type Tape struct {
	// Readings are of clocks, of randomness and of the order of replies.
	Readings []byte `json:"readings,omitempty"`
	// StopTick is the step at which a limit or a cancel stopped the snippet, and StopReason which did.
	StopTick   int64 `json:"stop_tick,omitempty"`
	StopReason uint8 `json:"stop_reason,omitempty"`
	// Witness sums up what can't be played back, only compared.
	Witness uint32 `json:"witness,omitempty"`
}

// Layout is [view.Layout].
type Layout struct {
	Root      view.Text   `json:"root"`
	Libraries []view.Text `json:"libraries,omitempty"`
	// Dir is the host's working directory.
	Dir view.Text `json:"dir,omitempty"`
	// HasNoProject marks a replay whose imports don't search the root.
	HasNoProject bool `json:"has_no_project,omitempty"`
}

// DiskQuestion is a "stat", "list" or "read" of the disk under the staged edits.
type DiskQuestion struct {
	Op     string    `json:"op"`
	Path   view.Text `json:"path"`
	Offset int64     `json:"offset,omitempty"`
	Most   int       `json:"most,omitempty"`
}

// DiskAnswer holds until a later one for the same question does.
type DiskAnswer struct {
	DiskQuestion
	// After is how often the snippet had asked that before.
	After int `json:"after,omitempty"`
	// Answer is as the result of a file call in a recording.
	Answer json.RawMessage `json:"answer"`
}
