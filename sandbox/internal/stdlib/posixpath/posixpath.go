// Package posixpath is the posixpath module, also known as os.path.
package posixpath

import (
	"path"
	"slices"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

func init() { o.RegisterModule("posixpath", load) }

// read returns paths that are all str or all bytes, and the function that makes another like them.
func read(t *o.Thread, values ...o.Value) (texts []string, like func(string) o.Value) {
	byteCount := 0
	for _, v := range values {
		v = files.FSPath(t, v)
		if data, ok := o.AsBytes(v); ok {
			texts, byteCount = append(texts, data), byteCount+1
		} else {
			texts = append(texts, o.Text(v, "path"))
		}
	}
	switch byteCount {
	case 0:
		return texts, func(text string) o.Value { return o.NewStr(text) }
	case len(values):
		return texts, func(text string) o.Value { return o.Bytes(text) }
	}
	panic(o.TypeError.Errorf("Can't mix strings and bytes in path components"))
}

// readMany is read for a function whose message for a wrong type names it.
func readMany(t *o.Thread, function string, values []o.Value) ([]string, func(string) o.Value) {
	for _, v := range values[1:] {
		if !files.IsPathLike(v) {
			files.FSPath(t, values[0])
			panic(o.TypeError.Errorf("%s() argument must be str, bytes, or os.PathLike object, not '%s'", function, o.ClassOf(v).Name))
		}
	}
	return read(t, values...)
}

// AddConstants adds the names that os shares.
func AddConstants(m *o.Module) {
	for _, constant := range [][2]string{
		{"curdir", "."}, {"pardir", ".."}, {"extsep", "."}, {"sep", "/"}, {"pathsep", ":"}, {"defpath", "/bin:/usr/bin"}, {"devnull", "/dev/null"},
	} {
		m.Set(constant[0], o.NewStr(constant[1]))
	}
	m.Set("altsep", o.None)
}

func load(_ *o.Thread, m *o.Module) {
	AddConstants(m)
	m.Set("supports_unicode_filenames", o.False)
	addMappings(m)
	addSplits(m)
	m.Func("def isabs(s)", func(t *o.Thread, a []o.Value) o.Value {
		texts, _ := read(t, a[0])
		return o.Bool(path.IsAbs(texts[0]))
	})
	m.Func("def join(a, *p)", func(t *o.Thread, a []o.Value) o.Value {
		texts, like := readMany(t, "join", slices.Concat(a[:1], a[1].(*o.Tuple).Items))
		return like(Join(t, texts))
	})
	m.Func("def relpath(path, start=None)", func(t *o.Thread, a []o.Value) o.Value {
		if !t.Truth(files.FSPath(t, a[0])) {
			panic(o.ValueError.Errorf("no path specified"))
		}
		if a[1] == o.None {
			a = a[:1]
		}
		texts, like := read(t, a...)
		return like(relative(t, texts[0], append(texts, ".")[1]))
	})
	m.Func("def commonpath(paths)", func(t *o.Thread, a []o.Value) o.Value {
		texts, like := read(t, t.Collect(a[0])...)
		if len(texts) == 0 {
			panic(o.ValueError.Errorf("commonpath() arg is an empty sequence"))
		}
		return like(commonPath(t, texts))
	})
	m.Func("def commonprefix(m)", commonPrefix)
	addDiskFunctions(m)
}

func addMappings(m *o.Module) {
	add := func(signature string, apply func(*o.Thread, string) string) {
		m.Func("def "+signature, func(t *o.Thread, a []o.Value) o.Value {
			texts, like := read(t, a[0])
			return like(apply(t, texts[0]))
		})
	}
	add("normcase(s)", func(_ *o.Thread, text string) string { return text })
	add("normpath(path)", func(_ *o.Thread, text string) string { return normalize(text) })
	add("expanduser(path)", ExpandUser)
	add("expandvars(path)", expandVariables)
	add("dirname(p)", func(_ *o.Thread, text string) string {
		head, _ := Split(text)
		return head
	})
	add("basename(p)", func(_ *o.Thread, text string) string {
		_, tail := Split(text)
		return tail
	})
	add("abspath(path)", func(t *o.Thread, text string) string { return normalize(Absolute(t, text, "abspath()")) })
}

func addSplits(m *o.Module) {
	add := func(name string, cut func(string) (string, string)) {
		m.Func("def "+name+"(p)", func(t *o.Thread, a []o.Value) o.Value {
			texts, like := read(t, a[0])
			first, second := cut(texts[0])
			return o.NewTuple(like(first), like(second))
		})
	}
	add("split", Split)
	add("splitext", splitExtension)
	add("splitdrive", func(text string) (string, string) { return "", text })
	m.Func("def splitroot(p)", func(t *o.Thread, a []o.Value) o.Value {
		texts, like := read(t, a[0])
		root, rest := SplitRoot(texts[0])
		return o.NewTuple(like(""), like(root), like(rest))
	})
}

// commonPrefix also takes lists of components. What the least and the greatest share, all do.
func commonPrefix(t *o.Thread, a []o.Value) o.Value {
	if !t.Truth(a[0]) {
		return o.NewStr("")
	}
	first := t.GetItem(a[0], o.Int(0))
	var least, greatest o.Value
	for item := range t.Each(a[0]) {
		if !o.IsInstance(first, o.ListClass) && !o.IsInstance(first, o.TupleClass) {
			item = files.FSPath(t, item)
		}
		if least == nil || t.Test(o.Lt, item, least) {
			least = item
		}
		if greatest == nil || t.Test(o.Gt, item, greatest) {
			greatest = item
		}
	}
	length := 0
	for item := range t.Each(o.OrNone(least)) {
		if !t.Equal(item, t.GetItem(greatest, o.Int(length))) {
			break
		}
		length++
	}
	return t.GetItem(least, &o.Slice{Start: o.None, Stop: o.Int(length), Step: o.None})
}
