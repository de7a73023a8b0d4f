package search

import (
	"slices"
	"sync"
	"time"
)

const (
	paperCacheLife = 10 * time.Minute
	// arXiv sometimes finds nothing for a good query, so a miss is soon asked again.
	emptyCacheLife   = 15 * time.Second
	maxCachedAnswers = 64
)

// paperCache remembers the latest answers by request URL. Callers must not change what it returns.
type paperCache struct {
	mutex   sync.Mutex
	entries []cachedPapers // oldest first
}

type cachedPapers struct {
	address string
	papers  []Citation
	expires time.Time
}

func (c *paperCache) get(address string) ([]Citation, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	now := time.Now()
	c.entries = slices.DeleteFunc(c.entries, func(entry cachedPapers) bool { return !now.Before(entry.expires) })
	for _, entry := range c.entries {
		if entry.address == address {
			return entry.papers, true
		}
	}
	return nil, false
}

func (c *paperCache) put(address string, papers []Citation) {
	life := paperCacheLife
	if len(papers) == 0 {
		life = emptyCacheLife
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.entries) == maxCachedAnswers {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	c.entries = append(c.entries, cachedPapers{address, papers, time.Now().Add(life)})
}
