package view

import (
	"cmp"
	"slices"
	"strings"
)

// Change is one file's staged edit. Don't write to its Data.
type Change struct {
	// Path starts at the workspace's root.
	Path string
	// Kind is "added", "modified" or "removed".
	Kind     string
	Old, New Content
}

type changeList []Change

func (list *changeList) add(root, full string, old, fresh Content) {
	change := Change{Kind: "modified", Old: old.asFile(), New: fresh.asFile()}
	switch {
	case change.Old.equals(change.New):
		return
	case !change.Old.Exists:
		change.Kind = "added"
	case !change.New.Exists:
		change.Kind = "removed"
	}
	change.Path, _ = relative(root, full)
	*list = append(*list, change)
}

func (list changeList) sorted() []Change {
	slices.SortFunc(list, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return list
}

func (l *layer) changes(root string) []Change {
	var list changeList
	for full, n := range l.all {
		n.ownsData = false
		list.add(root, full, n.base, n.Content)
	}
	return list.sorted()
}

func (l *layer) changesSinceMark(root string) []Change {
	var list changeList
	for full, old := range l.before {
		fresh := l.get(full)
		// A path without a node holds what the disk does.
		onDisk := &node{Content: cmp.Or(fresh, old).base}
		fresh = cmp.Or(fresh, onDisk)
		fresh.ownsData = false
		list.add(root, full, cmp.Or(old, onDisk).Content, fresh.Content)
	}
	return list.sorted()
}

// Changes lists the staged edits, by path.
func (v *View) Changes() []Change {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.staged.changes(v.disk.root)
}

// RollBack undoes the edits staged since Begin.
func (v Owner) RollBack() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.staged.rollBack()
}

// Discard drops the staged edits, and gives them.
func (v Owner) Discard() []Change {
	v.mu.Lock()
	defer v.mu.Unlock()
	changes := v.staged.changes(v.disk.root)
	v.reads.settle(v.staged, false)
	v.staged = newStagedLayer()
	return changes
}
