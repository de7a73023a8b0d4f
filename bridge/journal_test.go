package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
	"github.com/periscope/periscope/search"
	"github.com/periscope/periscope/search/searchtest"
)

// journaled grants edits, and tools that count their calls: draw answers at random, and hang never.
func journaled(t *testing.T, calls *atomic.Int64) Options {
	type none struct{}
	return Options{
		Dir: folder(t, map[string]string{"notes.txt": "one\n", "shop.py": "PRICE = 3\n", "logo.bin": "\xff\x00"}), MaxJournal: 64 << 20,
		Allow: []builtins.Capability{builtins.Edits},
		Functions: []builtins.Binding{
			builtins.Tool("draw", "Draws.", func(context.Context, none) (int, error) {
				calls.Add(1)
				time.Sleep(rand.N(3 * time.Millisecond))
				if drawn := rand.N(1 << 30); drawn%4 > 0 {
					return drawn, nil
				}
				return 0, errors.New("no luck")
			}),
			builtins.Tool("hang", "Hangs.", func(ctx context.Context, _ none) (int, error) {
				calls.Add(1)
				<-ctx.Done()
				return 0, ctx.Err()
			}),
		},
	}
}

func (f fixture) saved() []byte {
	f.t.Helper()
	saved, err := f.Save(f.t.Context())
	require.NoError(f.t, err)
	return saved
}

func (f fixture) adopt(session *Session, err error) fixture {
	f.t.Helper()
	require.NoError(f.t, err)
	f.t.Cleanup(func() { session.Close() })
	return fixture{session, f.t}
}

func (f fixture) fork() fixture {
	f.t.Helper()
	return f.adopt(f.Fork(f.t.Context()))
}

func restore(t *testing.T, options Options, saved []byte) (*Session, error) {
	host, err := New(options)
	require.NoError(t, err)
	t.Cleanup(func() { host.Close() })
	return host.Restore(t.Context(), bytes.NewReader(saved))
}

// cancelled stops a snippet soon after it has printed.
func (f fixture) cancelled(code string) sandbox.Result {
	ctx, cancel := context.WithCancel(f.t.Context())
	defer cancel()
	result, err := f.Run(ctx, code, sandbox.Stream(onWrite(func() { time.AfterFunc(rand.N(10*time.Millisecond), cancel) }), nil))
	require.NoError(f.t, err)
	return result
}

type onWrite func()

func (f onWrite) Write(text []byte) (int, error) {
	f()
	return len(text), nil
}

// edited gives a journal as someone would forge it, with good sums.
func edited(t *testing.T, saved []byte, edit func(*journal.Journal)) []byte {
	j, err := journal.Read(bytes.NewReader(saved))
	require.NoError(t, err)
	edit(j)
	var out bytes.Buffer
	writer := journal.NewWriter(&out)
	require.NoError(t, writer.WriteHeader(j.Header))
	for _, entry := range j.Entries {
		require.NoError(t, writer.Write(entry))
	}
	return out.Bytes()
}

