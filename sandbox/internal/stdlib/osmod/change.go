package osmod

import (
	"math"
	"strings"
	"time"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/posixpath"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

func addChanges(m *o.Module) {
	for name, op := range map[string]vfs.Op{"remove": vfs.Remove, "unlink": vfs.Remove, "rmdir": vfs.RemoveDir} {
		fileFunc(m, name+"(path, *, dir_fd=None)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
			placeOf(t, name+": path", a[0], a[1]).change(t, vfs.Change{Op: op})
			return nil
		})
	}
	for _, name := range []string{"rename", "replace"} {
		fileFunc(m, name+"(src, dst, *, src_dir_fd=None, dst_dir_fd=None)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
			source, target, sourceDirFd, targetDirFd := a[0], a[1], a[2], a[3]
			rename(t, placeOf(t, name+": src", source, sourceDirFd), placeOf(t, name+": dst", target, targetDirFd))
			return nil
		})
	}
	fileFunc(m, "mkdir(path, mode=511, *, dir_fd=None)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		placeOf(t, "mkdir: path", a[0], a[2]).change(t, vfs.Change{Op: vfs.MakeDir, Mode: files.Permissions(timemod.CInt(t, a[1]))})
		return nil
	})
	fileFunc(m, "chmod(path, mode, *, dir_fd=None, follow_symlinks=True)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		path, mode, dirFd, followSymlinks := a[0], a[1], a[2], a[3]
		p := placeOrFile(t, "chmod: path", path, dirFd)
		refuseLink(t, p, "chmod", followSymlinks)
		p.change(t, vfs.Change{Op: vfs.SetMode, Mode: files.Permissions(timemod.CInt(t, mode))})
		return nil
	})
	fileFunc(m, "utime(path, times=None, *, ns=?, dir_fd=None, follow_symlinks=True)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		path, times, ns, dirFd, followSymlinks := a[0], a[1], a[2], a[3], a[4]
		p := placeOrFile(t, "utime: path", path, dirFd)
		refuseLink(t, p, "utime", followSymlinks)
		p.change(t, vfs.Change{Op: vfs.SetTime, ModTime: modTime(t, times, ns)})
		return nil
	})
	fileFunc(m, "truncate(path, length)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		if p, size := placeOrFile(t, "truncate: path", a[0], o.None), int64(t.Index(a[1])); p.file != nil {
			files.Check(t, p.file.Truncate(size))
		} else {
			p.change(t, vfs.Change{Op: vfs.Truncate, Offset: size})
		}
		return nil
	})
	fileFunc(m, "umask(mask, /)", func(t *o.Thread, s *files.System, a []o.Value) o.Value {
		previous := o.Int(s.Umask)
		s.Umask = files.Permissions(timemod.CInt(t, a[0])).Perm()
		return previous
	})
	for _, name := range []string{"symlink", "link"} {
		fileFunc(m, name+"(src, dst, *args, **options)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
			err := &vfs.Error{Errno: vfs.EPERM, Reason: "Making a link is outside the sandbox boundary; copy the file"}
			panic(files.OSError(t, err, files.FSPath(t, a[0]), files.FSPath(t, a[1])))
		})
	}
	addTreeChanges(m)
}

func rename(t *o.Thread, from, to place) {
	files.Check(t, from.system.Change(vfs.Change{Op: vfs.Rename, Path: from.name, Target: to.name}), from.shown, to.shown)
}

func refuseLink(t *o.Thread, p place, function string, follows o.Value) {
	if t.Truth(follows) {
		return
	}
	if info, _ := p.system.Stat(p.name, false); info.Link != "" {
		panic(o.NotImplementedError.Errorf("%s: follow_symlinks unavailable on this platform", function))
	}
}

