package gitcmd

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// A Change is one file's row of a diff. Old and New both have a Path, even on the side where nothing is.
type Change struct {
	Old, New Version
	// Status is git's letter: A, C, D, M, R or T.
	Status byte
	// Added and Removed are nil for a binary file, and when lines weren't counted.
	Added, Removed *int
}

// Detail says how much of the files a diff may read.
type Detail int

// A partial clone may lack the files' contents, or the trees too.
const (
	CountLines Detail = iota
	NamesOnly
	NoFiles
)

// plainDiff holds the options under which no setting changes a diff, and no program runs.
func plainDiff() []string {
	return []string{
		"-z", "--no-color", "--no-ext-diff", "--no-textconv", "-O" + os.DevNull, "--no-abbrev", "-l1000",
		"--diff-algorithm=myers", "--indent-heuristic", "--ignore-submodules=dirty",
	}
}

func (d Detail) options() []string {
	switch d {
	case CountLines:
		return []string{"--raw", "--numstat", "--find-renames"}
	case NamesOnly:
		return []string{"--raw", "--find-renames=100%"}
	}
	return nil
}

// change reads a row of --raw. In a merge's row, which has a colon for each parent, the first parent is Old.
func (f *fieldReader) change() Change {
	row := f.next(maxNameBytes)
	words := strings.Fields(strings.TrimLeft(row, ":"))
	parents := len(words)/2 - 1
	if parents < 1 || len(words)%2 == 0 {
		f.fail(row)
		return Change{}
	}
	c := Change{
		Old:    Version{Path: f.path(), Mode: parseMode(words[0]), ID: words[parents+1]},
		New:    Version{Mode: parseMode(words[parents]), ID: words[2*parents+1]},
		Status: words[len(words)-1][0],
	}
	if c.New.Path = c.Old.Path; c.Status == 'R' || c.Status == 'C' {
		c.New.Path = f.path()
	}
	return c
}

// path refuses to cut a name, which could change whether it is hidden.
func (f *fieldReader) path() string {
	name := f.next(maxNameBytes)
	if f.wasCut && f.err == nil {
		f.err = fmt.Errorf("a path in the history is over %d bytes", maxNameBytes)
	}
	return name
}

// fail doesn't quote the output, which may name a hidden file.
func (f *fieldReader) fail(field string) {
	if f.err == nil {
		f.err = fmt.Errorf("git printed %d bytes that are not understood", len(field))
	}
}

// changes reads the rows of --raw, then those of --numstat, up to an empty field or the end.
func (f *fieldReader) changes(limit int) (changes []Change, wasCut bool) {
	byPath := map[string]int{}
	for f.isAt(":") {
		if change := f.change(); len(changes) < limit {
			byPath[change.New.Path], changes = len(changes), append(changes, change)
		} else {
			wasCut = true
		}
	}
	for f.hasMore() && !f.isAt("\x00") {
		row := f.next(maxNameBytes + 64)
		columns := strings.SplitN(row, "\t", 3)
		if len(columns) != 3 {
			f.fail(row)
			break
		}
		if columns[2] == "" {
			_, columns[2] = f.path(), f.path()
		}
		added, notText := strconv.Atoi(columns[0])
		removed, _ := strconv.Atoi(columns[1])
		if i, isKept := byPath[columns[2]]; isKept && notText == nil {
			changes[i].Added, changes[i].Removed = &added, &removed
		}
	}
	return changes, wasCut
}
