//go:build unix

package sandbox

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/vfs"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

func playFakeWorker(role string) {
	switch role {
	case "fake":
		serveFake()
	case "stranger":
		fmt.Fprintln(os.Stderr, "unknown flag")
		os.Exit(64)
	case "babbler":
		for {
			fmt.Print(strings.Repeat("y\n", 1000))
		}
	case "mute":
		time.Sleep(time.Hour)
	case "newer":
		os.Stdout.Write(append([]byte(worker.Marker), worker.Version+1))
		time.Sleep(time.Hour)
	}
}

// serveFake speaks the protocol by hand, and misbehaves as each snippet's source says.
func serveFake() {
	in := bufio.NewReader(os.Stdin)
	receive := func() worker.Message {
		m, err := worker.ReadFrame(in, 1<<30)
		if err != nil {
			os.Exit(0)
		}
		return m
	}
	send := func(m worker.Message) { os.Stdout.Write(worker.AppendFrame(nil, m)) }
	call := func(id int, name, args string) {
		send(worker.Message{Kind: worker.KindCall, Call: engine.Call{ID: id, Name: name, Args: json.RawMessage(args)}})
	}
	callFile := func(request vfs.Request) { send(worker.Message{Kind: worker.KindFileCall, FileCall: request}) }
	finish := func(outcome engine.Outcome) {
		send(worker.Message{Kind: worker.KindDone, Outcome: worker.Outcome{Outcome: outcome}})
	}
	finishWithReply := func() { finish(engine.Outcome{Status: engine.OK, Value: &receive().Reply.Error.Message}) }

	os.Stdout.Write(append([]byte(worker.Marker), worker.Version))
	receive()
	send(worker.Message{Kind: worker.KindReady, Text: "{}"})
	for {
		source := receive().Text
		send(worker.Message{Kind: worker.KindStdout, Text: "before"})
		switch source {
		case "behave":
			finish(engine.Outcome{Status: engine.OK})
		case "garbage":
			os.Stdout.WriteString("\x03\x00\x00\x00abc")
		case "oversized frame":
			os.Stdout.WriteString("\xff\xff\xff\x7f")
		case "half a frame":
			os.Stdout.WriteString("\x10\x00\x00\x00a")
		case "invalid UTF-8":
			send(worker.Message{Kind: worker.KindStdout, Text: "\xff"})
		case "out of turn":
			send(worker.Message{Kind: worker.KindReset})
		case "unknown status":
			finish(engine.Outcome{Status: "fine"})
		case "error without failure":
			finish(engine.Outcome{Status: engine.Failed})
		case "oversized value":
			finish(engine.Outcome{Status: engine.OK, Value: new(strings.Repeat("x", 1<<20))})
		case "unknown function":
			call(1, "Reload", "[]")
		case "denied function":
			call(1, "cat", "[]")
		case "broken arguments":
			call(1, "count", "[1,")
		case "arguments of the wrong shape":
			call(1, "count", "{}")
		case "oversized arguments":
			call(1, "count", "["+strings.Repeat(" ", worker.MaxArguments)+"]")
		case "duplicate number":
			call(1, "hang", "[]")
			call(1, "hang", "[]")
		case "unknown file call":
			callFile(vfs.Request{Change: vfs.Change{Op: 40, Path: "/a"}})
		case "unclean path":
			callFile(vfs.Request{Change: vfs.Change{Op: vfs.Stat, Path: "/a/../b"}})
		case "relative target":
			callFile(vfs.Request{Change: vfs.Change{Op: vfs.Rename, Path: "/a", Target: "b"}})
		case "oversized read":
			callFile(vfs.Request{Change: vfs.Change{Op: vfs.Read, Path: "/a"}, Most: 1 << 30})
		case "negative offset":
			callFile(vfs.Request{Change: vfs.Change{Op: vfs.Write, Path: "/a", Offset: -1}})
		case "mode of a symlink":
			callFile(vfs.Request{Change: vfs.Change{Op: vfs.Create, Path: "/a", Mode: fs.ModeSymlink}})
		case "rest of no listing":
			callFile(vfs.Request{Change: vfs.Change{Op: vfs.List, Path: "/a", Offset: 1}})
		case "file calls without reading":
			for {
				callFile(vfs.Request{Change: vfs.Change{Op: vfs.Stat, Path: "/a"}, TimeLeft: time.Hour})
			}
		case "deep arguments":
			call(1, "count", strings.Repeat("[", 1e6)+strings.Repeat("]", 1e6))
			finishWithReply()
		case "many calls":
			for id := range maxUnfinished + 1 {
				call(id, "hang", "[]")
			}
			finishWithReply()
		case "heavy calls":
			for id := range 5 {
				call(id, "hang", "["+strings.Repeat(" ", worker.MaxArguments-2)+"]")
			}
			finishWithReply()
		case "calls without reading":
			for id := 0; ; id++ {
				call(id, "large", "[]")
			}
		case "output for ever":
			for {
				send(worker.Message{Kind: worker.KindStdout, Text: strings.Repeat("x", 1<<14)})
			}
		case "false wait":
			send(worker.Message{Kind: worker.KindWaited, Waited: time.Hour})
		case "endless wait":
			call(1, "wait", "[]")
			send(worker.Message{Kind: worker.KindWaited, Waited: time.Hour})
		case "closed output":
			os.Stdout.Close()
		}
	}
}

// countedFiles holds nothing, and counts the calls that reach it.
type countedFiles struct{ counted *atomic.Int32 }

func (f countedFiles) Layout() FileLayout { return FileLayout{WorkingDir: "/"} }

func (f countedFiles) Change(context.Context, FileChange) error {
	f.counted.Add(1)
	return &FileError{Errno: vfs.ENOENT}
}

