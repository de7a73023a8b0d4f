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

func TestOutputThatWasLeftRedirectedComesBack(t *testing.T) {
	session := open(t, Config{Files: vfstest.New(t, nil)})
	assert.Empty(t, run(t, session, "import os\nos.dup2(os.open(os.devnull, os.O_WRONLY), 1)\nprint('lost')").Stdout)
	assert.Equal(t, "back\n", run(t, session, "print('back')").Stdout)
}

func TestContextVariablesOutlastASnippetThatAwaits(t *testing.T) {
	session := open(t, Config{})
	require.Nil(t, run(t, session, "import decimal\ndecimal.getcontext().prec = 5\nawait asyncio.sleep(0)").Error)
	assert.Equal(t, "5", valueOf(t, session, "decimal.getcontext().prec"))
}

// withLibrary is a folder whose "lib" is a library.
type withLibrary struct{ vfstest.Folder }

func (withLibrary) Layout() FileLayout {
	return FileLayout{WorkingDir: vfstest.Project, Libraries: []string{vfstest.Project + "/lib"}}
}

func TestALibraryMayNameWhatIsLeftOutAndFailsOnlyOnUsingIt(t *testing.T) {
	session := open(t, Config{Files: withLibrary{vfstest.New(t, map[string]string{"lib/wide.py": `
import asyncio, dis, gc, importlib
from gc import get_referrers
from netrc import netrc
from smtplib import SMTPException
try:
    from sys import getsizeof
except ImportError:
    getsizeof = None
class Echo(asyncio.Protocol): pass
def constant(): return dis.HAVE_ARGUMENT
found = hasattr(gc, "get_objects"), getsizeof, issubclass(SMTPException, Exception), callable(importlib.util.find_spec)
`})}})
	assert.Equal(t, "(False, None, True, True)", valueOf(t, session, "import wide\nwide.found"))
	for use, name := range map[string]string{
		"wide.get_referrers(1)": "gc.get_referrers", "wide.netrc()": "netrc.netrc", "wide.Echo()": "asyncio.Protocol",
		"wide.constant()": "dis.HAVE_ARGUMENT",
	} {
		result := run(t, session, use)
		require.NotNil(t, result.Error, use)
		assert.Equal(t, name+" is not supported in this sandbox", result.Error.Message)
	}
	assert.Equal(t, "ModuleNotFoundError", run(t, session, "import dis").Error.Type)
}
