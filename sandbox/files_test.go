package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/vfs"
	"github.com/periscope/periscope/sandbox/internal/vfs/vfstest"
)

// hookedFiles calls a hook before each call of a real folder. Its error stands for the call's.
type hookedFiles struct {
	vfstest.Folder
	hook func(ctx context.Context, op FileOp) error
}

func (f hookedFiles) Stat(ctx context.Context, path string, followsLink bool) (FileInfo, error) {
	if err := f.hook(ctx, vfs.Stat); err != nil {
		return FileInfo{}, err
	}
	return f.Folder.Stat(ctx, path, followsLink)
}

func (f hookedFiles) Read(ctx context.Context, path string, offset int64, most int) ([]byte, FileInfo, error) {
	if err := f.hook(ctx, vfs.Read); err != nil {
		return nil, FileInfo{}, err
	}
	return f.Folder.Read(ctx, path, offset, most)
}

func (f hookedFiles) Change(ctx context.Context, change FileChange) error {
	if err := f.hook(ctx, change.Op); err != nil {
		return err
	}
	return f.Folder.Change(ctx, change)
}

func contentOf(t *testing.T, folder vfstest.Folder, name string) string {
	data, err := os.ReadFile(folder.Real(vfstest.Project + "/" + name))
	require.NoError(t, err)
	return string(data)
}

func TestUnclosedFilesAreSavedHoweverASnippetEnds(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		folder := vfstest.New(t, nil)
		config.Files, config.Limits.Timeout = folder, time.Second
		session := open(t, config)
		for ending, status := range map[string]Status{"pass": StatusOK, "1 / 0": StatusError, "while True: pass": StatusLimit} {
			result := run(t, session, fmt.Sprintf("import gzip\ngzip.open('a.gz', 'wt').write(%[1]q)\nopen('a', 'w').write(%[1]q)\n%[1]s", ending))
			assert.Equal(t, status, result.Status)
			assert.Empty(t, result.Warnings)
			assert.Equal(t, ending, contentOf(t, folder, "a"))
			assert.Equal(t, "'"+ending+"'", valueOf(t, session, "gzip.open('a.gz', 'rt').read()"))
		}

		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		result, err := session.Run(ctx, "f = open('a', 'w')\nf.write('cancelled')\nprint()\nwhile True: pass", Stream(onOutput(cancel), nil))
		require.NoError(t, err)
		assert.Equal(t, cancelledType, result.Error.Type)
		valueOf(t, session, "f.write(', and on')")
		assert.Equal(t, "cancelled, and on", contentOf(t, folder, "a"))
	})
}

func TestOpenArchivesAreCompletedInTheTimeThatASnippetHasLeft(t *testing.T) {
	folder := vfstest.New(t, nil)
	session := open(t, Config{Files: folder})
	valueOf(t, session, "import time\nfrom _io import finish_with")
	for _, ending := range []string{"pass", "1 / 0"} {
		result := run(t, session, "f = open('a', 'wb')\nfinish_with(f, lambda: time.sleep(1.2) or f.write(b'late'))\n"+ending)
		assert.Empty(t, result.Warnings)
		assert.Equal(t, "late", contentOf(t, folder, "a"))
	}
}

func TestACompressedFileIsWholeWhereverALimitStopsItsWriting(t *testing.T) {
	for _, c := range []struct{ module, loop string }{
		{"bz2", "f = module.open('a', 'w', 1)\nwhile True: count += f.write(noise)"},
		{"lzma", "f = module.open('a', 'a')\nwhile True: count += f.write(noise)"},
		{"bz2", "while True:\n    with module.open('a', 'a', 1) as f: count += f.write(noise)"},
	} {
		folder := vfstest.New(t, nil)
		session := open(t, Config{Files: folder, Limits: Limits{Timeout: time.Second}})
		valueOf(t, session, "import random, "+c.module+" as module\nnoise, count = random.randbytes(100_000), 0")
		result := run(t, session, c.loop)
		assert.Equal(t, StatusLimit, result.Status)
		assert.Empty(t, result.Warnings)
		reader := open(t, Config{Files: folder})
		assert.Equal(t, "True", valueOf(t, reader, fmt.Sprintf(`import %s as module
data = module.open('a').read()
len(data) >= %s and (data[:100_000] * (len(data) // 100_000 + 1)).startswith(data)`, c.module, valueOf(t, session, "count"))))
	}
}

