package builtins

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox"
)

// admitAll is a host for functions that need nothing of it.
type admitAll struct{ Host }

func (admitAll) Admit(_ Capability, _ sandbox.Call, work sandbox.Work) (sandbox.Work, error) {
	return work, nil
}

type place struct {
	City string `json:"city"`
}

type forecastCall struct {
	City  string  `json:"city"`
	Days  int8    `json:"days" default:"3"`
	Scale float64 `json:"scale,omitempty"`
	Near  []place `json:"near,omitempty"`
}

func forecast() Binding {
	return Func("forecast", "The weather.\n\nIt echoes its arguments.", func(_ context.Context, in forecastCall) (forecastCall, error) {
		return in, nil
	})
}

func newTable(t *testing.T, extra ...Binding) *Table {
	table, err := NewTable([]Capability{Facts, Search, Files}, extra)
	require.NoError(t, err)
	return table
}

func function(t *testing.T, table *Table, name string) sandbox.Function {
	for _, f := range table.Functions(admitAll{}) {
		if f.Name == name {
			return f
		}
	}
	require.FailNow(t, "no builtin is named "+name)
	return sandbox.Function{}
}

func start(t *testing.T, name, args, keywords string) (sandbox.Work, error) {
	call := sandbox.Call{Name: name, Args: json.RawMessage(args)}
	if keywords != "" {
		call.Keywords = json.RawMessage(keywords)
	}
	return function(t, newTable(t, forecast()), name).Start(call)
}

func TestArgumentsReachTheFunction(t *testing.T) {
	for _, c := range []struct{ args, keywords, want string }{
		{`["Oslo"]`, ``, `{"city":"Oslo","days":3}`},
		{`["Oslo", null, 2]`, ``, `{"city":"Oslo","days":3,"scale":2.0}`},
		{`[]`, `{"days": 1, "city": "<Bodø>"}`, `{"city":"<Bodø>","days":1}`},
		{`["Oslo"]`, `{"near": [{"city": "Ski"}]}`, `{"city":"Oslo","days":3,"near":[{"city":"Ski"}]}`},
	} {
		work, err := start(t, "forecast", c.args, c.keywords)
		require.NoError(t, err)
		result, err := work(t.Context())
		require.NoError(t, err)
		assert.Equal(t, c.want, string(result))
	}
}

func TestBadArgumentsRaiseAtTheCall(t *testing.T) {
	const webOptions = "; its options are num_results, type, livecrawl, context_max_characters"
	for _, c := range []struct{ name, args, keywords, want string }{
		{"git", `["."]`, ``, "TypeError: git() takes no arguments (1 given)"},
		{"git", `[]`, `{"refresh": true}`, "TypeError: git() got an unexpected keyword argument 'refresh'; it takes no arguments"},
		{"rg", `[]`, ``, `TypeError: rg() missing required argument 'pattern'; call it as rg(pattern, path=".", glob=None, limit=200, context=0, ignore_case=False, multiline=False)`},
		{"rg", `["a", ["b", 1]]`, ``, "TypeError: rg() argument 'path' must be str or a list of str, not int"},
		{"cat", `[null]`, ``, "TypeError: cat() argument 'path' must be str, not NoneType"},
		{"cat", `["a", 1.0]`, ``, "TypeError: cat() argument 'start' must be int, not float"},
		{"ls", `["a", "b", 3]`, ``, `TypeError: ls() got too many positional arguments (3); call it as ls(path=".", glob=None)`},
		{"cat", `["a"]`, `{"path": "b"}`, "TypeError: cat() got multiple values for argument 'path'"},
		{"cat", `["a", 0]`, ``, "ValueError: cat(): start and end are line numbers, from 1"},
		{"cat", `["a", 5, 4]`, ``, "ValueError: cat(): end (4) is before start (5)"},
		{"ls", `[]`, `{"glob": "[a"}`, `ValueError: ls(): the glob "[a" is malformed`},
		{"ls", `[".", "` + strings.Repeat("{,}", 40) + `"]`, ``, "ValueError: ls(): the glob is too long, or has too many choices"},
		{"rg", `["a"]`, `{"limit": 0}`, "ValueError: rg(): limit must be from 1 to 10000, not 0"},
		{"search_web", `["q", {"count": 3}]`, ``, "TypeError: search_web() got an unexpected keyword argument 'count'" + webOptions},
		{"search_web", `["q", 3]`, ``, "TypeError: search_web() options must be a dict or keywords, not int" + webOptions},
		{"search_web", `["q", {"type": "auto"}]`, `{"type": "fast"}`, "TypeError: search_web() got multiple values for argument 'type'"},
		{"search_web", `["q"]`, `{"num_results": true}`, "TypeError: search_web() argument 'num_results' must be int, not bool"},
		{"search_code", `["q"]`, `{"num_results": 0}`, "ValueError: search_code(): num_results must be from 1 to 100, not 0"},
		{"search_papers", `[" "]`, ``, "ValueError: search_papers(): query must not be blank"},
		{"forecast", `["Oslo", 300]`, ``, "ValueError: forecast() argument 'days' is out of range"},
		{"forecast", `["Oslo"]`, `{"near": [{"town": "Ski"}]}`, `ValueError: forecast() argument 'near': unknown field "town"`},
		{"forecast", `["Oslo"]`, `{"near": [{"city": 1}]}`, "TypeError: forecast() argument 'near.city' holds a wrong value (number) where str belongs"},
	} {
		_, err := start(t, c.name, c.args, c.keywords)
		assert.EqualError(t, err, c.want)
	}
}

