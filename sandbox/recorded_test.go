package sandbox_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox"
	"github.com/periscope/periscope/sandbox/internal/vfs/vfstest"
)

// worldFunctions answers each host call as testdata/record.py does.
func worldFunctions(t testing.TB) (functions []sandbox.Function) {
	world, err := os.ReadFile("testdata/world.jsonl")
	require.NoError(t, err)
	for line := range strings.Lines(string(world)) {
		var answer struct {
			Call   string
			Result json.RawMessage
		}
		require.NoError(t, json.Unmarshal([]byte(line), &answer))
		functions = append(functions, sandbox.Function{Name: answer.Call, Kind: sandbox.Untimed, Start: func(sandbox.Call) (sandbox.Work, error) {
			return func(context.Context) (json.RawMessage, error) { return answer.Result, nil }, nil
		}})
	}
	return functions
}

type runWay int

const (
	asUsual runWay = iota
	withoutShortcuts
	whileTraced
)

// forEachSnippet runs each Python file under root in a worker of its own, and in an empty folder.
// One whose name ends in "refusals" has no file system, and one that ends in "in_32_mib" has that memory limit.
func forEachSnippet(t *testing.T, root string, way runWay, check func(t *testing.T, stem string, result sandbox.Result)) {
	config := sandbox.Config{Functions: worldFunctions(t), Limits: sandbox.Limits{Timeout: 2 * time.Minute, MaxOutput: 1 << 20}}
	if way == withoutShortcuts {
		config = config.Plain()
	}
	count := 0
	require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		stem, isSnippet := strings.CutSuffix(path, ".py")
		if err != nil || !isSnippet {
			return err
		}
		count++
		t.Run(filepath.ToSlash(stem[len(root)+1:]), func(t *testing.T) {
			if way != asUsual && filepath.Base(stem) == "string_indexing" {
				t.Skip("it is there to show that a shortcut is taken")
			}
			t.Parallel()
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			config := config
			if !strings.HasSuffix(stem, "refusals") {
				config.Files = vfstest.New(t, nil)
			}
			if strings.HasSuffix(stem, "in_32_mib") {
				config.Limits.Memory = 32 << 20
			}
			session, err := sandbox.NewSession(config)
			require.NoError(t, err)
			defer session.Close()
			if way == whileTraced {
				_, err := session.Run(t.Context(), "__import__('sys').settrace(lambda *_: __import__('sys').gettrace())")
				require.NoError(t, err)
			}
			result, err := session.Run(t.Context(), string(source))
			require.NoError(t, err)
			check(t, stem, result)
		})
		return nil
	}))
	require.Positive(t, count)
}

func requireNoFailure(t *testing.T, result sandbox.Result) {
	if result.Error != nil {
		require.Fail(t, "the snippet failed", "%s%s", result.Stdout, result.Error.Traceback)
	}
}

// TestRecorded compares with what CPython did. "make record" records again.
func TestRecorded(t *testing.T) { compareWithRecords(t, "testdata/python", asUsual) }

// TestRecordedWithoutShortcuts does so with no cache, fusion or inlining. Where only one of the two fails, one of those is at fault.
func TestRecordedWithoutShortcuts(t *testing.T) {
	compareWithRecords(t, "testdata/python", withoutShortcuts)
}

// TestRecordedWhileTraced covers the snippets that lean on the compiler or look at frames.
func TestRecordedWhileTraced(t *testing.T) {
	for _, folder := range []string{"language", "vm", "warnings", "inspect", "traceback"} {
		t.Run(folder, func(t *testing.T) { compareWithRecords(t, "testdata/python/"+folder, whileTraced) })
	}
}

func compareWithRecords(t *testing.T, root string, way runWay) {
	forEachSnippet(t, root, way, func(t *testing.T, stem string, result sandbox.Result) {
		if failure, err := os.ReadFile(stem + ".err"); err != nil {
			requireNoFailure(t, result)
		} else if assert.NotNil(t, result.Error, "CPython ended with %s", failure) {
			got := fmt.Sprintf("line %d\n%s\n", result.Error.Line, result.Error.Type)
			if strings.Count(string(failure), "\n") > 2 {
				got += result.Error.Message + "\n"
			}
			assert.Equal(t, string(failure), got)
		}
		want, err := os.ReadFile(stem + ".out")
		require.NoError(t, err)
		if result.Value != nil {
			result.Stdout += *result.Value + "\n"
		}
		assert.Equal(t, string(want), result.Stdout)
	})
}

// TestRecordedByAssertions runs the snippets that check, with assert, what CPython does otherwise.
func TestRecordedByAssertions(t *testing.T) {
	forEachSnippet(t, "testdata/python-own", asUsual, func(t *testing.T, _ string, result sandbox.Result) { requireNoFailure(t, result) })
}
