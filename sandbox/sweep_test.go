package sandbox

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/vfs/vfstest"
)

var (
	sweepCalls   = flag.Int("sweep.calls", 4, "random calls of each native function")
	sweepSeed    = flag.Int("sweep.seed", 1, "seed of the choice of arguments")
	sweepOverrun = flag.Duration("sweep.overrun", 15*time.Second, "how long a call may outlast the time limit")
)

// TestEveryNativeFunctionSurvivesAwkwardArguments looks for Go panics, lost workers and calls that can't be stopped.
func TestEveryNativeFunctionSurvivesAwkwardArguments(t *testing.T) {
	driver, err := os.ReadFile("testdata/sweep.py")
	require.NoError(t, err)
	for _, module := range append(Modules(), "values") {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			s := sweeper{t: t, driver: string(driver), timeout: 30 * time.Millisecond}
			listing := open(t, Config{Files: sweptFiles(t), Limits: Limits{MaxOutput: 1 << 24}})
			require.Nil(t, run(t, listing, s.driver).Error)
			result := run(t, listing, fmt.Sprintf("print(json.dumps(targets(%q)))", module))
			require.Nil(t, result.Error)
			var targets []string
			require.NoError(t, json.Unmarshal([]byte(result.Stdout), &targets))
			for _, target := range targets {
				s.sweep(target)
			}
		})
	}
}

// sweptFiles has a file with the name that awkward arguments most often give.
func sweptFiles(t *testing.T) FileSystem { return vfstest.New(t, map[string]string{"a": "text"}) }

type sweeper struct {
	t       *testing.T
	driver  string
	session *Session
	timeout time.Duration
}

// prepare runs source until it gets through: on a loaded machine the short time limit may strike first.
func (s *sweeper) prepare(source string) Result {
	for attempt := 0; ; attempt++ {
		if result := run(s.t, s.session, source); result.Status != StatusLimit || attempt == 100 {
			return result
		}
	}
}

// restart sets up a new session, under the shortest time limit that this machine gets through it with.
func (s *sweeper) restart(plan string) {
	for ; ; s.timeout *= 2 {
		if s.session != nil {
			require.NoError(s.t, s.session.Close())
		}
		session, err := newSession(Config{Files: sweptFiles(s.t), Limits: Limits{Timeout: s.timeout, Memory: 64 << 20}}, *sweepOverrun)
		require.NoError(s.t, err)
		s.session = session
		s.t.Cleanup(func() { _ = session.Close() })
		result := s.prepare(s.driver)
		if result.Error == nil {
			result = s.prepare(plan)
		}
		if result.Status != StatusLimit || s.timeout > time.Second {
			require.Nil(s.t, result.Error, plan)
			return
		}
	}
}

func (s *sweeper) sweep(target string) {
	plan := fmt.Sprintf("plan(%q, %d, %d)", target, *sweepSeed, *sweepCalls)
	// An earlier call may have broken the session on purpose, as by replacing a builtin.
	if s.session == nil || s.prepare(plan).Error != nil {
		s.restart(plan)
	}
	for costlyBudget := 1 + *sweepCalls/20; ; costlyBudget-- {
		result := run(s.t, s.session, fmt.Sprintf("carry_on(%d)", costlyBudget))
		switch {
		case result.IsStateLost:
			s.t.Errorf("%s lost the worker: %s", target, result.Error.Message)
		case result.Error != nil && strings.Contains(result.Error.Message, "a fault in the sandbox"):
			s.t.Errorf("%s with arguments %s: %s", target, *s.prepare("last_call").Value, result.Error.Message)
		case result.Status == StatusLimit && result.Error.Type == "TimeLimit":
			continue
		case result.Error == nil:
			return
		}
		s.restart("pass")
		return
	}
}
