// Package pathlib is the pathlib module.
package pathlib

import (
	"cmp"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	purePathClass        = o.NewClass("pathlib._local.PurePath")
	purePosixPathClass   = o.NewClass("pathlib._local.PurePosixPath", purePathClass)
	pureWindowsPathClass = o.NewClass("pathlib._local.PureWindowsPath", purePathClass)
	pathClass            = o.NewClass("pathlib._local.Path", purePathClass)
	posixPathClass       = o.NewClass("pathlib._local.PosixPath", pathClass, purePosixPathClass)
	windowsPathClass     = o.NewClass("pathlib._local.WindowsPath", pathClass, pureWindowsPathClass)
	parentsClass         = o.NewClass("pathlib._local._PathParents").Final()
	unsupportedError     = o.NewClass("pathlib._abc.UnsupportedOperation", o.NotImplementedError)
)

func init() {
	purePathClass.Define(definePurePath)
	pureWindowsPathClass.Define(defineWindowsPath)
	pathClass.Define(definePath)
	parentsClass.Define(defineParents)
	o.RegisterModule("pathlib", func(_ *o.Thread, m *o.Module) {
		m.Classes(purePathClass, purePosixPathClass, pureWindowsPathClass, pathClass, posixPathClass, unsupportedError)
		m.Classes(windowsPathClass)
	})
}

// path is a parsed path. Its names are never changed in place, so paths share them.
type path struct {
	class  *o.Class
	anchor string
	names  []string
}

func (p *path) Type() *o.Type { return p.class.AsType() }

// text has forward slashes, and is "" for the current directory.
func (p *path) text() string {
	if p.isWindows() && p.anchor == "" && len(p.names) > 0 {
		if drive, _, _ := splitDrive(p.names[0]); drive != "" {
			return "./" + strings.Join(p.names, "/")
		}
	}
	return p.anchor + strings.Join(p.names, "/")
}

func (p *path) String() string { return cmp.Or(p.native(p.text()), ".") }

func (p *path) parts() []string {
	if p.anchor == "" {
		return p.names
	}
	return append([]string{p.native(p.anchor)}, p.names...)
}

func (p *path) name() string {
	if len(p.names) == 0 {
		return ""
	}
	return p.names[len(p.names)-1]
}

func (p *path) splitName() (stem, suffix string) {
	name := p.name()
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && dot < len(name)-1 {
		return name[:dot], name[dot:]
	}
	return name, ""
}

func segmentText(t *o.Thread, segment o.Value) string {
	if p, ok := o.As[*path](segment); ok {
		return p.text()
	}
	if o.ClassOf(segment).Lookup("__fspath__") != nil {
		segment = files.FSPath(t, segment)
	}
	text, ok := o.As[*o.Str](segment)
	if !ok {
		panic(o.TypeError.Errorf("argument should be a str or an os.PathLike object where __fspath__ returns a str, not '%s'",
			o.ClassOf(segment).Name))
	}
	return text.String()
}

// derive makes a path of self's class. A subclass does that through with_segments.
func derive(t *o.Thread, self o.Value, anchor string, names []string) o.Value {
	made := &path{pathOf(self).class, anchor, names}
	if o.ClassOf(self).IsHeap() {
		return t.CallMethod(self, "with_segments", o.NewStr(made.native(made.text())))
	}
	return made
}

func join(t *o.Thread, self o.Value, segments ...o.Value) o.Value {
	if o.ClassOf(self).IsHeap() {
		return t.CallMethod(self, "with_segments", segments...)
	}
	return pathOf(self).parse(t, segments...)
}

// method defines a method that gets both the object and its path.
func method(c *o.Class, signature string, run func(t *o.Thread, self o.Value, p *path, a []o.Value) o.Value) {
	o.Method(c, "def "+signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value { return run(t, self, pathOf(self), a) })
}

func pathOf(self o.Value) *path {
	p, ok := o.As[*path](self)
	if !ok {
		panic(o.TypeError.Errorf("this '%s' object was not made by PurePath.__new__()", o.TypeName(self)))
	}
	return p
}

func attribute(c *o.Class, name string, get func(t *o.Thread, self o.Value, p *path) o.Value) {
	o.Property(c, name, func(t *o.Thread, self o.Value) o.Value { return get(t, self, pathOf(self)) },
		func(_ *o.Thread, self, _ o.Value) {
			panic(o.AttributeError.Errorf("property '%s' of '%s' object has no setter", name, o.TypeName(self)))
		})
}

