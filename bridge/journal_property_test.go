package bridge

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/sandbox"
)

var (
	journalSeed     = flag.Uint64("journal.seed", 1, "the seed of the random sessions")
	journalSessions = flag.Int("journal.sessions", 20, "how many random sessions to fork or restore")
)

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

func TestARandomSessionGoesOnAlikeOnceForkedOrRestored(t *testing.T) {
	corpus, err := filepath.Glob("../sandbox/testdata/python/*/*.py")
	require.NoError(t, err)
	require.Greater(t, len(corpus), 100)
	for number := range *journalSessions {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(*journalSeed, uint64(number)))
			recorded := func() string {
				path := pick(random, corpus)
				t.Log(path)
				source, err := os.ReadFile(path)
				require.NoError(t, err)
				return string(source)
			}
			var calls atomic.Int64
			options := journaled(t, &calls)
			options.Limits = sandbox.Limits{Timeout: 2 * time.Minute, MaxWait: 300 * time.Millisecond}
			original := open(t, options)
			// Live searches end in the order of a race, in the two sessions as in any two.
			later := func() string {
				for {
					if source := recorded(); !strings.Contains(source, "search_") {
						return source
					}
				}
			}
			// A fork goes on with its parent's randomness only if that had been drawn on.
			const start = "import random\nhistory = []\n"
			original.run(start)
			for range 2 + random.IntN(8) {
				switch random.IntN(12) {
				case 0, 1:
					original.run(recorded())
				case 2, 3:
					original.cancelled("print()\n" + recorded())
				case 4:
					original.cancelled(endless[pick(random, slices.Sorted(maps.Keys(endless)))])
				case 5:
					original.run(pick(random, []string{"x = 1\nawait hang()", "x = 2\nx = 'a' * 2**40", "def f(): f()\nf()", "def (:"}))
				case 6:
					original.command(pick(random, []string{"/apply", "/discard", "/reload"}))
				default:
					original.run(unpredictable[pick(random, slices.Sorted(maps.Keys(unpredictable)))])
				}
				original.run("history.append(f\"{globals().get('x')!r}\")")
			}

			var twin *Session
			if random.IntN(2) == 0 {
				twin, err = original.Fork(t.Context())
			} else {
				twin, err = restore(t, options, original.saved())
			}
			if inexact := firstInexact(t, original.saved()); inexact != "" {
				require.ErrorContains(t, err, inexact)
				require.Contains(t, inexact, "its SQL may have read the clock", "nothing else in the corpus is beyond a journal")
				return
			}
			pair := []fixture{original, original.adopt(twin, err)}
			require.Equal(t, pair[0].command("/diff"), pair[1].command("/diff"))
			for _, code := range []string{"print(history, random.random(), [*globals()], id(object()))", later(), later()} {
				want, got := pair[0].run(code), pair[1].run(code)
				want.ElapsedMS, want.Calls, got.ElapsedMS, got.Calls = 0, nil, 0, nil
				require.Equal(t, want, got)
			}
		})
	}
}

func firstInexact(t *testing.T, saved []byte) string {
	j, err := journal.Read(bytes.NewReader(saved))
	require.NoError(t, err)
	for _, entry := range j.Entries {
		if entry.Snippet != nil && entry.Snippet.Inexact != "" {
			return entry.Snippet.Inexact
		}
	}
	return ""
}
