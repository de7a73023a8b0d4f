// Package gitcmd reads a repository through the git binary, without writing to it or running its programs.
package gitcmd

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/periscope/periscope/facts/internal/textfile"
)

const maxMetadataBytes = 1 << 20

// Repository says where a repository is. Finding one takes no process, so a missing git can be told
// from a missing repository.
type Repository struct {
	// Root is the working tree, or a bare repository's own folder.
	Root string
	// GitDir holds HEAD and the index. CommonDir holds what linked worktrees share.
	GitDir, CommonDir string
	IsBare            bool
}

// Enclosing finds the repository at or above an absolute, resolved folder, or nil.
func Enclosing(dir string) *Repository {
	var bare *Repository
	for {
		repository := At(dir)
		switch {
		case repository == nil:
		case !repository.IsBare && (bare == nil || isWithin(bare.Root, repository.CommonDir)):
			// A start inside .git belongs to the working tree that owns it.
			return repository
		case bare == nil || isWithin(bare.Root, repository.GitDir):
			bare = repository
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return bare
		}
		dir = parent
	}
}

func isWithin(path, folder string) bool {
	return path == folder || strings.HasPrefix(path, folder+string(filepath.Separator))
}

// At is the repository whose root is exactly dir, or nil. A .git file that points nowhere
// still counts, so that git gets to say what is wrong with it.
func At(dir string) *Repository {
	dotGit := filepath.Join(dir, ".git")
	info, err := os.Stat(dotGit)
	switch {
	case err == nil && info.Mode().IsRegular():
		if target, isPointer := strings.CutPrefix(firstLine(dotGit), "gitdir: "); isPointer {
			return newRepository(dir, resolve(dir, target))
		}
	case err == nil && info.IsDir():
		if _, err := os.Lstat(filepath.Join(dotGit, "HEAD")); !os.IsNotExist(err) {
			return newRepository(dir, resolve(dir, ".git"))
		}
	}
	if isGitDir(dir) {
		return &Repository{Root: dir, GitDir: dir, CommonDir: dir, IsBare: true}
	}
	return nil
}

func newRepository(root, gitDir string) *Repository {
	repository := &Repository{Root: root, GitDir: gitDir, CommonDir: gitDir}
	if common := firstLine(filepath.Join(gitDir, "commondir")); common != "" {
		repository.CommonDir = resolve(gitDir, common)
	}
	return repository
}

func isGitDir(dir string) bool {
	for _, name := range []string{"objects", "refs"} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || !info.IsDir() {
			return false
		}
	}
	head := firstLine(filepath.Join(dir, "HEAD"))
	return strings.HasPrefix(head, "ref: refs/") || len(head) >= 40 && strings.Trim(head, "0123456789abcdef") == ""
}

// IsLinkedWorktree reports whether `git worktree add` made this working tree.
func (r *Repository) IsLinkedWorktree() bool { return r.GitDir != r.CommonDir }

// SubmodulePaths lists the folders that .gitmodules declares.
func (r *Repository) SubmodulePaths() []string {
	name := filepath.Join(r.Root, ".gitmodules")
	if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	var paths []string
	for line := range strings.Lines(readMetadata(name)) {
		key, value, _ := strings.Cut(line, "=")
		if !strings.EqualFold(strings.TrimSpace(key), "path") {
			continue
		}
		value = strings.TrimSpace(value)
		if quoted, err := strconv.QuotedPrefix(value); err == nil && value[0] == '"' {
			value, _ = strconv.Unquote(quoted)
		} else if comment := strings.IndexAny(value, "#;"); comment >= 0 {
			value = strings.TrimSpace(value[:comment])
		}
		if filepath.IsLocal(value) {
			paths = append(paths, value)
		}
	}
	return paths
}

func resolve(base, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}

// readMetadata is empty for a file that is absent or unreadable.
func readMetadata(name string) string {
	text, _ := textfile.ReadFile(name, maxMetadataBytes)
	return text.Content
}

func firstLine(name string) string {
	return strings.TrimRight(readMetadata(name), "\r\n")
}