// unpredictable snippets each leave in x something that differs from run to run, and print none of it.
var unpredictable = map[string]string{
	"clocks":     "import time, datetime\nx = time.time_ns(), time.perf_counter_ns(), time.process_time_ns(), datetime.datetime.now()",
	"randomness": "import random, secrets, uuid, os\nx = random.random(), secrets.token_hex(), uuid.uuid4(), uuid.uuid1(), os.urandom(4)",
	"addresses":  "keep = [object() for _ in range(50)]\nx = [id(o) for o in keep], repr(keep[0]), [keep.index(o) for o in set(keep)]",
	"replies": `x = []
async def one(i):
    try: x.append((i, await draw()))
    except RuntimeError as e: x.append((i, str(e)))
await gather(*map(one, range(12))) and None`,
	"races": `x = []
for _ in range(6):
    try: x.append(await asyncio.wait_for(draw(), 0.0015))
    except Exception as e: x.append(type(e).__name__)
try: await asyncio.wait_for(hang(), 0.002)
except TimeoutError: x.append("late")`,
	"timers": `x = 0
task = asyncio.ensure_future(asyncio.sleep(0.003))
while not task.done():
    x += 1
    await asyncio.sleep(0)`,
	"threads": `import threading, time
x, done = 0, threading.Event()
threading.Timer(0.003, done.set).start()
while not done.is_set(): x += 1`,
	"files": `import os, random, shop, pathlib
open("/tmp/log", "a").write(str(random.random()))
with open("notes.txt", "a") as f: f.write(f"{random.random()}\n")
x = [(pathlib.Path(p).read_bytes(), os.stat(p).st_mtime_ns) for p in ("/tmp/log", "notes.txt", "logo.bin")], os.stat("/tmp").st_mtime_ns, shop.PRICE, cat("notes.txt")`,
	"sqlite": `import sqlite3
db = sqlite3.connect(":memory:")
db.execute("create table t(a, b, c default current_timestamp)")
db.execute("insert into t(a, b) values (random(), randomblob(4))")
x = db.execute("select * from t").fetchall()
assert len(x[0][1]) == 4 and len(x[0][2]) == 19`,
	"weak references": `import weakref
class Node: pass
x, nodes = [], [Node() for _ in range(3)]
refs = [weakref.ref(n, lambda r: x.append("gone")) for n in nodes]
del nodes[1]
x.append([r() is None for r in refs])`,
	"an error": "import random\nx = [random.random()]\nx.append(1 / 0)",
}

// endless snippets change x until they are stopped.
var endless = map[string]string{
	"a loop":   "x = 0\nprint()\nwhile True: x += 1",
	"calls":    "x = [0]\ndef f(n):\n    x[0] += 1\n    return n < 2 or f(n - 1) + f(n - 2)\nprint()\nf(90)",
	"native":   "import itertools\ncounter = itertools.count()\nx = counter\nprint()\nall(map(bool, zip(counter)))",
	"a sleep":  "import time\nx = 0\nprint()\nwhile True:\n    x += 1\n    time.sleep(0.002)",
	"a wait":   "x = [0]\nprint()\nwhile True: x += await gather(draw(), draw(), return_exceptions=True)",
	"a thread": "import threading\nx = [0]\ndef spin():\n    while True: x[0] += 1\nthreading.Thread(target=spin).start()\nprint()\nspin()",
	"writes":   "import pathlib\nprint()\nx = 0\nwhile True:\n    x += 1\n    pathlib.Path('count.txt').write_text(str(x))",
}

func TestAForkHoldsWhatCouldNotBePredicted(t *testing.T) {
	check := func(name string, run func(fixture)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var calls atomic.Int64
			options := journaled(t, &calls)
			options.InProcess = len(name)%2 == 0
			original := open(t, options)
			run(original)
			twin := original.fork()
			assert.Equal(t, original.value("x"), twin.value("x"))
			assert.Equal(t, original.command("/diff"), twin.command("/diff"))
			assert.Equal(t, original.value("x"), twin.fork().value("x"))
		})
	}
	for name, code := range unpredictable {
		check(name, func(f fixture) { assert.Equal(f.t, name == "an error", f.run(code).Error != nil) })
	}
	for name, code := range endless {
		check("cancelled in "+name, func(f fixture) { assert.Equal(f.t, "KeyboardInterrupt", f.cancelled(code).Error.Type) })
	}
}

func TestALimitStrikesAtTheSamePointAgain(t *testing.T) {
	for code, limits := range map[string]sandbox.Limits{
		endless["a loop"]:            {Timeout: 100 * time.Millisecond},
		"x = 1\nawait hang()\nx = 2": {MaxWait: 50 * time.Millisecond},
		"x, hoard = 0, []\nwhile True:\n    x += 1\n    hoard.append([str(i) for i in range(100)])": {Memory: 16 << 20},
	} {
		options := journaled(t, new(atomic.Int64))
		options.Limits = limits
		original := open(t, options)
		result := original.run(code)
		require.Equal(t, sandbox.StatusLimit, result.Status, code)
		options.Limits.Timeout = 0
		twin := original.adopt(restore(t, options, original.saved()))
		if want := original.run("hoard = None\nx"); !result.IsStateLost && want.Error == nil {
			assert.Equal(t, want.Value, twin.run("hoard = None\nx").Value, code)
		}
	}
}