func defineConstruction(c *o.Class) {
	o.VariadicConstructor(c, func(_ *o.Thread, class *o.Class, _ []o.Value, _ []string) o.Value {
		made := &path{class: purePosixPathClass}
		if class.IsSubclass(windowsPathClass) {
			panic(unsupportedError.Errorf("cannot instantiate '%s' on your system", class.Name))
		} else if class.IsSubclass(pureWindowsPathClass) {
			made.class = pureWindowsPathClass
		} else if class.IsSubclass(pathClass) {
			made.class = posixPathClass
		}
		if class.IsHeap() {
			return o.NewInstance(class, made)
		}
		return made
	})
	method(c, "__init__(*args)", func(t *o.Thread, _ o.Value, p *path, a []o.Value) o.Value {
		parsed := p.parse(t, a[0].(*o.Tuple).Items...)
		p.anchor, p.names = parsed.anchor, parsed.names
		return o.None
	})
	method(c, "with_segments(*pathsegments)", func(t *o.Thread, self o.Value, _ *path, a []o.Value) o.Value {
		return t.Call(o.ClassOf(self), a[0].(*o.Tuple).Items...)
	})
	method(c, "joinpath(*pathsegments)", func(t *o.Thread, self o.Value, _ *path, a []o.Value) o.Value {
		return join(t, self, append([]o.Value{self}, a[0].(*o.Tuple).Items...)...)
	})
	divide := func(t *o.Thread, self, left, right o.Value) o.Value {
		result := o.NotImplemented
		t.Catch(o.TypeError, func() { result = join(t, self, left, right) })
		return result
	}
	method(c, "__truediv__(key)", func(t *o.Thread, self o.Value, _ *path, a []o.Value) o.Value { return divide(t, self, self, a[0]) })
	method(c, "__rtruediv__(key)", func(t *o.Thread, self o.Value, _ *path, a []o.Value) o.Value { return divide(t, self, a[0], self) })
	method(c, "__reduce__()", func(_ *o.Thread, self o.Value, p *path, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(self), o.NewTuple(o.NewStr(p.text())))
	})
}

func defineParts(c *o.Class) {
	text := func(name string, get func(*path) string) {
		attribute(c, name, func(_ *o.Thread, _ o.Value, p *path) o.Value { return o.NewStr(get(p)) })
	}
	text("drive", func(p *path) string {
		drive, _ := p.splitAnchor()
		return p.native(drive)
	})
	text("root", func(p *path) string {
		_, root := p.splitAnchor()
		return p.native(root)
	})
	text("anchor", func(p *path) string { return p.native(p.anchor) })
	text("name", (*path).name)
	text("stem", func(p *path) string {
		stem, _ := p.splitName()
		return stem
	})
	text("suffix", func(p *path) string {
		_, suffix := p.splitName()
		return suffix
	})
	attribute(c, "suffixes", func(t *o.Thread, _ o.Value, p *path) o.Value {
		suffixes := o.NewList(nil)
		if _, rest, found := strings.Cut(strings.TrimLeft(p.name(), "."), "."); found && !strings.HasSuffix(p.name(), ".") {
			for suffix := range strings.SplitSeq(rest, ".") {
				suffixes.Append(t, o.NewStr("."+suffix))
			}
		}
		return suffixes
	})
	attribute(c, "parts", func(t *o.Thread, _ o.Value, p *path) o.Value {
		t.Reserve(len(p.names), 4*o.ValueSize)
		return o.TupleOf(o.NewStrList(p.parts()).Items)
	})
	attribute(c, "parent", func(t *o.Thread, self o.Value, p *path) o.Value {
		if len(p.names) == 0 {
			return self
		}
		return derive(t, self, p.anchor, p.names[:len(p.names)-1])
	})
	attribute(c, "parents", func(_ *o.Thread, self o.Value, p *path) o.Value { return &parents{self, *p} })
	attribute(c, "parser", func(t *o.Thread, _ o.Value, _ *path) o.Value { return t.Env.Import("posixpath") })
}

func definePurePath(c *o.Class) {
	defineConstruction(c)
	defineParts(c)
	defineRenaming(c)
	defineRelations(c)
	defineMatching(c)
	method(c, "__str__()", func(_ *o.Thread, _ o.Value, p *path, _ []o.Value) o.Value { return o.NewStr(p.String()) })
	method(c, "__fspath__()", func(t *o.Thread, self o.Value, _ *path, _ []o.Value) o.Value { return t.StrValue(self) })
	method(c, "as_posix()", func(t *o.Thread, self o.Value, p *path, _ []o.Value) o.Value {
		return o.NewStr(p.portable(t.Str(self)))
	})
	method(c, "__bytes__()", func(t *o.Thread, self o.Value, _ *path, _ []o.Value) o.Value { return o.Bytes(t.Str(self)) })
	method(c, "__repr__()", func(t *o.Thread, self o.Value, _ *path, _ []o.Value) o.Value {
		return o.NewStr(o.ClassOf(self).Name + "(" + t.Repr(t.CallMethod(self, "as_posix")) + ")")
	})
	method(c, "as_uri()", asURI)
	method(c, "is_absolute()", func(_ *o.Thread, _ o.Value, p *path, _ []o.Value) o.Value { return o.Bool(p.isAbsolute()) })
	method(c, "is_reserved()", func(*o.Thread, o.Value, *path, []o.Value) o.Value { return o.False })
	method(c, "__hash__()", func(_ *o.Thread, _ o.Value, p *path, _ []o.Value) o.Value {
		return o.Int(o.NewStr(p.folded().text()).Hash())
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, p *path, v o.Value) o.Value {
		other, ok := o.As[*path](v)
		if !ok || p.isWindows() != other.isWindows() {
			return o.NotImplemented
		}
		return o.Bool(o.Holds(op, slices.Compare(p.folded().segments("."), other.folded().segments(".")), 0))
	})
}

// segments is the text cut at each slash. current stands for the current directory.
func (p *path) segments(current string) []string {
	return strings.Split(cmp.Or(p.text(), current), "/")
}
