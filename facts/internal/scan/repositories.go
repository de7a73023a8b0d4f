package scan

import (
	"context"
	"path/filepath"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

// Repository is a repository with its path from the scan's root, which is ".".
type Repository struct {
	Path string
	*gitcmd.Repository
}

// Found holds repositories, the shallowest first.
type Found struct {
	Repositories []Repository
	IsTruncated  bool
	Warnings     []string
}

// searched is what one folder adds to the search.
type searched struct {
	Found
	prefixes []string
}

// Repositories finds at most limit repositories at and below root. It looks into ignored folders,
// and so cannot use the list of files, but not into dependency or build folders.
func Repositories(ctx context.Context, root string, bounds Bounds, limit int) (*Found, error) {
	all := &Found{}
	isWhole, err := breadthFirst(ctx, bounds, "",
		func(prefix string) searched { return searchFolder(root, prefix) },
		func(s searched) ([]string, bool) {
			all.Repositories = append(all.Repositories, s.Repositories...)
			all.Warnings = append(all.Warnings, s.Warnings...)
			return s.prefixes, len(all.Repositories) <= limit
		})
	all.Repositories, all.IsTruncated = all.Repositories[:min(limit, len(all.Repositories))], !isWhole
	return all, err
}

func searchFolder(root, prefix string) searched {
	var s searched
	entries, err := readFolder(root, prefix)
	if err != nil {
		s.Warnings = []string{unreadable(prefix, err)}
	}
	if mayBeRepository(entries) && s.add(root, prefix) {
		return s
	}
	if prefix != "" && hasToolMarker(entries) {
		return s
	}
	for _, entry := range entries {
		switch name := entry.name; {
		case !entry.isFolder() || IsGitName(name):
		case isToolFolder(name, entries, prefix == ""):
			// The folder itself may be one, such as a site's branch checked out as dist.
			s.add(root, prefix+name+"/")
		default:
			s.prefixes = append(s.prefixes, prefix+name+"/")
		}
	}
	return s
}

// add records the repository in a folder, if it has one. A bare one below the root is a fixture
// or a mirror, with no work in it to report.
func (s *searched) add(root, prefix string) (isBare bool) {
	repository := gitcmd.At(filepath.Join(root, prefix))
	if repository == nil {
		return false
	}
	if !repository.IsBare || prefix == "" {
		s.Repositories = append(s.Repositories, Repository{folderPath(prefix), repository})
	}
	return repository.IsBare
}