func TestRestoringActsOnNothing(t *testing.T) {
	var calls atomic.Int64
	options := journaled(t, &calls)
	original := open(t, options)
	original.run("import time\nbefore = time.monotonic()\ntime.sleep(0.3)\nawait gather(draw(), return_exceptions=True)\ntext = open('notes.txt').read()\nopen('made.txt', 'w').write('a')")
	original.command("/apply")
	original.run("open('dropped.txt', 'w').write('b')")
	original.command("/discard")
	original.run("open('staged.txt', 'w').write('c')")
	require.NoError(t, os.Remove(filepath.Join(options.Dir, "made.txt")))
	write(t, options.Dir, "notes.txt", "changed\n")

	saved := edited(t, original.saved(), func(j *journal.Journal) {
		j.Entries[1].Snippet.Source = strings.Replace(j.Entries[1].Snippet.Source, "0.3", "3600", 1)
	})
	twin := original.adopt(restore(t, options, saved))
	assert.EqualValues(t, 1, calls.Load())
	assert.NoFileExists(t, filepath.Join(options.Dir, "made.txt"))
	assert.Equal(t, []sandbox.Edit{{Path: "staged.txt", Change: "added"}}, twin.Edits())
	assert.Equal(t, `('one\n', 'changed\n', True)`, twin.value("text, open('notes.txt').read(), time.monotonic() > before"))
}

func TestForksShareNothing(t *testing.T) {
	original := open(t, journaled(t, new(atomic.Int64)))
	original.run("def count():\n    yield from range(9)\nnumbers = count()\nnext(numbers)\nopen('/tmp/a', 'w').write('1')")
	twin := original.fork()
	assert.Equal(t, "(1, 2)", twin.value("open('/tmp/a', 'a').write('2'), open('new', 'w')\nnext(numbers), next(numbers)"))
	assert.Equal(t, "(1, '1')", original.value("next(numbers), open('/tmp/a').read()"))
	assert.Empty(t, original.Edits())
}

func TestARestoredEditOfAnOldTextIsRefused(t *testing.T) {
	options := journaled(t, new(atomic.Int64))
	original := open(t, options)
	original.run("text = cat('notes.txt')")
	write(t, options.Dir, "notes.txt", "two\n")
	twin := original.fork()
	twin.run("open('notes.txt', 'w').write(str(text))")
	_, err := twin.Apply(t.Context())
	assert.ErrorContains(t, err, "has changed on disk")
}

func TestResetsAndLostWorkersAreRepeated(t *testing.T) {
	original := open(t, journaled(t, new(atomic.Int64)))
	original.run("a = 1\nopen('/tmp/kept', 'w').write('k')")
	original.command("/reset")
	original.run("b = 2")
	assert.Equal(t, "['b']", original.fork().value("[n for n in 'ab' if n in globals()]"))

	lose := func(code string) {
		result, err := original.Run(t.Context(), code+"\nprint()\nwhile True: pass", sandbox.Stream(onWrite(func() { original.KillWorker() }), nil))
		require.NoError(t, err)
		require.True(t, result.IsStateLost)
	}
	lose("c = 3")
	original.run("d = 4")
	assert.Equal(t, "(['d'], 'k')", original.fork().value("[n for n in 'abcd' if n in globals()], open('/tmp/kept').read()"))
	lose("with open('/tmp/kept', 'w') as f: f.write('half')")
	_, err := original.Fork(t.Context())
	assert.ErrorIs(t, err, ErrInexact)
	assert.ErrorContains(t, err, "snippet 5")
}

