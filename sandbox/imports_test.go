package sandbox

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/vfs/vfstest"
)

func TestAnImportOfAModuleWhoseFileHasChangedWarns(t *testing.T) {
	folder := vfstest.New(t, map[string]string{"rates.py": "RATE = 1\n"})
	session := open(t, Config{Files: folder})
	const read = "import rates\nrates.RATE"
	assert.Equal(t, "1", valueOf(t, session, read))
	assert.Empty(t, run(t, session, read).Warnings)

	require.NoError(t, os.WriteFile(folder.Real(vfstest.Project+"/rates.py"), []byte("RATE = 22\n"), 0o644))
	assert.Contains(t, strings.Join(run(t, session, read).Warnings, "\n"), "import gives the old code: rates.")
	assert.Equal(t, "22", valueOf(t, session, "import importlib\nimportlib.reload(rates).RATE"))
	assert.Empty(t, run(t, session, read).Warnings)
}

func TestALimitLeavesNoModuleHalfImported(t *testing.T) {
	folder := vfstest.New(t, map[string]string{"slow.py": "import sys\nwhile not hasattr(sys, 'go'):\n    pass\nDONE = True\n"})
	session := open(t, Config{Files: folder, Limits: Limits{Timeout: time.Second}})
	result := run(t, session, "import slow")
	require.Equal(t, StatusLimit, result.Status)
	assert.Contains(t, result.Error.Traceback, `File "/project/slow.py", line 2`)
	assert.NotContains(t, result.Error.Traceback, "_importing")
	assert.Equal(t, "True", valueOf(t, session, "import sys\nsys.go = 1\nimport slow\nslow.DONE"))
}

func TestEmbeddedModulesGetTheStandardOnesWhateverTheWorkspaceHolds(t *testing.T) {
	session := open(t, Config{Files: vfstest.New(t, map[string]string{"heapq.py": "MINE = True\n"})})
	assert.Equal(t, "(True, 1)", valueOf(t, session, "import heapq, queue\nq = queue.PriorityQueue()\nq.put(2); q.put(1)\nheapq.MINE, q.get()"))
}

func TestALimitInAThreadEndsTheSnippetAndAllItsThreads(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		config.Limits.Timeout = time.Second
		session := open(t, config)
		result := run(t, session, `
import threading
def spin():
    try:
        while True:
            pass
    finally:
        print("no handler may run")
for target in threading.Event().wait, spin, spin:
    threading.Thread(target=target).start()
threading.Event().wait()`)
		assert.Equal(t, StatusLimit, result.Status)
		assert.Empty(t, result.Stdout)
		assert.Equal(t, "1", valueOf(t, session, "threading.active_count()"))
	})
}

func TestASnippetWaitsForItsThreadsAndWarnsOfOneThatIsStuck(t *testing.T) {
	result := run(t, open(t, Config{}), `
import threading
threading.Timer(0.01, print, ["late"]).start()
threading.Thread(target=threading.Event().wait, name="stuck").start()`)
	assert.Equal(t, "late\n", result.Stdout)
	require.Len(t, result.Warnings, 1)
	assert.Contains(t, result.Warnings[0], "'stuck' waited for something that could never come")
}

func TestAPatchedNativeClassIsItselfAgainAfterAReset(t *testing.T) {
	const patch, use = "import pathlib\npathlib.PurePath.as_posix = lambda self: 'patched'\n", "import pathlib\npathlib.Path('a').as_posix()"
	session := open(t, Config{})
	assert.Equal(t, "'patched'", valueOf(t, session, patch+use))
	require.NoError(t, session.Reset(t.Context()))
	assert.Equal(t, "'a'", valueOf(t, session, use))
	assert.Equal(t, "NotImplementedError", run(t, open(t, Config{InProcess: true}), patch).Error.Type)
}

func TestIdsAreTheSameInEveryRun(t *testing.T) {
	const source = "class A: pass\nobject(), A(), id([]), hash(A), hash(len), lambda: 0, id(b'x'), id(2**70), id(1.5), (n for n in [])"
	first := valueOf(t, open(t, Config{}), source)
	assert.Equal(t, first, valueOf(t, open(t, Config{}), source))
	assert.Equal(t, first, valueOf(t, open(t, Config{InProcess: true}), source))
}
