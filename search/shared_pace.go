package search

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockPoll = 25 * time.Millisecond
	// A holder of the lock that shows no progress for this long is taken to be suspended.
	maxLockSilence = time.Minute
)

// A sharedPace keeps one user's processes to one request at a time, with a gap between. It names a file that
// holds the time of the last request, beside a lock that the system frees when its holder dies.
// Where those can't be made, and when it is empty, each client keeps its own pace.
type sharedPace string

func sharedPaceOf(endpoint string) sharedPace {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	address, _ := url.Parse(endpoint) // New has checked it.
	return sharedPace(filepath.Join(cache, "periscope", "pace-"+url.QueryEscape(strings.ToLower(address.Host))))
}

// wait blocks until a request may start, or ctx ends. Call release when the request is over.
func (p sharedPace) wait(ctx context.Context, gap time.Duration) (release func(wasSent bool), ok bool) {
	if p == "" || os.MkdirAll(filepath.Dir(string(p)), 0o700) != nil {
		return func(bool) {}, true
	}
	lock := flock.New(string(p) + ".lock")
	if !p.acquire(ctx, lock) {
		return nil, false
	}
	last := p.last()
	// A clock that was set back must not make the wait longer.
	if !sleep(ctx, min(time.Until(last.Add(gap)), gap)) {
		_ = lock.Unlock()
		return nil, false
	}
	p.stamp(time.Now()) // It stands if this process is killed during the request.
	return func(wasSent bool) {
		if wasSent {
			last = time.Now()
		}
		p.stamp(last)
		_ = lock.Unlock()
	}, true
}

// acquire is false only when ctx ends: a lock that can't be had must not stop the search.
func (p sharedPace) acquire(ctx context.Context, lock *flock.Flock) bool {
	for seen, since := p.last(), time.Now(); time.Since(since) < maxLockSilence; {
		if isHeld, err := lock.TryLock(); isHeld || err != nil {
			break
		}
		if !sleep(ctx, lockPoll) {
			return false
		}
		if last := p.last(); !last.Equal(seen) {
			seen, since = last, time.Now()
		}
	}
	return true
}

// last is the zero time when no request is on record.
func (p sharedPace) last() time.Time {
	text, _ := os.ReadFile(string(p))
	last, _ := time.Parse(time.RFC3339Nano, string(text))
	return last
}

func (p sharedPace) stamp(at time.Time) {
	_ = os.WriteFile(string(p), []byte(at.UTC().Format(time.RFC3339Nano)), 0o600)
}