func TestAHostFunctionSeesWhatWasWrittenAndTakesPaths(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		folder := vfstest.New(t, map[string]string{"b": "old"})
		config.Files = folder
		config.Functions = []Function{{Name: "swap", Start: func(call Call) (Work, error) {
			return func(context.Context) (json.RawMessage, error) {
				seen, _ := os.ReadFile(folder.Real("/project/a"))
				return fmt.Appendf(nil, "[%s, %q]", call.Args, seen), os.WriteFile(folder.Real("/project/b"), []byte("newer"), 0o644)
			}, nil
		}}}
		assert.Equal(t, "([['x/y', ['z']], 'written'], 5, 'newer')", valueOf(t, open(t, config), `
import os, pathlib
reader = open('b')
open('a', 'w').write('written')
os.listdir()
swap(pathlib.Path('x/y'), [pathlib.Path('z')]), os.path.getsize('b'), reader.read()`))
	})
}

func TestAWriteThatFailsIsNeverSilent(t *testing.T) {
	files := hookedFiles{vfstest.New(t, nil), func(_ context.Context, op FileOp) error {
		if op == FileWrite {
			return &FileError{Errno: vfs.ENOSPC, Reason: "Too much"}
		}
		return nil
	}}
	session := open(t, Config{Files: files})
	for _, source := range []string{
		"with open('a', 'w') as f: f.write('x')", "open('a', 'w').write('x')", "open('a', 'w').write('x'); open('a').read()",
	} {
		failure := failureOf(t, session, source)
		assert.Equal(t, "OSError", failure.Type, source)
		assert.Contains(t, failure.Message, "[Errno 28] Too much", source)
	}
	for _, source := range []string{"open('a', 'w').write('x'); 1 / 0", "open('a', 'w').write('x')\ntry: open('b')\nexcept OSError: pass"} {
		assert.Equal(t, []string{"data written to an open file was not saved: [Errno 28] Too much: '/project/a'"}, run(t, session, source).Warnings)
	}
}

func TestASlowFileCallIsEndedByTheLimitOrACancel(t *testing.T) {
	const source = "while True:\n  try: open('a')\n  except BaseException: print('caught')"
	inBothModes(t, func(t *testing.T, config Config) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var cancels atomic.Bool
		config.Limits.Timeout = 300 * time.Millisecond
		config.Files = hookedFiles{vfstest.New(t, nil), func(call context.Context, _ FileOp) error {
			if cancels.Load() {
				cancel()
			}
			<-call.Done()
			return call.Err()
		}}
		session := open(t, config)
		result := run(t, session, source)
		assert.Equal(t, "TimeLimit", result.Error.Type)
		assert.Empty(t, result.Stdout)

		cancels.Store(true)
		result, err := session.Run(ctx, source)
		require.NoError(t, err)
		assert.Equal(t, cancelledType, result.Error.Type)
		assert.Empty(t, result.Stdout)
		assert.Equal(t, "2", valueOf(t, session, "1 + 1"))
	})
}

func TestAFileSystemThatPanicsGivesAnError(t *testing.T) {
	files := hookedFiles{vfstest.New(t, nil), func(context.Context, FileOp) error { panic("broken") }}
	assert.Equal(t, "[Errno 5] the file system panicked: broken: 'a'", failureOf(t, open(t, Config{Files: files}), "open('a')").Message)
}

func TestLargeFoldersAndFilesCrossInPieces(t *testing.T) {
	contents := map[string]string{}
	for i := range vfs.MaxEntries + 5 {
		contents[fmt.Sprintf("many/%05d", i)] = ""
	}
	folder := vfstest.New(t, contents)
	inBothModes(t, func(t *testing.T, config Config) {
		config.Files, config.Limits.Memory = folder, 32<<20
		session := open(t, config)
		assert.Equal(t, "(True, True)", valueOf(t, session, fmt.Sprintf(`
import os
data = bytes(range(251)) * 14000
open('large', 'wb').write(data)
os.listdir('many') == [f'{i:05}' for i in range(%d)], open('large', 'rb').read() == data`, len(contents))))

		require.NoError(t, os.Truncate(folder.Real("/project/large"), 1<<30))
		assert.Equal(t, "MemoryError", failureOf(t, session, "import pathlib; pathlib.Path('large').read_bytes()").Type)
		assert.Equal(t, `b'\x00'`, valueOf(t, session, "f = open('large', 'rb'); f.seek(-1, 2); f.read()"))
		assert.Contains(t, failureOf(t, session, "os.remove('large'); f.seek(0); f.read(1)").Message, "too large to keep")
	})
}

