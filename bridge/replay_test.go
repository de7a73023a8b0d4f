package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/search/searchtest"
)

func replay(t *testing.T, lines string) fixture {
	return open(t, Options{Dir: folder(t, nil), Replay: strings.NewReader(lines), Allow: []builtins.Capability{builtins.Files}})
}

// writes keeps each write apart.
type writes struct {
	mu    sync.Mutex
	lines []string
	err   error
}

func (w *writes) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lines = append(w.lines, string(line))
	return len(line), w.err
}

func (w *writes) all() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.lines
}

func TestLinesAreMatchedInOrderAndTheLastRepeats(t *testing.T) {
	s := replay(t, `{"call": "cat", "args": ["a"], "result": 1}
{"call": "cat", "args": ["b"], "result": 2}
{"call": "cat", "result": 3}
{"call": "cat", "args": ["a"], "result": 4}`)
	assert.Equal(t, "[2, 1, 3, 4, 4, 3, 3]", s.value(`[cat(name) for name in "baaaabc"]`))
}

func TestResultsComeBackVerbatim(t *testing.T) {
	s := replay(t, `{"call": "git", "result": {"z": 1.0, "a": [12345678901234567890123, null]}}
{"call": "languages", "result": null}
{"call": "session", "result": {"env": {}}}`)
	assert.Equal(t, "({'z': 1.0, 'a': [12345678901234567890123, None]}, None, {'env': {}})", s.value("git(), languages(), session"))
}

func TestArgumentsMatchHoweverTheyAreSpelled(t *testing.T) {
	s := replay(t, `{"call": "search_web", "args": [ "caf\u00e9", {"type": "fast", "num_results": 3} ], "result": {"n": 1}}`)
	for _, arguments := range []string{`num_results=3, type="fast"`, `{"num_results": 3, "type": "fast"}`, `{"type": "fast"}, num_results=3`} {
		assert.Equal(t, "1", s.value(`search_web("café", `+arguments+`)["n"]`))
	}
	assert.Contains(t, s.failure(`search_web("tea", num_results=3)`), `RuntimeError: the replay file has no line for search_web("tea",{"num_results":3})`)
	assert.Equal(t, "RuntimeError: the replay file has no line for git()", s.failure("git()"))
}

func TestReplayStillChecksCallsAndWarns(t *testing.T) {
	s := replay(t, `{"call": "search_web", "result": {"error": {"message": "Wait.", "reason": "rate_limited"}}}
{"call": "git", "error": {"type": "OSError", "message": "no git"}}`)
	assert.Contains(t, s.failure(`search_web("q", count=1)`), "TypeError")
	assert.Equal(t, []string{"search_web failed (rate_limited): Wait."}, s.run(`found = search_web("q")`).Warnings)
	assert.Equal(t, "OSError: no git", s.failure("git()"))
	assert.Equal(t, replayNotice+"\n", s.command("/cd nowhere"))
	_, err := s.host.Reload(t.Context())
	assert.ErrorIs(t, err, errReplaying)
}

func TestABrokenLineIsReportedByNumber(t *testing.T) {
	for line, want := range map[string]string{
		`{"call": "git", "result": {`:                   "each line must be one JSON object: unexpected end of JSON input",
		`["git"]`:                                       "each line must be one JSON object",
		`{"result": 1}`:                                 `"call" is missing`,
		`{"call": 1, "result": 1}`:                      `"call" can't be a JSON number`,
		`{"call": "git", "reslt": 1}`:                   `it needs either "result" or "error"`,
		`{"call": "git", "args": "x", "result": 1}`:     `"args" must be a list`,
		`{"call": "git", "error": {"message": "lost"}}`: `"error" needs a "type"`,
		"{\"call\": \"git\", \"result\": \"caf\xe9\"}":  "not UTF-8 text; save the file as UTF-8",
	} {
		_, err := New(Options{Replay: strings.NewReader(`{"call": "git", "result": 1}` + "\r\n\r\n" + line + "\n")})
		assert.ErrorIs(t, err, ErrReplay)
		assert.EqualError(t, err, "not a valid recording: line 3: "+want)
	}
}

func TestAMisspelledCallIsAWarningOnce(t *testing.T) {
	s := replay(t, `{"call": "git", "result": 1}
{"call": "Git", "result": 2}
{"call": "Git", "result": 3}`)
	assert.Equal(t, []string{`line 2 of the replay file is for "Git", which is no builtin`}, s.run("git()").Warnings)
	assert.Empty(t, s.run("git()").Warnings)
}

func TestARecordingAsEditorsSaveIt(t *testing.T) {
	const text = `{"call": "git", "result": "é"}` + "\n" + `{"call": "git", "result": "😀"}` + "\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, saved := range []string{"\uFEFF" + text, utf16, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r")} {
		assert.Equal(t, "('é', '😀')", replay(t, saved).value("git(), git()"))
	}
}

