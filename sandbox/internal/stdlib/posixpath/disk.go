package posixpath

import (
	"io/fs"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// Test reports whether a path or a descriptor leads to something whose type passes. Errors count as no.
func Test(t *o.Thread, v o.Value, followsLink bool, passes func(fs.FileMode) bool) bool {
	if !o.HasIndex(v) && files.IsPathLike(v) {
		system, name := files.Of(t), files.Encode(t, v)
		mode, err := system.Type(name, followsLink)
		if err != nil && err.IsOutside && system.Layout().Project == "" && !strings.HasPrefix(name, "/") {
			t.Env.Warn("a test of a relative path found nothing: " + err.Error())
		}
		return err == nil && passes(mode)
	}
	info, err := describe(t, v, followsLink)
	return err == nil && passes(info.Mode)
}

// IsAnything passes every mode.
func IsAnything(fs.FileMode) bool { return true }

// IsLink reports whether a mode is a symlink's.
func IsLink(mode fs.FileMode) bool { return mode&fs.ModeSymlink != 0 }

func describe(t *o.Thread, v o.Value, followsLink bool) (vfs.Info, *vfs.Error) {
	if o.HasIndex(v) {
		file, err := files.Of(t).Numbered(t.ClampedIndex(v))
		if err != nil {
			return vfs.Info{}, err
		}
		return file.Stat()
	} else if !files.IsPathLike(v) {
		panic(o.TypeError.Errorf("stat: path should be string, bytes, os.PathLike or integer, not %s", o.ClassOf(v).Name))
	}
	return files.Of(t).Stat(files.NameFor(t, v, "stat: path"), followsLink)
}

func mustDescribe(t *o.Thread, v o.Value) vfs.Info {
	if files.IsPathLike(v) {
		v = files.FSPath(t, v)
	}
	info, err := describe(t, v, true)
	files.Check(t, err, v)
	return info
}

// RealPath is os.path.realpath.
func RealPath(t *o.Thread, v o.Value, isStrict bool) o.Value {
	s := files.Of(t)
	v = files.FSPath(t, v)
	name := files.Name(t, v)
	real, err := s.RealPath(name, !isStrict)
	if isStrict && err == nil {
		_, err = s.Stat(real, true)
	}
	files.Check(t, err, files.Like(t, v, real))
	return files.Like(t, v, real)
}

// IsSameFile is os.path.samefile. There are no hard links.
func IsSameFile(t *o.Thread, first, second o.Value) bool {
	mustDescribe(t, first)
	mustDescribe(t, second)
	return files.Encode(t, RealPath(t, first, false)) == files.Encode(t, RealPath(t, second, false))
}

func addDiskFunctions(m *o.Module) {
	add := func(signature string, run func(t *o.Thread, a []o.Value) o.Value) {
		what := "os.path." + signature[:strings.IndexByte(signature, '(')] + "()"
		m.Func("def "+signature, func(t *o.Thread, a []o.Value) o.Value {
			files.Require(t, what)
			return run(t, a)
		})
	}
	test := func(signature string, followsLink bool, passes func(fs.FileMode) bool) {
		add(signature, func(t *o.Thread, a []o.Value) o.Value { return o.Bool(Test(t, a[0], followsLink, passes)) })
	}
	test("exists(path)", true, IsAnything)
	test("lexists(path)", false, IsAnything)
	test("isfile(path)", true, fs.FileMode.IsRegular)
	test("isdir(s)", true, fs.FileMode.IsDir)
	test("islink(path)", false, IsLink)
	for _, name := range []string{"isjunction", "isdevdrive"} {
		add(name+"(path)", func(t *o.Thread, a []o.Value) o.Value {
			files.FSPath(t, a[0])
			return o.False
		})
	}
	add("ismount(path)", func(t *o.Thread, a []o.Value) o.Value {
		return o.Bool(files.Encode(t, RealPath(t, a[0], false)) == "/")
	})
	add("getsize(filename)", func(t *o.Thread, a []o.Value) o.Value { return o.Int(mustDescribe(t, a[0]).Size) })
	for _, name := range []string{"getmtime", "getatime", "getctime"} {
		add(name+"(filename)", func(t *o.Thread, a []o.Value) o.Value { return files.Seconds(mustDescribe(t, a[0]).ModTime) })
	}
	add("realpath(filename, *, strict=False)", func(t *o.Thread, a []o.Value) o.Value { return RealPath(t, a[0], t.Truth(a[1])) })
	add("samefile(f1, f2)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(IsSameFile(t, a[0], a[1])) })
	add("samestat(s1, s2)", func(t *o.Thread, a []o.Value) o.Value { return isSameStat(t, a[0], a[1]) })
	add("sameopenfile(fp1, fp2)", func(t *o.Thread, a []o.Value) o.Value {
		os := t.Env.Import("os")
		return isSameStat(t, t.CallMethod(os, "fstat", a[0]), t.CallMethod(os, "fstat", a[1]))
	})
}

func isSameStat(t *o.Thread, first, second o.Value) o.Value {
	identity := func(v o.Value) o.Value { return o.NewTuple(t.GetAttr(v, "st_ino"), t.GetAttr(v, "st_dev")) }
	return o.Bool(t.Equal(identity(first), identity(second)))
}
