package sandbox

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/vfs/vfstest"
)

func failureOf(t *testing.T, session *Session, source string) *Failure {
	t.Helper()
	result := run(t, session, source)
	require.NotNil(t, result.Error, source)
	return result.Error
}

func TestATracebackShowsEachFrameAndTheChain(t *testing.T) {
	session := open(t, Config{})
	valueOf(t, session, "def share(n):\n    return 1 / n")
	failure := failureOf(t, session, `def report(rows):
    try:
        return [share(n) for n in rows]
    except ZeroDivisionError as error:
        raise ValueError("no rows") from error

report([0])`)
	assert.Equal(t, &Failure{Type: "ValueError", Message: "no rows", Line: 5, Traceback: `Traceback (most recent call last):
  File "<snippet>", line 3, in report
    return [share(n) for n in rows]
  File "<earlier snippet>", line 2, in share
    return 1 / n
ZeroDivisionError: division by zero

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File "<snippet>", line 7, in <module>
    report([0])
  File "<snippet>", line 5, in report
    raise ValueError("no rows") from error
ValueError: no rows
`}, failure)
}

func TestRepeatedFramesAreCounted(t *testing.T) {
	failure := failureOf(t, open(t, Config{}), "def f():\n    f()\nf()")
	assert.Equal(t, 4, strings.Count(failure.Traceback, "File "))
	assert.Contains(t, failure.Traceback, "  [Previous line repeated 996 more times]\nRecursionError")
}

func TestASyntaxErrorHasACaret(t *testing.T) {
	result := run(t, open(t, Config{}), "print('first')\nif naïve = 1:\n    pass")
	assert.Empty(t, result.Stdout)
	assert.Equal(t, `  File "<snippet>", line 2
    if naïve = 1:
       ^^^^^^^^^
SyntaxError: invalid syntax. Maybe you meant '==' or ':=' instead of '='?
`, result.Error.Traceback)
}

func TestHintsFollowTheMessage(t *testing.T) {
	session := open(t, Config{
		InProcess: true,
		Functions: []Function{function("fact", Timed, returning("{}"))},
		Absent:    map[string]string{"cat": "Grant it with --allow files."},
	})
	valueOf(t, session, "state = {'branch': 'main', 'ahead': 1}\nasync def fetch(): pass")
	for source, hint := range map[string]string{
		"stae":                               "Did you mean: 'state'?",
		"def f(total): totl\nf(1)":           "Did you mean: 'total'?",
		"true":                               "Did you mean: 'True'?",
		"null":                               "Did you mean: 'None'?",
		"cat('a')":                           "Grant it with --allow files.",
		"heapq":                              "Did you forget to import 'heapq'?",
		"Counter()":                          "Did you forget 'from collections import Counter'?",
		"''.startsWith":                      "Did you mean: 'startswith'?",
		"state.branch":                       `This is a dict: write d["branch"], not d.branch.`,
		"state['brnch']":                     "Did you mean: 'branch'? The dict's keys: 'branch', 'ahead'.",
		"{}[0]":                              "The dict is empty.",
		"fetch()['key']":                     "Did you forget to await the coroutine?",
		"a, b = fetch()":                     "Did you forget to await the coroutine?",
		"await gather([fact()])":             "write gather(*items)",
		"await gather([fetch()])":            "write gather(*items)",
		"from json import lods":              "Did you mean: 'loads'?",
		"import sys\nsys.getallocatedblocks": "Only part of sys is supported",
		"import requests":                    "snippets have no network",
		"import subprocess":                  "outside the sandbox boundary",
		"from urllib.request import open":    "snippets have no network",
		"import numpy":                       "The modules on offer: ",
	} {
		failure := failureOf(t, session, source)
		_, after, _ := strings.Cut(failure.Traceback, failure.Type+": "+failure.Message+"\n")
		assert.Contains(t, after, hint, source)
		assert.NotContains(t, failure.Message, hint, source)
	}
}

func TestWhatIsLeftOutSaysSo(t *testing.T) {
	session := open(t, Config{InProcess: true})
	for _, source := range []string{
		"input()", "import sys\nsys.getsizeof(1)",
	} {
		failure := failureOf(t, session, source)
		assert.Equal(t, "NotImplementedError", failure.Type, source)
		assert.Contains(t, failure.Message, "is not supported in this sandbox", source)
	}
}

func TestSilentMistakesGetWarnings(t *testing.T) {
	session := open(t, Config{InProcess: true})
	valueOf(t, session, "async def fail(): 1 / 0")
	for source, warning := range map[string]string{
		"_ = fail()": "coroutine 'fail' was never awaited",
		"asyncio.create_task(fail())\nawait asyncio.sleep(0)":    "never retrieved: ZeroDivisionError",
		"_ = asyncio.create_task(asyncio.sleep(60))":             "were cancelled when the snippet ended",
		"def g():\n    try: yield\n    finally: pass\nnext(g())": "generator 'g' was left unfinished",
		"class C:\n    def __del__(self): pass":                  "C.__del__ is never called",
	} {
		result := run(t, session, source)
		assert.Equal(t, StatusOK, result.Status, source)
		require.Len(t, result.Warnings, 1, source)
		assert.Contains(t, result.Warnings[0], warning)
	}
}

