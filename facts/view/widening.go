package view

import (
	"context"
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
	endings := []string{".gitignore", ".gitconfig", "git/ignore", "git/config"}
	repository := gitcmd.Enclosing(root)
	if repository != nil {
		sources, err := repository.IgnoreSources(ctx)
		if err != nil {
			return "", err
		}
		for _, source := range sources {
			endings = append(endings, strings.ToLower(filepath.Base(source)))
		}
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
