package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASessionKeepsCompletesAndResetsVariables(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		session := open(t, config)
		valueOf(t, session, "zebra = [1]\nzebra.append(zebra)")
		assert.Equal(t, "[1, [...]]", valueOf(t, session, "zebra"))
		names, err := session.Complete(t.Context(), "zeb")
		require.NoError(t, err)
		assert.Equal(t, []string{"zebra"}, names)

		require.NoError(t, session.Reset(t.Context()))
		assert.Equal(t, "NameError", run(t, session, "zebra").Error.Type)
	})
}

func TestTheConfigReachesTheInterpreter(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		config.Absent = map[string]string{"cat": "ask for files"}
		config.Functions = []Function{
			function("place", Variable, returning(`{"b": 1.0, "a": 1}`)),
			function("boom", Untimed, func(context.Context) (json.RawMessage, error) { panic("bang") }),
		}
		session := open(t, config)
		assert.Contains(t, run(t, session, "cat").Error.Traceback, "ask for files")
		assert.Equal(t, "{'b': 1.0, 'a': 1}", valueOf(t, session, "place"))
		assert.Equal(t, "'boom() panicked: bang'", valueOf(t, session, "try: boom()\nexcept RuntimeError as e: text = str(e)\ntext"))
	})
}

func TestSeedAndNowFixChanceAndTheClock(t *testing.T) {
	config := Config{Seed: new(int64(1<<62 + 1)), Now: new(time.Unix(1_700_000_000, 0))}
	const source = "import random, time\nrandom.random(), time.time()"
	fixed := valueOf(t, open(t, config), source)
	assert.Contains(t, fixed, ", 1700000000.0)")
	config.InProcess = true
	assert.Equal(t, fixed, valueOf(t, open(t, config), source))

	const chance = "import random\nrandom.random()"
	assert.NotEqual(t, valueOf(t, open(t, Config{}), chance), valueOf(t, open(t, Config{}), chance))
}

func TestWaitsForUntimedCallsDontCount(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		t.Parallel()
		slow := func(context.Context) (json.RawMessage, error) {
			time.Sleep(1200 * time.Millisecond)
			return json.RawMessage(`{"n": 1}`), nil
		}
		config.Limits.Timeout = time.Second
		config.Functions = []Function{function("fact", Untimed, slow), function("search", Deferred, slow)}
		assert.Equal(t, "3", valueOf(t, open(t, config), "fact()['n'] + search()['n'] + (await search())['n']"))
	})
}

func TestCancellingStopsPythonAndKeepsItsVariables(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		config.Functions = []Function{function("fact", Untimed, hanging(t)), function("search", Deferred, hanging(t))}
		session := open(t, config)
		for i, body := range []string{"pass", "fact()", "await search()"} {
			ctx, cancel := context.WithCancel(t.Context())
			source := fmt.Sprintf("kept = %d\nprint('before')\nwhile True:\n try: %s\n except BaseException: pass", i, body)
			result, err := session.Run(ctx, source, Stream(onOutput(func() { time.AfterFunc(20*time.Millisecond, cancel) }), nil))
			require.NoError(t, err)
			assert.Equal(t, StatusError, result.Status)
			assert.Equal(t, "KeyboardInterrupt", result.Error.Type)
			assert.Equal(t, "before\n", result.Stdout)
			assert.Equal(t, fmt.Sprint(i), valueOf(t, session, "kept"))
		}
	})
}

func TestAKilledWorkerLosesItsVariables(t *testing.T) {
	session := open(t, Config{})
	result := run(t, session, "kept = 1\nprint('before', end='')\nwhile True: pass", Stream(onOutput(func() { session.KillWorker() }), nil))
	assert.True(t, result.IsStateLost)
	assert.Equal(t, "before", result.Stdout)
	assert.Equal(t, "NameError", run(t, session, "kept").Error.Type)
}

func TestWorkWithinTheLimitsIsNotKilled(t *testing.T) {
	session := open(t, Config{Limits: Limits{Timeout: 5 * time.Minute}})
	assert.Equal(t, "100", valueOf(t, session, "s = ''\nfor _ in range(100): s += 'x' * 2**20\nn = len(s) >> 20\ndel s\nn"))

	result := run(t, session, "for i in range(1_000_000): print(i)")
	assert.Equal(t, StatusOK, result.Status)
	assert.Regexp(t, `(?s)^0\n1\n.*bytes left out.*\n999999\n$`, result.Stdout)
	assert.LessOrEqual(t, len(result.Stdout), DefaultMaxOutput)
}

func TestASessionOverItsMemoryLimitRecovers(t *testing.T) {
	session := open(t, Config{Limits: Limits{Memory: 32 << 20}})
	for _, free := range []func(){
		func() { valueOf(t, session, "del a") },
		func() { require.NoError(t, session.Reset(t.Context())) },
	} {
		require.Equal(t, StatusLimit, run(t, session, "a = []\nwhile True: a.append([0] * 1000)").Status)
		assert.Equal(t, "1000", valueOf(t, session, "len(a[0])"))
		free()
		result := run(t, session, "len('x' * 20_000_000)")
		assert.Equal(t, StatusOK, result.Status)
		assert.Empty(t, result.Warnings)
	}
}

