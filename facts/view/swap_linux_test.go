package view

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/periscope/periscope/facts"
)

// keepSwapping exchanges two names until stop is called, which leaves them as they were.
func keepSwapping(t *testing.T, dir, a, b string) (stop func()) {
	swap := func() error {
		return unix.Renameat2(unix.AT_FDCWD, filepath.Join(dir, a), unix.AT_FDCWD, filepath.Join(dir, b), unix.RENAME_EXCHANGE)
	}
	if swap() != nil {
		t.Skip("this file system can't exchange two names")
	}
	require.NoError(t, swap())
	ctx, cancel := context.WithCancel(t.Context())
	var swapper sync.WaitGroup
	swapper.Go(func() {
		for ctx.Err() == nil {
			assert.NoError(t, swap())
			assert.NoError(t, swap())
		}
	})
	return func() {
		cancel()
		swapper.Wait()
	}
}

func TestASwappedSymlinkGivesNothingAway(t *testing.T) {
	for _, c := range []struct{ swapped, link, read string }{{"a", "-> .env", "a"}, {"d", "-> .git", "d/config"}, {"d", "-> build", "d/config"}} {
		dir := repository(t, map[string]string{".gitignore": ".env\nbuild\nlink\n", ".env": "SECRET", "build/config": "SECRET", "a": "fine", "d/config": "fine", "link": c.link})
		v := editing(t, dir, Options{})
		inventory, err := facts.ReadInventory(t.Context(), dir)
		require.NoError(t, err)
		require.Contains(t, v.paths(), c.read)
		stop := keepSwapping(t, dir, c.swapped, "link")
		seen := map[string]int{}
		for range 2000 {
			text, _ := v.tryRead(c.read)
			seen[text]++
			if stream, err := v.OpenFile(t.Context(), c.read); err == nil {
				data, _ := io.ReadAll(stream)
				seen[string(data)]++
				require.NoError(t, stream.Close())
			}
			if info, err := v.Stat(t.Context(), c.read, true); err == nil && info.Size != 4 {
				seen["the size of another file"]++
			}
			text, _, _ = inventory.ReadText(c.read, 100)
			seen[text]++
		}
		stop()
		delete(seen, "")
		delete(seen, "fine")
		assert.Empty(t, seen)
		assert.Equal(t, "fine", v.text(c.read))
	}
}

func TestASwappedSymlinkDivertsNoApply(t *testing.T) {
	outside := folder(t, map[string]string{"old": "old"})
	for _, target := range []string{outside, "build"} {
		dir := folder(t, map[string]string{".gitignore": "build\nlink\n", "build/old": "old", "d/old": "old", "link": "-> " + target})
		for range 25 {
			v := editing(t, dir, Options{})
			v.write("d/old", "edited")
			v.write("d/new", "added")
			stop := keepSwapping(t, dir, "d", "link")
			_ = v.tryApply() // It may be refused at any stage.
			stop()
			require.Equal(t, map[string]string{"old": "old"}, onDisk(t, outside))
			require.Equal(t, map[string]string{"old": "old"}, onDisk(t, filepath.Join(dir, "build")))
			require.NoError(t, os.RemoveAll(filepath.Join(dir, "d")))
			put(t, dir, "d/old", "old")
		}
	}
}
