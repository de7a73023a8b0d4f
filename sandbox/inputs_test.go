package sandbox

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestInputsBecomeVariables(t *testing.T) {
	const exact = `{"z":1152921504606846977,"a":[1.0,"é\"; 1/0 #"]}`
	withRunner(t, Config{}, func(t *testing.T, run func(string, ...RunOption) Result) {
		var out strings.Builder
		result := run("print('streamed')\nrow", Stream(&out, nil), Inputs(map[string]json.RawMessage{"row": []byte(exact)}))
		assert.Equal(t, exact, string(result.Data))
		assert.Equal(t, "streamed\n", out.String())
		assert.Equal(t, exact, string(run("row").Data))
	})
}

func TestASessionsInputsComeBackWithItsInterpreter(t *testing.T) {
	session := open(t, Config{Inputs: map[string]json.RawMessage{"n": []byte("1")}})
	next := func() string {
		result, err := session.Run(t.Context(), "n += 1\nn")
		require.NoError(t, err)
		return string(result.Data)
	}
	assert.Equal(t, []string{"2", "3"}, []string{next(), next()})
	require.NoError(t, session.Reset(t.Context()))
	assert.Equal(t, "2", next())
	require.True(t, session.KillWorker())
	assert.Equal(t, "2", next())
}

func TestBadInputsAreRefused(t *testing.T) {
	session := open(t, Config{InProcess: true})
	for name, value := range map[string]string{"a b": "1", "class": "1", "": "1", "ﬁ": "1", "x": "{", "y": "", "z": `1,"w":2`, "t": "\"\xff\""} {
		_, err := session.Run(t.Context(), "1", Inputs(map[string]json.RawMessage{name: []byte(value)}))
		assert.ErrorContains(t, err, "the input", name)
	}
}

func TestDataIsPlainOrNull(t *testing.T) {
	withRunner(t, Config{Limits: Limits{MaxOutput: 100}}, func(t *testing.T, run func(string, ...RunOption) Result) {
		for source, want := range map[string]string{
			"(1, 'a', None)": `[1,"a",null]`, "'x' * 98": `"` + strings.Repeat("x", 98) + `"`, "'x' * 99": "",
			"{1}": "", "{1: 2}": "", "float('nan')": "", "b'x'": "", "a = []\na.append(a)\na": "", "x = 1": "",
		} {
			result := run(source)
			assert.Equal(t, StatusOK, result.Status, source)
			assert.Equal(t, want, string(result.Data), source)
		}
	})
}

func TestATopLevelReturnEndsTheSnippet(t *testing.T) {
	withRunner(t, Config{}, func(t *testing.T, run func(string, ...RunOption) Result) {
		result := run("for i in range(9):\n  try:\n    if i == 2: return [i]\n  finally: print(i)\nprint('never')")
		assert.Equal(t, "0\n1\n2\n", result.Stdout)
		assert.Equal(t, "[2]", *result.Value)
		assert.Equal(t, "5", string(run("await asyncio.sleep(0)\nreturn 5\n6").Data))
		assert.Nil(t, run("return\n1").Value)
		for _, source := range []string{"exec('return 1')", "class A:\n  return 1"} {
			assert.Equal(t, "SyntaxError", run(source).Error.Type, source)
		}
	})
}

func TestHintsAboutCalls(t *testing.T) {
	cat := Function{Name: "cat", Start: func(Call) (Work, error) {
		return func(context.Context) (json.RawMessage, error) { return nil, &Exception{Type: "FileNotFoundError"} }, nil
	}}
	session := open(t, Config{InProcess: true, Functions: []Function{cat}, Advice: Advice{Network: "Use the post."}})
	for source, hint := range map[string]string{
		"for cat in 'ab': pass\nprint('é', cat('a'))":              "'del cat' brings it back",
		"list = [1]\nlist('a')":                                    "'del list' brings it back",
		"def f(cat): return cat('a')\nf(1)":                        "Give it another name",
		"await gather(cat('a'), cat('b'), return_exceptions=True)": "cat() raises when it is called",
		"import datetime\ncat(day=datetime.date.min)":              "cat() takes only None",
		"async def name(): pass\ncat(name())":                      "forget to await",
		"import requests":                                          "Use the post.",
		"asyncio.open_connection()":                                "Use the post.",
	} {
		require.NoError(t, session.Reset(t.Context()))
		assert.Contains(t, failureOf(t, session, source).Traceback, hint, source)
	}
	for _, source := range []string{"sum = x = 0\nx()", "cat('a')", "len(1)()", "str(1)()", "await gather(int('x'), return_exceptions=True)"} {
		require.NoError(t, session.Reset(t.Context()))
		traceback := failureOf(t, session, source).Traceback
		assert.NotContains(t, traceback, "hides", source)
		assert.NotContains(t, traceback, "raises when", source)
	}
}
