package osmod

import (
	"io/fs"
	"iter"
	"slices"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

var walkClass = o.NewIteratorClass("os.walk_iterator")

func init() {
	walkClass.Define(func(c *o.Class) {
		o.Method(c, "close()", func(_ *o.Thread, w *walker, _ []o.Value) o.Value {
			w.stack, w.last = nil, nil
			return o.None
		})
	})
}

// WalkOptions are those of os.walk and Path.walk.
type WalkOptions struct {
	IsTopDown, FollowsLinks bool
	OnError                 o.Value
	// ListsLinksAsFiles puts a symlink to a folder among the files, unless it is followed.
	ListsLinksAsFiles bool
	// Show, if set, makes the first item of each result from the folder's name.
	Show func(name o.Value) o.Value
}

// Walk is os.walk of a str or bytes.
func Walk(top o.Value, options WalkOptions) o.Value {
	return &walker{WalkOptions: options, stack: []*visit{{folder: top}}}
}

type walker struct {
	WalkOptions
	stack []*visit
	// last was just given out. Its subfolders are read only now, since the caller may have pruned them.
	last *visit
}

// visit is a folder to list or, once it has its result, to give out after those below it.
type visit struct {
	folder, result o.Value
	subfolders     *o.List
	links          []string
}

func (*walker) Type() *o.Type { return walkClass.AsType() }

func (w *walker) Next(t *o.Thread) o.Value {
	if last := w.last; last != nil {
		w.last = nil
		w.descend(t, last)
	}
	for len(w.stack) > 0 {
		t.Tick()
		files.Of(t).ListAhead(w.upcoming(t))
		v := w.stack[len(w.stack)-1]
		w.stack = w.stack[:len(w.stack)-1]
		switch {
		case v.result != nil:
			return v.result
		case !w.list(t, v):
		case w.IsTopDown:
			w.last = v
			return v.result
		default:
			w.stack = append(w.stack, v)
			w.descend(t, v)
		}
	}
	return nil
}

func (w *walker) upcoming(t *o.Thread) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, v := range slices.Backward(w.stack) {
			if v.result != nil || !yield(files.Encode(t, v.folder)) {
				return
			}
		}
	}
}

func (w *walker) list(t *o.Thread, v *visit) bool {
	s, name := files.Of(t), files.Name(t, v.folder)
	entries, err := s.ReadNames(name)
	if err != nil {
		if failure := files.OSError(t, err, v.folder); !o.IsNone(w.OnError) {
			t.Call(w.OnError, failure)
		} else if err.IsOutside {
			t.Env.Warn("a walk found nothing: " + t.Str(failure))
		}
		return false
	}
	subfolders, others := []o.Value{}, make([]o.Value, 0, len(entries))
	for _, entry := range entries {
		isLink := entry.Mode&fs.ModeSymlink != 0
		if isLink && w.ListsLinksAsFiles && !w.FollowsLinks || !s.IsFolder(name, entry) {
			others = append(others, files.Like(t, v.folder, entry.Name))
			continue
		}
		if subfolders = append(subfolders, files.Like(t, v.folder, entry.Name)); isLink && !w.FollowsLinks {
			v.links = append(v.links, entry.Name)
		}
	}
	shown := v.folder
	if w.Show != nil {
		shown = w.Show(shown)
	}
	v.subfolders = o.NewList(subfolders)
	v.result = o.NewTuple(shown, v.subfolders, o.NewList(others))
	return true
}

func (w *walker) descend(t *o.Thread, v *visit) {
	folder := files.Encode(t, v.folder)
	for _, subfolder := range slices.Backward(slices.Clone(v.subfolders.Items)) {
		t.Tick()
		if name := files.Encode(t, subfolder); !slices.Contains(v.links, name) {
			w.stack = append(w.stack, &visit{folder: files.Like(t, v.folder, files.Join(folder, name))})
		}
	}
}