// modTime reads utime's arguments. The time of access is checked, but not kept.
func modTime(t *o.Thread, times, nanoseconds o.Value) (moment time.Time) {
	switch {
	case !o.IsNone(times) && nanoseconds != nil:
		panic(o.ValueError.Errorf("utime: you may specify either 'times' or 'ns' but not both"))
	case nanoseconds != nil:
		for _, v := range pair(nanoseconds, "utime: 'ns' must be a tuple of two ints") {
			moment = time.Unix(0, int64(t.Index(v)))
		}
	case !o.IsNone(times):
		for _, v := range pair(times, "utime: 'times' must be either a tuple of two ints or None") {
			if !o.IsInstance(v, o.FloatClass) {
				v = t.IndexValue(v)
			}
			seconds := t.Real(v)
			if math.IsNaN(seconds) {
				panic(o.ValueError.Errorf("Invalid value NaN (not a number)"))
			} else if math.Abs(seconds) > 1<<55 {
				panic(o.OverflowError.Errorf("timestamp out of range for platform time_t"))
			}
			whole := math.Floor(seconds)
			moment = time.Unix(int64(whole), int64((seconds-whole)*1e9))
		}
	default:
		moment = t.Env.Now()
	}
	return moment
}

func pair(v o.Value, complaint string) []o.Value {
	tuple, ok := o.As[*o.Tuple](v)
	if !ok || len(tuple.Items) != 2 {
		panic(o.TypeError.Errorf("%s", complaint))
	}
	return tuple.Items
}

// parent is the folder that holds a place, unless that is the root or the working directory.
func (p place) parent(t *o.Thread) (parent place, hasOne bool) {
	head, _ := posixpath.Split(strings.TrimRight(p.name, "/"))
	return place{system: p.system, name: head, shown: p.like(t, head)}, strings.Trim(head, "/") != ""
}

// MakeDirs is os.makedirs.
func MakeDirs(t *o.Thread, name o.Value, mode int, mayExist bool) {
	placeOf(t, "mkdir: path", files.FSPath(t, name), o.None).makeDirs(t, mode, mayExist)
}

func (p place) makeDirs(t *o.Thread, mode int, mayExist bool) {
	change := vfs.Change{Op: vfs.MakeDir, Path: p.name, Mode: files.Permissions(mode)}
	err := p.system.Change(change)
	if parent, hasOne := p.parent(t); hasOne && err != nil && (err.Errno == vfs.ENOENT || err.Errno == vfs.ENOTDIR && !parent.exists()) {
		t.Enter("")
		parent.makeDirs(t, 0o777, true)
		t.Leave()
		err, mayExist = p.system.Change(change), mayExist || strings.HasSuffix(p.name, "/.")
	}
	if err != nil && mayExist {
		if info, _ := p.system.Stat(p.name, true); info.Mode.IsDir() {
			return
		}
	}
	p.check(t, err)
}

func (p place) exists() bool {
	_, err := p.system.Stat(p.name, true)
	return err == nil
}

func (p place) removeEmptyParents(t *o.Thread) {
	for parent, hasOne := p.parent(t); hasOne; parent, hasOne = parent.parent(t) {
		if p.system.Change(vfs.Change{Op: vfs.RemoveDir, Path: parent.name}) != nil {
			return
		}
	}
}

func addTreeChanges(m *o.Module) {
	fileFunc(m, "def makedirs(name, mode=511, exist_ok=False)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		MakeDirs(t, a[0], timemod.CInt(t, a[1]), t.Truth(a[2]))
		return nil
	})
	fileFunc(m, "def removedirs(name)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		p := placeOf(t, "rmdir: path", a[0], o.None)
		p.change(t, vfs.Change{Op: vfs.RemoveDir})
		p.removeEmptyParents(t)
		return nil
	})
	fileFunc(m, "def renames(old, new)", func(t *o.Thread, _ *files.System, a []o.Value) o.Value {
		from, to := placeOf(t, "rename: src", a[0], o.None), placeOf(t, "rename: dst", a[1], o.None)
		if parent, hasOne := to.parent(t); hasOne {
			parent.makeDirs(t, 0o777, true)
		}
		rename(t, from, to)
		from.removeEmptyParents(t)
		return nil
	})
}
