// Package osmod is the os module, on the host's file system. Nothing in it reaches the machine.
package osmod

import (
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/posixpath"
	"github.com/periscope/periscope/sandbox/internal/stdlib/random"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
)

var pathLikeClass = abc.NewClass("os.PathLike")

func init() {
	pathLikeClass.Define(definePathLike)
	o.RegisterModule("os", load)
	// Importing os lists posixpath under this name, so this runs only if a snippet has unlisted it.
	o.RegisterModule("os.path", func(t *o.Thread, m *o.Module) { o.ModuleLoader("posixpath")(t, m) })
}

func load(t *o.Thread, m *o.Module) {
	path := t.Env.Import("posixpath")
	m.Set("path", path)
	t.Env.Modules().SetString("os.path", path)
	posixpath.AddConstants(m)
	m.Set("name", o.NewStr("posix"))
	m.Set("linesep", o.NewStr("\n"))
	m.Set("error", o.OSError)
	m.Classes(pathLikeClass)
	for whence, name := range []string{"SEEK_SET", "SEEK_CUR", "SEEK_END"} {
		m.Set(name, o.Int(whence))
	}
	m.Set("F_OK", o.Int(0))
	for bit, name := range []string{"X_OK", "W_OK", "R_OK"} {
		m.Set(name, o.Int(1<<bit))
	}
	m.Func("strerror(code, /)", func(t *o.Thread, a []o.Value) o.Value { return o.NewStr(files.ErrorText(timemod.CInt(t, a[0]))) })
	m.Func("urandom(size, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bytes(random.Entropy(t, t.Index(a[0]))) })
	addNames(m)
	addEnvironment(m)
	addStatus(m)
	addListing(m)
	addChanges(m)
	addDescriptors(m)
	m.LazyFrom("_descriptor_walk", "fwalk")
	m.LazyFrom("_process", strings.Fields(`EX_CANTCREAT EX_CONFIG EX_DATAERR EX_IOERR EX_NOHOST EX_NOINPUT EX_NOPERM EX_NOUSER EX_OK
		EX_OSERR EX_OSFILE EX_PROTOCOL EX_SOFTWARE EX_TEMPFAIL EX_UNAVAILABLE EX_USAGE cpu_count get_exec_path get_terminal_size getegid
		geteuid getgid getpid getuid isatty process_cpu_count register_at_fork supports_dir_fd supports_effective_ids supports_fd
		supports_follow_symlinks terminal_size uname uname_result`)...)
	m.Deny(o.Files, strings.Fields("chown chroot fchown lchown mkfifo mknod statvfs sync")...)
	m.Deny(o.Processes, strings.Fields(`_exit abort execl execle execlp execlpe execv execve execvp execvpe fork forkpty getgroups
		getloadavg getlogin getppid kill killpg nice pipe popen posix_spawn posix_spawnp setgid setsid setuid spawnl spawnle spawnlp
		spawnlpe spawnv spawnve spawnvp spawnvpe sysconf system times wait waitpid`)...)
	m.Unsupported(strings.Fields("environb getenvb getrandom sched_getaffinity sendfile")...)
}

func addNames(m *o.Module) {
	m.Func("fspath(path)", func(t *o.Thread, a []o.Value) o.Value { return files.FSPath(t, a[0]) })
	m.Func("def fsencode(filename)", func(t *o.Thread, a []o.Value) o.Value { return o.Bytes(files.Encode(t, a[0])) })
	m.Func("def fsdecode(filename)", func(t *o.Thread, a []o.Value) o.Value {
		name := files.FSPath(t, a[0])
		if data, ok := o.AsBytes(name); ok {
			return files.Decode(t, data)
		}
		return name
	})
	fileFunc(m, "getcwd()", func(t *o.Thread, s *files.System, _ []o.Value) o.Value { return files.Decode(t, s.WorkingDir()) })
	fileFunc(m, "getcwdb()", func(_ *o.Thread, s *files.System, _ []o.Value) o.Value { return o.Bytes(s.WorkingDir()) })
	fileFunc(m, "chdir(path)", func(t *o.Thread, s *files.System, a []o.Value) o.Value {
		p := placeOrFile(t, "chdir: path", a[0], o.None)
		p.check(t, s.Chdir(p.name))
		return nil
	})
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
