package view

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// Linux's bounds.
const (
	maxLinks     = 40
	maxNameBytes = 255
	maxPathBytes = 4095
)

// find follows a path's symlinks, the last only with followsLink. Even with an error, the Path that it
// gives is where the search ended.
func (v *View) find(ctx context.Context, name string, followsLink bool) (Info, error) {
	full := v.absolute(name)
	if strings.IndexByte(full, 0) >= 0 {
		return Info{Path: full}, failure(einval)
	}
	hops := maxLinks
	return v.follow(ctx, full, followsLink, &hops)
}

func (v *View) absolute(name string) string {
	if strings.HasPrefix(name, "/") || filepath.IsAbs(name) {
		return Absolute(name)
	}
	return path.Join(v.disk.root, filepath.ToSlash(name))
}

func (v *View) follow(ctx context.Context, full string, followsLink bool, hops *int) (Info, error) {
	for {
		info, err := v.lookup(ctx, full)
		if err != nil {
			return Info{Path: full}, err
		}
		if !info.isLink() || info.Path == full && !followsLink {
			return info, nil
		}
		target, err := v.linkTarget(ctx, info, hops)
		if err != nil {
			return Info{Path: full}, err
		}
		full = path.Join(target, full[len(info.Path):])
		// A link on disk means the real /tmp, not the one in memory.
		if p, _ := v.disk.places.of(full); p.kind == scratch || p.kind == outside {
			return Info{Path: full}, outOfReach("a symlink that leaves the workspace")
		}
	}
}

func (v *View) linkTarget(ctx context.Context, link Info, hops *int) (string, error) {
	if *hops--; *hops < 0 {
		return "", failure(eloop)
	} else if link.Link == "" {
		return "", failure(enoent)
	}
	target, _ := split(link.Path)
	if strings.HasPrefix(link.Link, "/") {
		target = "/"
	}
	for part := range strings.SplitSeq(link.Link, "/") {
		// ".." leaves the folder that a symlink leads to, not the one that it stands in.
		if p, _ := v.disk.places.of(target); part == ".." && p.kind != outside {
			folder, err := v.follow(ctx, target, true, hops)
			if err != nil {
				return "", err
			}
			target = folder.Path
		}
		target = path.Join(target, part)
	}
	return target, nil
}

// lookup is Disk.Stat, for every place, with the staged edits.
func (v *View) lookup(ctx context.Context, full string) (Info, error) {
	p, name := v.disk.places.of(full)
	switch {
	case p.kind == outside && v.disk.places.leadThrough(full):
		return Info{Path: full, Size: folderSize, Mode: fs.ModeDir | 0o555}, nil
	case p.kind == outside:
		return Info{}, v.boundary()
	case isTooLong(full):
		return Info{}, failure(enametoolong)
	case p.kind == library || p.kind == workspace && (name == "." || len(v.staged.folders) == 0):
		return v.lower().Stat(ctx, full)
	}
	nodes, folder := v.layerOf(p), p.dir
	isOverFile := false
	for part := range strings.SplitSeq(name, "/") {
		inner := join(folder, part)
		n := nodes.get(inner)
		if n == nil {
			break
		}
		switch {
		case !n.Exists:
			return Info{}, failure(enoent)
		case inner == full || n.isLink():
			return n.info(inner), nil
		case !n.isFolder():
			return Info{}, failure(enotdir)
		}
		folder, isOverFile = inner, isOverFile || n.base.asFile().Exists
	}
	if p.kind == scratch {
		return Info{}, failure(enoent)
	}
	info, err := v.lower().Stat(ctx, full)
	// What a staged folder replaced on disk doesn't lead anywhere.
	if isOverFile && errnoOf(err) == enotdir || err == nil && len(info.Path) <= len(folder) {
		return Info{}, failure(enoent)
	}
	return info, err
}

func isTooLong(full string) bool {
	if len(full) <= maxNameBytes {
		return false
	}
	for part := range strings.SplitSeq(full, "/") {
		if len(part) > maxNameBytes {
			return true
		}
	}
	return len(full) > maxPathBytes
}

func (v *View) layerOf(p place) *layer {
	if p.kind == scratch {
		return v.scratch
	}
	return v.staged
}

func (v *View) boundary() error {
	if !v.options.Reads {
		return outOfReach("outside the sandbox boundary: the workspace's files need --allow files, or --allow edits to change them; " + Scratch + " is scratch")
	}
	return outOfReach("outside the sandbox boundary: the workspace is " + v.disk.layout.Root + ", and --lib DIR shows another folder")
}