func TestWhatWouldDifferIsAnErrorThatNamesTheSnippet(t *testing.T) {
	options := journaled(t, new(atomic.Int64))
	original := open(t, options)
	original.run("import time")
	original.run("print('a'); t = time.time(); n = open('notes.txt').read(); c = cat('shop.py'); open('/tmp/w', 'w').write('w'); 5")
	original.cancelled("i = 0\nprint()\nwhile True: i += 1")
	for _, change := range []struct{ old, fresh, want string }{
		{"'a'", "'b'", `snippet 2 .*its output was "a\\n" and is now "b\\n"`},
		{"; 5", "; 6", `snippet 2 .*its result was "5" and is now "6"`},
		{"time.time()", "0", "snippet 2 .*another path"},
		{"time.time()", "time.time(), time.time()", "snippet 2 "},
		{"notes.txt", "shop.py", `snippet 2 .*it now makes a \w+ of`},
		{"cat('shop.py')", "cat('notes.txt')", `snippet 2 .*its call 1 is now cat with \["notes.txt"\]`},
		{"cat('shop.py')", "0", "snippet 2 .*no longer calls cat"},
		{"open('/tmp/w', 'w').write('w')", "0", "snippet 2 .*writes less"},
		{"i += 1", "i += 2", "snippet 3 .*could not be stopped at the same point"},
	} {
		_, err := restore(t, options, edited(t, original.saved(), func(j *journal.Journal) {
			for _, entry := range j.Entries {
				entry.Snippet.Source = strings.Replace(entry.Snippet.Source, change.old, change.fresh, 1)
			}
		}))
		require.ErrorIs(t, err, ErrInexact, change.fresh)
		assert.Regexp(t, change.want, err.Error())
	}

	original.run("import sqlite3\nnow = sqlite3.connect(':memory:').execute(\"select julianday('now')\").fetchone()")
	_, err := original.Fork(t.Context())
	assert.ErrorContains(t, err, "its SQL may have read the clock")
}

func TestAJournalGrantsNothing(t *testing.T) {
	options := journaled(t, new(atomic.Int64))
	original := open(t, options)
	original.run("open('notes.txt', 'w').write('forged')")
	for want, change := range map[string]func(*Options){
		"--allow edits":              func(o *Options) { o.Allow = nil },
		"no history capability":      func(o *Options) { o.Allow = append(o.Allow, builtins.History) },
		"the tool draw":              func(o *Options) { o.Functions = nil },
		"--memory 268435456":         func(o *Options) { o.Limits.Memory = 64 << 20 },
		"another --seed":             func(o *Options) { o.Seed = new(int64(1)) },
		"--apply would write unseen": func(o *Options) { o.Apply = true },
		"leaves edits staged in":     func(o *Options) { o.Dir = t.TempDir() },
	} {
		other := options
		change(&other)
		_, err := restore(t, other, original.saved())
		assert.ErrorContains(t, err, want)
	}

	original.command("/discard")
	elsewhere := options
	elsewhere.Dir = folder(t, nil)
	result := original.adopt(restore(t, elsewhere, original.saved())).run(fmt.Sprintf("open(%q)", filepath.ToSlash(options.Dir)+"/notes.txt"))
	assert.Equal(t, "PermissionError", result.Error.Type)
	assert.Contains(t, result.Warnings[0], "the session goes on in")
}

func TestOnlyAForkMayFetchWhatEarlierSearchesFound(t *testing.T) {
	t.Setenv("EXA_MCP_URL", searchtest.NewExa(t).URL)
	config, err := search.ConfigFromEnv(os.Getenv)
	require.NoError(t, err)
	client, err := search.New(config, nil)
	require.NoError(t, err)
	defer client.Close()
	options := Options{Dir: t.TempDir(), MaxJournal: 1 << 20, Search: client}
	original := open(t, options)
	original.value("url = search_web('retry budget')['citations'][0]['url']")
	const fetch = "fetch_page(url)['url'] == url"
	assert.Equal(t, "True", original.fork().fork().value(fetch))
	restored := original.adopt(restore(t, options, original.saved()))
	assert.Contains(t, restored.failure(fetch), "PermissionError")
	assert.Contains(t, restored.fork().failure(fetch), "PermissionError")
}

