// Package osmod is the os module: its constants and path helpers. Nothing in it reaches the machine.
package osmod

import (
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/posixpath"
	"github.com/periscope/periscope/sandbox/internal/stdlib/random"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
)

var (
	pathLikeClass = abc.NewClass("os.PathLike")
	environClass  = o.NewClass("os._Environ", o.DictClass)
)

func init() {
	pathLikeClass.Define(definePathLike)
	environClass.Define(defineEnviron)
	o.RegisterModule("os", load)
	// Importing os lists posixpath under this name, so this runs only if a snippet has unlisted it.
	o.RegisterModule("os.path", func(t *o.Thread, m *o.Module) { o.ModuleLoader("posixpath")(t, m) })
}

func definePathLike(c *o.Class) {
	abc.Abstract(o.Method(c, "def __fspath__()", func(*o.Thread, o.Value, []o.Value) o.Value { panic(o.NotImplementedError.New()) }))
	o.ClassMethod(c, "def __subclasshook__(subclass)", func(_ *o.Thread, class *o.Class, a []o.Value) o.Value {
		if candidate, ok := a[0].(*o.Class); ok && class == c && abc.HasMethods(candidate, "__fspath__") {
			return o.True
		}
		return o.NotImplemented
	})
	generics.Subscriptable(c)
	abc.Finish(c, "__fspath__")
}

func defineEnviron(c *o.Class) {
	o.Method(c, "def __setitem__(key, value)", func(t *o.Thread, variables *o.Dict, a []o.Value) o.Value {
		for _, v := range a {
			if !o.IsInstance(v, o.StrClass) {
				panic(o.TypeError.Errorf("str expected, not %s", o.ClassOf(v).Name))
			}
		}
		variables.Set(t, a[0], a[1])
		return o.None
	})
	o.Method(c, "def __missing__(key)", func(_ *o.Thread, _ *o.Dict, a []o.Value) o.Value {
		panic(o.KeyError.New(a[0]).WithHint("os.environ starts empty: the host's environment is outside the sandbox boundary."))
	})
	o.Method(c, "def __repr__()", func(t *o.Thread, variables *o.Dict, _ []o.Value) o.Value {
		return o.NewStr("environ(" + t.Repr(variables) + ")")
	})
}

func load(t *o.Thread, m *o.Module) {
	path := t.Env.Import("posixpath")
	m.Set("path", path)
	t.Env.Modules().SetString("os.path", path)
	posixpath.AddConstants(m)
	m.Set("name", o.NewStr("posix"))
	m.Set("linesep", o.NewStr("\n"))
	m.Set("error", o.OSError)
	m.Set("environ", o.NewInstance(environClass, o.NewDict()))
	m.Classes(pathLikeClass)
	for whence, name := range []string{"SEEK_SET", "SEEK_CUR", "SEEK_END"} {
		m.Set(name, o.Int(whence))
	}
	m.Set("F_OK", o.Int(0))
	for bit, name := range []string{"X_OK", "W_OK", "R_OK"} {
		m.Set(name, o.Int(1<<bit))
	}
	m.Func("strerror(code, /)", func(t *o.Thread, a []o.Value) o.Value { return o.NewStr(files.ErrorText(timemod.CInt(t, a[0]))) })
	m.Func("def getenv(key, default=None)", func(t *o.Thread, a []o.Value) o.Value {
		return t.CallMethod(t.GetAttr(m, "environ"), "get", a...)
	})
	m.Func("urandom(size, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bytes(random.Entropy(t, t.Index(a[0]))) })
	m.Func("fspath(path)", func(t *o.Thread, a []o.Value) o.Value { return files.FSPath(t, a[0]) })
	m.Func("def fsencode(filename)", func(t *o.Thread, a []o.Value) o.Value {
		name := files.FSPath(t, a[0])
		if text, ok := o.As[*o.Str](name); ok {
			return o.Bytes(text.String())
		}
		return name
	})
	m.Func("def fsdecode(filename)", func(t *o.Thread, a []o.Value) o.Value {
		name := files.FSPath(t, a[0])
		if data, ok := o.AsBytes(name); ok {
			return o.NewStr(codec.Decode(t, data, "utf-8", "surrogateescape"))
		}
		return name
	})
	m.Refuse(o.InsteadOfFiles, strings.Fields(`access chdir chmod chown chroot close dup dup2 fchdir fchmod fchown fdopen fstat fsync
		ftruncate fwalk getcwd getcwdb isatty lchown link listdir lseek lstat makedirs mkdir mkfifo mknod open pipe pread pwrite read
		readlink remove removedirs rename renames replace rmdir scandir sendfile stat statvfs symlink sync truncate umask unlink utime
		walk write`)...)
	m.Refuse("Use git() or repositories() for the state of the repository", strings.Fields(`_exit abort cpu_count execl execle execlp
		execlpe execv execve execvp execvpe fork forkpty get_exec_path get_terminal_size getegid geteuid getgid getgroups getloadavg
		getlogin getpid getppid getuid kill killpg nice popen posix_spawn posix_spawnp process_cpu_count putenv sched_getaffinity setgid
		setsid setuid spawnl spawnle spawnlp spawnlpe spawnv spawnve spawnvp spawnvpe sysconf system times uname unsetenv wait waitpid`)...)
	m.Unsupported(strings.Fields(`DirEntry O_APPEND O_CREAT O_EXCL O_RDONLY O_RDWR O_TRUNC O_WRONLY environb getenvb getrandom
		stat_result terminal_size`)...)
}
