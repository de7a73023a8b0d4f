package search

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestMain keeps the files of the shared pace out of the user's cache.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		_ = os.Setenv(name, home)
	}
	status := m.Run()
	_ = os.RemoveAll(home)
	os.Exit(status)
}

func TestSharedPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pace := sharedPace(filepath.Join(t.TempDir(), "new", "pace"))
		turn := func(p sharedPace, want time.Duration, why string) func(bool) {
			start := time.Now()
			release, ok := p.wait(t.Context(), arxivGap)
			require.True(t, ok, why)
			assert.Equal(t, want, time.Since(start), why)
			return release
		}
		turn(pace, 0, "the first request")(false)
		release := turn(pace, 0, "after one that never left")
		time.AfterFunc(10*time.Second, func() { release(true) })
		turn(pace, 10*time.Second+arxivGap, "the gap starts when the last request ends")(true)

		pace.stamp(time.Now().Add(time.Hour))
		suspended := turn(pace, arxivGap, "the clock was set back")
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, ok := pace.wait(ctx, arxivGap)
		assert.False(t, ok)
		turn(pace, maxLockSilence, "the holder is suspended")(true)
		suspended(true)

		turn(sharedPace(filepath.Join(string(pace), "below-a-file")), 0, "the cache can't be written")(true)
	})
}
