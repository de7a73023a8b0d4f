package engine

import (
	"slices"
	"time"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib" // registers the modules
	"github.com/periscope/periscope/sandbox/internal/stdlib/asyncio"
	"github.com/periscope/periscope/sandbox/internal/stdlib/sys"
	"github.com/periscope/periscope/sandbox/internal/stdlib/threads"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// The names under which tracebacks show source.
const (
	snippetName        = "<snippet>"
	earlierSnippetName = "<earlier snippet>"
)

// Interpreter runs snippets one at a time, and keeps their variables.
type Interpreter struct {
	config      Config
	clock       clock
	env         *environment
	ownsProcess bool
	// steadyOrigin is when the steady clock stood at zero.
	steadyOrigin time.Time
}

// environment is an interpreter's state up to the next Reset, and what it lends to running code.
type environment struct {
	*Interpreter
	thread           *o.Thread
	globals, modules *o.Dict
	standard         map[string]*o.Module
	loadedFiles      loadedFiles
	names            names
	hasInputs        bool
	// hasExited says that the last snippet's end ran clean-ups which are meant for a program's.
	hasExited bool
	// The rest belongs to the running snippet.
	host     Host
	calls    calls
	warnings []string
	taper    *taper // or nil
}

// New returns an interpreter with no variables.
func New(config Config) *Interpreter {
	i := &Interpreter{config: config, steadyOrigin: time.Now().Add(-o.Uptime)}
	i.clock.wake = make(chan struct{}, 1)
	i.Reset()
	return i
}

// NewAlone is New for the only interpreter of a process, which may therefore patch native classes.
func NewAlone(config Config) *Interpreter {
	i := New(config)
	i.ownsProcess, i.env.thread.OwnsProcess = true, true
	return i
}

// Reset drops all variables. It must not be called during Run.
func (i *Interpreter) Reset() {
	if i.env != nil {
		i.env.thread.UndoPatches()
		files.Of(i.env.thread).Release()
	}
	env := &environment{Interpreter: i, globals: o.NewDict(), modules: o.NewDict()}
	env.thread = o.NewThread(env, i.config.Limits.Memory)
	env.thread.OwnsProcess, env.thread.IsPlain = i.ownsProcess, i.config.IsPlain
	env.globals.SetString("__name__", o.NewStr("__main__"))
	env.globals.SetString("__doc__", o.None)
	env.modules.SetString("__main__", o.ModuleOver("__main__", env.globals))
	i.env = env
}

// Interrupt ends the running snippet at its next tick. Any goroutine may call it; Run forgets earlier calls.
func (i *Interpreter) Interrupt(reason Stop) { i.clock.interrupt(reason) }

// Modules lists the modules that snippets can import, sorted.
func Modules() []string { return o.ModuleNames() }

// Run runs one snippet. It never panics.
func (i *Interpreter) Run(text string, host Host) Outcome {
	env := i.env
	env.host, env.warnings, env.loadedFiles.areChecked = host, nil, false
	if env.hasExited {
		env.hasExited = false
		env.Warn("the functions of atexit and weakref.finalize ran when the previous snippet ended, so what they cleaned up is gone")
	}
	source := &o.Source{Filename: snippetName, Text: syntax.Clean(text)}
	files.Of(env.thread).Begin(host)
	i.clock.start(env.thread, env.startTape(host.Taping()))
	outcome := Outcome{Status: OK}
	env.protect(source, &outcome, func() { env.execute(source, &outcome) })
	i.clock.stop()
	if outcome.Status != OK {
		sys.RestoreStreams(env.thread)
	}
	sys.EndOutput(env.thread)
	threads.EndAll(env.thread)
	asyncio.DropTasks(env.thread)
	env.abandonCalls()
	env.saveFiles(source, &outcome)
	env.thread.Abandoned()
	env.thread.ClearDeadSlots()
	source.Filename = earlierSnippetName
	outcome.Tape = env.endTape(outcome)
	outcome.Warnings, env.host = env.warnings, nil
	return outcome
}

func (env *environment) execute(source *o.Source, outcome *Outcome) {
	t := env.thread
	raised := t.Try(func() {
		env.setInputs()
		code := env.compile(env.parseSnippet(source), env.globals, false)
		value := t.RunCode(code, nil, nil)
		if code.Kind == o.CoroutineCode {
			value = asyncio.RunMain(t, value)
		}
		if _, isToolCall := value.(*toolCall); isToolCall {
			value = asyncio.RunMain(t, value)
		}
		if value = asyncio.Gathered(value); !o.IsNone(value) {
			repr := t.Repr(value)
			outcome.Value, outcome.Data = &repr, env.dataOf(value, repr)
		}
	})
	env.calls.isEnding = true
	if raised != nil && !isCleanExit(raised) {
		outcome.Status, outcome.Error = Failed, env.describe(raised, source)
		asyncio.CancelTasks(t, false)
		return
	}
	asyncio.CancelTasks(t, true)
	if threading := env.standard["threading"]; threading != nil && t.OnSpin != nil {
		t.Try(func() { t.CallMethod(threading, "_finish") })
	}
	if exits := env.standard["atexit"]; exits != nil {
		t.Try(func() { env.hasExited = t.Truth(t.CallMethod(exits, "_end_snippet")) })
	}
	for _, warning := range t.Abandoned() {
		env.Warn(warning)
	}
	for env.HasPendingCalls() {
		env.AwaitCalls(o.Forever)
	}
}

func isCleanExit(e *o.Exception) bool {
	code := e.Field("code")
	if code == nil && len(e.Args.Items) > 0 {
		code = e.Args.Items[0]
	}
	return e.Is(o.SystemExit) && (o.IsNone(code) || o.AsInt(code) == o.Int(0))
}

// Modules is sys.modules.
func (env *environment) Modules() *o.Dict { return env.modules }

// Write prints.
func (env *environment) Write(text string, isStderr bool) { env.host.Write(text, isStderr) }

// MakeRoom leaves the verdict to the host, which watches the heap.
func (env *environment) MakeRoom(size int64) { env.host.MakeRoom(size) }

// mostWarnings bounds what a loop can pile up.
const mostWarnings = 200

// Warn adds a warning to the result, once.
func (env *environment) Warn(message string) {
	if len(env.warnings) < mostWarnings && !slices.Contains(env.warnings, message) {
		env.warnings = append(env.warnings, message)
	}
}

// Seed is the host's seed, or nil.
func (env *environment) Seed() *int64 { return env.config.Seed }
