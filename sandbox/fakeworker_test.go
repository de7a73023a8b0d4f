//go:build unix

package sandbox

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/engine"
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

func fakeSession(t *testing.T, timeout time.Duration) (session *Session, counted *atomic.Int32) {
	counted = new(atomic.Int32)
	return standInSession(t, Config{
		WorkerPath: programFor(t, "fake"),
		Limits:     Limits{Timeout: timeout},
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
	for _, source := range []string{"silence", "half a frame", "calls without reading", "output for ever", "false wait"} {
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
		"newer":    "version 2, where the host has version 1",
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
