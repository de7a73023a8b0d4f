package pathlib

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins"
	"github.com/periscope/periscope/sandbox/internal/stdlib/glob"
	"github.com/periscope/periscope/sandbox/internal/stdlib/io"
	"github.com/periscope/periscope/sandbox/internal/stdlib/osmod"
	"github.com/periscope/periscope/sandbox/internal/stdlib/posixpath"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

var pathsClass = o.NewIteratorClass("pathlib.path_iterator")

// diskMethod defines a method that is refused when there is no file system. name is the path as a str.
func diskMethod(c *o.Class, signature string, run func(t *o.Thread, self, name o.Value, a []o.Value) o.Value) {
	what := "Path." + signature[:strings.IndexByte(signature, '(')] + "()"
	method(c, signature, func(t *o.Thread, self o.Value, p *path, a []o.Value) o.Value {
		if files.Require(t, what); o.ClassOf(self).IsHeap() {
			return o.OrNone(run(t, self, files.FSPath(t, self), a))
		}
		return o.OrNone(run(t, self, o.NewStr(p.String()), a))
	})
}

// callOS calls a function of os. The last arguments are those of the keywords.
func callOS(t *o.Thread, function string, args []o.Value, keywords ...string) o.Value {
	return t.Invoke(t.GetAttr(t.Env.Import("os"), function), nil, args, keywords)
}

// below returns the path of what lies at a relative name under self.
func below(t *o.Thread, self o.Value, name string) o.Value {
	p := pathOf(self)
	return derive(t, self, p.anchor, slices.Concat(p.names, posixpath.Names(t, files.Decode(t, name).String())))
}

func defineTests(c *o.Class) {
	test := func(signature string, followsLink bool, passes func(fs.FileMode) bool) {
		diskMethod(c, signature, func(t *o.Thread, _, name o.Value, a []o.Value) o.Value {
			return o.Bool(posixpath.Test(t, name, followsLink && (len(a) == 0 || t.Truth(a[0])), passes))
		})
	}
	test("exists(*, follow_symlinks=True)", true, posixpath.IsAnything)
	test("is_dir(*, follow_symlinks=True)", true, fs.FileMode.IsDir)
	test("is_file(*, follow_symlinks=True)", true, fs.FileMode.IsRegular)
	test("is_symlink()", false, posixpath.IsLink)
	for name, kind := range map[string]int{
		"is_block_device": files.TypeBlock, "is_char_device": files.TypeChar, "is_fifo": files.TypeFIFO, "is_socket": files.TypeSocket,
	} {
		test(name+"()", true, func(mode fs.FileMode) bool { return files.UnixMode(mode)&files.TypeBits == kind })
	}
	diskMethod(c, "is_junction()", func(*o.Thread, o.Value, o.Value, []o.Value) o.Value { return o.False })
	diskMethod(c, "is_mount()", func(t *o.Thread, _, name o.Value, _ []o.Value) o.Value {
		return t.CallMethod(t.Env.Import("posixpath"), "ismount", name)
	})
	diskMethod(c, "stat(*, follow_symlinks=True)", func(t *o.Thread, _, name o.Value, a []o.Value) o.Value {
		return callOS(t, "stat", []o.Value{name, a[0]}, "follow_symlinks")
	})
	diskMethod(c, "lstat()", func(t *o.Thread, _, name o.Value, _ []o.Value) o.Value { return callOS(t, "lstat", []o.Value{name}) })
	diskMethod(c, "samefile(other_path)", func(t *o.Thread, _, name o.Value, a []o.Value) o.Value {
		return o.Bool(posixpath.IsSameFile(t, name, a[0]))
	})
	diskMethod(c, "resolve(strict=False)", func(t *o.Thread, self, name o.Value, a []o.Value) o.Value {
		return join(t, self, posixpath.RealPath(t, name, t.Truth(a[0])))
	})
	diskMethod(c, "readlink()", func(t *o.Thread, self, name o.Value, _ []o.Value) o.Value {
		return join(t, self, callOS(t, "readlink", []o.Value{name}))
	})
	for _, name := range []string{"owner", "group"} {
		diskMethod(c, name+"(*, follow_symlinks=True)", func(*o.Thread, o.Value, o.Value, []o.Value) o.Value {
			panic(unsupportedError.Errorf("Path.%s() is unsupported: the sandbox has no users", name))
		})
	}
}

func defineContent(c *o.Class) {
	diskMethod(c, "open(mode='r', buffering=-1, encoding=None, errors=None, newline=None)", func(t *o.Thread, _, name o.Value, a []o.Value) o.Value {
		return t.Call(builtins.Lookup("open"), append([]o.Value{name}, a...)...)
	})
	// transfer opens the file with the options of text, if any, and calls one method of it.
	transfer := func(t *o.Thread, self o.Value, mode string, options []o.Value, method string, args ...o.Value) (result o.Value) {
		keywords := []string{"mode", "encoding", "errors", "newline"}[:1+len(options)]
		stream := t.Invoke(t.GetAttr(self, "open"), nil, append([]o.Value{o.NewStr(mode)}, options...), keywords)
		io.With(t, stream, func(entered o.Value) { result = t.CallMethod(entered, method, args...) })
		return result
	}
	diskMethod(c, "read_bytes()", func(t *o.Thread, self, _ o.Value, _ []o.Value) o.Value { return transfer(t, self, "rb", nil, "read") })
	diskMethod(c, "read_text(encoding=None, errors=None, newline=None)", func(t *o.Thread, self, _ o.Value, a []o.Value) o.Value {
		return transfer(t, self, "r", a, "read")
	})
	diskMethod(c, "write_bytes(data)", func(t *o.Thread, self, _ o.Value, a []o.Value) o.Value {
		data, ok := o.AsBytes(a[0])
		if !ok {
			panic(o.TypeError.Errorf("memoryview: a bytes-like object is required, not '%s'", o.TypeName(a[0])))
		}
		return transfer(t, self, "wb", nil, "write", o.Bytes(data))
	})
	diskMethod(c, "write_text(data, encoding=None, errors=None, newline=None)", func(t *o.Thread, self, _ o.Value, a []o.Value) o.Value {
		if !o.IsInstance(a[0], o.StrClass) {
			panic(o.TypeError.Errorf("data must be str, not %s", o.ClassOf(a[0]).Name))
		}
		return transfer(t, self, "w", a[1:], "write", a[0])
	})
}

