// Package view is the disk as one session sees it: the workspace's inventory, libraries, scratch, and
// the edits that the session has staged. Every file builtin reads through it, so they can't disagree.
//
// A path is slash-separated, and need not be UTF-8. A relative one starts at the workspace's root.
// Only an [Owner] writes to the disk.
package view

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"time"

	"github.com/periscope/periscope/facts"
)

// Options say what a View shows. The zero value shows scratch alone.
type Options struct {
	// Reads shows the workspace, and Writes lets edits to it be staged.
	Reads, Writes bool
	Filter        facts.Filter
	// Now stamps what is written. The default is the real clock.
	Now func() time.Time
	// OnFirstRead, unless it is nil, is told what an apply will compare a file with. It must not use the view.
	OnFirstRead func(Reading)
}

// Layout says where the disk shows, by absolute paths without symlinks.
type Layout struct {
	Root      string
	Libraries []string
}

// Info describes a file, a folder or a symlink.
type Info struct {
	// Path is absolute.
	Path    string
	Size    int64
	Mode    fs.FileMode
	ModTime time.Time
	// Link is what a symlink holds.
	Link string
}

func (i Info) isLink() bool { return i.Mode&fs.ModeSymlink != 0 }

// View is safe for concurrent use.
type View struct {
	*session
	// wrap is nil for the real disk.
	wrap    func(Disk) Disk
	isBrief bool
}

type session struct {
	options Options
	reads   reads

	mu              sync.RWMutex
	disk            *disk
	staged, scratch *layer
}

// Owner is the host's side of a view. Builtins are given the View alone, which can only stage.
type Owner struct{ *View }

// New makes a view with nothing staged.
func New(layout Layout, options Options) Owner {
	if options.Now == nil {
		options.Now = time.Now
	}
	s := &session{options: options, staged: newStagedLayer(), scratch: newScratchLayer(options.Now())}
	s.disk = newDisk(layout, options)
	return Owner{&View{session: s}}
}

// Open makes a read-only view of the tree under root.
func Open(root string, filter facts.Filter) (*View, error) {
	root, err := ResolveFolder(root)
	if err != nil {
		return nil, err
	}
	return New(Layout{Root: root}, Options{Reads: true, Filter: filter}).View, nil
}

// OfInventory makes a read-only view of just the files that an inventory lists.
func OfInventory(inventory *facts.Inventory) *View {
	v := New(Layout{Root: inventory.Root}, Options{Reads: true}).View
	v.disk.listed = listInventory(inventory)
	return v
}

// ResolveFolder gives a folder's path as a Layout takes it.
func ResolveFolder(dir string) (string, error) {
	workspace, err := facts.NewWorkspace(dir)
	if err != nil {
		return "", err
	}
	return workspace.Dir(), nil
}

// Through gives the same view, with its Stat, ReadDir, Read and writes asking the disk by way of wrap.
func (v *View) Through(wrap func(Disk) Disk) *View { return &View{session: v.session, wrap: wrap} }

// Brief gives the same view for those who need only paths and kinds. It may leave out other details, each of
// which costs a system call.
func (v *View) Brief() *View { return &View{session: v.session, wrap: v.wrap, isBrief: true} }

func (v *View) lower() Disk {
	switch {
	case v.wrap != nil:
		return v.wrap(v.disk)
	case v.isBrief:
		return briefDisk{v.disk}
	}
	return v.disk
}

// Begin starts a snippet, which sees the disk as it is now. While edits are staged the root stays
// where they were made, and the error says so.
func (v Owner) Begin(layout Layout) (err error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if old := v.disk.layout.Root; layout.Root != old {
		if len(v.staged.changes(v.disk.root)) > 0 {
			err = fmt.Errorf("files are still those of %s, where edits are staged; /apply or /discard them to move on", old)
			layout.Root = old
		} else {
			v.staged = newStagedLayer()
		}
	}
	v.disk = newDisk(layout, v.options)
	v.staged.mark()
	return err
}

// End ends a snippet, and gives the files that it changed, with a warning if it saw too few.
func (v Owner) End() (changes []Change, warning string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.disk.wasTruncated() {
		warning = "the workspace is too large to list whole, so file functions see only part of it"
	}
	v.disk = newDisk(v.disk.layout, v.options)
	changes = v.staged.changesSinceMark(v.disk.root)
	v.staged.prune()
	return changes, warning
}

// Layout is where the disk shows now.
func (v *View) Layout() Layout {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return v.disk.layout
}

// Root is the workspace's real path.
func (v *View) Root() string { return v.Layout().Root }

// Hides reports whether a path, relative to the root, is hidden. It need not exist.
func (v *View) Hides(name string) bool { return v.options.Filter.Hides(v.Root(), name) }

// Name spells an absolute path as results do: from the root, if it lies in the workspace.
func (v *View) Name(full string) string {
	if name, isBelow := relative(Absolute(v.Root()), full); isBelow {
		return name
	}
	return full
}

// Absolute spells a path of the host as a snippet does, for which even a drive's letter follows a slash.
func Absolute(hostPath string) string { return path.Join("/", filepath.ToSlash(hostPath)) }

func hostPath(full string) string {
	if os.PathSeparator == '/' {
		return full
	}
	return filepath.FromSlash(full[1:])
}

// Stat describes a path or, with followsLink, what it leads to. The Path that it gives has no symlink above it.
func (v *View) Stat(ctx context.Context, name string, followsLink bool) (Info, error) {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return v.find(ctx, name, followsLink)
}
