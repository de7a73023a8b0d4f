package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
)

func echoTool(name, parameters string) builtins.Binding {
	return builtins.SchemaTool(builtins.ToolSpec{
		Name: name, Doc: "Gives its arguments back.", Parameters: []byte(parameters),
		Call: func(_ context.Context, arguments json.RawMessage) (json.RawMessage, error) { return arguments, nil },
	})
}

func napTool() builtins.Binding {
	return builtins.Tool("nap", "Waits.", func(ctx context.Context, in struct {
		MS int64 `json:"ms"`
	}) (int64, error) {
		if in.MS < 0 {
			return 0, &sandbox.Exception{Type: "ValueError", Message: "negative"}
		}
		select {
		case <-time.After(time.Duration(in.MS) * time.Millisecond):
			return in.MS, nil
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	})
}

const orderSchema = `{"type": "object", "required": ["item", "from"], "properties": {
	"max-count": {"type": "integer", "minimum": 1, "default": 5, "description": "How many at most."},
	"item": {"type": "string"}, "from": {"enum": ["shop", "web"]},
	"note": {"anyOf": [{"type": "string"}, {"type": "null"}]},
	"address": {"type": "object", "properties": {"zip": {"type": "integer"}}}}}`

func TestASchemaDeclaresATool(t *testing.T) {
	f := open(t, Options{Dir: t.TempDir(), InProcess: true, Functions: []builtins.Binding{echoTool("order", orderSchema), echoTool("free", `{"type": "object"}`)}})
	for code, want := range map[string]string{
		`order("a", "web", 2**60 + 1)`:                              `{'item': 'a', 'from': 'web', 'max-count': 1152921504606846977}`,
		`order(from_="web", item="a", max_count=None, note=None)`:   `{'from': 'web', 'item': 'a', 'note': None}`,
		`order("a", **{"from": "web"}, address={"z": 1.0, "a": 2})`: `{'item': 'a', 'from': 'web', 'address': {'z': 1.0, 'a': 2}}`,
		`free(z=1, a=2)`: `{'z': 1, 'a': 2}`,
	} {
		assert.Equal(t, want, f.value(code))
	}
	for code, want := range map[string]string{
		`order("a")`:                             "TypeError: order() missing required argument 'from_'; call it as order(item, from_, max_count=5, note=None, address=None)",
		`order(1, "web")`:                        "TypeError: order() argument 'item' must be str, not int",
		`order("a", "web", True)`:                "must be int, not bool",
		`order("a", "web", nte="x")`:             "unexpected keyword argument 'nte'",
		`order("a", "web", item="b")`:            "multiple values for argument 'item'",
		`order(1, 2, 3, 4, 5, 6)`:                "too many positional arguments",
		`order("a", "post")`:                     "ValueError: order() got a wrong argument",
		`order("a", "web", 0)`:                   "minimum",
		`order("a", "web", address={"zip": ""})`: "zip",
	} {
		assert.Contains(t, f.failure(code+"\npass"), want)
	}
	const signature = `order(item: str, from_: Literal["shop", "web"], max_count: int = 5, note: str | None = None, address: dict[str, Any] | None = None)`
	help := f.run("help(order)").Stdout
	assert.Contains(t, help, "async "+signature)
	assert.Contains(t, help, "max_count: How many at most.")
	assert.Contains(t, help, `"zip"`)
	assert.Contains(t, f.host.Prompt(), signature)
	assert.Contains(t, f.host.Stubs(), "async def "+signature+" -> Any:")
	assert.Nil(t, f.run(f.host.Stubs()).Error, "the stubs are Python")
}

func TestABadSpecIsRefused(t *testing.T) {
	for _, b := range []builtins.Binding{
		echoTool("a-b", `{}`), echoTool("git", `{}`), echoTool("t", `[]`), echoTool("t", `{`), echoTool("t", `{"type": "string"}`),
		builtins.SchemaTool(builtins.ToolSpec{Name: "t"}),
	} {
		_, err := New(Options{Dir: t.TempDir(), Functions: []builtins.Binding{b}})
		assert.Error(t, err)
	}
}

func TestAFieldOfTypeAnyKeepsIntegersExact(t *testing.T) {
	type arguments struct {
		Value any            `json:"value"`
		More  map[string]any `json:"more,omitempty"`
	}
	f := open(t, Options{Dir: t.TempDir(), InProcess: true, Functions: []builtins.Binding{
		builtins.Func("same", "", func(_ context.Context, in arguments) (arguments, error) { return in, nil }),
		builtins.Func("kind", "", func(_ context.Context, in arguments) (string, error) { return fmt.Sprintf("%T", in.Value), nil }),
	}})
	assert.Equal(t, "{'value': [1152921504606846977, 1, 1.0, {'a': -1180591620717411303424}], 'more': {'b': [3]}}",
		f.value("same([2**60 + 1, 1, 1.0, {'a': -2**70}], {'b': [3]})"))
	assert.Equal(t, "['int64', 'float64', '*big.Int', '<nil>']", f.value("[kind(v) for v in (1, 1e3, 2**70, None)]"))
}

func TestToolsReplayInTheirOrderWithTheirErrorsAndTimeouts(t *testing.T) {
	const code = `
order = [await c for c in asyncio.as_completed([nap(400), nap(1)])]
failed, = await gather(nap(-1), return_exceptions=True)
try: await asyncio.wait_for(nap(60_000), 0.1)
except TimeoutError: order.append("late")
order, failed, await nap(2)`
	const want = "([1, 400, 'late'], ValueError('negative'), 2)"
	var recording bytes.Buffer
	assert.Equal(t, want, open(t, Options{Dir: t.TempDir(), Functions: []builtins.Binding{napTool()}, Record: &recording}).value(code))

	never := builtins.Tool("nap", "", func(context.Context, struct {
		MS int `json:"ms"`
	}) (int, error) {
		panic("a replay called the tool")
	})
	assert.Equal(t, want, open(t, Options{Dir: t.TempDir(), Functions: []builtins.Binding{never}, Replay: &recording}).value(code))
}

func TestHintsNameOnlyWhatIsGranted(t *testing.T) {
	traceback := func(deny builtins.Capability, code string) string {
		return open(t, Options{Dir: t.TempDir(), InProcess: true, Deny: []builtins.Capability{deny}}).run(code).Error.Traceback
	}
	for _, code := range []string{"import requests", "asyncio.open_connection('a')"} {
		assert.Contains(t, traceback(builtins.Facts, code), "search_web()")
		assert.NotContains(t, traceback(builtins.Search, code), "search_")
	}
	for _, code := range []string{"import subprocess", "asyncio.create_subprocess_shell('a')"} {
		assert.Contains(t, traceback(builtins.Search, code), "git()")
		assert.NotContains(t, traceback(builtins.Facts, code), "git()")
	}
}

func TestTheBriefPromptFitsWhateverIsAdded(t *testing.T) {
	var many []builtins.Binding
	for i := range 500 {
		many = append(many, echoTool(fmt.Sprintf("tool_%d", i), orderSchema), builtins.ToolGroup(fmt.Sprintf("server-%d", i), nil))
	}
	host, err := New(Options{Dir: t.TempDir(), Functions: many})
	require.NoError(t, err)
	brief := host.BriefPrompt(2048)
	assert.LessOrEqual(t, len(brief), 2048)
	for _, part := range []string{"search_papers(query", "find_tools(query", "server_0, server_1", "help() lists more", "Limits per call"} {
		assert.True(t, strings.Contains(brief, part), part)
	}
}