func TestReadingATreeTakesOneCallForEachFile(t *testing.T) {
	var calls atomic.Int32
	folder := vfstest.New(t, map[string]string{"a": "1", "d/b": "2", "d/c": "3"})
	session := open(t, Config{Files: hookedFiles{folder, func(context.Context, FileOp) error { calls.Add(1); return nil }}})
	valueOf(t, session, "import os, pathlib")
	calls.Store(0)
	assert.Equal(t, "['1', '2', '3']", valueOf(t, session, "[p.read_text() for p in sorted(pathlib.Path().rglob('*')) if p.is_file()]"))
	assert.EqualValues(t, 3, calls.Load())

	// A loop that polls must come to see a change, though a listing answered at first.
	grow := onOutput(func() { _ = os.WriteFile(folder.Real("/project/a"), []byte("12"), 0o644) })
	assert.Equal(t, StatusOK, run(t, session, "os.listdir()\nprint()\nwhile os.path.getsize('a') == 1: pass", Stream(grow, nil)).Status)
}

func TestSymlinksAreFollowedAsOnLinux(t *testing.T) {
	folder := vfstest.New(t, map[string]string{"real/inner/a.py": "a", "real/b": "b"})
	for name, target := range map[string]string{"link": "real/inner", "dangling": "none", "loop": "loop", "file": "real/b"} {
		require.NoError(t, os.Symlink(target, folder.Real("/project/"+name)))
	}
	session := open(t, Config{Files: folder})
	valueOf(t, session, "import glob, os\nfrom pathlib import Path")
	for source, want := range map[string]string{
		"open('link/../b').read()": "'b'",
		"os.path.realpath('link/a.py'), os.path.realpath('loop'), os.readlink('link')":                                      "('/project/real/inner/a.py', '/project/loop', 'real/inner')",
		"[f('dangling') for f in (os.path.exists, os.path.lexists, os.path.islink)]":                                        "[False, True, True]",
		"os.path.samefile('file', 'real/b'), os.stat('file').st_ino == os.stat('real/b').st_ino != os.lstat('file').st_ino": "(True, True)",
		"next(os.walk('.'))":     "('.', ['link', 'real'], ['dangling', 'file', 'loop'])",
		"next(Path().walk())[1]": "['real']",
		"[len(list(os.walk('.', followlinks=f))) for f in (False, True)]":  "[3, 4]",
		"glob.glob('**/*.py', recursive=True), list(Path().rglob('*.py'))": "(['link/a.py', 'real/inner/a.py'], [PosixPath('real/inner/a.py')])",
	} {
		assert.Equal(t, want, valueOf(t, session, source), source)
	}
	assert.Equal(t, "'/project/real/inner'", valueOf(t, session, "os.chdir('link'); os.getcwd()"))
	require.NoError(t, session.Reset(t.Context()))
	assert.Equal(t, "'/project'", valueOf(t, session, "import os; os.getcwd()"))
}

func TestAHugeExpansionMeetsALimit(t *testing.T) {
	for _, module := range []string{"gzip", "bz2", "lzma"} {
		session := open(t, Config{Limits: Limits{Memory: 32 << 20}})
		bomb := "import io, " + module + " as module\nbomb = module.compress(bytes(1 << 22)) * 1000\n"
		valueOf(t, session, bomb)
		assert.Contains(t, []string{"MemoryError", "MemoryLimit"}, failureOf(t, session, "module.decompress(bomb)").Type)
		assert.Equal(t, "True", valueOf(t, session, "len(bomb) > 0"))

		result := run(t, open(t, Config{Limits: Limits{Timeout: time.Second}}), bomb+"module.open(io.BytesIO(bomb * 10)).seek(0, 2)")
		require.NotNil(t, result.Error)
		assert.Equal(t, "TimeLimit", result.Error.Type)
		assert.False(t, result.IsStateLost)
	}
}

func TestAPathIsNoPlainData(t *testing.T) {
	assert.Nil(t, run(t, open(t, Config{InProcess: true}), "import pathlib; [pathlib.Path('a')]").Data)
}

func TestAWalkSeesWhatChangesAheadOfIt(t *testing.T) {
	contents := map[string]string{}
	for i := range 100 {
		contents[fmt.Sprintf("d%02d/a", i)] = ""
	}
	inBothModes(t, func(t *testing.T, config Config) {
		config.Files = vfstest.New(t, contents)
		assert.Equal(t, "(100, {'./d51': ['a', 'new'], './d81': []})", valueOf(t, open(t, config), `
import os
seen = {}
for folder, _, names in os.walk('.'):
    seen[folder] = names
    if folder == './d50': open('d51/new', 'w')
    if folder == './d80': os.remove('d81/a')
del seen['.']
len(seen), {folder: names for folder, names in seen.items() if names != ['a']}`))
	})
}
