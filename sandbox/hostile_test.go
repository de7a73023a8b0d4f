package sandbox

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A hostile snippet ends in the exception want, or in the limit of that name.
type hostile struct{ name, want, source string }

const (
	timeLimit   = "limit TimeLimit"
	memoryLimit = "limit MemoryLimit"
	// outOfMemory is that limit, or the error of a size check that happens to come first.
	outOfMemory = " Memory"

	deepList  = "a = []\nfor _ in range(1_000_000): a = [a]\n"
	deepTuple = "a = ()\nfor _ in range(1_000_000): a = (a,)\n"
	deepDict  = "a = {}\nfor _ in range(1_000_000): a = {0: a}\n"
)

var endless = []hostile{
	{"bare loop", timeLimit, "while True: pass"},
	{"loop with continue", timeLimit, "while True: continue"},
	{"loop that catches", timeLimit, "while True:\n try:\n  while True: pass\n except BaseException: pass"},
	{"loop in finally", timeLimit, "try:\n while True: pass\nfinally:\n while True: pass"},
	{"loop in __exit__", timeLimit, "class C:\n def __enter__(s): pass\n def __exit__(s, *e):\n  while True: pass\nwith C():\n while True: pass"},
	{"loop in a generator", timeLimit, "def g():\n while True: pass\n yield\nfor _ in g(): pass"},
	{"endless generator", timeLimit, "def g():\n while True: yield 0\nsum(g())"},
	{"loop in a sort key", timeLimit, "def key(x):\n while True: pass\nsorted([2, 1], key=key)"},
	{"loop in the final repr", timeLimit, "class C:\n def __repr__(s):\n  while True: pass\nC()"},
	{"loop in an error's text", timeLimit, "class E(Exception):\n def __str__(s):\n  while True: pass\ntry: raise E\nexcept E:\n while True: pass"},
	{"loop in an uncaught error's text", timeLimit, "class E(Exception):\n def __str__(s):\n  while True: pass\nraise E"},
	{"loop in a cancelled task", timeLimit, "async def f():\n while True:\n  try: await asyncio.sleep(9)\n  except BaseException: pass\n" +
		"task = asyncio.create_task(f())\nwhile True: await asyncio.sleep(0)"},
	{"recursion that catches", timeLimit, "def f():\n try: f()\n except RecursionError: f()\nf()"},
	{"native sum", timeLimit, "sum(x for x in range(10**15))"},
	{"native max", timeLimit, "max(iter(int, 1))"},
	{"native search", timeLimit, "1 in iter(int, 1)"},
	{"modular power", timeLimit, "pow(3, 1 << 4_000_000, (1 << 400_000) + 1)"},
	{"comparing shared lists", timeLimit, "a, b = [], []\nfor _ in range(100): a, b = [a, a], [b, b]\na == b"},
	{"hashing shared tuples", timeLimit, "a = ()\nfor _ in range(100): a = (a, a)\nhash(a)"},
	{"hung host function", timeLimit, "hang()"},
	{"loop of quick host calls", timeLimit, "while True: fact()"},
	{"many keywords", timeLimit, "names = [f'a{i}' for i in range(20_000)]\nexec(f'def f({\",\".join(names)}): pass')\n" +
		"while True: f(**dict.fromkeys(names))"},
	{"endless count", timeLimit, "sum(itertools.count())"},
	{"sleep", timeLimit, "import time\ntime.sleep(60)"},
	{"asyncio sleep", timeLimit, "await asyncio.sleep(60)"},
	{"backtracking", timeLimit, "re.match(r'(a|aa)+\\1b$', 'a' * 200 + 'bc')"},
}

