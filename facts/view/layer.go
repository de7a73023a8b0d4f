package view

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"time"
)

const (
	// MaxBytes bounds, each by itself, a session's staged edits, the originals that they replace, and its scratch.
	MaxBytes = 256 << 20
	// nodeBytes is what an entry counts for beside its path and data: its node, and its share of two maps.
	nodeBytes  = 256
	folderSize = 4096
)

// Content is what a path holds. A symlink's Data is its text.
type Content struct {
	Exists bool
	Mode   fs.FileMode
	Data   []byte
}

func (c Content) isFolder() bool { return c.Exists && c.Mode.IsDir() }

func (c Content) isLink() bool { return c.Exists && c.Mode&fs.ModeSymlink != 0 }

// asFile takes a folder for nothing, as a patch does.
func (c Content) asFile() Content {
	if !c.Exists || c.isFolder() {
		return Content{}
	}
	c.Data = slices.Clip(c.Data)
	return c
}

func (c Content) equals(other Content) bool {
	return c.Exists == other.Exists && (!c.Exists || c.Mode == other.Mode && bytes.Equal(c.Data, other.Data))
}

// node is a path's state in memory. A change puts a new node in its place.
type node struct {
	Content
	modTime time.Time
	version int64
	// base is what the disk held when the path was first changed.
	base Content
	// ownsData says that nobody else holds Data, so that a write needn't copy it.
	ownsData bool
	// isKept marks a node that shows more than the disk even if they are equal: a time, or an empty folder.
	isKept bool
}

func (n *node) info(full string) Info {
	info := Info{Path: full, Size: int64(len(n.Data)), Mode: n.Mode, ModTime: n.modTime}
	if n.isFolder() {
		info.Size = folderSize
	} else if n.isLink() {
		info.Link = string(n.Data)
	}
	return info
}

// usage is what nodes count for against MaxBytes.
type usage struct{ written, original int64 }

func (u *usage) add(full string, n *node, sign int64) {
	if n != nil {
		u.written += sign * int64(nodeBytes+len(full)+len(n.Data))
		u.original += sign * int64(len(n.base.Data))
	}
}

// layer holds nodes by folder and name. Every folder between a node and its place has a node too.
type layer struct {
	folders map[string]map[string]*node
	used    usage
	// before holds what each path changed since the mark had then. Scratch keeps none.
	before map[string]*node
	// full says what is full, with the limit's size to fill in.
	full string
}

func newStagedLayer() *layer {
	return &layer{
		folders: map[string]map[string]*node{}, before: map[string]*node{},
		full: "staged edits, like the files that they replace, may take %d MiB; the user can /apply or /discard them",
	}
}

func newScratchLayer(now time.Time) *layer {
	l := &layer{folders: map[string]map[string]*node{}, full: Scratch + " is in memory, and holds %d MiB"}
	l.put(Scratch, &node{Content: Content{Exists: true, Mode: fs.ModeDir | 0o777}, modTime: now})
	return l
}

func (l *layer) get(full string) *node {
	folder, name := split(full)
	return l.folders[folder][name]
}

// put sets a path's node, or with nil forgets it.
func (l *layer) put(full string, n *node) {
	folder, name := split(full)
	old := l.folders[folder][name]
	if _, isNoted := l.before[full]; !isNoted && l.before != nil {
		l.before[full] = old
	}
	l.used.add(full, old, -1)
	l.used.add(full, n, 1)
	switch {
	case n == nil:
		if delete(l.folders[folder], name); len(l.folders[folder]) == 0 {
			delete(l.folders, folder)
		}
		// Files that come and go must not fill the host's memory with their names.
		if l.before[full] == nil {
			delete(l.before, full)
		}
	case l.folders[folder] == nil:
		l.folders[folder] = map[string]*node{name: n}
	default:
		l.folders[folder][name] = n
	}
}

func (l *layer) checkRoom(more usage) error {
	if more.written > 0 && l.used.written+more.written > MaxBytes || more.original > 0 && l.used.original+more.original > MaxBytes {
		return &Error{Errno: enospc, Reason: "No space left on device (" + fmt.Sprintf(l.full, MaxBytes>>20) + ")"}
	}
	return nil
}

func (l *layer) all(yield func(full string, n *node) bool) {
	for folder, nodes := range l.folders {
		for name, n := range nodes {
			if !yield(join(folder, name), n) {
				return
			}
		}
	}
}

// mark starts the span that rollBack undoes.
func (l *layer) mark() {
	for full := range l.before {
		if n := l.get(full); n != nil {
			n.ownsData = false
		}
	}
	clear(l.before)
}

func (l *layer) rollBack() {
	for full, n := range maps.Clone(l.before) {
		if n != nil {
			n.Data = slices.Clip(n.Data)
		}
		l.put(full, n)
	}
	clear(l.before)
}

// prune forgets the nodes that came to equal the disk, so that its later changes show.
func (l *layer) prune() {
	deepestFirst := slices.SortedFunc(maps.Keys(l.before), func(a, b string) int { return len(b) - len(a) })
	for _, full := range deepestFirst {
		for n := l.get(full); n != nil && !n.isKept && len(l.folders[full]) == 0 && n.equals(n.base); n = l.get(full) {
			l.put(full, nil)
			full, _ = split(full)
		}
	}
}
