//go:build unix

package sandbox

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

// Started under another name, the test binary plays that role. Variables are set before any init,
// so this comes before the package's own worker.
var _ = func() bool {
	switch role := filepath.Base(os.Args[0]); role {
	case "chatty":
		fmt.Println("an embedder's package prints\x00 as it starts")
		fmt.Fprintln(os.Stderr, "and complains")
		fallthrough
	case "stand-in":
		serveStandIn()
	default:
		playFakeWorker(role)
		playSystemRole(role)
	}
	return true
}()

func serveStandIn() {
	worker.Serve(func(engine.Config) worker.Interpreter { return &standIn{} })
}

// programFor returns a path under which the test binary plays role.
func programFor(t testing.TB, role string) string {
	self, err := os.Executable()
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), role)
	require.NoError(t, os.Symlink(self, path))
	return path
}

// testGrace is short, for the tests in which a worker must be killed.
const testGrace = 500 * time.Millisecond

// standInSession returns a session whose interpreter is a standIn, in a real worker unless config.InProcess.
func standInSession(t testing.TB, config Config, grace time.Duration) *Session {
	if config.WorkerPath == "" {
		config.WorkerPath = programFor(t, "stand-in")
	}
	session, err := newSession(config, grace)
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	if config.InProcess {
		session.backend = &inProcess{interpreter: &standIn{}}
	}
	return session
}

// standIn is an interpreter that does what no snippet can, such as ignoring its limits.
// Its source is lines of "command argument". Its value is that of the last line.
type standIn struct {
	stop  atomic.Uint32
	held  [][]byte
	calls int
}

func (s *standIn) Interrupt(reason engine.Stop) { s.stop.Store(uint32(reason)) }
func (s *standIn) Reset()                       { s.held = nil }
func (s *standIn) Complete(prefix string) []string {
	return []string{prefix + strconv.Itoa(len(s.held))}
}

func (s *standIn) Run(source string, host engine.Host) engine.Outcome {
	if strings.HasPrefix(source, "dawdle\n") {
		host.Write("about to begin", false)
		time.Sleep(100 * time.Millisecond)
	}
	s.stop.Store(0)
	var value string
	for line := range strings.SplitSeq(source, "\n") {
		command, argument, _ := strings.Cut(line, " ")
		value = s.do(command, argument, host)
		switch engine.Stop(s.stop.Load()) {
		case engine.StopCancelled:
			return worker.Failed(engine.Failed, "KeyboardInterrupt", "").Outcome
		case engine.StopMemory:
			return worker.Failed(engine.Limited, "MemoryLimit", "stopped").Outcome
		}
	}
	return engine.Outcome{Status: engine.OK, Value: &value}
}

func (s *standIn) isRunning() bool { return s.stop.Load() == 0 }

var garbage atomic.Pointer[[]byte]

func (s *standIn) do(command, argument string, host engine.Host) string {
	count, _ := strconv.Atoi(argument)
	switch command {
	case "print", "complain":
		host.Write(argument, command == "complain")
	case "lines":
		for i := range count {
			host.Write(strconv.Itoa(i)+" é\n", false)
		}
	case "stray":
		fmt.Println(argument)
	case "repeat":
		return strings.Repeat("é", count)
	case "spin":
		for s.isRunning() {
			time.Sleep(time.Millisecond)
		}
	case "hang":
		host.Write(argument, false)
		time.Sleep(time.Hour)
	case "keep": // MiB, all at once
		s.held = append(s.held, bytes.Repeat([]byte{1}, count<<20))
	case "hoard":
		for s.isRunning() {
			s.held = append(s.held, make([]byte, 1<<10))
		}
	case "litter": // MiB
		for i := 0; i < count<<6 && s.isRunning(); i++ {
			garbage.Store(new(make([]byte, 1<<14)))
		}
	case "held":
		return strconv.Itoa(len(s.held))
	case "del":
		s.held = nil
	case "pid":
		return strconv.Itoa(os.Getpid())
	case "environment":
		return fmt.Sprint(os.Environ())
	case "allocate-all": // without heeding the watchdog
		for range 64 {
			s.held = append(s.held, make([]byte, 1<<30))
		}
	case "overflow":
		return strconv.Itoa(descend(0))
	case "panic":
		go panic(argument)
		time.Sleep(time.Hour)
	case "call", "start":
		name, rest, _ := strings.Cut(argument, " ")
		args, keywords, hasKeywords := strings.Cut(rest, "**")
		s.calls++
		call := engine.Call{ID: s.calls, Name: name, Args: json.RawMessage(args)}
		if size, err := strconv.Atoi(args); err == nil {
			call.Args = json.RawMessage(`["` + strings.Repeat("x", size) + `"]`)
		}
		if hasKeywords {
			call.Keywords = json.RawMessage(keywords)
		}
		host.Start(call)
		return s.await(host)
	case "await":
		return s.await(host)
	case "cancel":
		host.CancelCalls()
	default:
		return doSystemCommand(command, argument)
	}
	return ""
}

func (s *standIn) await(host engine.Host) string {
	host.Waiting(true)
	defer host.Waiting(false)
	for s.isRunning() {
		select {
		case reply := <-host.Replies():
			if reply.Error != nil {
				return reply.Error.Type + ": " + reply.Error.Message
			}
			if reply.IsAccepted {
				return "accepted"
			}
			return string(reply.Result)
		case <-time.After(time.Millisecond):
		}
	}
	return ""
}

func descend(depth int) int {
	var frame [1 << 10]int
	frame[depth%len(frame)] = depth
	if depth < 0 {
		return 0
	}
	return descend(depth+1) + frame[(depth+1)%len(frame)]
}