func TestARecordingReplaysToTheSameBytes(t *testing.T) {
	const code = `
print(git(), languages(), session, await search_web("rain", num_results=2), search_papers("offline"))
try:
    cat("absent.txt")
except FileNotFoundError as error:
    print(error)`
	exa, recording := fakeExa(t), &writes{}
	live := open(t, Options{Dir: shop(t), Record: recording, Allow: []builtins.Capability{builtins.Files}})
	want, digest := live.run(code), live.command("/digest")
	require.Nil(t, want.Error)
	require.Len(t, recording.all(), 7)
	assert.True(t, strings.HasPrefix(recording.all()[3], `{"call":"search_web","args":["rain",{"num_results":2}],"result":{"op":`), recording.all()[3])

	replayed := replay(t, strings.Join(recording.all(), ""))
	got := replayed.run(code)
	assert.Equal(t, want.Stdout, got.Stdout)
	assert.Equal(t, want.Warnings, got.Warnings)
	assert.Equal(t, digest, replayed.command("/digest"))
	assert.Len(t, exa.Calls(), 1)
}

func TestLinesAreWrittenInStartOrderAsSoonAsTheyCanBe(t *testing.T) {
	release := make(chan struct{})
	slow := searchtest.Sample("exa-web-current.sse")
	slow.Before = func(context.Context) { <-release }
	fakeExa(t).Script(slow)
	recording := &writes{}
	s := open(t, Options{Record: recording, Functions: []builtins.Binding{
		builtins.Func("release", "", func(context.Context, struct{}) (bool, error) { close(release); return true, nil }),
		builtins.Func("written", "", func(context.Context, struct{}) (int, error) { return len(recording.all()), nil }),
		builtins.Func("explode", "", func(context.Context, struct{}) (int, error) { panic("boom") }),
	}})
	assert.Equal(t, "(0, 3)", s.value("found = search_web('slow')\nbefore = written()\nrelease()\nawait found\nbefore, written()"))
	assert.Contains(t, s.failure("explode()"), "boom")
	assert.Regexp(t, `^{"call":"search_web".*\n{"call":"written".*\n{"call":"release".*\n{"call":"written".*\n{"call":"explode","args":\[\],"error":.*boom.*\n$`,
		strings.Join(recording.all(), ""))
}

func TestARecordingHoldsNoKey(t *testing.T) {
	fakeExa(t)
	const key = "key-for-the-loopback-fake"
	recording := &writes{}
	s := open(t, Options{Dir: folder(t, map[string]string{"notes.txt": "key: " + key}), Record: recording, Allow: []builtins.Capability{builtins.Files}})
	s.value(`await search_web(cat("notes.txt"))`)
	text := strings.Join(recording.all(), "")
	assert.NotContains(t, text, key)
	assert.Equal(t, "4", replay(t, text).value(`search_web(cat("notes.txt"))["citation_count"]`))
}

func TestAFailedRecordingIsAWarning(t *testing.T) {
	result := open(t, Options{Dir: folder(t, nil), Record: &writes{err: errors.New("disk full")}}).run("print(git())")
	assert.Equal(t, "None\n", result.Stdout)
	assert.Equal(t, []string{"the recording is incomplete: disk full"}, result.Warnings)
}

func TestAReplayMatchesByBoundArguments(t *testing.T) {
	session := replay(t, `{"call": "rg", "args": ["x", "."], "result": 1}
{"call": "rg", "args": [{"pattern": "x"}], "result": 2}
{"call": "rg", "args": ["x", {"limit": 5}], "result": 3}
{"call": "search_web", "args": ["q", {"num_results": 3}], "result": {"n": 4}}`)
	assert.Equal(t, "(2, 1, 2, 1)", session.value(`rg(pattern="x"), rg("x"), rg("x", path=None, ignore_case=False), rg("x", ".")`))
	assert.Equal(t, "(3, 4)", session.value(`rg(limit=5, pattern="x", path="."), search_web(num_results=3, query="q")["n"]`))
	for _, other := range []string{`rg("x", "src")`, `rg("x", ignore_case=True)`, `rg("x", limit=7)`, `search_web("q")`} {
		result := session.run("try: " + other + "\nexcept RuntimeError: pass")
		require.Len(t, result.Warnings, 1, other)
		assert.Contains(t, result.Warnings[0], "the replay file has no line for")
	}
}

func TestAMissCanBeAnsweredLive(t *testing.T) {
	dir, outside := folder(t, map[string]string{"a": "live"}), folder(t, map[string]string{"secret": "s"})
	root, err := json.Marshal(outside)
	require.NoError(t, err)
	session := open(t, Options{Dir: dir, Allow: []builtins.Capability{builtins.Edits}, LiveOnMiss: true, Replay: strings.NewReader(
		`{"call": "cat", "args": ["b"], "result": "recorded"}
{"call": "/apply", "result": {}}
{"call": "file:layout", "args": [1], "result": {"root": ` + string(root) + `}}`)})
	result := session.run(`cat("b"), cat("a"), open("a").read()`)
	assert.Equal(t, "('recorded', 'live', 'live')", *result.Value)
	assert.Contains(t, result.Warnings, `answered live, since the replay file has no line for cat("a"); its first for cat has the args ["b"]`)
	assert.Contains(t, strings.Join(result.Warnings, "\n"), "no line for file:read")
	assert.Contains(t, session.failure(`open("secret")`), "FileNotFoundError")

	session.run(`open("new", "w").close()`)
	session.command("/apply")
	assert.FileExists(t, filepath.Join(dir, "new"))
}