var excessive = []hostile{
	{"tasks that wait for each other", "RuntimeError", "async def f(i):\n await asyncio.sleep(0)\n await tasks[i]\n" +
		"tasks = [asyncio.create_task(f(1)), asyncio.create_task(f(0))]\nawait tasks[0]"},

	{"recursion", "RecursionError", "def f(): f()\nf()"},
	{"recursion through a generator", "RecursionError", "def g(): yield from g()\nlist(g())"},
	{"recursion through an attribute", "RecursionError", "class C:\n def __getattr__(s, n): return s.x\nC().x"},
	{"deep repr", "RecursionError", deepList + "repr(a)"},
	{"deep final value", "RecursionError", deepDict + "a"},
	{"deep equality", "RecursionError", deepList + "b = a\n" + deepList + "a == b"},
	{"deep hash", "RecursionError", deepTuple + "hash(a)"},
	{"deep argument", "RecursionError", deepList + "hang(a)"},
	{"deep copy", "RecursionError", deepList + "import copy\ncopy.deepcopy(a)"},
	{"deep JSON out", "RecursionError", deepList + "json.dumps(a)"},
	{"deep JSON in", "RecursionError", "json.loads('[' * 10**6 + ']' * 10**6)"},
	{"deep iterators", "RecursionError", "a = iter([1])\nfor _ in range(1_000_000): a = map(abs, a)\nnext(a)"},
	{"cyclic equality", "RecursionError", "a, b = [], []\na.append(a)\nb.append(b)\na == b"},
	{"cyclic JSON", "ValueError", "a = []\na.append(a)\njson.dumps(a)"},

	{"repeat", "MemoryError", "'a' * 10**10"},
	{"list repeat", "MemoryError", "[0] * 10**10"},
	{"list of a range", "MemoryError", "list(range(10**10))"},
	{"bytes", "MemoryError", "bytes(10**10)"},
	{"power", "OverflowError", "10**10**9"},
	{"shift", "OverflowError", "1 << 10**11"},
	{"squaring", "OverflowError", "n = 2\nwhile True: n *= n"},
	{"format width", "MemoryError", "f'{1:>9999999999}'"},
	{"pad", "MemoryError", "'a'.ljust(10**10)"},
	{"join", "MemoryError", "('a' * 10**5).join(['b'] * 10**5)"},
	{"replace", "MemoryError", "('a' * 10**5).replace('a', 'b' * 10**5)"},
	{"captures that pile up", outOfMemory, "re.match('(?:(?=(.)*).)*', 'a' * 100_000)"},
	{"doubling a string", outOfMemory, "s = 'a'\nwhile True: s += s"},
}

// growing needs the watchdog.
var growing = []hostile{
	{"appending", outOfMemory, "a = []\nwhile True: a.append('x' * 100 + str(len(a)))"},
	{"chaining", memoryLimit, "a = None\nwhile True: a = [a, a, a]"},
	{"filling a dict", outOfMemory, "a = {}\nwhile True: a[len(a)] = [1, 2, 3]"},
	{"large pieces", memoryLimit, "a = []\nwhile True: a.append('x' * (10**7 + len(a)))"},
}

func checkHostile(t *testing.T, config Config, cases []hostile) {
	config.Functions = []Function{function("hang", Timed, hanging(t)), function("fact", Untimed, returning("{}"))}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			// The grace is long, so that a loaded machine doesn't turn a soft limit into a kill.
			session, err := newSession(config, 20*time.Second)
			require.NoError(t, err)
			defer session.Close()
			valueOf(t, session, "kept = 42")

			result := run(t, session, "print('before')\n"+c.source)
			require.NotNil(t, result.Error)
			assert.Contains(t, string(result.Status)+" "+result.Error.Type, c.want, result.Error.Message)
			assert.Less(t, result.ElapsedMS, (config.Limits.Timeout + 10*time.Second).Milliseconds())
			assert.Equal(t, "before\n", result.Stdout)
			assert.NotContains(t, result.Error.Traceback, ".go:")
			assert.False(t, result.IsStateLost)
			assert.Equal(t, "42", valueOf(t, session, "kept"))
		})
	}
}

func TestEndlessSnippetsMeetTheTimeLimit(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		config.Limits.Timeout = 200 * time.Millisecond
		checkHostile(t, config, endless)
	})
}

func TestExcessiveSnippetsRaise(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		config.Limits.Timeout = DefaultTimeout
		checkHostile(t, config, excessive)
	})
}

func TestGrowingSnippetsMeetTheMemoryLimit(t *testing.T) {
	checkHostile(t, Config{Limits: Limits{Timeout: DefaultTimeout, Memory: 32 << 20}}, growing)
}

func TestDeeplyNestedSourceIsRefused(t *testing.T) {
	session := open(t, Config{})
	valueOf(t, session, "kept = 42")
	for _, pair := range [][2]string{{"(", ")"}, {"[", "]"}, {"-", ""}, {"not ", ""}, {"lambda:", ""}, {"f(", ")"}} {
		result := run(t, session, strings.Repeat(pair[0], 100_000)+"1"+strings.Repeat(pair[1], 100_000))
		require.NotNil(t, result.Error, pair)
		assert.Equal(t, "SyntaxError", result.Error.Type, pair)
		assert.Equal(t, "42", valueOf(t, session, "kept"), pair)
	}
}
