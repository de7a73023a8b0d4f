package digest

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
)

// maxCached digests of MaxBytes come to 512 kB.
const maxCached = 64

var digests cache

// cacheKey is a hash, so that a long task or list of failing tests is not kept alive.
type cacheKey [sha256.Size]byte

func keyOf(root string, options Options) cacheKey {
	if absolute, err := filepath.Abs(root); err == nil {
		root = absolute
	}
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved
	}
	options.Index = nil
	return sha256.Sum256(fmt.Appendf(nil, "%q%#v", root, options))
}

// cache builds each digest once, however many callers wait for it.
type cache struct {
	mutex sync.Mutex
	// entries has the least recently used first.
	entries []*cacheEntry
}

type cacheEntry struct {
	key  cacheKey
	done chan struct{}
	text string
	err  error
}

// get lets a build finish when its caller gives up, since others may be waiting. Errors are not kept.
func (c *cache) get(ctx context.Context, key cacheKey, build func(context.Context) (string, error)) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	entry, isNew := c.use(key)
	if isNew {
		go func() {
			defer close(entry.done)
			if entry.text, entry.err = build(context.WithoutCancel(ctx)); entry.err != nil {
				c.remove(entry)
			}
		}()
	}
	select {
	case <-entry.done:
		return entry.text, entry.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (c *cache) use(key cacheKey) (entry *cacheEntry, isNew bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if i := slices.IndexFunc(c.entries, func(entry *cacheEntry) bool { return entry.key == key }); i >= 0 {
		entry = c.entries[i]
		c.entries = append(slices.Delete(c.entries, i, i+1), entry)
		return entry, false
	}
	if len(c.entries) == maxCached {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	entry = &cacheEntry{key: key, done: make(chan struct{})}
	c.entries = append(c.entries, entry)
	return entry, true
}

func (c *cache) remove(entry *cacheEntry) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.entries = slices.DeleteFunc(c.entries, func(other *cacheEntry) bool { return other == entry })
}

// clear also forgets builds under way, which may have read the tree as it was.
func (c *cache) clear() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.entries = nil
}
