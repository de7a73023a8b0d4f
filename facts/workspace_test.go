package facts

import (
	"context"
	"io/fs"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNewWorkspaceNeedsAFolder(t *testing.T) {
	root := newFolder(t, files{"a.txt": ""})
	_, err := NewWorkspace(root.at("gone").path)
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "gone")
	_, err = NewWorkspace(root.at("a.txt").path)
	assert.ErrorContains(t, err, "is not a folder")
}

func TestEachFactIsReadOnFirstUseAndKept(t *testing.T) {
	root := newRepository(t, files{"a.go": ""})
	w := root.workspace()
	before, err := w.Git(t.Context())
	require.NoError(t, err)
	root.write(files{"b.go": ""})

	after, err := w.Git(t.Context())
	require.NoError(t, err)
	assert.Same(t, before, after)
	assert.Zero(t, after.Untracked)
	languages, err := w.Languages(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 2, languages.TotalFiles)
	assert.Equal(t, 1, read(root, (*Workspace).Git).Untracked)
}

func TestCancellingOneCallerSparesTheOthers(t *testing.T) {
	var value lazy[int]
	var runs atomic.Int32
	started, release := make(chan struct{}), make(chan struct{})
	compute := func(ctx context.Context) (int, error) {
		runs.Add(1)
		close(started)
		<-release
		return 7, ctx.Err()
	}
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-started
		cancel()
	}()
	_, err := value.get(ctx, compute)
	require.ErrorIs(t, err, context.Canceled)

	var callers sync.WaitGroup
	for range 16 {
		callers.Go(func() {
			got, err := value.get(t.Context(), compute)
			assert.NoError(t, err)
			assert.Equal(t, 7, got)
		})
	}
	close(release)
	callers.Wait()
	assert.EqualValues(t, 1, runs.Load())
}

func TestHost(t *testing.T) {
	t.Setenv("SHELL", "/bin/fish")
	sub := newRepository(t, files{"sub/a": ""}).at("sub")
	host := read(sub, (*Workspace).Host)
	assert.Equal(t, sub.path, host.Cwd)
	assert.Equal(t, runtime.GOOS, host.Platform)
	assert.Equal(t, new("/bin/fish"), host.Shell)
}