func TestOptionsComeAsADictOrAsKeywords(t *testing.T) {
	for _, c := range [][2]string{
		{`["q", null]`, ``}, {`["q", {}]`, ``}, {`["q", {"type": "fast", "livecrawl": null}]`, `{"num_results": 2}`},
		{`[]`, `{"query": "q", "opts": {"num_results": 2}}`},
	} {
		_, err := start(t, "search_web", c[0], c[1])
		assert.NoError(t, err, c)
	}
}

type tree struct {
	Name     string  `json:"name"`
	Children []*tree `json:"children"`
}

func TestMarshal(t *testing.T) {
	type inner struct{ A, B int }
	type sample struct {
		*inner
		B       string
		Whole   float64
		Small   float32
		Large   float64
		Loose   any
		None    *int
		List    []string
		Map     map[int]float64
		Bytes   []byte
		When    time.Time
		Raw     json.RawMessage
		Omitted string `json:",omitempty"`
		Hidden  string `json:"-"`
	}
	text, err := Marshal(sample{
		inner: &inner{1, 2}, B: "b", Whole: 1, Small: 0.1, Large: 1e21, Loose: []any{2.0, 2}, Map: map[int]float64{2: 0, 1: -3},
		Bytes: []byte("hi"), When: time.Unix(0, 0).UTC(), Raw: json.RawMessage(`{"z":1.0,"a":1}`), Hidden: "secret",
	})
	require.NoError(t, err)
	assert.Equal(t, `{"A":1,"B":"b","Whole":1.0,"Small":0.1,"Large":1e+21,"Loose":[2.0,2],"None":null,"List":[],`+
		`"Map":{"1":-3.0,"2":0.0},"Bytes":"aGk=","When":"1970-01-01T00:00:00Z","Raw":{"z":1.0,"a":1}}`, string(text))

	loop := &tree{}
	loop.Children = []*tree{loop}
	_, err = Marshal(loop)
	assert.ErrorContains(t, err, "holds itself")
	_, err = Marshal(math.NaN())
	assert.ErrorContains(t, err, "NaN")
	_, err = Marshal(map[bool]int{true: 1})
	assert.ErrorContains(t, err, "keys must be strings or integers")
}

