package osmod

import (
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

var openFlags = []struct {
	name string
	bits int
}{
	{"O_RDONLY", files.ReadOnly}, {"O_WRONLY", files.WriteOnly}, {"O_RDWR", files.ReadWrite}, {"O_ACCMODE", 3},
	{"O_CREAT", files.Creating}, {"O_EXCL", files.Exclusive}, {"O_NOCTTY", 0o400}, {"O_TRUNC", files.Truncating},
	{"O_APPEND", files.Appending}, {"O_NONBLOCK", 0o4000}, {"O_DSYNC", 0o10000}, {"O_DIRECTORY", files.OnlyFolder},
	{"O_NOFOLLOW", files.NoFollow}, {"O_CLOEXEC", files.CloseOnExec}, {"O_SYNC", 0o4010000},
}

// descriptorFunc adds a function whose first argument is a descriptor, and gives run the others.
func descriptorFunc(m *o.Module, signature string, run func(t *o.Thread, f *files.File, a []o.Value) (o.Value, *vfs.Error)) {
	fileFunc(m, signature, func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		result, err := run(t, numbered(t, a[0]), a[1:])
		files.Check(t, err)
		return result
	})
}

func natural(t *o.Thread, v o.Value) int {
	n := t.Index(v)
	if n < 0 {
		files.Check(t, files.Errno(vfs.EINVAL))
	}
	return min(n, vfs.MaxOffset)
}

func addDescriptors(m *o.Module) {
	for _, flag := range openFlags {
		m.Set(flag.name, o.Int(flag.bits))
	}
	fileFunc(m, "open(path, flags, mode=511, *, dir_fd=None)", func(t *o.Thread, s *files.System, a []o.Value) o.Value {
		path, flags, mode, dirFd := a[0], a[1], a[2], a[3]
		p := placeOf(t, "open: path", path, dirFd)
		file, err := s.Open(p.name, timemod.CInt(t, flags), files.Permissions(timemod.CInt(t, mode)))
		p.check(t, err)
		return o.Int(s.Number(file))
	})
	fileFunc(m, "close(fd)", func(t *o.Thread, s *files.System, a []o.Value) o.Value {
		files.Check(t, s.CloseNumber(timemod.CInt(t, a[0])))
		return nil
	})
	fileFunc(m, "def fdopen(fd, *args, **kwargs)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		if o.AsInt(a[0]) == nil {
			panic(o.TypeError.Errorf("invalid fd type (%s, expected integer)", t.Repr(o.ClassOf(a[0]))))
		}
		return t.CallWith(builtins.Lookup("open"), append([]o.Value{a[0]}, a[1].(*o.Tuple).Items...), a[2].(*o.Dict))
	})
	for _, name := range []string{"fsync", "fdatasync"} {
		fileFunc(m, name+"(fd)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
			number := a[0]
			if fileno := t.LookupAttr(number, "fileno"); fileno != nil {
				number = t.Call(fileno)
			}
			files.Check(t, numbered(t, number).Flush())
			return nil
		})
	}
	descriptorFunc(m, "dup(fd, /)", func(t *o.Thread, f *files.File, _ []o.Value) (o.Value, *vfs.Error) {
		return o.Int(files.Of(t).Duplicate(f)), nil
	})
	descriptorFunc(m, "dup2(fd, fd2, inheritable=True)", func(t *o.Thread, f *files.File, a []o.Value) (o.Value, *vfs.Error) {
		number := timemod.CInt(t, a[0])
		return o.Int(number), files.Of(t).DuplicateAs(f, number)
	})
	descriptorFunc(m, "fchmod(fd, mode)", func(t *o.Thread, f *files.File, a []o.Value) (o.Value, *vfs.Error) {
		return nil, f.Change(vfs.Change{Op: vfs.SetMode, Mode: files.Permissions(timemod.CInt(t, a[0]))})
	})
	descriptorFunc(m, "fchdir(fd)", func(t *o.Thread, f *files.File, _ []o.Value) (o.Value, *vfs.Error) {
		return nil, files.Of(t).Chdir(f.Path())
	})
	addTransfers(m)
}

func addTransfers(m *o.Module) {
	descriptorFunc(m, "read(fd, length, /)", func(t *o.Thread, f *files.File, a []o.Value) (o.Value, *vfs.Error) {
		data, err := f.Read(natural(t, a[0]))
		return o.Bytes(strings.Clone(data)), err
	})
	descriptorFunc(m, "pread(fd, length, offset, /)", func(t *o.Thread, f *files.File, a []o.Value) (o.Value, *vfs.Error) {
		data, err := f.ReadAt(int64(natural(t, a[1])), natural(t, a[0]))
		return o.Bytes(strings.Clone(data)), err
	})
	descriptorFunc(m, "write(fd, data, /)", func(_ *o.Thread, f *files.File, a []o.Value) (o.Value, *vfs.Error) {
		data := o.BytesLike(a[0])
		return o.Int(len(data)), f.Write(data)
	})
	descriptorFunc(m, "pwrite(fd, data, offset, /)", func(t *o.Thread, f *files.File, a []o.Value) (o.Value, *vfs.Error) {
		data := o.BytesLike(a[0])
		return o.Int(len(data)), f.WriteAt(data, int64(natural(t, a[1])))
	})
	descriptorFunc(m, "writev(fd, buffers, /)", func(t *o.Thread, f *files.File, a []o.Value) (o.Value, *vfs.Error) {
		data := o.BytesLike(t.CallMethod(o.Bytes(""), "join", a[0]))
		return o.Int(len(data)), f.Write(data)
	})
	descriptorFunc(m, "readv(fd, buffers, /)", func(t *o.Thread, f *files.File, a []o.Value) (o.Value, *vfs.Error) {
		total := 0
		for _, buffer := range t.Collect(a[0]) {
			room := o.WritableBytes(buffer, "each buffer")
			data, err := f.Read(len(room))
			if err != nil {
				return nil, err
			}
			total += copy(room, data)
		}
		return o.Int(total), nil
	})
	descriptorFunc(m, "lseek(fd, position, whence, /)", func(t *o.Thread, f *files.File, a []o.Value) (o.Value, *vfs.Error) {
		position, err := f.SeekTo(int64(t.Index(a[0])), t.Index(a[1]))
		return o.Int(position), err
	})
	descriptorFunc(m, "ftruncate(fd, length, /)", func(t *o.Thread, f *files.File, a []o.Value) (o.Value, *vfs.Error) {
		return nil, f.Truncate(int64(t.Index(a[0])))
	})
}