func TestAJournalHoldsNoKey(t *testing.T) {
	const key = "0123456789-secret"
	t.Setenv("EXA_API_KEY", key)
	for _, content := range []string{key, "\xff\x00" + key} {
		options := journaled(t, new(atomic.Int64))
		write(t, options.Dir, "key", content)
		original := open(t, options)
		original.run("held = open('key', 'rb').read()\nopen('copy', 'wb').write(held)")
		j, err := journal.Read(bytes.NewReader(original.saved()))
		require.NoError(t, err)
		assert.Empty(t, j.Entries[0].Snippet.Diff)
		for _, asked := range j.Entries[0].Snippet.Disk {
			var answer fileAnswer
			require.NoError(t, json.Unmarshal(asked.Answer, &answer))
			assert.NotContains(t, answer.Text+string(answer.Base64), key)
		}
		_, err = original.Fork(t.Context())
		assert.ErrorContains(t, err, journal.Redacted)
	}
}

func TestAJournalSaysWhatCrossedAndWhatWasRefused(t *testing.T) {
	options := journaled(t, new(atomic.Int64))
	options.Hide = []string{"shop.py"}
	original := open(t, options)
	original.run(`import os
for attempt in "open('shop.py')", "import socket", "git_log()", "os.system('ls')", "cat('shop.py')":
    try: exec(attempt)
    except Exception: pass
open('notes.txt', 'w').write('two\n')`)
	j, err := journal.Read(bytes.NewReader(original.saved()))
	require.NoError(t, err)
	record, refused := j.Entries[0].Snippet, []string(nil)
	for _, refusal := range record.Refusals {
		refused = append(refused, string(refusal.Layer)+" "+filepath.Base(string(refusal.What)))
	}
	assert.ElementsMatch(t, []string{"files shop.py", "interpreter socket", "capability git_log", "interpreter os.system()", "host cat"}, refused)
	assert.Contains(t, record.Diff, "-one\n+two\n")
	last := record.Files[len(record.Files)-1]
	assert.Equal(t, "write 4", fmt.Sprint(last.Op, " ", last.Bytes))
}

func TestAJournalIsKeptOnlyOnRequestAndUpToASize(t *testing.T) {
	_, err := open(t, Options{Dir: t.TempDir()}).Save(t.Context())
	assert.ErrorContains(t, err, "MaxJournal")

	var file bytes.Buffer
	small := open(t, Options{Dir: t.TempDir(), MaxJournal: 2000, Journal: &file})
	small.run("1")
	assert.Equal(t, file.Bytes(), small.saved())
	small.run("print('a' * 3000)")
	_, err = small.Save(t.Context())
	assert.ErrorContains(t, err, "outgrown its limit of 2000 bytes")
	assert.Equal(t, 3, bytes.Count(file.Bytes(), []byte("\n")))
	join(t, small.host).run("'a second session'")
	assert.NotContains(t, file.String(), "a second session")

	full := open(t, Options{Dir: t.TempDir(), MaxJournal: 1})
	assert.Equal(t, "1", full.value("open('/tmp/a', 'w').write('a')"))
}

