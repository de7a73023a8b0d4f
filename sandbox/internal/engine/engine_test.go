package engine_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/engine/enginetest"
)

func newInterpreter(functions ...engine.Function) *engine.Interpreter {
	return engine.New(engine.Config{Functions: functions, Limits: enginetest.Limits})
}

func valueOf(t *testing.T, interpreter *engine.Interpreter, host *enginetest.Host, source string) string {
	outcome := host.Run(interpreter, source)
	require.Nil(t, outcome.Error)
	require.NotNil(t, outcome.Value)
	return *outcome.Value
}

func TestVariablesOutlastAFailureButNotAReset(t *testing.T) {
	interpreter, host := newInterpreter(), new(enginetest.Host)
	failed := host.Run(interpreter, "kept = 2\nkept / 0")
	assert.Equal(t, engine.Failed, failed.Status)
	assert.Equal(t, 2, failed.Error.Line)
	assert.Equal(t, "2", valueOf(t, interpreter, host, "kept"))
	assert.Contains(t, interpreter.Complete("kep"), "kept")
	interpreter.Reset()
	assert.Equal(t, "NameError", host.Run(interpreter, "kept").Error.Type)
}

func TestACallCrossesAsJSONAndItsErrorIsRaised(t *testing.T) {
	var calls []engine.Call
	host := &enginetest.Host{Answer: func(call engine.Call) []engine.Reply {
		if calls = append(calls, call); len(calls) == 1 {
			return []engine.Reply{{ID: call.ID, Result: json.RawMessage(`{"b": 1.0, "a": 12345678901234567890}`)}}
		}
		return []engine.Reply{{ID: call.ID, Error: &engine.Exception{Type: "KeyError", Message: "gone"}}}
	}}
	interpreter := newInterpreter(engine.Function{Name: "fact"})
	assert.Equal(t, "{'b': 1.0, 'a': 12345678901234567890}", valueOf(t, interpreter, host, "fact(1, 'é', deep=[None])"))
	assert.JSONEq(t, `[1, "é"]`, string(calls[0].Args))
	assert.JSONEq(t, `{"deep": [null]}`, string(calls[0].Keywords))
	assert.Equal(t, "KeyError", host.Run(interpreter, "fact()").Error.Type)
}

func TestNoHandlerOutlastsAnInterruptOrTheTimeLimit(t *testing.T) {
	const stubborn = "print()\nwhile True:\n    try:\n        while True: pass\n    except BaseException:\n        print('caught')"
	interpreter := newInterpreter()
	host := &enginetest.Host{OnWrite: func() { interpreter.Interrupt(engine.StopCancelled) }}
	assert.Equal(t, "KeyboardInterrupt", host.Run(interpreter, stubborn).Error.Type)
	assert.NotContains(t, host.Output.String(), "caught")

	limits := enginetest.Limits
	limits.Time = 20 * time.Millisecond
	outcome := new(enginetest.Host).Run(engine.New(engine.Config{Limits: limits}), stubborn)
	assert.Equal(t, engine.Limited, outcome.Status)
	assert.Equal(t, "TimeLimit", outcome.Error.Type)
}

func TestATapeRepeatsClocksRandomnessAndThePointOfAStop(t *testing.T) {
	const source = "import time, random\nseen = time.time_ns(), random.random()\nprint()\nn = 0\nwhile True: n += 1"
	first := newInterpreter()
	stopLater := func() { time.AfterFunc(time.Millisecond, func() { first.Interrupt(engine.StopCancelled) }) }
	tape := (&enginetest.Host{Tape: &engine.Taping{}, OnWrite: stopLater}).Run(first, source).Tape
	require.Positive(t, tape.StopTick)

	second := newInterpreter()
	assert.Empty(t, (&enginetest.Host{Tape: &engine.Taping{Repeat: tape}}).Run(second, source).Tape.Flaw)
	const state = "seen, globals().get('n')"
	assert.Equal(t, valueOf(t, first, new(enginetest.Host), state), valueOf(t, second, new(enginetest.Host), state))

	other := (&enginetest.Host{Tape: &engine.Taping{Repeat: tape}}).Run(newInterpreter(), "1")
	assert.NotEmpty(t, other.Tape.Flaw)
}

func TestOnlyALargeContainerAsksForRoomToGrow(t *testing.T) {
	limits := enginetest.Limits
	limits.Memory = 16 << 20
	for source, asks := range map[string]bool{
		"[n for n in range(1000)]": false, "[n for n in range(300_000)]": true, "{n: 0 for n in range(100_000)}": true,
	} {
		host := new(enginetest.Host)
		valueOf(t, engine.New(engine.Config{Limits: limits}), host, "len("+source+")")
		assert.Equal(t, asks, len(host.Rooms) > 0, source)
	}
}
