package bridge

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/digest"
	"github.com/periscope/periscope/facts"
)

// Snapshot is every fact about a workspace. Sessions share its parts, so don't change them.
type Snapshot struct {
	Host *facts.Host `json:"host"`
	// Git is nil outside a repository.
	Git          *facts.Git          `json:"git"`
	Languages    *facts.Languages    `json:"languages"`
	Monorepo     *facts.Monorepo     `json:"monorepo"`
	Repositories *facts.Repositories `json:"repositories"`
	Guidance     *facts.Instructions `json:"-"`
	// Root is where scans start: the git root, or else the working directory.
	Root string `json:"-"`
	// Warnings gathers those of the parts.
	Warnings []string `json:"-"`
}

// MarshalJSON writes the facts as snippets see them.
func (s Snapshot) MarshalJSON() ([]byte, error) {
	type plain Snapshot
	return builtins.Marshal(plain(s))
}

// cache is the facts of one working directory, between two reloads.
type cache struct {
	*facts.Workspace
	born time.Time

	mu sync.Mutex
	// seen holds the facts that were asked for, which are all that a reload can compare with.
	seen   Snapshot
	sawGit bool
}

func newCache(dir string, filter facts.Filter) (*cache, error) {
	workspace, err := filter.NewWorkspace(dir)
	if err != nil {
		return nil, err
	}
	return &cache{Workspace: workspace, born: time.Now()}, nil
}

func see[F any](ctx context.Context, c *cache, slot **F, read func(context.Context) (*F, error)) (*F, error) {
	fact, err := read(ctx)
	if err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		*slot = fact
	}
	return fact, err
}

func (c *cache) Git(ctx context.Context) (*facts.Git, error) {
	git, err := c.Workspace.Git(ctx)
	if err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.seen.Git, c.sawGit = git, true
	}
	return git, err
}

func (c *cache) Languages(ctx context.Context) (*facts.Languages, error) {
	return see(ctx, c, &c.seen.Languages, c.Workspace.Languages)
}

func (c *cache) Monorepo(ctx context.Context) (*facts.Monorepo, error) {
	return see(ctx, c, &c.seen.Monorepo, c.Workspace.Monorepo)
}

func (c *cache) Repositories(ctx context.Context) (*facts.Repositories, error) {
	return see(ctx, c, &c.seen.Repositories, c.Workspace.Repositories)
}

func (c *cache) Instructions(ctx context.Context) (*facts.Instructions, error) {
	return see(ctx, c, &c.seen.Guidance, c.Workspace.Instructions)
}

func (c *cache) known() (seen Snapshot, sawGit bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.seen, c.sawGit
}

// whole reads every fact, in parallel.
func (c *cache) whole(ctx context.Context) (*Snapshot, error) {
	s := &Snapshot{Root: c.Root()}
	var errs [6]error
	var readers sync.WaitGroup
	readers.Go(func() { s.Host, errs[0] = c.Host(ctx) })
	readers.Go(func() { s.Git, errs[1] = c.Git(ctx) })
	readers.Go(func() { s.Languages, errs[2] = c.Languages(ctx) })
	readers.Go(func() { s.Monorepo, errs[3] = c.Monorepo(ctx) })
	readers.Go(func() { s.Repositories, errs[4] = c.Repositories(ctx) })
	readers.Go(func() { s.Guidance, errs[5] = c.Instructions(ctx) })
	readers.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	s.gatherWarnings()
	// One cause, such as a missing git, fails several facts.
	return s, errors.Join(distinct(slices.DeleteFunc(errs[:], func(err error) bool { return err == nil }), error.Error)...)
}

func (s *Snapshot) gatherWarnings() {
	var all []string
	if s.Git != nil {
		all = append(all, s.Git.Warnings...)
	}
	if s.Languages != nil {
		all = append(all, s.Languages.Warnings...)
	}
	if s.Monorepo != nil {
		all = append(all, s.Monorepo.Warnings...)
	}
	if s.Repositories != nil {
		all = append(all, s.Repositories.Warnings...)
	}
	if s.Guidance != nil {
		all = append(all, s.Guidance.Warnings...)
	}
	s.Warnings = distinct(all, func(warning string) string { return warning })
}

func distinct[T any](items []T, text func(T) string) []T {
	isSeen := map[string]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		was := isSeen[text(item)]
		isSeen[text(item)] = true
		return was
	})
}

// Snapshot returns the facts that snippets see, reading those that none has asked for yet.
// A fact that can't be read is nil, and the error says why; the others come back beside it.
func (h *Host) Snapshot(ctx context.Context) (*Snapshot, error) {
	if h.isOffline() {
		return nil, errReplaying
	}
	return h.current().whole(ctx)
}

// Reload reads the facts, the guidance and the digest again, and returns as Snapshot does. Sessions
// keep their variables, and a snippet that is running keeps the old facts. No snippet can call it.
func (h *Host) Reload(ctx context.Context) (*Snapshot, error) {
	if h.isOffline() {
		return nil, errReplaying
	}
	_, fresh, err := h.enter(".")
	if err != nil {
		return nil, err
	}
	return fresh.rebuild(ctx)
}

func (c *cache) rebuild(ctx context.Context) (*Snapshot, error) {
	var builder sync.WaitGroup
	defer builder.Wait()
	// This fills the digest's cache. A failure is not cached, so whoever asks for the digest gets it.
	builder.Go(func() { _, _ = digest.Build(ctx, c.Dir(), digest.Options{Filter: c.Filter()}) })
	return c.whole(ctx)
}

// Chdir moves the working directory, from the present one, and drops the facts. After an error nothing has changed.
func (h *Host) Chdir(dir string) error {
	if h.isOffline() {
		return errReplaying
	}
	_, _, err := h.enter(dir)
	return err
}

// Digest returns the orientation digest of the working directory, cached until the facts are dropped.
func (h *Host) Digest(ctx context.Context, failingTests ...string) (string, error) {
	return h.DigestWith(ctx, digest.Options{FailingTests: failingTests})
}

// DigestWith is Digest, ranked or bounded as the options say. The host's own filter replaces theirs.
func (h *Host) DigestWith(ctx context.Context, options digest.Options) (string, error) {
	if h.isOffline() {
		return "", errReplaying
	}
	now := h.current()
	options.Filter = now.Filter()
	return digest.Build(ctx, now.Dir(), options)
}

func (h *Host) current() *cache {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.cache
}

func (h *Host) enter(dir string) (old, fresh *cache, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	old = h.cache
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(old.Dir(), dir)
	}
	if fresh, err = newCache(dir, old.Filter()); err != nil {
		return old, nil, err
	}
	h.cache = fresh
	digest.ClearCache()
	return old, fresh, nil
}

// unexpired gives the facts for a snippet that is about to run. With an error, they are the old ones.
func (h *Host) unexpired() (*cache, error) {
	if c := h.current(); h.options.MaxAge <= 0 || h.isOffline() || time.Since(c.born) < h.options.MaxAge {
		return c, nil
	}
	old, fresh, err := h.enter(".")
	if err != nil {
		return old, fmt.Errorf("the facts are out of date, and can't be read again: %w", err)
	}
	return fresh, nil
}
