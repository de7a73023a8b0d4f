package history

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/internal/gitcmd"
	"github.com/periscope/periscope/facts/internal/scan"
)

// A standing is what a name is today, whatever it was before.
type standing uint8

const (
	// present is a regular file that the session can read.
	present standing = iota + 1
	// gone is any other name that no rule conceals.
	gone
	ignored
	hidden
)

// disk is what one call has learned of the working tree. Staged edits have no say in it: they can't widen the view.
type disk struct {
	standings map[string]standing
	// links holds, for a folder, the first symlink on the way to it or "".
	links map[string]string
	tree  *gitcmd.WorkTree
	index map[string]gitcmd.Version
	// staged has the files whose text in a diff is the session's own.
	staged map[string]bool
}

func (r *Reader) absolute(name string) string { return filepath.Join(r.repository.Root, name) }

func (r *Reader) isHidden(name string) bool {
	// A tree can hold names, such as "..", that no file has.
	isOdd := func(part string) bool { return part == "" || part == "." || part == ".." || scan.IsPrivateName(part) }
	return r.view.Hides(name) || slices.ContainsFunc(strings.Split(name, "/"), isOdd)
}

// startJudging lets git start while other work goes on.
func (r *Reader) startJudging(ctx context.Context) {
	if !r.repository.IsBare {
		r.ignores.Start(ctx)
	}
}

// judge finds the standing of each name.
func (r *Reader) judge(ctx context.Context, names []string) error {
	var asked, askedFor []string
	exposed := facts.Filter{Hide: r.view.Filter().Expose}
	for _, name := range names {
		if r.disk.standings[name] != 0 {
			continue
		}
		if r.isHidden(name) {
			r.disk.standings[name] = hidden
			continue
		}
		if r.disk.standings[name] = gone; r.isFile(name) {
			r.disk.standings[name] = present
		}
		if r.repository.IsBare || exposed.Hides(r.repository.Root, name) {
			continue
		}
		// Git refuses a path beyond a symlink, so it gets the link, and the path under another folder's name.
		if link := r.linkAbove(path.Dir(name)); link != "" {
			asked, askedFor = append(asked, link, link+"\x01"+name[len(link):]), append(askedFor, name, name)
		} else {
			asked, askedFor = append(asked, name), append(askedFor, name)
		}
	}
	matches, err := r.ignores.Match(ctx, asked)
	if err == nil && slices.Contains(matches, true) {
		err = r.readIndex(ctx)
	}
	for i, name := range askedFor {
		if _, isTracked := r.disk.index[name]; err != nil || matches[i] && !isTracked {
			r.disk.standings[name] = ignored
		}
	}
	return err
}

func (r *Reader) linkAbove(folder string) string {
	link, isKnown := r.disk.links[folder]
	if isKnown || folder == "." {
		return link
	}
	if link = r.linkAbove(path.Dir(folder)); link == "" {
		if info, err := os.Lstat(r.absolute(folder)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			link = folder
		}
	}
	r.disk.links[folder] = link
	return link
}

// modeOf is fs.ModeIrregular where nothing is, and beyond a symlink.
func (r *Reader) modeOf(name string) fs.FileMode {
	if r.repository.IsBare || r.linkAbove(path.Dir(name)) != "" {
		return fs.ModeIrregular
	}
	info, err := os.Lstat(r.absolute(name))
	if err != nil {
		return fs.ModeIrregular
	}
	return info.Mode()
}

func (r *Reader) isFile(name string) bool   { return r.modeOf(name).IsRegular() }
func (r *Reader) isFolder(name string) bool { return r.modeOf(name).IsDir() }

func (r *Reader) readIndex(ctx context.Context) (err error) {
	if r.disk.index == nil && !r.repository.IsBare {
		r.disk.index, err = r.repository.Index(ctx)
	}
	return err
}

// readWorkTree reads the index too.
func (r *Reader) readWorkTree(ctx context.Context) (err error) {
	if r.disk.tree != nil {
		return nil
	}
	if r.repository.IsBare {
		r.disk.tree = &gitcmd.WorkTree{Status: &gitcmd.Status{}}
		return nil
	}
	indexRead := make(chan error)
	go func() { indexRead <- r.readIndex(ctx) }()
	tree, err := r.repository.WorkTree(ctx)
	if indexErr := <-indexRead; err == nil {
		err = indexErr
	}
	if err == nil {
		r.disk.tree = tree
	}
	return err
}
