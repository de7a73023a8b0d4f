//go:build unix

package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

func TestAHostFunctionsFaultsReachTheSnippet(t *testing.T) {
	failing := func(err error) Work { return func(context.Context) (json.RawMessage, error) { return nil, err } }
	starting := func(start func(Call) (Work, error)) Function {
		return Function{Name: "f", Kind: Deferred, Start: start}
	}
	working := func(work Work) Function { return function("f", Timed, work) }
	cases := map[string]Function{
		`{"b": 1.0, "a": 1}`:              working(returning(`{"b": 1.0, "a": 1}`)),
		"null":                            working(failing(nil)),
		"RuntimeError: plain \uFFFD":      working(failing(errors.New("plain \xff"))),
		"KeyError: k":                     working(failing(fmt.Errorf("wrapped: %w", &Exception{Type: "KeyError", Message: "k"}))),
		"TypeError: bad":                  starting(func(Call) (Work, error) { return nil, &Exception{Type: "TypeError", Message: "bad"} }),
		"f() panicked: early":             starting(func(Call) (Work, error) { panic("early") }),
		"f() panicked: late":              working(func(context.Context) (json.RawMessage, error) { panic("late") }),
		"f() ended its goroutine":         working(func(context.Context) (json.RawMessage, error) { runtime.Goexit(); return nil, nil }),
		"f() returned no work":            working(nil),
		"f() returned invalid JSON":       working(returning("{")),
		"returned invalid JSON":           working(returning("\"\xff\"")),
		"data that is nested too deep":    working(returning(strings.Repeat("[", 1e5) + strings.Repeat("]", 1e5))),
		"bytes, over the limit of 64 MiB": working(returning(strings.Repeat(" ", worker.MaxResult) + "1")),
	}
	inBothModes(t, func(t *testing.T, config Config) {
		for want, f := range cases {
			config.Functions = []Function{f}
			session := standInSession(t, config, worker.DefaultGrace)
			assert.Contains(t, valueOf(t, session, "call f []"), want)
			assert.Contains(t, valueOf(t, session, "call f []"), want)
			session.Close()
		}
	})
}

func TestDeferredCallsRunTogetherAndCanBeCancelled(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		meeting := make(chan json.RawMessage)
		config.Functions = []Function{
			function("take", Deferred, func(context.Context) (json.RawMessage, error) { return <-meeting, nil }),
			function("give", Deferred, func(ctx context.Context) (json.RawMessage, error) {
				meeting <- json.RawMessage("5")
				<-ctx.Done()
				return json.RawMessage(`"own failure"`), nil
			}),
			function("hang", Deferred, hanging(t)),
		}
		session := standInSession(t, config, worker.DefaultGrace)
		assert.Equal(t, "5", valueOf(t, session, "start take []\nstart give []\nawait"))
		assert.Equal(t, `"own failure"`, valueOf(t, session, "start take []\nstart give []\nawait\ncancel\nawait"))
		assert.Equal(t, "RuntimeError: hang() was cancelled before it answered", valueOf(t, session, "start hang []\ncancel\nawait"))
	})
}

func TestALateAnswerReachesNoLaterSnippet(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		abandoned := make(chan bool)
		config.Functions = []Function{
			function("late", Deferred, func(ctx context.Context) (json.RawMessage, error) {
				<-ctx.Done()
				abandoned <- true
				return json.RawMessage(`"late"`), nil
			}),
			function("next", Timed, func(context.Context) (json.RawMessage, error) {
				<-abandoned
				time.Sleep(20 * time.Millisecond)
				return json.RawMessage(`"next"`), nil
			}),
		}
		session := standInSession(t, config, worker.DefaultGrace)
		assert.Equal(t, "accepted", valueOf(t, session, "start late []"))
		assert.Equal(t, `"next"`, valueOf(t, session, "call next []"))
	})
}

func TestStartsRunInOrder(t *testing.T) {
	var started []string
	note := Function{Name: "note", Start: func(call Call) (Work, error) {
		runtime.Gosched()
		started = append(started, string(call.Args))
		return returning("1"), nil
	}}
	snippet := newSnippet(t.Context(), map[string]Function{"note": note}, DefaultMaxOutput, nil)
	var want []string
	replies := make(chan engine.Reply, 500)
	for id := range cap(replies) {
		want = append(want, fmt.Sprintf("[%d]", id))
		call := engine.Call{ID: id, Name: "note", Args: json.RawMessage(want[id])}
		require.NoError(t, snippet.Start(call, func(reply engine.Reply) { replies <- reply }))
	}
	for range cap(replies) {
		<-replies
	}
	assert.Equal(t, want, started)
}

func TestCallsAndWarningsAreRecordedWithinBounds(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		config.Functions = []Function{
			{Name: "f", Start: func(call Call) (Work, error) {
				call.Warn("every time")
				call.Warn(string(call.Args))
				return returning("1"), nil
			}},
			function("slow", Timed, func(context.Context) (json.RawMessage, error) { time.Sleep(30 * time.Millisecond); return nil, nil }),
		}
		session := standInSession(t, config, worker.DefaultGrace)
		source := `call slow ["q"]**{"n":3}`
		for i := range 1100 {
			source += fmt.Sprintf("\ncall f [%d]", i)
		}
		result := run(t, session, source)
		require.Len(t, result.Calls, 1000)
		assert.Equal(t, "slow", result.Calls[0].Call)
		assert.JSONEq(t, `["q", {"n": 3}]`, string(result.Calls[0].Args))
		assert.GreaterOrEqual(t, result.Calls[0].ElapsedMS, int64(30))
		assert.JSONEq(t, `[998]`, string(result.Calls[999].Args))
		require.Len(t, result.Warnings, 101)
		assert.Equal(t, []string{"every time", "[0]", "[1]"}, result.Warnings[:3])
		assert.Equal(t, "more warnings were left out: 1001", result.Warnings[100])

		result = run(t, session, "call f 1000000")
		assert.Regexp(t, `^\["\[\\"x+\\n\[\.\.\. \d+ bytes left out \.\.\.\]\\nx+\\"\]"\]$`, string(result.Calls[0].Args))
		assert.Contains(t, valueOf(t, session, "call f 20000000"), "ValueError: the arguments of f() take 20000004 bytes")
	})
}

func TestKeywordsFoldIntoTheTrailingDict(t *testing.T) {
	for _, c := range [][3]string{
		{`[]`, ``, `[]`},
		{` [ 1 ] `, `{ }`, `[1]`},
		{`[ ]`, `{"a":1}`, `[{"a":1}]`},
		{`["}"]`, `{"a":1}`, `["}",{"a":1}]`},
		{`["q",{ }]`, `{"a":1}`, `["q",{"a":1}]`},
		{`["q",{"b":{}}]`, `{"a":1}`, `["q",{"b":{},"a":1}]`},
		{`[{"b":"{"}]`, `{"a":1}`, `[{"b":"{","a":1}]`},
	} {
		assert.Equal(t, c[2], string(recordedArguments([]byte(c[0]), []byte(c[1]))))
	}
}

func TestBracketsInStringsAreNotDepth(t *testing.T) {
	brackets := strings.Repeat("[", maxDepth+1)
	assert.False(t, isTooDeep([]byte(`["\"`+brackets+`"]`)))
	assert.True(t, isTooDeep([]byte(`"\\"`+brackets)))
	assert.False(t, isTooDeep([]byte(brackets[1:])))
}
