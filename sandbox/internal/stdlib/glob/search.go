package glob

import (
	"cmp"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/fnmatch"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// Search finds the paths that match a pattern, one at a time, for the glob module and for Path.glob.
type Search struct {
	// Root is where a relative pattern starts, and is no part of the results. Empty means the working directory.
	Root string
	// IsRecursive makes "**" stand for any number of folders, and FollowsLinks lets those be symlinks.
	IsRecursive, FollowsLinks bool
	// SkipsHidden keeps wildcards from matching a leading dot.
	SkipsHidden bool
	IgnoresCase bool

	// parts is the pattern, cut at its slashes. A last one that is empty stands for a final slash.
	parts    []string
	compiled []fnmatch.Pattern
	stack    []step
}

// step is a path that matches the first parts of the pattern. Unless it is whole, it is empty or ends in a slash.
type step struct {
	path string
	part int
	// isKnown says that the path was seen in a listing. isBelow says that a final "**" has reached it.
	isKnown, isBelow bool
}

// HasWildcard reports whether a pattern is more than a name.
func HasWildcard(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

// Start begins the search.
func (s *Search) Start(t *o.Thread, pattern string) {
	if t.Reserve(strings.Count(pattern, "/"), 4*o.ValueSize); pattern == "" {
		return
	}
	s.stack = []step{{}}
	for part := range strings.SplitSeq(pattern, "/") {
		for HasWildcard(part) && len(s.parts) > 1 && s.parts[len(s.parts)-1] == "" {
			s.parts = s.parts[:len(s.parts)-1]
		}
		s.parts = append(s.parts, part)
	}
	s.compiled = make([]fnmatch.Pattern, len(s.parts))
	for i, part := range s.parts {
		if HasWildcard(part) || s.IgnoresCase && part != "" && part != ".." {
			s.compiled[i] = fnmatch.Compile(t, s.fold(t, part))
		}
	}
}

func (s *Search) fold(t *o.Thread, name string) string {
	if name = files.Decode(t, name).String(); s.IgnoresCase {
		return strings.ToLower(name)
	}
	return name
}

func (s *Search) onDisk(path string) string {
	if strings.HasPrefix(path, "/") {
		return path
	} else if path == "" {
		return cmp.Or(s.Root, ".")
	}
	return files.Join(s.Root, path)
}

// Next returns the next match. The root itself is "".
func (s *Search) Next(t *o.Thread) (path string, isFound bool) {
	for len(s.stack) > 0 {
		t.Tick()
		at := s.stack[len(s.stack)-1]
		s.stack = s.stack[:len(s.stack)-1]
		switch {
		case at.part == len(s.parts):
			if at.isKnown || s.exists(t, at.path) {
				return at.path, true
			}
		case s.compiled[at.part] == nil:
			s.stack = append(s.stack, s.after(at, s.parts[at.part], at.isKnown && s.parts[at.part] == ""))
		default:
			start := len(s.stack)
			s.expand(t, at)
			slices.Reverse(s.stack[start:])
		}
	}
	return "", false
}

func (s *Search) exists(t *o.Thread, path string) bool {
	_, err := files.Of(t).Type(s.onDisk(path), false)
	return err == nil
}

func (s *Search) isLast(at step) bool { return at.part == len(s.parts)-1 }

func (s *Search) after(at step, name string, isKnown bool) step {
	if !s.isLast(at) {
		name += "/"
	}
	return step{path: at.path + name, part: at.part + 1, isKnown: isKnown}
}

// maxLookAhead bounds the steps that upcoming passes, most of which may be results.
const maxLookAhead = 100

// upcoming gives next, and then the folders that will be listed after it.
func (s *Search) upcoming(next string) iter.Seq[string] {
	return func(yield func(string) bool) {
		isWanted := yield(next)
		for _, at := range slices.Backward(s.stack[max(0, len(s.stack)-maxLookAhead):]) {
			if isWanted && at.part < len(s.parts) && s.compiled[at.part] != nil {
				isWanted = yield(s.onDisk(at.path))
			}
		}
	}
}

// expand pushes the steps that a wildcard leads to, in the order in which they are to be taken.
func (s *Search) expand(t *o.Thread, at step) {
	system, folder := files.Of(t), s.onDisk(at.path)
	system.ListAhead(s.upcoming(folder))
	entries, err := system.ReadNames(folder)
	if err != nil {
		if err.IsOutside {
			t.Env.Warn("a glob found nothing: " + t.Str(files.OSError(t, err, files.Decode(t, folder))))
		}
		return
	}
	isDeep := s.IsRecursive && s.parts[at.part] == "**"
	if isDeep && !at.isBelow {
		if next := at.part + 1; next < len(s.parts) && s.compiled[next] != nil && s.parts[next] != "**" {
			s.match(t, step{path: at.path, part: next}, entries) // One listing serves both parts.
		} else {
			s.stack = append(s.stack, step{path: at.path, part: next, isKnown: true})
		}
	}
	if !isDeep {
		s.match(t, at, entries)
		return
	}
	for _, entry := range entries {
		if s.SkipsHidden && strings.HasPrefix(entry.Name, ".") {
			continue
		}
		if s.isLast(at) {
			s.stack = append(s.stack, s.after(at, entry.Name, true))
		}
		if entry.Mode.IsDir() || s.FollowsLinks && entry.Mode&fs.ModeSymlink != 0 && system.IsFolder(folder, entry) {
			s.stack = append(s.stack, step{path: at.path + entry.Name + "/", part: at.part, isBelow: s.isLast(at)})
		}
	}
}

func (s *Search) match(t *o.Thread, at step, entries []vfs.Info) {
	skipsHidden := s.SkipsHidden && !strings.HasPrefix(s.parts[at.part], ".")
	for _, entry := range entries {
		if skipsHidden && strings.HasPrefix(entry.Name, ".") || !s.compiled[at.part].Match(t, s.fold(t, entry.Name)) {
			continue
		}
		if s.isLast(at) || files.Of(t).IsFolder(s.onDisk(at.path), entry) {
			s.stack = append(s.stack, s.after(at, entry.Name, true))
		}
	}
}
