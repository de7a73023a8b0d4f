package view

import (
	"hash/maphash"
	"sync"
	"time"
)

// reads remembers how each file was when the session first read it, so that an edit made from an old text
// can't overwrite a newer one.
type reads struct {
	mu    sync.Mutex
	seed  maphash.Seed
	first map[string]reading
	// round counts applies, discards and reloads. After one, a file's next read counts as its first.
	round int
}

type reading struct {
	size    int64
	modTime time.Time
	// sum is of the whole content, if isWhole. Then the time doesn't matter.
	sum     uint64
	isWhole bool
	round   int
}

func (v *View) noteRead(info Info, data []byte) {
	if !v.options.Writes {
		return
	}
	r := &v.reads
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.first == nil {
		r.first, r.seed = map[string]reading{}, maphash.MakeSeed()
	}
	if earlier, isRead := r.first[info.Path]; !isRead || earlier.round != r.round {
		read := reading{size: info.Size, modTime: info.ModTime, isWhole: int64(len(data)) == info.Size, round: r.round}
		if read.isWhole {
			read.sum = maphash.Bytes(r.seed, data)
		}
		r.first[info.Path] = read
	}
}

// isStale reports whether the session read a file that has since become now.
func (r *reads) isStale(full string, now Content, modTime time.Time) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	read, isRead := r.first[full]
	switch {
	case !isRead:
		return false
	case !now.asFile().Exists || int64(len(now.Data)) != read.size:
		return true
	case read.isWhole:
		return maphash.Bytes(r.seed, now.Data) != read.sum
	}
	return !modTime.Equal(read.modTime)
}

// settle starts a round, and forgets the files whose edits were applied or dropped.
func (r *reads) settle(edits *layer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.round++
	for full := range edits.all {
		delete(r.first, full)
	}
}

// Renew lets the next read of each file count as the session's first.
func (v Owner) Renew() { v.reads.settle(&layer{}) }
