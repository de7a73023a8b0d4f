package osmod

import (
	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// place is a path argument.
type place struct {
	system *files.System
	// name is what the system is asked about, and shown what errors say.
	name  string
	shown o.Value
	// file is set if the argument was a descriptor.
	file *files.File
}

// fileFunc adds a function that is refused when there is no file system.
func fileFunc(m *o.Module, signature string, run func(t *o.Thread, s *files.System, a []o.Value) o.Value) {
	var added *o.Builtin
	added = m.Func(signature, func(t *o.Thread, a []o.Value) o.Value {
		return o.OrNone(run(t, files.Require(t, "os."+added.Name+"()"), a))
	})
}

func numbered(t *o.Thread, v o.Value) *files.File {
	file, err := files.Of(t).Numbered(timemod.CInt(t, v))
	files.Check(t, err)
	return file
}

// placeOf reads a path, which is relative to the descriptor folder unless that is None. what is as "mkdir: path".
func placeOf(t *o.Thread, what string, v, folder o.Value) place {
	if !files.IsPathLike(v) {
		panic(o.TypeError.Errorf("%s should be string, bytes or os.PathLike, not %s", what, o.ClassOf(v).Name))
	}
	p := place{system: files.Of(t), shown: files.FSPath(t, v)}
	if p.name = files.NameFor(t, p.shown, what); !o.IsNone(folder) && p.name != "" && p.name[0] != '/' {
		p.name = files.Join(numbered(t, folder).Path(), p.name)
	}
	return p
}

// placeOrFile is placeOf for a function that also takes a descriptor.
func placeOrFile(t *o.Thread, what string, v, folder o.Value) place {
	if o.HasIndex(v) {
		file, err := files.Of(t).Numbered(timemod.CInt(t, v))
		files.Check(t, err, v)
		return place{files.Of(t), file.Path(), v, file}
	} else if !files.IsPathLike(v) {
		panic(o.TypeError.Errorf("%s should be string, bytes, os.PathLike or integer, not %s", what, o.ClassOf(v).Name))
	}
	return placeOf(t, what, v, folder)
}

func (p place) check(t *o.Thread, err *vfs.Error) { files.Check(t, err, p.shown) }

func (p place) change(t *o.Thread, change vfs.Change) {
	if change.Path = p.name; p.file != nil {
		p.check(t, p.file.Change(change))
	} else {
		p.check(t, p.system.Change(change))
	}
}

// like returns a name as bytes if the argument was bytes, and else as a str.
func (p place) like(t *o.Thread, name string) o.Value { return files.Like(t, p.shown, name) }
