package facts

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/periscope/periscope/facts/internal/gitcmd"
	"github.com/periscope/periscope/facts/internal/scan"
)

const (
	maxRepositories      = 64
	parallelRepositories = 8
	// Without a bound on the whole, 64 repositories that hang would take 8 rounds of git's timeout.
	maxRepositoriesTime = time.Minute
)

func (w *Workspace) readRepositories(ctx context.Context) (*Repositories, error) {
	found, err := scan.Repositories(ctx, w.root, w.scanBounds(), maxRepositories)
	if err != nil {
		return nil, err
	}
	found.Repositories = slices.DeleteFunc(found.Repositories, func(r scan.Repository) bool { return r.Path != "." && w.Hides(r.Path) })
	ctx, cancel := context.WithTimeout(ctx, maxRepositoriesTime)
	defer cancel()
	rows := make([]Repository, len(found.Repositories))
	var readers errgroup.Group
	readers.SetLimit(parallelRepositories)
	for i, nested := range found.Repositories {
		readers.Go(func() error {
			rows[i] = w.readRepository(ctx, nested)
			return nil
		})
	}
	if err := readers.Wait(); err != nil {
		return nil, err
	}
	warnings := found.Warnings
	for _, row := range rows {
		if row.Error != nil {
			warnings = append(warnings, fmt.Sprintf("repository %q could not be read: %s", row.Path, *row.Error))
		}
		for _, warning := range row.Warnings {
			warnings = append(warnings, fmt.Sprintf("repository %q: %s", row.Path, warning))
		}
	}
	warnings = append(warnings, w.absentSubmodules(found.Repositories)...)
	// The root comes first, although "-" and "#" sort before ".".
	slices.SortFunc(rows, func(a, b Repository) int {
		return strings.Compare(rootFirst(a.Path), rootFirst(b.Path))
	})
	return &Repositories{
		Root:         w.Root(),
		Count:        len(rows),
		Repositories: rows,
		IsTruncated:  found.IsTruncated,
		Warnings:     firstWarnings(warnings),
	}, nil
}

func rootFirst(folder string) string {
	if folder == "." {
		return ""
	}
	return folder
}

func (w *Workspace) readRepository(ctx context.Context, nested scan.Repository) Repository {
	var git *Git
	var err error
	if nested.Path == "." {
		git, err = w.Git(ctx)
	} else {
		git, err = readGit(ctx, nested.Repository, func(name string) bool { return w.Hides(path.Join(nested.Path, name)) })
	}
	row := Repository{Path: printablePath(nested.Path)}
	if err != nil || git == nil {
		row.Root = filepath.ToSlash(nested.Root)
		row.Error = orNil("it became a repository after the snapshot was taken")
		if err != nil {
			row.Error = orNil(err.Error())
		}
		return row
	}
	row.Git, row.IsChanges = *git, git.IsDirty
	return row
}

// MarshalJSON writes null for all that is unknown of an unreadable repository, so that it can't pass for a clean one.
func (r Repository) MarshalJSON() ([]byte, error) {
	type fields Repository
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if r.Error == nil {
		err := encoder.Encode(fields(r))
		return out.Bytes(), err
	}
	known := map[string]*string{"path": &r.Path, "root": &r.Root, "error": r.Error}
	separator := "{"
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Repository]()) {
		if key := field.Tag.Get("json"); key != "" && key != "-" {
			fmt.Fprintf(&out, "%s%q:", separator, key)
			if err := encoder.Encode(known[key]); err != nil {
				return nil, err
			}
			separator = ","
		}
	}
	return append(out.Bytes(), '}'), nil
}

func (w *Workspace) absentSubmodules(repositories []scan.Repository) []string {
	var warnings []string
	for _, parent := range repositories {
		for _, submodule := range parent.SubmodulePaths() {
			if !parent.IsBare && !w.Hides(path.Join(parent.Path, submodule)) && gitcmd.At(filepath.Join(parent.Root, submodule)) == nil {
				warnings = append(warnings, fmt.Sprintf("submodule %q is not checked out", path.Join(parent.Path, submodule)))
			}
		}
	}
	return warnings
}
