package view

import (
	"hash/crc32"
	"sync"
	"time"
)

// reads remembers how each file was when the session first read it, so that an edit made from an old text
// can't overwrite a newer one.
type reads struct {
	mu    sync.Mutex
	first map[string]reading
	// round counts applies, discards and reloads. After one, a file's next read counts as its first.
	round int
	// refused is the file for whose change the last apply failed. The user has been told, so a discard forgets its read.
	refused string
}

// Reading is how a file was when the session first read it.
type Reading struct {
	Path     Text  `json:"path"`
	Size     int64 `json:"size"`
	Modified int64 `json:"mtime_ns"`
	// Sum is of the whole content, if IsWhole. Then the time doesn't matter.
	Sum     uint64 `json:"sum,omitempty,string"`
	IsWhole bool   `json:"is_whole,omitempty"`
	// IsGlimpse marks a search or an outline, which doesn't replace a text that the session has read.
	IsGlimpse bool `json:"is_glimpse,omitempty"`
}

type reading struct {
	Reading
	round int
}

// sumOf is the same in every process, and processors have instructions for both its halves.
func sumOf(data []byte) uint64 {
	return uint64(crc32.ChecksumIEEE(data))<<32 | uint64(crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)))
}

func (v *View) noteRead(info Info, data []byte, isGlimpse bool) {
	if !v.options.Writes {
		return
	}
	r := &v.reads
	r.mu.Lock()
	defer r.mu.Unlock()
	read := Reading{Path: Text(info.Path), Size: info.Size, Modified: info.ModTime.UnixNano(), IsWhole: int64(len(data)) == info.Size}
	switch earlier, isRead := r.first[info.Path]; {
	case isRead && earlier.round == r.round && earlier.IsGlimpse && !isGlimpse:
		read = earlier.Reading
	case isRead && (earlier.round == r.round || isGlimpse && !earlier.IsGlimpse):
		return
	case read.IsWhole:
		read.Sum = sumOf(data)
	}
	read.IsGlimpse = isGlimpse
	if r.put(read); v.options.OnFirstRead != nil {
		v.options.OnFirstRead(read)
	}
}

// takesGlimpse reports whether a glimpse of a file would be noted, and so is worth reading it for.
func (r *reads) takesGlimpse(full string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	earlier, isRead := r.first[full]
	return !isRead || earlier.IsGlimpse && earlier.round != r.round
}

func (r *reads) put(read Reading) {
	if r.first == nil {
		r.first = map[string]reading{}
	}
	r.first[string(read.Path)] = reading{read, r.round}
}

// AssumeRead takes over what Options.OnFirstRead told of another view.
func (v Owner) AssumeRead(read Reading) {
	v.reads.mu.Lock()
	defer v.reads.mu.Unlock()
	v.reads.put(read)
}

// isStale reports whether the session read a file that has since become now.
func (r *reads) isStale(full string, now Content, modTime time.Time) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	read, isRead := r.first[full]
	switch {
	case !isRead:
		return false
	case !now.asFile().Exists || int64(len(now.Data)) != read.Size:
		return true
	case read.IsWhole:
		return sumOf(now.Data) != read.Sum
	}
	return modTime.UnixNano() != read.Modified
}

// settle starts a round. What the session knows of an edited file is then what it applied, or else what it knew before.
func (r *reads) settle(edits *layer, isApplied bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for full, n := range edits.all {
		known := n.base.asFile()
		if _, isRead := r.first[full]; isApplied {
			known = n.asFile()
		} else if full == r.refused {
			known = Content{}
		} else if isRead {
			continue
		}
		if delete(r.first, full); known.Exists {
			r.put(Reading{Path: Text(full), Size: int64(len(known.Data)), Sum: sumOf(known.Data), IsWhole: true})
		}
	}
	if r.round++; len(edits.folders) > 0 {
		r.refused = ""
	}
}

func (r *reads) noteRefusal(full string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.refused = full
}

// Renew lets the next read of each file count as the session's first.
func (v Owner) Renew() { v.reads.settle(&layer{}, false) }
