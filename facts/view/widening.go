package view

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts/internal/gitcmd"
	"github.com/periscope/periscope/facts/internal/scan"
)

// Widening finds a staged edit that could bring ignored files into view once it is applied, or gives "".
func (v Owner) Widening(ctx context.Context) (string, error) {
	changes, root := v.Changes(), hostPath(Absolute(v.Root()))
	if len(changes) == 0 {
		return "", nil
	}
	// A name is compared by its end, in any case, since a symlink or the file system may lead to it.
	// With a HEAD, a folder can pass for a repository, which could borrow the objects of any other.
	endings := []string{".gitignore", ".gitconfig", "git/ignore", "git/config", "head"}
	repository, listSources := gitcmd.Enclosing(root), v.linkedIgnoreFiles
	if repository != nil {
		listSources = repository.IgnoreSources
	}
	sources, err := listSources(ctx)
	if err != nil {
		return "", err
	}
	for _, source := range sources {
		endings = append(endings, strings.ToLower(filepath.Base(source)))
	}
	removed := map[string][]string{}
	for _, change := range changes {
		name := "/" + strings.ToLower(change.Path)
		if slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, "/"+ending) }) {
			return change.Path, nil
		}
		if folder, name := path.Split(change.Path); !change.New.Exists && repository == nil {
			removed[folder] = append(removed[folder], name)
		}
	}
	// Outside a repository, a manifest is what makes the folder "build" beside it count as ignored.
	for _, change := range changes {
		folder, _ := path.Split(change.Path)
		if names := removed[folder]; names != nil && !change.New.Exists {
			if delete(removed, folder); scan.RevealsFolder(root, folder, func(name string) bool { return slices.Contains(names, name) }) {
				return change.Path, nil
			}
		}
	}
	return "", nil
}

// linkedIgnoreFiles lists what the symlinks named .gitignore lead to. Git doesn't follow those, but a walk does.
func (v Owner) linkedIgnoreFiles(ctx context.Context) (targets []string, _ error) {
	listing, err := v.Brief().Files(ctx)
	if err != nil {
		return nil, err
	}
	for _, file := range listing.Files {
		if file.Mode&fs.ModeSymlink != 0 && path.Base(file.Path) == ".gitignore" {
			target, _ := v.Stat(ctx, file.Path, true) // A missing target is one that an edit could make.
			targets = append(targets, target.Path)
		}
	}
	return targets, nil
}
