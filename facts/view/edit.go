package view

import (
	"bytes"
	"context"
	"io/fs"
	"slices"
	"sync/atomic"
)

// versions numbers the writes of all sessions, which may share an index.
var versions atomic.Int64

// edit gathers the nodes of one write, which take effect together or not at all.
type edit struct {
	view  *View
	ctx   context.Context
	nodes map[string]*node
	// loaded counts the bytes read from the disk, which must stop before they are all in memory.
	loaded int64
}

func (v *View) edit(ctx context.Context, fill func(*edit) error) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	e := &edit{view: v, ctx: ctx, nodes: map[string]*node{}}
	if err := fill(e); err != nil {
		return err
	}
	if err := e.checkRoom("", 0); err != nil {
		return err
	}
	for full, n := range e.nodes {
		if n.version = versions.Add(1); !n.Exists && !n.base.Exists {
			n = nil
		}
		e.layerOf(full).put(full, n)
	}
	return nil
}

func (e *edit) layerOf(full string) *layer {
	p, _ := e.view.disk.places.of(full)
	return e.view.layerOf(p)
}

// checkRoom counts the nodes so far, and growth that is yet to come at one path.
func (e *edit) checkRoom(growing string, growth int64) error {
	for _, l := range []*layer{e.view.staged, e.view.scratch} {
		var more usage
		for full, n := range e.nodes {
			if e.layerOf(full) != l {
				continue
			}
			more.add(full, l.get(full), -1)
			if n.Exists || n.base.Exists {
				more.add(full, n, 1)
			}
			if full == growing {
				more.written += growth
			}
		}
		if err := l.checkRoom(more); err != nil {
			return err
		}
	}
	return nil
}

// take gives the node that a path will have, to be changed.
func (e *edit) take(full string) (*node, error) {
	if n := e.nodes[full]; n != nil {
		return n, nil
	}
	l, err := e.view.writableLayer(full)
	if err != nil {
		return nil, err
	}
	n := &node{}
	p, _ := e.view.disk.places.of(full)
	switch old := l.get(full); {
	case full == p.dir:
		return nil, &Error{Errno: ebusy, Reason: "Device or resource busy (" + full + " itself can't be changed)"}
	case old != nil:
		*n = *old
	case p.kind == workspace:
		if folder, _ := split(full); folder != p.dir && l.get(folder) == nil {
			if _, err := e.take(folder); err != nil {
				return nil, err
			}
		}
		if n, err = e.load(full); err != nil {
			return nil, err
		}
	}
	e.nodes[full] = n
	return n, nil
}

// load copies a path's state from the disk. The original is kept, so that a patch shows what the session saw.
func (e *edit) load(full string) (*node, error) {
	lower := e.view.lower()
	info, err := lower.Stat(e.ctx, full)
	switch errno := errnoOf(err); {
	case errno == enoent || errno == enotdir || err == nil && info.Path != full:
		return &node{}, nil
	case isEmptyFolder(err):
		empty := Content{Exists: true, Mode: fs.ModeDir | 0o755}
		return &node{Content: empty, base: empty, modTime: e.view.options.Now()}, nil
	case err != nil:
		return nil, err
	}
	var data []byte
	if info.isLink() {
		data = []byte(info.Link)
	} else if info.Mode.IsRegular() {
		e.loaded += info.Size
		if err := e.view.staged.checkRoom(usage{original: e.loaded}); err != nil {
			return nil, err
		}
		if data, info, err = lower.Read(e.ctx, full, 0, MaxBytes+1); err != nil {
			return nil, err
		}
	}
	content := Content{Exists: true, Mode: info.Mode, Data: slices.Clip(data)}
	return &node{Content: content, base: content, modTime: info.ModTime}, nil
}

func (e *edit) add(full string, content Content) error {
	if err := e.view.checkParent(e.ctx, full); err != nil {
		return err
	}
	return e.place(full, node{Content: content, modTime: e.view.options.Now()})
}

// place puts what a node shows at a path, in the place of whatever is there.
func (e *edit) place(full string, from node) error {
	if isTooLong(full) {
		return failure(enametoolong)
	}
	n, err := e.take(full)
	if err != nil {
		return err
	}
	if n.base.isFolder() && !from.isFolder() && e.layerOf(full).get(full) == nil {
		return failure(eisdir)
	}
	from.base, from.isKept = n.base, from.isKept || from.isFolder()
	*n = from
	return nil
}

// remove gives the node that was at a path.
func (e *edit) remove(full string) (node, error) {
	n, err := e.take(full)
	if err != nil {
		return node{}, err
	}
	if e.view.disk.places.leadThrough(full) {
		return node{}, &Error{Errno: ebusy, Reason: "Device or resource busy (it holds a folder given with --lib)"}
	}
	was := *n
	*n = node{base: n.base}
	return was, nil
}

func (e *edit) move(source Info, target string) error {
	if source.isLink() {
		return &Error{Errno: eperm, Reason: "Operation not permitted (moving " + source.Path + " would make a symlink, which snippets can't)"}
	}
	was, err := e.remove(source.Path)
	if err == nil {
		err = e.place(target, was)
	}
	if err != nil || !source.Mode.IsDir() {
		return err
	}
	entries, err := e.view.entries(e.ctx, source)
	for _, entry := range entries {
		if err := e.move(entry, target+entry.Path[len(source.Path):]); err != nil {
			return err
		}
	}
	return err
}

// resize is the last step that can fail before a file's bytes change.
func (e *edit) resize(full string, n *node, size int64) error {
	growth := size - int64(len(n.Data))
	if err := e.checkRoom(full, growth); err != nil {
		return err
	}
	if growth < 0 {
		n.Data, n.ownsData = bytes.Clone(n.Data[:size]), true
	} else {
		// Those who share the data hold only its old length.
		n.Data = append(n.Data, make([]byte, growth)...)
	}
	n.modTime = e.view.options.Now()
	return nil
}
