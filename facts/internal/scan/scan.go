// Package scan walks a tree for its files or its repositories, within bounds, and follows no symlink.
package scan

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/periscope/periscope/facts/internal/parallel"
)

// Bounds says when a scan stops.
type Bounds struct {
	// MaxFiles also bounds the number of folders.
	MaxFiles int
	// Deadline is zero for a scan whose result must not depend on time.
	Deadline time.Time
	// SkipsDetails leaves out of files what their folder's entries don't say: sizes, rights and times. That halves a scan.
	SkipsDetails bool
}

// IsLate reports whether the deadline has passed.
func (b Bounds) IsLate() bool {
	return !b.Deadline.IsZero() && time.Now().After(b.Deadline)
}

// foldersAtOnce is how many folders are read in parallel between checks of the bounds.
const foldersAtOnce = 128

// breadthFirst reads folders in parallel and merges their results in order, so that a scan cut by a
// count keeps the shallowest entries, and the same ones on every run. merge returns the folders to
// read later, and whether to go on. The result says whether everything was merged.
func breadthFirst[Folder, Result any](
	ctx context.Context, bounds Bounds, root Folder, read func(Folder) Result, merge func(Result) ([]Folder, bool),
) (isWhole bool, err error) {
	queue := []Folder{root}
	for visited := 0; len(queue) > 0; {
		batch := queue[:min(len(queue), foldersAtOnce)]
		queue = queue[len(batch):]
		results := parallel.Map(batch, read)
		if err := ctx.Err(); err != nil {
			return false, err
		}
		for _, result := range results {
			folders, goesOn := merge(result)
			if !goesOn {
				return false, nil
			}
			queue = append(queue, folders...)
		}
		if visited += len(batch); len(queue) > 0 && (visited > bounds.MaxFiles || bounds.IsLate()) {
			return false, nil
		}
	}
	return true, nil
}

func unreadable(prefix string, err error) string {
	return fmt.Sprintf("folder %q could not be read: %v", folderPath(prefix), Cause(err))
}

func folderPath(prefix string) string {
	if prefix == "" {
		return "."
	}
	return strings.TrimSuffix(prefix, "/")
}

// Cause strips the operation and absolute path from an error of the file system.
func Cause(err error) error {
	if pathError, isPathError := errors.AsType[*fs.PathError](err); isPathError {
		return pathError.Err
	}
	return err
}