func (f countedFiles) Stat(ctx context.Context, _ string, _ bool) (FileInfo, error) {
	return FileInfo{}, f.Change(ctx, FileChange{})
}

func (f countedFiles) ReadDir(ctx context.Context, _ string) ([]FileInfo, error) {
	return nil, f.Change(ctx, FileChange{})
}

func (f countedFiles) ReadNames(ctx context.Context, path string) ([]FileInfo, error) {
	return f.ReadDir(ctx, path)
}

func (f countedFiles) Read(ctx context.Context, _ string, _ int64, _ int) ([]byte, FileInfo, error) {
	return nil, FileInfo{}, f.Change(ctx, FileChange{})
}

func fakeSession(t *testing.T, timeout time.Duration) (session *Session, counted *atomic.Int32) {
	counted = new(atomic.Int32)
	return standInSession(t, Config{
		WorkerPath: programFor(t, "fake"),
		Limits:     Limits{Timeout: timeout},
		Files:      countedFiles{counted: counted},
		Absent:     map[string]string{"cat": "not granted"},
		Functions: []Function{
			function("hang", Timed, hanging(t)),
			function("wait", Untimed, hanging(t)),
			function("large", Timed, returning(`"`+strings.Repeat("x", 1<<12)+`"`)),
			function("count", Timed, func(context.Context) (json.RawMessage, error) { counted.Add(1); return nil, nil }),
		},
	}, testGrace), counted
}

func TestAWorkerThatBreaksTheProtocolIsReplaced(t *testing.T) {
	session, counted := fakeSession(t, time.Minute)
	for source, want := range map[string]string{
		"garbage":                      "a broken frame",
		"oversized frame":              "a frame of 2147483647 bytes",
		"invalid UTF-8":                "not UTF-8",
		"out of turn":                  "out of turn",
		"unknown status":               "an unknown status",
		"error without failure":        "disagrees with its error",
		"oversized value":              "over the output limit",
		"unknown function":             `"Reload", which is not granted`,
		"denied function":              `"cat", which is not granted`,
		"broken arguments":             "broken arguments",
		"arguments of the wrong shape": "broken arguments",
		"oversized arguments":          "arguments over the limit",
		"duplicate number":             "a second call numbered 1",
		"unknown file call":            "the unknown kind 40",
		"unclean path":                 "not absolute and clean",
		"relative target":              "not absolute and clean",
		"oversized read":               "a size out of bounds",
		"negative offset":              "a size out of bounds",
		"mode of a symlink":            "whose mode has a type",
		"rest of no listing":           "had not begun",
		"closed output":                "the worker was killed",
	} {
		t.Run(source, func(t *testing.T) {
			result := run(t, session, source)
			require.Equal(t, StatusError, result.Status)
			assert.Contains(t, result.Error.Message, want)
			assert.True(t, result.IsStateLost)
			assert.Equal(t, "before", result.Stdout)
			assert.Zero(t, counted.Load())
			assert.Equal(t, "None", valueOf(t, session, "behave"))
		})
	}
}

func TestCallsBeyondTheBoundsAreRefused(t *testing.T) {
	session, counted := fakeSession(t, time.Minute)
	assert.Contains(t, valueOf(t, session, "deep arguments"), "nested too deep")
	assert.Contains(t, valueOf(t, session, "many calls"), "too many unfinished host calls")
	assert.Contains(t, valueOf(t, session, "heavy calls"), "too many unfinished host calls")
	assert.Zero(t, counted.Load())
}

func TestAWorkerThatNeverFinishesIsKilled(t *testing.T) {
	for _, source := range []string{"silence", "half a frame", "calls without reading", "file calls without reading", "output for ever", "false wait"} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			session, _ := fakeSession(t, 100*time.Millisecond)
			result := run(t, session, source)
			require.Equal(t, StatusLimit, result.Status)
			assert.Contains(t, result.Error.Message, "overran the time limit of 100ms")
			assert.True(t, result.IsStateLost)
			assert.True(t, strings.HasPrefix(result.Stdout, "before"))
			assert.LessOrEqual(t, len(result.Stdout), DefaultMaxOutput)
			assert.LessOrEqual(t, len(result.Calls), maxRecords)
			assert.Less(t, result.ElapsedMS, int64(20_000))
		})
	}
}

func TestTheHostBoundsReportedWaits(t *testing.T) {
	t.Parallel()
	session, _ := fakeSession(t, 100*time.Millisecond)
	valueOf(t, session, "behave")
	session.backend.(*inWorker).setup.Engine.Limits.Wait = time.Second
	session.KillWorker() // The next worker has the shorter bound.

	result := run(t, session, "endless wait")
	assert.Equal(t, StatusLimit, result.Status)
	assert.Greater(t, result.ElapsedMS, (time.Second + testGrace).Milliseconds())
	assert.Less(t, result.ElapsedMS, int64(20_000))
}

func TestAProgramThatIsNoWorkerGetsAClearError(t *testing.T) {
	t.Parallel()
	_, err := NewSession(Config{WorkerPath: "/no/such/worker"})
	assert.ErrorContains(t, err, `cannot start a worker: exec: "/no/such/worker"`)

	for role, want := range map[string]string{
		"stranger": "exit status 64, unknown flag",
		"babbler":  "no marker in its first 1 MiB",
		"newer":    fmt.Sprintf("version %d, where the host has version %d", worker.Version+1, worker.Version),
		"mute":     "overran its time",
	} {
		grace := worker.DefaultGrace
		if role == "mute" {
			grace = 10 * time.Millisecond
		}
		_, err := standInSession(t, Config{WorkerPath: programFor(t, role)}, grace).Run(t.Context(), "1")
		assert.ErrorContains(t, err, role+" did not answer as a worker")
		assert.ErrorContains(t, err, want)
	}
}
