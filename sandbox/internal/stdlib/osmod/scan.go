package osmod

import (
	"io/fs"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

var (
	entryClass   = o.NewClass("posix.DirEntry").Final()
	scandirClass = o.NewIteratorClass("posix.ScandirIterator")
)

func init() {
	entryClass.Define(defineEntry)
	scandirClass.Define(func(c *o.Class) {
		o.Method(c, "__enter__()", o.ReturnSelf)
		for _, signature := range []string{"close()", "__exit__(*args)"} {
			o.Method(c, signature, func(_ *o.Thread, s *scanner, _ []o.Value) o.Value {
				s.rest = nil
				return o.None
			})
		}
	})
}

// scanner is what scandir returns.
type scanner struct {
	folder place
	rest   []vfs.Info
}

func (*scanner) Type() *o.Type { return scandirClass.AsType() }

func (s *scanner) Next(*o.Thread) o.Value {
	if len(s.rest) == 0 {
		return nil
	}
	next := &entry{folder: &s.folder, info: &s.rest[0]}
	s.rest = s.rest[1:]
	return next
}

// entry is a DirEntry.
type entry struct {
	folder *place
	info   *vfs.Info
	// stats keeps the first results of stat: of the entry itself, and of what a link leads to.
	stats *[2]o.Value
}

func (*entry) Type() *o.Type { return entryClass.AsType() }

func (e *entry) name() string { return files.Join(e.folder.name, e.info.Name) }

func (e *entry) path(t *o.Thread) o.Value {
	if e.folder.file != nil {
		return e.folder.like(t, e.info.Name)
	}
	return e.folder.like(t, e.name())
}

func (e *entry) isLink() bool { return e.info.Mode&fs.ModeSymlink != 0 }

func defineEntry(c *o.Class) {
	generics.Subscriptable(c)
	o.Getter(c, "name", func(t *o.Thread, e *entry) o.Value { return e.folder.like(t, e.info.Name) })
	o.Getter(c, "path", func(t *o.Thread, e *entry) o.Value { return e.path(t) })
	o.Method(c, "__fspath__()", func(t *o.Thread, e *entry, _ []o.Value) o.Value { return e.path(t) })
	o.Method(c, "__repr__()", func(t *o.Thread, e *entry, _ []o.Value) o.Value {
		return o.NewStr("<DirEntry " + t.Repr(e.folder.like(t, e.info.Name)) + ">")
	})
	test := func(name string, holds func(fs.FileMode) bool) {
		o.Method(c, name+"(*, follow_symlinks=True)", func(t *o.Thread, e *entry, a []o.Value) o.Value {
			if !e.isLink() || !t.Truth(a[0]) {
				return o.Bool(holds(e.info.Mode))
			}
			info, err := e.folder.system.Stat(e.name(), true)
			return o.Bool(err == nil && holds(info.Mode))
		})
	}
	test("is_dir", fs.FileMode.IsDir)
	test("is_file", fs.FileMode.IsRegular)
	o.Method(c, "is_symlink()", func(_ *o.Thread, e *entry, _ []o.Value) o.Value { return o.Bool(e.isLink()) })
	o.Method(c, "is_junction()", func(*o.Thread, *entry, []o.Value) o.Value { return o.False })
	o.Method(c, "inode()", func(t *o.Thread, e *entry, _ []o.Value) o.Value {
		return newStat(e.folder.system, e.name(), *e.info).number(t)
	})
	// The listing's size may be out of date, if the snippet has written since.
	o.Method(c, "stat(*, follow_symlinks=True)", func(t *o.Thread, e *entry, a []o.Value) o.Value {
		if e.stats == nil {
			e.stats = new([2]o.Value)
		}
		follows, kept := t.Truth(a[0]), &e.stats[0]
		if follows && e.isLink() {
			kept = &e.stats[1]
		}
		if *kept == nil {
			*kept = place{system: e.folder.system, name: e.name(), shown: e.path(t)}.stat(t, follows)
		}
		return *kept
	})
}

func scan(t *o.Thread, function string, path o.Value) *scanner {
	if o.IsNone(path) {
		path = o.NewStr(".")
	} else if !files.IsPathLike(path) && !o.HasIndex(path) {
		panic(o.TypeError.Errorf("%s: path should be string, bytes, os.PathLike, integer or None, not %s", function, o.ClassOf(path).Name))
	}
	folder := placeOrFile(t, function+": path", path, o.None)
	entries, err := folder.system.ReadNames(folder.name)
	folder.check(t, err)
	return &scanner{folder, entries}
}

func addListing(m *o.Module) {
	m.Classes(entryClass)
	fileFunc(m, "scandir(path=None)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value { return scan(t, "scandir", a[0]) })
	fileFunc(m, "listdir(path=None)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		s := scan(t, "listdir", a[0])
		names := make([]o.Value, len(s.rest))
		for i, info := range s.rest {
			names[i] = s.folder.like(t, info.Name)
		}
		return o.NewList(names)
	})
	fileFunc(m, "def walk(top, topdown=True, onerror=None, followlinks=False)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		top, topdown, onerror, followlinks := a[0], a[1], a[2], a[3]
		return Walk(files.FSPath(t, top), WalkOptions{IsTopDown: t.Truth(topdown), OnError: onerror, FollowsLinks: t.Truth(followlinks)})
	})
}