func TestALongErrorKeepsHeadAndTail(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		config.Limits.MaxOutput = 1000
		result := run(t, open(t, config), "raise ValueError('<' + '€' * 10**6 + '>')")
		assert.Regexp(t, `^<€+\n\[\.\.\. \d+ bytes left out \.\.\.\]\n€+>$`, result.Error.Message)
		assert.Regexp(t, `(?s)^Traceback.*left out.*€>\n?$`, result.Error.Traceback)
		assert.LessOrEqual(t, len(result.Error.Traceback), 1000)
		assert.True(t, result.IsTruncated)
	})
}

func TestSessionsShareNothing(t *testing.T) {
	const source = `
class Box:
    items = []
    def add(self, item, seen=[]):
        seen.append(item)
        self.items.append(f"{item:03}")
        return len(seen)
for _ in range(50):
    count = Box().add(mine)
try:
    {}[mine]
except KeyError as error:
    print(error, count, set(Box.items), sorted(fact().items()), math.floor(mine + 0.5), json.dumps([mine]))
`
	inBothModes(t, func(t *testing.T, config Config) {
		config.Limits.Timeout = 5 * time.Minute
		config.Functions = []Function{function("fact", Untimed, returning(`{"b": 1, "a": 2}`))}
		var group sync.WaitGroup
		for i := range 100 {
			session := open(t, config)
			group.Go(func() {
				_, err := session.Run(t.Context(), fmt.Sprint("mine = ", i))
				assert.NoError(t, err)
				result, err := session.Run(t.Context(), source)
				assert.NoError(t, err)
				assert.Nil(t, result.Error)
				assert.Equal(t, fmt.Sprintf("%d 50 {'%03[1]d'} [('a', 2), ('b', 1)] %[1]d [%[1]d]\n", i), result.Stdout)
			})
		}
		group.Wait()
	})
}

func TestTenThousandSnippetsLeaveASessionFlat(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		// A worker's watchdog would speak up at a leak of 250 bytes a snippet.
		config.Limits.Memory = 2 << 20
		config.Functions = []Function{function("fact", Untimed, returning(`{"n": 1}`))}
		session := open(t, config)
		var heaps []uint64
		var fastest []time.Duration
		for batch := range 10 {
			best := time.Hour
			for i := batch * 1000; i < (batch+1)*1000; i++ {
				started := time.Now()
				result := run(t, session, fmt.Sprintf("def f(): return %d + fact()['n']\nprint(f())", i))
				best = min(best, time.Since(started))
				require.Equal(t, fmt.Sprintln(i+1), result.Stdout, result.Error)
				require.Equal(t, StatusOK, result.Status, result.Error)
				require.Empty(t, result.Warnings)
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heaps, fastest = append(heaps, stats.HeapAlloc), append(fastest, best)
		}
		assert.Less(t, heaps[9], heaps[0]+1<<20)
		// Load slows some snippets, and a leak slows them all.
		assert.Less(t, slices.Min(fastest[7:]), 5*slices.Max(fastest[:3])+time.Microsecond)
	})
}

// FuzzSnippet checks that no source crashes the interpreter or outlasts its soft limits.
// It runs in process, where the fuzzer sees the coverage.
func FuzzSnippet(f *testing.F) {
	for _, seed := range []string{
		"print(f'{1.5:>8.2f}|{[1, 2]!r}')",
		"def g(n):\n    yield from range(n)\nsorted({x: x ** 2 for x in g(5)}.items(), reverse=True)[1:3]",
		"class C(Exception):\n    pass\ntry:\n    raise C(1)\nexcept C as e:\n    e.args\nfinally:\n    pass",
		"a, *b = await fact(x=[1.0, None])\n'%s-%5d' % (a, len(b))",
		"match (1, 'a'):\n    case (n, str(s)) if n: s.center(9, '*').split('a')",
		"json.loads(json.dumps({'a': [1, 2.5]}, indent=2)), re.sub(r'(?P<a>\\w+)\\s', r'\\1', 'a b'), math.comb(9, 4)",
		"collections.Counter('abca').most_common(2), list(itertools.product('ab', repeat=2)), textwrap.wrap('a b c', 3)",
		"int('ff', 16).to_bytes(2, 'big').hex(), round(2.675, 2), divmod(-7, 2), {1, 2} ^ {3}, bytearray(b'ab')[::-1]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		session := open(t, Config{
			InProcess: true,
			Limits:    Limits{Timeout: 100 * time.Millisecond, Memory: 32 << 20},
			Functions: []Function{function("fact", Timed, returning(`{"a": 1, "b": [2.0]}`))},
		})
		result := run(t, session, source)
		require.Less(t, result.ElapsedMS, int64(5000))
		if result.Error != nil {
			require.NotEqual(t, "SystemError", result.Error.Type, result.Error.Message)
		}
	})
}

func TestALimitInATraceFunctionLeavesTracingInOrder(t *testing.T) {
	session := open(t, Config{Limits: Limits{Timeout: time.Second}})
	run(t, session, "import sys\ncalls = []\ndef stuck(): pass\ndef free(): pass\nearlier = (n for n in [1])\n"+
		"def trace(frame, *_):\n    calls.append(frame.f_code.co_name)\n    while calls[-1] == 'stuck': pass")
	assert.Equal(t, "TimeLimit", failureOf(t, session, "sys.settrace(trace); stuck()").Type)
	result := run(t, session, "free(); next(earlier); sys.settrace(None); calls")
	assert.Equal(t, "['stuck', '<module>', 'free']", *result.Value)
	assert.Equal(t, []string{"the generator <genexpr> was made before tracing or profiling began, and so gives no events"}, result.Warnings)
}