func defineListing(c *o.Class) {
	diskMethod(c, "iterdir()", func(t *o.Thread, self, name o.Value, _ []o.Value) o.Value {
		entries, err := files.Of(t).ReadNames(files.Name(t, name))
		files.Check(t, err, name)
		return o.NewIterator(pathsClass, func() o.Value {
			if len(entries) == 0 {
				return nil
			}
			next := entries[0].Name
			entries = entries[1:]
			return below(t, self, next)
		})
	})
	for method, prefix := range map[string]string{"glob": "", "rglob": "**/"} {
		diskMethod(c, method+"(pattern, *, case_sensitive=None, recurse_symlinks=False)", func(t *o.Thread, self, name o.Value, a []o.Value) o.Value {
			search := &glob.Search{Root: files.Name(t, name), IsRecursive: true, FollowsLinks: t.Truth(a[2]), IgnoresCase: !o.IsNone(a[1]) && !t.Truth(a[1])}
			search.Start(t, globPattern(t, prefix, a[0]))
			return o.NewIterator(pathsClass, func() o.Value {
				if found, isFound := search.Next(t); isFound {
					return below(t, self, found)
				}
				return nil
			})
		})
	}
	diskMethod(c, "walk(top_down=True, on_error=None, follow_symlinks=False)", func(t *o.Thread, self, name o.Value, a []o.Value) o.Value {
		return osmod.Walk(name, osmod.WalkOptions{
			IsTopDown: t.Truth(a[0]), OnError: a[1], FollowsLinks: t.Truth(a[2]), ListsLinksAsFiles: true,
			Show: func(folder o.Value) o.Value { return join(t, self, folder) },
		})
	})
}

func globPattern(t *o.Thread, prefix string, given o.Value) string {
	text := segmentText(t, given)
	if strings.HasPrefix(text, "/") {
		panic(o.NotImplementedError.Errorf("Non-relative patterns are unsupported"))
	}
	text = prefix + text
	parts := slices.CompactFunc(posixpath.Names(t, text), func(a, b string) bool { return a == "**" && b == "**" })
	if len(parts) == 0 {
		panic(o.ValueError.Errorf("Unacceptable pattern: PosixPath('.')"))
	} else if strings.HasSuffix(text, "/") {
		parts = append(parts, "")
	}
	return files.Encode(t, o.NewStr(strings.Join(parts, "/")))
}

func defineChanges(c *o.Class) {
	diskMethod(c, "mkdir(mode=511, parents=False, exist_ok=False)", func(t *o.Thread, _, name o.Value, a []o.Value) o.Value {
		if t.Truth(a[1]) {
			osmod.MakeDirs(t, name, t.Index(a[0]), t.Truth(a[2]))
		} else if !t.Truth(a[2]) || !posixpath.Test(t, name, true, fs.FileMode.IsDir) {
			callOS(t, "mkdir", []o.Value{name, a[0]})
		}
		return nil
	})
	diskMethod(c, "touch(mode=438, exist_ok=True)", func(t *o.Thread, _, name o.Value, a []o.Value) o.Value {
		system, text := files.Of(t), files.Name(t, name)
		file, err := system.Open(text, files.WriteOnly|files.Creating|files.Exclusive, files.Permissions(t.Index(a[0])))
		if err == nil {
			err = file.Close()
		} else if err.Errno == vfs.EEXIST && t.Truth(a[1]) {
			err = system.Change(vfs.Change{Op: vfs.SetTime, Path: text, ModTime: t.Env.Now()})
		}
		files.Check(t, err, name)
		return nil
	})
	diskMethod(c, "unlink(missing_ok=False)", func(t *o.Thread, _, name o.Value, a []o.Value) o.Value {
		if err := files.Of(t).Change(vfs.Change{Op: vfs.Remove, Path: files.Name(t, name)}); err != nil && (err.Errno != vfs.ENOENT || !t.Truth(a[0])) {
			files.Check(t, err, name)
		}
		return nil
	})
	diskMethod(c, "rmdir()", func(t *o.Thread, _, name o.Value, _ []o.Value) o.Value { return callOS(t, "rmdir", []o.Value{name}) })
	for _, method := range []string{"rename", "replace"} {
		diskMethod(c, method+"(target)", func(t *o.Thread, self, name o.Value, a []o.Value) o.Value {
			callOS(t, method, []o.Value{name, a[0]})
			return join(t, self, a[0])
		})
	}
	for _, signature := range []string{"chmod(mode, *, follow_symlinks=True)", "lchmod(mode, *, follow_symlinks=False)"} {
		diskMethod(c, signature, func(t *o.Thread, _, name o.Value, a []o.Value) o.Value {
			return callOS(t, "chmod", []o.Value{name, a[0], a[1]}, "follow_symlinks")
		})
	}
	for signature, function := range map[string]string{"symlink_to(target, target_is_directory=False)": "symlink", "hardlink_to(target)": "link"} {
		diskMethod(c, signature, func(t *o.Thread, _, name o.Value, a []o.Value) o.Value {
			return callOS(t, function, []o.Value{a[0], name})
		})
	}
}
