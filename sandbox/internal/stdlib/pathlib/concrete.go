package pathlib

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/posixpath"
)

const diskMethods = `chmod exists glob group hardlink_to is_block_device is_char_device is_dir is_fifo is_file is_junction is_mount
	is_socket is_symlink iterdir lchmod lstat mkdir open owner read_bytes read_text readlink rename replace resolve rglob rmdir
	samefile stat symlink_to touch unlink walk write_bytes write_text`

func definePath(c *o.Class) {
	for name := range strings.FieldsSeq(diskMethods) {
		o.VariadicMethod(c, name, func(*o.Thread, o.Value, []o.Value, []string) o.Value {
			panic(o.Boundary("Path."+name+"()", o.InsteadOfFiles))
		})
	}
	o.ClassMethod(c, "def cwd()", func(*o.Thread, *o.Class, []o.Value) o.Value { panic(posixpath.NeedsWorkingDirectory("Path.cwd()")) })
	o.ClassMethod(c, "def home()", func(t *o.Thread, class *o.Class, _ []o.Value) o.Value {
		return t.Call(class, o.NewStr(posixpath.ExpandUser(t, "~")))
	})
	method(c, "absolute()", func(_ *o.Thread, self o.Value, p *path, _ []o.Value) o.Value {
		if p.anchor == "" {
			panic(posixpath.NeedsWorkingDirectory("Path.absolute()"))
		}
		return self
	})
	method(c, "expanduser()", func(t *o.Thread, self o.Value, p *path, _ []o.Value) o.Value {
		return join(t, self, o.NewStr(posixpath.ExpandUser(t, p.text())))
	})
	o.ClassMethod(c, "def from_uri(uri)", fromURI)
}

func fromURI(t *o.Thread, class *o.Class, a []o.Value) o.Value {
	text, isFile := strings.CutPrefix(o.Text(a[0], "from_uri() argument"), "file:")
	if !isFile {
		panic(o.ValueError.Errorf("URI does not start with 'file:': %s", t.Repr(a[0])))
	}
	if strings.HasPrefix(text, "///") {
		text = text[2:]
	} else if strings.HasPrefix(text, "//localhost/") {
		text = strings.TrimPrefix(text, "//localhost")
	}
	if strings.HasPrefix(text, "///") {
		text = text[1:]
	}
	made := t.Call(class, t.CallMethod(t.Env.Import("urllib.parse"), "unquote", o.NewStr(text), o.NewStr("utf-8"), o.NewStr("surrogateescape")))
	if pathOf(made).anchor == "" {
		panic(o.ValueError.Errorf("URI is not absolute: %s", t.Repr(a[0])))
	}
	return made
}