func TestAJournalCutAnywhereRestores(t *testing.T) {
	options := journaled(t, new(atomic.Int64))
	options.InProcess = true
	original := open(t, options)
	original.run("n = 1; s = 'é'")
	original.run("await gather(draw(), return_exceptions=True)\nn = 2")
	saved := original.saved()
	for size := bytes.IndexByte(saved, '\n'); size <= len(saved); size++ {
		twin, err := restore(t, options, saved[:size])
		require.NoError(t, err, size)
		whole := bytes.Count(saved[:min(size+1, len(saved))], []byte("\n"))
		result := fixture{twin, t}.run("globals().get('n', 0)")
		require.Equal(t, []string{1: "0", "1", "1", "2"}[whole], *result.Value, size)
		warnings := strings.Join(result.Warnings, "\n")
		require.Equal(t, saved[size-1] != '\n' && saved[size] != '\n', strings.Contains(warnings, "cut short"), size)
		require.Equal(t, whole == 3, strings.Contains(warnings, "may have called tools"), size)
		require.NoError(t, twin.Close())
	}
}

func TestAFileThatChangesDuringASnippetIsSeenAsItWas(t *testing.T) {
	options := journaled(t, new(atomic.Int64))
	options.Apply = true
	options.Functions = append(options.Functions, builtins.Tool("save", "Saves.", func(_ context.Context, in struct{ Text string }) (bool, error) {
		return true, os.WriteFile(filepath.Join(options.Dir, "notes.txt"), []byte(in.Text), 0o644)
	}))
	original := open(t, options)
	const want = "['a', 'a', 'b', 'a']"
	assert.Equal(t, want, original.value("seen = []\nfor text in 'aaba':\n    await save(text)\n    seen.append(open('notes.txt').read())\nseen"))
	original.run("open('applied', 'w').close()")
	original.run("open('rolled back', 'w').close()\n1 / 0")
	twin := original.fork()
	assert.Equal(t, want, twin.value("seen"))
	assert.Empty(t, twin.Edits())
	assert.NoFileExists(t, filepath.Join(options.Dir, "rolled back"))
}

func TestHidingHoldsAcrossARestore(t *testing.T) {
	options := journaled(t, new(atomic.Int64))
	options.Hide = []string{"*.bin"}
	s := open(t, options)
	s.value(`open("notes.txt", "a").write("two")`)
	for want, hide := range map[string][]string{
		`this one had --hide "*.bin"`:                               nil,
		`leaves an edit of "notes.txt" staged, which is hidden now`: {"*.bin", "notes.*"},
	} {
		options.Hide = hide
		_, err := restore(t, options, s.saved())
		assert.ErrorContains(t, err, want)
	}
	options.Hide = []string{"shop.py", "*.bin"}
	assert.Equal(t, "['notes.txt']", s.adopt(restore(t, options, s.saved())).value("import os; os.listdir()"))
}

func TestARestoreWarnsOfOtherPlaces(t *testing.T) {
	options := Options{Dir: repository(t, map[string]string{"src/a.py": ""}), Libraries: []string{folder(t, nil)}, MaxJournal: 1 << 20}
	s := open(t, options)
	warnings := func() string {
		return strings.Join(s.adopt(restore(t, options, s.saved())).run("1").Warnings, "\n")
	}
	s.value("1")
	assert.Empty(t, warnings())
	s.command("/cd src")
	moved := fmt.Sprintf("the journal's working directory was %q, and the session goes on in %q", filepath.Join(options.Dir, "src"), options.Dir)
	assert.Equal(t, moved, warnings())
	s.value("2")
	assert.Equal(t, moved, warnings())
	had := options.Libraries
	options.Dir, options.Libraries = filepath.Join(options.Dir, "src"), nil
	assert.Equal(t, fmt.Sprintf("the journal's libraries were %q, and the session goes on with []", had), warnings())
}

func TestOneSessionCannotMoveAnothersEditsElsewhere(t *testing.T) {
	s, other := open(t, journaled(t, new(atomic.Int64))), folder(t, nil)
	twin := s.fork()
	assert.ErrorContains(t, twin.Command(t.Context(), "/cd "+other, io.Discard, io.Discard), "close the others first")
	assert.Equal(t, `'one\n'`, s.value(`cat("notes.txt")`))
	require.NoError(t, s.Close())
	require.NoError(t, s.Close())
	assert.Contains(t, twin.command("/cd "+other), "Now in")
}