func TestAFinalGatherNeedsNoAwait(t *testing.T) {
	assert.Equal(t, "[1, 'two']", valueOf(t, open(t, Config{InProcess: true}), "gather(asyncio.sleep(0, 1), 'two')"))
}

func TestAFailedSnippetLeavesNoRedirection(t *testing.T) {
	session := open(t, Config{InProcess: true})
	failureOf(t, session, "import io, sys\nsys.stdout = io.StringIO()\n1 / 0")
	assert.Equal(t, "seen\n", run(t, session, "print('seen')").Stdout)
}

func TestExitEndsTheSnippetAlone(t *testing.T) {
	session := open(t, Config{InProcess: true})
	for argument, want := range map[string]Status{"": StatusOK, "0": StatusOK, "2": StatusError, "'why'": StatusError} {
		result := run(t, session, "import sys\nkept = 1\nsys.exit("+argument+")\nprint('after')")
		assert.Equal(t, want, result.Status, argument)
		assert.Empty(t, result.Stdout)
		assert.Equal(t, "1", valueOf(t, session, "kept"))
	}
}

func TestALimitLeavesTheInterpreterWhole(t *testing.T) {
	session := open(t, Config{Limits: Limits{Timeout: DefaultTimeout / 60}})
	result := run(t, session, `
def spin():
    yield
    while True: pass
def deep(n):
    return deep(n - 1) if n else next(g)
class Shown:
    def __repr__(self): return deep(900)
g, items = spin(), [Shown()]
next(g)
async def task():
    try: 1 / 0
    except ZeroDivisionError: repr(items)
await gather(task(), asyncio.sleep(60))`)
	require.Equal(t, StatusLimit, result.Status)
	assert.Equal(t, 4, result.Error.Line)
	assert.Equal(t, "(None, 'ended', 'ended', '[1]', 1)", valueOf(t, session, `
import sys
items[0] = 1
g = iter(['ended', next(g, 'ended')])
sys.exception(), deep(990), next(g), repr(items), await asyncio.sleep(0, len(asyncio.all_tasks()))`))
}

// gpython leaves popped values in its stack's array, where they would count as live.
func TestDeletedValuesStopCounting(t *testing.T) {
	session := open(t, Config{Limits: Limits{Memory: 64 << 20}})
	assert.Equal(t, "50000000", valueOf(t, session, `
n = len([abs(0), abs(0), abs(0), abs(0), abs(0), abs(0), abs(0), 'a' * 50_000_000])
kept = 'b' * 50_000_000
for _ in range(3_000_000): garbage = [n]
len(kept)`))
}

func TestHelpShowsEachFunctionsDoc(t *testing.T) {
	session := open(t, Config{InProcess: true, Functions: []Function{
		{Name: "weather", Doc: "weather(city) -> dict\nToday's forecast.", Start: function("", Timed, returning("{}")).Start},
	}})
	for _, source := range []string{"help()", "help(weather)", "help('weather')", "print(weather.__doc__)"} {
		assert.Contains(t, run(t, session, source).Stdout, "weather(city) -> dict\nToday's forecast.\n", source)
	}
	assert.Contains(t, run(t, session, "help(json)").Stdout, "dumps")
}

func TestASnippetsEndLeavesLoggingOpenAndTellsOfOtherCleanUps(t *testing.T) {
	session := open(t, Config{InProcess: true, Files: vfstest.New(t, nil)})
	run(t, session, "import atexit, logging\nlogging.basicConfig(filename='log', filemode='w', format='%(message)s')\nlogging.error('a')")
	result := run(t, session, "logging.error('b'); atexit.register(print, 'cleaned'); open('log').read()")
	assert.Equal(t, `'a\nb\n'`, *result.Value)
	assert.Equal(t, "cleaned\n", result.Stdout)
	assert.Empty(t, result.Warnings)
	assert.Contains(t, run(t, session, "1").Warnings[0], "ran when the previous snippet ended")
	assert.Empty(t, run(t, session, "1").Warnings)
}

func TestACharacterMayBeWrittenInPieces(t *testing.T) {
	session := open(t, Config{InProcess: true})
	result := run(t, session, "import sys\nfor byte in 'aé€😀'.encode(): sys.stdout.buffer.write(bytes([byte]))")
	assert.Equal(t, "aé€😀", result.Stdout)
	assert.Empty(t, result.Warnings)
	assert.Contains(t, run(t, session, `sys.stdout.buffer.write(b"caf\xe9")`).Warnings[0], "not UTF-8")
	assert.Equal(t, "NotImplementedError", failureOf(t, session, `sys.stdout.buffer.write(b"\xe9a")`).Type)
}
