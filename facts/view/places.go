package view

import (
	"slices"
	"strings"
)

// Scratch is the folder that lives in memory.
const Scratch = "/tmp"

type placeKind uint8

const (
	outside placeKind = iota
	workspace
	library
	scratch
)

// place is a folder under which one rule holds.
type place struct {
	dir  string
	kind placeKind
}

// places has the innermost first.
type places []place

func newPlaces(layout Layout, showsWorkspace bool) places {
	root := Absolute(layout.Root)
	var all places
	if showsWorkspace {
		all = append(all, place{root, workspace})
	}
	for _, dir := range layout.Libraries {
		all = append(all, place{Absolute(dir), library})
	}
	isInLibrary := slices.ContainsFunc(all, func(p place) bool { return isWithin(p.dir, root) })
	all = append(all, place{Scratch, scratch})
	if !isInLibrary {
		all = append(all, place{root, outside})
	}
	// What surrounds a place is outside wherever the place lies, so "../x" is never scratch by chance.
	for _, p := range all {
		if below, isBelow := relative(Scratch, p.dir); isBelow && below != "." {
			top, _, _ := strings.Cut(below, "/")
			all = append(all, place{Scratch + "/" + top, outside})
		}
	}
	slices.SortStableFunc(all, func(a, b place) int { return len(b.dir) - len(a.dir) })
	return all
}

// of finds the place of an absolute path, and the path from it.
func (ps places) of(full string) (place, string) {
	for _, p := range ps {
		if name, isBelow := relative(p.dir, full); isBelow {
			return p, name
		}
	}
	return place{"/", outside}, full[1:]
}

// leadThrough reports whether a place that shows lies at or below a folder.
func (ps places) leadThrough(folder string) bool {
	return slices.ContainsFunc(ps, func(p place) bool { return p.kind != outside && isWithin(folder, p.dir) })
}

// IsScratch reports whether an absolute path lies in scratch.
func (v *View) IsScratch(full string) bool { return v.kindOf(full) == scratch }

// IsPassage reports whether a folder that Stat found only lies on the way to a place, and can't be listed.
func (v *View) IsPassage(full string) bool { return v.kindOf(full) == outside }

func (v *View) kindOf(full string) placeKind {
	v.mu.RLock()
	defer v.mu.RUnlock()
	p, _ := v.disk.places.of(full)
	return p.kind
}

func relative(folder, full string) (name string, isBelow bool) {
	switch {
	case full == folder:
		return ".", true
	case folder == "/":
		return full[1:], true
	case len(full) > len(folder) && full[len(folder)] == '/' && full[:len(folder)] == folder:
		return full[len(folder)+1:], true
	}
	return "", false
}

func isWithin(folder, full string) bool {
	_, isBelow := relative(folder, full)
	return isBelow
}

// join and split take clean paths, and so need not clean them again.
func join(folder, name string) string {
	switch {
	case name == ".":
		return folder
	case folder == "/":
		return folder + name
	}
	return folder + "/" + name
}

func split(full string) (folder, name string) {
	slash := strings.LastIndexByte(full, '/')
	return full[:max(slash, 1)], full[slash+1:]
}
