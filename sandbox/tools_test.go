package sandbox

import (
	"context"
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func tool(name string, work func(ctx context.Context, first json.RawMessage) (json.RawMessage, error)) Function {
	return Function{Name: name, Kind: Async, Start: func(call Call) (Work, error) {
		var args []json.RawMessage
		if json.Unmarshal(call.Args, &args) != nil || len(args) != 1 {
			return nil, &Exception{Type: "TypeError", Message: name + "() takes one argument"}
		}
		return func(ctx context.Context) (json.RawMessage, error) { return work(ctx, args[0]) }, nil
	}}
}

func toolbox(cancelled chan<- string) []Function {
	return []Function{
		tool("echo", func(_ context.Context, value json.RawMessage) (json.RawMessage, error) { return value, nil }),
		tool("fail", func(_ context.Context, value json.RawMessage) (json.RawMessage, error) {
			return nil, &Exception{Type: "KeyError", Message: string(value)}
		}),
		tool("hang", func(ctx context.Context, value json.RawMessage) (json.RawMessage, error) {
			<-ctx.Done()
			if cancelled != nil {
				cancelled <- string(value)
			}
			return nil, ctx.Err()
		}),
		tool("nap", func(ctx context.Context, value json.RawMessage) (json.RawMessage, error) {
			var milliseconds time.Duration
			_ = json.Unmarshal(value, &milliseconds)
			select {
			case <-time.After(milliseconds * time.Millisecond):
				return value, nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}),
	}
}

func withRunner(t *testing.T, config Config, test func(t *testing.T, run func(source string, options ...RunOption) Result)) {
	for name, isInProcess := range map[string]bool{"worker": false, "in process": true} {
		t.Run(name, func(t *testing.T) {
			config.InProcess = isInProcess
			session := open(t, config)
			test(t, func(source string, options ...RunOption) Result {
				result, err := session.Run(t.Context(), source, options...)
				require.NoError(t, err)
				return result
			})
		})
	}
}

func TestToolsGiveAnyPlainValue(t *testing.T) {
	withRunner(t, Config{Functions: toolbox(nil)}, func(t *testing.T, run func(string, ...RunOption) Result) {
		for source, want := range map[string]string{
			"echo(2**70)":                                                  "1180591620717411303424",
			"await echo(1) + 1":                                            "2",
			"echo({'z': 1.0, 'a': 0})":                                     `{"z":1.0,"a":0}`,
			"gather(echo(False), echo(None))":                              "[false,null]",
			"asyncio.run(echo('x'))":                                       `"x"`,
			"await asyncio.create_task(echo(3))":                           "3",
			"sum(await gather(*map(echo, range(1500))))":                   "1124250",
			"[await c for c in asyncio.as_completed([nap(300), echo(1)])]": "[1,300]",
			"[type(r).__name__ for r in await gather(fail(1), echo(1), return_exceptions=True)]": `["KeyError","int"]`,
			"c = echo(1)\nnames = {c: 'one'}\n[names[c], await c, await c]":                      `["one",1,1]`,
			"try: echo()\nexcept TypeError: return 'at the call'":                                `"at the call"`,
		} {
			result := run(source)
			require.Nil(t, result.Error, source)
			assert.Equal(t, want, string(result.Data), source)
			assert.Empty(t, result.Warnings, source)
		}
	})
}

func TestGatheredToolsOverlap(t *testing.T) {
	var all sync.WaitGroup
	all.Add(100)
	meet := tool("meet", func(_ context.Context, value json.RawMessage) (json.RawMessage, error) {
		all.Done()
		all.Wait()
		return value, nil
	})
	result, err := open(t, Config{Functions: []Function{meet}}).Run(t.Context(), "await gather(*map(meet, range(100))) == list(range(100))")
	require.NoError(t, err)
	assert.Equal(t, "true", string(result.Data))
}

func TestCancellingAToolCancelsItsWorkWhileTheSnippetGoesOn(t *testing.T) {
	cancelled := make(chan string, 10)
	heard := tool("heard", func(context.Context, json.RawMessage) (json.RawMessage, error) {
		return json.RawMessage(<-cancelled), nil
	})
	withRunner(t, Config{Functions: append(toolbox(cancelled), heard)}, func(t *testing.T, run func(string, ...RunOption) Result) {
		for _, source := range []string{
			"try: await asyncio.wait_for(hang(7), 0.01)\nexcept TimeoutError: return await heard(0)",
			"try: await asyncio.wait_for(hang(7), 0)\nexcept TimeoutError: return await heard(0)",
			"asyncio.create_task(hang(7)).cancel()\nawait heard(0)",
			"try:\n async with asyncio.TaskGroup() as g:\n  g.create_task(hang(7)); g.create_task(fail(1))\nexcept* KeyError: pass\nawait heard(0)",
		} {
			result := run(source)
			assert.Equal(t, "7", string(result.Data), source)
			assert.Empty(t, result.Warnings, source)
		}
	})
}

func TestAToolsWaitHasItsOwnBound(t *testing.T) {
	config := Config{Functions: toolbox(nil), Limits: Limits{Timeout: 400 * time.Millisecond, MaxWait: time.Second}}
	withRunner(t, config, func(t *testing.T, run func(string, ...RunOption) Result) {
		t.Parallel()
		assert.Equal(t, "500", string(run("kept = await nap(500)\nkept").Data))
		result := run("await hang(1)")
		assert.Equal(t, StatusLimit, result.Status)
		assert.Contains(t, result.Error.Message, "limit of 1s, and has no answer from hang")
		assert.Equal(t, "500", string(run("kept").Data))
	})
}

func TestAToolCallIsNoStandInForItsResult(t *testing.T) {
	session := open(t, Config{Functions: toolbox(nil), InProcess: true})
	for _, use := range []string{
		"print(c)", "f'{c}'", "'%s' % c", "[c]", "if c: pass", "c == 1", "1 != c", "c in [1]", "c + 1", "c['k']", "c.get('k')",
		"len(c)", "list(c)", "a, b = c", "int(c)", "json.dumps(c)", "''.join([c])", "echo(c)", "c < 1", "'a' in c",
	} {
		failure := failureOf(t, session, "c = echo(1)\n"+use)
		assert.Contains(t, failure.Traceback, "A tool is async: write await", use)
	}
}

func TestToolsThatAreNeverAwaitedFinish(t *testing.T) {
	withRunner(t, Config{Functions: toolbox(nil)}, func(t *testing.T, run func(string, ...RunOption) Result) {
		result := run("slow = nap(30)\nfail('a')\npass")
		assert.Equal(t, StatusOK, result.Status)
		assert.Equal(t, []string{`fail() was never awaited, and failed: "a"`}, result.Warnings)
		assert.Equal(t, "30", string(run("await slow").Data))

		result = run("slow = nap(30)\ngather(slow)\npass")
		assert.Contains(t, result.Warnings, "nap() ran to its end, though its task was cancelled")
		assert.Equal(t, "30", string(run("await slow").Data))

		result = run("stuck = hang(1)\n1/0")
		assert.Equal(t, []string{"hang() had not answered when the snippet ended, and was cancelled"}, result.Warnings)
		assert.Contains(t, run("await stuck").Error.Message, "cancelled when its snippet ended")
	})
}

func TestAGroupAsksTheHostForItsMembers(t *testing.T) {
	group := Function{Name: "shop", Kind: Group, Start: func(call Call) (Work, error) {
		answer := `["price"]`
		if call.Name != "shop" {
			answer = `"` + call.Name + `"`
		} else if strings.Contains(string(call.Args), "help") {
			answer = `"help on ` + strings.Split(string(call.Args), `"`)[3] + `."`
		}
		return func(context.Context) (json.RawMessage, error) { return json.RawMessage(answer), nil }, nil
	}}
	withRunner(t, Config{Functions: []Function{group}}, func(t *testing.T, run func(string, ...RunOption) Result) {
		result := run("[await shop.price(), dir(shop), hasattr(shop, 'steal')]")
		assert.Equal(t, `["shop.price",["price"],false]`, string(result.Data))
		require.Len(t, result.Calls, 1)
		assert.Equal(t, "help on price.\nhelp on price.\nhelp on .\n", run("help(shop.price); help('shop.price'); help(shop)").Stdout)
		assert.Contains(t, run("shop.prise()").Error.Traceback, "Did you mean: 'price'?")
	})
}
