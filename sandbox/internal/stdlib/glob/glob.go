// Package glob is Python's glob module, and the search behind Path.glob.
package glob

import (
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

var matchesClass = o.NewIteratorClass("glob.match_iterator")

func init() { o.RegisterModule("glob", load) }

func load(_ *o.Thread, m *o.Module) {
	const parameters = "(pathname, *, root_dir=None, dir_fd=None, recursive=False, include_hidden=False)"
	m.Func("def iglob"+parameters, matches)
	m.Func("def glob"+parameters, func(t *o.Thread, a []o.Value) o.Value { return o.NewList(t.Collect(matches(t, a))) })
	m.Func("def has_magic(s)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(HasWildcard(files.Encode(t, a[0]))) })
	m.Func("def escape(pathname)", func(t *o.Thread, a []o.Value) o.Value {
		pattern := files.FSPath(t, a[0])
		name := files.Encode(t, pattern)
		t.Reserve(len(name), 3)
		return files.Like(t, pattern, strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]").Replace(name))
	})
	m.Func("def translate(pat, *, recursive=False, include_hidden=False, seps=None)", translate)
}

func matches(t *o.Thread, a []o.Value) o.Value {
	pathname, rootDir, dirFd, recursive, includeHidden := a[0], a[1], a[2], a[3], a[4]
	system, root, folder := files.Require(t, "glob.glob()"), rootDir, dirFd
	pattern := files.FSPath(t, pathname)
	search := &Search{IsRecursive: t.Truth(recursive), FollowsLinks: true, SkipsHidden: !t.Truth(includeHidden)}
	if !o.IsNone(root) {
		search.Root = files.Name(t, root)
	}
	if !o.IsNone(folder) && !strings.HasPrefix(search.Root, "/") {
		file, err := system.Numbered(t.Index(folder))
		files.Check(t, err)
		search.Root = files.Join(file.Path(), search.Root)
	}
	search.Start(t, files.Encode(t, pattern))
	return o.NewIterator(matchesClass, func() o.Value {
		for {
			if path, isFound := search.Next(t); !isFound {
				return nil
			} else if path != "" {
				return files.Like(t, pattern, path)
			}
		}
	})
}
