package osmod

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

var statClass = o.NewClass("os.stat_result").Final().Sequence()

func init() { statClass.Define(defineStat) }

const (
	// owner stands for the user and the group of every file, which the host doesn't tell.
	owner     = 1000
	blockSize = 4096
)

var statFields = strings.Fields("st_mode st_ino st_dev st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime")

// statResult is no tuple, so that its inode number, which takes calls to the host, can wait until it is read.
type statResult struct {
	info vfs.Info
	// path is absolute, but may lead through symlinks.
	path  string
	inode o.Value
}

func (*statResult) Type() *o.Type { return statClass.AsType() }

func (p place) stat(t *o.Thread, followsLink bool) o.Value {
	var info vfs.Info
	var err *vfs.Error
	if p.file != nil {
		info, err = p.file.Stat()
	} else {
		info, err = p.system.Stat(p.name, followsLink)
	}
	p.check(t, err)
	return newStat(p.system, p.name, info)
}

func newStat(s *files.System, name string, info vfs.Info) *statResult {
	if !strings.HasPrefix(name, "/") {
		name = files.Join(s.WorkingDir(), name)
	}
	return &statResult{info: info, path: name}
}

// number stands in for the inode's, and is the same for all names of one file.
func (r *statResult) number(t *o.Thread) o.Value {
	if r.inode == nil {
		folder, last := r.path, ""
		if slash := strings.LastIndexByte(r.path, '/'); r.info.Mode&fs.ModeSymlink != 0 {
			folder, last = r.path[:slash+1], r.path[slash+1:]
		}
		real, _ := files.Of(t).RealPath(folder, true)
		hash := fnv.New64a()
		hash.Write([]byte(files.Join(real, last)))
		r.inode = o.Int(hash.Sum64() >> 12)
	}
	return r.inode
}

func (r *statResult) item(t *o.Thread, index int) o.Value {
	switch statFields[index] {
	case "st_mode":
		return o.Int(files.UnixMode(r.info.Mode))
	case "st_ino":
		return r.number(t)
	case "st_dev", "st_nlink":
		return o.Int(1)
	case "st_uid", "st_gid":
		return o.Int(owner)
	case "st_size":
		return o.Int(r.info.Size)
	}
	return o.Int(r.info.ModTime.Unix())
}

func (r *statResult) tuple(t *o.Thread) *o.Tuple {
	items := make([]o.Value, len(statFields))
	for i := range items {
		items[i] = r.item(t, i)
	}
	return o.TupleOf(items)
}

func defineStat(c *o.Class) {
	for i, name := range statFields {
		if !strings.HasSuffix(name, "time") {
			o.Getter(c, name, func(t *o.Thread, r *statResult) o.Value { return r.item(t, i) })
			continue
		}
		o.Getter(c, name, func(_ *o.Thread, r *statResult) o.Value { return files.Seconds(r.info.ModTime) })
		o.Getter(c, name+"_ns", func(t *o.Thread, r *statResult) o.Value {
			return t.Binary(o.Add, t.Binary(o.Mul, o.Int(r.info.ModTime.Unix()), o.Int(1e9)), o.Int(r.info.ModTime.Nanosecond()))
		})
	}
	o.Getter(c, "st_rdev", func(*o.Thread, *statResult) o.Value { return o.Int(0) })
	o.Getter(c, "st_blksize", func(*o.Thread, *statResult) o.Value { return o.Int(blockSize) })
	o.Getter(c, "st_blocks", func(_ *o.Thread, r *statResult) o.Value {
		return o.Int((r.info.Size + blockSize - 1) / blockSize * (blockSize / 512))
	})
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value {
		panic(o.Unsupported("making an os.stat_result"))
	})
	o.Method(c, "__len__()", func(*o.Thread, *statResult, []o.Value) o.Value { return o.Int(len(statFields)) })
	o.Method(c, "__iter__()", func(t *o.Thread, r *statResult, _ []o.Value) o.Value { return t.IterValue(r.tuple(t)) })
	o.Method(c, "__hash__()", func(t *o.Thread, r *statResult, _ []o.Value) o.Value { return o.Int(t.Hash(r.tuple(t))) })
	o.Method(c, "__getitem__(key, /)", func(t *o.Thread, r *statResult, a []o.Value) o.Value {
		if index, ok := a[0].(o.Int); ok && index >= 0 && int(index) < len(statFields) {
			return r.item(t, int(index))
		}
		return t.GetItem(r.tuple(t), a[0])
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, r *statResult, other o.Value) o.Value {
		if twin, ok := other.(*statResult); ok {
			other = twin.tuple(t)
		}
		return t.CallMethod(r.tuple(t), op.Method(), other)
	})
	o.Method(c, "__repr__()", func(t *o.Thread, r *statResult, _ []o.Value) o.Value {
		shown := make([]string, len(statFields))
		for i, name := range statFields {
			shown[i] = fmt.Sprintf("%s=%s", name, t.Repr(r.item(t, i)))
		}
		return o.NewStr("os.stat_result(" + strings.Join(shown, ", ") + ")")
	})
}

func addStatus(m *o.Module) {
	m.Classes(statClass)
	fileFunc(m, "stat(path, *, dir_fd=None, follow_symlinks=True)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		return placeOrFile(t, "stat: path", a[0], a[1]).stat(t, t.Truth(a[2]))
	})
	fileFunc(m, "lstat(path, *, dir_fd=None)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		return placeOf(t, "lstat: path", a[0], a[1]).stat(t, false)
	})
	fileFunc(m, "fstat(fd)", func(t *o.Thread, s *files.System, a []o.Value) o.Value {
		file := numbered(t, a[0])
		return place{s, file.Path(), o.None, file}.stat(t, true)
	})
	fileFunc(m, "readlink(path, *, dir_fd=None)", func(t *o.Thread, s *files.System, a []o.Value) o.Value {
		p := placeOf(t, "readlink: path", a[0], a[1])
		info, err := s.Stat(p.name, false)
		if p.check(t, err); info.Mode&fs.ModeSymlink == 0 {
			p.check(t, files.Errno(vfs.EINVAL))
		}
		return p.like(t, info.Link)
	})
	fileFunc(m, "access(path, mode, *, dir_fd=None, effective_ids=False, follow_symlinks=True)", func(t *o.Thread, s *files.System, a []o.Value) o.Value {
		path, mode, dirFd, followSymlinks := a[0], a[1], a[2], a[4]
		p, wanted := placeOf(t, "access: path", path, dirFd), t.Index(mode)
		info, err := s.Stat(p.name, t.Truth(followSymlinks))
		if err != nil || wanted&^int(info.Mode.Perm()>>6) != 0 {
			return o.False
		}
		const writing = 2
		return o.Bool(wanted&writing == 0 || s.MayWrite(p.name))
	})
}