func TestMistakesInAFunctionAreReported(t *testing.T) {
	for want, binding := range map[string]Binding{
		"a builtin named git exists already":         echo[struct{}]("git"),
		`"class" can't be the name of a Python func`: echo[struct{}]("class"),
		"f needs a function that takes a struct":     echo[string]("f"),
		`"user-id" can't be the name of a Python parameter`: echo[struct {
			ID int `json:"user-id"`
		}]("f"),
		"the required parameter B follows an optional one": echo[struct {
			A int `json:",omitempty"`
			B int
		}]("f"),
		"the default of A, many, is not JSON for a int": echo[struct {
			A int `default:"many"`
		}]("f"),
		"comes from an embedded pointer": echo[struct{ *place }]("f"),
	} {
		_, err := NewTable(nil, []Binding{binding})
		assert.ErrorContains(t, err, want)
	}
}

func echo[T any](name string) Binding {
	return Func(name, "Echoes.", func(_ context.Context, in T) (T, error) { return in, nil })
}

func TestPromptIsShortAndSaysWhatMatters(t *testing.T) {
	prompt := newTable(t).Prompt(sandbox.Limits{Timeout: 5 * time.Second, Memory: 1 << 30, MaxOutput: 1000})
	assert.LessOrEqual(t, len(prompt), 5500)
	for _, want := range []string{
		"Variables persist", "Facts are a snapshot", "counts, not lists", "shares from 0 to 1",
		"- git() -> {root, branch, is_detached,", "{path, is_changes, the keys of git(), error}",
		`- rg(pattern, path=".", glob=None, limit=200, context=0, ignore_case=False, multiline=False) -> {matches: [{path, line, text, before?[], after?[]}], is_truncated}.`,
		"5s, 1 GiB of memory, 1000 bytes of output",
	} {
		assert.Contains(t, prompt, want)
	}
}

func TestADeniedBuiltinLeavesOnlyItsHint(t *testing.T) {
	table, err := NewTable([]Capability{Facts}, nil)
	require.NoError(t, err)
	var names []string
	for _, f := range table.Functions(admitAll{}) {
		names = append(names, f.Name)
	}
	assert.Equal(t, []string{"git", "languages", "monorepo", "repositories", "main_agent_instructions", "session"}, names)
	assert.NotContains(t, table.Prompt(sandbox.Limits{})+table.Stubs(), "search_")
	assert.Contains(t, table.Absent()["git_log"], "--allow history")
	assert.Contains(t, table.Absent()["cat"], "--allow files")
}

func TestAFunctionShowsInHelpStubsAndPrompt(t *testing.T) {
	type odd struct {
		From *string `json:"from"`
		Root tree    `json:"root"`
	}
	walk := Func("walk", `Has """quotes""" and a \ in it.`, func(context.Context, struct{}) ([]odd, error) { return nil, errors.New("unused") })
	table := newTable(t, forecast(), walk)
	const signature = "forecast(city, days=3, scale=None, near=None) -> {city, days?, scale?, near?: [{city}]}"
	assert.Equal(t, strings.Replace(signature, " ->", "\n    ->", 1)+"\n\n    The weather.\n\n    It echoes its arguments.", function(t, table, "forecast").Doc)
	prompt := table.Prompt(sandbox.Limits{})
	assert.Contains(t, prompt, "- "+signature+". The weather.\n")
	assert.Contains(t, prompt, "- walk() -> [{from, root: {name, children[]}}].")
	for _, want := range []string{
		"async def forecast(city: str, days: int = 3, scale: float | None = None, near: list[Place] | None = None) -> ForecastCall:\n",
		"class Tree(TypedDict):\n    name: str\n    children: list[Tree | None]\n",
		"Odd = TypedDict(\"Odd\", {\n    \"from\": str | None,\n    \"root\": Tree,\n})\n",
		`"""Has \"\"\"quotes\"\"\" and a \\ in it.`,
		"async def git() -> Git | None:\n",
		"    is_found: bool\n    source: NotRequired[str]\n",
	} {
		assert.Contains(t, table.Stubs(), want)
	}
}
